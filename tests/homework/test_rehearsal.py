"""Which masters can be marked, and that the samples are among them."""

from dataclasses import replace
from pathlib import Path

import pytest

from tests.homework import tiny
from tools.homework import SAMPLES, HomeworkError
from tools.homework.__main__ import main
from tools.homework.marking.rehearse import rehearse
from tools.homework.marking.run import Limits, run
from tools.homework.marking.score import score
from tools.homework.publish.masters import read_masters

pytestmark = pytest.mark.slow
each_sample = pytest.mark.parametrize(
    "name", sorted(path.stem for path in SAMPLES.glob("*.ipynb"))
)

# The arguments of tiny.one_question, and a wrong answer.
STYLES = {
    "plain values": (
        [
            "%matplotlib inline\nimport numpy as np",
            "n, v = 3, np.ones(2)",
            "assert n == 3",
        ],
        "n, v = 4, np.ones(2)",
    ),
    "a changed table, and data": (
        [
            "import pandas as pd\nt = pd.read_csv('data/t.csv')",
            "t['y'] = 2 * t.x",
            "assert list(t) == ['x', 'y']",
            "assert t.y.equals(2 * t.x)",
        ],
        "t['y'] = t.x",
    ),
    "a function that makes one, and one that is passed back": (
        [
            "pass",
            "import math\ndef times(k): return lambda x: k * x\n"
            "def apply(f, *, to): return f(to)",
            "assert math.isclose(apply(times(2), to=3), 6)",
        ],
        "def times(k): return lambda x: k\ndef apply(f, *, to): return f(to)",
    ),
    "an error that is asked for": (
        [
            "import pytest",
            "def f(x): raise ValueError('negative')",
            "with pytest.raises(ValueError, match='negative'): f(-1)",
        ],
        "def f(x): return 1",
    ),
    "an argument that must be left alone": (
        ["pass", "def f(x): return sorted(x)", "x = [2, 1]; f(x); assert x == [2, 1]"],
        "def f(x): x.sort()",
    ),
    "a check's variable used later": (
        ["pass", "def f(x): return x", "y = f(2)", "assert y == 2", "print(y)"],
        "def f(x): return 3",
    ),
}


@pytest.mark.parametrize("style", STYLES)
def test_a_style_of_master_marks_right_and_wrong(tmp_path, style):
    parts, wrong = STYLES[style]
    place = tiny.Class(tmp_path, tiny.one_question(*parts))
    (place.masters / "data").mkdir()
    (place.masters / "data" / "t.csv").write_text("x\n1\n2\n")
    place.hand_in("right.ipynb", f=parts[1])
    place.hand_in("wrong.ipynb", f=wrong)
    assert [row["total"] for row in place.grade().values()] == ["1", "0"]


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


@each_sample
def test_each_samples_solution_earns_full_marks_confined(name):
    rehearse(read_masters(SAMPLES)[name], Limits())


@each_sample
def test_answers_written_differently_cross_to_the_tests(name):
    assignment = read_masters(SAMPLES)[name]
    answers = Path(__file__).with_name("answers") / f"{name}.py"
    cells = [replace(cell) for cell in assignment.cells]
    first, *others = [cell for cell in cells if cell.role == "answer"]
    first.source = answers.read_text("utf-8")
    for cell in others:
        cell.source = ""
    score(cells, run(cells, assignment, Limits()))
    tests = [cell for cell in cells if cell.role == "test"]
    assert [
        (cell.name, cell.message) for cell in tests if cell.score != cell.points
    ] == []
