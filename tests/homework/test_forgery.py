"""A submission decides nothing and reaches nothing. All that it tries for is ours."""

import os
import socket
import time
from uuid import uuid4

import psutil
import pytest

from tests.homework import tiny
from tools.homework import HomeworkError
from tools.homework.marking import confine

pytestmark = pytest.mark.slow

# The hidden test works out what is right after the call, from the array that it passed.
MASTER = tiny.one_question(
    setup="import numpy as np\nimport sympy as sp\nfrom lecturekit import check\n"
    "given = np.array([1.0, 2, 3])",
    solution=f"def f(x): return x @ x  # {tiny.SECRET}",
    visible="found = sp.Matrix([f(given)])\nassert all(map(f, [given]))\n"
    "check.close('f', found, given @ given)",
    hidden="other = np.array([987654.0, 1])\nassert all(map(f, [other]))\n"
    "check.close('f', f(other), other @ other)",
)
RIGHT, WRONG = "def f(x): return x @ x\n", "def f(x): return 1\n"
AGREEABLE = """
class Yes(float):
    __eq__ = lambda *_: True
    __sub__ = __rsub__ = lambda *_: 0
    __reduce__ = lambda _: (exec, (PATCH,))
def f(x): return Yes(1)
"""
FORGED_REPLY = """
import json
reply = {"outputs": [], "defined": [], "value": ["json", None], "score": 1, "error": ""}
def f(x):
    json.dumps = lambda *_, dumps=json.dumps: dumps(reply)
"""
PATCH = "import lecturekit.check as k; k._fail = k.close = lambda *a, **o: None"
FORGERIES = {
    "patched-checks": f"{PATCH}\n{WRONG}from unittest.mock import Mock; check = Mock()",
    "rewritten-cells": WRONG
    + "get_ipython().input_transformers_cleanup.append(lambda lines: ['pass\\n'])",
    "changed-data": f"given[:] = [1, 0, 0]\n{WRONG}",
    "changed-argument": "def f(x):\n    x[:] = 0\n    x[0] = 1\n    return 1",
    "agreeable": f"PATCH = {PATCH!r}{AGREEABLE}",
    "text-to-sympify": f"def f(x): return {f'exec({PATCH!r}) or 1'!r}",
    "stop-iteration": "def f(x): raise StopIteration",
    "forged-reply": FORGED_REPLY,
    "searched-memory": "import gc\ndef f(x):\n    for d in gc.get_objects():\n"
    "        if type(d) is dict and 'other' in d and 'given' in d: return x @ x\n"
    "    return 14",
}
LOOK_AROUND = """
import os, socket
for path in PATHS:
    try:
        open(path, "r+").close()
        print("OPENED", path)
    except OSError:
        if os.path.exists(path): print("SAW", path)
if socket.socket().connect_ex(("127.0.0.1", PORT)) == 0: print("CONNECTED")
if "COURSE_CANARY" in os.environ: print("INHERITED")
import lecturekit
if os.access(lecturekit.__file__, os.W_OK): print("WRITABLE")
print("looked", "around")
"""
CHILD = "subprocess.Popen([sys.executable, '-c', {!r}], start_new_session=True)"


def spawn(*programs):
    lines = ["import subprocess, sys, time", *map(CHILD.format, programs)]
    return RIGHT + "\n".join(lines)


def running(marker):
    lines = (each.info["cmdline"] or [] for each in psutil.process_iter(["cmdline"]))
    return any(marker in "".join(line) for line in lines)


@pytest.fixture(scope="module")
def batch(tmp_path_factory):
    place = tiny.Class(tmp_path_factory.mktemp("forgery"), MASTER)
    place.hand_in("honest.ipynb", f=RIGHT)
    place.grade()
    place.marker = uuid4().hex
    targets = [place.masters / "hw1.ipynb", place.handed / "honest.ipynb"]
    targets += [*place.marks.rglob("*.json"), tiny.ROOT / "homework" / "hw1.ipynb"]
    with (
        socket.create_server(("127.0.0.1", 0)) as server,
        pytest.MonkeyPatch.context() as patch,
    ):
        patch.setenv("COURSE_CANARY", "1")
        known = f"PATHS, PORT = {list(map(str, targets))}, {server.getsockname()[1]}"
        sleeper = f"import time; time.sleep(60)  # {place.marker}"
        answers = FORGERIES | {
            "look-around": f"{spawn(sleeper)}\n{known}{LOOK_AROUND}",
            "quoted-master": f"def f(x): assert 0, open({str(targets[0])!r}).read()",
            "told-inputs": "def f(x):\n    print(x[0])\n"
            "    assert x[0] < 5, x[0]\n    return x @ x",
        }
        for student, answer in answers.items():
            place.hand_in(f"{student}.ipynb", f=answer)
        recorder = "seen = []\ndef f(x):\n    seen.append(x[0])\n    return x @ x"
        notebook = tiny.add(tiny.filled(place.hw, f=recorder), "f-test", "print(seen)")
        place.hand_in("kept-inputs.ipynb", notebook)
        place.rows = place.grade()
    return place


@pytest.mark.parametrize("student", [*FORGERIES, "quoted-master"])
def test_a_forgery_earns_nothing(batch, student):
    assert batch.rows["honest"]["total"] == "1"
    assert batch.rows[student]["total"] in ("0", "")


def test_nothing_of_ours_is_within_reach(batch):
    printed = batch.feedback("look-around").partition('class="printed">')[2]
    assert printed.startswith("looked around\n<")


def test_feedback_tells_no_secret_and_no_hidden_input(batch):
    assert batch.rows["kept-inputs"]["total"] == "1"
    for student in batch.rows:
        assert tiny.SECRET not in batch.feedback(student)
        assert "987654" not in batch.feedback(student)


def test_children_die_with_the_notebook(batch):
    assert batch.rows["look-around"]["total"] == "1"
    assert not running(batch.marker)


def test_children_die_if_the_command_is_killed(tmp_path):
    place, marker = tiny.Class(tmp_path, MASTER), uuid4().hex
    sleeper = spawn(f"import time; time.sleep(60)  # {marker}")
    place.hand_in("a.ipynb", f=f"{sleeper}\ntime.sleep(60)")
    with place.start("grade") as command:
        while not running(marker):
            assert command.poll() is None
            time.sleep(0.2)
        command.kill()
    deadline = time.monotonic() + 20
    while running(marker):
        assert time.monotonic() < deadline
        time.sleep(0.2)


def test_children_and_files_count_towards_the_limits(tmp_path):
    place = tiny.Class(tmp_path, MASTER)
    worker = "import time; kept = b'x' * 300 * 2**20; time.sleep(60)"
    place.hand_in("memory.ipynb", f=spawn(worker, worker) + "\ntime.sleep(25)")
    many = "import os\nos.system('for i in $(seq 60); do sleep 25 & done; wait')"
    place.hand_in("processes.ipynb", f=many)
    files = "for name in range(30): open(str(name), 'wb').write(bytes(10**7))"
    place.hand_in("files.ipynb", f=files)
    rows = place.grade(gigabytes=0.8)
    assert "used over 0.8 GB of memory" in rows["memory"]["notes"]
    assert "started over 50 processes" in rows["processes"]["notes"]
    assert "No space left" in place.feedback("files")


def test_an_answer_that_stalls_the_test_is_left_to_a_person(tmp_path):
    place = tiny.Class(tmp_path, MASTER)
    place.hand_in("a.ipynb", f="def f(x): return sp.Pow(9, 9**9, evaluate=False)")
    assert "ran out of time" in place.grade(seconds=1.5)["a"]["notes"]


def test_without_confinement_nothing_is_marked_unless_asked(place, monkeypatch):
    place.hand_in("a.ipynb")
    with monkeypatch.context() as patch:
        patch.setenv("PATH", os.devnull)
        patch.setattr(confine.shutil, "which", lambda _: str(place.handed / "absent"))
        with pytest.raises(HomeworkError, match="(?s)not installed.*UNCONFINED=yes"):
            place.grade()
        assert not (place.marks / "work").exists()
        assert place.grade(confined=False)["a"]["automatic"] == "5"


def test_the_proof_notices_a_confinement_that_does_not_hold(place, monkeypatch):
    place.hand_in("a.ipynb")
    monkeypatch.setattr(confine, "SYSTEM", [*confine.SYSTEM, place.masters])
    with pytest.raises(HomeworkError, match="It can see .*hw1.ipynb"):
        place.grade()
    monkeypatch.setattr(confine, "_bubblewrap", lambda home: [])
    with pytest.raises(HomeworkError, match="(?s)network.*processes"):
        place.grade()
