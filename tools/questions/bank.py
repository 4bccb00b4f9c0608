"""Load a folder of questions, and draw their variants.

A file such as `03_hookes_law.py` holds chapter 3's questions. Each public function in
it takes a `random.Random` and returns a question, and its docstring is the title.
"""

import base64
import inspect
import re
import runpy
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property
from io import BytesIO
from pathlib import Path
from random import Random

import matplotlib.style
from matplotlib.figure import Figure

from lecturekit.plot import STYLE
from tools.questions.kinds import Choice, Numeric, Redraw

MOST_DRAWS = 2000
SITE_VARIANTS = 20  # of a Numeric question
SITE_PLOTS = 3  # of a Choice question that draws its own data


class BankError(Exception):
    """Says which question or file is at fault, and how."""


@dataclass
class Question:
    """One function of the bank."""

    chapter: int
    path: Path
    function: Callable[[Random], Numeric | Choice]

    @property
    def name(self) -> str:
        """The function's name, by which a slide asks for it."""
        return self.function.__name__

    @property
    def title(self) -> str:
        """The first line of the function's docstring."""
        return (inspect.getdoc(self.function) or self.name).split("\n")[0].rstrip(".")

    def fault(self, what: str) -> BankError:
        """Return an error that names this question."""
        return BankError(f"The question {self.name} in {self.path} {what}")

    def variants(self, seed: object) -> Iterator[Numeric | Choice]:
        """Yield variants, the same ones for the same seed, until the draws run out."""
        random = Random(f"{self.name} {seed}")
        for _ in range(MOST_DRAWS):
            try:
                variant = self.function(random)
            except Redraw:
                continue
            except Exception as error:
                raise self.fault(f"failed: {error!r}") from error
            if not isinstance(variant, Numeric | Choice):
                raise self.fault("returns neither a Numeric nor a Choice.")
            yield variant
        raise self.fault("has too few variants. Widen its ranges, or require less.")

    def unlike(self, seen: set[str], seed: object) -> Numeric | Choice:
        """Draw a variant whose numbers are not among those seen, and add it to them."""
        variants = self.variants(seed)
        variant = next(variants)
        while isinstance(variant, Numeric) and variant.ask in seen:
            variant = next(variants)
        seen.add(variant.ask)
        return variant

    @cached_property
    def published(self) -> list[Numeric | Choice]:
        """The variants that the site, its slides and its mock exams may show."""
        seen: set[str] = set()
        first = self.unlike(seen, "site 0")
        count = SITE_PLOTS if first.draw else 1
        count = SITE_VARIANTS if isinstance(first, Numeric) else count
        return [first, *(self.unlike(seen, f"site {k}") for k in range(1, count))]


def load(folder: Path, chapters: set[int] | None = None) -> list[Question]:
    """Read the questions on some chapters, or on all, in the book's order."""
    if not folder.is_dir():
        raise BankError(f"There is no folder of questions at {folder}.")
    bank = []
    for path in sorted(folder.glob("[!_.]*.py")):
        if not (numbered := re.match(r"\d+", path.name)):
            raise BankError(f"Start the name of {path} with its chapter's number.")
        if chapters is not None and int(numbered[0]) not in chapters:
            continue
        try:
            names = runpy.run_path(str(path), run_name=path.stem)
        except Exception as error:
            raise BankError(f"{path} can't be read: {error!r}") from error
        bank += [
            Question(int(numbered[0]), path, value)
            for name, value in names.items()
            if inspect.isfunction(value)
            and value.__module__ == path.stem
            and not name.startswith("_")
        ]
    return sorted(bank, key=lambda question: question.chapter)


def options(variant: Numeric | Choice, seed: object) -> list[tuple[str, str, bool]]:
    """List (option, why, is it right) in a shuffled order. Mistakes can be options."""
    if isinstance(variant, Choice):
        right, wrong = variant.right, variant.wrong
    else:
        right = variant.written(variant.answer), " ".join(variant.working)
        wrong = {variant.written(value): why for why, value in variant.mistakes.items()}
    found = [(*right, True), *((text, why, False) for text, why in wrong.items())]
    Random(f"{variant.ask} {seed}").shuffle(found)
    # Options such as "Plot A" and "Plot B" differ only in a label, and read in order.
    is_labelled = len({text[:-1] for text, _, _ in found}) == 1
    return sorted(found) if is_labelled else found


def picture(variant: Numeric | Choice) -> str | None:
    """Return a variant's plot as a data URL, the same bytes on every run."""
    if not variant.draw:
        return None
    image = BytesIO()
    with matplotlib.style.context([STYLE, {"svg.hashsalt": "questions"}]):
        figure = Figure(figsize=(5.6, 3.2))
        variant.draw(figure)
        figure.savefig(image, format="svg", metadata={"Date": None, "Creator": None})
    return "data:image/svg+xml;base64," + base64.b64encode(image.getvalue()).decode()
