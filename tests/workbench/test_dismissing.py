"""Dismissing gaps and warnings, in a real browser."""

# ruff: noqa: F811

import pytest
from browsing import accessibility_faults, browser, open_page  # noqa: F401
from conftest import write
from playwright.sync_api import expect
from workbench.annotating import ENTRY, lines_with, new_tab, shared_server, type_labels  # noqa: F401

import cpa

pytestmark = pytest.mark.slow


def test_a_gap_and_a_warning_are_dismissed_for_the_commands_too(new_tab):
    rows = [row for row in ENTRY.read_text("utf-8").splitlines() if "{towel}" not in row]
    narrow = "[[Human]] throw [[Food]]"
    write(ENTRY, "\n".join([*rows, f"30\t{narrow}\n"]))
    type_labels(dict.fromkeys(lines_with("the towel", among=60), "u"))
    tab = new_tab()
    drafts = tab.find("#drafts .draft")
    expect(drafts.first).to_be_attached()
    count = drafts.count()

    tab.click("Dismiss", within="#list")
    expect(drafts).to_have_count(count - 1)
    tab.says("1 dismissed", "#coverage")
    assert cpa.cover("throw").dismissed_gaps == 1
    tab.press("z")
    expect(drafts).to_have_count(count)
    tab.press("y")

    tab.click("Dismiss the warning about patterns 30 and 1")
    assert cpa.check("throw").dismissed == 1
    tab.edit("30")
    tab.says("unlabelled", "#preview")
    expect(tab.find("#preview")).not_to_contain_text("also fits")
    tab.press("Escape")
    tab.page.reload()
    tab.find("#dismissed summary").click()
    tab.says("2 dismissed", "#dismissed")
    assert accessibility_faults(tab.page) == []
    tab.find("#dismissed button").first.click()
    expect(drafts).to_have_count(count)
    tab.click("Bring back the warning about patterns 30 and 1")
    assert cpa.check("throw").dismissed == 0
