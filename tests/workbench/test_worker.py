"""The worker process: its failures, and its previews."""

# ruff: noqa: F811

import shutil
import time
from dataclasses import replace
from pathlib import Path

import pytest
from browsing import browser, open_page  # noqa: F401
from conftest import write
from playwright.sync_api import expect
from workbench.annotating import (
    LINES,
    Tab,
    serve,  # noqa: F401
    start_afresh,
    stored,
)

import cpa
from cpa.matched_sample import MatchedSample
from cpa.workbench import actions, entry_actions, views
from cpa.workbench.analysis import Analysis
from cpa.workbench.messages import EntryAndLabels
from cpa.workbench.session import Session
from cpa.workspace.labels.reconciling import reconcile
from cpa.workspace.reading import read

pytestmark = pytest.mark.slow


def test_a_failing_worker_gives_a_message_and_labels_are_still_saved(serve, open_page, monkeypatch):
    # A fault that no check foresees: a table that only the worker reads lacks its columns.
    write("data/lexicons/coercions.tsv", "wrong\theader\nof\tit\n")
    monkeypatch.setenv("CPA_DATA", str(Path("data").resolve()))
    tab = Tab(open_page(serve("throw", "--encoder", "none").address))
    tab.says("No new suggestions: Unexpected error (KeyError", "#notices")
    tab.press("u")
    assert stored() == {"1": "u"}
    tab.edit("1")
    tab.says("Unexpected error", "#preview")
    shutil.rmtree("data")
    tab.click("Try again")
    tab.says("The suggestions are ready", "#news")
    expect(tab.find("#notices .notice")).to_have_count(0)


def test_a_worker_that_has_died_answers_with_an_error():
    start_afresh()
    session = Session("throw", cpa.Inputs(), blind=False, encoder=None)
    session.background.close()
    while not views.status(session)["worker_error"]:
        time.sleep(0.05)
    asked = actions.PreviewAction(pattern=actions.Wording(text="[[Human]] throw"))
    assert "has stopped" in entry_actions.preview(session, asked)["error"]


def analysis_of(snapshot, lines):
    return Analysis(
        verb="throw",
        lines=lines,
        clauses=snapshot.parser.clauses(lines),
        lexicon=snapshot.lexicon,
        encoder=None,
    )


def test_a_sampled_preview_judges_its_lines_as_the_exact_one_does(monkeypatch):
    start_afresh()
    monkeypatch.setattr("cpa.workbench.analysis._MOST_QUICK_LINES", LINES // 2)
    snapshot = read("throw")
    lines = reconcile(snapshot).lines
    analysis = analysis_of(snapshot, lines)
    state = EntryAndLabels(snapshot.entry, [line.label for line in lines])
    quick = analysis.preview(state, snapshot.entry, "1", exact=False)
    exact = analysis.preview(state, snapshot.entry, "1", exact=True)
    assert (quick.judged, exact.judged) == (LINES // 2, LINES)
    assert set() < set(quick.kept.shown) < set(exact.kept.shown)
    assert quick.kept.count == 2 * len(quick.kept.shown)
    assert exact.labelled + exact.kept.count == cpa.cover("throw", encoder=None).patterns[0].count


def test_the_lines_that_a_search_found_count_towards_no_pattern():
    start_afresh()
    snapshot = read("throw")
    lines = reconcile(snapshot).lines[:5]
    lines[:2] = [replace(line, extra={"found_by": "throw up"}) for line in lines[:2]]
    analysis = analysis_of(snapshot, lines)
    sample = analysis.sample(analysis.matcher_for(snapshot.entry), ["1", "2", "1", "1", "u"])
    counts = analysis.coverage(sample)["counts"]
    assert (counts["1"], counts["2"], counts["u"]) == (2, 0, 1)
    only_found = analysis_of(snapshot, lines[:2])
    sample = only_found.sample(only_found.matcher_for(snapshot.entry), ["1", "2"])
    assert only_found.coverage(sample)["covered"] is None


def test_the_matches_are_those_of_the_commands_where_a_search_found_some_lines():
    start_afresh()
    snapshot = read("throw")
    lines = reconcile(snapshot).lines
    lines = [replace(line, extra={"found_by": "ball"}) for line in lines[:30]] + lines[30:]
    analysis = analysis_of(snapshot, lines)
    sample = analysis.sample(analysis.matcher_for(snapshot.entry), [""] * LINES)
    expected = MatchedSample.of(sample.matcher, lines, [line.prepared for line in sample.lines])
    for ours, theirs in zip(sample.lines, expected.lines, strict=True):
        assert ours.match.probabilities == pytest.approx(theirs.match.probabilities)
