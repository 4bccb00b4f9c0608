"""Pack the one file that students download."""

import re
import zipfile
from pathlib import Path
from tempfile import TemporaryDirectory

from tools import ROOT
from tools.homework import HomeworkError
from tools.homework.publish.handouts import write_handouts
from tools.homework.publish.listing import fill_in_assignments
from tools.homework.publish.markers import MARKERS
from tools.homework.publish.masters import Assignment

FOLDER = "linear-regression-course"
# Pinned as the course pins them, so that students compute what the chapters show.
PACKAGES = "jupyterlab|jupyterlab-myst|matplotlib|numpy|pandas|scipy|statsmodels|sympy"
# Students have no compiler, and the newest releases may have no wheel for an Intel Mac.
WHEELS_ONLY = "--only-binary :all:\n"


def write_download(assignments: list[Assignment], target: Path) -> None:
    """Write a zip file of the chapters, some handouts and lecturekit."""
    pins = re.findall(
        rf"^(?:{PACKAGES})==.*\n",
        (ROOT / "requirements.txt").read_text("utf-8"),
        re.MULTILINE,
    )
    readme = Path(__file__).with_name("student-readme.md")
    contents = {
        "README.md": readme.read_bytes(),
        "requirements.txt": "".join([WHEELS_ONLY, "-e .\n", *pins]).encode(),
        **{
            path.name: path.read_bytes()
            for path in [ROOT / "pyproject.toml", *ROOT.glob("LICEN[CS]E*")]
        },
        **_read_tree(ROOT / "lecturekit"),
    }
    for name, content in _read_tree(ROOT / "book").items():
        if any(marker.encode() in content for marker in MARKERS):
            raise HomeworkError(f"{name} is a master. Move it out of book/.")
        if name.endswith(".md"):
            content = fill_in_assignments(content.decode(), assignments).encode()
        contents[name] = content
    with TemporaryDirectory() as scratch:
        write_handouts(assignments, Path(scratch, "homework"))
        contents |= _read_tree(Path(scratch, "homework"))

    target.parent.mkdir(parents=True, exist_ok=True)
    with zipfile.ZipFile(target, "w") as archive:
        for name, content in contents.items():
            # A bare ZipInfo has a fixed date, so equal contents give an equal file.
            entry = zipfile.ZipInfo(f"{FOLDER}/{name}")
            entry.external_attr = 0o100644 << 16
            archive.writestr(entry, content, zipfile.ZIP_DEFLATED)


def _read_tree(folder: Path) -> dict[str, bytes]:
    """Read a folder's files, without hidden ones and caches."""
    names = {p.relative_to(folder.parent).as_posix(): p for p in folder.rglob("*")}
    return {
        name: path.read_bytes()
        for name, path in sorted(names.items())
        if path.is_file() and not re.search(r"/(\.|__pycache__/|_build/)", name)
    }
