"""Read several markers' folders as one, without choosing between their marks."""

from collections import defaultdict

from tools.homework import HomeworkError
from tools.homework.marking.marks import HandMark, Question, Record
from tools.homework.marking.store import Store, Work


def join(stores: list[Store], assignment: str) -> list[Work]:
    """Give each student's work with every marker's marks, or list the conflicts."""
    copies = defaultdict(list)
    for store in stores:
        for work in store.works(assignment):
            copies[work.record.attempt.owner].append(work)
    joined, conflicts = [], []
    for same_student in copies.values():
        try:
            joined.append(_joined(same_student))
        except HomeworkError as conflict:
            conflicts.append(f"{same_student[0].record.student}: {conflict}")
    if conflicts:
        heading = "Nothing was exported, because the marks folders disagree."
        raise HomeworkError("\n".join([heading, *conflicts]))
    return sorted(joined, key=lambda work: work.record.student)


def _joined(copies: list[Work]) -> Work:
    marked = [work for work in copies if work.record.questions]
    if not marked:
        return copies[0]
    latest = [
        work
        for work in marked
        if not any(_replaces(other.record, work.record) for other in marked)
    ] or marked
    record = latest[0].record
    if any(work.record.questions != record.questions for work in latest):
        folders = " and ".join(str(work.store.folder) for work in latest)
        raise HomeworkError(
            f"the work or its automatic scores differ in {folders}. Run make grade "
            "on each, with the same submission and masters."
        )
    hand = {q.name: mark for q in record.questions if (mark := _agreed(q, marked))}
    return Work(record, hand, latest[0].store)


def _replaces(new: Record, old: Record) -> bool:
    """Say whether one record is known to be of a later attempt than another."""
    if new.blank != old.blank:
        return old.blank
    first, second = old.attempt.order, new.attempt.order
    if first and second and first != second:
        return second > first
    return any(digest in new.seen[:-1] for digest in old.seen[-1:])


def _agreed(question: Question, copies: list[Work]) -> HandMark | None:
    given = {
        work.store.folder: work.hand[question.name]
        for work in copies
        if question.name in work.hand
    }
    current = {f: mark for f, mark in given.items() if mark.given_for == question}
    if not current:
        # A mark for other work decides nothing, but keeps the question waiting.
        return next(iter(given.values()), None)
    agreed = {}
    for part in ("points", "extra", "comment"):
        values = {getattr(mark, part): folder for folder, mark in current.items()}
        values = {value: f for value, f in values.items() if value not in (None, "")}
        if len(values) > 1:
            both = " but ".join(f"{value!r} in {f}" for value, f in values.items())
            raise HomeworkError(
                f"{question.name} has {part} {both}. Change or clear one in its "
                "formgrader."
            )
        if values:
            (agreed[part],) = values
    return HandMark(question, **agreed)
