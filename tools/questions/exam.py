"""Write exam papers and their keys: `python -m tools.questions.exam --help`."""

import argparse
import secrets
import shutil
import string
import sys
from collections.abc import Sequence
from itertools import zip_longest
from pathlib import Path
from random import Random

from jinja2 import Environment, FileSystemLoader

from tools import ROOT
from tools.course import Course, CourseError, load, spell_out
from tools.questions import bank
from tools.questions.bank import BankError, Question
from tools.questions.kinds import Choice, Numeric
from tools.site import maths

FOLDER = ROOT / "_build" / "exam"
TO_WORK_OUT, TO_CHOOSE = 8, 6  # questions on a paper, if the chapters have that many
TEMPLATES = Environment(loader=FileSystemLoader(Path(__file__).parent), autoescape=True)

Paper = list[tuple[Question, Numeric | Choice]]


def read_chapters(text: str) -> set[int]:
    """Read a list of chapters such as "1-7" or "1-4, 6"."""
    entries = spell_out(text)
    if not entries or not all(entry.isdecimal() for entry in entries):
        raise BankError("Name the chapters as in CHAPTERS=1-7 or CHAPTERS=1-4,6.")
    return set(map(int, entries))


def choose(questions: Sequence[Question], seed: object) -> list[Question]:
    """Pick a paper's questions, spread as evenly as can be over the chapters."""
    random = Random(f"paper {seed}")
    chapters = sorted({question.chapter for question in questions})
    random.shuffle(chapters)
    shuffled, chosen = random.sample(questions, len(questions)), []
    for kind, count in [(Choice, TO_CHOOSE), (Numeric, TO_WORK_OUT)]:
        of_kind = [each for each in shuffled if isinstance(each.published[0], kind)]
        piles = [[each for each in of_kind if each.chapter == k] for k in chapters]
        dealt = [each for turn in zip_longest(*piles) for each in turn if each]
        chosen += dealt[:count]
        chapters.reverse()  # so that the other kind starts with the chapters left out
    return chosen


def draw_papers(questions: Sequence[Question], versions: int, seed: str) -> list[Paper]:
    """Ask the same things in each version, in its own order and with new numbers."""
    chosen = choose(questions, seed)
    seen = {variant.ask for question in chosen for variant in question.published}
    papers = []
    for version in range(versions):
        paper = [(each, each.unlike(seen, f"exam {seed} {version}")) for each in chosen]
        Random(f"order {seed} {version}").shuffle(paper)
        papers.append(sorted(paper, key=lambda item: isinstance(item[1], Numeric)))
    return papers


def render(
    paper: Paper,
    title: str,
    version: str,
    key: bool,
    mathjax_url: str,
    byline: str = "",
) -> str:
    """Return a paper, or its worked key, as a page to print."""
    items = []
    for question, variant in paper:
        texts = [variant.ask, *getattr(variant, "working", [])]
        texts += [" ".join(option[:2]) for option in bank.options(variant, version)]
        try:
            maths.TYPESET_MARKDOWN.render("\n\n".join(texts))
            picture = bank.picture(variant)
        except Exception as error:
            raise question.fault(f"can't be shown: {error}") from error
        is_choice = isinstance(variant, Choice)
        options = bank.options(variant, version) if is_choice else []
        items.append((question, variant, options, picture))
    page = TEMPLATES.get_template("paper.html").render(
        title=title,
        byline=byline,
        version=version,
        key=key,
        items=items,
        points=sum(variant.points for _, variant in paper),
        block=maths.TYPESET_MARKDOWN.render,
        inline=maths.TYPESET_MARKDOWN.renderInline,
    )
    return page.replace("/* maths */", maths.stylesheet(page, mathjax_url), 1)


def write_exam(
    course: Course,
    folder: Path,
    questions: Path,
    chapters: str,
    versions: int,
    seed: str,
) -> None:
    """Write each version and its key into a folder of their own."""
    if not 1 <= versions <= len(string.ascii_uppercase):
        raise BankError(f"There can be from 1 to 26 versions, not {versions}.")
    wanted = read_chapters(chapters) - course.left_out
    if not wanted:
        raise BankError(f"No week of course.yml lists chapter {chapters}.")
    found = bank.load(questions, wanted)
    if absent := sorted(wanted - {question.chapter for question in found}):
        raise BankError(f"{questions} has no question on chapter {absent[0]}.")
    # The next exam replaces these files, so a printed key says how to make them again.
    bylines = {"paper": course.byline, "key": f"{course.byline} · SEED={seed}"}
    title = f"Exam on chapters {chapters.replace('-', '–')}"
    pages = {
        f"{name}-{version}.html": render(
            paper, title, version, name == "key", "mathjax", byline
        )
        for version, paper in zip(
            string.ascii_uppercase, draw_papers(found, versions, seed), strict=False
        )
        for name, byline in bylines.items()
    }
    # An earlier exam's version D must not be left beside a new A, B and C.
    shutil.rmtree(folder, ignore_errors=True)
    maths.copy_fonts(folder / "mathjax")
    for name, page in pages.items():
        (folder / name).write_text(page, encoding="utf-8", newline="\n")


def main() -> None:
    """Write the exam that the command line asks for, and say how to make it again."""
    parser = argparse.ArgumentParser(description="Write exam papers and their keys.")
    parser.add_argument("--chapters", required=True, help="such as 1-7, or 1-4,6")
    parser.add_argument("--versions", type=int, default=1)
    parser.add_argument("--seed", help="by default, a fresh one that can't be guessed")
    parser.add_argument("--questions", type=Path, default=ROOT / "questions")
    asked = parser.parse_args()
    seed = asked.seed or str(secrets.randbelow(10**15))
    try:
        write_exam(
            load(), FOLDER, asked.questions, asked.chapters, asked.versions, seed
        )
    except (BankError, CourseError) as error:
        sys.exit(str(error))
    print(f"The papers and keys are in {FOLDER}. To make them again, add SEED={seed}")


if __name__ == "__main__":
    main()
