"""Files from the first release must always open. Never regenerate format-1/."""

import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

from tests.homework import tiny
from tools.homework.marking.restore import restore
from tools.homework.marking.store import Store
from tools.homework.marking.submissions import read_cells
from tools.homework.reports.table import write_reports

FROZEN = Path(__file__).with_name("format-1")


def test_an_old_marks_folder_gives_its_marks_and_feedback(tmp_path):
    with closing(sqlite3.connect(tmp_path / "gradebook.db")) as database:
        database.executescript((FROZEN / "gradebook.sql").read_text("utf-8"))
    folder = tmp_path / "autograded" / "student-01" / "hw1"
    folder.mkdir(parents=True)
    shutil.copy(FROZEN / "autograded.json", folder / "hw1.ipynb")
    shutil.copy(FROZEN / "not-marked.json", tmp_path)
    with closing(Store(tmp_path)) as store:
        write_reports(store)
    rows = tiny.read_marks(tmp_path)
    assert (rows["student-01"]["total"], rows["student-01"]["out of"]) == ("8", "9")
    assert rows["student-02"]["status"] == "not marked"
    page = tmp_path / "feedback" / "hw1" / "student-01.html"
    assert "Nearly there." in page.read_text("utf-8")


def test_an_old_filled_in_handout_gives_its_answers(tmp_path):
    cells = read_cells(FROZEN / "handed-in.json")
    notebook = restore(cells, tiny.course(tmp_path)["hw1"])
    assert {name: tiny.cell(notebook, name).source for name in tiny.RIGHT} == tiny.RIGHT
