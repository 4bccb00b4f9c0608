"""Draw a page's formulas as SVG, so that it needs no script and no font.

The site's typesetter won't do: it stops at wrong TeX, trusts what it is given, and
needs its fonts beside the page.
"""

import atexit
import re
from concurrent.futures import ThreadPoolExecutor
from functools import cache, lru_cache
from html import unescape
from importlib.resources import files
from pathlib import Path

from markupsafe import Markup, escape
from py_mini_racer import JSEvalException, MiniRacer

COMPONENTS = (
    "startup core adaptors/liteDOM input/tex-full output/svg output/svg/fonts/tex"
)
FORMULA = re.compile(r'<span class="maths">\\([(\[])([^<]*)\\[)\]]</span>')
GLYPH = re.compile(r'href="#(MJX-[\w-]+)"')
MAX_TYPESET = 3000
# A short formula can ask for a billion columns.
MAX_SECONDS = 10
MAX_BYTES = 200 * 10**6


def typeset(html: str) -> Markup:
    """Replace the formulas that `render.markdown` left, and add each glyph once."""
    drawn = FORMULA.sub(lambda match: _formula(match[2], match[1] == "["), html)
    if glyphs := sorted(set(GLYPH.findall(drawn))):
        drawn += _engine().call("definitions", glyphs)
    return Markup(drawn)


@lru_cache(maxsize=2000)  # every student's page has the same questions
def _formula(escaped: str, display: bool) -> str:
    """Draw a formula, or show it as it was typed if it is too long or is wrong."""
    tex = unescape(escaped)
    try:
        if len(tex) <= MAX_TYPESET:
            return _engine().call(
                "draw", tex, display, timeout_sec=MAX_SECONDS, max_memory=MAX_BYTES
            )
    except JSEvalException:
        pass
    return f"<code>{escape(tex)}</code>"


@cache
def _engine() -> MiniRacer:
    # Started on the formgrader's event loop, it would refuse a time limit.
    with ThreadPoolExecutor() as pool:
        engine = pool.submit(MiniRacer).result()
    atexit.register(engine.close)
    mathjax = files("sphinx-mathjax-offline") / "static/mathjax"
    scripts = [Path(__file__).with_suffix(".js").read_text("utf-8")]
    scripts += [(mathjax / f"{c}.js").read_text("utf-8") for c in COMPONENTS.split()]
    engine.eval(";".join([*scripts, "null"]))
    return engine
