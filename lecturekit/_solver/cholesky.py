"""The fast path: Cholesky on the Gram matrix, then iterative refinement in floats."""

import math

import numpy as np

from lecturekit._inputs import EPSILON
from lecturekit._solver import rank
from lecturekit._solver.double_double import two_sum
from lecturekit._solver.problem import MOST_ROWS, Answer, Problem, centred_blocks

# A column's variance inflation is (its length / its distance from the others' span)².
SAFE_INFLATION = 1e6  # the standard errors lose up to six digits
CORRELATED = 50  # past this inflation, R⁻¹ would magnify the rounding of long sums
MOST_STEPS = 3  # a safe inflation gains ten digits a step, so more would not help
ONES = np.ones(MOST_ROWS)  # BLAS finds a product with ones sooner than NumPy a sum


def solve(problem: Problem) -> Answer | None:
    """Return the answer, or None if this path is unsafe for the problem."""
    y, residuals = np.empty((2, len(problem.y)))  # one allocation is quicker than two
    gram = _gram(problem, y, residuals)
    size = np.sqrt(gram.diagonal())
    if not ((size > 1e-100) & (size < 1e100)).all():  # squares may have left the range
        return None
    try:
        r = np.linalg.cholesky(gram[:-1, :-1] + np.diag(problem.penalty)).T
        root = rank.invert(problem, r, np.sqrt(size[:-1] ** 2 + problem.penalty))
    except (np.linalg.LinAlgError, rank.DependentColumns):
        return None
    inflation = np.square(root * size[:-1, None]).sum(axis=1).max()
    if inflation > SAFE_INFLATION:
        return None

    explained = gram[-1, :-1] @ root
    coef = step = root @ explained
    # No method in plain floats pins the fitted values down more closely than this.
    misfit = math.sqrt(inflation * abs(gram[-1, -1] - explained @ explained))
    enough = 4 * EPSILON * (np.abs(coef) @ size[:-1] + size[-1] + misfit)
    for _ in range(MOST_STEPS):
        # The length of change is how far the next step will move the fitted values.
        change = _take_step(problem, step, residuals, root, inflation > CORRELATED)
        change -= (problem.penalty * coef) @ root
        step = root @ change
        coef, low = two_sum(coef, step)
        if np.linalg.norm(change) <= enough:
            return Answer((coef, low), root, size[:-1], y, residuals)
    return None


def _gram(problem: Problem, y_copy: np.ndarray, dy: np.ndarray) -> np.ndarray:
    """Return the weighted Gram matrix of the centred table. Fill in y_copy and dy."""
    centre, weights = problem.centre, problem.weights
    ox = oy = xx = xy = yy = 0.0  # "o" stands for the column of ones
    for rows, x in centred_blocks(problem.x.values, centre[problem.first : -1]):
        y_copy[rows] = problem.y[rows]
        one, y = ONES[: len(x)], np.subtract(y_copy[rows], centre[-1], out=dy[rows])
        if weights is not None:
            one = np.sqrt(weights[rows])
            x, y = x * one[:, None], y * one
        ox += one.dot(x)
        oy += one.dot(y)
        xx += x.T.dot(x)
        xy += y.dot(x)
        yy += y.dot(y)
    oo = len(dy) if weights is None else weights.sum()
    top, bottom = np.hstack([oo, ox, oy]), np.hstack([oy, xy, yy])
    gram = np.vstack([top, np.column_stack([ox, xx, xy]), bottom])
    return gram if problem.first else gram[1:, 1:]


def _take_step(
    problem: Problem,
    step: np.ndarray,
    residuals: np.ndarray,
    root: np.ndarray,
    correlated: bool,
) -> np.ndarray:
    """Take a step's fitted values off the residuals e, and return Qᵀe = R⁻ᵀAᵀWe."""
    first, weights = problem.first, problem.weights
    constant, slopes = step[:first].sum(), step[first:]
    change, gradient = np.zeros((2, len(step)))
    by_ones, by_x = 0.0, gradient[first:]
    for rows, dx in centred_blocks(problem.x.values, problem.centre[first:-1]):
        e = residuals[rows]
        e -= dx.dot(slopes)
        e -= constant
        if weights is not None:
            e = e * weights[rows]
        if correlated:
            change += e @ (dx @ root[first:] + root[:first].sum(axis=0))
        else:
            by_ones += e.dot(ONES[: len(e)])
            by_x += e.dot(dx)
    gradient[:first] = by_ones
    return change + gradient @ root
