"""Read the masters, and strip them with nbgrader's preprocessors."""

import re
from copy import deepcopy
from dataclasses import dataclass
from pathlib import Path

import nbformat
from nbformat import NotebookNode
from nbgrader import preprocessors, utils
from nbgrader.nbgraderformat import (
    MetadataValidator,
    SchemaTooOldError,
    ValidationError,
)

from tools.homework import HomeworkError
from tools.homework.publish.markers import check_markers

KERNEL = {"name": "python3", "display_name": "Python 3", "language": "python"}


@dataclass(frozen=True)
class Assignment:
    """One master, with its solutions taken out.

    Attributes
    ----------
    name : str
        The master's file name, without ``.ipynb``.
    title : str
        The heading of its first cell.
    handout : NotebookNode
        What students get.
    with_tests : NotebookNode
        The same cells, with their hidden tests.
    data : Path
        The folder of files that students get beside the handout. It need not exist.
    """

    name: str
    title: str
    handout: NotebookNode
    with_tests: NotebookNode
    data: Path


def grade_id(cell: NotebookNode) -> str:
    """Give nbgrader's name for a cell, or an empty string."""
    return cell.metadata.get("nbgrader", {}).get("grade_id", "")


def role(cell: NotebookNode) -> str:
    """Name what a cell is for.

    Returns
    -------
    str
        ``answer`` (code that tests mark), ``test``, ``written`` (text or code that a
        person marks), ``task`` (a prompt that carries such marks itself) or ``given``.
    """
    if utils.is_task(cell):
        return "task"
    if utils.is_solution(cell):
        return "written" if utils.is_grade(cell) else "answer"
    return "test" if utils.is_grade(cell) else "given"


def read_masters(folder: Path) -> dict[str, Assignment]:
    """Read every master in a folder, and refuse them all if one might leak."""
    # Sorting by length first puts hw10 after hw9.
    paths = sorted(folder.glob("[!.]*.ipynb"), key=lambda p: (len(p.name), p.name))
    if not paths:
        raise HomeworkError(f"There are no masters (.ipynb files) in {folder}.")
    assignments = {}
    for path in paths:
        try:
            assignments[path.stem] = _read_master(path)
        except (HomeworkError, ValueError, RuntimeError, SchemaTooOldError) as error:
            raise HomeworkError(f"{path}: {error}") from error
        except ValidationError as error:
            raise HomeworkError(f"{path}: {error.message}") from error
    return assignments


def _read_master(path: Path) -> Assignment:
    if not re.fullmatch(r"[\w-]+", path.stem):
        raise HomeworkError("name a master with letters, digits, - and _ only.")
    master = nbformat.reads(path.read_text("utf-8-sig"), as_version=4)
    MetadataValidator().validate_nb(master)
    for number, cell in enumerate(master.cells, start=1):
        try:
            check_markers(cell.source, role(cell))
        except HomeworkError as error:
            raise HomeworkError(f"cell {number}: {error}") from None
        # Metadata can hold results too, so only nbgrader's is kept.
        cell.metadata = {k: v for k, v in cell.metadata.items() if k == "nbgrader"}
    master.metadata = {"kernelspec": KERNEL, "language_info": {"name": "python"}}
    if all(role(cell) in ("given", "answer") for cell in master.cells):
        raise HomeworkError("no cell carries marks, so this is not an nbgrader master.")
    heading = re.search(r"^# +(.+)", master.cells[0].source, re.MULTILINE)
    if not heading:
        raise HomeworkError("the first cell needs a heading, such as '# Homework 1'.")

    with_tests = _apply(master, "LockCells", "ClearSolutions", "ClearOutput")
    handout = _apply(with_tests, "ClearHiddenTests", "ClearMarkScheme")
    return Assignment(
        path.stem, heading[1].strip(), handout, with_tests, path.parent / "data"
    )


def _apply(notebook: NotebookNode, *steps: str) -> NotebookNode:
    """Put a copy of a notebook through some of nbgrader's preprocessors."""
    notebook = deepcopy(notebook)
    for step in (*steps, "ComputeChecksums"):
        getattr(preprocessors, step)().preprocess(notebook, {})
    for cell in notebook.cells:
        # A picture pasted into a model answer is stored outside the cell's text.
        for name in list(cell.get("attachments", {})):
            if f"attachment:{name}" not in cell.source:
                del cell.attachments[name]
    return notebook
