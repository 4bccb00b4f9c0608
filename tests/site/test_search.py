"""What students would type, and the sections that teach it."""

import re
from urllib.parse import urlencode

import pytest
from playwright.sync_api import expect

from tests.site.test_pages import assert_readable

pytestmark = pytest.mark.slow

# Each query, and a pattern for the address of a section that teaches the thing.
QUERIES = {
    "normal equation": "02-.*#the-normal-equation",
    "R squared": "06-.*#better-than-what",
    "R2": "06-.*#better-than-what",
    "coefficient of determination": "06-.*#better-than-what",
    "p-value": "13-.*#could-it-be-zero",
    "t test": "13-.*#could-it-be-zero",
    "standardize": "05-.*#standardising",
    "z score": "05-.*#standardising",
    "centering": "05-.*#(standardising|where-the-int)|07-.*#the-centred-form",
    "what is a residual": "01-.*#the-residual-vector",
    "why square the errors": "(01|12)-.*#why-squares",
    "sum of squared errors": "01-.*#one-score",
    "hat matrix": "02-.*#the-projector",
    "column space": "primer.*#the-column-space",
    "dot product": "primer.*#length-and-right-angles",
    "regression to the mean": "04-.*#regression-to-the-mean",
    "correlation coefficient": "05-.*#correlation",
    "RMSE": "06-.*#the-size-of-a-typical-miss",
    "k-fold cross validation": "06-.*#cross-validation|18-.*#choosing-by-cross",
    "residual plot": "06-.*#residual-plots",
    "anscombe": "06-.*#what-one-number",
    "formula for slope and intercept": "07-.*#(solving-once|the-centred-form)",
    "gradient descent": "08-.*#walking-downhill",
    "learning rate": "08-.*#(how-long-a-step|walking-downhill)",
    "eigenvalue": "eigenvectors.*#directions-that-do-not-turn",
    "gibbs": "09-.*#a-square-wave",
    "gram schmidt": "10-.*#making-functions-perpendicular",
    "condition number": "10-.*#one-number|22-.*#.*condition",
    "ridge regression": "11-.*#ridge-regression",
    "L1 regularization": "19-.*#the-lasso",
    "standard error": "12-.*#the-standard-error",
    "confidence intervals": "12-.*#confidence-intervals",
    "prediction interval": "12-.*#how-sure-is-a-prediction",
    "gauss markov": "12-.*#could-another-method",
    "MLE": "12-.*#why-squares",
    "degrees of freedom": "12-.*#how-large-is-the-noise",
    "multicollinearity": "13-.*#columns-that-overlap|11-.*#when-two-columns",
    "VIF": "13-.*#columns-that-overlap",
    "bootstrapping": "13-.*#the-bootstrap",
    "SVD": "15-.*#(turn-stretch-turn|every-matrix)",
    "principal components": "15-.*#(one-number|the-best-direction)",
    "one hot encoding": "17-.*#(a-category|more-than-two)",
    "interaction term": "17-.*#interactions",
    "log transform": "17-.*#(logarithms|reading-a-coefficient)",
    "overfitting": "18-.*#training-error|06-.*#marking-our|10-.*#what-better",
    "heteroskedasticity": "20-.*#unequal-noise",
    "qq plot": "20-.*#the-qq-plot",
    "simpsons paradox": "21-.*#a-missing-column",
    "missing values": "23-.*#(what-to-do-about-gaps|errors-that-speak-up)",
    "how do i install python": "setup",
}


def results(page, query):
    page.evaluate("query => search(query)", query)
    links = page.locator("#search-results a")
    return links.evaluate_all("all => all.map(link => link.getAttribute('href'))")


def test_the_right_section_is_in_the_first_three(visit):
    page = visit("search.html")
    found = {query: results(page, query)[:3] for query in QUERIES}
    missed = {
        query: found[query]
        for query, right in QUERIES.items()
        if not any(re.search(right, link.replace("q-q", "qq")) for link in found[query])
    }
    print(f"{len(QUERIES) - len(missed)} of {len(QUERIES)} found; missed: {missed}")
    assert len(QUERIES) - len(missed) >= 47


def test_numbered_things_are_found_by_their_numbers(visit):
    page = visit("search.html")
    for query, place in {
        "12.28": "07-calculus.html#eq-12-28",
        " (12.8) ": "02-projection.html#eq-12-8",
        "eq. 12.3": "01-residuals.html#eq-12-3",
        "Figure 12.3": "12-inference.html#figure-12-3",
        "fig 6.4": "06-assessment.html#figure-6-4",
        "Exercise 2.3": "02-projection.html#exercise-2-3",
        "chapter 9": "09-fourier.html#",
    }.items():
        assert place in results(page, query)[0]


@pytest.mark.parametrize("from_folder", [True, False])
def test_a_result_has_an_excerpt_and_shows_its_place(visit, served, from_folder):
    page = visit("book/index.html", None if from_folder else served, width=390)
    page.keyboard.press("Control+k")
    page.keyboard.type("standardize\n")
    first = page.locator("#search-results li").first
    expect(first.locator("mark").first).to_contain_text(re.compile("standardis", re.I))
    assert_readable(page)
    first.locator("a").click()
    expect(page.locator(":target > h2")).to_be_in_viewport()
    page.wait_for_function("CSS.highlights.get('found')?.size > 0")
    page.go_back()
    expect(first).to_be_visible()


@pytest.mark.parametrize("query", ["<img src=x onerror=boom()>zzz", "((", "the"])
def test_an_odd_query_stays_text(visit, query):
    page = visit(f"search.html?{urlencode({'q': query})}")
    expect(page.locator("#search-results [role=status]")).to_contain_text(query)
