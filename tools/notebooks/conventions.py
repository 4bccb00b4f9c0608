"""What every notebook must do, as a list of faults that an author can act on."""

import re
from collections.abc import Iterator
from pathlib import Path

from nbformat import NotebookNode

from tools.notebooks.mathematics import typed_faults, unchecked_steps
from tools.notebooks.quoted import untied_numbers
from tools.notebooks.refresh import FOLD

FOLDS = "Hint|Solution|The handout differs|Aside: .+"
# Digits that differ from one processor to the next, and reprs that nobody should read.
FRAGILE = re.compile(
    r"\de-1[4-9]\b|-0\.0*(?![\d.])|\.\d{13}|np\.(?:float|int|True|False)"
)


def _code(notebook: NotebookNode) -> list[NotebookNode]:
    return [cell for cell in notebook.cells if cell.cell_type == "code"]


def _is_live(cell: NotebookNode) -> bool:
    return any(
        "<iframe" in o.get("data", {}).get("text/html", "") for o in cell.outputs
    )


def execution_faults(notebook: NotebookNode) -> Iterator[str]:
    """Find cells that nbval would pass over, and outputs that no reader should see."""
    for count, cell in enumerate(_code(notebook), 1):
        start = cell.source[:40]
        if cell.execution_count != count:
            yield f"not run, or run out of order (make refresh): {start!r}"
        marks = f"{cell.source} {cell.metadata.get('tags')}".lower()
        if re.search("nbval|pytest_validate|skip-execution|raises-exception", marks):
            yield f"opts out of being checked: {start!r}"
        for output in cell.outputs:
            data = output.get("data", {})
            text = output.get("text") or data.get("text/plain", "")
            if output.output_type == "error" or output.get("name") == "stderr":
                yield f"shows an error or a warning: {start!r}"
            elif "image/png" not in data and (fragile := FRAGILE.search(text)):
                yield f"prints {fragile[0]!r}; round and format it: {start!r}"


def figure_faults(notebook: NotebookNode, chapter: str) -> Iterator[str]:
    """Find figures that lack a caption, alt text or a summary for nbval."""
    count = 0
    for cell, following in zip(
        notebook.cells, [*notebook.cells[1:], None], strict=True
    ):
        outputs = cell.get("outputs", [])
        pictures = sum("image/png" in output.get("data", {}) for output in outputs)
        if not pictures or _is_live(cell):
            continue
        count += 1
        label = f"**Figure {chapter}.{count}.**"
        if "<Figure size" in str(
            [o.get("data", {}).get("text/plain") for o in outputs]
        ):
            yield f"{label} has no summary to compare; call lk.plot.use_style() first"
        if pictures > 1:
            yield f"{label} shares its cell with another figure"
        if not following or not following.source.startswith(label):
            yield f"the cell after a figure must open with its caption, {label}"
        alt = cell.metadata.get("mystnb", {}).get("image", {}).get("alt", "")
        if len(alt.split()) < 8:
            yield f"{label} needs a sentence of alt text"


def markup_faults(notebook: NotebookNode) -> Iterator[str]:
    """Find what would not read properly in JupyterLab and other editors too."""
    for cell in notebook.cells:
        if cell.cell_type != "markdown":
            continue
        start = cell.source[:40]
        if re.search(r"(?:```|:::)\{|\{\w+\}`", cell.source):
            yield f"uses a directive or role: {start!r}"
        if re.search(rf"(?m)^{FOLD}", cell.source):
            folded = cell.metadata.get("jp-MarkdownHeadingCollapsed")
            if "\n" in cell.source or not folded:
                yield f"a fold's heading needs a cell to itself, refreshed: {start!r}"
            if not re.fullmatch(rf"{FOLD}({FOLDS})", cell.source):
                yield f"a fold is one of {FOLDS}: {start!r}"
        elif "**The handout differs" in cell.source:
            yield f"fold this under '{FOLD}The handout differs': {start!r}"


def exercises(notebook: NotebookNode) -> list[list[NotebookNode]]:
    """List the cells of each exercise, from its heading to the next one."""
    found: list[list[NotebookNode]] = []
    for cell in notebook.cells:
        if cell.source.startswith("### Exercise"):
            found.append([])
        if found:
            found[-1].append(cell)
    return found


def exercise_faults(notebook: NotebookNode, label: str) -> Iterator[str]:
    """Find exercises that lack a number, a hint or a solution that runs."""
    for count, cells in enumerate(exercises(notebook), 1):
        name = f"Exercise {label}.{count}"
        heading = rf"### {name}: .+ \((by hand|by computer|open-ended)\)\n"
        if not re.match(heading, cells[0].source):
            yield f"expected a heading like '### {name}: A title (by hand)'"
        sources = [cell.source for cell in cells]
        folds = [source for source in sources if source.startswith(FOLD)]
        if folds[:2] != [f"{FOLD}Hint", f"{FOLD}Solution"]:
            yield f"{name} needs a folded hint, and then a folded solution"
        elif not any(cell.get("outputs") for cell in cells[sources.index(folds[1]) :]):
            yield f"{name} needs a cell in its solution that shows a result"


def chapter_faults(notebook: NotebookNode, label: str) -> Iterator[str]:
    """Find the parts that a chapter lacks."""
    if not notebook.cells[0].source.startswith(f"# {label}. "):
        yield f"the title must start with '# {label}. '"
    sources = [cell.source for cell in notebook.cells]
    for heading in ("## Summary", "## Exercises"):
        if not any(source.startswith(heading) for source in sources):
            yield f"no cell starts with {heading!r}"
    if sum(source.startswith("**Figure") for source in sources) < 3:
        yield "fewer than three figures"
    if not any(map(_is_live, _code(notebook))):
        yield "no live figure"
    if len(exercises(notebook)) < 4:
        yield "fewer than four exercises"


def faults(notebook: NotebookNode, path: Path) -> list[str]:
    """List everything that is wrong with one page of the book."""
    numbered = re.match(r"\d+", path.stem)
    label = str(int(numbered[0])) if numbered else path.stem[0].upper()
    return [
        *execution_faults(notebook),
        *markup_faults(notebook),
        *typed_faults(notebook),
        *unchecked_steps(notebook),
        *figure_faults(notebook, label),
        *exercise_faults(notebook, label),
        *(chapter_faults(notebook, label) if numbered else []),
        *(f"no cell backs the number in {n!r}" for n in untied_numbers(notebook)),
    ]
