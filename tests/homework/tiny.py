"""A tiny master, and ways to fill in its handout."""

import csv
import subprocess
import sys
from copy import deepcopy

import nbformat
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output

from tools import ROOT
from tools.homework.marking.grade import grade
from tools.homework.marking.marks import HandMark
from tools.homework.marking.run import Limits
from tools.homework.marking.store import Store
from tools.homework.publish.masters import grade_id, read_masters
from tools.homework.reports.table import write_reports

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


def question(name, solution, visible, hidden):
    """An answer, and a test that is worth 1 point."""
    answer = f"### BEGIN SOLUTION\n{solution}\n### END SOLUTION"
    test = f"{visible}\n### BEGIN HIDDEN TESTS\n{hidden}\n### END HIDDEN TESTS"
    return [
        marked(new_code_cell(answer), name, solution=True),
        marked(new_code_cell(test), f"{name}-test", points=1),
    ]


def one_question(setup, solution, visible, hidden="pass"):
    """A master with one answer, named f."""
    top = [new_markdown_cell("# One question"), marked(new_code_cell(setup), "setup")]
    return new_notebook(cells=top + question("f", solution, visible, hidden))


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
    for each in notebook.cells:
        each.source = (RIGHT | answers).get(grade_id(each), each.source)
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


class Class:
    """Folders of masters, submissions and marks, and what an instructor does."""

    def __init__(self, root, own_master=None):
        self.masters, self.handed = root / "masters", root / "handed"
        self.marks = root / "marks"
        course(self.masters)
        if own_master:
            save(own_master, self.masters / "hw1.ipynb")
        self.hw = read_masters(self.masters)["hw1"]

    def hand_in(self, file, notebook=None, **answers):
        return save(notebook or filled(self.hw, **answers), self.handed / file)

    def clear(self):
        for path in self.handed.rglob("*.*"):
            path.unlink()

    def grade(self, only=None, **limits):
        grade(self.masters, self.handed, self.marks, only, Limits(**limits))
        return read_marks(self.marks)

    def give(self, student, name, points=None, comment=""):
        store = Store(self.marks)
        (record,) = [r for r in store.records("hw1") if r.student == student]
        (question,) = [q for q in record.questions if q.name == name]
        mark = HandMark(question, points, None, comment)
        store.save_hand_marks(record, store.hand_marks(record) | {name: mark})
        write_reports(store)

    def page(self, student):
        return self.marks / "feedback" / "hw1" / f"{student}.html"

    def feedback(self, student):
        return self.page(student).read_text("utf-8")

    def start(self, command, *options):
        if command == "grade":
            options += "--masters", self.masters, "--submissions", self.handed
        module = sys.executable, "-m", "tools.homework"
        return subprocess.Popen(
            [*module, command, "--marks", self.marks, *options],
            cwd=ROOT,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
        )
