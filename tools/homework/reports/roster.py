"""Read and write Canvas's gradebook and Moodle's grading worksheet."""

import csv
import io
import re
from dataclasses import dataclass
from pathlib import Path

from bs4 import UnicodeDammit

from tools.homework import HomeworkError
from tools.homework.marking.names import Attempt, loosely

Row = list[str]
# "Participant 812", in the instructor's language.
PARTICIPANT = re.compile(r"\s*[^\W\d]\D*(\d+)\s*")
CANVAS_ID = re.compile(r"\s*(\d+)(?:[.,]0+)?\s*")
COLUMN_ID = re.compile(r"\s*\((\d+)\)\s*$")


@dataclass
class Roster:
    """A learning system's sheet.

    Attributes
    ----------
    system : str
        ``Canvas`` or ``Moodle``.
    headers : list of rows
        The titles, then any other rows that are not students.
    students : dict
        Each student's row, by the id that the download's names have.
    column, maximum : int, float or None
        Where the marks go, and what the sheet says that they are out of.
    delimiter : str
        What to write between cells.
    """

    system: str
    headers: list[Row]
    students: dict[str, Row]
    column: int
    maximum: float | None
    delimiter: str = ","

    def find(self, attempt: Attempt) -> str:
        """Find a file's student by id, or by a name or login that just one has."""
        if attempt.id:
            is_ours = attempt.system == self.system and attempt.id in self.students
            return attempt.id if is_ours else ""
        found = [
            key
            for key, row in self.students.items()
            for cell in row[: self.column]
            if cell.strip() != key and loosely(cell.strip()) == loosely(attempt.student)
        ]
        return found[0] if len(set(found)) == 1 and not attempt.doubt else ""

    def name(self, key: str) -> str:
        """Name a student as the sheet does."""
        return " ".join(cell.strip() for cell in self.students[key][:2])

    def says_late(self, key: str) -> bool:
        """Read Moodle's status, such as "Submitted for grading - 2 hours late"."""
        return any(re.search(r" - \d.* late\b", cell) for cell in self.students[key])

    def filled(self, totals: dict[str, str]) -> str:
        """Write only these students' rows, since a blank would erase a grade."""
        table = io.StringIO()
        writer = csv.writer(table, delimiter=self.delimiter)
        writer.writerows(self.headers)
        for key, row in self.students.items():
            if key in totals:
                total = totals[key].replace(".", "," if self.delimiter == ";" else ".")
                writer.writerow([*row[: self.column], total, *row[self.column + 1 :]])
        return table.getvalue()


def number(cell: str) -> float | None:
    """Read a cell that holds points, with a decimal point or comma."""
    is_number = re.fullmatch(r"-?\d+([.,]\d+)?", cell.strip())
    return float(cell.replace(",", ".")) if is_number else None


def read_roster(path: Path, assignment: re.Pattern, column: str) -> Roster:
    """Read a sheet. On Canvas's, the column is the one named, or the assignment's."""
    encodings = ["utf-8", "windows-1252"]
    text = UnicodeDammit(path.read_bytes(), user_encodings=encodings).unicode_markup
    for delimiter in ",;\t":
        lines = io.StringIO(text, newline="")
        try:
            table = list(csv.reader(lines, delimiter=delimiter, strict=True))
        except csv.Error:
            continue
        rows = [row for row in table if "".join(row[1:]).strip()]
        for start, row in enumerate(rows):
            titles = [cell.strip().casefold() for cell in row]
            if titles[0] in ("student", "lastname") and "id" in titles:
                roster = _canvas(rows[start:], titles.index("id"), assignment, column)
                # Canvas takes semicolons as the sign of decimal commas.
                roster.delimiter = delimiter.replace("\t", ",")
                return roster
            if start and PARTICIPANT.fullmatch(row[0]) and len(row) > 4:
                top = max(range(start), key=lambda i: sum(map(bool, rows[i])))
                return _moodle(rows[top:])
    raise HomeworkError(
        f"{path} is not Canvas's gradebook, which starts with Student and ID, or "
        "Moodle's grading worksheet. Download it again, and keep it as a CSV file."
    )


def _canvas(rows: list[Row], ids: int, assignment: re.Pattern, named: str) -> Roster:
    titles, *rows = _rectangular(rows)
    fits = []
    for place, title in enumerate(titles):
        bare = COLUMN_ID.sub("", title).strip()
        names = [title.strip(), bare, *COLUMN_ID.findall(title)]
        if (named in names) if named else assignment.search(bare):
            fits.append(place)
    if len(fits) != 1:
        choices = [titles[place] for place in fits] or filter(COLUMN_ID.search, titles)
        raise HomeworkError(
            "Say which column of the roster takes these marks, by giving its number "
            f"as COLUMN=. It has: {', '.join(choices) or 'no assignment'}."
        )
    headers, maximum = [titles], None
    for row in rows:
        label = " ".join(row[0].casefold().split())
        if not row[ids].strip() and label in ("", "points possible"):
            headers.append(row)
            if label and (points := row[fits[0]].strip()):
                maximum = number(points)
                if maximum is None:
                    raise HomeworkError(f"The roster has {points} as Points Possible.")
    students = _by_id([row for row in rows if row not in headers], ids, CANVAS_ID)
    return Roster("Canvas", headers, students, fits[0], maximum)


def _moodle(rows: list[Row]) -> Roster:
    titles, *rows = _rectangular(rows)
    students = _by_id(rows, 0, PARTICIPANT)
    # The titles may be in any language, but the grade comes just before its maximum,
    # which is the last number that every row shares.
    for place in range(len(titles) - 1, 1, -1):
        maximum, *others = {number(row[place]) for row in rows}
        grades = [row[place - 1] for row in rows if row[place - 1].strip()]
        if maximum and not others and None not in map(number, grades):
            return Roster("Moodle", [titles], students, place - 1, maximum)
    raise HomeworkError(
        "The roster has no Grade column followed by Maximum Grade, as Moodle's grading "
        "worksheet has for an assignment that is marked in points."
    )


def _rectangular(rows: list[Row]) -> list[Row]:
    width = len(rows[0])
    for row in rows:
        if "".join(row[width:]).strip():
            raise HomeworkError(f"The roster's row for {row[0]} has too many cells.")
    return [(row + [""] * width)[:width] for row in rows]


def _by_id(rows: list[Row], place: int, form: re.Pattern) -> dict[str, Row]:
    students = {}
    for row in rows:
        match = form.fullmatch(row[place])
        if not match or match[1] in students:
            raise HomeworkError(
                f"The roster's row for {row[0]} has the id {row[place]!r}, which is "
                f"{'repeated' if match else 'not an id'}. Download the roster again."
            )
        students[match[1]] = row
    return students
