"""Operate the live figures of chapters 17, 23 and 24, and refit what they show."""

import numpy as np
import pandas as pd
import pytest

import lecturekit as lk
from tests.site.reader import slide

pytestmark = pytest.mark.slow


def test_the_best_step_in_slope_gives_each_winter_its_own_line(read):
    reader, weeks = read("practice/17-building-a-model"), lk.data.whiteside()
    assert reader.text("slope before") == reader.text("slope after")
    slide(reader, *23 * ["ArrowRight"])
    lines = {
        season: lk.fit(rows["temperature"], rows["gas"])
        for season, rows in weeks.groupby("insulation")
    }
    for season, line in lines.items():
        # The slider moves in steps of 0.005, so it stops just short of the best.
        assert reader.number(f"slope {season}") == pytest.approx(line.coef[0], abs=5e-4)
    residuals = np.concatenate([line.residuals for line in lines.values()])
    reader.shows({"θ₃": 0.115, "RMS error": lk.rms(residuals)})


def test_a_dummy_makes_the_filling_harmless(read):
    reader, cars = read("practice/23-your-data"), lk.data.car_prices()
    measured = cars.dropna()
    unfilled = np.polyfit(measured["luggage"], measured["price"] / 1000, 1)[0]
    for key, value in [("End", 40), ("Home", 0)]:
        slide(reader, key)
        filled = np.polyfit(cars["luggage"].fillna(value), cars["price"] / 1000, 1)[0]
        reader.shows({"slope, no dummy": filled, "slope with dummy": unfilled})


def test_the_fireplaces_premium_shrinks(read):
    reader = read("practice/24-case-study")
    ordinary = "sold < 2010 and sale == 'normal' and kind == 'detached'"
    houses = lk.data.ames().query(ordinary)
    fire, log_price = houses["fireplaces"] > 0, np.log(houses["price"])
    gap = log_price[fire].mean() - log_price[~fire].mean()
    reader.shows({"premium (%)": round(100 * np.expm1(gap), 1)})

    slide(reader, "End")
    place = houses["neighbourhood"]
    rare = place.map(place.value_counts()) < 20
    columns = [
        fire,
        np.log(houses[["area", "lot"]]),
        houses[["built", "quality", "condition", "basement", "garage"]],
        pd.get_dummies(place.mask(rare)),  # the rare places are the baseline
    ]
    step = lk.fit(np.column_stack(columns), log_price).coef[0]
    reader.shows({"premium (%)": round(100 * np.expm1(step), 1)})
