"""Labelling by key and by mouse, in a real browser, while the real classifier retrains."""

# ruff: noqa: F811

import pytest
from browsing import browser, open_page  # noqa: F401
from conftest import values, write
from playwright.sync_api import expect
from workbench.annotating import Tab, new_tab, serve, shared_server, stored  # noqa: F401

import cpa

pytestmark = pytest.mark.slow


def test_keys_label_the_highlighted_line(new_tab):
    tab = new_tab(plain=True)
    first = tab.suggested_label(1)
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
    lines = tab.lines_of(tab.group("2"))
    order_before = list(tab.rows())
    suggestions_before = tab.suggestions()
    tab.point(lines[0])
    tab.press("7 Enter 7 f")
    tab.says("uggestions", "#news")  # the classifier has retrained, and nothing has moved
    assert list(tab.rows()) == order_before
    assert tab.suggestions() == suggestions_before
    tab.point(lines[-1])
    tab.press("u Shift+Enter Shift+Enter")  # from the group's last line; the second does nothing
    assert stored() == dict.fromkeys(lines, "2") | {lines[0]: "7", lines[1]: "7.f", lines[-1]: "u"}

    lines = tab.lines_of(tab.group("1"))
    tab.point(lines[0])
    tab.press("9 Enter 4 Shift+Enter z")
    expect(tab.group("1").locator("input")).to_have_value("1")
    tab.press("ArrowUp Shift+Enter")  # from a line with another label
    assert [stored()[line] for line in lines] == ["9", *["1"] * (len(lines) - 1)]

    tab.group("2").locator("input").click()
    tab.point(lines[1])  # which takes the keys from that box
    tab.press("u")
    assert stored()[lines[1]] == "u"


def test_labelling_the_unlabelled_group_keeps_the_labels_given_meanwhile(new_tab):
    tab = new_tab()
    tab.arrange("todo", group="label", sort="file")
    tab.press("u x 3 Enter")
    tab.write("Label for the group", "9")
    tab.press("Enter")
    assert stored() == {str(n): "9" for n in range(4, 61)} | {"1": "u", "2": "x", "3": "3"}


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


def test_text_never_becomes_labels(new_tab):
    tab = new_tab(plain=True)
    type_text = tab.page.keyboard.type
    type_text(" nsuch a fuss\n")  # with a line selected
    tab.press("Escape End u")
    tab.take_a_break()
    type_text("nfaux 4\n")  # after the end of the list
    tab.press("Home ArrowDown")
    type_text("4.fnax\n")  # on a label that is written out
    tab.press("ArrowDown")
    type_text("xznux 3\n")  # while an undo is under way
    tab.settle()
    type_text("what a fuss 3\n")  # with no box at all
    tab.says("The keys are paused", "#notices")
    tab.press("Escape")
    assert stored() == {"2": "4.f"}
    assert values("note", None, "throw") == {
        "1": "such a fuss",
        "2": "ax",
        "3": "ux 3",
        "70": "faux 4",
    }


def test_what_the_first_letters_of_a_text_did_is_taken_back(new_tab):
    tab = new_tab(plain=True)
    tab.page.evaluate("window.now = 0; void (performance.now = () => window.now)")
    tab.press("u x")
    for now, text in enumerate(["a faux pas, I think", "zap it", "Bus stop"], 1):
        tab.page.evaluate(f"window.now = {1000 * now}")
        tab.page.keyboard.type(text)
        tab.says("Took back")
        tab.settle()
        tab.press("Escape")
        assert (stored(), stored("example")) == ({"1": "u", "2": "x"}, {})
        tab.point(3)


def test_a_word_that_is_all_commands_is_text_too(new_tab):
    tab = new_tab(plain=True)
    tab.page.evaluate("window.now = 0; void (performance.now = () => window.now)")
    tab.press("u")
    for word in ["us", "Up", "as", "an", "by", "be", "fun", "see", "sky", "cry", "a bus", "run"]:
        tab.take_a_break()
        tab.page.keyboard.type(f"{word}\n")
        tab.says("The keys are paused", "#notices")
        tab.says("Took back")
        tab.press("Escape")
        assert (stored(), stored("example"), stored("note")) == ({"1": "u"}, {}, {}), word
        assert tab.cursor == "2", word


def test_quick_keys_are_still_commands(new_tab):
    tab = new_tab(plain=True)
    tab.page.evaluate("window.now = 0; void (performance.now = () => window.now)")
    for keys in ["uuxu", "xju", "3fx", "uzx", "bnodd\n"]:
        tab.take_a_break()
        tab.page.keyboard.type(keys)
        tab.settle()
    labels = ["u", "u", "x", "u", "x", None, "u", "3.f", "x", "x"]
    assert [stored().get(str(line)) for line in range(1, 11)] == labels
    assert (stored("example"), stored("note")) == ({"11": "reject"}, {"11": "odd"})


def test_a_line_with_a_long_id_is_called_by_its_words(serve, open_page):
    write(
        "concordances/stir.tsv", "sentence\nLast night the cook <stirred> it with a long spoon.\n"
    )
    tab = Tab(open_page(serve("stir", "--encoder", "none").address), plain=True)
    name = "line “…night the cook stirred it with a long…”"
    tab.look_away()
    write("labels/stir.tsv", f"id\tlabel\n{tab.cursor}\tx\n")
    tab.press("u")
    tab.says(f"The label of {name} was changed elsewhere", "#notices")
    tab.click("Save anyway")
    tab.says(f"Labelled {name} as u.")


def test_undo_shows_its_line_after_an_update_and_a_first_pin_blocks_no_undo(new_tab):
    tab = new_tab()
    line = tab.cursor
    tab.press("x r")
    assert line not in tab.rows()
    tab.press("z")
    assert (stored(), tab.cursor) == ({}, line)
    expect(tab.find(".line.changed")).to_be_in_viewport()
    tab.press("y p")
    tab.click("History")
    tab.click("Undo step 1")
    assert (stored(), stored("example")) == ({}, {line: "pin"})


def test_the_mouse_labels_lines_and_selections(new_tab):
    tab = new_tab(plain=True)
    suggested = tab.suggested_label(3)
    tab.click(f"Label line 3 as {suggested}")
    assert tab.cursor == "3"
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


def test_an_unknown_label_is_questioned_and_a_lettered_number_can_be_typed(new_tab):
    tab = new_tab(plain=True)
    tab.renumber("8", "7a")
    tab.press("9 9 Enter 7 a Enter 7 . a 7 a f")
    tab.says("The entry has no pattern 99", "#notices")
    tab.arrange("todo", group="label")
    tab.write("Label for the group", "X.y z")
    tab.press("Enter")
    tab.says("The entry has no pattern X.y z", "#notices")
    assert stored() == {"2": "7a", "3": "7.a", "4": "7a.f"}
    tab.click("Discard mine")
    tab.click("Save anyway")
    assert stored()["1"] == "99"


def test_the_enter_after_a_written_out_label_labels_no_other_line(new_tab):
    tab = new_tab(plain=True)
    tab.press("1 . a Enter 2 . m Backspace f Enter 3 . c Delete")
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
