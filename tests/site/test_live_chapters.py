"""Operate each chapter's live figure on the built site, and refit what it shows."""

import numpy as np
import pytest

import lecturekit as lk
from tests.site.reader import Reader, summary

pytestmark = pytest.mark.slow


@pytest.fixture
def read(visit):
    def open_figure(name):
        page = visit(f"book/{name}.html", width=390)
        page.locator(".lk-live iframe").scroll_into_view_if_needed()
        page.frames[1].wait_for_selector("[data-readout]")
        return Reader(page)

    return open_figure


def slide(reader, *keys):
    reader.move("keyboard", reader.frame.locator("input[type=range]"), 0, 0, keys)


def test_guessing_a_line(read):
    reader, cars = read("patterns/01-residuals"), lk.data.cars()[::5]
    reader.move("mouse", reader.frame.locator(".handle").last, 0, -30)
    misses = cars["distance"] - lk.fit(*reader.handles()).predict(cars["speed"])
    reader.shows({"E₂": misses @ misses})
    reader.press("Show the best line")
    reader.shows(summary(lk.fit(cars["speed"], cars["distance"])))


@pytest.mark.parametrize(
    "name", ["index", "patterns/04-intercept", "practice/20-diagnostics"]
)
def test_dragging_a_point(read, name):
    reader = read(name)
    before = reader.number("slope")
    point = reader.frame.locator(".handle").last
    point.scroll_into_view_if_needed()
    reader.move("mouse", point, 15, 60)
    assert reader.number("slope") != before
    reader.shows(summary(lk.fit(*reader.handles())))


def test_turning_the_projection(read):
    reader = read("patterns/02-projection")
    assert reader.text("angle on screen") != reader.text("angle in space")
    reader.press("Show the right angle")
    assert reader.text("angle on screen") == reader.text("angle in space") == "90°"
    fit = lk.fit([[1, 0], [0, 1], [1, 1]], [2, 1, 6], intercept=False)
    lengths = np.linalg.norm([fit.fitted, fit.residuals], axis=1)
    reader.shows({"length of Aŵ": lengths[0], "length of e": lengths[1]})


def test_descending_to_the_fit(read):
    reader, x, y = (
        read("examples/08-line-fitting"),
        np.arange(4),
        np.array([4, 2, 6, 6]),
    )
    slide(reader, "End")
    best = lk.fit(x, y)
    shown = [reader.number(name) for name in ("θ₁", "θ₀", "J")]
    assert shown == pytest.approx(
        [best.coef[0], best.intercept, summary(best)["E₂"]], abs=0.05
    )


def test_adding_harmonics(read):
    reader, t = read("examples/09-fourier"), (np.arange(1000) + 0.5) / 1000
    slide(reader, "Home", "ArrowRight")
    sines = lk.Fourier(3, period=1, cosines=False)
    fit = lk.fit(t, np.sign(0.5 - t), intercept=False, basis=sines)
    reader.shows({"harmonics": 3, "RMS error": fit.rms})


def test_raising_the_degree_on_the_census(read):
    reader, (year, people) = read("examples/10-legendre"), lk.data.census().T.to_numpy()
    slide(reader, "ArrowRight")
    known = (year % 20 == 10) | (year == 2000)
    basis = lk.Legendre(int(reader.number("degree")))
    fit = lk.fit(year[known], people[known], basis=basis)
    held_out = lk.rms(people[~known] - fit.predict(year[~known]))
    reader.shows({"training RMS": round(fit.rms, 2), "test RMS": round(held_out, 2)})


def test_sliding_the_penalty(read):
    reader = read("examples/11-coefficients")
    slide(reader, "ArrowLeft")
    # Seven rows with the same sums of products as the fifty cities.
    rows = np.linalg.cholesky(lk.data.crime_sums().to_numpy(float)).T
    fit = lk.fit(rows[:, :6], rows[:, 6], intercept=False, ridge=500)
    reader.shows({"λ": 500, "penalised bias": fit.coef[0]})
    # Five more rows charge for the features alone, and leave the bias free.
    rows = np.vstack([rows, np.sqrt(500) * np.eye(7)[1:6]])
    free = lk.fit(rows[:, :6], rows[:, 6], intercept=False)
    reader.shows({"free bias": free.coef[0]})


def test_rebuilding_a_face(read):
    reader, faces = read("examples/16-faces"), lk.data.faces()
    slide(reader, "Home", "ArrowRight", "ArrowRight", "ArrowRight")
    rows = faces.images.reshape(len(faces.images), -1)
    mean, directions, _ = lk.orthonormal.pca(rows[faces.photograph <= 7])
    (query,) = rows[(faces.person == 15) & (faces.photograph == 10)]
    fit = lk.fit(directions[:, :3], query - mean, intercept=False)
    reader.shows({"coefficients": 3, "RMS error (grey levels)": fit.rms})


def test_overfitting_a_simulation(read):
    reader, rng = read("practice/18-model-choice"), np.random.default_rng(5)
    slide(reader, "End")
    x = np.linspace(-1, 1, 20)
    y = np.sin(4 * x) + x + rng.normal(0, 0.4, 20)
    x_test = rng.uniform(-1, 1, 200)
    y_test = np.sin(4 * x_test) + x_test + rng.normal(0, 0.4, 200)
    fit = lk.fit(x, y, basis=lk.Legendre(15))
    reader.shows(
        {"training RMS": fit.rms, "test RMS": lk.rms(y_test - fit.predict(x_test))}
    )
