"""Homework 5 answered in other ways than the master's, and answered wrongly."""

import numpy as np
import sympy as sp
from scipy import stats

import lecturekit as lk


def stderrs(A, y):
    return lk.fit(A, y, intercept=False).table()["stderr"].to_numpy()


def f_test(A, smaller, y):
    loss, small_loss = (np.linalg.lstsq(B, y)[1][0] for B in (A, smaller))
    dropped, freedom = A.shape[1] - smaller.shape[1], len(y) - A.shape[1]
    F = (small_loss / loss - 1) * freedom / dropped
    return [F, 1 - stats.f.cdf(F, dropped, freedom)]


def twin_ridge(N, r, b_1, b_2, penalty):
    gram = N * sp.Matrix([[1, r], [r, 1]]) + penalty * sp.eye(2)
    return sp.Matrix([[1, 1], [1, -1]]) * gram.inv() * sp.Matrix([b_1, b_2])


def penalised(A, y, D, penalty):
    taller = np.vstack([A, np.sqrt(penalty) * D])
    return np.linalg.pinv(taller) @ np.append(y, np.zeros(len(D)))[:, None]


def combination(A, y, v):
    theta, loss, *_ = np.linalg.lstsq(A, y)
    covariance = loss / (len(y) - len(v)) * np.linalg.inv(A.T @ A)
    return np.array([v @ theta, np.sqrt(v @ covariance @ v)])


def interval(estimate, stderr, freedom, level):
    return estimate + stderr * stats.t.ppf([0.5 - level / 2, 0.5 + level / 2], freedom)


def equal_test(A, y, j, k):
    merged = A.copy()
    merged[:, j] += A[:, k]
    return f_test(A, np.delete(merged, k, axis=1), y)


def draw_mixtures(ax, V, power=0.5):
    shares = [step / 40 for step in range(40, -1, -1)]
    ax.plot(shares, [([s, 1 - s] @ V @ [s, 1 - s]) ** power for s in shares])
    ax.set(xlabel="s", ylabel="error")


def with_divisor(A, y, v, divisor):
    return combination(A, y, v) * [1, np.sqrt((len(y) - len(v)) / divisor)]


# The test whose marks are lost, words from its hint, and the wrong answer.
MISTAKES = [
    (
        "twin_ridge-check",
        "the penalty is missing",
        lambda N, r, b_1, b_2, penalty: twin_ridge(N, r, b_1, b_2, 0),
    ),
    (
        "twin_ridge-check",
        "do not multiply the penalty",
        lambda N, r, b_1, b_2, penalty: twin_ridge(N, r, b_1, b_2, N * penalty),
    ),
    (
        "twin_ridge-check",
        "on the diagonal only",
        lambda N, r, b_1, b_2, penalty: twin_ridge(
            N + penalty, (N * r + penalty) / (N + penalty), b_1, b_2, 0
        ),
    ),
    (
        "twin_ridge-check",
        "these are the coefficients themselves",
        lambda N, r, b_1, b_2, penalty: (
            sp.Matrix([[1, 1], [1, -1]]) * twin_ridge(N, r, b_1, b_2, penalty) / 2
        ),
    ),
    (
        "penalised-check",
        "this is plain ridge regression, which ignores",
        lambda A, y, D, penalty: penalised(A, y, np.eye(A.shape[1]), penalty),
    ),
    (
        "penalised-check",
        "the penalty has been squared",
        lambda A, y, D, penalty: penalised(A, y, D, penalty**2),
    ),
    (
        "penalised-check",
        "the penalty has the wrong sign",
        lambda A, y, D, penalty: np.linalg.solve(A.T @ A - penalty * D.T @ D, A.T @ y),
    ),
    (
        "combination-check",
        "the coefficients' errors are not independent",
        lambda A, y, v: (combination(A, y, v)[0], np.linalg.norm(v * stderrs(A, y))),
    ),
    (
        "combination-check",
        "standard errors do not add",
        lambda A, y, v: (combination(A, y, v)[0], abs(v) @ stderrs(A, y)),
    ),
    (
        "combination-check",
        "to estimate the noise",
        lambda A, y, v: with_divisor(A, y, v, len(y)),
    ),
    (
        "combination-check",
        "this is a variance; take its root",
        lambda A, y, v: combination(A, y, v) ** [1, 2],
    ),
    (
        "interval-check",
        "the normal distribution needs a known size",
        lambda estimate, stderr, freedom, level: stats.norm.interval(
            level, estimate, stderr
        ),
    ),
    (
        "interval-check",
        "what the interval leaves out must be",
        lambda estimate, stderr, freedom, level: interval(
            estimate, stderr, freedom, 2 * level - 1
        ),
    ),
    (
        "interval-check",
        "high end comes first",
        lambda *arguments: interval(*arguments)[::-1],
    ),
    (
        "equal_test-check",
        "this tests whether both coefficients are zero",
        lambda A, y, j, k: f_test(A, np.delete(A, [j, k], axis=1), y),
    ),
    (
        "equal_test-check",
        "dropping a column makes its coefficient zero,",
        lambda A, y, j, k: f_test(A, np.delete(A, k, axis=1), y),
    ),
    (
        "equal_test-check",
        "the smaller model has just one coefficient",
        lambda A, y, j, k: np.divide(equal_test(A, y, j, k), [2, 1]),
    ),
    (
        "equal_test-check",
        "chance of a smaller F",
        lambda A, y, j, k: abs(np.subtract([0, 1], equal_test(A, y, j, k))),
    ),
    (
        "equal_test-check",
        "have changed places",
        lambda A, y, j, k: (
            F := equal_test(A, y, j, k)[0],
            stats.f.sf(F, len(y) - A.shape[1], 1),
        ),
    ),
    (
        "draw_mixtures-check",
        "this is the variance",
        lambda ax, V: draw_mixtures(ax, V, power=1),
    ),
    (
        "draw_mixtures-check",
        "share of the first",
        lambda ax, V: draw_mixtures(ax, V[::-1, ::-1]),
    ),
    (
        "draw_mixtures-check",
        "off the diagonal",
        lambda ax, V: draw_mixtures(ax, V * np.eye(2)),
    ),
    (
        "penalised-check",
        "a matrix product needs @",
        lambda A, y, D, penalty: np.linalg.solve(A.T @ A + penalty * D.T * D, A.T @ y),
    ),
    (
        "combination-check",
        "ignores v",
        lambda A, y, v: combination(A, y, np.ones(len(v))),
    ),
    (
        "combination-check",
        "is for a straight line",
        lambda A, y, v: with_divisor(A, y, v, len(y) - 2),
    ),
    (
        "combination-check",
        "not right yet",
        lambda A, y, v: with_divisor(A, y, v, len(v)),
    ),
    (
        "interval-check",
        "one standard error each way",
        lambda estimate, stderr, freedom, level: (estimate - stderr, estimate + stderr),
    ),
    (
        "equal_test-check",
        "do not double it",
        lambda A, y, j, k: np.multiply(equal_test(A, y, j, k), [1, 2]),
    ),
]

# Mutants of the master that are still right answers, each with the reason.
HARMLESS = {
    "equal_test": {
        "A.shape -> y.shape": "the two are equally long",
        "np.sum -> np.mean": "N cancels in the ratio",
    },
    "draw_mixtures": {
        "np.linspace(0, 1, 201) -> np.linspace(0, 1)": "another fine grid",
        "np.linspace(0, 1, 201) -> np.linspace(0, 1, 202)": "another fine grid",
        "np.linspace(0, 1, 201) -> np.linspace(0, 2, 201)": "more of the same curve",
    },
}
