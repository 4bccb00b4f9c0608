"""Chapter 22: how computers solve it."""

from decimal import Context, Decimal
from fractions import Fraction
from random import Random

import numpy as np

from tools.questions import Choice, Numeric, listed, number, require


def three_digit_computer(random: Random) -> Numeric:
    """A three-digit computer."""
    v = random.randint(33, 93)
    u = v + random.randint(1, 6)
    require(u % 10 != 5 and v % 10 != 5)  # Such a square is a tie to round.
    big, small = round(u**2, -1), round(v**2, -1)

    def by_decimal_module() -> Decimal:
        computer = Context(prec=3)
        return computer.subtract(computer.multiply(u, u), computer.multiply(v, v))

    return Numeric(
        ask="A computer rounds the result of every step to three significant digits. "
        f"On paper, ${u}^2 = {u**2}$ and ${v}^2 = {v**2}$. What does the computer get "
        f"for ${u}^2 - {v}^2$?",
        answer=big - small,
        hint="There are three steps: two squares, and then a subtraction.",
        working=[
            f"The squares are stored as ${big}$ and ${small}$.",
            f"Their difference is ${big - small}$, which needs no more rounding.",
            f"The truth is ${u**2 - v**2}$. The leading digits cancelled, and left "
            "the rounding errors in view.",
        ],
        mistakes={
            "That is the true answer. The squares are rounded first.": u**2 - v**2,
            "That keeps only two digits of each square.": (
                round(u**2, -2) - round(v**2, -2)
            ),
            "Round each square to the nearest, and not always down.": (
                10 * (u**2 // 10 - v**2 // 10)
            ),
        },
        confirm=by_decimal_module,
        decimals=1,
    )


def digits_left(random: Random) -> Numeric:
    """Digits that can be trusted."""
    k = random.randint(2, 7)
    least = Fraction(random.randint(1, 9), 10 ** random.randint(1, 3))
    singular = [least * 10**k, least * random.choice([4, 20, 50]), least]

    def by_numpy() -> float:
        A = np.diag([float(value) for value in singular])
        return float(16 - np.log10(np.linalg.cond(A.T @ A)))

    return Numeric(
        ask=rf"A matrix $\mathbf A$ has singular values ${listed(singular)}$. You "
        "solve the normal equation, in floats that hold 16 digits. Going by the "
        "condition number, how many digits of the answer can you trust?",
        answer=16 - 2 * k,
        hint=r"The normal equation's matrix is $\mathbf A^T\mathbf A$.",
        working=[
            rf"$\kappa(\mathbf A) = {number(singular[0])} / {number(least)} = 10^{k}$.",
            rf"Forming $\mathbf A^T\mathbf A$ squares that, to $10^{{{2 * k}}}$.",
            f"So ${2 * k}$ digits are at risk, which leaves ${16 - 2 * k}$.",
        ],
        mistakes={
            "That is for QR. The normal equation squares the condition number.": 16 - k,
            "That many are at risk. How many are left?": 2 * k,
            r"That is the power of ten in $\kappa(\mathbf A)$.": k,
        },
        confirm=by_numpy,
        decimals=1,
    )


def intercept_from_factors(random: Random) -> Numeric:
    """A line from its factors."""
    intercept, slope = random.randint(-9, 9), random.randint(2, 6)
    mean, spread = random.randint(3, 9), random.randint(1, 3)
    times = [mean - spread] * 2 + [mean + spread] * 2
    corner, last = 2 * mean, 2 * spread
    upper, lower = 2 * intercept + corner * slope, last * slope
    return Numeric(
        ask=r"The line $y \approx \theta_0 + \theta_1 x$ is fitted by QR, with the "
        r"ones as the first column of $\mathbf A$. This gives $\mathbf R = "
        rf"\begin{{bmatrix}} 2 & {corner} \\ 0 & {last} \end{{bmatrix}}$ and "
        rf"$\mathbf Q^T\mathbf y = \begin{{bmatrix}} {upper} \\ {lower} "
        r"\end{bmatrix}$. What is $\hat\theta_0$?",
        answer=intercept,
        hint=r"Solve $\mathbf R\hat{\boldsymbol\theta} = \mathbf Q^T\mathbf y$, "
        "starting from its last row.",
        working=[
            rf"The last row is ${last}\theta_1 = {lower}$, so the slope is ${slope}$.",
            rf"The first is $2\theta_0 + {corner} \times {slope} = {upper}$.",
            rf"So $\hat\theta_0 = {intercept}$.",
        ],
        mistakes={
            "That is the slope. Put it into the first row.": slope,
            "The first row has the slope in it too.": Fraction(upper, 2),
            r"That is $2\theta_0$. Divide by the diagonal entry.": 2 * intercept,
        },
        confirm=lambda: np.polyfit(times, intercept + slope * np.array(times), 1)[1],
    )


def late_clock(random: Random) -> Choice:
    """A late clock."""
    return Choice(
        ask="Readings were taken a second apart, at times near two thousand million "
        r"seconds. A slope formula with the denominator $N \sum x_n^2 - (\sum x_n)^2$ "
        "gives nonsense. What cures it?",
        right=(
            "Subtract the mean time from every time.",
            "The slope is unchanged, and no huge squares are left to cancel.",
        ),
        wrong={
            "Divide every time by a thousand million.": "The times are then small, but "
            "they still agree in their leading digits, so the same digits cancel.",
            "Subtract the mean reading from every reading.": "The denominator holds "
            "only the times, so it is as wrong as before.",
            "Round the slope to fewer decimal places.": "The digits were lost before "
            "the division, and even the first may be wrong.",
        },
        hint="The two parts of the denominator agree in nearly all of their digits.",
    )


def why_qr(random: Random) -> Choice:
    """Why libraries use QR."""
    return Choice(
        ask="A model fits closely, but its columns are nearly dependent. Why does QR "
        "give more correct digits than the normal equation?",
        right=(
            "It never squares the condition number.",
            r"It solves with $\mathbf R$, which has the condition number of "
            r"$\mathbf A$, and it never forms $\mathbf A^T\mathbf A$.",
        ),
        wrong={
            "It brings the condition number down to 1.": r"That is true of $\mathbf Q$ "
            r"alone. The condition number of $\mathbf A$ passes to $\mathbf R$.",
            "It minimises a better measure of the error.": "Both minimise the same "
            "squared error, and on paper they give the same answer.",
            "Its steps involve no rounding at all.": "Every step is rounded in both "
            "methods. They differ in how much those errors are magnified.",
        },
        hint="Which matrix does each method solve with?",
    )


def where_to_spend_digits(random: Random) -> Choice:
    """One step with extra digits."""
    return Choice(
        ask="Iterative refinement finds a first answer, works out its residual, and "
        "solves for a correction. You can afford extra digits in just one of these "
        "steps. Which needs them?",
        right=(
            "Working out the residual.",
            "It is a difference of numbers that nearly agree, so their digits cancel.",
        ),
        wrong={
            "Finding the first answer.": "That may be rough, since mending it is what "
            "the other two steps are for.",
            "Solving for the correction.": "The correction is small, so a few correct "
            "digits of its own are enough.",
        },
        hint="Which step subtracts two numbers that are meant to be nearly equal?",
    )
