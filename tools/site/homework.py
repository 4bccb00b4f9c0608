"""List the assignments on the site, and offer the download that holds them."""

import os
import sys
from pathlib import Path

from sphinx.application import Sphinx

from tools.homework import SAMPLES, HomeworkError
from tools.homework.publish.download import FOLDER, write_download, write_package
from tools.homework.publish.handouts import read_published, unmet_needs
from tools.homework.publish.listing import fill_in_assignments
from tools.published import HOMEWORK_PAGE
from tools.standalone import PACKAGE


def _masters(app: Sphinx) -> Path:
    return Path(app.srcdir, os.environ.get("HOMEWORK", "homework")).absolute()


def check_schedule(app: Sphinx) -> None:
    """Stop at once if a master is missing, and say what comes too late or never."""
    try:
        notes = unmet_needs(_masters(app), app.config.course)
    except HomeworkError as error:
        sys.exit(str(error))
    print(f"The homework comes from {_masters(app)}")
    for note in notes:
        # Not a warning, which would stop the build: the class may know it already.
        print(f"course.yml: {note}", file=sys.stderr)


def list_assignments(app: Sphinx, docname: str, source: list[str]) -> None:
    """Fill in the homework page's table from the masters in use."""
    if docname == HOMEWORK_PAGE:
        assignments = read_published(_masters(app), app.config.course)
        source[0] = fill_in_assignments(source[0], assignments)
        app.env.note_reread()  # The masters can change while the page doesn't.


def offer_download(app: Sphinx, error: Exception | None) -> None:
    """Write the students' zip file, and lecturekit's, beside the pages."""
    if error is None and app.builder.format == "html":
        course = app.config.course
        assignments = read_published(_masters(app), course)
        if _masters(app).resolve() != SAMPLES:  # which the tests rehearse
            # Imported late, since it would add half a second to every build.
            from tools.homework.marking.rehearse import rehearse_all

            rehearse_all(assignments)
        write_download(course, assignments, Path(app.outdir, f"{FOLDER}.zip"))
        write_package(Path(app.outdir, PACKAGE))


def setup(app: Sphinx) -> dict[str, bool]:
    """Connect each step to the build."""
    app.connect("builder-inited", check_schedule)
    app.connect("source-read", list_assignments)
    app.connect("build-finished", offer_download)
    return {"parallel_read_safe": True}
