"""Build the course that `course.yml` describes, as far as `WEEK` has got."""

import sys
from html import escape
from pathlib import Path
from typing import Any

from sphinx.application import Sphinx
from sphinx.config import Config

from tools.course import Course, CourseError, load
from tools.published import page_text


def _leave_out_withheld(config: Config, course: Course) -> None:
    """Take the pages that aren't published out of the sources and the outline."""
    withheld = {
        name: page.file
        for name, page in course.pages.items()
        if not course.publishes(name)
    }
    config.exclude_patterns = [*config.exclude_patterns, *withheld.values()]
    entries = {*withheld, *withheld.values()}  # _toc.yml may give a file's suffix.
    site_map = config.external_site_map
    for entry in entries.intersection(site_map):
        del site_map[entry]
    for page in site_map.values():
        for part in page.subtrees:
            part.items = [item for item in part.items if str(item) not in entries]
        page.subtrees = [part for part in page.subtrees if part.items]


def follow_course(app: Sphinx, config: Config) -> None:
    """Take the title, the instructor and the list of pages from `course.yml`."""
    try:
        config.course = course = load(Path(app.srcdir))
    except CourseError as error:
        sys.exit(str(error))  # Jupyter Book would bury it under a traceback.
    config.project = config.html_title = course.title
    config.author = course.instructor
    # The whole title stands just below the logo, as the link to the front page.
    brand = escape(course.title.partition(": ")[0])
    if course.instructor:
        brand += f"<br><small>{escape(course.instructor)}</small>"
    config.html_theme_options["logo"]["text"] = brand
    _leave_out_withheld(config, course)


def read_as_published(app: Sphinx, docname: str, source: list[str]) -> None:
    """Give Sphinx only what is published, so that nothing made from it can leak."""
    source[0] = page_text(app.config.course, docname, Path(app.srcdir))


def stop_copying_sources(app: Sphinx) -> None:
    """Keep Sphinx from copying the whole of each notebook to the site."""
    vars(app.builder)["copysource"] = False


def escape_titles(
    app: Sphinx, name: str, template: str, page: dict[str, Any], tree: object
) -> None:
    """Keep a page's titles text."""
    for key in {"root_title", "pagetitle"}.intersection(page):
        page[key] = escape(page[key])  # The theme writes these as they are.


def setup(app: Sphinx) -> dict[str, bool]:
    """Connect each step to the build."""
    app.add_config_value("course", None, "env")  # A change rereads every page.
    app.connect("config-inited", follow_course, priority=910)  # After _toc.yml is read.
    app.connect("builder-inited", stop_copying_sources)
    app.connect("source-read", read_as_published, priority=100)
    app.connect("html-page-context", escape_titles, priority=600)  # After the theme's.
    return {"parallel_read_safe": True}
