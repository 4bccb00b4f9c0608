"""List what is wrong with pages: `python -m tools.notebooks.check NOTEBOOK ...`."""

import sys
from pathlib import Path

import nbformat

from tools.notebooks.conventions import faults

if __name__ == "__main__":
    found = [
        f"{path.name}: {fault}"
        for path in map(Path, sys.argv[1:])
        for fault in faults(nbformat.read(path, 4), path)
    ]
    sys.exit("\n".join(found) or 0)
