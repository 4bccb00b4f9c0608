"""The course's Sphinx extension: what Jupyter Book doesn't do by itself."""

from jupyter_cache.executors import utils as notebook_runner
from sphinx.application import Sphinx

from tools.kernels import execute
from tools.site import equations, freshness, structure


def setup(app: Sphinx) -> dict[str, bool]:
    """Connect each part of the extension to the build."""
    # MyST-NB has no setting for these options, and runs notebooks through this name.
    vars(notebook_runner)["executenb"] = execute
    app.connect("config-inited", freshness.key_cache_to_code)
    # Early, so that the table of contents is read from the rearranged page.
    for step in (
        equations.anchor_equations,
        equations.keep_punctuation,
        structure.caption_figures,
        structure.describe_stills,
    ):
        app.connect("doctree-read", step, priority=100)
    app.connect("doctree-read", structure.fold_sections, priority=120)
    app.connect("env-updated", freshness.follow_outline)
    app.connect("doctree-resolved", equations.lift_numbers)
    return {"parallel_read_safe": True}
