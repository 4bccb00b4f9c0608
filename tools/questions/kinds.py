"""The two kinds of question. All their text is Markdown, with maths between $ signs."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from itertools import combinations
from typing import SupportsFloat

from matplotlib.figure import Figure

Drawing = Callable[[Figure], None]


class Redraw(Exception):
    """These numbers make a poor question, so others are drawn."""


def require(condition: object) -> None:
    """Draw other numbers unless the condition holds."""
    if not condition:
        raise Redraw


def number(value: Fraction | int, brackets: bool = False) -> str:
    """Write an exact number in LaTeX: as a short decimal, or else as a fraction.

    With ``brackets``, a negative number is bracketed, as a factor or a base must be.
    """
    value = Fraction(value)
    if 10_000 % value.denominator == 0:
        text = f"{Decimal(int(value.numerator)) / int(value.denominator):f}"
    else:
        sign = "-" if value < 0 else ""
        text = rf"{sign}\tfrac{{{abs(value.numerator)}}}{{{value.denominator}}}"
    return f"({text})" if brackets and value < 0 else text


def listed(values: Iterable[Fraction | int]) -> str:
    """Write exact numbers in LaTeX, with commas between them."""
    # After "\ ", MathJax would space a minus sign as if it subtracted.
    return r",\;".join(map(number, values))


@dataclass(kw_only=True)
class Numeric:
    """A question whose answer is one number.

    Attributes
    ----------
    ask, hint : str
    answer : int, Fraction or SymPy number
        The exact answer.
    working : list of str
        The solution, a step at a time.
    mistakes : dict
        Maps what a student is told to the answer that a usual mistake gives.
    confirm : function
        Finds the answer by another route, such as ``lk.fit``. Only tests call it.
    decimals : int
        An answer that is right to this many places is right.
    points : int
    draw, alt : function of a Matplotlib figure, and str
        A plot, and its description for a reader who can't see it.
    """

    ask: str
    answer: SupportsFloat
    hint: str
    working: list[str]
    mistakes: dict[str, SupportsFloat]
    confirm: Callable[[], SupportsFloat]
    decimals: int = 2
    points: int = 2
    draw: Drawing | None = None
    alt: str = ""

    def __post_init__(self) -> None:
        # No typed number may be near two of these, and 0 must not pass by rounding.
        values = [float(value) for value in (self.answer, *self.mistakes.values())]
        require(
            all(abs(a - b) > 4 * self.tolerance for a, b in combinations(values, 2))
        )
        require(values[0] == 0 or abs(values[0]) > 4 * self.tolerance)

    @property
    def tolerance(self) -> float:
        """Half a unit in the last decimal place that is asked for."""
        return 0.5 / 10**self.decimals

    @property
    def precision(self) -> str:
        """The sentence that says how exactly to answer."""
        places = {0: "the nearest whole number", 1: "1 decimal place"}
        rounding = places.get(self.decimals, f"{self.decimals} decimal places")
        return f"Answer exactly, or to {rounding}."

    def written(self, value: SupportsFloat) -> str:
        """Write a value as a student may: rounded, and with no trailing zeros."""
        rounded = Decimal(f"{float(value):.12g}").quantize(
            Decimal(10) ** -self.decimals, "ROUND_HALF_UP"
        )
        return f"${rounded.normalize() + 0:f}$"


@dataclass(kw_only=True)
class Choice:
    """A question with one right option, which is shuffled among the wrong ones.

    Attributes
    ----------
    right : (str, str)
        The right option, and why it is right.
    wrong : dict
        Maps each wrong option to why it is wrong.
    ask, hint, points, draw, alt
        As for :class:`Numeric`.
    """

    ask: str
    right: tuple[str, str]
    wrong: dict[str, str]
    hint: str
    points: int = 1
    draw: Drawing | None = None
    alt: str = ""

    def __post_init__(self) -> None:
        if not self.wrong or self.right[0] in self.wrong:
            raise ValueError("A Choice needs wrong options that differ from the right.")
