"""The slider: Python draws every frame, and the browser shows one at a time."""

import json
from collections.abc import Callable, Iterable, Mapping
from itertools import islice
from numbers import Real
from typing import Any

import matplotlib.pyplot as plt
from matplotlib.figure import Figure
from matplotlib.text import Text

from lecturekit import plot
from lecturekit._display import plot_label
from lecturekit.live import artists
from lecturekit.live.page import LiveFigure, written

MOST_FRAMES = 200


def slider(
    figure: Figure,
    draw: Callable[[Any], Mapping[str, Any] | None],
    values: Iterable,
    *,
    label: str,
    question: str,
    alt: str,
    start: Any = None,
    still: Any = None,
) -> LiveFigure:
    """Let the reader slide through frames that Python draws now.

    Parameters
    ----------
    figure : matplotlib.figure.Figure
        One or two axes, holding whatever every frame shares. It is closed for you.
    draw : function
        `draw(value)` adds one frame to those axes, and may return a readout such as
        `{"RMS error": 0.3}`. What it adds is removed before the next frame.
    values : iterable
        The slider's positions, at most 200, numbers or text.
    label : str
        What the slider sets.
    question, alt : str
        The caption, and a sentence that says what the figure shows.
    start, still : optional
        The value to open on (the first), and to print (`start`, or else the last).
    """
    plt.close(figure)
    values, panels = list(islice(values, MOST_FRAMES + 1)), figure.axes
    if not 2 <= len(values) <= MOST_FRAMES:
        raise ValueError(f"A slider takes from 2 to {MOST_FRAMES} values.")
    first = _position(values, start, 0)
    printed = _position(values, still, -1 if start is None else first)
    shared = [(set(artists.drawn(ax)), list(ax.containers)) for ax in panels]

    def redraw(value: Any) -> Mapping[str, Any]:
        for ax, (background, bars) in zip(panels, shared, strict=True):
            for each in set(artists.drawn(ax)) - background:
                each.remove()
            ax.containers[:] = bars  # Or a legend would list every frame's bars.
            ax.set_prop_cycle(color=[plot.FIT, plot.RESIDUAL, plot.OTHER, plot.GUIDE])
        readout = draw(value)
        if not isinstance(readout, Mapping | None):
            raise TypeError("draw must return a readout like {'RMS': 0.3}, or None.")
        return readout or {}

    frames = [(redraw(value), artists.read(figure)) for value in values]
    # The limits have now grown to hold every frame, so the axes can stay put.
    data: dict = {"panels": [*map(artists.layout, panels)], "grid": artists.GRID}
    pool: dict[str, int] = {}

    def stored(ax: Any, heading: dict, marks: list[dict]) -> list[int]:
        parts = [heading, *(artists.placed(mark, ax) for mark in marks)]
        return [pool.setdefault(json.dumps(part), len(pool)) for part in parts]

    data["scenes"] = [[stored(*panel) for panel in scene] for _, scene in frames]
    rows = _readouts(label, values, [readout for readout, _ in frames])
    data |= {"parts": [*map(json.loads, pool)], "readouts": rows, "start": first}

    redraw(values[printed])
    figure.supxlabel(",   ".join(map(" = ".join, rows[printed])), size=11, wrap=True)
    for text in figure.findobj(Text):
        text.set_text(plot_label(artists.plain(text)))
    return LiveFigure("slider", data, figure, question, alt)


def _position(values: list, chosen: Any, default: int) -> int:
    names = [written(value, figures=9) for value in values]
    if chosen is not None and written(chosen, figures=9) not in names:
        raise ValueError(f"{chosen!r} is not among the slider's values.")
    return default if chosen is None else names.index(written(chosen, figures=9))


def _readouts(label: str, values: list, readouts: list) -> list[list[tuple[str, str]]]:
    """Write each frame's numbers as text, the slider's own value first."""

    def noise(column: Iterable) -> float:
        sizes = [abs(float(each)) for each in column if isinstance(each, Real)]
        return 1e-10 * min(1, max(sizes, default=0))

    floors = {k: noise(r.get(k) for r in readouts) for k in set().union(*readouts)}
    # np.arange can just miss 0, but a tiny positive value, such as a λ, is meant.
    signed = any(isinstance(value, Real) and value < 0 for value in values)
    near_zero = noise(values) * signed
    for figures in range(4, 10):  # As many as it takes to tell the values apart.
        names = [written(value, near_zero, figures) for value in values]
        if len(set(names)) == len(names):
            break
    return [
        [(label, name), *((str(k), written(readout[k], floors[k])) for k in readout)]
        for name, readout in zip(names, readouts, strict=True)
    ]
