"""Find the masters, and run their cells in this process, which is quick."""

import runpy
from functools import cache
from pathlib import Path

import matplotlib.pyplot as plt
import nbformat

from tools import ROOT
from tools.homework.publish.masters import grade_id, read_masters, role

MASTERS = ROOT / "homework"
NAMES = sorted(path.stem for path in MASTERS.glob("[!.]*.ipynb"))
# A master need not have a file in answers/, but gets fewer tests without one.
ANSWERS = {
    path.stem: runpy.run_path(str(path))
    for path in sorted(Path(__file__).with_name("answers").glob("*.py"))
    if path.stem in NAMES
}
HIDDEN = "### BEGIN HIDDEN TESTS"


@cache
def master(name):
    return nbformat.read(MASTERS / f"{name}.ipynb", as_version=4)


@cache
def handouts():
    return {name: each.handout for name, each in read_masters(MASTERS).items()}


def cells(notebook, *roles):
    return {grade_id(c): c for c in notebook.cells if grade_id(c) and role(c) in roles}


def function_of(test):
    """A test cell is named after the answer that it marks, as in worth-check."""
    return test.partition("-")[0]


def define(notebook):
    """Run the set-up and the answer cells, and return what they define."""
    namespace = {}
    with plt.rc_context():
        exec(cells(notebook, "given")["setup"].source, namespace)
    plt.close("all")
    for cell in cells(notebook, "answer").values():
        exec(cell.source, namespace)
    return namespace


@cache
def solved(name):
    return define(master(name))


@cache
def blank(name):
    return define(handouts()[name])


def failure(source, namespace):
    try:
        exec(source, dict(namespace))
    except Exception as error:
        return error
    return None
