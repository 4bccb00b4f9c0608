"""Check the lines that fence off a master's secrets, before nbgrader acts on them.

nbgrader passes over a marker that it doesn't recognise, and an END with no BEGIN.
Either would put a solution or a hidden test in the handout.
"""

import re
from difflib import get_close_matches

from tools.homework import HomeworkError

# Each kind of region, with the roles of the cells that may hold it.
REGIONS = {
    "SOLUTION": ("answer", "written"),
    "HIDDEN TESTS": ("test",),
    "MARK SCHEME": ("task",),
}
MARKERS = [f"{edge} {region}" for region in REGIONS for edge in ("BEGIN", "END")]


def resembles_marker(line: str) -> bool:
    """Say whether a line was probably meant as a marker."""
    words = " ".join(re.findall("[A-Za-z]+", line))
    if re.match(r"(BEGIN|END)\b", words) or re.search(r"#\W*(BEGIN|END)\b", line):
        return True
    if re.match(r"(begin|start|end|stop)( of)? (hidden|solutions?$)", words.lower()):
        return line.lstrip().startswith("#") or words.isupper()
    # An ordinary comment, such as "find solution", is let off unless it is very near.
    likeness = 0.8 if words.isupper() else 0.9
    return bool(get_close_matches(words.upper(), MARKERS, cutoff=likeness))


def check_markers(source: str, role: str) -> None:
    """Refuse a cell whose markers are misspelt, unpaired or in the wrong cell."""
    inside = None
    for line in source.split("\n"):
        found = [marker for marker in MARKERS if marker in line]
        if len(found) != 1:
            if found or resembles_marker(line):
                raise HomeworkError(
                    f"{line.strip()!r} looks like a misspelt marker. Reword it, or "
                    f"use one of: {', '.join(MARKERS)}."
                )
            continue
        edge, region = found[0].split(" ", 1)
        if role not in REGIONS[region]:
            raise HomeworkError(
                f"{found[0]} is in a cell whose nbgrader type doesn't allow it. "
                "Solutions go in answer cells, and hidden tests in test cells."
            )
        if edge == "BEGIN" and inside:
            break
        if edge == "END" and inside != region:
            raise HomeworkError(f"END {region} has no BEGIN {region} above it.")
        inside = region if edge == "BEGIN" else None
    if inside:
        raise HomeworkError(f"BEGIN {inside} is never closed by END {inside}.")
