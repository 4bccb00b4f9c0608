"""Keep the marks folder: nbgrader's gradebook, and the notebooks as they were run.

Instructors keep these folders for years. docs/teaching.md gives the format, which may
gain fields but never lose or reinterpret one.
"""

import json
import os
import sysconfig
from copy import deepcopy
from pathlib import Path

import nbformat
from nbformat import NotebookNode
from nbgrader.api import Gradebook
from nbgrader.preprocessors import SaveCells

from tools.homework import SAMPLES, HomeworkError
from tools.homework.marking.restore import grade_id, squeeze
from tools.homework.marking.submissions import BLANK, Submission
from tools.homework.publish.masters import Assignment


def replace_file(path: Path, text: str, encoding: str = "utf-8") -> None:
    """Write a file in one step, so that an interruption leaves the old or the new."""
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_name(f".{path.name}.partial")
    partial.write_bytes(text.encode(encoding, errors="replace"))
    partial.replace(path)


class Store:
    """A marks folder, laid out as an nbgrader course. Close it after use."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder.resolve()
        if not any(self.folder.glob("*")):
            replace_file(self.folder / ".gitignore", "*\n")
        # nbgrader runs alembic by name, and the environment may not be activated.
        scripts = sysconfig.get_path("scripts")
        if not os.environ["PATH"].startswith(scripts):
            os.environ["PATH"] = scripts + os.pathsep + os.environ["PATH"]
        self.url = f"sqlite:///{self.folder / 'gradebook.db'}"
        self.gradebook = Gradebook(self.url)

    def close(self) -> None:
        """Release the gradebook."""
        self.gradebook.close()

    def remember_masters(self, masters: Path) -> None:
        """Stop a forgotten HOMEWORK= from marking private work with the samples."""
        record = self.folder / "masters.txt"
        if masters.resolve() != SAMPLES.resolve():
            replace_file(record, str(masters.resolve()))
        elif record.exists():
            raise HomeworkError(
                f"These marks came from the masters in {record.read_text('utf-8')}. "
                f"Name them with HOMEWORK=, or delete {record} to use the samples."
            )

    def reconcile(self, submissions: list[Submission]) -> list[Submission]:
        """Set submissions against earlier runs, and drop any that would undo work."""
        known = [student.id for student in self.gradebook.students]
        known += [fault["student"] for fault in self.faults()]
        spellings = {name.casefold(): name for name in reversed(known)}
        kept = []
        for new in submissions:
            new.student = spellings.get(new.student.casefold(), new.student)
            last = self.notebook(new.student, new.assignment)
            if last and BLANK not in last.metadata.marking.notes:
                earlier = last.metadata.marking.file
                if new.no_work:
                    print(f"{new.assignment} {new.student}: no new work; marks kept.")
                    continue
                if new.fault:
                    new.notes.append(f"The gradebook still has the marks of {earlier}.")
                elif new.file != earlier:
                    new.notes.append(f"This replaces {earlier}.")
            kept.append(new)
        return kept

    def register(self, assignment: Assignment) -> None:
        """Enter an assignment's cells and points in the gradebook."""
        name = assignment.name
        self.gradebook.update_or_create_assignment(name)
        where = {"notebook": name, "assignment": name, "db_url": self.url}
        try:
            SaveCells().preprocess(deepcopy(assignment.with_tests), {"nbgrader": where})
        except RuntimeError:
            raise HomeworkError(
                f"{name} has gained, lost or renamed a cell since it was marked in "
                f"{self.folder}. Undo that, or mark into a new folder."
            ) from None
        self.gradebook.db.expire_all()
        # The formgrader lists the assignments that have a folder here.
        (self.folder / "source" / name).mkdir(parents=True, exist_ok=True)

    def notebook(self, student: str, assignment: str) -> NotebookNode | None:
        """Read a submission as it was last run, if it has been."""
        path = self._path(student, assignment)
        return nbformat.read(path, as_version=4) if path.exists() else None

    def record(self, student: str, assignment: str, notebook: NotebookNode) -> None:
        """Store a run's scores, and keep the marks and comments that people gave."""
        before = self.notebook(student, assignment) or notebook
        old_text = {grade_id(cell): squeeze(cell) for cell in before.cells}
        cells = {grade_id(cell): cell for cell in notebook.cells}
        self.gradebook.update_or_create_student(student)
        with self.gradebook.db.no_autoflush:  # or SQLAlchemy warns about nbgrader
            entry = self.gradebook.update_or_create_submission(assignment, student)
        for grade in entry.notebooks[0].grades:
            cell = cells[grade.name]
            score = cell.metadata.marking.get("score")
            changed = (
                score != grade.auto_score
                or old_text.get(grade.name) != squeeze(cell)
                or (grade.manual_score or 0) > grade.max_score
            )
            grade.auto_score = score
            if grade.manual_score is None:
                grade.needs_manual_grade = score is None
            elif changed:
                grade.needs_manual_grade = True  # the mark stays, to be confirmed
        self.gradebook.db.commit()
        # Written last: a run that stops before this line is simply made again.
        replace_file(self._path(student, assignment), nbformat.writes(notebook))

    def faults(self) -> list[dict[str, str]]:
        """List what could not be marked: student, assignment, file and cause."""
        path = self.folder / "not-marked.json"
        return json.loads(path.read_bytes()) if path.exists() else []

    def record_faults(self, submissions: list[Submission]) -> None:
        """Store a run's faults, and keep those of earlier runs that still stand."""
        seen = {(s.student, s.assignment) for s in submissions}
        faults = [
            fault
            for fault in self.faults()
            if fault["assignment"]
            and (fault["student"], fault["assignment"]) not in seen
        ]
        faults += [
            {
                "student": s.student,
                "assignment": s.assignment,
                "file": s.file,
                "cause": " ".join([s.fault, *s.notes]),
            }
            for s in submissions
            if s.fault
        ]
        text = json.dumps(faults, ensure_ascii=False, indent=1)
        replace_file(self.folder / "not-marked.json", text)

    def _path(self, student: str, assignment: str) -> Path:
        return self.folder / "autograded" / student / assignment / f"{assignment}.ipynb"
