"""The command line: ``python -m tools.homework --help``."""

import argparse
import os
import sys
from pathlib import Path

from tools import ROOT
from tools.homework import SAMPLES, HomeworkError
from tools.homework.marking.grade import grade
from tools.homework.publish.download import write_download
from tools.homework.publish.handouts import write_handouts
from tools.homework.reports.formgrader import formgrader


def parse() -> tuple[argparse.Namespace, list[str]]:
    """Read the command line. Options that formgrader doesn't know go to Jupyter."""
    masters = argparse.ArgumentParser(add_help=False)
    usual = os.environ.get("HOMEWORK", SAMPLES)
    masters.add_argument("--masters", type=Path, default=usual)
    marks = argparse.ArgumentParser(add_help=False)
    marks.add_argument("--marks", type=Path, default=ROOT / "marks")

    parser = argparse.ArgumentParser(prog="python -m tools.homework")
    add = parser.add_subparsers(dest="command", required=True).add_parser
    add("handouts", parents=[masters], help="write handouts to _build/homework")
    download = add("download", parents=[masters], help="write the students' zip file")
    download.add_argument("--to", type=Path, required=True)
    marking = add("grade", parents=[masters, marks], help="run and mark submissions")
    marking.add_argument("--submissions", type=Path, default=ROOT / "submissions")
    marking.add_argument("--assignment", help="mark only this one, such as hw1")
    marking.add_argument(
        "--timeout", type=float, default=30, help="seconds a cell may run (default 30)"
    )
    add("formgrader", parents=[marks], help="mark written answers in a browser")

    options, unknown = parser.parse_known_args()
    if unknown and options.command != "formgrader":
        parser.error(f"unrecognised arguments: {' '.join(unknown)}")
    if options.command == "grade" and not options.timeout > 0:
        parser.error("--timeout must be more than 0")
    return options, unknown


def main() -> None:
    """Run one command."""
    options, server_options = parse()
    if options.command == "handouts":
        print(*write_handouts(options.masters, ROOT / "_build" / "homework"), sep="\n")
    elif options.command == "download":
        write_download(options.masters, options.to)
        print(options.to)
    elif options.command == "grade":
        folders = options.masters, options.submissions, options.marks
        grade(*folders, options.assignment, options.timeout)
    else:
        formgrader(options.marks, server_options)


if __name__ == "__main__":
    # A Windows pipe can't carry every student's name.
    sys.stdout.reconfigure(errors="replace")  # type: ignore[union-attr]
    try:
        main()
    except (HomeworkError, OSError) as error:
        sys.exit(str(error))
    except KeyboardInterrupt:
        sys.exit("Stopped. Nothing is lost: run the same command to carry on.")
