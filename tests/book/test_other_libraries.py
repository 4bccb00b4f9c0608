"""Runs the blocks that chapter 23 shows but does not run, and its recipe on files."""

import re
import shutil
import subprocess

import matplotlib.pyplot as plt
import nbformat
import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose

import lecturekit as lk
from tools import ROOT

CELLS = nbformat.read(ROOT / "book/practice/23-your-data.ipynb", 4).cells
CODE = [cell.source for cell in CELLS if cell.cell_type == "code"]
PROSE = "\n".join(cell.source for cell in CELLS if cell.cell_type == "markdown")
BLOCKS = re.findall(r"^```(?:python|matlab)\n(.*?)^```", PROSE, re.DOTALL | re.M)


def the_one(sources, marker):
    (source,) = (source for source in sources if marker in source)
    return source


RECIPE = the_one(CODE, "source = StringIO(text)")
SETTINGS, STEPS = re.split(r"(?=# 1\. )", RECIPE)
OTHER_TOOLS = the_one(CODE, "np.linalg.lstsq")


@pytest.fixture(scope="module")
def chapter():
    """The chapter's variables, as they stand before the blocks that it does not run."""
    variables = {}
    with plt.rc_context():
        for source in CODE[: CODE.index(OTHER_TOOLS) + 1]:
            if "plt.show()" not in source and "lk.live" not in source:
                exec(source, variables)
    return variables


@pytest.fixture
def page(chapter, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return dict(chapter)


def test_every_block_is_one_that_is_run_below():
    markers = ["sklearn", "savetxt", "A \\ c"]
    assert [the_one(BLOCKS, marker) for marker in markers] == BLOCKS


def test_numpy_agrees(page):
    assert_allclose(page["theta"], page["fit"].table()["estimate"], rtol=1e-10)


def test_statsmodels_agrees(page):
    result, fit = page["result"], page["fit"]
    theirs = [result.params, result.bse, result.tvalues, result.pvalues]
    assert_allclose(np.column_stack([*theirs, result.conf_int()]), fit.table())


def test_the_firms_interval_is_lecturekits_too(page):
    power, heft = np.log([200 / 150, 3300 / 3000])
    abroad, driver, both = 1, 1, 0
    row = [[abroad, driver, both, power, power * abroad, heft]]
    assert_allclose(
        page["forecast"][["mean", "obs_ci_lower", "obs_ci_upper"]],
        page["fit"].interval(row, observation=True),
    )


def test_scikit_learn_agrees(page):
    exec(the_one(BLOCKS, "sklearn"), page)
    model, fit = page["model"], page["fit"]
    assert_allclose([model.intercept_, *model.coef_], [fit.intercept, *fit.coef])


def test_the_file_for_matlab_holds_x_and_then_y(page):
    exec(the_one(BLOCKS, "savetxt"), page)
    assert_allclose(np.loadtxt("cars.txt"), np.column_stack([page["X"], page["y"]]))


@pytest.mark.skipif(not shutil.which("octave-cli"), reason="needs GNU Octave")
def test_matlab_notation_agrees_in_octave(page):
    exec(the_one(BLOCKS, "savetxt"), page)
    script = the_one(BLOCKS, "A \\ c") + "dlmwrite('found.txt', [w; rms_error]);"
    subprocess.run(["octave-cli", "--norc", "--eval", script], check=True, timeout=60)
    fit = page["fit"]
    assert_allclose(np.loadtxt("found.txt"), [*fit.coef, fit.intercept, fit.rms])


def recipe_on(text, page, **settings):
    """Save a file, and run the recipe on it with some of its settings changed."""
    with open("table.csv", "w", encoding="utf-8", newline="") as file:
        file.write(text)
    exec(SETTINGS, page)
    page.update(source="table.csv", **settings)
    exec(STEPS, page)
    return page["result"]


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("\n", "\r\n"),
        ("New cars", "\ufeffNew cars"),
        ("$", "£ "),
        ('00"', '00.00"'),
        ("Driver", " DRIVER"),
        ("Origin,", " Origin ,"),
        ("Volvo 240", ",,,,,,,,\nVolvo 240"),
    ],
)
def test_recipe_gives_the_same_fit_from_a_file(page, old, new):
    assert old in page["text"]
    expected = page["result"].params
    assert_allclose(recipe_on(page["text"].replace(old, new), page).params, expected)


def test_recipe_reads_a_continental_file(page):
    expected = page["result"].params
    text = re.sub(r'"\$(\d+);(\d+)"', r"\1.\2,00 €", page["text"].replace(",", ";"))
    options = {"sep": ";", "skiprows": 1}
    result = recipe_on(text, page, options=options, thousands_mark=".")
    assert_allclose(result.params, expected)


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        (",", "\t", "check sep"),
        (",2705,", ",-99,", "weight must be from"),
        (",2705,", ",n/a,", "weight must be .*0: 'n/a'"),
        ("$15,900", "$15.900", "price must be from"),
        ("usa ", "U.S.", "origin has {'u.s.'}"),
        ("None", "", "many gaps.*'airbags': 34"),
        ("Both", "Driver", "rare kinds of airbags.*'both': 0"),
    ],
)
def test_recipe_names_the_cause_of_a_misreading(page, old, new, cause):
    with pytest.raises(AssertionError, match=cause):
        recipe_on(page["text"].replace(old, new), page)


def test_recipe_never_fits_numbers_as_words(page):
    with pytest.raises(AssertionError, match="either limits or kinds"):
        recipe_on(page["text"], page, limits={"price": (5000, 100_000)})


@pytest.mark.parametrize(
    ("gaps", "cause"), [(1, "weight has few gaps"), (20, "add no_weight")]
)
def test_recipe_never_fills_gaps_without_a_dummy_that_it_can_fit(page, gaps, cause):
    text = re.sub(r",\d{4},", ",,", page["text"], count=gaps)
    with pytest.raises(AssertionError, match=cause):
        recipe_on(text, page, fill_in=["weight"])


def test_recipe_gives_the_firm_the_same_answer(page):
    answer = page["answer"]
    assert_allclose(answer, page["forecast"][answer.columns])


def simulated_rents():
    """Return 400 flats, and their file, which has each snag that chapter 23 meets."""
    rng = np.random.default_rng(0)
    flats = pd.DataFrame(
        {
            "Area": rng.integers(25, 140, 400),
            "Place": rng.choice(["Suburb", "Centre"], 400),
            "Parking": rng.choice(["None", "Street", "Garage", ""], 400),
            "Age": rng.integers(0, 90, 400).astype(float),
        }
    )
    slope = np.where(flats["Place"] == "Centre", 0.9, 0.6)
    noise = rng.normal(0, 0.1, 400)
    flats["Rent"] = (1200 * (flats["Area"] / 60) ** slope * np.exp(noise)).round()
    flats.loc[::4, "Age"] = np.nan
    flats.loc[7, "Place"] = "Docks"
    sheet = flats.assign(Rent=flats["Rent"].map("£{:,.0f}".format))
    return flats, sheet.to_csv(index=False)


def test_recipe_leads_past_every_snag_in_a_table_of_rents(page):
    flats, text = simulated_rents()
    settings = {
        "options": {},
        "names": {name: name.lower() for name in flats},
        "limits": {"rent": (200, 9000), "area": (10, 300), "age": (0, 200)},
        "kinds": {
            "place": ["suburb", "centre", "docks"],
            "parking": ["none", "street", "garage", "unknown"],
        },
        "formula": "np.log(rent) ~ np.log(area) * place + parking + age + no_age",
    }
    with pytest.raises(AssertionError, match="many gaps.*'age': 100"):
        recipe_on(text, page, **settings)
    settings["fill_in"] = ["age"]
    with pytest.raises(AssertionError, match="rare kinds of place.*'docks': 1"):
        recipe_on(text, page, **settings)
    settings["kinds"]["place"].remove("docks")
    result = recipe_on(text, page, merge={"place": {"docks": "centre"}}, **settings)

    log_area, centre = np.log(flats["Area"]), flats["Place"] != "Suburb"
    parking = [flats["Parking"] == kind for kind in ("Street", "Garage", "")]
    age = [flats["Age"].fillna(0), flats["Age"].isna()]
    columns = np.column_stack([log_area, centre, log_area * centre, *parking, *age])
    by_hand = lk.fit(columns, np.log(flats["Rent"]))
    assert_allclose(result.fittedvalues, by_hand.fitted)

    flat = {"area": [50], "place": "centre", "parking": "none", "age": 10, "no_age": 0}
    row = [[np.log(50), 1, np.log(50), 0, 0, 0, 10, 0]]
    assert_allclose(result.predict(pd.DataFrame(flat)), by_hand.predict(row))
