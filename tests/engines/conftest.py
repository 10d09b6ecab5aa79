"""WebKit, which every iPhone has, and Firefox. Playwright drives neither of Debian's builds."""

import os
import shutil
import signal
import subprocess
from contextlib import contextmanager
from pathlib import Path

import pytest
from marionette_driver.marionette import Marionette
from selenium import webdriver

from tests.engines.page import Page
from tests.real_server import accepts, free_port, wait_for
from tests.server_fixtures import missing

SIZE = {"width": 500, "height": 850}


@contextmanager
def webkit(folder):
    browser = next(Path("/usr/lib").glob("*/webkit2gtk-*/MiniBrowser"), None)
    if not (browser and shutil.which("WebKitWebDriver") and shutil.which("xvfb-run")):
        missing("This needs Debian's webkit2gtk-driver, xvfb and xauth.")
    options, port = webdriver.WebKitGTKOptions(), free_port()
    options.binary_location = str(browser)
    options.add_argument("--automation")
    command = ["xvfb-run", "--auto-servernum", "WebKitWebDriver", "--host=127.0.0.1", f"--port={port}"]
    # There is no graphics card, and imitating one is slow.
    env = os.environ | {"HOME": str(folder), "WEBKIT_DISABLE_COMPOSITING_MODE": "1"}
    with subprocess.Popen(command, env=env, start_new_session=True) as process:
        try:
            wait_for(lambda: accepts(port))
            with webdriver.Remote(f"http://127.0.0.1:{port}", options=options) as driver:
                driver.set_window_rect(**SIZE)
                yield Page(driver, driver.get)
        finally:
            os.killpg(process.pid, signal.SIGTERM)


@contextmanager
def firefox(folder):
    program = shutil.which("firefox-esr") or shutil.which("firefox")
    if not program:
        missing("This needs Firefox on the PATH.")
    # With no names to look up, it can reach nothing but the test's server.
    preferences = {"network.dns.disabled": True, "network.proxy.type": 0}
    files = {"workspace": str(folder), "gecko_log": str(folder / "log")}
    driver = Marionette(
        port=free_port(), app="fxdesktop", bin=program, headless=True, prefs=preferences, **files
    )
    try:
        driver.start_session()
        driver.set_window_rect(**SIZE)
        yield Page(driver, driver.navigate)
    finally:
        driver.cleanup()


@pytest.fixture(params=[webkit, firefox])
def page(request, tmp_path):
    with request.param(tmp_path) as opened:
        yield opened
