import json
from copy import deepcopy

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from nbformat.v4 import new_code_cell, new_notebook

from tests.homework import tiny
from tools.homework.marking.restore import restore
from tools.homework.marking.submissions import find_submissions, read_cells
from tools.homework.publish.masters import read_masters


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    return tiny.course(tmp_path_factory.mktemp("masters"))


def find(folder, course):
    return find_submissions(folder, course, [])[0]


def test_content_outranks_the_name(tmp_path, course):
    notebook = tiny.without_metadata(tiny.filled(course["hw2"]))
    tiny.save(notebook, tmp_path / "student-01" / "hw1.ipynb")
    (found,) = find(tmp_path, course)
    assert found.assignment == "hw2"
    assert "named as hw1" in found.notes[0]


def test_what_a_learning_system_adds_is_ignored(tmp_path, course):
    stem = "HW1_s05_attempt_2027-01-08-09-00-00"
    tiny.save(tiny.filled(course["hw1"]), tmp_path / "export" / f"{stem}_a.ipynb")
    for name in (f"{stem}.txt", "index.html", "ana_4711_text.html", f"{stem}_hw1.png"):
        (tmp_path / "export" / name).write_text("Not a notebook")
    (found,) = find(tmp_path, course)
    assert (found.attempt.student, found.fault, found.notes) == ("s05", "", [])


def test_a_link_to_a_master_is_not_a_submission(tmp_path, course):
    (tmp_path / "ana.ipynb").symlink_to(course["hw1"].folder / "hw1.ipynb")
    (found,) = find(tmp_path, course)
    assert "a link to another file" in found.fault


@pytest.mark.parametrize(
    ("notebooks", "picture", "shown"),
    [
        (["ana/hw1.ipynb"], "ana/my photo.jpg", [True]),
        (["ana/hw1.ipynb", "bo/hw1.ipynb"], "bo/my photo.jpg", [False, True]),
        (["ana_47_990011_hw1.ipynb"], "ana_47_990012_my photo.jpg", [True]),
        (["ana_47_990011_hw1.ipynb"], "bo_48_990012_my photo.jpg", [False]),
        (["hw1-ana.ipynb"], "my photo.jpg", [True]),
        (["hw1-ana.ipynb", "hw1-bo.ipynb"], "my photo.jpg", [False, False]),
    ],
)
def test_a_picture_goes_with_its_owners_notebook(
    tmp_path, course, notebooks, picture, shown
):
    for name in notebooks:
        notebook = tiny.filled(course["hw1"], why="![](../bo/my%20photo.jpg)")
        tiny.save(notebook, tmp_path / name)
    (tmp_path / picture).write_bytes(b"JPEG")
    found = [each for each in find(tmp_path, course) if not each.fault]
    assert [bool(each.cells()[-1].pictures) for each in found] == shown


def test_a_check_that_passed_in_colab_counts_as_passed(tmp_path, course):
    notebook = tiny.filled(course["hw1"])
    tiny.cell(notebook, "double-test").metadata.executionInfo = {"status": "ok"}
    cells = read_cells(tiny.save(notebook, tmp_path / "ana.ipynb"))
    assert [cell.name for cell in cells if cell.passed_when_saved] == ["double-test"]


def test_an_earlier_handouts_checks_are_not_taken_for_the_students(tmp_path, course):
    master = tiny.master()
    for name in ("setup", "double-test"):
        tiny.cell(master, name).source += "\npass"
    tiny.save(master, tmp_path / "hw1.ipynb")
    cells = read_cells(
        tiny.save(tiny.filled(course["hw1"]), tmp_path / "in" / "a.ipynb")
    )
    restored = restore(cells, read_masters(tmp_path)["hw1"].cells)
    assert "extra" not in [cell.role for cell in restored]


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("hw1.ipynb", b"", "empty"),
        ("hw1.ipynb", b'{"cells": [{"cell_type": "co', "damaged"),
        ("hw1.ipynb", b'{"cells": [3]}', "damaged"),
        ("hw1.ipynb", b"[" * 100_000, "damaged"),
        ("hw1.pdf", b"%PDF-1.7 \xff\xfe", "a PDF"),
        ("hw1.zip", b"PK", "a zip archive"),
        ("hw1.ipynb", json.dumps(new_notebook()).encode(), "not a filled-in copy"),
        (".DS_Store", b"", "empty"),
    ],
    ids=range(8),
)
def test_what_cannot_be_marked_has_a_cause(tmp_path, course, name, content, cause):
    (tmp_path / "student-01").mkdir()
    (tmp_path / "student-01" / name).write_bytes(content)
    (found,) = find(tmp_path, course)
    assert found.attempt.student == "student-01"
    assert cause in found.fault


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_notebook_saved_by_notepad_reads_the_same(tmp_path, course, encoding):
    path = tiny.save(tiny.filled(course["hw1"], why="Carré"), tmp_path / "a.ipynb")
    clean = read_cells(path)
    path.write_text(path.read_text("utf-8").replace("\\n", "\\r\\n"), encoding)
    assert read_cells(path) == clean


EDITS = st.tuples(st.sampled_from(["delete", "copy", "edit", "add"]), st.integers(0, 9))


@settings(derandomize=True, deadline=None, max_examples=150)
@given(edits=st.lists(EDITS, max_size=5), strip=st.booleans())
def test_restoring_loses_no_work_and_no_test(tmp_path_factory, course, edits, strip):
    assignment = course["hw1"]
    notebook = tiny.filled(assignment)
    cells = notebook.cells
    for number, (edit, place) in enumerate(edits):
        place %= len(cells)
        if edit == "delete":
            del cells[place]
        elif edit == "copy":
            cells.insert(place, deepcopy(cells[place]))
        elif edit == "edit":
            cells[place].source += f"\nwork{number}"
        else:
            cells.insert(place, new_code_cell(f"work{number}"))
    notebook = tiny.without_metadata(notebook) if strip else notebook
    path = tiny.save(notebook, tmp_path_factory.getbasetemp() / "edited.ipynb")

    ours = assignment.cells
    restored = restore(read_cells(path), ours)
    fixed = {cell.source for cell in ours}
    theirs = [cell.source for cell in cells if cell.source not in fixed]
    assert [c.source for c in restored if c.source in theirs] == theirs
    assert [c.name for c in restored if c.name] == [c.name for c in ours if c.name]
    assert [c.source for c in restored if c.role == "test"] == [
        c.source for c in ours if c.role == "test"
    ]
    # Stored work is restored again when a test is corrected.
    assert [c.source for c in restore(restored, ours) if c.source in theirs] == theirs
