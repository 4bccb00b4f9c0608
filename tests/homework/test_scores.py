"""The rules that turn a run, and a marker's typing, into points."""

from dataclasses import replace

import pytest

from tools.homework import HomeworkError
from tools.homework.cells import Cell
from tools.homework.marking.marks import HandMark, Question, earned, read_points
from tools.homework.marking.plan import plan
from tools.homework.marking.score import Result, score

PASS = Result()
WRONG = Result("AssertionError", "f(1) is off")
SECRET = Result("AssertionError", "zebra", outputs=[["text/plain", "zebra"]])
STUB = Result("NotImplementedError")
MISSING = Result("NameError", "name 'f' is not defined")
SLOW = Result("Exception", mishap="ran out of time")
DEFINES = Result(defined=["f"])


@pytest.mark.parametrize(
    ("runs", "points", "message"),
    [
        ({}, 3, ""),
        ({"visible": WRONG}, 0, "f(1) is off"),
        ({"visible": WRONG, "hidden": SLOW}, 0, "f(1) is off"),
        ({"hidden": SECRET}, 0, "A hidden test"),
        ({"visible": STUB}, 0, "NotImplementedError line"),
        ({"visible": MISSING}, 0, "not defined"),
        ({"visible": SLOW}, None, "ran out of time"),
        ({"hidden": SLOW}, None, "ran out of time"),
        ({"hidden": Result(mishap="crashed Python")}, None, "crashed"),
        ({"above": SLOW, "below": SLOW}, 3, ""),
        ({"above": SLOW, "visible": WRONG}, 0, "f(1) is off"),
        ({"answer": SLOW, "visible": MISSING}, None, "did not finish"),
        ({"visible": WRONG, "saved": True}, None, "passed when it was saved"),
        ({"hidden": SECRET, "saved": True}, 0, "A hidden test"),
        ({"above": DEFINES, "visible": STUB}, None, "may be in cell 1"),
        ({"above": DEFINES, "visible": WRONG}, 0, "f(1) is off"),
        ({"below": DEFINES, "visible": WRONG}, None, "may be in cell 4"),
        ({"below": DEFINES, "answer": PASS, "visible": MISSING}, None, "in cell 4"),
        ({"below": Result(defined=["x"]), "visible": WRONG}, 0, "f(1) is off"),
        ({"hidden": replace(SECRET, unreadable="zebra")}, None, "plain value"),
        ({"hidden": Result(unreadable="Fit")}, 3, ""),
    ],
)
def test_what_a_test_earns(runs, points, message):
    saved = runs.get("saved", False)
    test = Cell("code", "x = f(1)", "test", "t", 3, passed_when_saved=saved)
    cells = [
        Cell("code", "1"),
        Cell("code", "def f", "answer"),
        test,
        Cell("code", "2"),
    ]
    places = {"above": 0, "answer": 1, "visible": 2, "hidden": 2, "below": 3}
    runs = {"answer": DEFINES} | runs
    notes = score(
        cells, {(n, k == "hidden"): runs.get(k, PASS) for k, n in places.items()}
    )
    assert test.score == points
    assert message in test.message and bool(message) == bool(test.message)
    assert "zebra" not in f"{test.message} {test.outputs}"
    assert points is not None or any(message in note for note in notes)


@pytest.mark.parametrize(
    ("source", "untouched", "others", "points"),
    [
        ("Because.", False, [], None),
        ("YOUR ANSWER HERE", True, [], 0),
        ("YOUR ANSWER HERE", True, [Cell("code", "1")], None),
        ("YOUR ANSWER HERE", True, [Cell("code", "", "given"), Cell("code", "1")], 0),
        (
            "YOUR ANSWER",
            True,
            [Cell("code", "", "given"), Cell("markdown", "So")],
            None,
        ),
        ("", False, [], None),
    ],
)
def test_only_a_plainly_unanswered_question_gets_0(source, untouched, others, points):
    answer = Cell("markdown", source, "written", "why", 4, as_handed_out=untouched)
    score([answer, *others], {})
    assert answer.score == points


TEST = Question("t", "test", 3, 0, "work")
WRITTEN = Question("w", "written", 3, None, "work")


@pytest.mark.parametrize(
    ("question", "hand", "points"),
    [
        (TEST, None, 0),
        (WRITTEN, None, None),
        (TEST, HandMark(TEST, 1.5), 1.5),
        (WRITTEN, HandMark(WRITTEN, 0), 0),
        (WRITTEN, HandMark(WRITTEN, 3, 1), 4),
        (TEST, HandMark(TEST, extra=1), 1),
        (WRITTEN, HandMark(WRITTEN, extra=1), None),
        (WRITTEN, HandMark(WRITTEN, comment="Hm"), None),
        (replace(TEST, work="new"), HandMark(TEST, 1), None),
        (replace(TEST, work="new"), HandMark(TEST, comment="Hm"), 0),
        (replace(TEST, score=3), HandMark(TEST, 1), None),
        (replace(TEST, points=5), HandMark(TEST, 3), None),
    ],
)
def test_a_hand_mark_counts_only_for_what_it_was_given_for(question, hand, points):
    assert earned(question, hand) == points


@pytest.mark.parametrize(
    ("typed", "points"),
    {"1,5": 1.5, " 1.5 ": 1.5, ".5": 0.5, "3": 3, "0": 0, "2.": 2, "": None}.items(),
)
def test_typed_points(typed, points):
    assert read_points(typed, 3) == points


@pytest.mark.parametrize(
    "typed", ["15", "3.01", "-1", "nan", "1e0", "1/2", "1,5,", "1,000", "l", "1 5", "."]
)
def test_mistyped_points_are_refused(typed):
    with pytest.raises(HomeworkError, match="not a number from 0 to 3"):
        read_points(typed, 3)


def test_the_plan_keeps_tests_and_solutions_from_the_student(place):
    steps = plan(place.hw.cells, place.hw.solved)
    assert not [
        step for step in steps if "assert" in step.theirs or "zebra" in step.theirs
    ]
    assert [step.hidden for step in steps] == [False] * 5 + [True] * 2
    assert steps[4].names == ["square"]
