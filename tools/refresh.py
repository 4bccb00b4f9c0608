"""Rerun notebooks and store their outputs: `python -m tools.refresh [NOTEBOOK ...]`.

With no arguments it reruns the whole book and the homework masters.
"""

import sys
import time
from pathlib import Path

import nbformat
from nbformat import NotebookNode

from tools import ROOT
from tools.kernels import execute

FOLD = "#### "  # A heading of this level folds away what follows it.

# No Python version here: it would change with whoever ran the notebook last.
KERNEL = {
    "kernelspec": {"display_name": "Python 3", "language": "python", "name": "python3"},
    "language_info": {"name": "python", "pygments_lexer": "ipython3"},
}


def notebooks(*folders: str) -> list[Path]:
    """List the notebooks under folders of the repository, without editors' copies."""
    found = (path for name in folders for path in (ROOT / name).rglob("*.ipynb"))
    return sorted(path for path in found if ".ipynb_checkpoints" not in path.parts)


def fold(cell: NotebookNode) -> None:
    """Have JupyterLab fold away what the site folds."""
    if cell.cell_type == "markdown" and cell.source.startswith(FOLD):
        cell.metadata["jp-MarkdownHeadingCollapsed"] = True
    if "hide-input" in cell.metadata.get("tags", []):
        cell.metadata["jupyter"] = {"source_hidden": True}


def refresh(path: Path) -> None:
    """Run one notebook in a new kernel, and save it only if every cell succeeds."""
    notebook = nbformat.read(path, as_version=4)
    execute(notebook, cwd=str(path.parent), kernel_name="python3", record_timing=False)
    notebook.metadata.update(nbformat.from_dict(KERNEL))
    for cell in notebook.cells:
        fold(cell)
    path.write_text(nbformat.writes(notebook) + "\n", encoding="utf-8", newline="\n")


def main() -> None:
    """Refresh the notebooks named on the command line, and say how long each took."""
    for path in map(Path, sys.argv[1:] or notebooks("book", "homework")):
        start = time.perf_counter()
        refresh(path)
        print(f"{time.perf_counter() - start:5.1f} s  {path.name}", flush=True)


if __name__ == "__main__":
    main()
