"""Headless Chromium, which may talk only to this machine."""

import os
import shutil
from contextlib import contextmanager
from pathlib import Path

import pytest

FLAGS = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
]


@contextmanager
def page_in_chromium():
    if not (chromium := shutil.which("chromium")):
        assert not os.environ.get("CI"), "CI must install Chromium"
        pytest.skip("chromium is not installed; .ci/run installs it")
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium, args=FLAGS)
        page = browser.new_page(viewport={"width": 1280, "height": 900})
        page.set_default_timeout(60_000)
        try:
            yield page
        except BaseException:
            keep_picture(page, "failure")
            raise
        finally:
            browser.close()


def keep_picture(page, name):
    """Set EXONYM_SCREENSHOTS to a folder to look at what the tests saw."""
    if folder := os.environ.get("EXONYM_SCREENSHOTS"):
        page.screenshot(path=Path(folder) / f"{name}.png")
