"""Keep results of older code, and pages of an older outline, off the site.

Jupyter Book reruns a notebook only when its cells change. Naming the cache after
`lecturekit` and the installed libraries reruns every notebook when those change too.
"""

import hashlib
import re
import shutil
from importlib.metadata import distributions
from pathlib import Path

from packaging.utils import canonicalize_name
from sphinx.application import Sphinx
from sphinx.config import Config
from sphinx.environment import BuildEnvironment

from tools.digest import digest


def fingerprint(root: Path) -> str:
    """Digest the package's code and data, and the version of every library."""
    installed = {
        f"{canonicalize_name(each.name)}=={each.version}" for each in distributions()
    }
    # Counting the pins too, nothing changes when another command installs its own.
    pins = re.findall(r"(?m)^\S+==\S+", (root / "requirements.txt").read_text("utf-8"))
    versions = sorted(installed.union(pins))
    inputs = f"{digest(root / 'lecturekit')} {versions}"
    return hashlib.sha256(inputs.encode()).hexdigest()[:16]


def key_cache_to_code(app: Sphinx, config: Config) -> None:
    """Point the build at the cache for today's code, and delete the others."""
    caches = Path(app.outdir).parent / ".executed"
    current = caches / fingerprint(Path(app.srcdir))
    for outdated in set(caches.glob("*")) - {current}:
        shutil.rmtree(outdated)
    config.nb_execution_cache_path = str(current)


def follow_outline(app: Sphinx, env: BuildEnvironment) -> set[str]:
    """Write the site afresh when its pages, their titles or the release change.

    Sphinx would leave a removed page in place, and old sidebars on unedited pages.
    """
    titles = {name: title.astext() for name, title in env.titles.items()}
    outline = titles, repr(sorted(env.toctree_includes.items())), app.config.course
    if app.builder.format != "html" or outline == vars(env).get("outline"):
        return set()
    vars(env)["outline"] = outline
    for path in Path(app.outdir).glob("[!.]*"):
        if path.is_file():
            path.unlink()
        elif path.name != "_static":
            shutil.rmtree(path)
    return env.found_docs


def executed_notebook(app: Sphinx, docname: str) -> Path:
    """Return where MyST-NB keeps a page's notebook, with the outputs of this build."""
    return Path(vars(app.env)["mystnb_config"].output_folder, f"{docname}.ipynb")
