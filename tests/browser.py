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
def open_chromium():
    if not (chromium := shutil.which("chromium")):
        assert not os.environ.get("CI"), "CI must install Chromium"
        pytest.skip("chromium is not installed; .ci/run installs it")
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium, args=FLAGS)
        try:
            yield browser
        finally:
            browser.close()


def new_page(browser):
    """With storage and history of its own."""
    page = browser.new_context(viewport={"width": 1280, "height": 900}).new_page()
    page.set_default_timeout(60_000)
    return page


@contextmanager
def page_in_chromium():
    with open_chromium() as browser:
        page = new_page(browser)
        try:
            yield page
        except BaseException:
            keep_picture(page, "failure")
            raise


def keep_picture(page, name):
    """Set EXONYM_SCREENSHOTS to a folder to look at what the tests saw."""
    if folder := os.environ.get("EXONYM_SCREENSHOTS"):
        page.screenshot(path=Path(folder) / f"{name}.png")
