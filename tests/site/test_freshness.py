"""A rebuilt site keeps nothing of older code or of an older outline."""

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output

from tests.term import build_site, copy_machinery
from tools.notebooks.refresh import KERNEL

pytestmark = pytest.mark.slow


@pytest.fixture
def book(tmp_path):
    """A one-page book with the course's own settings and a stand-in package."""
    copy_machinery(tmp_path)
    (tmp_path / "_toc.yml").write_text("format: jb-book\nroot: page\n")
    (tmp_path / "course.yml").write_text("title: Page\nweeks: [chapters: []]\n")
    stored = [new_output("stream", text="stored result\n")]
    cell = new_code_cell("from lecturekit import answer\nprint(answer)", outputs=stored)
    page = new_notebook(cells=[new_markdown_cell("# Page"), cell], metadata=KERNEL)
    nbformat.write(page, tmp_path / "page.ipynb")
    return tmp_path


def build(book, package):
    (book / "lecturekit/__init__.py").write_text(package)
    run = build_site(book)
    if run.returncode:
        return None
    assert "warning" not in (run.stdout + run.stderr).lower()
    return (book / "_build/html/page.html").read_text(encoding="utf-8")


def test_the_site_shows_what_todays_code_computes(book):
    first = build(book, "answer = 'first result'")
    assert "first result" in first and "stored result" not in first
    second = build(book, "answer = 'the second result'")
    assert "the second result" in second and "first result" not in second
    (book / "lecturekit/__init__.py").write_text("renamed = 1")
    run = build_site(book)
    assert run.returncode and "ImportError" in run.stderr
    assert run.stderr.strip().endswith("page.ipynb")


def test_a_line_printed_in_pieces_stays_one_line(book):
    package = "print('printed in', end=' ', flush=True)\nanswer = 'two pieces'"
    assert "printed in two pieces" in build(book, package)


def test_a_retitled_or_removed_page_leaves_no_trace(book):
    def build_with(**titles):
        chapters = "".join(f"- file: {name}\n" for name in titles)
        toc = f"format: jb-book\nroot: page\nchapters:\n{chapters}"
        (book / "_toc.yml").write_text(toc)
        for name, title in titles.items():
            if title:
                (book / f"{name}.md").write_text(f"# {title}\n")
        assert build(book, "answer = 1")
        files = [path for path in (book / "_build/html").rglob("*") if path.is_file()]
        return b"".join(path.name.encode() + path.read_bytes() for path in files)

    assert b"Old title" in build_with(kept="Kept", withdrawn="Old title")
    assert b"Old title" not in build_with(kept=None, withdrawn="New title")
    assert b"withdrawn" not in build_with(kept=None)
