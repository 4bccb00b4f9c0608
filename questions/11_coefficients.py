"""Chapter 11: reading a coefficient, and ridge regression."""

from fractions import Fraction
from random import Random

import numpy as np

import lecturekit as lk
from tools.questions import Choice, Numeric, listed, number, require


def drop_a_feature(random: Random) -> Numeric:
    """A shorter model."""
    per_metre, per_km = random.randint(5, 12), 10 * random.randint(2, 8)
    growth = random.randint(3, 10)
    credit = growth * per_metre

    def confirm() -> float:
        distance = np.array([1, 1, 3, 3])
        area = 40 + growth * distance + np.array([-5, 5, -5, 5])
        rent = 400 + per_metre * area - per_km * distance
        return float(np.polyfit(distance, rent, 1)[0])

    return Numeric(
        ask="For some flats, least squares gives "
        f"rent ≈ 400 + {per_metre} × area − {per_km} × distance. A line fitted to "
        f"their areas rises by {growth} for each unit of distance. What is the slope "
        "of a line that fits rent to distance alone?",
        answer=credit - per_km,
        hint="What else does a unit of distance bring with it, and what is that worth?",
        working=[
            f"A unit of distance brings {growth} more units of area, which are worth "
            rf"${growth} \times {per_metre} = {credit}$.",
            f"With area left out, distance gets that credit as well as its own: "
            f"${credit} - {per_km} = {credit - per_km}$.",
        ],
        mistakes={
            "That holds the area fixed, which the shorter model cannot do.": -per_km,
            "That is the credit for area. Distance keeps its own part too.": credit,
            "The extra area raises the rent, so its worth is added.": -per_km - credit,
        },
        confirm=confirm,
    )


def change_the_units(random: Random) -> Numeric:
    """New units."""
    slope, intercept = Fraction(random.randint(2, 30), 2), random.randint(2, 9)
    unit, days = random.choice(
        [("weeks", 7), ("fortnights", 14), ("30-day months", 30)]
    )
    age = np.array([10, 20, 40])
    height = intercept + float(slope) * age
    return Numeric(
        ask=f"A plant's height in millimetres is fitted as ${intercept} + "
        f"{number(slope)}x$, where $x$ is its age in days. The same data is fitted "
        f"again, with height in centimetres and age in {unit}. What is the new slope?",
        answer=slope * days / 10,
        hint="How much does the fitted height grow in one of the new units of time?",
        working=[
            f"In {days} days the fitted height grows by "
            rf"${days} \times {number(slope)} = {number(slope * days)}$ millimetres.",
            f"That is ${number(slope * days / 10)}$ centimetres.",
        ],
        mistakes={
            "A longer unit of time holds more growth, not less.": slope / days / 10,
            "That is still in millimetres.": slope * days,
            "The line is the same, but its slope is counted in new units.": slope,
        },
        confirm=lambda: np.polyfit(age / days, height / 10, 1)[0],
    )


def shrink_a_slope(random: Random) -> Numeric:
    """A slope with a penalty."""
    a = [random.randint(1, 3) for _ in range(3)]
    y = [random.randint(1, 9) for _ in a]
    top, length_squared = int(np.dot(a, y)), int(np.dot(a, a))
    bottom = random.choice([10, 20, 25])
    penalty = bottom - length_squared
    require(penalty > 1)
    return Numeric(
        ask=rf"One column $\mathbf a = [{listed(a)}]^T$ is fitted to "
        rf"$\mathbf y = [{listed(y)}]^T$, with no intercept. Which $\theta$ minimises "
        rf"$\|\mathbf y - \theta \mathbf a\|^2 + {penalty}\,\theta^2$?",
        answer=Fraction(top, bottom),
        hint="This is ridge regression. Where does it put the price of the penalty?",
        working=[
            rf"$\mathbf a^T \mathbf y = {top}$, and "
            rf"$\mathbf a^T \mathbf a = {length_squared}$.",
            "The derivative is zero when "
            rf"$({length_squared} + {penalty})\,\theta = {top}$.",
            rf"So $\hat\theta = {top} / {bottom} = {number(Fraction(top, bottom))}$.",
        ],
        mistakes={
            "That is plain least squares, with no penalty.": (
                Fraction(top, length_squared)
            ),
            "The price is added to the bottom, not taken from the top.": (
                Fraction(top - penalty, length_squared)
            ),
            "The price is added as it stands. It is not squared.": (
                Fraction(top, length_squared + penalty**2)
            ),
        },
        confirm=lambda: lk.fit(a, y, intercept=False, ridge=penalty).coef[0],
    )


def say_it_aloud(random: Random) -> Choice:
    """Bedrooms and prices."""
    return Choice(
        ask="House prices are fitted to floor area and the number of bedrooms. The "
        "coefficient of bedrooms is negative. What does that say?",
        right=(
            "At equal area, more bedrooms go with a lower fitted price.",
            "A coefficient holds the other features fixed. In the same area, more "
            "bedrooms are smaller bedrooms.",
        ),
        wrong={
            "Houses with more bedrooms are cheaper, on average.": "They tend to be "
            "larger too, and may well be dearer. This model holds the area fixed.",
            "Building an extra bedroom would lower a house's price.": "That would add "
            "area as well. And a fit compares houses: it does not test a change.",
            "The fit has gone wrong, as bedrooms are plainly worth money.": "A sign "
            "that surprises you is often the answer to a different question.",
        },
        hint="What is held fixed while the number of bedrooms changes?",
    )


def two_thermometers(random: Random) -> Choice:
    """Two thermometers."""
    return Choice(
        ask="Ice-cream sales are fitted to the readings of two thermometers, which "
        "almost always agree. The coefficients are $210$ and $-200$ for each degree. "
        "What can you fairly conclude?",
        right=(
            "A day one degree warmer has fitted sales about 10 higher.",
            "Both readings rise together, so the sum is what counts. The data says "
            "very little about how to split it.",
        ),
        wrong={
            "A day one degree warmer has fitted sales about 210 higher.": "That is for "
            "a rise in one reading with the other held fixed, which hardly happens.",
            "The first thermometer is sound, and the second is faulty.": "A tiny "
            "change in the data could swap the two signs.",
            "Both matter greatly, because both coefficients are large.": "They are "
            "large only because they cancel. Either column alone fits about as well.",
        },
        hint="What happens to the two readings when the day is one degree warmer?",
    )


def raise_the_price(random: Random) -> Choice:
    """A dearer penalty."""
    return Choice(
        ask=r"A ridge fit has several columns, and all are penalised. You raise "
        r"$\lambda$. What is sure to happen?",
        right=(
            "The vector of coefficients gets no longer.",
            "The penalty charges for the length of the whole vector.",
        ),
        wrong={
            "Each coefficient moves closer to zero.": "One coefficient may grow, if "
            "that lets another fall by more.",
            "The sum of the squared residuals falls.": "It can only rise. Plain least "
            "squares already made it as small as it can be.",
            "The smallest coefficient becomes exactly zero.": "Ridge regression "
            "shrinks towards zero, but does not switch columns off.",
        },
        hint="What exactly does the penalty charge for?",
    )
