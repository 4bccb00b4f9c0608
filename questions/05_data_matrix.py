"""Chapter 5: the data matrix, standardising and correlation."""

from fractions import Fraction
from random import Random

import numpy as np
from matplotlib.figure import Figure

import lecturekit as lk
from tools.questions import Choice, Numeric, listed, number, require


def standardise_a_value(random: Random) -> Numeric:
    """Standardise a value."""
    # Each list adds up to zero, and the mean of its squares is a square.
    deviations, sd = random.choice(
        [([-7, -1, 1, 7], 5), ([-3, -1, 0, 1, 3], 2), ([-6, -2, 0, 2, 6], 4)]
    )
    m, mean = len(deviations), random.randint(8, 30)
    column = [mean + each for each in random.sample(deviations, m)]
    value = random.choice([each for each in column if each != mean])
    centred = value - mean
    return Numeric(
        ask=f"A column holds ${listed(column)}$. It is standardised, with a standard "
        f"deviation that divides by $m = {m}$. What does the ${value}$ become?",
        answer=Fraction(centred, sd),
        hint="Subtract the mean. The standard deviation is a root mean square.",
        working=[
            f"The mean is ${mean}$, so the centred column is "
            f"${listed(each - mean for each in column)}$.",
            f"The squares add up to ${m * sd**2}$. Their mean is ${sd**2}$, so the "
            f"standard deviation is ${sd}$.",
            f"The value becomes ${centred} / {sd} = {number(Fraction(centred, sd))}$.",
        ],
        mistakes={
            "That is only centred. Divide by the standard deviation too.": centred,
            "Take the root of the mean square before you divide.": (
                Fraction(centred, sd**2)
            ),
            "Subtract the mean before you divide.": Fraction(value, sd),
        },
        confirm=lambda: lk.standardise(np.array(column)).z[column.index(value)],
    )


def correlation_by_hand(random: Random) -> Numeric:
    """A correlation on paper."""
    across, stretch = [-2, -1, 0, 1, 2], random.randint(2, 3)
    up = [stretch * each for each in random.sample(across, 5)]
    a_mean, c_mean = random.randint(3, 6), random.randint(7, 12)
    a, c = [a_mean + each for each in across], [c_mean + each for each in up]
    products = [x * y for x, y in zip(across, up, strict=True)]
    mean_product = Fraction(sum(products), 5)
    r = mean_product / (2 * stretch)
    require(abs(r) < 1)
    return Numeric(
        ask=f"Five observations have $a = {listed(a)}$ and $c = {listed(c)}$. "
        "What is their correlation $r$?",
        answer=r,
        hint="Divide the mean centred product by both standard deviations.",
        working=[
            f"The centred values are ${listed(across)}$ and ${listed(up)}$.",
            f"Their products are ${listed(products)}$, with mean "
            f"${number(mean_product)}$.",
            rf"The standard deviations are $\sqrt 2$ and $\sqrt{{{2 * stretch**2}}}$, "
            f"whose product is ${2 * stretch}$.",
            f"So $r = {number(mean_product)} / {2 * stretch} = {number(r)}$.",
        ],
        mistakes={
            "Divide the mean product by both standard deviations.": mean_product,
            "That is the slope of the line, which depends on the units.": r * stretch,
            "Take the mean of the products, not their sum.": 5 * r,
        },
        confirm=lambda: np.corrcoef(a, c)[0, 1],
    )


def predict_from_r(random: Random) -> Numeric:
    """A second exam."""
    r, steps = Fraction(random.randint(3, 8), 10), random.choice([-2, -1, 1, 2])
    a_mean, c_mean = random.choice([50, 55, 60]), random.choice([55, 60, 65])
    a_sd, c_sd = random.sample([5, 10, 15], 2)
    a = a_mean + steps * a_sd
    prediction = c_mean + r * steps * c_sd

    def fit_a_class_like_this() -> float:
        x, unrelated = np.array([-1, -1, 1, 1]), np.array([-1, 1, -1, 1])
        y = float(r) * x + np.sqrt(float(1 - r**2)) * unrelated
        slope, intercept = np.polyfit(a_mean + a_sd * x, c_mean + c_sd * y, 1)
        return float(slope * a + intercept)

    return Numeric(
        ask=f"Midterm marks have mean ${a_mean}$ and standard deviation ${a_sd}$. "
        f"Final marks have mean ${c_mean}$ and standard deviation ${c_sd}$. Their "
        f"correlation is ${number(r)}$. What final mark does the least-squares line "
        f"predict from a midterm mark of ${a}$?",
        answer=prediction,
        hint="Standardise the midterm mark. Then the line is $y = rx$.",
        working=[
            f"Standardised, the mark is $x = ({a} - {a_mean}) / {a_sd} = {steps}$.",
            f"The line predicts $y = rx = {number(r * steps)}$.",
            rf"In marks, that is ${c_mean} + {c_sd} \times "
            f"{number(r * steps, brackets=True)} = {number(prediction)}$.",
        ],
        mistakes={
            "That is as extreme as the midterm mark. Multiply by $r$.": (
                c_mean + steps * c_sd
            ),
            "The slope is $r$ only when both variables are standardised.": (
                c_mean + r * steps * a_sd
            ),
            "Turn $y$ back into marks: multiply by the final's standard deviation.": (
                c_mean + r * steps
            ),
        },
        confirm=fit_a_class_like_this,
    )


def guess_the_correlation(random: Random) -> Choice:
    """Read a cloud."""
    looks = {
        -0.95: "falls, and hugs a line",
        -0.6: "falls, with wide scatter",
        0.0: "neither rises nor falls",
        0.6: "rises, with wide scatter",
        0.95: "rises, and hugs a line",
    }
    r, seed = random.choice([-0.95, -0.6, 0.6, 0.95]), random.randrange(1000)

    def draw(figure: Figure) -> None:
        x, scatter = np.random.default_rng(seed).normal(size=(2, 80))
        # Residuals are uncorrelated with x, so the cloud's correlation is exactly r.
        scatter = lk.fit(x, scatter).residuals
        y = r * x / x.std() + np.sqrt(1 - r**2) * scatter / scatter.std()
        ax = lk.plot.points(50 + 10 * x, 200 + 30 * y, figure.subplots(), markersize=4)
        ax.set(xlabel="$a$", ylabel="$c$")

    return Choice(
        ask="What is the correlation of these points?",
        right=(f"$r = {r:g}$", f"The cloud {looks[r]}."),
        wrong={
            f"$r = {other:g}$": f"That would be a cloud that {look}."
            for other, look in looks.items()
            if other != r
        },
        hint="The direction gives the sign. Nearness to a line gives the size.",
        draw=draw,
        alt=f"A cloud of eighty points that {looks[r]}.",
    )


def change_of_units(random: Random) -> Choice:
    """From metres to centimetres."""
    return Choice(
        ask="A flat's rent is fitted to its ceiling height, its floor area and a "
        "column of ones. The heights are changed from metres to centimetres, and the "
        "model is fitted again. What happens?",
        right=(
            "Height's weight shrinks; the predictions stay.",
            "The column is 100 times as large and its weight 100 times as small, so "
            "their product is as it was.",
        ),
        wrong={
            "Height's weight grows; the predictions stay.": "A centimetre adds less "
            "rent than a metre does, so the weight must fall.",
            "Height's weight stays; the predictions grow.": "The fit is free to choose "
            "a new weight, and the rents have not changed.",
            "Both weights shrink; the predictions stay.": "Floor area is in the same "
            "units as before, so it keeps its weight.",
        },
        hint="A weight is rent per unit of its column.",
    )


def ones_after_standardising(random: Random) -> Choice:
    """A late column of ones."""
    return Choice(
        ask=r"Every column of a data matrix is standardised, and so is $\vec c$. A "
        "column of ones is then added. What weight does least squares give the ones?",
        right=(
            "Zero, whatever the data.",
            "The fit passes through the point of means, which is now the origin.",
        ),
        wrong={
            "One, whatever the data.": "It is the standard deviations that are 1. The "
            "intercept comes from the means.",
            r"The original mean of $\vec c$.": "That would be so if only the columns "
            "had been centred, and not the measurements.",
            "Any weight fits equally well.": "That happens if the ones are centred "
            "too, and become zeros. These were added afterwards.",
        },
        hint="The best fit passes through the point of means. Where is that now?",
    )
