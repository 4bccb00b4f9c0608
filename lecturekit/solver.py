"""Least squares: factor the columns, solve, then correct the solution's errors.

The fast path factors the sums of products, and gives up if that is unsafe. The
careful path factors the columns by QR, and finds the errors in extra precision.
Both work on [1, x, y] less a centre, a cache-sized block of rows at a time.
"""

import math
from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import Any, NamedTuple

import numpy as np

from lecturekit import exact
from lecturekit._inputs import EPSILON

BLOCK = 2**15  # entries in a block; a problem no larger always takes the careful path
MOST_ROWS = 10_000  # OpenBLAS shares longer sums between threads, often at a loss
# A column's inflation is (its length / its distance from the others' span)².
SAFE_INFLATION = 1e6  # the fast path's standard errors lose up to six digits
CORRELATED = 50  # past this inflation, R⁻¹ would magnify the rounding of long sums
# Where to sample rows, from 0 to 1: spread evenly, but in step with no period.
SAMPLE = np.arange(256) * 0.618034 % 1


class Problem(NamedTuple):
    """Minimise Σ weightᵢ (yᵢ - b - xᵢ·w)² + ridge ‖w‖², with b = 0 if no intercept."""

    x: np.ndarray
    y: np.ndarray
    weights: np.ndarray | None  # positive, and at most about 1
    intercept: bool
    ridge: float
    relative_error: np.ndarray  # of each column's entries
    absolute_error: np.ndarray
    x_low: Callable[[slice], np.ndarray] | None = None  # what rounding took from x


class Solution(NamedTuple):
    """The model y - centre[-1] ≈ ([1, x] - centre[:-1]) @ coef; no 1, no intercept."""

    centre: np.ndarray
    coef: exact.Pair
    root: np.ndarray  # R⁻¹, so that coef has covariance sigma² root @ root.T
    y: np.ndarray  # a copy, which the caller cannot change
    residuals: np.ndarray


class DependentColumns(ValueError):
    """Its argument lists the columns of x at fault."""


def solve(problem: Problem) -> Solution:
    """Solve by the fast path if the problem is large and that is safe."""
    y, residuals = np.empty((2, len(problem.y)))  # one allocation is quicker than two
    y[:] = problem.y
    centre = _centre(problem)
    large = len(y) * len(centre) > BLOCK
    found = _solve_fast(problem, centre, residuals) if large else None
    coef, root = found or _solve_carefully(problem, centre, residuals, large)
    return Solution(centre, coef, root, y, residuals)


def uncentred(solution: Solution) -> exact.Pair:
    """Return ``coef`` with its first entry moved from the centre to x = 0."""
    high, low = (part.copy() for part in solution.coef)
    shift = -solution.centre[:-1]
    products, errors = exact.two_product(shift, high)
    parts = solution.centre[-1:], high[:1], low[:1], products, errors + shift * low
    terms = np.concatenate(parts).tolist()
    size = sum(map(abs, terms))
    total = math.fsum(terms) if math.isfinite(size) else math.nan
    if abs(total) <= exact.NEGLIGIBLE * size:
        total, terms = 0.0, []
    high[0], low[0] = total, math.fsum([*terms, -total])
    return high, low


def _centre(problem: Problem) -> np.ndarray:
    """Pick from each column an entry near its mean, judged from a sample of rows."""
    x, y, weights = problem[:3]
    if not problem.intercept:
        return np.zeros(x.shape[1] + 1)
    rows = (SAMPLE[: len(y)] * len(y)).astype(int)
    share = np.ones(len(rows))
    if weights is not None:
        rows = np.append(rows, weights.argmax())
        share = weights[rows]
    sample = np.zeros((len(rows), x.shape[1] + 2))
    sample[:, 1:-1], sample[:, -1] = x[rows], y[rows]
    nearest = np.abs(sample - share @ sample / share.sum()).argmin(axis=0)
    return sample[nearest, np.arange(len(nearest))]


def _penalty(problem: Problem) -> np.ndarray:
    """Return the ridge on each coefficient: none on the intercept."""
    return np.array([0.0] * problem.intercept + [problem.ridge] * problem.x.shape[1])


def _invert(problem: Problem, centre: np.ndarray, r: np.ndarray) -> np.ndarray:
    """Return R⁻¹, unless a column lies within its own error of the others' span."""
    first, size = int(problem.intercept), np.hypot.reduce(r, axis=0)
    # Our own rounding grows with the length of the sums, which a block limits.
    noise = EPSILON * min(400 + len(problem.y), exact.LONGEST_SUM) * size
    if not problem.ridge:
        weight = len(problem.y) if problem.weights is None else problem.weights.sum()
        relative = problem.relative_error
        error = relative * np.abs(centre[first:-1]) + problem.absolute_error
        noise[first:] += 2 * (relative * size[first:] + error * weight**0.5)
    if (alone := size <= noise).any():
        raise DependentColumns([alone.argmax() - first])
    with suppress(np.linalg.LinAlgError):
        root = np.linalg.inv(r)
        # The distance of a column from the others' span is 1 / ‖its row of R⁻¹‖.
        if np.square(root * noise[:, None]).sum(axis=1).max() < 1:
            return root
    # The last singular vector is the combination of columns that comes nearest to 0.
    part = np.abs(np.linalg.svd(r / noise)[2][-1] * size / noise)[first:]
    raise DependentColumns(np.flatnonzero(part >= 1e-4 * part.max()).tolist())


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


def _gram(problem: Problem, centre: np.ndarray, dy: np.ndarray) -> np.ndarray:
    """Return the weighted sums of products of [1, x, y] - centre, and fill in dy."""
    ones, weights = np.ones(MOST_ROWS), problem.weights
    oo = ox = oy = xx = xy = yy = 0.0  # "o" stands for the column of ones
    for rows, x in centred_blocks(problem.x, centre[int(problem.intercept) : -1]):
        one, y = ones[: len(x)], np.subtract(problem.y[rows], centre[-1], out=dy[rows])
        if weights is not None:
            one = np.sqrt(weights[rows])
            x, y = x * one[:, None], y * one
        oo += one.dot(one)
        ox += one.dot(x)
        oy += one.dot(y)
        xx += x.T.dot(x)
        xy += y.dot(x)
        yy += y.dot(y)
    middle = np.column_stack([ox, xx, xy])
    return np.vstack([np.r_[oo, ox, oy], middle, np.r_[oy, xy, yy]])


def _solve_fast(
    problem: Problem, centre: np.ndarray, residuals: np.ndarray
) -> tuple[exact.Pair, np.ndarray] | None:
    """Fill in the residuals and return (coef, root), or None if that is unsafe."""
    x, weights, first = problem.x, problem.weights, int(problem.intercept)
    gram, terms = _gram(problem, centre, residuals), slice(1 - first, -1)
    size = np.sqrt(gram.diagonal())
    if not ((size > 1e-100) & (size < 1e100)).all():  # squares may have left the range
        return None
    penalty = _penalty(problem)
    try:
        r = np.linalg.cholesky(gram[terms, terms] + np.diag(penalty)).T
        root = _invert(problem, centre, r)
    except (np.linalg.LinAlgError, DependentColumns):
        return None
    inflation = np.square(root * size[terms, None]).sum(axis=1).max()
    if inflation > SAFE_INFLATION:
        return None

    explained = gram[-1, terms] @ root
    coef = step = root @ explained
    # No method in plain floats pins the fitted values down more closely than this.
    misfit = math.sqrt(inflation * abs(gram[-1, -1] - explained @ explained))
    enough = 4 * EPSILON * (np.abs(coef) @ size[terms] + size[-1] + misfit)
    for _ in range(3):
        # The length of change is how far the next step will move the fitted values.
        change, ones = -(penalty * coef) @ root, np.ones(MOST_ROWS)
        constant, slopes = step[:first].sum(), step[first:]
        total, gradient = 0.0, np.zeros(x.shape[1])
        for rows, dx in centred_blocks(x, centre[first:-1]):
            e = residuals[rows]
            e -= dx.dot(slopes)
            e -= constant
            e = e if weights is None else e * weights[rows]
            if inflation > CORRELATED:
                change += e @ (dx @ root[first:] + root[:first].sum(axis=0))
            else:
                total += e.dot(ones[: len(e)])
                gradient += e.dot(dx)
        change += np.append(total, gradient)[1 - first :] @ root
        step = root @ change
        coef, low = exact.two_sum(coef, step)
        if np.linalg.norm(change) <= enough:
            return (coef, low), root
    return None


def _transposed_blocks(problem: Problem) -> Iterator[tuple[slice, np.ndarray]]:
    """Yield a slice of rows, with [1, x, y] there, transposed."""
    width, m = problem.intercept + problem.x.shape[1] + 1, len(problem.y)
    length = min(max(BLOCK // width, 4 * width), exact.LONGEST_SUM - 8)
    for start in range(0, m, length):
        rows = slice(start, start + length)
        block = np.empty((width, min(length, m - start)))
        block[0] = 1.0
        block[int(problem.intercept) : -1] = problem.x[rows].T
        block[-1] = problem.y[rows]
        yield rows, block


def _exact_gradient(
    problem: Problem, centre: np.ndarray, unit: np.ndarray, v: exact.Pair
) -> tuple[np.ndarray, np.ndarray]:
    """Return e = Tv and TᵀWe in extra precision; T is ([1, x, y] - centre) / unit."""
    residuals, gradient, carry = np.empty(len(problem.y)), 0.0, 0.0
    for rows, block in _transposed_blocks(problem):
        block /= unit[:, None]
        high, low = exact.two_sum(block, (-centre / unit)[:, None])
        if problem.x_low:
            columns = slice(int(problem.intercept), -1)
            low[columns] += problem.x_low(rows) / unit[columns, None]
        parts = exact.slices(high, low)
        e = exact.dot(v, parts)
        residuals[rows] = e[0]
        if problem.weights is not None:
            product, error = exact.two_product(problem.weights[rows], e[0])
            e = product, error + problem.weights[rows] * e[1]
        share, error = exact.dot(e, [part.T for part in parts])
        gradient, rounding = exact.two_sum(gradient, share)
        carry += error + rounding
    return residuals, np.add(gradient, carry)[:-1]


def _solve_carefully(
    problem: Problem, centre: np.ndarray, residuals: np.ndarray, large: bool
) -> tuple[exact.Pair, np.ndarray]:
    """Fill in the residuals and return (coef, root)."""
    # A ridge is the same as extra rows, each of which asks one coefficient to be 0.
    penalty = _penalty(problem)
    largest = np.sqrt([*penalty, 0.0])
    r: Any = np.diag(largest)
    for rows, block in _transposed_blocks(problem):
        block -= centre[:, None]
        largest = np.maximum(largest, np.abs(block).max(axis=1))
        if problem.weights is not None:
            block *= np.sqrt(problem.weights[rows])
        r = np.linalg.qr(np.concatenate([r.T, block], axis=1).T, mode="r")
    root = _invert(problem, centre, r[:-1, :-1])

    # From here on, each column is measured in a unit that keeps its entries below 1.
    unit = exact.power_of_two(largest)
    inverse, penalty = root * unit[:-1, None], penalty / unit[:-1] / unit[:-1]
    high, low = np.ones(len(unit)), np.zeros(len(unit))  # the pair [-coef, 1]
    high[:-1] = np.linalg.solve(r[:-1, :-1] / unit[:-1], r[:-1, -1] / -unit[-1])
    # Each step leaves about this fraction of the error that it set out to correct.
    shrink = EPSILON * np.abs(inverse).sum() * len(problem.y) ** 0.5
    for _ in range(1 if large else 12):
        e, gradient = _exact_gradient(problem, centre, unit, (high, low))
        step = inverse @ ((gradient + penalty * high[:-1]) @ inverse)
        high[:-1], low[:-1] = exact.two_sum(high[:-1], low[:-1] - step)
        negligible = exact.NEGLIGIBLE * np.abs(high).sum()
        if 100 * shrink * np.abs(step).max() <= negligible:
            break
    for rows, block in _transposed_blocks(problem):  # e has yet to see the last step
        e[rows] -= step @ ((block - centre[:, None]) / unit[:, None])[:-1]
    if not problem.ridge:
        zero = np.abs(high) <= negligible
        high[zero] = low[zero] = 0.0
        e *= np.abs(e).max() > negligible
    residuals[:] = e * unit[-1] + 0.0  # adding 0.0 turns -0.0 into 0.0
    scale = -unit[-1] / unit[:-1]
    return (high[:-1] * scale + 0.0, low[:-1] * scale), root
