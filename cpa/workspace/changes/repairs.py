"""Settling labels that are in doubt, once the user has said what they mean."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from cpa.support.errors import CpaError, choose, some
from cpa.workspace.changes.change import CellEdit, Change
from cpa.workspace.changes.pattern_changes import free_number
from cpa.workspace.changes.values import value_of
from cpa.workspace.files.label_file import EXAMPLE, LABEL, NOTE
from cpa.workspace.keys import GivenAs, NumberedKey
from cpa.workspace.labels.findings import require_no_doubt
from cpa.workspace.labels.meanings import Cause, Doubt
from cpa.workspace.labels.reconciling import GivenLabel, reconcile
from cpa.workspace.snapshot import Snapshot

OLD, NEW = "old", "new"
_MOVES_SHOWN = 10
_UNRECORDED = (Cause.NOT_RECORDED, Cause.TYPED_SINCE)


def _nothing_to_repair() -> CpaError:
    return CpaError("the labels already mean the patterns that they name", "Nothing needs repair.")


def follow_patterns(snapshot: Snapshot, recent: str | None = None) -> Change:
    """The change that moves labels to their patterns' numbers, and records each one's pattern.

    Labels whose pattern is gone get a number that nothing uses, and so stay apart; but only once no
    other label is in doubt, since their pattern may just have been reworded.

    Args:
        recent: Whether the labels that were typed last use the `OLD` numbers or the `NEW` ones.
    """
    in_doubt = _in_doubt(snapshot)
    has_moves = any(doubt.moved_to for _, doubt in in_doubt)
    right_already = _cause_in_new_numbers(in_doubt, recent)
    edits = []
    moves: dict[str, str] = {}
    set_apart: dict[str, str] = {}
    free_numbers: dict[tuple[str, str], str] = {}  # by the number and key of a pattern that is gone
    for label, doubt in in_doubt:
        suffix = label.written.removeprefix(doubt.number)
        if doubt.cause is right_already:
            edits.append(CellEdit.relabelling(label, label.written))
            continue
        if doubt.moved_to:
            given = doubt.moved_to.for_old_number(doubt.number)
        elif has_moves and doubt.cause is Cause.PATTERN_CHANGED:
            continue
        else:
            gone = doubt.number, doubt.key
            if gone not in free_numbers:
                free_numbers[gone] = free_number(snapshot, free_numbers.values())
            given = NumberedKey(free_numbers[gone], doubt.key)
        replaces = label.written if label.line else ""
        edits.append(
            CellEdit.relabelling(label, given.number + suffix, str(GivenAs(given, replaces)))
        )
        if doubt.moved_to:
            moves[doubt.number] = given.number
        else:
            set_apart[doubt.number] = given.number
    for label in reconcile(snapshot).given():
        if label.meaning.pattern and label.meaning.label != label.written:
            moves[label.written.removesuffix(label.meaning.suffix)] = label.meaning.pattern.number
    return Change(_follow_summary(moves, set_apart), edits=tuple(edits), is_repair=True)


def _cause_in_new_numbers(
    in_doubt: list[tuple[GivenLabel, Doubt]], recent: str | None
) -> Cause | None:
    """The cause of doubt whose labels are right already, if `recent` says that some are.

    The recent labels are those that were typed since `cpa` wrote their file; if there are none, they
    are those that record no pattern.
    """
    moved = [(label, doubt) for label, doubt in in_doubt if doubt.moved_to]
    typed = [label.id for label, doubt in moved or in_doubt if doubt.cause is Cause.TYPED_SINCE]
    if typed and not recent:
        raise CpaError(
            f"{len(typed)} label(s) were typed by hand, and could use either numbering (id {some(typed)})",
            "Add `--recent old` if they use the old numbers, or `--recent new` if they are right already.",
        )
    if not recent or choose("numbering", recent, (OLD, NEW)) == OLD:
        return None
    return Cause.TYPED_SINCE if typed else Cause.NOT_RECORDED


def _follow_summary(moves: dict[str, str], set_apart: dict[str, str]) -> str:
    parts = []
    for what, numbers in (
        ("moved labels with their patterns", moves),
        ("gave labels whose pattern is gone a number with no pattern", set_apart),
    ):
        if numbers:
            listed = some((f"{old} to {new}" for old, new in numbers.items()), _MOVES_SHOWN)
            parts.append(f"{what}: {listed}")
    return "; ".join(parts) or "recorded which pattern each label means"


def keep_labels(snapshot: Snapshot) -> Change:
    """The change that takes the labels as right for the entry and the sentences as they now are."""
    in_doubt = _in_doubt(snapshot)
    sentence_edits = list(_rejoined(snapshot))
    kept = [label for label, _ in in_doubt]
    # To keep a corrected sentence or a reworded pattern is not to overrule where patterns went.
    is_about_numbers = any(doubt.cause in _UNRECORDED and doubt.moved_to for _, doubt in in_doubt)
    if is_about_numbers or not (in_doubt or sentence_edits):
        kept += _moved_by_hand(snapshot)
    if not (kept or sentence_edits):
        raise _nothing_to_repair()
    parts = []
    if kept:
        parts.append(_about_labels(kept))
    if sentence_edits:
        parts.append("the labels of changed sentences")
    edits = (*sentence_edits, *(CellEdit.relabelling(label, label.written) for label in kept))
    return Change(f"kept {' and '.join(parts)}", edits=edits, is_repair=True)


def keep_doubtful_labels(snapshot: Snapshot) -> Change:
    """The change that takes the labels in doubt as right; or, with none, those of changed sentences.

    Labels that record their pattern follow it.
    """
    kept = [label for label, _ in _in_doubt(snapshot)]
    if not kept and reconcile(snapshot).current.join.changed:
        return keep_labels(snapshot)
    if not kept:
        raise _nothing_to_repair()
    edits = tuple(CellEdit.relabelling(label, label.written) for label in kept)
    return Change(f"kept {_about_labels(kept)}", edits=edits, is_repair=True)


def _about_labels(labels: Iterable[GivenLabel]) -> str:
    written = some(dict.fromkeys(label.written for label in labels), _MOVES_SHOWN)
    return f"the labels {written} as they are written"


def _in_doubt(snapshot: Snapshot) -> list[tuple[GivenLabel, Doubt]]:
    labels = reconcile(snapshot).in_doubt
    in_doubt = [(label, label.meaning.doubt) for label in labels if label.meaning.doubt]
    if any(doubt.cause is Cause.SHARED_NUMBER for _, doubt in in_doubt):
        require_no_doubt(snapshot)
    return in_doubt


def _moved_by_hand(snapshot: Snapshot) -> Iterable[GivenLabel]:
    """The labels that follow a pattern which was renumbered in an editor."""
    labels = reconcile(snapshot)
    for label in labels.given():
        given = label.recorded
        if given and label.meaning.pattern:
            if labels.recorded.moved_by_hand.get(given.number) is label.meaning.pattern:
                yield label


def _rejoined(snapshot: Snapshot) -> Iterator[CellEdit]:
    """The edits that give the rows of changed sentences their lines' words."""
    if snapshot.concordance is None:
        return
    labels = reconcile(snapshot).current
    for line_id, rows in labels.join.changed.items():
        line = snapshot.concordance.by_id[line_id]
        for row in rows:
            for column in (LABEL, NOTE, EXAMPLE):
                if row.cell(column):
                    text, given_as = value_of(labels, row, column, snapshot.numbering)
                    yield CellEdit(labels.annotator, row, column, text, given_as, moves_to=line)
