"""The course's Sphinx extension: what Jupyter Book doesn't do by itself."""

from sphinx.application import Sphinx

from tools.notebooks import kernels
from tools.site import equations, freshness, running, structure


def setup(app: Sphinx) -> dict[str, bool]:
    """Connect each part of the extension to the build."""
    if kernels.CAN_FORK:
        kernels.fork_server()  # It gets ready on another core while Sphinx does.
    app.connect("config-inited", freshness.key_cache_to_code)
    app.connect("env-before-read-docs", running.fill_cache)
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
