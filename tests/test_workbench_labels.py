"""Labelling in a real browser, while the real classifier retrains."""

# ruff: noqa: F401, F811

from pathlib import Path

from annotating import LINES, new_tab, shared_server, stored
from browsing import browser, open_page
from conftest import example_lines, write
from playwright.sync_api import expect

import cpa


def test_keys_label_the_highlighted_line(new_tab):
    tab = new_tab(plain=True)
    first = tab.find("#line-1 .chip b").inner_text()
    assert stored() == {}  # suggestions are not labels
    tab.press("Enter 1 2 Enter 3 f U X 4 . m 0 2 Enter 5 Escape u ArrowUp Delete")
    assert stored() == {"1": first, "2": "12", "3": "3.f", "4": "u", "5": "x", "6": "4.m", "7": "2"}
    tab.press("p ArrowDown b n")
    tab.page.keyboard.type("ask about this, u or x\n")
    tab.says("Saved the note on line 9")
    assert stored("note") == {"9": "ask about this, u or x"}
    assert stored("example") == {"8": "pin", "9": "reject"}
    tab.arrange("marked")
    assert list(tab.rows()) == ["8", "9"]


def test_the_group_key_gives_the_headings_label_after_any_corrections(new_tab):
    tab = new_tab(tall=True)
    lines, view = tab.lines_of(tab.group("2")), (list(tab.rows()), tab.suggestions())
    tab.point(lines[0])
    tab.press("7 Enter 7 f")
    tab.says("uggestions", "#news")  # the classifier has retrained, and nothing has moved
    assert list(tab.rows()) == view[0]
    assert sum(a != b for a, b in zip(tab.suggestions(), view[1], strict=True)) == 0
    tab.point(lines[-1])
    tab.press("u Shift+Enter")  # from the group's last line
    assert stored() == dict.fromkeys(lines, "2") | {lines[0]: "7", lines[1]: "7.f", lines[-1]: "u"}

    lines = tab.lines_of(tab.group("1"))
    tab.point(lines[0])
    tab.press("9 Enter ArrowUp Shift+Enter")  # from a line with another label
    assert [stored()[line] for line in lines] == ["9", *["1"] * (len(lines) - 1)]


def test_a_heading_follows_its_pattern_to_a_new_number(new_tab):
    tab, other = new_tab(tall=True), new_tab(tall=True)
    other.look_away()
    first, second = (tab.lines_of(tab.group(number)) for number in "12")
    tab.renumber("1", "19")
    tab.renumber("2", "1")
    other.group("1").locator(".apply").click()
    other.says("Pattern 1 was changed elsewhere", "#notices")
    assert stored() == {}
    expect(other.group("19")).to_have_count(1)
    for number in ("19", "1"):
        tab.group(number).locator(".apply").click()
    tab.settle()
    assert stored() == dict.fromkeys(first, "19") | dict.fromkeys(second, "1")


def test_labelling_the_unlabelled_group_keeps_the_labels_given_meanwhile(new_tab):
    tab = new_tab()
    tab.arrange("todo", group="label", sort="file")
    tab.press("u x 3 Enter")
    tab.field("Label for the group").fill("9")
    tab.press("Enter")
    assert stored() == {str(n): "9" for n in range(4, 61)} | {"1": "u", "2": "x", "3": "3"}


def test_a_refusal_stays_on_its_row_until_it_is_settled(new_tab):
    first, second = new_tab(plain=True), new_tab(plain=True)
    second.press("ArrowDown 5 Enter ArrowUp ArrowUp")
    second.look_away()
    first.press("u")
    second.press("x z")  # the undo was meant for the refused label, and not for line 2's
    second.says("changed elsewhere to 'u'", "#notices")
    if second.find("dialog[open]").count():  # the refusal came first, so it was a question
        second.click("Cancel")
    second.point(3)
    second.press("4 Enter")
    second.says("Not saved: x", "#line-1")
    assert stored() == {"1": "u", "2": "5", "3": "4"}
    second.page.reload()
    second.click("Save anyway")
    assert stored() == {"1": "x", "2": "5", "3": "4"}
    expect(second.find(".refused, .notice")).to_have_count(0)


def test_a_refused_group_can_be_saved_without_the_lines_in_conflict(new_tab):
    tab = new_tab(tall=True)
    taken, *rest = tab.lines_of(tab.group("2"))
    tab.look_away()
    write("labels/throw.tsv", Path("labels/throw.tsv").read_text() + f"{taken}\t7\n")
    tab.point(taken)
    tab.press("Shift+Enter")
    assert stored() == {taken: "7"}
    tab.click(f"Save the other {len(rest)}")
    assert stored() == dict.fromkeys(rest, "2") | {taken: "7"}


def test_a_refused_undo_changes_no_other_line(new_tab):
    first, second = new_tab(plain=True), new_tab(plain=True)
    first.press("u 5 Enter")
    first.look_away()
    second.catch_up()
    second.point(2)
    second.press("x")
    first.press("z Delete")
    first.says("Not undone", "#notices")
    assert stored()["1"] == "u"
    first.press("z")
    first.says("made elsewhere: labelled line 2 as x", "dialog")
    first.click("Cancel")
    assert stored() == {"1": "u", "2": "x"}


def test_what_was_begun_before_another_tab_saved_is_a_conflict(new_tab):
    first, second = new_tab(plain=True), new_tab(plain=True)
    first.press("7")
    second.press("u ArrowUp")
    first.catch_up()
    first.press("Enter ArrowUp n m i n e")
    second.press("n o u r s Enter")
    first.catch_up()
    first.press("Enter")
    assert (stored(), stored("note")) == ({"1": "u"}, {"1": "ours"})
    first.says("the label 7 for line 1", "#notices")  # no error hides another
    first.says("the note “mine” for line 1", "#notices")
    expect(first.find("#note")).to_have_value("mine")


def test_keys_label_only_while_the_list_has_the_focus(new_tab):
    tab = new_tab(plain=True)
    tab.find("#group").focus()
    tab.press("p a r u x")
    tab.edit("1")
    tab.page.keyboard.type(" and more")
    tab.find("#preview .line").first.click()
    tab.press("u x 3 Enter e")
    expect(tab.field("Pattern")).to_have_value(cpa.show("throw").patterns[0].text + " and more")
    assert stored() == {}


def test_a_line_clicked_after_a_groups_box_is_the_one_labelled(new_tab):
    tab = new_tab(tall=True)
    tab.group("2").locator("input").click()
    tab.point(line := tab.lines_of(tab.group("1"))[1])
    tab.press("u")
    assert stored() == {line: "u"}


def test_the_mouse_labels_lines_and_selections(new_tab):
    tab = new_tab(plain=True)
    suggested = tab.find("#line-3 .chip b").inner_text()
    tab.click(f"Label line 3 as {suggested}")
    tab.point(5)
    tab.find("[aria-label^='Label as 4:']").dblclick()
    tab.point(7)
    tab.point(9, modifiers=["Shift"])
    tab.point(5, modifiers=["Control"])
    tab.says("4 lines selected", "#detail")
    assert stored() == {"3": suggested, "5": "4"}
    tab.find("[aria-label^='Label as 6:']").click()
    tab.point(8)
    tab.click("f figurative")
    assert stored() == {"3": suggested, "5": "6", "7": "6", "8": "6.f", "9": "6"}
    tab.press("Home Shift+ArrowDown ArrowDown ArrowDown Space x")
    assert [line for line, label in stored().items() if label == "x"] == ["1", "2", "4"]


def test_suggestions_follow_an_undo(new_tab):
    write("labels/throw.tsv", "id\tlabel\n")
    tab = new_tab(plain=True)
    tab.press("u u Shift+PageDown Shift+PageDown 9 Enter")

    def update_until(source):
        while source not in tab.find("#source").inner_text():
            tab.says("uggestions", "#news")
            tab.press("r")

    update_until(f"from {len(stored())} labels")
    tab.press("z")
    update_until("from the entry")
    assert stored() == {"1": "u", "2": "u"}
    by_entry = [match.by_entry for match in cpa.cover("throw").matches[2:10]]
    assert [tab.find(f"#line-{n} .chip b").inner_text() for n in range(3, 11)] == by_entry


def test_a_label_that_an_unseeing_model_contradicts_is_up_for_review(new_tab):
    labels = {line.id: line.label for line in example_lines(LINES)}
    towel = next(line.id for line in example_lines(LINES) if "in the towel" in line.text)
    rows = (f"{line}\t{label}\n" for line, label in (labels | {towel: "1"}).items())
    write("labels/throw.tsv", "id\tlabel\n" + "".join(rows))
    tab = new_tab(tall=True)
    while f"from {LINES} labels" not in tab.find("#source").inner_text():
        tab.says("uggestions", "#news")
        tab.press("r")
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
    having = {x.id for x in example_lines(LINES) if "at" in x.text.lower().split()} | {"1"}
    tab.says(f"{len(having)} lines", "#found")
    assert set(tab.rows()) == having
    tab.page.fill("#search", "(zzz")
    tab.says("No line here has “(zzz”", "#rows")


def test_an_unknown_label_is_questioned_and_a_lettered_number_can_be_typed(new_tab):
    tab = new_tab(plain=True)
    tab.renumber("8", "7a")
    tab.press("9 9 Enter 7 a Enter 7 . a 7 a f")
    tab.says("The entry has no pattern 99", "#notices")
    tab.arrange("todo", group="label")
    tab.field("Label for the group").fill("X.y z")
    tab.press("Enter")
    tab.says("The entry has no pattern X.y z", "#notices")
    assert stored() == {"2": "7a", "3": "7.a", "4": "7a.f"}
    tab.click("Discard mine")
    tab.click("Save anyway")
    assert stored()["1"] == "99"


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
    for open_more in (
        lambda: tab.edit("1"),
        lambda: tab.click("Split…"),
        lambda: tab.click("Help"),
    ):
        controls = [row.strip() for row in tab.find("body").aria_snapshot().splitlines()]
        kinds = tuple(f"- {kind}" for kind in ("button", "textbox", "combobox", "checkbox", "link"))
        assert all(row.split()[2].startswith('"') for row in controls if row.startswith(kinds))
        assert tab.page.evaluate("document.documentElement.scrollWidth") == 1280
        open_more()
    for words in ("figurative", "Not a use of the verb", "subject", "Shift+Enter"):
        tab.says(words, "dialog")


def test_adjudication_stores_the_decision_in_the_main_labels(new_tab):
    write("labels/throw.ann.tsv", "id\tlabel\tnote\n1\t3\tor 4?\n2\t5\t\n3\t6\t\n4\t6\t\n")
    write("labels/throw.bob.tsv", "id\tlabel\n1\t4\n2\t5.f\n3\t6\n4\t6\n")
    tab = new_tab()
    tab.arrange("adjudicate", sort="file")
    assert tab.find("#line-1 .chip b").all_inner_texts() == ["3", "4"]
    tab.says("or 4?", "#choices")
    tab.press("Enter")  # neither annotator is the default
    tab.click("Label line 1 as 4")
    tab.press("ArrowDown 7 Enter")
    tab.click("Label 2 as 6")
    assert stored() == {"1": "4", "2": "7", "3": "6", "4": "6"}
    assert stored(annotator="ann") == {"1": "3", "2": "5", "3": "6", "4": "6"}


def test_the_enter_after_a_written_out_label_labels_no_other_line(new_tab):
    tab = new_tab(plain=True)
    tab.press("1 . a Enter 2 . m Backspace f Enter 3 . c Escape")
    assert (stored(), tab.cursor) == ({"1": "1.a", "2": "2.f"}, "3")
    tab.arrange("todo", group="label", sort="file")
    tab.press("4 . f Shift+Enter")
    assert stored() == {str(n): "4.f" for n in range(3, 61)} | {"1": "1.a", "2": "2.f"}


def test_a_habitual_enter_accepts_no_line_unread(new_tab):
    tab = new_tab(plain=True)
    tab.page.evaluate("window.now = 0; void (performance.now = () => window.now)")
    tab.press("u Enter x Enter 3 f Enter")
    assert (stored(), tab.cursor) == ({"1": "u", "2": "x", "3": "3.f"}, "4")
    tab.press("u")
    tab.page.evaluate("window.now = 1000")
    tab.press("Enter")
    assert "5" in stored()


def test_a_narrow_window_keeps_the_controls_the_message_and_the_verb_in_sight(new_tab):
    tab = new_tab(plain=True)
    tab.page.set_viewport_size({"width": 640, "height": 720})
    tab.press("u")
    cut_off = tab.find(":is(header, #controls, aside > .bar, #detail .tools) button, #message").evaluate_all(
        """(all) => all.filter((own) => own.getBoundingClientRect().right > innerWidth
            || own.scrollWidth > own.clientWidth).map((own) => own.textContent)"""
    )  # fmt: skip
    assert cut_off == []
    tab.page.evaluate("""async () => {
        const { state } = await import(new URL("state.js", document.querySelector("script").src));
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
