"""Make wrong answers from a right one, by one small change each."""

import ast
from collections.abc import Iterator
from copy import copy

OTHER_OPERATORS = {
    ast.Add: [ast.Sub, ast.Mult],
    ast.Sub: [ast.Add],
    ast.Mult: [ast.Div, ast.Add],
    ast.Div: [ast.Mult, ast.Sub],
    ast.Pow: [ast.Mult],
    ast.MatMult: [ast.Mult],
    ast.Mod: [ast.FloorDiv],
    ast.BitAnd: [ast.BitOr],
    ast.Lt: [ast.LtE, ast.Gt],
    ast.LtE: [ast.Lt, ast.GtE],
    ast.Gt: [ast.GtE, ast.Lt],
    ast.GtE: [ast.Gt, ast.LtE],
    ast.Eq: [ast.NotEq],
    ast.NotEq: [ast.Eq],
}
OTHER_METHODS = {"sum": "mean", "mean": "sum", "min": "max", "max": "min", "sf": "cdf"}
OTHER_METHODS |= {"isf": "ppf", "sin": "cos", "cos": "sin", "log": "log10"}
# These change a figure's looks, which no check judges.
STYLE = {"alpha", "bottom", "color", "label", "lw", "markersize", "s", "zorder"}


def changed(node, **fields):
    twin = copy(node)
    vars(twin).update(fields)
    return twin


def without_each(items):
    return [items[:k] + items[k + 1 :] for k in range(len(items))]


def slips(node, arguments) -> Iterator[ast.AST]:
    """Yield what a student might write in place of this one node."""
    match node:
        case ast.BinOp(left, op, right):
            yield from (left, right)
            for other in OTHER_OPERATORS.get(type(op), []):
                yield changed(node, op=other())
            if isinstance(op, ast.Sub | ast.Div):
                yield changed(node, left=right, right=left)
        case ast.Compare(ops=[op]):
            for other in OTHER_OPERATORS.get(type(op), []):
                yield changed(node, ops=[other()])
        case ast.UnaryOp(operand=inside) | ast.Attribute(inside, "T"):
            yield inside
        case ast.Attribute(attr=method) if method in OTHER_METHODS:
            yield changed(node, attr=OTHER_METHODS[method])
        case ast.Call(ast.Name("len")):
            yield ast.Constant(2)
        case ast.Call(_, positional, keywords):
            yield from positional[:1]
            yield from (changed(node, args=rest) for rest in without_each(positional))
            yield from (changed(node, keywords=rest) for rest in without_each(keywords))
        case ast.Constant(bool(value)):
            yield ast.Constant(not value)
        case ast.Constant(int(value) | float(value)):
            yield ast.Constant(value + 1)
        case ast.Constant(str(value)) if len(value) > 3:
            yield ast.Constant(value[:-1])
        case ast.Name(name, ast.Load()) if name in arguments:
            yield from (changed(node, id=other) for other in arguments if other != name)


def variants(node, arguments) -> Iterator[tuple[ast.AST, str | None]]:
    """Yield the tree with one node changed, and the change as "old -> new"."""
    if isinstance(node, ast.keyword) and node.arg in ("xlabel", "ylabel"):
        return
    # A lone name or number is described by its parent, which says where it is.
    is_leaf = isinstance(node, ast.Name | ast.Constant)
    for slip in slips(node, arguments):
        yield slip, None if is_leaf else describe(node, slip)
    for field, value in ast.iter_fields(node):
        children = value if isinstance(value, list) else [value]
        for k, child in enumerate(children):
            if not isinstance(child, ast.AST):
                continue
            for new, change in variants(child, arguments):
                if isinstance(value, list):
                    new = [*children[:k], new, *children[k + 1 :]]
                mutant = changed(node, **{field: new})
                yield mutant, change or describe(node, mutant)


def describe(old, new):
    return f"{ast.unparse(old)} -> {ast.unparse(new)}"


def essence(source: str) -> str:
    """Take the docstrings and the styling out of some code."""
    module = ast.parse(source)
    for node in ast.walk(module):
        if isinstance(node, ast.FunctionDef) and ast.get_docstring(node):
            node.body = node.body[1:]
        elif isinstance(node, ast.Call):
            node.keywords = [each for each in node.keywords if each.arg not in STYLE]
    return ast.unparse(module)


def mutants(source: str) -> Iterator[tuple[str, str]]:
    """Yield each mutant of the code in `source`, and what was changed in it."""
    module = ast.parse(source)
    arguments = [node.arg for node in ast.walk(module) if isinstance(node, ast.arg)]
    for mutant, change in variants(module, arguments):
        yield ast.unparse(mutant), change
