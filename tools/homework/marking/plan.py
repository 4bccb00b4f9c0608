"""Decide which process runs each cell, and which names belong to the student.

Only the master's code is parsed for this. The student's cells and the given ones run in
the student's process. The tests run in ours, with our own run of the given cells that
they need, so a student who changes the set-up's data changes only their own copy.
"""

import ast
import re
from dataclasses import dataclass, field
from functools import cache

from IPython.core.inputtransformer2 import TransformerManager

from tools.homework.cells import ANSWERS, Cell

HIDDEN = re.compile(r"^([ \t]*).*BEGIN HIDDEN TESTS", re.MULTILINE)
FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)
SCOPES = (ast.Lambda, ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp)


@dataclass
class Step:
    """A cell to run, or the hidden part of a test.

    Attributes
    ----------
    number : int
        The cell's position in the notebook.
    theirs, ours : str
        The code for the student's process, and for ours.
    test, hidden : bool
        Whether our code is a test, and whether it is a hidden one.
    names : list of str
        What our code takes from the student's process.
    shared : list of str
        The variables of a visible test that later cells may use.
    """

    number: int
    theirs: str = ""
    ours: str = ""
    test: bool = False
    hidden: bool = False
    names: list[str] = field(default_factory=list)
    shared: list[str] = field(default_factory=list)


def plan(cells: list[Cell], solved: list[Cell]) -> list[Step]:
    """List the steps for a restored notebook, given the master's cells.

    The hidden tests come last, so that no output which the student gets to read is
    made by a process that has seen their inputs.
    """
    master = {cell.name: cell.source for cell in solved}
    steps, hidden_steps = [], []
    owned: set[str] = set()
    read_later: set[str] = set()  # by the functions that our code has defined
    for number, cell in enumerate(cells):
        if cell.kind != "code" or cell.role == "task":
            continue
        step, hidden, solution = Step(number, theirs=cell.source), "", ""
        if cell.role == "test":
            step.theirs, step.test = "", True
            step.ours, hidden = _split(master[cell.name])
            later = " ".join(c.source for c in cells[number:] if c.role != "test")
            step.shared = sorted(_binds(step.ours) & set(re.findall(r"\w+", later)))
        elif cell.role == "given":
            step.ours = _as_python(cell.source)
        elif cell.role in ANSWERS:
            solution = _as_python(master[cell.name])
            step.ours = _imports(solution)
        step.names = sorted(owned & (_reads(step.ours) | _reads(hidden) | read_later))
        owned = (owned | _binds(solution)) - _binds(step.ours)
        read_later |= _functions_read(step.ours) | _functions_read(hidden)
        steps.append(step)
        if hidden:
            hidden_steps.append(Step(number, ours=hidden, test=True, hidden=True))

    # Our process skips the given cells that only show off the student's answers.
    needed: set[str] = set()
    for step in reversed(steps + hidden_steps):
        uses_answers = _reads(step.ours) & set(step.names)
        if not step.test and uses_answers and not _binds(step.ours) & needed:
            step.ours = ""
        needed |= _reads(step.ours)
    return steps + hidden_steps


def _split(test: str) -> tuple[str, str]:
    """Cut a test into its visible part and the rest."""
    marker = HIDDEN.search(test)
    if not marker:
        return test, ""
    # An indented region is part of a block, which can't be cut in two.
    cut = 0 if marker[1] else marker.start()
    return test[:cut], test[cut:]


@cache
def _as_python(source: str) -> str:
    return TransformerManager().transform_cell(source)


@cache
def _parse(source: str) -> ast.Module:
    try:
        return ast.parse(source)
    except SyntaxError:  # running it will report this
        return ast.parse("")


def _imports(source: str) -> str:
    lines = [
        n for n in _parse(source).body if isinstance(n, ast.Import | ast.ImportFrom)
    ]
    return "\n".join(map(ast.unparse, lines))


@cache
def _reads(source: str) -> set[str]:
    """List every name that some of the master's code mentions."""
    return {node.id for node in ast.walk(_parse(source)) if isinstance(node, ast.Name)}


@cache
def _functions_read(source: str) -> set[str]:
    nodes = ast.walk(_parse(source))
    functions = [node for node in nodes if isinstance(node, (*FUNCTIONS, ast.Lambda))]
    return {name for node in functions for name in _reads(ast.unparse(node))}


@cache
def _binds(source: str) -> set[str]:
    """List the global variables that some code sets, or sets a part of."""
    names, nodes = set(), list[ast.AST](_parse(source).body)
    for node in nodes:
        if isinstance(node, FUNCTIONS):
            names.add(node.name)
        elif isinstance(node, ast.alias):
            names.add((node.asname or node.name).partition(".")[0])
        elif isinstance(getattr(node, "ctx", None), ast.Store):
            names.update(re.findall(r"^\w+", ast.unparse(node)))
        if not isinstance(node, FUNCTIONS + SCOPES):
            nodes += ast.iter_child_nodes(node)
    return names
