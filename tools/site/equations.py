r"""Set the book's maths: `\tag{12.5}` becomes a link target named `eq-12-5`."""

import re

from docutils import nodes
from sphinx.application import Sphinx

TAG = re.compile(r"\\tag\{([\d.]+)\}")
# Typed equations come wrapped, or jupyterlab-myst would add numbers of its own.
WRAPPER = re.compile(r"\\(?:begin|end)\{equation\*\}")


def anchor_equations(app: Sphinx, doctree: nodes.document) -> None:
    """Anchor each numbered equation, whether it was typed or came from a cell."""
    targets = app.env.metadata[app.env.docname].setdefault("myst_slugs", {})
    for equation in doctree.findall(nodes.math_block):
        if tag := TAG.search(equation.astext()):
            anchor = "eq-" + tag[1].replace(".", "-")
            if anchor not in targets:
                equation["ids"].append(anchor)
                targets[anchor] = (equation.line, anchor, tag[1])
        # Left alone, Sphinx wraps it in a `split`, where a tag is an error.
        body = WRAPPER.sub("", equation.astext()).strip()
        equation[:] = [nodes.Text(rf"\begin{{equation*}}{body}\end{{equation*}}")]
        equation["nowrap"] = True


def lift_numbers(app: Sphinx, doctree: nodes.document, docname: str) -> None:
    """On the site, keep an equation's number in view while the equation scrolls."""
    if app.builder.format != "html":
        return
    for equation in list(doctree.findall(nodes.math_block)):
        if tag := TAG.search(equation.astext()):
            formula = equation.copy()
            formula += nodes.Text(TAG.sub("", equation.astext()))
            formula["ids"], equation["classes"] = [], []
            number = nodes.paragraph(text=f"({tag[1]})")
            row = nodes.container("", formula, number, classes=["numbered"])
            equation.replace_self(row)


def keep_punctuation(app: Sphinx, doctree: nodes.document) -> None:
    """Stop a line from breaking between a formula and the comma that follows it."""
    for formula in list(doctree.findall(nodes.math)):
        siblings, place = formula.parent, formula.parent.index(formula)
        following = siblings[place + 1 : place + 2]
        if following and (marks := re.match(r"[.,;:?)]+", following[0].astext())):
            rest = nodes.Text(following[0].astext()[marks.end() :])
            both = nodes.inline("", "", formula, nodes.Text(marks[0]))
            both["classes"].append("unbroken")
            siblings[place : place + 2] = [both, rest]
