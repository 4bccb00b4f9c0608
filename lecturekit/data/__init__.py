"""The course's data sets, read afresh on every call from the files beside this one.

The book's page "Data and credits" gives each set's origin and terms.
"""

from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

_FOLDER = Path(__file__).parent

NIST_SETS = (
    *("Norris", "Pontius", "NoInt1", "NoInt2", "Filip", "Longley"),
    *("Wampler1", "Wampler2", "Wampler3", "Wampler4", "Wampler5"),
)


class Digits(NamedTuple):
    """Handwritten digits: ``images[i]`` shows ``digit[i]``."""

    images: np.ndarray
    digit: np.ndarray


class Faces(NamedTuple):
    """Faces: ``images[i]`` is photograph number ``photograph[i]`` of ``person[i]``."""

    images: np.ndarray
    person: np.ndarray
    photograph: np.ndarray


class NistSet(NamedTuple):
    """A NIST problem, with certified results that list the intercept first, if any.

    ``data`` has y and either x or x1, x2, ... ``degree`` is None unless the model
    is a polynomial of degree 2 or more in x.
    """

    data: pd.DataFrame
    degree: int | None
    intercept: bool
    estimates: np.ndarray
    stderr: np.ndarray
    sigma: float
    r2: float


def _table(name: str, **options: Any) -> pd.DataFrame:
    return pd.read_csv(_FOLDER / f"{name}.csv", **options)


def _monthly(name: str) -> pd.DataFrame:
    table = _table(name)
    return table.assign(year=table["year"] + (table["month"] - 0.5) / 12)


def _picture(name: str) -> np.ndarray:
    from matplotlib.image import imread

    # Floats, because differences of 8-bit grey levels wrap round without a warning.
    return np.rint(255 * imread(_FOLDER / f"{name}.png")).astype(float)


def ames() -> pd.DataFrame:
    """2,930 sales of homes in Ames, Iowa: price (dollars), sold (2006 to 2010), more.

    sale ("normal", or what was unusual), kind ("detached", "townhouse" or
    "two-family"), neighbourhood; area (living space above ground), lot, basement
    (square feet); built (year); quality, condition (1 to 10); bedrooms, garage (cars),
    fireplaces, central_air (0 or 1). One basement and one garage are missing.
    """
    return _table("ames")


def anscombe() -> pd.DataFrame:
    """Anscombe's quartet, 4 × 11 invented points: set ("I" to "IV"), x, y."""
    return _table("anscombe")


def camera() -> np.ndarray:
    """Load a 512 × 512 photograph, in grey levels from 0 (black) to 255."""
    return _picture("camera")


def car_prices() -> pd.DataFrame:
    """93 new cars of 1993 in the USA: model, type, price (dollars), and more.

    origin (of the company: "usa" or "abroad"), airbags ("none", "driver" or "both"),
    cylinders (text, since one is "rotary"), horsepower, weight (pounds), luggage
    (cubic feet; missing for 11 cars).
    """
    return _table("car_prices")


def cars() -> pd.DataFrame:
    """50 cars of the 1920s: speed (mph) and stopping distance (ft)."""
    return _table("cars")


def census() -> pd.DataFrame:
    """22 US censuses: year (1790 to 2000), population (millions)."""
    return _table("census")


def co2() -> pd.DataFrame:
    """Monthly CO₂ at Mauna Loa: year (decimal, mid-month), month (1 to 12), co2 (ppm).

    521 months from 1958 to 2001. Five months with no measurement have no row.
    """
    return _monthly("co2")


def crime_rows() -> pd.DataFrame:
    """Six of the 50 cities in the crime example, indexed by city number.

    funding (police dollars per resident a year), hs (% of over-25s with four years
    of high school), not-hs (% of 16 to 19s neither in high school nor graduated),
    college (% of 18 to 24s in college), college4 (% of over-25s with four years of
    college), crime rate.
    """
    return _table("crime_rows", index_col="city")


def crime_sums() -> pd.DataFrame:
    """Sum of products over all 50 cities for each pair of columns, as a 7 × 7 table.

    The labels are bias (a column of ones), then the columns of `crime_rows`.
    """
    return _table("crime_sums", index_col=0)


def diabetes() -> pd.DataFrame:
    """442 patients, unscaled, and the progression of their disease a year later.

    age (years), sex (1 or 2), bmi, blood_pressure, cholesterol, ldl, hdl,
    cholesterol_ratio (total / hdl), log_triglycerides, glucose, progression.
    """
    return _table("diabetes")


def digits() -> Digits:
    """1,797 handwritten digits: images (8 × 8, ink from 0 to 16), digit (0 to 9)."""
    table = _table("digits")
    digit = table.pop("digit").to_numpy(copy=True)
    return Digits(table.to_numpy(float, copy=True).reshape(-1, 8, 8), digit)


def faces() -> Faces:
    """398 faces: images (56 × 46, 0 to 255), person (1 to 40), photograph (1 to 10).

    The photographs are by AT&T Laboratories Cambridge, who ask to be credited.
    """
    # The sheet has a row for each person; two lost photographs are black tiles.
    tiles = _picture("faces").reshape(40, 56, 10, 46).swapaxes(1, 2)
    row, column = np.nonzero(tiles.any(axis=(2, 3)))
    return Faces(tiles[row, column], row + 1, column + 1)


def faithful() -> pd.DataFrame:
    """272 eruptions of a geyser: duration, then waiting until the next (minutes)."""
    return _table("faithful")


def galton() -> pd.DataFrame:
    """Heights (inches) of 934 adults: family, father, mother, midparent, sex, child.

    midparent is (father + 1.08 × mother) / 2, and sex is "female" or "male".
    """
    return _table("galton")


def load_cell() -> pd.DataFrame:
    """40 readings (NIST's Pontius set): load, deflection. The source gives no units."""
    table = nist("Pontius").data
    return pd.DataFrame({"load": table["x"], "deflection": table["y"]})


def macro() -> pd.DataFrame:
    """203 quarters of the US economy: year (1959 to 2009), quarter (1 to 4), and more.

    gdp, consumption, investment, government, income (billions of 2005 dollars a
    year); cpi (1982-84 = 100); money (M1); treasury_rate, unemployment (%);
    population; inflation, real_interest (% a year; 0 in the first row, for unknown).
    """
    return _table("macro")


def mammals() -> pd.DataFrame:
    """Average weights of 62 land mammals: species, body (kg), brain (g)."""
    return _table("mammals")


def nist(name: str) -> NistSet:
    """Load one of NIST's reference problems, by its name in ``NIST_SETS``."""
    if name not in NIST_SETS:
        raise ValueError(f"No NIST set is called {name!r}. Choose from {NIST_SETS}.")
    # Python parses these figures: some versions of pandas miss the nearest float.
    data = _table(f"nist_sets/{name}", dtype=str).map(float)
    certified = _table("nist_sets/certified", dtype=str, index_col="set").loc[[name]]
    intercept = "B0" in certified["parameter"].to_list()
    terms = len(certified) - intercept
    return NistSet(
        data=data,
        degree=terms if "x" in data and terms > 1 else None,
        intercept=intercept,
        estimates=np.array(certified["estimate"], dtype=float),
        stderr=np.array(certified["stderr"], dtype=float),
        sigma=float(certified["sigma"].iloc[0]),
        r2=float(certified["r2"].iloc[0]),
    )


def nottingham() -> pd.DataFrame:
    """240 months, 1920 to 1939: year (decimal, mid-month), month, temperature (°F)."""
    return _monthly("nottingham")


def penguins() -> pd.DataFrame:
    """333 penguins: species, island, sex, three lengths (mm) and mass (g).

    The lengths are bill_length, bill_depth and flipper_length.
    """
    return _table("penguins")


def stocks() -> pd.DataFrame:
    """1,860 trading days, 1991 to 1998: day (from 1), closing DAX, SMI, CAC, FTSE."""
    return _table("stocks")


def trees() -> pd.DataFrame:
    """31 black cherry trees: diameter (inches), height (ft), timber volume (ft³)."""
    return _table("trees")


def us_crime() -> pd.DataFrame:
    """47 US states in 1960. The source rescaled the columns, so they have no units.

    young_males, southern (0 or 1), schooling, police_1960, police_1959,
    labour_force, males_per_1000_females, population, non_white, unemployment_14_24,
    unemployment_35_39, gdp, inequality, prison_probability, prison_time, crime_rate.
    """
    return _table("us_crime")


def whiteside() -> pd.DataFrame:
    """56 weeks of heating one house: insulation, temperature, gas.

    insulation is "before" or "after", temperature is outside (°C), and gas is in
    thousands of cubic feet.
    """
    return _table("whiteside")
