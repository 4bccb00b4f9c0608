"""Chapter 20: leverage, weights and Q–Q plots."""

from fractions import Fraction
from random import Random
from statistics import NormalDist

import numpy as np
from matplotlib.figure import Figure

import lecturekit as lk
from tools.questions import Choice, Numeric, listed, number, require


def leverage_of_a_point(random: Random) -> Numeric:
    """The leverage of a point."""
    mean, distances = random.randint(9, 25), random.sample(range(-6, 7), 4)
    distances = sorted([*distances, -sum(distances)])
    total = sum(distance**2 for distance in distances)
    require(total in (10, 20, 30, 40, 50, 60, 80) and len(set(distances)) == 5)
    x, n = [mean + distance for distance in distances], random.choice([0, 4])
    pull = Fraction(distances[n] ** 2, total)
    leverage = Fraction(1, 5) + pull
    return Numeric(
        ask=f"A line with an intercept is fitted at $x = {listed(x)}$. What is the "
        f"leverage of the point at $x = {x[n]}$?",
        answer=leverage,
        hint="Measure each $x$ from the mean. A leverage is the sum of two terms.",
        working=[
            f"The mean is {mean}, so the deviations are ${listed(distances)}$.",
            f"Their squares add up to $S = {total}$.",
            rf"The leverage is $1/N + (x_n - \bar x)^2 / S$, which is "
            f"$1/5 + {distances[n] ** 2}/{total} = {number(leverage)}$.",
        ],
        mistakes={
            "Add the point's share in the height of the line, $1/N$.": pull,
            "Square the distance from the mean.": (
                Fraction(1, 5) + Fraction(abs(distances[n]), total)
            ),
            "That is the average leverage, $p/N$.": Fraction(2, 5),
        },
        confirm=lambda: lk.fit(x, np.eye(5)[n]).fitted[n],
    )


def residual_when_left_out(random: Random) -> Numeric:
    """Judged by the others."""
    h = Fraction(random.choice([20, 25, 40, 60, 75, 80, 90]), 100)
    left_out = random.choice([-1, 1]) * random.randint(2, 20)
    e = left_out * (1 - h)

    def confirm() -> float:
        # Two rows on one column, of which the first has this leverage and residual.
        x = np.sqrt([float(h), float(1 - h)])
        y = float(e) * np.array([1, -x[0] / x[1]])
        return float(y[0] - x[0] * y[1] / x[1])

    return Numeric(
        ask=f"A row has the residual ${number(e)}$ and the leverage ${number(h)}$. "
        "What is its residual from a fit to all the other rows?",
        answer=left_out,
        hint="The fit has followed the row part of the way. What share still shows?",
        working=[
            f"Only the share $1 - h_n = {number(1 - h)}$ shows in the residual.",
            f"Dividing by it gives ${number(e)} / {number(1 - h)} = {left_out}$.",
        ],
        mistakes={
            "Divide by $1 - h_n$, not by $h_n$.": e / h,
            "Leaving a row out makes its miss larger, so divide.": e * (1 - h),
            "That is how far the fitted value moves, not the whole miss.": left_out - e,
        },
        confirm=confirm,
    )


def combine_two_readings(random: Random) -> Numeric:
    """Two scales."""
    fine, ratio = random.randint(3, 6), random.randint(2, 3)
    first = random.randint(40, 90)
    second = first + random.choice([-2, -1, 1, 2]) * (ratio**2 + 1)
    best = Fraction(ratio**2 * first + second, ratio**2 + 1)
    spreads = np.array([fine, fine * ratio])
    return Numeric(
        ask=f"Two scales weigh a parcel, with independent errors. One reads {first} g, "
        f"with standard deviation {fine} g. The other reads {second} g, with standard "
        f"deviation {fine * ratio} g. What is the weighted least-squares estimate?",
        answer=best,
        hint="A reading's weight is one over its variance.",
        working=[
            f"The variances are {fine**2} and {(fine * ratio) ** 2}, so the first "
            f"reading has {ratio**2} times the weight of the second.",
            rf"The estimate is $({ratio**2} \times {first} + {second}) / "
            f"{ratio**2 + 1} = {number(best)}$.",
        ],
        mistakes={
            "The plain mean trusts both scales equally.": Fraction(first + second, 2),
            "Weight by one over the variance, not the standard deviation.": Fraction(
                ratio * first + second, ratio + 1
            ),
            "The noisier scale should count for less, not more.": first + second - best,
        },
        confirm=lambda: np.polyfit([0, 1], [first, second], 0, w=1 / spreads)[0],
    )


def most_leverage(random: Random) -> Choice:
    """Four marked points."""
    marked = {"far": (14, 4.2), "high": (5, 10), "first": (1, 6), "middle": (6, 5.2)}
    letter = dict(zip(marked, random.sample("PQRS", 4), strict=True))
    others = [(2, 6.4), (3, 5.3), (3.5, 6.1), (4, 5.1), (5, 5.7), (7, 5.6)]
    x, y = np.transpose([*others, *marked.values()])

    def draw(figure: Figure) -> None:
        ax = lk.plot.fit(x, y, lk.fit(x, y), figure.subplots())
        for kind, (across, up) in marked.items():
            ax.text(across, up - 0.3, letter[kind], ha="center", va="top", size=16)
        ax.set(xlabel="$x$", ylabel="$y$", xlim=(0, 15), ylim=(2, 11))

    return Choice(
        ask="Which point has the highest leverage in this fit?",
        right=(
            f"Point {letter['far']}",
            "Its $x$ is furthest from the mean. That is why the line passes so close.",
        ),
        wrong={
            f"Point {letter['high']}": "It has the largest residual, but leverage "
            "does not depend on $y$.",
            f"Point {letter['first']}": "It is at one end, but the other end is much "
            "further from the mean of $x$.",
            f"Point {letter['middle']}": "Near the mean of $x$, a point has almost no "
            "pull on the slope.",
        },
        hint="Leverage is settled before any $y$ is measured.",
        draw=draw,
        alt="Most points have x between 1 and 7, and lie near a gently falling line. "
        f"{letter['first']} is at x = 1, {letter['middle']} at 6 and {letter['far']} "
        f"at 14, all near the line. {letter['high']} is at 5, far above it.",
    )


def which_qq_plot(random: Random) -> Choice:
    """Four Q–Q plots."""
    z = np.array([NormalDist().inv_cdf((n + 0.5) / 30) for n in range(30)])
    shapes = {
        "heavy": (z + 0.6 * z**3, "is steep at both ends and flatter in the middle"),
        "normal": (z, "is straight"),
        "light": (np.tanh(1.2 * z), "is flat at both ends and steep in the middle"),
        "lopsided": (np.exp(0.8 * z), "starts flat and gets steadily steeper"),
    }
    letter = dict(zip(random.sample(list(shapes), 4), "ABCD", strict=True))

    def draw(figure: Figure) -> None:
        for ax, kind in zip(figure.subplots(2, 2).flat, letter, strict=True):
            lk.plot.points(z, shapes[kind][0], ax, ms=5)
            ax.text(0.05, 0.8, letter[kind], size=18, transform=ax.transAxes)
            ax.set(xticks=[], yticks=[], xlabel="", ylabel="")
        figure.supxlabel("normal quantile")
        figure.supylabel("sorted residual")

    return Choice(
        ask="Which Q–Q plot shows noise with heavy tails, so that large errors of "
        "both signs are more common than the normal curve allows?",
        right=(
            f"Plot {letter['heavy']}",
            "The lowest residuals are too low for a straight line, and the highest "
            "are too high.",
        ),
        wrong={
            f"Plot {letter['normal']}": "A straight line is what normal noise gives.",
            f"Plot {letter['light']}": "Flat ends mean that the extreme residuals are "
            "smaller than normal noise would give.",
            f"Plot {letter['lopsided']}": "A curve that bends one way is lopsided "
            "noise, with only one long tail.",
        },
        hint="Lay a ruler along the middle. Where would extra-large errors lie?",
        draw=draw,
        alt=" ".join(f"Plot {letter[kind]} {shapes[kind][1]}." for kind in letter),
    )


def what_a_fan_spoils(random: Random) -> Choice:
    """A fan of residuals."""
    return Choice(
        ask="A line is the right model, and the rows are independent, but the noise "
        "grows with $x$. You fit by ordinary least squares. What can you trust?",
        right=(
            "The slope on average, but not its usual standard error.",
            "The noise still averages zero, but the usual formula gives every row the "
            "same noise. Use weights, or a robust standard error.",
        ),
        wrong={
            "The usual standard error, but not the slope on average.": "Noise that "
            "averages zero does not bias the slope, however unequal it is.",
            "Neither of them, until the noisiest rows have been deleted.": "Noisy rows "
            "still hold information. They deserve less weight, and not none.",
            "Both of them, provided that there are enough rows.": "More rows do not "
            "mend a formula that assumes equal noise.",
        },
        hint="Which of the two needs the assumption that the noise is equal?",
    )
