"""Exact answers to least-squares problems, and a count of correct digits."""

import math
from fractions import Fraction

import numpy as np
from numpy.typing import ArrayLike


def digits(found: ArrayLike, truth: ArrayLike) -> float:
    """Return the correct digits, 0 to 15, of the worst entry (absolute, if it is 0)."""
    found, truth = np.asarray(found, float), np.asarray(truth, float)
    error = np.max(np.abs(found - truth) / np.where(truth == 0, 1, np.abs(truth)))
    return float(0.0 - np.log10(np.clip(error, 1e-15, 1)))


def _whole_numbers(values: np.ndarray) -> tuple[np.ndarray, int]:
    """Return numerators over one denominator, which add up faster than Fractions."""
    tops, bottoms = np.frompyfunc(lambda v: v.as_integer_ratio(), 1, 2)(values)
    common = math.lcm(*set(bottoms.flat))
    return tops * (common // bottoms), common


def exact_solution(
    a: np.ndarray,
    y: np.ndarray,
    weights: np.ndarray | None = None,
    penalty: ArrayLike = 0,
) -> np.ndarray:
    """Solve the normal equation in Fractions, with no rounding at all."""
    table, unit = _whole_numbers(np.column_stack([a, y]))
    w, w_unit = _whole_numbers(np.ones(len(a)) if weights is None else weights)
    system = (table[:, :-1].T * w) @ table * Fraction(1, unit**2 * w_unit)
    for j, ridge in enumerate(np.broadcast_to(penalty, len(system)).tolist()):
        system[j, j] += Fraction(ridge)
    for j in range(len(system)):
        pivot = system[j] / system[j, j]
        system -= np.outer(system[:, j], pivot)
        system[j] = pivot
    return system[:, -1]
