from pathlib import Path

import pytest

from tests.homework import tiny
from tools.homework import SAMPLES
from tools.homework.marking.grade import grade
from tools.homework.marking.plan import plan
from tools.homework.marking.run import Limits
from tools.homework.marking.score import Result
from tools.homework.publish.masters import read_masters, role


@pytest.fixture
def place(tmp_path):
    return tiny.Class(tmp_path)


@pytest.fixture
def quick(place, monkeypatch):
    """A class whose code is our own, and so is run in this process."""

    def run(cells, assignment, limits):
        place.runs += 1
        results, variables = {}, {"print": len}
        for step in plan(cells, assignment.solved):
            result = results[step.number, step.hidden] = Result()
            try:
                exec(step.theirs or step.ours, variables)
            except Exception as error:
                result.error, result.message = type(error).__name__, str(error)
        return results

    place.runs = 0
    monkeypatch.setattr("tools.homework.marking.grade.run", run)
    for slow in ("rehearse", "prove_confinement", "digest"):
        monkeypatch.setattr(f"tools.homework.marking.grade.{slow}", lambda *_: None)
    return place


@pytest.fixture(scope="session")
def marked_samples(tmp_path_factory):
    """A folder in which each sample has been handed in, and really marked.

    The code is that of answers/, if there is any, and the writing is the master's.
    """
    folder = tmp_path_factory.mktemp("samples")
    for name, assignment in read_masters(SAMPLES).items():
        handout = assignment.handout
        answers = Path(__file__).with_name("answers") / f"{name}.py"
        for cell, solved in zip(handout.cells, assignment.solved, strict=True):
            if role(cell) == "answer" and answers.exists():
                cell.source = "pass"
            elif role(cell) in ("answer", "written"):
                cell.source = solved.source
        if answers.exists():
            first = next(cell for cell in handout.cells if role(cell) == "answer")
            first.source = answers.read_text("utf-8")
        tiny.save(handout, folder / "handed" / "student" / f"{name}.ipynb")
    grade(SAMPLES, folder / "handed", folder / "marks", None, Limits())
    return folder
