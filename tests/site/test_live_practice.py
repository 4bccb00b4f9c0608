"""Operate the live figures of chapters 18 to 21, and recompute what they show."""

import numpy as np
import pytest

from tests.site.reader import slide

pytestmark = pytest.mark.slow


def test_overfitting_a_simulation(read):
    reader, rng = read("practice/18-model-choice"), np.random.default_rng(5)
    slide(reader, "End")
    x = np.linspace(-1, 1, 20)
    y = np.sin(4 * x) + x + rng.normal(0, 0.4, 20)
    x_test = rng.uniform(-1, 1, 200)
    y_test = np.sin(4 * x_test) + x_test + rng.normal(0, 0.4, 200)
    curve = np.polynomial.Chebyshev.fit(x, y, 15)
    reader.shows(
        {
            "training RMS": np.sqrt(np.mean((y - curve(x)) ** 2)),
            "test RMS": np.sqrt(np.mean((y_test - curve(x_test)) ** 2)),
        }
    )


def test_shrinking_a_cloud_of_estimates(read):
    reader = read("practice/19-shrinkage")
    slide(reader, "ArrowRight", "ArrowRight", "ArrowRight")
    # The page uses the singular values; this uses the ridge equation itself.
    A, truth = np.array([[2, 1], [1, 2]]), np.ones(2)
    estimator = np.linalg.solve(A.T @ A + np.eye(2), A.T)
    bias = estimator @ A @ truth - truth
    reader.shows({"λ": 1, "bias²": bias @ bias, "variance": np.sum(estimator**2)})


def slip_readouts(place):
    x = np.array([1, 2, 3, 4, place])
    y = np.array([5, 6, 7, 8, place - 1])
    line = np.polyfit(x, y, 1)
    raised = np.polyfit(x, y + np.array([0, 0, 0, 0, 1]), 1)
    return {
        "x of the slip": place,
        "its leverage": np.polyval(raised - line, place),
        "its residual": y[-1] - np.polyval(line, place),
        "slope": line[0],
    }


def test_moving_a_slip_from_where_the_text_has_it(read):
    reader = read("practice/20-diagnostics")
    reader.shows(slip_readouts(10))
    slide(reader, "Home", "ArrowRight")
    reader.shows(slip_readouts(3))


def test_giving_both_groups_the_same_doses(read):
    reader = read("practice/21-cause")
    dose, severe, days = [1, 3, 5, 7], [0, 0, 1, 1], [9, 7, 15, 13]
    slopes = np.polyfit(dose, np.column_stack([severe, days]), 1)[0]
    reader.shows({"γ₁": slopes[0], "slope of dose alone": slopes[1]})
    slide(reader, *16 * ["ArrowLeft"])
    reader.shows({"extra mg for severe cases": 0, "γ₁": 0, "slope of dose alone": -1})
