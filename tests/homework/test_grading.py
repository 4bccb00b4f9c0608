"""Every kind of honest submission. Only those that need a real process get one."""

import signal
import sys
from concurrent.futures import ThreadPoolExecutor, wait
from copy import deepcopy

import pytest
from nbformat.v4 import new_markdown_cell

from tests.homework import tiny
from tools.homework.marking.store import Store

DOUBLE = tiny.RIGHT["double"]
WRONG = "def square(x): return 0"
# Cells that a student added between the two problems, by the note each should bring.
ACCIDENTS = {
    "crashed Python": "import os; os._exit(1)",
    "asked for input": "input()",
    "called exit()": "exit()",
    "needs a package that is not installed": "from google.colab import drive",
}
MAGIC = """%matplotlib inline
%pip install seaborn
!echo shell
import matplotlib.pyplot as plt
plt.plot([1, 2])
6 * 7"""
NOISY = """import warnings
def double(x):
    warnings.warn(str(x))
    for _ in range(200): print('x' * 10**6)
    return 2 * x"""
LITTER = """for f in ('math.py', '../math.py'):
    open(f, 'w').write('raise SystemExit')"""


def test_cells_that_were_edited_moved_or_stripped(quick):
    hw = quick.hw
    quick.hand_in("bare.ipynb", tiny.without_metadata(tiny.filled(hw)))
    helper = tiny.filled(hw, double="def double(x): return times(2, x)")
    quick.hand_in("helper.ipynb", tiny.add(helper, "setup", "times = int.__mul__"))
    below = tiny.filled(hw, why="YOUR ANSWER HERE")
    quick.hand_in("below.ipynb", tiny.add(below, "why", "Here.", new_markdown_cell))

    tampered = tiny.filled(hw, square=WRONG)
    tiny.cell(tampered, "square-test").source = "pass"
    tiny.cell(tampered, "double-test").metadata.nbgrader.points = 100
    quick.hand_in("tampered.ipynb", tampered)

    moved = tiny.filled(hw, double="")
    test = tiny.cell(moved, "double-test")
    moved.cells.insert(0, deepcopy(test))
    test.source = f"{DOUBLE}\n{test.source}"
    moved.cells.remove(tiny.cell(moved, "square-test"))
    quick.hand_in("moved.ipynb", moved)

    rows = quick.grade()
    assert len(rows) == 5
    for student, row in rows.items():
        assert row["automatic"] == ("2" if student == "tampered" else "5")
        assert (row["status"], row["still to mark"]) == ("to mark by hand", "why")
        assert row["written"] == row["total"] == row["notes"] == ""


def test_a_blank_handout_earns_nothing_and_an_unreadable_file_has_no_mark(quick):
    quick.hand_in("blank.ipynb", quick.hw.handout)
    (quick.handed / "essay.docx").write_bytes(b"PK\x03\x04")
    rows = quick.grade()
    blank, essay = rows["blank"], rows["essay"]
    assert (blank["status"], blank["total"], blank["out of"]) == ("marked", "0", "9")
    assert "nothing filled in" in blank["notes"]
    assert (essay["status"], essay["total"], essay["out of"]) == ("not marked", "", "")
    assert "can't be marked" in essay["notes"]


def make_batch(hw):
    reuser = tiny.filled(hw, double="k = 2\ndef double(x): return k * x")
    snoop = tiny.filled(hw, square="def square(x): return 9 if x == 3 else 1 / 0")
    stub = tiny.cell(hw.handout, "double").source
    silencer = "get_ipython().showtraceback = lambda *args, **options: None"
    batch = {
        # Sorted first, so that the others run after its files are written.
        "0-noisy": tiny.add(tiny.filled(hw, double=NOISY), "setup", LITTER),
        "élève 02": tiny.add(reuser, "square-test", "k = double = check = 5"),
        "accidents": tiny.filled(hw),
        "wrong": tiny.filled(hw, square=WRONG),
        "silenced": tiny.add(tiny.filled(hw, square=WRONG), "setup", silencer),
        "pasted": tiny.filled(hw, double="def double(x): return 6"),
        "above": tiny.add(tiny.filled(hw, double=stub), "setup", DOUBLE),
        "snoop": tiny.add(snoop, "square-test", "print(In)\nraise ValueError(dir())"),
        "lost-answer": tiny.filled(hw, double=f"{DOUBLE}\nimport os; os._exit(1)"),
        "stale": tiny.filled(hw, double="def double(x): return deleted * x"),
        "below": tiny.add(tiny.filled(hw, double=""), "double-test", DOUBLE),
    }
    tiny.add(batch["élève 02"], "setup", MAGIC)
    tiny.cell(batch["stale"], "double-test").execution_count = 4
    for source in ACCIDENTS.values():
        tiny.add(batch["accidents"], "double-test", source)
    return batch


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@pytest.fixture(scope="module")
def batch(tmp_path_factory):
    place = tiny.Class(tmp_path_factory.mktemp("batch"))
    for student, notebook in make_batch(place.hw).items():
        place.hand_in(f"{student}/hw1 (1).ipynb", notebook)
    place.before = contents(place.handed)
    place.rows = place.grade()
    return place


@pytest.mark.slow
@pytest.mark.parametrize(
    ("student", "points", "notes"),
    [
        ("0-noisy", "5", []),
        ("élève 02", "5", []),
        ("accidents", "5", ACCIDENTS),
        ("wrong", "2", []),
        ("silenced", "2", []),
        ("pasted", "3", []),
        ("above", "", ["the answer may be in cell 3"]),
        ("snoop", "2", []),
        ("lost-answer", "", ["crashed Python"]),
        ("stale", "", ["passed when it was saved"]),
        ("below", "", ["the answer may be in cell 6"]),
    ],
)
def test_marks_and_notes(batch, student, points, notes):
    row = batch.rows[student]
    assert row["automatic"] == points
    assert row["still to mark"] == ("why" if points else "double-test why")
    assert all(note in row["notes"] for note in notes)
    assert bool(row["notes"]) == bool(notes)


@pytest.mark.slow
def test_files(batch):
    assert contents(batch.handed) == batch.before
    assert (batch.marks / "marks.csv").read_bytes().startswith(b"\xef\xbb\xbfstudent,")
    assert max(map(len, contents(batch.marks / "work").values())) < 200_000
    assert (batch.marks / ".gitignore").read_text() == "*\n"


@pytest.mark.slow
def test_feedback_explains_without_leaking(batch):
    pages = contents(batch.marks / "feedback")
    assert len(pages) == len(make_batch(batch.hw))
    assert not [path for path, page in pages.items() if tiny.SECRET.encode() in page]
    assert '"message">square(3) is off' in batch.feedback("wrong")
    assert "A hidden test" in batch.feedback("snoop")


@pytest.mark.slow
def test_feedback_shows_the_students_own_output(batch):
    for shown in ("shell", "42", "data:image/png;base64,iVBOR"):
        assert shown in batch.feedback("élève 02").partition("plt")[2]
    assert "in double: def double(x): return deleted * x" in batch.feedback("stale")
    assert "[output cut]" in batch.feedback("0-noisy")


@pytest.mark.slow
def test_code_that_never_ends(place):
    deaf = "import signal\nsignal.signal(signal.SIGINT, signal.SIG_IGN)\nwhile 1: pass"
    printing = "while True: print('x' * 10**6); display('y')"
    for name, source in {"deaf": deaf, "printing": printing}.items():
        place.hand_in(f"{name}.ipynb", tiny.add(tiny.filled(place.hw), "setup", source))
    place.hand_in("slow.ipynb", double="def double(x):\n    while True: pass")
    deaf, printing, slow = place.grade(seconds=1.5).values()
    assert deaf["automatic"] == "5" and "would not stop" in deaf["notes"]
    assert printing["automatic"] == "5" and "ran out of time." in printing["notes"]
    assert slow["still to mark"] == "double-test why" and "of time" in slow["notes"]


@pytest.mark.slow
@pytest.mark.skipif(sys.platform == "win32", reason="sends Ctrl-C as a signal")
def test_an_interrupted_run_can_be_repeated(place, capsys):
    place.hand_in("a.ipynb")
    place.hand_in("b.ipynb", double="import time; time.sleep(60)")
    # A background job ignores Ctrl-C, and would pass that on to the command.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    with place.start("grade") as run:
        next(line for line in run.stdout if line.startswith("[1/2] hw1 a"))
        run.send_signal(signal.SIGINT)
        assert "Nothing is lost" in run.communicate(timeout=20)[0]
    assert list(tiny.read_marks(place.marks)) == ["a"]
    place.hand_in("b.ipynb")
    assert [row["automatic"] for row in place.grade().values()] == ["5", "5"]
    assert "hw1 a (unchanged)" in capsys.readouterr().out


def test_a_second_run_waits_for_the_first(quick):
    quick.hand_in("a.ipynb")
    with ThreadPoolExecutor() as pool:
        with Store(quick.marks).lock("grade"):
            second = pool.submit(quick.grade)
            assert wait([second], timeout=1).not_done and quick.runs == 0
        assert second.result()["a"]["automatic"] == "5"
