"""The notice about labels that the history confirmed and that their file no longer has."""

# ruff: noqa: F811

from pathlib import Path
from unittest.mock import Mock

import pytest
from browsing import browser, open_page  # noqa: F401
from conftest import give, write
from playwright.sync_api import expect
from workbench.annotating import (
    ENTRY,
    LABELS,
    new_tab,  # noqa: F401
    shared_server,  # noqa: F401
    start_afresh,
    stored,
    type_labels,
)

import cpa
from cpa.workbench import label_actions, loss_watcher, recovery_actions, views
from cpa.workbench.actions import MarkAction, Refusal, RepairAction, RestoreAction, SeenLine
from cpa.workbench.session import Session

# On the page


@pytest.mark.slow
def test_the_page_brings_back_or_dismisses_what_an_older_copy_has_overwritten(new_tab):
    tab = new_tab(plain=True)
    tab.press("u")
    older_copy = LABELS.read_bytes()
    tab.press("x n o d d Enter")
    expect(tab.find(".notice")).to_have_count(0)

    write(LABELS, older_copy)
    tab.says("The label that was last saved for line 2 is missing from throw.tsv.", "#notices")
    tab.says("The note that was last saved for line 3 is missing", "#notices")
    tab.click("Bring them back")
    assert (stored(), stored("note")) == ({"1": "u", "2": "x"}, {"3": "odd"})
    assert tab.rows()["2"] == "x"
    expect(tab.find(".notice")).to_have_count(0)

    write(LABELS, older_copy)
    tab.click("Dismiss")
    tab.says("Dismissed the loss of 1 label(s), 1 note(s)")
    expect(tab.find(".notice")).to_have_count(0)
    assert LABELS.read_bytes() == older_copy
    with pytest.raises(cpa.CpaError, match="have lost nothing"):
        cpa.restore("throw")
    tab.click("Undo")
    assert (stored(), stored("note")) == ({"1": "u", "2": "x"}, {"3": "odd"})


# In the server alone


@pytest.fixture
def open_session(monkeypatch):
    """Opens sessions that have no worker process."""
    start_afresh()
    worker = Mock(reports={}, activity="", error="")
    monkeypatch.setattr("cpa.workbench.session.BackgroundReports", lambda *arguments: worker)

    def opened(annotator=None, blind=False):
        return Session("throw", cpa.Inputs(annotator=annotator), blind, encoder=None)

    return opened


def lose_label(line_id, annotator=None):
    """Label a line, and then save the file's earlier content over it."""
    give({"50": "u"}, annotator, "throw")
    path = Path(f"labels/throw.{annotator}.tsv") if annotator else LABELS
    older_copy = path.read_bytes()
    give({line_id: "3"}, annotator, "throw")
    write(path, older_copy)


def mark(session, line_id, label):
    line = SeenLine(id=line_id, key=session.line_keys[line_id], previous="")
    label_actions.mark(session, MarkAction(lines=[line], value=label))


def notice(session):
    """The text of the notice about losses; empty if there is none."""
    losses = views.status(session)["losses"]
    return losses["message"] if losses else ""


def restoring(session):
    """The action for the button of the notice that is now shown."""
    return RestoreAction(revision=views.status(session)["losses"]["revision"])


def test_a_loss_from_before_the_start_is_told_until_each_line_has_a_label_again(open_session):
    lose_label("1")
    lose_label("2")
    session = open_session()
    assert "line 1, 2 is missing" in notice(session)
    mark(session, "1", "4")
    assert "line 2 is missing" in notice(session)


def test_a_label_given_before_the_page_looks_does_not_hide_a_loss(open_session):
    session = open_session()
    assert notice(session) == ""
    lose_label("1")
    mark(session, "2", "4")
    assert "line 1 is missing" in notice(session)


def test_a_label_that_is_given_elsewhere_and_lost_between_two_looks_is_noticed(open_session):
    give({"50": "u"}, None, "throw")
    session = open_session()
    assert notice(session) == ""
    as_seen = LABELS.read_bytes()
    lose_label("1")
    assert LABELS.read_bytes() == as_seen
    assert "line 1 is missing" in notice(session)


def test_the_notice_goes_when_a_command_dismisses_the_loss(open_session):
    lose_label("1")
    session = open_session()
    assert notice(session)
    cpa.restore("throw", dismiss=True)  # which changes no label file
    assert notice(session) == ""


def test_only_the_loss_that_the_user_was_told_of_is_settled(open_session):
    lose_label("1")
    session = open_session()
    action = restoring(session)
    lose_label("2")
    with pytest.raises(Refusal, match="changed again"):
        recovery_actions.restore(session, action)
    assert stored() == {"50": "u"}
    recovery_actions.restore(session, restoring(session))
    assert stored() == {"1": "3", "2": "3", "50": "u"}


def test_a_loss_is_told_only_once_the_doubts_are_settled(open_session):
    lose_label("1")
    type_labels({9: "1"})
    write(ENTRY, ENTRY.read_text("utf-8").replace("\n1\t", "\n30\t"))
    session = open_session()
    assert session.doubts
    assert notice(session) == ""
    recovery_actions.repair(session, RepairAction(revision=session.entry_revision, follow=True))
    assert "line 1 is missing" in notice(session)


def test_a_blind_session_sees_and_restores_only_its_own_losses(open_session):
    lose_label("1")
    lose_label("2", "ann")
    lose_label("3", "bob")
    assert notice(open_session()).count("is missing") == 3

    blind = open_session("ann", blind=True)
    assert notice(blind).count("is missing") == 1
    assert "line 2 is missing from throw.ann.tsv" in notice(blind)
    recovery_actions.restore(blind, restoring(blind))
    assert notice(blind) == ""
    assert stored(annotator="ann") == {"2": "3", "50": "u"}
    assert stored() == stored(annotator="bob") == {"50": "u"}


def test_the_history_is_searched_only_at_the_start_and_after_outside_changes(
    open_session, monkeypatch
):
    search = Mock(wraps=loss_watcher.find_losses)
    monkeypatch.setattr(loss_watcher, "find_losses", search)
    session = open_session()

    def searches_so_far():
        views.status(session)
        return search.call_count

    assert searches_so_far() == 1
    mark(session, "1", "4")
    mark(session, "2", "4")
    give({"1": "u"}, "ann", "throw")  # a colleague at work
    assert searches_so_far() == 1
    type_labels({3: "4"})
    assert searches_so_far() == searches_so_far() == 2
    write("labels/throw.ann.tsv", "id\tlabel\n")
    assert searches_so_far() == 3
    assert "missing from throw.ann.tsv" in notice(session)
