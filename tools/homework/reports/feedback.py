"""Render a student's feedback page.

It is given the student's own cells and marks and nothing more, so it can't hold a
model answer, a hidden test or a note about another student.
"""

from dataclasses import replace

from tools.homework.cells import problems_of
from tools.homework.marking.store import Work
from tools.homework.reports import render


def feedback_page(work: Work) -> str:
    """Render one file that needs nothing else."""
    cells = [replace(cell, for_marker="") for cell in work.store.cells(work.record)]
    return render.page(
        "feedback.html",
        student=work.record.student,
        title=work.record.title,
        total=work.total(),
        cells=cells,
        problems=problems_of(cells).items(),
        marks=work.points(),
        comments=work.comments(),
    )
