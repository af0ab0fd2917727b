"""A real browser, as fixtures that any test file can import."""

import os
import shutil
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect, sync_playwright

expect.set_options(timeout=30_000)


@pytest.fixture(scope="module")
def browser():
    names = os.environ.get("CPA_BROWSER", "chromium"), "chromium-browser", "google-chrome"
    path = next(filter(None, map(shutil.which, names)), None)
    if not path and not os.environ.get("CI"):
        pytest.skip("needs Chromium on the PATH, or its path in CPA_BROWSER")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path)


@pytest.fixture
def open_page(browser):
    """Opens pages, and fails the test on a script error, an alert or a request to anywhere else."""
    context, faults = browser.new_context(viewport={"width": 1280, "height": 720}), []

    def opened(address):
        page, own = context.new_page(), urlsplit(address)[:2]
        page.on("pageerror", lambda error: faults.append(error.stack))
        page.on("dialog", lambda d: d.accept() if d.type != "alert" else faults.append(d.message))
        page.on("request", lambda r: urlsplit(r.url)[:2] == own or faults.append(r.url))
        page.goto(address)
        return page

    yield opened
    context.close()
    assert not faults
