"""Least-squares fits, their predictions and their statistics.

The method itself is in `lecturekit.textbook`. Here it is wrapped for everyday use.
"""

import math
from functools import cached_property
from numbers import Real
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import ArrayLike

from lecturekit import _display, _inputs, _solver
from lecturekit.bases import Basis

if TYPE_CHECKING:  # pandas and SciPy are slow to load, so they wait until needed
    import pandas as pd

SOLVER_ROUNDING = 1e-13  # the share of y's variation that an exact fit may leave
FULL_LEVERAGE = 1 - 1e-10  # a leverage above this is 1, but for rounding


def fit(
    x: ArrayLike,
    y: ArrayLike,
    intercept: bool = True,
    basis: Basis | None = None,
    ridge: float = 0.0,
    weights: ArrayLike | None = None,
) -> "Fit":
    """Fit y to the columns of x, or to a basis of x, by least squares.

    Parameters
    ----------
    x : list, array, Series or DataFrame
        A row for each observation and a column for each variable. Tables may come
        from pandas, polars or Arrow.
    y : list, array or Series
        A value for each row. pandas rows are matched to those of x by label.
    intercept : bool
        Whether the model has a constant term.
    basis : Polynomial, Legendre or Fourier, optional
        Functions of the single column x to use as the columns.
    ridge : float
        Adds ``ridge * sum(coef**2)`` to the loss. The intercept is never penalised.
    weights : list, array or Series, optional
        Inverse variances: the loss is ``sum(weights * residuals**2)``. A row of
        weight 0 is predicted, but counts in no score.

    Returns
    -------
    Fit

    Examples
    --------
    >>> line = fit([0, 1, 2, 3], [1, 3, 5, 7])
    >>> line.intercept, line.coef
    (1.0, array([2.]))
    """
    # Check the input, and set aside any rows of weight 0.
    rows = _inputs.read_rows(x, y, weights)
    check_options(rows.x, intercept, basis, ridge)
    intercept, ridge = bool(intercept), float(ridge)
    counted = rows.counted()

    # Choose the columns: those of x, or the basis functions of its one column.
    names = rows.x.names if basis is None else basis.names(rows.x.names[0])
    _check_size(counted, len(names) + 1 if intercept else len(names), ridge)
    if basis is not None:
        basis = basis.fitted_to(counted.x.values[:, 0])

    # Solve, and report.
    solution = _solver.solve(*counted, intercept, basis, ridge)
    return Fit(solution, rows, names, intercept, basis, ridge)


def check_options(
    x: _inputs.Table, intercept: bool, basis: Basis | None, ridge: float
) -> None:
    """Refuse options that no choice of rows could make right."""
    if not isinstance(intercept, bool | np.bool_):
        raise TypeError("intercept must be True or False. For a degree, pass basis=.")
    if not (isinstance(ridge, Real) and 0 <= ridge < math.inf):
        raise ValueError(f"ridge is {ridge!r}. It must be a number, and not negative.")
    if not isinstance(basis, Basis | None):
        raise TypeError(f"basis must be like lk.Polynomial(3), not {basis!r}.")
    if basis is not None and len(x.names) != 1:
        raise ValueError(
            f"A basis takes one column, but x has {len(x.names)}. Pick one, or join "
            "basis.columns(t) to the other columns and fit those."
        )


def _check_size(rows: _inputs.Rows, n: int, ridge: float) -> None:
    m = len(rows.y.values)
    if n == 0:
        raise ValueError("There is nothing to fit. Add a column or an intercept.")
    if m == 0 or (m < n and ridge == 0):
        which = "" if rows.weights is None else " with a positive weight"
        raise ValueError(
            f"{n} coefficients need at least {n} rows, but there are only {m}{which}. "
            "Add rows, use fewer columns, or pass ridge= a positive number."
        )


def rms(e: ArrayLike) -> float:
    """Return the root mean square of the entries of ``e``, which is ‖e‖ / √m.

    Examples
    --------
    >>> rms([1, -7])
    5.0
    """
    e = _inputs.read_table(e, "e").values.astype(float, copy=False)
    # Dividing by a power of two rounds nothing, and keeps the squares from overflowing.
    _, exponent = math.frexp(max(e.max(), -e.min()) / 2)
    unit = 2.0**exponent
    return unit * math.sqrt(np.mean(np.square(e / unit)))


class Fit:
    """A fitted linear model. Make one with :func:`fit`.

    Attributes
    ----------
    coef : array
        One coefficient for each column or basis function, in the caller's units.
    intercept : float
        The constant term, or 0.0 if ``has_intercept`` is false.
    residuals : array
        y minus ``fitted``, in the order of the rows of x. Read-only.
    names, target : list of str, str
        The name of each coefficient, and of y.
    labels : pandas.Index or None
        The label of each row, if x or y had labels.
    basis : Polynomial, Legendre, Fourier or None
        The basis, remembering the range that it was fitted on.
    dof : int
        The degrees of freedom m - n, where n counts the intercept too.
    """

    def __init__(
        self,
        solution: _solver.Solution,
        rows: _inputs.Rows,
        names: list[str],
        has_intercept: bool,
        basis: Basis | None,
        ridge: float,
    ) -> None:
        self.names, self.target = list(names), rows.y.names[0]
        self.has_intercept, self.basis, self.ridge = has_intercept, basis, ridge
        self.labels = rows.y.labels if rows.x.labels is None else rows.x.labels
        if has_intercept:
            self.intercept = float(solution.estimates[0])
            self.coef = solution.estimates[1:].copy()
        else:
            self.intercept = 0.0
            self.coef = solution.estimates.copy()
        self._m, self._n = len(solution.y), len(solution.estimates)
        self.dof = self._m - self._n

        self._solution = solution
        self._variables, self._by_name = rows.x.names, rows.x.named
        self._y_precision = min(rows.y.precision[0], _inputs.EPSILON)
        self._counts = rows.counts()
        self._weights = None if rows.weights is None else rows.weights[self._counts]
        if self._m == len(rows.y.values):
            self.residuals = solution.residuals
        else:  # the solver has not seen the rows of weight 0
            self.fitted = solution.predict(rows.x.values)
            self.residuals = rows.y.values[:, 0] - self.fitted
        self.residuals.flags.writeable = False  # statistics are computed from it later

    @cached_property
    def fitted(self) -> np.ndarray:
        """The model's value for each row."""
        return self._solution.y - self.residuals

    @cached_property
    def rms(self) -> float:
        """The root mean square of the residuals, unweighted and divided by m."""
        return rms(self._solution.residuals)

    @cached_property
    def sigma(self) -> float:
        """The estimated noise, √(Σ weightᵢ eᵢ² / (m - n)); NaN unless m > n."""
        if self.dof <= 0:
            return math.nan
        return self._misfit * math.sqrt(self._m / self.dof)

    @cached_property
    def r2(self) -> float:
        """The share of y's variation explained; NaN if y has none.

        Variation is measured about the mean if the model can fit a constant, by an
        intercept or by a combination of its columns. If not, it is measured about 0.
        """
        if self._variation <= self._rounding:
            return math.nan
        share = 1 - (self._misfit / self._variation) ** 2
        if self.ridge > 0 and not self.has_intercept:
            return share  # a penalised constant really can do worse than the mean
        return max(share, 0.0)

    @cached_property
    def leverage(self) -> np.ndarray:
        """For each row, how far its fitted value moves when its own y moves by 1."""
        leverage = np.zeros(len(self.residuals))
        leverage[self._counts] = self._solution.leverage()
        leverage[leverage > FULL_LEVERAGE] = 1.0
        leverage.flags.writeable = False
        return leverage

    @cached_property
    def cooks_distance(self) -> np.ndarray:
        """For each row, how far leaving it out would move all the fitted values.

        That is Σ weightᵢ moveᵢ² / (n sigma²). It is NaN for an exact fit, and for a
        row of leverage 1, without which there is no fit.
        """
        if self.ridge > 0:
            raise ValueError("Cook's distance is not defined for ridge. Use ridge=0.")
        if self._is_exact:
            return np.full(len(self.residuals), math.nan)
        e = np.zeros(len(self.residuals))
        e[self._counts] = self._weighted(self._solution.residuals) / self.sigma
        h = np.where(self.leverage < 1, self.leverage, math.nan)
        return e**2 * h / (self._n * (1 - h) ** 2)

    def predict(self, new_x: ArrayLike) -> np.ndarray:
        """Return the model's value for each row. Named columns are matched by name."""
        return self._predict(self._read(new_x))

    def interval(
        self,
        new_x: ArrayLike,
        level: float = 0.95,
        observation: bool = False,
        weights: ArrayLike | None = None,
    ) -> "pd.DataFrame":
        """Predict each row, with limits that say how sure the prediction is.

        Parameters
        ----------
        new_x : number, list, array, Series or DataFrame
            As for :meth:`predict`.
        level : float
            How often such limits hold the truth, between 0 and 1.
        observation : bool
            Whether they are for one new observation, not for the mean.
        weights : number, list, array or Series, optional
            The weights of the new observations, on the scale of the fit's own. A fit
            with unequal weights needs them, to know how noisy each one will be.

        Returns
        -------
        DataFrame
            The columns ``prediction``, ``low`` and ``high``.
        """
        from lecturekit._display.frames import data_frame

        if self.ridge > 0:
            raise ValueError("Ridge biases a fit, so it has no intervals. Use ridge=0.")
        if not isinstance(observation, bool | np.bool_):
            raise TypeError(f"observation must be True or False, not {observation!r}.")
        if weights is not None and not observation:
            raise ValueError("weights are for new observations. Add observation=True.")
        rows = self._read(new_x)
        mean = self._predict(rows)
        variance = self._solution.variance(rows.values)
        if observation:
            variance += 1 / self._new_weights(rows, weights)
        reach = self._quantile(level) * self.sigma * np.sqrt(variance)
        limits = {"prediction": mean, "low": mean - reach, "high": mean + reach}
        return data_frame(limits, rows.labels)

    def table(self, level: float = 0.95) -> "pd.DataFrame":
        """Return ``estimate, stderr, t, p, low, high`` for each term, intercept first.

        ``level`` is that of the interval from low to high. With a ridge there are
        estimates only. An exact fit has no noise to test against, so t and p are NaN.
        """
        from scipy.special import stdtr

        from lecturekit._display.frames import data_frame

        estimate, quantile = self._solution.estimates, self._quantile(level)
        terms = ["intercept", *self.names] if self.has_intercept else self.names
        if self.ridge > 0:
            return data_frame({"estimate": estimate}, terms)
        stderr = self.sigma * self._solution.sensitivity()
        t = np.full(self._n, math.nan) if self._is_exact else estimate / stderr
        columns = {
            "estimate": estimate,
            "stderr": stderr,
            "t": t,
            "p": 2 * stdtr(self.dof, -np.abs(t)),
            "low": estimate - quantile * stderr,
            "high": estimate + quantile * stderr,
        }
        return data_frame(columns, terms)

    def __repr__(self) -> str:
        return self._summary().text()

    def _repr_html_(self) -> str:
        return self._summary().html()

    def _summary(self) -> _display.Summary:
        """Collect what a display shows, with all that is only rounding set to 0."""
        estimates, sensitivity = self._solution.estimates, self._solution.sensitivity()
        # A few roundings in each y, and the solver's own over the whole of y.
        noise = 4 * self._rounding + SOLVER_ROUNDING * self._variation * self._m**0.5
        sigma = 0.0 if self._is_exact and self.dof > 0 else self.sigma
        return _display.Summary(
            target=self.target,
            names=self.names,
            intercept=self.has_intercept,
            estimates=np.where(np.abs(estimates) > noise * sensitivity, estimates, 0.0),
            stderr=None if self.ridge > 0 else sigma * sensitivity,
            rows=self._m,
            rms=0.0 if self._is_exact else self.rms,
            r2=self.r2,
            about_mean=self._about_mean,
            ridge=self.ridge,
        )

    def _read(self, new_x: ArrayLike) -> _inputs.Table:
        return _inputs.read_new_rows(new_x, self._variables, self._by_name)

    def _predict(self, rows: _inputs.Table) -> np.ndarray:
        with np.errstate(invalid="ignore"):
            values = self._solution.predict(rows.values)
        # A gap in the rows spoils its prediction, unless its coefficient is 0.
        # Searching the rows only then halves the time.
        if not np.isfinite(values).all() or (self.coef == 0).any():
            rows.refuse_gaps()
        return values

    def _new_weights(
        self, rows: _inputs.Table, weights: ArrayLike | None
    ) -> np.ndarray | float:
        if weights is not None:
            return _inputs.read_new_weights(weights, rows)
        if self._weights is None:
            return 1.0
        if self._weights.min() == self._weights.max():
            return self._weights[0]
        raise ValueError(
            "The fit is weighted, so a new observation's noise depends on its weight. "
            "Pass weights= for the new rows, worked out as they were for the fit."
        )

    def _quantile(self, level: float) -> float:
        """Return t*: the t distribution has this share of its area within ±t*."""
        from scipy.special import stdtrit

        if not (isinstance(level, Real) and 0 < level < 1):
            raise ValueError(f"level must lie between 0 and 1, as 0.95 does: {level}.")
        return stdtrit(self.dof, (1 + float(level)) / 2)

    def _weighted(self, values: np.ndarray) -> np.ndarray:
        return values if self._weights is None else values * np.sqrt(self._weights)

    @cached_property
    def _misfit(self) -> float:
        return rms(self._weighted(self._solution.residuals))

    @cached_property
    def _about_mean(self) -> bool:
        return self._solution.spans_constant()

    @cached_property
    def _variation(self) -> float:
        """The weighted RMS of y, about its mean or about 0."""
        y = self._solution.y
        if self._about_mean:
            # Subtracting an entry first is exact under a large offset; a mean is not.
            y = y - y[0 if self._weights is None else self._weights.argmax()]
            y -= np.average(y, weights=self._weights)
        return rms(self._weighted(y))

    @cached_property
    def _rounding(self) -> float:
        """A misfit that rounding alone could explain."""
        size = rms(self._weighted(self._solution.y))
        return self._y_precision * size + SOLVER_ROUNDING * self._variation

    @property
    def _is_exact(self) -> bool:
        return self._misfit <= self._rounding
