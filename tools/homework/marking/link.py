"""Our end of the pipe to a student's process. Nothing that arrives is trusted."""

import builtins
import json
import pickle
import time
from copy import deepcopy
from dataclasses import dataclass, field
from subprocess import Popen
from typing import Any

import cloudpickle
import numpy as np
import pandas as pd
from matplotlib.axes import Axes

from tools.homework.marking.bridge import drawings, plain, student
from tools.homework.marking.score import Result

MAX_REPLY_BYTES = 50 * 10**6
MAX_CELL_OUTPUT = 3_000_000  # characters, figures included
# What a student's error may be raised as in a test. StopIteration must stay out: it
# would end a test's loop early, and so pass it. Unicode's can't be made from text.
ERRORS = {
    name: kind
    for name, kind in (vars(builtins) | vars(np.linalg)).items()
    if name.endswith("Error") and not name.startswith("Unicode")
}
# Errors that say little about whether the work is right.
MISHAPS = {
    "KeyboardInterrupt": "ran out of time",
    "EOFError": "asked for input",
    "SystemExit": "called exit()",
    "MemoryError": "ran out of memory",
    "ModuleNotFoundError": "needs a package that is not installed",
    "FileNotFoundError": "needs a file that is not there",
}


class Lost(BaseException):
    """The student's process has died, or has sent what no reply looks like."""


@dataclass
class Link:
    """A student's process.

    Attributes
    ----------
    process : Popen
        Runs `bridge.student`.
    result : Result
        Gathers what happens during the present step.
    deadline : float
        When that step's time is up.
    mirror : bool
        Whether a function's changes to its arguments are made to the test's own.
    undo : list
        Each argument that was changed, with what it held before.
    """

    process: Popen
    result: Result = field(default_factory=Result)
    deadline: float = 0
    mirror: bool = False
    undo: list[tuple[Any, Any]] = field(default_factory=list)

    def ask(self, method: str, *arguments: Any) -> Any:
        """Call a method of `Student`, and give its value or raise its error."""
        request = cloudpickle.dumps((method, arguments))
        seconds = max(self.deadline - time.monotonic(), 0)
        assert self.process.stdin and self.process.stdout
        try:
            pickle.dump((request, seconds), self.process.stdin)
            self.process.stdin.flush()
            reply = json.loads(self.process.stdout.readline(MAX_REPLY_BYTES))
            self._keep_outputs(reply["outputs"])
            self.result.defined += map(str, reply["defined"])
            if "error" not in reply:
                return plain.decode(reply["value"], self._stand_in)
            kinds, message = [*map(str, reply["error"][0])], str(reply["error"][1])
        except Exception:
            # Noted as well as raised, in case a test catches every exception.
            self.result.lost = True
            raise Lost from None
        for kind in MISHAPS.keys() & kinds:
            self.result.mishap = MISHAPS[kind]
        error = next((ERRORS[kind] for kind in kinds if kind in ERRORS), Exception)
        raise error(message)

    def _keep_outputs(self, outputs: list) -> None:
        room = MAX_CELL_OUTPUT - sum(len(content) for _, content in self.result.outputs)
        for kind, content in outputs[: 100 - len(self.result.outputs)]:
            room -= len(str(content))
            if room >= 0:
                self.result.outputs.append([str(kind)[:20], str(content)])

    def _stand_in(self, kind: str, detail: Any) -> Any:
        if kind == "function":
            return Function(self, detail)
        self.result.unreadable = str(detail)[:50]
        return object()

    def restore_arguments(self) -> None:
        """Take back the changes that were made to a test's own values."""
        while self.undo:
            _overwrite(*self.undo.pop())


class Function:
    """Stands for one of the student's functions, and calls it in their process."""

    def __init__(self, link: Link, number: int) -> None:
        self._link, self._number = link, number
        self.__name__ = "your function"

    def __call__(self, *arguments: Any, **options: Any) -> Any:
        """Send the arguments, and bring back the result and what was drawn."""
        link, given = self._link, dict(enumerate(arguments)) | options
        result, changed = link.ask("call", self, arguments, options)
        for key, new in changed.items():
            if isinstance(given[key], Axes):
                drawings.redraw(drawings.describe(new), given[key])
                continue
            link.result.altered_arguments = True
            if link.mirror:
                link.undo.append((given[key], deepcopy(given[key])))
                _overwrite(given[key], new)
        return result

    def __reduce__(self) -> tuple:
        # Sent back to the student's process, it becomes the function itself.
        return student.find, (self._number,)


def _overwrite(old: Any, new: Any) -> None:
    """Give a value new contents, in place."""
    if isinstance(old, np.ndarray):
        old[...] = np.reshape(new, old.shape)
    elif isinstance(old, dict | set):
        old.clear()
        old.update(new)
    elif isinstance(old, list | pd.Series | pd.DataFrame):
        type(old).__init__(old, new)
    elif isinstance(old, tuple):
        for old_part, new_part in zip(old, new, strict=True):
            _overwrite(old_part, new_part)
