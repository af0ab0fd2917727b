"""A team's use of the workbench: blind annotation, adjudication and the list of verbs."""

# ruff: noqa: F811

from dataclasses import asdict
from pathlib import Path

import pytest
from browsing import accessibility_faults, browser, open_page  # noqa: F401
from conftest import give, run_cpa, write, write_example_lines
from playwright.sync_api import expect
from workbench.annotating import (
    LINES,
    Tab,
    new_tab,  # noqa: F401
    serve,  # noqa: F401
    shared_server,  # noqa: F401
    stored,
)

import cpa
from cpa.workspace.labels.team import Progress

pytestmark = pytest.mark.slow


def test_a_blind_annotator_sees_no_suggestion_and_no_other_label(serve, open_page):
    refused = run_cpa("annotate", "throw", "--blind", "--no-browser")
    assert (refused.code, "--annotator NAME" in refused.err) == (2, True)
    write_example_lines("concordances/throw.tsv", 0, 60)
    cpa.renumber("throw", 1, 20)
    tab = Tab(open_page(serve("throw", "--annotator", "second", "--blind").address))
    assert not any(tab.rows().values())
    expect(tab.find(".chip, #coverage, #show-review, #show-adjudicate, #nearest")).to_have_count(0)
    expect(tab.find("#group option:checked")).to_have_text("nothing")
    tab.press("Enter u e x")  # no editor opens, and what is typed for it labels nothing
    tab.click("History")
    expect(tab.find("dialog tr:has(td)")).to_have_count(1)
    assert (stored(annotator="second"), len(stored())) == ({"1": "u"}, 60)


def test_adjudication_records_every_decision_and_comes_to_an_end(new_tab):
    write("labels/throw.ann.tsv", "id\tlabel\tnote\n1\t3\tor 4?\n2\t5\t\n3\t6\t\n4\t6\t\n")
    write("labels/throw.bob.tsv", "id\tlabel\n1\t4\n2\t5.f\n3\t6\n4\t6\n")
    give({"5": "2"}, None, "throw")
    step = give({"5": "1"}, "bob", "throw")
    tab = new_tab()
    tab.arrange("adjudicate", sort="file")
    assert tab.find("#line-1 .chip b").all_inner_texts() == ["3", "4"]
    tab.says("or 4?", "#choices")
    tab.press("Enter")  # neither annotator is the default
    tab.click("Label line 1 as 4")
    tab.press("ArrowDown 7 Enter")
    tab.click("Label 2 lines as 6")
    tab.press("Enter Enter")  # line 5 keeps its label
    tab.says("There is nothing left to adjudicate", "#rows")
    assert stored() == {"1": "4", "2": "7", "3": "6", "4": "6", "5": "2"}
    assert stored("decided_in") == dict.fromkeys("12345", "adjudication")
    tab.press("z")
    assert list(tab.rows()) == ["5"]

    tab.click("History")
    tab.click(f"Undo step {step.number}")
    tab.says("bob, undone by the main annotator", "dialog")
    assert cpa.history("throw").steps[0].annotator is None
    assert stored(annotator="ann") == {"1": "3", "2": "5", "3": "6", "4": "6"}


def test_the_list_of_verbs_opens_any_and_the_page_follows_a_growing_sample(serve, open_page, stir):
    write("labels/throw.ann.tsv", "id\tlabel\n1\t3\n")
    write("labels/throw.bob.tsv", "id\tlabel\n1\t4\n")
    write("entries/hurl.tsv", "number\tpattern\n1\t[Human] hurl [Physical Object]\n")
    page = open_page(serve("--encoder", "none").address)
    expect(page.locator("#verbs tr")).to_contain_text(["no lines yet", "2 of 3", f"10 of {LINES}"])
    expect(page.locator("#verbs tr").last.locator("td")).to_contain_text(["ann 1, bob 1", "1"])
    assert accessibility_faults(page) == []
    page.keyboard.type("thr")
    expect(page.locator("#verbs tr")).to_have_count(1)
    page.keyboard.press("Enter")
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


def test_one_of_2000_verbs_is_found_and_the_list_grows_on_request(shared_server, open_page):
    _, server = shared_server
    names = ["overthrow", *(f"throw-{number}" for number in range(1998)), "throw"]
    verbs = [asdict(Progress(name, lines=10)) for name in names]
    page = open_page(f"{server.address}&verb=")
    page.route("**/api/verbs", lambda route: route.fulfill(json={"verbs": verbs}))
    page.reload()
    links = page.locator("#verbs a")
    expect(page.locator("#verbs")).to_contain_text("the first 100 of 2,000 verbs")
    page.get_by_role("button", name="Show more").press("Enter")
    expect(links).to_have_count(200)
    expect(links.nth(100)).to_be_focused()
    page.get_by_role("searchbox").press_sequentially("throw")
    expect(links).to_have_count(100)
    assert links.all_inner_texts()[:2] == ["throw", "throw-0"]
    page.keyboard.press("Enter")
    expect(page.locator("h1")).to_have_text("throw")
