"""What the page shows: its suggestions, its search, its layout, and what survives a reload."""

# ruff: noqa: F811

import pytest
from browsing import browser, open_page  # noqa: F401
from conftest import example_lines
from playwright.sync_api import expect
from workbench.annotating import LINES, lines_with, new_tab, shared_server, stored, write_labels  # noqa: F401

import cpa

pytestmark = pytest.mark.slow


def test_suggestions_follow_an_undo(new_tab):
    write_labels({})
    tab = new_tab(plain=True)
    tab.press("u u Shift+PageDown Shift+PageDown 9 Enter")
    tab.update_until(f"from {len(stored())} labels")
    tab.press("z")
    tab.update_until("from the entry")
    assert stored() == {"1": "u", "2": "u"}
    by_entry = [match.by_entry for match in cpa.cover("throw").matches[2:10]]
    assert [tab.suggested_label(line_id) for line_id in range(3, 11)] == by_entry


def test_a_label_that_an_unseeing_model_contradicts_is_up_for_review(new_tab):
    labels = {line.id: line.label for line in example_lines(LINES)}
    towel = lines_with("in the towel")[0]
    write_labels(labels | {towel: "1"})
    tab = new_tab(tall=True)
    tab.update_until(f"from {LINES} labels")
    tab.arrange("review")
    assert towel in tab.rows()
    assert len(tab.rows()) < LINES / 4
    tab.click(f"Label line {towel} as 15")
    assert stored()[towel] == "15"


def test_finding_whole_words_and_notes(new_tab):
    tab = new_tab(plain=True, tall=True)
    tab.press("n")
    tab.page.keyboard.type("look at this\n")
    tab.page.fill("#search", "at")
    having = {line.id for line in example_lines(LINES) if "at" in line.text.lower().split()}
    having.add("1")  # by its note
    tab.says(f"{len(having)} lines", "#found")
    assert set(tab.rows()) == having
    tab.page.fill("#search", "(zzz")
    tab.says("No line here has “(zzz”", "#rows")


def test_the_view_and_an_unsaved_note_survive_a_reload(new_tab):
    tab = new_tab()
    tab.arrange("todo", group="object", sort="left")
    tab.press("u PageDown PageDown n h a l f")
    seen = tab.rows(), tab.cursor
    tab.page.reload()
    expect(tab.find("#note")).to_have_value("half")
    assert (tab.rows(), tab.cursor) == seen
    expect(tab.find("#group")).to_have_value("object")
    tab.press("z z")
    assert stored() == stored("note") == {}


def test_every_control_has_a_name_and_the_help_explains_the_page(new_tab):
    tab = new_tab()

    def check_controls():
        kinds = ("- button", "- textbox", "- combobox", "- checkbox", "- link")
        for row in tab.find("body").aria_snapshot().splitlines():
            if row.strip().startswith(kinds):
                assert row.split()[2].startswith('"'), row  # as in: - button "Save"
        assert tab.page.evaluate("document.documentElement.scrollWidth") == 1280

    check_controls()
    tab.edit("1")
    check_controls()
    tab.click("Split…")
    check_controls()
    tab.click("Help")
    for words in ("figurative", "Not a use of the verb", "subject", "Shift+Enter"):
        tab.says(words, "dialog")


def test_a_narrow_window_keeps_the_controls_the_message_and_the_verb_in_sight(new_tab):
    tab = new_tab(plain=True)
    tab.page.set_viewport_size({"width": 640, "height": 720})
    tab.press("u")
    buttons = ":is(header, #controls, aside > .bar, #detail .tools) button"
    cut_off = tab.find(f"{buttons}, #message").evaluate_all("""(elements) => {
        const isCutOff = (element) =>
            element.getBoundingClientRect().right > innerWidth ||
            element.scrollWidth > element.clientWidth;
        return elements.filter(isCutOff).map((element) => element.textContent);
    }""")
    assert cut_off == []
    tab.run("""async () => {
        const { state } = await pageModule("state.js");
        state.lines[2].context[0] = "A long sentence comes first. ".repeat(30);
    }""")
    tab.press("ArrowDown")
    expect(tab.find("#context .node")).to_be_in_viewport()


def test_a_pressed_button_can_be_read_under_the_mouse(new_tab):
    tab = new_tab(plain=True)
    tab.click("★ Pin example")
    expect(tab.find("#detail [aria-pressed=true]")).to_have_css(
        "background-color", "rgb(24, 76, 135)"
    )
