"""Least-squares fits, their predictions and their statistics."""

import math
from functools import cached_property
from numbers import Real
from typing import TYPE_CHECKING, Any

import numpy as np

from lecturekit import _display, _inputs, exact
from lecturekit.bases import Basis
from lecturekit.model import Model, check_options

if TYPE_CHECKING:
    import pandas as pd

SOLVER_ROUNDING = 1e-13  # the share of y's variation that an exact fit may leave


def fit(
    x: Any,
    y: Any,
    intercept: bool = True,
    basis: Basis | None = None,
    ridge: float = 0.0,
    weights: Any = None,
) -> "Fit":
    """Fit y to the columns of x, or to a basis of x, by least squares.

    Parameters
    ----------
    x : list, array, Series or DataFrame
        A row for each observation and a column for each variable.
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
        weight 0 is predicted, but does not count as an observation.

    Returns
    -------
    Fit

    Examples
    --------
    >>> line = fit([0, 1, 2, 3], [1, 3, 5, 7])
    >>> line.intercept, line.coef
    (1.0, array([2.]))
    """
    x, y, weights = _inputs.read_rows(x, y, weights)
    check_options(x, intercept, basis, ridge)
    return Fit(Model(x, y, intercept, basis, ridge, weights), x, y, weights)


def rms(e: Any) -> float:
    """Return the root mean square of the entries of ``e``, which is ‖e‖ / √m."""
    e = _inputs.read_table(e, "e").values.astype(float, copy=False)
    unit = exact.power_of_two(max(e.max(), -e.min()) / 2)  # so no square overflows
    return float(unit * np.sqrt(np.mean(np.square(e / unit))))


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
        model: Model,
        x: _inputs.Table,
        y: _inputs.Table,
        weights: np.ndarray | None,
    ) -> None:
        self.has_intercept, self.ridge = model.intercept, model.ridge
        self.names, self.target, self.basis = model.names, y.names[0], model.basis
        self.labels = y.labels if x.labels is None else x.labels
        self.coef = model.estimates[int(model.intercept) :].copy()
        self.intercept = float(model.estimates[0]) if model.intercept else 0.0
        self.residuals = model.residuals
        self.residuals.flags.writeable = False  # statistics are computed from it later
        self._m = len(model.solution.y)
        self.dof = self._m - len(model.estimates)
        self._model, self._y_precision = model, y.precision[0]
        self._x = x.values.copy()
        self._weights = weights
        self._variables, self._by_name = x.names, x.labels is not None

    @cached_property
    def fitted(self) -> np.ndarray:
        """The model's value for each row."""
        return self._model.fitted()

    @cached_property
    def rms(self) -> float:
        """The root mean square of the residuals, unweighted and divided by m."""
        return rms(self.residuals)

    @cached_property
    def sigma(self) -> float:
        """The estimated noise, √(Σ weightᵢ eᵢ² / (m - n)); NaN unless m > n."""
        if self.dof <= 0:
            return math.nan
        return self._misfit * math.sqrt(self._model.weight_unit * self._m / self.dof)

    @cached_property
    def r2(self) -> float:
        """The share of y's variation explained; NaN if y has none.

        Variation is measured about the mean, or about zero without an intercept.
        """
        if self._variation <= self._rounding:
            return math.nan
        return max(1 - (self._misfit / self._variation) ** 2, 0.0)

    @cached_property
    def leverage(self) -> np.ndarray:
        """How far each row's fitted value moves when its own y moves by 1."""
        weights = 1.0 if self._weights is None else self._weights
        return weights * self._model.variance(self._x)

    @cached_property
    def cooks_distance(self) -> np.ndarray:
        """How far leaving out each row would move all the fitted values."""
        weights = 1.0 if self._weights is None else self._weights
        size = weights * (self.residuals / self.sigma) ** 2 / (self._m - self.dof)
        return size * self.leverage / (1 - self.leverage) ** 2

    def predict(self, new_x: Any) -> np.ndarray:
        """Return the model's value for each row. pandas columns go by name."""
        rows = _inputs.read_new_rows(new_x, self._variables, self._by_name)
        return self._model.predict(rows.values)

    def interval(
        self,
        new_x: Any,
        level: float = 0.95,
        observation: bool = False,
        weights: Any = None,
    ) -> "pd.DataFrame":
        """Predict each row, with limits that say how sure the prediction is.

        Parameters
        ----------
        new_x : number, list, array, Series or DataFrame
            As for :meth:`predict`.
        level : float
            How often such limits hold the truth, between 0 and 1.
        observation : bool
            Whether they are for one new observation (of weight 1), not for the mean.

        Returns
        -------
        DataFrame
            The columns ``prediction``, ``low`` and ``high``.
        """
        from lecturekit._display.frames import data_frame

        if self.ridge:
            raise ValueError("Ridge biases a fit, so it has no intervals. Use ridge=0.")
        if not isinstance(observation, bool | np.bool_):
            raise TypeError(f"observation must be True or False, not {observation!r}.")
        rows = _inputs.read_new_rows(new_x, self._variables, self._by_name)
        mean = self._model.predict(rows.values)
        variance = self._model.variance(rows.values)
        if observation:
            if weights is None and self._weights is not None:
                raise ValueError("The fit is weighted. Pass the new rows' weights.")
            variance += 1 / np.asarray(1 if weights is None else weights, float)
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

        estimate, reach = self._model.estimates, self._quantile(level)
        columns = {"estimate": estimate}
        if not self.ridge:
            stderr = self._stderr
            t = estimate / (stderr if self._misfit > self._rounding else math.nan)
            columns |= {"stderr": stderr, "t": t, "p": 2 * stdtr(self.dof, -np.abs(t))}
            columns["low"] = estimate - reach * stderr
            columns["high"] = estimate + reach * stderr
        return data_frame(columns, ["intercept"] * self.has_intercept + self.names)

    def __repr__(self) -> str:
        return self._summary().text()

    def _repr_html_(self) -> str:
        return self._summary().html()

    def _summary(self) -> _display.Summary:
        """Collect what a display shows, with all that is only rounding set to 0."""
        estimates, noisy = self._model.estimates, self._misfit > self._rounding
        rounding = 4 * self._rounding + SOLVER_ROUNDING * self._variation * self._m**0.5
        real = np.abs(estimates) > rounding * self._model.sensitivity()
        return _display.Summary(
            target=self.target,
            names=self.names,
            intercept=self.has_intercept,
            estimates=np.where(real, estimates, 0.0),
            stderr=None if self.ridge else self._stderr * noisy,
            rows=self._m,
            rms=self.rms * (noisy or self._m < len(self.residuals)),
            r2=self.r2,
            ridge=self.ridge,
        )

    def _quantile(self, level: float) -> float:
        from scipy.special import stdtrit

        if not (isinstance(level, Real) and 0 < level < 1):
            raise ValueError(f"level must lie between 0 and 1, as 0.95 does: {level}.")
        return stdtrit(self.dof, (1 + float(level)) / 2)

    def _weighted_rms(self, values: np.ndarray) -> float:
        weights = self._model.weights
        return rms(values if weights is None else values * np.sqrt(weights))

    @cached_property
    def _stderr(self) -> np.ndarray:
        noise = self.sigma / math.sqrt(self._model.weight_unit)
        return noise * self._model.sensitivity()

    @cached_property
    def _misfit(self) -> float:
        return self._weighted_rms(self._model.solution.residuals)

    @cached_property
    def _variation(self) -> float:
        """The RMS of y about its mean, or about zero without an intercept."""
        y = self._model.solution.y - self._model.solution.centre[-1]
        mean = np.average(y, weights=self._model.weights) if self.has_intercept else 0.0
        return self._weighted_rms(y - mean)

    @cached_property
    def _rounding(self) -> float:
        """A misfit that rounding alone could explain."""
        size = self._weighted_rms(self._model.solution.y)
        return self._y_precision * size + SOLVER_ROUNDING * self._variation
