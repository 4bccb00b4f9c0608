"""Why a problem has no answer, and what to do about it."""

TOO_LARGE = (
    "The fit needs numbers too large for a float. Change the units of "
    "x or y so that their values are nearer 1."
)
NOT_CONVERGED = (
    "The fit did not converge: the columns are too nearly dependent, or the weights "
    "too uneven, for any digit to be trusted. Standardise x, or use fewer columns."
)


class DependentColumns(Exception):
    """Some of the solver's columns cannot be told apart."""

    def __init__(self, columns: list[int]) -> None:
        self.columns = columns


def explain_dependence(
    names: list[str], variable: str | None, intercept: bool, ridge: float, drowned: bool
) -> str:
    """Word the refusal. ``variable`` is what a basis was made from, if there is one."""
    listed = ", ".join(repr(name) for name in names[:20])
    if ridge:
        return (
            f"The ridge is too small to tell apart columns as large as {listed}. "
            "Raise it, or standardise x."
        )
    if drowned:
        return (
            f"The largest weights drown the rest, leaving {listed} undetermined. "
            "Bring the weights closer together."
        )
    if variable is not None:
        return (
            f"These values of {variable!r} can't tell the basis functions apart (at "
            f"fault: {listed}). Use fewer functions or more distinct values; for a "
            "high degree, use Legendre."
        )
    if len(names) == 1:
        fault = "constant" if intercept else "zero"
        return (
            f"The column {listed} is {fault} to the precision of the data, so it "
            "has no coefficient of its own. Drop it (or, for a column of ones, "
            "pass intercept=False)."
        )
    others = "the rest and the intercept" if intercept else "the rest"
    return (
        f"The columns {listed} are dependent: to the precision of the data, one is a "
        f"combination of {others}. Drop one (with get_dummies, drop_first=True), or "
        "pass ridge=."
    )
