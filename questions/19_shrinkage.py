"""Chapter 19: ridge regression through the SVD, and the lasso."""

from fractions import Fraction
from random import Random

import numpy as np

import lecturekit as lk
from tools.questions import Choice, Numeric, listed, number, require


def shrink_one_direction(random: Random) -> Numeric:
    """One singular direction."""
    s, penalty = random.randint(2, 5), random.randint(1, 30)
    factor, plain = Fraction(s**2, s**2 + penalty), random.randint(4, 40)
    require((factor * plain).denominator <= 2)
    return Numeric(
        ask=f"Along a direction with singular value {s}, the least-squares "
        f"coefficients have the coordinate {plain}. What is that coordinate in ridge "
        rf"regression, with the penalty $\lambda = {penalty}$?",
        answer=factor * plain,
        hint="The factor compares the square of the singular value with the penalty.",
        working=[
            rf"Ridge regression multiplies by $s^2 / (s^2 + \lambda)$, which is "
            f"${s**2} / {s**2 + penalty}$.",
            f"That times {plain} is ${number(factor * plain)}$.",
        ],
        mistakes={
            "Square the singular value.": Fraction(s, s + penalty) * plain,
            "That is the part that is lost, not the part kept.": (1 - factor) * plain,
            r"Dividing by $1 + \lambda$ is right only for a singular value of 1.": (
                Fraction(plain, 1 + penalty)
            ),
        },
        confirm=lambda: lk.fit(
            [s, 0], [s * plain, 1], intercept=False, ridge=penalty
        ).coef[0],
    )


def effective_number(random: Random) -> Numeric:
    """The effective number of coefficients."""
    penalty = random.choice([1, 4, 6, 9, 16, 24, 36, 64, 81, 144])
    # The singular values whose factors are a whole number of hundredths.
    neat = [s_j for s_j in range(1, 25) if 100 * s_j**2 % (s_j**2 + penalty) == 0]
    s = sorted(random.sample(neat, 3))
    factors = [Fraction(s_j**2, s_j**2 + penalty) for s_j in s]
    fractions = [f"{s_j**2}/{s_j**2 + penalty}" for s_j in s]

    def confirm() -> float:
        A = np.diag(s)
        return float(np.trace(A @ np.linalg.inv(A.T @ A + penalty * np.eye(3)) @ A.T))

    return Numeric(
        ask=f"A data matrix has the singular values ${listed(s)}$. The effective "
        "number of coefficients is the sum of the factors by which ridge regression "
        rf"multiplies its directions. What is it when $\lambda = {penalty}$?",
        answer=sum(factors),
        hint="Each direction has its own factor, between 0 and 1.",
        working=[
            rf"The factors $s_j^2 / (s_j^2 + \lambda)$ are ${', '.join(fractions)}$.",
            f"As decimals they are ${listed(factors)}$.",
            f"They add up to ${number(sum(factors, Fraction()))}$.",
        ],
        mistakes={
            "Square each singular value.": sum(Fraction(v, v + penalty) for v in s),
            "That adds the shares that are lost, not those kept.": 3 - sum(factors),
            "That is the number with no penalty, when each factor is 1.": 3,
        },
        confirm=confirm,
    )


def lasso_for_one_number(random: Random) -> Numeric:
    """The lasso with one coefficient."""
    half, size = random.randint(1, 6), random.randint(2, 15)
    sign = random.choice([-1, 1])
    require(size > half)
    y, penalty, best = sign * size, 2 * half, sign * (size - half)
    side = "positive" if sign > 0 else "negative"

    def confirm() -> float:
        tries = np.linspace(-20, 20, 4001)
        return float(tries[np.argmin((y - tries) ** 2 + penalty * np.abs(tries))])

    return Numeric(
        ask=r"Which $\theta$ minimises the lasso's loss, "
        rf"$({y} - \theta)^2 + {penalty}|\theta|$?",
        answer=best,
        hint="Decide which side of zero the answer is on, and drop the bars.",
        working=[
            f"With no penalty the answer would be ${y}$, so try the {side} side.",
            rf"There the derivative is $2(\theta - {number(y, brackets=True)}) "
            f"{sign * penalty:+}$.",
            rf"It vanishes at $\theta = {best}$, which is indeed {side}.",
        ],
        mistakes={
            "The lasso moves the answer by half the penalty, not all of it.": (
                sign * max(size - penalty, 0)
            ),
            "That is ridge regression's answer. The lasso subtracts.": Fraction(
                y, 1 + penalty
            ),
            "A penalty moves the answer towards zero, not away.": sign * (size + half),
        },
        confirm=confirm,
    )


def which_part_shrinks(random: Random) -> Choice:
    """Twin columns."""
    return Choice(
        ask="Two standardised columns are almost identical. Least squares gives them "
        "the coefficients 11 and $-9$. Which pair might a small ridge penalty give?",
        right=(
            "1.1 and 0.9",
            "The data measures the sum well, so it stays near 2. The difference is a "
            "weak direction, and is nearly switched off.",
        ),
        wrong={
            "5.5 and $-4.5$": "That halves the sum and the difference alike, but each "
            "direction has a factor of its own.",
            "10 and $-10$": "That keeps the difference and loses the sum. It is the "
            "difference that the data can hardly see.",
            "0.1 and $-0.1$": "That loses the sum, which is the strong direction. A "
            "small penalty hardly touches it.",
        },
        hint="Which can the data see: the sum of the coefficients, or the difference?",
    )


def raising_the_penalty(random: Random) -> Choice:
    """Turning up the penalty."""
    return Choice(
        ask="You raise the penalty of a ridge regression a little above zero. What "
        "happens to its coefficients, and to its error on the training rows?",
        right=(
            "More bias, less variance, and a higher training error.",
            "Least squares has the lowest training error of all. We give some of that "
            "up for steadier coefficients.",
        ),
        wrong={
            "More bias, less variance, and a lower training error.": "Nothing beats "
            "least squares on the training rows. Only the test error can fall.",
            "Less bias, more variance, and a higher training error.": "Pulling towards "
            "zero makes the estimates steadier, and wrong on average.",
            "The same bias, less variance, and the same training error.": "A factor "
            "below 1 shrinks the average estimate as well as its scatter.",
        },
        hint="What does least squares minimise? What does a factor do to an average?",
    )


def dropped_by_the_lasso(random: Random) -> Choice:
    """A coefficient of zero."""
    return Choice(
        ask="Waist size and weight are strongly correlated. Predicting blood pressure, "
        "the lasso keeps weight and sets waist's coefficient to zero. What follows?",
        right=(
            "Beside weight, waist added too little to pay its penalty.",
            "That is all a zero says. With another sample, the lasso might keep waist "
            "and drop weight.",
        ),
        wrong={
            "Waist on its own would be no use for predicting blood pressure.": "It "
            "overlaps with weight, so alone it might predict nearly as well.",
            "Weight is a cause of high blood pressure, and waist is not.": "The lasso "
            "chooses columns that predict, and knows nothing about causes.",
            "Another sample of patients would drop waist as well.": "Among columns "
            "that overlap, the choice is close to arbitrary.",
        },
        hint="What would the lasso do if the column for weight were taken away?",
    )
