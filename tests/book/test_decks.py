"""The decks are whole lectures, and can't drift from their chapters."""

import nbformat
import pytest

from tools import ROOT
from tools.notebooks.quoted import untied_in
from tools.notebooks.refresh import notebooks
from tools.questions import bank
from tools.slides import decks

CHAPTERS = {path.stem: path for path in notebooks("book") if path.stem[0].isdigit()}


def render(deck, name="01-residuals"):
    questions = bank.load(ROOT / "questions", {int(name[:2])})
    return decks.render(deck, nbformat.read(CHAPTERS[name], 4), questions, ["A credit"])


@pytest.mark.parametrize("name", CHAPTERS)
def test_a_chapter_has_a_lecture_of_fifty_minutes(name):
    slides = decks.read(ROOT / "slides" / f"{name}.md")
    kinds = [kind for slide in slides for kind, _, _ in slide.requests]
    assert 46 <= sum(slide.minutes for slide in slides) <= 50
    assert kinds.count("ask") in (2, 3)
    assert "live" in kinds
    assert [s.headline for s in slides if len(s.text.split()) > 55] == []
    assert [s.headline for s in slides if len(s.notes.split()) < 15] == []
    assert [s.headline for s in slides if "$$" in s.text] == []


def untied(slide, notebook):
    """A slide may quote the sections that it shows, or any if it shows none."""
    shown = [name for kind, name, _ in slide.requests if kind != "ask"]
    sections = [[]]
    for cell in notebook.cells:
        if cell.source.startswith("## "):
            sections.append([])
        sections[-1].append(cell)
    near = [each for each in sections if any(cell.id in shown for cell in each)]
    code = [c for each in near or sections for c in each if c.cell_type == "code"]
    all_code = [cell for cell in notebook.cells if cell.cell_type == "code"]
    on_slide = untied_in(f"{slide.headline}\n\n{slide.text}", code or all_code)
    return on_slide + untied_in(slide.notes, all_code)


@pytest.mark.parametrize("name", CHAPTERS)
def test_each_number_on_a_slide_is_one_that_the_chapter_computes(name):
    notebook = nbformat.read(CHAPTERS[name], 4)
    slides = decks.read(ROOT / "slides" / f"{name}.md")
    assert [number for slide in slides for number in untied(slide, notebook)] == []


def test_a_number_that_the_chapter_does_not_compute_is_found():
    slide = decks.Slide("The slope is 7.77", "", "", 1)
    assert "[7.77]" in untied(slide, nbformat.read(CHAPTERS["01-residuals"], 4))[0]


@pytest.mark.parametrize(
    ("request_", "cause"),
    [
        ("@figure gone1234", "no cell gone1234"),
        ("@figure b1570b33", "has 0 of these"),
        ("@code b1570b33 1-99", "not 1-99"),
        ("@ask nobody", "no question called nobody"),
        ("@picture b1570b33", "not a request"),
        (r"$\nonsense$", "Undefined control sequence"),
    ],
)
def test_a_slide_that_has_lost_its_cell_stops_the_build(tmp_path, request_, cause):
    deck = tmp_path / "deck.md"
    deck.write_text(f"## A point\n{request_}\nNotes (1 min): Say it.")
    with pytest.raises(decks.DeckError, match=f'"A point": .*{cause}'):
        render(deck)


def test_a_slides_words_stay_words(tmp_path):
    deck = tmp_path / "deck.md"
    deck.write_text("## <img>\n<script>x</script>\n\nNotes (1 min): </aside>")
    assert render(deck).count("&lt;") == 4
