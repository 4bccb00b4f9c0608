"""Render pages, with what students and markers wrote made safe to show."""

import re
from collections.abc import Sequence
from functools import cache, lru_cache
from typing import Any
from urllib.parse import unquote

from bs4 import BeautifulSoup
from jinja2 import Environment, PackageLoader, StrictUndefined
from markdown_it import MarkdownIt
from markdown_it.token import Token
from markupsafe import Markup, escape
from mdit_py_plugins.amsmath import amsmath_plugin
from mdit_py_plugins.dollarmath import dollarmath_plugin
from mdit_py_plugins.texmath import texmath_plugin
from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers import PythonLexer
from turbohtml.clean import Policy, sanitize

from tools.homework.reports.maths import typeset

CODE_STYLE = HtmlFormatter(style="default", nobackground=True)
TAGS = (
    "a b blockquote br center code del div em font h1 h2 h3 h4 h5 h6 hr i img li mark "
    "ol p pre s small span strong sub sup table tbody td th thead tr u ul"
)
# Any other tag is shown as text, so that nothing which was written is hidden.
ALLOWED = Policy(
    tags=frozenset(TAGS.split()),
    attributes={
        "a": frozenset({"href"}),
        "img": frozenset({"src", "alt"}),
        "ol": frozenset({"start"}),
        "span": frozenset({"class"}),
    },
    attribute_values={"span": {"class": frozenset({"maths"})}},
    url_schemes=frozenset({"http", "https", "mailto", "data", "attachment"}),
)
# An HTML parser would take all that follows one of these for its content.
RAW_TEXT_TAG = re.compile(r"(?i)<(?=/?(script|style|textarea|title|iframe|xmp)\b)")
# Longer text is shown as it was typed, since some Markdown takes quadratic time.
MAX_FORMATTED = 30_000
MATHS = [
    "math_inline",
    "math_inline_double",
    "math_block",
    "math_block_eqno",
    "amsmath",
]


def page(template: str, **values: Any) -> str:
    """Fill in one of the files in ``templates``."""
    return _templates().get_template(template).render(values)


@cache
def _templates() -> Environment:
    templates = Environment(
        loader=PackageLoader("tools.homework.reports"),
        autoescape=True,
        trim_blocks=True,
        undefined=StrictUndefined,
    )
    templates.globals.update(markdown=markdown, code=code, output=output)
    templates.globals["code_style"] = Markup(CODE_STYLE.get_style_defs(".highlight"))
    templates.filters["typeset"] = typeset
    templates.filters["points"] = lambda mark: "" if mark is None else f"{mark:g}"
    return templates


def markdown(text: str, pictures: dict | None = None, breaks: bool = False) -> Markup:
    """Render Markdown as JupyterLab does, with no script and no request for anything.

    With `breaks`, each line stays a line, as one expects of a comment box.
    """
    html = _html(text, breaks) if len(text) < 5000 else _html.__wrapped__(text, breaks)
    if "<img" not in html and "<a" not in html:
        return Markup(html)
    soup = BeautifulSoup(html, "html.parser")
    for link in soup.find_all("a"):
        # A question's link to a chapter would lead nowhere from here.
        if not str(link.get("href")).startswith(("http:", "https:", "mailto:")):
            link.unwrap()
    for image in soup.find_all("img"):
        name = str(image.get("src", ""))
        image["src"] = address = (pictures or {}).get(unquote(name), name)
        if not address.startswith("data:image/"):
            notice = soup.new_tag("mark")
            notice.string = f"[The picture {unquote(name)[:200]} was not handed in.]"
            image.replace_with(notice)
    return Markup(str(soup))


@lru_cache(maxsize=500)  # every student's page has the same questions
def _html(text: str, breaks: bool) -> str:
    if len(re.sub(r"data:image/\w+;base64,[\w+/=]+", "", text)) > MAX_FORMATTED:
        return f"<pre>{escape(text)}</pre>"
    return sanitize(RAW_TEXT_TAG.sub("&lt;", _parser(breaks).render(text)), ALLOWED)


@lru_cache(maxsize=100)
def code(source: str) -> Markup:
    """Show Python in colour."""
    if len(source) > MAX_FORMATTED:
        return Markup("<pre>{}</pre>").format(source)
    return Markup(highlight(source, PythonLexer(), CODE_STYLE))


def output(kind: str, content: str) -> Markup:
    """Show what a cell printed or drew."""
    if kind in ("image/png", "image/jpeg"):
        tag = Markup(
            '<img alt="The figure that this cell drew" src="data:{};base64,{}">'
        )
        return tag.format(kind, content)
    if kind in ("text/latex", "text/markdown"):
        return Markup('<div class="text">{}</div>').format(markdown(content))
    style = "error" if kind == "error" else "printed"
    without_colours = re.sub(r"\x1b\[[\d;]*m", "", content)
    return Markup('<pre class="{}">{}</pre>').format(style, without_colours)


@cache
def _parser(breaks: bool) -> MarkdownIt:
    parser = MarkdownIt("commonmark", {"breaks": breaks})
    parser.enable(["table", "strikethrough"])
    parser.use(texmath_plugin, delimiters="brackets")
    parser.use(dollarmath_plugin, double_inline=True, allow_labels=False)
    parser.use(amsmath_plugin)
    for kind in MATHS:
        parser.add_render_rule(kind, _maths)
    return parser


def _maths(_: Any, tokens: Sequence[Token], index: int, *rest: Any) -> str:
    token = tokens[index]
    form = r"\({}\)" if token.type == "math_inline" else r"\[{}\]"
    return f'<span class="maths">{form.format(escape(token.content))}</span>'
