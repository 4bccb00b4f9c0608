"""Chapter 15: PCA and the SVD."""

from fractions import Fraction
from random import Random

import numpy as np
from matplotlib.figure import Figure

import lecturekit as lk
from tools.questions import Choice, Numeric, listed, number, require


def variance_explained(random: Random) -> Numeric:
    """The share that is kept."""
    s = sorted(random.sample(range(1, 13), 3), reverse=True)
    squares = [s_j**2 for s_j in s]
    total, count = sum(squares), random.randint(1, 2)
    kept = sum(squares[:count])
    directions = "principal direction" if count == 1 else "two principal directions"

    def by_pca() -> float:
        # Haar's columns, after the first, are orthonormal and centred.
        variances = lk.orthonormal.pca(lk.orthonormal.haar(4)[:, 1:] * s).variances
        return float(100 * variances[:count].sum() / variances.sum())

    return Numeric(
        ask=f"A centred table has the singular values ${listed(s)}$. What percentage "
        f"of its variance is kept by the first {directions}?",
        answer=Fraction(100 * kept, total),
        hint="A direction keeps its eigenvalue. How is that related to $s_j$?",
        working=[
            f"The directions keep the squares, ${listed(squares)}$.",
            f"So we keep ${kept}$ out of ${total}$, which is about "
            f"{100 * kept / total:.1f} per cent.",
        ],
        mistakes={
            "Square the singular values first.": Fraction(100 * sum(s[:count]), sum(s)),
            "That is the percentage that is lost.": 100 - Fraction(100 * kept, total),
        },
        confirm=by_pca,
        decimals=1,
    )


def one_score(random: Random) -> Numeric:
    """A score."""
    v = random.sample([Fraction(3, 5), Fraction(4, 5)], 2)
    mean = [10 * random.randint(3, 7) for _ in v]
    centred = [5 * random.choice([-3, -2, -1, 1, 2, 3]) for _ in v]
    marks = [mean[0] + centred[0], mean[1] + centred[1]]
    score = v[0] * centred[0] + v[1] * centred[1]
    column = [float(entry) for entry in v]
    return Numeric(
        ask=f"A class's marks in two tests have the means $({listed(mean)})$, and the "
        f"first principal direction is $({listed(v)})$. One student's marks are "
        f"$({listed(marks)})$. What is that student's first score?",
        answer=score,
        hint="PCA describes how an example differs from the mean.",
        working=[
            f"Less the means, the marks are $({listed(centred)})$.",
            "The score is their dot product with the direction: "
            f"${number(v[0] * centred[0])} + "
            f"{number(v[1] * centred[1], brackets=True)} = {score}$.",
        ],
        mistakes={
            "Subtract the means first.": v[0] * marks[0] + v[1] * marks[1],
            "Weigh each centred mark by its entry of the direction.": sum(centred),
            "That is what the score takes off the loss.": score**2,
        },
        confirm=lambda: lk.fit(column, centred, intercept=False).coef[0],
    )


def what_is_lost(random: Random) -> Numeric:
    """One number in place of two."""
    # These entries give a symmetric matrix the eigenvalues `high` and `low`.
    low, k = random.randint(1, 12), random.randint(1, 4)
    high = low + 5 * k
    top, bottom = random.sample([high - k, low + k], 2)
    corner = random.choice([-2, 2]) * k
    require(top * bottom <= 300)

    def by_turning_a_line() -> float:
        X = np.linalg.cholesky([[top, corner], [corner, bottom]]).T
        angles = np.linspace(0, np.pi, 20_000)
        misses = X @ np.array([-np.sin(angles), np.cos(angles)])
        return float(np.min(np.sum(misses**2, axis=0)))

    return Numeric(
        ask=r"For a centred table $\mathbf X$, the matrix $\mathbf X^T\mathbf X$ has "
        f"the rows $({top}, {corner})$ and $({corner}, {bottom})$. Each example is "
        "rebuilt from its first principal score alone. What is the total squared "
        "error?",
        answer=low,
        hint="Each principal direction takes its eigenvalue off the loss.",
        working=[
            rf"The determinant $({top} - \mu)({bottom} - \mu) - {corner**2}$ "
            rf"factorises as $(\mu - {high})(\mu - {low})$.",
            f"The first direction keeps ${high}$, and the second would keep ${low}$.",
            f"We do without the second, so the error is ${low}$.",
        ],
        mistakes={
            "That is what the first direction keeps.": high,
            "That drops one column. A slanted line does better.": low + k,
            "That is the error with no direction at all.": high + low,
        },
        confirm=by_turning_a_line,
    )


def first_direction(random: Random) -> Choice:
    """Three lines through a cloud."""
    # A sunflower spiral fills a disc evenly. We stretch it, and turn it by 60 degrees.
    seeds = np.arange(150)
    disc = np.sqrt(seeds / 150) * np.exp(1j * seeds * np.pi * (3 - np.sqrt(5)))
    cloud = (2 * disc.real + 1j * disc.imag) * np.exp(1j * np.radians(60))
    along, shallow, across = random.sample("PQR", 3)

    def draw(figure: Figure) -> None:
        ax = lk.plot.points(cloud.real, cloud.imag, figure.subplots(), markersize=3)
        slope = lk.fit(cloud.real, cloud.imag).coef[0]
        angles = np.radians(60), np.arctan(slope), np.radians(150)
        for letter, angle in zip((along, shallow, across), angles, strict=True):
            x, y = np.cos(angle), np.sin(angle)
            ax.plot([-2.3 * x, 2.3 * x], [-2.3 * y, 2.3 * y], color=lk.plot.FIT)
            ax.text(2.6 * x, 2.6 * y, letter, ha="center", va="center")
        ax.set(aspect="equal", xlim=(-3, 3), ylim=(-2.4, 2.7), xticks=[], yticks=[])

    descriptions = {
        along: "runs from tip to tip of the oval",
        shallow: "is less steep, and halves every upright slice of it",
        across: "crosses it at its narrowest",
    }
    return Choice(
        ask="Both axes have the same scale. Which line is the first principal "
        "direction of this cloud?",
        right=(
            f"Line {along}",
            "The points spread most along it, and miss it least at right angles.",
        ),
        wrong={
            f"Line {shallow}": "That is the regression line, which makes the upright "
            "misses small. PCA measures them at right angles.",
            f"Line {across}": "That is the second direction, along which the points "
            "spread least.",
        },
        hint="Along which line are the points most spread out?",
        draw=draw,
        alt="A tilted oval of points, with three lines through its centre. "
        + " ".join(f"Line {name} {descriptions[name]}." for name in "PQR"),
    )


def columns_of_scores(random: Random) -> Choice:
    """The columns of scores."""
    return Choice(
        ask="PCA is run on a table of correlated measurements. What is always true of "
        "the first two columns of scores?",
        right=(
            "They are perpendicular, but need not have length 1.",
            "Their dot product is zero, and each squared length is an eigenvalue of "
            r"$\mathbf X^T\mathbf X$.",
        ),
        wrong={
            "They are perpendicular, and each of them has length 1.": "That is true of "
            "the directions. The length of a column of scores is its singular value.",
            "They are as strongly correlated as the measurements.": "The new axes lie "
            "along the cloud, so its tilt has gone.",
            "They are the two measurements that vary the most.": "Each score is a "
            "blend of all the measurements, not a choice among them.",
        },
        hint="The sum of a column's squared scores is what its direction keeps.",
    )
