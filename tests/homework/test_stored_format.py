"""Every release's files must always open. Never regenerate format-1/ or format-2/."""

import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from tests.homework import tiny
from tools.homework import HomeworkError
from tools.homework.marking.store import Store
from tools.homework.marking.upgrade import upgrade
from tools.homework.reports.export import export
from tools.homework.reports.table import write_reports

FIRST, SECOND = (Path(__file__).with_name(f"format-{number}") for number in (1, 2))


def thaw(marks, changes=""):
    folder = marks / "autograded" / "student-01" / "hw1"
    folder.mkdir(parents=True)
    with closing(sqlite3.connect(marks / "gradebook.db")) as database:
        database.executescript((FIRST / "gradebook.sql").read_text("utf-8") + changes)
    shutil.copy(FIRST / "autograded.json", folder / "hw1.ipynb")
    shutil.copy(FIRST / "not-marked.json", marks)


def opened(marks):
    upgrade(Store(marks))
    write_reports(Store(marks))
    return tiny.read_marks(marks)


@pytest.mark.parametrize("number", [1, 2])
def test_an_old_marks_folder_opens_whole_and_can_be_marked_again(quick, number):
    def check(rows):
        assert (rows["student-01"]["total"], rows["student-01"]["out of"]) == ("8", "9")
        assert rows["student-02"]["status"] == "not marked"
        assert "it is empty" in rows["student-02"]["notes"]
        page = quick.feedback("student-01")
        assert "Nearly there." in page and r"x^2 \ge 0" in page
        assert tiny.SECRET not in page

    thaw(quick.marks) if number == 1 else shutil.copytree(SECOND, quick.marks)
    check(opened(quick.marks))
    quick.handed.mkdir()
    shutil.copy(FIRST / "handed-in.json", quick.handed / "student-01.ipynb")
    check(quick.grade())
    assert quick.runs == 1


@pytest.mark.parametrize(
    ("change", "total"),
    [
        ("needs_manual_grade = 1 WHERE manual_score = 3", ""),
        ("extra_credit = 0.5 WHERE auto_score = 2", "8.5"),
        ("manual_score = 0 WHERE auto_score = 2", "6"),
        ("auto_score = NULL, needs_manual_grade = 1 WHERE auto_score = 2", ""),
    ],
)
def test_every_kind_of_old_mark_carries_over(tmp_path, change, total):
    thaw(tmp_path, f"UPDATE grade SET {change};")
    assert opened(tmp_path)["student-01"]["total"] == total


def test_an_old_folder_can_be_exported_without_marking_again(tmp_path):
    thaw(tmp_path)
    path = tmp_path / "autograded" / "student-01" / "hw1" / "hw1.ipynb"
    notebook = json.loads(path.read_bytes())
    notebook["metadata"]["marking"]["file"] = "student_4711_990011_hw1.ipynb"
    path.write_text(json.dumps(notebook))
    (tmp_path / "roster.csv").write_text("Student,ID,hw1 (7)\nOne,4711,\n")
    export(tmp_path, None, None, tmp_path / "roster.csv", "")
    assert "One,4711,8" in (tmp_path / "export/hw1/upload.csv").read_text("utf-8")


def test_the_old_gradebook_is_kept_and_never_read_twice(tmp_path):
    thaw(tmp_path)
    before = (tmp_path / "gradebook.db").read_bytes()
    opened(tmp_path)
    assert (tmp_path / "format-1" / "gradebook.db").read_bytes() == before
    thaw(tmp_path)
    with pytest.raises(HomeworkError, match="would overwrite newer marks"):
        opened(tmp_path)
