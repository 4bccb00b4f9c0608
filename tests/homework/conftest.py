import pytest

from tests.homework import tiny
from tools.homework.marking.plan import plan
from tools.homework.marking.score import Result


@pytest.fixture
def place(tmp_path):
    return tiny.Class(tmp_path)


@pytest.fixture
def quick(place, monkeypatch):
    """A class whose code is our own, and so is run in this process."""

    def run(cells, assignment, limits):
        place.runs += 1
        results, variables = {}, {"print": len}
        for step in plan(cells, assignment.sources):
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
