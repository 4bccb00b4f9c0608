"""The student's process: it runs their cells, and calls their functions on request.

Their code can change anything here, so nothing that matters rests on this file. A
request is a pickle on standard input, and its reply is one line of JSON.
"""

import _thread
import gc
import io
import json
import os
import pickle
import signal
import sys
import traceback
from base64 import b64encode
from collections.abc import Callable
from contextlib import nullcontext
from threading import Timer
from typing import Any

import matplotlib.pyplot as plt
from IPython.core.interactiveshell import InteractiveShell
from traitlets.config import Config

from tools.homework.cells import best_format
from tools.homework.marking.bridge.plain import encode

# What is kept of one cell's output, so that endless printing fills no buffer.
MAX_CHARACTERS = 20_000
MAX_DISPLAYS = 30

# The student's functions that the tests know of, by number.
FUNCTIONS: dict[int, Callable] = {}


class Outputs(io.TextIOBase):
    """Stands for standard output, and collects what a cell prints and displays."""

    def __init__(self) -> None:
        self.start()

    def start(self) -> None:
        """Begin a new cell."""
        self.kept: list[list[str]] = []
        self.characters = self.displays = 0

    def write(self, text: str) -> int:
        """Keep printed text, up to the limit."""
        room = MAX_CHARACTERS - self.characters
        self.characters += len(text)
        if room >= 0:
            if not self.kept or self.kept[-1][0] != "text/plain":
                self.kept.append(["text/plain", ""])
            cut = "\n[output cut]\n" if len(text) > room else ""
            self.kept[-1][1] += text[:room] + cut
        return len(text)

    def display(self, data: dict, *_: Any, **__: Any) -> None:
        """Keep a figure or a cell's value, up to the limit."""
        self.displays += 1
        if self.displays > MAX_DISPLAYS:
            return
        formats = {
            kind: b64encode(content).decode() if isinstance(content, bytes) else content
            for kind, content in data.items()
        }
        for kind, content in best_format(formats):
            if kind == "text/plain":
                self.write(content + "\n")
            else:
                self.kept.append([kind, content])


class Shell(InteractiveShell):
    """IPython with no screen and no keyboard."""

    def enable_gui(self, gui: str | None = None) -> None:
        """Accept ``%matplotlib inline``."""

    def ask_exit(self) -> None:
        """Let ``exit()`` end its cell, and leave what has been defined."""
        sys.exit()

    def _showtraceback(self, *_: Any) -> None:
        """Leave tracebacks to `Student.reply`, which writes them without colour."""

    def _tee(self, channel: str) -> Any:
        """Keep no second, unlimited copy of what a cell prints."""
        return nullcontext()


class Student:
    """One notebook's variables, with a method for each kind of request."""

    def __init__(self) -> None:
        settings = Config(HistoryManager={"enabled": False})
        self.shell: Any = Shell.instance(config=settings)
        self.shell.InteractiveTB.set_mode("Minimal")
        self.outputs = Outputs()
        self.shell.display_pub.publish = self.outputs.display
        self.shell.displayhook.write_format_data = self.outputs.display
        self.shell.displayhook.write_output_prompt = lambda: None
        self.variables = self.shell.user_ns
        self.moments: dict[int, dict] = {}
        self.defined: list[str] = []

    def run(self, source: str) -> None:
        """Run a cell, and note the names to which it gave a value."""
        before = dict(self.variables)
        try:
            self.shell.run_cell(source).raise_error()
        finally:
            for name, value in self.variables.items():
                if name not in before or before[name] is not value:
                    self.defined.append(name)

    def fetch(self, names: list[str], moment: int) -> dict:
        """Give some variables, and remember all as they are at this cell."""
        self.moments[moment] = dict(self.variables)
        return {name: self.variables[name] for name in names if name in self.variables}

    def recall(self, moment: int) -> None:
        """Put the variables back as they were at an earlier cell."""
        self.variables.update(self.moments[moment])

    def define(self, name: str, value: Any) -> None:
        """Set a variable, as a visible check would have."""
        self.variables[name] = value

    def call(self, function: Callable, arguments: tuple, options: dict) -> list:
        """Give a function's result, and each argument that it has changed."""
        given = dict(enumerate(arguments)) | options
        before = {key: _as_json(value) for key, value in given.items()}
        result = function(*arguments, **options)
        changed = {k: v for k, v in given.items() if _as_json(v) != before[k]}
        plt.close("all")
        return [result, changed]

    def reply(self, request: bytes, seconds: float) -> dict:
        """Carry out a request, and interrupt it if it takes too long."""
        self.outputs.start()
        self.defined = []
        reply: dict[str, Any] = {}
        timer = Timer(seconds, _thread.interrupt_main)
        try:
            timer.start()
            method, arguments = pickle.loads(request)
            reply["value"] = encode(getattr(self, method)(*arguments), keep)
        except BaseException as error:
            kinds = [kind.__name__ for kind in type(error).__mro__]
            reply["error"] = [kinds, str(error)[:MAX_CHARACTERS]]
            self.outputs.kept.append(["error", _traceback(error)])
        finally:
            timer.cancel()
        return reply | {"outputs": self.outputs.kept, "defined": self.defined}


def keep(function: Callable) -> int:
    """Give a function the number by which the tests can call it."""
    FUNCTIONS[id(function)] = function
    return id(function)


def find(number: int) -> Callable:
    """Give the function that has a number."""
    return FUNCTIONS[number]


def _as_json(value: Any) -> str:
    return json.dumps(encode(value, keep))


def _traceback(error: BaseException) -> str:
    """Describe an error by the lines of the notebook that led to it."""
    lines = [
        f"line {frame.lineno}, in {frame.name}: {frame.line}\n"
        for frame in traceback.extract_tb(error.__traceback__)
        if frame.filename.startswith("<ipython-input")
    ]
    ending = traceback.format_exception_only(error)
    return "".join([*lines[-10:], *ending])[:MAX_CHARACTERS]


def main() -> None:
    """Answer requests until there are no more."""
    requests, replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "w")
    # Neither input() nor a program that the notebook starts may touch the pipes.
    for descriptor in (0, 1, 2):
        os.dup2(os.open(os.devnull, os.O_RDWR), descriptor)
    signal.signal(signal.SIGINT, signal.default_int_handler)
    student = Student()
    gc.freeze()  # spares the garbage collector from searching the libraries
    gc.enable()
    sys.stdout = sys.stderr = student.outputs
    while True:
        reply = student.reply(*pickle.load(requests))
        print(json.dumps(reply), file=replies, flush=True)
