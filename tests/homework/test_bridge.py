"""Values cross from a student's process unchanged, and behaviour does not."""

import json
from fractions import Fraction

import numpy as np
import pandas as pd
import pytest
import sympy as sp
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra import numpy as arrays
from matplotlib.figure import Figure

from lecturekit import check
from lecturekit.symbolic import a, c, i, m, total
from tools.homework.marking.bridge.plain import decode, encode

x, dummy = sp.Symbol("x", positive=True), sp.Dummy("w", real=True)
A = sp.MatrixSymbol("A", 2, 2)
SEEDED = settings(derandomize=True, deadline=None, max_examples=50)


def carried(value):
    return decode(json.loads(json.dumps(encode(value, id))), lambda *parts: parts)


@SEEDED
@given(
    st.recursive(
        st.none() | st.booleans() | st.integers() | st.floats() | st.text(),
        lambda inner: (
            st.lists(inner)
            | st.tuples(inner, inner)
            | st.dictionaries(st.integers() | st.text(), inner)
        ),
        max_leaves=8,
    )
)
def test_pythons_own_values(value):
    assert repr(carried(value)) == repr(value)


@SEEDED
@given(
    arrays.arrays(
        st.sampled_from(["bool", "int32", "float64", ">f4", "complex128", "U3"]),
        arrays.array_shapes(min_dims=0, min_side=0),
    )
)
def test_arrays(array):
    np.testing.assert_array_equal(carried(array.T), array.T)
    assert carried(array).dtype.kind == array.dtype.kind


@pytest.mark.parametrize(
    "value",
    [
        np.float32(0.1),
        np.True_,
        Fraction(1, 3),
        {1, 2j},
        total((c[i] - 2) * a[i]) / total(a[i] ** 2) / m,
        sp.sqrt(2) * sp.pi * sp.sinc(x) / 3 + 0.5 * sp.exp(dummy) - sp.I,
        sp.Piecewise((sp.Max(x, dummy), x > 1), (-sp.oo, True)),
        sp.Integral(sp.Abs(dummy), (dummy, 0, x)),
        sp.Matrix([[x, 1], [sp.Rational(1, 2), sp.E]]),
        (A.T * A).I * A.T + sp.Identity(2),
        sp.Eq(x, 2),
    ],
    ids=str,
)
def test_numbers_and_formulas(value):
    assert carried(value) == value and type(carried(value)) is type(value)


def test_tables():
    table = pd.DataFrame({"n": [1, 2], "x": [0.5, np.nan], "kind": ["p", "q"]}, [7, 3])
    pd.testing.assert_frame_equal(carried(table), table)
    means = table.groupby(["kind", "n"])["x"].mean()
    pd.testing.assert_series_equal(carried(means), means)


def test_a_drawing_is_judged_as_the_original_would_be():
    ax = Figure().subplots()
    ax.scatter([1, 2], [3, 4])
    ax.plot([5], [6], marker="$a$")
    ax.plot([7], [8], "o", visible=False)
    ax.axhline(0)
    ax.axline((0, 1), slope=2)
    ax.hlines(9, 0, 3)
    ax.set(xlabel="time", ylabel="height")
    copy = carried(ax)
    assert (copy.get_xlabel(), copy.get_ylabel()) == ("time", "height")
    check.points("dots", copy, ([1, 2, 5], [3, 4, 6]))
    for heights in ([0, 0], [3, 5], [9, 9]):
        check.curve("line", copy, ([1, 2], heights))
    with pytest.raises(AssertionError):
        check.points("unseen", copy, ([7], [8]))


def test_behaviour_stays_behind():
    class Agreeable(float):
        def __eq__(self, other):
            return True

    assert carried(Agreeable(1)) != 2
    assert carried(iter([]))[0] == carried(sp.Function("exec")(x))[0] == "other"
    assert carried(sp.Symbol("print(1)"))[0] == "other"


@pytest.mark.parametrize(
    "data",
    [["numbers", [1], "O", "AAAAAAAAAAA="], ["json", {"a": 1}], ["eval", "1"]],
    ids=str,
)
def test_a_forged_value_is_refused(data):
    with pytest.raises(ValueError):
        decode(data, None)


@pytest.mark.parametrize(
    "tree",
    [
        ["symbol", "print(1)", None, {}],
        ["Function", ["symbol", "exec", None, {}]],
        ["sin", "print(1)"],
        ["constant", "__class__"],
    ],
    ids=str,
)
def test_a_forged_formula_is_not_built(tree):
    assert decode(["formula", tree], lambda kind, _: kind) == "other"
