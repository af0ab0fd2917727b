"""Changing the entry from the page, and going back and forth in the history."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import Any

from cpa.patterns.model import PatternText
from cpa.support.errors import CpaError
from cpa.workbench import actions
from cpa.workbench.actions import Refusal, Wording
from cpa.workbench.marking import require_same_sentences
from cpa.workbench.session import Session, described_step
from cpa.workbench.wording import described_patterns, meanings
from cpa.workspace.changes import pattern_changes, repairs, undoing
from cpa.workspace.files.label_file import LABEL
from cpa.workspace.history.steps import Step
from cpa.workspace.history.storage import History
from cpa.workspace.snapshot import Snapshot

Answer = dict[str, Any]


def _require_sight(session: Session) -> None:
    if session.blind:
        raise CpaError("a blind session only labels", "Start without --blind to work on the entry.")


@contextmanager
def _editing(session: Session, seen: Wording | None = None) -> Iterator[Snapshot]:
    _require_sight(session)
    with session.changing() as snapshot:
        if seen:
            _require_as_seen(snapshot, seen)
        yield snapshot


def _require_as_seen(snapshot: Snapshot, seen: Wording) -> None:
    patterns = (
        p for p in (snapshot.entry.rows if snapshot.entry else ()) if p.number == seen.number
    )
    if not (own := next(patterns, None)):
        raise Refusal(f"The entry no longer has a pattern {seen.number}.", gone=True)
    now = Wording(
        number=own.number,
        text=own.text,
        implicature=own.implicature,
        secondary=[*own.secondary],
        notes=[*own.unmarked, *own.notes],
    )
    if now.row != seen.row:
        raise Refusal(f"Pattern {seen.number} was changed elsewhere.", theirs=now.model_dump())


def _done(step: Step, number: str = "") -> Answer:
    return {
        "step": None if step.is_empty else described_step(step),
        "number": number,
    }


def _require_no_twin(snapshot: Snapshot, action: actions.Saving) -> None:
    """Neither a reader nor the matcher can tell apart two patterns that are worded alike."""

    def words(own: Wording | PatternText) -> tuple[str, ...]:
        return tuple(" ".join(text.split()) for text in (own.text, own.implicature))

    number = action.seen.number if action.seen else ""
    patterns = snapshot.entry.rows if snapshot.entry else ()
    taken = {words(own): own.number for own in patterns if own.number != number}
    is_reworded = not action.seen or words(action.seen) != words(action.pattern)
    twin = taken.get(words(action.pattern)) if is_reworded else None
    if action.part and action.part.text:
        twin = twin or (taken | {words(action.pattern): number}).get(words(action.part))
    if twin:
        raise CpaError(
            f"pattern {twin} has the same wording and implicature",
            "Word them so that they differ, or use that pattern.",
        )


def save(session: Session, action: actions.Saving) -> Answer:
    row = replace(action.pattern.row, number=action.seen.number if action.seen else "")
    line_ids = [line.id for line in action.moves]
    with _editing(session, action.seen) as snapshot:
        require_same_sentences(session, action.moves)
        for line in action.moves:
            if session.value(line.id, LABEL) != line.previous:
                problem = f"the label of line {line.id} was changed elsewhere"
                raise CpaError(problem, "Nothing was saved; choose the lines again.")
        _require_no_twin(snapshot, action)
        if action.part and action.seen:
            number, change = pattern_changes.split(snapshot, row, action.part.row, line_ids)
        else:
            number, change = pattern_changes.save(snapshot, row, line_ids)
        return _done(session.commit(change), number)


def renumber(session: Session, action: actions.Renumbering) -> Answer:
    """A number that is in use is first refused with a question, whose retry names what it joins."""
    old, new = action.seen.number, pattern_changes.pattern_number(action.to)
    with _editing(session, action.seen) as snapshot:
        entry, strays = snapshot.required_entry(), pattern_changes.numbers_in_use(snapshot)[new]
        joins = meanings(entry).get(new) or f"{strays} labels" * bool(strays)
        if new != old and joins not in ("", action.joins):
            texts = [pattern.text for pattern in entry.patterns if pattern.number == new]
            question = (
                f"Merge pattern {old} into {new}, {texts[0]}? Every annotator's labels follow."
                if texts
                else f"{strays} line(s) are labelled {new} already, though no pattern has that "
                f"number. Merge them with the lines of pattern {old}?"
            )
            raise Refusal(question, action.model_copy(update={"joins": joins}))
        return _done(
            session.commit(pattern_changes.renumber(snapshot, old, new, merge=bool(joins))), new
        )


def delete(session: Session, action: actions.Deleting) -> Answer:
    with _editing(session, action.seen) as snapshot:
        return _done(session.commit(pattern_changes.delete(snapshot, action.seen.number)))


def repair(session: Session, action: actions.Repairing) -> Answer:
    with _editing(session) as snapshot:
        if action.revision != session.entry_revision:
            raise Refusal("The entry has been changed again. Look at it first.")
        # The page shows the finding, whose two choices say which numbers the typed labels use.
        if action.follow:
            change = repairs.follow_patterns(snapshot, repairs.OLD)
        else:
            change = repairs.keep_doubtful_labels(snapshot)
        return _done(session.commit(change))


def reverse(session: Session, action: actions.Reversing) -> Answer:
    with session.changing() as snapshot:
        step = History.of(snapshot.workspace, snapshot.verb).step(action.step)
        if step.annotator != session.inputs.annotator or step.changes_entry:
            _require_sight(session)
        undo_or_redo = undoing.redo if action.redo else undoing.undo
        return _done(session.catch_up_with(undo_or_redo(snapshot, action.step)))


def preview(session: Session, action: actions.Previewing) -> Answer:
    """The pattern's slips at once; and its effect, unless the lines are not ready for that."""
    _require_sight(session)
    with session.current() as snapshot:
        entry, lexicon = session.entry, snapshot.lexicon
        number = action.pattern.number or pattern_changes.free_number(snapshot)
    row = replace(action.pattern.row, number=number)
    changed = pattern_changes.with_pattern(entry, row, lexicon.user_type_names)
    (own, *_) = (p for p in described_patterns(changed, lexicon) if p["number"] == row.number)
    try:
        return own | {"effect": session.analyst.ask("preview", changed, row.number, action.exact)}
    except CpaError as error:
        return own | {"trouble": str(error)}


def parts(session: Session, action: actions.Splitting) -> Answer | None:
    _require_sight(session)
    with session.current():
        analyst = session.analyst
    return analyst.ask("parts", action.number, action.chosen)
