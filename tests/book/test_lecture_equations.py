"""The lecture's numbered equations: a slip in any of them must fail a test."""

import ast
import copy
import re

import nbformat
import pytest

from tools import ROOT
from tools.notebooks.mathematics import DEFINED, typed_equations
from tools.notebooks.refresh import notebooks
from tools.site.equations import TAG, WRAPPER

# No cell can check a definition, so those that are typed are entered a second time,
# without their typography. A matrix is in brackets, with a semicolon between its rows.
DEFINITIONS = {
    "12.1": "c ≈ F(a; w)",
    "12.2": "c_i ≈ F(a_i^T; w)",
    "12.3": "e_i(w) = c_i - F(a_i^T; w)",
    "12.4": "e(w) = [e_1(w); e_2(w); ⋮; e_m(w)]",
    "12.5": "E_2(w) = Σ_i=1^m (e_i(w))^2 = ‖e(w)‖^2",
    "12.11": "[a_1, 1; a_2, 1; ⋮, ⋮; a_m, 1] [w_1; w_2] ≈ [c_1; c_2; ⋮; c_m]",
    "12.12": "t_i^T = a_i",
    "12.13": "t_i^T = [a_i, 1]",
    "12.14": "t_i^T = [a_i1, a_i2, a_i3]",
    "12.15": "A_3 = [a_11, a_12, a_13; a_21, a_22, a_23; ⋮, ⋮, ⋮; a_m1, a_m2, a_m3]",
    "12.16": "t_i^T = [a_i1, a_i2, a_i3, 1]",
    "12.17": "A_4 = [A_3, 1]",
    "12.18": "‖e‖^2 / m",
}
SIGNS = {
    DEFINED: "=",
    r"\begin{bmatrix}": "[",
    r"\end{bmatrix}": "]",
    r"\\": ";",
    "&": ",",
    r"\approx": "≈",
    r"\vdots": "⋮",
    r"\sum": "Σ",
    r"\|": "‖",
    "}{": "/",
}


def plain(latex):
    latex = TAG.sub("", WRAPPER.sub("", latex))
    for command, sign in SIGNS.items():
        latex = latex.replace(command, sign)
    return re.sub(r"\\(?:vec|big|frac|,)|[{}\s]", "", latex)


def test_each_typed_equation_is_the_lectures():
    pages = [nbformat.read(path, 4) for path in notebooks("book/patterns")]
    typed = [each for page in pages for each in typed_equations(page)]
    found = {tag[1]: plain(each) for each in typed if (tag := TAG.search(each))}
    assert found == {tag: plain(text) for tag, text in DEFINITIONS.items()}


SLIPS = {ast.Add: ast.Sub, ast.Sub: ast.Add, ast.Mult: ast.Add, ast.Div: ast.Mult}


def with_one_slip(source):
    """Yield the cell's code with each of its operators changed in turn."""
    tree = ast.parse(source)
    for place, node in enumerate(ast.walk(tree)):
        if isinstance(node, ast.BinOp) and type(node.op) in SLIPS:
            changed = copy.deepcopy(tree)
            list(ast.walk(changed))[place].op = SLIPS[type(node.op)]()
            yield ast.unparse(changed)


@pytest.mark.slow
def test_a_slip_anywhere_from_12_20_to_12_30_stops_the_page():
    cells = nbformat.read(ROOT / "book/patterns/07-calculus.ipynb", 4).cells
    code = [cell.source for cell in cells if cell.cell_type == "code"]
    code = [cell for cell in code if not re.search(r"plt\.show|lk\.live|print\(", cell)]
    first, last = (
        next(k for k, cell in enumerate(code) if f'"{tag}"' in cell)
        for tag in ("12.20", "12.30")
    )
    names, tried, unnoticed = {}, 0, []
    for place, cell in enumerate(code[: last + 1]):
        for slip in with_one_slip(cell) if place >= first else []:
            tried += 1
            try:
                exec("\n".join([slip, *code[place + 1 : last + 1]]), dict(names))
                unnoticed.append(slip)
            except ValueError:
                pass
        exec(cell.replace("lk.plot.use_style()", ""), names)
    assert unnoticed == []
    assert tried > 40
