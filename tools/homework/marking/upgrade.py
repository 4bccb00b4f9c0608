"""Bring a marks folder of format 1, which was an nbgrader course, up to format 2."""

import json
import sqlite3
from contextlib import closing
from dataclasses import replace

from tools.homework import HomeworkError
from tools.homework.cells import ANSWERS, Cell, read_cell, read_outputs
from tools.homework.marking.marks import HandMark, Record, questions_of
from tools.homework.marking.names import Attempt, Names, assignment_pattern
from tools.homework.marking.store import Store

OLD = ["gradebook.db", "autograded", "not-marked.json", "source", "nbgrader_config.py"]
QUERY = """
SELECT cell.name, {columns} FROM {table} AS item
JOIN base_cell AS cell ON cell.id = item.cell_id
JOIN submitted_notebook AS notebook ON notebook.id = item.notebook_id
JOIN submitted_assignment AS work ON work.id = notebook.assignment_id
JOIN assignment ON assignment.id = work.assignment_id
WHERE work.student_id = ? AND assignment.name = ?
"""
GRADES = QUERY.format(
    table="grade", columns="auto_score, manual_score, extra_credit, needs_manual_grade"
)
COMMENTS = QUERY.format(table="comment", columns="manual_comment")


def upgrade(store: Store) -> None:
    """Copy every mark, comment and note across, and keep the old files in format-1/."""
    with store.lock("write"):
        if (store.folder / "gradebook.db").exists():
            _upgrade(store)


def _upgrade(store: Store) -> None:
    folder = store.folder
    if (folder / "format-1" / "gradebook.db").exists():
        raise HomeworkError(
            f"{folder} is in format 2, but something has since put a gradebook.db in "
            "it. Move that away: reading it would overwrite newer marks."
        )
    records = {}
    with closing(sqlite3.connect(folder / "gradebook.db")) as gradebook:
        for path in folder.glob("autograded/*/*/*.ipynb"):
            whose = path.parent.parent.name, path.stem
            notebook = json.loads(path.read_bytes())
            records[whose] = _copy_work(store, gradebook, *whose, notebook)
    faults = folder / "not-marked.json"
    for fault in json.loads(faults.read_bytes()) if faults.exists() else []:
        whose = fault["student"], fault["assignment"]
        records.setdefault(whose, Record(*whose, Attempt(fault["file"], whose[0])))
        records[whose].file_notes.append(fault["cause"])
    # The export needs the learning system's ids, which format 1 left in the names.
    titles = {r.assignment: r.title for r in records.values() if r.assignment}
    patterns = [assignment_pattern(*each) for each in titles.items()]
    names = Names([r.attempt.file for r in records.values()], patterns)
    for record in records.values():
        if (attempt := names.read(record.attempt.file)).id:
            record.attempt = attempt
        store.save(record)
    (folder / "format-1").mkdir(exist_ok=True)
    for name in OLD:
        if (folder / name).exists():
            (folder / name).rename(folder / "format-1" / name)
    print(f"The marks are now in format 2. The old files are in {folder / 'format-1'}.")


def _copy_work(
    store: Store, gradebook: sqlite3.Connection, student: str, name: str, notebook: dict
) -> Record:
    grades = {row[0]: row[1:] for row in gradebook.execute(GRADES, (student, name))}
    comments = dict(gradebook.execute(COMMENTS, (student, name)))
    cells = list(map(_copy_cell, notebook["cells"]))
    for cell in cells:
        cell.score = grades.get(cell.name, [None])[0]
    marking = notebook["metadata"]["marking"]
    record = Record(student, name, Attempt(marking["file"], student), marking["title"])
    record.questions, record.run_notes = questions_of(cells), marking["notes"]
    record.seen = [marking["fingerprint"]]
    record.blank = all(cell.as_handed_out for cell in cells)
    marks = {}
    for question in record.questions:
        _, points, extra, waiting = grades.get(question.name, [None] * 4)
        comment = comments.get(question.name) or ""
        # A mark that was waiting to be confirmed had been given for earlier work.
        stale = waiting and points is not None
        if points is not None or extra or comment:
            given_for = replace(question, work="") if stale else question
            marks[question.name] = HandMark(given_for, points, extra or None, comment)
    store.save_hand_marks(record, marks)
    store.save(record, cells)
    return record


def _copy_cell(saved: dict) -> Cell:
    marking = saved["metadata"]["marking"]
    role = marking["role"]
    return replace(
        read_cell(saved),
        source=marking["shown"],
        role=role,
        points=saved["metadata"].get("nbgrader", {}).get("points", 0),
        as_handed_out=marking.get("blank", role not in (*ANSWERS, "extra")),
        passed_when_saved=marking.get("passed_when_saved", False),
        # In format 1, anything printed may quote a hidden test.
        outputs=[
            output
            for output in read_outputs(saved)
            if output[0].startswith("image/") and role != "test"
        ],
        message=marking.get("message", ""),
    )
