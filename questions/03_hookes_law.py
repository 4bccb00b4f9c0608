"""Chapter 3: Hooke's law."""

from fractions import Fraction
from random import Random

import numpy as np
from matplotlib.figure import Figure

import lecturekit as lk
from tools.questions import Choice, Numeric, listed, number, require


def stiffness(random: Random) -> Numeric:
    """The stiffness of a spring."""
    a, w = [1, *sorted(random.sample(range(2, 6), 2))], random.randint(2, 9)
    second, third = random.choice([1, 2]), random.choice([1, 2])
    sign = random.choice([-1, 1])
    e = [sign * (a[2] * third - a[1] * second), sign * second, -sign * third]
    c = [w * a_i + e_i for a_i, e_i in zip(a, e, strict=True)]
    require(abs(e[0]) <= 3 and 0 < c[0] < c[1] < c[2])
    products = [a_i * c_i for a_i, c_i in zip(a, c, strict=True)]
    squares = [a_i**2 for a_i in a]
    return Numeric(
        ask=f"A spring stretched by $a = {listed(a)}$ cm pulls with forces of "
        rf"$c = {listed(c)}$ N. Fit $c \approx wa$ by least squares. What is the "
        r"stiffness $\hat w$, in N/cm?",
        answer=w,
        hint="The stiffness is a ratio of two dot products.",
        working=[
            rf"$\vec a^T\vec c = {' + '.join(map(str, products))} = {sum(products)}$.",
            rf"$\vec a^T\vec a = {' + '.join(map(str, squares))} = {sum(squares)}$.",
            rf"So $\hat w = {sum(products)} / {sum(squares)} = {w}$ N/cm.",
        ],
        mistakes={
            "That is the plain mean of the ratios. Longer stretches count for more.": (
                sum(map(Fraction, c, a)) / 3
            ),
            "That is the total force over the total stretch.": Fraction(sum(c), sum(a)),
            r"That predicts the stretch from the force. Divide by $\vec a^T\vec a$, "
            r"not by $\vec c^T\vec c$.": Fraction(
                sum(products), sum(c_i**2 for c_i in c)
            ),
        },
        confirm=lambda: lk.fit(a, c, intercept=False).coef[0],
    )


def two_ratios(random: Random) -> Numeric:
    """Two readings that disagree."""
    near = random.randint(1, 3)
    far = near * random.choice([2, 3])
    first, second = random.sample(range(4, 13), 2)
    require(near * first < far * second)
    votes = near**2 + far**2
    top = near**2 * first + far**2 * second
    return Numeric(
        ask=f"At a stretch of {near} cm, a spring's force divided by its stretch is "
        f"{first} N/cm. At {far} cm it is {second} N/cm. What stiffness does least "
        r"squares give for Hooke's law, $c \approx wa$?",
        answer=Fraction(top, votes),
        hint="Least squares averages the ratios, but not equally.",
        working=[
            "Each ratio gets as many votes as the square of its stretch: "
            f"${near**2}$ and ${far**2}$.",
            rf"The votes add up to ${near**2} \times {first} + {far**2} \times "
            f"{second} = {top}$, and there are ${votes}$ of them.",
            rf"So $\hat w = {top} / {votes} = {number(Fraction(top, votes))}$ N/cm.",
        ],
        mistakes={
            "That is the plain mean. The longer stretch counts for more.": Fraction(
                first + second, 2
            ),
            "A ratio's votes are the square of its stretch, not the stretch itself.": (
                Fraction(near * first + far * second, near + far)
            ),
            "The longer stretch counts for more, but the shorter still counts.": second,
        },
        confirm=lambda: lk.fit(
            [near, far], [near * first, far * second], intercept=False
        ).coef[0],
    )


def one_more_reading(random: Random) -> Numeric:
    """One more reading."""
    a, w = sorted(random.sample(range(1, 5), 2)), random.randint(2, 8)
    stretch, force = random.randint(2, 5), random.randint(4, 40)
    aa = a[0] ** 2 + a[1] ** 2
    top, bottom = w * aa + stretch * force, aa + stretch**2
    require(abs(force - w * stretch) <= 8 and 100 * top % bottom == 0)
    return Numeric(
        ask=r"Least squares has fitted $c \approx wa$ to some readings, with "
        rf"$\vec a^T\vec a = {aa}$ and $\hat w = {w}$. One more reading arrives, with "
        rf"$a = {stretch}$ and $c = {force}$. What is $\hat w$ for all the readings?",
        answer=Fraction(top, bottom),
        hint=r"Recover the old $\vec a^T\vec c$. Each dot product then gains one term.",
        working=[
            rf"The old $\vec a^T\vec c$ was ${w} \times {aa} = {w * aa}$.",
            rf"It gains ${stretch} \times {force}$, which makes ${top}$. "
            rf"And $\vec a^T\vec a$ gains ${stretch}^2$, which makes ${bottom}$.",
            rf"So $\hat w = {top} / {bottom} = {number(Fraction(top, bottom))}$.",
        ],
        mistakes={
            "That gives the new reading's ratio as many votes as all the old "
            "readings together.": (w + Fraction(force, stretch)) / 2,
            r"The new reading adds to $\vec a^T\vec a$ as well.": Fraction(top, aa),
            r"The bottom gains the square of the new $a$.": Fraction(top, aa + stretch),
        },
        confirm=lambda: lk.fit(
            [*a, stretch], [w * a[0], w * a[1], force], intercept=False
        ).coef[0],
    )


def tiny_residuals(random: Random) -> Choice:
    """What a fit leaves."""
    a = np.arange(1, 13)
    noise = np.array([random.uniform(-0.01, 0.01) for _ in a])
    c = 5 * a + random.choice([-0.005, 0.005]) * a**2 + noise
    e = c - a * (a @ c) / (a @ a)

    def draw(figure: Figure) -> None:
        ax = lk.plot.points(a, e, figure.subplots(), color=lk.plot.RESIDUAL)
        ax.axhline(0, color=lk.plot.GUIDE, lw=1)
        ax.set(xlabel="stretch (cm)", ylabel="residual (N)")

    return Choice(
        ask="A line through the origin is fitted to a spring's forces, which reach "
        "about 60 N. These are its residuals. What do they show?",
        right=(
            "The spring departs slightly from a line.",
            "They are small, but they follow a curve, and noise would not.",
        ),
        wrong={
            "The line is right, and the rest is noise.": "Small residuals do not prove "
            "a model right. Noise would fall on both sides in no particular order.",
            "A different slope would remove the pattern.": "Changing the slope tilts "
            "the plot of residuals, but it cannot straighten a curve.",
            "One wild reading has dragged the line.": "No reading stands apart from "
            "its neighbours. They all follow the same curve.",
        },
        hint="Look at the order of the residuals, and not only at their size.",
        draw=draw,
        alt="Twelve residuals, all under 0.2 N, lie along a smooth bow. They keep one "
        "sign up to a stretch of 9 cm, and have the other sign beyond it.",
    )


def another_ruler(random: Random) -> Choice:
    """Another ruler."""
    return Choice(
        ask=r"You fit $c \approx wa$ to a spring's forces $c$, with its stretches $a$ "
        "in centimetres. Then you fit the same readings with the stretches in "
        "millimetres. What happens?",
        right=(
            r"$\hat w$ is divided by 10, and the residuals stay the same.",
            "The column is ten times as long but lies along the same line, so the "
            "projection does not move.",
        ),
        wrong={
            r"$\hat w$ is multiplied by 10, and the residuals stay the same.": "Each "
            "millimetre needs less force than each centimetre, not more.",
            r"$\hat w$ is divided by 10, and so is each of the residuals.": "The "
            "residuals are forces, and no predicted force has changed.",
            r"$\hat w$ is divided by 100, and the residuals stay the same.": "The "
            r"bottom, $\vec a^T\vec a$, grows 100 times, but the top grows 10 times.",
        },
        hint=r"What happens to each dot product in $\vec a^T\vec c / \vec a^T\vec a$?",
    )


def where_to_measure(random: Random) -> Choice:
    """Where to measure."""
    return Choice(
        ask="A spring obeys Hooke's law exactly up to a stretch of 8 cm. Your force "
        "gauge has random errors of the same size at every stretch. Which four "
        "stretches give the steadiest estimate of the stiffness?",
        right=(
            "8, 8, 8 and 8 cm",
            "An error in the force changes the ratio least where the stretch is "
            "longest. This plan could never reveal a bend, but we are told of none.",
        ),
        wrong={
            "2, 4, 6 and 8 cm": "Spreading out is the way to test the law. When it is "
            "known to hold, the short stretches say less about the slope.",
            "0, 0, 8 and 8 cm": "The line must pass through the origin anyway, so a "
            "reading at no stretch says nothing about its slope.",
            "1, 1, 1 and 1 cm": "The errors are no smaller near the origin, and there "
            "they change the ratio most.",
        },
        hint="How much does an error of 1 N change the ratio of force to stretch?",
    )
