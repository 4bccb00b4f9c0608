"""Fits, plots and data for *Linear Regression: Fitting and Representation*.

To see how a fit is made, read textbook, which is the whole method on one page. Then
read fitting, bases and assessment. Names that start with an underscore are plumbing.
"""

from importlib import import_module
from types import ModuleType

from lecturekit.assessment import cross_validate, standardise
from lecturekit.bases import Fourier, Legendre, Polynomial
from lecturekit.fitting import Fit, fit, rms

__all__ = [
    "Fit",
    "Fourier",
    "Legendre",
    "Polynomial",
    "cross_validate",
    "fit",
    "rms",
    "standardise",
]

# These load on first use, so that a plain fit never waits for SymPy or Matplotlib.
_SUBMODULES = ("check", "data", "live", "orthonormal", "plot", "symbolic", "textbook")


def __getattr__(name: str) -> ModuleType:
    if name in _SUBMODULES:
        return import_module(f"{__name__}.{name}")
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


def __dir__() -> list[str]:
    return sorted({*globals(), *_SUBMODULES})
