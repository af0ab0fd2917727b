"""A team's use of the workbench: blind annotation, adjudication and the list of verbs."""

# ruff: noqa: F811

from pathlib import Path

import pytest
from browsing import browser, open_page  # noqa: F401
from conftest import run_cpa, write, write_example_lines
from playwright.sync_api import expect
from workbench.annotating import (
    LINES,
    Tab,
    serve,  # noqa: F401
    stored,
)

import cpa

pytestmark = pytest.mark.slow


def test_a_blind_annotator_sees_no_suggestion_and_no_other_label(serve, open_page):
    refused = run_cpa("annotate", "throw", "--blind", "--no-browser")
    assert (refused.code, "--annotator NAME" in refused.err) == (2, True)
    write_example_lines("concordances/throw.tsv", 0, 60)
    cpa.renumber("throw", 1, 20)
    tab = Tab(open_page(serve("throw", "--annotator", "second", "--blind").address))
    assert not any(tab.rows().values())
    expect(tab.find(".chip, #coverage, #show-review, #show-adjudicate, #nearest")).to_have_count(0)
    tab.press("Enter u e")
    tab.click("History")
    expect(tab.find("dialog tr")).to_have_count(1)
    assert (stored(annotator="second"), len(stored())) == ({"1": "u"}, 60)


def test_adjudication_stores_the_decision_in_the_main_labels(serve, open_page):
    write("labels/throw.ann.tsv", "id\tlabel\tnote\n1\t3\tor 4?\n2\t5\t\n3\t6\t\n4\t6\t\n")
    write("labels/throw.bob.tsv", "id\tlabel\n1\t4\n2\t5.f\n3\t6\n4\t6\n")
    tab = Tab(open_page(serve("throw").address))
    tab.arrange("adjudicate", sort="file")
    assert tab.find("#line-1 .chip b").all_inner_texts() == ["3", "4"]
    tab.says("or 4?", "#choices")
    tab.press("Enter")  # neither annotator is the default
    tab.click("Label line 1 as 4")
    tab.press("ArrowDown 7 Enter")
    tab.click("Label 2 as 6")
    assert stored() == {"1": "4", "2": "7", "3": "6", "4": "6"}
    assert stored(annotator="ann") == {"1": "3", "2": "5", "3": "6", "4": "6"}


def test_the_list_of_verbs_opens_any_and_the_page_follows_a_growing_sample(serve, open_page, stir):
    write("labels/throw.ann.tsv", "id\tlabel\n1\t3\n")
    write("labels/throw.bob.tsv", "id\tlabel\n1\t4\n")
    write("entries/hurl.tsv", "number\tpattern\n1\t[Human] hurl [Physical Object]\n")
    page = open_page(serve("--encoder", "none").address)
    expect(page.locator("#verbs tr")).to_contain_text(["no lines for", "2 of 3", f"10 of {LINES}"])
    expect(page.locator("#verbs tr").last.locator("td")).to_contain_text(["ann 1, bob 1", "1"])
    page.click("a:text-is('throw')")
    tab = Tab(page, plain=True)
    tab.press("u")
    tab.look_away()
    rows = Path("concordances/throw.tsv").read_text().splitlines(True)
    write("concordances/throw.tsv", "".join([*rows[:2], "2\t\tShe \tthrew\t a fit.\n", *rows[3:]]))
    tab.press("x")
    tab.says("line 2 is no longer the same", "#notices")
    tab.says("The concordance has changed", "#news")
    assert (stored(), tab.cursor) == ({"1": "u"}, "3")
    page.click("text=Verbs")
    expect(page.locator("#verbs tr").last).to_contain_text(f"11 of {LINES}")
