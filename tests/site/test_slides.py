"""Every deck in a browser: nothing overflows or is too small, and it all works."""

import subprocess

import pytest
from playwright.sync_api import expect

from tools import ROOT
from tools.slides.decks import read

pytestmark = pytest.mark.slow

DECKS = sorted((ROOT / "slides").glob("*.md"))
FAULTS = (ROOT / "tests/site/slide_faults.js").read_text(encoding="utf-8")


@pytest.fixture
def present(visit):
    def open_deck(name, query=""):
        page = visit(f"slides/{name}.html{query}", width=1280)
        page.wait_for_function("Reveal.isReady()")
        return page

    return open_deck


@pytest.mark.parametrize("deck", DECKS, ids=lambda deck: deck.stem)
def test_every_slide_fits_a_wide_screen_and_a_square_one(present, deck):
    page = present(deck.stem)
    for width, height in [(1280, 720), (1024, 768)]:
        page.set_viewport_size({"width": width, "height": height})
        assert page.evaluate(FAULTS) == []


def test_a_slide_that_overflows_is_found(present):
    page = present(DECKS[0].stem)
    page.locator(".text").first.evaluate("text => text.append('word '.repeat(400))")
    assert "overflows" in page.evaluate(FAULTS)[0]


def go_to(page, selector):
    find = "each => Reveal.slide(Reveal.getIndices(each.closest('section')).h)"
    page.locator(selector).first.evaluate(find)
    return page.locator("section.present")


def test_a_derivation_and_a_vote_wait_for_the_lecturer(present):
    page = present("07-calculus")
    step = go_to(page, ".equations .fragment").locator(".fragment").nth(1)
    expect(step).to_be_hidden()
    page.keyboard.press("Space")
    expect(step).to_be_visible()
    answer = go_to(page, ".vote").locator(".right")
    expect(answer).to_have_css("outline-style", "none")
    page.keyboard.press("Space")
    expect(answer).to_have_css("outline-style", "solid")


def test_a_live_figure_moves_and_the_clicker_still_turns_the_page(present):
    page = present("09-fourier")
    frame = go_to(page, ".live").frame_locator("iframe")
    place = page.evaluate("Reveal.getIndices().h")
    before = frame.locator(".readout").inner_text()
    frame.locator("input[type=range]").press("ArrowRight")
    assert frame.locator(".readout").inner_text() != before
    page.keyboard.press("PageDown")
    assert page.evaluate("Reveal.getIndices().h") == place + 1


def test_the_speaker_sees_the_notes(present):
    page = present(DECKS[0].stem)
    page.keyboard.press("Space")
    with page.expect_popup() as opened:
        page.keyboard.press("s")
    minutes = read(DECKS[0])[0].minutes
    expect(opened.value.locator(".speaker-controls-notes")).to_contain_text(
        f"{minutes} min."
    )


def test_a_deck_prints_a_slide_to_a_page(present, tmp_path):
    page = present(DECKS[0].stem, "?print-pdf")
    page.wait_for_selector(".pdf-page")
    page.pdf(path=tmp_path / "deck.pdf", prefer_css_page_size=True)
    text = subprocess.check_output(["pdftotext", tmp_path / "deck.pdf", "-"], text=True)
    assert text.count("\f") == len(read(DECKS[0])) + 1


def test_a_chapter_links_to_its_deck(visit):
    page = visit("book/patterns/07-calculus.html")
    page.get_by_role("link", name="Slides for this chapter").click()
    expect(page.locator("section.present h1")).to_contain_text("7.")
