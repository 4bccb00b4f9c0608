"""Choose the assignments to publish, and write handouts."""

import shutil
from copy import deepcopy
from pathlib import Path

import nbformat

from tools.course import Course, needs
from tools.homework import HomeworkError
from tools.homework.cells import ANSWERS
from tools.homework.publish.masters import Assignment, read_masters, role
from tools.published import unlink
from tools.standalone import standalone


def _read_scheduled(masters: Path, course: Course) -> list[Assignment]:
    """Read the masters that some week sets, in the term's order."""
    assignments = read_masters(masters) if course.masters else {}
    for name in course.masters:
        if name not in assignments:
            raise HomeworkError(
                f"course.yml: week {course.schedule[name]} sets '{name}', but the "
                f"masters in {masters} are {', '.join(assignments)}."
            )
    return [assignments[name] for name in course.masters]


def read_published(masters: Path, course: Course) -> list[Assignment]:
    """Read the masters whose week has come. One that no week sets stays private."""
    scheduled = _read_scheduled(masters, course)
    return [each for each in scheduled if course.publishes(each.name)]


def unmet_needs(masters: Path, course: Course) -> list[str]:
    """Say what any chapter or assignment of the term needs, and doesn't get in time."""
    of_masters = {
        each.name: needs(each.handout.cells[0].source, f"homework/{each.name}")
        for each in _read_scheduled(masters, course)
    }
    return list(course.unmet_needs(of_masters))


def empty_folder(target: Path, masters: Path) -> None:
    """Remove old handouts, so that none can pass for new if a master is refused."""
    if masters.resolve().is_relative_to(target.resolve()):
        raise HomeworkError(f"Move the masters out of {target}, which gets emptied.")
    if target.exists():
        shutil.rmtree(target)


def write_handouts(
    course: Course, assignments: list[Assignment], target: Path
) -> list[Path]:
    """Write some handouts into a folder, with their data and no other."""
    paths = []
    for assignment in assignments:
        handout, name = deepcopy(assignment.handout), f"homework/{assignment.name}"
        for cell in handout.cells:
            if cell.cell_type == "markdown" and role(cell) not in ANSWERS:
                cell.source = unlink(cell.source, name, course)
        assignment.copy_data(target)
        paths.append(target / f"{assignment.name}.ipynb")
        text = standalone(nbformat.writes(handout), name, course)
        paths[-1].write_text(text, "utf-8")
    return paths
