"""Chapter 6: assessing a fit."""

import math
from fractions import Fraction
from random import Random

import numpy as np
from matplotlib.figure import Figure

import lecturekit as lk
from tools.questions import Choice, Numeric, listed, number, require


def typical_miss(random: Random) -> Numeric:
    """A typical miss."""
    e = [random.randint(-7, 7) for _ in range(4)]
    score = sum(miss**2 for miss in e)
    require(math.isqrt(score) ** 2 == score)  # so that the root is exact
    predicted = sorted(random.sample(range(10, 30), 4))
    c = [guess + miss for guess, miss in zip(predicted, e, strict=True)]
    rms = Fraction(math.isqrt(score), 2)
    return Numeric(
        ask=f"A model predicts ${listed(predicted)}$, and the measurements are "
        f"${listed(c)}$. What is its RMS error?",
        answer=rms,
        hint="Find the residuals. Then read the name backwards: square, mean, root.",
        working=[
            f"The residuals are ${listed(e)}$.",
            f"Their squares add up to ${score}$, so the mean square is "
            f"${number(rms**2)}$.",
            f"Its root is ${number(rms)}$.",
        ],
        mistakes={
            "That is the mean squared error. Take its root.": rms**2,
            "Divide by the number of observations before you take the root.": 2 * rms,
            "That is the mean size of the residuals. Square them first.": (
                Fraction(sum(map(abs, e)), 4)
            ),
        },
        confirm=lambda: lk.rms(np.subtract(c, predicted)),
    )


def share_explained(random: Random) -> Numeric:
    """Find R²."""
    a, slope, intercept = [1, 2, 3, 4], random.choice([2, 4]), random.randint(3, 15)
    # Each pattern is orthogonal to a and to the ones, so this is the best line.
    pattern = random.choice(
        [(1, -1, -1, 1), (2, -2, -2, 2), (1, -3, 3, -1), (1, -2, 1, 0)]
    )
    sign = random.choice([-1, 1])
    e = [sign * each for each in pattern]
    c = [slope * a_i + intercept + e_i for a_i, e_i in zip(a, e, strict=True)]
    mean = Fraction(sum(c), 4)
    left, total = sum(e_i**2 for e_i in e), sum((c_i - mean) ** 2 for c_i in c)
    r_squared = 1 - Fraction(left) / total
    return Numeric(
        ask=f"The least-squares line for $a = {listed(a)}$ and $c = {listed(c)}$ is "
        rf"$c \approx {slope}a + {intercept}$. What is its $R^2$?",
        answer=r_squared,
        hint="Compare the line's squared error with that of predicting the mean.",
        working=[
            f"The residuals are ${listed(e)}$, so the line leaves $E_2 = {left}$.",
            f"The mean of $c$ is ${mean}$. It misses by "
            f"${listed(c_i - mean for c_i in c)}$, so the total is ${total}$.",
            f"So $R^2 = 1 - {left}/{total} = {number(r_squared)}$.",
        ],
        mistakes={
            "That is the share that the line leaves. Take it from 1.": 1 - r_squared,
            "Subtract the mean from each $c_i$ before you square it.": (
                1 - Fraction(left, sum(c_i**2 for c_i in c))
            ),
        },
        confirm=lambda: np.corrcoef(a, c)[0, 1] ** 2,
    )


def two_folds(random: Random) -> Numeric:
    """Cross-validate a flat line."""
    first, second = random.sample(range(1, 13), 2), random.sample(range(1, 13), 2)
    first_mean, second_mean = Fraction(sum(first), 2), Fraction(sum(second), 2)
    require(first_mean.denominator == second_mean.denominator == 1)
    held_out = [c - second_mean for c in first] + [c - first_mean for c in second]
    own = [c - first_mean for c in first] + [c - second_mean for c in second]
    mean_square = Fraction(sum(e**2 for e in held_out), 4)

    def by_fitting() -> float:
        misses = [
            np.array(test) - np.polyfit([0, 1], train, 0)
            for train, test in [(first, second), (second, first)]
        ]
        return lk.rms(np.concatenate(misses)) ** 2

    return Numeric(
        ask="A flat line predicts the mean of its training data. It is cross-validated "
        f"with two folds, $c = {listed(first)}$ and $c = {listed(second)}$. What is "
        "the mean squared error of the four held-out predictions?",
        answer=mean_square,
        hint="Predict each fold by the mean of the other fold.",
        working=[
            f"The first fold is predicted by the mean of the second, ${second_mean}$. "
            f"The second is predicted by the mean of the first, ${first_mean}$.",
            f"The held-out residuals are ${listed(held_out)}$.",
            f"Their squares add up to ${4 * mean_square}$, and the mean is "
            f"${number(mean_square)}$.",
        ],
        mistakes={
            "That scores each fold by its own mean, which has seen it.": (
                Fraction(sum(e**2 for e in own), 4)
            ),
            "That fits all four measurements, and holds out none.": sum(
                (c - (first_mean + second_mean) / 2) ** 2 / 4 for c in first + second
            ),
            "That is the sum of the squares. Take their mean.": 4 * mean_square,
        },
        confirm=by_fitting,
    )


def which_residual_plot(random: Random) -> Choice:
    """Four residual plots."""
    meanings = {
        "a level band": "the model has caught the pattern, with nothing amiss",
        "a bend": "a column is missing from the model",
        "a fan": "some predictions are much less sure than others",
        "a lone point": "one observation should be checked",
    }
    shapes, seed = random.sample(list(meanings), 4), random.randrange(1000)
    asked = random.choice(["a bend", "a fan"])
    name = {
        shape: f"Plot {letter}" for shape, letter in zip(shapes, "ABCD", strict=True)
    }

    def draw(figure: Figure) -> None:
        a = np.linspace(0, 10, 41)
        noise = np.random.default_rng(seed).uniform(-1.5, 1.5, len(a))
        departures = {
            "a level band": noise,
            "a bend": 0.2 * (a - 5) ** 2 + noise / 2,
            "a fan": 0.3 * a * noise,
            "a lone point": noise / 2 + 4 * (a == 6),
        }
        for ax, shape in zip(figure.subplots(2, 2).flat, shapes, strict=True):
            fit = lk.fit(a, 2 * a + departures[shape])
            lk.plot.points(fit.fitted, fit.residuals, ax, markersize=3)
            ax.axhline(0, color=lk.plot.GUIDE, lw=1)
            ax.set(title=name[shape], xlabel="fitted value", ylabel="residual")
            ax.set(xticks=[], yticks=[0], ylim=(-5.5, 5.5))
            ax.label_outer()

    def why(shape: str) -> str:
        return f"It shows {shape}, which says that {meanings[shape]}."

    return Choice(
        ask=f"Which residual plot says that {meanings[asked]}?",
        right=(name[asked], why(asked)),
        wrong={name[shape]: why(shape) for shape in shapes if shape != asked},
        hint="From left to right, does the middle of the band move, or its width?",
        draw=draw,
        alt=" ".join(f"{name[shape]} shows {shape}." for shape in shapes),
    )


def a_column_of_dice(random: Random) -> Choice:
    """A column of dice rolls."""
    return Choice(
        ask="A column of dice rolls is added to a model, which is then fitted again. "
        "What should you expect of its RMS error on the fitted data, and on new data?",
        right=(
            "It falls on the fitted data, and rises on new data.",
            "The fit uses the rolls to match accidents, which new data won't share.",
        ),
        wrong={
            "It rises on the fitted data, and rises on new data.": "It cannot rise on "
            "the fitted data, as the fit is free to give the rolls a weight of zero.",
            "It falls on the fitted data, and falls on new data.": "The rolls know "
            "nothing about new data, so any weight on them adds to the misses.",
            "It stays the same on both, as the rolls get no weight.": "By chance the "
            "rolls line up a little with the residuals, so they do get some weight.",
        },
        hint="Could a new column ever move the nearest point further away?",
    )


def a_high_score(random: Random) -> Choice:
    """A high score."""
    return Choice(
        ask="A line with an intercept has $R^2 = 0.95$. What can you be sure of?",
        right=(
            "It leaves 5% of the best flat line's squared error.",
            "That is all that $R^2$ says. For the rest, plot the residuals.",
        ),
        wrong={
            "The data lies along a line, and does not follow a curve.": "A steep trend "
            "with a plain bend in it can still score above $0.95$.",
            "Its typical miss is 5% of the measurement.": "$R^2$ compares squared "
            "misses with the spread of the data, not with its size.",
            "It passes close to 95% of the points.": "$R^2$ is a share of a sum of "
            "squares. It does not count points.",
        },
        hint="$R^2$ compares the line with a rival. Which one?",
    )
