"""Chapter 1: patterns and residual error."""

from fractions import Fraction
from random import Random

import numpy as np
from matplotlib.figure import Figure

import lecturekit as lk
from tools.questions import Choice, Numeric, listed, number, require


def one_residual(random: Random) -> Numeric:
    """One residual."""
    slope, intercept = random.randint(2, 6), random.randint(1, 9)
    a, c = random.randint(2, 6), random.randint(5, 40)
    prediction = slope * a + intercept
    require(abs(c - prediction) < 10)
    return Numeric(
        ask=f"A model predicts $F(a) = {slope}a + {intercept}$. What is the residual "
        f"of the observation with $a = {a}$ and $c = {c}$?",
        answer=c - prediction,
        hint="Find the prediction first. Which way round is the subtraction?",
        working=[
            rf"The prediction is ${slope} \times {a} + {intercept} = {prediction}$.",
            "The residual is the measurement minus the prediction: "
            f"${c} - {prediction} = {c - prediction}$.",
        ],
        mistakes={
            "That is the prediction minus the measurement.": prediction - c,
            "That is the prediction itself, not its miss.": prediction,
            "The prediction includes the intercept.": c - slope * a,
        },
        confirm=lambda: c - np.polyval([slope, intercept], a),
    )


def score_a_line(random: Random) -> Numeric:
    """Score a line."""
    w, a = random.randint(2, 4), sorted(random.sample(range(1, 6), 3))
    e = [random.randint(-3, 3) for _ in a]
    c = [w * a_i + e_i for a_i, e_i in zip(a, e, strict=True)]
    squares = [e_i**2 for e_i in e]
    return Numeric(
        ask=f"Three observations have $a = {listed(a)}$ and $c = {listed(c)}$. What is "
        f"the squared error $E_2$ of the model $F(a; w) = wa$ when $w = {w}$?",
        answer=sum(squares),
        hint="Write down the three predictions, and then the three residuals.",
        working=[
            f"The predictions are ${listed(w * a_i for a_i in a)}$.",
            f"Subtracting each from its measurement leaves ${listed(e)}$.",
            f"Their squares are ${listed(squares)}$, which add up to ${sum(squares)}$.",
        ],
        mistakes={
            "Square each residual before adding, not after.": sum(e) ** 2,
            "That adds the sizes of the residuals. Square them.": sum(map(abs, e)),
            "$E_2$ is a sum, not an average.": Fraction(sum(squares), 3),
        },
        confirm=lambda: np.linalg.norm(np.array(c) - w * np.array(a)) ** 2,
    )


def best_flat_line(random: Random) -> Numeric:
    """The best flat line."""
    c = sorted(random.sample(range(1, 16), 4))
    mean = Fraction(sum(c), 4)
    return Numeric(
        ask=f"Four measurements are $c = {listed(c)}$. Which $w$ gives the flat model "
        "$F(a; w) = w$ its smallest squared error?",
        answer=mean,
        hint="$E_2(w)$ is a parabola. Where is its derivative zero?",
        working=[
            r"The derivative of $\sum (c_i - w)^2$ is $-2 \sum (c_i - w)$.",
            rf"It is zero when $4w = \sum c_i = {sum(c)}$.",
            rf"So $\hat w = {number(mean)}$, the mean.",
        ],
        mistakes={
            "The middle of the values is best for absolute errors, not for squares.": (
                Fraction(c[1] + c[2], 2)
            ),
            "Every measurement counts, not only the two ends.": Fraction(
                c[0] + c[3], 2
            ),
        },
        confirm=lambda: np.polyfit(range(4), c, 0)[0],
    )


def residuals_that_add_to_zero(random: Random) -> Choice:
    """Residuals that add up to zero."""
    return Choice(
        ask="The residuals of a line add up to exactly zero. What follows?",
        right=(
            "Very little: the line may miss every point badly.",
            "Misses above the line cancel misses below it, however large they are.",
        ),
        wrong={
            "The line passes through every one of the points.": "That needs each "
            "residual to be zero, not just their sum.",
            "No other line has a smaller squared error.": "A flat line at the mean has "
            "residuals that add up to zero, even when the data plainly rises.",
            "Half of the points lie above the line.": "One large miss above can cancel "
            "many small ones below.",
        },
        hint="Try the residuals $100$, $-50$ and $-50$.",
    )


def largest_share(random: Random) -> Choice:
    """The largest share of the score."""
    a, misses = np.arange(1, 5), np.array(random.sample([-3, 2, -1, 1], 4))
    c = 3 * a + misses + 2
    name = {
        miss: f"Point {letter}" for miss, letter in zip(misses, "PQRS", strict=True)
    }

    def draw(figure: Figure) -> None:
        ax = lk.plot.points(a, c, figure.subplots())
        ax.plot([0.5, 4.5], [3.5, 15.5], color=lk.plot.FIT)
        for place, height, letter in zip(a, c, "PQRS", strict=True):
            ax.text(place + 0.08, height, letter, va="center")
        ax.set(xlabel="$a$", ylabel="$c$", xticks=a, yticks=range(2, 18, 2))

    return Choice(
        ask="Which point adds most to the squared error of this line?",
        right=(name[-3], "It is furthest from the line, measured straight up or down."),
        wrong={
            name[2]: "Its residual is the most positive, but a square ignores signs.",
            name[
                1
            ]: "It lies only just above the line. Its own height does not matter.",
            name[-1]: "It lies only just below the line, so its square is small.",
        },
        hint="A residual runs straight up or down, from the line to the point.",
        draw=draw,
        alt="A rising line, and points P, Q, R and S whose heights above it are "
        f"{', '.join(map(str, misses))}.",
    )
