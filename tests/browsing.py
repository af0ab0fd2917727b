"""A real browser, as fixtures that any test file can import, and a check of accessibility."""

import os
import shutil
import sys
from contextlib import suppress
from urllib.parse import urlsplit

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import Error, expect, sync_playwright

expect.set_options(timeout=30_000)

# Playwright knows where each system keeps Chrome and Edge; "chromium" is the one that it downloads.
CHANNELS = "chrome", "msedge", "chromium"
COMMANDS = "chromium", "chromium-browser", "google-chrome"
SERIOUS = "serious", "critical"  # axe-core's two highest grades


@pytest.fixture(scope="module")
def browser():
    """The browser that CPA_BROWSER names, which must start; or else any that does, or a skip."""
    if sys.platform == "win32" and "WINEPREFIX" in os.environ:
        pytest.skip("Playwright's Node.js crashes under Wine")
    with sync_playwright() as playwright:
        if named := os.environ.get("CPA_BROWSER"):
            yield playwright.chromium.launch(executable_path=shutil.which(named) or named)
        else:
            yield any_browser(playwright.chromium)


def any_browser(chromium):
    places = [{"executable_path": path} for path in map(shutil.which, COMMANDS) if path]
    places += [{"channel": channel} for channel in CHANNELS]
    for place in places:
        with suppress(Error):
            return chromium.launch(**place)
    pytest.skip(
        "found no Chrome, Edge or Chromium that starts: "
        "run `python -m playwright install chromium`, or put a browser's path in CPA_BROWSER"
    )


def accessibility_faults(page):
    """What axe-core finds serious on a page as it now is. Assert that this is `[]`."""
    violations = Axe().run(page).response["violations"]
    return [
        f"{violation['id']} at {node['target']}: {node['failureSummary']}"
        for violation in violations
        if violation["impact"] in SERIOUS
        for node in violation["nodes"]
    ]


@pytest.fixture
def open_page(browser):
    """Opens pages, and fails the test on a script error, an alert or a request to anywhere else."""
    context, faults = browser.new_context(viewport={"width": 1280, "height": 720}), []

    def opened(address):
        page, origin = context.new_page(), urlsplit(address)[:2]
        page.on("pageerror", lambda error: faults.append(error.stack))
        page.on("dialog", lambda d: d.accept() if d.type != "alert" else faults.append(d.message))
        page.on("request", lambda r: urlsplit(r.url)[:2] == origin or faults.append(r.url))
        page.goto(address)
        return page

    yield opened
    context.close()
    assert not faults
