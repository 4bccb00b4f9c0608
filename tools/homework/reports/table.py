"""Write the CSV of marks, and keep the feedback pages in step with it."""

import csv
import io
from collections import Counter
from pathlib import Path

from tools.homework.marking.store import Store, Work, replace_file
from tools.homework.reports.feedback import feedback_page


def row_of(work: Work) -> dict[str, str]:
    """Give a student's row of the CSV."""
    record = work.record
    status = "to mark by hand" if work.waiting() else "marked"
    return {
        "student": record.student,
        "assignment": record.assignment,
        "status": status if record.questions else "not marked",
        "total": work.total(),
        "out of": work.out_of(),
        "automatic": work.total(("test",)),
        "automatic out of": work.out_of(("test",)),
        "written": work.total(("written", "task")),
        "written out of": work.out_of(("written", "task")),
        "still to mark": " ".join(work.waiting()),
        "notes": " ".join(record.file_notes + record.run_notes),
        "file": record.attempt.file,
    }


def write_reports(store: Store) -> None:
    """Write marks.csv, and each feedback page that a change has removed."""
    with store.lock("write"):
        works = store.works()
        for work in works:
            path = store.feedback_path(work.record)
            if work.record.questions and not path.exists():
                replace_file(path, feedback_page(work))
        write_table(store.folder / "marks.csv", works)


def write_table(path: Path, works: list[Work]) -> None:
    """Write a CSV file with a row for each student's work."""
    table, rows = io.StringIO(), [row_of(work) for work in works]
    writer = csv.writer(table)
    writer.writerows(rows[:1])  # A dictionary's keys are the titles.
    writer.writerows(map(_as_text, row.values()) for row in rows)
    # Excel takes a CSV for UTF-8 only if it starts with a byte-order mark.
    replace_file(path, table.getvalue(), "utf-8-sig")


def summary(store: Store) -> str:
    """List what needs the instructor's attention, and where the results are."""
    rows = [row_of(work) for work in store.works()]
    lines = [
        f"{row['assignment'] or '?'} {row['student']}: {row['notes']}"
        for row in rows
        if row["notes"]
    ]
    counts = Counter((row["assignment"] or "?", row["status"]) for row in rows)
    lines += [f"{name}: {count} {status}" for (name, status), count in counts.items()]
    waiting = any(row["still to mark"] for row in rows)
    lines += [
        f"Marks: {store.folder / 'marks.csv'}",
        f"Feedback: {store.folder / 'feedback'}",
        f"Next: make {'formgrader' if waiting else 'export'}",
    ]
    return "\n".join(lines)


def _as_text(value: str) -> str:
    """Keep a spreadsheet from taking a name for a formula."""
    return f"'{value}" if value.lstrip().startswith(("=", "+", "-", "@")) else value
