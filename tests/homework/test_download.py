import os
import subprocess
import sys
import zipfile

import nbformat
import pytest

from tests.homework import tiny
from tests.term import real_course, unzip
from tools import ROOT
from tools.homework import SAMPLES, HomeworkError
from tools.homework.publish.download import FOLDER, write_download
from tools.homework.publish.handouts import read_published
from tools.homework.publish.masters import read_masters


def test_a_week_cannot_set_what_has_no_master(tmp_path):
    tiny.save(tiny.master(), tmp_path / "midterm.ipynb")
    assert read_published(tmp_path, real_course()) == []
    with pytest.raises(HomeworkError, match=r"week 1 sets 'mid-term', .* are midterm"):
        read_published(tmp_path, real_course("mid-term"))


def test_a_later_download_leaves_begun_homework_alone(tmp_path, monkeypatch):
    tiny.course(tmp_path / "masters")
    homework = tmp_path / FOLDER / "homework"

    def take_download(week):
        course = real_course("hw1", "hw2", week=week)
        assignments = read_published(tmp_path / "masters", course)
        write_download(course, assignments, tmp_path / "course.zip")
        with zipfile.ZipFile(tmp_path / "course.zip") as archive:
            archive.extractall(tmp_path)
        monkeypatch.chdir(homework.parent)
        exec(nbformat.read("get-homework.ipynb", 4).cells[-1].source)
        return sorted(path.name for path in homework.iterdir())

    assert take_download(1) == ["hw1.ipynb"]
    (homework / "hw1.ipynb").write_text("an evening's work")
    assert take_download(2) == ["hw1.ipynb", "hw2.ipynb"]
    assert (homework / "hw1.ipynb").read_text() == "an evening's work"


def test_the_download_has_the_listed_masters_and_their_data_only(tmp_path):
    masters = tmp_path / "masters"
    (masters / "data").mkdir(parents=True)
    for name, title in [("quiz", "A private quiz"), ("midterm", "The aardvark exam")]:
        master = tiny.master(title)
        tiny.cell(master, "setup").source = f"open('data/{name}.csv')"
        tiny.save(master, masters / f"{name}.ipynb")
        (masters / "data" / f"{name}.csv").write_text(title)
    course = real_course("quiz")
    write_download(course, read_published(masters, course), tmp_path / "course.zip")
    files = {
        name.removeprefix(f"{FOLDER}/"): content
        for name, content in unzip((tmp_path / "course.zip").read_bytes()).items()
    }
    assert [name for name in files if name.startswith("homework/")] == [
        "homework/data/quiz.csv",
        "homework/quiz.ipynb",
    ]
    assert not [name for name, content in files.items() if b"aardvark" in content]
    assert tiny.SECRET.encode() not in files["homework/quiz.ipynb"]
    assert b"A private quiz" in files["book/reference/homework.md"]
    chapters = ROOT.glob("book/[a-z]*/[0-9]*.ipynb")
    assert {path.relative_to(ROOT).as_posix() for path in chapters} < set(files)
    assert not [name for name in files if "pycache" in name or "checkpoint" in name]
    wanted = files["requirements.txt"].decode()
    assert "jupyterlab==" in wanted and "jupyterlab-myst==" in wanted
    assert "statsmodels==" in wanted
    assert "--only-binary :all:" in wanted.splitlines()
    assert "nbgrader" not in wanted and "jupyter-book" not in wanted


def test_a_master_left_among_the_chapters_is_refused(tmp_path, monkeypatch):
    monkeypatch.setattr("tools.homework.publish.download.ROOT", tmp_path)
    (tmp_path / "requirements.txt").touch()
    (tmp_path / "pyproject.toml").touch()
    tiny.course(tmp_path / "book" / "private")
    with pytest.raises(HomeworkError, match="Move it out of book/"):
        write_download(real_course(), [], tmp_path / "course.zip")


@pytest.mark.slow
def test_the_download_installs_and_runs_away_from_the_repository(tmp_path):
    write_download(
        real_course(), list(read_masters(SAMPLES).values()), tmp_path / "course.zip"
    )
    with zipfile.ZipFile(tmp_path / "course.zip") as archive:
        archive.extractall(tmp_path / "Téléchargements 2")
    course = tmp_path / "Téléchargements 2" / FOLDER
    scripts = tmp_path / "venv" / ("Scripts" if os.name == "nt" else "bin")
    # pip would spend most of a minute on the pinned packages, so uv puts them there.
    uv = [sys.executable, "-m", "uv", "--quiet"]
    seed = ["venv", "--seed", "--python", sys.executable, scripts.parent]
    subprocess.run([*uv, *seed], check=True)
    pins = (course / "requirements.txt").read_bytes().replace(b"-e .\n", b"")
    fetch = ["pip", "install", "--python", scripts.parent, "-r", "-"]
    subprocess.run([*uv, *fetch], input=pins, check=True)
    # As if activated, and with nothing that leads back to this checkout.
    environment = {k: v for k, v in os.environ.items() if k != "PYTHONPATH"}
    environment["PATH"] = f"{scripts}{os.pathsep}{environment['PATH']}"

    def python(arguments, folder=course):
        return subprocess.run(
            [scripts / "python", *arguments.split()],
            cwd=folder,
            env=environment,
            capture_output=True,
            encoding="utf-8",
        )

    install = "-m pip install -r requirements.txt"
    assert f"python {install}\n" in (course / "README.md").read_text("utf-8")
    result = python(install)
    assert result.returncode == 0, result.stderr
    assert "jupyterlab-myst" in python("-m jupyter labextension list").stderr
    assert "No module named" in python("-m nbgrader").stderr
    where = python("-c print(__import__('lecturekit').__file__)", tmp_path).stdout
    assert FOLDER in where

    result = python("-m jupyter execute book/patterns/01-residuals.ipynb")
    assert result.returncode == 0, result.stderr
    assert python("-m jupyter execute get-homework.ipynb").returncode == 0
    # A handout runs as far as its first unanswered question.
    result = python("-m jupyter execute homework/hw1.ipynb")
    assert "NotImplementedError" in result.stderr.strip().splitlines()[-1]
