"""The whole method in plain NumPy, written to be read.

``A`` is an array with a row for each observation and a column for each coefficient.
For an intercept, give it a column of ones. Nothing here checks its input or hurries:
``lk.fit`` does both, and the tests hold it to these answers.
"""

from fractions import Fraction

import numpy as np
from numpy.typing import ArrayLike


def solve_normal(A: np.ndarray, y: np.ndarray) -> np.ndarray:
    """Solve the normal equation AᵀAw = Aᵀy (equation 12.8, in chapter 2)."""
    return np.linalg.solve(A.T @ A, A.T @ y)


def solve_qr(A: np.ndarray, y: np.ndarray) -> np.ndarray:
    """Find the same w from Rw = Qᵀy, where A = QR (chapter 22).

    This never forms AᵀA, which would put twice as many digits at risk.
    """
    Q, R = np.linalg.qr(A)
    return np.linalg.solve(R, Q.T @ y)


def solve_weighted(A: np.ndarray, y: np.ndarray, weights: np.ndarray) -> np.ndarray:
    """Minimise Σ weightᵢ eᵢ², where e = y - Aw (equation 12.7, and chapter 20).

    Multiplying a row by √weight multiplies its squared residual by the weight.
    """
    root = np.sqrt(weights)
    return solve_qr(A * root[:, np.newaxis], y * root)


def solve_ridge(A: np.ndarray, y: np.ndarray, ridge: ArrayLike) -> np.ndarray:
    """Minimise Σ eᵢ² + Σ ridgeⱼ wⱼ² (chapter 11).

    ``ridge`` is one number, or one for each column, with 0 for an intercept. The
    penalty is the misfit of extra rows, each of which asks one coefficient to be 0.
    """
    n = A.shape[1]
    extra_rows = np.sqrt(ridge) * np.eye(n)
    return solve_qr(np.vstack([A, extra_rows]), np.concatenate([y, np.zeros(n)]))


def standard_errors(A: np.ndarray, y: np.ndarray) -> np.ndarray:
    """Return the square roots of the diagonal of σ̂² (AᵀA)⁻¹ (chapter 12).

    AᵀA = RᵀR, so that diagonal holds the squared lengths of the rows of R⁻¹.
    """
    m, n = A.shape
    e = y - A @ solve_qr(A, y)
    sigma = np.sqrt(e @ e / (m - n))
    _, R = np.linalg.qr(A)
    return sigma * np.linalg.norm(np.linalg.inv(R), axis=1)


def solve_refined(A: np.ndarray, y: np.ndarray, steps: int = 4) -> np.ndarray:
    """Win back the digits that rounding cost, by iterative refinement (chapter 22).

    Each step fits the residual e, from RᵀR change = Aᵀe, and adds that fit to w.
    Aᵀe is a sum of large terms that cancel, so it is worked out in fractions, which
    round nothing. ``A`` and ``y`` may hold fractions themselves.
    """
    exact = np.frompyfunc(Fraction, 1, 1)  # makes a Fraction of every entry
    _, R = np.linalg.qr(A.astype(float))
    w = exact(solve_qr(A.astype(float), y.astype(float)))
    for _ in range(steps):
        e = exact(y) - exact(A) @ w
        right_side = (exact(A).T @ e).astype(float)
        change = np.linalg.solve(R, np.linalg.solve(R.T, right_side))
        w = w + exact(change)
    return w.astype(float)
