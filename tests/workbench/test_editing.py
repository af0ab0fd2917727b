"""Work on the entry, in a real browser, while the real classifier retrains."""

# ruff: noqa: F811

import pytest
from browsing import browser, open_page  # noqa: F401
from conftest import write
from playwright.sync_api import expect
from workbench.annotating import (  # noqa: F401
    ENTRY,
    LABELS,
    STARTING_LABELS,
    lines_with,
    new_tab,
    shared_server,
    stored,
    stored_pattern,
    type_labels,
    write_labels,
)

import cpa

pytestmark = pytest.mark.slow


def test_from_no_entry_to_a_pattern_with_confirmed_lines(new_tab):
    ENTRY.unlink()
    LABELS.unlink()
    tab = new_tab(tall=True)
    draft = cpa.suggest("throw").patterns[0]
    first = tab.find(".group").first
    expect(first.locator("strong")).to_have_text(draft.text)
    lines = tab.lines_of(first)
    assert sorted(lines) == sorted(draft.ids)
    tab.click("Adopt…", "#rows")
    tab.press("Control+Enter")
    assert (stored_pattern("1").text, stored()) == (draft.text, {})
    expect(tab.find("#patterns .current")).to_be_in_viewport()
    tab.page.reload()
    expect(first.locator(".chip b")).to_have_text(["1"] * len(lines))
    tab.press("u Shift+Enter")
    assert cpa.cover("throw").patterns[0].labelled == len(lines) - 1
    tab.press("z z z")
    assert not ENTRY.exists()
    expect(first.locator(".badge")).to_have_text("Draft")


def test_a_gap_comes_first_and_coverage_is_the_commands(new_tab):
    header, *rows = ENTRY.read_text().splitlines(True)
    write(ENTRY, "".join([header, *rows[-3:]]))
    LABELS.unlink()
    tab = new_tab(tall=True)
    coverage = cpa.cover("throw")
    likeliest = next(gap for gap in coverage.gaps if gap.is_likely)
    expect(tab.find(".heading .badge").first).to_have_text("Gap")
    assert sorted(tab.lines_of(tab.find(".group").first)) == sorted(likeliest.ids)
    tab.says(f"{coverage.covered:.0%}", "#coverage b")
    tab.press("u Shift+Enter")
    tab.says(f"{cpa.cover('throw').covered:.0%}", "#coverage b")
    (line,) = stored()  # a gap's heading offers no label until it is adopted
    tab.click("Adopt…", "#rows")
    expect(tab.find("#save")).to_have_text("Save")  # a line labelled u moves only if it is ticked
    tab.page.get_by_label(f"Move line {line}", exact=True).check()
    tab.click("Save and move 1 label")
    assert stored() == {line: "16"}
    gaps_left = sum(gap.is_likely for gap in coverage.gaps) - 1
    tab.says(f"· {gaps_left} gap", "#coverage")


def test_a_drafts_lines_wait_to_be_confirmed_after_a_look_at_the_sketch(new_tab):
    ENTRY.unlink()
    LABELS.unlink()
    tab = new_tab(tall=True)
    lines = tab.lines_of(tab.find(".group").first)
    tab.click("Adopt…", "#rows")
    tab.click("Sketch")
    tab.find("#sketch .filler button").first.click()
    expect(tab.find("#collocate")).to_be_visible()
    tab.press("Control+Enter")
    tab.says(f"{len(lines)} lines to confirm")
    expect(tab.find("#collocate")).to_have_count(0)
    tab.press("Shift+Enter")
    assert stored() == {line: "1" for line in lines if line not in STARTING_LABELS}


def test_a_preview_counts_as_coverage_does(new_tab):
    type_labels({1: "3", 2: "u"})
    tab = new_tab()
    for covered in cpa.cover("throw").patterns[:3]:
        tab.edit(covered.number)
        tab.says(f"{covered.count} line", "#catches b")
        tab.press("Escape")
    tab.click("New pattern")
    tab.write("Pattern", "[[Human]] throw [[Garnt]]")
    tab.press("End " + "ArrowLeft " * 4 + "m Tab")  # in the middle of a word
    expect(tab.field("Pattern")).to_have_value("[[Human]] throw [[Garment]]")
    tab.write("Pattern", "[[Human]] throw [[Garmint")
    tab.says("never closed", "#preview")
    tab.write("Pattern", "[[Human]] throw {ball | stone | coin} [[Garmint]]")
    tab.says("unknown type", "#preview:not(.stale)")
    count = int(tab.find("#catches b").inner_text().split()[0])
    tab.press("Control+Enter")
    assert cpa.cover("throw").patterns[-1].count == count
    tab.says("unknown type 'Garmint'", "#patterns .current")


def test_a_new_pattern_takes_the_labels_that_are_ticked_in_one_step(new_tab):
    towels = lines_with("in the towel", among=60)
    old = stored_pattern("15")
    rows = ENTRY.read_text().splitlines(True)
    write(ENTRY, "".join(row for row in rows if not row.startswith("15\t")))
    write_labels(dict.fromkeys(towels, "u"))
    tab = new_tab()
    before = ENTRY.read_bytes()
    tab.click("New pattern")
    tab.write("Implicature", old.implicature)
    tab.write("Pattern", old.text)
    tab.page.get_by_label(f"Move the {len(towels)} lines labelled u").check()
    tab.page.get_by_label(f"Move line {towels[0]}", exact=True).uncheck()
    tab.press("Control+Enter")
    assert stored() == dict.fromkeys(towels, "15") | {towels[0]: "u"}
    tab.press("z")
    assert (stored(), ENTRY.read_bytes()) == (dict.fromkeys(towels, "u"), before)


def test_a_split_is_one_step_that_moves_the_chosen_labels(new_tab):
    type_labels({1: "1", 2: "1.f", 3: "1"})
    write("labels/throw.ann.tsv", "id\tlabel\n1\t1\n2\t4\n3\t1\n")
    tab = new_tab(plain=True)
    before = ENTRY.read_bytes()
    tab.press("Shift+ArrowDown")
    tab.edit("1")
    tab.click("Split…")
    expect(tab.field("New pattern")).not_to_have_value("")  # a draft for the selected lines
    waiting = tab.find("#parts .line:has(.label:empty) input").first
    line = waiting.get_attribute("aria-label").split()[-1]
    waiting.check()
    tab.write("New pattern", "[[Human]] throw [[Weapon]]")
    tab.write("Implicature", "a harmless one")
    tab.click("Split off 3 lines")
    assert stored() == {"1": "16", "2": "16.f", "3": "1"}
    assert stored(annotator="ann") == {"1": "16", "2": "4", "3": "1"}
    assert "harmless" in stored_pattern("1").implicature
    assert tab.lines_of(tab.group("16")) == [line]
    tab.press("z")
    assert (stored(), ENTRY.read_bytes()) == ({"1": "1", "2": "1.f", "3": "1"}, before)
    assert stored(annotator="ann")["1"] == "1"


def test_every_change_to_the_entry_is_undone_and_redone_after_a_reload(new_tab):
    write_labels({number: number for number in range(1, 7)})
    tab = new_tab(plain=True)
    states = []

    def keep():
        states.append((ENTRY.read_bytes(), stored()))

    keep()
    tab.edit("1")
    tab.write("Implicature", "quite other")
    tab.click("Save")
    keep()
    tab.renumber("2", "20")
    keep()
    tab.renumber("3", "4")
    tab.click("Merge")
    keep()
    tab.edit("4")
    assert tab.field("Notes").input_value().startswith("merged from 3")
    tab.write("Notes", "")
    tab.click("Save")
    assert stored_pattern("4").private_notes == ()
    keep()
    tab.edit("9")
    tab.click("Delete…")
    tab.click("Delete")
    keep()
    assert len({entry for entry, _ in states}) == len(states)
    tab.page.reload()
    expect(tab.find("#undo")).to_be_enabled()
    for earlier in reversed(states[:-1]):
        tab.press("z")
        assert (ENTRY.read_bytes(), stored()) == earlier
    for later in states[1:]:
        tab.press("y")
        assert (ENTRY.read_bytes(), stored()) == later
    tab.press("Home u")
    tab.click("History")
    tab.click("Undo step 5")
    assert (ENTRY.read_bytes(), stored()["1"]) == (states[-2][0], "u")


def test_no_spelling_of_a_number_merges_or_deletes_without_a_question(new_tab):
    type_labels({1: "40", 2: "3", 3: "3.f"})
    tab = new_tab()
    before = ENTRY.read_bytes()
    tab.edit("3")
    for typed, question in (
        ("2.", "2 is the number of"),
        ("02", "2 is the number of"),
        ("40", "40 is already the label of"),
    ):
        tab.write("Number", typed)
        tab.press("Enter")
        tab.says(question, "dialog")
        tab.click("Cancel")
    tab.write("Number", "7 8")
    tab.press("Enter")
    tab.says("not a pattern number", "#editor-error")
    tab.click("Delete…")
    tab.says(
        f"is the label of {2 + list(STARTING_LABELS.values()).count('3')} lines", "#editor-error"
    )
    expect(tab.find("dialog")).to_be_hidden()
    assert ENTRY.read_bytes() == before


def test_unsaved_text_is_kept_or_asked_about(new_tab):
    tab = new_tab(plain=True)
    text = "[[Human]] throw {wobbly}"
    tab.edit("3")
    tab.write("Pattern", text)
    tab.press("Escape")
    tab.click("Keep writing")
    tab.point(1)
    tab.press("e")
    tab.click("Keep writing")
    tab.page.reload()
    tab.write("Number", "30")
    tab.page.route("**/save", lambda route: route.abort(), times=1)
    tab.click("Save")
    tab.says(f"again with --port {tab.page.evaluate('location.port')}", "#editor-error")
    tab.page.route("**/save", lambda route: route.fulfill(status=403, body="No."), times=1)
    tab.click("Save")
    tab.says("has been restarted", "#editor-error")
    tab.field("Pattern").press("Control+Enter")
    tab.press("Control+Enter")  # twice, quickly
    tab.says("Edited pattern 3; renumbered 3 as 30")
    expect(tab.find(".notice")).to_have_count(0)
    tab.press("n k e p t Escape")
    assert (stored_pattern("30").text, stored("note")) == (text, {"1": "kept"})


def test_a_double_click_on_save_saves_once_and_labels_nothing(new_tab):
    tab = new_tab()
    tab.click("New pattern")
    tab.page.keyboard.type("{wobbly}")
    tab.find("#save").dblclick(delay=150)
    tab.says("Added pattern 16")
    expect(tab.find("#save")).to_have_count(0)
    assert (len(cpa.show("throw").patterns), stored()) == (16, {})


def test_no_pattern_is_saved_as_the_twin_of_another(new_tab):
    write(ENTRY, "number\tpattern\timplicature\n1\t[Human] throw\tsends\n")
    write_labels({1: "1"})
    tab = new_tab()
    before = ENTRY.read_bytes()
    first = stored_pattern("1")
    tab.edit("1")
    tab.click("Split…")
    tab.page.get_by_role("checkbox", name="Move line 1", exact=True).check()
    tab.write("New pattern", first.text)
    tab.write("New implicature", first.implicature)
    tab.click("Split off 1 line")
    tab.says("pattern 1 has the same wording", "#editor-error")
    tab.write("New implicature", "")
    tab.click("Split off 1 line")
    tab.says("Both patterns have the same wording", "dialog")
    tab.click("Cancel")
    tab.write("New pattern", "throw [[Garm")
    tab.click("Split off 1 line")
    tab.says("never closed", "dialog")
    tab.click("Cancel")
    tab.click("Close")
    tab.click("Discard")
    tab.click("New pattern")
    tab.write("Pattern", f"{first.text} ")
    tab.write("Implicature", first.implicature)
    tab.click("Save")
    tab.says("pattern 1 has the same wording", "#editor-error")
    assert (ENTRY.read_bytes(), stored()) == (before, {"1": "1"})


def test_a_merge_keeps_the_other_patterns_wording_and_its_undo_the_suggestions(new_tab):
    tab = new_tab(plain=True)
    before = stored_pattern("2")
    suggestions = tab.suggestions()
    tab.edit("1")
    tab.write("Implicature", "half a thought")
    tab.write("Number", "2")
    tab.press("Enter")
    tab.click("Merge")
    after = stored_pattern("2")
    assert (after.text, after.implicature) == (before.text, before.implicature)
    assert "half a thought" in after.private_notes[0]
    assert tab.suggestions() != suggestions
    tab.page.reload()
    expect(tab.find("#undo")).to_be_enabled()
    tab.press("z")
    assert tab.suggestions() == suggestions


def test_patterns_are_moved_swapped_and_ordered_in_one_step_each(new_tab):
    write_labels({1: "1", 2: "2", 3: "3.f", 4: "3"})
    tab = new_tab(plain=True)
    tab.renumber("3", "1")
    expect(tab.find("#patterns .current")).to_be_in_viewport()
    tab.click("Move")
    assert stored() == {"1": "2", "2": "3", "3": "1.f", "4": "1"}
    tab.renumber("1", "3")
    tab.click("Swap")
    swapped = {"1": "2", "2": "1", "3": "3.f", "4": "3"}
    assert stored() == swapped
    tab.click("By frequency…")
    tab.says("4 labelled lines", "dialog")
    tab.click("Renumber")
    assert stored() == {"1": "3", "2": "2", "3": "1.f", "4": "1"}
    tab.press("z")
    assert stored() == swapped
    tab.click("New pattern")
    tab.page.keyboard.type("{wobbly}")
    tab.write("Number", "40")
    tab.press("Enter")
    assert stored_pattern("40").text.endswith("{wobbly}")


def test_the_preview_lists_the_labelled_lines_that_an_edit_no_longer_fits(new_tab):
    towels = lines_with("in the towel", among=60)
    write_labels(dict.fromkeys(towels, "15"))
    tab = new_tab()
    tab.edit("15")
    tab.says("gains 0 and loses 0", "#catches")
    tab.write("Pattern", "[[Human]] throw {a wobbly}")
    expect(tab.find("#preview:not(.stale) #unfitted .line")).to_have_count(len(towels))
    tab.says(f"No longer fits {len(towels)} labelled lines", "#unfitted")
