"""Holds the methods that chapters 19 and 20 write out to other libraries' answers."""

import nbformat
import numpy as np
import pytest
import statsmodels.api as sm
from numpy.testing import assert_allclose
from sklearn.linear_model import Lasso, Ridge

import lecturekit as lk
from tools import ROOT


def function_from(chapter, name):
    """Run the one cell of a chapter that defines `name`, and return the function."""
    cells = nbformat.read(ROOT / f"book/practice/{chapter}.ipynb", 4).cells
    (source,) = (cell.source for cell in cells if f"def {name}(" in cell.source)
    variables = {"np": np}
    exec(source, variables)
    return variables[name]


@pytest.mark.parametrize(
    ("load", "features", "response"),
    [
        (lk.data.ames, ["area"], "price"),
        (lk.data.trees, ["diameter", "height"], "volume"),
    ],
)
def test_robust_standard_errors_are_statsmodels_hc3(load, features, response):
    robust_stderr = function_from("20-diagnostics", "robust_stderr")
    table = load()
    A, y = sm.add_constant(table[features].to_numpy(float)), table[response].to_numpy()
    expected = sm.OLS(y, A).fit(cov_type="HC3").bse
    assert_allclose(robust_stderr(A, y), expected, rtol=1e-9)
    two_runs = np.column_stack([y, 2 * y])
    assert_allclose(robust_stderr(A, two_runs), [expected, 2 * expected], rtol=1e-9)


@pytest.fixture
def patients():
    table = lk.data.diabetes()
    y = table.pop("progression").to_numpy()
    return lk.standardise(table.to_numpy()).z, y - y.mean()


def test_ridge_agrees_with_scikit_learn(patients):
    ridge = function_from("19-shrinkage", "ridge")
    expected = Ridge(50, fit_intercept=False).fit(*patients).coef_
    assert_allclose(ridge(*patients, 50), expected, rtol=1e-9)


def test_lasso_agrees_with_scikit_learn(patients):
    lasso, (A, y) = function_from("19-shrinkage", "lasso"), patients
    # scikit-learn divides the squared error by 2N.
    theirs = Lasso(2000 / (2 * len(y)), fit_intercept=False, tol=1e-10).fit(A, y)
    ours = lasso(A, y, 2000)
    assert_allclose(ours, theirs.coef_, atol=0.01)
    assert list(ours == 0) == list(theirs.coef_ == 0)
