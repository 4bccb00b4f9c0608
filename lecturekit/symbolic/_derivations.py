"""The three ways to show mathematics: equal steps, a statement, and a deduction."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import TypeAlias

import sympy as sp

from lecturekit.symbolic._printing import latex, refuse_formula, refuse_lookalikes
from lecturekit.symbolic._proof import (
    Side,
    contradictory,
    exact,
    implies,
    same,
    substituted,
)

Equation: TypeAlias = sp.Eq | tuple[Side | str, Side | str]


@dataclass(repr=False)
class Equations:
    """Rows of LaTeX that a notebook typesets, with an optional equation number."""

    rows: list[str]
    tag: str | None = None
    equations: Sequence[Equation] = ()

    def __repr__(self) -> str:
        return "\n".join(self.rows)

    def _repr_latex_(self) -> str:
        body = r" \\[4pt] ".join(self.rows)
        number = rf" \tag{{{self.tag}}}" if self.tag else ""
        return rf"$$\begin{{aligned}} {body} \end{{aligned}}{number}$$"


def chain(
    first: Side | str,
    *steps: Side,
    tag: str | None = None,
    given: Mapping[sp.Basic, Side] | None = None,
) -> Equations:
    """Typeset `first = step = step ...`, after proving each step equal to the last.

    Parameters
    ----------
    first : SymPy expression or str
        A string is LaTeX that names the quantity, and is all that goes unchecked.
    *steps : SymPy expression
    tag : str, optional
        The equation number to print, such as "12.24".
    given : dict, optional
        Substitutions that the steps may use, such as `{total(a[i]): m * mean}`.

    Raises
    ------
    ValueError
        If `same` can't vouch for two neighbouring expressions.
    """
    if any(isinstance(step, str) for step in steps):
        raise ValueError("Text can't be checked, so only the first item may be text.")
    sides = [exact(step) for step in steps]
    if isinstance(first, str):
        refuse_formula(first, sides)
    else:
        sides.insert(0, exact(first))
    refuse_lookalikes(sides)
    for before, after in pairwise(sides):
        if not same(substituted(before, given or {}), substituted(after, given or {})):
            raise ValueError(f"SymPy can't show that {before} equals {after}.")
    rows = [f"&= {latex(step, sides)}" for step in steps] or [""]
    rows[0] = f"{latex(first)} {rows[0]}"
    return Equations(rows, tag)


def _sides(equation: Equation) -> tuple[Side | str, Side | str]:
    if isinstance(equation, sp.Eq):
        return equation.lhs, equation.rhs
    if isinstance(equation, tuple | list) and len(equation) == 2:
        return equation[0], equation[1]
    if equation in (True, False):
        raise ValueError("SymPy has already decided an Eq. Pass (left, right) instead.")
    raise ValueError(f"{equation} is not an equation. Pass (left, right).")


def system(*equations: Equation, tag: str | None = None) -> Equations:
    """State equations, one under another: conditions to solve, or named values.

    Nothing is proved. To show what the equations imply, pass the result to `follows`.

    Parameters
    ----------
    *equations : (left, right) or sympy.Eq
        Either side of a pair may be a string of LaTeX.
    tag : str, optional
        The equation number to print.

    Raises
    ------
    ValueError
        If an equation is plainly false, as 1 = 2 and x = x + 1 are.
    """
    rows, shown = [], []
    for left, right in map(_sides, equations):
        sides = [exact(side) for side in (left, right) if not isinstance(side, str)]
        if len(sides) == 2 and contradictory(*sides):
            raise ValueError(f"{left} can't equal {right}.")
        shown += sides
        rows.append(f"{latex(left, right)} &= {latex(right, left)}")
    refuse_lookalikes(shown)
    return Equations(rows, tag, equations)


def _pairs(equations: Sequence[Equation]) -> list[tuple[sp.Basic, sp.Basic]]:
    if not equations:
        raise ValueError("follows takes equations, or what system or follows returned.")
    return [(exact(left), exact(right)) for left, right in map(_sides, equations)]


def follows(
    *equations: Equation,
    given: Equations | Sequence[Equation],
    unknowns: Sequence[sp.Basic],
    tag: str | None = None,
) -> Equations:
    """Typeset equations, after proving that they follow from the given ones.

    The given equations are solved, and each solution must satisfy the new ones. As on
    paper, whatever the solving divides by is taken to be non-zero, or invertible.

    Parameters
    ----------
    *equations : (left, right) or sympy.Eq
    given : Equations, or a list of equations
        Most often the result of `system`, or of the `follows` before.
    unknowns : list of Symbol, or a list of one MatrixSymbol
        What the given equations determine. They must be linear in these.
    tag : str, optional
        The equation number to print.

    Raises
    ------
    ValueError
        If an equation does not follow.
    """
    premises = _pairs(given.equations if isinstance(given, Equations) else given)
    conclusions = _pairs(equations)
    refuse_lookalikes(side for pair in premises + conclusions for side in pair)
    for left, right in conclusions:
        if not implies(premises, (left, right), unknowns):
            raise ValueError(f"SymPy can't show that {left} = {right} follows.")
    return system(*equations, tag=tag)
