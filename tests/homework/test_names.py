"""Whose file it is, and which attempt, from its name."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tools.homework.marking.names import Names, assignment_pattern

ASSIGNMENTS = [assignment_pattern("hw1", "Homework 1: Residuals and projection")]
USERS = st.lists(st.sampled_from("ab1"), min_size=1, max_size=3).map("_".join)
WHEN = "attempt_2027-01-08-09-00-00"
PREFIXES = [
    "{name}_{id}_990011_",
    "{name}_LATE_{id}_990011_",
    "anon_{name}_990011_",
    "{name}_{id}_assignsubmission_file_",
    "{id}-7700 - {name} - Jan 8, 2027 900 AM - ",
    f"HW1_{{name}}_{WHEN}_",
]


def read(*files):
    names = Names(list(files), ASSIGNMENTS)
    return [names.read(file) for file in files]


@pytest.mark.parametrize(
    ("file", "student"),
    [
        ("student-01/hw1.ipynb", "student-01"),
        ("student-01/anything.ipynb", "student-01"),
        ("student-01/hw1/hw1 (1).ipynb", "student-01"),
        ("hw1/student-01/Untitled.ipynb", "student-01"),
        ("hw1/student-01.ipynb", "student-01"),
        ("student-01_HW1 (2).ipynb", "student-01"),
        ("Copy of hw1 - student.01.ipynb.json", "student.01"),
        ("hw1-1234-v2.ipynb", "1234"),
        ("hw1_1234_final_FINAL.ipynb", "1234"),
        ("Homework 1 - Student 09.ipynb", "Student 09"),
        ("Homework 1 Residuals and projection - Student 09.ipynb", "Student 09"),
        ("late/hw1-a.ipynb", "a"),
        ("Late submissions/hw1-a.ipynb", "a"),
        ("hw1-slate.ipynb", "slate"),
        ("hw1 (1).ipynb", ""),
        ("hw1_20270108_1200_student-01.ipynb", "20270108_1200_student-01"),
        ("homework_1_12345678_student.ipynb", "12345678_student"),
        ("student03_LATE_4711_990011_hw1-1.ipynb", "student03 4711"),
        ("student03_47_990011_hw1.ipynb", "student03 47"),
        ("student03_4711_990011_2027_hw1.ipynb", "student03 4711"),
        ("team_3_4711_990011_hw1.ipynb", "team_3 4711"),
        ("team_3_471100_9900110_hw1.ipynb", "team_3 471100"),
        ("LATE_anon_aB3xZ_990011_hw1.ipynb", "anon aB3xZ"),
        ("export/Student 04_812_assignsubmission_file/hw1.ipynb", "Student 04 812"),
        ("Student 04_812_assignsubmission_file_hw1.ipynb", "Student 04 812"),
        (f"Homework 1_student05_{WHEN}_a.ipynb", "student05"),
        (f"Homework 1_a_x_{WHEN}_a.ipynb", "a_x"),
        (f"Homework 1_ Residuals_s05_{WHEN}_a.ipynb", "s05"),
        ("5150-7700 - Student 06 - Jan 8, 2027 900 AM - hw1.ipynb", "Student 06 5150"),
        ("5150-7700 - Stu-dent 6- Jan 8, 2027 900 AM/hw1.ipynb", "Stu-dent 6 5150"),
    ],
)
def test_whose_it_is(file, student):
    (attempt,) = read(file)
    assert (attempt.student, attempt.doubt) == (student, "")


@pytest.mark.parametrize(
    ("file", "other", "student"),
    [
        (f"set_a_s_1_{WHEN}_a.ipynb", f"set_a_t_1_{WHEN}_a.ipynb", "s_1"),
        ("s_4711_990011_12345678_hw1.ipynb", "t_4712_990400_hw1.ipynb", "s 4711"),
    ],
)
def test_the_rest_of_the_download_settles_a_doubt(file, other, student):
    assert "doesn't show" in read(file)[0].doubt
    assert read(file, other)[0].student == student


@pytest.mark.parametrize(
    ("file", "kept"),
    [
        ("s_LATE_47_990011_a.ipynb", ("Canvas", "47", True, "s_LATE_47_990011_")),
        (
            "S 4_812_assignsubmission_file/a.ipynb",
            ("Moodle", "812", False, "S 4_812_assignsubmission_file"),
        ),
    ],
)
def test_what_the_learning_system_needs_back_is_kept(file, kept):
    (attempt,) = read(file)
    assert (attempt.system, attempt.id, attempt.late, attempt.prefix) == kept


@pytest.mark.parametrize("victims", PREFIXES)
@pytest.mark.parametrize("own", PREFIXES)
def test_a_student_cannot_name_a_file_into_being_anothers(own, victims):
    theirs = victims.format(name="vic", id=4712)
    for prefix in (own.format(name="eve", id=47), own.format(name="eve", id=4711)):
        for tail in (theirs, theirs.removeprefix("vic_")):
            victim, forged = read(f"{theirs}a.ipynb", f"{prefix}{tail}a.ipynb")
            assert forged.owner != victim.owner


def test_an_assignments_name_inside_a_students_is_left_there():
    names = Names([], [assignment_pattern("stu", "Stu")])
    assert names.read("stu-student-01.ipynb").student == "student-01"


@settings(derandomize=True, deadline=None)
@given(st.sets(USERS, min_size=2))
def test_blackboard_users_are_never_merged(users):
    attempts = read(*(f"set_one_{user}_{WHEN}_a.ipynb" for user in users))
    assert len({attempt.owner for attempt in attempts}) == len(users)
