"""Read `course.yml`, and say what is published by the week that `WEEK` names."""

import json
import os
import posixpath
import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import yaml
from sphinx_external_toc.parsing import parse_toc_yaml

from tools import ROOT

ADDRESSES = ("repository", "site", "jupyterhub")
SETTINGS = ("title", "instructor", *ADDRESSES, "solutions_delay", "weeks")
NEEDS = re.compile(r"\*\*Needs\*\*(.*?)(?:\.\s|\*\*|\Z)", re.DOTALL)
# A Markdown link to a page. Its words may hold one more level of brackets.
LINK = re.compile(
    r"\[(?P<words>[^][]*(?:\[[^][]*\][^][]*)*)\]"
    r"\((?P<page>[^\s()#]+)\.(?:ipynb|md)(?:[#\s][^()]*)?\)"
)


class CourseError(Exception):
    """A fault in `course.yml` or in `WEEK`, in the instructor's words."""


def linked_page(link: re.Match[str], source: str) -> str:
    """Name the page that a link leads to, given the name of the page that it is on."""
    return posixpath.normpath(posixpath.join(posixpath.dirname(source), link["page"]))


def needs(opening: str, source: str) -> list[str]:
    """List the pages that the "**Needs**" sentence of a page or a master links to."""
    sentence = NEEDS.search(opening)
    links = LINK.finditer(sentence[1] if sentence else "")
    return [linked_page(link, source) for link in links]


@dataclass(frozen=True)
class Page:
    """A page of `_toc.yml`.

    Attributes
    ----------
    file : str
        Its path from the top of the repository.
    title : str
        Its heading, in Markdown.
    needs : list of str
        The pages that a reader must have read first.
    taught : bool
        Whether it waits for its week, as a chapter, a primer and the project do.
    """

    file: str
    title: str
    needs: list[str]
    taught: bool


@dataclass(frozen=True)
class Course:
    """The settings of `course.yml`, and how far the term has got.

    Pages go by Sphinx's names, such as ``book/primer``, and masters by theirs: ``hw1``.

    Attributes
    ----------
    title, instructor, repository, site, jupyterhub : str
        Plain text. All but the title may be empty, and no address ends with a slash.
    solutions_delay : int
        How many weeks a chapter's solutions come after it.
    weeks : list of dict
        Each week's ``chapters`` and ``homework``, as lists of names.
    pages : dict
        Every page of `_toc.yml`, published or not. The front page is first.
    week : int or None
        The last week to publish, or None for the whole course.
    """

    title: str
    instructor: str
    repository: str
    site: str
    jupyterhub: str
    solutions_delay: int
    weeks: list[dict[str, list[str]]]
    pages: dict[str, Page]
    week: int | None

    @property
    def byline(self) -> str:
        """The title and the instructor, for the top of a paper."""
        return " · ".join(filter(None, [self.title, self.instructor]))

    @property
    def schedule(self) -> dict[str, int]:
        """The week of each page and master that has one, in the term's order."""
        return {
            name: number
            for number, week in enumerate(self.weeks, start=1)
            for name in week["chapters"] + week["homework"]
        }

    @property
    def masters(self) -> list[str]:
        """The masters that some week sets, whether or not it has come."""
        return [name for name in self.schedule if name not in self.pages]

    @property
    def left_out(self) -> set[int]:
        """The numbers of the chapters that no week lists."""
        names = map(posixpath.basename, self.pages.keys() - self.schedule.keys())
        return {int(found[0]) for name in names if (found := re.match(r"\d+", name))}

    def publishes(self, name: str) -> bool:
        """Say whether a page or a master is published."""
        if name in self.schedule:
            return self.week is None or self.schedule[name] <= self.week
        return name in self.pages and not self.pages[name].taught

    def solutions_due(self, name: str) -> int | None:
        """Give the week of a page's solutions, if they are still withheld."""
        if self.week is None or name not in self.schedule:
            return None
        due = self.schedule[name] + self.solutions_delay
        return due if due > self.week else None

    def unmet_needs(self, of_masters: dict[str, list[str]]) -> Iterator[str]:
        """Say what each scheduled page or master needs, but doesn't get in time."""
        for name, week in self.schedule.items():
            wanted = self.pages[name].needs if name in self.pages else of_masters[name]
            for need in wanted:
                start = f"{self._label(name)} (week {week}) needs {self._label(need)}"
                if self.schedule.get(need, 0) > week:
                    yield f"{start}, which comes in week {self.schedule[need]}."
                elif need not in self.schedule and not self.publishes(need):
                    yield f"{start}, which no week lists."

    def _label(self, name: str) -> str:
        return f'"{self.pages[name].title}"' if name in self.pages else name


class _TextLoader(yaml.BaseLoader):
    """Read every value as text, so that `08` and `No` stay as they were typed."""

    def construct_mapping(self, node: Any, deep: bool = False) -> dict[Any, Any]:
        """Refuse a repeated key, of which YAML would silently keep the last."""
        keys = [key.value for key, _ in node.value]
        for place, (key, _) in enumerate(node.value):
            if key.value in keys[:place]:
                raise CourseError(
                    f"line {key.start_mark.line + 1} gives {key.value} a second time. "
                    "If a new week begins there, it needs a dash."
                )
        return super().construct_mapping(node, deep)


def _parse(content: bytes) -> Any:
    try:
        return yaml.load(content, _TextLoader)
    except yaml.reader.ReaderError:
        raise CourseError("it isn't plain text. Save it as UTF-8.") from None
    except yaml.MarkedYAMLError as error:
        mark = error.context_mark if "flow" in str(error.context) else None
        line = (mark or error.problem_mark).line + 1
        raise CourseError(
            f"near line {line}: {error.problem}. Indent with spaces, close each "
            'bracket, and put text that has a colon between straight "quotes".'
        ) from None


def _fields(given: Any, known: tuple[str, ...], where: str) -> dict[str, Any]:
    """Check a mapping's keys, and leave those that it lacks empty."""
    choices = ", ".join(f"'{key}: '" for key in known)
    if given and not isinstance(given, dict):
        raise CourseError(f"{where} should have lines that begin {choices}.")
    for key in given or {}:
        if key not in known:
            raise CourseError(f"{where} has '{key}', which is none of {choices}.")
    return dict.fromkeys(known, "") | (given or {})


def _text(value: object, key: str) -> str:
    if not isinstance(value, str):
        raise CourseError(f'{key} should be one piece of text. Put it in "quotes".')
    if key in ADDRESSES and value and not re.fullmatch(r"https?://[^\s<>\"]+", value):
        raise CourseError(f"{key} should be an address that begins with https://.")
    return value.rstrip("/") if key in ADDRESSES else " ".join(value.split())


def spell_out(listed: str) -> list[str]:
    """Split a list at its commas, and spell out a range such as 3-5."""
    entries = []
    for entry in map(str.strip, listed.split(",")):
        span = re.fullmatch(r"(\d{1,3})(?: *[-–] *(\d{1,3}))?", entry)
        numbers = range(int(span[1]), int(span[2] or span[1]) + 1) if span else []
        entries += [str(number) for number in numbers] or [entry]
    return [entry.removesuffix(".ipynb") for entry in entries if entry]


def _entries(value: Any, where: str) -> list[str]:
    """Read a list, with or without its brackets."""
    items = value if isinstance(value, list) else [value]
    if not all(isinstance(item, str) for item in items):
        raise CourseError(f"{where} should be a list, such as [1, 2] or [hw1].")
    return spell_out(",".join(items))


def _weeks(given: object, pages: dict[str, Page]) -> list[dict[str, list[str]]]:
    """Give each week's chapters and homework their full names."""
    if not given or not isinstance(given, list):
        raise CourseError("weeks should be a list, each like '- chapters: [1, 2]'.")
    stems = {posixpath.basename(name): name for name in pages if pages[name].taught}
    short = {re.sub(r"^0*(\d+)-.*", r"\1", stem): name for stem, name in stems.items()}
    names = {"chapters": stems | short, "homework": stems}
    weeks = []
    seen: dict[str, str] = {}
    for number, listed in enumerate(given, start=1):
        where = f"week {number}"
        week = _fields(listed, ("chapters", "homework"), where)
        for key, value in week.items():
            week[key] = []
            for entry in _entries(value, f"{key} in {where}"):
                name = names[key].get(entry, entry)
                if key == "chapters" and name not in pages:
                    raise CourseError(
                        f"{where} lists '{entry}', but the chapters in _toc.yml are "
                        f"{', '.join(short)}."
                    )
                if name in seen:
                    raise CourseError(f"{entry} is in {seen[name]} and in {where}.")
                seen[name] = where
                week[key].append(name)
        weeks.append(week)
    return weeks


def _pages(root: Path) -> dict[str, Page]:
    pages = {}
    for entry in parse_toc_yaml(root / "_toc.yml"):
        files = [entry, f"{entry}.ipynb", f"{entry}.md"]
        file = next((file for file in files if (root / file).is_file()), None)
        if file is None:
            raise CourseError(f"_toc.yml lists {entry}, but there is no such file.")
        name, suffix = posixpath.splitext(file)
        opening = (root / file).read_text(encoding="utf-8-sig")
        if suffix == ".ipynb":
            opening = "".join(json.loads(opening)["cells"][0]["source"])
        heading = re.search(r"^# +(.+)", opening, re.MULTILINE)
        taught = "**Needs**" in opening or posixpath.basename(name)[0].isdigit()
        title = heading[1] if heading else name
        pages[name] = Page(file, title, needs(opening, name), taught)
    return pages


def _settings(content: bytes, pages: dict[str, Page]) -> dict[str, Any]:
    settings = _fields(_parse(content), SETTINGS, "the file")
    for key in ("title", "instructor", *ADDRESSES, "solutions_delay"):
        settings[key] = _text(settings[key], key)
    if not settings["title"]:
        raise CourseError("the course needs a title.")
    delay = settings["solutions_delay"] or "0"
    if not delay.isdecimal():
        raise CourseError(f"solutions_delay is '{delay}', not a number such as 2.")
    weeks = _weeks(settings["weeks"], pages)
    return settings | {"solutions_delay": int(delay), "weeks": weeks}


def load(root: Path = ROOT) -> Course:
    """Read a folder's `course.yml` and `_toc.yml`, and `WEEK` and `SITE_ADDRESS`."""
    pages = _pages(root)
    try:
        settings = _settings((root / "course.yml").read_bytes(), pages)
    except (CourseError, OSError) as error:
        raise CourseError(f"course.yml: {error}") from None
    if not settings["site"]:
        settings["site"] = os.environ.get("SITE_ADDRESS", "").rstrip("/")
    week = os.environ.get("WEEK", "").strip()
    last = len(settings["weeks"]) + settings["solutions_delay"]
    if week and not (week.isdecimal() and int(week) <= last):
        raise CourseError(f"WEEK is '{week}', but should be a number from 0 to {last}.")
    return Course(**settings, pages=pages, week=int(week) if week else None)
