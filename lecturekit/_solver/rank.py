"""Numerical rank: whether each column can be told from the span of the others."""

from contextlib import suppress

import numpy as np

from lecturekit._inputs import EPSILON
from lecturekit._solver.double_double import LONGEST_SUM
from lecturekit._solver.problem import Problem

# A sum of m terms is out by at most m roundings. Counting this many more keeps the
# tolerance near 10⁻¹³ for a short column, where R⁻¹ still has three sound digits.
SPARE_ROUNDINGS = 400


class DependentColumns(Exception):
    """Columns can't be told apart. The one argument lists their places in x."""


def tolerance(problem: Problem, size: np.ndarray) -> np.ndarray:
    """Return the rank tolerance: how far rounding may have moved each column."""
    m, first = len(problem.y), problem.first
    # Our own rounding grows with the length of the sums, which a block limits.
    noise = EPSILON * min(SPARE_ROUNDINGS + m, LONGEST_SUM) * size
    if not problem.ridge:  # a ridge has one answer, however rough the data
        weight = m if problem.weights is None else problem.weights.sum()
        relative = problem.x.relative_error
        error = relative * np.abs(problem.centre[first:-1]) + problem.x.absolute_error
        noise[first:] += 2 * (relative * size[first:] + error * weight**0.5)
    return noise


def invert(problem: Problem, r: np.ndarray, size: np.ndarray) -> np.ndarray:
    """Return R⁻¹, unless a column lies within its tolerance of the others' span."""
    noise = tolerance(problem, size)
    vanishes = size <= noise
    if vanishes.any():
        raise DependentColumns([int(vanishes.argmax()) - problem.first])
    with suppress(np.linalg.LinAlgError):
        root = np.linalg.inv(r)
        # The distance of a column from the others' span is 1 / ‖its row of R⁻¹‖.
        if np.square(root * noise[:, None]).sum(axis=1).max() < 1:
            return root
    # The last singular vector is the combination of columns that comes nearest to 0.
    # Blame the columns that have more than a trace of a part in it.
    part = np.abs(np.linalg.svd(r / noise)[2][-1] * size / noise)[problem.first :]
    raise DependentColumns(np.flatnonzero(part >= 1e-4 * part.max()).tolist())


def spans_last_column(problem: Problem, r: np.ndarray) -> bool:
    """Say whether x spans y to within rounding, given the R of [x, y]."""
    size = np.hypot.reduce(r[:, :-1], axis=0)
    present = size > 0
    columns, target = r[:, :-1][:, present] / size[present], r[:, -1]
    noise = tolerance(problem, size)[present] / size[present]
    # The SVD drops directions that are only rounding, which could span anything.
    mixture = np.linalg.lstsq(columns, target, rcond=noise.min(initial=1))[0]
    distance = np.linalg.norm(target - columns @ mixture)
    return bool(distance <= np.abs(mixture) @ noise)
