"""Chapter 13: tests, p-values and columns that overlap."""

import math
from fractions import Fraction
from random import Random

import numpy as np
from matplotlib.figure import Figure

import lecturekit as lk
from tools.questions import Choice, Numeric, number, require


def read_a_table(random: Random) -> Numeric:
    """A regression table."""
    names = ["area", "age", "garden"]
    stderrs = random.sample([2, 4, 5, 10, 20], 3)
    t_values = [Fraction(halves, 2) for halves in random.sample(range(-9, 10), 3)]
    estimates = [t * stderr for t, stderr in zip(t_values, stderrs, strict=True)]
    sizes = sorted(map(abs, t_values))
    require(sizes[0] > 0 and sizes[1] < sizes[2])
    best = max(range(3), key=lambda j: abs(t_values[j]))
    largest = max(range(3), key=lambda j: abs(estimates[j]))
    rows = [
        f"| {name} | ${number(estimate)}$ | ${stderr}$ |"
        for name, estimate, stderr in zip(names, estimates, stderrs, strict=True)
    ]

    def confirm() -> float:
        from scipy import stats

        t = np.array(estimates, dtype=float) / stderrs
        return float(t[np.argmin(stats.f.sf(t**2, 1, 30))])

    return Numeric(
        ask="What is $t$ for the feature with the smallest p-value?\n\n"
        "| feature | estimate | standard error |\n|---|--:|--:|\n" + "\n".join(rows),
        answer=t_values[best],
        hint="How many standard errors is each estimate from zero?",
        working=[
            "Divide each estimate by its standard error. That gives "
            + ", ".join(f"${number(t)}$" for t in t_values)
            + ".",
            "The smallest p-value goes with the $t$ that is furthest from zero, on "
            f"either side. It is that of {names[best]}, ${number(t_values[best])}$.",
        ],
        mistakes={
            "The largest estimate need not be the surest.": t_values[largest],
            "Divide the estimate by its standard error, not the other way round.": (
                1 / t_values[best]
            ),
            "That is the estimate. Count it in standard errors.": estimates[best],
        },
        confirm=confirm,
    )


def extra_columns(random: Random) -> Numeric:
    """Some extra columns."""
    q, freedom = random.randint(2, 4), random.choice([10, 20, 30])
    variance, each = random.choice([2, 4, 5, 10]), random.randint(3, 30)
    N, loss = freedom + 2 + q, freedom * variance
    loss_without, F = loss + q * each, Fraction(each, variance)

    def confirm() -> float:
        from scipy import stats

        # Under the null hypothesis, the share of the loss that is left is Beta.
        p_value = stats.beta.cdf(loss / loss_without, (N - 2 - q) / 2, q / 2)
        return float(stats.f.isf(p_value, q, N - 2 - q))

    return Numeric(
        ask=f"A line with an intercept is fitted to {N} points, and its squared "
        f"residuals add up to {loss_without}. With {q} more columns they add up to "
        f"{loss}. What is $F$, for testing whether those columns are useless?",
        answer=F,
        hint="Compare the fall for each column with what a useless column would give.",
        working=[
            f"The loss falls by ${q * each}$, which is ${each}$ for each new column.",
            f"The larger model has {2 + q} columns, so "
            rf"$\hat\sigma^2 = {loss} / ({N} - {2 + q}) = {variance}$.",
            f"So $F = {each} / {variance} = {number(F)}$.",
        ],
        mistakes={
            "Divide the fall by the number of new columns.": q * F,
            "The degrees of freedom count every column of the larger model.": (
                Fraction(each * (N - q), loss)
            ),
            "Estimate the noise from the larger model, which is right either way.": (
                Fraction(each * (N - 2), loss_without)
            ),
        },
        confirm=confirm,
    )


def correlated_features(random: Random) -> Numeric:
    """Two features that go together."""
    r = Fraction(random.choice(["0.6", "0.8", "0.96"])) * random.choice([-1, 1])
    left = 1 - r**2
    root = Fraction(math.isqrt(left.numerator), math.isqrt(left.denominator))
    root_N, answer = random.choice([5, 10, 20]), Fraction(random.randint(1, 12), 2)
    sigma = answer * root * root_N
    AtA = root_N**2 * np.array([[1, float(r)], [float(r), 1]])
    return Numeric(
        ask=f"A model has two standardised features, with correlation ${number(r)}$. "
        f"There are {root_N**2} observations, and the noise has standard deviation "
        f"${number(sigma)}$. What is the standard error of each feature's coefficient?",
        answer=answer,
        hint="Find it for uncorrelated features first. What inflates the variance?",
        working=[
            "With no correlation it would be "
            rf"$\sigma / \sqrt N = {number(sigma / root_N)}$.",
            f"The variance is divided by $1 - r^2 = {number(left)}$, so the standard "
            f"error is divided by its square root, ${number(root)}$.",
            f"That gives ${number(answer)}$.",
        ],
        mistakes={
            "That would be right for uncorrelated features.": sigma / root_N,
            "The inflation factor multiplies the variance. Take its root.": (
                sigma / root_N / left
            ),
            "Overlap makes a standard error larger, not smaller.": answer * left,
        },
        confirm=lambda: float(sigma) * math.sqrt(np.linalg.inv(AtA)[0, 0]),
    )


def what_a_p_value_says(random: Random) -> Choice:
    """Reading a p-value."""
    return Choice(
        ask="A coefficient has a p-value of 0.03, and the test's assumptions hold. "
        "What has a chance of 3%?",
        right=(
            "A $t$ at least this far from zero, if the true coefficient is zero.",
            "A p-value supposes that the null hypothesis is true, and asks how "
            "surprising the data would then be.",
        ),
        wrong={
            "A true coefficient of zero, now that we have seen this $t$.": "That "
            "is the wrong way round. The p-value assumes that the coefficient is zero.",
            "A result that is not significant, if we repeat the experiment.": "That "
            "depends on the true coefficient, and can easily be near a half.",
            "An effect that is too small to matter to anyone in practice.": "A p-value "
            "says nothing of size. With enough data, a trifle is significant.",
        },
        hint="In whose world is a p-value worked out?",
    )


def each_fails_alone(random: Random) -> Choice:
    """Two large p-values."""
    return Choice(
        ask="Height is fitted to the lengths of the left leg and of the right leg, for "
        "many people. Both coefficients have p-values above 0.3. What follows?",
        right=(
            "Neither leg clearly adds anything, once the other is known.",
            "Each t test keeps the other columns in the model. An F test of the pair "
            "could still be overwhelming.",
        ),
        wrong={
            "Both legs can be dropped, and the fit will be about as good.": "Each "
            "test allows one to be dropped only while the other stays.",
            "The length of a leg has little or nothing to do with height.": "Either "
            "leg alone may predict height very well. Each covers for the other.",
            "The model's predictions of height cannot be trusted at all.": "The errors "
            "in the two coefficients cancel, so predictions do not suffer.",
        },
        hint="What else is in the model while each coefficient is tested?",
    )


def four_intervals(random: Random) -> Choice:
    """Four intervals."""
    names = [f"Feature {letter}" for letter in "PQRS"]
    tiny, vague, negative, positive = random.sample(names, 4)
    ends = {
        tiny: (0.02, 0.08),
        vague: (-0.6, 0.6),
        negative: (-0.7, -0.3),
        positive: (-0.1, 0.9),
    }

    def draw(figure: Figure) -> None:
        low, high = np.array([ends[name] for name in names]).T
        ax = figure.subplots()
        ax.hlines(names, low, high, color=lk.plot.FIT, lw=3)
        ax.axvline(0, color=lk.plot.GUIDE, lw=1)
        ax.set(xlabel="standardised coefficient", ylim=(3.5, -0.5))

    return Choice(
        ask="These are 95% confidence intervals. Which feature gives good evidence "
        "that its true coefficient is close to zero?",
        right=(tiny, "It is significant, yet every value in its interval is tiny."),
        wrong={
            vague: "Its estimate is zero, but large values fit the data as well.",
            positive: "It is not significant, but it could be the largest of all.",
            negative: "Its whole interval is far from zero, on the negative side.",
        },
        hint="For each feature, how far from zero could the coefficient be?",
        draw=draw,
        alt="Four intervals. "
        + " ".join(f"{n} runs from {ends[n][0]} to {ends[n][1]}." for n in names),
    )
