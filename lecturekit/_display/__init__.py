"""Show a fit as its equation and a short table, and keep users' names as text."""

import math
from html import escape
from typing import NamedTuple

import numpy as np

MOST_TERMS = 12


def _number(value: float) -> str:
    """Round to four significant digits, which every processor agrees on."""
    return "undefined" if math.isnan(value) else f"{float(f'{value:.4g}') + 0.0:g}"


def without_maths(html: str) -> str:
    """Put each dollar sign alone in an element, where it cannot open a formula."""
    return html.replace("$", "<span>$</span>")


def plot_label(name: object) -> str:
    """Keep Matplotlib from typesetting a name with dollar signs as a formula."""
    return str(name).replace("$", r"\$")


class Summary(NamedTuple):
    """What the display of a fit shows. The arrays have the intercept first."""

    target: str
    names: list[str]
    intercept: bool
    estimates: np.ndarray
    stderr: np.ndarray | None
    rows: int
    rms: float
    r2: float
    about_mean: bool
    ridge: float

    def text(self) -> str:
        """Return the display for a terminal."""
        cells = self._cells()
        widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
        lines = [
            "  ".join([name.ljust(widths[0]), *map(str.rjust, values, widths[1:])])
            for name, *values in cells
        ]
        return "\n".join([self._equation(), *lines, self._scores()])

    def html(self) -> str:
        """Return the display for a notebook."""
        header, *cells = self._cells()
        head = "".join(f'<th scope="col">{title}</th>' for title in header)
        body = "".join(
            f'<tr><th scope="row">{escape(name)}</th>'
            + "".join(f"<td>{value}</td>" for value in values)
            + "</tr>"
            for name, *values in cells
        )
        return without_maths(
            f'<div class="lk-fit"><p><strong>{escape(self._equation())}</strong></p>'
            f'<table class="dataframe"><thead><tr>{head}</tr></thead>'
            f"<tbody>{body}</tbody></table><p>{self._scores()}</p></div>"
        )

    def _equation(self) -> str:
        names = [f" {name}" for name in self.names]
        if self.intercept:
            names.insert(0, "")
        terms = "".join(
            f" {'-' if value < 0 else '+'} {_number(abs(value))}{name}"
            for value, name in zip(self.estimates[:MOST_TERMS], names, strict=False)
        )
        sign = "-" if self.estimates[0] < 0 else ""
        more = " + …" if len(names) > MOST_TERMS else ""
        return f"{self.target} ≈ {sign}{terms[3:]}{more}"

    def _cells(self) -> list[list[str]]:
        columns = {"estimate": self.estimates}
        if self.stderr is not None:
            columns["stderr"] = self.stderr
        names = ["intercept", *self.names] if self.intercept else self.names
        cells = [["term", *columns]] + [
            [name, *(_number(column[j]) for column in columns.values())]
            for j, name in enumerate(names[:MOST_TERMS])
        ]
        if len(names) > MOST_TERMS:
            cells.append([f"{len(names) - MOST_TERMS} more", *["…"] * len(columns)])
        return cells

    def _scores(self) -> str:
        r2 = "undefined, as y is constant" if math.isnan(self.r2) else f"{self.r2:.4f}"
        about = "" if self.about_mean else " (about zero, as there is no intercept)"
        ridge = f", ridge {_number(self.ridge)}" if self.ridge else ""
        rows = "1 row" if self.rows == 1 else f"{self.rows} rows"
        return f"{rows}{ridge}, RMS error {_number(self.rms)}, R² {r2}{about}"
