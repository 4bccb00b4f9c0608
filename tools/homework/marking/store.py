"""Keep the marks folder.

Instructors keep these folders for years. docs/marks-folder.md gives the format, which
may gain fields but never lose or reinterpret one.
"""

import json
import re
import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any
from uuid import uuid4

from tools.homework import SAMPLES, HomeworkError
from tools.homework.cells import QUESTIONS, Cell
from tools.homework.marking.marks import HandMark, Question, Record, earned
from tools.homework.marking.names import Attempt

FORMAT = 2
NO_ASSIGNMENT = "(unknown)"
MARKER_LINE = re.compile(r"(?m)^.*(BEGIN|END) (SOLUTION|MARK SCHEME).*\n?")


def replace_file(path: Path, text: str, encoding: str = "utf-8") -> None:
    """Write a file in one step, so that an interruption leaves the old or the new."""
    partial = path.with_name(f".{uuid4().hex}.partial")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        partial.write_bytes(text.encode(encoding, errors="replace"))
        partial.replace(path)
    except OSError as error:
        raise HomeworkError(f"{path} can't be written: {error.strerror}.") from None
    finally:
        partial.unlink(missing_ok=True)


@dataclass
class Work:
    """A student's record with its hand marks, and the folder that holds its cells."""

    record: Record
    hand: dict[str, HandMark]
    store: "Store"

    def points(self, roles: tuple[str, ...] = QUESTIONS) -> dict[str, float | None]:
        """Give what each question has earned, or None while it waits."""
        asked = [each for each in self.record.questions if each.role in roles]
        return {each.name: earned(each, self.hand.get(each.name)) for each in asked}

    def total(self, roles: tuple[str, ...] = QUESTIONS) -> str:
        """Add up the points, or give an empty string unless all are decided."""
        points = self.points(roles).values()
        decided = self.record.questions and None not in points
        return f"{sum(filter(None, points)):g}" if decided else ""

    def out_of(self, roles: tuple[str, ...] = QUESTIONS) -> str:
        """Add up the points on offer, if the work has been marked."""
        questions = self.record.questions
        most = sum(each.points for each in questions if each.role in roles)
        return f"{most:g}" if questions else ""

    def waiting(self) -> list[str]:
        """Name the questions that a person must still decide."""
        return [name for name, points in self.points().items() if points is None]

    def comments(self) -> dict[str, str]:
        """Give the marker's comments, except those on work that has since changed."""
        return {
            question.name: mark.comment
            for question in self.record.questions
            if (mark := self.hand.get(question.name))
            and mark.given_for.work == question.work
        }


class Store:
    """A marks folder. Marking writes all but ``hand.json``, which is the marker's."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder.resolve()
        if not any(self.folder.glob("*")):
            replace_file(self.folder / ".gitignore", "*\n")

    @contextmanager
    def lock(self, name: str, notice: str = "") -> Iterator[None]:
        """Wait until no other process holds the lock of this name, and hold it."""
        # SQLite's lock works on every system, and ends when its process does.
        path = self.folder / f".{name}.lock"
        with closing(sqlite3.connect(path, timeout=0.2)) as connection:
            while True:
                try:
                    connection.execute("BEGIN EXCLUSIVE")
                    break
                except sqlite3.OperationalError as error:
                    if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
                        raise
                    print(notice, end="", flush=True)
                    notice = ""
            yield

    def remember_masters(self, masters: Path) -> None:
        """Stop a forgotten HOMEWORK= from marking private work with the samples."""
        note = self.folder / "masters.txt"
        if masters.resolve() != SAMPLES.resolve():
            replace_file(note, str(masters.resolve()))
        elif note.exists():
            raise HomeworkError(
                f"These marks came from the masters in {note.read_text('utf-8')}. "
                f"Name them with HOMEWORK=, or delete {note} to use the samples."
            )

    def records(self, assignment: str = "*") -> list[Record]:
        """List every student's record, of one assignment or of all."""
        records = []
        for path in (self.folder / "work").glob(f"{assignment}/*/record.json"):
            saved = _read(path)
            if saved.pop("format") > FORMAT:
                raise HomeworkError(f"{path} needs a later release of the course.")
            saved["attempt"] = Attempt(**saved["attempt"])
            saved["questions"] = [Question(**each) for each in saved["questions"]]
            records.append(Record(**saved))
        return sorted(records, key=lambda record: (record.assignment, record.student))

    def works(self, assignment: str = "*") -> list[Work]:
        """List the records, each with what markers have given it."""
        return [Work(r, self.hand_marks(r), self) for r in self.records(assignment)]

    def cells(self, record: Record) -> list[Cell]:
        """Read a submission as it was last run."""
        return [Cell(**cell) for cell in _read(self._path(record, "cells.json"), [])]

    def save(self, record: Record, cells: list[Cell] | None = None) -> None:
        """Store a record, and the run that it sums up if there has been a new one."""
        if cells is not None:
            self.feedback_path(record).unlink(missing_ok=True)
            _write(self._path(record, "cells.json"), [asdict(cell) for cell in cells])
        # Written last: a run that stops before this line is simply made again.
        _write(self._path(record, "record.json"), {"format": FORMAT} | asdict(record))

    def remove(self, record: Record) -> None:
        """Forget a row that no marker has touched."""
        self.feedback_path(record).unlink(missing_ok=True)
        shutil.rmtree(self._path(record, ""))

    def hand_marks(self, record: Record) -> dict[str, HandMark]:
        """Read what markers have given, by the cell's name."""
        return {
            name: HandMark(**mark | {"given_for": Question(**mark["given_for"])})
            for name, mark in _read(self._path(record, "hand.json"), {}).items()
        }

    def save_hand_marks(self, record: Record, marks: dict[str, HandMark]) -> None:
        """Store what markers have given."""
        self.feedback_path(record).unlink(missing_ok=True)
        saved = {name: asdict(mark) for name, mark in marks.items()}
        _write(self._path(record, "hand.json"), saved)

    def key(self, assignment: str) -> dict[str, Cell]:
        """Read the master's own cells, with their model answers and hidden tests."""
        saved = _read(self.folder / "keys" / f"{assignment}.json", [])
        return {cell["name"]: Cell(**cell) for cell in saved}

    def save_key(self, assignment: str, cells: list[Cell]) -> None:
        """Store the master's own cells, for the formgrader alone."""
        saved = [
            asdict(cell) | {"source": MARKER_LINE.sub("", cell.source)}
            for cell in cells
            if cell.role != "given"
        ]
        _write(self.folder / "keys" / f"{assignment}.json", saved)

    def feedback_path(self, record: Record) -> Path:
        """Give the place of a student's feedback page."""
        return self.folder / "feedback" / record.assignment / f"{record.student}.html"

    def _path(self, record: Record, name: str) -> Path:
        assignment = record.assignment or NO_ASSIGNMENT
        return self.folder / "work" / assignment / record.student / name


def _read(path: Path, otherwise: Any = None) -> Any:
    try:
        return json.loads(path.read_bytes())
    except FileNotFoundError:
        return otherwise
    except ValueError:
        raise HomeworkError(f"{path} is damaged. Restore it from a backup.") from None


def _write(path: Path, content: Any) -> None:
    replace_file(path, json.dumps(content, ensure_ascii=False, indent=1) + "\n")
