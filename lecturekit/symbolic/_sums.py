"""A standard form for scalar expressions, in which equal sums look alike.

Sums are multiplied out, constant factors go in front, and the counting letters are
renamed in a fixed order.
"""

from itertools import permutations

import sympy as sp
from sympy.utilities.iterables import connected_components

from lecturekit.symbolic._matrices import trace

MOST_TERMS = 200  # a sum of fixed length is written out, up to this
COUNTERS = [sp.Dummy(f"k{depth}", integer=True) for depth in range(12)]

# A product, and the limits of the sums that it stands under, innermost first.
Term = tuple[sp.Expr, tuple[sp.Tuple, ...]]


def standard_form(expr: sp.Expr) -> sp.Expr:
    """Carry out derivatives and integrals, and put every sum in standard form."""
    return sp.Add(*(_summed(*term) for term in _terms(expr)))


def _terms(expr: sp.Expr) -> list[Term]:
    """Multiply out, giving each sum a counting letter of its own."""
    if isinstance(expr, sp.Add):
        return [term for part in expr.args for term in _terms(part)]
    if isinstance(expr, sp.Mul):
        return _product(expr.args)
    if isinstance(expr, sp.Pow) and expr.exp.is_Integer and 1 < expr.exp < 7:
        return _product([expr.base] * int(expr.exp))
    if isinstance(expr, sp.Sum) and not expr.has(sp.oo, -sp.oo):
        *inner, (index, first, last) = expr.limits
        summand = sp.Sum(expr.function, *inner) if inner else expr.function
        if (last - first).is_Integer and 0 <= last - first < MOST_TERMS:
            places = [first + k for k in range(last - first + 1)]
            return _terms(sp.Add(*(summand.subs(index, k) for k in places)))
        fresh = sp.Dummy(integer=True)
        limit = sp.Tuple(fresh, first, last)
        terms = _terms(summand.subs(index, fresh))
        return [(factor, (*limits, limit)) for factor, limits in terms]
    if isinstance(expr, sp.Integral):
        return [
            (sp.Integral(factor, *expr.limits).doit(), limits)
            for factor, limits in _terms(expr.function)
        ]
    if isinstance(expr, sp.Derivative):
        done = standard_form(expr.expr).diff(*expr.variable_count)
        return [(done, ())] if done.has(sp.Derivative) else _terms(done)
    return [(_opaque(expr), ())]


def _opaque(expr: sp.Expr) -> sp.Expr:
    """Tidy the inside of something that can't be multiplied out, such as a root."""
    if isinstance(expr, sp.Trace):
        return trace(expr.arg)
    if isinstance(expr, sp.Pow | sp.Function) and not expr.is_Piecewise:
        return expr.func(*map(standard_form, expr.args))
    return expr.doit()


def _product(factors: list[sp.Expr]) -> list[Term]:
    result: dict[tuple, sp.Expr] = {(): sp.S.One}
    for factor in factors:
        earlier, result = result, {}
        for value, limits in _terms(factor):
            for others, so_far in earlier.items():
                place = others + limits
                products = [part * value for part in sp.Add.make_args(so_far)]
                result[place] = sp.Add(result.get(place, 0), *products)
    return [
        (part, limits)
        for limits, value in result.items()
        for part in sp.Add.make_args(value)
    ]


def _summed(product: sp.Expr, limits: tuple[sp.Tuple, ...]) -> sp.Expr:
    """Split a multiple sum into factors that share no counting letter."""
    indices = [limit[0] for limit in limits]
    for delta in product.atoms(sp.KroneckerDelta) & set(sp.Mul.make_args(product)):
        for limit in limits:
            other = sum(delta.args) - limit[0]
            # A free subscript, like the k of ∂/∂wₖ, is taken to be one of 1 to m.
            whole_range = limit[1] == 1 and limit[2].is_Symbol
            if limit[0] in delta.args and whole_range and other.is_Symbol:
                rest = sp.Tuple(*(each for each in limits if each != limit))
                return _summed(*sp.Tuple(product, rest).subs(limit[0], other))

    factors = sp.Mul.make_args(product)
    links = [
        (first, second)
        for part in (*factors, *limits)
        for first, second in permutations(filter(part.has, indices), 2)
    ]
    result = sp.Mul(*(factor for factor in factors if not factor.has(*indices)))
    for group in connected_components((indices, links)):
        summand = sp.Mul(*(factor for factor in factors if factor.has(*group)))
        result *= _one_sum(summand, [each for each in limits if each[0] in group])
    return result


def _one_sum(summand: sp.Expr, limits: list[sp.Tuple]) -> sp.Expr:
    """Find a closed form, or else the first in order of the ways to write a sum."""
    indices = [limit[0] for limit in limits]
    if not summand.has(sp.Indexed) and summand.is_polynomial(*indices):
        return sp.Sum(summand, *limits).doit()
    # If one sum's limits use another's letter, their order is fixed.
    nested = any(end.has(*indices) for limit in limits for end in limit[1:])
    unused = [counter for counter in COUNTERS if not summand.has(counter)]
    ways = []
    for order in [limits] if nested else permutations(limits):
        names = {limit[0]: name for limit, name in zip(order, unused, strict=False)}
        ways.append(sp.Tuple(summand, *order).xreplace(names))
    summand, *limits = min(ways, key=sp.default_sort_key)
    # SymPy numbers a matrix's entries from 0, and refuses an entry m.
    if len(limits) == 1 and not summand.has(sp.MatrixSymbol):
        return _from_one(summand, *limits[0])
    return sp.Sum(summand, *limits)


def _from_one(
    summand: sp.Expr, index: sp.Symbol, first: sp.Expr, last: sp.Expr
) -> sp.Expr:
    """Write a sum as one from 1 to m, and the few terms by which it differs."""
    extra, count = last.as_coeff_Add()
    if not (first.is_Integer and extra.is_Integer) or count == 0:
        return sp.Sum(summand, (index, first, last))
    # SymPy takes a sum that runs backwards to subtract the terms that it skips.
    ends = [(index, first, 0), (index, count + 1, last)]
    strays = [
        sp.Sum(summand, end).doit(deep=False) for end in ends if end[2] + 1 != end[1]
    ]
    return sp.Sum(summand, (index, 1, count)) + sp.Add(*strays)
