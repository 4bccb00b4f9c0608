"""What course.yml means, and what a page keeps when only some weeks are published."""

import json
import posixpath
from dataclasses import replace

import pytest
from bs4 import BeautifulSoup
from hypothesis import given, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt
from mdit_py_plugins.dollarmath import dollarmath_plugin

from tests.term import TINY_WEEKS, real_course, write_tiny_book
from tools import ROOT
from tools.course import CourseError, load
from tools.published import as_markdown, page_text

ONE, TWO, THREE = "book/01-aardvark", "book/02-badger", "book/03-cheetah"
CLEAN = f"title: Tiny\n{TINY_WEEKS}"
MARKDOWN = MarkdownIt().enable("table").use(dollarmath_plugin)


@pytest.fixture
def read(tmp_path, monkeypatch):
    write_tiny_book(tmp_path)

    def read_course(text=CLEAN, week="", encoding="utf-8"):
        monkeypatch.setenv("WEEK", week)
        (tmp_path / "course.yml").write_bytes(text.encode(encoding))
        return load(tmp_path)

    return read_course


def shown(course, name, root):
    text = page_text(course, name, root)
    if course.pages[name].file.endswith(".ipynb"):
        cells = [c for c in json.loads(text)["cells"] if c["cell_type"] == "markdown"]
        text = "\n\n".join("".join(cell["source"]) for cell in cells)
    return BeautifulSoup(MARKDOWN.render(text), "html.parser")


@pytest.mark.parametrize(
    ("old", "new", "encoding"),
    [
        ("\n", "\r\n", "utf-8-sig"),
        ("\n", " \n", "utf-16"),
        ("[1]", "01", "utf-8"),
        ("[2]", "[2-2,]", "utf-8"),
        ("[2]", "\n      - 02-badger.ipynb\n    homework:", "utf-8"),
        ("[hw1]", "hw1.ipynb", "utf-8"),
        ("weeks:", "instructor:\nsite: ''\nweeks:", "utf-8"),
    ],
)
def test_other_ways_of_typing_it_mean_the_same(read, old, new, encoding):
    assert read(CLEAN.replace(old, new), encoding=encoding) == read()


def test_a_range_and_a_week_off(read):
    course = read("title: No\nweeks:\n- chapters: 1–2\n-\n- chapters: 3")
    assert (course.title, course.schedule) == ("No", {ONE: 1, TWO: 1, THREE: 3})


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("Tiny", "STAT 302: Regression", "line 1.*colon"),
        ("Tiny", "", "needs a title"),
        ("Tiny", "[A, B]", "title should be one piece of text"),
        ("Tiny", "Régression", "UTF-8"),
        ("title", "Title", "'Title', which is none of"),
        ("weeks:", "solution_delay: 1\nweeks:", "'solution_delay'.*solutions_delay"),
        ("weeks:", "solutions_delay: 2 weeks\nweeks:", "'2 weeks', not a number"),
        ("weeks:", "site: example.org\nweeks:", "site should be an address"),
        ("  - chapters: [2]", "    chapters: [2]", "line 5 .* needs a dash"),
        ("  - chapters: [2]", "\t- chapters: [2]", "line 5.*spaces"),
        ("chapters: [2]", "chapters:[2]", "week 2 should have lines"),
        ("chapters: [2]", "chapter: [2]", "week 2 has 'chapter'"),
        ("[2]", "[2", "line 5.*bracket"),
        ("[2]", "[4]", "week 2 lists '4', but .* are 1, 2, 3"),
        ("[2]", "[1, 2]", "1 is in week 1 and in week 2"),
        ("[2]", "[[2]]", "chapters in week 2 should be a list"),
        ("[hw2]", "[hw1]", "hw1 is in week 1 and in week 3"),
        (TINY_WEEKS, "weeks: 12", "weeks should be a list"),
    ],
)
def test_a_slip_is_named(read, old, new, cause):
    with pytest.raises(CourseError, match=f"^course.yml: .*{cause}"):
        read(CLEAN.replace(old, new), encoding="cp1252")


@pytest.mark.parametrize("week", ["three", "2.5", "-1", "1-2", "4"])
def test_a_week_that_the_term_lacks_is_refused(read, week):
    with pytest.raises(CourseError, match="from 0 to 3"):
        read(week=week)


def test_a_week_publishes_so_far_and_no_further(read):
    def published(week):
        names = [ONE, "hw1", TWO, THREE, "hw2", "midterm", "book/reference/homework"]
        return [int(read(week=week).publishes(name)) for name in names]

    assert published("0") == [0, 0, 0, 0, 0, 0, 1]
    assert published("2") == [1, 1, 1, 0, 0, 0, 1]
    assert published("3") == published("") == [1, 1, 1, 1, 1, 0, 1]


def test_solutions_follow_their_chapter_by_the_delay(read, tmp_path):
    def text(name, week):
        return page_text(read(f"solutions_delay: 1\n{CLEAN}", week), name, tmp_path)

    withheld = text(TWO, "2")
    assert "badgersolution" not in withheld and "print" not in withheld
    for kept in ("badgertext", "Spell it", "comes out in week 3", "Test yourself"):
        assert kept in withheld
    assert "aardvarksolution" in text(ONE, "2")
    assert "cheetahsolution" in text(THREE, "4")
    assert text(THREE, "") == (tmp_path / f"{THREE}.ipynb").read_text()


def test_what_is_needed_too_soon_or_dropped_is_named(read):
    def unmet(weeks, hw1=()):
        return list(read(f"title: T\nweeks: {weeks}").unmet_needs({"hw1": hw1}))

    assert unmet("[chapters: 1, chapters: 2]") == []
    assert unmet("[chapters: 1, chapters: 3]") == [
        '"3. Chapter" (week 2) needs "2. Chapter", which no week lists.'
    ]
    assert unmet("[homework: hw1, chapters: 1]", [ONE]) == [
        'hw1 (week 1) needs "1. Chapter", which comes in week 2.'
    ]


def test_the_front_page_omits_a_dropped_chapter_but_not_a_later_one(read, tmp_path):
    page = shown(read(week="1"), "book/index", tmp_path)
    assert [item.text for item in page("li")] == ["One: a.", "Two: b.", "Three: c."]
    assert [link.text for link in page("a")] == ["One"]
    page = shown(read("title: T\nweeks: [chapters: 2]"), "book/index", tmp_path)
    assert (page.ol["start"], page.ol.text.strip()) == ("2", "Two: b.")
    assert "Late" not in page.text


def test_the_schedule_has_every_week_and_links_those_that_have_come(read, tmp_path):
    page = shown(read(week="1"), "book/reference/schedule", tmp_path)
    assert [[cell.text for cell in row("td")] for row in page.tbody("tr")] == [
        ["1", "1. Chapter", "hw1"],
        ["2", "2. Chapter", ""],
        ["3", "3. Chapter", "hw2"],
    ]
    assert [a["href"] for a in page("a")] == ["../01-aardvark.ipynb", "homework.md"]


@settings(derandomize=True, deadline=None, max_examples=200)
@given(st.text("ab1 \\`*_{}[]()<>#|$&~!;:.-/", min_size=1).filter(str.strip))
def test_a_title_stays_text(title):
    page = BeautifulSoup(MARKDOWN.render(f"# {as_markdown(title)}"), "html.parser")
    assert page.h1.contents == [title.strip()]


def test_no_page_of_the_real_book_links_ahead_or_shows_a_withheld_solution():
    course = real_course(solutions_delay=1)
    for name, page in course.pages.items():
        now = replace(course, week=course.schedule.get(name, 0))
        html = shown(now, name, ROOT)
        for link in html("a", href=True):
            file = posixpath.join(posixpath.dirname(name), link["href"].split("#")[0])
            target = posixpath.splitext(posixpath.normpath(file))[0]
            assert target not in course.pages or now.publishes(target), (name, target)
        for heading in html("h4", string="Solution") if page.taught else []:
            notice = heading.find_next_sibling()
            assert notice.text.startswith("This solution comes out")
            after = notice.find_next_sibling()
            assert after is None or after.name in ("h2", "h3")
