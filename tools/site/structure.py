"""Turn a notebook's plain Markdown into captioned figures and folds.

Chapters use no directives for these, so that they read the same in every editor.
"""

import html
import re

from docutils import nodes
from sphinx.application import Sphinx

CAPTION = re.compile(r"Figure \w+\.\d+\. ")
FOLD = re.compile(r"(?:Hint|Solution|The handout differs)$|Aside: ")
FRAME_TITLE = re.compile(r'<iframe title="([^"]*)"')


def _raw(text: str, builder: str) -> nodes.raw:
    return nodes.raw("", text, format=builder)


def containers(tree: nodes.Element, name: str) -> list[nodes.container]:
    """List the containers that have a class, such as MyST-NB's `cell_output`."""
    return [box for box in tree.findall(nodes.container) if name in box["classes"]]


def caption_figures(app: Sphinx, doctree: nodes.document) -> None:
    """Join a paragraph that opens "**Figure 1.2.**" to the picture just above it."""
    for paragraph in list(doctree.findall(nodes.paragraph)):
        if label := CAPTION.match(paragraph.astext()):
            cell = paragraph.previous_sibling()
            picture = list(cell.findall(nodes.image))[-1]
            caption = nodes.caption(paragraph.rawsource, "", *paragraph.children)
            figure = nodes.figure("", picture.deepcopy(), caption)
            figure["ids"] = [nodes.make_id(label[0])]
            picture.parent.remove(picture)
            paragraph.replace_self(figure)


def describe_stills(app: Sphinx, doctree: nodes.document) -> None:
    """Give the still of a live figure the alt text of the frame that follows it."""
    for output in containers(doctree, "cell_output"):
        if live := FRAME_TITLE.search(output.astext()):
            for still in output.findall(nodes.image):
                still["alt"] = html.unescape(live[1])


def fold_sections(app: Sphinx, doctree: nodes.document) -> None:
    """Fold away each hint, solution and aside, and box the exercise around it."""
    for section in list(doctree.findall(nodes.section)):
        title, *body = section.children
        if not (fold := FOLD.match(title.astext())):
            continue
        kind = fold[0].lower() if fold[0] in ("Hint", "Solution") else "aside"
        if kind == "solution":
            section.parent["classes"].append("exercise")
        section.parent.replace(
            section,
            [
                _raw(f'<details class="fold {kind}"><summary>', "html"),
                _raw(rf"\{kind}heading{{", "latex"),
                nodes.inline("", "", *title.children),
                _raw("}", "latex"),
                _raw("</summary>", "html"),
                *body,
                _raw("</details>", "html"),
            ],
        )
