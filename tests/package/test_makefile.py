"""How make prepares .venv, for a project of two tiny packages to keep it quick."""

import os
import shutil
import subprocess
import sys

import pytest

from tools import ROOT

pytestmark = [
    pytest.mark.slow,
    pytest.mark.skipif(
        os.name == "nt" or not shutil.which("make"), reason="needs make"
    ),
]


@pytest.fixture
def course(tmp_path):
    folder = tmp_path / "my course"
    folder.mkdir()
    shutil.copy(ROOT / "Makefile", folder)
    shutil.copy(ROOT / "requirements.txt", folder)
    (folder / "pyproject.toml").write_text(
        '[project]\nname = "tiny"\nversion = "1"\n'
        '[dependency-groups]\nsite = ["docutils", "jedi"]\nlab = ["six"]\n'
    )
    return folder


def install(folder, python=sys.executable):
    command = ["make", ".venv/ready-site", f'PYTHON="{python}"']
    return subprocess.run(command, cwd=folder, capture_output=True, encoding="utf-8")


@pytest.mark.parametrize("version", [(3, 10, 13), (3, 16, 0)])
def test_another_python_is_refused_before_it_makes_an_environment(course, version):
    old = course / "old-python"
    old.write_text(
        f'#!/bin/sh\nexec "{sys.executable}" -c '
        f'"import sys; sys.version_info = {version}; $2"\n'
    )
    old.chmod(0o755)
    run = install(course, old)
    assert run.returncode and "needs Python 3.11 to 3.15" in run.stderr
    assert not (course / ".venv").exists()


def test_a_command_installs_its_own_pins_once_unless_the_folder_moves(course):
    assert "Installing" in install(course).stdout
    assert "Installing" not in install(course).stdout
    moved = course.rename(course.with_name("renamed"))
    assert install(moved).returncode == 0
    freeze = [moved / ".venv/bin/pip", "freeze", "--exclude-editable"]
    installed = subprocess.check_output(freeze, encoding="utf-8").split()
    assert [pin.partition("==")[0] for pin in installed] == ["docutils", "uv"]
    assert set(installed) < set((ROOT / "requirements.txt").read_text().split())
