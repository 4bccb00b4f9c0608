"""Checks accept every right form, refuse wrong values, and never give the answer."""

from fractions import Fraction

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import pytest
import sympy as sp
from hypothesis import given, settings
from hypothesis import strategies as st

from lecturekit import check
from lecturekit.symbolic import a, i, m, total

x, y = sp.symbols("x y", positive=True)


def message(checker, *arguments, **options):
    with pytest.raises(AssertionError) as failure:
        checker("answer", *arguments, **options)
    return str(failure.value)


@pytest.mark.parametrize(
    "answer",
    [
        2.5,
        np.float32(2.5),
        Fraction(5, 2),
        sp.Rational(5, 2),
        sp.sqrt(6.25),
        2.5 + 0j,
        [2.5],
        np.array([[2.5]]),
        pd.Series([2.5]),
        sp.Matrix([2.5]),
    ],
)
def test_a_number_in_any_form(answer):
    check.close("answer", answer, 2.5)


@pytest.mark.parametrize(
    "answer",
    [
        (1, 2),
        [[1], [2]],
        np.array([[1, 2]]),
        (np.array([1.0]), sp.Integer(2)),
        pd.Series([1, 2], index=["p", "q"]),
        pd.DataFrame({"p": [1, 2]}),
        sp.Matrix([1, 2]),
    ],
)
def test_a_vector_in_any_form(answer):
    check.close("answer", answer, [1, 2])


@pytest.mark.parametrize(
    ("answer", "words"),
    [
        (None, "`return` missing"),
        ("three", "not a number"),
        (x + 1, "not a number"),
        ({"p": 3}, "not a number"),
        ([[3, 3], [3]], "not a number"),
        (3, "shape is (), but should be (2,)"),
        (np.full((2, 2), 3), "shape is (2, 2)"),
        ([], "shape is (0,)"),
        ([3, np.nan], "NaN or infinity"),
        ([3, np.inf], "NaN or infinity"),
        ([3, 3 + 1j], "not right yet"),
        ([3, 3.001], "not right yet"),
    ],
)
def test_a_wrong_value_is_told_its_fault(answer, words):
    assert words in message(check.close, answer, [3, 3])


@settings(derandomize=True, deadline=None, max_examples=50)
@given(st.floats(-100, 100).map(lambda power: 10**power))
def test_the_tolerance_does_not_depend_on_units(unit):
    expected = unit * np.array([1, 0, -3])
    check.close("answer", expected + 1e-9 * unit, expected)
    assert message(check.close, expected + 1e-3 * unit, expected)


def test_zero_may_carry_rounding_errors():
    check.close("answer", 1e-13, 0)
    assert message(check.close, 1e-3, 0)


def test_only_the_hint_that_fits_is_given_and_never_the_answer():
    mistakes = {"too small": 12, "too large": 9876, "a row": [1, 2]}
    assert (
        message(check.close, 9876, 4321, mistakes) == "answer: you gave 9876; too large"
    )
    assert (
        message(check.close, [1, 2], 4321, mistakes) == "answer: you gave [1, 2]; a row"
    )
    for wrong in (7, [7, 7], np.nan, None):
        assert "4321" not in message(check.close, wrong, 4321, mistakes)
    assert "4321" not in message(check.formula, x, 4321 * x)


def test_either_sign_flips_whole_columns_only():
    columns = np.array([[0.6, -0.8], [0.8, 0.6]])
    check.close("answer", columns * [-1, 1], columns, either_sign=True)
    check.close("answer", -columns[:, :1], columns[:, 0], either_sign=True)
    assert message(check.close, columns * [-1, 1], columns)
    assert message(check.close, columns * [[-1], [1]], columns, either_sign=True)


@pytest.mark.parametrize(
    ("answer", "expected"),
    [
        ((x**2 - y**2) / (x - y), x + y),
        (0.1 * x + x / 3.0, 13 * x / 30),
        ((x * x) ** 0.5, x),
        (sp.sinc(x), sp.sin(x) / x),
        (2 * sp.sin(x) * sp.cos(x), sp.sin(2 * x)),
        (total(2 * a[i] + 1), 2 * total(a[i]) + m),
        (sp.solve(2 * y - x, y), x / 2),
        (sp.Matrix([x, y]), (x, y)),
        (np.array([[x], [y]]), [x, y]),
        (np.float64(0.2), sp.Rational(1, 5)),
        ((2 * x) ** 0.5, sp.sqrt(2 * x)),
        (np.pi * x, sp.pi * x),
        (3 / np.pi, 3 / sp.pi),
        ((sp.Max(x, y) - sp.Min(x, y)) ** 2, (x - y) ** 2),
        (sp.sin(x) ** 2 + sp.cos(x) ** 2 - 1, 0),
        (sp.cos(sp.pi * m), (-1) ** m),
    ],
)
def test_a_formula_in_any_form(answer, expected):
    check.formula("answer", answer, expected)


@pytest.mark.parametrize("answer", [x - y, x + 1.000001 * y, sp.nan, 2])
def test_a_wrong_formula(answer):
    assert "not right yet" in message(check.formula, answer, x + y)


def test_a_formula_too_many_is_counted():
    assert "is 2, but should be 1" in message(check.formula, [x + y] * 2, x + y)


@pytest.mark.parametrize("answer", [None, "x + y", sp.Eq(x, y), {x: y}, []])
def test_what_is_not_a_formula(answer):
    assert "return an expression" in message(check.formula, answer, x + y)


def test_a_formula_gets_its_hint_in_any_form():
    assert "sign" in message(check.formula, (y - x) * 1.0, x + y, {"sign": y - x})


def labelled(draw):
    def answer(ax):
        draw(ax)
        ax.set(xlabel="time (s)", ylabel="height (m)")

    return check.drawing(answer)


@pytest.mark.parametrize(
    "draw",
    [
        lambda ax: ax.plot([1, 2, 3], [4, 6, 5], "o"),
        lambda ax: ax.scatter([3, 1, 2], [5, 4, 6]),
        lambda ax: plt.plot(pd.Series([4, 6, 5], index=[1, 2, 3])),
        lambda ax: [ax.scatter(1, 4), ax.plot([2, 3], [6, 5]), ax.axhline(0)],
        lambda ax: ax.loglog([1, 2, 3], [4, 6, 5]),
    ],
)
def test_points_however_they_are_drawn(draw):
    ax = labelled(draw)
    check.points("answer", ax, ([1, 2, 3], [4, 6, 5]))
    assert "out of place" in message(check.points, ax, ([1, 2, 3], [4, 5, 6]))
    assert "swapped" in message(check.points, ax, ([4, 6, 5], [1, 2, 3]))


@pytest.mark.parametrize(
    "draw",
    [
        lambda ax: ax.plot([9, 0], [2, 2]),
        lambda ax: ax.plot(range(10), [2] * 10, "o--"),
        lambda ax: ax.hlines(2, 0, 9),
        lambda ax: [ax.axhline(2), ax.scatter([0, 9], [-5, 7])],
    ],
)
def test_a_line_however_it_is_drawn(draw):
    ax = labelled(draw)
    check.curve("answer", ax, ([1, 8], [2, 2]))
    assert message(check.curve, ax, ([1, 8], [2, 3]))
    assert "short" in message(check.curve, ax, ([1, 80], [2, 2]))


def test_shading_is_not_a_point_at_the_origin():
    ax = labelled(lambda ax: ax.fill_between([1, 2], [3, 4]))
    assert message(check.points, ax, ([0], [0]))


def test_a_drawing_needs_content_and_labels():
    with pytest.raises(AssertionError, match="nothing is drawn"):
        labelled(lambda ax: None)
    with pytest.raises(AssertionError, match="label both axes"):
        check.drawing(lambda ax: [ax.plot([1, 2]), ax.set_xlabel("time")])


def test_a_drawing_leaves_no_figure_open_even_if_it_fails():
    before = plt.get_fignums()
    labelled(lambda ax: ax.plot([1, 2]))
    with pytest.raises(ZeroDivisionError):
        labelled(lambda ax: 1 / 0)
    assert plt.get_fignums() == before


@pytest.mark.parametrize(
    ("answer", "expected"),
    [
        (5, np.inf),
        (-np.inf, np.inf),
        ([5, np.inf], [3, np.inf]),
        ([2e7, -5], [2e7, 3]),
        ([2e7, -5], [2e7, 0]),
        ([2e12, -5], [2e12, 3]),
        (pd.Series({"q": 1, "p": 2}), pd.Series({"p": 1, "q": 2})),
        (pd.DataFrame({"q": [1], "p": [2]}), pd.DataFrame({"p": [1], "q": [2]})),
    ],
)
def test_a_wrong_entry_cannot_hide(answer, expected):
    check.close("answer", expected, expected)
    assert message(check.close, answer, expected)


def test_labels_are_matched_in_any_order():
    table = pd.DataFrame({"p": [1, 2], "q": [3, 5]}, index=["r", "s"])
    check.close("answer", table.iloc[::-1, ::-1], table)
    check.close("answer", table["q"][::-1], table["q"])


@pytest.mark.parametrize(
    ("checker", "answer", "expected", "words"),
    [
        (check.close, -1.7, 1.7, "you gave -1.7; the sign is reversed"),
        (check.close, [-1, 4], [1, -4], "you gave [-1, 4]; the sign is reversed"),
        (check.close, 0.092, 0.046, "constant factor"),
        (check.close, 0.17, 17, "constant factor"),
        (check.close, [1.3, -5.2], [1, -4], "constant factor"),
        (check.close, [[1, 3], [2, 4]], [[1, 2], [3, 4]], "transposed"),
        (check.close, np.eye(2, 3), np.eye(3, 2), "transposed"),
        (check.close, [48, 1, 0], [48, 0, 1], "wrong order"),
        (check.close, 1.3, 1.7, "you gave 1.3; the value is not right yet"),
        (check.close, [0, 0], [1, 2], "not right yet"),
        (check.close, "three", 3, "you gave 'three'"),
        (check.formula, y - x, x - y, "you gave -x + y; the sign is reversed"),
        (check.formula, x * y / 7, x * y, "constant factor"),
        (check.formula, 6 * x, 3 * x, "constant factor"),
        (check.formula, 5 * x, 3 * x, "not right yet"),
        (check.formula, [y, x], [x, y], "wrong order"),
        (check.formula, x, 0, "not right yet"),
    ],
)
def test_common_slips_are_recognised_unprompted(checker, answer, expected, words):
    assert words in message(checker, answer, expected)


@settings(derandomize=True, deadline=None, max_examples=50)
@given(st.lists(st.floats(), min_size=3, max_size=3))
def test_any_wrong_vector_gets_one_line_that_keeps_the_secret(answer):
    said = message(check.close, answer, [4321.5, -8765.5, 0])
    assert said.startswith("answer: you gave [") and "\n" not in said
    assert "4321.5" not in said and "8765.5" not in said


def test_a_long_answer_is_shown_in_brief():
    assert len(message(check.close, np.ones((500, 500)), 3)) < 300


def test_formulas_that_agree_only_on_some_values_differ():
    real = sp.Symbol("t", real=True)
    assert message(check.formula, sp.Abs(real), real)
    assert message(check.formula, sp.Max(x, y) - sp.Min(x, y), x - y)
    assert message(check.formula, 3.14 * x, sp.pi * x)
    assert message(check.formula, total(a[i] ** 2), total(a[i]) ** 2)


@pytest.mark.parametrize("answer", [([1], sp.Integer(2)), sp.Matrix([1, 2])])
def test_numbers_are_ready_to_print(answer):
    first, second = check.numbers(answer)
    assert f"{first:.1f} {second:.1f} {check.numbers([[3]]):.1f}" == "1.0 2.0 3.0"


@pytest.mark.parametrize("unit", [1e-9, 1, 1e9])
def test_points_upside_down_fail_at_any_scale(unit):
    across, up = unit * np.array([[1, 2, 3], [4, -6, 5]])
    ax = labelled(lambda ax: ax.scatter(across, -up))
    check.points("answer", ax, (across, -up))
    assert "sign is reversed" in message(check.points, ax, (across, up))


@pytest.mark.parametrize("style", ["o", "-"])
def test_a_mistake_drawn_beside_the_right_points_fails(style):
    ax = labelled(lambda ax: ax.plot([1, 2], [[4, -4], [6, -6]], style))
    assert "one answer only" in message(check.points, ax, ([1, 2], [4, 6]))


def test_points_that_are_their_own_mirror_image_pass():
    ax = labelled(lambda ax: ax.scatter([1, 1], [1, -1]))
    check.points("answer", ax, ([1, 1], [1, -1]))


@pytest.mark.parametrize(
    "draw",
    [
        lambda ax: [ax.plot(1, 4), ax.plot(2, 6)],
        lambda ax: ax.plot([1, 2], [4, 6], linestyle="none"),
        lambda ax: ax.scatter([1, 2], [4, 6], visible=False),
    ],
)
def test_what_cannot_be_seen_is_not_drawn(draw):
    ax = labelled(draw)
    assert "missing" in message(check.points, ax, ([1, 2], [4, 6]))
    assert "no line" in message(check.curve, ax, ([1, 2], [4, 6]))


def test_dots_are_not_a_curve_nor_a_curve_dots():
    wanted = ([1, 2], [4, 6])
    ax = labelled(lambda ax: ax.scatter(*wanted))
    check.dots("answer", ax, wanted)
    assert "no line" in message(check.curve, ax, wanted)
    ax = labelled(lambda ax: ax.plot(*wanted))
    assert "marker" in message(check.dots, ax, wanted)


def test_a_sloped_axline_runs_beyond_the_view():
    ax = labelled(lambda ax: [ax.axline((0, 0), slope=1), ax.scatter([1, 9], [4, 5])])
    check.curve("answer", ax, ([1, 9], [1, 9]))
    assert "you drew [1, 9]" in message(check.curve, ax, ([1, 9], [2, 18]))
