"""Bases: families of functions that turn one variable into several columns.

A basis never changes. A fit keeps its own copy, ``fit.basis``, which remembers the
range that it was fitted on. No basis has a constant column: ``intercept`` gives that.
"""

import math
from dataclasses import dataclass, replace
from numbers import Integral, Real
from typing import Self

import numpy as np
from numpy.typing import ArrayLike

from lecturekit._inputs import read_column

MOST_ENTRIES = 250_000_000  # 2 GB of floats


def _check_count(name: str, count: int, most: int) -> None:
    if not (isinstance(count, Integral) and 0 <= int(count) <= most):
        raise ValueError(f"{name} must be an integer from 0 to {most}, not {count!r}.")


class Basis:
    """What the three bases share."""

    def names(self, variable: str) -> list[str]:
        """Return a name for each column."""
        raise NotImplementedError

    def columns(self, t: ArrayLike) -> np.ndarray:
        """Return a matrix with a row for each value of t and a column a function."""
        t = read_column(t, "t").values[:, 0].astype(float)
        return self.fitted_to(t).evaluate(t)

    def fitted_to(self, t: np.ndarray) -> Self:
        """Return a basis that remembers what it needs of the range of t."""
        return self

    def evaluate(self, t: np.ndarray) -> np.ndarray:
        """Return the columns at an array of floats."""
        count = len(self.names("t"))
        if len(t) * count > MOST_ENTRIES:
            raise ValueError(
                f"{len(t):,} rows of {count:,} basis functions would need more than "
                "2 GB of memory. Use fewer functions or fewer rows."
            )
        functions = np.empty((count, len(t)))
        self._fill(functions, t)
        return functions.T

    def _fill(self, functions: np.ndarray, t: np.ndarray) -> None:
        raise NotImplementedError


@dataclass(frozen=True)
class Polynomial(Basis):
    """The powers t, t², … up to ``degree``, with coefficients in the units of t."""

    degree: int

    def __post_init__(self) -> None:
        _check_count("degree", self.degree, 100)

    def names(self, variable: str) -> list[str]:
        """Return a name for each column, such as ``t^2``."""
        powers = range(1, self.degree + 1)
        return [variable if k == 1 else f"{variable}^{k}" for k in powers]

    def _fill(self, functions: np.ndarray, t: np.ndarray) -> None:
        np.cumprod(np.broadcast_to(t, functions.shape), axis=0, out=functions)


@dataclass(frozen=True)
class Legendre(Basis):
    """The Legendre polynomials P₁, P₂, … up to ``degree``.

    ``domain=(low, high)`` is the range of t that is mapped onto [-1, 1]. By default
    it runs from the least value of t to the greatest.
    """

    degree: int
    domain: tuple[float, float] | None = None

    def __post_init__(self) -> None:
        _check_count("degree", self.degree, 5000)
        if self.domain is not None:
            if np.shape(self.domain) != (2,):
                raise ValueError(f"domain must be (low, high), not {self.domain!r}.")
            low, high = map(float, self.domain)
            if not -math.inf < low < high < math.inf:
                raise ValueError(
                    f"The range of t, {low:g} to {high:g}, can't be mapped onto "
                    "[-1, 1]. Give t distinct values, or pass domain=(low, high)."
                )
            object.__setattr__(self, "domain", (low, high))

    def names(self, variable: str) -> list[str]:
        """Return a name for each column, such as ``P2(t)``."""
        return [f"P{k}({variable})" for k in range(1, self.degree + 1)]

    def fitted_to(self, t: np.ndarray) -> Self:
        """Return a copy whose domain is the range of t, unless it has one."""
        if self.domain is not None:
            return self
        return replace(self, domain=(t.min(), t.max()))

    def _fill(self, functions: np.ndarray, t: np.ndarray) -> None:
        low, high = self.domain or (-1, 1)
        u = ((t - low) - (high - t)) / (high - low)
        functions[:] = np.polynomial.legendre.legvander(u, self.degree).T[1:]


@dataclass(frozen=True)
class Fourier(Basis):
    """sin(ωt), cos(ωt), sin(2ωt), cos(2ωt), … with ω = 2π / ``period``.

    There are ``harmonics`` frequencies. ``cosines=False`` keeps the sines alone.
    """

    harmonics: int
    period: float
    cosines: bool = True

    def __post_init__(self) -> None:
        _check_count("harmonics", self.harmonics, 2500)
        if not (isinstance(self.period, Real) and 0 < self.period < math.inf):
            raise ValueError(f"period must be a positive number, not {self.period!r}.")

    def names(self, variable: str) -> list[str]:
        """Return a name for each column, such as ``sin(2ω t)``."""
        names = []
        for k in range(1, self.harmonics + 1):
            frequency = "ω" if k == 1 else f"{k}ω"
            names.append(f"sin({frequency} {variable})")
            if self.cosines:
                names.append(f"cos({frequency} {variable})")
        return names

    def _fill(self, functions: np.ndarray, t: np.ndarray) -> None:
        # Taking out whole periods first is exact, so a late t keeps its phase.
        period = float(self.period)
        angle = np.fmod(t, period) * (2 * np.pi / period)
        # By Euler's formula, the kth power of this is cos(kωt) + i sin(kωt).
        # Multiplying is far quicker than working out more sines.
        turn = np.exp(1j * angle)
        wave = turn.copy()
        for k in range(self.harmonics):
            if self.cosines:
                functions[2 * k] = wave.imag
                functions[2 * k + 1] = wave.real
            else:
                functions[k] = wave.imag
            wave *= turn
