"""Double-double arithmetic: about twice the digits of a float, from ordinary floats.

A *pair* ``(high, low)`` stands for the unrounded sum ``high + low``.
"""

import numpy as np
from numpy.typing import ArrayLike

Pair = tuple[np.ndarray, np.ndarray]

# Products of two 20-bit slices have 40 bits, so 2¹³ of them add up without rounding.
LONGEST_SUM = 2**13
# Even in pairs, a term this small beside the others cannot be told from zero.
NEGLIGIBLE = 1e-26


def two_sum(a: np.ndarray, b: np.ndarray) -> Pair:
    """Return the rounded sum and its rounding error (Knuth's TwoSum)."""
    total = a + b
    b_kept = total - a
    return total, (a - (total - b_kept)) + (b - b_kept)


def two_product(a: np.ndarray, b: np.ndarray) -> Pair:
    """Return the rounded product and its rounding error (Dekker's TwoProduct)."""
    product = a * b
    (a1, a2), (b1, b2) = _halves(a), _halves(b)
    return product, ((a1 * b1 - product) + a1 * b2 + a2 * b1) + a2 * b2


def _halves(a: np.ndarray) -> Pair:
    """Cut 53 bits into two parts of 26 and a sign (Veltkamp's splitting)."""
    magnified = a * (2.0**27 + 1)
    leading = magnified - (magnified - a)
    return leading, a - leading


def power_of_two(size: ArrayLike) -> np.ndarray:
    """Return the next power of two above ``size``: dividing by it rounds nothing."""
    return np.ldexp(1.0, np.frexp(size)[1])


def slices(high: np.ndarray, low: np.ndarray) -> list[np.ndarray]:
    """Cut a pair of size at most 1 into its first 20 bits, its next 20 and the rest."""
    # Floats near 2³² are 2⁻²⁰ apart, so adding one pushes the later bits off the end.
    first = high + 1.5 * 2.0**32
    first -= 1.5 * 2.0**32
    rest = high - first
    second = rest + 1.5 * 2.0**12
    second -= 1.5 * 2.0**12
    rest -= second
    rest += low
    return [first, second, rest]


def dot(vector: Pair, matrix_slices: list[np.ndarray]) -> Pair:
    """Return vector @ matrix to about 28 digits, by BLAS (the Ozaki scheme)."""
    unit = power_of_two(np.abs(vector[0]).max())
    high, low = vector[0] / unit, vector[1] / unit
    (v1, v2, v3), (a1, a2, a3) = slices(high, low), matrix_slices
    total, error = two_sum(v1 @ a1, v1 @ a2 + v2 @ a1)  # these products are exact
    error += v3 @ a1 + (v2 + v3) @ a2 + high @ a3  # and these are below 2⁻⁴⁰
    return two_sum(total * unit, error * unit)
