"""Storing labels, notes and example marks exactly as they were asked for, or not at all."""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import Any

from cpa.corpus.labels import clean_label, names_pattern
from cpa.support.errors import CpaError, some
from cpa.workbench.actions import Marking, Refusal, SeenLine
from cpa.workbench.session import Session, described_step
from cpa.workbench.wording import meanings
from cpa.workspace.changes.labelling import set_values
from cpa.workspace.files.label_file import EXAMPLE, LABEL
from cpa.workspace.labels.example_marks import PINNED, REJECTED
from cpa.workspace.numbering import number_of


def mark(session: Session, action: Marking) -> dict[str, Any]:
    """Returns once the change is on disk."""
    if action.column == LABEL:
        action = action.model_copy(update={"value": clean_label(action.value)})
    if action.column == EXAMPLE and action.value not in ("", PINNED, REJECTED):
        raise CpaError(f"'{action.value}' is no mark for an example")
    with session.changing() as snapshot:
        before = session.labels_revision
        require_same_sentences(session, action.lines)
        if action.column == LABEL:
            _require_meant(session, action)
        now = {line.id: session.value(line.id, action.column) for line in action.lines}
        _require_as_seen(action, now)
        values = {line_id: action.value for line_id, value in now.items() if value != action.value}
        step = session.commit(set_values(snapshot, values, action.column)) if values else None
        return {
            "value": action.value,
            "before": before,
            "after": session.labels_revision,
            "step": described_step(step),
        }


def require_same_sentences(session: Session, lines: Sequence[SeenLine]) -> None:
    if gone := [line.id for line in lines if session.keys.get(line.id) != line.key]:
        raise Refusal(f"The concordance has changed, and line {some(gone)} is no longer the same.")


def _require_meant(session: Session, action: Marking) -> None:
    """The label must name the pattern that the user saw, and be one that they can have meant."""
    label, known = action.value, meanings(session.entry)
    number = number_of(label, known)
    if action.meaning and known.get(number) != action.meaning:
        now = [pattern.text for pattern in session.entry.patterns if pattern.number == number]
        raise Refusal(
            f"Pattern {number} was changed elsewhere, and now reads {now[0]}"
            if now
            else f"The entry no longer has a pattern {number}.",
            action.model_copy(update={"meaning": known[number]}) if now else None,
        )
    if action.anyway or not names_pattern(label):
        return
    if number not in known and (known or label not in session.labels.values()):
        doubt = f"The entry has no pattern {number}."
    elif not re.fullmatch(r"(\.[a-z])?", label[len(number) :]):
        doubt = "" if label in session.labels.values() else f"No other line is labelled {label}."
    else:
        return
    if doubt:
        raise Refusal(doubt, action.model_copy(update={"anyway": True}))


def _require_as_seen(action: Marking, now: dict[str, str]) -> None:
    changed = [
        line.id for line in action.lines if now[line.id] not in (line.previous, action.value)
    ]
    if changed:
        found = some(dict.fromkeys(f"'{now[own]}'" if now[own] else "nothing" for own in changed))
        what = "example mark" if action.column == EXAMPLE else action.column
        lines = [line.model_copy(update={"previous": now[line.id]}) for line in action.lines]
        raise Refusal(
            f"The {what} of line {some(changed)} was changed elsewhere to {found}.",
            action.model_copy(update={"lines": lines}),
            changed=changed,
        )
