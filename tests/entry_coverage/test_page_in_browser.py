"""The page that `cpa coverage --html` writes, in a real browser."""

from pathlib import Path

import pytest
from browsing import browser, open_page  # noqa: F401
from conftest import run_cpa
from playwright.sync_api import expect

# ruff: noqa: F811

pytestmark = pytest.mark.slow


def test_the_coverage_page_sorts_and_filters(workspace, open_page):
    assert run_cpa("coverage", "throw", "--html", "c.html").code == 0
    page = open_page(Path("c.html").resolve().as_uri())
    expect(page.locator("svg")).to_have_count(2)
    page.fill("#search", "object:")  # a word of the hidden tooltips
    expect(page.locator("#shown")).to_have_text("0 lines")
    page.fill("#search", "towel")
    expect(page.locator("#shown")).to_have_text("13 lines")
    page.fill("#search", "")
    page.select_option("#pattern", "2")
    page.click("#concordance th >> nth=5")
    visible = page.locator("#concordance tbody tr:visible")
    assert set(visible.locator("td:first-child").all_inner_texts()) == {"2"}
    verbs = [verb.lower() for verb in visible.locator(".node").all_inner_texts()]
    assert 15 < len(verbs) < 40
    assert verbs[0] == "threw" != verbs[-1]
