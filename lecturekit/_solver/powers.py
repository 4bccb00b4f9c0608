"""What a Polynomial is solved in, since the plain powers of a year are nearly alike."""

import math
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Self

import numpy as np

from lecturekit._solver import double_double as dd
from lecturekit.bases import Polynomial


@dataclass(frozen=True)
class ShiftedPowers(Polynomial):
    """The powers of u = (t - centre) / unit.

    Without an intercept they are t, tu, tu², …, which vanish at t = 0 as they must.
    """

    intercept: bool
    centre: float = 0.0
    unit: float = 1.0

    def centred_on(self, t: np.ndarray) -> Self:
        """Return the powers of a u that stays between -1 and 1 for these t."""
        low, high = t.min(), t.max()
        unit = float(dd.power_of_two((high - low) / 2))
        return replace(self, centre=(low + high) / 2, unit=unit)

    def inverse(self) -> Self:
        """Return the powers whose `expand` undoes this one's."""
        return replace(self, centre=-self.centre / self.unit, unit=1 / self.unit)

    def _fill(self, functions: np.ndarray, t: np.ndarray) -> None:
        u = (t - self.centre) / self.unit
        functions[:1] = u if self.intercept else t
        for k in range(1, self.degree):
            np.multiply(functions[k - 1], u, out=functions[k])

    def rounding(self, t: np.ndarray) -> np.ndarray:
        """Return what rounding took from the columns, transposed."""
        u, u_low = dd.two_sum(t / self.unit, np.array(-self.centre / self.unit))
        power, low = u if self.intercept else t, np.empty((self.degree, len(t)))
        low[:1] = u_low if self.intercept else 0.0
        for k in range(1, self.degree):
            product, error = dd.two_product(power, u)
            power, low[k] = product, error + power * u_low + low[k - 1] * u
        return low

    def expansion(self) -> np.ndarray:
        """Return the matrix of Fractions that turns coefficients into those of t."""
        n = self.degree + 1 if self.intercept else self.degree
        shift, unit = Fraction(-self.centre), Fraction(self.unit)
        matrix = np.zeros((n, n), dtype=object)
        for k in range(n):
            for j in range(k + 1):  # the binomial theorem
                matrix[j, k] = math.comb(k, j) * shift ** (k - j) / unit**k
        return matrix

    def expand(self, coef: dd.Pair) -> np.ndarray:
        """Return the coefficients of the powers of t, each rounded only once."""
        values = [Fraction(a) + Fraction(b) for a, b in zip(*coef, strict=True)]
        terms = self.expansion() * values
        sums = terms.sum(axis=1).astype(float)
        sizes = np.abs(terms).sum(axis=1).astype(float)
        return np.where(np.abs(sums) > dd.NEGLIGIBLE * sizes, sums, 0.0)
