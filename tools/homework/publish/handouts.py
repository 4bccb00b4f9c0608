"""Write the handouts."""

import shutil
from pathlib import Path

import nbformat

from tools.homework import HomeworkError
from tools.homework.publish.masters import read_masters


def write_handouts(masters: Path, target: Path) -> list[Path]:
    """Replace the folder `target` by one that holds the handouts and their data."""
    if masters.resolve().is_relative_to(target.resolve()):
        raise HomeworkError(f"Move the masters out of {target}, which gets emptied.")
    # Emptied first, so that a refused master leaves no old handout to pass for new.
    if target.exists():
        shutil.rmtree(target)
    assignments = read_masters(masters)
    target.mkdir(parents=True)
    if (masters / "data").is_dir():
        shutil.copytree(masters / "data", target / "data")
    paths = []
    for name, assignment in assignments.items():
        paths.append(target / f"{name}.ipynb")
        paths[-1].write_text(nbformat.writes(assignment.handout) + "\n", "utf-8")
    return paths
