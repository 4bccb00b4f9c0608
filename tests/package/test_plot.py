"""nbval ignores pictures, so these tests read what each plot draws."""

import subprocess
import sys

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import polars as pl
import pytest
from matplotlib.dates import date2num

import lecturekit as lk

X = pd.Series([1.0, 2, 3, 4], name="load")
Y = pd.Series([3.0, 3, 5, 9], name="sag")


def test_importing_changes_no_style_until_asked():
    script = (
        "import matplotlib.pyplot as plt; plt.switch_backend('agg');"
        "before = plt.rcParams.copy();"
        "import lecturekit as lk; lk.plot; assert plt.rcParams == before;"
        "lk.plot.use_style(); assert plt.rcParams != before"
    )
    subprocess.run([sys.executable, "-c", script], check=True)


def test_points_are_drawn_on_the_given_axes_and_labelled():
    ax = plt.subplots()[1]
    assert lk.plot.points(X, Y, ax, ms=3) is ax
    assert ax.lines[0].get_xydata().tolist() == [[1, 3], [2, 3], [3, 5], [4, 9]]
    assert (ax.get_xlabel(), ax.get_ylabel()) == ("load", "sag")
    assert ax.lines[0].get_markersize() == 3


def test_points_are_matched_by_label_as_in_a_fit():
    drawn = lk.plot.points(X, Y[::-1]).lines[0].get_xydata()
    assert sorted(drawn.tolist()) == [[1, 3], [2, 3], [3, 5], [4, 9]]


def test_a_fit_is_drawn_with_its_curve_and_residuals():
    ax = lk.plot.fit(X, Y, lk.fit(X, Y), residuals=True)
    across, up = ax.lines[-1].get_data()
    assert (across[0], across[-1]) == (1, 4)
    assert up == pytest.approx(2 * across)
    segments = np.array(ax.collections[0].get_segments())
    assert segments[:, :, 1] == pytest.approx(np.column_stack([2 * X, Y]))
    colours = [line.get_color() for line in ax.lines]
    assert colours == [lk.plot.DATA, lk.plot.FIT]


def test_segments_follow_labels_too():
    ax = lk.plot.fit(X, Y[::-1], lk.fit(X, Y), residuals=True)
    segments = np.array(ax.collections[0].get_segments())
    assert segments[:, 0, 1] == pytest.approx(2 * segments[:, 0, 0])


def test_several_variables_are_refused():
    both = pd.DataFrame({"p": X, "q": X**2})
    with pytest.raises(ValueError, match="one column.*plot.residuals"):
        lk.plot.fit(both, Y, lk.fit(both, Y))


def test_too_many_segments_are_refused():
    many = np.arange(lk.plot.MOST_SEGMENTS + 1)
    with pytest.raises(ValueError, match="limit"):
        lk.plot.misses(many, many, many)


@pytest.mark.parametrize(
    ("against", "across", "label"), [(None, 2 * X, "fitted sag"), (X, X, "load")]
)
def test_residual_plot(against, across, label):
    ax = lk.plot.residuals(lk.fit(X, Y), against)
    expected = np.column_stack([across, [1, -1, -1, 1]])
    assert ax.lines[-1].get_xydata() == pytest.approx(expected)
    assert ax.get_xlabel() == label


def test_intervals_run_from_low_to_high():
    table = lk.fit(X, Y).table()
    ax = lk.plot.intervals(table)
    ends = np.array(ax.collections[0].get_segments())[:, :, 0]
    assert ends == pytest.approx(table[["low", "high"]].to_numpy())
    assert [tick.get_text() for tick in ax.get_yticklabels()] == ["intercept", "load"]


def test_a_matrix_is_white_at_zero():
    table = pd.DataFrame([[1, -3], [0, 2]], index=["p", "q"], columns=["r", "s"])
    ax = lk.plot.matrix(table)
    assert ax.images[0].get_clim() == (-3, 3)
    assert ax.images[0].get_array().tolist() == [[1, -3], [0, 2]]
    assert [tick.get_text() for tick in ax.get_xticklabels()] == ["r", "s"]


def test_images_fill_rows_without_overlapping():
    ax = lk.plot.images(np.arange(36).reshape(3, 4, 3), ["p", "q", "r"], columns=2)
    first, second, third = (image.get_extent() for image in ax.images)
    assert second[0] > first[1] and second[2:] == first[2:]
    assert third[:2] == first[:2] and third[3] > first[2]
    assert [text.get_text() for text in ax.texts] == ["p", "q", "r"]


@pytest.mark.parametrize("name", [r"$\nonsense{$", "cost_$ <net> in_$", r"a\$b"])
def test_names_are_never_typeset_as_maths(name):
    ax = lk.plot.points(X.rename(name), Y)
    ax.figure.canvas.draw()
    label = ax.xaxis.label
    assert label._preprocess_math(label.get_text()) == (name, False)


def test_residuals_meet_their_own_rows():
    x = pd.Series([1, 2, 3, 5], list("pqrs"))
    y = pd.Series([3, 3, 5, 9], x.index)
    for fit in (lk.fit(x, y), lk.fit(x.to_numpy(), y)):
        drawn = lk.plot.residuals(fit, x[::-1]).lines[-1].get_xydata()
        assert drawn == pytest.approx(np.c_[x, fit.residuals])
    with pytest.raises(ValueError, match="fit has 4 rows but against has 3"):
        lk.plot.residuals(fit, x[:3])


def test_predictions_are_matched_to_y_when_x_has_no_labels():
    segments = lk.plot.misses(X.to_numpy(), Y, Y[::-1] + 1).collections[0]
    assert np.diff(np.array(segments.get_segments())[:, :, 1]).tolist() == [[-1]] * 4


def test_a_fast_wave_is_not_drawn_as_a_slow_one():
    days = np.arange(7000)
    y = np.sin(2 * np.pi * days / 7)
    fit = lk.fit(days, y, basis=lk.Fourier(1, 7))
    curve = lk.plot.fit(days, y, fit).lines[-1].get_ydata()
    assert np.sum((curve[:-1] > 0.5) & (curve[1:] <= 0.5)) == 1000


def test_near_misses_are_drawn_or_explained():
    assert len(lk.plot.intervals(lk.fit(X, Y)).get_yticks()) == 2
    assert lk.plot.matrix([2, np.inf, np.nan]).images[0].get_clim() == (-2, 2)
    ax = lk.plot.images(np.ones((2, 3, 3)), pd.Series(["p", "q"], [7, 8]))
    assert [text.get_text() for text in ax.texts] == ["p", "q"]
    for pictures in ([], np.eye(3)):
        with pytest.raises(ValueError, match="list of grey pictures"):
            lk.plot.images(pictures)
    with pytest.raises(TypeError, match="what lk.fit returned"):
        lk.plot.fit(X, Y, 2 * X)
    with pytest.raises(TypeError, match="what lk.fit returned"):
        lk.plot.residuals(Y - 2 * X)


@pytest.mark.parametrize(
    ("against", "places", "names"),
    [
        (["b", "a", "$1$", "a"], [2, 1, 0, 1], [r"\$1\$", "a", "b"]),
        (pl.Series(list("baba")), [1, 0, 1, 0], ["a", "b"]),
        (pd.Series(list("bbaa"), [3, 2, 1, 0]), [0, 0, 1, 1], ["a", "b"]),
        (pd.Categorical([9, 2, 9, 2], [9, 5, 2]), [0, 1, 0, 1], ["9", "2"]),
    ],
)
def test_residuals_against_a_category(against, places, names):
    ax = lk.plot.residuals(lk.fit(X, Y), against)
    assert ax.lines[-1].get_xydata() == pytest.approx(np.c_[places, [1, -1, -1, 1]])
    assert [tick.get_text() for tick in ax.get_xticklabels()] == names


DAYS = pd.date_range("2020-03-01", periods=4)


@pytest.mark.parametrize(
    "against",
    [
        DAYS,
        DAYS.to_numpy(),
        list(DAYS.date),
        DAYS.to_period("D"),
        pd.Series(DAYS.tz_localize("Asia/Tokyo"))[::-1],
        pl.Series(list(DAYS.date)),
    ],
)
def test_residuals_against_a_date(against):
    ax = lk.plot.residuals(lk.fit(X, Y), against)
    assert ax.lines[-1].get_xdata().tolist() == date2num(DAYS).tolist()
    assert "Mar-02" in [tick.get_text() for tick in ax.get_xticklabels()]


@pytest.mark.parametrize(
    ("against", "message"),
    [
        (["1", "1,5", "2", "3"], "decimal commas"),
        (["a", None, "b", "a"], "Row 1 of 'x' is missing"),
        (DAYS.where(DAYS.day != 2), "Row 1 of 'x' is missing"),
        ([f"town {k}" for k in range(51)], "51 categories"),
    ],
)
def test_an_axis_that_would_mislead_is_refused(against, message):
    with pytest.raises((ValueError, TypeError), match=message):
        lk.plot.residuals(lk.fit(X, Y), against)
