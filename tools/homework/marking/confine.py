"""Start a Python that sees its own folder, its libraries, and nothing else of ours.

bubblewrap gives it new Linux namespaces: a file system built from the paths below, no
network, and a process tree of its own, all of which dies with it.
"""

import os
import shutil
import socket
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import matplotlib

from tools import ROOT
from tools.homework import HomeworkError

SCRATCH_BYTES = 200 * 10**6
SYSTEM = [
    "/usr",
    "/bin",
    "/lib",
    "/lib64",
    "/etc/alternatives",
    "/etc/ld.so.cache",
    "/etc/fonts",
]
OURS = [
    "lecturekit",
    "tools/__init__.py",
    "tools/homework/__init__.py",
    "tools/homework/cells.py",
    "tools/homework/marking/__init__.py",
    "tools/homework/marking/bridge",
]
# One thread each, since several notebooks are marked at once.
ONE_THREAD = {"OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1"}
PROBE = """
import os, socket, sys
port, *files = sys.argv[1:]
for file in filter(os.path.exists, files):
    print("It can see", file)
if socket.socket().connect_ex(("127.0.0.1", int(port))) == 0:
    print("It can reach this computer's network.")
if os.getppid() != 1:
    print("It shares this computer's processes.")
if os.access(sys.prefix, os.W_OK):
    print("It can change Python.")
"""
CURE = (
    "Nothing was marked. Confinement needs Linux (on Windows, WSL 2) with bubblewrap "
    "0.8 or later: sudo apt install bubblewrap. docs/confinement.md says what to do if "
    "the system forbids it. To run students' code as you, with access to your files, "
    "the masters and the network: make grade UNCONFINED=yes, or add --unconfined."
)


def start_python(arguments: list[str], home: Path, confined: bool) -> subprocess.Popen:
    """Start Python, with pipes, in a folder that holds only what it may read."""
    # Without its list of fonts, Matplotlib would spend seconds making another.
    (home / ".matplotlib").mkdir()
    for fonts in Path(matplotlib.get_cachedir()).glob("fontlist-*.json"):
        shutil.copy(fonts, home / ".matplotlib")
    environment = {
        **ONE_THREAD,
        "HOME": str(home),
        "IPYTHONDIR": str(home / ".ipython"),
        "LANG": "C.UTF-8",
        "MPLBACKEND": "module://matplotlib_inline.backend_inline",
        "MPLCONFIGDIR": str(home / ".matplotlib"),
        "NBGRADER_EXECUTION": "autograde",
        "PATH": os.pathsep.join([str(Path(sys.executable).parent), os.defpath]),
        # A "%pip install" left over from Colab must neither wait nor install.
        "PIP_DRY_RUN": "1",
        "PIP_NO_INDEX": "1",
        "PYTHONHASHSEED": "0",
        "PYTHONPATH": str(ROOT),
    }
    command = [*(_bubblewrap(home) if confined else []), sys.executable, *arguments]
    pipes: dict[str, Any] = dict.fromkeys(
        ["stdin", "stdout", "stderr"], subprocess.PIPE
    )
    environment = environment if confined else os.environ | environment
    return subprocess.Popen(command, cwd=home, env=environment, **pipes)


def _bubblewrap(home: Path) -> list[str]:
    command = [shutil.which("bwrap") or "bwrap", "--die-with-parent", "--new-session"]
    command += ["--unshare-all", "--unshare-user", "--disable-userns"]
    command += ["--cap-drop", "ALL", "--dev", "/dev"]
    for folder in ("/tmp", "/dev/shm", str(home)):
        command += ["--size", str(SCRATCH_BYTES), "--tmpfs", folder]
    python = [sys.prefix, sys.base_prefix, Path(sys.executable).resolve().parent.parent]
    given = [*home.glob("data"), *home.glob(".matplotlib/*")]
    for path in dict.fromkeys([*SYSTEM, *python, *(ROOT / p for p in OURS), *given]):
        command += ["--ro-bind-try", str(path), str(path)]
    return [*command, "--remount-ro", "/dev", "--remount-ro", "/", "--chdir", str(home)]


def prove_confinement(private: list[Path]) -> None:
    """Try to get out, on this computer, and stop unless every way is closed."""
    with (
        TemporaryDirectory() as home,
        TemporaryDirectory() as elsewhere,
        socket.create_server(("127.0.0.1", 0)) as listener,
    ):
        paths = [str(path.resolve()) for path in [Path(elsewhere), *private]]
        arguments = ["-c", PROBE, str(listener.getsockname()[1]), *paths]
        try:
            probe = start_python(arguments, Path(home), confined=True)
            found = b"".join(probe.communicate()).decode(errors="replace").strip()
            failed = bool(found or probe.returncode)
        except FileNotFoundError:
            found, failed = "bubblewrap (bwrap) is not installed.", True
    if failed:
        raise HomeworkError(f"Students' code can't be confined here. {found}\n{CURE}")
