"""Index the book by section, and link its numbered equations, figures and exercises.

The index is a script, `sections.js`, since a page opened from a folder can't fetch.
`static/search.js` ranks the sections.
"""

import json
import re
from html import unescape
from pathlib import Path

from docutils import nodes
from sphinx import addnodes
from sphinx.application import Sphinx
from sphinx.util.nodes import make_refnode

from tools.site import maths
from tools.site.equations import TAG
from tools.site.structure import FOLD

GLOSSARY = "book/reference/glossary"
LABEL = re.compile(r"\b(?:[Ee]quation|Figure|Exercise)\s(?:\d+|[A-Z])\.\d+\b")
UNSEARCHED = nodes.section, nodes.literal_block, nodes.math_block, nodes.raw
# How MathML's accents, which follow their letter, are written in plain text.
ACCENTS = str.maketrans({"^": "\u0302", "→": "", "¯": "\u0304", "\u2061": " "})


def _text(node: nodes.Node) -> str:
    """Return what a reader sees of a node, without its code or its subsections."""
    if isinstance(node, nodes.math):
        mathml = maths.typeset(node.astext()).partition("<math")[2].partition(">")[2]
        return unescape(re.sub(r"<[^>]*>", "", mathml)).translate(ACCENTS)
    if not isinstance(node, nodes.Element):
        return node.astext()
    if "cell" in node["classes"]:
        return ""
    text = "".join(_text(part) for part in node if not isinstance(part, UNSEARCHED))
    return text if isinstance(node, nodes.Inline) else f"{text} "


def _links(entry: nodes.section) -> list[str]:
    """List the sections of other pages that an entry links to, as `page#slug`."""
    return [
        f"{link['reftarget']}#{link.get('reftargetid') or ''}"
        for paragraph in entry
        if isinstance(paragraph, nodes.paragraph)
        for link in paragraph.findall(addnodes.pending_xref)
    ]


def index_page(app: Sphinx, doctree: nodes.document) -> None:
    """Note a page's sections, and the places of its numbered things."""
    if app.builder.format != "html":
        return
    sections, labels = [], {}
    for section in doctree.findall(nodes.section):
        title = _text(section[0]).strip()
        if FOLD.match(title) and not title.startswith("Aside"):
            continue
        anchor = (section.parent if FOLD.match(title) else section)["ids"][0]
        text = " ".join(_text(section).split()).removeprefix(title).strip()
        entry = {
            "anchor": anchor,
            "title": title,
            "text": text,
            "slug": section.get("slug"),
        }
        if app.env.docname == GLOSSARY:
            entry["leads_to"] = _links(section)
        sections.append(entry)
        if label := LABEL.match(title):
            labels[label[0].lower()] = anchor, anchor
    for node in doctree.findall(
        lambda n: isinstance(n, nodes.figure | nodes.math_block)
    ):
        if isinstance(node, nodes.figure):
            label = LABEL.match(node[-1].astext())
            name = label and label[0].lower()
        else:
            name = (tag := TAG.search(node.astext())) and f"equation {tag[1]}"
        if name and node["ids"]:
            within = node.parent
            while not isinstance(within, nodes.section) or FOLD.match(
                within[0].astext()
            ):
                within = within.parent
            labels[name] = node["ids"][0], within["ids"][0]
    app.env.metadata[app.env.docname] |= {"sections": sections, "labels": labels}


def _labels(app: Sphinx) -> dict[str, tuple[str, str, str]]:
    """Map a label such as "figure 6.4" to its page, its anchor and its section's."""
    return {
        label: (page, anchor, within)
        for page in sorted(app.env.found_docs)
        for label, (anchor, within) in app.env.metadata[page].get("labels", {}).items()
    }


def link_labels(app: Sphinx, doctree: nodes.document, docname: str) -> None:
    """Turn each mention of a numbered equation, figure or exercise into a link."""
    labels = _labels(app)
    for text in list(doctree.findall(nodes.Text)):
        if type(text.parent) is not nodes.paragraph:
            continue
        pieces, rest = [], 0
        for mention in LABEL.finditer(text):
            if place := labels.get(" ".join(mention[0].lower().split())):
                words = nodes.Text(mention[0])
                link = make_refnode(app.builder, docname, place[0], place[1], words)
                pieces += [nodes.Text(text[rest : mention.start()]), link]
                rest = mention.end()
        if pieces:
            text.parent.replace(text, [*pieces, nodes.Text(text[rest:])])


def write_index(app: Sphinx, error: Exception | None) -> None:
    """Write the sections of the published pages."""
    if error or app.builder.format != "html":
        return
    pages = {
        page: app.env.metadata[page]["sections"] for page in sorted(app.env.found_docs)
    }
    index = json.dumps({"pages": pages, "labels": _labels(app)}, ensure_ascii=False)
    Path(app.outdir, "sections.js").write_text(f"var book = {index};", encoding="utf-8")


def replace_stock_search(app: Sphinx) -> None:
    """Stop Sphinx from making its own index, which knows only whole pages."""
    vars(app.builder)["search"] = False


def setup(app: Sphinx) -> dict[str, bool]:
    """Connect each step to the build."""
    app.connect("builder-inited", replace_stock_search)
    # After figures and equations have their anchors, and before sections are folded.
    app.connect("doctree-read", index_page, priority=110)
    app.connect("doctree-resolved", link_labels)
    app.connect("build-finished", write_index)
    return {"parallel_read_safe": True}
