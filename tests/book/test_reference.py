"""Holds the links and the reference pages to the book, without building the site."""

import ast
import re
from collections import Counter
from functools import cache
from importlib import import_module
from pathlib import Path
from urllib.parse import unquote, urlsplit

import matplotlib.pyplot as plt
import nbformat
import pytest
from markdown_it import MarkdownIt
from mdit_py_plugins.anchors import anchors_plugin
from mdit_py_plugins.dollarmath import dollarmath_plugin

import lecturekit as lk
from tools import ROOT
from tools.notebooks.refresh import notebooks
from tools.site.equations import TAG

REFERENCE = ROOT / "book" / "reference"
API, GLOSSARY = REFERENCE / "api.md", REFERENCE / "glossary.md"
LECTURE_MAP = REFERENCE / "lecture-map.md"
BOOK = [*notebooks("book"), *sorted(REFERENCE.glob("*.md"))]
DOCS = [*ROOT.glob("*.md"), *sorted(ROOT.glob("docs/*.md"))]
PAGES = [*BOOK, *notebooks("homework"), *DOCS]

# Headings get anchors to the depth of myst_heading_anchors in _config.yml.
MARKDOWN = (
    MarkdownIt().enable("table").use(dollarmath_plugin).use(anchors_plugin, max_level=3)
)


@cache
def cells(page):
    if page.suffix == ".ipynb":
        return nbformat.read(page, 4).cells
    return [nbformat.v4.new_markdown_cell(page.read_text(encoding="utf-8"))]


@cache
def blocks(page):
    prose = [cell.source for cell in cells(page) if cell.cell_type == "markdown"]
    return MARKDOWN.parse("\n\n".join(prose))


def headings(page, levels=("h1", "h2", "h3")):
    opening = [block for block in blocks(page) if block.type == "heading_open"]
    return [block.attrs["id"] for block in opening if block.tag in levels]


def equations(page):
    """Map the anchor of each numbered equation to the heading that it stands under."""
    found, heading = [], None
    for cell in cells(page):
        maths = [
            o.get("data", {}).get("text/latex", "") for o in cell.get("outputs", [])
        ]
        for block in MARKDOWN.parse(cell.source) if "outputs" not in cell else []:
            heading = block.attrs.get("id", heading)
            maths += [block.content] if block.type == "math_block" else []
        for number in TAG.findall("".join(maths)):
            found.append(("eq-" + number.replace(".", "-"), heading))
    return found


def links(page):
    """List the file and the anchor of each relative link or picture."""
    found = []
    for token in (token for block in blocks(page) for token in block.children or []):
        address = token.attrs.get("href") or token.attrs.get("src")
        if address and not (url := urlsplit(address)).scheme:
            target = (page.parent / unquote(url.path)).resolve() if url.path else page
            found.append((target, unquote(url.fragment)))
    return found


def broken_links(page):
    return [
        f"{target.name}#{anchor}"
        for target, anchor in links(page)
        if not target.exists()
        or (anchor and anchor not in [*headings(target), *dict(equations(target))])
    ]


def fences(page, language):
    return [block.content for block in blocks(page) if block.info == language]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_relative_link_arrives(page):
    assert broken_links(page) == []


def test_a_missing_file_heading_or_equation_is_caught(tmp_path):
    page = tmp_path / "page.md"
    page.write_text(
        "# Hooke's law\n\n$$\nc = wa \\tag{12.1}\n$$\n\n"
        "[a](page.md#hookes-law) [b](#eq-12-1) [c](https://example.org/#d) `[e](f)`\n"
        "[g](gone.md) ![h](gone.png) [i](#hooke-s-law) [j](#eq-12-2)\n"
    )
    assert broken_links(page) == [
        "gone.md#",
        "gone.png#",
        "page.md#hooke-s-law",
        "page.md#eq-12-2",
    ]


def test_the_lecture_map_finds_each_equation_and_the_heading_above_it():
    tagged = [(page, *equation) for page in BOOK for equation in equations(page)]
    assert sorted(anchor for _, anchor, _ in tagged) == sorted(
        f"eq-12-{number}" for number in range(1, 31)
    )
    tagged.sort(key=lambda equation: int(equation[1].removeprefix("eq-12-")))
    listed = [link for link in links(LECTURE_MAP) if link[0].stem != "corrections"]
    rows = [
        [link, listed[position + 1]]
        for position, link in enumerate(listed)
        if link[1].startswith("eq-")
    ]
    assert rows == [
        [(page, anchor), (page, heading)] for page, anchor, heading in tagged
    ]


def test_the_glossary_is_alphabetical_and_has_no_term_twice():
    terms = headings(GLOSSARY, ["h3"])
    assert terms == sorted(terms)
    assert [
        term for term, count in Counter(headings(GLOSSARY)).items() if count > 1
    ] == []


def test_every_glossary_entry_is_linked_from_another_page():
    linked = {link for page in BOOK if page != GLOSSARY for link in links(page)}
    terms = headings(GLOSSARY, ["h3"])
    assert [term for term in terms if (GLOSSARY, term) not in linked] == []


def test_every_glossary_entry_leads_to_a_chapter():
    entries = GLOSSARY.read_text(encoding="utf-8").split("\n### ")[1:]
    assert [entry for entry in entries if ".ipynb" not in entry] == []


def public_names(module):
    """A module's __all__, or else the public functions and classes that it defines."""
    tree = ast.parse(Path(module.__file__).read_text(encoding="utf-8"))
    defined = [
        n.name for n in tree.body if isinstance(n, ast.FunctionDef | ast.ClassDef)
    ]
    names = getattr(module, "__all__", defined)
    return {f"{module.__name__}.{name}" for name in names if not name.startswith("_")}


def test_the_api_page_documents_exactly_the_public_names():
    modules = [lk, *(import_module(f"lecturekit.{name}") for name in lk._SUBMODULES)]
    directives = "\n".join(fences(API, "{eval-rst}"))
    documented = set(re.findall(r"auto(?:function|class):: ([\w.]+)", directives))
    assert documented == set().union(*map(public_names, modules))


def test_the_examples_on_the_api_page_run():
    names = {}
    with plt.rc_context():
        exec("\n".join(fences(API, "python")), names)
    plt.close("all")
    assert names["rebuilt"] == pytest.approx([9, 7, 2, 6])
    with pytest.raises(AssertionError, match="square root"):
        lk.check.close("my RMS error", 25, 5, names["mistakes"])


@pytest.mark.parametrize(
    "name", ["api", "glossary", "lecture-map", "notation", "setup"]
)
def test_a_page_without_cells_quotes_no_decimal_result(name):
    prose = [b.content for b in blocks(REFERENCE / f"{name}.md") if b.type == "inline"]
    # 3.1x is a Python.
    labels = r"\b12\.\d+|Figure \d+\.\d+|(?:\b|python)3\.1\d\b|^\d\. "
    assert re.findall(r"\d+\.\d+", re.sub(labels, "", "\n".join(prose))) == []
