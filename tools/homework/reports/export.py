"""Write what goes back to the learning system, and list who is not in it."""

import shutil
from collections import defaultdict
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

from tools.homework import HomeworkError
from tools.homework.marking.names import Attempt, assignment_pattern
from tools.homework.marking.store import NO_ASSIGNMENT, Store, Work, replace_file
from tools.homework.marking.upgrade import upgrade
from tools.homework.reports.feedback import feedback_page
from tools.homework.reports.join import join
from tools.homework.reports.overview import overview_page
from tools.homework.reports.roster import Roster, number, read_roster
from tools.homework.reports.table import row_of, write_table

WAITING = "Undecided until you mark these questions"


def export(
    marks: Path, markers: Path | None, name: str | None, sheet: Path | None, column: str
) -> None:
    """Write one assignment's results to a fresh ``export`` folder inside `marks`.

    Parameters
    ----------
    marks, markers : Path
        A marks folder, and a folder that holds other markers' at any depth.
    name : str or None
        The assignment, which may go unsaid if only one has been marked.
    sheet : Path or None
        The roster to fill in.
    column : str
        The title or number of Canvas's column, if it isn't the assignment's name.
    """
    stores = _stores(marks, markers)
    names = {r.assignment for store in stores for r in store.records() if r.questions}
    if not names:
        raise HomeworkError(f"There are no marks in {marks}. Run make grade first.")
    name = name or (min(names) if len(names) == 1 else "")
    if name not in names:
        raise HomeworkError(f"Add ASSIGNMENT= with one of {', '.join(sorted(names))}.")
    folder = stores[0].folder / "export" / name
    if any(p and p.resolve().is_relative_to(folder) for p in (sheet, markers)):
        raise HomeworkError(f"Keep your files outside {folder}, which is rewritten.")
    # An old sheet must not be taken for the result of a run that was refused.
    if folder.exists():
        shutil.rmtree(folder)

    works = join(stores, name)
    marked = [work for work in works if work.record.questions]
    owners = {work.record.attempt.owner for work in works}
    strays = join(stores, NO_ASSIGNMENT)
    works += [work for work in strays if work.record.attempt.owner not in owners]
    if sheet:
        pattern = assignment_pattern(name, marked[0].record.title)
        _fill(read_roster(sheet, pattern, column), works, folder)
    write_table(folder / "marks.csv", works)
    for work in marked:
        page = folder / "feedback" / f"{work.record.student}.html"
        replace_file(page, feedback_page(work))
    replace_file(folder / "overview.html", overview_page(marked))
    print(f"In {folder}: {', '.join(sorted(path.name for path in folder.iterdir()))}")


def _stores(marks: Path, markers: Path | None) -> list[Store]:
    folders = [marks.resolve()]
    if markers:
        records = markers.resolve().glob("**/work/*/*/record.json")
        others = sorted({path.parents[3] for path in records} - set(folders))
        if not others:
            raise HomeworkError(f"There are no unpacked marks folders in {markers}.")
        folders += others
        print("Joining", *folders, sep="\n  ")
    stores = [Store(folder) for folder in folders]
    upgrade(stores[0])
    return stores


def _fill(roster: Roster, works: list[Work], folder: Path) -> None:
    """Write the sheet and the feedback zip, and print what needs attention."""
    out_of = {work.out_of() for work in works} - {""}
    title = roster.headers[0][roster.column].strip()
    if roster.maximum is not None and set(map(float, out_of)) != {roster.maximum}:
        raise HomeworkError(
            f"These marks are out of {' or '.join(sorted(out_of))}, but the roster's "
            f"{title} is out of {roster.maximum:g}. Make them agree in {roster.system}."
        )
    found = defaultdict(list)
    for work in works:
        found[roster.find(work.record.attempt)].append(work)
    lists = defaultdict(list)
    for work in found.pop("", []):
        lists["Not on the roster"].append(work.record.attempt.file)
    if not found:
        raise HomeworkError(
            "Nobody who handed in is on this roster. Is it for the same class and "
            f"assignment? One of the files is {works[0].record.attempt.file}."
        )

    totals, pages = {}, {}
    for key in roster.students:
        total, remarks = _decide(roster, key, found[key])
        if total:
            totals[key], work = total, found[key][0]
            if work.record.attempt.prefix:
                pages[_feedback_name(work.record.attempt)] = work
            else:
                remarks["Matched by name, so send the feedback yourself"] = ""
        for heading, detail in remarks.items():
            lists[heading].append(": ".join(filter(None, [roster.name(key), detail])))

    replace_file(folder / "upload.csv", roster.filled(totals), "utf-8-sig")
    with ZipFile(folder / "feedback.zip", "w", ZIP_DEFLATED) as archive:
        for file, work in pages.items():
            archive.writestr(file, feedback_page(work).encode(errors="replace"))
    # The longest list comes first, so that it can't scroll the others away.
    for heading, lines in sorted(lists.items(), key=lambda each: -len(each[1])):
        print(f"{heading} ({len(lines)})", *lines, sep="\n  ")
    print(f"Filled in {title} for {len(totals)} of {len(roster.students)} students.")


def _decide(roster: Roster, key: str, works: list[Work]) -> tuple[str, dict[str, str]]:
    """Give the total to send for one student, if any, and remarks by their heading."""
    if not works:
        return "", {"Handed in nothing": ""}
    row, remarks = row_of(works[0]), {}
    total, before = row["total"], roster.students[key][roster.column].strip()
    if works[0].record.attempt.late or roster.says_late(key):
        remarks["Late"] = ""
    if works[1:]:
        students = " and ".join(work.record.student for work in works)
        return "", remarks | {"Undecided": f"the work of both {students} is theirs"}
    if row["still to mark"]:
        return "", remarks | {WAITING: row["still to mark"]}
    if not total:
        return "", remarks | {"Undecided": row["notes"]}
    if before and number(before) is None:
        return "", remarks | {"Left as it is": f"{before}, though the mark is {total}"}
    if roster.system == "Moodle" and float(total) > float(row["out of"]):
        return "", remarks | {"Over the maximum, which Moodle would skip": total}
    if before and number(before) != float(total):
        remarks["Changed"] = f"{before} becomes {total}"
    if notes := works[0].record.file_notes:
        remarks["Sent, with a note"] = " ".join(notes)
    return total, remarks


def _feedback_name(attempt: Attempt) -> str:
    """Name a page so that the learning system gives it to the right student."""
    if attempt.system == "Canvas":
        return f"{attempt.prefix}feedback.html"
    student = attempt.prefix.rpartition(f"_{attempt.id}_")[0].replace("_", " ")
    return f"{student}_{attempt.id}_assignsubmission_file/feedback.html"
