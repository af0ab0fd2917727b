"""Holding an entry against lines: coverage, suggestions and agreement."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import count
from pathlib import Path

from cpa.corpus.labels import label_order, pattern_of
from cpa.corpus.layouts import ReadOptions
from cpa.corpus.lines import Line, line_table
from cpa.coverage.agreement import Agreement, measure_agreement
from cpa.coverage.statistics import Coverage, measure_coverage
from cpa.coverage.suggestions import MOST_DRAFTS, Suggestions, suggest_patterns
from cpa.patterns.entries import build_entry, write_entry
from cpa.patterns.model import Entry, PatternText
from cpa.support.defaults import DEFAULT_ENCODER
from cpa.support.errors import CpaError
from cpa.support.progress import log, track
from cpa.tables.writing import table_suffix
from cpa.tasks.judging import encoder_named, matched_sample
from cpa.workspace.folder import CONCORDANCES, ENTRIES
from cpa.workspace.inputs import Inputs
from cpa.workspace.outputs import ENTRY, Output
from cpa.workspace.verb_files import VerbFiles, current_lines


@dataclass(frozen=True, slots=True)
class WorkspaceCoverage:
    verbs: list[Coverage]
    skipped: dict[str, str]  # verb -> why it could not be measured


def cover(
    verb: str,
    inputs: Inputs | None = None,
    by: str | None = None,
    *,
    encoder: str | None = DEFAULT_ENCODER,
) -> Coverage:
    """How much of a verb's lines its entry explains. `by` names a column to break that down by."""
    files = VerbFiles(verb, inputs)
    entry = files.required_entry()
    if entry.problems:
        log.warning(
            f"The entry has {len(entry.problems)} notation slip(s); see `cpa check {files.verb}`."
        )
    return measure_coverage(matched_sample(files, entry, encoder_named(encoder)), by)


def cover_workspace(
    inputs: Inputs | None = None, by: str | None = None, *, encoder: str | None = DEFAULT_ENCODER
) -> WorkspaceCoverage:
    inputs = inputs or Inputs()
    if inputs.lines or inputs.entry:
        raise CpaError("--lines and --entry are for one verb", "Name the verb.")
    verbs = inputs.folder.verbs(ENTRIES, CONCORDANCES)
    if not verbs:
        raise CpaError(
            "this folder has no entries or concordances",
            "Name a verb, or run `cpa init --example`.",
        )
    found = WorkspaceCoverage([], {})
    for verb in track(verbs, "Verbs"):
        try:
            found.verbs.append(cover(verb, inputs, by, encoder=encoder))
        except CpaError as error:
            found.skipped[verb] = str(error)
    return found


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
    files = VerbFiles(verb, inputs)
    if output and Path(output).suffix.lower() != ".json":
        table_suffix(Path(output))
    target = Output.at(output, force, files.paths, ENTRY)
    entry = files.entry or Entry(files.verb, ())
    found = suggest_patterns(matched_sample(files, entry, encoder_named(encoder)), limit)
    if output:
        if not (rows := [*entry.rows, *_numbered(found, entry, files.lines)]):
            raise CpaError("nothing recurs often enough to draft", "Draw more lines.")
        with target.writing() as temporary:
            write_entry(build_entry(files.verb, rows, files.lexicon.own_type_names), temporary)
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


def agree(
    paths: Sequence[Path | str],
    output: Path | str | None = None,
    *,
    adjudicated: Path | str | None = None,
    verb: str | None = None,
    options: ReadOptions | None = None,
    force: bool = False,
) -> Agreement:
    """Agreement between annotators' files, whose lines are aligned by text and target.

    `output` gets the lines on which they differ, as a table to adjudicate in.
    """
    if len(paths) < 2:
        raise CpaError("agreement needs two or more files", "Name one for each annotator.")
    target = Output.for_table(output, force, [*paths, adjudicated])
    names = [Path(path).stem for path in paths]
    if len(set(names)) < len(names):
        names = [f"{at}: {path}" for at, path in enumerate(paths, 1)]
    files = {
        name: current_lines(path, verb, options) for name, path in zip(names, paths, strict=True)
    }
    found = measure_agreement(
        files, current_lines(adjudicated, verb, options) if adjudicated else ()
    )
    if output:  # `label` and `also` are left for the adjudicator
        rows = ((replace(d.line, label="", extra={}), ["", *d.labels]) for d in found.disagreements)
        target.send(*line_table(rows, ["also", *(f"by {name}" for name in names)]))
    return found
