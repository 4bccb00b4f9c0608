import functools
import os
import threading
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import PurePosixPath

import pytest

from tests.site.reader import Reader
from tools.course import load
from tools.site import pdf


class QuietHandler(SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass


@pytest.fixture(scope="session")
def served(site):
    """The site's address on this machine, under a sub-path as on GitHub Pages."""
    handler = functools.partial(QuietHandler, directory=site.parent)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/{site.name}/"
        server.shutdown()


@pytest.fixture(scope="session")
def tex():
    """CI fails without XeLaTeX; elsewhere we skip."""
    try:
        pdf.require_tex()
    except SystemExit as missing:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(str(missing))


@pytest.fixture(scope="session")
def left_out():
    """The file names, without suffixes, of the pages that course.yml leaves out."""
    course = load()
    names = [name for name in course.pages if not course.publishes(name)]
    return {PurePosixPath(name).name for name in names}


@pytest.fixture
def visit(browser, site, left_out):
    """Open pages; fail on a script error, or a request that fails or goes outside."""
    faults, contexts = [], []

    def open_page(name, root=None, width=1366, theme="light", on_response=None):
        if PurePosixPath(name.partition(".html")[0]).name in left_out:
            pytest.skip(f"course.yml leaves out {name}")
        root = root or f"{site.as_uri()}/"
        size = {"width": width, "height": 850}
        contexts.append(browser.new_context(viewport=size, color_scheme=theme))
        page = contexts[-1].new_page()

        def refuse(route):
            faults.append(f"outside request: {route.request.url}")
            route.abort()

        def note(kind, detail, is_fault=True):
            if is_fault:
                faults.append(f"{kind}: {detail}")

        page.route(lambda url: not url.startswith(root), refuse)
        page.on("pageerror", lambda error: note("script error", error))
        page.on("console", lambda line: note("log", line.text, line.type == "error"))
        page.on("response", lambda got: note(got.status, got.url, got.status >= 400))
        if on_response:
            page.on("response", on_response)
        page.goto(root + name)
        page.evaluate("async () => { await document.fonts.ready }")
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert faults == []


@pytest.fixture
def read(visit):
    """Open a page of the book on a phone, and take hold of one of its live figures."""

    def open_figure(name, number=0):
        page = visit(f"book/{name}.html", width=390)
        frame = page.locator(".lk-live iframe").nth(number)
        frame.scroll_into_view_if_needed()
        reader = Reader(page, frame.element_handle().content_frame())
        reader.frame.wait_for_selector("[data-readout]")
        return reader

    return open_figure
