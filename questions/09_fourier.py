"""Chapter 9: Fourier series."""

from fractions import Fraction
from random import Random

import numpy as np

import lecturekit as lk
from tools.questions import Choice, Numeric, listed, number


def fourier_coefficient(random: Random) -> Numeric:
    """A coefficient from four samples."""
    y = [random.randint(0, 9) for _ in range(4)]
    dot = y[1] - y[3]
    t = np.arange(4) / 4
    waves = np.column_stack([np.sin(2 * np.pi * t), np.cos(2 * np.pi * t)])
    return Numeric(
        ask=rf"A signal is ${listed(y)}$ at $t = 0,\ 1/4,\ 1/2,\ 3/4$. Fit "
        r"$\theta_0 + \theta_1 \sin 2\pi t + \theta_2 \cos 2\pi t$ by least squares. "
        r"What is $\hat\theta_1$?",
        answer=Fraction(dot, 2),
        hint="Write down the three columns. Are they orthogonal?",
        working=[
            "The sine's column is $(0, 1, 0, -1)$. It is orthogonal to the ones, and "
            "to the cosine's column, $(1, 0, -1, 0)$.",
            f"Its dot product with the signal is ${y[1]} - {y[3]} = {dot}$, and with "
            "itself $2$.",
            f"The coefficient is their ratio, ${number(Fraction(dot, 2))}$.",
        ],
        mistakes={
            "Divide by the column's dot product with itself.": dot,
            "A wave's squared length is $N/2$, not $N$.": Fraction(dot, 4),
            "That is the cosine's coefficient.": Fraction(y[0] - y[2], 2),
        },
        confirm=lambda: lk.fit(waves, y).coef[0],
    )


def height_of_a_wave(random: Random) -> Numeric:
    """The top of a fitted wave."""
    *sides, height = random.choice([(3, 4, 5), (6, 8, 10), (5, 12, 13), (9, 12, 15)])
    sine, cosine = random.sample(sides, 2)
    level = random.randint(10, 30)
    angles = np.linspace(0, 2 * np.pi, 20_000)
    return Numeric(
        ask=rf"A fitted curve is ${level} + {sine} \sin 2\pi t + {cosine} \cos 2\pi "
        "t$. What is its greatest value?",
        answer=level + height,
        hint=r"A shifted sine, $R\sin(\phi + \delta)$, is $R\cos\delta$ times "
        r"$\sin\phi$ plus $R\sin\delta$ times $\cos\phi$.",
        working=[
            rf"The two waves add up to one shifted sine, with $R\cos\delta = {sine}$ "
            rf"and $R\sin\delta = {cosine}$.",
            f"Squaring and adding gives $R^2 = {height**2}$, so $R = {height}$.",
            f"The curve rises to ${level} + {height} = {level + height}$.",
        ],
        mistakes={
            "The two waves do not peak at the same time.": level + sine + cosine,
            "That is the height of the wave. Add the intercept.": height,
            "The top lies between the peaks of the two waves.": level + max(sides),
        },
        confirm=lambda: np.max(level + sine * np.sin(angles) + cosine * np.cos(angles)),
    )


def count_the_columns(random: Random) -> Numeric:
    """Trend plus seasons."""
    degree, harmonics = random.randint(2, 4), random.randint(2, 5)
    years = random.randint(8, 30)
    count = 1 + degree + 2 * harmonics

    def by_rank() -> int:
        t = np.arange(12 * years) / 12
        waves = lk.Fourier(harmonics, period=1).columns(t)
        trend = np.vander(t / years, degree + 1)
        return int(np.linalg.matrix_rank(np.hstack([trend, waves])))

    return Numeric(
        ask=f"You have {years} years of monthly sales. Your model is a polynomial of "
        f"degree {degree} in time, with its constant, plus the first {harmonics} "
        "harmonics of the year. Each harmonic may have any height and any shift. How "
        r"many columns has $\mathbf A$?",
        answer=count,
        hint="How many columns does it take to let one wave shift?",
        working=[
            f"The polynomial needs the ones and {degree} powers of time.",
            f"Each harmonic needs a sine and a cosine, which makes {2 * harmonics}.",
            f"In all there are $1 + {degree} + {2 * harmonics} = {count}$.",
        ],
        mistakes={
            "A wave that can shift needs a sine and a cosine.": count - harmonics,
            "The constant needs a column too.": count - 1,
            "That is the number of rows.": 12 * years,
        },
        confirm=by_rank,
    )


def linear_or_not(random: Random) -> Choice:
    """What linear regression can fit."""
    return Choice(
        ask="Which of these models can linear regression **not** fit as it stands?",
        right=(
            r"$\theta_1 \sin(\theta_2 t)$",
            r"The column $\sin(\theta_2 t)$ cannot be filled in until $\theta_2$ is "
            "known.",
        ),
        wrong={
            r"$\theta_1 t + \theta_2 t^2$": "The curve bends, but $t$ and $t^2$ are "
            "two columns of known numbers.",
            r"$\theta_1 \sin t + \theta_2 \cos 3t$": "Both waves can be worked out "
            "from $t$ alone, so they are ordinary columns.",
            r"$\theta_1 e^{-t} \sin t + \theta_2$": "A product of known functions is "
            "one more known column, beside the ones.",
        },
        hint="Try to write down the columns, knowing only the times.",
    )


def uneven_samples(random: Random) -> Choice:
    """Samples with gaps."""
    return Choice(
        ask="A signal is a sum of three known harmonics, with no noise. You have 24 "
        "samples, at random times in the first half of its period. How can you find "
        "the three coefficients?",
        right=(
            "Solve the normal equation, as usual.",
            "It allows for columns that overlap, and asks only that they be "
            "independent.",
        ),
        wrong={
            "Take each dot product, and multiply by $2/N$.": "That shortcut needs "
            "orthogonal columns, and uneven samples spoil them.",
            "Fit each of the harmonics on its own.": "The columns overlap, so each "
            "would take credit for part of the others.",
            "You cannot, without a whole period.": "A whole period makes the columns "
            "orthogonal, but regression does not need that.",
        },
        hint="Which methods assume that the columns are orthogonal?",
    )
