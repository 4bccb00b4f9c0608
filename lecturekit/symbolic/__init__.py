"""Derivations with SymPy, checked as they are shown.

`a[i]` and `c[i]` are the i-th independent and dependent values, and `m` counts them.
"""

from lecturekit.symbolic._derivations import Equations, chain, follows, system
from lecturekit.symbolic._functions import line_formulas, to_function
from lecturekit.symbolic._notation import a, c, i, m, split_sums, total  # noqa: F401
from lecturekit.symbolic._proof import same

__all__ = [
    "Equations",
    "chain",
    "follows",
    "line_formulas",
    "same",
    "split_sums",
    "system",
    "to_function",
    "total",
]
