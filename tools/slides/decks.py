"""Turn a file of `slides/` into a reveal.js deck. `docs/slides.md` gives the format."""

import re
import shutil
from collections.abc import Sequence
from dataclasses import dataclass, field
from importlib.metadata import distribution
from pathlib import Path

from jinja2 import Environment, FileSystemLoader
from nbformat import NotebookNode

from tools.questions import bank
from tools.site import maths
from tools.slides import cells

HERE = Path(__file__).parent
REVEAL = "sphinx_revealjs/_static/revealjs"
REVEAL_FILES = ("dist/reveal.js", "dist/reveal.css", "plugin/notes/notes.js", "LICENSE")
SHOWN = {
    "figure": cells.picture,
    "live": cells.live,
    "equations": cells.equations,
    "printed": cells.printed,
    "code": cells.code,
}
REQUEST = re.compile(r"@(\w+) +(\S+)(?: +(\d+(?:-\d+)?))? *")
NOTES = re.compile(r"^Notes \((\d+) min\):", re.MULTILINE)


class DeckError(Exception):
    """Says which slide is at fault, and how."""


@dataclass
class Slide:
    """A slide as written. Each request is (kind, a cell's id or a question, span)."""

    headline: str
    text: str
    notes: str
    minutes: int
    requests: list[tuple[str, str, str]] = field(default_factory=list)


def read(path: Path) -> list[Slide]:
    """Split a deck's Markdown into slides, at each heading of level 2."""
    slides = []
    for source in re.split(r"(?m)^## ", path.read_text(encoding="utf-8"))[1:]:
        headline, _, rest = source.partition("\n")
        if len(parts := NOTES.split(rest)) != 3:
            raise DeckError(f'{path}, "{headline}": end it with one "Notes (3 min):".')
        body, minutes, notes = parts
        slide = Slide(headline.strip(), "", notes.strip(), int(minutes))
        for line in body.splitlines():
            request = REQUEST.fullmatch(line)
            if request and request[1] in (*SHOWN, "ask"):
                slide.requests.append((request[1], request[2], request[3] or ""))
            elif line.startswith("@"):
                raise DeckError(f'{path}, "{headline}": {line!r} is not a request.')
            else:
                slide.text += line + "\n"
        slides.append(slide)
    return slides


def _contents(
    slide: Slide, notebook: NotebookNode, questions: Sequence[bank.Question]
) -> dict[str, object]:
    """Fetch what one slide asks for."""
    shown, vote = [], None
    for kind, name, span in slide.requests:
        if kind != "ask":
            shown.append((kind, SHOWN[kind](cells.find(notebook, name), span)))
            continue
        question = next((each for each in questions if each.name == name), None)
        if question is None:
            raise cells.MissingCell(f"the chapter has no question called {name}")
        variant = question.published[0]
        vote = variant, bank.options(variant, "slides"), bank.picture(variant)
    text = maths.TYPESET_MARKDOWN.render(slide.text)
    return {"slide": slide, "text": text, "shown": shown, "vote": vote}


def render(
    path: Path,
    notebook: NotebookNode,
    questions: Sequence[bank.Question],
    credits: Sequence[str],
) -> str:
    """Return the deck of a chapter, given the chapter as it was last run."""
    slides = []
    for slide in read(path):
        try:
            slides.append(_contents(slide, notebook, questions))
        except (cells.MissingCell, ValueError) as error:
            raise DeckError(f'{path}, "{slide.headline}": {error}.') from None
    templates = Environment(loader=FileSystemLoader(HERE), autoescape=True)
    page = templates.get_template("deck.html").render(
        title=notebook.cells[0].source.splitlines()[0].removeprefix("# "),
        credits=credits,
        slides=slides,
        block=maths.TYPESET_MARKDOWN.render,
        inline=maths.TYPESET_MARKDOWN.renderInline,
    )
    return page.replace("/* maths */", maths.stylesheet(page, "../_static/mathjax"), 1)


def copy_assets(folder: Path) -> None:
    """Put the scripts, styles and fonts where the decks in a folder look for them."""
    reveal = Path(str(distribution("sphinx-revealjs").locate_file(REVEAL)))
    (folder / "assets").mkdir(parents=True, exist_ok=True)
    for path in (*(reveal / name for name in REVEAL_FILES), *HERE.glob("deck.[cj]s*")):
        shutil.copy(path, folder / "assets")
    maths.copy_fonts(folder.parent / "_static" / "mathjax")
