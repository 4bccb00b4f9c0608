"""Find out whose each submitted file is, and which assignment it answers."""

import json
import re
import unicodedata
from collections import defaultdict
from dataclasses import dataclass, field
from pathlib import Path

import nbformat
from nbformat import NotebookNode

from tools.homework import HomeworkError
from tools.homework.marking.restore import grade_id, is_untouched, squeeze
from tools.homework.publish.masters import Assignment

MAX_MEGABYTES = 50
MAX_CELLS = 1000
BLANK = "This is the handout with nothing filled in."
CLUTTER = re.compile(
    r"(^|/)(\.|__MACOSX/|__pycache__/|Thumbs\.db$|desktop\.ini$)|^index\.html$"
)
# How learning systems name what they export. A number is kept to part namesakes.
EXPORTS = [
    r"(?P<name>.+)_(?P<number>\d+)_assignsubmission_",  # Moodle
    r".+?_(?P<name>[^_]+)_attempt_\d{4}-",  # Blackboard
    r"(?P<number>\d+)-\d+ - (?P<name>.+?) ?- ",  # Brightspace
    r"(?P<name>[^_]+)_(?:LATE_)?(?P<number>\d{3,})_\d{3,}_",  # Canvas
]


@dataclass
class Submission:
    """One file as handed in.

    Attributes
    ----------
    student, assignment : str
        The assignment is empty if neither the file's content nor its name tells it.
    file : str
        Its path inside the submissions folder.
    cells : list of NotebookNode
        Its cells, reduced to what marking needs.
    fault : str
        Why it can't be marked, or empty if it can.
    notes : list of str
        What the instructor should know, although it can be marked.
    no_work : bool
        Whether the student's files hold no attempt at this assignment.
    """

    student: str
    assignment: str
    file: str
    cells: list[NotebookNode] = field(default_factory=list)
    fault: str = ""
    notes: list[str] = field(default_factory=list)
    no_work: bool = False


def find_submissions(
    folder: Path, assignments: dict[str, Assignment], only: str | None = None
) -> list[Submission]:
    """List one submission for each student and assignment, and each faulty file."""
    by_student = defaultdict(list)
    for path in sorted(folder.rglob("*")):
        relative = path.relative_to(folder)
        empty_folder = path.parent == folder and path.is_dir() and _is_empty(path)
        if (path.is_file() or empty_folder) and not CLUTTER.search(relative.as_posix()):
            submission = _identify(path, relative, assignments)
            # Windows and macOS would give Ana and ana the same folder.
            by_student[submission.student.casefold()].append(submission)
    if not by_student:
        raise HomeworkError(f"There are no submissions in {folder}.")
    return [
        submission
        for files in by_student.values()
        for submission in _choose(files, assignments, only)
    ]


def read_cells(path: Path) -> list[NotebookNode]:
    """Read a notebook's cells, however an editor has treated their metadata."""
    if path.is_dir() or path.stat().st_size == 0:
        raise HomeworkError("it is empty")
    if path.stat().st_size > MAX_MEGABYTES * 10**6:
        raise HomeworkError(f"it is over {MAX_MEGABYTES} MB; clear its outputs")
    try:
        cells = json.loads(path.read_bytes())["cells"]
        if len(cells) > MAX_CELLS:
            raise HomeworkError(f"it has over {MAX_CELLS} cells")
        return [_reduce(cell) for cell in cells]
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        if path.suffix.lower() == ".zip":
            raise HomeworkError("it is a zip archive; unpack it") from None
        raise HomeworkError("it is not a notebook, or it is damaged") from None


def _reduce(cell: dict) -> NotebookNode:
    source = "".join(cell.get("source") or "").encode(errors="replace").decode()
    failed = any(o.get("output_type") == "error" for o in cell.get("outputs") or [])
    marks = (cell.get("metadata") or {}).get("nbgrader") or {}
    return nbformat.from_dict(
        {
            "cell_type": "code" if cell["cell_type"] == "code" else "markdown",
            "source": source.replace("\r\n", "\n"),
            "metadata": {
                "nbgrader": {k: str(marks.get(k, "")) for k in ("grade_id", "checksum")}
            },
            "attachments": {
                name: {kind: "".join(data) for kind, data in picture.items()}
                for name, picture in (cell.get("attachments") or {}).items()
            },
            "passed": bool(cell.get("execution_count")) and not failed,
        }
    )


def _is_empty(folder: Path) -> bool:
    return all(CLUTTER.search(path.name) for path in folder.iterdir())


def _identify(
    path: Path, relative: Path, assignments: dict[str, Assignment]
) -> Submission:
    # Matches hw1 in "HW 1 (2)" and "ana_hw1", but not in "hw10", nor lab in "label".
    patterns = {
        name: re.compile(
            "(?<![a-z])"
            + "[ _-]?".join(re.findall(r"\d+|[^\W\d_]+", name))
            + (r"(?!\d)" if name[-1].isdigit() else r"(?![^\W\d_])"),
            re.IGNORECASE,
        )
        for name in assignments
    }
    file = unicodedata.normalize("NFC", relative.as_posix())
    file = file.encode(errors="replace").decode()
    named = [name for name, pattern in patterns.items() if pattern.search(file)]
    student = _student(file, list(patterns.values()))
    submission = Submission(student, named[0] if len(named) == 1 else "", file)
    if not student:
        submission.student = _safe(Path(file).stem) or "unnamed"
        submission.notes.append("The file's name doesn't say whose it is.")
    try:
        submission.cells = read_cells(path)
        submission.assignment = _recognise(submission.cells, assignments)
    except (HomeworkError, OSError) as error:
        submission.fault = f"{file} can't be marked: {error}."
    if named and submission.assignment not in ("", *named):
        submission.notes.append(
            f"The file is named as {named[0]}, but holds {submission.assignment}."
        )
    return submission


def _student(file: str, assignment_names: list[re.Pattern]) -> str:
    """Take a student's name from a path: an export's, the folder's or the file's."""
    *folders, name = file.split("/")
    for part in (*folders, name):
        for export in EXPORTS:
            match = re.match(export, part)
            # A dated name, such as hw1_20270108_1200_ana, only looks like an export's.
            if match and not any(p.fullmatch(match["name"]) for p in assignment_names):
                return _safe(f"{match['name']} {match.groupdict().get('number', '')}")
    name = re.sub(
        r"^Copy of |( ?\(\d+\))?(\.ipynb.*|\.[a-z]{1,4})$", "", name, flags=re.I
    )
    for part in (*folders, name):
        for pattern in assignment_names:
            part = pattern.sub("", part)
        if _safe(part):
            return _safe(part)
    return ""


def _safe(name: str) -> str:
    """Make a name fit to be a folder's, and to stand in nbgrader's pages."""
    return re.sub(r'[<>:"\\|?*\x00-\x1f]', "_", name).strip(" ._-")[:80].strip()


def _recognise(cells: list[NotebookNode], assignments: dict[str, Assignment]) -> str:
    """Name the assignment whose handout has most in common with these cells."""
    ways = (squeeze, grade_id) if any(map(grade_id, cells)) else (squeeze,)

    def traits(cells: list[NotebookNode]) -> set[str]:
        return {way(cell) for cell in cells for way in ways} - {""}

    theirs = traits(cells)
    shares = {}
    for name, assignment in assignments.items():
        ours = traits(assignment.handout.cells)
        shares[name] = len(ours & theirs) / len(ours)
    best = [name for name, share in shares.items() if share == max(shares.values())]
    if shares[best[0]] < 0.2:
        raise HomeworkError("it is not a filled-in copy of any handout")
    if len(best) > 1:
        raise HomeworkError(f"it could be {' or '.join(best)}")
    return best[0]


def _choose(
    files: list[Submission], assignments: dict[str, Assignment], only: str | None
) -> list[Submission]:
    """Reduce one student's files to a submission for each assignment."""
    first = files[0]
    groups = defaultdict(list)
    for file in files:
        file.student = first.student
        # A stray picture or receipt beside a notebook is not a second submission.
        stray = file.fault and not file.assignment and ".ipynb" not in file.file.lower()
        if not stray or all(other.fault for other in files):
            groups[file.assignment or only or ""].append(file)
    if only and only not in groups:
        fault = f"No {only} was handed in, only {', '.join(groups)}."
        return [Submission(first.student, only, first.file, fault=fault, no_work=True)]

    chosen = []
    for name, group in groups.items():
        if only and name != only:
            continue
        readable = [file for file in group if not file.fault]
        worked = [f for f in readable if not is_untouched(f.cells, assignments[name])]
        pick = (worked or readable or group)[0]
        pick.assignment = name
        if len({tuple(map(squeeze, file.cells)) for file in worked}) > 1:
            pick.fault = (
                f"There are {len(worked)} different notebooks under this name: "
                f"{', '.join(file.file for file in worked)}. Leave only one, or give "
                "each student a folder directly inside the submissions folder."
            )
        elif readable and not worked:
            pick.notes.append(BLANK)
            pick.no_work = True
        pick.notes += [file.fault for file in group if file is not pick and file.fault]
        chosen.append(pick)
    return chosen
