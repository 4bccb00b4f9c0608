"""RMS, standardising and cross-validation."""

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose
from scipy.stats import zscore
from sklearn.linear_model import Ridge
from sklearn.model_selection import cross_val_predict

import lecturekit as lk

T, Y, WEIGHTS = np.random.default_rng(0).uniform(1, 3, (3, 23))


@pytest.mark.parametrize("unit", [1, 1e200, 1e-200, 2e307])
def test_rms_divides_by_m(unit):
    assert_allclose(lk.rms([unit, -7 * unit]), 5 * unit)


def test_rms_of_integers_does_not_overflow():
    assert lk.rms(np.array([200, 200], "uint8")) == 200


def test_standardise_keeps_the_kind_of_its_input():
    frame = pd.DataFrame({"t": T, "y": Y}, index=np.arange(23) + 100)
    z, mean, scale = lk.standardise(frame)
    assert_allclose(z, zscore(frame.to_numpy()))
    pd.testing.assert_frame_equal(mean + scale * z, frame)
    pd.testing.assert_series_equal(lk.standardise(frame.t).z, z.t)
    assert lk.standardise([1, 3]).z.tolist() == [-1, 1]
    assert lk.standardise([[1], [3]]).mean.tolist() == [2]


def test_standardise_survives_a_large_offset():
    assert_allclose(lk.standardise(1e15 + np.array([0, 1, 3])).z, zscore([0, 1, 3]))


def test_cross_validation_agrees_with_scikit_learn():
    x = pd.DataFrame({"t": T, "w": WEIGHTS})
    parts = np.array_split(np.random.default_rng(7).permutation(23), 4)
    splits = [(np.setdiff1d(np.arange(23), part), part) for part in parts]
    expected = Y - cross_val_predict(
        Ridge(2), x, Y, cv=splits, params={"sample_weight": WEIGHTS}
    )
    result = lk.cross_validate(x, pd.Series(Y)[::-1], 4, 7, ridge=2, weights=WEIGHTS)
    assert_allclose(result.residuals, expected)
    assert_allclose(result.rms, np.sqrt(np.mean(expected**2)))


@pytest.mark.parametrize("weights", [np.ones(23), np.where(T < 1.1, 0, WEIGHTS)])
@pytest.mark.parametrize(
    "options",
    [
        {},
        {"basis": lk.Polynomial(9)},
        {"basis": lk.Legendre(2), "ridge": 5},
        {"basis": lk.Legendre(2), "intercept": False},
        {"basis": lk.Fourier(150, 3), "ridge": 900},
    ],
)
def test_leave_one_out_equals_refitting_for_each_row(weights, options):
    expected = [
        Y[i] - lk.fit(T[kept], Y[kept], weights=weights[kept], **options).predict(T[i])
        for i, kept in enumerate(~np.eye(23, dtype=bool))
    ]
    result = lk.cross_validate(T, Y, folds=23, weights=weights, **options)
    assert_allclose(result.residuals, np.ravel(expected), rtol=1e-8)


@pytest.mark.parametrize("folds", [1, 24, 2.5])
def test_an_impossible_number_of_folds_is_refused(folds):
    with pytest.raises(ValueError, match="from 2 to the 23 rows"):
        lk.cross_validate(T, Y, folds)


@pytest.mark.parametrize("folds", [5, 23])
def test_a_fold_that_cannot_be_fitted_says_why(folds):
    x = pd.DataFrame({"t": T, "rare": np.arange(23) == 0})
    with pytest.raises(
        ValueError, match="rows held out: The column 'rare' is constant"
    ):
        lk.cross_validate(x, Y, folds)


def test_a_bad_option_is_not_blamed_on_a_fold():
    with pytest.raises(ValueError, match="^ridge is -1"):
        lk.cross_validate(T, Y, ridge=-1)
    with pytest.raises(TypeError, match="cross_validate.*'degree'"):
        lk.cross_validate(T, Y, degree=2)


@pytest.mark.parametrize("folds", [4, 22, 23])
def test_a_row_of_zero_weight_changes_no_held_out_score(folds):
    kept = np.arange(23) != 5
    y, weights = np.where(kept, Y, -9999), WEIGHTS * kept
    result = lk.cross_validate(T, y, folds, weights=weights)
    rest = lk.cross_validate(T[kept], Y[kept], min(folds, 22), weights=WEIGHTS[kept])
    assert_allclose([result.rms, *result.residuals[kept]], [rest.rms, *rest.residuals])
    assert_allclose(result.residuals[5], lk.fit(T, y, weights=weights).residuals[5])
