"""Chapter 10: Legendre polynomials and the condition number."""

from fractions import Fraction
from random import Random

import numpy as np

import lecturekit as lk
from tools.questions import Choice, Numeric, listed, number, require


def condition_number(random: Random) -> Numeric:
    """A condition number."""
    least, greatest = sorted(random.sample(range(1, 21), 2))
    ratio = Fraction(greatest, least)
    require((greatest - least) % 2 == 0 and (100 * ratio).denominator == 1)
    diagonal = (greatest**2 + least**2) // 2
    corner = random.choice([-1, 1]) * (greatest**2 - least**2) // 2
    gram = [[diagonal, corner], [corner, diagonal]]
    return Numeric(
        ask=rf"The matrix $\mathbf A^T\mathbf A$ has the rows $({diagonal}, {corner})$ "
        f"and $({corner}, {diagonal})$. What is the condition number of "
        r"$\mathbf A$?",
        answer=ratio,
        hint="To find the eigenvalues, multiply $(1, 1)$ and $(1, -1)$ by the matrix.",
        working=[
            f"The matrix multiplies $(1, 1)$ by ${diagonal + corner}$ and $(1, -1)$ by "
            f"${diagonal - corner}$. These are its eigenvalues.",
            r"The stretches of $\mathbf A$ are their square roots, "
            f"${greatest}$ and ${least}$.",
            f"The greater over the lesser is ${number(ratio)}$.",
        ],
        mistakes={
            "The stretches are the square roots of the eigenvalues.": ratio**2,
            "The greatest stretch goes on top.": 1 / ratio,
            "Equal diagonal entries do not make equal eigenvalues.": 1,
        },
        confirm=lambda: np.linalg.cond(np.linalg.cholesky(gram).T),
    )


def change_of_basis(random: Random) -> Numeric:
    """From powers to Legendre polynomials."""
    square = 3 * random.randint(1, 6)
    slope, constant = random.randint(2, 9), random.randint(1, 9)
    third = square // 3
    return Numeric(
        ask="The first Legendre polynomials are $P_0 = 1$, $P_1 = t$ and "
        f"$P_2 = (3t^2 - 1)/2$. Write ${square}t^2 + {slope}t + {constant}$ as a "
        "combination of them. What is the coefficient of $P_0$?",
        answer=constant + third,
        hint="Only $P_2$ can supply the $t^2$. What constant comes with it?",
        working=[
            f"To get ${square}t^2$ we need ${2 * third}P_2$, which is "
            f"${square}t^2 - {third}$.",
            f"The constant must come to ${constant}$, so $P_0$ has to supply "
            f"${constant} + {third} = {constant + third}$.",
            "This is also the polynomial's average between $-1$ and $1$.",
        ],
        mistakes={
            "$P_2$ brings a constant of its own, which must be made up.": constant,
            "The constant in $P_2$ is negative, so add to make it up.": (
                constant - third
            ),
            "That is the coefficient of $P_2$.": 2 * third,
        },
        confirm=lambda: np.polynomial.legendre.poly2leg([constant, slope, square])[0],
    )


def remove_the_overlap(random: Random) -> Numeric:
    """One step of Gram-Schmidt."""
    old = [random.randint(1, 3) for _ in range(3)]
    new = [random.randint(0, 9) for _ in range(3)]
    dot, size = int(np.dot(old, new)), int(np.dot(old, old))
    require(dot % size == 0)
    amount = dot // size
    leftover = [b - amount * a for a, b in zip(old, new, strict=True)]
    require(any(leftover))
    return Numeric(
        ask=rf"Two columns are $\mathbf a_1 = ({listed(old)})$ and $\mathbf a_2 = "
        rf"({listed(new)})$. Subtract a multiple of $\mathbf a_1$ from $\mathbf a_2$, "
        r"so that what is left is orthogonal to $\mathbf a_1$. What is its last entry?",
        answer=leftover[2],
        hint="A residual is perpendicular to whatever was fitted.",
        working=[
            rf"The dot products are $\mathbf a_1^T\mathbf a_2 = {dot}$ and "
            rf"$\mathbf a_1^T\mathbf a_1 = {size}$.",
            f"Their ratio, ${amount}$, is the multiple to subtract.",
            f"That leaves $({listed(leftover)})$, whose last entry is ${leftover[2]}$.",
        ],
        mistakes={
            "That is the projection. We want what is left over.": amount * old[2],
            r"Divide the dot product by $\mathbf a_1^T\mathbf a_1$.": (
                new[2] - dot * old[2]
            ),
        },
        confirm=lambda: lk.fit(old, new, intercept=False).residuals[2],
    )


def change_the_columns(random: Random) -> Choice:
    """Two bases for one fit."""
    return Choice(
        ask="You fit a polynomial of degree 8 with the powers of $t$ as columns, and "
        "again with $P_0$ to $P_8$, the Legendre polynomials. Apart from rounding, "
        "what changes?",
        right=(
            "The coefficients, but not the curve.",
            "Both sets of columns span the same space, so the projection is the same.",
        ),
        wrong={
            "The curve, which has smaller residuals.": "Each basis can make every "
            "polynomial of degree 8, so both find the same best one.",
            "The curve, which overfits much less.": "Overfitting comes from the "
            "degree. No change of basis can cure it.",
            "Neither the coefficients nor the curve.": "The same curve needs a "
            "different recipe when it is made from different columns.",
        },
        hint="Which curves can each set of columns make?",
    )


def raise_the_degree(random: Random) -> Choice:
    """A higher degree."""
    return Choice(
        ask="A cubic and a polynomial of degree 10 are fitted by least squares to the "
        "same 15 yearly counts. What can you be sure of, for degree 10?",
        right=(
            "Its training error is no larger.",
            "Every cubic is among its choices, so it can do at least as well on the "
            "points that it was fitted to.",
        ),
        wrong={
            "Its forecast for next year is no worse.": "Outside the data the highest "
            "power takes over, and the forecast may be wild.",
            "Its error between the years is no larger.": "It may spend its freedom on "
            "noise, and swing between the counts.",
            "It passes through all of the counts.": "It has only 11 coefficients, and "
            "there are 15 counts to meet.",
        },
        hint="What does least squares promise to make small, and where?",
    )
