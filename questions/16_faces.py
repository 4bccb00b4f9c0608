"""Chapter 16: representing faces."""

from fractions import Fraction
from random import Random

import numpy as np

import lecturekit as lk
from tools.questions import Choice, Numeric, listed, number, require

EIGENFACES = np.column_stack([[1, 1, -1, -1], [1, -1, 1, -1], [1, -1, -1, 1]]) / 2


def encode_a_picture(random: Random) -> Numeric:
    """Encode a picture."""
    mean = [random.randint(3, 6) for _ in range(4)]
    query = [random.randint(0, 9) for _ in mean]
    centred = [pixel - middle for pixel, middle in zip(query, mean, strict=True)]
    dot = centred[0] + centred[1] - centred[2] - centred[3]
    return Numeric(
        ask=f"Pictures of four pixels have the mean $({listed(mean)})$. The first "
        "eigenface is $(1, 1, -1, -1)/2$. What is its coefficient for the query "
        f"$({listed(query)})$?",
        answer=Fraction(dot, 2),
        hint="Eigenfaces describe how a picture differs from the mean.",
        working=[
            f"Less the mean, the query is $({listed(centred)})$.",
            "Eigenfaces are orthonormal, so the coefficient is one dot product: "
            f"${dot}/2 = {number(Fraction(dot, 2))}$.",
        ],
        mistakes={
            "Subtract the mean picture first.": Fraction(
                query[0] + query[1] - query[2] - query[3], 2
            ),
            "Every entry of the eigenface is a half, with its sign.": dot,
            "Subtract the mean from the query, not the other way.": Fraction(-dot, 2),
        },
        confirm=lambda: lk.fit(EIGENFACES, centred, intercept=False).coef[0],
    )


def rebuild_a_pixel(random: Random) -> Numeric:
    """Rebuild a pixel."""
    mean = [random.randint(10, 20) for _ in range(4)]
    theta = [2 * random.choice([-4, -3, -2, -1, 1, 2, 3, 4]) for _ in range(2)]
    change = (theta[0] - theta[1]) // 2
    return Numeric(
        ask=f"Pictures of four pixels have the mean $({listed(mean)})$, and the "
        "eigenfaces $(1, 1, -1, -1)/2$ and $(1, -1, 1, -1)/2$. One picture is stored "
        f"as the coefficients $({listed(theta)})$. What is its second pixel, when it "
        "is rebuilt?",
        answer=mean[1] + change,
        hint="Start from the mean, and add so much of each eigenface.",
        working=[
            "The eigenfaces' second pixels are $1/2$ and $-1/2$.",
            f"Times the coefficients, they give ${theta[0] // 2}$ and "
            f"${-theta[1] // 2}$.",
            f"Adding both to the mean's ${mean[1]}$ gives ${mean[1] + change}$.",
        ],
        mistakes={
            "Add the mean picture back.": change,
            "The second eigenface is negative at this pixel.": (
                mean[1] + sum(theta) // 2
            ),
            "Every entry of an eigenface is a half, with its sign.": (
                mean[1] + 2 * change
            ),
        },
        confirm=lambda: (mean + EIGENFACES[:, :2] @ theta)[1],
    )


def how_far_apart(random: Random) -> Numeric:
    """Two rebuilt pictures."""
    *sides, distance = random.choice(
        [(1, 2, 2, 3), (2, 4, 4, 6), (2, 3, 6, 7), (1, 4, 8, 9), (2, 6, 9, 11)]
    )
    gaps = [random.choice([-1, 1]) * side for side in random.sample(sides, 3)]
    first = [random.randint(-5, 9) for _ in gaps]
    second = [entry - gap for entry, gap in zip(first, gaps, strict=True)]
    require(max(map(abs, second)) < 10)
    return Numeric(
        ask="Two pictures are rebuilt from the same mean face and three eigenfaces, "
        f"with the coefficients $({listed(first)})$ and $({listed(second)})$. How far "
        "apart are they, as vectors of pixels?",
        answer=distance,
        hint="Eigenfaces are orthonormal. Do you need the pixels at all?",
        working=[
            "With orthonormal columns, the pictures are as far apart as their "
            "coefficients.",
            f"Those differ by $({listed(gaps)})$.",
            rf"The length of that is $\sqrt{{{distance**2}}} = {distance}$.",
        ],
        mistakes={
            "That is the squared distance.": distance**2,
            "Perpendicular steps add by Pythagoras' theorem.": sum(sides),
        },
        confirm=lambda: np.linalg.norm(EIGENFACES @ first - EIGENFACES @ second),
    )


def a_new_photograph(random: Random) -> Choice:
    """Using every eigenface."""
    return Choice(
        ask="Eigenfaces are learnt from 100 photographs of 2,500 pixels each. With the "
        "mean and all the eigenfaces, which photographs are sure to be rebuilt "
        "exactly?",
        right=(
            "Those 100, and averages of them.",
            "The eigenfaces span only the ways in which those photographs differ, at "
            "most 99 directions out of 2,500.",
        ),
        wrong={
            "Any photograph of the same people.": "A new pose or light differs in "
            "ways that the training photographs never did.",
            "Any photograph of the same size.": "That would take 2,500 orthonormal "
            "columns, and there are at most 99.",
            "None, as PCA always loses something.": "It loses only the directions "
            "that we drop, and here we drop none.",
        },
        hint="How many eigenfaces are there, and how many pixels?",
    )


def a_new_query(random: Random) -> Choice:
    """When a new picture arrives."""
    return Choice(
        ask=r"Faces are represented by fitting $\mathbf y \approx \mathbf A"
        r"\boldsymbol\theta$, with photographs on file as the columns. A new "
        "photograph arrives, to be named. What is it, in this regression?",
        right=(
            r"A new $\mathbf y$, which gets its own coefficients.",
            r"We keep $\mathbf A$ and fit again. The coefficients describe this one "
            "picture.",
        ),
        wrong={
            r"A new row of $\mathbf A$, for the old coefficients.": "That is how a "
            "fit predicts for a new observation. Here a row is one pixel.",
            r"A new column of $\mathbf A$, with one more coefficient.": "The columns "
            "are the pictures whose names we know already.",
            r"A new $\boldsymbol\theta$, with one entry for each pixel.": "There is "
            "one coefficient for each photograph on file, not for each pixel.",
        },
        hint="What does one row stand for, and what are we trying to match?",
    )
