"""The command line: ``python -m tools.homework --help``."""

import argparse
import os
import sqlite3
import sys
from pathlib import Path

from tools import ROOT
from tools.course import CourseError, load
from tools.homework import SAMPLES, HomeworkError
from tools.homework.marking.grade import grade
from tools.homework.marking.rehearse import rehearse_all
from tools.homework.marking.run import Limits
from tools.homework.publish.download import write_download
from tools.homework.publish.handouts import empty_folder, read_published, write_handouts
from tools.homework.publish.masters import read_masters
from tools.homework.reports.export import export
from tools.homework.reports.formgrader import formgrader


def parse(arguments: list[str] | None) -> argparse.Namespace:
    """Read the command line."""
    masters = argparse.ArgumentParser(add_help=False)
    usual = os.environ.get("HOMEWORK", SAMPLES)
    masters.add_argument("--masters", type=Path, default=usual)
    marks = argparse.ArgumentParser(add_help=False)
    marks.add_argument("--marks", type=Path, default=ROOT / "marks")

    parser = argparse.ArgumentParser(prog="python -m tools.homework")
    add = parser.add_subparsers(dest="command", required=True).add_parser
    handouts = add("handouts", parents=[masters], help="write the handouts")
    handouts.set_defaults(to=ROOT / "_build" / "homework")
    download = add("download", parents=[masters], help="write the students' zip file")
    download.add_argument("--to", type=Path, required=True)
    marking = add("grade", parents=[masters, marks], help="run and mark submissions")
    marking.add_argument("--submissions", type=Path, default=ROOT / "submissions")
    marking.add_argument("--assignment", help="mark only this one, such as hw1")
    marking.add_argument(
        "--timeout", type=float, default=30, help="seconds a cell may run (default 30)"
    )
    marking.add_argument(
        "--unconfined",
        action="store_true",
        help="run students' code as you, with access to your files and the network",
    )
    server = add("formgrader", parents=[marks], help="mark by hand, in a browser")
    server.add_argument("--port", type=int, default=0, help="default: any that is free")
    server.add_argument(
        "--no-browser", action="store_true", help="only print the address"
    )
    sending = add("export", parents=[marks], help="fill in Canvas's or Moodle's sheet")
    sending.add_argument("--roster", type=Path, help="the sheet that you downloaded")
    sending.add_argument("--assignment", help="needed if several have been marked")
    sending.add_argument("--column", default="", help="Canvas's title or number for it")
    sending.add_argument("--markers", type=Path, help="holds others' marks folders")

    options = parser.parse_args(arguments)
    if options.command == "grade" and not 0 < options.timeout < 10**6:
        parser.error("--timeout must be a number of seconds, more than 0")
    return options


def main(arguments: list[str] | None = None) -> None:
    """Run one command."""
    options = parse(arguments)
    if options.command == "handouts":
        empty_folder(options.to, options.masters)
        course = load()
        if course.week is None:
            assignments = list(read_masters(options.masters).values())
        else:
            assignments = read_published(options.masters, course)
        paths = write_handouts(course, rehearse_all(assignments), options.to)
        print("\n".join(map(str, paths)) or "No assignment is set by that week.")
    elif options.command == "download":
        course = load()
        assignments = rehearse_all(read_published(options.masters, course))
        write_download(course, assignments, options.to)
        print(options.to)
    elif options.command == "grade":
        limits = Limits(options.timeout, confined=not options.unconfined)
        folders = options.masters, options.submissions, options.marks
        grade(*folders, options.assignment, limits)
    elif options.command == "export":
        sources = options.marks, options.markers
        export(*sources, options.assignment, options.roster, options.column)
    else:
        formgrader(options.marks, options.port, not options.no_browser)


if __name__ == "__main__":
    # A Windows pipe can't carry every student's name.
    sys.stdout.reconfigure(errors="replace")  # type: ignore[union-attr]
    try:
        main()
    except (HomeworkError, CourseError, OSError) as error:
        sys.exit(str(error))
    except sqlite3.Error as error:
        sys.exit(f"The marks folder can't be used: {error}.")
    except KeyboardInterrupt:
        sys.exit("Stopped. Nothing is lost: run the same command to carry on.")
