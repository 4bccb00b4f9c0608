"""The tuned solver. Its one door is `solve`, and its one result a `Solution`.

It finds what `lecturekit.textbook` finds, but sooner and to more digits:

- design: the columns to solve in, and the way back to the caller's coefficients
- powers: those columns, for a polynomial
- problem: what the two paths are asked, and what they answer
- cholesky: the fast path, which gives up if it is unsafe
- qr: the careful path
- rank: whether the columns can be told apart
- refusals: what to tell the caller when they can't
- double_double: arithmetic with twice the digits
- solution: the result, in the caller's units

Terms are those of Higham, *Accuracy and Stability of Numerical Algorithms*.
"""

import numpy as np

from lecturekit._inputs import Table
from lecturekit._solver import cholesky, qr, rank, refusals
from lecturekit._solver.design import Design
from lecturekit._solver.problem import Problem
from lecturekit._solver.solution import Solution
from lecturekit.bases import Basis

__all__ = ["Solution", "solve"]


@np.errstate(all="ignore")  # an overflow is caught by its result, and explained
def solve(
    x: Table,
    y: Table,
    weights: np.ndarray | None,
    intercept: bool,
    basis: Basis | None,
    ridge: float,
) -> Solution:
    """Solve a checked problem whose weights are all positive, or say why not."""
    design = Design(x, intercept, basis, ridge)
    try:
        problem = Problem(design.columns(), y.values[:, 0], weights, intercept, ridge)
        answer = cholesky.solve(problem) if problem.is_large else None
        if answer is None:
            answer = qr.solve(problem)
        return Solution(design, problem, answer)
    except rank.DependentColumns as error:
        raise ValueError(refusals.explain(design, error.args[0], weights)) from None
    except OverflowError:
        raise ValueError(
            "The fit needs numbers too large for a float. Change the units of "
            "x or y so that their values are nearer 1."
        ) from None
