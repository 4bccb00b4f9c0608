"""Chapter 12: standard errors and intervals."""

import math
from fractions import Fraction
from random import Random

import numpy as np
from matplotlib.figure import Figure

import lecturekit as lk
from tools.questions import Choice, Numeric, listed, number, require


def standard_error(random: Random) -> Numeric:
    """The standard error of a slope."""
    x = sorted(random.randint(1, 8) for _ in range(4))
    length_squared = sum(load**2 for load in x)
    length = math.isqrt(length_squared)
    require(length**2 == length_squared)
    sigma_hat = random.randint(2, 10)
    loss, answer = 3 * sigma_hat**2, Fraction(sigma_hat, length)

    def confirm() -> float:
        # Readings that are perpendicular to the loads are their own residuals.
        y = np.array([x[1], -x[0], 0, 0]) * math.sqrt(loss) / math.hypot(x[0], x[1])
        return float(lk.fit(x, y, intercept=False).table()["stderr"].iloc[0])

    return Numeric(
        ask="A line through the origin is fitted to four readings, taken at "
        f"$x = {listed(x)}$. Its squared residuals add up to $J = {loss}$. What is "
        "the estimated standard error of its slope?",
        answer=answer,
        hint="First estimate the size of the noise. How long is the column?",
        working=[
            "One column leaves $4 - 1 = 3$ degrees of freedom, so "
            rf"$\hat\sigma^2 = {loss} / 3 = {sigma_hat**2}$ and "
            rf"$\hat\sigma = {sigma_hat}$.",
            rf"The column has length $\sqrt{{{length_squared}}} = {length}$.",
            rf"So $\mathrm{{SE}} = \hat\sigma / \|\mathbf x\| = {number(answer)}$.",
        ],
        mistakes={
            "That is how far one reading strays, not the slope.": sigma_hat,
            "Divide $J$ by the degrees of freedom, not by $N$.": (
                math.sqrt(loss / 4) / length
            ),
            "Divide by the length of the column, not by its square.": answer / length,
        },
        confirm=confirm,
    )


def build_an_interval(random: Random) -> Numeric:
    """One end of an interval."""
    limits = {3: "3.18", 4: "2.78", 5: "2.57", 6: "2.45", 7: "2.36", 8: "2.31"}
    t_star = {freedom: Fraction(limit) for freedom, limit in limits.items()}
    N, slope, stderr = random.randint(5, 8), random.randint(5, 30), random.randint(2, 5)
    reach = t_star[N - 2] * stderr

    def confirm() -> float:
        from scipy import stats

        return float(slope + round(stats.t.ppf(0.975, N - 2), 2) * stderr)

    return Numeric(
        ask=f"A line with an intercept is fitted to {N} points. Its slope is {slope}, "
        f"with standard error {stderr}. For {N - 2}, {N - 1} and {N} degrees of "
        f"freedom, $t^*$ is {limits[N - 2]}, {limits[N - 1]} and {limits[N]}. What is "
        "the upper end of the slope's 95% confidence interval?",
        answer=slope + reach,
        hint="Count the columns, the ones included, before you choose $t^*$.",
        working=[
            f"Two columns leave ${N} - 2 = {N - 2}$ degrees of freedom, so "
            f"$t^* = {limits[N - 2]}$.",
            rf"The interval reaches ${limits[N - 2]} \times {stderr} = "
            f"{number(reach)}$ each way.",
            f"Its upper end is ${slope} + {number(reach)} = {number(slope + reach)}$.",
        ],
        mistakes={
            "The intercept costs a degree of freedom too.": (
                slope + t_star[N - 1] * stderr
            ),
            "The normal curve's 1.96 is too tight when the noise is estimated.": (
                slope + Fraction("1.96") * stderr
            ),
            "The interval reaches $t^*$ standard errors, not one.": slope + stderr,
        },
        confirm=confirm,
    )


def a_difference(random: Random) -> Numeric:
    """Comparing two estimates."""
    first, second = random.randint(4, 30), random.randint(4, 30)
    stderr = random.randint(2, 9)
    covariance, odd = divmod(first + second - stderr**2, 2)
    require(not odd and 0 < covariance**2 < first * second)
    V = [[first, covariance], [covariance, second]]
    return Numeric(
        ask=r"The estimates $\hat\theta_1$ and $\hat\theta_2$ have the covariance "
        rf"matrix $\begin{{bmatrix}} {first} & {covariance} \\ {covariance} & {second} "
        r"\end{bmatrix}$. What is the standard error of $\hat\theta_1 - \hat\theta_2$?",
        answer=stderr,
        hint="A difference is a weighted sum, with weights $1$ and $-1$.",
        working=[
            "Each variance counts with its squared weight, and the covariance counts "
            "twice, with the product of the weights.",
            rf"So the variance is ${first} + {second} - 2 \times "
            f"{number(covariance, brackets=True)} = {stderr**2}$.",
            f"The standard error is its square root, ${stderr}$.",
        ],
        mistakes={
            "That is the variance. Take its square root.": stderr**2,
            "That leaves out the covariance.": math.sqrt(first + second),
            "That is the standard error of the sum.": (
                math.sqrt(first + second + 2 * covariance)
            ),
        },
        # The Cholesky factor's rows are weights on two noises of variance 1.
        confirm=lambda: math.dist(*np.linalg.cholesky(V)),
    )


def what_an_interval_says(random: Random) -> Choice:
    """Reading an interval."""
    return Choice(
        ask="A 95% confidence interval for a slope runs from 2 to 6. The assumptions "
        "behind it hold. What happens in 95% of such experiments?",
        right=(
            "The experiment's own interval holds the true slope.",
            "The truth stands still and the intervals jump about. The 95% is the "
            "success rate of the method.",
        ),
        wrong={
            "The experiment's fitted slope lands between 2 and 6.": "Fitted slopes "
            "gather round the truth, and this one interval may be well off centre.",
            "The true slope takes a value somewhere between 2 and 6.": "The true slope "
            "is the same in every experiment. It is in that range always, or never.",
            "The experiment's own interval holds the next reading.": "The interval "
            "is for the slope. A reading needs a prediction interval.",
        },
        hint="Which things change when the experiment is repeated, and which do not?",
    )


def much_more_data(random: Random) -> Choice:
    """Much more data."""
    return Choice(
        ask="A line was fitted to 100 points. You fit it again to 400 points, gathered "
        "in the same way. What happens to the widths of the slope's confidence "
        "interval, and of the prediction interval for one new reading?",
        right=(
            "The first about halves, and the second hardly changes.",
            "The column is twice as long, which halves the standard error. A new "
            "reading brings as much noise as ever.",
        ),
        wrong={
            "The first about halves, and the second about halves too.": "Most of a "
            "prediction interval is the new reading's noise, which no data removes.",
            "The first falls to a quarter, and the second hardly changes.": "It is the "
            "variance that falls to a quarter. The width follows its square root.",
            "Neither changes much, as the noise is as large as before.": "The noise "
            "is the same, but more of it cancels in the slope.",
        },
        hint="How does the column's length change? Does a new reading care?",
    )


def read_a_cloud(random: Random) -> Choice:
    """A cloud of estimates."""
    across, up = random.choice([(9, 1), (1, 9)])
    tilt = random.choice([-2, 2])
    seed = random.randrange(1000)

    def matrix(first: int, second: int, covariance: int) -> str:
        rows = rf"{first} & {covariance} \\ {covariance} & {second}"
        return rf"$\begin{{bmatrix}} {rows} \end{{bmatrix}}$"

    def draw(figure: Figure) -> None:
        V = [[across, tilt], [tilt, up]]
        generator = np.random.default_rng(seed)
        cloud = generator.multivariate_normal([10, 10], V, 300, method="cholesky")
        ax = figure.subplots()
        ax.plot(*cloud.T, ".", color=lk.plot.FIT, alpha=0.5)
        ax.set(xlabel=r"$\hat\theta_1$", ylabel=r"$\hat\theta_2$", aspect="equal")
        ax.set(xlim=(0, 20), ylim=(0, 20), yticks=range(0, 21, 5))

    spread = "The first entry of the diagonal is the variance from left to right."
    sign = "A rising cloud has a positive covariance, and a falling one a negative."
    return Choice(
        ask="Each dot shows two estimates from one run of an experiment. Which is "
        "their covariance matrix?",
        right=(matrix(across, up, tilt), f"{spread} {sign}"),
        wrong={
            matrix(up, across, tilt): spread,
            matrix(across, up, -tilt): sign,
            matrix(up, across, -tilt): "Both the spreads and the tilt are reversed.",
        },
        hint="Which estimate varies more? When one is high, is the other high or low?",
        draw=draw,
        alt=f"A cloud of dots that {'rises' if tilt > 0 else 'falls'} to the right, "
        f"and is much {'wider than tall' if across > up else 'taller than wide'}. "
        "The first estimate runs across, and the second up.",
    )
