import os
import subprocess
import sys
import zipfile

import pytest

from tests.homework import tiny
from tools import ROOT
from tools.homework import SAMPLES, HomeworkError
from tools.homework.publish.download import FOLDER, write_download
from tools.homework.publish.handouts import read_published
from tools.homework.publish.masters import read_masters


def test_every_sample_is_published():
    assert [each.name for each in read_published(SAMPLES)] == list(
        read_masters(SAMPLES)
    )


def test_nothing_is_published_until_it_is_listed(tmp_path):
    tiny.save(tiny.master(), tmp_path / "midterm.ipynb")
    with pytest.raises(HomeworkError, match="Say which assignments are public"):
        read_published(tmp_path)
    (tmp_path / "publish.txt").write_text("mid-term")
    with pytest.raises(HomeworkError, match="lists mid-term, which has no master"):
        read_published(tmp_path)


def test_the_download_has_the_listed_masters_and_their_data_only(tmp_path):
    masters = tmp_path / "masters"
    (masters / "data").mkdir(parents=True)
    for name, title in [("quiz", "A private quiz"), ("midterm", "The aardvark exam")]:
        master = tiny.master(title)
        tiny.cell(master, "setup").source = f"open('data/{name}.csv')"
        tiny.save(master, masters / f"{name}.ipynb")
        (masters / "data" / f"{name}.csv").write_text(title)
    (masters / "publish.txt").write_text("quiz")
    write_download(read_published(masters), tmp_path / "course.zip")
    with zipfile.ZipFile(tmp_path / "course.zip") as archive:
        files = {
            name.removeprefix(f"{FOLDER}/"): archive.read(name)
            for name in archive.namelist()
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
        write_download([], tmp_path / "course.zip")


@pytest.mark.slow
def test_the_download_installs_and_runs_away_from_the_repository(tmp_path):
    write_download(read_published(SAMPLES), tmp_path / "course.zip")
    with zipfile.ZipFile(tmp_path / "course.zip") as archive:
        archive.extractall(tmp_path / "Téléchargements 2")
    course = tmp_path / "Téléchargements 2" / FOLDER
    scripts = tmp_path / "venv" / ("Scripts" if os.name == "nt" else "bin")
    subprocess.run([sys.executable, "-m", "venv", scripts.parent], check=True)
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
    # A handout runs as far as its first unanswered question.
    result = python("-m jupyter execute homework/hw1.ipynb")
    assert "NotImplementedError" in result.stderr.strip().splitlines()[-1]
