"""Between the caller and the solver: choose columns to solve in, and convert back.

The solver is given x itself, a basis of x, or, for a ridge fit with far more columns
than rows, the coordinates of each row in the span of the rows.
"""

import math
from numbers import Real
from typing import Any

import numpy as np

from lecturekit import exact, solver
from lecturekit._inputs import Table
from lecturekit.bases import Basis, Polynomial
from lecturekit.powers import ShiftedPowers

TOO_LARGE = (
    "The fit needs numbers too large for a float. Change the units of "
    "x or y so that their values are nearer 1."
)


def check_options(x: Table, intercept: Any, basis: Any, ridge: Any) -> None:
    """Refuse options that no choice of rows could make right."""
    if not isinstance(intercept, bool | np.bool_):
        raise TypeError("intercept must be True or False. For a degree, pass basis=.")
    if not (isinstance(ridge, Real) and 0 <= float(ridge) < math.inf):
        raise ValueError(f"ridge is {ridge!r}. It must be a number, and not negative.")
    if not isinstance(basis, Basis | None):
        raise TypeError(f"basis must be like lk.Polynomial(3), not {basis!r}.")
    if basis and len(x.names) != 1:
        raise ValueError(
            f"A basis takes one column, but x has {len(x.names)}. Pick one, or join "
            "basis.columns(t) to the other columns and fit those."
        )


class Model:
    """The solved model, for checked input.

    ``estimates`` (intercept first) and ``residuals`` are the caller's. ``solution``
    and ``weights`` are the solver's: they leave out the rows of weight 0, and the
    weights are divided by ``weight_unit``.
    """

    @np.errstate(all="ignore")  # an overflow is caught by its result, and explained
    def __init__(
        self,
        x: Table,
        y: Table,
        intercept: bool,
        basis: Basis | None,
        ridge: float,
        weights: np.ndarray | None,
    ) -> None:
        self.intercept, self.ridge, self.basis = bool(intercept), float(ridge), basis
        self.names = basis.names(x.names[0]) if basis else list(x.names)
        used = slice(None) if weights is None or weights.all() else weights > 0
        self.weights, self.weight_unit = weights, 1.0
        if weights is not None:
            self.weight_unit = exact.power_of_two(weights.max())
            self.weights = weights[used] / self.weight_unit

        problem = self._pose(x.values[used], y.values[used, 0], x.precision)
        try:
            self.solution = solver.solve(problem)
            self.estimates = self._callers_coefficients()
        except solver.DependentColumns as error:
            raise ValueError(self._explain(error.args[0], x.names)) from None
        except OverflowError:
            raise ValueError(TOO_LARGE) from None

        self.residuals, self._fitted = self.solution.residuals, None
        if len(self.residuals) < len(y.values):
            self._fitted = self.predict(x.values)
            self.residuals = y.values[:, 0] - self._fitted

    def _pose(self, x: Any, y: np.ndarray, precision: np.ndarray) -> solver.Problem:
        """Choose the solver's columns, and work out how exactly they are known."""
        m, n = len(x), len(self.names) + self.intercept
        if n == 0:
            raise ValueError("There is nothing to fit. Add a column or an intercept.")
        if m == 0 or (m < n and not self.ridge):
            raise ValueError(
                f"{n} coefficients need at least {n} rows, but there are only {m}"
                f"{'' if self.weights is None else ' with a positive weight'}. "
                "Add rows, use fewer columns, or pass ridge= a positive number."
            )
        self._functions = self._row_axes = x_low = None
        errors = precision, np.zeros(len(self.names))  # relative and absolute
        if self.basis:
            t = x[:, 0].astype(float)
            self.basis = self._functions = self.basis.fitted_to(t)
            if isinstance(self.basis, Polynomial):
                powers = ShiftedPowers(self.basis.degree, self.intercept)
                if not self.ridge:  # a ridge penalises the plain powers' coefficients
                    powers = powers.centred_on(t)
                self._functions, x_low = powers, lambda rows: powers.rounding(t[rows])
            x = self._functions.evaluate(t)
            if not np.isfinite(x).all():
                raise ValueError(TOO_LARGE)
            t_error = precision[0] * np.abs(t).max()
            errors = np.zeros(len(self.names)), self._functions.column_errors(t_error)
        if n > max(2 * m, 200):
            # A ridge solution is a combination of the rows, so m axes can describe it.
            # Measuring from one of the rows keeps any offset out of the rounding.
            self._origin = x[0].astype(float) * self.intercept
            self._row_axes, triangle = np.linalg.qr((x - self._origin).T)
            x, errors = triangle.T, (np.zeros(m), np.zeros(m))
        ridge = self.ridge / self.weight_unit
        return solver.Problem(x, y, self.weights, self.intercept, ridge, *errors, x_low)

    def _callers_coefficients(self) -> np.ndarray:
        coef = solver.uncentred(self.solution) if self.intercept else self.solution.coef
        if not np.isfinite(coef[0]).all():
            raise OverflowError
        if isinstance(self._functions, ShiftedPowers):
            return self._functions.expand(coef)
        return self._from_row_axes(coef[0])

    def _from_row_axes(self, coef: np.ndarray) -> np.ndarray:
        if self._row_axes is None:
            return coef
        first = int(self.intercept)
        slopes = self._row_axes @ coef[first:]
        return np.concatenate([coef[:first] - self._origin @ slopes, slopes])

    def _multiply(self, x: np.ndarray, coef: np.ndarray) -> np.ndarray:
        """Return (rows of x, turned into the solver's centred columns) @ coef."""
        if self._functions:
            x = self._functions.evaluate(x[:, 0].astype(float))
        if self._row_axes is not None:
            x = (x - self._origin) @ self._row_axes
        first = int(self.intercept)
        blocks = solver.centred_blocks(x, self.solution.centre[first:-1])
        products = np.concatenate([dx.dot(coef[first:]) for _, dx in blocks])
        return products + coef[:first].sum(axis=0)

    def fitted(self) -> np.ndarray:
        """Return the model's value at the rows that it was given."""
        if self._fitted is None:
            return self.solution.y - self.residuals
        return self._fitted

    def predict(self, x: np.ndarray) -> np.ndarray:
        """Return the model's value at rows of x."""
        return self._multiply(x, self.solution.coef[0]) + self.solution.centre[-1]

    def variance(self, x: np.ndarray) -> np.ndarray:
        """Return the variance of the model at rows of x, as a multiple of sigma²."""
        spread = self._multiply(x, self.solution.root)
        return np.vecdot(spread, spread) / self.weight_unit

    def sensitivity(self) -> np.ndarray:
        """Return each estimate's standard error if the solver's noise were 1."""
        root = self.solution.root.copy()
        root[: int(self.intercept)] -= self.solution.centre[:-1] @ root
        if isinstance(self._functions, ShiftedPowers):
            root = self._functions.expansion().astype(float) @ root
        return np.hypot.reduce(self._from_row_axes(root), axis=1, initial=0.0)

    def _explain(self, columns: list[int], variables: list[str]) -> str:
        """Say why these columns could not be told apart, and what to do."""
        if self._row_axes is not None:  # the solver's columns mix all the caller's
            columns = [np.abs(self._row_axes[:, 0]).argmax().item()]
        names = ", ".join(repr(self.names[j]) for j in columns[:20])
        if self.ridge:
            return (
                f"The ridge is too small to tell apart columns as large as {names}. "
                "Raise it, or standardise x."
            )
        if self.weights is not None and np.median(self.weights) < 1e-20:
            return (
                f"The largest weights drown the rest, leaving {names} undetermined. "
                "Bring the weights closer together."
            )
        if self.basis:
            return (
                f"These values of {variables[0]!r} can't tell the basis "
                f"functions apart (at fault: {names}). Use fewer functions or more "
                "distinct values; for a high degree, use Legendre."
            )
        if len(columns) == 1:
            fault = "constant" if self.intercept else "zero"
            return (
                f"The column {names} is {fault} to the precision of the data, so it "
                "has no coefficient of its own. Drop it (or, for a column of ones, "
                "pass intercept=False)."
            )
        return (
            f"The columns {names} are dependent: to the precision of the data, one is "
            f"a combination of the rest{' and the intercept' * self.intercept}. "
            "Drop one (with get_dummies, drop_first=True), or pass ridge=."
        )
