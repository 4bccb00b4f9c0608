"""Put the question bank on the site: "Test yourself", revision and the mock exams.

Each chapter's questions are a script of their own, since a page opened from a folder
can load a script but can't fetch. `static/drill.js` loads one only when it is used.
"""

import json
import re
import shutil
from html import escape
from pathlib import Path
from posixpath import basename

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment
from sphinx.util.osutil import relative_uri

from tools.digest import digest
from tools.questions import bank, exam
from tools.questions.kinds import Choice, Numeric
from tools.site import maths
from tools.site.freshness import fingerprint

REVISION = "book/reference/revision"
FOLDER = "questions"
TOOLS = Path(__file__).parents[1]


def chapter_number(docname: str) -> int | None:
    """Return the number that a chapter's file name starts with."""
    numbered = re.match(r"\d+", basename(docname))
    return int(numbered[0]) if numbered else None


def _parts(env: BuildEnvironment) -> list[tuple[str, dict[int, str]]]:
    """List each published part's caption, with its chapters' numbers and titles."""
    parts = []
    for part in env.config.external_site_map.root.subtrees:
        pages = {chapter_number(name): name for name in part.files()}
        titles = {k: env.titles[name].astext() for k, name in pages.items() if k}
        parts.append((part.caption, titles))
    return [(caption, titles) for caption, titles in parts if titles]


def _html(text: str) -> nodes.raw:
    return nodes.raw("", text, format="html")


def _starter(docname: str, choices: str, label: str) -> nodes.raw:
    """Return the form that loads the drill's script when it is first submitted."""
    root = relative_uri(docname, "index").removesuffix("index")
    load = (
        "event.preventDefault(); this.onsubmit = null; document.head.append("
        "Object.assign(document.createElement('script'), "
        f"{{src: '{root}_static/drill.js'}}))"
    )
    return _html(
        f'<div class="drill" data-root="{root}"><form onsubmit="{load}">{choices}'
        f"<button>{label}</button></form></div>"
    )


def place_drills(app: Sphinx, doctree: nodes.document, docname: str) -> None:
    """Fill in the sections that a page leaves for its questions."""
    if app.builder.format != "html":
        return
    sections = {each[0].astext(): each for each in doctree.findall(nodes.section)}
    if (number := chapter_number(docname)) and "Test yourself" in sections:
        field = f'<input type="hidden" name="chapter" value="{number}">'
        sections["Test yourself"] += _starter(docname, field, "Ask me a question")
    if docname != REVISION:
        return
    boxes, papers = "", ""
    for count, (caption, titles) in enumerate(_parts(app.env), 1):
        boxes += f"<fieldset><legend>{escape(caption)}</legend>"
        for number, title in titles.items():
            box = f'<input type="checkbox" name="chapter" value="{number}">'
            boxes += f"<label>{box} {escape(title)}</label>"
        boxes += "</fieldset>"
        address = relative_uri(docname, f"{FOLDER}/mock-{count}")
        papers += (
            f'<li>{escape(caption)}: <a href="{address}.html">the paper</a>, '
            f'and <a href="{address}-key.html">its key</a></li>'
        )
    sections["Mixed questions"] += _starter(docname, boxes, "Start")
    sheet = relative_uri(docname, f"{FOLDER}/formulas.html")
    sections["The formula sheet"] += _html(
        f'<p><a href="{sheet}">Open the sheet</a></p>'
    )
    sections["Mock exams"] += _html(f"<ul>{papers}</ul>")


def _for_browser(variant: Numeric | Choice) -> dict[str, object]:
    block, inline = maths.PLAIN_MARKDOWN.render, maths.PLAIN_MARKDOWN.renderInline
    shown: dict[str, object] = {"ask": block(variant.ask), "hint": inline(variant.hint)}
    if variant.draw:
        shown |= {"picture": bank.picture(variant), "alt": variant.alt}
    if isinstance(variant, Choice):
        options = bank.options(variant, "site")
        shown["options"] = [(inline(a), inline(why), ok) for a, why, ok in options]
        return shown
    return shown | {
        "answer": float(variant.answer),
        "tolerance": variant.tolerance,
        "precision": variant.precision,
        "working": [inline(step) for step in variant.working],
        "mistakes": [(float(v), inline(why)) for why, v in variant.mistakes.items()],
    }


def _script(number: int, questions: list[bank.Question]) -> str:
    shown = [
        {
            "id": f"{number} {question.name}",
            "title": question.title,
            "variants": [_for_browser(variant) for variant in question.published],
        }
        for question in questions
    ]
    return f"questionBank[{number}] = {json.dumps(shown)};"


def write_questions(app: Sphinx, error: Exception | None) -> None:
    """Write the published chapters' questions, and a mock exam for each part."""
    if error or app.builder.format != "html":
        return
    folder, source = Path(app.outdir, FOLDER), Path(app.srcdir, "questions")
    parts, byline = _parts(app.env), app.config.course.byline
    # Drawing takes seconds, so it is done again only when what it depends on changes.
    inputs = [digest(source), fingerprint(Path(app.srcdir)), digest(TOOLS), parts]
    stamp = Path(app.doctreedir, "questions.json")
    if folder.exists() and stamp.exists() and stamp.read_text() == json.dumps(inputs):
        return
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir()
    pages = {}
    for count, (caption, titles) in enumerate(parts, 1):
        questions = bank.load(source, set(titles))
        for number in titles:
            own = [each for each in questions if each.chapter == number]
            pages[f"{number}.js"] = _script(number, own)
        paper = [(each, each.published[-1]) for each in exam.choose(questions, "mock")]
        for ending, key in [("", False), ("-key", True)]:
            pages[f"mock-{count}{ending}.html"] = exam.render(
                paper, f"Mock exam. {caption}", "", key, "../_static/mathjax", byline
            )
    for name, text in pages.items():
        (folder / name).write_text(text, encoding="utf-8")
    shutil.copy(
        maths.MATHJAX / "tex-chtml-full.js", Path(app.outdir, "_static", "mathjax")
    )
    stamp.write_text(json.dumps(inputs))


def setup(app: Sphinx) -> dict[str, bool]:
    """Connect both steps to the build."""
    app.connect("doctree-resolved", place_drills)
    app.connect("build-finished", write_questions)
    return {"parallel_read_safe": True}
