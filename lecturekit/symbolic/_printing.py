"""Typeset expressions as on a blackboard, and refuse what would be misread."""

import re
from collections.abc import Iterable, Iterator

import sympy as sp
from sympy.printing.latex import LatexPrinter
from sympy.printing.precedence import PRECEDENCE


class _BlackboardPrinter(LatexPrinter):
    """Writes c - wa, not -wa + c, and a raised index for `IndexedBase("x^")`."""

    bold = False

    def _as_ordered_terms(self, expr: sp.Expr, order: str | None = None) -> list:
        terms = list(super()._as_ordered_terms(expr, order))
        first = min(terms, key=lambda term: term.could_extract_minus_sign())
        terms.remove(first)
        return [first, *terms]

    def _print_Identity(self, expr: sp.Identity) -> str:
        return r"\mathbf{I}" if self.bold else "I"

    def _print_ZeroMatrix(self, expr: sp.ZeroMatrix) -> str:
        if self.bold:
            return r"\mathbf{0}"
        return r"\vec{0}" if expr.cols == 1 and expr.rows != 1 else "0"

    def _print_UnevaluatedExpr(self, expr: sp.UnevaluatedExpr) -> str:
        # Without brackets, x - (y - z) would read as x - y - z, and x(-y) as x - y.
        shown = self.parenthesize(expr.args[0], PRECEDENCE["Mul"], strict=True)
        return rf"\left({shown}\right)" if shown.startswith("-") else shown

    def _print_Indexed(self, expr: sp.Indexed) -> str:
        if expr.base.name.endswith("^"):
            return f"{expr.base.name}{{{self._print(expr.indices[0])}}}"
        return super()._print_Indexed(expr)

    def _print_Pow(self, expr: sp.Pow) -> str:
        if isinstance(expr.base, sp.UnevaluatedExpr):  # or (xy)² would read as xy²
            return self._print(sp.Pow(expr.base.args[0], expr.exp, evaluate=False))
        if isinstance(expr.base, sp.Indexed) and expr.base.base.name.endswith("^"):
            expr = sp.Symbol(self._print(expr.base)) ** expr.exp
        return super()._print_Pow(expr)


def latex(side: object, beside: object = "") -> str:
    """Return the LaTeX of an expression. A string is LaTeX already."""
    if isinstance(side, str):
        return side
    printer = _BlackboardPrinter({"mat_str": "bmatrix", "mat_delim": ""})
    printer.bold = r"\mathbf" in str((side, beside))  # as Part II sets its matrices
    return printer.doprint(sp.sympify(side))


def _symbols(expr: sp.Basic) -> Iterator[sp.Basic]:
    if isinstance(expr, sp.Symbol | sp.Indexed | sp.MatrixSymbol):
        yield expr
    if not isinstance(expr, sp.IndexedBase | sp.MatrixSymbol):
        for part in expr.args:
            yield from _symbols(part)


def refuse_lookalikes(sides: Iterable[sp.Basic]) -> None:
    """Refuse two different symbols that a reader would take for one."""
    seen: dict[str, sp.Basic] = {}
    for symbol in dict.fromkeys(_symbols(sp.Tuple(*sides))):
        shown = re.sub(r"[{} ]", "", latex(symbol))
        if seen.setdefault(shown, symbol) != symbol:
            raise ValueError(
                f"Two different symbols are both shown as {shown}. Use one of them "
                "throughout: the i and m of total are in lecturekit.symbolic."
            )


def refuse_formula(name: str, sides: Iterable[sp.Basic]) -> None:
    """Refuse a name, such as "x + 2", that is a formula in the symbols beside it."""

    def letters(text: str) -> set[str]:
        text = re.sub(r"\\(?:frac|sqrt|cdot|times|left|right)\b", "", text)
        return set(re.findall(r"\\[A-Za-z]+|[A-Za-z]", text))

    symbols = {latex(symbol) for symbol in _symbols(sp.Tuple(*sides))}
    is_arithmetic = re.search(r"[-+*/]|\\frac|^[\d.\s]+$|^\d|\^\{?\d", name)
    if "=" in re.sub(r"_\{[^}]*\}|\([^)]*\)", "", name) or (
        is_arithmetic and letters(name) <= letters(" ".join(symbols))
    ):
        raise ValueError(
            f"{name!r} is a formula, not a name, and text can't be checked. "
            "Write it as a SymPy expression."
        )
