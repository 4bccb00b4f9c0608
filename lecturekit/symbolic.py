"""Derivations with SymPy: sums over a symbolic number of points, checked as shown.

`a[i]` and `c[i]` are the i-th independent and dependent values, and `m` counts them.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from itertools import pairwise, product
from typing import Any

import numpy as np
import sympy as sp
from sympy.printing.latex import LatexPrinter
from sympy.printing.precedence import PRECEDENCE

from lecturekit._inputs import line_up, read_column

m = sp.Symbol("m", integer=True, positive=True)
i = sp.Symbol("i", integer=True)
a = sp.IndexedBase("a", real=True)
c = sp.IndexedBase("c", real=True)


def total(term: sp.Expr) -> sp.Sum:
    """Return the sum of `term` for i from 1 to m."""
    return sp.Sum(term, (i, 1, m))


def split_sums(expression: Any) -> Any:
    """Multiply out every sum and move its constant factors in front of it.

    SymPy can solve for a weight only once the weight stands outside the sums.
    """

    def split(summand: sp.Expr, *limits: sp.Tuple) -> sp.Expr:
        for index, first, last in limits:
            terms = sp.Add.make_args(sp.expand(summand))
            summand = sp.S.Zero
            for term in terms:
                constant, rest = term.as_independent(index, as_Add=False)
                count = last - first + 1
                summed = count if rest == 1 else sp.Sum(rest, (index, first, last))
                summand += constant * summed
        return summand

    return sp.sympify(expression).replace(sp.Sum, split)


def _products(matrix: Any) -> list[list]:
    """List a matrix expression's terms as flat products, in which SymPy can cancel."""
    if isinstance(matrix, sp.MatAdd):
        return [factors for term in matrix.args for factors in _products(term)]
    if isinstance(matrix, sp.MatPow) and matrix.exp.is_Integer and matrix.exp > 1:
        matrix = sp.MatMul(*[matrix.base] * matrix.exp)
    if isinstance(matrix, sp.MatMul):
        return [sum(choice, []) for choice in product(*map(_products, matrix.args))]
    return [[matrix]]


def same(left: Any, right: Any) -> bool:
    """Say whether SymPy can prove two expressions, or two matrices, equal."""
    left, right = sp.sympify(left), sp.sympify(right)
    if len({side.shape if side.is_Matrix else () for side in (left, right)}) > 1:
        return False
    gap = split_sums(left - right)
    # Each sum becomes one unknown, whatever letter it happens to count with.
    sums = {each: sp.Symbol(str(each.as_dummy())) for each in gap.atoms(sp.Sum)}
    gap = gap.xreplace(sums)
    if isinstance(gap, sp.MatrixBase):
        return all(same(entry, 0) for entry in gap.doit())
    if gap.is_Matrix:
        terms = [sp.MatMul(*factors).doit() for factors in _products(gap.doit())]
        return bool(sp.MatAdd(*terms).doit().is_ZeroMatrix)
    return sp.cancel(gap.doit()) == 0 or sp.simplify(gap) == 0


class _BlackboardPrinter(LatexPrinter):
    """Writes c - wa, not -wa + c, and a raised index for `IndexedBase("x^")`."""

    identity = "I"

    def _as_ordered_terms(self, expr: sp.Expr, order: str | None = None) -> list:
        terms = list(super()._as_ordered_terms(expr, order))
        first = min(terms, key=lambda term: term.could_extract_minus_sign())
        terms.remove(first)
        return [first, *terms]

    def _print_Identity(self, expr: sp.Identity) -> str:
        return self.identity

    def _print_UnevaluatedExpr(self, expr: sp.UnevaluatedExpr) -> str:
        # Without the brackets, x - (y - z) would be shown as x - y - z.
        return self.parenthesize(expr.args[0], PRECEDENCE["Mul"], strict=True)

    def _print_Indexed(self, expr: sp.Indexed) -> str:
        if expr.base.name.endswith("^"):
            return f"{expr.base.name}{{{self._print(expr.indices[0])}}}"
        return super()._print_Indexed(expr)

    def _print_Pow(self, expr: sp.Pow) -> str:
        if isinstance(expr.base, sp.Indexed) and expr.base.base.name.endswith("^"):
            expr = sp.Symbol(self._print(expr.base)) ** expr.exp
        return super()._print_Pow(expr)


def _latex(side: Any) -> str:
    printer = _BlackboardPrinter({"mat_str": "bmatrix", "mat_delim": ""})
    if r"\mathbf" in str(side):  # Part II sets its matrices in bold.
        printer.identity = r"\mathbf{I}"
    return side if isinstance(side, str) else printer.doprint(sp.sympify(side))


@dataclass(repr=False)
class Equations:
    """Rows of LaTeX that a notebook typesets, with an optional equation number."""

    rows: list[str]
    tag: str | None = None

    def __repr__(self) -> str:
        return "\n".join(self.rows)

    def _repr_latex_(self) -> str:
        body = r" \\[4pt] ".join(self.rows)
        number = rf" \tag{{{self.tag}}}" if self.tag else ""
        return rf"$$\begin{{aligned}} {body} \end{{aligned}}{number}$$"


def chain(first: Any, *steps: Any, tag: str | None = None) -> Equations:
    """Typeset `first = step = step ...`, after proving each step equal to the last.

    Parameters
    ----------
    first, *steps : SymPy expression or str
        A string is LaTeX that names the quantity; the rest are checked.
    tag : str, optional
        The equation number to print, such as "12.24".

    Raises
    ------
    ValueError
        If SymPy can't prove two neighbouring expressions equal.
    """
    checked = [side for side in (first, *steps) if not isinstance(side, str)]
    for before, after in pairwise(checked):
        if not same(before, after):
            raise ValueError(f"SymPy can't show that {before} equals {after}.")
    rows = [f"&= {_latex(step)}" for step in steps] or [""]
    rows[0] = f"{_latex(first)} {rows[0]}"
    return Equations(rows, tag)


def system(*equations: sp.Eq | tuple[Any, Any], tag: str | None = None) -> Equations:
    """Typeset equations one under another, as conditions to solve, not identities.

    Parameters
    ----------
    *equations : sympy.Eq or (left, right)
        Either side of a pair may be a string of LaTeX.
    tag : str, optional
        The equation number to print.
    """
    if any(each in (True, False) for each in equations):
        raise ValueError("SymPy has already decided an Eq. Pass (left, right) instead.")
    pairs = [each if isinstance(each, tuple) else each.args for each in equations]
    return Equations([" &= ".join(map(_latex, pair)) for pair in pairs], tag)


def to_function(expression: Any, *arguments: Any) -> Callable[..., Any]:
    """Turn a formula whose sums run over all the points into a NumPy function.

    Parameters
    ----------
    expression : SymPy expression or matrix
    *arguments : IndexedBase or Symbol
        The function takes an array for each IndexedBase and a number for each
        Symbol. The number of points becomes the arrays' length.
    """
    expression = sp.sympify(expression)
    limits = [limit for each in expression.atoms(sp.Sum) for limit in each.limits]
    count, *other_counts = {last - first + 1 for _, first, last in limits} or {m}
    if other_counts or not count.is_Symbol:
        raise ValueError("Every sum must run over all the points, as total's does.")
    names = {argument: sp.Dummy() for argument in arguments}
    bases = [each for each in arguments if isinstance(each, sp.IndexedBase)]
    if not bases:
        raise ValueError("Name the arrays, as in to_function(formula, a, c).")

    def on_arrays(term: Any, index: sp.Symbol) -> Any:
        term = term.xreplace({base[index]: names[base] for base in bases})
        if unknown := term.free_symbols - {count, *names, *names.values()}:
            raise ValueError(
                f"The function has no value for {sorted(unknown, key=str)}. Pass each "
                "symbol as an argument, and index each array as its own sum does."
            )
        return term

    def add_up(term: sp.Expr, *limits: sp.Tuple) -> sp.Expr:
        for index, _, _ in limits:
            term = sp.Function("add_up")(on_arrays(term, index), count)
        return term

    evaluate = sp.lambdify(
        [count, *names.values()],
        on_arrays(expression.replace(sp.Sum, add_up), i).xreplace(names),
        [{"add_up": lambda terms, size: np.broadcast_to(terms, size).sum()}, "numpy"],
    )

    def function(*values: Any) -> Any:
        if len(values) != len(arguments):
            raise TypeError(f"Give one value for each of {arguments}.")
        given = dict(zip(arguments, values, strict=True))
        tables = line_up(**{str(b): read_column(given[b], str(b)) for b in bases})
        given |= {b: table.values[:, 0] for b, table in zip(bases, tables, strict=True)}
        arrays = [np.asarray(value, dtype=float) for value in given.values()]
        return evaluate(len(tables[0].values), *arrays)

    return function


@cache
def line_formulas() -> dict[str, sp.Expr]:
    """Derive the least-squares "slope" and "intercept" from E₂, as chapter 7 does."""
    w1, w2 = sp.symbols("w_1 w_2", real=True)
    error = total((c[i] - (w1 * a[i] + w2)) ** 2)
    best = sp.solve([split_sums(error.diff(w)) for w in (w1, w2)], [w1, w2])
    return {"slope": sp.together(best[w1]), "intercept": sp.together(best[w2])}
