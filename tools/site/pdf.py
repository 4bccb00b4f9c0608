"""Typeset the whole course as one book: `python -m tools.site.pdf`."""

import os
import re
import shutil
import subprocess
import sys

from jupyter_book.sphinx import build_sphinx

from tools import ROOT

FOLDER = ROOT / "_build" / "latex"
PDF = FOLDER / "linear-regression.pdf"
LOG = PDF.with_suffix(".log")

# A program or a TeX file that shows whether each of Debian's packages is there.
PROGRAMS = {"xelatex": "texlive-xetex", "latexmk": "latexmk"}
TEX_FILES = {
    "tcolorbox.sty": "texlive-latex-extra",
    "pzdr.tfm": "texlive-fonts-recommended",
    "FreeSerif.otf": "fonts-freefont-otf",
}

# What LaTeX only notes in its log, though a reader would see it on the page.
FAULT = re.compile(
    r"^(?:Missing character: "
    r"|Overfull \\[hv]box \((?![01]\.)"  # Under 2 pt doesn't show.
    r"|LaTeX Warning: (?:Hyper r|R)eference "
    r"|Package course Warning: ).*",
    re.MULTILINE,
)
ERROR = re.compile(r"^! (?:.*\n){1,8}", re.MULTILINE)


def _tex_finds(name: str) -> bool:
    search = shutil.which("kpsewhich")
    return bool(search and subprocess.run([search, name], capture_output=True).stdout)


def require_tex() -> None:
    """Stop, and say what to install, unless everything that the book needs is here."""
    missing = [name for name in PROGRAMS if not shutil.which(name)]
    missing += [name for name in TEX_FILES if not _tex_finds(name)]
    if missing:
        packages = " ".join((PROGRAMS | TEX_FILES)[name] for name in missing)
        sys.exit(
            f"The PDF needs {', '.join(missing)}. On Debian or Ubuntu, run\n\n"
            f"    sudo apt-get install {packages}\n\n"
            "On macOS install MacTeX, and on Windows the full TeX Live."
        )


def write_latex() -> None:
    """Turn the course into LaTeX, running only the notebooks that aren't cached."""
    failed = build_sphinx(
        ROOT,
        FOLDER,
        builder="latex",
        # Not the site's doctrees: after a change to lecturekit, the site would find
        # them up to date, and keep its old pages.
        doctreedir=FOLDER / ".doctrees",
        noconfig=True,
        path_config=ROOT / "_config.yml",
        confoverrides={
            "external_toc_path": (ROOT / "_toc.yml").as_posix(),
            "latex_individualpages": False,
        },
        warningiserror=True,
        quiet=True,
    )
    if failed:
        sys.exit("The course didn't build; the cause is above.")


def typeset() -> None:
    """Run XeLaTeX until the page numbers settle."""
    # -g tries again after a failure, which latexmk would otherwise only repeat.
    options = ["-norc", "-xelatex", "-g", "-halt-on-error", "-interaction=nonstopmode"]
    run = subprocess.run(
        ["latexmk", *options, PDF.stem],
        cwd=FOLDER,
        env=os.environ | {"max_print_line": "1000"},  # One line for each message.
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
        errors="replace",
    )
    if run.returncode:
        error = ERROR.search(run.stdout)
        cause = error[0] if error else run.stdout[-2000:]
        sys.exit(f"{cause}\nLaTeX stopped. Its full log is {LOG}")


def faults(log: str) -> list[str]:
    """List a LaTeX log's missing glyphs, overfull lines and broken links."""
    return FAULT.findall(log)


def main() -> None:
    """Build the PDF, and say where it is and whether anything in it is amiss."""
    require_tex()
    print("Reading the chapters...", flush=True)
    write_latex()
    print("Typesetting...", flush=True)
    typeset()
    print(f"The book is {PDF}")
    if found := faults(LOG.read_text(encoding="utf-8", errors="replace")):
        sys.exit(
            "\n".join([f"It has faults. Line numbers are {PDF.stem}.tex's.", *found])
        )


if __name__ == "__main__":
    main()
