"""A figure's text form: a rounded summary of what it draws.

nbval compares a cell's text and ignores its picture, so this is what makes a test fail
when a figure's data changes. Notebooks show the picture, and never this text.
"""

import sys
from collections.abc import Iterator

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.collections import Collection, PathCollection
from matplotlib.contour import ContourSet
from matplotlib.figure import Figure
from matplotlib.image import AxesImage
from matplotlib.lines import AxLine, Line2D
from matplotlib.patches import FancyArrowPatch, Patch
from matplotlib.quiver import Quiver
from matplotlib.text import Annotation, Text

# The gid of an artist that plots rounding errors, which differ between processors.
ROUNDING = "rounding"


def _points(artist: Artist) -> np.ndarray:
    """Return the rows of coordinates that define an artist, whatever the layout."""
    if isinstance(artist, AxLine):
        slope = artist.get_slope()
        return np.array(
            [artist.get_xy1(), artist.get_xy2() if slope is None else (1, slope)]
        )
    if isinstance(artist, Line2D):
        if hasattr(artist, "get_data_3d"):
            return np.column_stack(artist.get_data_3d())
        return np.asarray(artist.get_xydata())
    if isinstance(artist, AxesImage):
        levels: np.ndarray = (
            np.ma.asarray(artist.get_array(), float).filled(np.nan).ravel()
        )
        return np.column_stack([np.arange(len(levels)), levels])
    if isinstance(artist, Quiver):
        return np.column_stack([artist.X, artist.Y, artist.U, artist.V])
    if isinstance(artist, PathCollection):
        return np.asarray(artist.get_offsets())
    if isinstance(artist, ContourSet):
        # A contour through a grid point has more or fewer vertices by luck of rounding.
        boxes = [path.get_extents() for path in artist.get_paths()]
        return np.vstack([box.get_points() for box in boxes])
    if isinstance(artist, Collection):
        return np.vstack([np.empty((0, 2)), *(p.vertices for p in artist.get_paths())])
    if isinstance(artist, Annotation):
        return np.array([artist.xy, artist.xyann])
    if isinstance(artist, Patch) and not isinstance(artist, FancyArrowPatch):
        return artist.get_patch_transform().transform(artist.get_path().vertices)
    return np.empty((0, 2))


def _summary(points: np.ndarray) -> str:
    """Give the count, mean and spread, and a number that depends on the pairing."""
    points = points[np.isfinite(points).all(axis=1)]
    if not len(points):
        return "nothing"
    # Three digits of the largest entry. The odd factor keeps round sizes off the edge.
    size = np.abs(points).max(axis=0)
    is_zero = size < 1e-10 * max(size.max(), 1)  # but for rounding error
    points = np.where(is_zero, 0.0, points)
    unit = 10 ** np.floor(np.log10(1.037 * np.where(is_zero, 1, size)))
    mean, spread = points.mean(axis=0), points.std(axis=0)
    scaled = (points - mean) / (spread + 1e-4 * unit)
    pairing = np.sin(1 + 2 * scaled[:, 0] + 3 * scaled[:, 1:].sum(axis=1)).sum()

    def written(values: np.ndarray, step: np.ndarray) -> str:
        # Rounding twice makes a tie fall the same way on every processor.
        rounded = np.round(np.round(values / step, 4)) * step + 0.0
        return " ".join(f"{value:.4g}" for value in np.atleast_1d(rounded))

    return (
        f"{len(points)} points, mean {written(mean, unit / 1000)}, "
        f"spread {written(spread, unit / 1000)}, "
        f"pairing {written(pairing / np.sqrt(len(points)), np.array(0.01))}"
    )


def _lines(ax: Axes) -> Iterator[str]:
    yield f"{ax.get_title('left')}: {ax.get_ylabel()} against {ax.get_xlabel()}"
    for kind in ("lines", "collections", "patches", "images", "texts"):
        artists = [each for each in getattr(ax, kind) if each.get_gid() != ROUNDING]
        drawn = [rows for rows in map(_points, artists) if len(rows)]
        if len(drawn) > 8 and len({rows.shape[1] for rows in drawn}) == 1:
            drawn = [np.vstack(drawn)]  # the bars of a histogram, or a bundle of lines
        yield from (f"  {kind}: {_summary(rows.astype(float))}" for rows in drawn)
        words = [each.get_text() for each in artists if isinstance(each, Text)]
        if any(words):
            yield f"  words: {' | '.join(words)}"


def describe(figure: Figure) -> str:
    """Summarise each panel in a few lines that are the same on every processor."""
    panels = [ax for ax in figure.axes if ax.get_label() != "<colorbar>"]
    return "\n".join(line for ax in panels for line in _lines(ax))


def use_in_notebooks() -> None:
    """Make :func:`describe` the text that a notebook stores beside each picture."""
    shell = "IPython" in sys.modules and sys.modules["IPython"].get_ipython()
    if shell and hasattr(shell, "kernel"):
        plt.draw_if_interactive()  # Loading the backend later would undo the next line.
        shell.display_formatter.formatters["text/plain"].for_type(
            Figure, lambda figure, printer, _: printer.text(describe(figure))
        )
