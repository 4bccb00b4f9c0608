"""Carry what a student drew: labels, lines, dots and bars, in the data's units."""

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection, PathCollection
from matplotlib.lines import AxLine, Line2D
from matplotlib.markers import MarkerStyle
from matplotlib.patches import Rectangle

SETTINGS = ("xlabel", "ylabel", "title", "xscale", "yscale")


def describe(ax: Axes) -> dict:
    """List the settings of some axes, and whatever is visible on them."""
    ax.autoscale_view()
    artists: list[list] = []
    for artist in [*ax.lines, *ax.collections, *ax.patches]:
        if not artist.get_visible():
            continue
        if isinstance(artist, Line2D):
            artists.append(_describe_line(artist, ax))
        elif isinstance(artist, LineCollection):
            segments = [np.asarray(rows).tolist() for rows in artist.get_segments()]
            artists.append(["segments", segments])
        elif isinstance(artist, PathCollection):
            artists.append(["dots", np.asarray(artist.get_offsets()).tolist()])
        elif isinstance(artist, Rectangle):
            artists.append(["bar", np.asarray(artist.get_bbox().bounds).tolist()])
    return {
        "settings": {name: getattr(ax, f"get_{name}")() for name in SETTINGS},
        "limits": [float(limit) for limit in ax.axis()],
        "has_data": ax.has_data(),
        "artists": artists,
    }


def _describe_line(line: Line2D, ax: Axes) -> list:
    rows = (line.get_transform() - ax.transData).transform(line.get_xydata())
    marker = line.get_marker()
    if not isinstance(marker, str) or marker not in MarkerStyle.markers:
        marker = "o"
    kind = "endless" if isinstance(line, AxLine) else "line"
    return [kind, rows.tolist(), line.get_linestyle(), marker, str(line.get_label())]


def redraw(description: dict, ax: Axes) -> Axes:
    """Make some axes show what was described, and nothing that they showed before."""
    for artist in [*ax.lines, *ax.collections, *ax.patches]:
        artist.remove()
    ax.set(**{name: str(description["settings"][name]) for name in SETTINGS})
    left, right, bottom, top = map(float, description["limits"])
    ax.axis((left, right, bottom, top))
    for artist in description["artists"]:
        match artist:
            case [kind, rows, str(style), marker, str(label)]:
                if marker not in MarkerStyle.markers:
                    raise ValueError("This is not a marker.")
                looks = {"linestyle": style, "marker": marker, "label": label}
                if kind == "endless":
                    ax.axline(*_points(rows)[:2], **looks)
                else:
                    ax.plot(*_points(rows).T, **looks)
            case ["segments", segments]:
                ax.add_collection(LineCollection(list(map(_points, segments))))
            case ["dots", rows]:
                ax.scatter(*_points(rows).T)
            case ["bar", bounds]:
                x, y, width, height = map(float, bounds)
                ax.add_patch(Rectangle((x, y), width, height))
    if description["has_data"] and not ax.has_data():
        ax.plot([], [])  # stands for a picture or a shaded region
    return ax


def _points(rows: list) -> np.ndarray:
    return np.array(rows, dtype=float).reshape(-1, 2)
