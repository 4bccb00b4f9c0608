"""Decide what each cell has earned, from how its run ended.

A test earns its points, or 0 if it fails on the student's answer. Where the failure
may not be the answer's fault, it gets no score and a note, and a person decides.
"""

import re
from collections import defaultdict
from dataclasses import dataclass, field

from tools.homework.cells import Cell


@dataclass
class Result:
    """How a cell's run ended, or that of a test's hidden part.

    Attributes
    ----------
    error, message : str
        The type of the exception that ended it, if any, and its text.
    mishap : str
        What cut it short, if that says little about the work. Always our own words.
    outputs : list of [format, content]
        What the student's code printed or drew.
    defined : list of str
        The names to which the student's code gave a value.
    unreadable : str
        The type of an answer that was neither a function nor a plain value.
    altered_arguments, lost : bool
        Whether an answer changed its arguments, and whether its process is gone.
    """

    error: str = ""
    message: str = ""
    mishap: str = ""
    outputs: list[list[str]] = field(default_factory=list)
    defined: list[str] = field(default_factory=list)
    unreadable: str = ""
    altered_arguments: bool = False
    lost: bool = False


# By the cell's position, and whether it is the hidden part.
Results = dict[tuple[int, bool], Result]


def score(cells: list[Cell], results: Results) -> list[str]:
    """Fill in the cells' outputs, scores and messages, and return notes on them."""
    troubles = defaultdict(list)
    for number, cell in enumerate(cells):
        doubt = ""
        if result := results.get((number, False)):
            cell.outputs, doubt = result.outputs, result.mishap
        if cell.role == "test":
            doubt = _score_test(cells, number, results)
        elif cell.role == "written" and not cell.text:
            doubt = "is empty or missing; the answer may be elsewhere"
        elif cell.role == "written" and _is_unanswered(cells, number):
            cell.score, cell.message = 0, "No answer was given."
        if doubt:
            cell.message = f"This cell {doubt}."
            troubles[doubt].append(cell.name or f"{number + 1}")
    return [
        f"Cell {first} {trouble}."
        + (f" The same goes for {', '.join(others)}." if others else "")
        for trouble, (first, *others) in troubles.items()
    ]


def _score_test(cells: list[Cell], number: int, results: Results) -> str:
    """Score a test, or give the reason why a person must."""
    test, visible = cells[number], results[number, False]
    failure, hidden = visible, not (visible.error or visible.mishap)
    if hidden:
        failure = results.get((number, True), Result())
    if failure.mishap:
        return failure.mishap
    if not failure.error:
        test.score = test.points
        return ""
    if hidden:
        test.message = "A hidden test, which tries other inputs, failed."
        test.for_marker = f"{failure.error}: {failure.message}"
    elif failure.error == "NotImplementedError":
        test.message = "The answer still has the handout's NotImplementedError line."
    else:
        test.message = failure.message or "The check failed."

    if failure.unreadable or visible.unreadable:
        test.for_marker = f"The answer is a {failure.unreadable or visible.unreadable}."
        return "got an answer that is neither a function nor a plain value"
    if test.passed_when_saved and not hidden:
        test.for_marker = test.message
        return "passed when it was saved, but fails when run from the top"
    if doubt := _missed_work(cells, number, results, failure):
        return doubt
    test.score = 0
    return ""


def _missed_work(
    cells: list[Cell], number: int, results: Results, failure: Result
) -> str:
    """Give the reason, if there is one, why a test may not have met the answer."""
    missing = re.match(r"name '(\w+)' is not defined", failure.message)
    answers = {
        name
        for (other, _), result in results.items()
        if cells[other].role == "answer"
        for name in result.defined
    } | set(missing.groups() if missing else [])
    tested = answers & set(re.findall(r"\w+", cells[number].source))
    for (other, _), result in results.items():
        cell = cells[other]
        unfinished = result.mishap and cell.role != "test" and other < number
        if unfinished and missing and missing[1] in re.findall(r"\w+", cell.source):
            return "depends on a cell that did not finish"
        # Above the test, an added answer counts unless the handout's stub replaced it.
        missed = other > number or failure.error == "NotImplementedError"
        if missed and cell.role == "extra" and tested & set(result.defined):
            return f"fails, but the answer may be in cell {other + 1}"
    return ""


def _is_unanswered(cells: list[Cell], number: int) -> bool:
    """Say whether an answer is blank, with no added cell that might stand for it."""
    return cells[number].as_handed_out and not any(
        cell.role == "extra"
        and (cell.kind == cells[number].kind or abs(other - number) == 1)
        for other, cell in enumerate(cells)
    )
