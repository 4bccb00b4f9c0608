"""Courses for tests, which must pass whatever an instructor puts in course.yml."""

import os
import shutil
import subprocess
import sys
import zipfile
from dataclasses import replace
from io import BytesIO

import nbformat
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from tools import ROOT
from tools.course import load
from tools.notebooks.refresh import KERNEL

TINY_TOC = """format: jb-book
root: book/index
parts:
  - caption: Before you start
    chapters:
      - file: book/reference/schedule
      - file: book/reference/homework
  - caption: I. Early
    chapters:
      - file: book/01-aardvark
      - file: book/02-badger
  - caption: II. Late
    chapters:
      - file: book/03-cheetah
"""
TINY_WEEKS = """weeks:
  - chapters: [1]
    homework: [hw1]
  - chapters: [2]
  - chapters: [3]
    homework: [hw2]
"""


def real_course(*homework, **changes):
    """The real book at one page a week, with an assignment in each of the first few."""
    course = load()
    taught = [name for name, page in course.pages.items() if page.taught]
    weeks = [{"chapters": [name], "homework": []} for name in taught]
    for week, name in zip(weeks, homework, strict=False):
        week["homework"] = [name]
    settings = {"weeks": weeks, "week": None, "solutions_delay": 0}
    return replace(course, **settings | changes)


def save_page(path, *sources):
    """Write a notebook, in which a source that starts with `print` is code."""
    cells = [
        (new_code_cell if source.startswith("print") else new_markdown_cell)(source)
        for source in sources
    ]
    nbformat.write(new_notebook(cells=cells, metadata=KERNEL), path)


def write_tiny_book(root):
    """Write three chapters, each of which needs the one before it."""
    (root / "book/reference").mkdir(parents=True)
    (root / "_toc.yml").write_text(TINY_TOC)
    (root / "course.yml").write_text(f"title: Tiny\n{TINY_WEEKS}")
    shutil.copy(ROOT / "book/reference/schedule.md", root / "book/reference")
    (root / "book/reference/homework.md").write_text(
        "# Homework\n\n<!-- assignments -->"
    )
    save_page(
        root / "book/index.ipynb",
        "# Old title\n\nWelcome.",
        "## Early\n\n1. [One](01-aardvark.ipynb): a.\n2. [Two](02-badger.ipynb): b.",
        "## Late\n\n3. [Three](03-cheetah.ipynb): c.",
    )
    needs = "nothing"
    for number, animal in enumerate(["aardvark", "badger", "cheetah"], start=1):
        save_page(
            root / f"book/0{number}-{animal}.ipynb",
            f"# {number}. Chapter\n\n> **Needs** {needs}. Later, read "
            "[the last chapter](03-cheetah.ipynb#exercises).",
            f"The {animal}text.",
            "## Exercises",
            f"### Exercise {number}.1: Spell it",
            "#### Solution",
            f"The {animal}solution.",
            f"print('{animal}' + 'result')",
            "## Test yourself",
        )
        needs = f"[chapter {number}](0{number}-{animal}.ipynb)"


def copy_machinery(root):
    """Give a folder the course's own tools and settings, and an empty package."""
    for name in ("_config.yml", "pyproject.toml", "requirements.txt"):
        shutil.copy(ROOT / name, root)
    shutil.copytree(ROOT / "tools", root / "tools")
    for name in ("lecturekit", "questions", "book/reference"):
        (root / name).mkdir(parents=True, exist_ok=True)
    (root / "questions/formulas.yml").write_text("{}")
    shutil.copy(ROOT / "book/reference/notation.md", root / "book/reference")


def unzip(content):
    """Read a zip file's members, and those of any zip file among them."""
    files = {}
    with zipfile.ZipFile(BytesIO(content)) as archive:
        for name in archive.namelist():
            member = archive.read(name)
            files |= unzip(member) if name.endswith(".zip") else {name: member}
    return files


def build_site(root):
    script = "from jupyter_book.cli.main import main; main()"
    command = [sys.executable, "-c", script, "build", "-Wq", "."]
    environment = os.environ | {"PYTHONPATH": str(root)}  # Its own lecturekit.
    return subprocess.run(
        command, cwd=root, env=environment, capture_output=True, encoding="utf-8"
    )
