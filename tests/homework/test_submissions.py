import json
from copy import deepcopy

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from nbformat.v4 import new_code_cell, new_notebook

from tests.homework import tiny
from tools.homework.marking.restore import grade_id, restore
from tools.homework.marking.submissions import find_submissions, read_cells
from tools.homework.publish.masters import role


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    return tiny.course(tmp_path_factory.mktemp("masters"))


@pytest.mark.parametrize(
    ("file", "student"),
    [
        ("student-01/hw1.ipynb", "student-01"),
        ("student-01/hw1/hw1 (1).ipynb", "student-01"),
        ("hw1/student-01/Untitled.ipynb", "student-01"),
        ("hw1/student-01.ipynb", "student-01"),
        ("student-01_HW1 (2).ipynb", "student-01"),
        ("Copy of hw1 - student.01.ipynb.json", "student.01"),
        ("hw1-12345678.ipynb", "12345678"),
        ("e\u0301le\u0300ve 02.ipynb", "élève 02"),
        ("hw1 (1).ipynb", "hw1 (1)"),
        ("hw1_20270108_1200_student-01.ipynb", "20270108_1200_student-01"),
        ("student03_LATE_4711_990011_hw1-1.ipynb", "student03 4711"),
        ("export/Student 04_812_assignsubmission_file/hw1.ipynb", "Student 04 812"),
        ("Homework 1_student05_attempt_2027-01-08-09-00-00_a.ipynb", "student05"),
        ("5150-7700 - Student 06 - Jan 8, 2027 900 AM - hw1.ipynb", "Student 06 5150"),
    ],
)
def test_names_as_they_arrive(tmp_path, course, file, student):
    tiny.save(tiny.filled(course["hw1"]), tmp_path / file)
    (found,) = find_submissions(tmp_path, course)
    assert (found.student, found.assignment, found.fault) == (student, "hw1", "")


def test_an_assignments_name_inside_a_students_is_left_there(tmp_path, course):
    tiny.save(tiny.filled(course["hw1"]), tmp_path / "stu-student-01.ipynb")
    (found,) = find_submissions(tmp_path, {"stu": course["hw1"]})
    assert found.student == "student-01"


def test_content_outranks_the_name(tmp_path, course):
    notebook = tiny.without_metadata(tiny.filled(course["hw2"]))
    tiny.save(notebook, tmp_path / "student-01" / "hw1.ipynb")
    (found,) = find_submissions(tmp_path, course)
    assert found.assignment == "hw2"
    assert "named as hw1" in found.notes[0]
    (found,) = find_submissions(tmp_path, course, only="hw1")
    assert "No hw1 was handed in" in found.fault


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("hw1.ipynb", b"", "empty"),
        ("hw1.ipynb", b'{"cells": [{"cell_type": "co', "damaged"),
        ("hw1.ipynb", b'{"cells": [3]}', "damaged"),
        ("hw1.ipynb", b"[" * 100_000, "damaged"),
        ("hw1.pdf", b"%PDF-1.7 \xff\xfe", "not a notebook"),
        ("hw1.zip", b"PK", "unpack"),
        ("hw1.ipynb", json.dumps(new_notebook()).encode(), "not a filled-in copy"),
        (".DS_Store", b"", "empty"),
    ],
    ids=range(8),
)
def test_what_cannot_be_marked_has_a_cause(tmp_path, course, name, content, cause):
    (tmp_path / "student-01").mkdir()
    (tmp_path / "student-01" / name).write_bytes(content)
    (found,) = find_submissions(tmp_path, course)
    assert found.student == "student-01"
    assert cause in found.fault


def test_several_files_from_one_student(tmp_path, course):
    folder, right = tmp_path / "student-01", tiny.filled(course["hw1"])
    other = tiny.filled(course["hw1"], why="Another try.")
    tiny.save(course["hw1"].handout, folder / "blank.ipynb")
    tiny.save(right, folder / "hw1 (1).ipynb")
    tiny.save(right, folder / "hw1.ipynb")
    tiny.save(other, folder / ".ipynb_checkpoints" / "hw1.ipynb")
    (folder / "figure.png").write_bytes(b"picture")
    (found,) = find_submissions(tmp_path, course)
    assert (found.file, found.fault) == ("student-01/hw1 (1).ipynb", "")

    tiny.save(other, folder / "final.ipynb")
    (found,) = find_submissions(tmp_path, course)
    assert "different notebooks" in found.fault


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

    restored = restore(read_cells(path), assignment).cells
    ours = assignment.with_tests.cells
    fixed = {cell.source for cell in assignment.handout.cells}
    theirs = [cell.source for cell in cells if cell.source not in fixed]
    assert [c.source for c in restored if c.source in theirs] == theirs
    assert list(filter(None, map(grade_id, restored))) == [
        name for name in map(grade_id, ours) if name
    ]
    assert [c.source for c in restored if role(c) == "test"] == [
        c.source for c in ours if role(c) == "test"
    ]
