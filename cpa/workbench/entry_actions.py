"""Work on the entry: saving, splitting, renumbering and deleting patterns, and previewing them."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from typing import Any

from cpa.patterns.model import PatternText
from cpa.support.errors import CpaError
from cpa.workbench.actions import (
    DeleteAction,
    PreviewAction,
    Refusal,
    RenumberAction,
    SaveAction,
    SeenLine,
    SplitGroupsAction,
    Wording,
)
from cpa.workbench.label_actions import require_same_sentences
from cpa.workbench.messages import PreviewQuery, SplitGroupsQuery
from cpa.workbench.session import Session
from cpa.workbench.views import described_step
from cpa.workbench.wording import described_patterns, fingerprints, text_of_pattern
from cpa.workspace.changes import pattern_changes
from cpa.workspace.history.steps import Step
from cpa.workspace.snapshot import Snapshot


def save(session: Session, action: SaveAction) -> dict[str, Any]:
    """Add, reword or split a pattern, and move labels to it, in one step."""
    row = replace(action.pattern.as_row(), number=action.seen.number if action.seen else "")
    line_ids = [line.id for line in action.moves]
    with _editing(session, action.seen) as snapshot:
        require_same_sentences(session, action.moves)
        _require_same_labels(session, action.moves)
        _require_distinct_wording(session.entry.rows, action)
        if action.split_off and action.seen:
            new_row = action.split_off.as_row()
            number, change = pattern_changes.split(snapshot, row, new_row, line_ids)
        else:
            number, change = pattern_changes.save(snapshot, row, line_ids)
        return step_answer(session.commit(change), number)


def renumber(session: Session, action: RenumberAction) -> dict[str, Any]:
    """Give a pattern another number. One that is in use is first refused, with a question."""
    old = action.seen.number
    new = pattern_changes.pattern_number(action.to)
    with _editing(session, action.seen) as snapshot:
        entry = snapshot.required_entry()
        label_count = pattern_changes.numbers_in_use(snapshot)[new]
        # The retry names what has the number, so that the user's consent holds for that alone.
        holder = question = ""
        if new in entry.numbers:
            holder = fingerprints(entry)[new]
            question = (
                f"Merge pattern {old} into {new}, {text_of_pattern(entry, new)}? "
                "Every annotator's labels follow."
            )
        elif label_count:
            holder = f"{label_count} labels"
            question = (
                f"{label_count} line(s) are labelled {new} already, though no pattern has that "
                f"number. Merge them with the lines of pattern {old}?"
            )
        if holder and new != old and holder != action.agreed_merge:
            raise Refusal(question, retry=action.model_copy(update={"agreed_merge": holder}))
        change = pattern_changes.renumber(snapshot, old, new, merge=bool(holder))
        return step_answer(session.commit(change), new)


def delete(session: Session, action: DeleteAction) -> dict[str, Any]:
    """Delete a pattern that no line is labelled with."""
    with _editing(session, action.seen) as snapshot:
        change = pattern_changes.delete(snapshot, action.seen.number)
        return step_answer(session.commit(change))


def preview(session: Session, action: PreviewAction) -> dict[str, Any]:
    """A pattern's slots and slips, and its `effect` on the lines, without saving it.

    The effect is None while the lines are being read. If the worker fails, there is an `error` in
    its place.
    """
    require_not_blind(session)
    with session.current() as snapshot:
        entry = session.entry
        number = action.pattern.number or pattern_changes.free_number(snapshot)
    row = replace(action.pattern.as_row(), number=number)
    edited = pattern_changes.with_pattern(entry, row, snapshot.lexicon.user_type_names)
    patterns = described_patterns(edited, snapshot.lexicon)
    described = next(pattern for pattern in patterns if pattern["number"] == number)
    try:
        effect = session.background.ask(PreviewQuery(edited, number, action.exact))
    except CpaError as error:
        return described | {"error": str(error)}
    return described | {"effect": effect}


def split_groups(session: Session, action: SplitGroupsAction) -> dict[str, Any] | None:
    """A pattern's lines in groups by meaning; None while the lines are being read."""
    require_not_blind(session)
    with session.current():
        background = session.background
    return background.ask(SplitGroupsQuery(action.number, action.selected))


def require_not_blind(session: Session) -> None:
    """Refuse whatever goes beyond labelling, if the session is blind."""
    if session.blind:
        raise CpaError("a blind session only labels", "Start without --blind to work on the entry.")


def step_answer(step: Step, number: str = "") -> dict[str, Any]:
    """The answer to an action: its step, unless nothing changed, and its pattern's number."""
    return {"step": None if step.is_empty else described_step(step), "number": number}


@contextmanager
def _editing(session: Session, seen: Wording | None) -> Iterator[Snapshot]:
    """As `Session.changing`, provided that the pattern is still as the user saw it."""
    require_not_blind(session)
    with session.changing() as snapshot:
        if seen:
            _require_same_wording(session.entry.rows, seen)
        yield snapshot


def _require_same_wording(rows: Sequence[PatternText], seen: Wording) -> None:
    with_number = [row for row in rows if row.number == seen.number]
    if not with_number:
        raise Refusal(f"The entry no longer has a pattern {seen.number}.", gone=True)
    stored = Wording.of(with_number[0])
    if stored.as_row() != seen.as_row():
        raise Refusal(f"Pattern {seen.number} was changed elsewhere.", theirs=stored.model_dump())


def _require_same_labels(session: Session, lines: Sequence[SeenLine]) -> None:
    for line in lines:
        if session.labels[line.id] != line.previous:
            problem = f"the label of line {line.id} was changed elsewhere"
            raise CpaError(problem, "Nothing was saved; choose the lines again.")


def _require_distinct_wording(rows: Sequence[PatternText], action: SaveAction) -> None:
    """Neither a reader nor the matcher could tell apart two patterns that are worded alike."""
    number = action.seen.number if action.seen else ""
    number_by_words = {_words(row): row.number for row in rows if row.number != number}

    duplicate = None
    # A duplicate that is in the file already must not stop an edit of its notes.
    if action.seen is None or _words(action.seen) != _words(action.pattern):
        duplicate = number_by_words.get(_words(action.pattern))
    if not duplicate and action.split_off and action.split_off.text:
        number_by_words[_words(action.pattern)] = number
        duplicate = number_by_words.get(_words(action.split_off))
    if duplicate:
        raise CpaError(
            f"pattern {duplicate} has the same wording and implicature",
            "Word them so that they differ, or use that pattern.",
        )


def _words(pattern: Wording | PatternText) -> tuple[str, str]:
    """A pattern's text and implicature, however they are spaced."""
    return " ".join(pattern.text.split()), " ".join(pattern.implicature.split())
