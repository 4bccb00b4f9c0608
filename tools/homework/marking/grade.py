"""Mark a folder of submissions, several at a time."""

import hashlib
import os
from concurrent.futures import ThreadPoolExecutor, as_completed
from contextlib import closing
from pathlib import Path
from threading import Event

from nbformat import NotebookNode, writes

from tools import ROOT
from tools.digest import digest
from tools.homework import HomeworkError
from tools.homework.marking.autograde import autograde
from tools.homework.marking.restore import is_other_version, restore
from tools.homework.marking.store import Store
from tools.homework.marking.submissions import Submission, find_submissions
from tools.homework.publish.masters import Assignment, read_masters
from tools.homework.reports.table import write_reports

MAX_KERNELS = 4


def grade(
    masters: Path,
    submissions: Path,
    marks: Path,
    only: str | None = None,
    seconds: float = 30,
) -> None:
    """Mark submissions, and write the CSV and the feedback pages.

    Parameters
    ----------
    masters, submissions : Path
        Folders that are only read.
    marks : Path
        The folder to write to. Marks given by hand in it are kept.
    only : str, optional
        The one assignment to mark.
    seconds : float
        How long a cell may run.
    """
    assignments = read_masters(masters)
    if only and only not in assignments:
        raise HomeworkError(f"There is no {only}, only {', '.join(assignments)}.")
    if marks.resolve().is_relative_to(submissions.resolve()):
        raise HomeworkError("Keep the marks folder outside the submissions folder.")
    found = find_submissions(submissions, assignments, only)
    with closing(Store(marks)) as store:
        store.remember_masters(masters)
        found = store.reconcile(found)
        ready = [submission for submission in found if not submission.fault]
        for name in sorted({submission.assignment for submission in ready}):
            store.register(assignments[name])
        print(f"Marking against the masters in {masters.resolve()}", flush=True)
        # The code and data that a mark depends on, beside the notebook.
        version = digest(ROOT / "lecturekit", ROOT / "tools/homework", masters / "data")
        _mark_all(ready, assignments, store, seconds, version)
        store.record_faults(found)
        print(write_reports(store))
    if count := sum(
        is_other_version(s.cells, assignments[s.assignment]) for s in ready
    ):
        print(
            f"Warning: {count} of these began as handouts that differ from those of "
            f"{masters}. Unless you have edited the masters since, check HOMEWORK=."
        )


def _mark_all(
    ready: list[Submission],
    assignments: dict[str, Assignment],
    store: Store,
    seconds: float,
    version: str,
) -> None:
    cancelled = Event()

    def mark(submission: Submission) -> NotebookNode:
        assignment = assignments[submission.assignment]
        notebook = restore(submission.cells, assignment)
        inputs = f"{version} {seconds} {submission.file} {writes(notebook)}"
        fingerprint = hashlib.sha256(inputs.encode()).hexdigest()
        last = store.notebook(submission.student, assignment.name)
        # A run with notes is always repeated: the machine may have been at fault.
        clean = last and not (submission.notes or last.metadata.marking.notes)
        if last and clean and last.metadata.marking.fingerprint == fingerprint:
            return last
        notes = autograde(notebook, assignment.data, seconds, cancelled)
        notebook.metadata.marking = {
            "format": 1,
            "title": assignment.title,
            "file": submission.file,
            "notes": submission.notes + notes,
            "fingerprint": fingerprint,
        }
        return notebook

    pool = ThreadPoolExecutor(min(os.cpu_count() or 1, MAX_KERNELS))
    try:
        jobs = {pool.submit(mark, submission): submission for submission in ready}
        for count, job in enumerate(as_completed(jobs), start=1):
            submission = jobs.pop(job)
            if error := job.exception():  # one failure must not stop the batch
                submission.fault = f"Marking failed with {error!r}. Run it again."
            else:
                store.record(submission.student, submission.assignment, job.result())
            name = f"{submission.assignment} {submission.student}"
            print(f"[{count}/{len(ready)}] {name}", flush=True)
    finally:
        cancelled.set()
        pool.shutdown(cancel_futures=True)
