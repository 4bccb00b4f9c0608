"""Operate chapter 22's live figure, and recompute what it shows."""

import math

import pytest

from tests.site.reader import slide

pytestmark = pytest.mark.slow


@pytest.mark.parametrize(
    ("keys", "start"), [(["Home"], 0.0), (["End", "ArrowLeft"], 1e8)]
)
def test_setting_the_clock(read, keys, start):
    reader = read("practice/22-numerics")
    slide(reader, *keys)
    # Python's own floats, added one at a time, round as NumPy's do.
    times = squares = products = 0.0
    for second, reading in enumerate([1, 3, 5, 7]):
        time = start + second
        times += time
        squares += time * time
        products += time * reading
    denominator = 4 * squares - times * times
    reader.shows(
        {
            "gap between floats": math.ulp(times * times),
            "denominator": denominator,
            "raw slope": (4 * products - times * 16) / denominator,
            "centred slope": 2,
        }
    )
