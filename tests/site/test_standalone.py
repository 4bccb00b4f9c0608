"""A chapter or a handout runs by itself, and launch buttons open published copies."""

import json
import os
import re
import subprocess
import sys
import zipfile
from dataclasses import replace
from urllib.parse import parse_qs, urlsplit

import nbformat
import pytest

from tests.homework import tiny
from tests.term import real_course
from tools import ROOT
from tools.course import load
from tools.homework.marking.restore import restore
from tools.homework.marking.submissions import read_cells
from tools.homework.publish.download import FOLDER
from tools.homework.publish.handouts import write_handouts
from tools.homework.publish.masters import read_masters
from tools.published import page_text
from tools.site.buttons import BRANCH, launch_links
from tools.standalone import is_install_cell, standalone

SITE, GITHUB = "https://example.org/course", "https://github.com/example/course"
CHAPTER = "book/patterns/01-residuals"
COLAB = ["numpy==2.0.2", "pandas==2.2.2", "sympy==1.13.3", "scipy==1.14.1"]


def alone(prose, code="import lecturekit", **addresses):
    cells = [nbformat.v4.new_markdown_cell(prose), nbformat.v4.new_code_cell(code)]
    text = nbformat.writes(nbformat.v4.new_notebook(cells=cells))
    course = real_course(**{"site": "", "repository": ""} | addresses)
    notebook = nbformat.reads(standalone(text, CHAPTER, course), 4)
    nbformat.validate(notebook)
    return [cell.source for cell in notebook.cells]


def test_links_lead_to_the_site():
    others = "[here](#top) [elsewhere](https://example.com/read.md)"
    prose = f"[one](02-next.ipynb#a.md) [two](../reference/api.md) {others}"
    assert alone(prose, site=SITE)[0] == (
        f"[one]({SITE}/book/patterns/02-next.html#a.md) "
        f"[two]({SITE}/book/reference/api.html) {others}"
    )


def test_lecturekit_comes_only_from_the_courses_addresses():
    code = "import lecturekit\nimport statsmodels.api as sm"
    assert alone("", code, site=SITE, repository=GITHUB)[1].splitlines()[-2:] == [
        f'install_if_missing("lecturekit", "{SITE}/lecturekit.zip", "git+{GITHUB}")',
        'install_if_missing("statsmodels", "statsmodels")',
    ]


def test_with_no_address_the_cell_says_what_to_do(monkeypatch):
    cell = alone("")[1]
    exec(cell, {})
    monkeypatch.setattr("importlib.util.find_spec", lambda name: None)
    with pytest.raises(ImportError, match=r"lecturekit is missing.* Setup"):
        exec(cell, {})


def test_marking_sees_neither_the_added_cell_nor_the_new_links(tmp_path):
    master = tiny.master()
    master.cells[0].source += " See [the primer](../book/primer.ipynb#vectors)."
    tiny.cell(master, "setup").source = "import lecturekit"
    tiny.save(master, tmp_path / "hw1.ipynb")
    hw = read_masters(tmp_path)["hw1"]
    (path,) = write_handouts(real_course(site=SITE), [hw], tmp_path / "out")
    title, added, *_ = nbformat.read(path, 4).cells
    assert f"{SITE}/book/primer.html#vectors" in title.source
    assert is_install_cell(added.source)
    assert not is_install_cell(added.source + "\nmy_work = 1")
    restored = restore(read_cells(path), hw.cells)
    assert [cell.source for cell in restored] == [cell.source for cell in hw.cells]


@pytest.mark.parametrize(
    ("repository", "site", "hub", "services"),
    [
        ("", SITE, "https://hub.example.org", []),
        (GITHUB, "", "", ["Binder"]),
        (GITHUB, SITE, "https://hub.example.org", ["Colab", "Binder", "JupyterHub"]),
        ("https://example.org/git", SITE, "https://hub.example.org", ["JupyterHub"]),
    ],
)
def test_only_services_that_can_work_are_offered(repository, site, hub, services):
    links = launch_links(
        real_course(site=site, jupyterhub=hub), repository, "a b.ipynb"
    )
    assert list(links) == services
    assert all(BRANCH in link and " " not in link for link in links.values())
    if hub and repository == GITHUB:
        query = parse_qs(urlsplit(links["JupyterHub"]).query)
        assert query["urlpath"] == ["lab/tree/course/a b.ipynb"]


@pytest.mark.skipif(os.name == "nt", reason="needs bash")
def test_the_launch_branch_holds_only_what_the_site_publishes(tmp_path):
    def git(*arguments):
        return subprocess.check_output(["git", *arguments], cwd=tmp_path, text=True)

    remote, site = str(tmp_path / "remote"), tmp_path / "_build/html"
    git("init", "-q")
    git("init", "-q", "--bare", remote)
    (tmp_path / "master.ipynb").touch()
    git("add", "master.ipynb")
    (site / "_sources/book").mkdir(parents=True)
    for file in ("book/first.ipynb", "book/second.ipynb"):
        (site / "_sources" / file).write_text("by itself")
        with zipfile.ZipFile(site / f"{FOLDER}.zip", "w") as download:
            download.writestr(f"{FOLDER}/{file}", "among the others")
        push = ["bash", ROOT / ".github/push-notebooks", remote]
        subprocess.run(push, cwd=tmp_path, check=True)
        files = git("-C", remote, "ls-tree", "-r", "--name-only", BRANCH)
        assert files.split() == [file, "runtime.txt"]
        assert git("-C", remote, "show", f"{BRANCH}:{file}") == "by itself"
    assert git("-C", remote, "rev-list", "--count", BRANCH) == "2\n"
    assert git("ls-files") == "master.ipynb\n"


@pytest.mark.slow
def test_every_link_of_a_downloaded_chapter_lands(site):
    course = replace(load(), site=SITE)
    links = set()
    for name, page in course.pages.items():
        if course.publishes(name) and page.file.endswith(".ipynb"):
            text = standalone(page_text(course, name), name, course)
            links.update(re.findall(rf"\({SITE}/([^#)]+)#([^)]+)\)", text))
    assert links
    for file, anchor in links:
        assert f'id="{anchor}"' in (site / file).read_text("utf-8"), (file, anchor)


def download(page):
    page.get_by_role("button", name="Download this page").click()
    with page.expect_download() as saving:
        page.locator(".btn-download-source-button").click()
    assert saving.value.suggested_filename == "01-residuals.ipynb"
    return saving.value.path().read_text("utf-8")


@pytest.mark.slow
def test_the_button_saves_a_notebook_from_a_folder(visit):
    page = visit(f"{CHAPTER}.html")
    first = download(page)
    assert is_install_cell(json.loads(first)["cells"][1]["source"])
    page.mouse.click(600, 600)
    assert download(page) == first


@pytest.mark.slow
@pytest.mark.skipif(sys.version_info >= (3, 13), reason="NumPy 2.0 has no wheel")
@pytest.mark.skipif(bool(load().site), reason="it would install from the real site")
def test_a_chapter_runs_in_a_bare_jupyter_with_older_libraries(visit, served, tmp_path):
    text = download(visit(f"{CHAPTER}.html", root=served))
    assert f"]({served}book/" in text
    (tmp_path / "chapter.ipynb").write_text(text, "utf-8")
    scripts = tmp_path / ".venv" / ("Scripts" if os.name == "nt" else "bin")
    bare = {key: value for key, value in os.environ.items() if key != "PYTHONPATH"}
    bare["PATH"] = f"{scripts}{os.pathsep}{bare['PATH']}"
    uv = [sys.executable, "-m", "uv", "--quiet"]
    kernel = ["ipykernel", "nbclient", "matplotlib==3.9.4", *COLAB]
    for command in (
        [*uv, "venv", "--seed", "--python", sys.executable],
        [*uv, "pip", "install", "--python", ".venv", *kernel],
        [scripts / "jupyter", "execute", "--inplace", "chapter.ipynb"],
    ):
        subprocess.run(command, cwd=tmp_path, env=bare, check=True)
    added = nbformat.read(tmp_path / "chapter.ipynb", 4).cells[1]
    assert added.outputs[0].text.startswith(f"Installing lecturekit from {served}")
    freeze = [*uv, "pip", "freeze", "--python", scripts.parent]
    assert set(COLAB) < set(subprocess.check_output(freeze, text=True).split())
