"""A language model's answers, lines that a search found, and the sketch, in a real browser."""

# ruff: noqa: F811

import pytest
from browsing import accessibility_faults, browser, open_page  # noqa: F401
from conftest import example_lines, write
from playwright.sync_api import expect
from workbench.annotating import (  # noqa: F401
    LINES,
    Tab,
    new_tab,
    serve,
    shared_server,
    start_afresh,
    stored,
    stored_pattern,
)

import cpa
from cpa.workbench import editorial, entry_actions
from cpa.workbench.actions import ArticleAction
from cpa.workbench.session import Session
from cpa.workspace.changes.answering import add_answers, stored_answer
from cpa.workspace.files.answer_file import Check
from cpa.workspace.reading import read

pytestmark = pytest.mark.slow


def store_answers(labels):
    """Store a model's labels, by line id, with enough checks for them to be used."""
    snapshot = read("throw")
    lines = snapshot.concordance.by_id
    passed = Check(known_by="label", model_agrees=True, matcher_agrees=True)
    answers = {
        line.key: stored_answer(snapshot, line, "1", passed) for line in list(lines.values())[-6:]
    }
    for line_id, label in labels.items():
        answers[lines[line_id].key] = stored_answer(snapshot, lines[line_id], label, None)
    add_answers(snapshot, "large", answers)


def test_answers_are_suggested_and_named_and_the_disputed_lines_come_first(new_tab):
    tab = new_tab()
    matched = {line.id: line.by_entry for line in cpa.cover("throw").matches}
    disputed = next(line for line in ("20", "21", "22") if matched[line] != "9")
    store_answers({disputed: "9.f", "30": matched["30"]})
    tab.says("with 2 model-labelled", "#coverage")
    tab.says(f"Covers {cpa.cover('throw').covered:.0%}", "#coverage")
    tab.update_until("2 model-labelled")
    first = tab.find(".group").first
    expect(first).to_contain_text("The language model and the matcher differ")
    assert (tab.lines_of(first), tab.cursor, stored()) == ([disputed], disputed, {})
    tab.says("Model-labelled9.flarge", "#choices")
    tab.says(f"The matcher{matched[disputed]}", "#choices")
    assert accessibility_faults(tab.page) == []

    cpa.renumber("throw", "9", "40")
    tab.says("Model-labelled40.f", "#choices")
    tab.press("Enter")
    assert stored() == {disputed: "40"}
    tab.says("with 1 model-labelled", "#coverage")
    tab.press("z")
    tab.says("with 2 model-labelled", "#coverage")


def test_a_blind_session_is_given_no_answers_sketch_or_article():
    start_afresh()
    store_answers({"1": "9"})
    session = Session("throw", cpa.Inputs(annotator="ann"), blind=True, encoder=None)
    session.background.close()
    assert session._entry_and_labels().answers == {}
    assert editorial.view(session).keys() == {"revision"}
    with pytest.raises(cpa.CpaError, match="blind"):
        entry_actions.sketch(session)
    with pytest.raises(cpa.CpaError, match="blind"):
        editorial.article(session, ArticleAction())


def test_the_sketch_shows_a_collocates_lines_and_puts_it_into_the_pattern(new_tab):
    tab = new_tab(tall=True)
    collocate = max(cpa.sketch("throw").collocates("object"), key=lambda each: each.count)
    name = f"object: {collocate.lemma}"
    tab.click("Sketch")
    objects = tab.page.get_by_role("group", name="object", exact=True)
    objects.get_by_role("button", name=f"{collocate.lemma} {collocate.count}").click()
    tab.says(name, "#collocate")
    assert set(tab.rows()) == {line.id for line in collocate.lines}
    line = tab.cursor
    tab.press("u")
    assert stored() == {line: "u"}

    tab.page.set_viewport_size({"width": 1280, "height": 720})
    tab.click("New pattern")
    tab.click(f"Put {name} into the pattern")
    expect(tab.field("Pattern")).to_have_value(f"[[Human]] throw {{{collocate.lemma}}}")
    tab.click(f"Put {name} into the pattern")
    tab.says("already")
    tab.click(f"Put object: [[{collocate.type}]] into the pattern")
    tab.says(f"Put {collocate.type}")
    tab.page.keyboard.type(" {away}")  # the box has kept the keys
    assert accessibility_faults(tab.page) == []
    tab.press("Control+Enter")
    written = f"[[Human]] throw {{{collocate.lemma}}} ^ [[{collocate.type}]] {{away}}"
    assert cpa.show("throw").patterns[-1].text == written
    tab.click(f"Stop showing only {name}")
    tab.says(f"End of the list of {LINES} lines", "#rows")


def test_found_lines_are_shown_as_such_and_give_no_share(serve, open_page):
    rows = [f"{line.id}\t{line.marked()}\tobject: ball\n" for line in example_lines(5)]
    write("concordances/throw.tsv", "id\tsentence\tFound by\n" + "".join(rows))
    write("labels/throw.tsv", "id\tlabel\n")
    tab = Tab(open_page(serve("throw", "--encoder", "none").address))
    expect(tab.find("#rows .found")).to_have_count(5)
    tab.says("Found by a search", "#context")
    tab.says("No coverage, since a search found every line", "#coverage")
    tab.click("Sketch")
    tab.says("0 verb uses · Leaves out 5 lines that a search found", "#sketch")
    tab.click("As published")
    tab.says("There are no shares", "#article")
