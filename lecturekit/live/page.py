"""Packs a figure's numbers and scripts into one piece of HTML, beside its still."""

import json
import re
from html import escape
from io import BytesIO
from numbers import Integral, Real
from pathlib import Path
from typing import Any

import numpy as np
from matplotlib.figure import Figure

from lecturekit import plot
from lecturekit._display import without_maths

MOST_BYTES = 1_000_000
SUPERSCRIPTS = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")


def rounded(values: Any, decimals: int = 0) -> np.ndarray:
    """Round to the same result on every CPU, even on a tie, and never to -0.0."""
    return np.round(np.round(values, decimals + 4), decimals) + 0.0


def written(value: Any, noise: float = 0.0, figures: int = 4) -> str:
    """Write a number as short text: an integer in full, and 0 if below `noise`."""
    if isinstance(value, bool) or not isinstance(value, Real):
        return str(value)
    number = 0.0 if abs(float(value)) < noise else float(value)
    if not isinstance(value, Integral):  # Twice, so that a tie falls the same way.
        number = float(f"{float(f'{number:.{figures + 4}g}'):.{figures}g}")
    plain, short = f"{number + 0.0:.15g}", np.format_float_scientific(number, trim="-")
    digits, _, power = (plain if len(plain) <= len(short) + 1 else short).partition("e")
    power = power and "×10" + str(int(power)).translate(SUPERSCRIPTS)
    return (digits + power).removeprefix("1×").replace("-", "−")


def _source(name: str) -> str:
    return Path(__file__).with_name(name).read_text(encoding="utf-8")


class LiveFigure:
    """A figure that a notebook shows live, or as a still where scripts can't run.

    Attributes
    ----------
    html : str
        The live figure and its caption, to put in any web page.
    png : bytes
        The still.
    question, alt : str
        The caption, and a sentence that says what the figure shows.
    """

    def __init__(
        self,
        piece: str,
        data: dict,
        still: Figure,
        question: str,
        alt: str,
        code: str = "",
    ) -> None:
        if not all(isinstance(text, str) and text.strip() for text in (question, alt)):
            raise ValueError("question and alt must each be a sentence of text.")
        self.question, self.alt = question, alt
        colours = {"data": plot.DATA, "fit": plot.FIT, "residual": plot.RESIDUAL}
        data = {**data, "alt": alt, "colours": colours | {"guide": plot.GUIDE}}
        # With no "<" in it, no label can close the script that holds it.
        numbers = json.dumps(data, separators=(",", ":")).replace("<", r"\u003c")
        if len(numbers) > MOST_BYTES:
            raise ValueError(
                f"This figure holds over {MOST_BYTES:,} bytes of numbers. "
                "Use fewer frames, fewer points or smaller images."
            )
        page = (
            f'<!doctype html><html lang="en"><title>{escape(alt)}</title>'
            f'<style>{_source("card.css")}</style><body><script type="module">\n'
            f"const figure = {numbers};\n{code}\n"
            f"{_source('card.js')}{_source(piece + '.js')}</script></html>"
        )
        self.html = (
            f'<figure class="lk-live" data-piece="{piece}">'
            f"<style>{_source('host.css')}</style>"
            f'<iframe title="{escape(alt)}" srcdoc="{escape(page)}"></iframe>'
            '<figcaption class="tex2jax_ignore mathjax_ignore">'
            f"{without_maths(escape(question))}</figcaption></figure>"
        )
        picture = BytesIO()
        still.savefig(picture, format="png", dpi="figure")
        self.png = picture.getvalue()

    def _ipython_display_(self) -> None:
        from IPython.display import display

        # Two outputs, as an untrusted notebook drops the frame but keeps the still.
        words = {"lecturekit": {"question": self.question, "alt": self.alt}}
        caption = re.sub(
            r"([^\w\s]|_)", lambda sign: f"&#{ord(sign[0])};", self.question
        )
        display({"image/png": self.png}, metadata=words, raw=True)
        display({"text/html": self.html, "text/markdown": caption}, raw=True)
