"""The status, barred words, dismissals and published article, as the page reads and changes them."""

from __future__ import annotations

from dataclasses import replace
from typing import Any

from cpa.checks.entries import subsumptions
from cpa.corpus.line_names import line_name
from cpa.good_examples.barred_words import BarredWords
from cpa.reports.layout import counted
from cpa.support.errors import CpaError
from cpa.workbench.actions import (
    ArticleAction,
    BarredWordsAction,
    DismissAction,
    Refusal,
    ReplaceExampleAction,
    StatusAction,
)
from cpa.workbench.entry_actions import require_not_blind, step_answer
from cpa.workbench.label_actions import require_same_sentences
from cpa.workbench.messages import ArticleQuery
from cpa.workbench.session import Session
from cpa.workbench.wording import fingerprints
from cpa.workspace.changes.commit import record_file
from cpa.workspace.changes.labelling import set_values
from cpa.workspace.editorial.barred_words import barred_words_rewrite, barred_words_text
from cpa.workspace.editorial.dismissals import Dismissals, of_gap, of_warning
from cpa.workspace.editorial.status import set_status, status_of
from cpa.workspace.files.label_file import EXAMPLE
from cpa.workspace.labels.example_marks import PINNED, REJECTED, with_marks
from cpa.workspace.labels.reconciling import reconcile


def view(session: Session) -> dict[str, Any]:
    """What has been decided. A file that cannot be read is a `problem`, and stops no labelling."""
    with session.current() as snapshot:
        described: dict[str, Any] = {"revision": session.editorial_revision()}
        if session.blind:
            return described
        try:
            dismissals = Dismissals(snapshot)
            described["dismissedLines"] = dismissals.gap_lines()
            described["warnings"] = [
                {
                    "number": each.narrow.number,
                    "other": each.wide.number,
                    "message": each.warning.message,
                    "isDismissed": dismissals.has_warning(each),
                }
                for each in subsumptions(session.entry, snapshot.lexicon.ontology)
            ]
            described["status"] = status_of(snapshot.workspace, snapshot.verb)
            described["barredWords"] = barred_words_text(snapshot.workspace)
        except CpaError as error:
            described["problem"] = str(error)
        return described


def change_status(session: Session, action: StatusAction) -> dict[str, Any]:
    """Make the entry a draft, ready or published."""
    require_not_blind(session)
    with session.changing() as snapshot:
        return step_answer(set_status(snapshot, action.status))


def change_barred_words(session: Session, action: BarredWordsAction) -> dict[str, Any]:
    """Replace the list of barred words, unless that would lose words that the user has not seen."""
    require_not_blind(session)
    with session.changing() as snapshot:
        stored = barred_words_text(snapshot.workspace)
        if stored != action.seen:
            raise Refusal("The list was changed elsewhere.", theirs=stored)
        count = len(BarredWords(action.text).items)
        rewrite = barred_words_rewrite(snapshot.workspace, action.text)
        return step_answer(record_file(snapshot, f"saved {counted(count, 'barred word')}", rewrite))


def dismiss(session: Session, action: DismissAction) -> dict[str, Any]:
    """Dismiss a gap or a warning as the user saw it, or bring it back."""
    require_not_blind(session)
    with session.changing() as snapshot:
        require_same_sentences(session, action.lines)
        if not action.patterns.items() <= fingerprints(session.entry).items():
            raise Refusal("The entry has been changed. Look at it first.")
        if action.lines:
            name = f"a gap of {counted(len(action.lines), 'line')}"
            nearest = next(iter(action.patterns), "")
            rows = of_gap(snapshot, [line.id for line in action.lines], nearest)
        else:
            name = f"the warning about patterns {' and '.join(action.patterns)}"
            rows = [
                of_warning(each)
                for each in subsumptions(session.entry, snapshot.lexicon.ontology)
                if {each.narrow.number, each.wide.number} == action.patterns.keys()
            ]
        dismissals = Dismissals(snapshot)
        if action.bring_back:
            step = record_file(snapshot, f"brought back {name}", dismissals.removing(rows))
        else:
            step = record_file(snapshot, f"dismissed {name}", dismissals.adding(rows))
        return step_answer(step)


def article(session: Session, action: ArticleAction) -> dict[str, Any] | None:
    """The entry as `cpa publish` would give it; None while the lines are being read."""
    require_not_blind(session)
    with session.current() as snapshot:
        background, lines = session.background, session.lines
    pairs = enumerate(zip(lines, with_marks(snapshot, lines), strict=True))
    marked = {position: after.extra for position, (before, after) in pairs if after is not before}
    return background.ask(ArticleQuery(marked, action.alternatives_for))


def replace_example(session: Session, action: ReplaceExampleAction) -> dict[str, Any]:
    """Reject one example and pin another line, in one step."""
    require_not_blind(session)
    with session.changing() as snapshot:
        require_same_sentences(session, [action.old, action.new])
        if reconcile(snapshot).current.join.changed.keys() & {action.old.id, action.new.id}:
            problem = "the sentence of one of these lines has changed"
            raise CpaError(problem, "Keep the labels or label the line, and then try again.")
        change = set_values(snapshot, {action.old.id: REJECTED, action.new.id: PINNED}, EXAMPLE)
        old, new = (line_name(session.lines_by_id[line.id]) for line in (action.old, action.new))
        summary = f"replaced the example in line {old} with line {new}"
        return step_answer(session.commit(replace(change, summary=summary)))
