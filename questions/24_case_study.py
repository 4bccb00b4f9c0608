"""Chapter 24: a case study."""

from fractions import Fraction
from math import log
from random import Random

import numpy as np
from matplotlib.figure import Figure

import lecturekit as lk
from tools.questions import Choice, Numeric, number


def unmeasured_view(random: Random) -> Numeric:
    """Balconies and views."""
    own, view = 5 * random.randint(2, 10), 20 * random.randint(3, 8)
    rare = 10 * random.randint(1, 3)
    common = rare + 10 * random.randint(2, 5)
    borrowed = view * (common - rare) // 100
    gap = own + borrowed

    def by_fitting() -> float:
        balcony = np.repeat([1, 0], 100)
        has_view = np.concatenate([np.arange(100) < common, np.arange(100) < rare])
        return float(gap - lk.fit(balcony, view * has_view).coef[0])

    return Numeric(
        ask=f"A study finds that flats with a balcony rent for {gap} pounds more than "
        f"similar flats without. It did not record sea views, which add {view} pounds. "
        f"Of the flats with a balcony {common}% have a view, against {rare}% of the "
        "others. What would the balcony's coefficient be with views in the model?",
        answer=own,
        hint="How much do views add to the mean rent of each group?",
        working=[
            f"Views add ${number(Fraction(view * common, 100))}$ pounds to the mean "
            f"with a balcony, and ${number(Fraction(view * rare, 100))}$ to the other.",
            f"The difference, ${borrowed}$, was credited to the balcony.",
            f"That leaves ${gap} - {borrowed} = {own}$ pounds.",
        ],
        mistakes={
            "That is the part that belongs to the views.": borrowed,
            "Some flats with no balcony have a view too.": (
                gap - Fraction(view * common, 100)
            ),
            "The views made the gap larger, so take their part away.": gap + borrowed,
        },
        confirm=by_fitting,
        decimals=0,
    )


def in_the_readers_units(random: Random) -> Numeric:
    """A figure for the report."""
    factor = Fraction(random.choice([115, 120, 125, 130, 140]), 100)
    price = 20 * random.randint(5, 25)
    coef = f"{log(factor):.2f}"
    premium = price * (factor - 1)
    return Numeric(
        ask="In a model of the logarithm of a house's price, the dummy for a garage "
        f"has the coefficient ${coef}$. Take $e^{{{coef}}}$ to be ${number(factor)}$. "
        f"A house with no garage is predicted to cost {price} thousand dollars. How "
        "many thousands more is predicted for a like house that has one?",
        answer=premium,
        hint="Adding to the logarithm multiplies the price.",
        working=[
            rf"With a garage, the prediction is ${price} \times {number(factor)} = "
            f"{number(price * factor)}$ thousand.",
            f"That is ${number(premium)}$ thousand more.",
        ],
        mistakes={
            "That is the whole price, and not the extra.": price * factor,
            "Only a small coefficient can be read as a per cent as it stands.": (
                price * Fraction(coef)
            ),
            "The price that is given is for the house with no garage.": (
                price - price / factor
            ),
        },
        confirm=lambda: np.exp(np.log(price) + np.log(float(factor))) - price,
        decimals=1,
    )


def how_many_sales(random: Random) -> Numeric:
    """A narrower interval."""
    rows, times = 50 * random.randint(2, 12), random.choice([3, 4, 5])
    wanted = Fraction(random.randint(1, 4), 2)

    def by_search() -> int:
        spread = float(times * wanted) * np.sqrt(rows)
        sizes = np.arange(1, 20_000)
        return int(sizes[np.argmin(np.abs(spread / np.sqrt(sizes) - float(wanted)))])

    return Numeric(
        ask=f"A study of {rows} sales gives a coefficient an interval that reaches "
        f"${number(times * wanted)}$ thousand dollars each way. About how many such "
        f"sales, in all, would bring that down to ${number(wanted)}$ thousand?",
        answer=rows * times**2,
        hint="A standard error shrinks with the square root of the number of rows.",
        working=[
            f"The interval must be ${times}$ times narrower.",
            f"That takes ${times}^2 = {times**2}$ times the rows, or "
            f"${rows * times**2}$ sales.",
            "They would shrink the luck of the sample, but no missing confounder.",
        ],
        mistakes={
            "The width falls only with the square root of the rows.": rows * times,
            "That many are needed on top of those that we have.": rows * (times**2 - 1),
            "The ratio of the widths is squared, and not doubled.": rows * 2 * times,
        },
        confirm=by_search,
        decimals=0,
    )


def three_odd_sales(random: Random) -> Choice:
    """Three odd sales."""
    return Choice(
        ask="In a study of prices on the open market, three houses have huge "
        "residuals. You look them up, and all three were sold between relatives. So "
        "were twenty others, which fit well. What should you do?",
        right=(
            "Leave out all twenty-three, and say so.",
            "That rule comes from the question, and takes no notice of the residuals.",
        ),
        wrong={
            "Leave out just the three that fit badly, and say so.": "That chooses rows "
            "by their residuals, which makes any model look better than it is.",
            "Keep them all, as real rows must never be left out.": "A row may be real "
            "and still not belong to the question, which is about the open market.",
            "Replace the three by their fitted values.": "That invents data "
            "which agrees with the model, and makes the intervals too narrow.",
        },
        hint="Could you have stated your rule without seeing any residual?",
    )


def what_the_study_supports(random: Random) -> Choice:
    """A study of gardens."""
    stages = ["nothing", "size", "and age", "and place"]
    premiums, margins = [30, 15, 9, 5], [3, 2.5, 2, 2]

    def draw(figure: Figure) -> None:
        ax = figure.subplots()
        ax.errorbar(stages, premiums, margins, fmt="o", capsize=5, color=lk.plot.FIT)
        ax.set(xlabel="allowing for", ylabel="extra price (%)", ylim=(0, 35))

    return Choice(
        ask="From records of sales, a study finds the extra price of houses with a "
        "garden, with 95% intervals. Which conclusion does it support?",
        right=(
            "Among like houses, those with a garden cost about 5% more.",
            "That says what was compared, and claims nothing about causes.",
        ),
        wrong={
            "Adding a garden will raise a house's price by between 3% and 7%.": (
                "Nobody was seen to add a garden, and the interval knows nothing of "
                "the columns that were left out."
            ),
            "The estimate keeps falling, so a garden is really worth nothing.": (
                "More columns might lower it further, but the study does not show that."
            ),
            "The four estimates disagree, so it is best to report their mean.": (
                "They answer different questions. The first three still hold "
                "confounders that the last allows for."
            ),
        },
        hint="Did the study change any house, or only compare different ones?",
        draw=draw,
        alt="The extra price is 30% allowing for nothing, 15% for size, 9% for age "
        "too, and 5% for place too. The last interval runs from 3% to 7%.",
    )


def locked_year(random: Random) -> Choice:
    """A year kept back."""
    return Choice(
        ask="You lock away a year of sales, and try many models on the rest. You then "
        "fit your chosen model to the locked year, and get much the same coefficient. "
        "Which worry does that ease?",
        right=(
            "That your search picked out a chance pattern.",
            "Luck in the old rows would not be repeated in the new ones.",
        ),
        wrong={
            "That a confounder is missing from the model.": "A missing column would "
            "mislead you in just the same way in the locked year.",
            "That the cause really runs the other way round.": "Both sets of rows "
            "would show the same link, whichever way the cause runs.",
            "That the answer would differ in another town.": "The locked sales come "
            "from the same place as the others.",
        },
        hint="Which of these faults would not be repeated in fresh rows?",
    )
