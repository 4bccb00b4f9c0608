"""How the course's tools run notebooks."""

import json
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from pathlib import Path
from threading import Lock
from typing import Any

import psutil
from jupyter_client.manager import AsyncKernelManager
from jupyter_client.provisioning import LocalProvisioner
from nbclient import NotebookClient
from nbformat import NotebookNode

# One thread each, since kernels run side by side.
ONE_THREAD = dict.fromkeys(
    ["MKL_NUM_THREADS", "OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS"], "1"
)
MOST_KERNELS = 8  # Each takes some 300 MB.
CAN_FORK = sys.platform == "linux"  # Windows can't, and on macOS it isn't safe.
_ONE_REQUEST = Lock()


@cache
def fork_server() -> Any:
    """Start the process from which kernels are forked. It ends when this one does."""
    return subprocess.Popen(
        [sys.executable, "-P", Path(__file__).with_name("fork_server.py")],
        env=os.environ | ONE_THREAD,
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        process_group=0,  # Ctrl+C is for us alone.
        text=True,
    )


class ForkedKernel(psutil.Process):
    """A process, with as much of `Popen`'s interface as Jupyter uses."""

    stdin = stdout = stderr = None

    def poll(self) -> int | None:
        """Return None until the process has ended."""
        return None if self.is_running() else 0


class ForkingProvisioner(LocalProvisioner):
    """Gets its kernel from the fork server."""

    async def launch_kernel(self, cmd: list[str], **options: Any) -> Any:
        """Fork a kernel, and say how to connect to it."""
        manager: Any = self.parent
        request = [manager.connection_file, os.path.abspath(options["cwd"])]
        with _ONE_REQUEST:
            print(json.dumps(request), file=fork_server().stdin, flush=True)
            self.process: Any = ForkedKernel(int(fork_server().stdout.readline()))
        return self.connection_info


class KernelManager(AsyncKernelManager):
    """Encrypts a kernel's traffic, since ipykernel warns otherwise, and forks it."""

    def __init__(self, **options: Any) -> None:
        super().__init__(transport_encryption="auto", **options)
        if CAN_FORK:
            spec = self.kernel_spec
            self.provisioner = ForkingProvisioner(parent=self, kernel_spec=spec)


def execute(notebook: NotebookNode, cwd: str, **options: Any) -> None:
    """Run a notebook in a new kernel, and put the outputs in its cells."""
    client = NotebookClient(
        notebook,
        resources={"metadata": {"path": cwd}},
        kernel_name="python3",
        kernel_manager_class=KernelManager,
        record_timing=False,
        # Otherwise printed text arrives in pieces, and the site ends a line after each.
        coalesce_streams=True,
        shutdown_kernel="immediate",
        **options,
    )
    client.execute(env=os.environ | ONE_THREAD)


def side_by_side() -> ThreadPoolExecutor:
    """Make a pool that runs a notebook on each of the computer's cores."""
    return ThreadPoolExecutor(min(os.cpu_count() or 1, MOST_KERNELS))
