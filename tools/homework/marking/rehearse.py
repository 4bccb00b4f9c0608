"""Mark a master's own solution, to prove that the master can be marked."""

from tools.homework import HomeworkError
from tools.homework.marking.run import Limits, run
from tools.homework.publish.masters import Assignment

CURE = (
    "If it runs in JupyterLab, see that its tests only call the answers' functions and "
    "read plain values, with no magic command, and that the handout names each file "
    "of data that it reads. See 'What a test can use' in docs/assignments.md."
)


def rehearse(assignment: Assignment, limits: Limits) -> None:
    """Refuse a master whose solution doesn't run cleanly and earn all its points."""
    cells = assignment.solved
    for (number, _), result in run(cells, assignment, limits).items():
        if not (result.error or result.mishap):
            continue
        cause = f"{result.mishap or 'fails'} ({result.error}: {result.message}). {CURE}"
        if result.unreadable:
            cause = (
                f"is given a {result.unreadable}, which can't leave a student's "
                "process. Ask for the numbers in it instead, such as fit.coef."
            )
        raise HomeworkError(
            f"{assignment.name} can't be marked: with the master's own solution, cell "
            f"{cells[number].name or number + 1} {cause}"
        )


def rehearse_all(assignments: list[Assignment]) -> list[Assignment]:
    """Pass on masters that can be marked. The code is the instructor's own."""
    for assignment in assignments:
        rehearse(assignment, Limits(confined=False))
    return assignments
