"""Time a fresh clone's way to the site, and a chapter's way to a slow phone.

Run `python -m benchmarks.book`. It works on clones of the last commit and of the first
release, and needs make and `chromium` on the PATH.
"""

import gzip
import os
import shutil
import subprocess
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from io import BytesIO
from pathlib import Path
from statistics import mean, median
from tempfile import TemporaryDirectory

import nbformat
from playwright.sync_api import Browser, sync_playwright

from tools import ROOT
from tools.notebooks.refresh import refresh

FIRST_RELEASE = "3431d16"
CHAPTER = Path("book/patterns/02-projection.ipynb")
# Jupyter Book's defaults, with MathJax local so that it can be counted.
STOCK = """only_build_toc_files: true
execute: {execute_notebooks: "off"}
sphinx: {extra_extensions: [sphinx-mathjax-offline]}
"""
SLOW_NETWORK = {
    "offline": False,
    "latency": 150,
    "downloadThroughput": 1.6e6 / 8,
    "uploadThroughput": 1.6e6 / 8,
}
# Resolves to the time at which every formula is typeset, in its own font, on screen.
MATHS_IS_SHOWN = """async () => {
  const frame = () => new Promise(requestAnimationFrame);
  const isTypeset = (formula) => formula.querySelector('mjx-container');
  const fonts = () => [...document.fonts].filter(font => font.family.includes('MJX'));
  while (document.readyState == 'loading'
      || ![...document.querySelectorAll('article .math')].every(isTypeset)
      || !fonts().some(font => font.status == 'loaded')
      || fonts().some(font => font.status == 'loading')) await frame();
  await frame();
  return performance.now() / 1000;
}"""
FIRST_PAINT = (
    "performance.getEntriesByName('first-contentful-paint')[0].startTime / 1000"
)
MEGABYTES = """performance.getEntries()
  .reduce((total, each) => total + (each.transferSize ?? 0), 0) / 1e6"""


class GzipHandler(SimpleHTTPRequestHandler):
    """Serves files compressed, over kept-alive connections, as GitHub Pages does."""

    protocol_version = "HTTP/1.1"

    def send_head(self) -> BytesIO:
        """Send the headers, and return the body."""
        path = Path(self.translate_path(self.path))
        body = gzip.compress(path.read_bytes() if path.is_file() else b"", 6)
        self.send_response(200 if path.is_file() else 404)
        self.send_header("Content-Type", self.guess_type(path))
        self.send_header("Content-Encoding", "gzip")
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        return BytesIO(body)

    def log_message(self, *_: object) -> None:
        """Say nothing."""


@contextmanager
def served(folder: Path) -> Iterator[str]:
    """Yield the address of the chapter on a built site."""
    handler = partial(GzipHandler, directory=str(folder / "_build/html"))
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/{CHAPTER.with_suffix('.html')}"
        server.shutdown()


def seconds(work: Callable[[], object]) -> float:
    """Return how long a call takes."""
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def run(folder: Path, *command: str | Path) -> None:
    """Run a command as someone who has never installed a package would."""
    no_cache = os.environ | {"PIP_NO_CACHE_DIR": "1", "UV_NO_CACHE": "1"}
    no_cache.pop("PYTHONPATH", None)
    subprocess.run(command, cwd=folder, env=no_cache, check=True, capture_output=True)


def build(folder: Path, commit: str) -> dict[str, str]:
    """Clone a commit, and time its first build and the one after an edit."""
    run(ROOT, "git", "clone", ROOT, folder)
    run(folder, "git", "checkout", commit)
    fresh = seconds(partial(run, folder, "make", "site"))
    notebook = nbformat.read(folder / CHAPTER, as_version=4)
    first_code = next(cell for cell in notebook.cells if cell.cell_type == "code")
    first_code.source += "\nedited = True"
    nbformat.write(notebook, folder / CHAPTER)
    edited = seconds(partial(run, folder, "make", "site"))
    chapters = len(list(folder.glob("book/*/[0-9]*.ipynb")))
    return {
        "Fresh clone to site": f"{fresh:.0f} s",
        "The same, for each chapter": f"{fresh / chapters:.1f} s",
        "Site, after a chapter's code is edited": f"{edited:.1f} s",
    }


def on_a_slow_phone(browser: Browser, address: str) -> tuple[float, float, float]:
    """Return the seconds to first paint and to typeset maths, and the MB loaded."""
    page = browser.new_page(viewport={"width": 390, "height": 850})
    page.route(lambda url: "127.0.0.1" not in url, lambda outside: outside.abort())
    tools = page.context.new_cdp_session(page)
    tools.send("Network.enable")
    tools.send("Network.emulateNetworkConditions", SLOW_NETWORK)
    tools.send("Emulation.setCPUThrottlingRate", {"rate": 4})
    page.goto(address, wait_until="commit")
    maths = page.evaluate(MATHS_IS_SHOWN)
    page.wait_for_load_state("networkidle")
    figures = page.evaluate(FIRST_PAINT), maths, page.evaluate(MEGABYTES)
    page.close()
    return figures


def visit(browser: Browser, folder: Path) -> dict[str, str]:
    """Return the median of three first visits to the chapter."""
    with served(folder) as address:
        visits = [on_a_slow_phone(browser, address) for _ in range(3)]
    paint, maths, weight = map(median, zip(*visits, strict=True))
    return {
        "Slow phone: first paint": f"{paint:.1f} s",
        "Slow phone: maths typeset": f"{maths:.1f} s",
        "Slow phone: loaded": f"{weight:.2f} MB",
    }


def main() -> None:
    """Print the measurements as a Markdown table."""
    with TemporaryDirectory() as scratch, sync_playwright() as playwright:
        now, first, stock = (Path(scratch, name) for name in ("now", "first", "stock"))
        columns = [build(now, "HEAD"), build(first, FIRST_RELEASE), {}]
        (stock / CHAPTER).parent.mkdir(parents=True)
        shutil.copy(now / CHAPTER, stock / CHAPTER)
        (stock / "_config.yml").write_text(STOCK)
        (stock / "_toc.yml").write_text(
            f"format: jb-book\nroot: {CHAPTER.as_posix()}\n"
        )
        run(stock, first / ".venv/bin/jupyter-book", "build", ".")
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        for column, folder in zip(columns, (now, first, stock), strict=True):
            column |= visit(browser, folder)
    with TemporaryDirectory() as scratch:
        copies = [
            shutil.copy(path, scratch) for path in ROOT.glob("book/*/[0-9]*.ipynb")
        ]
        runs = [seconds(partial(refresh, Path(copy))) for copy in copies]
    columns[0]["Running a chapter, mean; slowest"] = (
        f"{mean(runs):.1f} s; {max(runs):.1f} s"
    )
    print(f"| What | Now | Commit {FIRST_RELEASE} | Stock Jupyter Book |")
    print("|---|---:|---:|---:|")
    for name in columns[0]:
        print(f"| {name} | {' | '.join(column.get(name, '') for column in columns)} |")


if __name__ == "__main__":
    main()
