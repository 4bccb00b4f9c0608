"""Chapter 7: derivations by calculus."""

from fractions import Fraction
from random import Random

import numpy as np

import lecturekit as lk
from tools.questions import Choice, Numeric, listed, number, require


def derivative_at_a_guess(random: Random) -> Numeric:
    """The steepness of the score."""
    a, w = sorted(random.sample(range(1, 5), 3)), random.randint(2, 4)
    e = [random.randint(-2, 3) for _ in a]
    c = [w * a_i + e_i for a_i, e_i in zip(a, e, strict=True)]
    products = [a_i * e_i for a_i, e_i in zip(a, e, strict=True)]
    derivative = -2 * sum(products)

    def by_differences() -> float:
        # For a parabola, a centred difference is exact.
        low, high = (np.sum((c - (w + step) * np.array(a)) ** 2) for step in (-1, 1))
        return (high - low) / 2

    return Numeric(
        ask=rf"Let $E_2(w) = \sum (c_i - w a_i)^2$, with $a = {listed(a)}$ and "
        f"$c = {listed(c)}$. What is $dE_2/dw$ at $w = {w}$?",
        answer=derivative,
        hint="Each term gives twice its bracket, times the derivative of the inside.",
        working=[
            r"By the chain rule, $dE_2/dw = -2 \sum a_i (c_i - w a_i)$.",
            f"At $w = {w}$ the brackets are ${listed(e)}$.",
            f"Multiplied by the $a_i$ they are ${listed(products)}$, which add up to "
            f"${sum(products)}$.",
            f"So the derivative is ${derivative}$.",
        ],
        mistakes={
            "The inside of the bracket has the derivative $-a_i$, with a minus.": (
                -derivative
            ),
            "The chain rule also brings out a factor $a_i$.": -2 * sum(e),
            "Differentiating a square brings down a 2.": -sum(products),
        },
        confirm=by_differences,
    )


def slope_from_sums(random: Random) -> Numeric:
    """A slope from four sums."""
    m = random.choice([4, 5])
    a = [random.randint(0, 4) for _ in range(m)]
    c = [random.randint(1, 9) for _ in range(m)]
    sum_a, sum_c, sum_aa = sum(a), sum(c), sum(a_i**2 for a_i in a)
    sum_ac = sum(a_i * c_i for a_i, c_i in zip(a, c, strict=True))
    top, bottom = m * sum_ac - sum_a * sum_c, m * sum_aa - sum_a**2
    require(top != 0 and sum_aa != sum_a**2)
    slope = Fraction(top, bottom)
    require(slope.denominator <= 2)
    return Numeric(
        ask=rf"For $m = {m}$ observations, $\sum a_i = {sum_a}$, $\sum c_i = {sum_c}$, "
        rf"$\sum a_i^2 = {sum_aa}$ and $\sum a_i c_i = {sum_ac}$. What is the slope "
        "of the least-squares line with an intercept?",
        answer=slope,
        hint="Write the two rows of the normal equation, and eliminate the intercept.",
        working=[
            rf"The normal equation has the rows ${sum_aa} \hat w_1 + {sum_a} \hat w_2 "
            rf"= {sum_ac}$ and ${sum_a} \hat w_1 + {m} \hat w_2 = {sum_c}$.",
            f"Multiply the first by ${m}$ and the second by ${sum_a}$, and subtract: "
            rf"${bottom} \hat w_1 = {top}$.",
            rf"So $\hat w_1 = {number(slope)}$.",
        ],
        mistakes={
            "That is the slope of a line through the origin.": Fraction(sum_ac, sum_aa),
            "Subtract in the same order above and below the line.": -slope,
            "One term above and one below need the factor $m$.": (
                Fraction(sum_ac - sum_a * sum_c, sum_aa - sum_a**2)
            ),
        },
        confirm=lambda: lk.fit(a, c).coef[0],
    )


def intercept_by_centring(random: Random) -> Numeric:
    """An intercept on paper."""
    across, a_mean = [-3, -1, 1, 3], random.randint(4, 7)
    a = [a_mean + each for each in across]
    c = [random.randint(1, 16) for _ in a]
    c_mean = Fraction(sum(c), 4)
    up = [c_i - c_mean for c_i in c]
    products = sum(x * y for x, y in zip(across, up, strict=True))
    slope = Fraction(products, 20)
    require(c_mean.denominator == 1 and slope.denominator <= 2)
    intercept = c_mean - slope * a_mean
    return Numeric(
        ask=f"Four observations have $a = {listed(a)}$ and $c = {listed(c)}$. What is "
        "the intercept of their least-squares line?",
        answer=intercept,
        hint="Centre both lists for the slope. Which point is the line sure to hit?",
        working=[
            f"The means are ${a_mean}$ and ${c_mean}$, so the centred values are "
            f"${listed(across)}$ and ${listed(up)}$.",
            f"Their products add up to ${products}$, and the squares of the first list "
            f"to $20$. So the slope is ${number(slope)}$.",
            f"The line passes through the point of means, so the intercept is "
            rf"${c_mean} - {number(slope, brackets=True)} \times {a_mean} = "
            f"{number(intercept)}$.",
        ],
        mistakes={
            "That is the slope. Go on to the intercept.": slope,
            r"That is the height of the line at $\bar a$, not at zero.": c_mean,
            r"Subtract the slope times $\bar a$ from $\bar c$; don't add it.": (
                c_mean + slope * a_mean
            ),
        },
        confirm=lambda: lk.fit(a, c).intercept,
    )


def one_partial_is_zero(random: Random) -> Choice:
    """Level in one direction."""
    return Choice(
        ask=r"For a certain line $w_1 a + w_2$, the squared error has "
        r"$\partial E_2 / \partial w_2 = 0$. What must be true of that line?",
        right=(
            "Its residuals add up to zero.",
            r"That derivative is $-2 \sum e_i$. The slope may still be a poor one.",
        ),
        wrong={
            "It is the least-squares line.": "That needs the other partial derivative "
            "to be zero as well.",
            "It passes through the origin.": "It is the derivative that is zero, and "
            "not the intercept itself.",
            "Its slope cannot be improved.": "It is the intercept that cannot be "
            "improved, so long as the slope is held still.",
        },
        hint="Differentiate one squared residual with respect to the intercept.",
    )


def all_at_one_place(random: Random) -> Choice:
    """Every measurement at one place."""
    return Choice(
        ask="Ten different measurements are all taken at $a = 3$. Which lines have the "
        "smallest squared error?",
        right=(
            r"Every line through $(3, \bar c)$.",
            "They all make the same prediction at the only place that was measured.",
        ),
        wrong={
            r"Only the flat line at $\bar c$.": "It is one of the best, but tilting it "
            "about the point of means changes no residual.",
            "Only the upright line through the points.": "A line $w_1 a + w_2$ makes "
            "one prediction at each $a$, so it is never upright.",
            "None, as the error can always be lowered.": "The formula for the slope "
            "divides by zero because many lines tie, not because none is best.",
        },
        hint="Turn a line about a point above $a = 3$. Do its residuals change?",
    )


def level_and_lowest(random: Random) -> Choice:
    """Level, and lowest."""
    return Choice(
        ask="Both partial derivatives of $E_2$ are zero at a certain line. Why can no "
        "other line have a smaller $E_2$?",
        right=(
            "Any other line scores this much plus a sum of squares.",
            "The two conditions remove the cross terms, and squares are not negative.",
        ),
        wrong={
            "Any function is least wherever its derivatives are zero.": "The top of a "
            "hill is level too, so that alone is no proof.",
            "Its squared error is zero, and no score can be negative.": "The "
            "derivatives are zero, but the residuals usually are not.",
            "Any other line misses every one of the points by more.": "Another line "
            "may be nearer to some of the points. It loses on the total.",
        },
        hint="A rival's residual is this line's, minus the gap between the lines.",
    )
