"""Publish a deck under `slides/` for each chapter that has one, and link to it."""

import sys
from pathlib import Path
from posixpath import basename

import nbformat
from docutils import nodes
from sphinx.application import Sphinx
from sphinx.util.osutil import relative_uri

from tools.digest import digest
from tools.questions import bank
from tools.site.drills import TOOLS, chapter_number
from tools.site.freshness import executed_notebook
from tools.slides import decks

CREDIT = (
    "After CISC 271 Class 12 (Queen's University) and Stanley Chan's "
    "ECE 595 Tutorial 03 (Purdue University)"
)


def _source(app: Sphinx, docname: str) -> Path:
    return Path(app.srcdir, "slides", basename(docname) + ".md")


def link_to_deck(app: Sphinx, doctree: nodes.document, docname: str) -> None:
    """Add a link to the box that opens a chapter."""
    if app.builder.format == "html" and _source(app, docname).exists():
        address = relative_uri(docname, f"slides/{basename(docname)}.html")
        link = nodes.reference(text="Slides for this chapter", refuri=address)
        box = doctree.next_node(nodes.block_quote) or doctree.next_node(nodes.section)
        box += nodes.paragraph("", "", link, classes=["slides-link"])


def write_decks(app: Sphinx, error: Exception | None) -> None:
    """Make the decks from the chapters as this build ran them."""
    if error or app.builder.format != "html":
        return
    folder, questions = Path(app.outdir, "slides"), Path(app.srcdir, "questions")
    decks.copy_assets(folder)
    chapters = [name for name in app.env.found_docs if _source(app, name).exists()]
    pages = {folder / f"{basename(name)}.html": name for name in chapters}
    for withdrawn in set(folder.glob("*.html")) - set(pages):
        withdrawn.unlink()
    credits = [*filter(None, [app.config.html_title, app.config.author]), CREDIT]
    shared = f"{digest(TOOLS, questions)} {credits}"
    for page, name in pages.items():
        source = _source(app, name)
        executed = executed_notebook(app, name)
        # Typesetting takes time, so a deck ends with a note of what it was made from.
        stamp = f"<!-- {digest(source, executed, text=shared)} -->"
        if page.exists() and page.read_text(encoding="utf-8").endswith(stamp):
            continue
        try:
            own = bank.load(questions, {chapter_number(name) or 0})
            deck = decks.render(source, nbformat.read(executed, 4), own, credits)
        except (decks.DeckError, bank.BankError) as fault:
            sys.exit(str(fault))
        page.write_text(deck + stamp, encoding="utf-8")


def setup(app: Sphinx) -> dict[str, bool]:
    """Connect both steps to the build."""
    app.connect("doctree-resolved", link_to_deck)
    app.connect("build-finished", write_decks)
    return {"parallel_read_safe": True}
