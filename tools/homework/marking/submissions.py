"""Find the files that were handed in, and see which assignment each answers."""

import json
import re
import unicodedata
from base64 import b64encode
from collections import Counter
from contextlib import suppress
from dataclasses import dataclass, field, replace
from mimetypes import guess_type
from pathlib import Path, PurePosixPath
from urllib.parse import unquote

import nbformat
from nbgrader.utils import compute_checksum

from tools.homework import HomeworkError
from tools.homework.cells import Cell, read_cell, summed_up
from tools.homework.marking.names import Attempt, Names, assignment_pattern, safe
from tools.homework.marking.restore import wording
from tools.homework.publish.masters import Assignment
from tools.standalone import is_install_cell

MAX_MEGABYTES = 50
MAX_CELLS = 1000
CAUSES = {
    ".pdf": "it is a PDF; ask for the notebook",
    ".zip": "it is a zip archive; put its notebook in its place, under the same name",
}
CLUTTER = re.compile(
    r"(^|/)(\.|__MACOSX/|__pycache__/|(Thumbs\.db|desktop\.ini|index\.html)$)"
    r"|_attempt_[\d-]{19}\.txt$|_(text|link)\.html$"
)
PICTURE = re.compile(r"(?i)\.(png|jpe?g|gif|webp|svg)$")
PICTURE_LINK = re.compile(
    r"""(?:\]\(<?|src=["']?)([^()<>"\n]{1,200}?\.\w{3,4})[)>"' ]"""
)


@dataclass
class Submission:
    """One file as handed in. Its cells are not kept, so that a class fits in memory.

    Attributes
    ----------
    path : Path
        Where it is.
    attempt : Attempt
        What its name tells.
    assignment : str
        Empty if neither its content nor its name tells.
    digest : str
        Equal for files that hold the same work.
    blank, other_version : bool
        Whether it is the handout with nothing filled in, and whether it was handed out
        from another version of the master.
    fault : str
        Why it can't be marked.
    notes : list of str
        What else the instructor should know.
    pictures : dict
        For each picture that it names, the file that came with it, if any did.
    """

    path: Path
    attempt: Attempt
    assignment: str = ""
    digest: str = ""
    blank: bool = False
    other_version: bool = False
    fault: str = ""
    notes: list[str] = field(default_factory=list)
    pictures: dict[str, Path | None] = field(default_factory=dict)

    def cells(self) -> list[Cell]:
        """Read its cells, with the pictures that came beside it."""
        cells = read_cells(self.path)
        for cell in cells:
            for name in _picture_names(cell):
                if path := self.pictures.get(name):
                    content = b64encode(path.read_bytes()).decode()
                    cell.pictures[name] = f"data:{guess_type(path)[0]};base64,{content}"
        return cells


def find_submissions(
    folder: Path, assignments: dict[str, Assignment], earlier: list[str]
) -> tuple[list[Submission], Names]:
    """List the notebooks and the faulty files. `earlier` names those of past runs."""
    paths = {}
    for path in sorted(folder.rglob("*")):
        file = unicodedata.normalize("NFC", path.relative_to(folder).as_posix())
        empty_folder = path.parent == folder and path.is_dir() and _is_empty(path)
        if (path.is_file() or empty_folder) and not CLUTTER.search(file):
            paths[path] = file.encode(errors="replace").decode()
    if not paths:
        raise HomeworkError(f"There are no submissions in {folder}.")
    patterns = {n: assignment_pattern(n, a.title) for n, a in assignments.items()}
    names = Names([*paths.values(), *earlier], list(patterns.values()))
    found = []
    for path, file in paths.items():
        named = [name for name, pattern in patterns.items() if pattern.search(file)]
        found.append(_examine(Submission(path, names.read(file)), named, assignments))

    notebooks = [each for each in found if each.digest]
    _find_pictures(notebooks, found)
    owners = {each.attempt.owner for each in notebooks}
    used = {path for each in notebooks for path in each.pictures.values()}

    def is_stray(each: Submission) -> bool:
        """Say whether this is only a picture, or data, beside a student's notebook."""
        file = each.attempt.file.lower()
        meant = (".ipynb" in file or each.assignment) and not PICTURE.search(file)
        beside = each.attempt.owner in owners and not each.digest
        return each.path in used or (beside and not meant)

    def is_replaced(each: Submission) -> bool:
        """Say whether this is a faulty file whose student has since sent a notebook."""
        return bool(each.fault and each.attempt.order) and any(
            later.attempt.owner == each.attempt.owner
            and each.assignment in ("", later.assignment)
            and (later.attempt.order or 0) > (each.attempt.order or 0)
            for later in notebooks
        )

    return [each for each in found if not (is_stray(each) or is_replaced(each))], names


def read_cells(path: Path) -> list[Cell]:
    """Read a notebook's cells, or say why it has none."""
    if path.is_symlink():
        raise HomeworkError("it is a link to another file")
    if path.is_dir() or path.stat().st_size == 0:
        raise HomeworkError("it is empty")
    if path.stat().st_size > MAX_MEGABYTES * 10**6:
        raise HomeworkError(f"it is over {MAX_MEGABYTES} MB; clear its outputs")
    try:
        saved = json.loads(path.read_bytes())["cells"]
        if len(saved) > MAX_CELLS:
            raise HomeworkError(f"it has over {MAX_CELLS} cells")
        cells = [read_cell(cell) for cell in saved]
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        cause = CAUSES.get(path.suffix.lower(), "it is not a notebook, or is damaged")
        raise HomeworkError(cause) from None
    # nbgrader's checksum shows a cell to be untouched, even if its master has changed.
    for cell, each in zip(cells, saved, strict=True):
        with suppress(ValueError, LookupError, TypeError, AttributeError):
            node = nbformat.from_dict(each | {"source": cell.source})
            cell.as_handed_out = (
                compute_checksum(node) == node.metadata.nbgrader.checksum
            )
    return [cell for cell in cells if not is_install_cell(cell.source)]


def _is_empty(folder: Path) -> bool:
    return all(CLUTTER.search(path.name) for path in folder.iterdir())


def _examine(
    found: Submission, named: list[str], assignments: dict[str, Assignment]
) -> Submission:
    file = found.attempt.file
    found.assignment = named[0] if len(named) == 1 else ""
    try:
        cells = read_cells(found.path)
        found.assignment = _recognise(cells, assignments)
    except (HomeworkError, OSError) as error:
        found.fault = f"{file} can't be marked: {error}."
    else:
        handout = {"", *map(wording, assignments[found.assignment].cells)}
        differing = [cell for cell in cells if wording(cell) not in handout]
        found.blank = all(cell.as_handed_out for cell in differing)
        found.other_version = any(cell.as_handed_out for cell in differing)
        found.digest = summed_up(cells)
        found.pictures = {name: None for cell in cells for name in _picture_names(cell)}
        if named and found.assignment not in named:
            found.notes.append(f"It is named as {named[0]}, but is {found.assignment}.")
    if not found.attempt.student:
        # Two nameless files may be two people's, so the work itself tells them apart.
        student = safe(f"{PurePosixPath(file).stem} {found.digest[:6]}") or "unnamed"
        found.attempt = replace(found.attempt, student=student)
        found.notes.append("The file's name doesn't say whose it is.")
    return found


def _recognise(cells: list[Cell], assignments: dict[str, Assignment]) -> str:
    """Name the assignment whose handout has most in common with these cells."""
    ways = ["text", "name"] if any(cell.name for cell in cells) else ["text"]

    def traits(cells: list[Cell]) -> set[str]:
        return {getattr(cell, way) for cell in cells for way in ways} - {""}

    theirs, shares = traits(cells), {}
    for name, assignment in assignments.items():
        ours = traits(assignment.cells)
        shares[name] = len(ours & theirs) / len(ours)
    best = [name for name, share in shares.items() if share == max(shares.values())]
    if shares[best[0]] < 0.2:
        raise HomeworkError("it is not a filled-in copy of any handout")
    if len(best) > 1:
        raise HomeworkError(f"it could be {' or '.join(best)}")
    return best[0]


def _picture_names(cell: Cell) -> list[str]:
    names = PICTURE_LINK.findall(cell.source) if cell.kind == "markdown" else []
    return [unquote(name) for name in names if PICTURE.search(name) and ":" not in name]


def _find_pictures(notebooks: list[Submission], files: list[Submission]) -> None:
    """Give each notebook the pictures that it names, but never another student's."""
    owners = {each.attempt.owner for each in notebooks}
    claims = Counter(
        (each.path.parent, name) for each in notebooks for name in each.pictures
    )
    pictures = [
        each
        for each in sorted(files, key=lambda each: each.attempt.order or 0)
        if PICTURE.search(each.path.name)
        and not each.path.is_symlink()
        and each.path.stat().st_size <= MAX_MEGABYTES * 10**6
    ]
    for notebook in notebooks:
        for name in notebook.pictures:
            for picture in pictures:
                attempt = picture.attempt
                own_name = PurePosixPath(attempt.file).name.removeprefix(attempt.prefix)
                unclaimed = (
                    not attempt.system
                    and attempt.owner not in owners
                    and picture.path.parent == notebook.path.parent
                    and claims[notebook.path.parent, name] == 1
                )
                theirs = attempt.owner == notebook.attempt.owner or unclaimed
                if theirs and own_name.lower() == PurePosixPath(name).name.lower():
                    notebook.pictures[name] = picture.path
