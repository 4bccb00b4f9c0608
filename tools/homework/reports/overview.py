"""Show the instructor how a class did on one assignment."""

import re
from collections import Counter, defaultdict
from dataclasses import dataclass, field

from tools.homework.cells import problems_of, summed_up
from tools.homework.marking.store import Work
from tools.homework.reports import render

# A check quotes the student's own value, which may vary for the same slip.
OWN_VALUE = re.compile(r"(?s)you (gave|drew) .*?; |^AssertionError: ")
Groups = dict[str, list[tuple[str, str]]]


@dataclass
class Results:
    """A class's results on one question. Groups hold each student with their text."""

    problem: str
    points: float
    is_written: bool
    marks: Counter = field(default_factory=Counter)
    mistakes: Groups = field(default_factory=lambda: defaultdict(list))
    answers: Groups = field(default_factory=lambda: defaultdict(list))


def overview_page(works: list[Work]) -> str:
    """Render each question's marks, commonest mistakes and identical answers."""
    results: dict[str, Results] = {}
    for work in works:
        student, marks, comments = work.record.student, work.points(), work.comments()
        for problem, cells in problems_of(work.store.cells(work.record)).items():
            for cell in cells:
                fresh = Results(problem, cell.points, cell.role != "test")
                result = results.setdefault(cell.name, fresh)
                mark = marks[cell.name]
                result.marks[mark] += 1
                why = comments.get(cell.name) or cell.for_marker or cell.message
                if why and mark is not None and mark < cell.points:
                    why = OWN_VALUE.sub("", why)
                    result.mistakes[why].append((student, why))
                is_prose = cell.role == "written" and cell.kind == "markdown"
                if is_prose and cell.text and not cell.as_handed_out:
                    result.answers[summed_up([cell])].append((student, cell.source))
    return render.page(
        "overview.html",
        title=works[0].record.title,
        count=len(works),
        results=results,
        commonest=lambda groups: sorted(groups.values(), key=len, reverse=True),
    )
