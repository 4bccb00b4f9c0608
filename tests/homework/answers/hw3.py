"""Homework 3 answered in other ways than the master's, and answered wrongly."""

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd

import lecturekit as lk


def data_matrix(table):
    return table[["bill_length", "bill_depth", "flipper_length"]].assign(
        chinstrap=table.species.eq("Chinstrap"),
        gentoo=table.species.eq("Gentoo"),
        ones=1,
    )


def standardise_like(training, new):
    _, mean, scale = lk.standardise(training)
    return [list((row - mean) / scale) for row in new]


def mean_square(v, r):
    return (1 - v) ** 2 + 2.0 * v * (1 - r)


def rms_error(A, c, w):
    return lk.rms(A @ w - c)


def skill(c, predicted, training_c):
    rival = sum((x - sum(training_c) / len(training_c)) ** 2 for x in c)
    return float((rival - sum((predicted - c) ** 2)) / rival)


def group_residuals(A, c, groups):
    w = {g: np.linalg.pinv(A[groups != g]) @ c[groups != g] for g in set(groups)}
    return np.array([[c[k] - A[k] @ w[g]] for k, g in enumerate(groups)])


def draw_predictions(ax, predicted, measured, groups):
    means = pd.DataFrame({"x": predicted, "y": measured}).groupby(groups).mean()
    plt.scatter(predicted, measured)
    plt.scatter(means.x, means.y, s=200)
    plt.axline((0, 0), slope=1)
    plt.xlabel("formula")
    plt.ylabel("scales")


def draw_unmarked_means(ax, x, y, groups, joined):
    draw_predictions(ax, x, y, np.zeros(len(x)))
    means = pd.DataFrame({"x": x, "y": y}).groupby(groups).mean()
    for rows in [means] if joined else [means[k : k + 1] for k in range(len(means))]:
        ax.plot(rows.x, rows.y)


# The test whose marks are lost, words from its hint, and the wrong answer.
MISTAKES = [
    (
        "data_matrix-check",
        "the ones come last",
        lambda table: np.roll(data_matrix(table), 1, axis=1),
    ),
    (
        "data_matrix-check",
        "this takes the lengths by position; take",
        lambda table: np.c_[table.iloc[:, 1:4], data_matrix(table).iloc[:, 3:]],
    ),
    (
        "data_matrix-check",
        "whichever species occur",
        lambda table: pd.get_dummies(table, drop_first=True).assign(ones=1),
    ),
    (
        "standardise_like-check",
        "this uses the new rows' own means",
        lambda training, new: (new - new.mean(0)) / new.std(0),
    ),
    (
        "standardise_like-check",
        "this scale divides by m − 1,",
        lambda training, new: (new - training.mean(0)) / training.std(0, ddof=1),
    ),
    (
        "standardise_like-check",
        "each column needs a mean and a",
        lambda training, new: (new - training.mean()) / training.std(),
    ),
    (
        "mean_square-check",
        "multiplying out the square gives two cross",
        lambda v, r: 1 - v * r + v**2,
    ),
    ("mean_square-check", "this is the error of the best", lambda v, r: 1 - r**2),
    ("mean_square-check", "whatever r is", lambda v, r: (r - v) ** 2),
    (
        "rms_error-check",
        "this divides by m − n; RMS",
        lambda A, c, w: np.sqrt(sum((c - A @ w) ** 2) / (len(c) - len(w))),
    ),
    (
        "rms_error-check",
        "this is the mean square; take its",
        lambda A, c, w: np.mean((c - A @ w) ** 2),
    ),
    (
        "rms_error-check",
        "this is the residuals' spread about their",
        lambda A, c, w: np.std(c - A @ w),
    ),
    (
        "rms_error-check",
        "the root covers the division by m",
        lambda A, c, w: np.linalg.norm(c - A @ w) / len(c),
    ),
    (
        "skill-check",
        "this rival knows the mean of the",
        lambda c, predicted, training_c: skill(c, predicted, c),
    ),
    (
        "skill-check",
        "this is the share that remains, not",
        lambda c, predicted, training_c: 1 - skill(c, predicted, training_c),
    ),
    (
        "skill-check",
        "this compares RMS errors; compare squared errors",
        lambda c, predicted, training_c: (
            1 - np.sqrt(1 - skill(c, predicted, training_c))
        ),
    ),
    (
        "group_residuals-check",
        "these come from a fit that saw",
        lambda A, c, groups: c - A @ np.linalg.lstsq(A, c)[0],
    ),
    (
        "group_residuals-check",
        "these are listed group by group, not",
        lambda A, c, groups: np.ravel(group_residuals(A, c, groups))[
            np.argsort(groups, stable=True)
        ],
    ),
    (
        "group_residuals-check",
        "this leaves out one row at a",
        lambda A, c, groups: group_residuals(A, c, np.arange(len(c))),
    ),
    (
        "group_residuals-check",
        "these are the predictions, not the residuals",
        lambda A, c, groups: c - np.ravel(group_residuals(A, c, groups)),
    ),
    (
        "draw_predictions-check",
        "axes are swapped",
        lambda ax, x, y, groups: draw_predictions(ax, y, x, groups),
    ),
    (
        "draw_predictions-check",
        "the groups' means",
        lambda ax, x, y, groups: draw_predictions(ax, x, y, np.zeros(len(x))),
    ),
    (
        "draw_predictions-check",
        "the line of perfect",
        lambda ax, x, y, groups: lk.plot.fit(x, y, lk.fit(x, y), ax).set(
            xlabel="g", ylabel="g"
        ),
    ),
    (
        "data_matrix-check",
        "misspelt",
        lambda table: data_matrix(table).assign(chinstrap=table.species == "chinstrap"),
    ),
    (
        "data_matrix-check",
        "wrong order",
        lambda table: data_matrix(table).iloc[:, [0, 1, 2, 4, 3, 5]],
    ),
    ("mean_square-check", "the mean square of x is 1", lambda v, r: (1 - v * r) ** 2),
    (
        "draw_predictions-check",
        "the groups' means: you drew",
        lambda ax, x, y, groups: draw_unmarked_means(ax, x, y, groups, joined=False),
    ),
    (
        "draw_predictions-check",
        "give each point a marker",
        lambda ax, x, y, groups: draw_unmarked_means(ax, x, y, groups, joined=True),
    ),
    (
        "group_residuals-check",
        "sign is reversed",
        lambda A, c, groups: -group_residuals(A, c, groups),
    ),
]

# Mutants of the master that are still right answers, each with the reason.
HARMLESS = {
    "standardise_like": {
        "training - centre -> centre - training": "the sign is lost in the square",
    },
    "rms_error": {
        "c - A @ w -> A @ w - c": "the sign is lost in the square",
        "len(c) -> len(A)": "the two are equally long",
    },
    "skill": {
        "c - predicted -> predicted - c": "the sign is lost in the square",
        "c - training_c.mean() -> training_c.mean() - c": (
            "the sign is lost in the square"
        ),
    },
    "group_residuals": {
        "len(c) -> len(A)": "the two are equally long",
        "len(c) -> len(groups)": "the two are equally long",
        "np.unique(groups) -> groups": "each group is done several times",
    },
    "draw_predictions": {
        "ax.plot(ends, ends, '--') -> ax.plot(ends, ends)": "only the look changes",
        "np.unique(groups) -> groups": "each group is done several times",
        "number % 3 -> number": "right for as many groups as there are species",
        "number % 3 -> number % 4": "right for as many groups as there are species",
        "number % 3 -> number // 3": "only the look changes",
    },
}
