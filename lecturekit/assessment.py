"""Standardise columns, and score a model on rows that it was not fitted to."""

from numbers import Integral
from typing import TYPE_CHECKING, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from lecturekit import _inputs
from lecturekit.bases import Basis
from lecturekit.fitting import Fit, check_options, fit, rms

if TYPE_CHECKING:
    import pandas as pd


class Standardised(NamedTuple):
    """Standardised data ``z``, with the way back: ``x = mean + scale * z``."""

    z: "np.ndarray | pd.Series | pd.DataFrame"
    mean: "float | np.ndarray | pd.Series"
    scale: "float | np.ndarray | pd.Series"


class CrossValidation(NamedTuple):
    """The held-out ``residuals`` in the order of the rows, and their ``rms``."""

    rms: float
    residuals: np.ndarray


def standardise(x: ArrayLike) -> Standardised:
    """Shift and scale each column to mean 0 and RMS 1, and return (z, mean, scale).

    The scale divides by m, like ``numpy.std`` and unlike pandas' ``std`` or MATLAB's
    ``zscore``, which divide by m - 1. A pandas DataFrame or Series stays one.
    Anything else gives arrays.

    Examples
    --------
    >>> standardise([10, 30]).z
    array([-1.,  1.])
    """
    table = _inputs.read_table(x, "x")
    # Subtracting an entry first is exact under a large offset; a mean is not.
    z = table.values.astype(float, order="F")
    first = z[0].copy()
    z -= first
    shift = z.mean(axis=0)
    z -= shift
    mean, scale = first + shift, np.array([rms(column) for column in z.T])
    constant = scale <= 2 * table.precision * np.abs(mean)
    if constant.any():
        raise ValueError(
            f"{table.names[constant.argmax()]!r} is a constant column, so it has no "
            "spread to divide by. Drop it: standardised data needs no intercept."
        )
    z /= scale

    if np.ndim(x) == 1:
        z, mean, scale = z[:, 0], mean[0], scale[0]
    if not _inputs.is_pandas(x):
        return Standardised(z, mean, scale)

    import pandas as pd

    if x.ndim == 1:
        return Standardised(pd.Series(z, x.index, name=x.name), mean, scale)
    frame = pd.DataFrame(z, x.index, x.columns)
    return Standardised(frame, pd.Series(mean, x.columns), pd.Series(scale, x.columns))


def cross_validate(
    x: ArrayLike,
    y: ArrayLike,
    folds: int = 5,
    seed: int = 0,
    *,
    intercept: bool = True,
    basis: Basis | None = None,
    ridge: float = 0.0,
    weights: ArrayLike | None = None,
) -> CrossValidation:
    """Predict each part of the rows from a fit to all the other parts.

    Parameters
    ----------
    x, y, intercept, basis, ridge, weights
        As for :func:`fit`.
    folds : int
        The number of parts. One for each row is leave-one-out.
    seed : int
        Seeds the shuffle that deals the rows into parts.

    Returns
    -------
    rms : float
        The RMS of the held-out residuals, unweighted even if the fits are not.
    residuals : array
        Each row's residual while it was held out. A row of weight 0 is in no part
        and not in ``rms``: it is predicted from all the other rows.
    """
    rows = _inputs.read_rows(x, y, weights)
    check_options(rows.x, intercept, basis, ridge)
    m = len(rows.y.values)
    if not (isinstance(folds, Integral) and 2 <= folds <= m):
        raise ValueError(f"folds must be an integer from 2 to the {m} rows: {folds!r}.")

    def fit_to(some: _inputs.Rows) -> Fit:
        return fit(some.x, some.y, intercept, basis, ridge, some.weights)

    counted = np.arange(m)[rows.counts()]
    residuals = np.empty(m)
    if folds >= len(counted):
        # Leaving out a row divides its residual by 1 - leverage (chapter 20).
        whole = fit_to(rows)
        refit = _needs_refitting(whole, rows.x.values, counted)
        residuals[~refit] = whole.residuals[~refit] / (1 - whole.leverage[~refit])
        parts = [np.array([row]) for row in np.flatnonzero(refit)]
    else:
        if len(counted) < m:
            residuals[:] = fit_to(rows).residuals
        parts = np.array_split(np.random.default_rng(seed).permutation(counted), folds)

    for held in parts:
        kept = np.ones(m, dtype=bool)
        kept[held] = False
        try:
            others = fit_to(rows.take(kept))
        except ValueError as error:
            message = f"With {len(held)} of {m} rows held out: {error}"
            raise ValueError(message) from None
        residuals[held] = rows.y.values[held, 0] - others.predict(rows.x.values[held])
    return CrossValidation(rms(residuals[counted]), residuals)


def _needs_refitting(whole: Fit, x: np.ndarray, counted: np.ndarray) -> np.ndarray:
    """Mark the rows for which the leave-one-out shortcut will not do."""
    refit = whole.leverage > 0.5  # 1 - leverage would lose digits
    if whole.basis is not None:  # a row alone at either end sets the basis's range
        t = x[counted, 0]
        for at_end in (t == t.min(), t == t.max()):
            if at_end.sum() == 1:
                refit[counted[at_end]] = True
    return refit
