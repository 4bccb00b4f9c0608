"""Operate the live figures of the primer and Part I, and recompute what they show."""

import numpy as np
import pytest

import lecturekit as lk
from tests.site.reader import slide, summary

pytestmark = pytest.mark.slow


def test_the_shortest_gap_is_orthogonal(read):
    reader, u, v = read("primer"), np.array([3, 1]), np.array([1, 2])
    reader.shows({"t": 0.9, "dot product with u": u @ (v - 0.9 * u)})
    slide(reader, *4 * ["ArrowLeft"])
    fit = lk.fit(u, v, intercept=False)
    gap = np.linalg.norm(fit.residuals)
    reader.shows({"t": fit.coef[0], "length of the gap": gap, "dot product with u": 0})


def test_guessing_a_line_through_all_the_cars(read):
    reader, cars = read("patterns/01-residuals"), lk.data.cars()
    reader.move("mouse", reader.frame.locator(".handle").last, 0, -30)
    misses = cars["distance"] - lk.fit(*reader.handles()).predict(cars["speed"])
    reader.shows({"E₂": misses @ misses})
    reader.press("Show the best line")
    reader.shows(summary(lk.fit(cars["speed"], cars["distance"])))


def test_turning_the_projection(read):
    reader = read("patterns/02-projection")
    assert reader.text("angle on screen") != reader.text("angle in space")
    reader.press("Show the right angle")
    assert reader.text("angle on screen") == reader.text("angle in space") == "90°"
    fit = lk.fit([[1, 0], [0, 1], [1, 1]], [2, 1, 6], intercept=False)
    lengths = np.linalg.norm([fit.fitted, fit.residuals], axis=1)
    reader.shows({"length of Aŵ": lengths[0], "length of e": lengths[1]})


def test_stiffening_the_spring(read):
    reader = read("patterns/03-hookes-law")
    assert reader.number("dot product of a and e") > 0
    slide(reader, *8 * ["ArrowRight"])
    best = summary(lk.fit([1, 2], [1, 7], intercept=False))
    reader.shows(
        {"stiffness w": best["slope"], "E₂": best["E₂"], "dot product of a and e": 0}
    )


def test_dragging_a_fare(read):
    reader = read("patterns/04-intercept")
    before = reader.number("slope")
    point = reader.frame.locator(".handle").last
    point.scroll_into_view_if_needed()
    reader.move("mouse", point, 15, 60)
    assert reader.number("slope") != before
    reader.shows(summary(lk.fit(*reader.handles())))


def test_the_standardised_slope_is_the_correlation(read):
    reader, galton = read("patterns/05-data-matrix"), lk.data.galton()
    child = galton["child"] * np.where(galton["sex"] == "female", 1.08, 1)
    reader.shows({"fitted slope": round(galton["midparent"].corr(child), 2)})
    slide(reader, "Home", *3 * ["ArrowRight"])
    reader.shows(
        {"correlation r": -0.7, "fitted slope": -0.7, "spread of the children": 1}
    )


def test_adding_junk_columns(read):
    reader, cars = read("patterns/06-assessment"), lk.data.cars()
    slide(reader, *10 * ["ArrowRight"])
    rng = np.random.default_rng(1)
    junk = rng.normal(size=(50, 48))[:, :20]
    train, test = np.split(rng.permutation(50), [35])
    A = np.column_stack([cars["speed"], junk, np.ones(50)])
    c = cars["distance"].to_numpy()
    misses = c - A @ np.linalg.lstsq(A[train], c[train])[0]
    scores = {"training RMS": lk.rms(misses[train]), "test RMS": lk.rms(misses[test])}
    reader.shows({name: round(score, 1) for name, score in scores.items()})


def test_walking_across_the_bowl(read):
    reader = read("patterns/07-calculus")
    a, c = np.array([1, 2, 3, 4]), np.array([4, 10, 6, 12])
    flat_misses = c - c.mean()
    reader.shows({"∂E₂/∂w₁": -2 * a @ flat_misses, "∂E₂/∂w₂": 0})
    slide(reader, *8 * ["ArrowRight"])
    best = summary(lk.fit(a, c))
    reader.shows({"slope w₁": best["slope"], "intercept w₂": best["intercept"]})
    reader.shows({"E₂": best["E₂"], "∂E₂/∂w₁": 0, "∂E₂/∂w₂": 0})
