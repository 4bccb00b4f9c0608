"""Definitions may be typed. Results, and steps between equations, come from cells."""

import ast
import re
from collections.abc import Iterator

from nbformat import NotebookNode

DEFINED = r"\stackrel{\text{def}}{=}"
# The i = 1 under a summation sign claims nothing, and nor do the conditions of cases.
NO_CLAIM = re.compile(r"_\{[^{}]*\}|\\begin\{cases\}.*?\\end\{cases\}", re.DOTALL)
RELATION = re.compile(
    r"[=<>≤≥⇒]|\\(?:[lgn]eq?|equiv|propto|implies|iff|(?:Long)?[Rr]ightarrow)(?![a-z])"
)


def typed_equations(notebook: NotebookNode) -> list[str]:
    """List the displayed equations in a notebook's prose."""
    prose = [cell.source for cell in notebook.cells if cell.cell_type == "markdown"]
    return re.findall(r"\$\$(.*?)\$\$", "\n".join(prose), re.DOTALL)


def typed_faults(notebook: NotebookNode) -> Iterator[str]:
    """Find displayed equations that claim something, yet were typed."""
    for equation in typed_equations(notebook):
        if r"\begin{equation*}" not in equation:
            yield f"needs equation*, or JupyterLab numbers it: {equation!r}"
        if RELATION.search(NO_CLAIM.sub("", equation.replace(DEFINED, ""))):
            yield (
                f"a typed equation must be a definition, with {DEFINED}; "
                f"show a result from a cell: {equation!r}"
            )


def _is_named_value(equation: ast.expr) -> bool:
    if isinstance(equation, ast.Starred):
        return _is_named_value(getattr(equation.value, "elt", equation.value))
    texts = ast.Constant, ast.JoinedStr
    return isinstance(equation, ast.Tuple) and isinstance(equation.elts[0], texts)


def unchecked_steps(notebook: NotebookNode) -> Iterator[str]:
    """Find calls of `system` that neither name values nor start a derivation."""
    code = [cell.source for cell in notebook.cells if cell.cell_type == "code"]
    parts = list(ast.walk(ast.parse(re.sub(r"(?m)^[%!].*", "", "\n".join(code)))))
    givens = [p.value for p in parts if isinstance(p, ast.keyword) and p.arg == "given"]
    names = {ast.unparse(given) for given in givens}
    premises = givens + [
        part.value
        for part in parts
        if isinstance(part, ast.Assign) and ast.unparse(part.targets[0]) in names
    ]
    for call in parts:
        if not (isinstance(call, ast.Call) and ast.unparse(call.func) == "system"):
            continue
        if call not in premises and not all(map(_is_named_value, call.args)):
            yield (
                "system proves nothing, so use it only to name values, or for what a "
                f"later follows is given: {ast.unparse(call)[:60]}"
            )
