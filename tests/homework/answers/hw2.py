"""Homework 2 answered in other ways than the master's, and answered wrongly."""

import numpy as np
import pandas as pd
import sympy as sp

import lecturekit as lk
from lecturekit.symbolic import a, c, i, m, total


def so_far(a, c):
    return [a[:k] @ c[:k] / (a[:k] @ a[:k]) for k in range(1, len(a) + 1)]


def dots(ax, x, y):
    ax.scatter(x, y)
    ax.set(xlabel="cm", ylabel="kN/cm")


def pinned_slope(p, q):
    j = sp.Symbol("j")
    own_m = sp.Symbol("m")
    spread = total(a[i] ** 2) - 2 * p * total(a[i]) + own_m * p**2
    return [sp.Sum((a[j] - p) * (c[j] - q), (j, 1, m)) / spread]


def sloppy_stiffness(k, S, m, d):
    return k - 2.0 * k * m * d * d / (2 * S + 2 * m * d * d)


def updated(w, S, a_new, c_new):
    return (S * w + a_new * c_new) / (a_new * a_new + S)


def draw_readout(ax, a, c):
    dots(ax, a, so_far(a, c))


def two_springs(a, c, gap):
    A = sp.Matrix([[x, max(x - gap, 0)] for x in a])
    return (A.T * A).solve(A.T * sp.Matrix(c))


def shared_slope(w_1, S_1, w_2, S_2):
    return w_1 + (w_2 - w_1) / (1 + S_1 / S_2)


def wandering_zero(a, c, day):
    table = pd.DataFrame({"a": a, "c": c})
    centred = table - table.groupby(day).transform("mean")
    slope = centred.a @ centred.c / (centred.a @ centred.a)
    return [slope, *(table.c - slope * table.a).groupby(day).mean()]


# The test whose marks are lost, words from its hint, and the wrong answer.
MISTAKES = [
    ("pinned_slope-check", "`return`", lambda p, q: None),
    ("pinned_slope-check", "`split_sums`", lambda p, q: []),
    (
        "pinned_slope-check",
        "this line goes through the origin, not",
        lambda p, q: pinned_slope(0, 0),
    ),
    (
        "pinned_slope-check",
        "this line goes through (0, q); p",
        lambda p, q: pinned_slope(0, q),
    ),
    (
        "pinned_slope-check",
        "p is a compression and q a",
        lambda p, q: pinned_slope(q, p),
    ),
    (
        "pinned_slope-check",
        "this makes the residuals add up to",
        lambda p, q: total(c[i] - q) / total(a[i] - p),
    ),
    ("sloppy_stiffness-check", "the errors cancel in the top of", lambda k, S, m, d: k),
    (
        "sloppy_stiffness-check",
        "this counts the error of one pair,",
        lambda k, S, m, d: k * S / (S + d**2),
    ),
    (
        "sloppy_stiffness-check",
        "counts each error twice",
        lambda k, S, m, d: k * S / (S + 2 * m * d**2),
    ),
    (
        "updated-check",
        "the new reading belongs in the sum",
        lambda w, S, a, c: w + a * (c - w * a) / S,
    ),
    (
        "updated-check",
        "new reading count as much as",
        lambda w, S, a, c: (w + c / a) / 2,
    ),
    ("draw_readout-check", "one reading alone", lambda ax, a, c: dots(ax, a, c / a)),
    (
        "draw_readout-check",
        "leaves out its own",
        lambda ax, a, c: dots(ax, a[1:], so_far(a, c)[:-1]),
    ),
    (
        "draw_readout-check",
        "not the reading's number",
        lambda ax, a, c: dots(ax, range(1, len(a) + 1), so_far(a, c)),
    ),
    (
        "two_springs-check",
        "second number is for both springs",
        lambda a, c, gap: np.cumsum(two_springs(a, c, gap)),
    ),
    (
        "two_springs-check",
        "this has an intercept, but no compression",
        lambda a, c, gap: lk.fit(np.c_[a, (a - gap) * (a > gap)], c).coef,
    ),
    (
        "two_springs-check",
        "how far has the helper itself been",
        lambda a, c, gap: np.linalg.lstsq(np.c_[a, a * (a > gap)], c)[0],
    ),
    (
        "shared_slope-check",
        "the two days do not deserve an",
        lambda w_1, S_1, w_2, S_2: (w_1 + w_2) / 2,
    ),
    (
        "shared_slope-check",
        "this trusts a day more when its",
        lambda w_1, S_1, w_2, S_2: shared_slope(w_1, 1 / S_1, w_2, 1 / S_2),
    ),
    (
        "wandering_zero-check",
        "the slope comes first",
        lambda a, c, day: np.roll(wandering_zero(a, c, day), -1),
    ),
    (
        "wandering_zero-check",
        "give each day's intercept, not its change",
        lambda a, c, day: [
            *wandering_zero(a, c, day)[:2],
            *np.diff(wandering_zero(a, c, day)[1:]),
        ],
    ),
]

# Mutants of the master that are still right answers, each with the reason.
HARMLESS = {
    "pinned_slope": {
        "c[i] - q - w * (a[i] - p) -> w * (a[i] - p) - (c[i] - q)": (
            "the sign is lost in the square"
        ),
        "sp.Dummy('w') -> sp.Dummy()": "a symbol needs no name",
    },
    "draw_readout": {
        "ax.plot(a, so_far, 'o-') -> ax.plot(a, so_far)": "only the look changes",
    },
    "shared_slope": {
        "sp.Dummy('w') -> sp.Dummy()": "a symbol needs no name",
        "w - w_1 -> w_1 - w": "the sign is lost in the square",
        "w - w_2 -> w_2 - w": "the sign is lost in the square",
    },
}
