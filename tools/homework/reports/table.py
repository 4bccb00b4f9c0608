"""Write the CSV of marks, and keep the feedback pages in step with it."""

import csv
import io
from collections import Counter
from pathlib import Path

from tools.homework.cells import QUESTIONS
from tools.homework.marking.marks import HandMark, Question, Record, earned
from tools.homework.marking.store import Store, Work, replace_file
from tools.homework.reports.pages import feedback_page

COLUMNS = [
    "student",
    "assignment",
    "status",
    "total",
    "out of",
    "automatic",
    "automatic out of",
    "written",
    "written out of",
    "still to mark",
    "notes",
    "file",
]


def row_of(record: Record, hand: dict[str, HandMark]) -> dict[str, str]:
    """Give a record's row of the CSV."""
    row = dict.fromkeys(COLUMNS, "") | {
        "student": record.student,
        "assignment": record.assignment,
        "status": "not marked",
        "notes": " ".join(record.file_notes + record.run_notes),
        "file": record.attempt.file,
    }
    questions = [each for each in record.questions if each.role in QUESTIONS]
    if not questions:
        return row
    points = {each.name: earned(each, hand.get(each.name)) for each in questions}

    def add_up(some: list[Question]) -> tuple[str, str]:
        decided = [p for each in some if (p := points[each.name]) is not None]
        total = f"{sum(decided):g}" if len(decided) == len(some) else ""
        return total, f"{sum(each.points for each in some):g}"

    tests = [each for each in questions if each.role == "test"]
    written = [each for each in questions if each.role != "test"]
    row["total"], row["out of"] = add_up(questions)
    row["automatic"], row["automatic out of"] = add_up(tests)
    row["written"], row["written out of"] = add_up(written)
    row["still to mark"] = " ".join(name for name in points if points[name] is None)
    row["status"] = "to mark by hand" if row["still to mark"] else "marked"
    return row


def rows_of(store: Store) -> list[dict[str, str]]:
    """Give every row of the CSV."""
    return [row_of(work.record, work.hand) for work in store.works()]


def feedback_of(work: Work) -> str:
    """Render a student's feedback page."""
    total = row_of(work.record, work.hand)["total"]
    return feedback_page(work.record, work.store.cells(work.record), work.hand, total)


def write_reports(store: Store) -> None:
    """Write marks.csv, and each feedback page that a change has removed."""
    with store.lock("write"):
        rows = []
        for work in store.works():
            rows.append(row_of(work.record, work.hand))
            path = store.feedback_path(work.record)
            if work.record.questions and not path.exists():
                replace_file(path, feedback_of(work))
        write_table(store.folder / "marks.csv", rows)


def write_table(path: Path, rows: list[dict[str, str]]) -> None:
    """Write rows as a CSV file."""
    table = io.StringIO()
    writer = csv.DictWriter(table, COLUMNS)
    writer.writeheader()
    writer.writerows({k: _as_text(v) for k, v in row.items()} for row in rows)
    # Excel takes a CSV for UTF-8 only if it starts with a byte-order mark.
    replace_file(path, table.getvalue(), "utf-8-sig")


def summary(store: Store) -> str:
    """List what needs the instructor's attention, and where the results are."""
    rows = rows_of(store)
    counts = Counter(row["status"] for row in rows)
    return "\n".join(
        [
            *(
                f"{row['assignment'] or '?'} {row['student']}: {row['notes']}"
                for row in rows
                if row["notes"]
            ),
            ", ".join(f"{count} {status}" for status, count in counts.items()) + ".",
            f"Marks: {store.folder / 'marks.csv'}",
            f"Feedback: {store.folder / 'feedback'}",
            f"Next: make {'formgrader' if counts['to mark by hand'] else 'export'}",
        ]
    )


def _as_text(value: str) -> str:
    """Keep a spreadsheet from taking a name for a formula."""
    return f"'{value}" if value.lstrip().startswith(("=", "+", "-", "@")) else value
