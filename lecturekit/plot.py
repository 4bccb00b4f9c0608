"""The course's plots. Each draws on `ax`, or on a new figure, and returns the axes."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.cbook import normalize_kwargs
from matplotlib.dates import ConciseDateFormatter, date2num
from matplotlib.lines import Line2D
from numpy.typing import ArrayLike

from lecturekit import _figure_text
from lecturekit._display import plot_label
from lecturekit._inputs import Table, is_pandas, line_up, read_column, to_pandas
from lecturekit.bases import Fourier
from lecturekit.fitting import Fit

# Told apart with any kind of colour vision, and used the same way in every chapter.
DATA, FIT, RESIDUAL = "#0072B2", "#D55E00", "#009E73"
OTHER, GUIDE = "#9B4F96", "#6B7280"

MOST_SEGMENTS = 5000
MOST_CATEGORIES = 50
STYLE = Path(__file__).with_name("course.mplstyle")


def use_style() -> None:
    """Give every later Matplotlib figure the course's size, fonts and colours."""
    plt.style.use(STYLE)
    _figure_text.use_in_notebooks()


def _axes(ax: Axes | None) -> Axes:
    return plt.subplots()[1] if ax is None else ax


def _read_x(x: ArrayLike) -> Table:
    return read_column(x, "x", "draw lk.plot.residuals(fit)")


def _check_fit(fitted: object) -> None:
    if not isinstance(fitted, Fit):
        raise TypeError(
            "fitted must be what lk.fit returned. To draw numbers of your own, use "
            "lk.plot.points or lk.plot.misses."
        )


def points(x: ArrayLike, y: ArrayLike, ax: Axes | None = None, **style: Any) -> Axes:
    """Draw y against one variable x. A Series' name labels its axis.

    `style` is passed to Matplotlib's `plot`, for example `label` or `color`.
    """
    across, up = line_up(x=_read_x(x), y=read_column(y, "y"))
    ax, crowded = _axes(ax), np.log10(len(up.values))
    dots: dict[str, Any] = {
        "marker": "o",
        "linestyle": "none",
        "color": DATA,
        "markeredgewidth": 0,
        "markersize": np.interp(crowded, [1, 3, 5], [7.5, 4, 1]),
        "alpha": np.interp(crowded, [1.7, 3], [1, 0.4]),
    }
    ax.plot(across.values, up.values, **dots | normalize_kwargs(style, Line2D))
    ax.set_xlabel(ax.get_xlabel() or plot_label(across.names[0]))
    ax.set_ylabel(ax.get_ylabel() or plot_label(up.names[0]))
    return ax


def misses(
    x: ArrayLike, y: ArrayLike, predicted: ArrayLike, ax: Axes | None = None
) -> Axes:
    """Draw each residual as an upright segment from `predicted` to `y`."""
    tables = line_up(
        x=_read_x(x),
        y=read_column(y, "y"),
        predicted=read_column(predicted, "predicted"),
    )
    across, up, model = (table.values[:, 0] for table in tables)
    if len(up) > MOST_SEGMENTS:
        raise ValueError(
            f"{len(up)} segments would hide one another (the limit is "
            f"{MOST_SEGMENTS}). Draw lk.plot.residuals(fit) instead."
        )
    ax = _axes(ax)
    ax.vlines(across, model, up, color=RESIDUAL, lw=1.8, zorder=1)
    return ax


def fit(
    x: ArrayLike,
    y: ArrayLike,
    fitted: Fit,
    ax: Axes | None = None,
    residuals: bool = False,
) -> Axes:
    """Draw data in one variable and the curve of `fitted`, the result of `lk.fit`.

    With `residuals=True`, a segment joins each point to the curve.
    """
    _check_fit(fitted)
    across = _read_x(x).values.astype(float)
    steps = 1000
    if isinstance(fitted.basis, Fourier):  # too few steps would draw a slower wave
        cycles = np.ptp(across) / fitted.basis.period * fitted.basis.harmonics
        steps = int(np.clip(12 * cycles, steps, 100_000))
    grid = np.linspace(across.min(), across.max(), steps)
    curve = fitted.predict(grid[:, None])
    if residuals:
        ax = misses(x, y, fitted.predict(across), ax)
    ax = points(x, y, ax, label="data")
    ax.plot(grid, curve, color=FIT, label="fit")
    return ax


def residuals(
    fitted: Fit, against: ArrayLike | None = None, ax: Axes | None = None
) -> Axes:
    """Draw a fit's residuals against its fitted values, or against a variable.

    `against` holds a number, date or category for each fitted row. pandas rows are
    matched by label.
    """
    _check_fit(fitted)
    rows = read_column(fitted.residuals, "residual")._replace(labels=fitted.labels)
    ax = _axes(ax)
    places = fitted.fitted if against is None else _as_places(against, ax)
    across = line_up(fit=rows, against=_read_x(places))[1]
    name = f"fitted {fitted.target}" if against is None else across.names[0]
    ax.axhline(0, color=GUIDE, lw=1)
    ax.set(xlabel=ax.get_xlabel() or plot_label(name), ylabel="residual")
    return points(across.values, fitted.residuals, ax, color=RESIDUAL)


def _as_places(against: ArrayLike, ax: Axes) -> ArrayLike:
    """Turn dates or categories into places along the x axis, and mark them on it."""
    data: Any = to_pandas(against)
    if isinstance(data, pd.DataFrame):
        data = data.squeeze(axis="columns")
    if np.ndim(data) != 1:
        return against
    column = pd.Series(data, copy=False)
    kind = pd.api.types.infer_dtype(column)
    if kind in ("date", "datetime", "datetime64", "period"):
        dates = column.dt.start_time if kind == "period" else pd.to_datetime(column)
        places = date2num(dates.dt.tz_localize(None).to_numpy())
        ax.xaxis_date()
        ax.xaxis.set_major_formatter(ConciseDateFormatter(ax.xaxis.get_major_locator()))
    elif kind == "categorical" or (kind == "string" and not _holds_numbers(column)):
        groups = pd.Categorical(column).remove_unused_categories()
        count = len(groups.categories)
        if count > MOST_CATEGORIES:
            raise ValueError(
                f"{count} categories would not fit on an axis (the limit is "
                f"{MOST_CATEGORIES}). Merge some; for dates, use to_datetime."
            )
        places = np.where(groups.isna(), np.nan, groups.codes)
        ax.set_xticks(range(count), [plot_label(name) for name in groups.categories])
        ax.set_xlim(-0.5, count - 0.5)
    else:
        return against
    placed = pd.Series(places, column.index, name=column.name)
    # An Index keeps the name, and has no labels to match.
    return placed if is_pandas(against) else pd.Index(placed)


def _holds_numbers(text: pd.Series) -> bool:
    """Say whether this is a column of numbers that was read as text, such as "1,5"."""
    return text.dropna().str.fullmatch(r"[-+\d\s.,]+").mean() > 0.5


def intervals(table: pd.DataFrame | Fit, ax: Axes | None = None) -> Axes:
    """Draw each row of `fit.table()` as its estimate inside its interval."""
    table = table.table() if isinstance(table, Fit) else table
    ax = _axes(ax)
    rows = np.arange(len(table))
    ax.axvline(0, color=GUIDE, lw=1)
    if "low" in table:
        ax.hlines(rows, table["low"], table["high"], color=FIT)
    ax.plot(table["estimate"], rows, "o", color=FIT)
    ax.set_yticks(rows, [plot_label(name) for name in table.index])
    ax.set(xlabel="coefficient", ylim=(len(table) - 0.5, -0.5))
    return ax


def matrix(values: ArrayLike, ax: Axes | None = None, limit: float = 0.0) -> Axes:
    """Draw a matrix as coloured cells: red above zero, white at zero, blue below.

    Colours are fullest at size `limit`, by default the largest. A DataFrame's
    labels mark the rows and columns. For a key, call `plt.colorbar(ax.images[0])`.
    """
    table = to_pandas(values)
    entries = np.atleast_2d(np.asarray(table, dtype=float))
    limit = limit or np.abs(entries[np.isfinite(entries)]).max(initial=0) or 1.0
    ax = _axes(ax)
    ax.imshow(entries, cmap="RdBu_r", vmin=-limit, vmax=limit, interpolation="nearest")
    ax.spines[:].set_visible(True)
    ax.locator_params(integer=True)
    if isinstance(table, pd.DataFrame):
        for axis, names in [(ax.xaxis, table.columns), (ax.yaxis, table.index)]:
            axis.set_ticks(range(len(names)), [plot_label(name) for name in names])
        plt.setp(ax.get_xticklabels(), rotation=45, ha="right")
    return ax


def images(
    pictures: Sequence[ArrayLike],
    titles: Sequence[str] = (),
    ax: Axes | None = None,
    columns: int = 5,
    **style: Any,
) -> Axes:
    """Draw grey pictures of one size side by side, `columns` to a row.

    `titles` go above them. `style` is passed to Matplotlib's `imshow`: each picture
    is stretched from black to white, unless it gives `vmin` and `vmax`.
    """
    if len(pictures) == 0 or np.ndim(pictures[0]) != 2:
        raise ValueError(
            "images takes a list of grey pictures, each rows by columns. "
            "Reshape any that are flat, and write a single one as [picture]."
        )
    titles = list(titles)
    style.setdefault("cmap", "gray")
    height, width = np.shape(pictures[0])
    columns = min(columns, len(pictures))
    rows = -(-len(pictures) // columns)
    margin = columns * width * (0.065 if len(titles) else 0.012)
    across, down = width + columns * width * 0.012, height + margin
    if ax is None:
        ax = plt.subplots(figsize=(6.4, 6.4 * rows * down / (columns * across)))[1]
    for number, picture in enumerate(pictures):
        left, top = number % columns * across, number // columns * down
        box = (left, left + width, top + height, top)
        ax.imshow(picture, extent=box, **style)
        if number < len(titles):
            title = plot_label(titles[number])
            ax.text(left + width / 2, top - margin / 8, title, ha="center", va="bottom")
    ax.set(xlim=(0, columns * across), ylim=(rows * down - margin, -margin))
    ax.set_axis_off()
    return ax
