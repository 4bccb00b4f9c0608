import inspect
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
import sklearn.datasets
import statsmodels.datasets
import sympy as sp
from numpy.testing import assert_allclose, assert_array_equal
from scipy.stats import linregress

from lecturekit import data

TABLES = {
    "ames": (2930, 15),
    "anscombe": (44, 3),
    "car_prices": (93, 9),
    "cars": (50, 2),
    "census": (22, 2),
    "co2": (521, 3),
    "crime_rows": (6, 6),
    "crime_sums": (7, 7),
    "diabetes": (442, 11),
    "faithful": (272, 2),
    "galton": (934, 6),
    "load_cell": (40, 2),
    "macro": (203, 14),
    "mammals": (62, 3),
    "nottingham": (240, 3),
    "penguins": (333, 7),
    "stocks": (1860, 5),
    "trees": (31, 3),
    "us_crime": (47, 16),
    "whiteside": (56, 3),
}
GAPS = {"ames": {"basement": 1, "garage": 1}, "car_prices": {"luggage": 11}}


@pytest.mark.parametrize("name", TABLES)
def test_a_table_is_whole_and_fresh(name):
    load = getattr(data, name)
    table = load()
    assert table.shape == TABLES[name]
    gaps = table.isna().sum()
    assert gaps[gaps > 0].to_dict() == GAPS.get(name, {})
    del table[table.columns[0]]
    assert load().shape == TABLES[name]


@pytest.mark.parametrize("name", sorted(TABLES.keys() - {"crime_sums"}))
def test_a_docstring_names_every_column(name):
    load = getattr(data, name)
    assert [column for column in load() if column not in load.__doc__] == []


def test_every_loader_is_on_the_credits_page():
    page = (Path(__file__).parents[2] / "book/reference/data.md").read_text("utf-8")
    loaders = [name for name, _ in inspect.getmembers(data, inspect.isfunction)]
    public = {name for name in loaders if not name.startswith("_")} - {"NamedTuple"}
    assert public >= TABLES.keys()
    assert {name for name in public if f"`lk.data.{name}(" not in page} == set()


def test_the_files_take_under_3_mb():
    files = Path(data.__file__).parent.rglob("*")
    assert sum(file.stat().st_size for file in files) < 3_000_000


def test_diabetes_and_digits_match_scikit_learn():
    x, y = sklearn.datasets.load_diabetes(return_X_y=True, scaled=False)
    assert_array_equal(data.diabetes(), np.column_stack([x, y]))
    source = sklearn.datasets.load_digits()
    assert_array_equal(data.digits().images, source.images)
    assert_array_equal(data.digits().digit, source.target)


def test_macro_and_co2_match_statsmodels():
    assert_array_equal(data.macro(), statsmodels.datasets.macrodata.load_pandas().data)
    weekly = statsmodels.datasets.co2.load_pandas().data["co2"].dropna()
    mid_month = weekly.index.year + (2 * weekly.index.month - 1) / 24
    monthly = weekly.groupby(mid_month).mean()
    assert_allclose(data.co2()["year"], monthly.index, rtol=0, atol=1e-9)
    assert_allclose(data.co2()["co2"], monthly, rtol=0, atol=5e-4)


def test_anscombes_four_sets_share_one_line():
    sets = data.anscombe().groupby("set")
    lines = [linregress(points["x"], points["y"])[:2] for _, points in sets]
    assert_allclose(lines, [(0.5, 3)] * 4, atol=0.003)


def test_galtons_midparent_is_as_documented():
    table = data.galton()
    assert_allclose(table["midparent"], (table["father"] + 1.08 * table["mother"]) / 2)
    assert table["family"].nunique() == 205


@pytest.mark.parametrize(
    ("name", "column", "counts"),
    [
        ("ames", "kind", {"detached": 2425, "townhouse": 334, "two-family": 171}),
        ("car_prices", "airbags", {"none": 34, "driver": 43, "both": 16}),
        ("car_prices", "origin", {"usa": 48, "abroad": 45}),
        ("whiteside", "insulation", {"before": 26, "after": 30}),
    ],
)
def test_renamed_categories_keep_the_sources_counts(name, column, counts):
    assert getattr(data, name)()[column].value_counts().to_dict() == counts


def test_the_load_cell_is_pontius_the_right_way_round():
    table = data.load_cell()
    curve = np.polynomial.Polynomial.fit(table["load"], table["deflection"], 2)
    assert_allclose(curve.convert().coef, data.nist("Pontius").estimates)


def test_the_crime_sums_give_the_slides_coefficients():
    sums = data.crime_sums()
    assert list(sums.index) == list(sums.columns) == ["bias", *data.crime_rows()]
    assert_array_equal(sums, sums.T)
    gram, moments = sums.iloc[:6, :6], sums.iloc[:6, 6]
    theta = np.linalg.solve(gram + 1000 * np.eye(6), moments)
    assert_allclose(theta[1:], [10.9934, 1.1451, 10.1812, 2.7386, -0.7781], atol=3e-4)


@pytest.mark.parametrize("name", data.NIST_SETS)
def test_exact_arithmetic_on_a_nist_set_gives_its_certified_values(name):
    problem = data.nist(name)
    # The certified values belong to the published decimals, which str() recovers.
    table = problem.data.map(lambda value: sp.Rational(str(value)))
    y = sp.Matrix(table.pop("y").to_list())
    if problem.degree:
        table = pd.concat([table**k for k in range(1, problem.degree + 1)], axis=1)
    A = sp.Matrix([[1] * problem.intercept + row for row in table.values.tolist()])
    inverse = (A.T * A).inv()
    estimates = inverse * (A.T * y)
    squares = (y - A * estimates).norm() ** 2
    variance = squares / (A.rows - A.cols)
    total = y.dot(y) - int(problem.intercept) * sum(y) ** 2 / A.rows

    def close(certified, exact):
        assert_allclose(certified, np.array(exact, dtype=float).ravel(), rtol=2e-14)

    close(problem.estimates, estimates)
    close(problem.stderr**2, variance * inverse.diagonal())
    close(problem.sigma**2, variance)
    close(problem.r2, 1 - squares / total)


def test_an_unknown_nist_set_is_refused_with_the_choices():
    assert len(set(data.NIST_SETS)) == 11
    with pytest.raises(ValueError, match="'filip'.*'Filip'"):
        data.nist("filip")


def test_pictures_are_floats_on_the_8_bit_scale():
    assert data.camera().shape == (512, 512)
    assert data.faces().images.shape == (398, 56, 46)
    for picture in (data.camera(), data.faces().images):
        assert picture.dtype == np.float64
        assert_array_equal(picture, picture.astype(np.uint8))
        assert picture.max() > 200


def test_only_the_two_damaged_photographs_are_missing():
    _, person, photograph = data.faces()
    everyone = {(p, k) for p in range(1, 41) for k in range(1, 11)}
    assert everyone - set(zip(person, photograph, strict=True)) == {(8, 10), (9, 8)}


def test_a_face_usually_lies_nearest_to_one_with_the_same_label():
    images, person, _ = data.faces()
    rows = images.reshape(len(images), -1)
    distance = (rows**2).sum(axis=1) - 2 * rows @ rows.T
    np.fill_diagonal(distance, np.inf)
    assert np.mean(person[distance.argmin(axis=1)] == person) > 0.95
