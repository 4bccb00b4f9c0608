"""A fit's statistics against statsmodels, ridge, and how a fit is displayed."""

import subprocess
import sys

import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
from numpy.testing import assert_allclose
from sklearn.linear_model import Ridge

import lecturekit as lk


def sample(m, n=3):
    rng = np.random.default_rng(m)
    x = rng.normal(2, 1, (m, n))
    return x, 1 + x[:, 0] + rng.normal(size=m), rng.uniform(5, 50, m)


@pytest.mark.parametrize("m", [25, 20_000])
@pytest.mark.parametrize("intercept", [True, False])
@pytest.mark.parametrize("weighted", [True, False])
@pytest.mark.parametrize(
    "basis", [None, lk.Polynomial(3), lk.Legendre(3, (-4, 8)), lk.Fourier(2, 5)]
)
def test_statistics_agree_with_statsmodels(m, intercept, weighted, basis):
    x, y, weights = sample(m, 1 if basis else 3)
    fit = lk.fit(x, y, intercept, basis, weights=weights if weighted else None)
    a = basis.columns(x) if basis else x
    a = sm.add_constant(a) if intercept else a
    peer = sm.WLS(y, a, weights if weighted else 1.0).fit()
    table = np.c_[peer.params, peer.bse, peer.tvalues, peer.pvalues, peer.conf_int(0.1)]
    assert list(fit.table()) == ["estimate", "stderr", "t", "p", "low", "high"]
    assert_allclose(fit.table(0.9), table, rtol=1e-7, atol=1e-200)
    assert_allclose([fit.sigma**2, fit.r2], [peer.scale, peer.rsquared], rtol=1e-11)
    assert_allclose(fit.rms, np.sqrt(np.mean(peer.resid**2)))
    assert_allclose(
        [fit.residuals, fit.fitted], [peer.resid, a @ peer.params], 0, 1e-10
    )
    prediction = peer.get_prediction(a[:4], weights=1.0)
    for observation in (False, True):
        limits = np.c_[prediction.predicted_mean, prediction.conf_int(observation, 0.2)]
        found = fit.interval(x[:4], 0.8, observation, 1 if observation else None)
        assert_allclose(found, limits, rtol=1e-9)


@pytest.mark.parametrize("m", [25, 20_000])
def test_a_row_of_zero_weight_is_predicted_but_not_counted(m):
    x, y, weights = sample(m)
    x[0], y[1], weights[:2] = 1e30, -1e30, 0
    fit = lk.fit(x, y, weights=weights)
    rest = lk.fit(x[2:], y[2:], weights=weights[2:])
    assert_allclose(fit.table(), rest.table())
    peer = sm.WLS(y[2:], sm.add_constant(x[2:]), weights[2:]).fit()
    assert_allclose([fit.dof, fit.sigma**2], [peer.df_resid, peer.scale])
    assert_allclose(fit.fitted, rest.predict(x))
    assert_allclose(fit.residuals, y - fit.fitted)


@pytest.mark.parametrize("shape", [(25, 3), (20_000, 3), (5, 12), (20, 300)])
@pytest.mark.parametrize("intercept", [True, False])
def test_ridge_with_dependent_columns_agrees_with_scikit_learn(shape, intercept):
    x, y, weights = sample(*shape)
    x[:, -1] = x[:, 0]
    fit = lk.fit(x, y, intercept, ridge=30, weights=weights)
    peer = Ridge(30, fit_intercept=intercept, solver="svd").fit(x, y, weights)
    assert_allclose(fit.coef, peer.coef_, atol=1e-11)
    assert_allclose(fit.intercept, peer.intercept_)
    assert_allclose(fit.predict(x[:3] ** 2), peer.predict(x[:3] ** 2))
    assert list(fit.table()) == ["estimate"] and "ridge 30" in repr(fit)
    with pytest.raises(ValueError, match="no intervals"):
        fit.interval(x)


def test_a_very_wide_ridge_fit_needs_no_square_matrix():
    x, y, _ = sample(10, 100_000)
    expected = x.T @ np.linalg.solve(x @ x.T + 5 * np.eye(10), y)
    assert_allclose(lk.fit(x, y, False, ridge=5).coef, expected, atol=1e-15)


def test_a_ridge_lost_in_rounding_is_refused():
    x, y, _ = sample(9, 1)
    with pytest.raises(ValueError, match="ridge is too small"):
        lk.fit(np.c_[x, x], y, ridge=1e-40)


def test_as_many_rows_as_coefficients_leaves_the_noise_undefined():
    fit = lk.fit([0, 1], [1, 3])
    assert np.isnan(fit.sigma) and fit.r2 == 1
    assert fit.table().drop(columns="estimate").isna().all(axis=None)


@pytest.mark.parametrize("m", [5, 40_000])
def test_an_intercept_alone_is_the_mean(m):
    x, y, _ = sample(m, 1)
    for fit in (lk.fit(x[:, :0], y), lk.fit(x, y, basis=lk.Polynomial(0))):
        assert_allclose([fit.intercept, fit.sigma], [y.mean(), y.std(ddof=1)])


@pytest.mark.parametrize("level", [95, "95%"])
def test_a_level_in_per_cent_is_refused(level):
    with pytest.raises(ValueError, match="between 0 and 1"):
        lk.fit(*sample(9)[:2]).table(level)


def test_a_word_is_not_taken_for_observation_true():
    with pytest.raises(TypeError, match="True or False"):
        lk.fit([1, 2, 3], [1, 3, 2]).interval(2, observation="mean")


def test_the_text_display():
    x = pd.Series([1, 2, 3, 4], name="load")
    assert repr(lk.fit(x, pd.Series([4, 2, 1, 1], name="gap"))).splitlines() == [
        "gap ≈ 4.5 - 1 load",
        "term       estimate  stderr",
        "intercept       4.5   0.866",
        "load             -1  0.3162",
        "4 rows, RMS error 0.5, R² 0.8333",
    ]


@pytest.mark.parametrize("m", [16, 40_000])
def test_a_display_shows_no_rounding_dust(m):
    t = np.arange(m) / m
    for fit, equation in [
        (lk.fit(t + 0.3, -0.1 * (t + 0.3)), "y ≈ 0 - 0.1 x"),
        (
            lk.fit(t, 0.1 * t**2, basis=lk.Polynomial(3)),
            "y ≈ 0 + 0 x + 0.1 x^2 + 0 x^3",
        ),
        (
            lk.fit(t, np.sin(2 * np.pi * (t + 3)), basis=lk.Fourier(1, 1)),
            "y ≈ 0 + 1 sin(ω x) + 0 cos(ω x)",
        ),
    ]:
        assert repr(fit).startswith(equation + "\n") and "RMS error 0," in repr(fit)
        assert "e-" not in repr(fit) + fit._repr_html_()


def test_a_display_keeps_small_numbers_that_are_real():
    x, y, _ = sample(9, 1)
    assert "e-20 x" in repr(lk.fit(x, 3e-20 * y))
    assert "RMS error 0," not in repr(lk.fit(x, x[:, 0] + 1e-10 * y))


def test_names_show_as_written():
    x, y, _ = sample(9, 2)
    names = ["<b>a_1", "$ per $"]
    fit = lk.fit(pd.DataFrame(x, columns=names), pd.Series(y, name="p<q"))
    assert (fit.names, fit.target) == (names, "p<q")
    assert list(fit.table().index) == ["intercept", *names]
    assert all(name in repr(fit) for name in names)
    html = fit._repr_html_()
    assert "<b>" not in html and "&lt;b&gt;a_1" in html and "p&lt;q" in html
    assert html.count("$") == html.count("<span>$</span>") == 4


def test_dollar_signs_in_a_table_cannot_open_a_formula():
    x, y, _ = sample(9, 1)
    x = pd.DataFrame(x, [f"${k} to ${k + 1}" for k in range(9)], ["$ per <$"])
    fit = lk.fit(x, y)
    for frame in (fit.table(), fit.table().round(2)[["p"]], fit.interval(x)):
        html = frame._repr_html_()
        assert html.count("$") == html.count("<span>$</span>") >= 2
    assert type(lk.fit(x.to_numpy(), y).table()) is pd.DataFrame


def test_a_long_model_is_cut_short():
    lines = repr(lk.fit(*sample(60, 40)[:2])).splitlines()
    assert lines[0].endswith("x11 + …") and lines[-2].startswith("29 more")


def test_a_first_fit_loads_only_numpy():
    code = (
        "import sys, lecturekit as lk;"
        "repr(lk.fit([1, 2, 4], [1, 3, 2], basis=lk.Polynomial(1)));"
        "slow = {'narwhals', 'pandas', 'scipy', 'sympy', 'matplotlib'};"
        "print(slow & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", code]).strip() == b"set()"


@pytest.mark.parametrize("m", [25, 60_000])
@pytest.mark.parametrize("weighted", [True, False])
@pytest.mark.parametrize("ridge", [0, 1e-9])
@pytest.mark.parametrize("kind", ["ones", "sevens", "dummies", "shares"])
def test_r2_is_about_the_mean_if_the_columns_span_a_constant(m, weighted, ridge, kind):
    x, y, weights = sample(m, 1)
    weights = weights if weighted else None
    share = (weights if weighted else x[:, 0] ** 2) / 70
    constant = {
        "ones": np.ones((m, 1)),
        "sevens": np.full((m, 1), 7e-9),
        "dummies": np.eye(3)[np.arange(m) % 3],
        "shares": np.c_[share, 1 - share],
    }[kind]
    if ridge and kind == "sevens":
        constant *= 1e9  # or the ridge would matter
    fit = lk.fit(np.c_[x, constant], y, False, ridge=ridge, weights=weights)
    usual = lk.fit(np.c_[x, constant[:, 1:]], y, weights=weights)
    assert fit.r2 == pytest.approx(usual.r2) and "about zero" not in repr(fit)


def test_r2_of_the_lectures_own_matrix():
    speed, distance = lk.data.cars().T.to_numpy()
    fit = lk.fit(np.c_[speed, np.ones(50)], distance, intercept=False)
    assert fit.r2 == pytest.approx(np.corrcoef(speed, distance)[0, 1] ** 2)


@pytest.mark.parametrize("ridge", [0, 1])
def test_a_nearly_constant_column_is_no_constant(ridge):
    x, y, _ = sample(25, 1)
    x = np.c_[1e9 + x, 1e9 + x] if ridge else 1e9 + x
    assert "about zero" in repr(lk.fit(x, y, False, ridge=ridge * 1e6))


def test_a_row_of_zero_weight_is_in_no_score():
    x, y, weights = sample(20)
    y[3], weights[3] = -9999, 0
    fit, kept = lk.fit(x, y, weights=weights), weights > 0
    rest = lk.fit(x[kept], y[kept], weights=weights[kept])
    assert repr(fit) == repr(rest) and fit.rms == rest.rms
    for name in ("leverage", "cooks_distance"):
        assert_allclose(getattr(fit, name), np.insert(getattr(rest, name), 3, 0))


@pytest.mark.parametrize("basis", [None, lk.Polynomial(2)])
@pytest.mark.parametrize("intercept", [True, False])
@pytest.mark.parametrize("weighted", [True, False])
def test_leverage_and_cooks_distance_mean_what_they_say(basis, intercept, weighted):
    x, y, weights = sample(12, 1 if basis else 3)
    weights = weights if weighted else np.ones(12)
    fit = lk.fit(x, y, intercept, basis, weights=weights if weighted else None)
    for i, row in enumerate(np.eye(12)):
        nudged = lk.fit(x, y + row, intercept, basis, weights=weights)
        assert_allclose(fit.leverage[i], nudged.fitted[i] - fit.fitted[i])
        without = lk.fit(x, y, intercept, basis, weights=weights * (1 - row))
        moved = weights @ (without.fitted - fit.fitted) ** 2
        assert_allclose(fit.cooks_distance[i], moved / (12 - fit.dof) / fit.sigma**2)


@pytest.mark.parametrize("m", [25, 60_000])
def test_influence_agrees_with_statsmodels(m):
    x, y, _ = sample(m)
    fit, peer = lk.fit(x, y), sm.OLS(y, sm.add_constant(x)).fit().get_influence()
    assert_allclose(fit.leverage, peer.hat_matrix_diag)
    assert_allclose(fit.cooks_distance, peer.cooks_distance[0], atol=1e-15)


def test_cooks_distance_is_undefined_where_it_would_divide_by_zero():
    x, y, _ = sample(9, 1)
    lone = lk.fit(np.c_[x, np.arange(9) == 4], y)
    assert np.flatnonzero(np.isnan(lone.cooks_distance)).tolist() == [4]
    assert np.isnan(lk.fit(x, 0.1 * x).cooks_distance).all()
    with pytest.raises(ValueError, match="ridge"):
        _ = lk.fit(x, y, ridge=1).cooks_distance


def test_intervals_for_weighted_observations_cover_as_often_as_they_say():
    rng = np.random.default_rng(0)
    x, new_x = rng.uniform(1, 10, (2, 4000))
    y, new_y = (10 * v * rng.normal(1, 0.1, 4000) for v in (x, new_x))
    fit = lk.fit(x, y, weights=1 / x**2)
    limits = fit.interval(new_x, observation=True, weights=1 / new_x**2)
    assert np.mean((limits.low < new_y) & (new_y < limits.high)) == pytest.approx(
        0.95, abs=0.015
    )
    with pytest.raises(ValueError, match="Pass weights="):
        fit.interval(new_x, observation=True)


def test_new_weights_are_checked_and_matched_by_label():
    x, y, weights = sample(9, 1)
    fit = lk.fit(x, y, weights=weights)
    new, new_weights = pd.Series([1, 2], ["p", "q"]), pd.Series([9, 3], ["q", "p"])
    expected = fit.interval(new, 0.9, True, [3, 9])
    assert_allclose(fit.interval(new, 0.9, True, new_weights), expected)
    for bad, message in [([1, 2, 3], "weights has 3"), ([1], "has 1"), (0, "positive")]:
        with pytest.raises(ValueError, match=message):
            fit.interval(new, 0.9, True, bad)
    with pytest.raises(ValueError, match="Add observation=True"):
        fit.interval(new, weights=2)
    equal = lk.fit(x, y, weights=np.full(9, 4)).interval(new, observation=True)
    assert_allclose(equal, lk.fit(x, y).interval(new, observation=True))


def test_the_leverage_of_a_very_wide_ridge_fit():
    x, y, _ = sample(10, 20_000)
    x += 1e4
    u, s, _ = np.linalg.svd(x, full_matrices=False)
    fit = lk.fit(x, y, False, ridge=1e4)
    assert_allclose(fit.leverage, u**2 @ (s**2 / (s**2 + 1e4)))
