"""Checks for homework answers. They judge values, and accept any right form.

A check that fails raises AssertionError with the student's own value and what is
probably wrong, never with the right value. `name` is what the message calls the
answer. `mistakes` maps a hint to the wrong value that earns it.
"""

import random
from collections.abc import Callable
from contextlib import suppress
from typing import Any, NoReturn

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import sympy as sp
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection, PathCollection
from matplotlib.lines import AxLine, Line2D
from sympy.core.assumptions import check_assumptions

from lecturekit.symbolic import same

Mistakes = dict[str, Any] | None

_FLIPPED = "the sign is reversed"
_SCALED = "this is off by a constant factor; is one missing, or counted twice?"
_ROUNDING = 1e-13
# Whole numbers and awkward fractions of both signs, from about 0.01 to 1000.
_SIZES = [*sp.Range(2, 12), *(sp.Rational(137, 100) ** k for k in range(-14, 23))]
_TRIAL_VALUES = [sign * size for size in _SIZES for sign in (1, -1)]


def _fail(name: str, fault: str) -> NoReturn:
    __tracebackhide__ = True
    raise AssertionError(f"{name}: {fault}") from None


def _hint(fits: Callable[[Any], bool], *mistakes: Mistakes) -> str | None:
    """Give the first hint whose wrong value the answer fits."""
    pairs = (pair for each in mistakes for pair in (each or {}).items())
    return next((hint for hint, wrong in pairs if fits(wrong)), None)


def numbers(answer: Any) -> Any:
    """Turn any answer that `close` accepts into a plain number or NumPy array.

    A row, a column and a flat list all become a flat array.
    """
    if isinstance(answer, list | tuple):
        answer = [numbers(entry) for entry in answer]
    array = np.squeeze(np.asarray(answer, dtype=complex))
    return (array if array.imag.any() else array.real)[()]


def _by_label(value: Any, model: Any) -> Any:
    """Put a pandas value's labels in `model`'s order, if the two have the same ones."""
    if isinstance(value, pd.Series | pd.DataFrame) and isinstance(model, type(value)):
        for axis, (own, wanted) in enumerate(zip(value.axes, model.axes, strict=True)):
            if own.is_unique and set(own) == set(wanted):
                value = value.reindex(wanted, axis=axis)
    return value


def _near(found: np.ndarray, target: np.ndarray, tolerance: float) -> np.ndarray:
    """Compare each entry at its own size, so that a large one hides no small one."""
    size = np.nan_to_num(np.abs(target), posinf=0)
    largest = size.max(initial=0)
    size = np.where(size > _ROUNDING * largest, size, largest / 1000 or 1)
    return np.isclose(found, target, 0, tolerance * size + _ROUNDING * largest, True)


def _is_telling(factor: float, several: bool) -> bool:
    """Say whether a factor is a clue: any lone number is a multiple of any other."""
    usual = [2, 3, 4, 10, 100, 1000, 1 / 2, 1 / 3, 1 / 4, 0.1, 0.01, 0.001]
    return bool(factor and (several or np.isclose(abs(factor), usual, 1e-3).any()))


def _slips(found: np.ndarray, right: np.ndarray) -> dict[str, Any]:
    """List the wrong values that any question invites, each under its hint."""
    slips = {_FLIPPED: -right, "this is transposed; swap rows and columns": right.T}
    if found.shape == right.shape and right.any() and np.isfinite(found).all():
        biggest = np.abs(right).argmax()
        factor = found.flat[biggest] / right.flat[biggest]
        several = len(np.unique(right[right != 0])) > 1
        if _is_telling(factor, several):
            slips[_SCALED] = factor * right
        ranks = found.argsort(axis=None).argsort().reshape(found.shape)
        slips["the numbers are in the wrong order"] = np.sort(right, axis=None)[ranks]
    return slips


def close(
    name: str,
    answer: Any,
    expected: Any,
    mistakes: Mistakes = None,
    tolerance: float = 1e-6,
    either_sign: bool = False,
) -> None:
    """Check a number, vector or matrix, from Python, NumPy, pandas or SymPy.

    `tolerance` is a fraction of each expected entry. For a zero, it is a fraction of a
    thousandth of the largest entry, or of 1 if all are zero. Two pandas values with
    the same labels are compared label by label. With `either_sign`, each column may
    be negated, as a singular vector may.
    """
    __tracebackhide__ = True
    if answer is None:
        _fail(name, "the answer is None; is a `return` missing?")
    try:
        found = numbers(_by_label(answer, expected))
    except (TypeError, ValueError):
        fault = "this is not a number, or one flat list or table of numbers"
        _fail(name, f"you gave {answer!r:.200}; {fault}")

    def fits(target: Any) -> bool:
        target = numbers(_by_label(target, expected))
        if found.shape != target.shape:
            return False
        flip = either_sign and np.sum(found * target, axis=0).real < 0
        return bool(_near(np.where(flip, -found, found), target, tolerance).all())

    if fits(expected):
        return
    right, fault = numbers(expected), "the value is not right yet"
    if found.shape != right.shape:
        wanted = right.shape or "one number"
        fault = f"the shape is {found.shape}, but should be {wanted}"
    elif not np.isfinite(found).all():
        fault = "this holds NaN or infinity; look for a division by zero"
    with np.errstate(invalid="ignore"):
        fault = _hint(fits, mistakes, _slips(found, right)) or fault
    _fail(name, f"you gave {_show(found)}; {fault}")


def _show(values: np.ndarray) -> str:
    """Write an array on one line, leaving out the middle of a long one."""
    style: Any = {"all": lambda number: f"{number:z.7g}"}
    text = np.array2string(values, separator=", ", threshold=24, formatter=style)
    return " ".join(text.split())


def _terms(value: Any) -> list[sp.Expr]:
    """List one formula or several, with 0.5 as 1/2."""
    several = isinstance(value, list | tuple | np.ndarray | sp.MatrixBase)
    terms = [
        sp.sympify(t, strict=True) for t in sp.flatten(value if several else [value])
    ]
    return [
        term.xreplace({x: sp.nsimplify(x, rational=True) for x in term.atoms(sp.Float)})
        for term in terms
    ]


def _equal(found: sp.Expr, target: sp.Expr) -> bool:
    """Compare formulas at many values, since algebra can't match np.pi with sp.pi."""
    draw = random.Random(0)

    def value(symbol: sp.Symbol) -> sp.Rational:
        shuffled = draw.sample(_TRIAL_VALUES, len(_TRIAL_VALUES))
        return next(each for each in shuffled if check_assumptions(each, symbol))

    symbols = sorted(found.free_symbols | target.free_symbols, key=str)
    with suppress(TypeError, ValueError, StopIteration):  # a sum has no one value
        for _ in range(24):
            values = {symbol: value(symbol) for symbol in symbols}
            left, right = (complex(side.xreplace(values)) for side in (found, target))
            if not np.isfinite([left, right]).all():
                break
            if not np.isclose(left, right, rtol=1e-9, atol=1e-100):
                return False
        else:
            return True
    return same(found, target)


def formula(name: str, answer: Any, expected: Any, mistakes: Mistakes = None) -> None:
    """Check a SymPy expression, or a list of them, in any equivalent form."""
    __tracebackhide__ = True
    try:
        found = _terms(answer)
    except sp.SympifyError:
        found = []
    if not found or not all(isinstance(term, sp.Expr) for term in found):
        fault = "return an expression, not None, text, an equation or a dict"
        _fail(name, f"you gave {answer!r:.200}; {fault}")

    def fits(target: Any) -> bool:
        terms = _terms(target)
        return len(terms) == len(found) and all(map(_equal, found, terms))

    if fits(expected):
        return
    right, fault = sp.Matrix(_terms(expected)), "the formula is not right yet"
    if len(found) != len(right):
        fault = f"the number of formulas is {len(found)}, but should be {len(right)}"
    slips = {_FLIPPED: -right, "the formulas are in the wrong order": right[::-1]}
    factor = sp.cancel(found[0] / right[0])
    several = len(right) > 1 or len(right.free_symbols) > 1 or right.has(sp.Add)
    if factor.is_comparable and _is_telling(float(factor), several):
        slips[_SCALED] = factor * right
    _fail(name, f"you gave {answer!s:.200}; {_hint(fits, mistakes, slips) or fault}")


def drawing(draw: Callable[..., Any], *arguments: Any) -> Axes:
    """Call ``draw(ax, *arguments)`` out of sight, and return its labelled axes."""
    __tracebackhide__ = True
    figure, ax = plt.subplots()
    try:
        draw(ax, *arguments)
    finally:
        plt.close(figure)
    if not ax.has_data():
        _fail(draw.__name__, "nothing is drawn on the `ax` that was passed in")
    if {ax.get_xlabel().strip(), ax.get_ylabel().strip()} & {"", "x", "y"}:
        _fail(draw.__name__, "label both axes with what they show")
    return ax


def _visible(ax: Axes) -> tuple[np.ndarray, list[np.ndarray]]:
    """Give the (x, y) rows of all the dots, and of each line, in the data's units."""
    ax.autoscale_view()
    marked, lines = [np.empty((0, 2))], []
    for artist in filter(lambda each: each.get_visible(), ax.get_children()):
        if isinstance(artist, Line2D):  # axhline and axline use other coordinates
            to_data = artist.get_transform() - ax.transData
            rows = to_data.transform(artist.get_xydata())
            if isinstance(artist, AxLine):  # endless, though cut at the view's edge
                rows = rows[0] + np.outer([-1000, 1000], rows[1] - rows[0])
            if artist.get_marker() not in ("None", "none", "", " ", "_", "|"):
                marked.append(rows)
            if artist.get_linestyle() != "None":
                lines.append(rows)
        elif isinstance(artist, LineCollection):
            lines += artist.get_segments()
        elif isinstance(artist, PathCollection):
            marked.append(np.asarray(artist.get_offsets()))
    return np.vstack(marked), [rows for rows in lines if len(rows) > 1]


def _among(drawn: np.ndarray, wanted: Any) -> bool:
    """Say whether every point of ``wanted = (x, y)`` is one of the drawn rows."""
    x, y = (np.asarray(side, dtype=float) for side in wanted)
    matches = _near(drawn[:, :1], x, 1e-5) & _near(drawn[:, 1:], y, 1e-5)
    return bool(matches.any(axis=0).all())


def points(name: str, ax: Axes, expected: Any, mistakes: Mistakes = None) -> None:
    """Check that the points ``expected = (x, y)`` are drawn, as dots or joined up.

    Other things may be drawn too, but not a mistake, such as the points upside down.
    """
    __tracebackhide__ = True
    marked, lines = _visible(ax)
    drawn, right = np.vstack([marked, *lines]), np.asarray(expected, dtype=float)

    def fits(wrong: Any) -> bool:
        return _among(drawn, wrong) and not _among(right.T, wrong)

    slips = {"the two axes are swapped": right[::-1], _FLIPPED: right * [[1], [-1]]}
    hint = _hint(fits, mistakes, slips)
    if not _among(drawn, right):
        fault = hint or "some points are missing or out of place"
        _fail(name, f"you drew {_show(marked if len(marked) else drawn)}; {fault}")
    if hint:
        _fail(name, f"draw one answer only; in one of yours, {hint}")


def dots(name: str, ax: Axes, expected: Any, mistakes: Mistakes = None) -> None:
    """Check as `points` does, and also that each point has a marker."""
    __tracebackhide__ = True
    points(name, ax, expected, mistakes)
    if not _among(_visible(ax)[0], expected):
        _fail(name, "give each point a marker, as `ax.scatter` does")


def curve(name: str, ax: Axes, expected: Any, mistakes: Mistakes = None) -> None:
    """Check that one line passes through ``expected = (x, y)``, to 2% of y's range."""
    __tracebackhide__ = True
    lines = [rows[np.argsort(rows[:, 0])].T for rows in _visible(ax)[1]]

    def heights(x: Any) -> list[np.ndarray]:
        return [np.interp(x, across, up, np.nan, np.nan) for across, up in lines]

    def fits(target: Any) -> bool:
        x, y = np.asarray(target, dtype=float)
        allowed = 0.02 * np.ptp(y) if y.any() else 1e-9
        return any(np.allclose(h, y, atol=allowed) for h in heights(x))

    if not fits(expected):
        x, y = np.asarray(expected, dtype=float)
        fault = _hint(fits, mistakes, {_FLIPPED: (x, -y)})
        fault = fault or "the line is missing, short or out of place"
        own = [_show(h) for h in heights(x) if np.isfinite(h).any()]
        drew = f"at x = {_show(x)} you drew {' and '.join(own[:3]) or 'no line'}"
        _fail(name, f"{drew}; {fault}")
