"""No solution or hidden test of the real masters reaches anything students get."""

import html
import json
import re
import shutil
import subprocess
import sys

import nbformat
import pytest

from tests.homework import tiny
from tests.term import real_course, unzip
from tools import ROOT
from tools.homework.marking.grade import grade
from tools.homework.marking.run import Limits
from tools.homework.publish.download import write_download
from tools.homework.publish.handouts import write_handouts
from tools.homework.publish.masters import read_masters, role

MASTERS = ROOT / "homework"
REGION = re.compile(r"BEGIN (SOLUTION|HIDDEN TESTS)(.*?)END \1", re.DOTALL)
SOURCES = [
    cell.source
    for path in sorted(MASTERS.glob("*.ipynb"))
    for cell in nbformat.read(path, as_version=4).cells
]
REGIONS = [match[2] for source in SOURCES for match in REGION.finditer(source)]


def bare(text):
    """Letters and digits only, so that quoting and layout hide nothing."""
    return re.sub(r"\\n|[\W_]", "", text)


def text_of(name, content):
    text = content.decode(errors="ignore")
    if str(name).endswith(".html"):
        text = html.unescape(re.sub(r"(?s)<script.*?</script>|<[^>]*>", "", text))
    return bare(text)


VISIBLE = bare(" ".join(REGION.sub("", source) for source in SOURCES))
SECRET_LINES = {
    line
    for region in REGIONS
    for line in map(bare, region.splitlines())
    if len(line) >= 20 and line not in VISIBLE
}
# A chapter may teach a line that a solution uses, but not a solution's whole text.
SECRET_PASSAGES = {text for text in map(bare, REGIONS) if len(text) >= 60}
SECRET_PASSAGES |= {"BEGINSOLUTION", "BEGINHIDDENTESTS"}


def leaks(files, secrets):
    assert files
    texts = {name: text_of(name, content) for name, content in files.items()}
    return [(name, s) for name, text in texts.items() for s in secrets if s in text]


def read(folder, pattern):
    return {path: path.read_bytes() for path in folder.glob(pattern) if path.is_file()}


def every_assignment():
    return list(read_masters(MASTERS).values())


def test_the_search_finds_every_secret_in_the_masters_themselves():
    secrets = SECRET_LINES | SECRET_PASSAGES
    assert len(secrets) > 30
    assert {s for _, s in leaks(read(MASTERS, "*.ipynb"), secrets)} == secrets


def test_handouts(tmp_path):
    write_handouts(real_course(), every_assignment(), tmp_path / "out")
    assert not leaks(read(tmp_path, "out/**/*"), SECRET_LINES | SECRET_PASSAGES)


def test_download(tmp_path):
    write_download(real_course(), every_assignment(), tmp_path / "course.zip")
    assert not leaks(unzip((tmp_path / "course.zip").read_bytes()), SECRET_PASSAGES)


@pytest.mark.slow
def test_feedback(marked_samples):
    def secrets_in(pattern):
        files = read(marked_samples, pattern)
        assert files
        return {secret for _, secret in leaks(files, SECRET_LINES | SECRET_PASSAGES)}

    assert secrets_in("marks/feedback/*/*.html") <= secrets_in("handed/*/*.ipynb")


@pytest.mark.slow
def test_feedback_when_every_hidden_test_fails(tmp_path, monkeypatch):
    """Code answers are right, so hidden tests run; each is made to fail at its end."""
    (tmp_path / "masters").mkdir()
    own_work = ""
    for name, assignment in read_masters(MASTERS).items():
        master = nbformat.read(MASTERS / f"{name}.ipynb", as_version=4)
        for cell, solved in zip(assignment.handout.cells, master.cells, strict=True):
            if role(cell) == "answer":
                cell.source = re.sub(r".*(BEGIN|END) SOLUTION", "", solved.source)
                own_work += bare(cell.source)
            elif role(cell) == "test" and (hidden := REGION.search(solved.source)):
                failure = f"assert False, {hidden[2]!r}\n### END HIDDEN"
                solved.source = solved.source.replace("### END HIDDEN", failure)
        tiny.save(assignment.handout, tmp_path / "in" / "a" / f"{name}.ipynb")
        tiny.save(master, tmp_path / "masters" / f"{name}.ipynb")
    monkeypatch.setattr("tools.homework.marking.grade.rehearse", lambda *_: None)
    grade(tmp_path / "masters", tmp_path / "in", tmp_path / "marks", None, Limits())
    pages = read(tmp_path, "marks/feedback/*/*.html")
    assert len(pages) == len(list(MASTERS.glob("*.ipynb")))
    assert all(b"A hidden test" in page for page in pages.values())
    secrets = {s for s in SECRET_LINES | SECRET_PASSAGES if s not in own_work}
    assert not leaks(pages, secrets)


@pytest.mark.slow
def test_wheel(tmp_path):
    # Built from a copy, since a build writes into its source folder.
    clutter = shutil.ignore_patterns(".*", "_build", "build", "marks", "submissions")
    shutil.copytree(ROOT, tmp_path / "source", ignore=clutter)
    build = "pip", "wheel", "--quiet", "--no-deps", "--no-build-isolation", "./source"
    subprocess.run([sys.executable, "-m", *build], cwd=tmp_path, check=True)
    (wheel,) = tmp_path.glob("*.whl")
    files = unzip(wheel.read_bytes())
    assert all(name.startswith("lecturekit") for name in files)
    assert not leaks(files, SECRET_PASSAGES)


@pytest.mark.slow
def test_site(site):
    files = unzip((site / "linear-regression-course.zip").read_bytes())
    for pattern in ("**/*.html", "**/*.ipynb", "_sources/**/*", "sections.js"):
        files |= read(site, pattern)
    assert not leaks(files, SECRET_PASSAGES)

    script = (site / "sections.js").read_text("utf-8")
    index = json.loads(script[script.index("{") : script.rindex("}") + 1])
    assert all(page.startswith("book/") for page in index["pages"])


@pytest.mark.slow
def test_the_site_lists_the_assignments(site):
    page = (site / "book" / "reference" / "homework.html").read_bytes()
    for assignment in read_masters(MASTERS).values():
        assert bare(assignment.title) in text_of("homework.html", page)
