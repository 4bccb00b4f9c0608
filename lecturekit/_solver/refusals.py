"""Why columns can't be told apart, and what to do about it."""

import numpy as np

from lecturekit._solver.design import Design

DROWNED = 1e-20  # a weight this far below the largest is near the rank tolerance


def explain(design: Design, columns: list[int], weights: np.ndarray | None) -> str:
    """Word the refusal of these columns of the solver's, in the caller's names."""
    if design.row_axes is not None:  # each of our columns mixes all the caller's
        columns = [int(np.abs(design.row_axes[:, 0]).argmax())]
    listed = ", ".join(repr(design.names[j]) for j in columns[:20])
    if design.ridge:
        return (
            f"The ridge is too small to tell apart columns as large as {listed}. "
            "Raise it, or standardise x."
        )
    if weights is not None and np.median(weights) < DROWNED * weights.max():
        return (
            f"The largest weights drown the rest, leaving {listed} undetermined. "
            "Bring the weights closer together."
        )
    if design.basis is not None:
        variable = design.x.names[0]
        return (
            f"These values of {variable!r} can't tell the basis functions apart (at "
            f"fault: {listed}). Use fewer functions or more distinct values; for a "
            "high degree, use Legendre."
        )
    if len(columns) == 1:
        fault = "constant" if design.intercept else "zero"
        return (
            f"The column {listed} is {fault} to the precision of the data, so it "
            "has no coefficient of its own. Drop it (or, for a column of ones, "
            "pass intercept=False)."
        )
    others = "the rest and the intercept" if design.intercept else "the rest"
    return (
        f"The columns {listed} are dependent: to the precision of the data, one is a "
        f"combination of {others}. Drop one (with get_dummies, drop_first=True), or "
        "pass ridge=."
    )
