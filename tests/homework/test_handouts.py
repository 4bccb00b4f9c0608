import json
from functools import partial

import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell

from tests.homework import tiny
from tests.term import real_course
from tools.homework import HomeworkError
from tools.homework.__main__ import main
from tools.homework.cells import read_cell
from tools.homework.marking.restore import restore
from tools.homework.publish.handouts import write_handouts
from tools.homework.publish.listing import fill_in_assignments
from tools.homework.publish.masters import read_masters


@pytest.fixture
def make_homework(tmp_path, monkeypatch):
    """The command, writing under tmp_path, without the slow run of each master."""
    monkeypatch.setattr("tools.homework.__main__.ROOT", tmp_path)
    monkeypatch.setattr("tools.homework.__main__.rehearse_all", list)
    monkeypatch.setattr("tools.homework.__main__.load", real_course)
    return lambda masters: main(["handouts", "--masters", str(masters)])


def handout_of(master, tmp_path):
    tiny.save(master, tmp_path / "masters" / "hw1.ipynb")
    assignments = list(read_masters(tmp_path / "masters").values())
    (path,) = write_handouts(real_course(), assignments, tmp_path / "out")
    return path.read_text("utf-8")


def test_handout_keeps_the_questions_and_nothing_secret(tmp_path):
    master = tiny.master()
    master.metadata.widgets = {"state": tiny.SECRET}
    master.cells[0].metadata.user_expressions = [tiny.SECRET]
    tiny.cell(master, "why").attachments = {"answer.png": {"image/png": tiny.SECRET}}
    text = handout_of(master, tmp_path)
    assert tiny.SECRET not in text
    for kept in ("def double(x):", "YOUR CODE HERE", "YOUR ANSWER", "double(3) == 6"):
        assert kept in text


@pytest.mark.parametrize(
    ("name", "edits", "cause"),
    [
        ("double", {"BEGIN SOLUTION": "BEGIN SOLUTON"}, "misspelt"),
        ("double", {"BEGIN SOLUTION": "BEGIN  SOLUTION"}, "misspelt"),
        ("double", {"### END SOLUTION": ""}, "never closed"),
        ("double", {"END SOLUTION": "BEGIN SOLUTION"}, "never closed"),
        ("double", {"### BEGIN SOLUTION": ""}, "no BEGIN"),
        ("why", {"SOLUTION": "ANSWER"}, "misspelt"),
        ("double-test", {"TESTS": "TEST"}, "misspelt"),
        ("double-test", {"HIDDEN TESTS": "TESTS"}, "misspelt"),
        ("double-test", {" HIDDEN ": "_HIDDEN_"}, "misspelt"),
        ("double-test", {"BEGIN": "START", "END": "STOP"}, "misspelt"),
        ("double-test", {"BEGIN": "Begin", "END": "End", "TESTS": "tests"}, "misspelt"),
        ("double-test", {"BEGIN": "begin", "END": "end", "TESTS": ""}, "misspelt"),
        ("double-test", {"### END HIDDEN TESTS": ""}, "never closed"),
        ("double-test", {"HIDDEN TESTS": "SOLUTION"}, "doesn't allow"),
        ("double", {"SOLUTION": "HIDDEN TESTS"}, "doesn't allow"),
    ],
)
def test_faulty_markers_are_refused(tmp_path, name, edits, cause):
    master = tiny.master()
    cell = tiny.cell(master, name)
    for old, new in edits.items():
        cell.source = cell.source.replace(old, new)
    with pytest.raises(HomeworkError, match=rf"hw1.ipynb: cell \d+: .*{cause}"):
        handout_of(master, tmp_path)


@pytest.mark.parametrize("name", ["double", "double-test", "why"])
def test_a_secret_in_an_unmarked_cell_is_refused(tmp_path, name):
    master = tiny.master()
    tiny.cell(master, name).metadata = {}
    with pytest.raises(HomeworkError, match="doesn't allow"):
        handout_of(master, tmp_path)


def test_a_repeated_cell_name_is_refused(tmp_path):
    master = tiny.master()
    tiny.cell(master, "square").metadata.nbgrader.grade_id = "double"
    with pytest.raises(HomeworkError, match="Duplicate grade id: double"):
        handout_of(master, tmp_path)


def test_ordinary_lines_are_not_taken_for_markers(tmp_path):
    master = tiny.master()
    master.cells += [
        new_code_cell("# Find solution\n# End points\nend = 1\nsolution = end"),
        new_markdown_cell("\\begin{bmatrix}\n\\end{bmatrix}\nHidden tests differ."),
    ]
    assert "Find solution" in handout_of(master, tmp_path)


def test_only_the_latest_masters_have_handouts(tmp_path, make_homework):
    out = tmp_path / "_build" / "homework"
    tiny.course(tmp_path / "public")
    make_homework(tmp_path / "public")
    master = tiny.master()
    tiny.save(master, tmp_path / "private" / "quiz.ipynb")
    (tmp_path / "private" / "answers.txt").write_text(tiny.SECRET)
    make_homework(tmp_path / "private")
    assert [path.name for path in out.iterdir()] == ["quiz.ipynb"]

    tiny.cell(master, "double").metadata = {}
    tiny.save(master, tmp_path / "private" / "quiz.ipynb")
    with pytest.raises(HomeworkError):
        make_homework(tmp_path / "private")
    assert not out.exists()


def test_a_week_has_only_the_handouts_set_so_far(tmp_path, make_homework, monkeypatch):
    tiny.course(tmp_path / "masters")
    tiny.save(tiny.master(), tmp_path / "masters" / "midterm.ipynb")
    for week, names in [(None, ["hw1", "hw2", "midterm"]), (1, ["hw1"]), (0, [])]:
        course = partial(real_course, "hw1", "hw2", week=week)
        monkeypatch.setattr("tools.homework.__main__.load", course)
        make_homework(tmp_path / "masters")
        assert sorted(p.stem for p in tmp_path.glob("_build/homework/*")) == names


def test_a_handout_that_lost_a_link_is_still_taken_as_handed_out(tmp_path):
    master = tiny.master()
    master.cells[0].source += " See [the primer](../book/primer.ipynb#vectors)."
    tiny.save(master, tmp_path / "hw1.ipynb")
    assignment = read_masters(tmp_path)["hw1"]
    (path,) = write_handouts(real_course(week=0), [assignment], tmp_path / "out")
    cells = list(map(read_cell, json.loads(path.read_text("utf-8"))["cells"]))
    assert cells[0].source.endswith("See the primer.")
    assert all(cell.as_handed_out for cell in restore(cells, assignment.cells))


def test_masters_in_the_handout_folder_are_not_deleted(tmp_path, make_homework):
    tiny.course(tmp_path / "_build" / "homework")
    with pytest.raises(HomeworkError, match="Move the masters"):
        make_homework(tmp_path / "_build" / "homework")
    assert (tmp_path / "_build" / "homework" / "hw1.ipynb").exists()


@pytest.mark.parametrize(
    ("text", "files"),
    [
        ('open("data/a.csv")', ["a.csv"]),
        ('Path("data") / "a.csv"', ["a.csv"]),
        ("The readings are in a.csv.", ["a.csv"]),
        ('open("data/set/a.csv")', ["set/a.csv"]),
        ('open(f"data/set/{name}.csv")', ["set/a.csv", "set/b.csv"]),
        ('open(f"data/{name}.csv"), "extra.csv", "a.csv.gz", "data/settle"', []),
    ],
)
def test_a_handout_gets_the_data_that_it_names(tmp_path, text, files):
    data = tmp_path / "masters" / "data"
    (data / "set").mkdir(parents=True)
    for name in ("a.csv", "set/a.csv", "set/b.csv", "hidden.csv"):
        (data / name).touch()
    master = tiny.master()
    master.cells[0].source += f"\n{text}"
    test = tiny.cell(master, "double-test")
    test.source = test.source.replace("print(", "open('data/hidden.csv'); print(")
    handout_of(master, tmp_path)
    out = tmp_path / "out" / "data"
    assert sorted(p.relative_to(out).as_posix() for p in out.rglob("*.csv")) == files


def test_the_list_of_assignments_follows_the_masters(tmp_path):
    tiny.save(tiny.master("Is a|b <b>?"), tmp_path / "quiz.ipynb")
    page = fill_in_assignments("<!-- assignments -->", [read_masters(tmp_path)["quiz"]])
    assert page.endswith(r"| Is a\|b \<b>? | `quiz.ipynb` | 1 and 2 | 9 |")
