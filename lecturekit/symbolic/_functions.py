"""From derived formulas to functions of arrays."""

from collections.abc import Callable
from functools import cache
from typing import Any

import numpy as np
import sympy as sp

from lecturekit._inputs import line_up, read_column
from lecturekit.symbolic._notation import a, c, i, m, split_sums, total


def to_function(expression: sp.Basic, *arguments: sp.Basic) -> Callable[..., Any]:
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

    def on_arrays(term: sp.Expr, index: sp.Symbol) -> sp.Expr:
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
