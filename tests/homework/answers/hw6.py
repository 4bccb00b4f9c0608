"""Homework 6 answered in other ways than the master's, and answered wrongly."""

import numpy as np
import pandas as pd
import sympy as sp
from scipy.fft import dct


def trade(margin, wrong):
    ranked = pd.Series(wrong, index=margin).sort_index(ascending=False)
    return np.linspace(0, 1, len(wrong) + 1)[1:], ranked.expanding().mean().to_numpy()


def dots(ax, x, y):
    ax.scatter(x, y)
    ax.set(xlabel="kept", ylabel="misread")


def cosine_matrix(N):
    return dct(np.eye(N), norm="ortho")


def how_many(theta, share):
    squares, count = sorted(theta**2), 0
    allowed = (1 - share) * sum(squares)
    while sum(squares) > allowed:
        squares.pop()
        count += 1
    return count


def distance_bounds(d, r, s):
    return [d * d + sp.Abs(s - r) ** 2, sp.expand(d * d + (s + r) ** 2)]


def best_columns(rows, k):
    return np.linalg.svd(rows.T)[0][:, :k] * (-1) ** np.arange(k)


def misfits(matrices, pictures):
    whole = np.sum(pictures**2, axis=1)
    losses = {
        j: whole - np.sum((pictures @ A) ** 2, axis=1) for j, A in enumerate(matrices)
    }
    return pd.DataFrame(losses).clip(lower=0) ** 0.5


def draw_trade(ax, margin, wrong):
    dots(ax, *np.multiply(100, trade(margin, wrong)))


# The test whose marks are lost, words from its hint, and the wrong answer.
MISTAKES = [
    (
        "cosine_matrix-check",
        "the columns are orthogonal, but not yet",
        lambda N: cosine_matrix(N) * np.sqrt([N] + [N / 2] * (N - 1)),
    ),
    (
        "cosine_matrix-check",
        "the constant column needs a different scale",
        lambda N: cosine_matrix(N) * np.sqrt([2] + [1] * (N - 1)),
    ),
    ("cosine_matrix-check", "a column, not a row", lambda N: cosine_matrix(N).T),
    (
        "how_many-check",
        "this stops one short; a position counts",
        lambda theta, share: how_many(theta, share) - 1,
    ),
    (
        "how_many-check",
        "this keeps the first coefficients, not the",
        lambda theta, share: 1 + sum(np.cumsum(theta**2) < share * theta @ theta),
    ),
    (
        "how_many-check",
        "a large negative coefficient is worth as",
        lambda theta, share: (
            1 + sum(np.cumsum(np.sort(theta)[::-1] ** 2) < share * theta @ theta)
        ),
    ),
    (
        "how_many-check",
        "this adds up sizes, not squares",
        lambda theta, share: how_many(np.sqrt(abs(theta)), share),
    ),
    (
        "distance_bounds-check",
        "give squared distances",
        lambda d, r, s: [sp.sqrt(bound) for bound in distance_bounds(d, r, s)],
    ),
    (
        "distance_bounds-check",
        "unequal residuals cannot cancel",
        lambda d, r, s: (d**2, d**2 + (r + s) ** 2),
    ),
    (
        "distance_bounds-check",
        "each residual is orthogonal to the columns,",
        lambda d, r, s: [d**2 + r**2 + s**2] * 2,
    ),
    (
        "best_columns-check",
        "this subtracts the mean picture",
        lambda rows, k: best_columns(rows - rows.mean(axis=0), k),
    ),
    (
        "best_columns-check",
        "each direction should be a column, not",
        lambda rows, k: best_columns(rows, k).T,
    ),
    (
        "best_columns-check",
        "the most important column comes first",
        lambda rows, k: best_columns(rows, k)[:, ::-1],
    ),
    (
        "misfits-check",
        "these are squared lengths",
        lambda matrices, pictures: misfits(matrices, pictures) ** 2,
    ),
    (
        "misfits-check",
        "these are the lengths of the fitted",
        lambda matrices, pictures: np.transpose(
            [np.linalg.norm(pictures @ A, axis=1) for A in matrices]
        ),
    ),
    (
        "misfits-check",
        "each picture should have a row, not",
        lambda matrices, pictures: misfits(matrices, pictures).T,
    ),
    (
        "draw_trade-check",
        "closest calls first",
        lambda ax, margin, wrong: draw_trade(ax, -margin, wrong),
    ),
    (
        "draw_trade-check",
        "divides by all",
        lambda ax, margin, wrong: dots(
            ax,
            100 * trade(margin, wrong)[0],
            100 * np.prod(trade(margin, wrong), axis=0),
        ),
    ),
    (
        "draw_trade-check",
        "these are fractions",
        lambda ax, margin, wrong: dots(ax, *trade(margin, wrong)),
    ),
]

# Mutants of the master that are still right answers, each with the reason.
HARMLESS = {
    "distance_bounds": {
        "r - s -> s - r": "the sign is lost in the square",
    },
    "best_columns": {
        "full_matrices=False -> full_matrices=True": "the extra rows go unused",
        "np.linalg.svd(rows, full_matrices=False) -> np.linalg.svd(rows)": "the same",
    },
    "misfits": {
        "pictures - pictures @ A @ A.T -> pictures @ A @ A.T - pictures": (
            "the sign is lost in the square"
        ),
    },
    "draw_trade": {
        "len(margin) -> len(wrong)": "the two are equally long",
    },
}
