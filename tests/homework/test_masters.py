"""The sample assignments give the marks and the hints that they should.

Cells run in this process, for speed. test_grading.py covers real kernels.
"""

import ast
import re
from copy import deepcopy
from itertools import pairwise

import matplotlib.pyplot as plt
import nbformat
import numpy as np
import pandas as pd
import pytest
import sympy as sp

from tests.homework.in_process import (
    ANSWERS,
    HIDDEN,
    NAMES,
    blank,
    cells,
    failure,
    function_of,
    handouts,
    master,
    solved,
)
from tools.homework.publish.masters import grade_id, role
from tools.notebooks.quoted import untied_numbers

each_assignment = pytest.mark.parametrize("name", NAMES)
each_with_answers = pytest.mark.parametrize("name", ANSWERS)
pytestmark = pytest.mark.filterwarnings("ignore:.*non-interactive")


@pytest.fixture(autouse=True)
def tidy_matplotlib():
    with plt.rc_context():
        yield
    plt.close("all")


def lost(name, namespace, only=None):
    """Give the error of each test cell that fails, or of those on one function."""
    errors = {
        test: failure(cell.source, namespace)
        for test, cell in cells(master(name), "test").items()
        if only in (None, function_of(test))
    }
    return {test: error for test, error in errors.items() if error}


@each_assignment
def test_each_of_the_masters_answers_earns_its_marks_with_all_others_blank(name):
    """So the master earns full marks, and no answer's marks depend on another."""
    tested = set(map(function_of, cells(master(name), "test")))
    assert tested == set(cells(master(name), "answer"))
    for function in tested:
        namespace = dict(blank(name))
        exec(cells(master(name), "answer")[function].source, namespace)
        assert lost(name, namespace, only=function) == {}


@each_assignment
def test_a_blank_handout_earns_nothing(name):
    errors = lost(name, blank(name))
    assert set(errors) == set(cells(master(name), "test"))
    assert all(isinstance(error, NotImplementedError) for error in errors.values())


@each_with_answers
def test_answers_written_differently_run_from_top_to_bottom(name):
    namespace = {}
    for cell in master(name).cells:
        if role(cell) == "answer":
            namespace[grade_id(cell)] = ANSWERS[name][grade_id(cell)]
        elif cell.cell_type == "code":
            exec(cell.source, namespace)


def boxed(value):
    """Put each number in an array of its own, as np.linalg.lstsq does with its loss."""
    if isinstance(value, tuple):
        return [boxed(value[0]), *value[1:]]
    return np.array([value])


def tabled(value):
    return pd.DataFrame(np.atleast_1d(value))


def symbolic(value):
    return sp.Matrix(np.atleast_1d(value).tolist())


@pytest.mark.parametrize(
    "form", [boxed, tabled, pytest.param(symbolic, marks=pytest.mark.slow)]
)
@each_assignment
def test_a_form_that_passes_its_check_works_in_the_cells_that_follow(name, form):
    def reshaped(right):
        def answer(*arguments):
            value = right(*arguments)
            return None if value is None else form(value)

        return answer

    namespace = dict(solved(name))
    for function in cells(master(name), "answer"):
        answer = {function: reshaped(namespace[function])}
        if not lost(name, namespace | answer, only=function):
            namespace |= answer
    assert any(namespace[key] is not value for key, value in solved(name).items())
    for cell in cells(master(name), "given").values():
        exec(cell.source, namespace)


@pytest.mark.filterwarnings("ignore::RuntimeWarning")
@pytest.mark.parametrize(
    ("name", "test", "hint", "wrong"),
    [
        pytest.param(name, *mistake, id=f"{name}-{mistake[0]}-{mistake[1]}")
        for name in ANSWERS
        for mistake in ANSWERS[name]["MISTAKES"]
    ],
)
def test_a_mistake_loses_just_its_own_marks_and_gets_its_hint(name, test, hint, wrong):
    namespace = solved(name) | {function_of(test): wrong}
    assert set(lost(name, namespace, only=function_of(test))) == {test}
    error = failure(cells(handouts()[name], "test")[test].source, namespace)
    assert isinstance(error, AssertionError)
    assert hint in str(error)


@each_with_answers
def test_every_hint_has_a_mistake_that_tries_it(name):
    for test, cell in cells(handouts()[name], "test").items():
        tried = [hint for at, hint, _ in ANSWERS[name]["MISTAKES"] if at == test]
        for node in ast.walk(ast.parse(cell.source)):
            if isinstance(node, ast.keyword) and node.arg == "mistakes":
                for hint in node.value.keys:
                    assert any(words in hint.value for words in tried), hint.value


def parrot(right):
    """Make an answer that knows the cases it is taught, and ignores later inputs."""
    cases, replayed = [], []

    def answer(*arguments):
        axes = [each for each in arguments if isinstance(each, plt.Axes)]
        if answer.learning:
            cases.append(deepcopy(arguments[len(axes) :]))
            return right(*arguments)
        replayed.append(cases[len(replayed) % len(cases)])
        return right(*axes, *deepcopy(replayed[-1]))

    answer.learning = True
    return answer


@each_assignment
def test_repeating_the_visible_cases_fails_the_hidden_tests(name):
    for test, cell in cells(master(name), "test").items():
        visible, hidden = cell.source.split(HIDDEN)
        answer = parrot(solved(name)[function_of(test)])
        namespace = solved(name) | {function_of(test): answer}
        exec(visible, namespace)
        answer.learning = False
        assert isinstance(failure(hidden, namespace), AssertionError), test


@each_assignment
def test_tests_overwrite_none_of_a_students_variables(name):
    for test, cell in cells(master(name), "test").items():
        namespace = dict(solved(name))
        exec(cell.source, namespace)
        changed = [k for k, v in namespace.items() if v is not solved(name).get(k)]
        assert all(key.startswith(("tiny_", "other_")) for key in changed), test


@each_assignment
def test_stubs_keep_their_signatures_and_docstrings(name):
    for function in cells(master(name), "answer"):
        stub, answer = blank(name)[function], solved(name)[function]
        assert stub.__doc__ and stub.__doc__ == answer.__doc__
        assert stub.__code__.co_argcount == answer.__code__.co_argcount


@each_assignment
def test_the_points_in_the_text_are_the_points_awarded(name):
    promised, awarded = [], []
    for before, cell in pairwise(master(name).cells):
        if heading := re.match(r"## Problem \d.*\((\d+) points\)", cell.source):
            promised.append(int(heading[1]))
            awarded.append(0)
        if role(cell) in ("test", "written"):
            awarded[-1] += cell.metadata.nbgrader.points
        if role(cell) == "written":
            rubric = re.findall(r"^- (\d) points?:", before.source, re.MULTILINE)
            assert sum(map(int, rubric)) == cell.metadata.nbgrader.points
    assert promised == awarded
    assert len(promised) >= 5
    assert f"**Worth** {sum(awarded)} points" in master(name).cells[0].source


@each_assignment
def test_numbers_in_model_answers_are_computed(name):
    shown = nbformat.v4.new_notebook()
    shown.cells = list(cells(master(name), "given", "written").values())
    assert untied_numbers(shown) == []


@each_assignment
def test_links_lead_into_the_book(name):
    """The download holds book/ beside homework/, as the repository does."""
    text = "\n".join(c.source for c in master(name).cells if c.cell_type == "markdown")
    links = re.findall(r"\]\(([^)]+)\)", text)
    assert links
    for link in links:
        assert link.startswith("../book/"), link
