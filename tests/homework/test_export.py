"""Marks go back to Canvas and Moodle, from one marker's folder or several."""

import csv
import io
import shutil
from copy import copy
from zipfile import ZipFile

import pytest
from bs4 import BeautifulSoup
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.homework import tiny
from tools.homework import HomeworkError
from tools.homework.__main__ import main
from tools.homework.marking.names import assignment_pattern
from tools.homework.reports.roster import read_roster

CANVAS = """\
Student,ID,SIS Login ID,Section,Homework 10 (6),Homework 1 (7),Current Score
,,,,,Manual Posting,
    Points Possible,,,,5.00,9.00,(read only)
"Één, Student",101,s1,A,4.50,,90
"Two, Student",102,s2,A,,3.00,
"Three, Student",103,s3,A,,2.00,
"Four, Student",104,s4,A,,,
"Five, Student",105,s5,A,,EX,
"Six, Student",106,s6,A,,,
"Seven, Student",107,s7,A,,,
"""
MOODLE = """\
ID,Name,Status,Bewertung,Bestwertung,Zuletzt geändert (Bewertung),Kommentar
Teilnehmer/in811,Student One,Submitted - 2 hours late,,"9,00",-,"Gut, danke"
Teilnehmer/in812,Student Two,Submitted,,"9,00",-,
"""
WRONG = "def double(x):\n    return x"


def export(place, sheet=None, *options, encoding="utf-8"):
    if sheet:
        path = place.marks.parent / "roster.csv"
        path.write_bytes(sheet.encode(encoding))
        options += "--roster", path
    main(["export", "--marks", str(place.marks), *map(str, options)])
    return place.marks / "export" / "hw1"


def rows(text, delimiter=","):
    return list(csv.reader(io.StringIO(text, newline=""), delimiter=delimiter))


def uploaded(folder, delimiter=","):
    return rows((folder / "upload.csv").read_text("utf-8-sig"), delimiter)


def written(table, delimiter=","):
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter).writerows(table)
    return text.getvalue()


@pytest.fixture
def canvas(quick):
    quick.hand_in("one_101_990001_hw1.ipynb")
    quick.hand_in("two_LATE_102_990002_hw1.ipynb", double=WRONG)
    quick.hand_in("three_103_990003_hw1.ipynb", double=WRONG, why="No idea.")
    quick.hand_in("five_105_990005_hw1.ipynb", why="Excused.")
    quick.hand_in("s6.ipynb", why="By email.")
    quick.hand_in("gone_199_990009_hw1.ipynb", why="Left.")
    (quick.handed / "seven_107_990007_essay.docx").write_text("Words")
    quick.grade()
    for student, points in {
        "one 101": 2.5,
        "two 102": 4,
        "five 105": 1,
        "s6": 0,
    }.items():
        quick.give(student, "why", points)
    return quick


def test_canvas_gets_the_decided_marks_and_nothing_else_changes(canvas, capsys):
    folder = export(canvas, CANVAS)
    expected = rows(CANVAS)
    expected[3][5], expected[4][5], expected[8][5] = "7.5", "7", "5"
    assert uploaded(folder) == [*expected[:5], expected[8]]
    with ZipFile(folder / "feedback.zip") as archive:
        first, second = archive.namelist()
        assert archive.read(first) == canvas.page("one 101").read_bytes()
    assert first == "one_101_990001_feedback.html"
    assert second == "two_LATE_102_990002_feedback.html"
    printed = capsys.readouterr().out
    for listed in (
        "Handed in nothing (1)\n  Four, Student 104\n",
        "Late (1)\n  Two, Student 102\n",
        "Not on the roster (1)\n  gone_199_990009_hw1.ipynb\n",
        "until you mark these questions (1)\n  Three, Student 103: why\n",
        "Undecided (1)\n  Seven, Student 107: seven_107",
        "Two, Student 102: 3.00 becomes 7\n",
        "Five, Student 105: EX, though",
        "feedback yourself (1)\n  Six, Student 106\n",
    ):
        assert listed in printed


@pytest.mark.parametrize(
    ("delimiter", "encoding", "mark"),
    [(";", "cp1252", "7,5"), (",", "utf-8-sig", "7.5"), ("\t", "utf-16", "7.5")],
)
def test_a_sheet_that_excel_sorted_and_saved(canvas, delimiter, encoding, mark):
    titles, *others = rows(CANVAS)
    sheet = written([titles, *reversed(others), [""] * 7], delimiter)
    folder = export(canvas, sheet, encoding=encoding)
    last = uploaded(folder, delimiter.replace("\t", ","))[-1]
    assert last == ["Één, Student", "101", "s1", "A", "4.50", mark, "90"]


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("9.00", "100", "out of 9, but .* is out of 100"),
        ("9.00", "#REF!", "#REF! as Points Possible"),
        ("Homework 10", "HW1 again", r"COLUMN=. It has: HW1 again \(6\), Homework 1"),
        ("Homework 1 ", "Lines ", "COLUMN="),
        (",102,", ",101,", "repeated"),
        (",102,", ",1.02E+02,", "not an id"),
        ('"Two, Student"', "Two, Student,,", "too many cells"),
        (",10", ",20", "the same class"),
        ("Student,ID", "Name,Number", "is not Canvas's"),
    ],
)
def test_a_doubtful_sheet_is_refused_and_leaves_no_old_one(canvas, old, new, cause):
    folder = export(canvas, CANVAS)
    with pytest.raises(HomeworkError, match=cause):
        export(canvas, CANVAS.replace(old, new).replace("s6", "other"))
    assert not folder.exists()


def test_emailed_work_saved_over_the_old_file_is_sent(canvas):
    canvas.hand_in("one_101_990001_hw1.ipynb", double=WRONG)
    canvas.grade()
    assert uploaded(export(canvas, CANVAS))[3][5] == "5.5"


def test_the_wrong_notebook_is_not_taken_for_nothing(canvas, capsys):
    next_week = tiny.filled(tiny.course(canvas.masters)["hw2"])
    canvas.hand_in("four_104_990004_hw2.ipynb", next_week)
    for number in range(3):
        canvas.hand_in(f"other-{number}.ipynb")
    canvas.grade()
    export(canvas, CANVAS, "--assignment", "hw1")
    assert "Student 104: No hw1 was handed in, only hw2." in capsys.readouterr().out


def test_a_column_can_be_named(canvas):
    sheet = CANVAS.replace("Homework 1 ", "Lines ")
    assert uploaded(export(canvas, sheet, "--column", 7))[3][5] == "7.5"


def test_two_records_of_one_student_are_left_undecided(canvas, capsys):
    folder = export(canvas, CANVAS.replace(",s6,", ",x,").replace(",s1,", ",s6,"))
    assert [row[1] for row in uploaded(folder)[3:]] == ["102"]
    assert "both one 101 and s6" in capsys.readouterr().out


def test_moodle_in_another_language(quick, capsys):
    quick.hand_in("Student_One_811_assignsubmission_file_/hw1.ipynb")
    quick.hand_in("Student Two_812_assignsubmission_file/hw1.ipynb")
    quick.grade()
    quick.give("Student_One 811", "why", 1.5)
    quick.give("Student Two 812", "why", 5)
    folder = export(quick, written(rows(MOODLE), ";"))
    expected = rows(MOODLE)[:2]
    expected[1][3] = "6.5"
    assert uploaded(folder) == expected
    with ZipFile(folder / "feedback.zip") as archive:
        (name,) = archive.namelist()
    assert name == "Student One_811_assignsubmission_file/feedback.html"
    printed = capsys.readouterr().out
    assert "Late (1)\n  Teilnehmer/in811" in printed
    assert "would skip (1)\n  Teilnehmer/in812 Student Two: 10" in printed


@settings(derandomize=True, deadline=None, max_examples=50)
@given(
    st.lists(st.text("aé ,;\t\"\n='0"), min_size=2, max_size=2), st.sampled_from(",;")
)
def test_any_other_cell_comes_back_unchanged(tmp_path_factory, cells, delimiter):
    table = [["Student", "ID", "Section", "hw1 (7)"], [cells[0], "1", cells[1], ""]]
    path = tmp_path_factory.getbasetemp() / "roster.csv"
    path.write_bytes(written(table, delimiter).encode())
    roster = read_roster(path, assignment_pattern("hw1", "Tiny"), "")
    table[1][3] = "4"
    assert rows(roster.filled({"1": "4"}), delimiter) == table


@pytest.fixture
def colleague(canvas):
    other = copy(canvas)
    other.marks = canvas.marks.parent / "returned" / "second marker" / "marks"
    shutil.copytree(canvas.marks, other.marks)
    return other


def joined(place):
    folder = export(place, None, "--markers", place.marks.parent / "returned")
    return {student: row["total"] for student, row in tiny.read_marks(folder).items()}


def test_markers_share_students_or_questions(canvas, colleague):
    colleague.hand_in("four_104_990004_hw1.ipynb")
    colleague.grade()
    colleague.give("four 104", "why", 3, "From the second marker")
    colleague.give("three 103", "why", 0)
    canvas.give("three 103", "double-test", 1)
    totals = joined(canvas)
    assert [totals[s] for s in ("one 101", "three 103", "four 104")] == [
        "7.5",
        "4",
        "8",
    ]
    page = canvas.marks / "export/hw1/feedback/four 104.html"
    assert "From the second marker" in page.read_text("utf-8")


def test_every_conflict_is_listed(canvas, colleague):
    colleague.give("one 101", "why", 0)
    canvas.give("two 102", "why", 4, "Good")
    colleague.give("two 102", "why", 4, "Bad")
    both = r"(?s)one 101: why has points 2.5 in .* but 0 in .*two 102: why has comment"
    with pytest.raises(HomeworkError, match=both):
        joined(canvas)


@pytest.mark.parametrize(
    ("file", "student"),
    [("one_101_990099_hw1.ipynb", "one 101"), ("s6.ipynb", "s6")],
)
def test_a_mark_for_an_earlier_attempt_is_not_sent(canvas, colleague, file, student):
    colleague.hand_in(file, why="A new answer.")
    colleague.grade()
    assert joined(canvas)[student] == ""
    colleague.give(student, "why", 4)
    assert joined(canvas)[student] == "9"


def test_folders_marked_with_different_tests_are_refused(canvas, colleague):
    master = tiny.master()
    tiny.cell(master, "double-test").metadata.nbgrader.points = 1
    tiny.save(master, canvas.masters / "hw1.ipynb")
    colleague.grade()
    with pytest.raises(HomeworkError, match="automatic scores differ"):
        joined(canvas)


def test_the_overview(canvas):
    canvas.give("s6", "why", 0, "Say *why*.")
    html = (export(canvas) / "overview.html").read_text("utf-8")
    double, square, why = [
        " ".join(section.text.split())
        for section in BeautifulSoup(html, "html.parser").select("section")
    ]
    assert "mean 1.3 out of 2 2 (4) 0 (2) 2 students: double(3) is off" in double
    assert "student" not in square
    assert "undecided (2) 1 student: Say why. s6" in why
    assert why.count("The same") == 1 and "answer: one 101, two 102 Because" in why
