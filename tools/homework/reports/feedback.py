"""Build a student's feedback page: one file that needs nothing else.

Nothing reaches it but the handout's text, the student's own text and figures, marks,
comments and the messages that `autograde` chose. Printed output and tracebacks are
left out, because any of them may quote a hidden test.
"""

import re
from collections import defaultdict

from jinja2 import Environment, FileSystemLoader
from markupsafe import Markup
from nbformat import NotebookNode
from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers import PythonLexer

from tools.homework.marking.restore import grade_id
from tools.homework.reports.render import TEMPLATES, markdown, mathjax, picture

CODE_STYLE = HtmlFormatter(style="default", nobackground=True)
PAGES = Environment(loader=FileSystemLoader(TEMPLATES), autoescape=True)
PAGES.globals.update(
    code=lambda source: Markup(highlight(source, PythonLexer(), CODE_STYLE)),
    code_style=Markup(CODE_STYLE.get_style_defs(".highlight")),
    grade_id=grade_id,
    markdown=markdown,
    mathjax=mathjax,
    picture=picture,
)


def feedback_page(
    notebook: NotebookNode,
    row: dict[str, str],
    marks: dict[str, tuple[str, str]],
    comments: dict[str, str | None],
) -> str:
    """Render the page.

    Parameters
    ----------
    notebook : NotebookNode
        The submission as it was run.
    row : dict
        Its row of the CSV.
    marks : dict
        Points earned (empty if undecided) and on offer, by cell name.
    comments : dict
        The marker's comments, by cell name.
    """
    problems, heading = defaultdict(list), "Marks"
    for cell in notebook.cells:
        if cell.cell_type == "markdown" and cell.metadata.marking.role == "given":
            heading = [heading, *re.findall(r"(?m)^## +(.+)", cell.source)][-1]
        elif grade_id(cell) in marks:
            problems[heading].append(grade_id(cell))
    return PAGES.get_template("feedback.html").render(
        notebook=notebook,
        row=row,
        marks=marks,
        comments=comments,
        problems=problems.items(),
    )
