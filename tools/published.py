"""Give a page's source as it is published, for the site, the PDF and the download."""

import json
import posixpath
import re
from copy import deepcopy
from pathlib import Path
from typing import Any

from tools import ROOT
from tools.course import LINK, Course, linked_page

SCHEDULE = "<!-- schedule -->"
HOMEWORK_PAGE = "book/reference/homework"
SOLUTION = "#### Solution"
CONTENTS_ENTRY = re.compile(rf"^\d+\. {LINK.pattern}.*", re.MULTILINE)

Cell = dict[str, Any]


def as_markdown(text: str) -> str:
    """Escape plain text, so that none of it is taken for markup or maths."""
    return re.sub(r"[\\`*_{}[\]<>#|$&~]", r"\\\g<0>", text)


def unlink(text: str, name: str, course: Course, root: Path = ROOT) -> str:
    """Keep only the words of each link from a page to one that isn't published."""

    def replacement(link: re.Match[str]) -> str:
        target = linked_page(link, name)
        # A link to no file at all is left for the build to report.
        exists = any((root / f"{target}.{end}").is_file() for end in ("ipynb", "md"))
        return link["words"] if exists and not course.publishes(target) else link[0]

    return LINK.sub(replacement, text)


def schedule_table(course: Course, name: str) -> str:
    """Write the whole term as a Markdown table, for the page with this name."""

    def entry(item: str) -> str:
        page = course.pages.get(item)
        words = page.title.replace("|", r"\|") if page else as_markdown(item)
        if not course.publishes(item):
            return words
        file = (page or course.pages[HOMEWORK_PAGE]).file
        return f"[{words}]({posixpath.relpath(file, posixpath.dirname(name))})"

    rows = ["| Week | Read | Homework set |", "|---|---|---|"]
    for number, week in enumerate(course.weeks, start=1):
        read, homework = (" · ".join(map(entry, items)) for items in week.values())
        rows.append(f"| {number} | {read} | {homework} |")
    return "\n".join(rows)


def _without_solutions(cells: list[Cell], due: int) -> list[Cell]:
    """Put a notice in place of each solution, up to the next exercise or section."""
    kept, in_solution = [], False
    for cell in cells:
        prose = cell["source"] if cell["cell_type"] == "markdown" else ""
        in_solution = in_solution and not re.match(r"\s*#{1,3} ", prose)
        if in_solution:
            continue
        if heading := re.search(rf"^{SOLUTION}\b", prose, re.MULTILINE):
            notice = f"{SOLUTION}\n\nThis solution comes out in week {due}."
            cell["source"], in_solution = prose[: heading.start()] + notice, True
        kept.append(cell)
    return kept


def _front_page(cells: list[Cell], name: str, course: Course) -> list[Cell]:
    """Head the front page with the course's own names, and list only its chapters."""

    def entry(line: re.Match[str]) -> str:
        target = linked_page(line, name)
        # The comment ends the list, so that the chapters after it keep their numbers.
        listed = target in course.schedule or course.publishes(target)
        return line[0] if listed else "<!-- -->"

    heading = f"# {as_markdown(course.title)}"
    if course.instructor:
        heading += f"\n\nInstructor: {as_markdown(course.instructor)}"
    cells[0]["source"] = re.sub(r"\A# .*", lambda _: heading, cells[0]["source"])
    kept = []
    for cell in cells:
        cell["source"], entries = CONTENTS_ENTRY.subn(entry, cell["source"])
        if not entries or CONTENTS_ENTRY.search(cell["source"]):
            kept.append(cell)
    return kept


def page_text(course: Course, name: str, root: Path = ROOT) -> str:
    """Read a page, without what is withheld and with what `course.yml` supplies."""
    path = root / course.pages[name].file
    text = path.read_text(encoding="utf-8-sig")
    if path.suffix != ".ipynb":
        if SCHEDULE in text:
            text = text.replace(SCHEDULE, schedule_table(course, name))
        return unlink(text, name, course, root)

    notebook = json.loads(text)
    original = [
        cell | {"source": "".join(cell["source"])} for cell in notebook["cells"]
    ]
    cells = deepcopy(original)
    if name == next(iter(course.pages)):
        cells = _front_page(cells, name, course)
    if due := course.solutions_due(name):
        cells = _without_solutions(cells, due)
    for cell in cells:
        if cell["cell_type"] == "markdown":
            cell["source"] = unlink(cell["source"], name, course, root)
    if cells == original:
        return text
    return json.dumps(notebook | {"cells": cells}, ensure_ascii=False, indent=1) + "\n"
