"""Homework 7 answered in other ways than the master's, and answered wrongly."""

import numpy as np
import pandas as pd
import sympy as sp
from scipy import stats

import lecturekit as lk


def home_matrix(table):
    size = np.log(table.area) - np.log(1500)
    columns = pd.DataFrame({"ones": 1, "size": size}, index=table.index)
    return columns.assign(
        age=0.1 * table.sold - 0.1 * table.built,
        town=table.kind.eq("townhouse"),
        two=table.kind.eq("two-family"),
        size_town=size.where(table.kind == "townhouse", 0),
        size_two=size.where(table.kind == "two-family", 0),
    )


def premium(step, tilt, area):
    return 100 * sp.exp(step + tilt * sp.log(area / 1500)) - 100


def left_out(A, y):
    Q = np.linalg.qr(A).Q
    return (y - Q @ (Q.T @ y)) / (1 - np.sum(Q**2, axis=1))


def gain(before, after):
    savings = (before - after) * (before + after)
    return np.array([np.mean(savings), stats.sem(savings)])


def shrunk(n, mean, penalty):
    return mean - mean / (1 + n / penalty)


def draw_quantiles(ax, residuals):
    normal = stats.norm.ppf((stats.rankdata(residuals) - 0.5) / len(residuals))
    ax.scatter(normal, residuals)
    ax.axline((0, 0), slope=lk.rms(residuals))
    ax.set(xlabel="normal", ylabel="ours")


def robust_error(A, y, v):
    inverse = np.linalg.inv(A.T @ A)
    covariance = inverse @ A.T @ np.diag(left_out(A, y) ** 2) @ A @ inverse
    return np.sqrt(v @ covariance @ v)


def residuals(A, y):
    return lk.fit(A, y, intercept=False).residuals


def quantile_dots(ax, across, up):
    ax.scatter(across, up)
    ax.set(xlabel="normal", ylabel="ours")


def middles(N):
    return stats.norm.ppf((np.arange(N) + 0.5) / N)


# The test whose marks are lost, words from its hint, and the wrong answer.
MISTAKES = [
    (
        "home_matrix-check",
        "whichever kinds occur",
        lambda table: pd.get_dummies(table[["area", "kind"]], drop_first=True),
    ),
    (
        "home_matrix-check",
        "divide the area by 1500",
        lambda table: home_matrix(table.assign(area=1500 * table.area)),
    ),
    (
        "home_matrix-check",
        "natural logarithm",
        lambda table: home_matrix(
            table.assign(area=1500 * (table.area / 1500) ** np.log10(np.e))
        ),
    ),
    (
        "home_matrix-check",
        "in decades",
        lambda table: home_matrix(table).eval("age = 10 * age"),
    ),
    (
        "premium-check",
        "only for small",
        lambda s, t, area: 100 * (s + t * sp.log(area / 1500)),
    ),
    ("premium-check", "how much more", lambda s, t, area: premium(s, t, area) + 100),
    ("premium-check", "depends on the area", lambda s, t, area: premium(s, 0, area)),
    ("premium-check", "constant factor", lambda s, t, area: premium(s, t, area) / 100),
    ("left_out-check", "saw every row", residuals),
    (
        "left_out-check",
        "makes its residual larger",
        lambda A, y: residuals(A, y) ** 2 / left_out(A, y),
    ),
    (
        "gain-check",
        "spread of the savings",
        lambda e, d: gain(e, d) * [1, len(e) ** 0.5],
    ),
    (
        "gain-check",
        "divide by N − 1",
        lambda e, d: (gain(e, d)[0], np.std(e**2 - d**2) / len(e) ** 0.5),
    ),
    (
        "gain-check",
        "same homes",
        lambda e, d: (gain(e, d)[0], np.hypot(stats.sem(e**2), stats.sem(d**2))),
    ),
    ("gain-check", "should be positive", lambda e, d: gain(d, e)),
    ("shrunk-check", "the penalty is missing", lambda n, mean, penalty: mean),
    ("shrunk-check", "many sales", lambda n, mean, penalty: mean / (1 + penalty)),
    ("shrunk-check", "add up to", lambda n, mean, penalty: mean / (n + penalty)),
    (
        "draw_quantiles-check",
        "sort the residuals",
        lambda ax, e: quantile_dots(ax, middles(len(e)), e),
    ),
    (
        "draw_quantiles-check",
        "these are the shares",
        lambda ax, e: quantile_dots(ax, stats.norm.cdf(middles(len(e))), np.sort(e)),
    ),
    (
        "draw_quantiles-check",
        "slope of 1",
        lambda ax, e: [
            quantile_dots(ax, middles(len(e)), np.sort(e)),
            ax.axline((0, 0), slope=1),
        ],
    ),
    (
        "robust_error-check",
        "the usual standard error",
        lambda A, y, v: (
            lk.fit(A, y, intercept=False).sigma * np.linalg.norm(v @ np.linalg.pinv(A))
        ),
    ),
    (
        "robust_error-check",
        "ordinary residuals",
        lambda A, y, v: np.linalg.norm(v @ np.linalg.pinv(A) * residuals(A, y)),
    ),
    ("robust_error-check", "take its root", lambda A, y, v: robust_error(A, y, v) ** 2),
]

# Mutants of the master that are still right answers, each with the reason.
HARMLESS = {
    "robust_error": {
        "1 - whole.leverage -> whole.leverage - 1": "the sign is lost in the square",
    },
}
