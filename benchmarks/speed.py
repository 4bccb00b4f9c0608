"""Time lecturekit beside the usual tools, taking turns so that both meet one load."""

import io
import math
import subprocess
import sys
import time
import tracemalloc
from collections.abc import Callable, Iterator
from functools import partial

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import polars as pl
import scipy.linalg
import scipy.stats
import statsmodels.api as sm
from sklearn.linear_model import LinearRegression, Ridge
from sklearn.model_selection import cross_val_predict

import lecturekit as lk
from lecturekit.bases import Basis
from tests.package.oracle import digits, exact_solution

Task = Callable[[], object]
COLUMNS = ["Work", "`lecturekit`", "Fastest peer", "Its time", "Speed-up"]


def sample(m: int, n: int, gap: float = 1.0) -> tuple[np.ndarray, np.ndarray]:
    """Return offset, unevenly scaled data. A small gap makes two columns alike."""
    rng = np.random.default_rng(0)
    x = rng.normal(size=(m, n))
    x[:, 1:2] = (1 - gap) * x[:, :1] + gap * x[:, 1:2]
    y = x @ rng.uniform(1, 2, n) + rng.normal(size=m)
    x += rng.uniform(10, 100, n)
    x *= 10 ** rng.uniform(-2, 2, n)
    return x, y


def race(
    work: str, ours: Task, peers: dict[str, Task], rounds: int = 5, goal: float = 0
) -> list[str]:
    """Return a table row from each contender's best time, with a verdict on a goal."""
    tasks = {"lecturekit": ours, **peers}
    best = dict.fromkeys(tasks, math.inf)
    for _ in range(rounds):
        for name, task in tasks.items():
            start = time.perf_counter()
            task()
            best[name] = min(best[name], time.perf_counter() - start)
    peer = min(peers, key=best.__getitem__)
    ratio = best[peer] / best["lecturekit"]
    mine, theirs = (
        f"{float(f'{best[k] * 1e3:.3g}'):g} ms" for k in ("lecturekit", peer)
    )
    row = [work, mine, peer, theirs, f"{ratio:.2f}×"]
    if goal:
        row.append(f"{goal:.2g}×, {'met' if ratio >= goal else '**missed**'}")
    return row


def _tall_row(m: int, n: int, rounds: int) -> list[str]:
    x, y = sample(m, n)
    a = sm.add_constant(x)
    peers: dict[str, Task] = {
        "NumPy `lstsq`": lambda: np.linalg.lstsq(a, y),
        "SciPy `lstsq`": lambda: scipy.linalg.lstsq(a, y),
        "SciPy `lstsq`, gelsy": lambda: scipy.linalg.lstsq(a, y, lapack_driver="gelsy"),
        "scikit-learn": lambda: LinearRegression().fit(x, y),
    }
    row = race(f"{m:,} × {n}", lambda: lk.fit(x, y), peers, rounds, goal=3)
    tracemalloc.start()
    lk.fit(x, y)
    share = tracemalloc.get_traced_memory()[1] / x.nbytes
    tracemalloc.stop()
    return [*row, f"extra memory {share:.0%} of x"]


def _ill_conditioned_row(m: int, n: int) -> list[str]:
    x, y = sample(m, n, gap=1e-6)
    a = sm.add_constant(x)
    ours, peer = partial(lk.fit, x, y), partial(np.linalg.lstsq, a, y, rcond=0)
    work = f"{m:,} × {n}, ill-conditioned"
    row = race(work, ours, {"NumPy `lstsq`": peer}, goal=1 / 3)
    truth = exact_solution(a, y)
    scores = digits(ours().table().estimate, truth), digits(peer()[0], truth)
    return [*row, "{:.1f} digits against {:.1f}".format(*scores)]


def _predict_row() -> list[str]:
    x, y = sample(100_000, 20)
    ours, peer = lk.fit(x, y), LinearRegression().fit(x, y)
    peers: dict[str, Task] = {"scikit-learn": partial(peer.predict, x)}
    return [
        *race("`predict`, 100,000 × 20", partial(ours.predict, x), peers, 40, 1),
        "",
    ]


def _fourier_row() -> list[str]:
    rng = np.random.default_rng(2)
    t, y = rng.uniform(2000, 2020, 1_000_000), rng.normal(size=1_000_000)

    def by_hand() -> None:
        angles = np.outer(t, 2 * np.pi * np.arange(1, 4))
        np.linalg.lstsq(np.c_[np.ones(len(t)), np.sin(angles), np.cos(angles)], y)

    ours = partial(lk.fit, t, y, basis=lk.Fourier(3, 1))
    work = "`Fourier(3, 1)`, 1,000,000 points"
    return [*race(work, ours, {"NumPy": by_hand}, 3, goal=2), ""]


def _column_type_rows() -> Iterator[list[str]]:
    """Race other types of column against lecturekit's own time on plain floats."""
    x, y = sample(200_000, 5)
    plain = pd.DataFrame(x)
    peers: dict[str, Task] = {"`lk.fit`, plain floats": partial(lk.fit, plain, y)}
    for name, table in {
        "nullable": plain.astype("Float64"),
        "Arrow": plain.astype("float64[pyarrow]"),
        "polars": pl.DataFrame(x),
    }.items():
        work = f"200,000 × 5, {name} columns"
        yield [*race(work, partial(lk.fit, table, y), peers, 15, goal=0.5), ""]


def _new_process(code: str) -> Task:
    data = "x, y = [[0.0], [1.0], [3.0]], [1.0, 2.0, 2.0]; "
    return partial(subprocess.run, [sys.executable, "-c", data + code], check=True)


def goals_table() -> Iterator[list[str]]:
    """Yield a header and a row for each of the speed goals."""
    yield [*COLUMNS, "Goal", "Also"]
    yield _tall_row(100_000, 20, rounds=15)
    yield _tall_row(1_000_000, 20, rounds=3)
    yield _tall_row(20_000, 500, rounds=3)

    x, y = sample(1_000_000, 1)
    peers: dict[str, Task] = {
        "`linregress`": partial(scipy.stats.linregress, x[:, 0], y)
    }
    yield [*race("a line, 1,000,000 points", partial(lk.fit, x, y), peers, 40, 2), ""]

    x, y = sample(50, 5)
    peers = {"scikit-learn": lambda: LinearRegression().fit(x, y)}
    yield [*race("50 × 5", partial(lk.fit, x, y), peers, 1000, 1.5), ""]

    ours = _new_process("import lecturekit as lk; lk.fit(x, y)")
    peers = {
        "statsmodels": _new_process("import statsmodels.api as s; s.OLS(y, x).fit()"),
        "scikit-learn": _new_process(
            "from sklearn.linear_model import LinearRegression as L; L().fit(x, y)"
        ),
    }
    yield [*race("new process: import and fit", ours, peers, 3, 4), ""]
    yield _ill_conditioned_row(100_000, 20)
    yield _ill_conditioned_row(500_000, 3)
    yield _predict_row()
    yield _fourier_row()
    yield from _column_type_rows()


def _drawn(plot: Callable[..., object], *arguments: object) -> Task:
    def draw() -> None:
        plot(*arguments)
        plt.savefig(io.BytesIO(), format="png")
        plt.close()

    return draw


def features_table() -> Iterator[list[str]]:
    """Yield a header and a row for each other thing that a student waits for."""
    yield COLUMNS
    x, y = sample(100_000, 20)
    weights, frame = np.random.default_rng(1).uniform(1, 9, len(y)), pd.DataFrame(x)
    a = sm.add_constant(x)
    few_x, few_y = sample(300, 5)
    against_scikit_learn: dict[str, tuple[Task, Task]] = {
        "weights": (
            lambda: lk.fit(x, y, weights=weights),
            lambda: LinearRegression().fit(x, y, weights),
        ),
        "ridge": (lambda: lk.fit(x, y, ridge=1), lambda: Ridge(1).fit(x, y)),
        "a DataFrame": (
            lambda: lk.fit(frame, y),
            lambda: LinearRegression().fit(frame, y),
        ),
        "5-fold cross-validation": (
            lambda: lk.cross_validate(x, y),
            lambda: cross_val_predict(LinearRegression(), x, y),
        ),
        "leave-one-out, 300 × 5": (
            lambda: lk.cross_validate(few_x, few_y, folds=300),
            lambda: cross_val_predict(LinearRegression(), few_x, few_y, cv=300),
        ),
    }
    for work, (ours, peer) in against_scikit_learn.items():
        yield race(work, ours, {"scikit-learn": peer})
    peers: dict[str, Task] = {"statsmodels": lambda: sm.OLS(y, a).fit().conf_int()}
    yield race("fit and `table`", lambda: lk.fit(x, y).table(), peers)

    column, c = sample(1_000_000, 1)
    t = np.random.default_rng(2).uniform(2000, 2020, len(c))

    polynomial, legendre = np.polynomial.Polynomial, np.polynomial.Legendre
    bases: dict[str, tuple[Basis, Task]] = {
        "Polynomial(5)": (lk.Polynomial(5), lambda: polynomial.fit(t, c, 5)),
        "Legendre(10)": (lk.Legendre(10), lambda: legendre.fit(t, c, 10)),
    }
    for name, (basis, by_numpy) in bases.items():
        work = f"`{name}`, 1,000,000 points"
        yield race(work, partial(lk.fit, t, c, basis=basis), {"NumPy": by_numpy}, 3)

    plt.switch_backend("agg")
    line, peers = lk.fit(column, c), {"`scatter`": _drawn(plt.scatter, column, c)}
    for name, ours in [
        ("plot.fit", _drawn(lk.plot.fit, column, c, line)),
        ("plot.residuals", _drawn(lk.plot.residuals, line)),
    ]:
        yield race(f"`{name}` to PNG, 1,000,000 points", ours, peers, 2)
