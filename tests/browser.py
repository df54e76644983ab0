"""Headless Chromium and Firefox, which may talk only to this machine."""

import json
import os
import shutil
import subprocess
import time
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


@contextmanager
def open_firefox(folder):
    """Debian's Firefox, which Playwright cannot drive. It downloads into `folder`."""
    if not (firefox := shutil.which("firefox-esr")):
        assert not os.environ.get("CI"), "CI must install Firefox"
        pytest.skip("firefox-esr is not installed; .ci/run installs it")
    from marionette_driver.marionette import Marionette

    (profile := folder / "profile").mkdir(parents=True)
    preferences = {
        "marionette.port": 0,
        "network.dns.disabled": True,
        "network.connectivity-service.enabled": False,
        "network.captive-portal-service.enabled": False,
        "browser.download.folderList": 2,
        "browser.download.dir": str(folder),
        "browser.download.alwaysOpenPanel": False,
    }
    lines = (f'user_pref("{name}", {json.dumps(value)});\n' for name, value in preferences.items())
    (profile / "user.js").write_text("".join(lines))
    command = [firefox, "--headless", "--marionette", "--no-remote", "--profile", profile]
    with subprocess.Popen(command, env=os.environ | {"HOME": str(profile)}) as process:
        try:
            port = profile / "MarionetteActivePort"
            wait_until(lambda: port.exists() and port.read_text())
            browser = Marionette("127.0.0.1", port=int(port.read_text()))
            browser.start_session()
            browser.timeout.implicit = 60
            yield browser
            browser.delete_session()
        finally:
            process.terminate()


def wait_until(condition, seconds=120):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, "waited in vain"
        time.sleep(0.05)
    return result


def keep_picture(page, name):
    """Set EXONYM_SCREENSHOTS to a folder to look at what the tests saw."""
    if folder := os.environ.get("EXONYM_SCREENSHOTS"):
        page.screenshot(path=Path(folder) / f"{name}.png")
