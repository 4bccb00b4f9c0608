"""Chapter 14: orthonormal columns."""

from fractions import Fraction
from itertools import combinations
from random import Random

import numpy as np

import lecturekit as lk
from tools.questions import Choice, Numeric, listed, number, require


def haar_coefficient(random: Random) -> Numeric:
    """A Haar coefficient."""
    y = [random.randint(0, 9) for _ in range(4)]
    dot = y[0] + y[1] - y[2] - y[3]
    return Numeric(
        ask="Haar's columns $(1, 1, 1, 1)$, $(1, 1, -1, -1)$, $(1, -1, 0, 0)$ and "
        "$(0, 0, 1, -1)$ are each scaled to length 1, and fitted to the signal "
        f"$({listed(y)})$. What is the second coefficient?",
        answer=Fraction(dot, 2),
        hint="The scaled columns are orthonormal. How long was the second one?",
        working=[
            r"The second column has length $\sqrt 4 = 2$, so we halve it.",
            "With orthonormal columns, a coefficient is one dot product: "
            f"$({y[0]} + {y[1]} - {y[2]} - {y[3]})/2 = {number(Fraction(dot, 2))}$.",
        ],
        mistakes={
            "Scale the column to length 1 first.": dot,
            "The column's length is 2. Its squared length is 4.": Fraction(dot, 4),
            "That is the first coefficient.": Fraction(sum(y), 2),
        },
        confirm=lambda: np.linalg.solve(lk.orthonormal.haar(4), y)[1],
    )


def keep_two(random: Random) -> Numeric:
    """Room for two coefficients."""
    theta = [random.choice([-1, 1]) * size for size in random.sample(range(1, 10), 4)]
    by_size, by_value = sorted(theta, key=abs), sorted(theta)
    dropped, kept = by_size[:2], by_size[2:]
    loss = dropped[0] ** 2 + dropped[1] ** 2

    def by_search() -> float:
        A = lk.orthonormal.haar(4)
        pairs = (A[:, list(pair)] for pair in combinations(range(4), 2))
        return min(float(np.linalg.lstsq(pair, A @ theta)[1][0]) for pair in pairs)

    return Numeric(
        ask="Four orthonormal columns fit a signal exactly, with the coefficients "
        f"${listed(theta)}$. You may keep only two columns. What is the smallest sum "
        "of squared residuals that you can reach?",
        answer=loss,
        hint="Each column takes the square of its coefficient off the loss.",
        working=[
            f"Keep the two of largest size, ${kept[0]}$ and ${kept[1]}$.",
            "Each of the others adds its square to the loss: "
            f"${dropped[0] ** 2} + {dropped[1] ** 2} = {loss}$.",
        ],
        mistakes={
            "A large negative coefficient is worth keeping too.": (
                by_value[0] ** 2 + by_value[1] ** 2
            ),
            "That is what the two columns take off the loss.": (
                kept[0] ** 2 + kept[1] ** 2
            ),
            "Square the dropped coefficients before adding.": sum(map(abs, dropped)),
        },
        confirm=by_search,
    )


def loss_without_residuals(random: Random) -> Numeric:
    """The loss of a fit."""
    y = [random.randint(0, 8) for _ in range(4)]
    first, second = Fraction(sum(y), 2), Fraction(y[0] - y[1] + y[2] - y[3], 2)
    require(first.denominator == 1 and second != 0)
    total, taken = sum(y_n**2 for y_n in y), first**2 + second**2
    A = np.column_stack([[1, 1, 1, 1], [1, -1, 1, -1]]) / 2
    return Numeric(
        ask=f"The signal $({listed(y)})$ is fitted by least squares with two "
        f"orthonormal columns. Their coefficients are ${first}$ and ${second}$. What "
        "is the sum of the squared residuals?",
        answer=total - taken,
        hint="You do not need the columns. What is the loss with no columns at all?",
        working=[
            f"With no columns, the loss is the sum of the squared samples, ${total}$.",
            "Each column takes away the square of its coefficient: "
            f"${total} - {first**2} - {second**2} = {total - taken}$.",
        ],
        mistakes={
            "That is what the columns take away, not what is left.": taken,
            "Each column takes away its coefficient's square.": total - first - second,
            "The second column lowers the loss too.": total - first**2,
        },
        confirm=lambda: np.sum(lk.fit(A, y, intercept=False).residuals ** 2),
    )


def drop_a_column(random: Random) -> Choice:
    """One column fewer."""
    return Choice(
        ask="A signal is fitted with five orthonormal columns. You drop one, whose "
        "coefficient was large, and fit again. What happens to the other four "
        "coefficients?",
        right=(
            "They stay exactly as they were.",
            "Each is its own column's dot product with the signal, whatever other "
            "columns there are.",
        ),
        wrong={
            "They grow, to make up for the loss.": "They are perpendicular to the "
            "dropped column, so they can do none of its job.",
            "They all shrink by the same factor.": "Ridge would do that. Dropping a "
            "column leaves every other dot product alone.",
            "It depends on the shape of the signal.": "That is so for columns that "
            "overlap, but these ones do not.",
        },
        hint="Write down the formula for one coefficient. Which columns are in it?",
    )


def choose_the_matrix(random: Random) -> Choice:
    """A signal with a few jumps."""
    return Choice(
        ask="A signal of 256 samples is flat, apart from three sudden jumps. You may "
        "store its 25 largest coefficients. Which orthonormal matrix should you use?",
        right=(
            "Haar's, because its steps are local.",
            "Only the few steps that straddle a jump get a coefficient, so nearly all "
            "the others are zero.",
        ),
        wrong={
            "Fourier's, because its waves are smooth.": "A jump takes very many smooth "
            "waves, and a few of them leave ripples all round it.",
            "Either, because both span the same space.": "That makes them equal when "
            "every coefficient is kept, but not when most are dropped.",
            "Either, because both obey Parseval's identity.": "The squares have the "
            "same total, but one matrix packs it into fewer coefficients.",
        },
        hint="Compression pays when a few coefficients are large and the rest tiny.",
    )
