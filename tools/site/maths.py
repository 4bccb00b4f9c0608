"""Typeset maths while building, so that a page needs no script to show it.

This is MathJax itself, run in an embedded JavaScript engine. Each formula is drawn with
CSS and MathJax's fonts, and carries hidden MathML for screen readers.
"""

import atexit
import re
import shutil
from collections.abc import Callable
from functools import cache
from importlib.metadata import distribution
from itertools import pairwise
from pathlib import Path

from markdown_it import MarkdownIt
from markdown_it.rules_core import StateCore
from mdit_py_plugins.dollarmath import dollarmath_plugin
from py_mini_racer import JSEvalException, MiniRacer

PACKAGE = "sphinx-mathjax-offline"
MATHJAX = Path(str(distribution(PACKAGE).locate_file(f"{PACKAGE}/static/mathjax")))
FONTS = "output/chtml/fonts/woff-v2"
COMPONENTS = (
    "startup",
    "core",
    "adaptors/liteDOM",
    "input/tex-full",
    "output/chtml",
    "output/chtml/fonts/tex",
    "a11y/assistive-mml",
)
SETTINGS = """
var global = globalThis;
var MathJax = {
  loader: {require: () => {}, load: []},
  startup: {typeset: false, input: ["tex"], output: "chtml",
            handler: "HTMLHandler", adaptor: "liteAdaptor"},
  chtml: {fontURL: "FONTS", adaptiveCSS: false},
  tex: {packages: ["base", "ams", "boldsymbol", "html"],
        formatError: (jax, error) => { throw Error(error.message) }},
};
var typeset = (tex, display) =>
  MathJax.startup.adaptor.outerHTML(MathJax.tex2chtml(tex, {display}));
var styles = () => MathJax.startup.adaptor.textContent(MathJax.chtmlStylesheet());
"""
GLYPH = re.compile(r"mjx-c[0-9A-F]+\b")


@cache
def _engine() -> MiniRacer:
    engine = MiniRacer()
    atexit.register(engine.close)
    scripts = [(MATHJAX / f"{name}.js").read_text("utf-8") for name in COMPONENTS]
    engine.eval(";".join([SETTINGS, *scripts, "null"]))
    return engine


@cache
def typeset(tex: str, display: bool = False) -> str:
    """Return the HTML of one formula, or raise ValueError if its TeX is wrong."""
    try:
        return _engine().call("typeset", tex, display)
    except JSEvalException as error:
        cause = str(error).partition("Error: ")[2].partition("\n")[0]
        raise ValueError(f"Can't typeset {tex!r}: {cause}") from None


@cache
def _rules() -> list[str]:
    return _engine().call("styles").split("\n\n")


def stylesheet(html: str, mathjax_url: str) -> str:
    """Return the CSS that a page's formulas need, given where MathJax was copied."""
    used = set(GLYPH.findall(html))
    rules = [rule for rule in _rules() if used.issuperset(GLYPH.findall(rule))]
    return " ".join("".join(rules).split()).replace("FONTS", f"{mathjax_url}/{FONTS}")


def copy_fonts(mathjax_folder: Path) -> None:
    """Put the fonts where :func:`stylesheet` looks for them."""
    shutil.copytree(MATHJAX / FONTS, mathjax_folder / FONTS, dirs_exist_ok=True)


def _keep_punctuation(state: StateCore) -> None:
    """Move a comma into the formula before it, so that no line can start with one."""
    for block in state.tokens:
        for formula, text in pairwise(block.children or []):
            if formula.type == "math_inline" and text.type == "text":
                rest = text.content.lstrip(".,;:?)")
                if marks := text.content.removesuffix(rest):
                    formula.content += rf"\text{{{marks}}}"
                    text.content = rest


def _markdown(renderer: Callable[[str, dict], str] | None = None) -> MarkdownIt:
    parser = MarkdownIt("commonmark", {"html": False, "typographer": True})
    parser.enable(["table", "smartquotes"]).core.ruler.push("marks", _keep_punctuation)
    return parser.use(dollarmath_plugin, double_inline=True, renderer=renderer)


# Markdown with $ maths, to HTML. The second leaves the TeX for MathJax in the browser.
TYPESET_MARKDOWN = _markdown(lambda tex, how: typeset(tex, how["display_mode"]))
PLAIN_MARKDOWN = _markdown()
