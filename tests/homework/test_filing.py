"""The right mark goes to the right work, over several runs of the command."""

import errno
import shutil
from copy import deepcopy
from pathlib import Path

import pytest
from nbformat.v4 import new_markdown_cell, new_notebook

from tests.homework import tiny
from tools.homework import SAMPLES, HomeworkError
from tools.homework.__main__ import parse
from tools.homework.marking.store import Store

WRONG = "def square(x): return 0"
# An earlier attempt and a later one, which seldom sort that way.
ATTEMPTS = [
    ("hw1-1234.ipynb", "hw1-1234-v2.ipynb"),
    ("s_4711_99999_z.ipynb", "s_LATE_4711_100000_a.ipynb"),
    ("s_47_990011_hw1.ipynb", "new_name_47_990500_hw1-1.ipynb"),
    ("team_3_4711_990011_hw1.ipynb", "team_3_4711_990500_hw1.ipynb"),
    ("anon_aB3xZ_990011_hw1.ipynb", "LATE_anon_aB3xZ_990500_hw1.ipynb"),
    (
        "5150-7700 - S - Jan 8, 2027 900 AM - hw1.ipynb",
        "5150-7700 - S - Jan 10, 2027 1205 AM - hw1.ipynb",
    ),
    (
        "HW1_a_x_attempt_2027-01-08-09-00-00_b.ipynb",
        "HW1_a_x_attempt_2027-01-10-08-00-00_a.ipynb",
    ),
]


@pytest.mark.parametrize(("earlier", "later"), ATTEMPTS)
def test_the_later_attempt_stands(quick, earlier, later):
    quick.hand_in(earlier, square=WRONG)
    ((student, row),) = quick.grade().items()
    assert row["automatic"] == "2"
    path = quick.hand_in(later)
    (row,) = quick.grade().values()
    assert (row["automatic"], row["notes"]) == ("5", f"This replaces {earlier}.")
    path.unlink()
    (row,) = quick.grade().values()
    assert (row["automatic"], row["file"]) == ("5", later)
    assert "is an earlier attempt" in row["notes"]
    assert quick.page(student).exists()


def test_with_no_order_in_the_name_the_attempt_that_came_later_stands(quick):
    first = quick.hand_in("S_812_assignsubmission_file/z.ipynb", square=WRONG)
    quick.grade()
    second = quick.hand_in("S_812_assignsubmission_file/a.ipynb")
    assert quick.grade()["S 812"]["automatic"] == "5"
    assert quick.grade()["S 812"]["automatic"] == "5"
    second.unlink()
    assert first.exists() and quick.grade()["S 812"]["automatic"] == "5"


@pytest.mark.parametrize(
    "files",
    [
        ("late/hw1-a.ipynb", "late/hw1-b.ipynb"),
        [f"HW1_{user}_attempt_2027-01-08-09-00-00_a.ipynb" for user in ("a_x", "b_x")],
        ("anon_aB3xZ_990011_hw1.ipynb", "anon_Ab3xZ_990012_hw1.ipynb"),
        ("s_47_990011_hw1.ipynb", "s_48_990012_hw1.ipynb"),
        ("hw1.ipynb", "hw1.ipynb"),
    ],
)
def test_two_people_are_never_merged(quick, files):
    quick.hand_in(files[0])
    (first,) = quick.grade()
    quick.give(first, "why", 4, "Bravo")
    quick.clear()
    quick.hand_in(files[1], square=WRONG)
    rows = quick.grade()
    (second,) = {name.casefold(): name for name in rows if name != first}.values()
    assert (rows[first]["total"], rows[second]["total"]) == ("9", "")
    assert first.casefold() != second.casefold()
    assert "Bravo" not in quick.feedback(second)


@pytest.mark.parametrize(
    ("file", "keep_first", "note"),
    [
        ("tuesday/hw1-b.ipynb", False, "may be by different students"),
        ("tuesday/hw1-a (1).ipynb", True, "Leave only the later one"),
    ],
)
def test_a_doubt_changes_nothing_and_stays_out_of_feedback(
    quick, file, keep_first, note
):
    quick.hand_in("tuesday/hw1-a.ipynb")
    quick.grade()
    quick.give("tuesday", "why", 4)
    if not keep_first:
        quick.clear()
    quick.hand_in(file, square=WRONG)
    quick.page("tuesday").unlink()
    (row,) = quick.grade().values()
    assert row["total"] == "9" and note in row["notes"]
    assert ".ipynb" not in quick.feedback("tuesday")


def test_a_row_for_a_doubtful_name_goes_when_the_file_is_renamed(quick):
    path = quick.hand_in("s_4711_990011_12345678_hw1.ipynb")
    assert [row["status"] for row in quick.grade().values()] == ["not marked"]
    path.rename(path.with_name("s.ipynb"))
    assert list(quick.grade()) == ["s"]


def test_a_nameless_row_goes_when_its_file_is_renamed_unless_it_has_marks(quick):
    path = quick.hand_in("hw1.ipynb")
    quick.grade()
    path.rename(path.with_name("ana.ipynb"))
    assert list(quick.grade()) == ["ana"]
    assert list(quick.marks.glob("feedback/*/*")) == [quick.page("ana")]

    path = quick.hand_in("hw1.ipynb", square=WRONG)
    (nameless,) = set(quick.grade()) - {"ana"}
    quick.give(nameless, "why", 4)
    path.rename(path.with_name("bo.ipynb"))
    assert quick.grade()[nameless]["total"] == "6"


@pytest.mark.parametrize(("attachment", "rows"), [(990001, 1), (990009, 2)])
def test_a_damaged_file_is_forgotten_once_a_later_one_is_good(quick, attachment, rows):
    quick.hand_in("s_4711_990005_hw1.ipynb")
    (quick.handed / f"s_4711_{attachment}_devoir.ipynb").write_text("{")
    quick.grade()
    assert len(Store(quick.marks).records()) == rows


def test_a_name_that_extends_a_known_one_is_pointed_out(quick):
    quick.hand_in("hw1-1234.ipynb")
    quick.hand_in("hw1-1234-really.ipynb")
    assert "If this is 1234 again" in quick.grade()["1234-really"]["notes"]


def test_copies_and_blank_handouts_beside_the_work_are_harmless(quick):
    quick.hand_in("ana/blank.ipynb", quick.hw.handout)
    quick.hand_in("ana/hw1 (1).ipynb")
    quick.hand_in("ana/hw1.ipynb")
    quick.hand_in("ana/.ipynb_checkpoints/hw1.ipynb", why="Another try.")
    (quick.handed / "ana" / "figure.png").write_bytes(b"picture")
    (row,) = quick.grade().values()
    assert (row["automatic"], row["notes"]) == ("5", "")


def test_later_files_never_undo_marked_work(quick):
    def hand_in(notebook, name, only=None):
        quick.clear()
        quick.hand_in(name, notebook)
        ((student, row),) = quick.grade(only).items()
        assert student == "élève 02" and quick.page(student).exists()
        return row["automatic"], row["notes"]

    assert hand_in(None, "e\u0301le\u0300ve 02.ipynb") == ("5", "")
    next_week = tiny.filled(tiny.course(quick.masters)["hw2"])
    for notebook, cause in [
        (next_week, "No hw1 was handed in"),
        (quick.hw.handout, "nothing filled in"),
        (new_notebook(), "not a filled-in copy"),
    ]:
        mark, notes = hand_in(notebook, "hw1-élève 02.ipynb", "hw1")
        assert mark == "5" and cause in notes and "still those of élève 02" in notes
    worse = tiny.filled(quick.hw, square=WRONG)
    assert hand_in(worse, "Élève_02.ipynb") == ("2", "This replaces élève 02.ipynb.")


def test_unchanged_work_is_not_run_again_and_last_week_stays(quick):
    quick.hand_in("ana.ipynb")
    quick.grade()
    (quick.handed / "bo_hw1.pdf").write_text("PDF")
    quick.grade()
    quick.clear()
    (quick.handed / "cy_hw2.pdf").write_text("PDF")
    assert (set(quick.grade()), quick.runs) == ({"ana", "bo", "cy"}, 1)


def test_a_hand_mark_waits_when_its_work_changes(quick):
    def waiting(notebook=None, **answers):
        quick.hand_in("ana.ipynb", notebook, **answers)
        return quick.grade()["ana"]["still to mark"]

    assert waiting(square=WRONG) == "why"
    quick.give("ana", "why", 1, "Say more.")
    quick.give("ana", "square-test", 1.5)
    quick.give("ana", "square", comment="Not a square.")
    assert waiting(square=WRONG + "  \n") == ""
    assert tiny.read_marks(quick.marks)["ana"]["total"] == "4.5"
    assert "Not a square." in quick.feedback("ana")

    assert waiting(square="def square(x): return 1") == "square-test"
    assert "Not a square." not in quick.feedback("ana")
    assert "Say more." in quick.feedback("ana")

    for after in ("why", "setup"):
        longer = tiny.filled(quick.hw, square=WRONG)
        assert waiting(tiny.add(longer, after, "More.", new_markdown_cell)) == "why"
        assert "Say more." not in quick.feedback("ana")

    pasted = tiny.filled(quick.hw, square=WRONG)
    tiny.cell(pasted, "why").attachments = {"a.png": {"image/png": "AAAA"}}
    assert waiting(pasted) == "why"
    assert waiting(square=WRONG) == ""


def test_changing_the_master_keeps_the_written_marks(quick):
    """Ana's file has left the folder by then, and is marked again all the same."""
    (quick.masters / "hw2.ipynb").unlink()  # which is hw1 as it was
    quick.hand_in("ana.ipynb")
    quick.hand_in("bo.ipynb")
    for student in quick.grade():
        quick.give(student, "why", 3, "Good.")
    (quick.handed / "ana.ipynb").unlink()
    master = tiny.master()
    master.cells[-2].source += " Explain."
    test = tiny.cell(master, "square-test")
    second = tiny.marked(deepcopy(test), "square-more", points=10)
    second.source, second.id = "assert square(-1) == 1", "second"
    master.cells.insert(master.cells.index(test) + 1, second)
    tiny.save(master, quick.masters / "hw1.ipynb")
    for student, row in quick.grade().items():
        assert (row["total"], row["out of"]) == ("18", "19")
        assert "Good." in quick.feedback(student)

    tiny.cell(master, "why").metadata.nbgrader.points = 6
    tiny.save(master, quick.masters / "hw1.ipynb")
    assert quick.grade()["ana"]["still to mark"] == "why"


def test_handouts_from_other_masters_bring_a_warning(quick, capsys):
    quick.hand_in("ana.ipynb")
    quick.grade()
    assert "Warning" not in capsys.readouterr().out
    master = tiny.master()
    tiny.cell(master, "setup").source = "import cmath"
    tiny.save(master, quick.masters / "hw1.ipynb")
    (quick.masters / "hw2.ipynb").unlink()
    quick.grade()
    assert "check HOMEWORK=" in capsys.readouterr().out


def test_private_masters_are_not_forgotten(quick, monkeypatch):
    quick.hand_in("ana.ipynb")
    quick.grade()
    monkeypatch.setenv("HOMEWORK", str(quick.masters))
    assert parse(["grade"]).masters == quick.masters
    quick.masters = SAMPLES
    with pytest.raises(HomeworkError, match="Name them with HOMEWORK="):
        quick.grade()
    assert tiny.read_marks(quick.marks)["ana"]["automatic"] == "5"


@pytest.mark.parametrize("name", ["why?", "CISC%20271", "[a] #b"])
def test_the_marks_folder_may_have_any_name(quick, tmp_path, name):
    quick.hand_in("=1+1.ipynb")
    quick.marks = tmp_path / name / "marks"
    assert quick.grade()["'=1+1"]["automatic"] == "5"
    assert {path.name for path in tmp_path.iterdir()} == {"masters", "handed", name}
    shutil.move(quick.marks, tmp_path / "moved")
    quick.marks = tmp_path / "moved"
    assert quick.grade()["'=1+1"]["automatic"] == "5"


def test_a_full_disk_is_reported_and_loses_nothing(quick, monkeypatch):
    def fail(path, content):
        path.touch()
        raise OSError(errno.ENOSPC, "No space left on device")

    quick.hand_in("ana.ipynb")
    quick.grade()
    quick.give("ana", "why", 3)
    with monkeypatch.context() as patch:
        patch.setattr(Path, "write_bytes", fail)
        with pytest.raises(HomeworkError, match="can't be written: No space left"):
            quick.give("ana", "why", 4)
    assert not list(quick.marks.rglob("*.partial"))
    assert quick.grade()["ana"]["total"] == "8"
