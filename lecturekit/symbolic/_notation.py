"""The lecture's symbols, and sums over a symbolic number of observations."""

import sympy as sp

m = sp.Symbol("m", integer=True, positive=True)
i = sp.Symbol("i", integer=True)
a = sp.IndexedBase("a", real=True)
c = sp.IndexedBase("c", real=True)


def total(term: sp.Expr) -> sp.Sum:
    """Return the sum of `term` for i from 1 to m."""
    return sp.Sum(term, (i, 1, m))


def split_sums(expression: sp.Basic) -> sp.Basic:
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
