import os
import shutil

import matplotlib
import pytest
from filelock import FileLock

from tests.term import build_site
from tools import ROOT

matplotlib.use("Agg")


@pytest.fixture(scope="session")
def browser():
    """Chromium from $CHROMIUM or the PATH. CI fails without it; elsewhere we skip."""
    from playwright.sync_api import sync_playwright

    names = [
        os.environ.get("CHROMIUM"),
        "chromium",
        "chromium-browser",
        "google-chrome",
    ]
    path = next(filter(None, map(shutil.which, filter(None, names))), None)
    if path is None:
        stop = pytest.fail if os.environ.get("CI") else pytest.skip
        stop("Chromium is not on the PATH; install it, or set CHROMIUM to its path")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path)


@pytest.fixture(scope="session")
def site(testrun_uid):
    """The built site, brought up to date once however many workers ask for it."""
    stamp = ROOT / "_build" / "tested"
    with FileLock(stamp.with_suffix(".lock")):
        if not stamp.exists() or stamp.read_text() != testrun_uid:
            build = build_site(ROOT)
            assert build.returncode == 0, build.stdout + build.stderr
            stamp.write_text(testrun_uid)
    return ROOT / "_build" / "html"
