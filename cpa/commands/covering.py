"""Holding an entry against lines: coverage and suggestions."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import count
from pathlib import Path

from cpa.commands.judging import encoder_named, matched_sample
from cpa.corpus.labels import label_order, pattern_of
from cpa.corpus.lines import Line
from cpa.coverage.measuring import measure_coverage
from cpa.coverage.results import Coverage
from cpa.drafting.suggestions import MOST_DRAFTS, Suggestions, suggest_patterns
from cpa.io.tables.writing import table_suffix
from cpa.matched_sample import MatchedSample
from cpa.patterns.entries import build_entry, write_entry
from cpa.patterns.model import Entry, PatternText
from cpa.support.defaults import DEFAULT_ENCODER
from cpa.support.errors import CpaError
from cpa.support.progress import log
from cpa.workspace.example_marks import with_marks
from cpa.workspace.inputs import Inputs
from cpa.workspace.labels import reconcile
from cpa.workspace.outputs import ENTRY, Output
from cpa.workspace.snapshot import Snapshot, read


def marked_sample(snapshot: Snapshot, entry: Entry, encoder: str | None) -> MatchedSample:
    """The verb's lines, judged, and with the examples that were pinned or rejected."""
    sample = matched_sample(snapshot, entry, encoder_named(encoder))
    lines = with_marks(snapshot, [item.line for item in sample.lines])
    marked = (replace(item, line=line) for item, line in zip(sample.lines, lines, strict=True))
    return replace(sample, lines=list(marked))


def cover(
    verb: str,
    inputs: Inputs | None = None,
    by: str | None = None,
    *,
    encoder: str | None = DEFAULT_ENCODER,
) -> Coverage:
    """How much of a verb's lines its entry explains. `by` names a column to break that down by."""
    snapshot = read(verb, inputs)
    entry = snapshot.required_entry()
    if entry.problems:
        log.warning(
            f"The entry has {len(entry.problems)} notation slip(s); see `cpa check {snapshot.verb}`."
        )
    return measure_coverage(marked_sample(snapshot, entry, encoder), by)


def suggest(
    verb: str,
    inputs: Inputs | None = None,
    limit: int = MOST_DRAFTS,
    *,
    output: Path | str | None = None,
    encoder: str | None = DEFAULT_ENCODER,
    force: bool = False,
) -> Suggestions:
    """Draft patterns for what the entry, if there is one, does not explain.

    `output` gets the entry's patterns and then the drafts, as an entry to edit.
    """
    snapshot = read(verb, inputs)
    if output and Path(output).suffix.lower() != ".json":
        table_suffix(Path(output))
    target = Output.at(output, force, snapshot.input_paths, ENTRY)
    entry = snapshot.entry or Entry(snapshot.verb, ())
    found = suggest_patterns(marked_sample(snapshot, entry, encoder), limit)
    if output:
        if not (rows := [*entry.rows, *_numbered(found, entry, reconcile(snapshot).lines)]):
            raise CpaError("nothing recurs often enough to draft", "Draw more lines.")
        with target.writing() as temporary:
            write_entry(
                build_entry(snapshot.verb, rows, snapshot.lexicon.user_type_names), temporary
            )
    return found


def _numbered(found: Suggestions, entry: Entry, lines: Sequence[Line]) -> Iterator[PatternText]:
    """A draft takes the number that its lines are labelled with, if no pattern has that."""
    labels, taken = {line.id: pattern_of(line.label) for line in lines}, set(entry.numbers)
    fresh = count(1 + max((label_order(own)[1] for own in (*taken, *labels.values())), default=0))
    for draft in found.patterns:
        usual = Counter(
            labels[own] for own in draft.ids if labels[own].isdigit() and labels[own] not in taken
        )
        number = usual.most_common(1)[0][0] if usual else str(next(fresh))
        taken.add(number)
        yield PatternText(number, draft.text, draft.implicature)
