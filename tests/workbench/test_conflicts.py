"""What happens when another tab or an editor has changed what the user is looking at."""

# ruff: noqa: F811

from pathlib import Path

import pytest
from browsing import browser, open_page  # noqa: F401
from conftest import rows_of, write
from playwright.sync_api import expect
from workbench.annotating import (  # noqa: F401
    ENTRY,
    LABELS,
    Tab,
    new_tab,
    serve,
    shared_server,
    stored,
    stored_pattern,
    type_labels,
)

import cpa

pytestmark = pytest.mark.slow


def test_a_refusal_stays_on_its_row_until_it_is_settled(new_tab):
    first = new_tab(plain=True)
    second = new_tab(plain=True)
    second.press("ArrowDown 5 Enter ArrowUp ArrowUp")
    second.look_away()
    first.press("u")
    second.press("x z")  # the undo was meant for the refused label, and not for line 2's
    second.says("Took back the label x for line 1")
    assert (stored(), second.cursor) == ({"1": "u", "2": "5"}, "1")
    first.catch_up()
    first.press("ArrowUp 9 Enter")
    second.press("x")
    second.says("changed elsewhere to '9'", "#notices")
    second.point(3)
    second.press("4 Enter")
    second.says("Not saved: x", "#line-1")
    assert stored() == {"1": "9", "2": "5", "3": "4"}
    second.page.reload()
    second.click("Save anyway")
    assert stored() == {"1": "x", "2": "5", "3": "4"}
    expect(second.find(".refused, .notice")).to_have_count(0)


def test_a_refused_group_can_be_saved_without_the_lines_in_conflict(new_tab):
    tab = new_tab(tall=True)
    taken, *rest = tab.lines_of(tab.group("2"))
    tab.look_away()
    type_labels({taken: "7"})
    tab.point(taken)
    tab.press("Shift+Enter")
    assert stored() == {taken: "7"}
    tab.click(f"Save the other {len(rest)}")
    assert stored() == dict.fromkeys(rest, "2") | {taken: "7"}


def test_a_refused_undo_changes_no_other_line(new_tab):
    first = new_tab(plain=True)
    second = new_tab(plain=True)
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
    first = new_tab(plain=True)
    second = new_tab(plain=True)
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


def test_a_conflict_shows_what_the_other_tab_wrote(new_tab):
    first = new_tab()
    second = new_tab()
    first.edit("3")
    first.page.keyboard.type(" (ADV)")
    second.edit("3")
    second.write("Implicature", "their meaning")
    second.click("Save")
    first.catch_up()
    first.click("Save")
    first.says("their meaning", "#editor-error")
    assert stored_pattern("3").implicature == "their meaning"
    first.click("Replace it with mine")
    assert stored_pattern("3").text.endswith("(ADV)")


def test_a_heading_follows_its_pattern_to_a_new_number(new_tab):
    tab = new_tab(tall=True)
    tab.look_away()
    first = tab.lines_of(tab.group("1"))
    cpa.swap_patterns("throw", 1, 2)
    tab.group("1").locator(".apply").click()
    tab.says("Pattern 1 was changed elsewhere", "#notices")
    assert stored() == {}
    tab.click("Discard mine")
    tab.group("2").locator(".apply").click()
    tab.settle()
    assert stored() == dict.fromkeys(first, "2")


def test_an_open_split_follows_a_renumbering_elsewhere(new_tab):
    type_labels({1: "1", 2: "1"})
    tab = new_tab()
    tab.edit("1")
    tab.click("Split…")
    tab.page.get_by_role("checkbox", name="Move line 1", exact=True).check()
    tab.write("New pattern", "[[Human]] throw {stick}")
    tab.look_away()
    cpa.swap_patterns("throw", 1, 5)
    tab.click("Split off 1 line")
    assert stored() == {"1": "16", "2": "5"}


def test_the_page_says_when_the_server_does_not_answer(new_tab):
    tab = new_tab(plain=True)
    unanswered = []
    tab.page.route("**/mark", lambda route: unanswered.append(route), times=1)
    tab.page.keyboard.type("ux")
    tab.says("nothing is confirmed. Not yet saved: 2 changes", "#notices")
    assert stored() == {}
    unanswered[0].continue_()
    expect(tab.find(".notice, .pending")).to_have_count(0)
    assert stored() == {"1": "u", "2": "x"}


def swap_in_an_editor(first, second):
    """Exchange the numbers of two patterns in the entry's file, and change nothing else."""
    swapped = {first: second, second: first}
    rows = []
    for row in ENTRY.read_text().splitlines(True):
        number, rest = row.split("\t", 1)
        rows.append(f"{swapped.get(number, number)}\t{rest}")
    write(ENTRY, "".join(rows))


def test_labels_that_record_their_pattern_follow_a_swap_made_in_an_editor(new_tab):
    tab = new_tab(plain=True)
    tab.press("1 Enter")
    swap_in_an_editor("1", "2")
    expect(tab.find("#line-1 .label")).to_have_text("2")
    tab.press("1 Enter x")
    expect(tab.find(".notice")).to_have_count(0)
    assert stored() == {"1": "2", "2": "1", "3": "x"}


def test_labels_typed_by_hand_stop_labelling_after_a_swap_until_repaired(new_tab):
    tab = new_tab(plain=True)
    tab.press("1 Enter")
    type_labels({9: "1"})
    swap_in_an_editor("1", "2")
    tab.says("what is now 2", "#notices")
    before = LABELS.read_bytes()
    tab.press("u x")
    assert LABELS.read_bytes() == before
    expect(tab.page.get_by_role("button", name="Move the labels")).to_be_in_viewport(ratio=1)
    tab.click("Move the labels")
    tab.click("Try all again")
    assert stored() == {"1": "2", "2": "u", "3": "x", "9": "2"}


def test_the_page_says_that_a_corrected_sentence_has_lost_its_label(serve, open_page):
    tab = Tab(open_page(serve("throw", "--encoder", "none").address), plain=True)
    tab.press("1 Enter")
    lines = Path("concordances/throw.tsv")
    write(lines, lines.read_text().replace("this stick", "that stick"))
    tab.says("The sentence of line 1 has changed", "#notices")
    expect(tab.page.get_by_role("button", name="Move the labels")).to_have_count(0)
    tab.click("Keep the labels")
    assert stored() == {"1": "1"}

    write(lines, lines.read_text().replace("that stick", "the stick"))
    tab.says("The sentence of line 1 has changed", "#notices")
    tab.press("r Home n o d d Enter")
    tab.says("Not saved: the note “odd”", "#notices")
    tab.click("Keep the labels")
    tab.click("Try again")
    assert [(row["label"], row["note"]) for row in rows_of(LABELS) if row["id"] == "1"] == [
        ("1", "odd")
    ]
