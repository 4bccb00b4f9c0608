"""Choose which of a student's attempts stands, or say why that can't be known."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from tools.homework.marking.marks import Record
from tools.homework.marking.names import Names, loosely
from tools.homework.marking.store import Store
from tools.homework.marking.submissions import Submission, find_submissions
from tools.homework.publish.masters import Assignment

Choice = tuple[Record, Submission | None]
MOST = 0.8  # of the files, for a folder to be taken for one assignment's download


def choose_files(
    folder: Path, assignments: dict[str, Assignment], only: str | None, store: Store
) -> dict[str, list[Choice]]:
    """Settle what to mark for each assignment in the folder, and record the rest."""
    earlier = [record.attempt.file for record in store.records()]
    found, names = find_submissions(folder, assignments, earlier)
    found += _wrong_notebooks(found, only)
    if only:
        found = [file for file in found if file.assignment in (only, "")]
        found = [replace(file, assignment=only) for file in found]
    for record in store.records():
        if _is_obsolete(record, found, names) and not store.hand_marks(record):
            store.remove(record)
    stored = store.records()
    choices: dict[str, list[Choice]] = {}
    for name in {file.assignment for file in found}:
        files = [file for file in found if file.assignment == name]
        records = [record for record in stored if record.assignment == name]
        for record, pick in _file_away(files, records, names):
            if pick or record.questions:
                choices.setdefault(name, []).append((record, pick))
            else:
                store.save(record)
    return choices


def _is_obsolete(record: Record, found: list[Submission], names: Names) -> bool:
    """Say whether a row stands for a file and no student, and goes when that does."""
    if not record.questions:
        return bool(record.attempt.doubt or not record.assignment)
    same_work = {file.attempt.file for file in found if file.digest in record.seen}
    was_renamed = bool(same_work) and record.attempt.file not in same_work
    return was_renamed and not names.read(record.attempt.file).student


def _wrong_notebooks(found: list[Submission], only: str | None) -> list[Submission]:
    """Make a row for whoever handed in some other assignment by mistake."""
    name, count = Counter(file.assignment for file in found).most_common(1)[0]
    if not only and (not name or count < MOST * len(found)):
        return []
    name = only or name
    owners = {file.attempt.owner for file in found if file.assignment in (name, "")}
    fault = "No {} was handed in, only {}."
    return [
        Submission(
            file.path, file.attempt, name, fault=fault.format(name, file.assignment)
        )
        for file in found
        if file.attempt.owner not in owners
    ]


def _file_away(
    found: list[Submission], stored: list[Record], names: Names
) -> Iterator[Choice]:
    """Give each student's record of one assignment, and the file to mark if any."""
    records = {}
    for record in stored:
        # Other files' names may have made this one's clearer.
        attempt = names.read(record.attempt.file)
        if attempt.student and not attempt.doubt:
            record.attempt = attempt
        records[record.attempt.owner, record.student] = record
    by_student = defaultdict(list)
    for file in sorted(found, key=lambda file: not file.attempt.id):
        record = _record_of(file, list(records.values()))
        records.setdefault((record.attempt.owner, record.student), record)
        by_student[record.student].append(file)
    for record in records.values():
        pick = None
        if files := by_student[record.student]:
            pick, record.file_notes = _choose(files, record)
            record.file_notes += _lookalikes(record, list(records.values()))
        yield record, pick


def _record_of(file: Submission, records: list[Record]) -> Record:
    """Find a file's student among those known, or begin a record for a new one."""
    attempt = file.attempt
    for record in records:
        if record.attempt.owner == attempt.owner:
            return record
    for record in records:
        # Two ids are two people, whatever their names.
        has_two_ids = attempt.id and record.attempt.id
        if not has_two_ids and loosely(record.student) == loosely(attempt.student):
            return record
    # Windows and macOS would give Ana and ana the same folder.
    student, taken = attempt.student, {record.student.casefold() for record in records}
    while student.casefold() in taken:
        student += "+"
    return Record(student, file.assignment, attempt)


def _lookalikes(record: Record, records: list[Record]) -> list[str]:
    return [
        f"If this is {other.student} again, rename the file and remove this row."
        for other in records
        if not record.attempt.id
        and loosely(record.student).startswith(loosely(other.student) + " ")
    ]


def _choose(files: list[Submission], record: Record) -> tuple[Submission | None, list]:
    """Give the file to mark, or None to keep what is recorded, and notes on why."""
    notes = [fault for file in files if (fault := file.attempt.doubt or file.fault)]
    readable = [file for file in files if file.digest and not file.attempt.doubt]
    worked = [file for file in readable if not file.blank]
    has_work = bool(record.questions) and not record.blank
    kept = [f"The marks are still those of {record.attempt.file}."] * has_work
    if not worked:
        if readable and not has_work:
            return readable[0], [*notes, "This is the handout with nothing filled in."]
        blanks = [f"{file.attempt.file} has nothing filled in." for file in readable]
        return None, notes + blanks + kept

    attempts = [file.attempt for file in worked] + (
        [record.attempt] if has_work else []
    )
    listed = ", ".join(dict.fromkeys(attempt.file for attempt in attempts))
    works = {file.digest for file in worked} | set(record.seen[-1:] if has_work else [])
    if len(works) > 1 and len({attempt.signed for attempt in attempts} - {""}) > 1:
        doubt = (
            f"These different notebooks may be by different students: {listed}. If so, "
            "put them directly in the submissions folder. If not, keep the later, "
            "under the name of the earlier."
        )
        return None, [*notes, doubt, *kept]

    latest = worked
    orders = [attempt.order for attempt in attempts if attempt.order is not None]
    if len(orders) == len(attempts) and len({each.system for each in attempts}) == 1:
        latest = [file for file in worked if file.attempt.order == max(orders)]
    elif has_work and record.attempt.id:
        # The name gives no order, but work that has been replaced is the earlier.
        unseen = [file for file in worked if file.digest not in record.seen]
        latest = unseen or [file for file in worked if file.digest == record.seen[-1]]
    if not latest:
        return None, [*notes, f"{worked[0].attempt.file} is an earlier attempt.", *kept]
    if len({file.digest for file in latest}) > 1:
        doubt = f"There are different notebooks: {listed}. Leave only the later one."
        return None, [*notes, doubt, *kept]

    pick = latest[0]
    others = [file.attempt.file for file in worked if file.digest != pick.digest]
    if has_work and record.seen[-1:] != [pick.digest]:
        others.append(record.attempt.file)
    if others := sorted(set(others) - {pick.attempt.file}):
        notes.append(f"This replaces {', '.join(others)}.")
    return pick, notes + pick.notes
