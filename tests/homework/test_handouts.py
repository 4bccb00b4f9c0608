import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell

from tests.homework import tiny
from tools.homework import HomeworkError
from tools.homework.publish.handouts import write_handouts
from tools.homework.publish.listing import fill_in_assignments


def handout_of(master, tmp_path):
    tiny.save(master, tmp_path / "masters" / "hw1.ipynb")
    (path,) = write_handouts(tmp_path / "masters", tmp_path / "out")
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
    handout_of(tiny.master(), tmp_path)
    master = tiny.master()
    cell = tiny.cell(master, name)
    for old, new in edits.items():
        cell.source = cell.source.replace(old, new)
    with pytest.raises(HomeworkError, match=rf"hw1.ipynb: cell \d+: .*{cause}"):
        handout_of(master, tmp_path)
    assert not (tmp_path / "out").exists()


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


def test_only_the_latest_masters_have_handouts(tmp_path):
    tiny.course(tmp_path / "public")
    write_handouts(tmp_path / "public", tmp_path / "out")
    tiny.save(tiny.master(), tmp_path / "private" / "quiz.ipynb")
    (tmp_path / "private" / "data").mkdir()
    (tmp_path / "private" / "data" / "springs.csv").write_text("1,2")
    (tmp_path / "private" / "answers.txt").write_text(tiny.SECRET)
    write_handouts(tmp_path / "private", tmp_path / "out")
    written = {path.name for path in (tmp_path / "out").rglob("*.*")}
    assert written == {"quiz.ipynb", "springs.csv"}


def test_masters_in_the_handout_folder_are_not_deleted(tmp_path):
    tiny.course(tmp_path)
    with pytest.raises(HomeworkError, match="Move the masters"):
        write_handouts(tmp_path, tmp_path)
    assert (tmp_path / "hw1.ipynb").exists()


def test_the_list_of_assignments_follows_the_masters(tmp_path):
    tiny.save(tiny.master("Is a|b <b>?"), tmp_path / "quiz.ipynb")
    page = fill_in_assignments("<!-- assignments -->", tmp_path)
    assert page.endswith(r"| Is a\|b \<b>? | `quiz.ipynb` | 1 and 2 | 9 |")
