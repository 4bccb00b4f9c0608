"""Pack the one file that students download."""

import re
import zipfile
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory

from tools import ROOT
from tools.course import Course
from tools.homework import HomeworkError
from tools.homework.publish.handouts import write_handouts
from tools.homework.publish.listing import fill_in_assignments
from tools.homework.publish.markers import MARKERS
from tools.homework.publish.masters import Assignment
from tools.published import page_text

FOLDER = "linear-regression-course"
# Pinned as the course pins them, so that students compute what the chapters show.
PACKAGES = "jupyterlab|jupyterlab-myst|matplotlib|numpy|pandas|scipy|statsmodels|sympy"
# Students have no compiler, and the newest releases may have no wheel for an Intel Mac.
WHEELS_ONLY = "--only-binary :all:\n"


def write_download(course: Course, assignments: list[Assignment], target: Path) -> None:
    """Write a zip file of the published pages, some handouts and lecturekit.

    It has no folder `homework`, so unpacking it can never replace a student's work.
    `get-homework.ipynb` fills that folder from `handouts.zip`.
    """
    pins = re.findall(
        rf"^(?:{PACKAGES})==.*\n",
        (ROOT / "requirements.txt").read_text("utf-8"),
        re.MULTILINE,
    )
    readme = Path(__file__).with_name("student-readme.md").read_text("utf-8")
    copied = [
        Path(__file__).with_name("get-homework.ipynb"),
        ROOT / "pyproject.toml",
        *ROOT.glob("LICEN[CS]E*"),
    ]
    with TemporaryDirectory() as scratch:
        write_handouts(course, assignments, Path(scratch, "homework"))
        handouts = _zipped(_read_tree(Path(scratch, "homework")))
    contents = {
        "README.md": f"# {course.title}\n\n{readme}".encode(),
        "requirements.txt": "".join([WHEELS_ONLY, "-e .\n", *pins]).encode(),
        "handouts.zip": handouts,
        **{path.name: path.read_bytes() for path in copied},
        **_read_tree(ROOT / "lecturekit"),
        **_read_book(course, assignments),
    }
    target.parent.mkdir(parents=True, exist_ok=True)
    target.write_bytes(_zipped(contents, f"{FOLDER}/"))


def write_package(target: Path) -> None:
    """Write a zip file of lecturekit alone, which pip can install."""
    settings = {"pyproject.toml": (ROOT / "pyproject.toml").read_bytes()}
    target.write_bytes(_zipped(settings | _read_tree(ROOT / "lecturekit"), "package/"))


def _read_book(course: Course, assignments: list[Assignment]) -> dict[str, bytes]:
    """Read the published pages, and the files beside them that they name."""
    files = _read_tree(ROOT / "book")
    for file, content in files.items():
        if any(marker.encode() in content for marker in MARKERS):
            raise HomeworkError(f"{file} is a master. Move it out of book/.")
    pages = {
        page.file: fill_in_assignments(page_text(course, name), assignments)
        for name, page in course.pages.items()
        if course.publishes(name)
    }
    whole = "".join(pages.values())
    return {file: text.encode() for file, text in pages.items()} | {
        file: content
        for file, content in files.items()
        if not file.endswith((".ipynb", ".md")) and Path(file).name in whole
    }


def _zipped(contents: dict[str, bytes], folder: str = "") -> bytes:
    packed = BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for name, content in contents.items():
            # A bare ZipInfo has a fixed date, so equal contents give an equal file.
            entry = zipfile.ZipInfo(folder + name)
            entry.external_attr = 0o100644 << 16
            archive.writestr(entry, content, zipfile.ZIP_DEFLATED)
    return packed.getvalue()


def _read_tree(folder: Path) -> dict[str, bytes]:
    """Read a folder's files, without hidden ones and caches."""
    names = {p.relative_to(folder.parent).as_posix(): p for p in folder.rglob("*")}
    return {
        name: path.read_bytes()
        for name, path in sorted(names.items())
        if path.is_file() and not re.search(r"/(\.|__pycache__/|_build/)", name)
    }
