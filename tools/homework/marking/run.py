"""Run a notebook within limits of time, memory and processes."""

import multiprocessing
import os
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from multiprocessing.connection import Connection
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Event
from typing import Any

import psutil

from tools.homework import HomeworkError
from tools.homework.cells import Cell
from tools.homework.marking.confine import ONE_THREAD
from tools.homework.marking.examiner import examine
from tools.homework.marking.plan import Step, plan
from tools.homework.marking.score import Result, Results
from tools.homework.publish.masters import Assignment

NOTEBOOK_LIMIT = 6  # A whole notebook may take this many times a cell's limit.
SECONDS_TO_START = 120
SECONDS_TO_STOP = 3
SECONDS_BETWEEN_LOOKS = 0.2
MAX_PROCESSES = 50
MAX_NOTEBOOK_OUTPUT = 20_000_000  # characters, figures included

# Examiners are forked from one process that has already loaded the libraries.
PROCESSES: Any = multiprocessing.get_context(
    "spawn" if psutil.WINDOWS else "forkserver"
)
PROCESSES.set_forkserver_preload(
    [
        examine.__module__,
        *("lecturekit.check", "lecturekit.data", "lecturekit.plot", "scipy.stats"),
        *(
            "matplotlib.backends.backend_agg",
            "sympy.physics.units",
            "sympy.tensor.tensor",
        ),
    ]
)


@dataclass(frozen=True)
class Limits:
    """How students' code is run. Another thread sets `cancelled` to abandon it."""

    seconds: float = 30
    gigabytes: float = 2
    confined: bool = True
    cancelled: Event = field(default_factory=Event)


@dataclass
class Watch:
    """Reads an examiner's reports, and keeps an eye on all that it has started."""

    process: psutil.Process
    reports: Connection
    limits: Limits
    next_look: float = 0

    def wait(self, seconds: float) -> Result:
        """Give the next report, or say what had to be ended by force."""
        deadline = time.monotonic() + seconds
        while time.monotonic() < deadline:
            if time.monotonic() > self.next_look and (excess := self._look()):
                return Result(mishap=excess, lost=True)
            if self.reports.poll(SECONDS_BETWEEN_LOOKS):
                try:
                    return self.reports.recv()
                except EOFError:
                    return Result(mishap="crashed Python", lost=True)
        return Result(mishap="ran out of time and would not stop", lost=True)

    def _look(self) -> str:
        self.next_look = time.monotonic() + SECONDS_BETWEEN_LOOKS
        if self.limits.cancelled.is_set():
            raise KeyboardInterrupt
        family = _family(self.process)
        if len(family) > MAX_PROCESSES:
            return f"started over {MAX_PROCESSES} processes"
        if sum(map(_memory, family)) > self.limits.gigabytes * 2**30:
            return f"used over {self.limits.gigabytes:g} GB of memory"
        return ""


def run(cells: list[Cell], assignment: Assignment, limits: Limits) -> Results:
    """Run a notebook, starting again without any step that has to be stopped."""
    steps = plan(cells, assignment.solved)
    late = "was not run, as the notebook had used all its time"
    results = {(step.number, step.hidden): Result(mishap=late) for step in steps}
    remaining = NOTEBOOK_LIMIT * limits.seconds
    while steps and remaining > 0:
        with _examiner(steps, assignment, limits) as watch:
            room = MAX_NOTEBOOK_OUTPUT
            for step in steps:
                started = time.monotonic()
                result = watch.wait(limits.seconds + SECONDS_TO_STOP)
                remaining -= time.monotonic() - started
                room -= sum(len(content) for _, content in result.outputs)
                if room < 0:
                    result.outputs = []
                results[step.number, step.hidden] = result
                if result.lost:
                    result.mishap = result.mishap or "crashed Python"
                    steps = [other for other in steps if other.number != step.number]
                if result.lost or remaining <= 0:
                    break
            else:
                break
    return results


@contextmanager
def _examiner(
    steps: list[Step], assignment: Assignment, limits: Limits
) -> Iterator[Watch]:
    """Start an examiner, and afterwards end it and all that it has started."""
    os.environ.update(ONE_THREAD)
    with TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        folder = Path(scratch).resolve()
        assignment.copy_data(folder / "student")
        assignment.copy_data(folder / "examiner", with_hidden=True)
        reports, theirs = PROCESSES.Pipe(duplex=False)
        arguments = steps, folder, limits.confined, limits.seconds, theirs
        child = PROCESSES.Process(target=examine, args=arguments, daemon=True)
        child.start()
        theirs.close()
        watch = Watch(psutil.Process(child.pid), reports, limits)
        try:
            if fault := watch.wait(SECONDS_TO_START).mishap:
                raise HomeworkError(f"Python could not start: {fault}")
            yield watch
        finally:
            for member in _family(watch.process):
                with suppress(psutil.Error):
                    member.kill()
            child.join()
            reports.close()


def _family(process: psutil.Process) -> list[psutil.Process]:
    with suppress(psutil.Error):
        return [*process.children(recursive=True), process]
    return []


def _memory(process: psutil.Process) -> int:
    with suppress(psutil.Error):
        return process.memory_info().rss
    return 0
