"""The columns to solve in, and the way back to the caller's coefficients.

They are x itself, a basis of x, or, for a ridge fit with far more columns than rows,
the coordinates of each row in the span of the rows.
"""

import numpy as np

from lecturekit._inputs import EPSILON, Table
from lecturekit._solver.double_double import Pair
from lecturekit._solver.powers import ShiftedPowers
from lecturekit._solver.problem import Columns
from lecturekit.bases import Basis, Fourier, Legendre, Polynomial

WIDE = 200  # up to this many coefficients, a square matrix of them is cheap
MOST_COPIED = 2**20  # bytes; a larger x is read in place


class Design:
    """Turns rows of the caller's x into rows of the solver's columns."""

    def __init__(
        self, x: Table, intercept: bool, basis: Basis | None, ridge: float
    ) -> None:
        self.x, self.intercept, self.ridge = x, intercept, ridge
        self.names = x.names if basis is None else basis.names(x.names[0])
        self.wide = len(self.names) + int(intercept) > max(2 * len(x.values), WIDE)
        # Keep a copy of x for later questions, unless that would dominate the memory.
        large = x.values.nbytes > MOST_COPIED
        self.borrowed = large and basis is None and not self.wide
        if not self.borrowed:
            self.x = x._replace(values=x.values.astype(float))
        self.basis = basis
        if isinstance(basis, Polynomial):
            self.basis = ShiftedPowers(basis.degree, intercept)
            if not ridge:  # a ridge penalises the coefficients of the plain powers
                self.basis = self.basis.centred_on(self.x.values[:, 0])
        self.row_axes: np.ndarray | None = None

    def columns(self) -> Columns:
        """Return the columns for the rows that are being fitted."""
        x, n = self.x.values, len(self.names)
        if self.basis is None:
            columns = Columns(x, self.x.precision, np.zeros(n))
        else:
            columns = self._basis_columns(self.basis, x[:, 0])
        if not self.wide:
            return columns
        # A ridge solution is a combination of the rows, so m axes can describe it.
        # Measuring from one of the rows keeps any offset out of the rounding.
        self.origin = columns.values[0].astype(float) if self.intercept else np.zeros(n)
        self.row_axes, triangle = np.linalg.qr((columns.values - self.origin).T)
        return Columns(triangle.T, np.zeros(len(x)), np.zeros(len(x)))

    def _basis_columns(self, basis: Basis, t: np.ndarray) -> Columns:
        values = basis.evaluate(t)
        # Sines cannot overflow, and the other bases do so first in their last column.
        if not np.isfinite(values[:, -1:]).all():
            raise OverflowError
        n = values.shape[1]
        t_error = self.x.precision[0] * max(t.max(), -t.min())
        columns = Columns(values, np.zeros(n), _column_errors(basis, n, t_error))
        if isinstance(basis, ShiftedPowers):
            return columns._replace(low=lambda rows: basis.rounding(t[rows]))
        return columns

    def transform(self, x: np.ndarray) -> np.ndarray:
        """Return the columns for any rows."""
        if self.basis is not None:
            x = self.basis.evaluate(x[:, 0].astype(float))
        if self.row_axes is not None:
            x = (x - self.origin) @ self.row_axes
        return x

    def callers_coefficients(self, coef: Pair) -> np.ndarray:
        """Convert coefficients of these columns, intercept first, to the caller's."""
        if isinstance(self.basis, ShiftedPowers):
            return self.basis.expand(coef)
        return self._from_row_axes(coef[0])

    def callers_root(self, root: np.ndarray) -> np.ndarray:
        """Convert each column of a matrix in the same way, in plain floats."""
        if isinstance(self.basis, ShiftedPowers):
            return self.basis.expansion().astype(float) @ root
        return self._from_row_axes(root)

    def _from_row_axes(self, coef: np.ndarray) -> np.ndarray:
        if self.row_axes is None:
            return coef
        if not self.intercept:
            return self.row_axes @ coef
        slopes = self.row_axes @ coef[1:]
        return np.concatenate([coef[:1] - self.origin @ slopes, slopes])


def _column_errors(basis: Basis, n: int, t_error: float) -> np.ndarray:
    """Return how far each of n columns may be out, if t is out by ``t_error``."""
    if isinstance(basis, Fourier):  # count the phase, so that sin(πk) is taken for 0
        phase_error = 2 * np.pi * (t_error / float(basis.period) + EPSILON)
        harmonic = np.arange(1, basis.harmonics + 1)
        return phase_error * np.repeat(harmonic, 2 if basis.cosines else 1)
    # Only the first column's error counts, as moved points still tell the rest apart.
    errors = np.zeros(n)
    if isinstance(basis, Legendre) and basis.domain is not None:
        low, high = basis.domain
        errors[:1] = 2 * t_error / (high - low)
        errors += 4 * EPSILON  # the recurrence's own rounding
    elif isinstance(basis, ShiftedPowers):
        errors[:1] = t_error / basis.unit if basis.intercept else t_error
    return errors
