"""Open nbgrader's own pages for marking by hand."""

from contextlib import chdir, closing
from pathlib import Path

from jinja2 import pass_context
from jinja2.runtime import Context
from jupyter_server.serverapp import ServerApp

from tools.homework import HomeworkError
from tools.homework.marking.store import Store
from tools.homework.reports.render import TEMPLATES, markdown, mathjax
from tools.homework.reports.table import write_reports


def formgrader(marks: Path, server_options: list[str]) -> None:
    """Serve the formgrader until Ctrl-C, then bring the CSV and feedback up to date."""
    marks = marks.resolve()
    if not (marks / "gradebook.db").exists():
        raise HomeworkError(f"There is no gradebook in {marks}. Run make grade first.")
    # We use no exchange, but nbgrader complains at every page if it has none.
    (marks / "nbgrader_config.py").write_text('c.Exchange.root = "source"\n')
    # nbgrader takes the current folder for the course.
    with chdir(marks):
        server = ServerApp.instance(
            root_dir=str(marks), default_url="/formgrader/gradebook", open_browser=True
        )
        server.initialize(["-y", *server_options])
        # Show students' HTML as text, and typeset maths with no network.
        exporter = server.web_app.settings["nbgrader_exporter"]
        exporter.template_paths = [str(TEMPLATES), *exporter.template_paths]
        exporter.filters = {
            "markdown2html": _cell_markdown,
            "offline_mathjax": lambda _: mathjax(),
        }
        print("Press Ctrl-C here when you have finished marking.", flush=True)
        server.start()
    with closing(Store(marks)) as store:
        print(write_reports(store))


@pass_context
def _cell_markdown(context: Context, source: str) -> str:
    return str(markdown(source, context.get("cell", {}).get("attachments")))
