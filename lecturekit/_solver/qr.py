"""The careful path: QR, then iterative refinement with double-double residuals.

Each step solves the seminormal equation RᵀR step = AᵀWe, as `textbook.solve_refined`
does with fractions.
"""

from collections.abc import Iterator

import numpy as np

from lecturekit._inputs import EPSILON
from lecturekit._solver import double_double as dd
from lecturekit._solver import rank
from lecturekit._solver.problem import BLOCK, Answer, Problem

# The rank tolerance leaves each step two or three digits, and 26 are wanted.
MOST_STEPS = 12
CONVERGED = 1e-13  # a last step that moves the coefficients by more is refused


def solve(problem: Problem) -> Answer:
    """Return the answer, or refuse if there is none to trust."""
    r, largest = factor(problem)
    size = np.hypot.reduce(r[:-1, :-1], axis=0)
    root = rank.invert(problem, r[:-1, :-1], size)

    # From here on, each column is measured in a unit that keeps its entries below 1.
    unit = dd.power_of_two(largest)
    high, low, e = _refine(problem, r / unit, root * unit[:-1, None], unit)
    if not problem.ridge:  # give an exact fit its exact zeros
        negligible = dd.NEGLIGIBLE * np.abs(high).sum()
        zero = np.abs(high) <= negligible
        high[zero] = low[zero] = 0.0
        if np.abs(e).max() <= negligible:
            e[:] = 0.0
    scale = -unit[-1] / unit[:-1]
    coef = high[:-1] * scale + 0.0, low[:-1] * scale  # adding 0.0 turns -0.0 into 0.0
    return Answer(coef, root, size, problem.y.astype(float), e * unit[-1] + 0.0)


def factor(problem: Problem) -> tuple[np.ndarray, np.ndarray]:
    """Return the R of the centred, weighted table, and each column's largest entry."""
    # A ridge is the same as extra rows, each of which asks one coefficient to be 0.
    largest = np.sqrt(np.append(problem.penalty, 0.0))
    r = np.diag(largest)
    for rows, block in _transposed_blocks(problem):
        block -= problem.centre[:, None]
        if problem.ridge and problem.x.low is not None:
            # These are plain powers, whose rounding is large once they are centred.
            block[problem.first : -1] += problem.x.low(rows)
        largest = np.maximum(largest, np.abs(block).max(axis=1))
        if problem.weights is not None:
            block *= np.sqrt(problem.weights[rows])
        stacked = np.concatenate([r.T, block], axis=1).T
        r = np.asarray(np.linalg.qr(stacked, mode="r"))
    return r, largest


def _refine(
    problem: Problem, r: np.ndarray, root: np.ndarray, unit: np.ndarray
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Return the two halves of the pair [-coef, 1], and the residuals, all in units."""
    penalty = problem.penalty / unit[:-1] / unit[:-1]
    high, low = np.ones(len(unit)), np.zeros(len(unit))
    high[:-1] = np.linalg.solve(r[:-1, :-1], -r[:-1, -1])
    # Each step leaves about this fraction of the error that it set out to correct.
    shrink = EPSILON * np.abs(root).sum() * len(problem.y) ** 0.5
    # A step over many rows is slow, so there we settle for a float's digits.
    wanted = EPSILON if problem.is_large else dd.NEGLIGIBLE / 100
    for _ in range(MOST_STEPS):
        e, gradient = _exact_gradient(problem, unit, (high, low))
        step = root @ ((gradient + penalty * high[:-1]) @ root)
        high[:-1], low[:-1] = dd.two_sum(high[:-1], low[:-1] - step)
        moved = np.abs(step).max() / np.abs(high).sum()
        if shrink * moved <= wanted:
            break
    else:
        if moved > CONVERGED:
            raise ValueError(
                "The fit did not converge: the columns are too nearly dependent, or "
                "the weights too uneven. Standardise x, or use fewer columns."
            )
    # The residuals date from before the last step, which is small enough for floats.
    for rows, block in _transposed_blocks(problem):
        e[rows] -= step @ ((block - problem.centre[:, None]) / unit[:, None])[:-1]
    return high, low, e


def _exact_gradient(
    problem: Problem, unit: np.ndarray, v: dd.Pair
) -> tuple[np.ndarray, np.ndarray]:
    """Return e = Tv and TᵀWe, where T is the centred table, measured in units."""
    residuals = np.empty(len(problem.y))
    gradient, carry = np.zeros((2, len(unit)))
    for rows, block in _transposed_blocks(problem):
        block /= unit[:, None]
        high, low = dd.two_sum(block, (-problem.centre / unit)[:, None])
        if problem.x.low is not None:
            x = slice(problem.first, -1)
            low[x] += problem.x.low(rows) / unit[x, None]
        parts = dd.slices(high, low)
        e = dd.dot(v, parts)
        residuals[rows] = e[0]
        if problem.weights is not None:
            product, error = dd.two_product(problem.weights[rows], e[0])
            e = product, error + problem.weights[rows] * e[1]
        share, error = dd.dot(e, [part.T for part in parts])
        gradient, rounding = dd.two_sum(gradient, share)
        carry += error + rounding
    return residuals, (gradient + carry)[:-1]


def _transposed_blocks(problem: Problem) -> Iterator[tuple[slice, np.ndarray]]:
    """Yield a slice of rows, with [1, x, y] there, transposed."""
    width, m = len(problem.centre), len(problem.y)
    # Rows a power of two apart would all compete for the same lines of the cache.
    length = min(max(BLOCK // width, 4 * width), dd.LONGEST_SUM - 8)
    for start in range(0, m, length):
        rows = slice(start, start + length)
        block = np.empty((width, min(length, m - start)))
        block[: problem.first] = 1.0
        block[problem.first : -1] = problem.x.values[rows].T
        block[-1] = problem.y[rows]
        yield rows, block
