"""Operate the live figures on chance and inference, and recompute what they show."""

import numpy as np
import pytest

import lecturekit as lk
from tests.site.reader import slide

pytestmark = pytest.mark.slow


def test_averaging_more_tickets(read):
    reader, tickets = read("chance"), [1, 3, 4, 5, 7]
    reader.shows({"N": 1, "σ/√N": np.std(tickets)})
    slide(reader, "ArrowRight", "ArrowRight")
    every_mean = np.mean(np.meshgrid(tickets, tickets, tickets), axis=0)
    reader.shows({"N": 3, "σ/√N": every_mean.std()})
    simulated = reader.number("standard deviation")
    assert simulated == pytest.approx(every_mean.std(), rel=0.02)


def test_sliding_the_penalty(read):
    reader = read("examples/11-coefficients")
    slide(reader, "ArrowLeft")
    # Seven rows with the same sums of products as the fifty cities.
    rows = np.linalg.cholesky(lk.data.crime_sums().to_numpy(float)).T
    fit = lk.fit(rows[:, :6], rows[:, 6], intercept=False, ridge=500)
    reader.shows({"λ": 500, "penalised bias": fit.coef[0]})
    # Five more rows charge for the features alone, and leave the bias free.
    rows = np.vstack([rows, np.sqrt(500) * np.eye(7)[1:6]])
    free = lk.fit(rows[:, :6], rows[:, 6], intercept=False)
    reader.shows({"free bias": free.coef[0]})


def test_piling_up_intervals(read):
    reader, loads = read("examples/12-inference"), np.array([1, 2, 2, 4])
    readings = 5 * loads + np.random.default_rng(6).normal(0, 1.5, (60, 4))
    readings[0] = [5.4, 11.8, 11.8, 20.6]  # The run that the text works on paper.
    rows = [lk.fit(loads, run, intercept=False).table().iloc[0] for run in readings]

    def readouts(count):
        latest = rows[count - 1]
        misses = sum(not row["low"] < 5 < row["high"] for row in rows[:count])
        ends = {"low": latest["low"], "high": latest["high"]}
        return {"slope": latest["estimate"], **ends, "misses so far": misses}

    reader.shows(readouts(1))
    slide(reader, "End")
    reader.shows(readouts(60))
    assert reader.number("misses so far") > 0  # The caption says to stop at a miss.


def test_correlating_two_columns(read):
    reader = read("examples/13-testing")
    reader.shows({"inflation": 1, "SE by formula": 0.2})
    slide(reader, "End", "ArrowLeft", "ArrowLeft")
    variance = np.linalg.inv(25 * np.array([[1, 0.96], [0.96, 1]]))[0, 0]
    reader.shows({"r": 0.96, "inflation": 25 * variance})
    assert reader.text("SE by formula") == f"{np.sqrt(variance):.2f}"
    simulated = reader.number("SE in these runs")
    assert simulated == pytest.approx(np.sqrt(variance), rel=0.1)
