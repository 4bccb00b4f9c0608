"""Make a page quick to open: maths ready typeset, pictures on demand, a small font."""

import re
from pathlib import Path
from typing import Any

from docutils import nodes
from fontTools import subset
from PIL import Image
from sphinx.application import Sphinx
from sphinx.writers.html5 import HTML5Translator

from tools.site import maths

PICTURE = re.compile(r'<img ([^>]*src="[^"]*_images/([^"]+\.png)")')
# Sphinx's search and its highlighting, which search.js and page.js replace.
UNUSED_SCRIPTS = ("doctools.js", "sphinx_highlight.js", "translations.js")
# The theme's icons that the site shows: arrows, bars, search, download, sun, moon, …
ICONS = "f002 f019 f03a f042 f062 f078 f0c9 f104 f105 f135 f15b f185 f186 f1c1 f35d"


def _write_formula(writer: HTML5Translator, formula: nodes.Element) -> None:
    display = isinstance(formula, nodes.math_block)
    tag = "div" if display else "span"
    html = maths.typeset(formula.astext(), display)
    writer.body.append(
        f"{writer.starttag(formula, tag, '', CLASS='math')}{html}</{tag}>"
    )
    raise nodes.SkipNode


def lighten(
    app: Sphinx, name: str, template: str, page: dict[str, Any], tree: object
) -> None:
    """Give a page what its maths needs, and let its pictures and scripts wait."""
    sources = {copy: source for source, copy in app.builder.images.items()}

    def with_size(picture: re.Match[str]) -> str:
        # Knowing the size, the browser keeps its place, so nothing jumps later.
        with Image.open(Path(app.srcdir, sources[picture[2]])) as image:
            size = f'width="{image.width}" height="{image.height}"'
        return f'<img loading="lazy" {size} {picture[1]}'

    page["body"] = PICTURE.sub(with_size, page.get("body", ""))
    if "<mjx-container" in page["body"]:
        folder = page["pathto"]("_static/mathjax", True)
        page["maths_style"] = maths.stylesheet(page["body"], folder)
    page["script_files"] = [
        script
        for script in page["script_files"]
        if not (script.filename or "").endswith(UNUSED_SCRIPTS)
    ]


def write_fonts(app: Sphinx, error: Exception | None) -> None:
    """Add the fonts of the maths, and cut the theme's 1,400 icons down to ours."""
    if error or app.builder.format != "html":
        return
    static = Path(app.outdir, "_static")
    maths.copy_fonts(static / "mathjax")
    if not (static / "icons.woff").exists():
        whole = static / "vendor/fontawesome/webfonts/fa-solid-900.ttf"
        output = f"--output-file={static / 'icons.woff'}"
        subset.main([str(whole), f"--unicodes={ICONS}", "--flavor=woff", output])


def setup(app: Sphinx) -> dict[str, bool]:
    """Connect each step to the build."""
    writers = (_write_formula, None)
    app.add_html_math_renderer("built", writers, writers)
    app.connect("html-page-context", lighten, priority=900)
    app.connect("build-finished", write_fonts)
    return {"parallel_read_safe": True}
