"""Standardise columns, and score a model on rows that it was not fitted to."""

from numbers import Integral
from typing import Any, NamedTuple

import numpy as np

from lecturekit._inputs import read_rows, read_table
from lecturekit.bases import Basis
from lecturekit.fitting import rms
from lecturekit.model import Model, check_options


class Standardised(NamedTuple):
    """Standardised data ``z``, with the way back: ``x = mean + scale * z``."""

    z: Any
    mean: Any
    scale: Any


class CrossValidation(NamedTuple):
    """The held-out ``residuals`` in the order of the rows, and their ``rms``."""

    rms: float
    residuals: np.ndarray


def standardise(x: Any) -> Standardised:
    """Shift and scale each column to mean 0 and RMS 1, and return (z, mean, scale).

    The scale divides by m, like ``numpy.std`` and unlike pandas' ``std`` or MATLAB's
    ``zscore``, which divide by m - 1. A DataFrame or Series stays one.
    """
    table = read_table(x, "x")
    # Subtracting an entry first is exact under a large offset, as a mean is not.
    z = table.values.astype(float, order="F")
    first = z[0].copy()
    z -= first
    shift = z.mean(axis=0)
    z -= shift
    mean, scale = first + shift, np.array([rms(column) for column in z.T])
    for j in np.flatnonzero(scale <= 2 * table.precision * np.abs(mean))[:1]:
        raise ValueError(
            f"{table.names[j]!r} is a constant column, so it has no spread to divide "
            "by. Drop it: standardised data needs no intercept."
        )
    z /= scale
    if np.ndim(x) == 1:
        z, mean, scale = z[:, 0], mean[0], scale[0]
    if table.labels is None:
        return Standardised(z, mean, scale)

    import pandas as pd

    if x.ndim == 1:
        return Standardised(pd.Series(z, x.index, name=x.name), mean, scale)
    frame = pd.DataFrame(z, x.index, x.columns)
    return Standardised(frame, pd.Series(mean, x.columns), pd.Series(scale, x.columns))


def cross_validate(
    x: Any,
    y: Any,
    folds: int = 5,
    seed: int = 0,
    *,
    intercept: bool = True,
    basis: Basis | None = None,
    ridge: float = 0.0,
    weights: Any = None,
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
        Each row's residual while it was held out.
    """
    x, y, weights = read_rows(x, y, weights)
    check_options(x, intercept, basis, ridge)
    m = len(y.values)
    if not (isinstance(folds, Integral) and 2 <= folds <= m):
        raise ValueError(f"folds must be an integer from 2 to the {m} rows: {folds!r}.")
    residuals = np.empty(m)
    if folds < m:
        parts = np.array_split(np.random.default_rng(seed).permutation(m), folds)
    else:
        # Leaving out a row divides its residual by 1 - leverage. Refit only where
        # that would lose digits, or where the row sets the range of a basis.
        whole = Model(x, y, intercept, basis, ridge, weights)
        weight = np.ones(m) if weights is None else weights
        leverage = weight * whole.variance(x.values)
        refit = leverage > 0.5
        if basis:
            t = x.values[:, 0]
            for end in (t[weight > 0].min(), t[weight > 0].max()):
                at_end = (t == end) & (weight > 0)
                refit |= at_end & (at_end.sum() == 1)
        np.divide(whole.residuals, 1 - leverage, out=residuals, where=~refit)
        parts = list(np.flatnonzero(refit)[:, None])
    for held in parts:
        kept = np.ones(m, dtype=bool)
        kept[held] = False
        share = None if weights is None else weights[kept]
        try:
            model = Model(x.take(kept), y.take(kept), intercept, basis, ridge, share)
        except ValueError as error:
            raise ValueError(
                f"With {len(held)} of {m} rows held out: {error}"
            ) from None
        residuals[held] = y.values[held, 0] - model.predict(x.values[held])
    return CrossValidation(rms(residuals), residuals)
