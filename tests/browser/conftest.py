"""Real browsers. `phone(server, person)` and `laptop(server, person)` each open a page of their own.

Paths are relative to the server. A console error or a request to another origin fails the test.
"""

import re
import shutil
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.real_server import HOST_NAME
from tests.server_fixtures import missing

# The headless shell opens a page for a third of the work of a whole browser.
BROWSERS = ["chromium-headless-shell", "chromium", "chromium-browser", "google-chrome"]
PHONE = {"viewport": {"width": 360, "height": 740}, "is_mobile": True, "has_touch": True}
LAPTOP = {"viewport": {"width": 1366, "height": 800}}
# Drawing animations without a graphics card is a fifth of a test's CPU. Tests about motion ask for it.
STILL = {"reduced_motion": "reduce"}
MOVING = {"reduced_motion": "no-preference"}
# Chromium reports these itself, for a refused form and for a network that a test has cut. htmx reports a
# preview that a newer one overtakes; a request that really fails also brings an event of another name.
EXPECTED = re.compile(
    r"status of 422|net::ERR_(INTERNET_DISC|CONNECTION_|SOCKET_NOT_CONN|INCOMPLETE_|EMPTY_|NETWORK_CH)"
    r"|htmx:(sendAbort|afterRequest)"
    # A block that fetches itself, such as "Last time", may do so just as a test cuts the network.
    r"|htmx:sendError, \[object HTML(Div|Paragraph)Element\]"
)

expect.set_options(timeout=15_000)


# Playwright runs an event loop, beside which Django refuses queries: it must end with this package.
@pytest.fixture(scope="package")
def browser():
    with sync_playwright() as playwright:
        found = map(shutil.which, BROWSERS)
        path = next(filter(None, found), playwright.chromium.executable_path)
        if not Path(path).exists():
            missing("No Chromium. Put one on the PATH, or run: uv run playwright install chromium")
        rules = f"--host-resolver-rules=MAP {HOST_NAME} 127.0.0.1, MAP * ~NOTFOUND"
        options = [rules, "--no-proxy-server", "--disable-gpu"]
        chromium = playwright.chromium.launch(executable_path=path, args=options)
        yield chromium
        chromium.close()


@pytest.fixture
def problems():
    """What went wrong in the test's pages. A test that provokes an error clears it."""
    found = []
    yield found
    assert found == []


@pytest.fixture
def open_page(browser, problems):
    contexts = []

    def open_page(server, person=None, **options):
        origin = server.browser_url
        context = browser.new_context(base_url=origin, **STILL | options)
        contexts.append(context)
        context.set_default_timeout(15_000)
        if person:
            context.add_cookies([{"name": k, "value": v, "url": origin} for k, v in person.cookies.items()])

        def heard(message):
            if message.type == "error" and not EXPECTED.search(message.text):
                problems.append(f"{message.text} ({message.location['url']})")

        def asked(request):
            if not request.url.startswith((f"{origin}/", "data:", "blob:")):
                problems.append(f"Request to {request.url}")

        context.on("console", heard)
        context.on("weberror", lambda failure: problems.append(str(failure.error)))
        context.on("request", asked)
        return context.new_page()

    yield open_page
    for context in contexts:
        context.close()


@pytest.fixture
def phone(open_page):
    return lambda server, person=None, **options: open_page(server, person, **PHONE | options)


@pytest.fixture
def laptop(open_page):
    return lambda server, person=None, **options: open_page(server, person, **LAPTOP | options)
