"""Accuracy of both solver paths, against NIST and exact rational arithmetic."""

import tracemalloc
from fractions import Fraction

import numpy as np
import pandas as pd
import pytest
from hypothesis import assume, example, given, settings
from hypothesis import strategies as st

import lecturekit as lk
from lecturekit._solver import double_double, qr
from tests.package.oracle import digits, exact_solution

seeded = settings(derandomize=True, deadline=None, max_examples=60, database=None)
fractions = np.frompyfunc(Fraction, 1, 1)


def estimates(fit):
    return np.r_[[fit.intercept] * fit.has_intercept, fit.coef]


def with_ones(x):
    return np.column_stack([np.ones(len(x)), x])


@pytest.fixture
def careful_calls(monkeypatch):
    """Record each use of the careful path."""
    calls, careful = [], qr.solve
    monkeypatch.setattr(qr, "solve", lambda *args: calls.append(1) or careful(*args))
    return calls


@pytest.mark.parametrize("name", lk.data.NIST_SETS)
def test_nist_certified_values_to_13_digits(name):
    nist = lk.data.nist(name)
    basis = nist.degree and lk.Polynomial(nist.degree)
    fit = lk.fit(nist.data.drop(columns="y"), nist.data.y, nist.intercept, basis)
    assert digits(estimates(fit), nist.estimates) >= 13
    assert digits(fit.table().stderr, nist.stderr) >= 13
    assert digits(fit.sigma, nist.sigma) >= 13
    assert digits(fit.r2, nist.r2) >= 13


def test_filip_is_solved_from_raw_powers_too():
    nist = lk.data.nist("Filip")
    x = np.vander(nist.data.x, 11, increasing=True)[:, 1:]
    truth = exact_solution(with_ones(x), nist.data.y)
    assert digits(estimates(lk.fit(x, nist.data.y)), truth) >= 14


@seeded
@given(st.floats(-1e9, 1e9), st.floats(-1e9, 1e9))
def test_sums_and_products_are_error_free(a, b):
    assume(abs(a * b) > 1e-200)
    assert sum(map(Fraction, double_double.two_sum(a, b))) == Fraction(a) + Fraction(b)
    assert sum(map(Fraction, double_double.two_product(a, b))) == Fraction(
        a
    ) * Fraction(b)


def test_the_longest_dot_product_keeps_27_digits():
    v, a = np.random.default_rng(0).uniform(0.9, 1, (2, double_double.LONGEST_SUM))
    result = double_double.dot((v, 0 * v), double_double.slices(a, 0 * a))
    assert abs(sum(map(Fraction, result)) / (fractions(v) @ fractions(a)) - 1) < 1e-27


@st.composite
def problems(draw, rows):
    """Noisy or near-perfect data with offsets, uneven scales and perhaps weights."""
    rng = np.random.default_rng(draw(st.integers(0, 10**6)))
    m, n = draw(rows), draw(st.integers(1, 4))
    x = rng.normal(size=(m, n))
    x[:, 1:] = x[:, :1] + x[:, 1:] * draw(st.sampled_from([1, 1e-2, 1e-5]))
    y = x @ rng.normal(size=n) + rng.normal(size=m) * draw(st.sampled_from([1, 1e-9]))
    intercept = draw(st.booleans())
    offset = draw(st.sampled_from([0, 10, 1e6 if intercept else 100]))
    x = (x + offset * rng.normal(size=n)) * 10 ** rng.uniform(-8, 8, n)
    weights = draw(st.sampled_from([None, 10 ** rng.uniform(-3, 3, m)]))
    return {"x": x, "y": y + offset, "intercept": intercept, "weights": weights}


small, either = st.integers(6, 25), st.sampled_from([12, 20_000])


def design(problem):
    return with_ones(problem["x"]) if problem["intercept"] else problem["x"]


@seeded
@given(problems(small), st.sampled_from([0, 0, 1e-3, 50]))
def test_small_problems_match_exact_arithmetic(problem, ridge):
    penalty = [0] * problem["intercept"] + [ridge] * problem["x"].shape[1]
    truth = exact_solution(design(problem), problem["y"], problem["weights"], penalty)
    fit = lk.fit(**problem, ridge=ridge)
    assert digits(estimates(fit), truth) >= (12 if ridge else 15)
    if not ridge:
        residuals = fractions(problem["y"]) - fractions(design(problem)) @ truth
        assert digits(fit.residuals, residuals) >= 12


@seeded
@given(problems(either))
def test_residuals_are_orthogonal_to_the_columns(problem):
    fit, a = lk.fit(**problem), design(problem)
    root = 1.0 if problem["weights"] is None else np.sqrt(problem["weights"])
    columns, e = a.T * root, fit.residuals * root
    terms = np.linalg.norm(np.abs(a) @ np.abs(estimates(fit)) * root)
    bound = 1e-14 * np.linalg.norm(columns, axis=1) * (terms + np.linalg.norm(e))
    assert np.all(np.abs(columns @ e) <= bound)


@seeded
@given(problems(either), st.integers(-300, 300), st.integers(-300, 300))
def test_row_order_and_units_change_nothing(problem, x_power, y_power):
    fit = lk.fit(**problem)
    order = np.random.default_rng(0).permutation(len(problem["y"]))
    units = 2.0 ** (x_power * np.resize([1, -1], len(fit.coef)))
    weights = problem["weights"]
    other = lk.fit(
        problem["x"][order] * units,
        problem["y"][order] * 2.0**y_power,
        problem["intercept"],
        weights=None if weights is None else weights[order] * 2.0**x_power,
    )
    assert digits(other.coef * units / 2.0**y_power, fit.coef) >= 8
    assert np.abs(other.fitted / 2.0**y_power - fit.fitted[order]).max() < 1e-8
    assert other.r2 == pytest.approx(fit.r2, abs=1e-10)


@seeded
@given(st.integers(0, 999), st.integers(1, 8), st.booleans(), st.integers(-2, 9))
def test_polynomials_match_exact_arithmetic(seed, degree, intercept, magnitude):
    rng = np.random.default_rng(seed)
    t, y, weights = rng.uniform(1, 3, (3, 15))
    t = 10 * (t - 2) + 10.0**magnitude
    powers = np.vander(fractions(t), degree + 1, increasing=True)[:, 1 - intercept :]
    fit = lk.fit(t, y, intercept, lk.Polynomial(degree), weights=weights)
    truth = exact_solution(powers, y, weights)
    assert digits(estimates(fit), truth) >= 15
    assert digits(fit.predict(t), powers @ truth) >= 11


def test_ridge_penalises_a_polynomial_in_the_callers_units():
    t, y = np.arange(2000, 2021), np.random.default_rng(0).normal(size=21)
    powers = np.vander(t.astype(object), 7, increasing=True)
    truth = exact_solution(powers, y, penalty=[0] + [2] * 6)
    fit = lk.fit(t, y, basis=lk.Polynomial(6), ridge=2)
    assert digits(fit.fitted, powers @ truth) >= 12
    assert digits(fit.coef, truth[1:]) >= 8


@pytest.mark.parametrize("offset", [0, 1.7e9])
def test_a_very_wide_ridge_fit_survives_an_offset(offset):
    rng = np.random.default_rng(0)
    x, y = rng.normal(size=(6, 250)) + offset, rng.normal(size=6)
    dx, dy = (fractions(v) - fractions(v).sum(axis=0) / 6 for v in (x, y))
    truth = dx.T @ exact_solution(dx @ dx.T + np.eye(6, dtype=int), dy)
    intercept = (fractions(y) - fractions(x) @ truth).sum() / 6
    fit = lk.fit(x, y, ridge=1)
    assert digits(estimates(fit), [intercept, *truth]) >= 11
    assert digits(fit.predict(x), intercept + fractions(x) @ truth) >= 13


@pytest.mark.parametrize("m", [15, 9000])
@pytest.mark.parametrize("intercept", [True, False])
@pytest.mark.parametrize("ridge", [0, 2])
@pytest.mark.parametrize("weighted", [True, False])
@pytest.mark.parametrize(
    "basis", [lk.Polynomial(3), lk.Legendre(3, (0, 4)), lk.Fourier(2, 3)]
)
def test_the_options_work_in_every_combination(m, intercept, ridge, weighted, basis):
    t, y, weights = np.random.default_rng(0).uniform(1, 3, (3, m))
    weights = np.floor(2 * weights - 2) if weighted else None  # some are 0
    a = with_ones(basis.columns(t))[:, 1 - intercept :]
    penalty = [0] * intercept + [ridge] * len(basis.names("t"))
    truth = exact_solution(a, y, weights, penalty).astype(float)
    fit = lk.fit(t, y, intercept, basis, ridge, weights)
    assert digits(fit.table().estimate, truth) >= 11
    assert digits([fit.fitted, fit.predict(t)], [a @ truth] * 2) >= 11
    assert f"{fit.r2:.4f}" in repr(fit)


def hard_case(kind, m=12_000):
    rng = np.random.default_rng(1)
    x, noise, weights = rng.normal(size=(m, 2)), rng.normal(size=m), None
    if kind == "outlier first":
        x[0] = 1e9, -3.0
    elif kind == "sorted":
        x = np.sort(np.exp(3 * x), axis=0)
    elif kind == "trend":
        x[:, 0] = 1.7e9 + np.arange(m)
    elif kind == "periodic":
        x[::48] += 1e4, 0
    elif kind == "offset":
        x += 1e12
    elif kind == "correlated":
        x[:, 1] = x[:, 0] + 3e-3 * x[:, 1]
    elif kind == "ill-conditioned":
        x[:, 1] = x[:, 0] + 1e-9 * x[:, 1]
    elif kind == "near-perfect":
        noise *= 1e-13
    elif kind == "y offset":
        noise += 1e13
    elif kind == "y outlier":
        noise[0] = 1e12
    elif kind == "extreme weights":
        weights = 10 ** rng.uniform(-12, 12, m)
    elif kind == "one heavy row":
        weights = np.where(np.arange(m) == 77, 1e20, 1.0)
    elif kind == "two heavy rows":
        weights = np.where(np.arange(m) % 7000 == 77, 1e18, 1.0)
    return x, 3 + x @ [2, -1] + noise, weights


@pytest.mark.parametrize(
    ("kind", "fast"),
    [
        ("plain", True),
        ("outlier first", True),
        ("sorted", True),
        ("trend", True),
        ("periodic", True),
        ("offset", True),
        ("correlated", True),
        ("near-perfect", True),
        ("y offset", True),
        ("y outlier", True),
        ("extreme weights", True),
        ("one heavy row", True),
        ("two heavy rows", False),
        ("ill-conditioned", False),
    ],
)
def test_large_problems_are_as_accurate_as_lstsq(kind, fast, careful_calls):
    x, y, weights = hard_case(kind)
    a, root = with_ones(x), np.ones(len(y)) if weights is None else np.sqrt(weights)
    truth = exact_solution(a, y, weights)
    peer = np.linalg.lstsq(a * root[:, None], y * root)[0]
    fit = lk.fit(x, y, weights=weights)
    assert bool(careful_calls) != fast
    # Past 14 digits, which of the two is ahead is luck.
    assert digits(estimates(fit), truth) >= min(digits(peer, truth), 14)
    assert digits(fit.coef, truth[1:]) >= 11


@pytest.mark.parametrize("m", [20, 20_000])
@pytest.mark.parametrize(
    ("x_unit", "y_unit"), [(1e200, 1e200), (1e-200, 1e-200), (1e200, 1), (1, 1e-200)]
)
def test_extreme_magnitudes(m, x_unit, y_unit):
    x, y, _ = hard_case("plain", m)
    plain, fit = lk.fit(x, y), lk.fit(x * x_unit, y * y_unit)
    assert digits(fit.coef * (x_unit / y_unit), plain.coef) >= 13
    assert digits(fit.table().t, plain.table().t) >= 12
    assert digits([fit.rms / y_unit, fit.r2], [plain.rms, plain.r2]) >= 13


@pytest.mark.parametrize("basis", [None, lk.Polynomial(2)])
def test_coefficients_beyond_a_float_are_refused(basis):
    with pytest.raises(ValueError, match="too large for a float"):
        lk.fit([1e-200, 2e-200, 4e-200], [1e200, 3e200, 2e200], basis=basis)


@pytest.mark.parametrize("m", [30, 20_000])
@pytest.mark.parametrize("dtype", ["int8", "uint8", "int64", "float32", "bool"])
@pytest.mark.parametrize("order", "CF")
def test_type_and_layout_change_nothing(m, dtype, order):
    table = np.random.default_rng(2).integers(-127, 128, (m, 3))
    table = (table > 0 if dtype == "bool" else table).astype(dtype, order=order)
    fit = lk.fit(table[::-1, :2], table[::-1, 2])
    truth = exact_solution(with_ones(table[:, :2]), table[:, 2].astype(float))
    assert estimates(fit) == pytest.approx(truth.astype(float), rel=1e-13, abs=1e-14)


def test_an_exact_fit_of_a_small_problem_is_exact():
    t = np.array([1, 2, 4, 7, 8, 13])
    fit = lk.fit(t, 3 * t**2, basis=lk.Polynomial(4))
    assert estimates(fit).tolist() == [0, 0, 3, 0, 0]
    assert not fit.residuals.any()
    assert lk.fit(np.c_[t, t**2], 5 * t).intercept == 0


def peak_memory(x, y):
    tracemalloc.start()
    lk.fit(x, y)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak


@pytest.mark.parametrize("dtype", ["float64", "float32"])
def test_a_tall_fit_needs_under_half_the_memory_of_x(dtype):
    x = np.random.default_rng(0).normal(size=(100_000, 20)).astype(dtype)
    assert peak_memory(x, x.sum(axis=1)) < x.nbytes / 2


@pytest.mark.parametrize("dtype", ["Float64", "float64[pyarrow]", {0: bool}], ids=str)
def test_nullable_columns_or_dummies_cost_only_one_copy(dtype):
    x = pd.DataFrame(np.random.default_rng(0).integers(0, 9, (50_000, 10)) / 2)
    assert peak_memory(x.astype(dtype), x[1] ** 2) < 2 * 8 * x.size


def check_ridge_polynomial(t, y, degree, ridge, weights):
    """Require the exact answer, or a refusal. Return whether there was an answer."""
    try:
        fit = lk.fit(t, y, basis=lk.Polynomial(degree), ridge=ridge, weights=weights)
    except ValueError as error:
        assert "tandardise x" in str(error)
        return False
    powers = np.vander(fractions(t), degree + 1, increasing=True)
    truth = exact_solution(powers, y, weights, [0] + [ridge] * degree)
    expected = (powers @ truth).astype(float)
    assert fit.fitted == pytest.approx(expected, abs=1e-9)
    assert fit.predict(t) == pytest.approx(expected, abs=1e-9)
    return True


@seeded
@given(
    st.sampled_from([0, 100, 1961, 46_000, 2_460_000, 1.7e9]),
    st.integers(1, 9),
    st.sampled_from([1e-6, 1, 1e6]),
    st.sampled_from([1, 1e6, 1e12]),
)
@example(2_460_000, 8, 1, 1)
@example(1961, 8, 1, 1e12)
def test_a_ridge_polynomial_is_right_or_refused(start, degree, ridge, last_weight):
    k = np.arange(60.0)
    weights = np.where(k == 59, last_weight, 1.0)
    answered = check_ridge_polynomial(start + k, np.sin(k / 8), degree, ridge, weights)
    assert answered or (start > 0 and degree > 2)


def test_refinement_that_has_not_converged_is_refused(monkeypatch):
    monkeypatch.setattr(qr, "MOST_STEPS", 1)
    x, y, _ = hard_case("ill-conditioned", 30)
    with pytest.raises(ValueError, match="did not converge"):
        lk.fit(x, y)
