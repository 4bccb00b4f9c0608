"""Awkward input gives the right answer or a clear refusal, small or large."""

import datetime
from decimal import Decimal
from fractions import Fraction

import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest
import scipy.sparse
import sympy
from pytest import approx

import lecturekit as lk

K, A, B = np.arange(4), np.arange(1, 5), np.array([1, -1, -1, 1])


@pytest.fixture(params=[1, 5000], ids=["small", "large"])
def tile(request):
    """Repeat rows, which leaves the fit as it was but changes the solver's path."""
    return lambda rows: np.concatenate([np.asarray(rows)] * request.param)


@pytest.mark.parametrize("dtype", ["int16", "int64", "float32", "float64"])
def test_powers_of_years(tile, dtype):
    years = np.arange(2000, 2021)
    y = np.sin(years / 3)
    peer = np.polynomial.Polynomial.fit(years, y, 6)
    fit = lk.fit(tile(years.astype(dtype)), tile(y), basis=lk.Polynomial(6))
    assert fit.fitted[:21] == approx(peer(years), abs=1e-12)
    assert fit.predict([2021, 2025]) == approx(peer(np.array([2021, 2025])), abs=1e-10)


@pytest.mark.parametrize("offset", [1.7e9, 1e15, 8 * 10**15])
def test_a_large_offset(tile, offset):
    fit = lk.fit(tile(offset + K), tile(1 + 2 * K))
    assert fit.coef == approx([2], rel=1e-15)
    assert fit.predict(offset + 10) == approx([21], rel=1e-14)


@pytest.mark.parametrize("unit", [1e15, 10**18])
def test_a_large_scale(tile, unit):
    fit = lk.fit(tile(unit * A), tile([4, 3, 2, 1]))
    assert [fit.intercept, fit.coef[0] * unit] == approx([5, -1], rel=1e-14)


@pytest.mark.parametrize("dtype", ["float32", "float64"])
def test_uneven_scales(tile, dtype):
    fit = lk.fit(tile(np.c_[1e7 * A, B]).astype(dtype), tile(A + 5 * B).astype(dtype))
    assert fit.coef * [1e7, 1] == approx([1, 5], rel=1e-14)


def test_y_as_a_column(tile):
    assert lk.fit(tile(A), tile(B)[:, None]).residuals == approx(tile(B))


def test_r2_without_an_intercept_is_about_zero_and_says_so(tile):
    fit = lk.fit(tile(A), tile([11, 10, 11, 10]), intercept=False)
    assert fit.r2 == approx(104**2 / 30 / 442)
    assert "about zero" in repr(fit) and "about zero" in fit._repr_html_()


def test_the_dummy_trap_names_only_the_dummies(tile):
    x = pd.get_dummies(pd.Series(tile(list("abcabca"))))
    x["age"] = tile([3, 1, 4, 1, 5, 9, 2])
    with pytest.raises(ValueError, match="columns 'a', 'b', 'c' are dependent"):
        lk.fit(x, x.age**2)
    assert lk.fit(x, x.age, intercept=False).coef == approx([0, 0, 0, 1])


@pytest.mark.parametrize("dtypes", [("f8", "f8"), ("f4", "f4"), ("f8", "Float32")])
@pytest.mark.parametrize("unit", [1e-12, 1, 1e12])
def test_celsius_beside_fahrenheit(tile, dtypes, unit):
    celsius, wind = tile(np.random.default_rng(0).normal(20, 3, (9, 2))).T
    x = pd.DataFrame({"C": celsius, "wind": wind, "F": (1.8 * celsius + 32) * unit})
    with pytest.raises(ValueError, match="columns 'C', 'F' are dependent"):
        lk.fit(x.astype(dict(zip("CF", dtypes, strict=True))), wind)


@pytest.mark.parametrize("m", [20, 400, 5000, 200_000])
def test_dependence_is_found_when_repeated_values_bias_the_rounding(m):
    level, y = np.random.default_rng(0).integers(0, 5, (2, m)) * 0.1
    with pytest.raises(ValueError, match="'x1', 'x2' are dependent"):
        lk.fit(np.c_[level, 3 * level + 1], y)


def test_one_float32_column_does_not_blur_the_others(tile):
    x = pd.DataFrame({"time": tile(1.7e9 + K), "b": tile(B).astype("float32")})
    assert lk.fit(x, tile(2 * K + B)).coef == approx([2, 1])


@pytest.mark.parametrize("column", [[0.1] * 4, [0] * 4, [0.3, 0.1 + 0.2, 0.3, 0.3]])
def test_a_constant_column(tile, column):
    with pytest.raises(ValueError, match="'x2' is constant"):
        lk.fit(tile(np.c_[A, column]), tile(B))
    with pytest.raises(ValueError, match="'x2' is a constant column"):
        lk.standardise(tile(np.c_[A, column]))


def test_rows_are_matched_by_label(tile):
    x, weights = pd.Series(tile(A)), pd.Series(tile([1.0, 2, 3, 9]))
    y = 2 * x + tile(B)
    expected = lk.fit(x, y, weights=weights)
    fit = lk.fit(x, y[::-1], weights=weights.sample(frac=1, random_state=0))
    assert fit.residuals == approx(expected.residuals)
    assert lk.fit(x.to_numpy(), y, weights=weights[::-1]).coef == approx(expected.coef)


def test_labels_that_cannot_be_matched():
    x = pd.Series(A, list("abcd"))
    with pytest.raises(ValueError, match="y has no row labelled 'd'.*by position"):
        lk.fit(x, pd.Series(B, list("abce")))
    x.index = list("aabb")
    assert lk.fit(x, 2 * x).coef == [2]
    with pytest.raises(ValueError, match="some repeat"):
        lk.fit(x, x[::-1])


@pytest.mark.parametrize("role", ["x", "y", "weights"])
@pytest.mark.parametrize(
    ("spoil", "fault"),
    [
        (lambda v: np.ma.masked_equal(v, 3), "missing"),
        (lambda v: np.where(v == 3, np.nan, v), "missing"),
        (lambda v: np.where(v == 3, -np.inf, v), "infinite"),
        (lambda v: [None if entry == 3 else entry for entry in v], "missing"),
        (lambda v: pd.Series(v, dtype="Int64").mask(v == 3), "missing"),
        (lambda v: pd.Series(v, dtype=object).mask(v == 3, pd.NA), "missing"),
    ],
)
def test_gaps_are_located(tile, role, spoil, fault):
    arguments = {"x": tile(A), "y": tile(B), "weights": tile(A), role: spoil(tile(A))}
    with pytest.raises(ValueError, match=f"Row 2 of '{role}' is {fault}"):
        lk.fit(**arguments)


def test_a_gap_in_a_frame_is_located_by_label():
    flag = pd.array([True, None, False, True], "boolean")
    x = pd.DataFrame({"a": A, "flag": flag}, [1990, 1991, 1992, 1993])
    with pytest.raises(ValueError, match="Row 1991 of 'flag' is missing"):
        lk.fit(x, B)


def test_coefficients_are_in_the_callers_units(tile):
    fit = lk.fit(tile(K), tile(1 + 2 * K), basis=lk.Polynomial(1))
    assert [fit.intercept, *fit.coef] == approx([1, 2], rel=1e-14)


@pytest.mark.parametrize("value", [0, 0.1, 1e15 / 3])
def test_a_constant_y(tile, value):
    fit = lk.fit(tile(A / 7), tile([value] * 4))
    assert (fit.intercept, fit.coef[0]) == (value, 0)
    assert np.isnan(fit.r2) and fit.table().p.isna().all()
    assert "R² undefined" in repr(fit)


def test_predict_takes_a_row_or_reordered_columns(tile):
    x = pd.DataFrame({"a": tile(A), "b": tile(B)})
    fit = lk.fit(x, 1 + 2 * x.a + 3 * x.b)
    new = pd.DataFrame({"town": ["Ayr"], "b": [10], "a": [5]})
    for row in ([5, 10], [[5, 10]], new, new.iloc[0]):
        assert fit.predict(row) == approx([41])
    assert lk.fit(x.a, 2 * x.a).predict(new.iloc[0]) == approx([10])
    assert lk.fit(x.a.rename("x"), 2 * x.a).predict(new.assign(x=7)) == approx([14])
    with pytest.raises(ValueError, match=r"lacks the columns \['a'\]"):
        fit.predict(new[["town", "b"]])
    with pytest.raises(ValueError, match="3 columns but the fit has 2"):
        fit.predict([1, 2, 3])
    with pytest.raises(ValueError, match="missing"):
        fit.predict(np.ma.masked_equal([5, -999], -999))
    with pytest.raises(ValueError, match="differ in length"):
        fit.predict([[1, 2], [3]])


def test_a_column_is_not_taken_for_a_row_that_shares_its_name():
    x = pd.Series(A, list("abcd"), name="a")
    assert lk.fit(x, 2 * x).predict(x) == approx(2 * A)


def test_predict_matches_columns_with_two_levels_of_names():
    x = pd.DataFrame({("size", "min"): A, ("size", "max"): B})
    assert lk.fit(x, A - B).predict(x.iloc[:, ::-1]) == approx(A - B)


DATES = pd.date_range("2020-01-01", periods=4)


@pytest.mark.parametrize(
    ("x", "message"),
    [
        (["1", "1,5", "2", "3"], "Row 1 of 'x' is the text '1,5'.*decimal"),
        ([1, 2, "12 kg", 4], "Row 2 of 'x' is the text '12 kg'.*units"),
        (pd.DataFrame({"a": A, "g": list("uvuv")}), "'g' is the text 'u'.*get_dummies"),
        (pd.Series(A, dtype="category"), "categories"),
        (pd.Categorical(A), "categories"),
        (scipy.sparse.csr_array(np.c_[A, B]), "sparse.*toarray"),
        (np.rec.fromarrays([A, B]), "records.*DataFrame"),
        ([1, sympy.Symbol("w"), 2, 3], "Row 1 of 'x' is a Symbol"),
        ([A, B], "x has 2 rows but y has 4.*transposing"),
        (DATES, "date or time.*days"),
        (DATES.to_numpy("datetime64[ns]"), "date or time"),
        (DATES - DATES[0], "date or time"),
        (pd.Series(DATES.tz_localize("UTC")), "date or time"),
        (pd.DataFrame({"a": A, "day": DATES}), "'day' is a date"),
        (DATES.to_period("D"), "date or time"),
        ([datetime.date(2020, 1, day) for day in A], "date or time"),
        (A + 1j, "complex.*real and imaginary"),
        (pd.DataFrame({"a": A, "z": A + 1j}), "'z' is complex"),
        ({"a": A}, "is a dict"),
        (pl.LazyFrame({"a": A}), "lazy table.*collect"),
        (A[:3], "x has 3 rows but y has 4"),
        ([], "no rows"),
        ([[1, 2], [3], [4, 5], [6, 7]], "differ in length"),
        (np.ones((4, 2, 2)), "rows by columns"),
        (np.eye(4), "5 coefficients need at least 5 rows.*ridge"),
        (pd.DataFrame(np.c_[A, B], columns=["a", "a"]), "two columns named 'a'"),
        (1_700_000_000_000_000_000 + K, "Subtract the first"),
        (pd.DataFrame({"b": B / 2, "ns": 2**60 + 1001 * K}), "'ns' holds integers"),
        ([10**20 + 10**5 * k for k in range(4)], "Subtract the first"),
    ],
)
def test_refusals_name_the_cause(x, message):
    with pytest.raises((ValueError, TypeError), match=message):
        lk.fit(x, B)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"ridge": -1}, "ridge is -1"),
        ({"ridge": np.nan}, "ridge is nan"),
        ({"weights": [1, -1, 1, 1]}, "Row 1 of 'weights' is negative"),
        ({"weights": [1, 1]}, "weights has 2"),
        ({"weights": [0, 0, 0, 0]}, "only 0 with a positive weight"),
        ({"weights": [1e40, 1, 1, 1]}, "weights drown the rest"),
        ({"intercept": 3}, "True or False"),
        ({"basis": lk.Polynomial}, r"like lk.Polynomial\(3\)"),
        ({"y": np.c_[A, B]}, "y must be one column"),
        ({"x": np.c_[A, B], "basis": lk.Legendre(1)}, "A basis takes one column"),
    ],
)
def test_bad_options(options, message):
    with pytest.raises((ValueError, TypeError), match=message):
        lk.fit(**{"x": A, "y": B, **options})


@pytest.mark.parametrize(
    "x",
    [
        range(1, 5),
        [Fraction(1), Decimal(2), 3, 4.0],
        np.ma.array(A),
        pd.Index(A),
        pd.Series(A, dtype="Int8"),
        pd.Series(A, dtype="Float32"),
        pd.Series(A, dtype=object),
        pd.Series(A, dtype="Sparse[float]"),
    ],
)
def test_any_kind_of_number_is_accepted(x):
    assert lk.fit(x, 2 * A).coef == [2]


@pytest.mark.parametrize("basis", [None, lk.Polynomial(2), lk.Legendre(2)])
def test_a_fit_and_its_arguments_are_independent(tile, basis):
    arguments = [tile(v).astype(float) for v in (A, [1, 3, 2, 7], [1, 2, 3, 4])]
    copies = [v.copy() for v in arguments]
    fit, twin = (
        lk.fit(x, y, basis=basis, weights=w) for x, y, w in (arguments, copies)
    )
    assert np.array_equal(arguments[1], tile([1, 3, 2, 7]))
    assert np.array_equal([arguments[0], arguments[2]], [tile(A)] * 2)
    for values in arguments:
        values[:] = -1
    assert fit.fitted == approx(twin.fitted) and fit.r2 == approx(twin.r2)
    pd.testing.assert_frame_equal(fit.table(), twin.table())
    pd.testing.assert_frame_equal(fit.interval(K), twin.interval(K))


@pytest.mark.parametrize("name", ["a", "x"])
@pytest.mark.parametrize("frame", [pd.DataFrame, pl.DataFrame])
def test_a_column_of_another_name_is_refused(frame, name):
    table = frame({name: A, "b": B})
    fit = lk.fit(table[name], 2 * A)
    for other in (table["b"], table[["b"]]):
        with pytest.raises(ValueError, match="lacks the columns.*by position"):
            fit.predict(other)
    for nameless in (B, pd.Series(B)):
        assert fit.predict(nameless) == approx(2 * B)
    assert lk.fit(pd.Series(A), 2 * A).predict(table["b"]) == approx(2 * B)


FRAMES = [pd.DataFrame, pl.DataFrame, pa.table, pa.record_batch]


@pytest.mark.parametrize("new_frame", FRAMES)
@pytest.mark.parametrize("frame", FRAMES)
def test_tables_of_any_library_are_matched_by_name(frame, new_frame):
    y = frame({"y": 1 + 2 * A + 3 * (B > 0)})["y"]
    fit = lk.fit(frame({"a": A, "b": B > 0}), y)
    assert fit.names == ["a", "b"]
    new = new_frame({"town": ["Ayr"], "b": [True], "a": [5.0]})
    assert fit.predict(new) == approx([14])
    with pytest.raises(ValueError, match=r"lacks the columns \['a'\]"):
        fit.predict(new_frame({"b": [1], "c": [5]}))


@pytest.mark.parametrize("frame", FRAMES[1:])
def test_tables_without_labels_are_paired_by_position(frame):
    fit = lk.fit(frame({"a": A}), pd.Series(2 * A, index=[3, 2, 1, 0]))
    assert fit.coef == [2]
    assert lk.standardise(frame({"a": A})).mean == [2.5]


@pytest.mark.parametrize("frame", FRAMES[1:])
@pytest.mark.parametrize(
    ("column", "message"),
    [
        ([1, None, 2, 4], "Row 1 of 'g' is missing"),
        ([True, None, False, True], "Row 1 of 'g' is missing"),
        (list("uvuv"), "'g' is the text 'u'"),
        ([datetime.date(2020, 1, day) for day in A], "'g' is a date"),
    ],
)
def test_other_libraries_get_the_same_refusals(frame, column, message):
    with pytest.raises((ValueError, TypeError), match=message):
        lk.fit(frame({"a": A, "g": column}), B)


def test_arrow_categories_are_not_taken_for_measurements():
    with pytest.raises(TypeError, match="categories"):
        lk.fit(pa.table({"g": pa.array(A).dictionary_encode()}), B)


@pytest.mark.parametrize("names", [["shop", "day"], ["shop", None]])
def test_levels_of_labels_are_matched_by_name(names):
    index = pd.MultiIndex.from_product([[0, 1], [0, 1]], names=names)
    x = pd.Series(A, index)
    for y in ((2 * x).swaplevel(), (2 * x).swaplevel().sort_index()):
        assert lk.fit(x, y).residuals.tolist() == [0] * 4


@pytest.mark.parametrize("basis", [None, lk.Legendre(1), lk.Fourier(1, 9)])
@pytest.mark.parametrize("y", [A**2, 0 * A])
@pytest.mark.parametrize(("gap", "fault"), [(np.nan, "missing"), (np.inf, "infinite")])
def test_a_gap_in_new_rows_is_located(basis, y, gap, fault):
    with pytest.raises(ValueError, match=f"Row 1 of 'new_x' is {fault}"):
        lk.fit(A, y, basis=basis).predict([1, gap])


def test_float32_y_is_judged_as_the_same_values_in_float64():
    x, noise = np.random.default_rng(0).normal(size=(2, 50))
    y = (1e6 + x + 0.1 * noise).astype("float32")
    fit, twin = lk.fit(x, y), lk.fit(x, y.astype(float))
    pd.testing.assert_frame_equal(fit.table(), twin.table())
    assert repr(fit) == repr(twin) and fit.table().t.notna().all()


def test_a_large_x_that_has_changed_gives_no_wrong_leverage():
    x, y = np.random.default_rng(0).normal(size=(2, 200_000))
    small, large = lk.fit(x[:99], y[:99]), lk.fit(x, y)
    assert lk.fit(x, y).leverage.sum() == approx(2)
    x[0] += 1
    assert small.leverage.sum() == approx(2)
    with pytest.raises(ValueError, match="x has changed"):
        _ = large.leverage
