"""Test an identity at random exact values, with every sum and matrix written out.

This shares nothing with the algebra of the other modules, so a false step would have
to deceive both.
"""

import random
from collections.abc import Mapping

import sympy as sp
from sympy.concrete.expr_with_intlimits import ExprWithIntLimits
from sympy.core.function import AppliedUndef

TRIALS = 4  # that must agree
ATTEMPTS = 40  # a trial is void if it divides by zero or inverts a singular matrix
MOST_TERMS = 2000  # a longer sum is left to SymPy
DIGITS = 30  # for values that are not fractions, such as sin(3/7)

Bound = Mapping[sp.Basic, sp.Basic]


class Trial:
    """One random choice of every size, index, number, matrix and function."""

    def __init__(self, seed: int, sides: sp.Tuple) -> None:
        self.random = random.Random(seed)
        self.chosen: dict[sp.Basic, sp.Basic] = {}
        extents = [each.shape for each in sides.atoms(sp.MatrixExpr)]
        for each in sides.atoms(ExprWithIntLimits):
            extents += [limit[1:] for limit in each.limits]
        self.sizes = sp.Tuple(*extents).free_symbols
        subscripts = [each.indices for each in sides.atoms(sp.Indexed)]
        self.indices = sp.Tuple(*subscripts).free_symbols - self.sizes
        self.smallest_size = self.random.randint(2, 3)

    def number(self, symbol: sp.Basic) -> sp.Basic:
        """Draw a value that keeps to the symbol's assumptions, such as positive."""
        for _ in range(200):
            if symbol in self.chosen:
                return self.chosen[symbol]
            if symbol in self.sizes:
                value = sp.Integer(self.smallest_size + self.random.randint(0, 2))
            elif symbol in self.indices:
                value = sp.Integer(self.random.randint(1, self.smallest_size))
            elif symbol.is_integer:
                value = sp.Integer(self.random.randint(-9, 9))
            else:
                value = sp.Rational(self.random.randint(-60, 60), 17)
            facts = symbol.assumptions0.items()
            if all(getattr(value, f"is_{fact}") == holds for fact, holds in facts):
                self.chosen[symbol] = value
        raise ValueError(f"No fraction suits the assumptions on {symbol}.")

    def value(self, expr: sp.Basic, bound: Bound) -> sp.Basic:
        """Evaluate ``expr``, where ``bound`` fixes the variables of enclosing sums."""
        if isinstance(expr, sp.Indexed):
            expr = expr.base[tuple(self.value(k, bound) for k in expr.indices)]
        if expr in bound:
            return bound[expr]
        if isinstance(expr, sp.Symbol | sp.Indexed):
            return self.number(expr)
        if isinstance(expr, sp.MatrixSymbol):
            entry = sp.IndexedBase(f"entry of {expr.name}")
            rows, columns = (self.value(size, bound) for size in expr.shape)
            return sp.ImmutableMatrix(rows, columns, lambda *k: self.number(entry[k]))
        if isinstance(expr, sp.MatrixBase):
            return expr.applyfunc(lambda entry: self.value(entry, bound))
        if isinstance(expr, sp.Derivative):
            return self.derivative(expr, bound)
        if isinstance(expr, ExprWithIntLimits):
            return self.written_out(expr, bound)
        if isinstance(expr, sp.Integral):
            variables = {limit[0]: limit[0] for limit in expr.limits}
            inside = [self.value(part, {**bound, **variables}) for part in expr.args]
            return sp.Integral(*inside).doit().xreplace(self.outer(expr, bound))
        parts = [self.value(part, bound) for part in expr.args]
        if isinstance(expr, AppliedUndef):
            weights = [sp.Symbol(f"weight {k} of {expr.name}") for k in range(9)]
            mixture = sum(map(sp.Mul, map(self.number, weights), parts))
            return mixture**3 + mixture + self.number(weights[-1])
        result = expr.func(*parts).doit() if parts else expr
        return result.as_explicit() if isinstance(result, sp.MatrixExpr) else result

    def outer(self, integral: sp.Integral, bound: Bound) -> Bound:
        """Return values for the variables that an indefinite integral leaves."""
        left = [limit[0] for limit in integral.limits if len(limit) == 1]
        return {variable: self.value(variable, bound) for variable in left}

    def written_out(self, expr: ExprWithIntLimits, bound: Bound) -> sp.Basic:
        """Evaluate a sum or a product one term at a time."""
        *inner, (index, *ends) = expr.limits
        term = expr.func(expr.function, *inner) if inner else expr.function
        first, last = (self.value(end, bound) for end in ends)
        if not 0 <= last - first + 1 <= MOST_TERMS:
            general = self.value(term, {**bound, index: index})
            return expr.func(general, (index, first, last)).doit()
        counts = sp.Range(first, last + 1)
        terms = [self.value(term, {**bound, index: k}) for k in counts]
        return sp.Add(*terms) if isinstance(expr, sp.Sum) else sp.Mul(*terms)

    def derivative(self, expr: sp.Derivative, bound: Bound) -> sp.Basic:
        """Nudge the last variable by a symbol, and differentiate by that at zero."""
        *earlier, variable = expr.variables
        inner = sp.Derivative(expr.expr, *earlier) if earlier else expr.expr
        if isinstance(variable, sp.Indexed):
            place = tuple(self.value(k, bound) for k in variable.indices)
            variable = variable.base[place]
        point, nudge = self.value(variable, bound), sp.Dummy(real=True)

        def slope(direction: sp.Basic) -> sp.Basic:
            moved = self.value(inner, {**bound, variable: point + nudge * direction})
            return scalar_if_single(moved).diff(nudge).subs(nudge, 0)

        if not point.is_Matrix:
            return slope(sp.S.One)
        units = [sp.eye(len(point))[k, :] for k in range(len(point))]
        slopes = [slope(unit.reshape(*point.shape)) for unit in units]
        return sp.ImmutableMatrix(*point.shape, slopes)


def scalar_if_single(value: sp.Basic) -> sp.Basic:
    """Treat a written-out 1 × 1 matrix as the number in it."""
    return value[0, 0] if value.is_Matrix and value.shape == (1, 1) else value


def _entries(value: sp.Basic) -> list[sp.Expr]:
    return list(value) if value.is_Matrix else [value]


def _equal(left: sp.Expr, right: sp.Expr) -> bool:
    if left.is_Rational and right.is_Rational:
        return left == right
    left, right = left.evalf(2 * DIGITS), right.evalf(2 * DIGITS)
    return bool(abs(left - right) <= (1 + abs(left)) / 10**DIGITS)


def agree(left: sp.Basic, right: sp.Basic) -> bool:
    """Say whether the sides are equal in every trial, and enough trials had values."""
    sides, agreed = sp.Tuple(left, right), 0
    for seed in range(ATTEMPTS):
        trial = Trial(seed, sides)
        try:
            first, second = (_entries(trial.value(side, {})) for side in sides)
            if first == [0] or second == [0]:  # 0 may stand for a matrix of zeros
                first, second = first + second, [sp.S.Zero] * len(first + second)
            if sp.Tuple(*first, *second).has(sp.nan, sp.zoo):
                continue
            if len(first) != len(second) or not all(map(_equal, first, second)):
                return False
        except (ValueError, TypeError, ZeroDivisionError):
            continue
        agreed += 1
        if agreed == TRIALS:
            return True
    return False
