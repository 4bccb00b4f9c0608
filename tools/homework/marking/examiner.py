"""The process that runs one submission's tests, and so reaches the verdicts.

It is a process of its own because an answer can stall SymPy or fill the memory, and
because no submission may leave anything behind for the next.
"""

import gc
import multiprocessing
import os
import re
import signal
import sys
import time
from contextlib import suppress
from multiprocessing.connection import Connection
from pathlib import Path
from threading import Thread
from types import ModuleType
from typing import Any
from unittest.mock import MagicMock

import matplotlib.pyplot as plt
import sympy as sp
from sympy.parsing import sympy_parser

from tools.homework.marking.confine import start_python
from tools.homework.marking.link import Function, Link, Lost
from tools.homework.marking.plan import Step
from tools.homework.marking.score import Result

# Searching newly loaded libraries for garbage would take a tenth of the whole run.
STUDENT = (
    "import gc; gc.disable(); "
    "from tools.homework.marking.bridge.student import main; main()"
)


def examine(
    steps: list[Step], folder: Path, confined: bool, seconds: float, report: Connection
) -> None:
    """Report when the student's process is ready, and then each step's result."""
    gc.freeze()
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the marking command ends us
    Thread(target=_die_with_parent, daemon=True).start()
    process = start_python(["-c", STUDENT], folder / "student", confined)
    os.chdir(folder / "examiner")
    sys.stdout = sys.stderr = open(os.devnull, "w", encoding="utf-8")  # noqa: SIM115
    plt.switch_backend("agg")
    _guard_parser("\n".join(step.ours for step in steps))
    examiner = Examiner(Link(process, deadline=time.monotonic() + 60), seconds)
    try:
        examiner.link.ask("run", "")
    except Lost:
        printed = process.communicate()[1].decode(errors="replace")
        report.send(Result(mishap=printed or "no message"))
        return
    report.send(Result())
    for step in steps:
        report.send(examiner.take(step))
    _die_with_parent()  # Stay, so that the student's processes can still be found.


def _die_with_parent() -> None:
    parent = multiprocessing.parent_process()
    assert parent
    parent.join()
    os._exit(1)


def _guard_parser(master: str) -> None:
    """Keep SymPy from evaluating a student's text, as ``sp.Matrix([answer])`` would."""
    parse = sympy_parser.parse_expr

    def guarded(text: str, *arguments: Any, **options: Any) -> Any:
        # With no bracket, quote or attribute, text can't call anything.
        arithmetic = re.fullmatch(r"(\.\d|[\w +*/^-])*", text)
        if not (arithmetic or f'"{text}"' in master or f"'{text}'" in master):
            raise ValueError("The answer is text, not an expression.")
        return parse(text, *arguments, **options)

    sympy_parser.parse_expr = sp.parse_expr = guarded


class Examiner:
    """The tests' variables, among which the student's names stand for calls."""

    def __init__(self, link: Link, seconds: float) -> None:
        self.link, self.seconds = link, seconds
        # Magic commands in given cells have their effect in the student's process.
        self.variables: dict[str, Any] = {"get_ipython": MagicMock(), "display": print}
        self.moments: dict[int, dict[str, Any]] = {}

    def take(self, step: Step) -> Result:
        """Run a step, and say how it ended."""
        result = self.link.result = Result()
        self.link.deadline = time.monotonic() + self.seconds
        try:
            if step.theirs:
                self.link.ask("run", step.theirs)
            if step.test:
                self._test(step)
        except BaseException as error:
            result.error, result.message = type(error).__name__, str(error)[:1000]
        if step.ours and not step.test:
            # Their run has given this cell's output. If ours fails, so will a test.
            self.link.result = Result()
            with suppress(Exception, Lost):
                self._fetch(step)
                exec(step.ours, self.variables)
            result.lost |= self.link.result.lost
        for name in step.shared:
            with suppress(Exception, Lost):
                self.link.ask("define", name, self.variables[name])
        if not step.hidden:
            self.moments[step.number] = dict(self.variables)
        return result

    def _fetch(self, step: Step) -> None:
        theirs = self.link.ask("fetch", step.names, step.number)
        for name in step.names:
            # Setting plt.rcParams in a solution doesn't make plt the student's.
            if isinstance(self.variables.get(name), ModuleType):
                continue
            self.variables.pop(name, None)
            if name in theirs:
                self.variables[name] = theirs[name]
                if isinstance(theirs[name], Function):
                    theirs[name].__name__ = name

    def _test(self, step: Step) -> None:
        """Run a test; if an answer changes its arguments, run it with and without that.

        With the changes, an answer could rewrite the data from which the test goes on
        to work out what is right. Without them, a test that forbids changes is blind.
        """
        if step.hidden:
            self.link.ask("recall", step.number)
            self.variables.update(self.moments[step.number])
        else:
            self._fetch(step)
        before = dict(self.variables)
        exec(step.ours, self.variables)
        if self.link.result.altered_arguments:
            self.variables.update(before)
            self.link.mirror = True
            try:
                exec(step.ours, self.variables)
            finally:
                self.link.mirror = False
                self.link.restore_arguments()
