"""Holding an entry against lines: coverage, suggestions and agreement."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from cpa.corpus.layouts import ReadOptions
from cpa.corpus.lines import line_table
from cpa.coverage.agreement import Agreement, measure_agreement
from cpa.coverage.matched import MatchedLine, match_lines
from cpa.coverage.statistics import Coverage, measure_coverage
from cpa.coverage.suggestions import Suggestions, suggest_patterns
from cpa.matching.matcher import Matcher
from cpa.patterns.model import Entry
from cpa.support.errors import CpaError
from cpa.support.progress import log, track
from cpa.workspace.folder import CONCORDANCES, ENTRIES
from cpa.workspace.inputs import Inputs
from cpa.workspace.outputs import Output
from cpa.workspace.verb_files import VerbFiles, current_lines


@dataclass(frozen=True, slots=True)
class WorkspaceCoverage:
    verbs: list[Coverage]
    skipped: dict[str, str]  # verb -> why it could not be measured


def _matched(files: VerbFiles, entry: Entry) -> list[MatchedLine]:
    lines = files.sound_lines
    return match_lines(Matcher(entry, files.lexicon), lines, files.parser.clauses(lines))


def cover(verb: str, inputs: Inputs | None = None, by: str | None = None) -> Coverage:
    """How much of a verb's lines its entry explains. `by` names a column to break that down by."""
    files = VerbFiles(verb, inputs)
    entry = files.required_entry()
    if entry.problems:
        log.warning(
            f"The entry has {len(entry.problems)} notation slip(s); see `cpa check {files.verb}`."
        )
    return measure_coverage(entry, _matched(files, entry), by)


def cover_workspace(inputs: Inputs | None = None, by: str | None = None) -> WorkspaceCoverage:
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
            found.verbs.append(cover(verb, inputs, by))
        except CpaError as error:
            found.skipped[verb] = str(error)
    return found


def suggest(verb: str, inputs: Inputs | None = None, limit: int = 20) -> Suggestions:
    """Draft patterns for what the entry, if there is one, does not explain."""
    files = VerbFiles(verb, inputs)
    entry = files.entry or Entry(files.verb, ())
    return suggest_patterns(entry, _matched(files, entry), files.lexicon, limit)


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
