"""Storing labels, notes and example marks exactly as they were asked for, or not at all."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from typing import Any

from cpa.corpus.labels import clean_label, names_pattern
from cpa.corpus.line_names import line_names
from cpa.support.errors import CpaError, some
from cpa.workbench.actions import MarkAction, Refusal, SeenLine
from cpa.workbench.session import Session
from cpa.workbench.views import COLUMN_NAMES, described_step
from cpa.workbench.wording import fingerprints, text_of_pattern
from cpa.workspace.changes import decisions, labelling
from cpa.workspace.changes.change import Change
from cpa.workspace.files.label_file import EXAMPLE, LABEL
from cpa.workspace.labels.example_marks import PINNED, REJECTED
from cpa.workspace.labels.reconciling import reconcile
from cpa.workspace.numbering import number_of
from cpa.workspace.snapshot import Snapshot

_USUAL_SUFFIX = re.compile(r"(\.[a-z])?")  # none, or one letter


def mark(session: Session, action: MarkAction) -> dict[str, Any]:
    """Give lines a label, a note or an example mark, and return once that is on disk.

    The answer has the labels' revision before and after. If the page had the one before, it knows
    that nothing else has changed, and need not fetch every label again.
    """
    if action.column == LABEL:
        action = action.model_copy(update={"value": clean_label(action.value)})
    if action.column == EXAMPLE and action.value not in ("", PINNED, REJECTED):
        raise CpaError(f"'{action.value}' is no mark for an example")

    with session.changing() as snapshot:
        revision_before = session.labels_revision
        require_same_sentences(session, action.lines)
        if action.column == LABEL:
            _require_same_pattern(session, action)
            _require_usual_label(session, action)
        changed_ids = _changed_sentences(snapshot, action)
        if changed_ids and action.column != LABEL:
            # It would go into a second row, or else unseen into the one that is set aside.
            names = line_names(changed_ids, session.lines_by_id)
            problem = f"the sentence of line {names} has changed"
            raise CpaError(problem, "Keep the labels or label the line, and then try again.")
        stored = _stored_values(snapshot, action)
        _require_same_values(session, action, stored)

        change = _change(snapshot, action, stored)
        step = None
        if change and changed_ids:
            # The rest of such a line's row comes back too, so the page must fetch everything.
            revision_before = ""
            step = session.commit(change)
        elif change:
            step = session.commit_values(change)
        return {
            "value": action.value,
            "revision_before": revision_before,
            "revision_after": session.labels_revision,
            "step": described_step(step),
        }


def _change(snapshot: Snapshot, action: MarkAction, stored: Mapping[str, str]) -> Change | None:
    """The change that an action asks for; None if the lines have that value already."""
    if action.decided_in and action.value:
        return decisions.decide(snapshot, dict.fromkeys(stored, action.value), action.decided_in)
    values = {line_id: action.value for line_id, value in stored.items() if value != action.value}
    if not values:
        return None
    change = labelling.set_values(snapshot, values, action.column)
    if action.column == LABEL and not action.value:
        return decisions.without_decisions(snapshot, change, values)
    return change


def _changed_sentences(snapshot: Snapshot, action: MarkAction) -> list[str]:
    """The ids of the action's lines whose rows are set aside, since their words have changed."""
    changed = reconcile(snapshot).current.join.changed
    return [line.id for line in action.lines if line.id in changed]


def require_same_sentences(session: Session, lines: Sequence[SeenLine]) -> None:
    """Refuse an action unless each of its ids still stands for the sentence that the user saw."""
    changed = [line.id for line in lines if session.line_keys.get(line.id) != line.key]
    if changed:
        names = line_names(changed, session.lines_by_id)
        raise Refusal(f"The concordance has changed, and line {names} is no longer the same.")


def _require_same_pattern(session: Session, action: MarkAction) -> None:
    """Refuse a label whose number no longer stands for the pattern that the user saw."""
    if not action.fingerprint:
        return
    by_number = fingerprints(session.entry)
    number = number_of(action.value, by_number)
    if number not in by_number:
        raise Refusal(f"The entry no longer has a pattern {number}.")
    if by_number[number] != action.fingerprint:
        text = text_of_pattern(session.entry, number)
        raise Refusal(
            f"Pattern {number} was changed elsewhere, and now reads {text}",
            retry=action.model_copy(update={"fingerprint": by_number[number]}),
        )


def _require_usual_label(session: Session, action: MarkAction) -> None:
    """Question a label that looks like a slip of the finger."""
    label = action.value
    is_kept = all(line.previous == label for line in action.lines)
    if action.allow_unusual or is_kept or not names_pattern(label):
        return
    numbers = session.entry.numbers
    number = number_of(label, numbers)
    is_in_use = label in session.labels.values()
    retry = action.model_copy(update={"allow_unusual": True})
    # With no entry, labels are free names, and only the first use of each is questioned.
    is_known_name = not numbers and is_in_use
    if number not in numbers and not is_known_name:
        raise Refusal(f"The entry has no pattern {number}.", retry)
    if not _USUAL_SUFFIX.fullmatch(label.removeprefix(number)) and not is_in_use:
        raise Refusal(f"No other line is labelled {label}.", retry)


def _stored_values(snapshot: Snapshot, action: MarkAction) -> dict[str, str]:
    """What the action's lines now have in its column, by id."""
    lines_by_id = snapshot.required_concordance().by_id
    labels = reconcile(snapshot).current
    return {line.id: labels.value(lines_by_id[line.id], action.column) for line in action.lines}


def _require_same_values(session: Session, action: MarkAction, stored: Mapping[str, str]) -> None:
    """Refuse to overwrite a value that the user has not seen."""
    conflicts = [
        line.id for line in action.lines if stored[line.id] not in (line.previous, action.value)
    ]
    if not conflicts:
        return
    their_values = dict.fromkeys(stored[line_id] for line_id in conflicts)
    quoted = some(f"'{value}'" if value else "nothing" for value in their_values)
    as_stored = [line.model_copy(update={"previous": stored[line.id]}) for line in action.lines]
    raise Refusal(
        f"The {COLUMN_NAMES[action.column]} of line {line_names(conflicts, session.lines_by_id)} "
        f"was changed elsewhere to {quoted}.",
        retry=action.model_copy(update={"lines": as_stored}),
        conflicts=conflicts,
    )
