"""Write the CSV of marks and the feedback pages, from the marks folder alone."""

import csv
import io
from collections import Counter

from nbgrader.api import Grade

from tools.homework.marking.restore import grade_id
from tools.homework.marking.store import Store, replace_file
from tools.homework.reports.feedback import feedback_page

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


def write_reports(store: Store) -> str:
    """Write marks.csv and feedback/, and return a summary for the instructor."""
    rows = {}
    for fault in store.faults():
        student, name = fault["student"], fault["assignment"]
        rows[name, student] = {
            "student": student,
            "assignment": name,
            "status": "not marked",
            "notes": fault["cause"],
            "file": fault["file"],
        }
        # A page from an earlier file would contradict the CSV.
        (store.folder / "feedback" / name / f"{student}.html").unlink(missing_ok=True)
    for assignment in store.gradebook.assignments:
        for submission in assignment.submissions:
            student, name = submission.student_id, assignment.name
            if (name, student) not in rows and (row := _report(store, student, name)):
                rows[name, student] = row

    table = io.StringIO()
    writer = csv.DictWriter(table, COLUMNS)
    writer.writeheader()
    ordered = [rows[key] for key in sorted(rows)]
    writer.writerows({k: _as_text(v) for k, v in row.items()} for row in ordered)
    # Excel takes a CSV for UTF-8 only if it starts with a byte-order mark.
    replace_file(store.folder / "marks.csv", table.getvalue(), "utf-8-sig")

    counts = Counter(row["status"] for row in ordered)
    return "\n".join(
        [
            *(
                f"{row['assignment'] or '?'} {row['student']}: {row['notes']}"
                for row in ordered
                if row["notes"]
            ),
            ", ".join(f"{count} {status}" for status, count in counts.items()) + ".",
            f"Marks: {store.folder / 'marks.csv'}",
            f"Feedback: {store.folder / 'feedback'}",
        ]
    )


def _report(store: Store, student: str, name: str) -> dict[str, str] | None:
    """Write one feedback page, and return the row of the CSV that goes with it."""
    notebook = store.notebook(student, name)
    if notebook is None:
        return None
    entry = store.gradebook.find_submission_notebook(name, name, student)
    by_name = {grade.name: grade for grade in entry.grades}
    cells = [cell for cell in notebook.cells if grade_id(cell) in by_name]
    grades = [by_name[grade_id(cell)] for cell in cells]
    tests = {grade_id(cell) for cell in cells if cell.metadata.marking.role == "test"}
    waiting = [grade.name for grade in grades if grade.needs_manual_grade]
    row = {
        "student": student,
        "assignment": name,
        "status": "to mark by hand" if waiting else "marked",
        "still to mark": " ".join(waiting),
        "notes": " ".join(notebook.metadata.marking.notes),
        "file": notebook.metadata.marking.file,
    }
    row["total"], row["out of"] = _sum(grades)
    row["automatic"], row["automatic out of"] = _sum(
        [grade for grade in grades if grade.name in tests]
    )
    row["written"], row["written out of"] = _sum(
        [grade for grade in grades if grade.name not in tests]
    )
    marks = {grade.name: _sum([grade]) for grade in grades}
    comments = {comment.name: comment.manual_comment for comment in entry.comments}
    page = feedback_page(notebook, row, marks, comments)
    replace_file(store.folder / "feedback" / name / f"{student}.html", page)
    return row


def _sum(grades: list[Grade]) -> tuple[str, str]:
    """Give the points earned, empty while any is undecided, and the points on offer."""
    earned = f"{sum(grade.score for grade in grades):g}"
    waiting = any(grade.needs_manual_grade for grade in grades)
    return "" if waiting else earned, f"{sum(grade.max_score for grade in grades):g}"


def _as_text(value: str) -> str:
    """Keep a spreadsheet from taking a name for a formula."""
    return f"'{value}" if value.lstrip().startswith(("=", "+", "-", "@")) else value
