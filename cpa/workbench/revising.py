"""Changing the entry from the page, and going back and forth in the history."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import Any

from cpa.corpus.labels import label_order
from cpa.patterns.model import Pattern
from cpa.support.errors import CpaError
from cpa.workbench import actions
from cpa.workbench.actions import Refusal, Wording
from cpa.workbench.marking import require_same_sentences
from cpa.workbench.session import Session, described_step
from cpa.workbench.wording import described_patterns, meanings
from cpa.workspace import editing, repairs, splitting, undoing
from cpa.workspace.entry_file import editable_path
from cpa.workspace.history import Step
from cpa.workspace.store import changing, history_of
from cpa.workspace.verb_files import VerbFiles

Answer = dict[str, Any]


def _require_sight(session: Session) -> None:
    if session.blind:
        raise CpaError("a blind session only labels", "Start without --blind to work on the entry.")


@contextmanager
def _editing(session: Session, seen: Wording | None = None) -> Iterator[VerbFiles]:
    _require_sight(session)
    with session.current(), changing(session.verb, session.inputs) as files:
        if seen:
            _require_as_seen(files, seen)
        files.file_lines = session.lines
        path = editable_path(files.workspace, files.verb, files.entry_path)
        yield files
        if session.inputs.entry and path.exists():  # an entry that was named outright is now there
            session.inputs = replace(session.inputs, entry=path)


def _require_as_seen(files: VerbFiles, seen: Wording) -> None:
    patterns = (p for p in (files.entry.patterns if files.entry else ()) if p.number == seen.number)
    if not (own := next(patterns, None)):
        raise Refusal(f"The entry no longer has a pattern {seen.number}.", gone=True)
    now = Wording(
        number=own.number, text=own.text, implicature=own.implicature, secondary=[*own.secondary]
    )
    if now.row != seen.row:
        raise Refusal(f"Pattern {seen.number} was changed elsewhere.", theirs=now.model_dump())


def _done(step: Step, number: str = "") -> Answer:
    return {
        "step": described_step(step) if step.files or step.moves_numbers else None,
        "number": number,
    }


def _require_no_twin(files: VerbFiles, action: actions.Saving) -> None:
    """Neither a reader nor the matcher can tell apart two patterns that are worded alike."""

    def words(own: Wording | Pattern) -> tuple[str, ...]:
        return tuple(" ".join(text.split()) for text in (own.text, own.implicature))

    number = action.seen.number if action.seen else ""
    patterns = files.entry.patterns if files.entry else ()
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
    moves = {line.id: line.previous for line in action.moves}
    with _editing(session, action.seen) as files:
        require_same_sentences(session, action.moves)
        _require_no_twin(files, action)
        if action.part and action.seen:
            number, step = splitting.split(files, row, action.part.row, moves)
        else:
            number, step = splitting.save_and_move(files, row, moves)
    return _done(step, number)


def renumber(session: Session, action: actions.Renumbering) -> Answer:
    """A number that is in use is first refused with a question, whose retry names what it joins."""
    old, new = action.seen.number, editing.pattern_number(action.to)
    with _editing(session, action.seen) as files:
        entry, strays = files.required_entry(), editing.numbers_in_use(files)[new]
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
        return _done(editing.renumber(files, old, new, merge=bool(joins)), new)


def delete(session: Session, action: actions.Deleting) -> Answer:
    with _editing(session, action.seen) as files:
        return _done(editing.delete_pattern(files, action.seen.number))


def repair(session: Session, action: actions.Repairing) -> Answer:
    with _editing(session) as files:
        if action.revision != session.entry_revision:
            raise Refusal("The entry has been changed again. Look at it first.")
        return _done((repairs.follow_patterns if action.follow else repairs.keep_labels)(files))


def reverse(session: Session, action: actions.Reversing) -> Answer:
    with session.current(), changing(session.verb, session.inputs) as files:
        step = history_of(files.workspace, files.verb).step(action.step)
        if step.annotator != session.inputs.annotator or step.numbers:
            _require_sight(session)
        files.file_lines = session.lines
        return _done((undoing.redo if action.redo else undoing.undo)(files, action.step))


def preview(session: Session, action: actions.Previewing) -> Answer:
    """The pattern's slips at once; and its effect, unless the lines are not ready for that."""
    _require_sight(session)
    with session.current():
        entry, lexicon = session.entry, session.store.files.lexicon
        taken = (label_order(own)[1] for own in {*entry.numbers, *session.labels.values()})
    row = replace(
        action.pattern.row, number=action.pattern.number or str(max(taken, default=0) + 1)
    )
    changed = editing.with_pattern(entry, row, lexicon.own_type_names)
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
