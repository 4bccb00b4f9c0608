"""Put a student's work back among the master's prompts and tests.

Whatever happened to the cells on the way, each of the master's stands once, as the
master has it, and all that the student wrote stands in the order they left it.
"""

from dataclasses import replace
from difflib import SequenceMatcher

from tools.course import LINK
from tools.homework.cells import ANSWERS, Cell


def restore(cells: list[Cell], handout: list[Cell]) -> list[Cell]:
    """Give the cells to run and to show."""
    fixed = {
        wording(cell): i for i, cell in enumerate(handout) if cell.role not in ANSWERS
    }
    names = {cell.name: i for i, cell in enumerate(handout) if cell.name}
    cells = [cell for cell in cells if cell.text]

    def is_work(cell: Cell) -> bool:
        return wording(cell) not in fixed and not cell.as_handed_out

    # Our own cells are known by their text, so they anchor a notebook with no metadata.
    places = [fixed.get(wording(cell), names.get(cell.name)) for cell in cells]
    matcher = SequenceMatcher(None, range(len(handout)), places, autojunk=False)

    restored: list[Cell] = []
    for kind, start, stop, first, last in matcher.get_opcodes():
        if kind == "equal":
            for ours, cell in zip(handout[start:stop], cells[first:last], strict=True):
                if ours.role not in ANSWERS and is_work(cell):
                    # An edited prompt, set-up or test may hold work that is needed.
                    restored.append(_extra(cell))
                restored.append(_filled(ours, cell))
        else:
            loose = list(filter(is_work, cells[first:last]))
            restored += _fill_gap(handout[start:stop], loose)
    return restored


def wording(cell: Cell) -> str:
    """Give a cell's text without its links, which a handout may lose or redirect."""
    return LINK.sub(r"\g<words>", cell.text.replace(".html", ".ipynb"))


def _fill_gap(missing: list[Cell], loose: list[Cell]) -> list[Cell]:
    """Share unrecognised cells among the handout's missing ones, keeping order."""
    restored: list[Cell] = []
    for ours in missing:
        alike = [i for i, cell in enumerate(loose) if cell.kind == ours.kind]
        found = None
        if alike and ours.role in ANSWERS:
            restored += map(_extra, loose[: alike[0]])
            found, *loose = loose[alike[0] :]
        elif alike and ours.role == "test":
            # Any of this code may be what the test is about.
            restored += map(_extra, loose[: alike[-1] + 1])
            loose = loose[alike[-1] + 1 :]
        restored.append(_filled(ours, found))
    return restored + [_extra(cell) for cell in loose]


def _filled(ours: Cell, theirs: Cell | None) -> Cell:
    """Copy one of the handout's cells, with the student's answer if it takes one."""
    unchanged = theirs is not None and theirs.text == ours.text
    if ours.role not in ANSWERS:
        passed = bool(theirs and unchanged and theirs.passed_when_saved)
        passed = passed and ours.role == "test"
        return replace(ours, as_handed_out=True, passed_when_saved=passed)
    if theirs is None:
        return replace(ours, source="")
    return replace(
        ours, source=theirs.source, pictures=theirs.pictures, as_handed_out=unchanged
    )


def _extra(theirs: Cell) -> Cell:
    return Cell(theirs.kind, theirs.source, pictures=theirs.pictures)
