"""Exam papers: fair between versions, repeatable, and unlike the site."""

import subprocess
import sys
from dataclasses import replace

import pytest
from bs4 import BeautifulSoup
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.term import real_course
from tools import ROOT
from tools.questions import Numeric, bank, exam
from tools.questions.bank import BankError

COURSE = real_course()
QUESTIONS = ROOT / "questions"
PART_ONE = bank.load(QUESTIONS, set(range(1, 8)))
PRIVATE = '''
from tools.questions import Numeric

def doubling(random):
    """Doubling."""
    n = random.randint(1, {most})
    return Numeric(ask=f"Double {{n}} <b>.", answer={answer}, hint="Add it to itself.",
                   working=[r"{working}"], mistakes={{}}, confirm=lambda: n + n)
'''


def private_bank(folder, most=999, answer="2 * n", working="Secret working."):
    folder.mkdir()
    source = PRIVATE.format(most=most, answer=answer, working=working)
    (folder / "03_mine.py").write_text(source)
    return folder


def files(folder):
    return {path.name: path.read_bytes() for path in folder.glob("*.html")}


@settings(derandomize=True, deadline=None, max_examples=10)
@given(st.integers(0, 10**6))
def test_versions_ask_the_same_things_with_numbers_never_seen(seed):
    papers = exam.draw_papers(PART_ONE, 4, str(seed))
    orders = [tuple(question.name for question, _ in paper) for paper in papers]
    assert len(set(orders)) == 4
    assert len({frozenset(order) for order in orders}) == 1
    assert {question.chapter for question, _ in papers[0]} == set(range(1, 8))
    asked = [v.ask for paper in papers for _, v in paper if isinstance(v, Numeric)]
    on_site = {variant.ask for question in PART_ONE for variant in question.published}
    assert len(set(asked) - on_site) == len(asked) == 4 * exam.TO_WORK_OUT


@pytest.mark.slow
def test_a_seed_gives_the_same_files_in_any_process(tmp_path):
    exam.write_exam(COURSE, tmp_path / "here", QUESTIONS, "1-7", 2, "1")
    again = (
        "import sys, pathlib, tests.term as t, tools.questions.exam as e; "
        "e.write_exam(t.real_course(), *map(pathlib.Path, sys.argv[1:]), '1-7', 2, '1')"
    )
    command = [sys.executable, "-c", again, tmp_path / "there", QUESTIONS]
    subprocess.run(command, cwd=ROOT, check=True)
    assert files(tmp_path / "here") == files(tmp_path / "there")


def test_with_no_seed_a_fresh_one_is_drawn_and_printed(tmp_path, monkeypatch, capsys):
    mine = private_bank(tmp_path / "mine", most=10**9)
    monkeypatch.setattr(exam, "FOLDER", tmp_path / "exam")
    monkeypatch.setattr(exam, "load", real_course)

    def run(*options):
        arguments = ["exam", "--chapters", "3", "--questions", str(mine), *options]
        monkeypatch.setattr(sys, "argv", arguments)
        exam.main()
        return capsys.readouterr().out.split("SEED=")[1].strip(), files(exam.FOLDER)

    seed, first = run()
    assert seed.encode() in first["key-A.html"]
    assert seed.encode() not in first["paper-A.html"]
    assert run()[1] != first
    assert run("--seed", seed)[1] == first


def test_only_the_key_has_answers_and_old_versions_go(tmp_path):
    mine, folder = private_bank(tmp_path / "mine"), tmp_path / "exam"
    exam.write_exam(COURSE, folder, mine, "3", 3, "1")
    exam.write_exam(COURSE, folder, mine, "3", 1, "2")
    pages = files(folder)
    assert sorted(pages) == ["key-A.html", "paper-A.html"]
    assert b"Secret working" in pages["key-A.html"]
    assert b"Secret working" not in pages["paper-A.html"]
    assert "<b>." in BeautifulSoup(pages["paper-A.html"], "html.parser").main.text


def test_a_chapter_that_no_week_lists_is_not_examined(tmp_path):
    weeks = [week for week in COURSE.weeks if "/06-" not in week["chapters"][0]]
    course = replace(COURSE, weeks=weeks)
    exam.write_exam(course, tmp_path, QUESTIONS, "5-7", 1, "1")
    key = files(tmp_path)["key-A.html"].decode()
    assert [f"(chapter {k})" in key for k in (5, 6, 7)] == [True, False, True]
    with pytest.raises(BankError, match="No week of course.yml lists chapter 6"):
        exam.write_exam(course, tmp_path, QUESTIONS, "6", 1, "1")


def test_a_paper_does_not_mark_the_right_option():
    (paper,) = exam.draw_papers(PART_ONE, 1, "1")
    for key, ticks in [(False, 0), (True, exam.TO_CHOOSE)]:
        page = BeautifulSoup(exam.render(paper, "", "A", key, ""), "html.parser")
        assert len(page.select(".right")) == ticks


@pytest.mark.parametrize("text", ["1-3,5", " 1 – 3, 5 ", "5,3,2,1,1"])
def test_a_range_is_read_as_people_type_it(text):
    assert exam.read_chapters(text) == {1, 2, 3, 5}


@pytest.mark.parametrize(
    ("chapters", "change", "message"),
    [
        ("7-1", {}, "as in CHAPTERS=1-7"),
        ("", {}, "as in CHAPTERS=1-7"),
        ("3-4", {}, "no question on chapter 4"),
        ("3", {"answer": "n / 0"}, "doubling in .*03_mine.py failed: ZeroDivision"),
        ("3", {"answer": "(("}, "03_mine.py can't be read"),
        ("3", {"most": 20}, "doubling in .* too few variants"),
        ("3", {"working": r"$\oops$"}, "doubling in .* can't be shown"),
    ],
)
def test_a_fault_is_named_and_the_last_exam_kept(tmp_path, chapters, change, message):
    (tmp_path / "paper-A.html").write_text("the last exam")
    mine = private_bank(tmp_path / "mine", **change)
    with pytest.raises(BankError, match=message):
        exam.write_exam(COURSE, tmp_path, mine, chapters, 1, "1")
    assert files(tmp_path) == {"paper-A.html": b"the last exam"}
