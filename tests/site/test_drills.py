"""Test yourself, revision and the mock exams, as a student uses them."""

import re
import subprocess

import pytest
from playwright.sync_api import expect

from tests.site.test_pages import assert_readable
from tools import ROOT

pytestmark = pytest.mark.slow

CHAPTER, REVISION = "book/patterns/01-residuals.html", "book/reference/revision.html"


def begin(page, label="Ask me a question"):
    page.get_by_role("button", name=label, exact=True).press("Enter")
    expect(page.locator(".question h3")).to_be_focused()
    return page


def residual(page):
    """Work out the answer to chapter 1's first question from the page alone."""
    expect(page.locator(".question h3")).to_have_text("One residual")
    shown = page.locator(".ask mn").all_text_contents()
    slope, intercept, a, c = map(int, shown)
    return c - (slope * a + intercept)


def answer(page, text):
    page.locator(".question input").fill(str(text))
    page.keyboard.press("Enter")
    return page.locator(".question .feedback")


def test_nothing_is_loaded_until_it_is_used(visit, served):
    loaded = []
    page = visit(CHAPTER, served, on_response=lambda got: loaded.append(got.url))
    assert not re.search("drill|questions/|tex-chtml", " ".join(loaded))
    begin(page)
    assert any(url.endswith("questions/1.js") for url in loaded)


def test_right_wrong_and_unreadable_answers_on_a_dark_phone(visit):
    page = begin(visit(CHAPTER, width=390, theme="dark"))
    right = residual(page)
    expect(page.get_by_role("button", name="Check")).to_be_in_viewport()
    expect(answer(page, "about six")).to_contain_text("can’t be read")
    expect(page.locator(".feedback")).to_be_in_viewport()
    typed = f"  {2 * right} / 2 ".replace("-", "−")
    expect(answer(page, typed)).to_have_text("Right.")
    expect(page.locator(".question .note")).to_contain_text("1 of")

    before = page.locator(".ask").inner_html()
    page.get_by_role("button", name="New numbers").click()
    assert page.locator(".ask").inner_html() != before
    expect(answer(page, -residual(page))).to_contain_text("prediction minus the meas")
    expect(answer(page, 999)).to_contain_text("Not right. Try again")
    expect(page.locator(".question .note")).to_contain_text("0 of")
    page.get_by_role("button", name="Hint").click()
    expect(page.locator(".feedback")).to_contain_text("Find the prediction first")
    page.get_by_role("button", name="Show the working").click()
    expect(page.locator(".feedback li mjx-container")).to_have_count(2)
    assert_readable(page)


def test_numbers_are_read_as_people_type_them(visit):
    page = begin(visit(CHAPTER))
    readings = {
        0.75: [
            "0.75",
            "3/4",
            "0,75",
            " .75 ",
            "3 / 4",
            "¾",
            "+0.750",
            "7.5e-1",
            "0,750",
        ],
        -2: ["-2", "−2", "– 2", "-2.", "4/-2", "－２"],
        1.5: ["1 1/2", "1½", "1,5", "1,50"],
        12500: ["12 500", "12,500.0"],
        None: ["", "x", "1/0", "1,500", "1 2", "2²", "1/2/3", "0x10", "75%", "1.2.3"],
    }
    for value, texts in readings.items():
        read = [page.evaluate("text => readNumber(text).value", t) for t in texts]
        assert read == [value] * len(texts)


def test_an_option_is_told_why_it_is_right_or_wrong(visit):
    page = begin(visit(CHAPTER))
    while "add up to zero" not in page.locator(".question h3").inner_text():
        page.get_by_role("button", name="Next question").click()
    for option, reply in [
        ("Half of", "Not right. One large"),
        ("Very little", "Right. Misses"),
    ]:
        page.get_by_role("radio", name=option).check()
        page.get_by_role("button", name="Check").click()
        expect(page.locator(".feedback")).to_contain_text(reply)


def test_revision_mixes_chapters_and_brings_back_what_was_missed(visit, served):
    page = begin(visit(CHAPTER, served))
    answer(page, 999)
    page.goto(served + REVISION)
    page.get_by_role("button", name="Start").click()
    expect(page.get_by_role("alert")).to_have_text("Tick at least one chapter.")
    for chapter in page.locator(".drill input").all():
        chapter.check()
    begin(page, "Start")
    expect(page.locator(".question")).to_contain_text("One residualYou missed this")
    answer(page, 999)
    titles = []
    for _ in range(3):
        page.get_by_role("button", name="Next question").click()
        titles.append(page.locator(".question h3").inner_text())
    assert titles.index("One residual") == 2


def test_it_works_without_storage(visit):
    page = visit(CHAPTER)
    page.evaluate(
        "Object.defineProperty(window, 'localStorage', {get() { throw Error() }}) && 0"
    )
    expect(answer(page, residual(begin(page)))).to_have_text("Right.")
    expect(page.locator(".question .note")).to_contain_text("1 of")


def test_every_question_is_typeset_and_fits_a_phone(visit):
    page = visit(REVISION, width=390)
    for chapter in page.locator(".drill input").all():
        chapter.check()
    begin(page, "Start")
    faults = page.evaluate("""() => {
        const card = document.querySelector('.question'), faults = [];
        const press = (name) => [...card.querySelectorAll('button')]
            .find(button => button.textContent.startsWith(name)).click();
        for (const _ of Object.values(questionBank).flat()) {
            press('Hint');
            if (card.querySelector('mjx-merror, mjx-mtext[style*=red]')
                || card.scrollWidth > card.clientWidth)
                faults.push(card.querySelector('h3').textContent);
            press('Next');
        }
        return faults;
    }""")
    assert faults == []


def printed_pages(page, paper, path):
    page.pdf(path=path, format=paper)
    return subprocess.check_output(["pdftotext", path, "-"], text=True).split("\f")[:-1]


@pytest.mark.parametrize("paper", ["A4", "Letter"])
def test_a_mock_exam_prints_with_no_question_split(visit, paper, tmp_path):
    pages = printed_pages(visit("questions/mock-1.html"), paper, tmp_path / "exam.pdf")
    for number, text in enumerate(pages, 1):
        assert f"Page {number} of {len(pages)}" in text
        assert text.count("Answer exactly") == len(re.findall(r"(?m)^Answer$", text))


@pytest.mark.parametrize("paper", ["A4", "Letter"])
def test_the_formula_sheet_is_two_pages(visit, paper, tmp_path, left_out):
    page = visit("questions/formulas.html", width=720)
    pages = len(printed_pages(page, paper, tmp_path / "sheet.pdf"))
    assert pages == 2 or (left_out and pages == 1)
    too_wide = (
        "all => all.filter(e => e.scrollWidth > e.clientWidth).map(e => e.innerText)"
    )
    assert page.locator("dl > div").evaluate_all(too_wide) == []


def test_an_exam_never_reaches_the_site(site):
    assert not (ROOT / "_build" / "exam").is_relative_to(site)
    assert [*site.rglob("paper-*"), *site.rglob("key-*"), *site.rglob("*.py")] == []
