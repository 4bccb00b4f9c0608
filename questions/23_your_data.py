"""Chapter 23: fit your own data."""

from fractions import Fraction
from math import log
from random import Random

import numpy as np

import lecturekit as lk
from tools.questions import Choice, Numeric, listed, number, require


def smudged_table(random: Random) -> Numeric:
    """A smudged table."""
    error, t = Fraction(random.randint(2, 18), 2), random.randint(3, 9)
    coef = t * error

    def by_fitting() -> float:
        # Four made-up rows, whose slope has this estimate and this standard error.
        x, misses = np.array([-1, -1, 1, 1]), np.sqrt(2) * np.array([1, -1, 1, -1])
        row = lk.fit(x, float(coef) * x + float(error) * misses).table().iloc[-1]
        return float(row["estimate"] + 2 * row["stderr"])

    return Numeric(
        ask="Here is part of a model's summary. Taking $t^* = 2$, what is the upper "
        "end of the confidence interval for the coefficient of `area`?\n\n"
        "| | coef | std err | t |\n|---|--:|--:|--:|\n"
        "| Intercept | 420 | 35 | 12 |\n"
        f"| area | {number(coef)} | ? | {t} |",
        answer=coef + 2 * error,
        hint="The column `t` is `coef` divided by `std err`.",
        working=[
            f"The standard error is ${number(coef)} / {t} = {number(error)}$.",
            "The interval reaches $t^*$ standard errors each way, so it ends at "
            rf"${number(coef)} + 2 \times {number(error)} = "
            f"{number(coef + 2 * error)}$.",
        ],
        mistakes={
            "That goes up by one standard error, and not by $t^*$.": coef + error,
            "The margin is $t^*$ times the standard error, not times $t$.": (
                coef + 2 * t
            ),
            "That is the margin. Add it to the estimate.": 2 * error,
        },
        confirm=by_fitting,
    )


def rows_left_out(random: Random) -> Numeric:
    """Two lines of a summary."""
    rows, lost = 10 * random.randint(8, 30), random.randint(6, 35)
    columns = random.randint(3, 8)
    used = rows - lost
    freedom = used - columns - 1

    def by_statsmodels() -> float:
        from statsmodels.regression.linear_model import OLS

        table = np.random.default_rng(0).normal(size=(rows, columns + 1))
        A = np.column_stack([np.ones(rows), table[:, 1:]])
        whole = OLS(table[:, 0], A)
        assert whole.df_model == columns
        return float(whole.df_resid - freedom)  # Each lost row costs one.

    return Numeric(
        ask=f"A file has {rows} rows. You fit a formula with an intercept, and its "
        f"summary shows Df Residuals {freedom} and Df Model {columns}. How many rows "
        "were dropped for having gaps?",
        answer=lost,
        hint="Df Residuals is $N - p$. Does Df Model count the column of ones?",
        working=[
            f"Df Model leaves out the ones, so $p = {columns + 1}$.",
            f"The fit used $N = {freedom} + {columns + 1} = {used}$ rows.",
            f"So ${rows} - {used} = {lost}$ were dropped.",
        ],
        mistakes={
            "Df Model does not count the column of ones.": lost + 1,
            "Df Residuals is $N - p$, and not $N$.": rows - freedom,
            "That is the number of rows that were used.": used,
        },
        confirm=by_statsmodels,
        decimals=1,
    )


def filled_gap(random: Random) -> Numeric:
    """A filled gap."""
    intercept, slope = random.randint(1, 9), random.randint(2, 5)
    filling, last = random.randint(4, 6), random.randint(10, 40)
    x = [1, 2, 3]
    y = [intercept + slope * x_n for x_n in x]
    on_line = intercept + slope * filling
    require(last != on_line)
    return Numeric(
        ask=f"Three rows have $x = {listed(x)}$ and $y = {listed(y)}$. A fourth has "
        f"$y = {last}$ and a gap for $x$. You fill the gap with ${filling}$, and add a "
        "dummy $d$ that marks that row. In the fit of "
        r"$y \approx \theta_0 + \theta_1 x + \theta_2 d$, what is $\hat\theta_2$?",
        answer=last - on_line,
        hint="The dummy can fit the fourth row exactly, whatever the line does.",
        working=[
            "The dummy takes care of the fourth row, so the line fits the other three: "
            f"it is ${intercept} + {slope}x$.",
            f"At $x = {filling}$ the line gives ${on_line}$.",
            f"The dummy makes up the rest: ${last} - {on_line} = {last - on_line}$.",
        ],
        mistakes={
            "The dummy is a step from the line, and not from zero.": last,
            "The filled-in $x$ counts towards that row's prediction.": last - intercept,
            "That is the step from the row to the line. Turn it round.": on_line - last,
        },
        confirm=lambda: lk.fit(
            np.column_stack([[*x, filling], [0, 0, 0, 1]]), [*y, last]
        ).coef[1],
    )


def lowest_likely_rent(random: Random) -> Numeric:
    """The range for one flat."""
    factor = Fraction(random.choice([120, 125, 140, 150, 160]), 100)
    low = 20 * random.randint(20, 60)
    rent = int(low * factor)
    middle, margin = f"{log(rent):.2f}", f"{log(factor):.2f}"
    return Numeric(
        ask="A model of the logarithm of the rent gives one flat the prediction "
        rf"interval ${middle} \pm {margin}$. Take $e^{{{middle}}}$ to be {rent} "
        f"pounds, and $e^{{{margin}}}$ to be ${number(factor)}$. What is the lower end "
        "of the interval, in pounds?",
        answer=low,
        hint="What does a difference in the exponent become?",
        working=[
            f"The lower end is $e^{{{middle} - {margin}}}$, which is "
            f"$e^{{{middle}}} / e^{{{margin}}}$.",
            f"That is ${rent} / {number(factor)} = {low}$ pounds.",
        ],
        mistakes={
            "In pounds, the interval reaches less far down than up.": (
                rent - (rent * factor - rent)
            ),
            "The exponential of the margin is a factor, not a sum of money.": (
                rent - factor
            ),
            "That is the upper end.": rent * factor,
        },
        confirm=lambda: np.exp(np.log(rent) - np.log(float(factor))),
        decimals=0,
    )


def gaps_in_a_column(random: Random) -> Choice:
    """Flats of unknown age."""
    return Choice(
        ask="You want to predict rents. The building's age helps, but it is missing "
        "for a third of the flats, mostly old ones. It will often be missing for new "
        "rows too. What should you do?",
        right=(
            "Fill in any one number, and add a dummy.",
            "Every row is kept, and the made-up number has no pull on the slope.",
        ),
        wrong={
            "Fill in zero, which adds nothing to a prediction.": "Zero is a "
            "measurement. It says that these old buildings are brand new.",
            "Fill in the mean age, which needs nothing further.": "That treats these "
            "old buildings as average, and throws away what the gap tells you.",
            "Drop those rows, since plenty of others are left.": "The gaps are not at "
            "random, and you could not predict for a new row that has one.",
        },
        hint="The fact that the age is missing says something about the flat.",
    )


def parking(random: Random) -> Choice:
    """A column of words."""
    return Choice(
        ask="In a file of flats, the column `parking` holds `Garage`, `Street` or "
        "`None`. You read it with the defaults of `read_csv`, and fit "
        "`rent ~ area + parking` in statsmodels. What happens to the flats marked "
        "`None`?",
        right=(
            "They are dropped, with no message.",
            "pandas reads the word as a gap, and a formula drops rows with gaps. "
            "Only the count of observations gives it away.",
        ),
        wrong={
            "They become the baseline of the dummies.": "They could if the word were "
            "kept, but pandas has read it as a gap.",
            "They get a dummy of their own.": "That needs `keep_default_na=False`, "
            "which stops pandas from reading the word as a gap.",
            "They stop the fit, with an error.": "A formula does not complain about "
            "gaps. That is why you should check the number of observations.",
        },
        hint="Which words does pandas take to mean a missing value?",
    )
