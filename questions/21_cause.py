"""Chapter 21: correlation and cause."""

from fractions import Fraction
from itertools import accumulate
from random import Random

import numpy as np

import lecturekit as lk
from tools.questions import Choice, Numeric, listed, number, require


def pooled_slope(random: Random) -> Numeric:
    """Two groups, one line."""
    within, jump = -random.randint(1, 3), random.choice([10, 15, 20, 25, 30])
    start, x, severe = random.randint(10, 20), [1, 3, 5, 7], [0, 0, 1, 1]
    y = [start + within * x_n + jump * z for x_n, z in zip(x, severe, strict=True)]
    up = [y_n - Fraction(sum(y), 4) for y_n in y]
    products = sum((x_n - 4) * each for x_n, each in zip(x, up, strict=True))
    slope = Fraction(products, 20)
    require(slope > 0)
    return Numeric(
        ask=f"Two mild cases get doses of 1 and 3 mg, and are ill for {y[0]} and "
        f"{y[1]} days. Two severe cases get 5 and 7 mg, and are ill for {y[2]} and "
        f"{y[3]} days. What is the slope of the least-squares line of days on dose, "
        "for all four together?",
        answer=slope,
        hint="Ignore the groups. Centre the doses and the days, and multiply.",
        working=[
            f"Centred, the doses are $-3, -1, 1, 3$ and the days ${listed(up)}$.",
            f"Their products add up to ${products}$, and the squares of the centred "
            f"doses to $20$. So the slope is ${number(slope)}$.",
            f"Within each group it is ${within}$. This reversal is Simpson's paradox.",
        ],
        mistakes={
            "That is the slope within each group. Pooling changes it.": within,
            "That joins the two groups' means. The slope within them counts too.": (
                Fraction(y[2] + y[3] - y[0] - y[1], 8)
            ),
            "That joins the first point to the last. All four count.": (
                Fraction(y[3] - y[0], 6)
            ),
        },
        confirm=lambda: lk.fit(x, y).coef[0],
    )


def leave_a_column_out(random: Random) -> Numeric:
    """Leave a column out."""
    theta_0, theta_1 = random.randint(1, 9), random.choice([-4, -3, -2, 2, 3, 4])
    theta_2, gamma_0 = random.randint(2, 8), random.randint(1, 9)
    gamma_1 = Fraction(random.choice([-3, -1, 1, 3]), 2)
    bias = gamma_1 * theta_2

    def fit_data_like_this() -> float:
        x = np.arange(4)
        z = gamma_0 + float(gamma_1) * x + np.array([1, -1, -1, 1])
        return lk.fit(x, theta_0 + theta_1 * x + theta_2 * z).coef[0]

    return Numeric(
        ask=rf"Least squares gives $y \approx {theta_0} {theta_1:+} x + {theta_2} z$. "
        rf"On the same rows it gives $z \approx {gamma_0} {float(gamma_1):+} x$. "
        "What is the slope when $y$ is fitted to $x$ alone, with an intercept?",
        answer=theta_1 + bias,
        hint="Put the second fit into the first, and gather the terms in $x$.",
        working=[
            f"One more unit of $x$ goes with a change of ${number(gamma_1)}$ in $z$.",
            f"By that route, $y$ changes by ${number(gamma_1)} \\times {theta_2} = "
            f"{number(bias)}$.",
            f"Adding the direct route gives ${theta_1} + {number(bias, brackets=True)}"
            f" = {number(theta_1 + bias)}$.",
        ],
        mistakes={
            "With $z$ gone, $x$ also takes the credit for part of it.": theta_1,
            "That is only the route through $z$. Add the direct one.": bias,
            "The route through $z$ is added, not taken away.": theta_1 - bias,
        },
        confirm=fit_data_like_this,
    )


def slope_of_the_changes(random: Random) -> Numeric:
    """Two rising series."""
    across = random.sample([-1, -1, 1, 1], 4)
    dx, dy = [3 + each for each in across], [random.randint(1, 7) for _ in across]
    x = list(accumulate(dx, initial=random.randint(1, 9)))
    y = list(accumulate(dy, initial=random.randint(1, 9)))
    mean = Fraction(sum(dy), 4)
    up = [each - mean for each in dy]
    slope = Fraction(sum(p * q for p, q in zip(across, up, strict=True)), 4)
    require(mean.denominator == 1 and slope <= 0)
    levels = [x_n - Fraction(sum(x), 5) for x_n in x]
    return Numeric(
        ask=f"Over five years, $x$ reads ${listed(x)}$ and $y$ reads ${listed(y)}$. "
        "Fit a line, with an intercept, to predict the yearly change in $y$ from the "
        "yearly change in $x$. What is its slope?",
        answer=slope,
        hint="Five years give four changes. Centre both lists of changes.",
        working=[
            f"The changes are ${listed(dx)}$ and ${listed(dy)}$.",
            f"Centred, they are ${listed(across)}$ and ${listed(up)}$.",
            f"The products add up to ${4 * slope}$, and the squares of the first list "
            f"to $4$. So the slope is ${number(slope)}$, although both series rise.",
        ],
        mistakes={
            "That fits the levels, which share a drift. Fit the changes.": (
                sum(p * y_n for p, y_n in zip(levels, y, strict=True))
                / sum(p**2 for p in levels)
            ),
            "Centre the changes first, so that the intercept takes the steady rise.": (
                Fraction(
                    sum(p * q for p, q in zip(dx, dy, strict=True)),
                    sum(p**2 for p in dx),
                )
            ),
        },
        confirm=lambda: lk.fit(np.diff(x), np.diff(y)).coef[0],
    )


def ten_times_the_records(random: Random) -> Choice:
    """Ten times the records."""
    return Choice(
        ask="Doctors give more of a drug to sicker patients. Recovery time is fitted "
        "to dose alone. What would ten times as many such records do?",
        right=(
            "Narrow the interval, and leave the bias.",
            "The bias comes from how doses are chosen, which more rows don't change.",
        ),
        wrong={
            "Narrow the interval, and shrink the bias.": "More rows average away "
            "noise. Sicker patients still get more of the drug in all of them.",
            "Shrink the bias, and leave the interval.": "It is the other way round: "
            "standard errors fall as rows are added.",
            "Widen the interval, to take in the bias.": "An interval allows for noise "
            "only, and knows nothing of a missing column.",
        },
        hint=r"The bias is $\gamma_1 \theta_2$. Does either factor depend on $N$?",
    )


def which_column_to_add(random: Random) -> Choice:
    """Fertiliser and harvest."""
    return Choice(
        ask="Farmers choose how much fertiliser to spread. You want its whole effect "
        "on the harvest. Which column should join it in the fit?",
        right=(
            "The quality of the soil before sowing.",
            "It can drive both the farmer's choice and the harvest: a confounder.",
        ),
        wrong={
            "The height of the plants in midsummer.": "Fertiliser works by growing "
            "the plants. Holding their height fixed hides that effect.",
            "The money that the harvest was sold for.": "That is a consequence of the "
            "harvest. Holding it fixed leaves almost nothing to explain.",
            "Whichever cross-validation likes best.": "That picks what helps to "
            "predict, and consequences predict very well.",
        },
        hint="Draw the arrows. Which of these can the fertiliser not have changed?",
    )


def why_toss_a_coin(random: Random) -> Choice:
    """Doses by lottery."""
    return Choice(
        ask="In a trial, each patient's dose is drawn by lottery. Why may the slope of "
        "recovery time on dose be read as the drug's effect?",
        right=(
            "On average, dose is unrelated to all that came before.",
            "So no confounder, measured or not, can bias the slope.",
        ),
        wrong={
            "The patients on each dose are sure to be exactly alike.": "Any one "
            "lottery leaves some imbalance. The standard error allows for it.",
            "The patients are a fair sample of the whole population.": "The lottery "
            "chose the doses, and not who took part in the trial.",
            "Nothing but the dose can now affect the recovery time.": "Age and "
            "severity still matter. They just no longer go with the dose.",
        },
        hint="Which arrow does the lottery cut?",
    )
