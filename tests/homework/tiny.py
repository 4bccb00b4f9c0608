"""A tiny master, and ways to fill in its handout."""

import csv
from copy import deepcopy

import nbformat
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output

from tools.homework.marking.restore import grade_id
from tools.homework.publish.masters import read_masters

# Every line that students must not see has this word in it.
SECRET = "zebra"
RIGHT = {
    "double": "def double(x):\n    return x + x",
    "square": "def square(x):\n    return x ** 2",
    "why": "Because $x^2 \\ge 0$.",
}


def marked(cell, name, *, solution=False, points=None):
    cell.metadata.nbgrader = {
        "schema_version": 3,
        "grade_id": name,
        "grade": points is not None,
        "solution": solution,
        "locked": not solution,
        **({} if points is None else {"points": points}),
    }
    return cell


def problem(name, body, points, visible, hidden):
    answer = (
        f"def {name}(x):\n    ### BEGIN SOLUTION\n"
        f"    return {body}  # {SECRET}\n    ### END SOLUTION"
    )
    test = (
        f"assert {name}(3) == {visible}, '{name}(3) is off'\n### BEGIN HIDDEN TESTS\n"
        f"{SECRET} = 7\nprint('{SECRET}')\n"
        f"assert {name}({SECRET}) == {hidden}, '{SECRET}'\n### END HIDDEN TESTS"
    )
    outputs = [new_output("stream", text=SECRET)]
    return [
        new_markdown_cell(f"## Write `{name}`"),
        marked(new_code_cell(answer, outputs=outputs), name, solution=True),
        marked(new_code_cell(test, outputs=outputs), f"{name}-test", points=points),
    ]


def master(title="Homework 1: Tiny"):
    """Five automatic points (2 for double, 3 for square) and four written ones."""
    why = f"### BEGIN SOLUTION\nA {SECRET} knows.\n### END SOLUTION"
    return new_notebook(
        cells=[
            new_markdown_cell(f"# {title}\n\nRead chapters 1 and 2 first."),
            marked(new_code_cell("import math"), "setup"),
            *problem("double", "2 * x", 2, 6, 14),
            *problem("square", "x * x", 3, 9, 49),
            new_markdown_cell("## Why is $x^2$ never negative?"),
            marked(new_markdown_cell(why), "why", solution=True, points=4),
        ]
    )


def cell(notebook, name):
    return next(cell for cell in notebook.cells if grade_id(cell) == name)


def save(notebook, path):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(nbformat.v4.writes(notebook), "utf-8")
    return path


def course(folder):
    """Write two masters that differ only in their titles, and read them."""
    save(master(), folder / "hw1.ipynb")
    save(master("Homework 2: Tiny too"), folder / "hw2.ipynb")
    return read_masters(folder)


def filled(assignment, **answers):
    """The handout with right answers, except for those given."""
    notebook = deepcopy(assignment.handout)
    for name, source in (RIGHT | answers).items():
        cell(notebook, name).source = source
    return notebook


def add(notebook, after, source, new=new_code_cell):
    notebook.cells.insert(notebook.cells.index(cell(notebook, after)) + 1, new(source))
    return notebook


def without_metadata(notebook):
    notebook.metadata = {"kernelspec": {"name": "conda-env", "display_name": "Other"}}
    for cell in notebook.cells:
        cell.metadata = {}
    return notebook


def read_marks(marks):
    with open(marks / "marks.csv", encoding="utf-8-sig", newline="") as file:
        return {row["student"]: row for row in csv.DictReader(file)}
