"""Import the chapters' libraries once, and fork a kernel for each line of input.

Importing takes about as long as running a chapter. lecturekit is left to each kernel.
"""

import gc
import json
import os
import signal
import sys
from importlib import import_module

LIBRARIES = ["sympy", "scipy.stats", "pandas", "matplotlib.pyplot"]


def serve() -> None:
    """Answer each connection file and folder with the process ID of a new kernel."""
    os.environ["JPY_PARENT_PID"] = str(os.getpid())  # Kernels end when this does.
    os.environ.setdefault("MPLBACKEND", "module://matplotlib_inline.backend_inline")
    from ipykernel.kernelapp import launch_new_instance

    for library in LIBRARIES:
        import_module(library)
    gc.freeze()
    signal.signal(signal.SIGCHLD, signal.SIG_IGN)  # Leave no zombie processes.
    for line in sys.stdin:
        if kernel := os.fork():
            print(kernel, flush=True)
            continue
        signal.signal(signal.SIGCHLD, signal.SIG_DFL)
        # What a kernel reads or prints must stay out of this dialogue.
        os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
        os.dup2(2, 1)
        connection_file, folder = json.loads(line)
        os.chdir(folder)
        launch_new_instance(["-f", connection_file])
        return


if __name__ == "__main__":
    serve()
