"""Put a student's work back among the master's prompts and tests.

Whatever happened to the cells on the way, each of the master's stands once, as the
master has it, and all that the student wrote stands in the order they left it.
"""

from copy import deepcopy
from difflib import SequenceMatcher

from nbformat import NotebookNode, v4

from tools.homework.publish.masters import Assignment, grade_id, role

ANSWERS = ("answer", "written")


def squeeze(cell: NotebookNode) -> str:
    """Give a cell's text without its white space, which editors change."""
    return "".join(cell.source.split())


def is_untouched(cells: list[NotebookNode], assignment: Assignment) -> bool:
    """Say whether these cells hold nothing but what the handout came with."""
    return set(map(squeeze, cells)) <= {"", *map(squeeze, assignment.handout.cells)}


def is_other_version(cells: list[NotebookNode], assignment: Assignment) -> bool:
    """Say whether these cells were handed out from another version of the master."""

    def checksums(cells: list[NotebookNode]) -> set[str]:
        return {c.metadata.get("nbgrader", {}).get("checksum", "") for c in cells}

    return bool(checksums(cells) - checksums(assignment.handout.cells) - {""})


def restore(cells: list[NotebookNode], assignment: Assignment) -> NotebookNode:
    """Build the notebook to run.

    Returns
    -------
    NotebookNode
        Each cell has ``metadata.marking``, which docs/teaching.md describes.
    """
    handout = assignment.handout.cells
    fixed = {squeeze(cell) for cell in handout if role(cell) not in ANSWERS}
    names = {grade_id(cell): i for i, cell in enumerate(handout) if grade_id(cell)}
    texts = {squeeze(cell): i for i, cell in enumerate(handout)}
    cells = [cell for cell in cells if squeeze(cell)]
    # Our own cells are known by their text, so they anchor a notebook with no metadata.
    places = [
        texts[squeeze(cell)] if squeeze(cell) in fixed else names.get(grade_id(cell))
        for cell in cells
    ]
    matcher = SequenceMatcher(None, range(len(handout)), places, autojunk=False)

    restored: list[NotebookNode] = []
    for kind, start, stop, first, last in matcher.get_opcodes():
        if kind == "equal":
            for place, cell in enumerate(cells[first:last], start):
                if role(handout[place]) not in ANSWERS and squeeze(cell) not in fixed:
                    # An edited prompt, set-up or test may hold work that is needed.
                    restored.append(_extra(cell))
                restored.append(_filled(assignment, place, cell))
        else:
            loose = [cell for cell in cells[first:last] if squeeze(cell) not in fixed]
            restored += _fill_gap(assignment, range(start, stop), loose)

    for number, cell in enumerate(restored):
        cell.id = f"cell-{number}"
    metadata = deepcopy(assignment.handout.metadata)
    return v4.new_notebook(cells=restored, metadata=metadata)


def _fill_gap(
    assignment: Assignment, places: range, loose: list[NotebookNode]
) -> list[NotebookNode]:
    """Share unrecognised cells among the handout's missing ones, keeping order."""
    restored: list[NotebookNode] = []
    for place in places:
        wanted = assignment.handout.cells[place]
        alike = [i for i, c in enumerate(loose) if c.cell_type == wanted.cell_type]
        found = None
        if alike and role(wanted) in ANSWERS:
            restored += map(_extra, loose[: alike[0]])
            found, *loose = loose[alike[0] :]
        elif alike and role(wanted) == "test":
            # Any of this code may be what the test is about.
            restored += map(_extra, loose[: alike[-1] + 1])
            loose = loose[alike[-1] + 1 :]
        restored.append(_filled(assignment, place, found))
    return restored + [_extra(cell) for cell in loose]


def _filled(
    assignment: Assignment, place: int, theirs: NotebookNode | None
) -> NotebookNode:
    """Copy one of the master's cells, with the student's answer if it takes one."""
    cell = deepcopy(assignment.with_tests.cells[place])
    blank = assignment.handout.cells[place]
    unchanged = theirs is not None and squeeze(theirs) == squeeze(blank)
    marking = {"role": role(cell), "shown": blank.source}
    if role(cell) in ANSWERS:
        cell.source = marking["shown"] = theirs.source if theirs else ""
        marking["blank"] = unchanged
        if theirs and cell.cell_type == "markdown":
            cell.attachments = theirs.attachments
    elif role(cell) == "test":
        marking["passed_when_saved"] = bool(theirs and unchanged and theirs.passed)
    cell.metadata.marking = marking
    return cell


def _extra(theirs: NotebookNode) -> NotebookNode:
    metadata = {"marking": {"role": "extra", "shown": theirs.source}}
    if theirs.cell_type == "code":
        return v4.new_code_cell(theirs.source, metadata=metadata)
    cell = v4.new_markdown_cell(theirs.source, metadata=metadata)
    cell.attachments = theirs.attachments
    return cell
