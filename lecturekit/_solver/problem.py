"""What the two paths are asked, and what they answer.

Both work on the table [1, x, y] less a centre, a cache-sized block of rows at a time.
Without an intercept the table has no column of ones, and the centre is 0.
"""

from collections.abc import Callable, Iterator
from typing import NamedTuple

import numpy as np

from lecturekit._solver.double_double import Pair, power_of_two

BLOCK = 2**15  # entries in a block; a problem no larger always takes the careful path
MOST_ROWS = 10_000  # OpenBLAS shares longer sums between threads, often at a loss
# Where to sample rows, from 0 to 1. Steps of the golden ratio fall in with no period.
SAMPLE = np.arange(256) * 0.618034 % 1


class Columns(NamedTuple):
    """The columns to solve in, and how exactly they are known."""

    values: np.ndarray
    relative_error: np.ndarray  # of each column's entries
    absolute_error: np.ndarray
    # For some rows, the low halves of the values as double-doubles, transposed.
    low: Callable[[slice], np.ndarray] | None = None


class Problem:
    """Minimise Σ weightᵢ (yᵢ - b - xᵢ·w)² + ridge ‖w‖², with b = 0 if no intercept."""

    def __init__(
        self,
        x: Columns,
        y: np.ndarray,
        weights: np.ndarray | None = None,
        intercept: bool = False,
        ridge: float = 0.0,
    ) -> None:
        self.x, self.y, self.weights, self.weight_unit = x, y, weights, 1.0
        if weights is not None:  # bring them below 1, so that no product overflows
            self.weight_unit = float(power_of_two(weights.max()))
            self.weights = weights / self.weight_unit
        self.ridge = ridge / self.weight_unit
        self.first = int(intercept)  # where x starts in the table
        if intercept:
            self.centre = _centre(x.values, y, self.weights)
        else:
            self.centre = np.zeros(x.values.shape[1] + 1)
        self.is_large = len(y) * len(self.centre) > BLOCK
        self.penalty = np.full(len(self.centre) - 1, self.ridge)  # on each coefficient
        self.penalty[: self.first] = 0.0


class Answer(NamedTuple):
    """The model y - centre[-1] ≈ ([1, x] - centre[:-1]) @ coef."""

    coef: Pair
    root: np.ndarray  # R⁻¹, so that coef has covariance sigma² root @ root.T
    size: np.ndarray  # the weighted length of each centred column
    y: np.ndarray  # a copy, which the caller cannot change
    residuals: np.ndarray


def _centre(x: np.ndarray, y: np.ndarray, weights: np.ndarray | None) -> np.ndarray:
    """Pick from each column an entry near its mean, judged from a sample of rows.

    Unlike the mean itself, an entry leaves a constant column exactly 0.
    """
    rows = (SAMPLE[: len(y)] * len(y)).astype(int)
    share = np.ones(len(rows))
    if weights is not None:
        rows = np.append(rows, weights.argmax())
        share = weights[rows]
    sample = np.zeros((len(rows), x.shape[1] + 2))
    sample[:, 1:-1], sample[:, -1] = x[rows], y[rows]
    nearest = np.abs(sample - share @ sample / share.sum()).argmin(axis=0)
    return sample[nearest, np.arange(len(nearest))]


def centred_blocks(
    x: np.ndarray, centre: np.ndarray
) -> Iterator[tuple[slice, np.ndarray]]:
    """Yield a slice of rows, with x - centre there, always in the same memory."""
    length = min(max(2 * BLOCK // (len(centre) + 1), 4 * len(centre)), MOST_ROWS)
    dx = np.empty_like(x[:length], dtype=float)
    # NumPy is slow to repeat a short row, so repeat it once and for all.
    shift = centre[None] if dx.flags.f_contiguous else np.tile(centre, (len(dx), 1))
    for start in range(0, len(x), length):
        rows, left = slice(start, start + length), len(x) - start
        yield rows, np.subtract(x[rows], shift[:left], out=dx[:left])
