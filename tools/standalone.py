"""Fit a chapter or a handout to run by itself, away from the rest of the course."""

import json
import re
from pathlib import Path
from typing import Any

from tools.course import LINK, Course, linked_page

PACKAGE = "lecturekit.zip"  # With no version in its name, old handouts still find it.
INSTALLER = Path(__file__).with_name("install_cell.py").read_text("utf-8")
CALL = re.compile(r"^install_if_missing\(.*\)\s*$", re.MULTILINE)
IMPORTS = r"(?m)^\s*(import|from) {}\b"


def _install_cell(code: str, course: Course) -> dict[str, Any]:
    addresses = [
        course.site and f"{course.site}/{PACKAGE}",
        course.repository and f"git+{course.repository}",
    ]
    calls = [("lecturekit", *filter(None, addresses))]
    if re.search(IMPORTS.format("statsmodels"), code):
        calls.append(("statsmodels", "statsmodels"))
    lines = [f"install_if_missing({', '.join(map(json.dumps, c))})" for c in calls]
    return {
        "cell_type": "code",
        "execution_count": None,
        "metadata": {"jupyter": {"source_hidden": True}},
        "outputs": [],
        "source": "\n".join([INSTALLER, "", *lines]),
    }


def is_install_cell(source: str) -> bool:
    """Recognise the added cell, whatever its addresses, unless it has been edited."""
    return CALL.sub("", source).split() == INSTALLER.split()


def standalone(text: str, name: str, course: Course) -> str:
    """Lead a notebook's links to the site, and have it install what it lacks."""

    def to_site(link: re.Match[str]) -> str:
        if "://" in link["page"]:
            return link[0]
        anchor = re.sub(r"^\.\w+", "", link.string[link.end("page") : link.end()])
        return f"[{link['words']}]({course.site}/{linked_page(link, name)}.html{anchor}"

    notebook = json.loads(text)
    cells = notebook["cells"]
    for cell in cells:
        if course.site and cell["cell_type"] == "markdown":
            cell["source"] = LINK.sub(to_site, "".join(cell["source"]))
    code = "\n".join("".join(c["source"]) for c in cells if c["cell_type"] == "code")
    if re.search(IMPORTS.format("lecturekit"), code):
        identity = {"id": "install-if-missing"} if "id" in cells[0] else {}
        below_title = int(cells[0]["cell_type"] == "markdown")
        cells.insert(below_title, _install_cell(code, course) | identity)
    return json.dumps(notebook, ensure_ascii=False, indent=1) + "\n"
