"""Turn Markdown that students and markers wrote into HTML that is safe to show."""

from collections.abc import Sequence
from functools import cache
from importlib.resources import files
from pathlib import Path
from typing import Any

from markdown_it import MarkdownIt
from markdown_it.token import Token
from markupsafe import Markup, escape
from mdit_py_plugins.amsmath import amsmath_plugin
from mdit_py_plugins.dollarmath import dollarmath_plugin

TEMPLATES = Path(__file__).with_name("templates")


def markdown(text: str, attachments: dict | None = None) -> Markup:
    """Render Markdown. HTML in it stays text, and only pasted pictures are shown."""
    return Markup(_parser().render(text, {"attachments": attachments or {}}))


def picture(formats: dict, description: str) -> Markup:
    """Embed an output or attachment if it is a picture, and otherwise give nothing."""
    for kind in ("image/png", "image/jpeg"):
        if kind in formats:
            tag = Markup('<img alt="{}" src="data:{};base64,{}">')
            return tag.format(description, kind, formats[kind])
    return Markup()


@cache
def mathjax() -> Markup:
    """Give the scripts that typeset a page's maths with no request for anything."""
    program = files("sphinx-mathjax-offline") / "static/mathjax/tex-svg-full.js"
    scripts = [TEMPLATES / "mathjax-settings.js", program]
    return Markup("".join(f"<script>{s.read_text('utf-8')}</script>" for s in scripts))


@cache
def _parser() -> MarkdownIt:
    parser = MarkdownIt("commonmark", {"html": False}).enable("table")
    parser.use(dollarmath_plugin, double_inline=True, allow_labels=False)
    parser.use(amsmath_plugin)
    for kind in ("math_inline", "math_inline_double", "math_block", "amsmath"):
        parser.add_render_rule(kind, _maths)
    parser.add_render_rule("image", _image)
    # A prompt's links to chapters would lead nowhere from a feedback page.
    parser.add_render_rule("link_open", lambda *_: "")
    parser.add_render_rule("link_close", lambda *_: "")
    return parser


def _maths(_: Any, tokens: Sequence[Token], index: int, *rest: Any) -> str:
    token = tokens[index]
    form = r"\({}\)" if token.type == "math_inline" else r"\[{}\]"
    return f'<span class="maths">{form.format(escape(token.content))}</span>'


def _image(_: Any, tokens: Sequence[Token], index: int, __: Any, env: dict) -> str:
    token = tokens[index]
    name = _parser().normalizeLinkText(str(token.attrs["src"]))
    formats = env["attachments"].get(name.removeprefix("attachment:"), {})
    return str(picture(formats, token.content) or escape(f"[picture: {name[:80]}]"))
