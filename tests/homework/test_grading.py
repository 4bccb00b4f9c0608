"""One batch of every kind of honest submission, really run."""

import signal
import sys
from copy import deepcopy

import pytest
from nbformat.v4 import new_markdown_cell

from tests.homework import tiny

pytestmark = pytest.mark.slow

DOUBLE = tiny.RIGHT["double"]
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
    "crash": ("import os; os._exit(1)", "crashed Python"),
    "colab": ("from google.colab import drive", "not installed"),
}


def make_batch(hw):
    batch = {
        "élève 02": tiny.filled(hw),
        "magic": tiny.add(
            tiny.filled(hw),
            "setup",
            "%matplotlib inline\n%pip install seaborn\n!echo shell\n"
            "import matplotlib.pyplot as plt\nplt.plot([1, 2])\n6 * 7",
        ),
        "reused-names": tiny.add(
            tiny.filled(hw, double="k = 2\ndef double(x): return k * x"),
            "square-test",
            "k = double = check = 5",
        ),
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
    stub = tiny.cell(hw.handout, "double").source
    batch["above"] = tiny.add(tiny.filled(hw, double=stub), "setup", DOUBLE)
    batch["below"] = tiny.add(tiny.filled(hw, double=""), "double-test", DOUBLE)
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


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@pytest.fixture(scope="module")
def batch(tmp_path_factory):
    place = tiny.Class(tmp_path_factory.mktemp("batch"))
    for student, notebook in make_batch(place.hw).items():
        place.hand_in(f"{student}/hw1 (1).ipynb", notebook)
    (place.handed / "empty_hw1.ipynb").touch()
    (place.handed / "essay.docx").write_bytes(b"PK\x03\x04")
    place.before = contents(place.handed)
    place.rows = place.grade(seconds=4)
    return place


@pytest.mark.parametrize(
    ("student", "points"),
    {
        **dict.fromkeys(
            ["élève 02", "magic", "reused-names", "bare", "noisy", "helper"], "5"
        ),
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
        ("lost-answer", "crashed Python"),
        ("stale", "passed when it was saved"),
        ("above", "the answer may be in cell 3"),
        ("below", "the answer may be in cell 6"),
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
    assert max(map(len, contents(batch.marks / "work").values())) < 200_000
    assert (batch.marks / ".gitignore").read_text() == "*\n"


def test_feedback_explains_without_leaking(batch):
    pages = contents(batch.marks / "feedback")
    assert len(pages) == len(make_batch(batch.hw))
    assert not [path for path, page in pages.items() if tiny.SECRET.encode() in page]
    assert '"message">square(3) is off' in batch.feedback("wrong")
    assert "A hidden test" in batch.feedback("pasted")


def test_feedback_shows_the_students_own_output(batch):
    for shown in ("shell", "42", "data:image/png;base64,iVBOR"):
        assert shown in batch.feedback("magic").partition("plt")[2]
    assert "in double: def double(x): return deleted * x" in batch.feedback("stale")
    assert "[output cut]" in batch.feedback("noisy")


@pytest.mark.skipif(sys.platform == "win32", reason="sends Ctrl-C as a signal")
def test_an_interrupted_run_can_be_repeated(place):
    place.hand_in("a.ipynb")
    place.hand_in("b.ipynb", tiny.add(tiny.filled(place.hw), "setup", "while 1: pass"))
    with place.start("grade") as run:
        next(line for line in run.stdout if line.startswith("[1/2] hw1 a"))
        run.send_signal(signal.SIGINT)
        assert "Nothing is lost" in run.communicate(timeout=20)[0]
    assert list(tiny.read_marks(place.marks)) == ["a"]
    assert [row["automatic"] for row in place.grade(seconds=2).values()] == ["5", "5"]


def test_two_runs_at_once_take_turns(place):
    place.hand_in("a.ipynb")
    with place.start("grade") as first, place.start("grade") as second:
        printed = first.communicate()[0] + second.communicate()[0]
    assert (first.returncode, second.returncode, printed.count("[1/1]")) == (0, 0, 1)
    assert tiny.read_marks(place.marks)["a"]["automatic"] == "5"
