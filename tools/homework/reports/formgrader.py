"""Serve the pages on which a person marks, to this computer alone."""

import asyncio
import json
import re
import secrets
import webbrowser
from contextlib import suppress
from dataclasses import replace
from hashlib import sha256
from pathlib import Path
from typing import Any

from tornado.httpserver import HTTPServer
from tornado.netutil import bind_sockets
from tornado.web import Application, HTTPError, RequestHandler

from tools.homework import HomeworkError
from tools.homework.marking.marks import HandMark, Question, Record, earned, read_points
from tools.homework.marking.store import Store
from tools.homework.marking.upgrade import upgrade
from tools.homework.reports.overview import overview_page
from tools.homework.reports.pages import PAGES
from tools.homework.reports.table import row_of, rows_of, summary, write_reports

MARKER_LINE = re.compile(r"(?m)^.*(BEGIN|END) (SOLUTION|MARK SCHEME).*\n?")


def formgrader(marks: Path, port: int, open_browser: bool) -> None:
    """Serve until Ctrl-C. The CSV and the feedback are written with every mark."""
    if not ((marks / "work").exists() or (marks / "gradebook.db").exists()):
        raise HomeworkError(f"There are no marks in {marks}. Run make grade first.")
    store = Store(marks)
    upgrade(store)
    write_reports(store)
    with suppress(KeyboardInterrupt):
        asyncio.run(_serve(store, port, open_browser))
    print(summary(store))


async def _serve(store: Store, port: int, open_browser: bool) -> None:
    # Other users of this computer, and other sites in the browser, lack this address.
    root = f"/{secrets.token_urlsafe()}/"
    pages: list[Any] = [
        (root, Index),
        (root + r"overview/([\w-]+)", Overview),
        (root + r"work/([\w-]+)/([^/]+)", Work),
        (root + r"marks/([\w-]+)/([^/]+)", Marks),
    ]
    sockets = bind_sockets(port, "127.0.0.1")
    application = Application(pages, store=store, log_function=lambda _: None)
    HTTPServer(application).add_sockets(sockets)
    address = f"http://127.0.0.1:{sockets[0].getsockname()[1]}{root}"
    print(f"Mark at {address}\nPress Ctrl-C here when you have finished.", flush=True)
    if open_browser:
        asyncio.get_running_loop().run_in_executor(None, webbrowser.open, address)
    await asyncio.Event().wait()


class Page(RequestHandler):
    """What every address shares."""

    def prepare(self) -> None:
        """Keep the pages out of caches, and the secret address from linked sites."""
        self.store: Store = self.settings["store"]
        self.set_header("Cache-Control", "no-store")
        self.set_header("Referrer-Policy", "no-referrer")

    def find(self, assignment: str, student: str) -> tuple[Record, list[Record]]:
        """Give a student's record, and the whole class's."""
        records = [each for each in self.store.records(assignment) if each.questions]
        for record in records:
            if record.student == student:
                return record, records
        raise HTTPError(404)


class Index(Page):
    """The class list."""

    def get(self) -> None:
        """Show each assignment's rows."""
        self.write(PAGES.get_template("class.html").render(rows=rows_of(self.store)))


class Overview(Page):
    """How the class did on one assignment."""

    def get(self, assignment: str) -> None:
        """Show it, with the marks as they now stand."""
        with self.store.lock("write"):
            works = [w for w in self.store.works(assignment) if w.record.questions]
            if not works:
                raise HTTPError(404)
            self.write(overview_page(works))


class Work(Page):
    """One student's notebook, beside the model answers."""

    def get(self, assignment: str, student: str) -> None:
        """Show it, with a form under each question."""
        with self.store.lock("write"):
            record, records = self.find(assignment, student)
            cells, state = self.store.cells(record), _state(self.store, record)
        key = {
            name: replace(cell, source=MARKER_LINE.sub("", cell.source))
            for name, cell in self.store.key(assignment).items()
        }
        place = records.index(record)
        page = PAGES.get_template("work.html").render(
            record=record,
            title=record.title,
            cells=cells,
            key=key,
            state=state,
            place=f"{place + 1} of {len(records)}",
            previous=records[place - 1].student if place else "",
            next=records[place + 1].student if records[place + 1 :] else "",
        )
        self.write(page)


class Marks(Page):
    """One student's marks, as JSON."""

    def get(self, assignment: str, student: str) -> None:
        """Give them as they now stand."""
        self.write(_state(self.store, self.find(assignment, student)[0]))

    def put(self, assignment: str, student: str) -> None:
        """Save one question's mark, or say why not."""
        try:
            with self.store.lock("write"):
                record = self.find(assignment, student)[0]
                _save(self.store, record, json.loads(self.request.body))
            write_reports(self.store)
        except (HomeworkError, OSError) as error:
            self.set_status(409)
            self.write({"refusal": str(error)})
        except (ValueError, LookupError, TypeError, AttributeError):
            raise HTTPError(400) from None
        else:
            self.write(_state(self.store, record))


def _save(store: Store, record: Record, form: dict[str, str]) -> None:
    question = {each.name: each for each in record.questions}[form["name"]]
    marks = store.hand_marks(record)
    if form["work"] != _stamp(question):
        raise HomeworkError("This work has been marked again. Reload the page.")
    if form["version"] != _stamp(marks.get(question.name)):
        raise HomeworkError("This mark was changed in another tab. Reload the page.")
    marks[question.name] = HandMark(
        question,
        read_points(form["points"], question.points),
        read_points(form["extra"], question.points),
        form["comment"].strip(),
    )
    # If the CSV can't be removed, as when Excel has it open, the mark isn't taken.
    (store.folder / "marks.csv").unlink(missing_ok=True)
    store.save_hand_marks(record, marks)


def _state(store: Store, record: Record) -> dict[str, Any]:
    """Give what a page's forms should show."""
    marks, forms = store.hand_marks(record), {}
    for question in record.questions:
        mark = marks.get(question.name)
        shown = mark or HandMark(question)
        is_empty = shown == HandMark(shown.given_for)
        forms[question.name] = {
            "points": shown.points,
            "extra": shown.extra,
            "comment": shown.comment,
            "outdated": shown.given_for != question and not is_empty,
            "waiting": question.role != "answer" and earned(question, mark) is None,
            "work": _stamp(question),
            "version": _stamp(mark),
        }
    row = row_of(record, marks)
    total = f"{row['total']} / {row['out of']}"
    waiting = f"{len(row['still to mark'].split())} to mark"
    return {"forms": forms, "total": total if row["total"] else waiting}


def _stamp(value: Question | HandMark | None) -> str:
    return sha256(ascii(value).encode()).hexdigest()
