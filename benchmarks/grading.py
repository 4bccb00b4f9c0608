"""Time the marking of a class, beside plain ``nbgrader autograde``.

Run it with ``python -m benchmarks.grading``. Every submission holds the master's own
answers, so every test runs to its end. The goal is sixty in five minutes on two cores.
"""

import argparse
import csv
import os
import shutil
import subprocess
import sys
import sysconfig
import time
from copy import deepcopy
from pathlib import Path
from tempfile import TemporaryDirectory

import nbformat

from tools import ROOT
from tools.homework import SAMPLES
from tools.homework.publish.masters import read_masters, role


def write_submissions(folder: Path, name: str, count: int) -> None:
    """Write solved handouts, in the layout that nbgrader needs."""
    notebook = deepcopy(read_masters(SAMPLES)[name].handout)
    master = nbformat.read(SAMPLES / f"{name}.ipynb", as_version=4)
    for cell, solved in zip(notebook.cells, master.cells, strict=True):
        if role(cell) in ("answer", "written"):
            cell.source = solved.source
    for number in range(1, count + 1):
        path = folder / f"student-{number:02}" / name / f"{name}.ipynb"
        path.parent.mkdir(parents=True)
        nbformat.write(notebook, path)


def seconds_to_run(*arguments: str | Path, folder: Path) -> float:
    """Time a Python module as a new process."""
    path = sysconfig.get_path("scripts") + os.pathsep + os.environ["PATH"]
    start = time.perf_counter()
    subprocess.run(
        [sys.executable, "-m", *arguments],
        cwd=folder,
        env={**os.environ, "PATH": path},
        check=True,
        capture_output=True,
    )
    return time.perf_counter() - start


def time_ours(folder: Path, name: str, count: int) -> tuple[float, float]:
    """Time a first run and a repeat, CSV and feedback included."""
    write_submissions(folder / "submissions", name, count)
    places = "--submissions", folder / "submissions", "--marks", folder / "marks"
    command = "tools.homework", "grade", "--masters", SAMPLES, *places
    first, again = (seconds_to_run(*command, folder=ROOT) for _ in range(2))
    with open(folder / "marks" / "marks.csv", encoding="utf-8-sig") as file:
        rows = list(csv.DictReader(file))
    full = [row for row in rows if row["automatic"] == row["automatic out of"] != ""]
    if len(full) != count:
        sys.exit(f"Only {len(full)} of {count} right submissions earned full marks.")
    return first, again


def time_nbgrader(folder: Path, name: str, count: int) -> float:
    """Time nbgrader's autograde step alone."""
    write_submissions(folder / "submitted", name, count)
    (folder / "source" / name).mkdir(parents=True)
    shutil.copy(SAMPLES / f"{name}.ipynb", folder / "source" / name)
    seconds_to_run("nbgrader", "generate_assignment", name, folder=folder)
    return seconds_to_run("nbgrader", "autograde", name, folder=folder)


def main(arguments: list[str] | None = None) -> None:
    """Print the timings as a Markdown table."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--assignment", default="hw1")
    parser.add_argument("--students", type=int, default=60)
    parser.add_argument("--peer-students", type=int, default=6)
    options = parser.parse_args(arguments)
    name, count, few = options.assignment, options.students, options.peer_students
    with TemporaryDirectory() as scratch:
        first, again = time_ours(Path(scratch, "ours"), name, count)
        peer = time_nbgrader(Path(scratch, "peer"), name, few)
    print(f"| {name} on {os.cpu_count()} cores | Submissions | Seconds | Each |")
    print("|---|---:|---:|---:|")
    for label, number, seconds in (
        ("`make grade`", count, first),
        ("`make grade` again, nothing changed", count, again),
        ("`nbgrader autograde`, with no feedback or CSV", few, peer),
    ):
        print(f"| {label} | {number} | {seconds:.0f} | {seconds / number:.2f} |")


if __name__ == "__main__":
    main()
