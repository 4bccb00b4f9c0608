"""Carry a student's values to the tests as JSON.

Unpickling runs whatever code its sender chose. `decode` builds only the types that it
names, so no value can bring behaviour with it, such as an ``==`` that is always true.
"""

from base64 import b64decode, b64encode
from collections.abc import Callable, MappingView
from fractions import Fraction
from typing import Any

import numpy as np
import pandas as pd
import sympy as sp
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from tools.homework.marking.bridge import drawings, formulas

COLLECTIONS = {"list": list, "tuple": tuple, "set": set, "dict": dict}


def encode(value: Any, keep: Callable[[Any], int]) -> list:
    """Write a value as ``[kind, *parts]``. `keep` gives a function its number."""

    def each(values: Any) -> list:
        return [encode(entry, keep) for entry in values]

    match value:
        case np.generic() if value.dtype.kind in "biufc":
            return ["scalar", encode(np.asarray(value), keep)]
        case None | bool() | int() | float() | str():
            return ["json", value]
        case complex():
            return ["complex", value.real, value.imag]
        case Fraction():
            return ["fraction", value.numerator, value.denominator]
        case np.ndarray() if value.dtype.kind in "biufc":
            content = b64encode(np.asarray(value).tobytes()).decode()
            return ["numbers", value.shape, value.dtype.str, content]
        case np.ndarray():
            return ["objects", value.shape, value.dtype.kind == "U", each(value.flat)]
        case pd.Series():
            return ["series", *each([value.to_numpy(), value.index, value.name])]
        case pd.DataFrame():
            columns = [column.to_numpy() for _, column in value.items()]
            return ["table", *each([columns, value.index, value.columns])]
        case pd.Index():
            return ["index", *each([list(value), list(value.names)])]
        case pd.api.extensions.ExtensionArray():
            return encode(value.to_numpy(), keep)
        case sp.MatrixBase():
            return ["matrix", *value.shape, each(value)]
        case sp.Basic():
            return ["formula", formulas.encode(value)]
        case Axes():
            return ["axes", drawings.describe(value)]
        case Artist():  # what plotting calls return, and no test reads
            return ["json", None]
        case dict():
            return ["dict", each(value.items())]
        case tuple():
            return ["tuple", each(value)]
        case set() | frozenset():
            return ["set", each(value)]
        case list() | range() | MappingView():
            return ["list", each(value)]
    if callable(value):
        return ["function", keep(value)]
    return ["other", type(value).__name__]


def decode(data: list, stand_in: Callable[[str, Any], Any]) -> Any:
    """Rebuild a value. `stand_in` makes what stands for a function or other object."""

    def each(values: list) -> list:
        return [decode(entry, stand_in) for entry in values]

    match data:
        case ["json", None | bool() | int() | float() | str() as value]:
            return value
        case ["scalar", array]:
            return decode(array, stand_in)[()]
        case ["complex", real, imaginary]:
            return complex(real, imaginary)
        case ["fraction", int(top), int(bottom)]:
            return Fraction(top, bottom)
        case ["numbers", shape, str(dtype), content] if np.dtype(dtype).kind in "biufc":
            return np.frombuffer(b64decode(content), dtype).reshape(shape).copy()
        case ["objects", shape, is_text, entries]:
            array = np.fromiter(each(entries), object).reshape(shape)
            return array.astype(str) if is_text else array
        case ["series", *parts]:
            values, index, name = each(parts)
            return pd.Series(values, index, name=name)
        case ["table", *parts]:
            columns, index, names = each(parts)
            return pd.DataFrame(dict(enumerate(columns)), index).set_axis(names, axis=1)
        case ["index", *parts]:
            labels, names = each(parts)
            return pd.Index(labels).set_names(names)
        case ["matrix", int(rows), int(columns), entries]:
            return sp.Matrix(rows, columns, each(entries))
        case ["formula", tree]:
            try:
                return formulas.decode(tree)
            except ValueError:
                return stand_in("other", "formula with an unknown operation")
        case ["axes", description]:
            return drawings.redraw(description, Figure().subplots())
        case [kind, entries] if kind in COLLECTIONS:
            return COLLECTIONS[kind](each(entries))
        case ["function" | "other" as kind, int() | str() as detail]:
            return stand_in(kind, detail)
    raise ValueError("This is not a plain value.")
