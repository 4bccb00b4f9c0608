"""Run a restored notebook, and decide what each cell has earned.

A test earns its points, or 0 if it fails on the student's answer. Where the failure
may not be the answer's fault, it gets no score and a note, and a person decides.
"""

import re
import time
from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path
from threading import Event

from nbformat import NotebookNode, v4

from tools.homework.marking.kernel import Kernel, KernelLost, Outcome, fresh_kernel
from tools.homework.marking.restore import ANSWERS, grade_id

# A whole notebook may take this many times a cell's limit.
NOTEBOOK_LIMIT = 6
# Errors that say little about whether the work is right.
MISHAPS = {
    "Timeout": "ran out of time",
    "StdinNotImplementedError": "asked for input",
    "SystemExit": "called exit()",
    "MemoryError": "ran out of memory",
    "ModuleNotFoundError": "needs a package that is not installed",
    "FileNotFoundError": "needs a file that is not there",
}
# Code that takes the name of lecturekit's checks, or alters one.
REPLACES_CHECK = re.compile(r"(?m)^def check\b|(^check|\bcheck\.\w+) *=(?!=)")


@dataclass
class Result:
    """How a cell ended, and whether it had reached its hidden tests by then."""

    outcome: Outcome
    mishap: str = ""
    hidden: bool = False


def autograde(
    notebook: NotebookNode, data: Path, seconds: float, cancelled: Event
) -> list[str]:
    """Fill in a notebook's outputs and scores, and return notes for the instructor."""
    results = _run(notebook.cells, data, seconds, cancelled)
    troubles = defaultdict(list)  # the cells that had each
    unfinished: set[str] = set()  # the words in cells that a mishap cut short
    for number, cell in enumerate(notebook.cells):
        marking = cell.metadata.marking
        name = grade_id(cell) or f"{number + 1}"
        if result := results.get(number):
            cell.outputs = result.outcome.outputs
            doubt = _doubt(result, marking, unfinished)
            if marking.role == "test" and not doubt:
                doubt = _unfair_test(notebook.cells, number, result.outcome.error)
            if doubt:
                unfinished.update(re.findall(r"\w+", marking.shown))
                troubles[doubt].append(name)
                # The marker needs the cause beside the cell, too.
                text = f"Cell {name} {doubt}."
                cell.outputs.append(v4.new_output("stream", name="stderr", text=text))
            marking.message = f"This cell {doubt}." if doubt else _message(result)
            if marking.role == "test" and not doubt:
                points = cell.metadata.nbgrader.points
                marking.score = 0 if result.outcome.error else points
        if marking.role == "written" and not cell.source:
            troubles["is empty or missing; look for it elsewhere"].append(name)
        elif marking.role == "written" and _is_unanswered(notebook.cells, number):
            marking.score, marking.message = 0, "No answer was given."
    return [
        f"{'Each of cells' if names[1:] else 'Cell'} {', '.join(names)} {trouble}."
        for trouble, names in troubles.items()
    ]


def _run(
    cells: list[NotebookNode], data: Path, seconds: float, cancelled: Event
) -> dict[int, Result]:
    """Run the code cells, starting again without any that takes the kernel down."""
    deadline = time.monotonic() + NOTEBOOK_LIMIT * seconds
    code = {number: c for number, c in enumerate(cells) if c.cell_type == "code"}
    late = Result(Outcome(), "was not run, as the notebook had used all its time")
    results = dict.fromkeys(code, late)
    while code and time.monotonic() < deadline:
        started = time.monotonic()
        with fresh_kernel(data, cancelled) as kernel:
            deadline += time.monotonic() - started  # a slow start is not their doing
            for number, cell in code.items():
                if time.monotonic() > deadline:
                    return results
                try:
                    results[number] = _run_cell(kernel, cell, seconds)
                except KernelLost as loss:
                    results[number] = Result(Outcome(), str(loss))
                    del code[number]
                    break
            else:
                return results
    return results


def _run_cell(kernel: Kernel, cell: NotebookNode, seconds: float) -> Result:
    """Run a cell's visible part and then its hidden tests, to know which failed."""
    visible, hidden = cell.source, ""
    marker = re.search(r"^([ \t]*).*BEGIN HIDDEN TESTS", cell.source, re.MULTILINE)
    if marker and cell.metadata.marking.role == "test":
        # An indented region is part of a block, which can't be cut in two.
        cut = 0 if marker[1] else marker.start()
        visible, hidden = cell.source[:cut], cell.source[cut:]
    outcome = kernel.run(visible, seconds)
    if outcome.error or not hidden:
        return Result(outcome, MISHAPS.get(outcome.error, ""))
    rest = kernel.run(hidden, seconds)
    rest.outputs[:0] = outcome.outputs
    return Result(rest, MISHAPS.get(rest.error, ""), hidden=True)


def _doubt(result: Result, marking: NotebookNode, unfinished: set[str]) -> str:
    """Give the reason, if there is one, not to hold a failure against the student."""
    if result.mishap:
        return result.mishap
    missing = re.match(r"name '(\w+)' is not defined", result.outcome.message)
    if missing and missing[1] in unfinished:
        return "depends on a cell that did not finish"
    if result.outcome.error and not result.hidden and marking.get("passed_when_saved"):
        return "passed when it was saved, but fails when run from the top"
    return ""


def _unfair_test(cells: list[NotebookNode], number: int, error: str) -> str:
    """Give the reason, if there is one, why a test may not have judged the answer."""
    test = cells[number].metadata.marking.shown
    for other, cell in enumerate(cells):
        whose = cell.metadata.marking.role
        ran_before = other < number and cell.cell_type == "code"
        suspect = ran_before and whose in (*ANSWERS, "extra") and "check." in test
        if suspect and REPLACES_CHECK.search(cell.source):
            return f"ran after cell {other + 1} had changed `check`"
        # Above the test, an added answer counts unless the handout's stub replaced it.
        missed = error and (not ran_before or error == "NotImplementedError")
        defined = re.findall(r"(?m)^def (\w+)", cell.source) if whose == "extra" else []
        if missed and any(re.search(rf"\b{name}[(,]", test) for name in defined):
            return f"fails, but the answer may be in cell {other + 1}"
    return ""


def _message(result: Result) -> str:
    """Tell the student how a cell failed, in words that give no hidden test away."""
    error = result.outcome.error
    if not error:
        return ""
    if result.hidden:
        return "A hidden test, which tries other inputs, failed."
    if error == "NotImplementedError":
        return "The answer still has the handout's NotImplementedError line."
    if error == "AssertionError" and result.outcome.message:
        return result.outcome.message[:500]
    return f"This cell stopped with {error[:50]}."


def _is_unanswered(cells: list[NotebookNode], number: int) -> bool:
    """Say whether an answer is blank, with no added cell that might stand for it."""
    return cells[number].metadata.marking.blank and not any(
        cell.metadata.marking.role == "extra"
        and (cell.cell_type == cells[number].cell_type or abs(other - number) == 1)
        for other, cell in enumerate(cells)
    )
