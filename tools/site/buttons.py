"""Make the buttons that download a page, or open it on Colab, Binder or a hub."""

import json
import os
from dataclasses import replace
from html import escape
from pathlib import Path
from posixpath import basename
from typing import Any
from urllib.parse import quote, urlencode

from docutils import nodes
from sphinx.application import Sphinx

from tools.course import Course
from tools.published import page_text
from tools.standalone import standalone

BRANCH = "notebooks"  # .github/push-notebooks puts the published copies there.
GITHUB = "https://github.com/"
THIS_SITE = "address-of-this-site:"
# Opened from a folder, a page can load a script, but can't fetch or download a file.
LOAD = "document.head.appendChild(document.createElement('script')).src = {}"
SAVE = """{{
  const site = new URL({root}, location).href.slice(0, -1);
  const forMarkdown = site.replaceAll("(", "%28").replaceAll(")", "%29");
  const text = {text}.replaceAll({blank}, () => forMarkdown);
  const file = new Blob([text], {{ type: "application/octet-stream" }});
  const link = {{ href: URL.createObjectURL(file), download: {name} }};
  Object.assign(document.createElement("a"), link).click();
}}"""


def offer_source(
    app: Sphinx, name: str, template: str, page: dict[str, Any], tree: object
) -> None:
    """Write a page's published source, and a script by which its button saves it."""
    if name not in app.env.found_docs:
        return
    course, file = app.config.course, page["sourcename"]
    plain = saved = page_text(course, name, Path(app.srcdir))
    if file.endswith(".ipynb"):
        # If course.yml names no site, the browser knows where the page came from.
        saved = standalone(plain, name, replace(course, site=course.site or THIS_SITE))
        plain = standalone(plain, name, course)
    root = "./" + "../" * name.count("/")
    values = {"root": root, "text": saved, "blank": THIS_SITE, "name": basename(file)}
    script = SAVE.format_map({key: json.dumps(each) for key, each in values.items()})
    for ending, text in [("", plain), (".js", script)]:
        path = Path(app.outdir, "_sources", file + ending)
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(text.encode())
    for group in page["header_buttons"]:
        for button in group.get("buttons", []):
            if button["label"] == "download-source-button":
                address = json.dumps(quote(button.pop("url") + ".js"))
                button.update(
                    type="javascript", javascript=escape(LOAD.format(address))
                )


def keep_markdown_anchors(app: Sphinx, doctree: nodes.document, name: str) -> None:
    """Let a notebook's link to `#cooks-distance` land on Sphinx's `cook-s-distance`."""
    for section in doctree.findall(nodes.section):
        slug = section.get("slug")
        if slug and slug not in doctree.ids and app.builder.format == "html":
            section["ids"].append(slug)


def launch_links(course: Course, repository: str, file: str) -> dict[str, str]:
    """Link to each service that can open a notebook from a public repository."""
    links = {}
    if repository.startswith(GITHUB):
        project = repository.removeprefix(GITHUB)
        # Colab takes the one file, which gets lecturekit from the site.
        if course.site:
            path = quote(f"{project}/blob/{BRANCH}/{file}")
            links["Colab"] = f"https://colab.research.google.com/github/{path}"
        query = urlencode({"urlpath": f"lab/tree/{file}"})
        links["Binder"] = f"https://mybinder.org/v2/gh/{project}/{BRANCH}?{query}"
    if repository and course.jupyterhub:
        path = f"lab/tree/{basename(repository)}/{file}"
        query = urlencode({"repo": repository, "branch": BRANCH, "urlpath": path})
        hub = course.jupyterhub.removesuffix("/hub")
        links["JupyterHub"] = f"{hub}/hub/user-redirect/git-pull?{query}"
    return links


def offer_launch(
    app: Sphinx, name: str, template: str, page: dict[str, Any], tree: object
) -> None:
    """Add a menu of the services that can run a chapter."""
    if page.get("page_source_suffix") != ".ipynb":
        return
    links = launch_links(app.config.course, app.config.launch_from, page["sourcename"])
    buttons = [
        {"type": "link", "text": service, "url": escape(address)}
        for service, address in links.items()
    ]
    if buttons:
        menu = {"type": "group", "tooltip": "Run this page", "icon": "fas fa-rocket"}
        page["header_buttons"].insert(0, menu | {"label": "launch", "buttons": buttons})


def setup(app: Sphinx) -> dict[str, bool]:
    """Connect each step to the build."""
    repository = os.environ.get("LAUNCH_FROM", "").rstrip("/").removesuffix(".git")
    app.add_config_value("launch_from", repository, "html")
    app.connect("doctree-resolved", keep_markdown_anchors)
    for step in (offer_source, offer_launch):
        app.connect("html-page-context", step, priority=600)  # After the theme's.
    return {"parallel_read_safe": True}
