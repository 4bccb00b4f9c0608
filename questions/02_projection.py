"""Chapter 2: regression is projection."""

from fractions import Fraction
from random import Random

import numpy as np

import lecturekit as lk
from tools.questions import Choice, Numeric, listed, number, require


def project_a_vector(random: Random) -> Numeric:
    """Project a vector."""
    a, w = [1, random.randint(1, 3), random.randint(2, 3)], random.randint(2, 4)
    second, third = random.randint(-3, 3), random.choice([-2, -1, 1, 2])
    e = [-a[1] * second - a[2] * third, second, third]  # orthogonal to a
    require(abs(e[0]) <= 5)
    c = [w * a_i + e_i for a_i, e_i in zip(a, e, strict=True)]
    aa = sum(a_i**2 for a_i in a)
    return Numeric(
        ask=rf"Project $\vec c = ({listed(c)})$ onto the line through the origin and "
        rf"$\vec a = ({listed(a)})$. What is the last entry of the projection?",
        answer=w * a[2],
        hint=r"Find the $w$ that makes $\vec c - w\vec a$ orthogonal to $\vec a$.",
        working=[
            rf"The dot products are $\vec a^T\vec c = {w * aa}$ and "
            rf"$\vec a^T\vec a = {aa}$.",
            rf"The right angle needs ${w * aa} - {aa}w = 0$, so $\hat w = {w}$.",
            rf"The projection is ${w}\vec a = ({listed(w * a_i for a_i in a)})$.",
        ],
        mistakes={
            r"That is the weight $\hat w$. The projection is $\hat w\vec a$.": w,
            "That is the last entry of the residual, not of the projection.": third,
            r"Divide $\vec a^T\vec c$ by $\vec a^T\vec a$ first.": w * aa * a[2],
        },
        confirm=lambda: lk.fit(a, c, intercept=False).fitted[2],
    )


def two_parcels(random: Random) -> Numeric:
    """Two parcels, three readings."""
    w1, w2 = random.randint(3, 12), random.randint(3, 12)
    miss = random.choice([-2, -1, 1, 2])
    c = [w1 + miss, w2 + miss, w1 + w2 - miss]
    top, bottom = c[0] + c[2], c[1] + c[2]
    return Numeric(
        ask=f"On poor scales, one parcel reads {c[0]} kg and another reads {c[1]} kg. "
        f"Together they read {c[2]} kg. What is the least-squares estimate of the "
        "first parcel, in kg?",
        answer=w1,
        hint="The data matrix has a row for each reading and a column for each parcel.",
        working=[
            "The columns of $A$ are $(1, 0, 1)$ and $(0, 1, 1)$, and "
            rf"$\vec c = ({listed(c)})$.",
            f"The normal equation has the rows $2w_1 + w_2 = {top}$ and "
            f"$w_1 + 2w_2 = {bottom}$.",
            f"Twice the first, minus the second, is $3w_1 = {3 * w1}$. "
            rf"So $\hat w_1 = {w1}$.",
        ],
        mistakes={
            "The other two readings also say something about this parcel.": c[0],
            "That takes the second parcel's reading to be exact. All three readings "
            "share the blame.": Fraction(c[0] + c[2] - c[1], 2),
            "The columns have a dot product of 1, so $w_2$ belongs in the first "
            "equation too.": Fraction(top, 2),
        },
        confirm=lambda: lk.fit([[1, 0], [0, 1], [1, 1]], c, intercept=False).coef[0],
    )


def smudged_residual(random: Random) -> Numeric:
    """A smudged residual."""
    a = [random.randint(1, 5), random.randint(1, 5), random.randint(2, 4)]
    first, second = random.sample([-4, -3, -2, -1, 1, 2, 3, 4], 2)
    known = a[0] * first + a[1] * second
    require(known % a[2] == 0)
    last = -known // a[2]

    def by_search() -> int:
        # Add each candidate to data with a slope of 1, and see which leaves it at 1.
        candidates = np.arange(-20, 21)
        residuals = np.array([[first, second, each] for each in candidates])
        slopes = np.linalg.lstsq(np.transpose([a]), (residuals + a).T)[0]
        return int(candidates[np.argmin(abs(slopes - 1))])

    return Numeric(
        ask=rf"A data matrix has the single column $({listed(a)})$. Its least-squares "
        f"fit leaves the residuals ${first}$, ${second}$ and a third that is smudged. "
        "What is the third?",
        answer=last,
        hint="What angle does the residual vector make with the column?",
        working=[
            "The residual vector is orthogonal to the column: their dot product is 0.",
            rf"Its first two terms are ${a[0]} \times {number(first, brackets=True)}$ "
            rf"and ${a[1]} \times {number(second, brackets=True)}$, which add up to "
            f"${known}$.",
            f"So ${a[2]}e_3 = {-known}$, and $e_3 = {last}$.",
        ],
        mistakes={
            "These residuals need not add up to zero. It is their dot product with "
            "the column that must be zero.": -first - second,
            "The third term must cancel the other two, so check the sign.": -last,
            "That is the third term of the dot product. Divide it by the column's "
            "third entry.": -known,
        },
        confirm=by_search,
    )


def the_right_angle(random: Random) -> Choice:
    """Where the right angle is."""
    return Choice(
        ask=r"Least squares fits $A\vec w \approx \vec c$, and leaves a residual "
        r"vector $\vec e$ that is not zero. What must $\vec e$ be orthogonal to?",
        right=(
            "Each column of $A$",
            r"That is what $A^T\vec e = \vec 0$ says, and it is the normal equation.",
        ),
        wrong={
            "Each row of $A$": r"A row has an entry for each weight, but $\vec e$ has "
            "one for each observation. They need not even be the same size.",
            r"The measurements $\vec c$": r"The vector $\vec c$ is the hypotenuse of "
            r"the triangle, and $\vec e$ is one of its other sides.",
            "The fitted line on a scatter plot": "On a scatter plot the residuals run "
            "straight up and down. The right angle needs an axis for each observation.",
        },
        hint="Think of a lamp above a floor. Which vectors lie in the floor?",
    )


def which_is_not_linear(random: Random) -> Choice:
    """Four models."""
    return Choice(
        ask="Each model predicts $c$ from $a$, with the weights $w_1$ and $w_2$. "
        r"Which can **not** be written as $A\vec w$, and fitted by the normal "
        "equation?",
        right=(
            r"$w_1 \sin(w_2 a)$",
            "The weight $w_2$ is inside the sine, so the column can't be filled in "
            "until the answer is known.",
        ),
        wrong={
            "$w_1 a + w_2 a^3$": "Its graph is curved, but it is linear in the "
            "weights. The columns hold $a$ and $a^3$.",
            r"$w_1 \sin a + w_2 \cos a$": "The sines and cosines are only numbers, "
            "which fill the two columns.",
            r"$w_1 / a + w_2 \log a$": r"The values of $1/a$ and $\log a$ can be "
            "worked out beforehand, as two columns.",
        },
        hint="Could you fill in the columns of $A$ before you knew the weights?",
    )


def one_length_twice(random: Random) -> Choice:
    """The same length, twice."""
    return Choice(
        ask="One column of a data matrix holds some lengths in metres, and another "
        "holds the same lengths in centimetres. What does the normal equation give?",
        right=(
            "Many sets of weights, all with the same fitted values",
            "The columns are dependent. Their column space still has one nearest "
            "point, but many weights lead to it.",
        ),
        wrong={
            "Many sets of weights, each with its own fitted values": "The fitted "
            "values are the nearest point of the column space, and there is only one.",
            "No weights at all, because it has no solution": "There is no inverse of "
            "$A^TA$, but there is always a nearest point, and so a solution.",
            "One set of weights, which fits better than metres alone": "The second "
            "column is a multiple of the first, so it reaches no new predictions.",
        },
        hint="Does the second column make the column space any larger?",
    )
