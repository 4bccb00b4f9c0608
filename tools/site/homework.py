"""List the assignments on the site, and offer the download that holds them."""

import os
from pathlib import Path

from sphinx.application import Sphinx

from tools.homework.publish.download import FOLDER, write_download
from tools.homework.publish.listing import fill_in_assignments

PAGE = "book/reference/homework"


def _masters(app: Sphinx) -> Path:
    return Path(app.srcdir, os.environ.get("HOMEWORK", "homework")).absolute()


def list_assignments(app: Sphinx, docname: str, source: list[str]) -> None:
    """Fill in the homework page's table from the masters in use."""
    if docname == PAGE:
        source[0] = fill_in_assignments(source[0], _masters(app))
        app.env.note_reread()  # The masters can change while the page doesn't.


def offer_download(app: Sphinx, error: Exception | None) -> None:
    """Write the students' zip file beside the pages."""
    if error is None and app.builder.format == "html":
        write_download(_masters(app), Path(app.outdir, f"{FOLDER}.zip"))


def setup(app: Sphinx) -> dict[str, bool]:
    """Connect both steps to the build."""
    app.connect("source-read", list_assignments)
    app.connect("build-finished", offer_download)
    return {"parallel_read_safe": True}
