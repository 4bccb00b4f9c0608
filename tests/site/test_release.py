"""A site built for one week holds nothing later, even where a fuller one stood."""

import shutil
import subprocess
import sys

import nbformat
import pytest
from bs4 import BeautifulSoup
from PIL import Image

from tests.homework import tiny
from tests.term import TINY_WEEKS, build_site, copy_machinery, unzip, write_tiny_book
from tools import ROOT

pytestmark = pytest.mark.slow

TITLE, INSTRUCTOR = r"R&D <b>101: 100% of $x_1$ *\input", "<i>Ünïcode & #2"
QUESTION = '''from tools.questions import Numeric
def count(random):
    """Count."""
    k = random.randint(10, 99)
    return Numeric(
        ask=f"The cheetahquestion: what is {k} + 1?", answer=k + 1, hint="Add.",
        working=["Add one."], mistakes={"Add.": k - 1}, confirm=lambda: k + 1,
    )
'''
KINDS = ["text", "result", "picture", "question", "slide"]
LATER = ["Tiny too", *(f"cheetah{kind}" for kind in KINDS)]
DELAYED = ["badgersolution", "badgerresult"]


@pytest.fixture
def book(tmp_path, monkeypatch):
    for name in ("WEEK", "HOMEWORK"):
        monkeypatch.delenv(name, raising=False)
    write_tiny_book(tmp_path)
    copy_machinery(tmp_path)
    shutil.copytree(ROOT / "lecturekit", tmp_path / "lecturekit", dirs_exist_ok=True)
    tiny.course(tmp_path / "homework")
    tiny.save(tiny.master("The dingoexam"), tmp_path / "homework/midterm.ipynb")
    (tmp_path / "questions/03_cheetah.py").write_text(QUESTION)
    Image.new("RGB", (9, 9)).save(tmp_path / "book/cheetahpicture.png")
    last = nbformat.read(tmp_path / "book/03-cheetah.ipynb", 4)
    last.cells[1].source += " ![Spots](cheetahpicture.png)"
    nbformat.write(last, tmp_path / "book/03-cheetah.ipynb")
    (tmp_path / "slides").mkdir()
    for stem in ("01-aardvark", "03-cheetah"):
        slide = f"## The {stem[3:]}slide\n\nNotes (1 min): Say it.\n"
        (tmp_path / f"slides/{stem}.md").write_text(slide)
    names = f"title: '{TITLE}'\ninstructor: '{INSTRUCTOR}'\nsolutions_delay: 1\n"
    (tmp_path / "course.yml").write_text(names + TINY_WEEKS, encoding="utf-8")
    return tmp_path


def published(book):
    run = build_site(book)
    assert run.returncode == 0, run.stderr
    site = book / "_build/html"
    files = {
        path.relative_to(site).as_posix(): path.read_bytes()
        for path in site.rglob("*")
        if path.is_file()
    }
    return files | unzip(files["linear-regression-course.zip"])


def holding(files, word):
    return [name for name in files if word.encode() in name.encode() + files[name]]


def test_everything_then_two_weeks_then_everything(book, monkeypatch):
    whole = published(book)
    assert all(holding(whole, word) for word in LATER + DELAYED)
    assert not holding(whole, "dingoexam")
    for name in ("book/index", "book/01-aardvark", "slides/01-aardvark"):
        page = BeautifulSoup(whole[f"{name}.html"], "html.parser")
        assert TITLE in page.text and INSTRUCTOR in page.text
        assert "Stanley Chan" in page.text
    assert TITLE in BeautifulSoup(whole["questions/mock-2.html"], "html.parser").text
    for markup in ("<b>101", "<i>Ü"):
        assert not [name for name in holding(whole, markup) if name.endswith(".html")]

    monkeypatch.setenv("WEEK", "2")
    part = published(book)
    for word in [*LATER, *DELAYED, "03-cheetah", "hw2.ipynb", "mock-2"]:
        assert holding(part, word) == [], word
    for word in ("aardvarksolution", "aardvarkslide", "badgertext", "Homework 1: Tiny"):
        assert holding(part, word)
    assert b"Later, read the last chapter." in part["book/01-aardvark.html"]

    monkeypatch.delenv("WEEK")
    again = published(book)
    assert again.keys() == whole.keys()
    for word in [*LATER, *DELAYED, "03-cheetah"]:
        assert sorted(holding(again, word)) == sorted(holding(whole, word))


def test_the_printed_book_follows_the_week_and_the_names(book, tex, monkeypatch):
    monkeypatch.setenv("WEEK", "2")
    subprocess.run([sys.executable, "-m", "tools.site.pdf"], cwd=book, check=True)
    command = ["pdftotext", book / "_build/latex/linear-regression.pdf", "-"]
    text = " ".join(subprocess.check_output(command, encoding="utf-8").split())
    for kept in (*TITLE.split(": "), INSTRUCTOR, "aardvarksolution", "badgertext"):
        assert kept in text
    assert not [word for word in LATER + DELAYED if word in text]


def test_a_dropped_need_is_reported_and_a_missing_master_stops_the_build(book):
    (book / "course.yml").write_text("title: T\nweeks: [chapters: 2]")
    run = build_site(book)
    assert run.returncode == 0, run.stderr
    assert 'needs "1. Chapter", which no week lists' in run.stderr

    (book / "course.yml").write_text("title: T\nweeks: [homework: hw9]")
    run = build_site(book)
    assert run.returncode == 1
    assert "week 1 sets 'hw9'" in run.stderr and "Traceback" not in run.stderr
