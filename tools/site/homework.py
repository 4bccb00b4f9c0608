"""List the assignments on the site, and offer the download that holds them."""

import os
from pathlib import Path

from sphinx.application import Sphinx

from tools.homework import SAMPLES
from tools.homework.marking.rehearse import rehearse_all
from tools.homework.publish.download import FOLDER, write_download
from tools.homework.publish.handouts import read_published
from tools.homework.publish.listing import fill_in_assignments

PAGE = "book/reference/homework"


def _masters(app: Sphinx) -> Path:
    return Path(app.srcdir, os.environ.get("HOMEWORK", "homework")).absolute()


def list_assignments(app: Sphinx, docname: str, source: list[str]) -> None:
    """Fill in the homework page's table from the masters in use."""
    if docname == PAGE:
        source[0] = fill_in_assignments(source[0], read_published(_masters(app)))
        app.env.note_reread()  # The masters can change while the page doesn't.


def offer_download(app: Sphinx, error: Exception | None) -> None:
    """Write the students' zip file beside the pages."""
    if error is None and app.builder.format == "html":
        assignments = read_published(_masters(app))
        if _masters(app).resolve() != SAMPLES:  # which the tests rehearse
            rehearse_all(assignments)
        write_download(assignments, Path(app.outdir, f"{FOLDER}.zip"))


def setup(app: Sphinx) -> dict[str, bool]:
    """Connect both steps to the build."""
    app.connect("source-read", list_assignments)
    app.connect("build-finished", offer_download)
    return {"parallel_read_safe": True}
