"""Run students' code in a kernel and a folder of its own, within limits.

nbgrader's runner gives up at a dead kernel, and keeps all output until a cell ends.
This guards against accidents. It is no sandbox.
"""

import os
import shutil
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path
from queue import Empty
from subprocess import DEVNULL
from tempfile import TemporaryDirectory
from threading import Event

import psutil
from jupyter_client import KernelManager
from jupyter_client.kernelspec import KernelSpecManager
from nbformat import NotebookNode, v4

MAX_GIGABYTES = 2
MAX_CELL_OUTPUT = 3_000_000  # characters, figures included
SECONDS_TO_STOP = 3
# HTML and JavaScript would run in the marker's browser.
KEPT_FORMATS = ("text/plain", "text/latex", "image/png", "image/jpeg")
SETTINGS = {
    "MPLBACKEND": "module://matplotlib_inline.backend_inline",
    "NBGRADER_EXECUTION": "autograde",
    "OMP_NUM_THREADS": "1",
    "OPENBLAS_NUM_THREADS": "1",
    "PYTHONHASHSEED": "0",
    # A "%pip install" left over from Colab must not change what others are marked with.
    "PIP_DRY_RUN": "1",
    "PIP_NO_INDEX": "1",
}
# IPython keeps a copy of all that a cell prints, and undoes changes to the streams when
# the cell ends. So this has to be run in a cell before the limits are set.
STOP_RECORDING = """
import contextlib, IPython
IPython.get_ipython()._tee = lambda channel: contextlib.nullcontext()
"""


class KernelLost(Exception):
    """The kernel died, or had to be killed. The message says what the cell did."""


@dataclass
class Outcome:
    """What running some code came to: its outputs, and the error that ended it."""

    outputs: list[NotebookNode] = field(default_factory=list)
    error: str = ""
    message: str = ""


@dataclass
class Kernel:
    """A running kernel.

    Attributes
    ----------
    manager : KernelManager
        Has started it.
    cancelled : Event
        Set by another thread to abandon the work.
    """

    manager: KernelManager
    cancelled: Event

    def __post_init__(self) -> None:
        self.client = self.manager.client()
        self.process = psutil.Process(self.manager.provisioner.pid)  # type: ignore[union-attr]

    def run(self, code: str, seconds: float) -> Outcome:
        """Run code, and interrupt it with the error ``Timeout`` if it is too slow."""
        request = self.client.execute(
            code, store_history=False, allow_stdin=False, stop_on_error=False
        )
        outcome = Outcome()
        if not self._collect(request, outcome, seconds):
            self.manager.interrupt_kernel()
            if not self._collect(request, outcome, SECONDS_TO_STOP):
                raise KernelLost("ran out of time and would not stop")
            outcome.error = "Timeout"
            return outcome
        # The reply tells of an error even if the notebook has turned tracebacks off.
        reply = self.client.get_shell_msg(timeout=60)
        while reply["parent_header"]["msg_id"] != request:
            reply = self.client.get_shell_msg(timeout=60)
        if reply["content"]["status"] != "ok":
            outcome.error = reply["content"].get("ename") or "an error"
            outcome.message = reply["content"].get("evalue", "")
        return outcome

    def _collect(self, request: str, outcome: Outcome, seconds: float) -> bool:
        """Gather outputs for a while, and say whether the code finished."""
        deadline, size = time.monotonic() + seconds, 0
        while time.monotonic() < deadline:
            self._check_health()
            try:
                message = self.client.get_iopub_msg(timeout=0.1)
            except Empty:
                continue
            kind, content = message["msg_type"], message["content"]
            if message["parent_header"].get("msg_id") != request:
                continue
            if kind == "status" and content["execution_state"] == "idle":
                return True
            if "data" in content:
                data = content["data"]
                content["data"] = {k: data[k] for k in KEPT_FORMATS if k in data}
                content["metadata"] = {}
            if kind in ("stream", "display_data", "execute_result", "error"):
                size += len(str(content))
                if size <= MAX_CELL_OUTPUT:
                    outcome.outputs.append(v4.output_from_msg(message))
        return False

    def _check_health(self) -> None:
        if self.cancelled.is_set():
            raise KeyboardInterrupt
        if not self.manager.is_alive():
            raise KernelLost("crashed the kernel")
        with suppress(psutil.Error):
            # On Windows a virtual environment's Python is a child of its launcher.
            family = [
                self.process,
                *(self.process.children() if psutil.WINDOWS else []),
            ]
            if sum(p.memory_info().rss for p in family) > MAX_GIGABYTES * 2**30:
                raise KernelLost(f"used over {MAX_GIGABYTES} GB of memory")


@contextmanager
def fresh_kernel(data: Path, cancelled: Event) -> Iterator[Kernel]:
    """Start this Python as a kernel, in a new folder with a copy of `data`."""
    with ExitStack() as stack:
        home = Path(stack.enter_context(TemporaryDirectory(ignore_cleanup_errors=True)))
        work = home / "work"
        work.mkdir()
        if data.is_dir():
            shutil.copytree(data, work / "data")
        # With no folders to search, Jupyter offers only the Python that is running.
        manager = KernelManager(
            kernel_spec_manager=KernelSpecManager(kernel_dirs=[]),
            transport_encryption="auto",
        )
        manager.start_kernel(
            cwd=str(work),
            env={**os.environ, **SETTINGS, "IPYTHONDIR": str(home / "ipython")},
            extra_arguments=["--HistoryManager.enabled=False"],
            stdout=DEVNULL,
            stderr=DEVNULL,
        )
        stack.callback(manager.shutdown_kernel, now=True)
        kernel = Kernel(manager, cancelled)
        kernel.client.start_channels(hb=False)
        stack.callback(kernel.client.stop_channels)
        kernel.client.wait_for_ready(timeout=120)
        start = Path(__file__).with_name("kernel_start.py").read_text("utf-8")
        for code in (STOP_RECORDING, start):
            if failure := kernel.run(f"exec({code!r}, {{}})", seconds=60).error:
                raise RuntimeError(f"the kernel's start-up failed with {failure}")
        yield kernel
