"""Work on the entry: saving, splitting, renumbering and deleting patterns, and previewing them."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import replace
from typing import Any

from cpa.checks.entries import check_entry
from cpa.corpus.line_names import line_name
from cpa.patterns.entries import build_entry
from cpa.patterns.model import PatternText
from cpa.reports.layout import counted
from cpa.support.cache import digest
from cpa.support.errors import CpaError
from cpa.workbench.actions import (
    DeleteAction,
    InsertAction,
    OrderAction,
    PreviewAction,
    Question,
    Refusal,
    SaveAction,
    SeenLine,
    SplitGroupsAction,
    Wording,
)
from cpa.workbench.label_actions import require_same_sentences
from cpa.workbench.messages import PreviewQuery, SketchQuery, SplitGroupsQuery
from cpa.workbench.session import Session
from cpa.workbench.sketch import option_for, with_option
from cpa.workbench.views import described_step
from cpa.workbench.wording import described_patterns, fingerprints, text_of_pattern
from cpa.workspace.changes import pattern_changes, reordering
from cpa.workspace.changes.change import Change
from cpa.workspace.editorial.dismissals import Dismissals
from cpa.workspace.history.steps import Step
from cpa.workspace.snapshot import Snapshot


def save(session: Session, action: SaveAction) -> dict[str, Any]:
    """Add, reword, renumber or split a pattern, and move labels to it, in one step."""
    with _editing(session, action.seen) as snapshot:
        require_same_sentences(session, action.moves)
        _require_same_labels(session, action.moves)
        if action.seen and action.split_off:
            number, change = _split(snapshot, action, action.seen, action.split_off)
        elif action.seen:
            number, change = _edit(snapshot, action, action.seen)
        else:
            number, change = _add(snapshot, action)
        return step_answer(session.commit(change), number)


def _add(snapshot: Snapshot, action: SaveAction) -> tuple[str, Change]:
    _require_distinct_wording(snapshot, action)
    number = _typed_number(action)
    if number in snapshot.numbering.numbers:
        fix = "Leave the number empty, save, and then move the pattern there."
        raise CpaError(f"there is a pattern {number} already", fix)
    _ask_if_taken(snapshot, action, number)
    row = replace(action.pattern.as_row(), number="")
    return pattern_changes.save(snapshot, row, _ids(action.moves), new_number=number)


def _edit(snapshot: Snapshot, action: SaveAction, seen: Wording) -> tuple[str, Change]:
    old = seen.number
    new = old if action.pattern.number.strip() == old else _typed_number(action) or old
    if new != old:
        _ask_if_taken(snapshot, action, new)
    way = action.if_taken if new != old and new in snapshot.numbering.numbers else None
    if way != "merge":  # a merge leaves only the other pattern's wording
        _require_distinct_wording(snapshot, action)
    row = replace(action.pattern.as_row(), number=old)
    _, rewording = pattern_changes.save(snapshot, row, _ids(action.moves))
    if new == old:
        return old, rewording

    if way == "move":
        change = reordering.move(snapshot, old, new, rewording.patterns)
    elif way == "swap":
        change = reordering.swap(snapshot, old, new, rewording.patterns)
    else:
        change = pattern_changes.renumber(snapshot, old, new, True, rewording.patterns)
    if row == seen.as_row() and not action.moves:
        return new, change
    moved_labels = [replace(edit, value=new) for edit in rewording.edits]
    summary = f"{rewording.summary}; {change.summary}"
    return new, Change(summary, change.patterns, (*change.edits, *moved_labels))


def _split(
    snapshot: Snapshot, action: SaveAction, seen: Wording, split_off: Wording
) -> tuple[str, Change]:
    _require_distinct_wording(snapshot, action)
    old = replace(action.pattern.as_row(), number=seen.number)
    number, change = pattern_changes.split(snapshot, old, split_off.as_row(), _ids(action.moves))
    faults = _faults(snapshot, [old, replace(split_off.as_row(), number=number)])
    if old.text == split_off.text:
        faults.append("Both patterns have the same wording, and only their implicatures differ.")
    message = " ".join(faults)
    if message != action.agreed_to and faults:
        raise Question(message, {"Split anyway": action.model_copy(update={"agreed_to": message})})
    return number, change


def _faults(snapshot: Snapshot, rows: Sequence[PatternText]) -> list[str]:
    """A sentence for each error that `cpa check` would find in these patterns."""
    entry = build_entry(snapshot.verb, rows, snapshot.lexicon.user_type_names)
    problems = check_entry(entry, snapshot.lexicon.ontology)
    errors = [problem for problem in problems if not problem.warning]
    return [f"Pattern {error.pattern}: {error.message.removesuffix('.')}." for error in errors]


def _typed_number(action: SaveAction) -> str:
    """The number in the editor's box, tidied; empty if there is none."""
    typed = action.pattern.number.strip()
    return pattern_changes.pattern_number(typed) if typed else ""


def _ids(lines: Sequence[SeenLine]) -> list[str]:
    return [line.id for line in lines]


def _ask_if_taken(snapshot: Snapshot, action: SaveAction, number: str) -> None:
    """Ask what to do if a pattern or some labels have a number, unless the user has said."""
    if not number:
        return
    if number in snapshot.numbering.numbers:
        entry = snapshot.required_entry()
        holder = fingerprints(entry)[number]
        ways = {"Move": "move", "Swap": "swap", "Merge": "merge"}
        message = f"{number} is the number of {text_of_pattern(entry, number)}"
        table = [
            ("Choice", "What happens. Every annotator's labels follow"),
            ("Move", f"This pattern becomes {number}, and those between move along by one."),
            ("Swap", "The two patterns exchange their numbers."),
            ("Merge", f"This pattern goes into {number}, and its wording into the notes there."),
        ]
    elif label_count := pattern_changes.numbers_in_use(snapshot)[number]:
        holder = f"{label_count} labels"
        ways = {"Merge": "merge"}
        message = (
            f"{number} is already the label of {counted(label_count, 'line')}, though no pattern "
            "has that number. Merge that label with this pattern?"
        )
        table = []
    else:
        return
    if holder != action.agreed_to:
        choices = {
            text: action.model_copy(update={"if_taken": way, "agreed_to": holder})
            for text, way in ways.items()
        }
        raise Question(message, choices, table)


def order_by_frequency(session: Session, action: OrderAction) -> dict[str, Any]:
    """Renumber the patterns in order of frequency, once the user has seen that order."""
    with _editing(session, seen=None) as snapshot:
        change = reordering.by_frequency(snapshot)
        frequencies = reordering.frequencies(snapshot)
        rows = [
            (new, old, f"{frequencies[old]:,}", text_of_pattern(session.entry, old))
            for old, new in reordering.numbers_by_frequency(snapshot).items()
        ]
        if digest(rows) != action.agreed_to:
            message = (
                f"Renumber the patterns by their {counted(frequencies.total(), 'labelled line')}? Lines "
                "that are unlabelled, or that a search found, do not count. All labels follow."
            )
            table = [("New", "Now", "Lines", "Pattern"), *rows]
            raise Question(message, {"Renumber": OrderAction(agreed_to=digest(rows))}, table)
        return step_answer(session.commit(change))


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
    dismissed = []
    with suppress(CpaError):  # a notice names a file that cannot be read
        dismissed = Dismissals(snapshot).warnings_in(edited)
    patterns = described_patterns(edited, snapshot.lexicon, dismissed)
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


def sketch(session: Session) -> dict[str, Any] | None:
    """The word sketch of the lines; None while they are being read."""
    require_not_blind(session)
    with session.current():
        background = session.background
    return background.ask(SketchQuery())


def insert(session: Session, action: InsertAction) -> dict[str, str]:
    """A pattern's text with a word or a type from the sketch."""
    require_not_blind(session)
    with session.current() as snapshot:
        types = snapshot.lexicon.user_type_names
    option = option_for(action.function, action.relation, action.word, action.type)
    return {"text": with_option(action.text, option, session.verb, types)}


def require_not_blind(session: Session) -> None:
    """Refuse whatever goes beyond labelling, if the session is blind."""
    if session.blind:
        raise CpaError("a blind session only labels", "Start without --blind to work on the entry.")


def step_answer(step: Step, number: str = "") -> dict[str, Any]:
    """The answer to an action: its step, unless nothing changed, and where that can be seen.

    `number` is the action's pattern; by default, the first that the step changed.
    """
    reworded = (
        change.after.number
        for change in step.patterns
        if change.after and change.after != change.before
    )
    return {
        "step": None if step.is_empty else described_step(step),
        "number": number or next(reworded, ""),
        "lines": step.line_ids,
    }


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
            name = line_name(session.lines_by_id[line.id])
            problem = f"the label of line {name} was changed elsewhere"
            raise CpaError(problem, "Nothing was saved; choose the lines again.")


def _require_distinct_wording(snapshot: Snapshot, action: SaveAction) -> None:
    """Neither a reader nor the matcher could tell apart two patterns that are worded alike."""
    number = action.seen.number if action.seen else ""
    rows = [pattern.row for pattern in snapshot.numbering.patterns]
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
