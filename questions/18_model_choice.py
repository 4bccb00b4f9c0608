"""Chapter 18: bias and variance, cross-validation and leakage."""

from fractions import Fraction
from random import Random

import numpy as np

import lecturekit as lk
from tools.questions import Choice, Numeric, listed, number


def expected_squared_error(random: Random) -> Numeric:
    """The error on a new point."""
    truth, sigma = random.randint(10, 30), random.randint(2, 3)
    bias, spread = random.choice([-4, -3, -2, 2, 3, 4]), random.randint(1, 4)
    guesses = [truth + bias - spread, truth + bias + spread]
    total = bias**2 + spread**2 + sigma**2
    measurements = [truth - sigma, truth + sigma]
    return Numeric(
        ask=f"The truth at some $x$ is {truth}, and the noise has standard deviation "
        f"{sigma}. Depending on its training set, a model predicts {guesses[0]} or "
        f"{guesses[1]}, equally often. What is its expected squared error on a new "
        "measurement there?",
        answer=total,
        hint="The error has three parts. Begin with the model's average prediction.",
        working=[
            f"The average prediction is {truth + bias}, so the bias is ${bias}$.",
            f"Each prediction is {spread} from that average, so the variance is "
            f"{spread**2}.",
            f"The noise has variance ${sigma}^2 = {sigma**2}$.",
            f"Squared bias, variance and noise add up to ${bias**2} + {spread**2} + "
            f"{sigma**2} = {total}$.",
        ],
        mistakes={
            "A new measurement brings noise of its own.": total - sigma**2,
            "The bias must be squared.": total - bias**2 + bias,
            "The noise adds its variance, not its standard deviation.": (
                total - sigma**2 + sigma
            ),
        },
        confirm=lambda: np.mean(np.subtract.outer(measurements, guesses) ** 2),
    )


def leave_one_out_by_hand(random: Random) -> Numeric:
    """Leave one out."""
    y = random.sample(range(2, 21, 2), 3)
    means = [(sum(y) - value) // 2 for value in y]
    misses = [value - mean for value, mean in zip(y, means, strict=True)]
    total = sum(miss**2 for miss in misses)

    def confirm() -> float:
        held = lk.cross_validate(np.ones(3), y, folds=3, intercept=False)
        return float(np.sum(held.residuals**2))

    return Numeric(
        ask=f"A constant is fitted by least squares to $y = {listed(y)}$. What is the "
        "sum of its squared leave-one-out residuals?",
        answer=total,
        hint="Cover one value. What is the best constant for the two that are left?",
        working=[
            f"Without each value in turn, the mean of the others is ${listed(means)}$.",
            f"The held-out residuals are ${listed(misses)}$.",
            f"Their squares add up to ${total}$.",
        ],
        mistakes={
            "That is the training error. No value may help to predict itself.": sum(
                (value - Fraction(sum(y), 3)) ** 2 for value in y
            ),
            "That is the mean of the squares, and we want their sum.": Fraction(
                total, 3
            ),
            "Square the residuals before adding.": sum(map(abs, misses)),
        },
        confirm=confirm,
    )


def adjust_r_squared(random: Random) -> Numeric:
    """Adjusted R squared."""
    rows, features = random.choice([11, 13, 16, 21]), random.randint(2, 7)
    spare = rows - features - 1
    noise, spread = random.randint(2, 9), random.choice([10, 20, 25])
    loss, mean_loss = noise * spare, spread * (rows - 1)
    answer = 1 - Fraction(noise, spread)

    def confirm() -> float:
        # Build a table with these two losses from perpendicular unit columns.
        powers = np.vander(np.linspace(-1, 1, rows), features + 2, increasing=True)
        unit = np.linalg.qr(powers).Q
        y = np.sqrt(mean_loss - loss) * unit[:, 1] + np.sqrt(loss) * unit[:, -1]
        return float(1 - lk.fit(unit[:, 1:-1], y).sigma ** 2 / np.var(y, ddof=1))

    return Numeric(
        ask=f"A model with an intercept and {features} features is fitted to {rows} "
        f"rows. Its squared error is {loss}, and that of the mean alone is "
        f"{mean_loss}. What is its adjusted $R^2$?",
        answer=answer,
        hint="Divide each squared error by the rows less the columns that it used.",
        working=[
            f"With the ones there are {features + 1} columns, so $N - p = {spare}$.",
            f"The model's figure is ${loss} / {spare} = {noise}$.",
            f"The mean's is ${mean_loss} / {rows - 1} = {spread}$.",
            f"Adjusted $R^2$ is $1 - {noise} / {spread} = {number(answer)}$.",
        ],
        mistakes={
            "That is the ordinary $R^2$.": 1 - Fraction(loss, mean_loss),
            "Count the column of ones in $p$.": 1 - Fraction(loss, spare + 1) / spread,
            "That is the share left unexplained. Subtract it from 1.": 1 - answer,
        },
        confirm=confirm,
    )


def pick_a_degree(random: Random) -> Choice:
    """Four polynomials."""
    degrees = [1, random.randint(2, 4), random.randint(5, 8), random.randint(9, 12)]
    low = random.randint(20, 40)
    training = [low + 20, low + 5, low + 1, low - 10]
    held_out = [low + 22, low + 9, low + 15, low + 40]
    table = "\n".join(
        f"| {degree} | {trained} | {held} |"
        for degree, trained, held in zip(degrees, training, held_out, strict=True)
    )
    return Choice(
        ask="These are the RMS errors of four polynomials, fitted to the same rows. "
        "Which would you use to predict?\n\n"
        f"| Degree | Training | Cross-validated |\n|---|---|---|\n{table}",
        right=(
            f"Degree {degrees[1]}",
            "It has the lowest error on rows that it has not seen.",
        ),
        wrong={
            "Degree 1": "Its two errors are closest, but both are large. It is too "
            "stiff, and so has a large bias.",
            f"Degree {degrees[2]}": "It fits the training rows more closely than a "
            "lower degree, but predicts held-out rows worse.",
            f"Degree {degrees[3]}": "The biggest model always has the lowest training "
            "error, even when it is fitting noise.",
        },
        hint="Which column is about rows that the fit has not seen?",
    )


def too_good_to_be_true(random: Random) -> Choice:
    """Twenty genes."""
    return Choice(
        ask="Using all 60 patients, you keep the 20 genes out of 5000 that are most "
        "correlated with recovery. Then you cross-validate a fit to those 20. "
        "How will that error compare with the error on new patients?",
        right=(
            "Too low: the held-out rows helped to pick the genes.",
            "Choosing columns is part of the fit, so it must be done afresh inside "
            "each fold.",
        ),
        wrong={
            "About right: no fit ever saw the rows that it predicted.": "The "
            "coefficients did not see them, but the choice of genes did.",
            "Too high: each fit had fewer patients to learn from.": "That effect is "
            "real but small, and the leak far outweighs it.",
            "About right, provided that each fold holds one patient.": "No number of "
            "folds undoes a choice that was made from all the rows.",
        },
        hint="List every step that looked at a held-out patient's recovery.",
    )


def ten_times_the_data(random: Random) -> Choice:
    """Ten times the data."""
    return Choice(
        ask="A straight line is fitted to 200 noisy points from a strongly bent curve. "
        "Its training and test errors are both large, and nearly equal. What would "
        "ten times as many points, over the same range, do to its test error?",
        right=(
            "Very little, since it is mostly bias and noise.",
            "More rows lower only the variance, which is already small. The model "
            "needs a column that can bend.",
        ),
        wrong={
            "Cut it sharply, since more data lowers the bias.": "No amount of data "
            "lets a straight line follow a bend.",
            "Cut it sharply, since the noise will average out.": "Each new point has "
            "noise of its own, however well the line is known.",
            "Raise it, since there are more points to overfit.": "Overfitting comes "
            "from too many columns, and more rows make it milder.",
        },
        hint="Of squared bias, variance and noise, which depends on the rows?",
    )
