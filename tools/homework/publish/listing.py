"""List the assignments on the site's homework page, from the masters in use."""

import re

from tools.homework.publish.masters import Assignment

PLACEHOLDER = "<!-- assignments -->"
CHAPTERS = re.compile(r"\bchapters? +(\d+(?:(?:, | and |, and | to |–|-)\d+)*)", re.I)


def fill_in_assignments(page: str, assignments: list[Assignment]) -> str:
    """Put a Markdown table of the assignments where a page has the placeholder."""
    if PLACEHOLDER not in page:
        return page
    if not assignments:
        return page.replace(PLACEHOLDER, "No assignment has been set yet.")
    rows = [
        "| Assignment | File | Chapters | Points |",
        "|---|---|---|---:|",
        *map(_row, assignments),
    ]
    return page.replace(PLACEHOLDER, "\n".join(rows))


def _row(assignment: Assignment) -> str:
    cells = assignment.cells
    title = re.sub(r"([|<])", r"\\\1", assignment.title)
    chapters = CHAPTERS.search(cells[0].source.replace("\n", " "))
    points = sum(cell.points for cell in cells)
    needs = chapters[1] if chapters else "see the handout"
    return f"| {title} | `{assignment.name}.ipynb` | {needs} | {points:g} |"
