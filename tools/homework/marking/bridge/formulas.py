"""Carry a SymPy expression as a tree of known operations.

``sympify`` evaluates text as Python, and ``lambdify`` writes names into Python, so no
text is taken here except a symbol's name, and that can't spell a call.
"""

import re
from typing import Any

import sympy as sp
from sympy.core.singleton import Singleton
from sympy.core.symbol import Str
from sympy.functions.elementary.piecewise import ExprCondPair
from sympy.matrices.expressions.matexpr import MatrixElement

_CLASSES = [
    *(getattr(sp.functions, name) for name in sp.functions.__all__),
    *(sp.Add, sp.Mul, sp.Pow, sp.Mod, sp.UnevaluatedExpr, sp.Tuple, ExprCondPair),
    *(sp.Sum, sp.Product, sp.Integral, sp.Derivative, sp.Indexed, sp.IndexedBase),
    *(sp.Idx, sp.Eq, sp.Ne, sp.Lt, sp.Le, sp.Gt, sp.Ge, sp.And, sp.Or, sp.Not),
    *(sp.FiniteSet, sp.Interval, sp.Union, sp.ImmutableMatrix, MatrixElement),
    *(sp.MatrixSymbol, sp.MatAdd, sp.MatMul, sp.MatPow, sp.Transpose, sp.Inverse),
    *(sp.Identity, sp.ZeroMatrix, sp.Trace, sp.Determinant),
]
OPERATIONS = {each.__name__: each for each in _CLASSES if isinstance(each, type)}
NAME = re.compile(r"[\w\\{}^]+")


def encode(expression: Any) -> list:
    """Write an expression as ``[kind, *parts]``."""
    match expression:
        case sp.Symbol():
            index = getattr(expression, "dummy_index", None)
            return ["symbol", expression.name, index, expression.assumptions0]
        case Str():
            return ["name", expression.name]
        case sp.Rational():
            return ["rational", expression.p, expression.q]
        case sp.Float():
            return ["float", float(expression)]
    if isinstance(type(expression), Singleton):
        return ["constant", type(expression).__name__]
    return [type(expression).__name__, *map(encode, expression.args)]


def decode(tree: list) -> sp.Basic:
    """Rebuild an expression, and refuse anything else."""
    match tree:
        case ["symbol", str(name), index, dict(facts)] if NAME.fullmatch(name):
            facts = {fact: bool(holds) for fact, holds in facts.items()}
            if index is None:
                return sp.Symbol(name, **facts)
            return sp.Dummy(name, int(index), **facts)
        case ["name", str(name)] if NAME.fullmatch(name):
            return Str(name)
        case ["rational", int(top), int(bottom)]:
            return sp.Rational(top, bottom)
        case ["float", float(value)]:
            return sp.Float(value)
        case ["constant", "BooleanTrue" | "BooleanFalse" as name]:
            return sp.S(name == "BooleanTrue")
        case ["constant", str(name)] if isinstance(getattr(sp.S, name), sp.Basic):
            return getattr(sp.S, name)
        case [operation, *arguments] if operation in OPERATIONS:
            return OPERATIONS[operation](*map(decode, arguments))
    raise ValueError("This is not a formula.")
