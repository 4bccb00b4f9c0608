"""Which masters can be marked, and that the samples are among them."""

import re

import pytest
from nbformat.v4 import new_code_cell

from tests.homework import tiny
from tools.homework import SAMPLES, HomeworkError
from tools.homework.__main__ import main
from tools.homework.marking.store import Store
from tools.homework.publish.masters import read_masters

pytestmark = pytest.mark.slow

SETUP = """%matplotlib inline
import numpy as np, pandas as pd, pytest
table = pd.read_csv('data/table.csv')"""
# A solution, a wrong answer, a visible check and a hidden test.
STYLES = {
    "values": ("n, v = 3, np.ones(2)", "n, v = 4, np.ones(2)", "assert n == 3", "pass"),
    "changed-table": (
        "table['y'] = 2 * table.x",
        "table['y'] = table.x",
        "assert list(table) == ['x', 'y']",
        "assert table.y.equals(2 * table.x)",
    ),
    "function-passed-back": (
        "import math\ndef times(k): return lambda x: k * x\n"
        "def apply(f, *, to): return f(to)",
        "def times(k): return lambda x: k\ndef apply(f, *, to): return f(to)",
        "assert math.isclose(apply(times(2), to=3), 6)",
        "pass",
    ),
    "error-asked-for": (
        "def root(x): raise ValueError('negative')",
        "def root(x): return 1",
        "with pytest.raises(ValueError, match='negative'): root(-1)",
        "pass",
    ),
    "argument-left-alone": (
        "def ordered(x): return sorted(x)",
        "def ordered(x): x.sort()",
        "x = [2, 1]; ordered(x); assert x == [2, 1]",
        "pass",
    ),
    "variable-used-later": (
        "def same(x): return x",
        "def same(x): return 3",
        "kept = same(2)",
        "assert kept == 2",
    ),
}


def test_every_style_of_master_marks_right_and_wrong(tmp_path):
    """The rehearsal stops the marking unless each solution passes."""
    master = tiny.master()
    master.cells[1:] = [new_code_cell(SETUP)]
    for name, (solution, _, visible, hidden) in STYLES.items():
        master.cells += tiny.question(name, solution, visible, hidden)
    master.cells.append(new_code_cell("print(kept)"))
    place = tiny.Class(tmp_path, master)
    (place.masters / "data").mkdir()
    (place.masters / "data" / "table.csv").write_text("x\n1\n2\n")
    place.hand_in("wrong.ipynb", **{name: parts[1] for name, parts in STYLES.items()})
    assert place.grade()["wrong"]["total"] == "0"


@pytest.mark.parametrize(
    ("solution", "test", "cause"),
    [
        ("f = lk.fit([1, 2, 3], [1, 2, 4])", "assert f.rms", "Fit.*such as fit.coef"),
        ("def f(): return 1", "assert f() == 2", "fails .AssertionError"),
        ("def f(): return 1", "%time assert f()", "no magic command"),
    ],
)
def test_a_master_that_cannot_be_marked_gets_no_handout(
    tmp_path, monkeypatch, solution, test, cause
):
    master = tiny.one_question("import lecturekit as lk", solution, test)
    tiny.save(master, tmp_path / "masters" / "quiz.ipynb")
    monkeypatch.setattr("tools.homework.__main__.ROOT", tmp_path)
    with pytest.raises(HomeworkError, match=f"quiz can't be .* cell f-test .*{cause}"):
        main(["handouts", "--masters", str(tmp_path / "masters")])
    assert not (tmp_path / "_build").exists()


def test_each_sample_gives_full_marks_to_answers_written_differently(marked_samples):
    """Marking begins by rehearsing the master's own solution, so that passes too."""
    works = Store(marked_samples / "marks").works()
    assert len(works) == len(read_masters(SAMPLES))
    for work in works:
        assert work.total(("test",)) == work.out_of(("test",)), work.points()
        assert work.record.run_notes == []


def test_each_samples_feedback_is_light_and_typeset(marked_samples):
    for name in read_masters(SAMPLES):
        path = marked_samples / "marks" / "feedback" / name / "student.html"
        page = path.read_text("utf-8")
        size = len(re.sub(r'"data:image/[^"]*"', "", page).encode())
        print(name, size, "bytes without pictures, and", len(page), "with")
        assert size < 300_000 and "<script" not in page
        assert "<mjx-container" in page and 'fill="red"' not in page
        assert "<code>\\" not in page
