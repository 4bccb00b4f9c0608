"""Runs the blocks that chapter 23 shows but does not run, and its recipe on files."""

import re
import shutil
import subprocess

import matplotlib.pyplot as plt
import nbformat
import numpy as np
import pytest
from numpy.testing import assert_allclose

from tools import ROOT

CELLS = nbformat.read(ROOT / "book/practice/23-your-data.ipynb", 4).cells
CODE = [cell.source for cell in CELLS if cell.cell_type == "code"]
PROSE = "\n".join(cell.source for cell in CELLS if cell.cell_type == "markdown")
BLOCKS = re.findall(r"^```(?:python|matlab)\n(.*?)^```", PROSE, re.DOTALL | re.M)


def the_one(sources, marker):
    (source,) = (source for source in sources if marker in source)
    return source


RECIPE = the_one(CODE, "source = StringIO(text)")


@pytest.fixture(scope="module")
def chapter():
    """The chapter's variables, as they stand just after the recipe."""
    variables = {}
    with plt.rc_context():
        for source in CODE[: CODE.index(RECIPE) + 1]:
            if "plt.show()" not in source:
                exec(source, variables)
    return variables


@pytest.fixture
def page(chapter, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return dict(chapter)


def test_every_block_is_one_that_is_run_below():
    markers = ["statsmodels", "sklearn", "savetxt", "A \\ c"]
    assert [the_one(BLOCKS, marker) for marker in markers] == BLOCKS


def test_numpy_agrees(page):
    exec(the_one(CODE, "np.linalg.lstsq"), page)
    assert_allclose(page["theta"], page["fit"].table()["estimate"], rtol=1e-10)


def test_statsmodels_agrees(page):
    exec(the_one(BLOCKS, "statsmodels"), page)
    result, fit = page["result"], page["fit"]
    theirs = [result.params, result.bse, result.tvalues, result.pvalues]
    assert_allclose(np.column_stack([*theirs, result.conf_int()]), fit.table())
    assert_allclose(
        page["forecast"][["mean", "obs_ci_lower", "obs_ci_upper"]],
        fit.interval(page["monday"], observation=True),
    )


def test_scikit_learn_agrees(page):
    exec(the_one(BLOCKS, "sklearn"), page)
    model, fit, monday = page["model"], page["fit"], page["monday"]
    assert_allclose([model.intercept_, *model.coef_], [fit.intercept, *fit.coef])
    assert_allclose(model.predict(monday), fit.predict(monday))


def test_the_file_for_matlab_holds_x_and_then_y(page):
    exec(the_one(BLOCKS, "savetxt"), page)
    assert_allclose(np.loadtxt("heating.txt"), page["X"].assign(y=page["y"]), rtol=0)


@pytest.mark.skipif(not shutil.which("octave-cli"), reason="needs GNU Octave")
def test_matlab_notation_agrees_in_octave(page):
    exec(the_one(BLOCKS, "savetxt"), page)
    script = the_one(BLOCKS, "A \\ c") + "dlmwrite('found.txt', [w; rms_error]);"
    subprocess.run(["octave-cli", "--norc", "--eval", script], check=True, timeout=60)
    fit = page["fit"]
    assert_allclose(np.loadtxt("found.txt"), [*fit.coef, fit.intercept, fit.rms])


def recipe_on(text, page):
    """Save a log, and run the recipe with its first line changed as the page says."""
    with open("log.csv", "w", encoding="utf-8", newline="") as file:
        file.write(text)
    exec(RECIPE.replace("StringIO(text)", "'log.csv'"), page)
    return page["fit"]


@pytest.mark.parametrize(
    ("old", "new"),
    [("\n", "\r\n"), ("Heating", "\ufeffHeating"), (",", "."), ("school", " School")],
)
def test_recipe_gives_the_same_fit_from_a_file(page, old, new):
    expected = page["fit"].table()
    assert_allclose(recipe_on(page["text"].replace(old, new), page).table(), expected)


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        (";", "\t", "check sep"),
        ("-999", "-99", "outside must be from"),
        ("holiday;\n", "holiday;-\n", "heat must be .*2: '-'"),
        ("Weekend ", "wkend", "wkend"),
        ("02/01/2024", "01/01/2024", "date is repeated"),
        ("13/01/2024", "01/13/2024", "01/13/2024"),
        ("school", "", "many gaps"),
    ],
)
def test_recipe_names_the_cause_of_a_misreading(page, old, new, cause):
    with pytest.raises((AssertionError, ValueError), match=cause):
        recipe_on(page["text"].replace(old, new), page)
