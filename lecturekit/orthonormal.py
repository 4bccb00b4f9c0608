"""Matrices with orthonormal columns, for which least squares is just ``A.T @ y``."""

from numbers import Integral
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from lecturekit._inputs import read_table

LARGEST = 4096  # a square matrix with this many rows takes 134 MB


class Components(NamedTuple):
    """The result of `pca`. Rows have coefficients ``(rows - mean) @ directions``.

    ``directions`` has orthonormal columns. ``variances`` holds the variance of the
    m rows along each (dividing by m - 1), largest first.
    """

    mean: np.ndarray
    directions: np.ndarray
    variances: np.ndarray


def _check_size(n: int) -> None:
    if not isinstance(n, Integral) or isinstance(n, bool):
        raise TypeError(f"n counts samples, as len(y) does. Pass an int, not {n!r}.")
    if not 1 <= n <= LARGEST:
        raise ValueError(
            f"n must be from 1 to {LARGEST}, not {n}. Cut a long signal into pieces; "
            "transform a picture's columns and then its rows."
        )


def fourier(n: int) -> np.ndarray:
    """Return the real n × n Fourier matrix, for n evenly spaced samples (n ≤ 4096).

    Column 0 is constant. Columns 2k - 1 and 2k are the cosine and the sine that
    make k cycles in the n samples. For even n the last cosine has no sine.
    """
    _check_size(n)
    sample = np.arange(n)
    # Taking off whole turns first keeps the fast waves as accurate as the slow ones.
    waves = np.outer(sample, (sample + 1) // 2) % n * (2 * np.pi / n)
    waves[:, 0] = 1
    waves[:, 1::2] = np.cos(waves[:, 1::2])
    waves[:, 2::2] = np.sin(waves[:, 2::2])
    return waves / np.linalg.norm(waves, axis=0)


def haar(n: int) -> np.ndarray:
    """Return the n × n Haar wavelet matrix, where n is a power of two up to 4096.

    Column 0 is constant. Then come one step as wide as the signal, two of half that
    width, four of a quarter, and so on. Each step is positive and then negative.
    """
    _check_size(n)
    if n & (n - 1):
        shorter = 2 ** int(np.log2(float(n)))
        raise ValueError(
            f"n must be a power of two, not {n}. "
            f"Cut the signal to {shorter} samples or pad it to {2 * shorter}."
        )
    steps = np.ones((1, 1))
    while len(steps) < n:
        finest = np.kron(np.eye(len(steps)), [[1], [-1]])
        steps = np.hstack([steps.repeat(2, axis=0), finest])
    return steps / np.linalg.norm(steps, axis=0)


def pca(rows: ArrayLike) -> Components:
    """Find the directions in which examples, one to a row, vary most about their mean.

    Columns are centred but not scaled, so standardise any that differ in units.
    Directions with no variance are left out, and each one's largest entry is made
    positive. The smaller side of ``rows`` is limited to 4096.
    """
    if np.ndim(rows) != 2:
        raise ValueError(
            f"pca needs a table with one example to a row, not shape {np.shape(rows)}. "
            "For a stack of images, pass images.reshape(len(images), -1)."
        )
    if min(np.shape(rows)) > LARGEST:
        raise ValueError(f"pca takes at most {LARGEST} rows, or that many columns.")
    table = read_table(rows, "rows").values.astype(float, copy=False)
    # Starting from one of the rows keeps a large offset out of the rounding errors.
    shifted = table - table[0]
    if not shifted.any():
        raise ValueError("pca needs at least two rows that differ.")
    centre = shifted.mean(axis=0)
    _, spread, axes = np.linalg.svd(shifted - centre, full_matrices=False)
    kept = spread > spread[0] * max(table.shape) * np.finfo(float).eps
    axes = axes[kept]
    # Of entries that tie for largest the first decides, whatever the CPU's rounding.
    size = np.abs(axes)
    leading = np.argmax(size > (1 - 1e-8) * size.max(axis=1, keepdims=True), axis=1)
    signs = np.sign(axes[np.arange(len(axes)), leading])
    variances = spread[kept] ** 2 / (len(table) - 1)
    return Components(table[0] + centre, axes.T * signs, variances)
