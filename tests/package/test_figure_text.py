"""A figure's text form changes with its data, and not with the last digits."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from matplotlib.figure import Figure

from lecturekit._figure_text import ROUNDING, describe

DRAWINGS = {
    "plot": lambda ax, x, y: ax.plot(x, y),
    "scatter": lambda ax, x, y: ax.scatter(x, y),
    "bar": lambda ax, x, y: ax.bar(x, y),
    "vlines": lambda ax, x, y: ax.vlines(x, 0, y),
    "fill_between": lambda ax, x, y: ax.fill_between(x, y),
    "imshow": lambda ax, x, y: ax.imshow(y.reshape(4, 5)),
    "quiver": lambda ax, x, y: ax.quiver(x, x, x, y),
    "axline": lambda ax, x, y: ax.axline((x[0], y[0]), slope=y[1]),
    "axline through": lambda ax, x, y: ax.axline((0, 0), np.array([x[0], y[0]])),
    "arrow": lambda ax, x, y: ax.annotate("", (x[0], y[0]), (0, 0), arrowprops={}),
}


def text(kind, x, y):
    figure = Figure()
    DRAWINGS[kind](figure.subplots(), x, y)
    return describe(figure)


@pytest.mark.parametrize("kind", DRAWINGS)
@settings(derandomize=True, deadline=None, max_examples=3)
@given(seed=st.integers(0, 1000), size=st.sampled_from([1e-3, 1, 1e4]))
def test_other_data_gives_other_text_and_other_rounding_does_not(kind, seed, size):
    random = np.random.default_rng(seed)
    x, y = np.arange(1.0, 21), size * random.permutation(np.arange(1, 21)) / 8
    drawn = text(kind, x, y)
    assert text(kind, x, y * (1 + 1e-14 * random.normal(size=20))) == drawn
    assert text(kind, x, -y) != drawn
    assert text(kind, x, np.roll(y, 7)) != drawn


def test_rounding_errors_can_be_left_out():
    figure = Figure()
    ax = figure.subplots()
    empty = describe(figure)
    ax.plot([13.1, 14.2], gid=ROUNDING)
    assert describe(figure) == empty


def test_a_coordinate_that_is_zero_but_for_rounding_counts_as_zero():
    x, errors = np.arange(400.0), np.random.default_rng(0).normal(0, 1e-13, 400)
    assert text("plot", x, errors) == text("plot", x, 0 * x)
