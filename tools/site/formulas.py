"""The formula sheet, from the cells that `questions/formulas.yml` names."""

import re
import sys
from collections.abc import Iterator
from pathlib import Path
from posixpath import basename

import nbformat
import yaml
from jinja2 import Environment, FileSystemLoader
from sphinx.application import Sphinx

from tools.site import maths
from tools.site.drills import FOLDER, chapter_number
from tools.site.freshness import executed_notebook
from tools.slides import cells

# The first three columns of a row of the notation page's first table.
NOTATION_ROW = re.compile(r"^\| (.+?) \| (\$.+?) \| (\$.+?) \|", re.MULTILINE)


def _formulas(app: Sphinx, entries: list[dict]) -> Iterator[tuple[str, object, str]]:
    """Yield the name, the chapter and the HTML of each formula that is published."""
    pages = {basename(name): name for name in app.env.found_docs}
    for entry in (entry for entry in entries if entry["chapter"] in pages):
        path = executed_notebook(app, pages[entry["chapter"]])
        try:
            cell = cells.find(nbformat.read(path, 4), str(entry["cell"]))
            rows, _ = cells.equation_rows(cell, str(entry.get("rows", "")))
        except cells.MissingCell as fault:
            sys.exit(f"Formula sheet, {entry['name']}: {fault}.")
        tex = rf"\begin{{aligned}}{cells.ROW_BREAK.join(rows)}\end{{aligned}}"
        yield entry["name"], chapter_number(entry["chapter"]), maths.typeset(tex, True)


def write_formula_sheet(app: Sphinx, error: Exception | None) -> None:
    """Write the sheet beside the mock exams."""
    if error or app.builder.format != "html":
        return
    listing = Path(app.srcdir, "questions", "formulas.yml").read_text(encoding="utf-8")
    notation = Path(app.srcdir, "book/reference/notation.md").read_text(
        encoding="utf-8"
    )
    templates = Environment(
        loader=FileSystemLoader(Path(__file__).with_name("templates")), autoescape=True
    )
    page = templates.get_template("formulas.html").render(
        byline=app.config.course.byline,
        notation=NOTATION_ROW.findall(notation.split("\n## ")[1]),
        topics={
            topic: list(_formulas(app, entries))
            for topic, entries in yaml.safe_load(listing).items()
        },
        inline=maths.TYPESET_MARKDOWN.renderInline,
    )
    page = page.replace("/* maths */", maths.stylesheet(page, "../_static/mathjax"), 1)
    Path(app.outdir, FOLDER, "formulas.html").write_text(page, encoding="utf-8")


def setup(app: Sphinx) -> dict[str, bool]:
    """Write the sheet after the questions, which empty their folder first."""
    app.connect("build-finished", write_formula_sheet, priority=600)
    return {"parallel_read_safe": True}
