"""lk.fit gives the answers of the method as the book states it."""

from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from numpy.testing import assert_allclose

import lecturekit as lk
from lecturekit import textbook

seeded = settings(derandomize=True, deadline=None, max_examples=25, database=None)


@seeded
@given(st.integers(0, 10**6), st.sampled_from([9, 40, 12_000]), st.integers(1, 5))
def test_fit_agrees_with_each_method(seed, m, n):
    rng = np.random.default_rng(seed)
    x, y = rng.normal(1, 2, (m, n)), rng.normal(size=m)
    A = np.column_stack([np.ones(m), x])
    weights, ridge = rng.uniform(0.1, 9, m), rng.uniform(0.1, 9)
    plain = lk.fit(x, y).table()
    for found, expected in [
        (plain.estimate, textbook.solve_normal(A, y)),
        (plain.estimate, textbook.solve_qr(A, y)),
        (plain.stderr, textbook.standard_errors(A, y)),
        (
            lk.fit(x, y, weights=weights).table().estimate,
            textbook.solve_weighted(A, y, weights),
        ),
        (
            lk.fit(x, y, ridge=ridge).table().estimate,
            textbook.solve_ridge(A, y, [0] + [ridge] * n),
        ),
        (lk.fit(x, y, False, ridge=ridge).coef, textbook.solve_ridge(x, y, ridge)),
    ]:
        assert_allclose(found, expected, rtol=1e-10, atol=1e-13)


@pytest.mark.parametrize("name", lk.data.NIST_SETS)
def test_refinement_matches_fit_on_nist(name):
    nist = lk.data.nist(name)
    x, y = nist.data.drop(columns="y").to_numpy(float), nist.data.y.to_numpy(float)
    A, basis = x, None
    if nist.degree:
        basis = lk.Polynomial(nist.degree)
        A = np.array(
            [[Fraction(t) ** (k + 1) for k in range(nist.degree)] for (t,) in x]
        )
    if nist.intercept:
        A = np.column_stack([np.ones(len(y)), A])
    found = lk.fit(x, y, nist.intercept, basis).table().estimate
    assert_allclose(found, textbook.solve_refined(A, y), rtol=1e-15)
