"""Read the masters, and strip them with nbgrader's preprocessors."""

import re
import shutil
from copy import deepcopy
from dataclasses import dataclass, replace
from functools import cached_property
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
from tools.homework.cells import Cell, read_cell, read_outputs
from tools.homework.publish.markers import check_markers

KERNEL = {"name": "python3", "display_name": "Python 3", "language": "python"}
STEPS = [
    "LockCells",
    "ClearSolutions",
    "ClearOutput",
    "ClearHiddenTests",
    "ClearMarkScheme",
    "ComputeChecksums",
]


@dataclass(frozen=True)
class Assignment:
    """One master, and its handout.

    Attributes
    ----------
    name : str
        The master's file name, without ``.ipynb``.
    title : str
        The heading of its first cell.
    handout : NotebookNode
        What students get.
    master : NotebookNode
        The same cells, with their solutions, hidden tests and outputs.
    folder : Path
        Where the master is, and its ``data`` folder if it has one.
    """

    name: str
    title: str
    handout: NotebookNode
    master: NotebookNode
    folder: Path

    @cached_property
    def cells(self) -> list[Cell]:
        """The handout's cells, as marking takes them."""
        return _read_cells(self.handout)

    @cached_property
    def solved(self) -> list[Cell]:
        """The master's cells, with their solutions, hidden tests and outputs."""
        return _read_cells(self.master)

    def copy_data(self, target: Path, with_hidden: bool = False) -> None:
        """Make a folder with the ``data`` that the handout names, or the master."""
        target.mkdir(parents=True, exist_ok=True)
        cells = self.solved if with_hidden else self.cells
        text = "\n".join(cell.source for cell in cells)
        for path in (self.folder / "data").rglob("*"):
            file = path.relative_to(self.folder / "data")
            if path.is_file() and _is_named(file, text):
                (target / "data" / file).parent.mkdir(parents=True, exist_ok=True)
                shutil.copyfile(path, target / "data" / file)


def _read_cells(notebook: NotebookNode) -> list[Cell]:
    return [
        replace(
            read_cell(cell),
            role=role(cell),
            points=cell.metadata.get("nbgrader", {}).get("points", 0),
            outputs=read_outputs(cell),
        )
        for cell in notebook.cells
    ]


def _is_named(file: Path, text: str) -> bool:
    """Say whether a text names a file of data, or the whole subfolder that holds it."""
    forms = [rf"(data/|(?<![\w./-])){re.escape(file.as_posix())}(?!\.?[\w-])"]
    for folder in file.parents[:-1]:
        forms.append(rf"data/{re.escape(folder.as_posix())}/?(?![\w./ -])")
    return any(re.search(form, text) for form in forms)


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

    return Assignment(
        path.stem, heading[1].strip(), _strip(master), master, path.parent
    )


def _strip(master: NotebookNode) -> NotebookNode:
    """Make the handout."""
    notebook = deepcopy(master)
    for step in STEPS:
        getattr(preprocessors, step)().preprocess(notebook, {})
    for cell in notebook.cells:
        # A picture pasted into a model answer is stored outside the cell's text.
        for name in list(cell.get("attachments", {})):
            if f"attachment:{name}" not in cell.source:
                del cell.attachments[name]
    return notebook
