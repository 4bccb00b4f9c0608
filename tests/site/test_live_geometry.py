"""Operate the live figures on stretches and bases, and recompute what they show."""

import numpy as np
import pytest

import lecturekit as lk
from tests.site.reader import slide, summary

pytestmark = pytest.mark.slow


def test_carrying_a_vector_round_the_circle(read):
    reader = read("eigenvectors")
    # (1, 0) becomes (2, 1).
    reader.shows({"stretch": 5**0.5, "turn (degrees)": np.degrees(np.arctan(1 / 2))})
    slide(reader, *9 * ["ArrowRight"])
    reader.shows({"angle of v (degrees)": 45, "stretch": 3, "turn (degrees)": 0})


def test_descending_to_the_fit(read):
    reader = read("examples/08-line-fitting")
    reader.shows({"θ₁": 0.05 * 64, "θ₀": 0.05 * 36})
    slide(reader, "End")
    best = lk.fit([0, 1, 2, 3], [4, 2, 6, 6])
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


def test_keeping_more_coefficients(read):
    reader, row = read("examples/14-orthogonal"), lk.data.camera()[120, ::4]
    slide(reader, "ArrowRight")
    reader.shows({"coefficients kept": 16})
    for name, build in [
        ("Fourier", lk.orthonormal.fourier),
        ("Haar", lk.orthonormal.haar),
    ]:
        # By Parseval's identity, the loss is the sum of the squares that are dropped.
        dropped = np.sort((build(128).T @ row) ** 2)[:-16]
        reader.shows({f"row, {name} RMS": round(np.sqrt(dropped.sum() / 128), 2)})


def test_turning_a_line_through_the_marks(read):
    reader = read("examples/15-pca")
    reader.shows({"kept": 292, "lost": 208})
    slide(reader, *20 * ["ArrowRight"])
    # What is kept is an average of the eigenvalues, weighted by the squared cosines.
    share = np.cos(np.radians(20) - np.arctan(3 / 4)) ** 2
    kept = 400 * share + 100 * (1 - share)
    reader.shows({"angle (degrees)": 20, "kept": kept, "lost": 500 - kept})


def test_rebuilding_a_face(read):
    reader, faces = read("examples/16-faces"), lk.data.faces()
    reader.shows({"coefficients": 20})
    slide(reader, "Home", "ArrowRight", "ArrowRight", "ArrowRight")
    rows = faces.images.reshape(len(faces.images), -1)
    mean, directions, _ = lk.orthonormal.pca(rows[faces.photograph <= 7])
    (query,) = rows[(faces.person == 15) & (faces.photograph == 10)]
    fit = lk.fit(directions[:, :3], query - mean, intercept=False)
    reader.shows({"coefficients": 3, "RMS error (grey levels)": fit.rms})
