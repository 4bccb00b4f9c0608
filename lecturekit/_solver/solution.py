"""The solver's one result. All that it shows is in the caller's units."""

import math
from functools import cached_property

import numpy as np

from lecturekit._solver import double_double as dd
from lecturekit._solver import qr, rank
from lecturekit._solver.design import Design
from lecturekit._solver.powers import ShiftedPowers
from lecturekit._solver.problem import Answer, Problem, centred_blocks

# Predictions for the same rows agree to this share of the terms that they add up.
REPEATABLE = 1e-12


class Solution:
    """A solved model.

    Attributes
    ----------
    estimates : array
        The coefficients, with the intercept first if there is one.
    y, residuals : array
        A value for each row. The caller holds no reference to either.
    """

    def __init__(self, design: Design, problem: Problem, answer: Answer) -> None:
        self._design, self._answer = design, answer
        self._centre, self._first = problem.centre, problem.first
        self._weights, self._weight_unit = problem.weights, problem.weight_unit
        self._coef = self._uncentred() if design.intercept else answer.coef
        if not np.isfinite(self._coef[0]).all():
            raise OverflowError
        self.estimates = design.callers_coefficients(self._coef)
        self.y, self.residuals = answer.y, answer.residuals

    def predict(self, x: np.ndarray) -> np.ndarray:
        """Return the model's value at rows of x."""
        if self._shifted_polynomial is not None:
            powers, coef = self._shifted_polynomial
            columns = powers.evaluate(x[:, 0].astype(float))
            return columns @ coef[self._first :] + coef[: self._first].sum()
        values = self._multiply(x, self._answer.coef[0])
        values += self._centre[-1]
        return values

    def variance(self, x: np.ndarray) -> np.ndarray:
        """Return aᵀ(AᵀWA)⁻¹a for each row: its prediction's variance, over sigma²."""
        root, basis = self._answer.root, self._design.basis
        spread = self._multiply(x, root)
        if isinstance(basis, ShiftedPowers) and self._design.ridge:
            spread += basis.rounding(x[:, 0].astype(float)).T @ root[self._first :]
        return np.vecdot(spread, spread) / self._weight_unit

    def leverage(self) -> np.ndarray:
        """Return each fitted row's weight times its `variance`."""
        self._refuse_changed_x()
        weights = 1.0 if self._weights is None else self._weights * self._weight_unit
        return weights * self.variance(self._design.x.values)

    def sensitivity(self) -> np.ndarray:
        """Return the root of the diagonal of (AᵀWA)⁻¹: each stderr, over sigma."""
        root = self._answer.root.copy()
        root[: self._first] -= self._centre[:-1] @ root
        lengths = np.hypot.reduce(self._design.callers_root(root), axis=1, initial=0.0)
        return lengths / math.sqrt(self._weight_unit)

    def spans_constant(self) -> bool:
        """Say whether some combination of the columns is 1 in every row."""
        if self._design.intercept:
            return True
        self._refuse_changed_x()
        columns = self._design.columns()
        # A few rows are usually enough to show that there is none.
        for values in (columns.values[: len(self.estimates) + 100], columns.values):
            problem = Problem(columns._replace(values=values), np.ones(len(values)))
            if not rank.spans_last_column(problem, qr.factor(problem)[0]):
                return False
        return True

    def _refuse_changed_x(self) -> None:
        """Check that an x which was read in place still gives the fitted values."""
        if not self._design.borrowed:
            return
        drift = self.predict(self._design.x.values) + self.residuals - self.y
        if self._weights is not None:
            drift *= np.sqrt(self._weights)
        terms = np.abs(self._answer.coef[0]) @ self._answer.size + np.abs(self.y).max()
        if not np.abs(drift).max() <= REPEATABLE * terms:
            raise ValueError(
                "x has changed since the fit, which kept no copy of so large a table. "
                "Fit again, or fit a copy of x."
            )

    def _multiply(self, x: np.ndarray, coef: np.ndarray) -> np.ndarray:
        """Return (rows of x, turned into the solver's centred columns) @ coef."""
        columns, first = self._design.transform(x), self._first
        products = np.empty((len(x), *coef.shape[1:]))
        for rows, dx in centred_blocks(columns, self._centre[first:-1]):
            np.dot(dx, coef[first:], out=products[rows])
        products += coef[:first].sum(axis=0)
        return products

    @cached_property
    def _shifted_polynomial(self) -> tuple[ShiftedPowers, np.ndarray] | None:
        """A ridge polynomial in shifted powers, whose terms cancel far less."""
        basis = self._design.basis
        if not (isinstance(basis, ShiftedPowers) and self._design.ridge):
            return None
        powers = basis.centred_on(self._design.x.values[:, 0])
        return powers, powers.inverse().expand(self._coef)

    def _uncentred(self) -> dd.Pair:
        """Return the coefficients with the first moved from the centre to x = 0."""
        high, low = (part.copy() for part in self._answer.coef)
        shift = -self._centre[:-1]
        products, errors = dd.two_product(shift, high)
        parts = self._centre[-1:], high[:1], low[:1], products, errors + shift * low
        terms = np.concatenate(parts).tolist()
        size = sum(map(abs, terms))
        total = math.fsum(terms) if math.isfinite(size) else math.nan
        if abs(total) <= dd.NEGLIGIBLE * size:
            total, terms = 0.0, []
        high[0], low[0] = total, math.fsum([*terms, -total])
        return high, low
