"""The view of the entry as it will be published, in a real browser."""

# ruff: noqa: F811

from pathlib import Path

import pytest
from browsing import accessibility_faults, browser, open_page  # noqa: F401
from conftest import values, write
from playwright.sync_api import expect
from small_dictionary import published_examples
from workbench.annotating import new_tab, shared_server  # noqa: F401

import cpa

pytestmark = pytest.mark.slow

_TEXTS = """(senses) => senses.map((sense) =>
    [...sense.querySelectorAll(":scope > div > .example > span")].map((row) => row.textContent))"""


def shown_examples(tab):
    tab.settle()
    expect(tab.find("#article")).to_have_attribute("aria-busy", "false")
    return tab.find(".sense").evaluate_all(_TEXTS)


def first_line(tab, action):
    """The id of the first line that has a button for this action."""
    name = tab.find(f"#article [aria-label^='{action} line']").first.get_attribute("aria-label")
    return name.split()[-1]


def marks():
    return values("example", None, "throw")


def test_examples_are_replaced_pinned_and_barred_and_are_what_is_published(new_tab):
    tab = new_tab()
    tab.click("As published")
    old = first_line(tab, "Replace")
    at_first = shown_examples(tab)
    assert at_first == published_examples(force=True)
    expect(tab.find("dialog").get_by_role("button", name="Redo")).to_be_disabled()

    tab.click(f"Replace line {old}")
    new = first_line(tab, "Use")
    assert accessibility_faults(tab.page) == []
    tab.find(f"[aria-label='Use line {new}']").press("Enter")
    tab.says("Replaced the example", "dialog")
    assert marks() == {old: "reject", new: "pin"}
    assert at_first != shown_examples(tab) == published_examples(force=True)
    tab.press("Control+z")
    assert (marks(), shown_examples(tab)) == ({}, at_first)

    tab.click(f"Pin line {old}")
    assert marks() == {old: "pin"}
    tab.click(f"Bar line {old}")
    assert marks() == {old: "reject"}
    assert at_first[0][0] not in shown_examples(tab)[0]
    tab.find("summary").click()
    tab.click(f"Bar line {old}")
    assert (marks(), shown_examples(tab)) == ({}, at_first)

    tab.find("[aria-label^='Choose an example']").first.click()
    chosen = first_line(tab, "Use")
    tab.click(f"Use line {chosen}")
    assert marks() == {chosen: "pin"}
    assert shown_examples(tab).count([]) == at_first.count([]) - 1


def test_the_barred_words_are_edited_and_lose_nothing_that_was_added_elsewhere(new_tab):
    tab = new_tab()
    tab.click("As published")
    first_line(tab, "Replace")
    example = shown_examples(tab)[0][0]
    word = max(filter(str.isalpha, example.split()), key=len)
    tab.write("Barred words", f"{word}\nux 3")
    write("barred-words.txt", "theirs\n")
    tab.press("Escape")
    tab.says("not saved", "#notices")
    tab.click("Show")
    tab.field("Barred words").click()
    tab.press("Control+Enter")
    tab.says("changed elsewhere", "dialog")
    tab.press("Control+Enter")
    assert Path("barred-words.txt").read_text() == f"{word}\nux 3\ntheirs\n"
    assert example not in shown_examples(tab)[0]
    tab.find("summary").first.click()
    tab.says(f"barred word: {word.lower()}", "#article")
    assert accessibility_faults(tab.page) == []
    tab.click("Undo", within="dialog")
    expect(tab.field("Barred words")).to_have_value("theirs")


def test_the_status_is_set_undone_and_listed(new_tab):
    tab = new_tab()
    tab.says("draft", "#show-article")
    tab.click("As published")
    tab.click("Ready")
    assert cpa.statuses().verbs == {"throw": "ready"}
    tab.press("Escape z")
    assert cpa.statuses().verbs == {"throw": "draft"}
    cpa.set_status("throw", "published")
    tab.says("published", "#show-article span")
    tab.page.get_by_role("link", name="Verbs").click()
    tab.says("published", "#verbs")
    assert accessibility_faults(tab.page) == []


def test_a_pattern_whose_lines_are_all_barred_says_so(new_tab):
    write("barred-words.txt", "throw\n")
    tab = new_tab()
    tab.click("As published")
    tab.says("Apart from those that are barred, no line", ".sense:has(details) >> nth=0")
