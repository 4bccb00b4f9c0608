"""Build the pages that show a student's work: their feedback, and the marker's view.

Feedback is given the student's own cells and marks and nothing more, so it can't hold
a model answer, a hidden test or a note about another student.
"""

import re
from collections import defaultdict
from dataclasses import replace

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from tools.homework.cells import QUESTIONS, Cell
from tools.homework.marking.marks import HandMark, Record, comment_on, earned
from tools.homework.reports import render
from tools.homework.reports.maths import typeset

PAGES = Environment(
    loader=FileSystemLoader(render.TEMPLATES),
    autoescape=True,
    trim_blocks=True,
    undefined=StrictUndefined,
)
PAGES.globals.update(render=render)
PAGES.filters["typeset"] = typeset
PAGES.filters["points"] = lambda points: "" if points is None else f"{points:g}"


def problems_of(cells: list[Cell]) -> dict[str, list[Cell]]:
    """Group the cells that carry points under their headings."""
    problems, heading = defaultdict(list), "Marks"
    for cell in cells:
        if cell.kind == "markdown" and cell.role == "given":
            heading = [heading, *re.findall(r"(?m)^## +(.+)", cell.source)][-1]
        elif cell.role in QUESTIONS:
            problems[heading].append(cell)
    return problems


def feedback_page(
    record: Record, cells: list[Cell], hand: dict[str, HandMark], total: str
) -> str:
    """Render one file that needs nothing else. `total` is empty until it is decided."""
    questions = {question.name: question for question in record.questions}
    return PAGES.get_template("feedback.html").render(
        student=record.student,
        title=record.title,
        total=total,
        cells=[replace(cell, for_marker="") for cell in cells],
        problems=problems_of(cells).items(),
        marks={name: earned(q, hand.get(name)) for name, q in questions.items()},
        comments={name: comment_on(q, hand.get(name)) for name, q in questions.items()},
    )
