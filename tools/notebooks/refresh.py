"""Rerun notebooks and store their outputs.

Run `python -m tools.notebooks.refresh [NOTEBOOK ...]`. With no arguments it reruns
the whole book and the homework masters.
"""

import sys
import time
from pathlib import Path

import nbformat
from nbclient.exceptions import CellExecutionError, CellTimeoutError, DeadKernelError
from nbformat import NotebookNode

from tools import ROOT
from tools.notebooks.kernels import execute, side_by_side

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
    execute(notebook, cwd=str(path.parent))
    notebook.metadata.update(nbformat.from_dict(KERNEL))
    for cell in notebook.cells:
        fold(cell)
    path.write_text(nbformat.writes(notebook) + "\n", encoding="utf-8", newline="\n")


def _refresh_and_report(path: Path) -> bool:
    start = time.perf_counter()
    try:
        refresh(path)
    except (CellExecutionError, CellTimeoutError, DeadKernelError) as error:
        print(f"{path} failed, and is as it was. {error}", file=sys.stderr)
        return False
    print(f"{time.perf_counter() - start:5.1f} s  {path.name}", flush=True)
    return True


def main() -> None:
    """Refresh the notebooks named on the command line, and say how long each took."""
    paths = [Path(name) for name in sys.argv[1:]] or notebooks("book", "homework")
    with side_by_side() as pool:
        results = zip(paths, pool.map(_refresh_and_report, paths), strict=True)
        failed = [path.name for path, succeeded in results if not succeeded]
    if failed:
        sys.exit(f"Not refreshed: {', '.join(failed)}")


if __name__ == "__main__":
    main()
