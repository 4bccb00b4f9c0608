"""Every question, over 200 seeds: well posed, and right by an independent route."""

import math
import re
from collections import Counter

import pytest

from tools import ROOT
from tools.notebooks.refresh import notebooks
from tools.questions import Choice, Numeric, bank
from tools.site.maths import TYPESET_MARKDOWN

BANK = bank.load(ROOT / "questions")
# Signs of a value that went into the text unformatted.
CARELESS = re.compile(r"\+ *-|- +-|\d\.\d{7}|Fraction|np\.|\bnan\b|[\a\b\f\t\v\r]")


def each(kind):
    chosen = [q for q in BANK if isinstance(next(q.variants(0)), kind)]
    return pytest.mark.parametrize(
        "question", chosen, ids=lambda q: f"{q.path.stem}-{q.name}"
    )


def texts(variant):
    options = [text for option in bank.options(variant, 0) for text in option[:2]]
    return [variant.ask, variant.hint, *options]


@each(Numeric)
def test_an_answer_is_right_and_no_mistake_gives_it(question):
    variants = [next(question.variants(seed)) for seed in range(200)]
    for variant in variants:
        answer = float(variant.answer)
        assert not isinstance(variant.answer, float), "the answer must be exact"
        assert math.isfinite(answer)
        assert float(variant.confirm()) == pytest.approx(answer, rel=1e-6, abs=1e-6)
        assert len(variant.mistakes) >= 2
        for wrong in variant.mistakes.values():
            assert abs(float(wrong) - answer) > 2 * variant.tolerance
        assert not CARELESS.search(" ".join(texts(variant))), variant.ask
    # Enough for the site's twenty, and then for many versions of an exam.
    assert len({variant.ask for variant in variants}) >= 60
    assert len({variant.answer for variant in variants}) >= 5
    assert len(variants[0].working) >= 2


@each(Choice)
def test_a_choice_has_one_right_option_and_a_reason_for_each(question):
    for seed in range(200):
        variant = next(question.variants(seed))
        options = bank.options(variant, seed)
        assert len({text for text, _, _ in options}) == len(options) >= 3
        assert [right for _, _, right in options].count(True) == 1
        assert all(len(why.split()) >= 5 for _, why, _ in options)
        assert not CARELESS.search(" ".join(texts(variant)))


@each(Numeric | Choice)
def test_a_question_can_be_shown(question):
    variant = next(question.variants(0))
    assert "$" not in TYPESET_MARKDOWN.render("\n\n".join(texts(variant)))
    assert variant.hint
    if variant.draw:
        assert bank.picture(variant)
        assert len(variant.alt.split()) >= 8


def test_the_bank_covers_every_chapter():
    chapters = [int(p.stem[:2]) for p in notebooks("book") if p.stem[0].isdigit()]
    counts = Counter(question.chapter for question in BANK)
    assert [chapter for chapter in chapters if counts[chapter] < 5] == []
    assert sum(isinstance(next(q.variants(0)), Numeric) for q in BANK) >= 50


def test_the_longest_option_is_no_guide_to_the_right_one():
    variants = [next(question.variants(0)) for question in BANK]
    choices = [variant for variant in variants if isinstance(variant, Choice)]
    longest = [len(c.right[0]) > max(map(len, c.wrong)) for c in choices]
    assert sum(longest) < 0.4 * len(choices)
