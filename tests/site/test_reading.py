"""Opening, following a link, going Back and printing."""

import re
import subprocess

import pytest
from playwright.sync_api import expect

from tests.site.reader import slide

pytestmark = pytest.mark.slow

CHAPTER = "book/patterns/07-calculus.html"


def test_a_page_loads_only_what_it_shows(visit, served):
    loaded = []
    page = visit(CHAPTER, served, on_response=lambda got: loaded.append(got.url))
    assert not re.search(r"mathjax.*\.js|sections\.js|webfonts/", " ".join(loaded))
    assert sum(".png" in url for url in loaded) < page.locator("figure img").count()


def test_maths_needs_no_script_and_can_be_read_aloud(browser, site):
    page = browser.new_page(java_script_enabled=False)
    page.goto((site / CHAPTER).as_uri())
    formula = page.locator("#eq-12-24")
    expect(formula.locator("mjx-mfrac")).to_be_visible()
    expect(formula.locator("mjx-assistive-mml math mfrac")).to_have_count(1)
    page.close()


@pytest.mark.parametrize("width", [390, 1366])
def test_a_mention_of_an_equation_is_a_link_that_lands(visit, width):
    page = visit("book/examples/08-line-fitting.html", width=width)
    page.get_by_role("link", name=re.compile(r"[Ee]quation 12\.(29|30)")).first.click()
    page.wait_for_url(re.compile("07-calculus"))
    page.wait_for_timeout(500)  # for the live figure above it to take its size
    assert 0 <= page.locator(":target").bounding_box()["y"] < 200


def test_back_keeps_folds_open_and_a_slider_with_its_picture(read):
    reader = read("examples/09-fourier")
    page = reader.page
    slide(reader, "End")
    solution = page.locator("details.solution").first
    solution.locator("summary").first.click()
    page.wait_for_function("history.state?.folds.includes(true)")
    page.locator("a.right-next").click()
    page.go_back()
    expect(solution).to_have_attribute("open", "")
    frame = page.frames[1]
    frame.wait_for_selector("[data-readout]")
    shown = frame.locator(".readout").inner_text()
    frame.locator("input").dispatch_event("input")
    assert frame.locator(".readout").inner_text() == shown


def test_the_list_of_sections_closes_on_a_phone(visit):
    page = visit(CHAPTER, width=390)
    page.locator("button.secondary-toggle:visible").click()
    page.locator("dialog[open]").get_by_role("link", name="Summary").click()
    expect(page.locator("dialog[open]")).to_have_count(0)
    expect(page.locator("#summary > h2")).to_be_in_viewport()


def test_a_dark_page_prints_whole_in_black(visit, tmp_path):
    page = visit("book/practice/23-your-data.html", theme="dark")
    page.pdf(path=tmp_path / "page.pdf", format="A4")
    text = subprocess.check_output(["pdftotext", "-raw", tmp_path / "page.pdf", "-"])
    printed = re.sub(r"\s", "", text.decode())
    shown = page.locator(".cell:not(.tag_hide-input) .cell_input pre")
    lines = [line for code in shown.all_text_contents() for line in code.splitlines()]
    assert [line for line in lines if re.sub(r"\s", "", line) not in printed] == []
    assert "Showthecode" not in printed
    expect(page.locator("html")).to_have_attribute("data-theme", "dark")

    page.emulate_media(media="print")
    expect(page.locator("html")).to_have_attribute("data-theme", "light")
    for part in ("section > p", "figcaption", ".highlight .s2"):
        expect(page.locator(f"article {part}").first).to_have_css(
            "color", "rgb(0, 0, 0)"
        )
