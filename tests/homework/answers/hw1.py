"""Homework 1 answered in other ways than the master's, and answered wrongly."""

import numpy as np
import pandas as pd
import sympy as sp

import lecturekit as lk


def leftover(A, c):
    return c - A @ np.linalg.lstsq(A, c)[0]


def squared_error(rule, a, c):
    return sum(float(miss) ** 2 for miss in rule(a) - c)


def missed(rule, a, c, margin):
    return len([wait for wait in c - (rule(a) - margin) if wait < 0])


def best_share(ee, ed, dd):
    return 0.5 + 0.5 * sp.factor(dd - ee) / (ee + dd - 2 * ed)


def two_kinds(a, cut):
    return pd.DataFrame({"short": a < cut, "long": ~(a < cut)})


def error_at_cut(a, c, cut):
    return sum(leftover(1.0 * np.c_[a < cut, a >= cut], c) ** 2)


def draw_leftovers(ax, a, c, A):
    order = np.argsort(a)
    ax.plot(a[order], leftover(A, c)[order], "x")
    ax.hlines(0, min(a), max(a))
    ax.set(xlabel="minutes of eruption", ylabel="miss")


def worth(A, b, c):
    wider = np.c_[A, b / (np.linalg.norm(b) or 1)]
    return sum(leftover(A, c) ** 2) - sum(leftover(wider, c) ** 2)


# The test whose marks are lost, words from its hint, and the wrong answer.
MISTAKES = [
    (
        "squared_error-check",
        "this squares the sum, so misses of",
        lambda rule, a, c: sum(c - rule(a)) ** 2,
    ),
    (
        "squared_error-check",
        "this is the length of the residual",
        lambda rule, a, c: np.linalg.norm(c - rule(a)),
    ),
    (
        "squared_error-check",
        "this is a mean; E2 is a",
        lambda rule, a, c: np.mean((c - rule(a)) ** 2),
    ),
    (
        "missed-check",
        "this counts late eruptions, which nobody misses",
        lambda rule, a, c, margin: sum(c - rule(a) > margin),
    ),
    (
        "missed-check",
        "this counts the late ones as well",
        lambda rule, a, c, margin: sum(abs(c - rule(a)) > margin),
    ),
    (
        "missed-check",
        "an eruption just as the visitors arrive",
        lambda rule, a, c, margin: sum(c - rule(a) <= -margin),
    ),
    (
        "best_share-check",
        "this is the share of the second",
        lambda ee, ed, dd: (ee - ed) / (ee - 2 * ed + dd),
    ),
    (
        "best_share-check",
        "this holds only if e and d",
        lambda ee, ed, dd: dd / (ee + dd),
    ),
    (
        "two_kinds-check",
        "the column for short eruptions comes first",
        lambda a, cut: np.c_[a >= cut, a < cut],
    ),
    (
        "two_kinds-check",
        "an eruption of exactly `cut` minutes is",
        lambda a, cut: np.c_[a <= cut, a > cut],
    ),
    ("two_kinds-check", "a row of two entries", lambda a, cut: [a < cut, a >= cut]),
    (
        "error_at_cut-check",
        "this adds up two mean squares; E2",
        lambda a, c, cut: sum(np.var(c[k]) for k in (a < cut, a >= cut) if any(k)),
    ),
    (
        "error_at_cut-check",
        "medians are best for the absolute error,",
        lambda a, c, cut: sum(
            sum((c[k] - np.median(c[k])) ** 2) for k in (a < cut, a >= cut)
        ),
    ),
    (
        "error_at_cut-empty",
        "division by zero",
        lambda a, c, cut: sum(
            c[k] @ c[k] - c[k].sum() ** 2 / k.sum() for k in (a < cut, a >= cut)
        ),
    ),
    (
        "draw_leftovers-check",
        "the sign is reversed",
        lambda ax, a, c, A: draw_leftovers(ax, a, -c, A),
    ),
    (
        "draw_leftovers-check",
        "these are the fitted values",
        lambda ax, a, c, A: lk.plot.points(a, c - leftover(A, c), ax).set(
            xlabel="a", ylabel="e"
        ),
    ),
    (
        "draw_leftovers-check",
        "the line at zero",
        lambda ax, a, c, A: lk.plot.points(a, leftover(A, c), ax).set(
            xlabel="a", ylabel="e"
        ),
    ),
    (
        "draw_leftovers-check",
        "label both axes",
        lambda ax, a, c, A: ax.scatter(a, leftover(A, c)),
    ),
    (
        "worth-check",
        "this uses all of b, not just",
        lambda A, b, c: (worth(A, b, c) > 1e-9) * (b @ c) ** 2 / (b @ b or 1),
    ),
    (
        "worth-check",
        "this is the E2 that remains, not",
        lambda A, b, c: (worth(A, b, c) > 1e-9) * sum(leftover(np.c_[A, b], c) ** 2),
    ),
    (
        "worth-dependent",
        "a column that A can make already",
        lambda A, b, c: (leftover(A, b) @ c) ** 2 / sum(leftover(A, b) ** 2),
    ),
    (
        "error_at_cut-check",
        "exactly `cut` minutes is long",
        lambda a, c, cut: error_at_cut(a, c, cut + 1e-9),
    ),
    (
        "draw_leftovers-check",
        "one answer only",
        lambda ax, a, c, A: [draw_leftovers(ax, a, sign * c, A) for sign in (1, -1)],
    ),
    (
        "worth-dependent",
        "in any units",
        lambda A, b, c: worth(A, b, c) * (np.linalg.norm(b) > 1e-8),
    ),
]

# Mutants of the master that are still right answers, each with the reason.
HARMLESS = {
    "squared_error": {
        "c - rule(a) -> rule(a) - c": "the sign is lost in the square",
    },
    "best_share": {
        "1 - w -> w - 1": "the sign is lost in the square",
        "sp.Dummy('w') -> sp.Dummy()": "a symbol needs no name",
    },
    "error_at_cut": {
        "kind - kind.mean() -> kind.mean() - kind": "the sign is lost in the square",
        "len(kind) -> 2": "an empty sum is 0, with a warning",
    },
    "draw_leftovers": {
        "ax.axhline(0) -> ax.axhline()": "0 is the default",
    },
}
