"""A notebook's cell, reduced to what marking needs."""

import hashlib
import json
import re
from collections import defaultdict
from dataclasses import dataclass, field

# The roles of the cells that a student fills in, and of those that carry points.
ANSWERS = ("answer", "written")
QUESTIONS = ("test", "written", "task")


@dataclass
class Cell:
    """One cell of a handout or a submission.

    Attributes
    ----------
    kind : str
        ``code`` or ``markdown``.
    source : str
        The text that the student sees, so never a hidden test.
    role : str
        One that `masters.role` names, or ``extra`` for a cell that the student added.
    name : str
        nbgrader's name for it, if it has one.
    points : float
        What it is worth.
    pictures : dict
        A ``data:`` address for each picture that its text names.
    as_handed_out : bool
        Whether the student has left it alone.
    passed_when_saved : bool
        Whether it had run without an error in the student's own notebook.
    outputs : list of [format, content]
        What it printed or drew when it was run for marking.
    score : float or None
        Its automatic points, unless a person must decide.
    message, for_marker : str
        How it ended: for the student, and with what only the marker may read.
    """

    kind: str
    source: str
    role: str = "extra"
    name: str = ""
    points: float = 0
    pictures: dict[str, str] = field(default_factory=dict)
    as_handed_out: bool = False
    passed_when_saved: bool = False
    outputs: list[list[str]] = field(default_factory=list)
    score: float | None = None
    message: str = ""
    for_marker: str = ""

    @property
    def text(self) -> str:
        """The source without its white space, which editors change."""
        return "".join(self.source.split())


def read_cell(saved: dict) -> Cell:
    """Read a cell from a notebook's JSON, however an editor has treated it."""
    metadata = saved.get("metadata") or {}
    source = "".join(saved.get("source") or "").encode(errors="replace").decode()
    failed = any(o.get("output_type") == "error" for o in saved.get("outputs") or [])
    ran_in_colab = (metadata.get("executionInfo") or {}).get("status") == "ok"
    ran = bool(saved.get("execution_count")) or ran_in_colab
    return Cell(
        kind="code" if saved["cell_type"] == "code" else "markdown",
        source=source.replace("\r\n", "\n"),
        name=str((metadata.get("nbgrader") or {}).get("grade_id", "")),
        pictures={
            f"attachment:{name}": f"data:{kind};base64,{''.join(content)}"
            for name, formats in (saved.get("attachments") or {}).items()
            for kind, content in formats.items()
        },
        passed_when_saved=ran and not failed,
    )


def read_outputs(saved: dict) -> list[list[str]]:
    """Read the outputs of a cell that we or the instructor ran."""
    outputs = []
    for output in saved.get("outputs", []):
        if "data" in output:
            outputs += best_format(output["data"])
        elif "text" in output:
            outputs.append(["text/plain", "".join(output["text"])])
    return outputs


def best_format(formats: dict) -> list[list[str]]:
    """Choose how to show an output. HTML could run in the marker's browser."""
    wanted = ("image/png", "image/jpeg", "text/latex", "text/markdown", "text/plain")
    return [[kind, "".join(formats[kind])] for kind in wanted if kind in formats][:1]


def problems_of(cells: list[Cell]) -> dict[str, list[Cell]]:
    """Group the cells that carry points under their headings."""
    problems, heading = defaultdict(list), "Marks"
    for cell in cells:
        if cell.kind == "markdown" and cell.role == "given":
            heading = [heading, *re.findall(r"(?m)^## +(.+)", cell.source)][-1]
        elif cell.role in QUESTIONS:
            problems[heading].append(cell)
    return problems


def summed_up(cells: list[Cell]) -> str:
    """Give a digest of some cells that only a change of meaning would alter."""
    parts = []
    for cell in cells:
        lines = [line.rstrip() for line in cell.source.splitlines() if line.strip()]
        if lines:
            text = lines if cell.kind == "code" else cell.source.split()
            parts.append([text, sorted(cell.pictures.values())])
    return hashlib.sha256(json.dumps(parts).encode()).hexdigest()[:32]
