"""Serve the pages on which a person marks, to this computer alone."""

import asyncio
import json
import secrets
import webbrowser
from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from typing import Any

from tornado.httpserver import HTTPServer
from tornado.netutil import bind_sockets
from tornado.web import Application, HTTPError, RequestHandler

from tools.homework import HomeworkError
from tools.homework.marking.marks import HandMark, Question, read_points
from tools.homework.marking.store import Store, Work
from tools.homework.marking.upgrade import upgrade
from tools.homework.reports import render
from tools.homework.reports.overview import overview_page
from tools.homework.reports.table import row_of, summary, write_reports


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
        (root + r"work/([\w-]+)/([^/]+)", Notebook),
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

    def marked(self, assignment: str) -> dict[str, Work]:
        """Give each student's marked work."""
        works = self.store.works(assignment)
        return {work.record.student: work for work in works if work.record.questions}


class Index(Page):
    """The class list."""

    def get(self) -> None:
        """Show each assignment's rows."""
        self.write(render.page("class.html", rows=map(row_of, self.store.works())))


class Overview(Page):
    """How the class did on one assignment."""

    def get(self, assignment: str) -> None:
        """Show it, with the marks as they now stand."""
        with self.store.lock("write"):
            works = list(self.marked(assignment).values())
            if not works:
                raise HTTPError(404)
            self.write(overview_page(works))


class Notebook(Page):
    """One student's notebook, beside the model answers."""

    def get(self, assignment: str, student: str) -> None:
        """Show it, with a form under each question."""
        with self.store.lock("write"):
            works = self.marked(assignment)
            work = _find(works, student)
            cells = self.store.cells(work.record)
        page = render.page(
            "work.html",
            record=work.record,
            cells=cells,
            key=self.store.key(assignment),
            state=_state(work),
            students=list(works),
        )
        self.write(page)


class Marks(Page):
    """One student's marks, as JSON."""

    def get(self, assignment: str, student: str) -> None:
        """Give them as they now stand."""
        self.write(_state(_find(self.marked(assignment), student)))

    def put(self, assignment: str, student: str) -> None:
        """Save one question's mark, or say why not."""
        try:
            with self.store.lock("write"):
                work = _find(self.marked(assignment), student)
                _save(work, json.loads(self.request.body))
            write_reports(self.store)
        except (HomeworkError, OSError) as error:
            self.set_status(409)
            self.write({"refusal": str(error)})
        except (ValueError, LookupError, TypeError, AttributeError):
            raise HTTPError(400) from None
        else:
            self.write(_state(work))


def _find(works: dict[str, Work], student: str) -> Work:
    if student not in works:
        raise HTTPError(404)
    return works[student]


def _save(work: Work, form: dict[str, str]) -> None:
    question = {each.name: each for each in work.record.questions}[form["name"]]
    if form["work"] != _stamp(question):
        raise HomeworkError("This work has been marked again. Reload the page.")
    if form["version"] != _stamp(work.hand.get(question.name)):
        raise HomeworkError("This mark was changed in another tab. Reload the page.")
    work.hand[question.name] = HandMark(
        question,
        read_points(form["points"], question.points),
        read_points(form["extra"], question.points),
        form["comment"].strip(),
    )
    # If the CSV can't be removed, as when Excel has it open, the mark isn't taken.
    (work.store.folder / "marks.csv").unlink(missing_ok=True)
    work.store.save_hand_marks(work.record, work.hand)


def _state(work: Work) -> dict[str, Any]:
    """Give what a page's forms should show."""
    forms, waiting = {}, work.waiting()
    for question in work.record.questions:
        mark = work.hand.get(question.name, HandMark(question))
        is_empty = mark == HandMark(mark.given_for)
        forms[question.name] = {
            "points": mark.points,
            "extra": mark.extra,
            "comment": mark.comment,
            "outdated": mark.given_for != question and not is_empty,
            "waiting": question.name in waiting,
            "work": _stamp(question),
            "version": _stamp(work.hand.get(question.name)),
        }
    total = f"{work.total()} / {work.out_of()}"
    return {"forms": forms, "total": f"{len(waiting)} to mark" if waiting else total}


def _stamp(value: Question | HandMark | None) -> str:
    return sha256(ascii(value).encode()).hexdigest()
