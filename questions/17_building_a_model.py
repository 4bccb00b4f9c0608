"""Chapter 17: dummy variables, interactions and logarithms."""

from fractions import Fraction
from random import Random

import numpy as np

import lecturekit as lk
from tools.questions import Choice, Numeric, number


def coefficient_of_a_dummy(random: Random) -> Numeric:
    """Three ways to travel."""
    bus, bike, car = random.sample(range(15, 45), 3)
    times = [bus - 3, bus + 3, bike - 1, bike + 1, car - 2, car + 2]
    dummies = [[0, 0], [0, 0], [1, 0], [1, 0], [0, 1], [0, 1]]
    return Numeric(
        ask=f"A journey took {times[0]} and {times[1]} minutes by bus, {times[2]} and "
        f"{times[3]} by bike, and {times[4]} and {times[5]} by car. We fit an "
        "intercept, a dummy for bike and a dummy for car. What is car's coefficient?",
        answer=car - bus,
        hint="Which kind has no dummy? What is the best prediction for each kind?",
        working=[
            f"The model predicts each kind's mean: {bus} by bus, {bike} by bike and "
            f"{car} by car.",
            f"Bus has no dummy, so it is the baseline, and the intercept is {bus}.",
            f"The step from bus to car is ${car} - {bus} = {car - bus}$.",
        ],
        mistakes={
            "That is the prediction for a car. The coefficient is a step.": car,
            "That is the step from bike, but the baseline is bus.": car - bike,
            "The step runs from the baseline to car, not back.": bus - car,
        },
        confirm=lambda: lk.fit(dummies, times).coef[1],
    )


def predict_with_a_product(random: Random) -> Numeric:
    """The price of a ride."""
    base, rate = random.randint(5, 9), random.randint(2, 4)
    step, extra, x = random.randint(1, 4), random.randint(2, 3), random.randint(3, 9)
    fare = base - step + (rate + extra) * x
    return Numeric(
        ask=f"A taxi fare is modelled as ${base} + {rate}x - {step}d + {extra}xd$, "
        "where $x$ is the distance in miles, and $d$ is 1 at night and 0 by day. "
        f"What fare does it predict for {x} miles at night?",
        answer=fare,
        hint="Put in the value of $d$ first, and find the line for the night.",
        working=[
            f"At night $d = 1$, so the intercept is ${base} - {step} = {base - step}$.",
            f"The slope is ${rate} + {extra} = {rate + extra}$.",
            rf"The fare is ${base - step} + {rate + extra} \times {x} = {fare}$.",
        ],
        mistakes={
            "That leaves out the product, which steepens the line at night.": (
                base - step + rate * x
            ),
            "The product's coefficient is a step in the slope, not the whole slope.": (
                base - step + extra * x
            ),
            "The dummy moves the intercept as well as the slope.": fare + step,
        },
        confirm=lambda: np.dot([base, rate, -step, extra], [1, x, 1, x * 1]),
    )


def scale_a_power_law(random: Random) -> Numeric:
    """A bigger tank."""
    root, halves = random.randint(2, 5), random.choice([1, 3])
    times, power, old = root**2, Fraction(halves, 2), 10 * random.randint(2, 20)
    factor = root**halves

    def confirm() -> float:
        intercept = np.log(old)  # Choose units in which the first tank has x = 1.
        return float(np.exp(intercept + float(power) * np.log(times)))

    return Numeric(
        ask="The cost $y$ of a tank of size $x$ is modelled by "
        rf"$\log y \approx \theta_0 + {number(power)} \log x$. One tank is predicted "
        f"to cost {old}. What is the prediction for a tank {times} times that size?",
        answer=old * factor,
        hint="Take the exponential of both sides. What kind of rule do you get?",
        working=[
            f"This is a power law: $y$ is a constant times $x^{{{number(power)}}}$.",
            f"So the cost is multiplied by ${times}^{{{number(power)}}}$.",
            f"The square root of {times} is {root}, so that factor is {factor}.",
            rf"The prediction is ${old} \times {factor} = {old * factor}$.",
        ],
        mistakes={
            "The coefficient is a power of the factor, not a multiplier of it.": (
                old * times * power
            ),
            "Cost would be in proportion to size only with a coefficient of 1.": (
                old * times
            ),
            "Multiplying a per cent by the coefficient works only for small changes.": (
                old * (1 + power * (times - 1))
            ),
        },
        confirm=confirm,
    )


def read_a_log_coefficient(random: Random) -> Choice:
    """A view of the sea."""
    return Choice(
        ask="A model of the natural logarithm of a house's price gives the dummy for "
        r"a sea view the coefficient 0.69, which is $\log 2$. Other things being "
        "equal, what does a view do to the predicted price?",
        right=(
            "It raises the price by 100%.",
            r"Adding $\log 2$ to the logarithm multiplies the price by 2.",
        ),
        wrong={
            "It raises the price by 69%.": "Reading a coefficient as a per cent is a "
            "shortcut that works only near zero.",
            "It raises the price by 0.69%.": "That reading belongs to a logarithmic "
            "column, when the variable rises by 1%.",
            "It lowers the price by 31%.": "The factor is the exponential of the "
            "coefficient, and not the coefficient itself.",
        },
        hint="If a logarithm goes up by some amount, what happens to the number?",
    )


def dummy_beside_its_product(random: Random) -> Choice:
    """Two kinds of lamb."""
    loss, gain = random.randint(3, 4), random.randint(5, 8)
    return Choice(
        ask="Lambs aged 10 to 20 weeks are weighed in kg. With $x$ for age, and "
        f"$d = 1$ for a new breed, the fit is $4 + 2x - {loss}d + {gain / 10}xd$. "
        f"What does the $-{loss}$ say?",
        right=(
            f"Extended to age 0, the new breed's line is {loss} kg lower.",
            "The gap between the lines changes with $x$. The dummy's coefficient is "
            "the gap where $x$ is zero, which is far from these lambs.",
        ),
        wrong={
            f"At any one age, the new breed is {loss} kg lighter.": "That would be "
            "so without the product, when the lines are parallel.",
            f"Over all the lambs weighed, the new breed averages {loss} kg less.": "The"
            " product adds to the new breed's weight at every age that was seen.",
            f"Each week, the new breed gains {loss} kg less than the old.": "The step "
            "in the slope is the coefficient of the product.",
        },
        hint="Subtract the line for $d = 0$ from the line for $d = 1$.",
    )


def columns_for_a_category(random: Random) -> Choice:
    """Putting a city into a model."""
    kinds = random.randint(4, 7)
    return Choice(
        ask=f"Each row of a table comes from one of {kinds} cities. A model with an "
        "intercept should let each city have its own level. Which columns do you add?",
        right=(
            f"{kinds - 1} dummies, leaving out any one city.",
            "The intercept describes the city that is left out, and each dummy is a "
            "step from it.",
        ),
        wrong={
            f"{kinds} dummies, so that every city has one.": "They add up to the "
            "column of ones, so there is no single best set of coefficients.",
            f"One column that numbers the cities from 1 to {kinds}.": "That forces "
            "equal steps between the cities, in an order that you made up.",
            "One dummy, which marks the largest city.": "All the other cities would "
            "then have to share one level.",
        },
        hint="Count the levels that you need. The intercept supplies one of them.",
    )
