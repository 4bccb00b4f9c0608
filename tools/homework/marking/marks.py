"""What is recorded of a student's work, and the mark that follows from it."""

import re
from dataclasses import dataclass, field

from tools.homework import HomeworkError
from tools.homework.cells import ANSWERS, QUESTIONS, Cell, summed_up
from tools.homework.marking.names import Attempt


@dataclass(frozen=True)
class Question:
    """A cell that takes points or a comment. `work` sums up what they would be for."""

    name: str
    role: str
    points: float
    score: float | None
    work: str


@dataclass(frozen=True)
class HandMark:
    """What a marker gave, with the question as it stood at the time."""

    given_for: Question
    points: float | None = None
    extra: float | None = None
    comment: str = ""


@dataclass
class Record:
    """One student's assignment. With no questions, it has not been marked.

    Attributes
    ----------
    attempt : Attempt
        The file that was marked.
    seen : list of str
        A digest of each attempt that has been marked, ending with this one's.
    blank : bool
        Whether it is the handout with nothing filled in.
    file_notes, run_notes : list of str
        For the instructor alone: on the student's files, and on running this one.
    fingerprint : str
        Sums up all that the scores depend on, so that unchanged work isn't run again.
    """

    student: str
    assignment: str
    attempt: Attempt
    title: str = ""
    questions: list[Question] = field(default_factory=list)
    seen: list[str] = field(default_factory=list)
    blank: bool = False
    file_notes: list[str] = field(default_factory=list)
    run_notes: list[str] = field(default_factory=list)
    fingerprint: str = ""


def earned(question: Question, hand: HandMark | None) -> float | None:
    """Give a question's points, or None while they wait for the marker."""
    if hand is None or (hand.points is None and hand.extra is None):
        return question.score
    points = question.score if hand.points is None else hand.points
    if hand.given_for != question or points is None:
        return None
    return points + (hand.extra or 0)


def read_points(typed: str, most: float) -> float | None:
    """Read what a marker typed in a box. An empty one leaves the mark undecided."""
    if not typed.strip():
        return None
    # Three digits after a comma might be thousands.
    if re.fullmatch(r"\d+([.,]\d{0,2})?|\d*\.\d+|,\d\d?", typed.strip()):
        points = float(typed.replace(",", "."))
        if points <= most:
            return points
    raise HomeworkError(f"{typed.strip()} is not a number from 0 to {most:g}.")


def questions_of(cells: list[Cell]) -> list[Question]:
    """List the cells that take points or a comment."""
    problems = [0]
    for cell in cells:
        begins = cell.role == "given" and re.search(r"(?m)^## ", cell.source)
        problems.append(problems[-1] + bool(begins and cell.kind == "markdown"))

    def belongs(other: int, number: int) -> bool:
        """Say whether a cell may hold some of the work that a mark is for."""
        cell, question = cells[other], cells[number]
        if other == number:
            return cell.role in ANSWERS
        if question.role == "task":
            return cell.role in (*ANSWERS, "extra")
        if cell.role == "extra" and problems[other + 1] == problems[number + 1]:
            return True
        if question.kind == "markdown":
            return cell.role == "extra" and cell.kind == "markdown"
        above = cell.kind == "code" and other < number and question.role != "answer"
        added_code = cell.kind == "code" and cell.role == "extra"
        return (above and cell.role in ANSWERS) or added_code

    return [
        Question(
            cell.name,
            cell.role,
            cell.points,
            cell.score,
            summed_up([c for other, c in enumerate(cells) if belongs(other, number)]),
        )
        for number, cell in enumerate(cells)
        if cell.role in (*QUESTIONS, "answer")
    ]
