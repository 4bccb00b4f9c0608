"""Homework 4 answered in other ways than the master's, and answered wrongly."""

import cmath

import numpy as np
import pandas as pd
import sympy as sp
from scipy.special import eval_legendre

import lecturekit as lk

WEEKS = np.linspace(0, 1, 53)


def draw_year(ax, t, y, harmonics, cosines=True, grid=WEEKS):
    waves = lk.fit(t % 1, y, basis=lk.Fourier(harmonics, 1, cosines))
    ax.scatter(t - t.astype(int), y)
    ax.plot(grid, waves.predict(grid), ".-")
    ax.set(xlabel="season", ylabel="temperature")


def crest(theta_sin, theta_cos, period):
    size, angle = cmath.polar(complex(theta_cos, theta_sin))
    return [size, (angle + 2 * np.pi * (angle < 0)) * period / (2 * np.pi)]


def flattening(omega, h):
    return sp.sinc(0.5 * omega * h)


def legendre_matrix(t, degree, start, end):
    u = 2 * (t - start) / (end - start) - 1
    return eval_legendre(np.arange(degree + 1), u[:, None])


def fill_gaps(A, y):
    readings = pd.Series(y)
    known = readings.dropna()
    return readings.fillna(pd.Series(A @ np.linalg.lstsq(A[known.index], known)[0]))


def best_step(A, y, theta):
    downhill = A.T @ (y - A @ theta)
    return theta + downhill * (downhill @ downhill) / (downhill @ A.T @ A @ downhill)


# The test whose marks are lost, words from its hint, and the wrong answer.
MISTAKES = [
    (
        "draw_year-check",
        "still side by side",
        lambda ax, t, y, harmonics: lk.plot.points(t, y, ax).set(
            xlabel="t", ylabel="F"
        ),
    ),
    (
        "draw_year-check",
        "sines but no cosines",
        lambda ax, t, y, harmonics: draw_year(ax, t, y, harmonics, cosines=False),
    ),
    (
        "draw_year-check",
        "this has corners",
        lambda ax, t, y, harmonics: draw_year(ax, t, y, harmonics, grid=np.sort(t % 1)),
    ),
    (
        "crest-check",
        "this crest comes before time 0; find",
        lambda s, c, period: (np.hypot(s, c), np.arctan2(s, c) * period / (2 * np.pi)),
    ),
    (
        "crest-check",
        "this is a trough: a ratio forgets",
        lambda s, c, period: (
            np.hypot(s, c),
            np.arctan(np.divide(s, c)) * period / (2 * np.pi) % period,
        ),
    ),
    (
        "crest-check",
        "this is an angle; turn it into",
        lambda s, c, period: crest(s, c, 2 * np.pi),
    ),
    ("crest-check", "have changed places", lambda s, c, period: crest(c, s, period)),
    (
        "flattening-check",
        "this is the integral, not the average",
        lambda omega, h: h * flattening(omega, h),
    ),
    (
        "flattening-check",
        "this window reaches h to each side,",
        lambda omega, h: flattening(omega, 2 * h),
    ),
    (
        "legendre_matrix-check",
        "use start and end, not the samples'",
        lambda t, degree, start, end: legendre_matrix(t, degree, min(t), max(t)),
    ),
    (
        "legendre_matrix-check",
        "t has not been moved into the",
        lambda t, degree, start, end: legendre_matrix(t, degree, -1, 1),
    ),
    (
        "legendre_matrix-check",
        "sends start to 0, not −1",
        lambda t, degree, start, end: legendre_matrix(t, degree, 2 * start - end, end),
    ),
    (
        "legendre_matrix-check",
        "the column for P0 is missing",
        lambda t, degree, start, end: legendre_matrix(t, degree, start, end)[:, 1:],
    ),
    (
        "fill_gaps-check",
        "this replaces the real readings too",
        lambda A, y: A @ np.linalg.lstsq(A, fill_gaps(A, y))[0],
    ),
    (
        "fill_gaps-check",
        "this fit treats a missing reading as",
        lambda A, y: np.where(
            np.isnan(y), A @ np.linalg.lstsq(A, np.nan_to_num(y))[0], y
        ),
    ),
    (
        "fill_gaps-check",
        "alters its argument",
        lambda A, y: np.copyto(y, fill_gaps(A, y)) or y,
    ),
    (
        "best_step-check",
        "this step goes uphill",
        lambda A, y, theta: 2 * theta - best_step(A, y, theta),
    ),
    (
        "best_step-check",
        "this step is twice too long, and",
        lambda A, y, theta: 2 * best_step(A, y, theta) - theta,
    ),
    (
        "best_step-check",
        "this step is half as long as",
        lambda A, y, theta: (best_step(A, y, theta) + theta) / 2,
    ),
    (
        "best_step-check",
        "the bottom of the bowl is not",
        lambda A, y, theta: np.linalg.lstsq(A, y)[0],
    ),
]

# Mutants of the master that are still right answers, each with the reason.
HARMLESS = {
    "draw_year": {
        "np.linspace(0, 1, 366) -> np.linspace(0, 1)": "another fine grid",
        "np.linspace(0, 1, 366) -> np.linspace(0, 1, 367)": "another fine grid",
        "np.linspace(0, 1, 366) -> np.linspace(0, 2, 366)": "more of the same curve",
    },
}
