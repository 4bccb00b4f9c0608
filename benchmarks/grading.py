"""Time the marking of a class, beside plain ``nbgrader autograde``.

Run it with ``python -m benchmarks.grading``. Every submission holds the master's own
answers, so every test runs to its end. The goal is 180 in four minutes on two cores.
"""

import argparse
import csv
import os
import shutil
import sys
import sysconfig
import time
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory, TemporaryFile
from typing import NamedTuple

import nbformat
import psutil

from tools import ROOT
from tools.homework import SAMPLES
from tools.homework.cells import ANSWERS
from tools.homework.publish.masters import read_masters


class Cost(NamedTuple):
    """The time that a command took, and the most memory that all its processes held."""

    seconds: float
    megabytes: float


def write_submissions(folder: Path, name: str, count: int) -> None:
    """Write solved handouts, in the layout that nbgrader needs."""
    assignment = read_masters(SAMPLES)[name]
    notebook = assignment.handout
    for cell, solved in zip(notebook.cells, assignment.solved, strict=True):
        if solved.role in ANSWERS:
            cell.source = solved.source
    for number in range(1, count + 1):
        path = folder / f"student-{number:03}" / name / f"{name}.ipynb"
        path.parent.mkdir(parents=True)
        nbformat.write(notebook, path)


def measure(*arguments: str | Path, folder: Path) -> Cost:
    """Run a Python module as a new process, and watch it and its descendants."""
    path = sysconfig.get_path("scripts") + os.pathsep + os.environ["PATH"]
    start, peak = time.perf_counter(), 0
    with TemporaryFile() as log:
        process = psutil.Popen(
            [sys.executable, "-m", *arguments],
            cwd=folder,
            env={**os.environ, "PATH": path},
            stdout=log,
            stderr=log,
        )
        while process.poll() is None:
            with suppress(psutil.Error):
                family = [process, *process.children(recursive=True)]
                peak = max(peak, sum(each.memory_info().rss for each in family))
            time.sleep(0.5)
        log.seek(0)
        if process.returncode:
            sys.exit(log.read().decode())
    return Cost(time.perf_counter() - start, peak / 10**6)


def time_ours(folder: Path, name: str, count: int) -> tuple[Cost, Cost]:
    """Time a first run and a repeat, confined, CSV and feedback included."""
    write_submissions(folder / "submissions", name, count)
    places = "--submissions", folder / "submissions", "--marks", folder / "marks"
    command = "tools.homework", "grade", "--masters", SAMPLES, *places
    first, again = (measure(*command, folder=ROOT) for _ in range(2))
    with open(folder / "marks" / "marks.csv", encoding="utf-8-sig") as file:
        rows = list(csv.DictReader(file))
    full = [row for row in rows if row["automatic"] == row["automatic out of"] != ""]
    if len(full) != count:
        sys.exit(f"Only {len(full)} of {count} right submissions earned full marks.")
    return first, again


def time_nbgrader(folder: Path, name: str, count: int) -> Cost:
    """Time nbgrader's autograde step alone."""
    write_submissions(folder / "submitted", name, count)
    (folder / "source" / name).mkdir(parents=True)
    shutil.copy(SAMPLES / f"{name}.ipynb", folder / "source" / name)
    measure("nbgrader", "generate_assignment", name, folder=folder)
    return measure("nbgrader", "autograde", name, folder=folder)


def main(arguments: list[str] | None = None) -> None:
    """Print the timings as a Markdown table."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--assignment", default="hw1")
    parser.add_argument("--students", type=int, default=180)
    parser.add_argument("--peer-students", type=int, default=18)
    options = parser.parse_args(arguments)
    name, count, few = options.assignment, options.students, options.peer_students
    with TemporaryDirectory() as scratch:
        first, again = time_ours(Path(scratch, "ours"), name, count)
        small, _ = time_ours(Path(scratch, "few"), name, few)
        peer = time_nbgrader(Path(scratch, "peer"), name, few)
    print(f"| {name} on {os.cpu_count()} cores | Submissions | Seconds | Each | MB |")
    print("|---|---:|---:|---:|---:|")
    for label, number, (seconds, megabytes) in (
        ("`make grade`", count, first),
        ("`make grade` again, nothing changed", count, again),
        ("`make grade`", few, small),
        ("`nbgrader autograde`, with no feedback or CSV", few, peer),
    ):
        each = seconds / number
        print(f"| {label} | {number} | {seconds:.0f} | {each:.2f} | {megabytes:.0f} |")


if __name__ == "__main__":
    main()
