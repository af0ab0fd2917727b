"""`cpa suggest`: drafting an entry, or the patterns that one lacks."""

from __future__ import annotations

import sys
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from cpa.commands.matchers import match_concordance
from cpa.drafting.draft_numbers import numbered_drafts
from cpa.drafting.drafts import DraftPattern
from cpa.drafting.suggestions import MOST_DRAFTS, Suggestions, suggest_patterns
from cpa.io.tables.writing import table_suffix
from cpa.patterns.entries import build_entry, write_entry
from cpa.patterns.model import Entry
from cpa.support.defaults import DEFAULT_ENCODER
from cpa.support.errors import CpaError
from cpa.workspace.editorial.dismissals import Dismissals
from cpa.workspace.inputs import Inputs
from cpa.workspace.labels.reconciling import reconcile
from cpa.workspace.outputs.files import ENTRY, Output
from cpa.workspace.reading import read
from cpa.workspace.snapshot import Snapshot


def suggest(
    verb: str,
    inputs: Inputs | None = None,
    limit: int = MOST_DRAFTS,
    *,
    output: Path | str | None = None,
    encoder: str | None = DEFAULT_ENCODER,
    force: bool = False,
) -> Suggestions:
    """Draft patterns for the lines that a verb's entry does not explain, or for all if it has none.

    Args:
        verb: The verb's base form.
        inputs: Where the verb's files are. By default, in the current folder.
        limit: The most drafts to give.
        output: A table or a `.json` file, which gets the entry's patterns and then the drafts.
        encoder: The encoder's name or folder. With None or `none`, meaning is not compared.
        force: Replace an output file that cpa did not write, or that has changed.

    Returns:
        The drafts, and the changes that the lines suggest to the entry's own patterns.

    Raises:
        CpaError: If the lines are missing, a file cannot be read or written, or `output` would
            have no pattern at all.
    """
    snapshot = read(verb, inputs)
    target = drafts_output(snapshot, output, force)
    entry = snapshot.entry or Entry(snapshot.verb, ())
    dismissals = Dismissals(snapshot)
    suggestions = suggest_patterns(match_concordance(snapshot, entry, encoder), sys.maxsize)
    gaps = dismissals.open_gaps(suggestions.patterns)
    suggestions = replace(
        suggestions,
        patterns=gaps[:limit],
        more_patterns=len(gaps[limit:]),
        dismissed_gaps=len(suggestions.patterns) - len(gaps),
    )
    if output:
        write_drafts(snapshot, suggestions.patterns, target)
    return suggestions


def drafts_output(snapshot: Snapshot, output: Path | str | None, force: bool) -> Output:
    """The file that drafts are to go into. One that will not do is refused before the work is done."""
    if output and Path(output).suffix.lower() != ".json":
        table_suffix(Path(output))
    return Output.at(output, force, snapshot.input_paths, ENTRY)


def write_drafts(snapshot: Snapshot, drafts: Sequence[DraftPattern], target: Output) -> None:
    """Write a copy of the verb's entry with the drafts added."""
    entry = snapshot.entry or Entry(snapshot.verb, ())
    rows = [*entry.rows, *numbered_drafts(drafts, entry, reconcile(snapshot).lines)]
    if not rows:
        raise CpaError("nothing recurs often enough to draft", "Draw more lines.")
    with target.writing() as temporary:
        write_entry(build_entry(snapshot.verb, rows, snapshot.lexicon.user_type_names), temporary)
