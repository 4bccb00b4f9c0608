"""Marking by hand, and reading feedback, in a real browser."""

import io
import signal
from base64 import b64encode
from contextlib import contextmanager

import pytest
from PIL import Image
from playwright.sync_api import expect

from tests.homework import tiny

pytestmark = pytest.mark.slow
expect.set_options(timeout=30_000)

STUDENT = "élève #2 + 50%"
POINTS, COMMENT = "#cell-why [name=points]", "#cell-why [name=comment]"
STATUS = "#cell-why output"
SCRIPT = '<script>document.title = "run"</script>'


@pytest.fixture
def marked(quick):
    picture = io.BytesIO()
    Image.new("RGB", (3000, 100)).save(picture, "png")
    answer = (
        rf"$\R^2$, $\bm{{x}}$ and ${'x + ' * 60}y$ {SCRIPT} ![](photo.png) "
        f"![](data:image/png;base64,{b64encode(picture.getvalue()).decode()})"
    )
    quick.hand_in(f"{STUDENT}/hw1.ipynb", why=answer)
    (quick.handed / STUDENT / "photo.png").write_bytes(picture.getvalue())
    quick.hand_in("über.ipynb")
    (quick.handed / "essay.docx").touch()
    quick.grade()
    return quick


@contextmanager
def formgrader(place, browser):
    with place.start("formgrader", "--no-browser") as server:
        context = browser.new_context()
        try:
            address = next(line for line in server.stdout if "http" in line).split()[-1]

            def open_tab():
                page = context.new_page()
                page.goto(address)
                page.click("tr:has-text('élève') >> text=why")
                page.wait_for_selector("#cell-why mjx-container svg")
                return page

            yield server, open_tab
        finally:
            context.close()
            server.kill()


def enter(page, box, text):
    page.fill(box, text)
    page.locator(box).blur()


def total(place):
    return tiny.read_marks(place.marks)[STUDENT]["total"]


def assert_shown_as_written(page):
    page.wait_for_selector("#cell-why mjx-container svg")
    answer = page.locator("#cell-why .text").first
    assert SCRIPT in answer.inner_text() and page.title() != "run"
    assert not answer.locator("[data-mjx-error], [fill=red]").count()
    widths = answer.locator("img").evaluate_all("all => all.map(i => i.naturalWidth)")
    assert widths == [3000, 3000]
    for box in (answer, page.locator("html")):
        assert box.evaluate("box => box.scrollWidth <= box.clientWidth")


def test_marks_are_checked_and_reach_the_csv_at_once(marked, browser):
    with formgrader(marked, browser) as (server, open_tab):
        page = open_tab()
        assert_shown_as_written(page)
        beside = page.inner_text("#cell-why .model")
        assert "never negative?" in beside and "A zebra knows." in beside

        enter(page, POINTS, "15")
        expect(page.locator(STATUS)).to_contain_text("15 is not a number from 0 to 4")
        assert total(marked) == ""
        for box, text in [(POINTS, "1,5"), (COMMENT, "Très bien")]:
            enter(page, box, text)
            expect(page.locator(STATUS)).to_have_text("Saved")
        assert page.input_value(POINTS) == "1.5"

        server.send_signal(signal.SIGHUP)
        server.wait()
        assert total(marked) == "6.5" and "Très bien" in marked.feedback(STUDENT)
        assert tiny.SECRET not in marked.feedback(STUDENT)
        enter(page, POINTS, "4")
        expect(page.locator(STATUS)).to_contain_text("Not saved. The formgrader has")
    assert marked.grade(seconds=31)[STUDENT]["total"] == "6.5"


def test_two_tabs_never_disagree_in_silence(marked, browser):
    with formgrader(marked, browser) as (_, open_tab):
        first, second, idle = open_tab(), open_tab(), open_tab()
        second.fill(POINTS, "2")
        enter(first, POINTS, "3")
        expect(first.locator(STATUS)).to_have_text("Saved")
        second.locator(POINTS).blur()
        expect(second.locator(STATUS)).to_contain_text("changed in another tab")
        expect(idle.locator(POINTS)).to_have_value("3")
        assert total(marked) == "8"


def test_a_mark_for_changed_work_waits_to_be_confirmed(marked, browser):
    marked.give(STUDENT, "why", 2)
    with formgrader(marked, browser) as (_, open_tab):
        marked.hand_in(f"{STUDENT}/hw1.ipynb", why="$2$nd try")
        marked.grade()
        page = open_tab()
        marked.hand_in(f"{STUDENT}/hw1.ipynb", why="$3$rd try")
        marked.grade()
        page.click("#cell-why button")
        expect(page.locator(STATUS)).to_contain_text("marked again")
        assert total(marked) == ""

        page.on("dialog", lambda dialog: dialog.accept())
        page.reload()
        page.click("#cell-why button")
        expect(page.locator("#total")).to_have_text("7 / 9")
        page.fill(POINTS, "3")
        page.click("#cell-why >> text=Next student")
        expect(page.locator("nav strong")).to_have_text("über")
        assert total(marked) == "8"


def test_the_overview_is_linked_and_no_other_address_is_served(marked, browser):
    with formgrader(marked, browser) as (_, open_tab):
        page = open_tab()
        root = page.url.partition("/work/")[0]
        page.click("text=All students")
        page.click("text=Overview of")
        expect(page.locator(".bar").last).to_have_text("undecided (2)")

        server = root.rpartition("/")[0]
        for address in (server, f"{server}/x/work/hw1/über", f"{root}/work/hw1/..%2Fa"):
            assert page.request.get(address).status == 404
        assert page.request.put(f"{root}/marks/hw1/über", data="[]").status == 400


def test_feedback_on_a_phone_with_no_network(marked, browser):
    with browser.new_page(viewport={"width": 390, "height": 800}) as page:
        events = []
        page.on("request", lambda request: events.append(request.url))
        page.on("pageerror", lambda error: events.append(error))
        page.goto(marked.page(STUDENT).as_uri())
        assert_shown_as_written(page)
        assert len(events) == 1
