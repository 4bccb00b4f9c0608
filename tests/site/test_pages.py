"""Every page of the built site, as a browser shows it."""

import gzip
import re
from urllib.parse import unquote, urlsplit

import pytest
from axe_playwright_python.sync_playwright import Axe
from bs4 import BeautifulSoup
from playwright.sync_api import expect

from tools.course import load
from tools.published import page_text
from tools.site.drills import chapter_number
from tools.standalone import standalone

pytestmark = pytest.mark.slow

COURSE = load()
PUBLISHED = [name for name in COURSE.pages if COURSE.publishes(name)]
PAGES = [f"{name}.html" for name in PUBLISHED]
CHAPTER = "book/patterns/07-calculus.html"

OPEN_FOLDS = "document.querySelectorAll('article details').forEach(d => d.open = true)"
UNTYPESET = """[...document.querySelectorAll('article .math')]
    .filter(m => !m.querySelector('mjx-container')
        || m.querySelector('mjx-merror, mjx-mtext[style*=red]'))
    .map(m => m.textContent)"""
# Whatever reaches past the screen's edge, unless it scrolls in a box of its own.
STICKING_OUT = """[...document.querySelectorAll('article *:not(.math *, pre *)')]
    .filter(element => {
        if (element.getBoundingClientRect().right <= innerWidth + 1) return false;
        for (let box = element; box.tagName != 'ARTICLE'; box = box.parentElement)
            if (getComputedStyle(box.parentElement).overflowX == 'auto') return false;
        return true;
    }).map(element => element.outerHTML.slice(0, 80))"""


def serious_findings(page):
    ours = {"include": ["article"], "exclude": ["mjx-container", "iframe"]}
    options = {"resultTypes": ["violations"], "preload": False}
    found = Axe().run(page, ours, options).response
    return [
        (finding["id"], node["html"][:120])
        for finding in found["violations"]
        for node in finding["nodes"]
        if finding["impact"] in ("serious", "critical")
    ]


def assert_readable(page):
    page.evaluate(OPEN_FOLDS)
    assert page.evaluate(UNTYPESET) == []
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    assert page.evaluate(STICKING_OUT) == []
    assert serious_findings(page) == []


@pytest.mark.parametrize("name", PAGES)
def test_page_from_a_folder_on_a_dark_phone(visit, name):
    page = visit(name, width=390, theme="dark")
    expect(page.locator("html")).to_have_attribute("data-theme", "dark")
    assert_readable(page)


@pytest.mark.parametrize("name", PAGES)
def test_page_under_a_sub_path_on_a_light_desktop(visit, served, name):
    responses = []
    page = visit(name, served, on_response=lambda got: responses.append(got))
    assert_readable(page)
    assert sum(len(gzip.compress(got.body(), 6)) for got in responses) < 1_500_000


@pytest.fixture(scope="module")
def soups(site):
    return {
        (site / name).resolve(): BeautifulSoup(
            (site / name).read_bytes(), "html.parser"
        )
        for name in PAGES
    }


def test_every_internal_link_arrives(soups):
    anchors = {
        path: {"", *(tag["id"] for tag in soup.select("[id]"))}
        for path, soup in soups.items()
    }
    broken = []
    for path, soup in soups.items():
        for link in soup.select("a[href]"):
            url = urlsplit(link["href"])
            if not url.scheme:
                target = (path.parent / unquote(url.path or path.name)).resolve()
                known = anchors.get(target, {""})
                if not target.is_file() or unquote(url.fragment) not in known:
                    broken.append((path.name, link["href"]))
    assert broken == []


def test_every_picture_is_described_and_captioned(soups):
    pictures = [each for soup in soups.values() for each in soup.select("article img")]
    assert len(pictures) >= 3 * sum(bool(chapter_number(name)) for name in PUBLISHED)
    for picture in pictures:
        assert len(picture["alt"].split()) >= 6, picture["src"]
        assert picture.parent.select_one("figcaption"), picture["alt"]


def test_no_maths_or_markup_is_left_in_the_prose(soups):
    for path, soup in soups.items():
        for text in soup.article.find_all(
            string=re.compile(r"\$|\\[a-z]{3}|\*\*|\]\(")
        ):
            literal = text.find_parent(["pre", "code", "dt", "style"])
            computed = text.find_parent(class_=["math", "dataframe"])
            assert literal or computed, (path.name, text)


def test_a_page_downloads_as_it_is_published(soups, site):
    for name in PUBLISHED:
        file, text = COURSE.pages[name].file, page_text(COURSE, name)
        text = standalone(text, name, COURSE) if file.endswith(".ipynb") else text
        assert (site / "_sources" / file).read_text("utf-8") == text
        page = soups[(site / f"{name}.html").resolve()]
        assert file in page.select_one(".btn-download-source-button")["onclick"]


def test_every_page_credits_the_lectures(soups):
    for soup in soups.values():
        assert "Stanley Chan" in soup.select_one(".bd-footer-content").text


def test_the_root_leads_to_the_front_page(visit, served):
    page = visit("search.html", served)
    page.goto(served)
    expect(page.locator(".bd-article h1")).to_contain_text(COURSE.title)


def test_the_menu_opens_on_a_phone(visit):
    page = visit(CHAPTER, width=390)
    page.locator("button.primary-toggle:visible").click()
    page.get_by_role("link", name="9. Fourier series").click()
    expect(page.locator(".bd-article h1")).to_contain_text("Fourier series")


def test_a_solution_stays_folded_until_asked_for(visit):
    solution = visit(CHAPTER).locator("details.solution").first
    expect(solution.locator(".cell").first).to_be_hidden()
    solution.get_by_text("Solution", exact=True).click()
    expect(solution.locator(".cell").first).to_be_visible()
