"""Show a chapter's cell somewhere else: on a slide, or on the formula sheet."""

import re
from base64 import b64decode
from html import escape
from io import BytesIO
from pathlib import Path
from typing import TypeVar

from nbformat import NotebookNode
from PIL import Image

from tools.site.equations import TAG, WRAPPER
from tools.site.maths import typeset

Item = TypeVar("Item")

LIVE_STYLE = Path(__file__).with_name("live.css")
DISPLAYED = re.compile(r"\$\$(.*?)\$\$", re.DOTALL)
ROW_BREAK = r" \\[4pt] "  # as lecturekit.symbolic joins the rows of a derivation
ALIGNMENT = re.compile(r"&(?=[=<>\\])")  # in a matrix, a space follows each &


class MissingCell(Exception):
    """A cell has gone, or no longer shows what was asked of it."""


def find(notebook: NotebookNode, cell_id: str) -> NotebookNode:
    """Return a cell of the chapter's main text. Solutions may be withheld."""
    for cell in notebook.cells:
        if cell.source.startswith("## Exercises"):
            break
        if cell.id == cell_id:
            return cell
    raise MissingCell(f"the chapter has no cell {cell_id} before its exercises")


def _outputs(cell: NotebookNode, kind: str) -> list[str]:
    forms = [output.get("data", {}) for output in cell.get("outputs", [])]
    return [form[kind] for form in forms if kind in form]


def _pick(items: list[Item], span: str) -> list[Item]:
    """Keep the items from first to last, given as "2-4" or "3" and counted from 1."""
    first, _, last = (span or f"1-{len(items)}").partition("-")
    if not 1 <= int(first) <= int(last or first) <= len(items):
        raise MissingCell(f"its cell has {len(items)} of these, not {span or 'any'}")
    return items[int(first) - 1 : int(last or first)]


def picture(cell: NotebookNode, span: str) -> str:
    """Return the cell's figure."""
    (png,) = _pick(_outputs(cell, "image/png"), span)
    alt = cell.metadata.get("mystnb", {}).get("image", {}).get("alt", "")
    with Image.open(BytesIO(b64decode(png))) as image:
        shape = "wide" if image.width > 1.85 * image.height else "tall"
    source = f"data:image/png;base64,{png.strip()}"
    return f'<img class="{shape}" src="{source}" alt="{escape(alt)}">'


def live(cell: NotebookNode, span: str) -> str:
    """Return the cell's live figure, and its still for printing."""
    frames = re.findall(
        r"<iframe.*?</iframe>", "".join(_outputs(cell, "text/html")), re.S
    )
    style = escape(f"<style>{LIVE_STYLE.read_text(encoding='utf-8')}</style><body>")
    frame = _pick(frames, span)[0].replace(escape("<body>"), style, 1)
    return frame + picture(cell, span)


def printed(cell: NotebookNode, span: str) -> str:
    """Return some lines that the cell prints, or else its table or its value."""
    text = "".join(output.get("text", "") for output in cell.get("outputs", []))
    if not text and (tables := _outputs(cell, "text/html")):
        return re.sub(r"<style.*?</style>", "", _pick(tables, span)[0], flags=re.S)
    lines = (text or "\n".join(_outputs(cell, "text/plain"))).splitlines()
    return "<pre>" + escape("\n".join(_pick(lines, span))) + "</pre>"


def code(cell: NotebookNode, span: str) -> str:
    """Return some lines of the cell's code."""
    lines = _pick(cell.source.splitlines(), span)
    return '<pre class="code">' + escape("\n".join(lines)) + "</pre>"


def equation_rows(cell: NotebookNode, span: str) -> tuple[list[str], str]:
    """Return rows of the cell's derivations, or its typed equations, and their tag."""
    is_typed = cell.cell_type == "markdown"
    rows, tags = [], []
    text = cell.source if is_typed else "".join(_outputs(cell, "text/latex"))
    for display in DISPLAYED.findall(text):
        body = TAG.sub("", WRAPPER.sub("", display)).strip()
        if not is_typed:
            body = body.removeprefix(r"\begin{aligned}").removesuffix(r"\end{aligned}")
        own = [body] if is_typed else body.split(ROW_BREAK)
        tags += ["".join(TAG.findall(display))] * len(own)
        name = ""
        for row in own:  # A row that continues a chain keeps the name of its first row.
            left = ALIGNMENT.split(row, 1)[0].strip()
            name = left or name
            rows.append((name, row if left else row.strip()))
    (name, first), *rest = _pick(rows, span)
    first = f"{name} {first}" if first.startswith("&") else first
    numbers = dict.fromkeys(filter(None, _pick(tags, span)))
    return [first, *(row for _, row in rest)], ", ".join(numbers)


def equations(cell: NotebookNode, span: str) -> str:
    """Typeset the cell's equations. Each row after the first appears on a click."""
    rows, tag = equation_rows(cell, span)
    for count, row in enumerate(rows[1:], 1):
        sides = [row] if cell.cell_type == "markdown" else ALIGNMENT.split(row, 1)
        rows[count] = "&".join(
            rf"\class{{step-{count}}}{{{{}}{side}}}" for side in sides
        )
    layout = "gathered" if cell.cell_type == "markdown" else "aligned"
    html = typeset(rf"\begin{{{layout}}}{ROW_BREAK.join(rows)}\end{{{layout}}}", True)
    html = re.sub(
        r'(<mjx-\w+ )class="([^"]*)step-(\d+)"',
        r'\1class="\2fragment" data-fragment-index="\3"',
        html,
    )
    return html + (f'<span class="tag">({tag})</span>' if tag else "")
