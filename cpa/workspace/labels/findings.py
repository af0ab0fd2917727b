"""What `cpa check` says about labels that do not fit their entry or their lines."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path

from cpa.corpus.line_names import line_names
from cpa.corpus.lines import Line, label_like_column
from cpa.patterns.model import Problem
from cpa.support.errors import some
from cpa.support.progress import log
from cpa.workspace.files.label_file import CLEARED, LabelRow
from cpa.workspace.files.transaction import Conflict
from cpa.workspace.files.unused_files import unused_files
from cpa.workspace.folder import MAIN
from cpa.workspace.keys import parse_given_as
from cpa.workspace.labels.meanings import Cause, Doubt
from cpa.workspace.labels.reconciling import AnnotatorLabels, GivenLabel, reconcile
from cpa.workspace.snapshot import Snapshot

_IDS_SHOWN = 20
AFTER_THE_DOUBTS = "First settle the labels whose numbers are in doubt"


def findings(snapshot: Snapshot) -> list[Problem]:
    """Labels in doubt or in old numbers, of any annotator; and the current one's without a line."""
    problems = doubts(snapshot) or list(_old_numbers(snapshot))
    if snapshot.concordance:
        problems += [
            *_overridden(snapshot),
            *_changed_sentences(snapshot),
            *_without_line(snapshot),
        ]
    return problems


def require_no_doubt(snapshot: Snapshot) -> None:
    """Stop work that would build on labels whose pattern is not known."""
    if problems := doubts(snapshot):
        raise Conflict(problems[0].message, path=problems[0].path, line=problems[0].line)


def _has_unrecorded_numbers(snapshot: Snapshot) -> bool:
    """Whether `renumber --follow` would record what labels mean, which nothing records yet."""
    labels = reconcile(snapshot)
    if snapshot.paths.is_example or snapshot.has_outside_entry or labels.in_doubt:
        return False
    file = snapshot.entry_file
    has_keys = any(pattern.recorded_number for pattern in snapshot.numbering.patterns)
    could_have_keys = file is not None and file.document is not None and not has_keys
    for label in labels.given():
        if label.meaning.pattern:
            is_typed = label.row is not None and label.recorded is None
            if could_have_keys or (is_typed and snapshot.label_files[label.annotator].is_editable):
                return True
    return False


def _has_unrecordable_numbers(snapshot: Snapshot) -> bool:
    """Whether some labels cannot record their patterns, and the entry cannot hold keys either."""
    file = snapshot.entry_file
    if file is None or file.document is not None or snapshot.has_outside_entry:
        return False
    return any(
        label.meaning.pattern and (label.row is None or not label.row.given_as)
        for label in reconcile(snapshot).given()
        if label.row is None or not snapshot.label_files[label.annotator].is_editable
    )


def announce_unrecorded(snapshot: Snapshot) -> None:
    """Say if numbers that are changed by hand could go unnoticed, and what prevents that."""
    follow = f"`cpa renumber {snapshot.verb} --follow`"
    if _has_unrecordable_numbers(snapshot):
        log.info(
            "Neither this entry's layout nor some of the labels can record which pattern is meant, so "
            "numbers that you swap by hand would go unnoticed. Use `cpa renumber`; or replace the entry "
            f"by a .tsv from `cpa convert`, and run {follow}."
        )
    elif _has_unrecorded_numbers(snapshot):
        log.info(
            "Some labels do not yet record their patterns, and could miss a change of numbers. "
            f"Before you commit or renumber by hand, run {follow}."
        )


def announced_lines(snapshot: Snapshot) -> list[Line]:
    """The verb's labelled lines, after warnings about whatever labels they lack."""
    snapshot.required_concordance()
    lines = reconcile(snapshot).lines
    announce(snapshot, findings(snapshot))
    if not any(line.label for line in lines) and (column := label_like_column(lines)):
        log.warning(
            f"{snapshot.required_concordance().path}: no line has a label. If the column "
            f"'{column}' holds them, name it `label`, or give --column \"label={column}\"."
        )
    return lines


def announce(snapshot: Snapshot, problems: Sequence[Problem]) -> None:
    """Warn of the gravest of `problems`, and of label files that the command does not use."""
    if problems:
        gravest = min(problems, key=lambda problem: problem.warning)
        others = len(problems) - 1
        more = f" ({others} more: see `cpa check {snapshot.verb}`)" if others else ""
        log.warning(f"{gravest.path}: {gravest.message}{more}.")
    for problem in unused_files(snapshot.workspace, snapshot.verb):
        log.warning(f"{problem.path}: {problem.message}.")
    annotators = snapshot.workspace.annotators(snapshot.verb)
    if annotators and snapshot.annotator == MAIN:
        log.info(f"The labels of {some(annotators)} are used only with --annotator.")


def doubts(snapshot: Snapshot) -> list[Problem]:
    """A finding for each number of each file whose labels are in doubt. Moves come first."""
    groups = _doubt_groups(snapshot)
    all_doubts = [doubt for _, doubt in groups]
    return [
        Problem(
            code="number-moved" if doubt.moved_to else "number-reused",
            message=f"the {_set_aside(doubt, labels)}. {_repair(snapshot, doubt, all_doubts)}",
            pattern=doubt.number,
            path=path,
            line=_line_number(snapshot, labels[0]),
        )
        for (path, doubt), labels in groups.items()
    ]


def questions_for_page(snapshot: Snapshot) -> list[str]:
    """The labels in doubt, or else the changed sentences, with no advice on commands."""
    if groups := _doubt_groups(snapshot):
        return [
            f"In {Path(path).name}, the {_set_aside(doubt, labels)}"
            for (path, doubt), labels in groups.items()
        ]
    if changed := reconcile(snapshot).current.join.changed:
        names = line_names(changed, snapshot.required_concordance().by_id)
        return [
            f"The sentence of line {names} has changed, so its label, note and mark are set aside"
        ]
    return []


def _doubt_groups(snapshot: Snapshot) -> dict[tuple[str, Doubt], list[GivenLabel]]:
    """The labels in doubt, by file and doubt, with the moves first."""
    groups: dict[tuple[str, Doubt], list[GivenLabel]] = defaultdict(list)
    for label in reconcile(snapshot).in_doubt:
        assert label.meaning.doubt
        file = label.concordance or snapshot.label_files[label.annotator]
        groups[str(file.path), label.meaning.doubt].append(label)
    moves_first = sorted(groups, key=lambda group: group[1].moved_to is None)
    return {group: groups[group] for group in moves_first}


def _set_aside(doubt: Doubt, labels: Sequence[GivenLabel]) -> str:
    ids = some((label.id for label in labels), _IDS_SHOWN)
    return f"label {doubt.number} of id {ids} is set aside: {_reason(doubt)}"


def _reason(doubt: Doubt) -> str:
    if doubt.moved_to is None:
        if doubt.cause is Cause.PATTERN_CHANGED:
            return f"the entry's pattern {doubt.number} is not the one that it was given for"
        return (
            f"it does not record its pattern, and {doubt.number} has been another pattern's number"
        )
    today = doubt.moved_to.number
    match doubt.cause:
        case Cause.PATTERN_CHANGED:
            return f"its pattern has changed, and seems now to be {today}"
        case Cause.ROUNDED:
            return (
                f"it was given for pattern {today}, whose last zero a spreadsheet may have dropped"
            )
        case Cause.SHARED_NUMBER:
            return f"its pattern now has the number {today}, and so has another"
    return (
        f"it does not record its pattern, and {doubt.number} was the number of what is now {today}"
    )


def _repair(snapshot: Snapshot, doubt: Doubt, all_doubts: Sequence[Doubt]) -> str:
    """Each command repairs every doubt of its kind, so advice on one must suit the others too."""
    renumber = f"cpa renumber {snapshot.verb}"
    if any(other.cause is Cause.SHARED_NUMBER for other in all_doubts):
        return "First give each pattern of the entry its own number"
    for label in reconcile(snapshot).in_doubt:
        file = snapshot.label_files[label.annotator]
        if not file.is_editable:
            return f"First save {file.path.name} as .tsv or .csv in its place, so that it can be changed"
    moved = [other for other in all_doubts if other.moved_to]
    if moved and not doubt.moved_to:
        return AFTER_THE_DOUBTS
    has_typed = any(other.cause is Cause.TYPED_SINCE for other in moved or all_doubts)
    follow = f"{renumber} --follow --recent old" if has_typed else f"{renumber} --follow"
    if not moved:
        return (
            f"If that is the right pattern, perhaps reworded, run `{renumber} --keep`; "
            f"if not, `{follow}` gives these labels a number of their own"
        )
    # --keep would also keep the old numbers of the labels that do record their pattern.
    has_recorded = any(_old_numbers(snapshot))
    if doubt.cause is Cause.TYPED_SINCE or (has_recorded and doubt.cause is Cause.NOT_RECORDED):
        keep = f"{renumber} --follow --recent new"
    else:
        keep = f"{renumber} --keep"
    return f"To move these labels with their pattern, run `{follow}`; if they are right as they are, `{keep}`"


def _line_number(snapshot: Snapshot, label: GivenLabel) -> int | None:
    if label.row:
        return snapshot.label_files[label.annotator].line_number(label.row)
    return label.line.row if label.line else None


def _old_numbers(snapshot: Snapshot) -> Iterator[Problem]:
    """Such labels count under today's numbers, but whoever opens the file sees the old ones."""
    if snapshot.has_outside_entry:
        return
    for labels in reconcile(snapshot).by_annotator.values():
        old = [label for label in labels.given_in_file() if _has_old_number(label)]
        if old and labels.file.is_editable:
            moves = dict.fromkeys(f"{label.written} is now {label.meaning.label}" for label in old)
            message = (
                f"the labels of id {some(label.id for label in old)} are written with old numbers, "
                f"and count under the new ones ({some(moves)}). "
                f"`cpa renumber {snapshot.verb} --follow` writes those into the file"
            )
            yield Problem("old-number", message, path=str(labels.file.path), warning=True)


def _has_old_number(label: GivenLabel) -> bool:
    return label.meaning.pattern is not None and label.meaning.label != label.written


def _overridden(snapshot: Snapshot) -> Iterator[Problem]:
    """Labels in the concordance that `labels/` overrides, other than by renumbering them."""
    if snapshot.annotator != MAIN:
        return
    labels = reconcile(snapshot).current
    for line in snapshot.required_concordance().labelled:
        row = labels.label_row(line, labels.join)
        if row is None or is_renumbered_label(snapshot, line, row):
            continue
        meaning = labels.meaning_of_row(row)
        if meaning.label != line.label and not meaning.doubt:
            here = meaning.label or "unlabelled"
            message = (
                f"id {line.id} is {here} here, which overrides {line.label} in the concordance"
            )
            yield Problem("label-overridden", message, path=str(labels.file.path), warning=True)


def is_renumbered_label(snapshot: Snapshot, line: Line, row: LabelRow) -> bool:
    """Whether a row of the main labels only gives the concordance's label its new number."""
    if parse_given_as(row.given_as).replaces == line.label and not row.is_retyped:
        return True
    return snapshot.memory.moved.get(MAIN, {}).get(line.key) == [line.label, row.label]


def _changed_sentences(snapshot: Snapshot) -> Iterator[Problem]:
    labels = reconcile(snapshot)
    if labels.in_doubt:
        repair = AFTER_THE_DOUBTS
    else:
        repair = f"If that still holds, run `cpa renumber {snapshot.verb} --keep`; if not, delete this row"
    for line_id, rows in labels.current.join.changed.items():
        for row in rows:
            if held := _what_it_holds(row):
                message = f"id {line_id} was another sentence when it got {held}, which is set aside. {repair}"
                yield _about_row("sentence-changed", message, labels.current, row)


def _without_line(snapshot: Snapshot) -> Iterator[Problem]:
    if not snapshot.is_of_own_lines:
        return  # the workspace's labels need not all be for these lines
    labels = reconcile(snapshot).current
    for row in labels.join.without_line:
        line_id = row.id or "(none)"
        has_label = row.label not in ("", CLEARED)
        if has_label or (row.id and (row.note or row.example)):
            message = (
                f"id {line_id} matches no line, so nothing comes of {_what_it_holds(row)} in this row. "
                "Add the sentence to the concordance, or name its file with --lines, or delete the row"
            )
            yield _about_row("label-without-line", message, labels, row, warning=not has_label)


def _what_it_holds(row: LabelRow) -> str:
    parts = []
    if row.label:
        parts.append("its label cleared" if row.label == CLEARED else f"the label {row.label}")
    if row.note:
        parts.append("a note")
    if row.example:
        parts.append(f"the mark '{row.example}'")
    return " and ".join(parts)


def _about_row(
    code: str, message: str, labels: AnnotatorLabels, row: LabelRow, warning: bool = False
) -> Problem:
    text = row.sentence.marked() if row.sentence else ""
    path = str(labels.file.path)
    return Problem(
        code, message, text=text, path=path, line=labels.file.line_number(row), warning=warning
    )
