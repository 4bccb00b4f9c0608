"""Chapter 8: line fitting by gradient descent."""

from fractions import Fraction
from random import Random

import numpy as np

from tools.questions import Choice, Numeric, listed, number, require


def one_step(random: Random) -> Numeric:
    """One step downhill."""
    x = sorted(random.sample(range(1, 5), 2))
    slope, alpha = random.randint(1, 3), Fraction(1, random.choice([20, 50, 100]))
    e = [random.randint(-2, 4) for _ in x]
    y = [slope * x_n + e_n for x_n, e_n in zip(x, e, strict=True)]
    dot = x[0] * e[0] + x[1] * e[1]

    def by_nudging() -> float:
        def loss(theta: float) -> float:
            return float(np.sum((np.array(y) - theta * np.array(x)) ** 2))

        return slope - float(alpha) * (loss(slope + 0.5) - loss(slope - 0.5))

    return Numeric(
        ask=f"Two observations have $x = {listed(x)}$ and $y = {listed(y)}$. The loss "
        r"$J$ is the sum of the squared residuals of the model $\theta x$. Where does "
        rf"one step of gradient descent lead from $\theta = {slope}$, with "
        rf"$\alpha = {number(alpha)}$?",
        answer=slope + 2 * alpha * dot,
        hint="The gradient is $-2$ times the dot product of the column with the "
        "residuals.",
        working=[
            f"The residuals are ${listed(e)}$.",
            f"Their dot product with $x$ is ${dot}$, so the gradient is ${-2 * dot}$.",
            rf"The step leads to ${slope} - {number(alpha)} \times "
            f"{number(-2 * dot, brackets=True)} = {number(slope + 2 * alpha * dot)}$.",
        ],
        mistakes={
            "That goes uphill. Step against the gradient.": slope - 2 * alpha * dot,
            "Differentiating a square brings down a 2.": slope + alpha * dot,
            "That is the step. Add it to where you started.": 2 * alpha * dot,
        },
        confirm=by_nudging,
    )


def walk_on_a_parabola(random: Random) -> Numeric:
    """A walk on a parabola."""
    mu, bottom = random.choice([1, 2, 5]), random.randint(1, 6)
    multiplier = Fraction(random.choice([-3, -1, 1]), 2)
    alpha = (1 - multiplier) / (2 * mu)
    offset = random.choice([8, 16, 24])
    offsets = [offset * multiplier**step for step in range(4)]

    def by_walking() -> float:
        theta = float(bottom + offset)
        for _ in range(3):
            theta -= float(alpha) * 2 * mu * (theta - bottom)
        return theta

    return Numeric(
        ask=rf"A loss is $J = {mu if mu > 1 else ''}(\theta - {bottom})^2 + "
        rf"{random.randint(1, 9)}$. Gradient descent starts at "
        rf"$\theta = {bottom + offset}$, with $\alpha = {number(alpha)}$. What is "
        r"$\theta$ after three steps?",
        answer=bottom + offsets[3],
        hint="Every step multiplies the offset from the bottom by the same number.",
        working=[
            f"At an offset $u$ from the bottom, the derivative is ${2 * mu}u$.",
            rf"So a step multiplies $u$ by $1 - {number(alpha)} \times {2 * mu} = "
            f"{number(multiplier)}$.",
            f"The offsets are ${listed(offsets)}$.",
            f"Adding the last to ${bottom}$ gives ${number(bottom + offsets[3])}$.",
        ],
        mistakes={
            "That is the offset. Add the position of the bottom.": offsets[3],
            "That is only two steps.": bottom + offsets[2],
            "The gradient changes, so find it afresh at each step.": (
                bottom + offset - 3 * alpha * 2 * mu * offset
            ),
        },
        confirm=by_walking,
    )


def longest_step(random: Random) -> Numeric:
    """The limit on the step size."""
    # These entries give a symmetric matrix the eigenvalues `high` and `low`.
    high, k = random.choice([8, 10, 16, 20, 25, 40, 50]), random.randint(1, 9)
    low = high - 5 * k
    require(low > 0)
    top, bottom = random.sample([high - k, low + k], 2)
    corner = random.choice([-2, 2]) * k
    return Numeric(
        ask=r"A line is fitted by gradient descent on $J = \|\mathbf y - \mathbf A"
        r"\boldsymbol\theta\|^2$. The matrix $\mathbf A^T\mathbf A$ has the rows "
        f"$({top}, {corner})$ and $({corner}, {bottom})$. Below what value must the "
        "step size stay, if the walk is to converge from every start?",
        answer=Fraction(1, high),
        hint=r"Along an eigenvector, a step multiplies the offset by $1 - 2\alpha\mu$.",
        working=[
            rf"The determinant $({top} - \mu)({bottom} - \mu) - {corner**2}$ "
            rf"factorises as $(\mu - {high})(\mu - {low})$.",
            rf"The steeper direction has the multiplier $1 - {2 * high}\alpha$.",
            rf"That stays above $-1$ while $\alpha$ is below $1/{high} = "
            f"{number(Fraction(1, high))}$.",
        ],
        mistakes={
            "The larger eigenvalue is the first to go wrong.": Fraction(1, low),
            "The gradient has a factor 2, which halves that.": Fraction(2, high),
            "The eigenvalues are not the diagonal entries.": Fraction(1, high - k),
        },
        confirm=lambda: 1 / np.linalg.norm([[top, corner], [corner, bottom]], 2),
        decimals=4,
    )


def rising_loss(random: Random) -> Choice:
    """A loss that keeps rising."""
    return Choice(
        ask="You fit a line by gradient descent, with a correct gradient. The loss "
        "rises at every step, faster and faster. What should you try?",
        right=(
            "Make the step size smaller.",
            "Each step jumps the valley, and lands higher on the other side.",
        ),
        wrong={
            "Make the step size larger.": "The steps overshoot already, and longer "
            "ones would overshoot by more.",
            "Let it run for many more steps.": "An offset that grows is multiplied by "
            "the same number at every step, so it never turns back.",
            "Start nearer to the best line.": "Past the limit, even a tiny offset "
            "across the valley grows at every step.",
        },
        hint="Can a step that sets off downhill end higher than it began?",
    )


def why_standardise(random: Random) -> Choice:
    """After standardising."""
    return Choice(
        ask="Gradient descent is slow to fit a line with an intercept. You standardise "
        "the feature, choose the step size afresh, and it is fast. Why?",
        right=(
            "The bowl is now equally steep in all directions.",
            "The two columns are perpendicular and equally long, so the eigenvalues "
            "are equal, and one step size suits both.",
        ),
        wrong={
            "The bottom of the bowl is now lower than before.": "The same lines are "
            "available, so the least loss is just what it was.",
            "The bowl has lost the false dips that caught the walk.": "This loss never "
            "has a false dip. It was a single long valley.",
            "The noise in the feature has been averaged away.": "Standardising only "
            "shifts and scales a column. It removes nothing.",
        },
        hint="One direction limits the step, and another sets the pace.",
    )
