import re

import nbformat
import pytest
import yaml

from tools import ROOT
from tools.notebooks.conventions import exercises, faults
from tools.notebooks.refresh import notebooks

BOOK = notebooks("book")


@pytest.mark.parametrize("path", BOOK, ids=lambda path: path.stem)
def test_page_keeps_the_conventions(path):
    assert faults(nbformat.read(path, 4), path) == []


def test_the_course_has_120_solved_exercises_and_half_are_by_hand():
    found = [each for path in BOOK for each in exercises(nbformat.read(path, 4))]
    assert len(found) >= 120
    assert sum("(by hand)\n" in cells[0].source for cells in found) >= len(found) / 2


def test_every_page_is_in_the_table_of_contents():
    toc = yaml.safe_load((ROOT / "_toc.yml").read_text(encoding="utf-8"))
    listed = [page["file"] for part in toc["parts"] for page in part["chapters"]]
    pages = [*BOOK, *(ROOT / "book").glob("*/*.md")]
    found = [path.relative_to(ROOT).with_suffix("").as_posix() for path in pages]
    assert sorted(found) == sorted([toc["root"], *listed])


def test_the_front_page_names_each_chapter_as_it_names_itself():
    cells = nbformat.read(ROOT / "book/index.ipynb", 4).cells
    front = "\n".join(cell.source for cell in cells)
    listed = re.findall(r"^(\d+)\. \[(.+?)\]\((.+?)\)", front, re.MULTILINE)
    assert len(listed) == sum(path.name[0].isdigit() for path in BOOK)
    for number, title, link in listed:
        opening = nbformat.read(ROOT / "book" / link, 4).cells[0].source
        assert opening.splitlines()[0] == f"# {number}. {title}"
