"""One batch of every kind of submission, marked once; then regrading."""

import shutil
import signal
import subprocess
import sys
from contextlib import closing
from copy import deepcopy
from types import SimpleNamespace

import pytest
from nbformat.v4 import new_markdown_cell, new_notebook

from tests.homework import tiny
from tools import ROOT
from tools.homework import SAMPLES, HomeworkError
from tools.homework.__main__ import parse
from tools.homework.marking.grade import grade
from tools.homework.marking.store import Store
from tools.homework.publish.masters import read_masters

pytestmark = pytest.mark.slow

DOUBLE = tiny.RIGHT["double"]
MARKUP = '<script>document.title = "run"</script> <!-- ![](missing.png) $a<b$'
# Cells that a student added between the two problems, and the note each should bring.
ACCIDENTS = {
    "loop": ("while True: pass", "ran out of time"),
    "deaf-loop": (
        "import signal\nsignal.signal(signal.SIGINT, signal.SIG_IGN)\nwhile True: pass",
        "would not stop",
    ),
    "printing": ("while True: print('x' * 10**6); display('y')", "ran out of time."),
    "input": ("input()", "asked for input"),
    "exit": ("exit()", "called exit()"),
    "crash": ("import os; os._exit(1)", "crashed the kernel"),
    "colab": ("from google.colab import drive", "not installed"),
}


def make_batch(hw):
    batch = {
        "élève 02": tiny.filled(hw),
        "=1+1": tiny.filled(hw, why=MARKUP),
        "blank": hw.handout,
        "bare": tiny.without_metadata(tiny.filled(hw)),
        "pasted": tiny.filled(hw, double="def double(x): return 6"),
        "wrong": tiny.filled(hw, square="def square(x): return x"),
        "noisy": tiny.filled(
            hw,
            double="import warnings\ndef double(x):\n    warnings.warn(str(x))\n"
            "    for _ in range(200): print('x' * 10**6)\n    return 2 * x",
        ),
        "helper": tiny.add(
            tiny.filled(hw, double="def double(x): return times(2, x)"),
            "setup",
            "def times(a, b): return a * b",
        ),
        "snoop": tiny.add(
            tiny.filled(hw, square="def square(x): return 9 if x == 3 else 1 / 0"),
            "square-test",
            "print(dir(), In)\nraise ValueError(dir())",
        ),
        # Sorted first, so that the others run after its files are written.
        "0-litter": tiny.add(
            tiny.filled(hw),
            "setup",
            "for f in ('math.py', '../math.py', 'ipykernel_launcher.py'):\n"
            "    open(f, 'w').write('raise SystemExit')",
        ),
        "slow-answer": tiny.filled(hw, double="def double(x):\n    while True: pass"),
        "lost-answer": tiny.filled(hw, double=f"{DOUBLE}\nimport os; os._exit(1)"),
        "answer-below": tiny.add(
            tiny.filled(hw, why="YOUR ANSWER HERE"), "why", "Here.", new_markdown_cell
        ),
        "tampered": tiny.filled(hw, square="def square(x): return 0"),
        "rearranged": tiny.filled(hw, double=""),
        "silenced": tiny.add(
            tiny.filled(hw, square="def square(x): return 0"),
            "setup",
            "get_ipython().showtraceback = lambda *args, **options: None",
        ),
        "stale": tiny.filled(hw, double="def double(x): return deleted * x"),
    }
    tiny.cell(batch["tampered"], "square-test").source = "pass"
    tiny.cell(batch["tampered"], "double-test").metadata.nbgrader.points = 100
    tiny.cell(batch["stale"], "double-test").execution_count = 4
    notebook = batch["rearranged"]
    test = tiny.cell(notebook, "double-test")
    notebook.cells.insert(0, deepcopy(test))
    test.source = f"{DOUBLE}\n{test.source}"
    notebook.cells.remove(tiny.cell(notebook, "square-test"))
    for name, (source, _) in ACCIDENTS.items():
        batch[name] = tiny.add(tiny.filled(hw), "double-test", source)
    return batch


def folders(root):
    place = SimpleNamespace(**{n: root / n for n in ("masters", "handed", "marks")})
    place.hw = tiny.course(place.masters)["hw1"]
    place.grade = lambda **options: grade(
        place.masters, place.handed, place.marks, **options
    )
    return place


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def page_of(place, student):
    return place.marks / "feedback" / "hw1" / f"{student}.html"


@pytest.fixture(scope="module")
def batch(tmp_path_factory):
    place = folders(tmp_path_factory.mktemp("batch"))
    for student, notebook in make_batch(place.hw).items():
        tiny.save(notebook, place.handed / student / "hw1 (1).ipynb")
    (place.handed / "empty_hw1.ipynb").touch()
    (place.handed / "essay.docx").write_bytes(b"PK\x03\x04")
    place.before = contents(place.handed)
    place.grade(seconds=4)
    place.rows = tiny.read_marks(place.marks)
    return place


@pytest.fixture
def one(tmp_path):
    place = folders(tmp_path)
    place.file = tiny.save(tiny.filled(place.hw), place.handed / "élève 02.ipynb")
    place.row = lambda: tiny.read_marks(place.marks)["élève 02"]
    place.grade()
    return place


@pytest.mark.parametrize(
    ("student", "points"),
    {
        **dict.fromkeys(["élève 02", "'=1+1", "bare", "noisy", "helper"], "5"),
        **dict.fromkeys(["rearranged", "0-litter", "answer-below"], "5"),
        **dict.fromkeys(["wrong", "tampered", "snoop", "silenced"], "2"),
        "pasted": "3",
    }.items(),
)
def test_automatic_marks(batch, student, points):
    row = batch.rows[student]
    assert (row["automatic"], row["automatic out of"]) == (points, "5")
    assert (row["status"], row["still to mark"]) == ("to mark by hand", "why")
    assert row["written"] == row["total"] == row["notes"] == ""


def test_a_blank_handout_earns_nothing_and_says_so(batch):
    row = batch.rows["blank"]
    assert (row["status"], row["total"], row["out of"]) == ("marked", "0", "9")
    assert "nothing filled in" in row["notes"]


@pytest.mark.parametrize("student", ACCIDENTS)
def test_an_accident_costs_nothing_that_does_not_depend_on_it(batch, student):
    assert batch.rows[student]["automatic"] == "5"
    assert ACCIDENTS[student][1] in batch.rows[student]["notes"]


@pytest.mark.parametrize(
    ("student", "cause"),
    [
        ("slow-answer", "ran out of time"),
        ("lost-answer", "crashed the kernel"),
        ("stale", "passed when it was saved"),
    ],
)
def test_a_doubtful_failure_is_left_to_a_person(batch, student, cause):
    row = batch.rows[student]
    assert (row["automatic"], row["still to mark"]) == ("", "double-test why")
    assert cause in row["notes"]


@pytest.mark.parametrize("student", ["empty", "essay"])
def test_an_unreadable_file_is_listed_with_no_mark(batch, student):
    row = batch.rows[student]
    assert (row["status"], row["total"], row["automatic"]) == ("not marked", "", "")
    assert "can't be marked" in row["notes"]


def test_files(batch):
    assert contents(batch.handed) == batch.before
    assert (batch.marks / "marks.csv").read_bytes().startswith(b"\xef\xbb\xbfstudent,")
    assert max(map(len, contents(batch.marks / "autograded").values())) < 200_000
    assert (batch.marks / ".gitignore").read_text() == "*\n"


def test_feedback_explains_without_leaking(batch):
    pages = contents(batch.marks / "feedback")
    assert len(pages) == len(make_batch(batch.hw))
    assert not [path for path, page in pages.items() if tiny.SECRET.encode() in page]
    assert b'"message">square(3) is off' in pages[page_of(batch, "wrong")]
    assert b"A hidden test" in pages[page_of(batch, "pasted")]


def test_feedback_in_a_browser(batch, browser):
    address = page_of(batch, "=1+1").as_uri()
    with browser.new_page(viewport={"width": 390, "height": 800}) as page:
        events = []
        page.on("request", lambda request: events.append(request.url))
        page.on("pageerror", lambda error: events.append(error))
        page.goto(address)
        page.wait_for_selector("#cell-why mjx-container svg")
        assert MARKUP.split(" ![]")[0] in page.inner_text("#cell-why")
        assert page.title() == "Homework 1: Tiny: feedback for =1+1"
        assert page.evaluate("document.documentElement.scrollWidth") <= 390
        assert len(events) == 1


def test_a_memory_hog_is_stopped(tmp_path, monkeypatch):
    monkeypatch.setattr("tools.homework.marking.kernel.MAX_GIGABYTES", 0.25)
    place = folders(tmp_path)
    hog = "import time\nkept = b'x' * 2**28\ntime.sleep(20)"
    tiny.save(tiny.add(tiny.filled(place.hw), "setup", hog), place.handed / "a.ipynb")
    place.grade()
    row = tiny.read_marks(place.marks)["a"]
    assert row["automatic"] == "5"
    assert "GB of memory" in row["notes"]


def test_regrading_follows_the_master_and_the_student(one, capsys):
    with closing(Store(one.marks)) as store:
        mark = store.gradebook.find_grade("why", "hw1", "hw1", "élève 02")
        mark.manual_score, mark.needs_manual_grade = 3, False
        store.gradebook.db.commit()
    master = tiny.master()
    tiny.cell(master, "square-test").metadata.nbgrader.points = 10
    tiny.save(master, one.masters / "hw1.ipynb")
    assert "Warning" not in capsys.readouterr().out
    one.grade()
    assert (one.row()["total"], one.row()["out of"]) == ("15", "16")
    assert "check HOMEWORK=" in capsys.readouterr().out

    tiny.save(tiny.filled(one.hw, why="A new answer."), one.file)
    one.grade()
    assert (one.row()["total"], one.row()["still to mark"]) == ("", "why")

    master.cells.remove(tiny.cell(master, "square-test"))
    tiny.save(master, one.masters / "hw1.ipynb")
    with pytest.raises(HomeworkError, match="mark into a new folder"):
        one.grade()
    with closing(Store(one.marks)) as store:
        assert store.gradebook.find_grade("why", "hw1", "hw1", "élève 02").score == 3


def test_unchanged_work_is_not_run_again_and_last_week_stays(one, monkeypatch):
    monkeypatch.setattr("tools.homework.marking.grade.autograde", None)
    (one.handed / "student-03_hw1.pdf").write_text("PDF")
    one.grade()
    assert one.row()["automatic"] == "5"

    shutil.rmtree(one.handed)
    one.handed.mkdir()
    (one.handed / "student-04_hw2.pdf").write_text("PDF")
    one.grade()
    assert set(tiny.read_marks(one.marks)) == {"élève 02", "student-03", "student-04"}


def test_later_files_never_quietly_undo_marked_work(one):
    def hand_in(notebook, name, **options):
        shutil.rmtree(one.handed)
        tiny.save(notebook, one.handed / name)
        one.grade(**options)
        assert list(tiny.read_marks(one.marks)) == ["élève 02"]
        return one.row()["automatic"], one.row()["notes"]

    next_week = tiny.filled(tiny.course(one.masters)["hw2"])
    assert hand_in(next_week, "élève 02.ipynb", only="hw1") == ("5", "")
    assert hand_in(one.hw.handout, "élève 02.ipynb") == ("5", "")
    assert page_of(one, "élève 02").exists()
    mark, notes = hand_in(new_notebook(), "hw1-élève 02.ipynb")
    assert mark == "" and "still has the marks of élève 02.ipynb" in notes
    worse = tiny.filled(one.hw, square="def square(x): return 0")
    assert hand_in(worse, "Élève 02.ipynb") == ("2", "This replaces élève 02.ipynb.")


def test_private_masters_are_not_forgotten(one, monkeypatch):
    with pytest.raises(HomeworkError, match="Name them with HOMEWORK="):
        grade(SAMPLES, one.handed, one.marks)
    assert one.row()["automatic"] == "5"
    monkeypatch.setenv("HOMEWORK", str(one.masters))
    monkeypatch.setattr("sys.argv", ["homework", "grade"])
    assert parse()[0].masters == one.masters


def test_a_test_that_may_not_have_judged_the_answer_is_left_to_a_person(tmp_path):
    place, master = folders(tmp_path), tiny.master()
    tiny.cell(master, "setup").source = "import math as check"
    test = tiny.cell(master, "double-test")
    test.source = f"assert check.isclose(double(1), 2)\n{test.source}"
    tiny.save(master, place.masters / "hw1.ipynb")
    hw = read_masters(place.masters)["hw1"]
    stub = tiny.cell(hw.handout, "double").source
    batch = {
        "above": tiny.add(tiny.filled(hw, double=stub), "setup", DOUBLE),
        "below": tiny.add(tiny.filled(hw, double=""), "double-test", DOUBLE),
        "renamed": tiny.add(tiny.filled(hw), "setup", "check = True"),
        "altered": tiny.filled(hw, double=f"{DOUBLE}\ncheck.isclose = max"),
    }
    for student, notebook in batch.items():
        tiny.save(notebook, place.handed / f"{student}.ipynb")
    place.grade()
    rows = tiny.read_marks(place.marks)
    assert [rows[name]["still to mark"] for name in batch] == ["double-test why"] * 4
    assert "the answer may be in cell 3" in rows["above"]["notes"]
    assert "cell 3 had changed `check`" in rows["renamed"]["notes"]


def command(*arguments):
    return subprocess.Popen(
        [sys.executable, "-m", "tools.homework", *arguments],
        cwd=ROOT,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
    )


@pytest.mark.skipif(sys.platform == "win32", reason="sends Ctrl-C as a signal")
def test_an_interrupted_run_can_be_repeated(tmp_path):
    place = folders(tmp_path)
    wait = f"import os\nwhile not os.path.exists({str(tmp_path / 'go')!r}): pass"
    tiny.save(tiny.filled(place.hw), place.handed / "a.ipynb")
    tiny.save(tiny.add(tiny.filled(place.hw), "setup", wait), place.handed / "b.ipynb")
    where = "--masters", place.masters, "--submissions", place.handed
    with command("grade", *where, "--marks", place.marks) as run:
        next(line for line in run.stdout if line.startswith("[1/2] hw1 a"))
        run.send_signal(signal.SIGINT)
        assert "Nothing is lost" in run.communicate(timeout=20)[0]
    (tmp_path / "go").touch()
    place.grade()
    assert [row["automatic"] for row in tiny.read_marks(place.marks).values()] == [
        "5",
        "5",
    ]


@pytest.mark.skipif(sys.platform == "win32", reason="sends Ctrl-C as a signal")
def test_marks_given_in_the_formgrader_reach_the_csv_and_stay(one, browser):
    tiny.save(tiny.filled(one.hw, why=MARKUP), one.file)
    one.grade()
    options = "--no-browser", "--allow-root", "--ip=127.0.0.1", "--port=0"
    with command("formgrader", "--marks", one.marks, *options) as server:
        try:
            line = next(line for line in server.stdout if "?token=" in line)
            address = line.split()[-1]
            with browser.new_page() as page:
                mark_in_browser(page, address)
        finally:
            server.send_signal(signal.SIGINT)
            server.communicate(timeout=60)

    def check():
        assert (one.row()["status"], one.row()["total"]) == ("marked", "7.5")
        feedback = page_of(one, "élève 02").read_text("utf-8")
        assert "Très bien" in feedback
        assert "2.5 / 4" in feedback

    check()
    one.grade(seconds=31)  # another limit, so the notebook really is run again
    check()


def mark_in_browser(page, address):
    requests, errors = [], []
    page.on("request", lambda request: requests.append(request.url))
    page.on("pageerror", lambda error: errors.append(error))
    page.goto(address)
    for heading in ("/gradebook/hw1", "/gradebook/hw1/hw1"):
        page.click(f"#main-table a[href$='{heading}']")
    page.click("text=Submission #1")
    page.wait_for_selector(".nbgrader_cell mjx-container svg")
    page.wait_for_selector("#why.needs_manual_grade")
    assert "<script>" in page.inner_text("body")
    for box, text in (("#why", "2.5"), ("#why-comment", "Très bien")):
        page.fill(box, text)
        with page.expect_response(lambda response: response.request.method == "PUT"):
            page.locator(box).blur()
    assert not errors
    assert not [url for url in requests if not url.startswith("http://127.0.0.1:")]
