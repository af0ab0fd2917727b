"""What the page shows: its suggestions, its search, its layout, and what survives a reload."""

# ruff: noqa: F811

import pytest
from browsing import accessibility_faults, browser, open_page  # noqa: F401
from conftest import example_lines, values, write
from playwright.sync_api import expect
from workbench.annotating import LINES, lines_with, new_tab, shared_server, stored, write_labels  # noqa: F401

import cpa
from cpa.classifiers.model import Prediction
from cpa.workbench.analysis import _described_prediction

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
    write_labels(labels | {towel: "1", "1": "14"})
    tab = new_tab(tall=True)
    tab.update_until(f"from {LINES} labels")
    tab.arrange("review")
    assert towel in tab.rows()
    assert len(tab.rows()) < LINES / 4
    tab.click(f"Label line {towel} as 15")
    assert stored()[towel] == "15"
    doubted = list(tab.rows())
    tab.press("Home" + " Enter" * 2 * len(doubted))
    tab.says("There is nothing left to review", "#rows")
    assert set(values("decided_in", None, "throw")) == set(doubted)
    assert values("label", None, "throw") == labels | {"1": "14"}
    tab.page.reload()
    tab.says("There is nothing left to review", "#rows")


def test_finding_whole_words_and_notes(new_tab):
    tab = new_tab(plain=True, tall=True)
    tab.press("n")
    tab.page.keyboard.type("look at this\n")
    tab.page.keyboard.type("/at\n")
    having = {line.id for line in example_lines(LINES) if "at" in line.text.lower().split()}
    having.add("1")  # by its note
    tab.says(f"{len(having)} lines", "#found")
    assert set(tab.rows()) == having
    tab.page.keyboard.type("/(zzz")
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


def test_every_screen_is_accessible_and_the_lists_ends_are_announced(new_tab):
    write("labels/throw.ann.tsv", "id\tlabel\n1\t3\n2\t4\n")
    tab = new_tab()

    def check():
        assert accessibility_faults(tab.page) == []
        assert tab.page.evaluate("document.documentElement.scrollWidth") == 1280

    for keys, message in (
        ("End ArrowDown", "end of the list"),
        ("ArrowRight", "last group"),
        ("Home ArrowUp", "start of the list"),
    ):
        tab.press(keys)
        tab.says(message)
    tab.press("u 9 9 Enter Space")
    tab.click("★ Pin")  # which must still be legible under the mouse
    pressed = tab.find("#detail [aria-pressed=true]")
    expect(pressed).to_have_css("background-color", "rgb(24, 76, 135)")
    check()
    clipped = "(all) => all.filter((text) => text.scrollHeight > text.clientHeight).length"
    assert tab.find("#patterns .gloss").evaluate_all(clipped) == 0
    tab.arrange("adjudicate")
    tab.edit("1")
    expect(tab.find("#catches")).to_be_visible()
    check()
    tab.click("Split…")
    expect(tab.find("#parts .line").first).to_be_visible()
    check()
    tab.click("Close")
    for button in ("By frequency…", "History", "Help"):
        tab.click(button)
        check()
        if button == "Help":
            tab.says("Not a use of the verb", "dialog")
        tab.press("Escape")
    tab.arrange("all")
    tab.page.keyboard.type("/zzz")
    check()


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


def test_each_slot_has_a_tag_on_the_side_of_the_verb(new_tab):
    tab = new_tab(plain=True)
    tag = "(slot, side) => getComputedStyle(slot, side).content"
    assert tab.find("#rows .left .subject").first.evaluate(tag, "::after").startswith('"S"')
    assert tab.find("#rows .right .object").first.evaluate(tag, "::before").startswith('"O"')


def test_a_departure_stays_in_sight_after_a_long_context(new_tab):
    tab = new_tab(plain=True)
    tab.run("""async () => {
        const { state } = await pageModule("state.js");
        state.lines[1].context[1] = "A long sentence comes next. ".repeat(30);
        Object.assign(state.shown.readings.lines[1], { pattern: "1", deviation: "object: is missing" });
    }""")
    tab.press("ArrowDown")
    expect(tab.page.get_by_text("Against pattern 1, object: is missing")).to_be_in_viewport()


def test_a_suggestion_that_u_outweighs_is_explained(new_tab):
    tab = new_tab(plain=True)
    tab.run("""async () => {
        const { state } = await pageModule("state.js");
        state.shown.suggestions.lines[1].splice(0, 4, "1", 0.03, "u", 0.97);
        state.shown.readings.lines[1].deviation = "";
    }""")
    tab.press("ArrowDown")
    tab.says("It has the form of pattern 1, but may mean something", "#departure")
    tab.says("97%", "#choices")


def test_a_long_name_of_a_step_gives_way_to_the_coverage(new_tab):
    tab = new_tab(plain=True)
    tab.says("Covers", "#coverage")
    tab.page.set_viewport_size({"width": 1100, "height": 720})
    tab.press("u")
    is_cut = tab.find("#coverage").evaluate("""(coverage) => {
        const width = () => coverage.getBoundingClientRect().width;
        const whole = width();
        document.querySelector("#undo span").append(" and much else".repeat(20));
        return width() < whole;
    }""")
    assert not is_cut


def test_a_very_unlikely_suggestion_keeps_a_probability_and_so_shows_as_doubtful():
    unlikely = Prediction(label="1", confidence=0.0002, runner_up="", runner_up_confidence=0.0)
    assert _described_prediction(unlikely, has_entry=True) == ("1", 0.001, "", 0.0)
