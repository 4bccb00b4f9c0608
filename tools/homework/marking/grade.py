"""Mark a folder of submissions, several at a time."""

import hashlib
import os
from concurrent.futures import ThreadPoolExecutor, as_completed
from dataclasses import replace
from pathlib import Path

from tools import ROOT
from tools.digest import digest
from tools.homework import HomeworkError
from tools.homework.cells import ANSWERS, Cell
from tools.homework.marking.attempts import Choice, choose_files
from tools.homework.marking.confine import prove_confinement
from tools.homework.marking.marks import Record, questions_of
from tools.homework.marking.rehearse import rehearse
from tools.homework.marking.restore import restore
from tools.homework.marking.run import Limits, run
from tools.homework.marking.score import score
from tools.homework.marking.store import Store
from tools.homework.marking.submissions import Submission
from tools.homework.marking.upgrade import upgrade
from tools.homework.publish.masters import Assignment, read_masters
from tools.homework.reports.table import summary, write_reports

MAX_AT_ONCE = 4


def grade(
    masters: Path, submissions: Path, marks: Path, only: str | None, limits: Limits
) -> None:
    """Mark submissions, and write the CSV and the feedback pages.

    Parameters
    ----------
    masters, submissions : Path
        Folders that are only read.
    marks : Path
        The folder to write to. Marks given by hand in it are kept.
    only : str or None
        The one assignment to mark.
    limits : Limits
        How students' code is run.
    """
    assignments = read_masters(masters)
    if only and only not in assignments:
        raise HomeworkError(f"There is no {only}, only {', '.join(assignments)}.")
    if marks.resolve().is_relative_to(submissions.resolve()):
        raise HomeworkError("Keep the marks folder outside the submissions folder.")
    store = Store(marks)
    with store.lock("grade", "Waiting for another run of make grade to finish.\n"):
        if limits.confined:
            private = [masters / f"{name}.ipynb" for name in assignments]
            prove_confinement([*private, *submissions.glob("*"), store.folder])
        store.remember_masters(masters)
        upgrade(store)
        choices = choose_files(submissions, assignments, only, store)
        print(f"Marking against the masters in {masters.resolve()}", flush=True)
        # No table is better than an old one, should this process be killed.
        (store.folder / "marks.csv").unlink(missing_ok=True)
        try:
            for name, assignment in assignments.items():
                if name in choices or store.records(name):
                    store.save_key(name, assignment.solved)
                if name in choices:
                    _mark_all(choices[name], assignment, store, limits)
        finally:
            write_reports(store)
    print(summary(store))
    picks = [pick for each in choices.values() for _, pick in each if pick]
    if count := sum(pick.other_version for pick in picks):
        print(
            f"Warning: {count} of these began as handouts that differ from those of "
            f"{masters}. Unless the masters have been edited since, check HOMEWORK=."
        )


def _mark_all(
    choices: list[Choice], assignment: Assignment, store: Store, limits: Limits
) -> None:
    """Run each student's work, unless nothing that its scores depend on has changed."""
    folders = ROOT / "lecturekit", ROOT / "tools/homework", assignment.folder / "data"
    sources = [cell.source for cell in assignment.solved]
    version = [digest(*folders), sources, limits.seconds, limits.confined]
    # A short limit is meant for students' code, and mustn't refuse the master.
    rehearse(assignment, replace(limits, seconds=max(limits.seconds, Limits.seconds)))

    def mark(record: Record, pick: Submission | None) -> str:
        cells = _restored(record, pick, assignment, store)
        if pick:
            record.attempt, record.blank = pick.attempt, pick.blank
            record.seen = [old for old in record.seen if old != pick.digest]
            record.seen.append(pick.digest)
        fingerprint = hashlib.sha256(ascii([version, cells]).encode()).hexdigest()
        # A run with notes is always repeated: the machine may have been at fault.
        if fingerprint == record.fingerprint and not record.run_notes:
            store.save(record)
            return f"{record.student} (unchanged)"
        record.run_notes = score(cells, run(cells, assignment, limits))
        record.title, record.questions = assignment.title, questions_of(cells)
        record.fingerprint = fingerprint
        with store.lock("write"):
            store.save(record, cells)
        return record.student

    pool = ThreadPoolExecutor(min(os.cpu_count() or 1, MAX_AT_ONCE))
    try:
        jobs = [pool.submit(mark, *choice) for choice in choices]
        for count, job in enumerate(as_completed(jobs), start=1):
            print(f"[{count}/{len(jobs)}] {assignment.name} {job.result()}", flush=True)
    except BaseException:
        limits.cancelled.set()
        raise
    finally:
        pool.shutdown(cancel_futures=True)


def _restored(
    record: Record, pick: Submission | None, assignment: Assignment, store: Store
) -> list[Cell]:
    """Give the cells to mark: the chosen file's, or else those marked last time."""
    before = store.cells(record)
    cells = pick.cells() if pick else before
    # A question that the instructor has since reworded is still not the student's work.
    given = {c.text for c in before if c.as_handed_out and c.role not in ANSWERS}
    for cell in cells:
        cell.as_handed_out |= cell.text in given
    return restore(cells, assignment.cells)
