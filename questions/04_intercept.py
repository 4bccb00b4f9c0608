"""Chapter 4: a line with an intercept."""

from fractions import Fraction
from random import Random

import numpy as np

import lecturekit as lk
from tools.questions import Choice, Numeric, listed, number, require


def line_through_four_points(random: Random) -> Numeric:
    """Fit a line to four points."""
    slope, intercept = random.randint(1, 6), random.randint(2, 9)
    start, bend = random.randint(0, 1), random.randint(-1, 1)
    zigzag = random.choice([-1, 1])
    a = np.arange(start, start + 4)
    # Both patterns are orthogonal to the ones and to any four equally spaced values.
    e = bend * np.array([1, -1, -1, 1]) + zigzag * np.array([1, -3, 3, -1])
    c = slope * a + intercept + e
    require(min(c) >= 0)
    aa, ac, sum_a, sum_c = int(a @ a), int(a @ c), int(sum(a)), int(sum(c))
    a_bar = Fraction(sum_a, 4)
    return Numeric(
        ask=f"Four observations have $a = {listed(a)}$ and $c = {listed(c)}$. Fit the "
        r"line $w_1 a + w_2$ by least squares. What is its slope $\hat w_1$?",
        answer=slope,
        hint=r"The columns are $\vec a$ and $\vec 1$. Write out the normal equation.",
        working=[
            rf"On the left, $\vec a^T\vec a = {aa}$, $\vec a^T\vec 1 = {sum_a}$ and "
            rf"$\vec 1^T\vec 1 = 4$. On the right, $\vec a^T\vec c = {ac}$ and "
            rf"$\vec 1^T\vec c = {sum_c}$.",
            f"So the two rows are ${aa}w_1 + {sum_a}w_2 = {ac}$ and "
            f"${sum_a}w_1 + 4w_2 = {sum_c}$.",
            f"Take ${number(a_bar)}$ times the second from the first. That leaves "
            f"${number(aa - a_bar * sum_a)}w_1 = {number(ac - a_bar * sum_c)}$.",
            rf"So $\hat w_1 = {slope}$, and then $\hat w_2 = {intercept}$.",
        ],
        mistakes={
            "That line is forced through the origin. Add a column of ones.": Fraction(
                ac, aa
            ),
            "That joins the first point to the last. All four points count.": Fraction(
                int(c[3] - c[0]), 3
            ),
            "That is the intercept, the weight of the column of ones.": intercept,
        },
        confirm=lambda: np.polyfit(a, c, 1)[0],
    )


def lost_intercept(random: Random) -> Numeric:
    """A lost intercept."""
    slope, a_bar = random.randint(2, 4), random.randint(3, 9)
    intercept = random.randint(2, 9)
    c_bar = slope * a_bar + intercept
    return Numeric(
        ask=f"Some taxi journeys average {a_bar} km, and their fares average {c_bar} "
        f"dollars. The least-squares line for the fares has a slope of {slope} dollars "
        "a kilometre. What is its intercept, in dollars?",
        answer=intercept,
        hint="You know one point that the line must pass through.",
        working=[
            "A least-squares line with an intercept passes through the point of "
            f"means, $({a_bar}, {c_bar})$.",
            rf"So ${slope} \times {a_bar} + \hat w_2 = {c_bar}$, and "
            rf"$\hat w_2 = {intercept}$.",
        ],
        mistakes={
            "That is the line's height at the mean distance, not at zero.": c_bar,
            "Multiply the mean distance by the slope before you subtract it.": (
                c_bar - a_bar
            ),
            "Going back to a distance of zero lowers the fare, so subtract.": (
                c_bar + slope * a_bar
            ),
        },
        confirm=lambda: (
            lk.fit([a_bar - 1, a_bar + 1], [c_bar - slope, c_bar + slope]).intercept
        ),
    )


def second_test(random: Random) -> Numeric:
    """The second test."""
    mean = random.choice([50, 55, 60, 65, 70])
    lead = random.choice([-30, -20, -10, 10, 20, 30])
    slope = Fraction(random.choice([3, 4, 6, 7, 8]), 10)
    mark, expected = mean + lead, mean + slope * lead

    def by_fitting() -> float:
        first = np.array([-1, 0, 1])
        second = float(slope) * first + [1, -2, 1]
        return float(np.polyval(np.polyfit(mean + first, mean + second, 1), mark))

    return Numeric(
        ask=f"A class averages {mean} in each of two tests. The least-squares line "
        "that predicts the second mark from the first has an intercept, and a slope "
        f"of ${number(slope)}$. What does it predict for a student whose first mark "
        f"was {mark}?",
        answer=expected,
        hint="Measure both marks from their means.",
        working=[
            f"The line passes through the point of means, $({mean}, {mean})$.",
            f"The first mark minus its mean is ${lead}$. Multiplying by the slope "
            f"gives ${number(slope * lead)}$.",
            f"Adding that to the second mean gives ${number(expected)}$, which is "
            "nearer the mean than the first mark was.",
        ],
        mistakes={
            "That needs a slope of 1. Part of the first mark was luck.": mark,
            "The slope multiplies the distance from the mean, not the whole mark.": (
                slope * mark
            ),
            "The slope is the share of the distance from the mean that is kept, not "
            "the share that is lost.": mark - slope * lead,
        },
        confirm=by_fitting,
    )


def worst_junctions(random: Random) -> Choice:
    """New signs at bad junctions."""
    return Choice(
        ask="A city puts new signs at the ten junctions that had the most crashes "
        "last year. This year those ten have fewer crashes, while the city's total is "
        "unchanged. What can you conclude?",
        right=(
            "Little: they may well have improved anyway.",
            "They were picked partly for a year of bad luck, which need not repeat. "
            "That is regression to the mean.",
        ),
        wrong={
            "The signs work, since nothing else was changed.": "The luck changed. A "
            "fair trial would give signs to a random half of the worst junctions.",
            "The signs have moved crashes to other junctions.": "With no signs at all, "
            "other junctions would take their turn at bad luck.",
            "The junctions are growing more alike every year.": "The spread need not "
            "shrink, because other junctions fill the places at the top.",
        },
        hint="How were the ten chosen, and how much of a year's count is luck?",
    )


def forced_through_the_origin(random: Random) -> Choice:
    """Leaving out the intercept."""
    return Choice(
        ask="Taxi fares are a fixed charge, plus a price for each kilometre, plus a "
        "little noise. You fit a line through the origin to a great many journeys. "
        "How does its slope compare with the true price of a kilometre?",
        right=(
            "It is too high, however many journeys you take.",
            "The fixed charge has nowhere else to go, so it leaks into the slope.",
        ),
        wrong={
            "It is too low, however many journeys you take.": "The line starts too "
            "low, at zero, so it must climb more steeply to reach the fares.",
            "It is about right, given enough journeys to average.": "More journeys "
            "average away the noise, but every one of them has the fixed charge.",
            "It is right, but the whole line is shifted downwards.": "Such a line "
            "would pass under all the fares. Least squares tilts it up to meet them.",
        },
        hint="Sketch the fares, and a line from the origin that passes among them.",
    )


def raise_one_point(random: Random) -> Choice:
    """Raising one point."""
    unit = random.randint(1, 5)
    a = [unit * each for each in (1, 2, 3, 4, 10)]
    return Choice(
        ask=f"A line with an intercept is fitted to five points, at $a = {listed(a)}$. "
        "You raise one point and fit again, but the slope does not change. Which "
        "point was it?",
        right=(
            f"The one at $a = {a[3]}$",
            "It sits at the mean of $a$, the pivot, so it lifts the line without "
            "tilting it.",
        ),
        wrong={
            f"The one at $a = {a[2]}$": "It is the middle of the list, but the line "
            "pivots on the mean, which is further to the right.",
            f"The one at $a = {a[0]}$": "It is nearest to the origin, but a line with "
            "an intercept does not pivot there.",
            f"The one at $a = {a[4]}$": "It is furthest from the mean, so it tilts "
            "the line most of all.",
        },
        hint="Think of the line as a seesaw. Where is its pivot?",
    )
