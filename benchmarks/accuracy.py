"""Correct digits on NIST's linear reference sets."""

import warnings
from collections.abc import Iterator

import numpy as np

import lecturekit as lk
from tests.package.oracle import digits


def _nist_row(name: str) -> list[float | None]:
    import statsmodels.api as sm
    from sklearn.linear_model import LinearRegression

    nist = lk.data.nist(name)
    x, y = nist.data.drop(columns="y").to_numpy(float), nist.data.y.to_numpy(float)
    basis = lk.Polynomial(nist.degree) if nist.degree else None
    fit = lk.fit(x, y, nist.intercept, basis)
    columns = basis.columns(x) if basis else x
    a = sm.add_constant(columns) if nist.intercept else columns
    scikit = LinearRegression(fit_intercept=nist.intercept).fit(columns, y)
    found = [
        fit.table().estimate,
        np.linalg.lstsq(a, y)[0],
        sm.OLS(y, a).fit().params,
        sm.OLS(y, a).fit(method="qr").params,
        [scikit.intercept_, *scikit.coef_] if nist.intercept else scikit.coef_,
    ]
    row: list[float | None] = [digits(values, nist.estimates) for values in found]
    if nist.degree and nist.intercept:
        polynomial = np.polynomial.Polynomial.fit(x[:, 0], y, nist.degree).convert()
        row.append(digits(polynomial.coef, nist.estimates))
    else:
        row.append(None)
    statistics = [*fit.table().stderr, fit.sigma, fit.r2]
    return [*row, digits(statistics, [*nist.stderr, nist.sigma, nist.r2])]


def nist_table() -> Iterator[list[str]]:
    """Yield a header, a row for each set, and the worst of each column."""
    yield [
        "Set",
        "`lk.fit`",
        "NumPy `lstsq`",
        "statsmodels",
        "statsmodels, QR",
        "scikit-learn",
        "`Polynomial.fit`",
        "`lk.fit`: stderr, sigma, R²",
    ]
    with warnings.catch_warnings(action="ignore"):  # some peers warn about Filip
        rows = {name: _nist_row(name) for name in lk.data.NIST_SETS}
    columns = zip(*rows.values(), strict=True)
    rows["**Worst**"] = [min(d for d in column if d is not None) for column in columns]
    for name, row in rows.items():
        yield [name, *("" if d is None else f"{d:.1f}" for d in row)]
