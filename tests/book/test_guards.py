"""Break a real chapter in each way that the book promises to notice."""

import subprocess
import sys

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output

from tools import ROOT
from tools.notebooks.conventions import faults
from tools.notebooks.mathematics import typed_faults, unchecked_steps
from tools.notebooks.quoted import untied_numbers
from tools.notebooks.refresh import refresh

CHAPTER = ROOT / "book/patterns/01-residuals.ipynb"


def edited(old, new, chapter=CHAPTER):
    text = chapter.read_text(encoding="utf-8")
    assert old in text
    return nbformat.reads(text.replace(old, new, 1), 4)


def printing_cell(notebook):
    return next(cell for cell in notebook.cells if "best.intercept" in cell.source)


def nbval(notebook, folder):
    """Run pytest on a notebook with the project's own settings."""
    path = folder / "changed.ipynb"
    nbformat.write(notebook, path)
    command = [
        "pytest",
        "-q",
        "-c",
        ROOT / "pyproject.toml",
        "-pno:cacheprovider",
        path,
    ]
    return subprocess.run([sys.executable, "-m", *command], capture_output=True)


@pytest.mark.parametrize(
    ("old", "new"), [("E2 = 11354", "E2 = 11355"), ("120 w", "121 w")]
)
def test_nbval_fails_on_a_changed_stored_result(old, new, tmp_path):
    run = nbval(edited(old, new), tmp_path)
    assert run.returncode == 1
    assert b"1 failed" in run.stdout


def test_nbval_fails_on_a_deleted_output(tmp_path):
    notebook = nbformat.read(CHAPTER, 4)
    printing_cell(notebook).outputs = []
    assert b"1 failed" in nbval(notebook, tmp_path).stdout


def test_an_unexecuted_cell_is_a_fault():
    notebook = nbformat.read(CHAPTER, 4)
    printing_cell(notebook).update(outputs=[], execution_count=None)
    assert any("not run" in fault for fault in faults(notebook, CHAPTER))


def test_switching_nbval_off_is_a_fault():
    notebook = nbformat.read(CHAPTER, 4)
    printing_cell(notebook).source += "\n# NBVAL_IGNORE_OUTPUT"
    assert any("opts out" in fault for fault in faults(notebook, CHAPTER))


@pytest.mark.parametrize(
    ("old", "new", "stranded"),
    [
        ("about 3.93 more", "about 3.94 more", "3.94"),
        ("slope 3.93,", "slope 3.95,", "3.93"),
        ("E2 = 11354", "E2 = 11355", "11,354"),
        ("intercept -17.6", "intercept 17.6", "17.6"),
    ],
)
def test_prose_cannot_drift_from_its_cell(old, new, stranded):
    (fault,) = faults(edited(old, new), CHAPTER)
    assert f"[{stranded}]" in fault


@pytest.mark.parametrize(
    ("prose", "tied"),
    [
        ("about 0.96", True),
        ("96% of them", True),
        ("0.950", False),
        ("97% of them", False),
        ("it is -0.96", False),
        ("equation 12.5 and chapter 16, in 1978", True),
        ("a mere 0.25", False),
    ],
)
def test_a_number_is_tied_to_its_own_section_and_rounding(prose, tied):
    def printing(text):
        return new_code_cell("show()", outputs=[new_output("stream", text=text)])

    cells = [
        new_markdown_cell("## Before"),
        printing("0.25"),
        new_markdown_cell(f"## Here\n\n{prose}"),
        printing("share 0.9576"),
    ]
    notebook = new_notebook(cells=[new_markdown_cell("# Title"), *cells])
    assert (untied_numbers(notebook) == []) is tied


def test_refresh_restores_a_result_and_then_changes_nothing(tmp_path):
    path = tmp_path / "stale.ipynb"
    stale = new_code_cell("print(6 * 7)", outputs=[new_output("stream", text="41\n")])
    nbformat.write(new_notebook(cells=[stale]), path)
    refresh(path)
    once = path.read_bytes()
    assert nbformat.read(path, 4).cells[0].outputs[0].text == "42\n"
    refresh(path)
    assert path.read_bytes() == once


INTERCEPT = ROOT / "book/patterns/04-intercept.ipynb"


@pytest.mark.parametrize(
    ("old", "new", "stranded"),
    [
        ("$2a + 6$", "$3a + 5$", "3a + 5"),
        ("slope of 0.71", "slope of 19.9", "19.9"),
        ("slope is 0.35", "slope is 1.40", "1.40"),
    ],
)
def test_prose_cannot_borrow_another_number_of_its_section(old, new, stranded):
    (fault,) = faults(edited(old, new, INTERCEPT), INTERCEPT)
    assert f"[{stranded}]" in fault


@pytest.mark.slow
def test_nbval_fails_when_a_figure_draws_other_data(tmp_path):
    scrambled = "points(parents, np.roll(child, 1)"
    run = nbval(edited("points(parents, child", scrambled, INTERCEPT), tmp_path)
    assert b"1 failed" in run.stdout


@pytest.mark.parametrize(
    ("maths", "is_fault"),
    [
        (r"E \stackrel{\text{def}}{=} \sum_{i=1}^m e_i^2", False),
        (r"c \approx wa", False),
        (r"\hat w = 2", True),
        (r"E \stackrel{\text{def}}{=} e^T e = 4", True),
        (r"r \le 1", True),
    ],
)
def test_only_a_definition_may_be_typed(maths, is_fault):
    cell = new_markdown_cell(rf"$$\begin{{equation*}}{maths}\end{{equation*}}$$")
    assert any(typed_faults(new_notebook(cells=[cell]))) is is_fault


@pytest.mark.parametrize(
    ("code", "is_fault"),
    [
        ("system(('slope', top / bottom))", False),
        ("start = system((f, 0))\nfollows((w, 1), given=start, unknowns=[w])", False),
        ("system((f, 0), (w, 1))", True),
        ("start = system((f, 0))\nsystem(('w', 1))", True),
    ],
)
def test_a_step_between_equations_must_be_checked(code, is_fault):
    assert any(unchecked_steps(new_notebook(cells=[new_code_cell(code)]))) is is_fault
