"""Run the chapters side by side, so that MyST-NB finds each one in its cache."""

import sys
from pathlib import Path

import nbformat
from jupyter_cache import get_cache
from jupyter_cache.base import CacheBundleIn
from nbclient.exceptions import CellExecutionError, CellTimeoutError, DeadKernelError
from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment

from tools.notebooks.kernels import execute, side_by_side
from tools.published import page_text


def fill_cache(app: Sphinx, env: BuildEnvironment, docnames: list[str]) -> None:
    """Run each published notebook whose code has changed, and stop if one fails."""
    course, root = app.config.course, Path(app.srcdir)
    cache = get_cache(app.config.nb_execution_cache_path)
    waiting = []
    for name in docnames:
        path = Path(env.doc2path(name))
        if path.suffix == ".ipynb":
            notebook = nbformat.reads(page_text(course, name, root), as_version=4)
            try:
                cache.match_cache_notebook(notebook)
            except KeyError:
                waiting.append(CacheBundleIn(notebook, str(path)))

    def run(bundle: CacheBundleIn) -> CacheBundleIn:
        folder, timeout = str(Path(bundle.uri).parent), app.config.nb_execution_timeout
        try:
            execute(bundle.nb, folder, timeout=timeout)
        except (CellExecutionError, CellTimeoutError, DeadKernelError) as error:
            sys.exit(f"{error}\nThe build stopped at this cell of {bundle.uri}")
        return bundle

    with side_by_side() as pool:
        for bundle in pool.map(run, waiting):
            cache.cache_notebook_bundle(bundle, check_validity=False, overwrite=True)
