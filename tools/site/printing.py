"""Rearrange the course as one book for LaTeX. `course.sty` says how it looks."""

import re
from pathlib import Path
from typing import Any

from bs4 import BeautifulSoup
from docutils import nodes
from sphinx.application import Sphinx
from sphinx.config import Config
from sphinx.transforms.post_transforms import SphinxPostTransform
from sphinx.util import texescape

from tools.course import Course
from tools.site.equations import TAG, WRAPPER
from tools.site.structure import containers

STYLE = Path(__file__).with_name("course.sty")
# What course.sty replaces, and the index, which would list only the API.
UNUSED = ("fontpkg", "polyglossia", "fncychap", "makeindex", "printindex")
COMMAND = re.compile(r"\\[a-z]+")
LINES_KEPT_TOGETHER = 20
ROWS_KEPT_TOGETHER = 8


def _latex(text: str) -> nodes.raw:
    return nodes.raw("", text, format="latex")


def escape(text: str) -> str:
    """Write plain text in LaTeX."""
    return texescape.escape(text, "xelatex")


def _names(course: Course) -> str:
    """Define the macros from which course.sty makes the title page."""
    texescape.init()  # The builder, which would do this, has not started.
    main, _, subtitle = course.title.partition(": ")
    names = {
        "title": course.title,
        "maintitle": main,
        "subtitle": subtitle,
        "instructor": course.instructor,
    }
    return "".join(rf"\def\course{key}{{{escape(names[key])}}}" for key in names)


def use_style(app: Sphinx, config: Config) -> None:
    """Hand the design over to course.sty."""
    config.latex_additional_files = [str(STYLE)]
    config.latex_domain_indices = False
    config.latex_table_style = ["booktabs"]
    config.latex_elements = dict.fromkeys(UNUSED, "") | {
        "papersize": "a4paper",
        "pointsize": "11pt",
        "extraclassoptions": "oneside,openany",
        "figure_align": "H",
        "preamble": _names(config.course) + r"\usepackage{course}",
    }


def divide_into_parts(app: Sphinx, book: nodes.document) -> None:
    """Make the front page a chapter, and each caption of _toc.yml a part."""
    front = book.next_node(nodes.section)
    parts = [
        part
        for part in front.findall(nodes.compound)
        if "toctree-wrapper" in part["classes"]
    ]
    for part in parts:
        part.parent.remove(part)
    title = nodes.title(text="About this course")
    front[1:] = [nodes.section("", title, *front[1:])]
    entries = app.config.external_site_map.root.subtrees
    for part, entry in zip(parts, entries, strict=True):
        front += [_latex(rf"\part{{{escape(entry.caption)}}}"), part]


def hide_inputs(book: nodes.document) -> None:
    """Leave out the code that the site folds away."""
    for cell in containers(book, "tag_hide-input"):
        for code in containers(cell, "cell_input"):
            code.parent.remove(code)


def point_to_downloads(book: nodes.document) -> None:
    """Say where to find a download, as its button does nothing on paper."""
    for html in list(book.findall(nodes.raw)):
        if html.astext().startswith('<a class="download-button"'):
            html.parent.append(nodes.Text(" from this page of the course's website."))


def _row(row: Any) -> str:
    texts = (re.sub(r"^-(?=\d)", "−", cell.text) for cell in row(["th", "td"]))
    return " & ".join(f"{{{escape(text)}}}" for text in texts) + "\\\\\n"


def _tabular(table: Any) -> nodes.raw:
    """Write a DataFrame's HTML table in LaTeX."""
    head, body = ("".join(map(_row, rows("tr"))) for rows in (table.thead, table.tbody))
    first = table.tbody.tr(["th", "td"])
    columns = "".join("l" if cell.name == "th" else "r" for cell in first)
    return _latex(rf"\dataframe{{{columns}}}{{{head}}}{{{body}}}")


def print_html_outputs(book: nodes.document) -> None:
    """Caption the stills of live figures, and typeset DataFrames and fits.

    Any other HTML, such as a table with merged cells, prints as its plain text.
    """
    for html in list(book.findall(nodes.container)):
        if html.get("mime_type") != "text/html":
            continue
        output, page = html.parent, BeautifulSoup(html.astext(), "html.parser")
        if question := page.select_one(".lk-live figcaption"):
            still = output.previous_sibling()
            label = nodes.strong(text="Live on the website.")
            caption = nodes.caption("", "", label, nodes.Text(" " + question.text))
            output.replace_self(nodes.figure("", still.next_node(nodes.image), caption))
            still.parent.remove(still)
        elif page.select(".dataframe td") and not page.select("[colspan], [rowspan]"):
            output.replace_self(
                [
                    _tabular(piece)
                    if piece.name == "table"
                    else nodes.paragraph(text=piece.text)
                    for piece in page(["p", "table"])
                ]
            )


def fit_equations(book: nodes.document) -> None:
    """Keep each equation within the line, and keep its anchor."""
    for equation in list(book.findall(nodes.math_block)):
        body = WRAPPER.sub("", equation.astext())
        tag = found[0] if (found := TAG.search(body)) else ""
        formula = body.replace(tag, "").strip()
        fitted = _latex(f"\\fittedequation{{{formula}%\n}}{{{tag}}}")
        equation.replace_self([nodes.target(), fitted])


def keep_code_together(book: nodes.document) -> None:
    """Mark each short listing, so that it isn't split between two pages."""
    for code in list(book.findall(nodes.literal_block)):
        if len(code.astext().splitlines()) <= LINES_KEPT_TOGETHER:
            code.parent.replace(
                code, nodes.container("", code.deepcopy(), classes=["together"])
            )


def fit_tables(book: nodes.document) -> None:
    """Share the line among a table's columns, and let a long one run over pages."""
    for table in book.findall(nodes.table):
        rows = list(table.findall(nodes.row))
        table["classes"] = ["colwidths-given"]
        if len(rows) > ROWS_KEPT_TOGETHER:
            table["classes"].append("longtable")
        for place, column in enumerate(table.findall(nodes.colspec)):
            texts = [COMMAND.sub("", row[place].astext()) for row in rows]
            column["colwidth"] = min(max(map(len, texts)), 50) + 10
        for cell in table.findall(nodes.entry):
            if not cell.astext():
                cell.clear()  # Or its empty paragraph would take two lines.


class PrepareForPrint(SphinxPostTransform):
    """Run each step on the assembled book, which the site never sees."""

    default_priority = 3  # Before MyST-NB picks one form of each output.
    formats = ("latex",)

    def run(self, **kwargs: Any) -> None:
        """Rearrange the book in place."""
        divide_into_parts(self.app, self.document)
        hide_inputs(self.document)
        point_to_downloads(self.document)
        print_html_outputs(self.document)
        fit_equations(self.document)
        keep_code_together(self.document)
        fit_tables(self.document)


def setup(app: Sphinx) -> dict[str, bool]:
    """Connect the style and the rearrangement to the build."""
    app.connect("config-inited", use_style, priority=920)  # After course.yml is read.
    app.add_post_transform(PrepareForPrint)
    return {"parallel_read_safe": True}
