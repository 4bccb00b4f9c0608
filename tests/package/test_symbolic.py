import numpy as np
import pandas as pd
import pytest
import sympy as sp
from hypothesis import given, settings
from hypothesis import strategies as st

import lecturekit as lk
from lecturekit.symbolic import (
    a,
    c,
    chain,
    i,
    line_formulas,
    m,
    same,
    split_sums,
    system,
    to_function,
    total,
)

w = sp.Symbol("w", real=True)
A = sp.MatrixSymbol("A", m, sp.Symbol("n", integer=True, positive=True))
P = A * (A.T * A).inv() * A.T
IDENTITY = sp.Identity(m)
quick = settings(derandomize=True, deadline=None, max_examples=25)


def test_constants_leave_the_sums():
    split = split_sums(total((c[i] - w * a[i]) * a[i] + w))
    assert split == total(a[i] * c[i]) - w * total(a[i] ** 2) + m * w


def test_a_mean_inside_a_sum_counts_as_a_constant():
    assert split_sums(total(a[i] - total(a[i]) / m)) == 0


@quick
@given(st.lists(st.integers(-3, 3), min_size=3, max_size=3), st.integers(1, 3))
def test_splitting_keeps_the_value(factors, power):
    p, q, r = factors
    summed = total((p * a[i] + q * w * c[i] + r) ** power)
    assert sp.expand((split_sums(summed) - summed).subs(m, 3).doit()) == 0


@pytest.mark.parametrize(
    ("left", "right", "equal"),
    [
        (total(2 * a[i] + 1), 2 * total(a[i]) + m, True),
        (total(a[i] * c[i]), total(a[i]) * total(c[i]), False),
        (total(a[i] ** 2), total(a[i]) ** 2, False),
        (total(a[i]), sp.Sum(a[sp.Symbol("k")], (sp.Symbol("k"), 1, m)), True),
        (sp.sin(w) ** 2, 1 - sp.cos(w) ** 2, True),
        (P * P, P, True),
        (P * P, 2 * P, False),
        ((IDENTITY - P) ** 2, IDENTITY - P, True),
        (A.T * A, A * A.T, False),
        ((A.T * A)[0, 1], (A.T * A)[1, 0], True),
        (sp.Matrix([total(2 * a[i])]), sp.Matrix([2 * total(a[i])]), True),
        (sp.Matrix([1, w]), sp.Matrix([1, -w]), False),
        (sp.Matrix([1, w]), sp.Matrix([[1, w]]), False),
    ],
)
def test_same(left, right, equal):
    assert same(left, right) is equal


def test_a_chain_refuses_the_handouts_sign():
    derivative = total((c[i] - w * a[i]) ** 2).diff(w)
    with pytest.raises(ValueError, match="can't show"):
        chain("E'", derivative, 2 * total(a[i] * (c[i] - w * a[i])))


def test_a_chain_is_typeset_as_at_a_blackboard():
    shown = chain("e_i", c[i] - w * a[i], tag="12.20")._repr_latex_()
    assert r"e_i &= {c}_{i} - w {a}_{i}" in shown
    assert shown.endswith(r"\tag{12.20}$$")


def test_raised_indices_and_numpy_numbers():
    x = sp.IndexedBase("x^")
    shown = repr(system((x[i] ** 2, np.int64(7)), sp.Eq(w, 1)))
    assert shown.splitlines() == [r"\left(x^{i}\right)^{2} &= 7", "w &= 1"]


def test_a_function_takes_arrays_and_numbers():
    error = to_function(total((c[i] - w * a[i]) ** 2) + total(w) / m, a, c, w)
    assert error([1, 2, 3], [2, 4, 7], 2) == 1 + 2
    with pytest.raises(ValueError, match="a has 3 rows but c has 1"):
        error([1, 2, 3], [2], 2)


@quick
@given(st.integers(0, 2**32 - 1), st.integers(3, 40))
def test_the_derived_line_is_the_fitted_line(seed, count):
    x, y = np.random.default_rng(seed).normal(size=(2, count))
    fit = lk.fit(x, y)
    derived = [to_function(each, a, c)(x, y) for each in line_formulas().values()]
    assert derived == pytest.approx([fit.coef[0], fit.intercept])


k = sp.Symbol("k", integer=True)


@pytest.mark.parametrize(
    "formula",
    [
        sp.Sum(a[i], (i, 2, m)),
        total(a[i]) - sp.Sum(a[i], (i, 1, m - 1)),
        total(a[i] * a[1]),
        total(a[i] * a[i - 1]),
        total(i * a[i]),
        total(a[i] * c[i]),
        total(w * a[i]),
        a[m] * total(a[i]),
        sp.Sum(a[i] * a[k], (i, 1, m), (k, 1, m)),
    ],
)
def test_a_formula_that_whole_arrays_would_get_wrong_is_refused(formula):
    with pytest.raises(ValueError, match="all the points|no value for"):
        to_function(formula, a)


def test_a_function_takes_nested_sums_and_any_counting_letter():
    mean = sp.Sum(a[k], (k, 0, m - 1)) / m
    assert to_function(total((a[i] - mean) ** 2), a)([1, 2, 6]) == 14


def test_a_function_reads_its_arrays_as_a_fit_does():
    dot, values = to_function(total(a[i] * c[i]), a, c), pd.Series([1, 2, 3])
    assert dot(values, values[::-1]) == dot(values, [[1], [2], [3]]) == 14
    with pytest.raises(TypeError, match="one value for each"):
        dot(values)


def test_an_equation_that_sympy_has_decided_is_not_shown_as_a_blank():
    with pytest.raises(ValueError, match="already decided"):
        system(sp.Eq(w, w))


def test_a_held_difference_keeps_its_brackets():
    shown = repr(chain(w - sp.UnevaluatedExpr(m - i)))
    assert shown.strip() == r"w - \left(m - i\right)"


def test_the_identity_is_bold_beside_a_bold_matrix():
    for name, identity in [("B", "I"), (r"\mathbf{B}", r"\mathbf{I}")]:
        shown = repr(chain(IDENTITY - sp.MatrixSymbol(name, m, m)))
        assert shown.startswith(identity)
