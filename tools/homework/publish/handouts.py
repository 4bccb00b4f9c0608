"""Choose the assignments to publish, and write handouts."""

import shutil
from pathlib import Path

import nbformat

from tools.homework import HomeworkError
from tools.homework.publish.masters import Assignment, read_masters

LIST = "publish.txt"


def read_published(masters: Path) -> list[Assignment]:
    """Read the masters that the instructor has listed for the site and the download."""
    assignments = read_masters(masters)
    if not (masters / LIST).exists():
        raise HomeworkError(
            f"Say which assignments are public: write their names in {masters / LIST}, "
            f"one a line. There are {', '.join(assignments)}."
        )
    lines = (masters / LIST).read_text("utf-8-sig").splitlines()
    names = {line.partition("#")[0].strip().removesuffix(".ipynb") for line in lines}
    if unknown := sorted(names - {"", *assignments}):
        raise HomeworkError(
            f"{masters / LIST} lists {unknown[0]}, which has no master."
        )
    return [assignment for name, assignment in assignments.items() if name in names]


def empty_folder(target: Path, masters: Path) -> None:
    """Remove old handouts, so that none can pass for new if a master is refused."""
    if masters.resolve().is_relative_to(target.resolve()):
        raise HomeworkError(f"Move the masters out of {target}, which gets emptied.")
    if target.exists():
        shutil.rmtree(target)


def write_handouts(assignments: list[Assignment], target: Path) -> list[Path]:
    """Write some handouts into a folder, with their data and no other."""
    paths = []
    for assignment in assignments:
        assignment.copy_data(target)
        paths.append(target / f"{assignment.name}.ipynb")
        paths[-1].write_text(nbformat.writes(assignment.handout) + "\n", "utf-8")
    return paths
