"""Setting the matcher to work on a verb's files, in the same way for every command."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import replace
from itertools import chain

from cpa.commands.download import announce_downloads, fetch_side_by_side
from cpa.corpus.lines import Line
from cpa.matched_sample import MatchedSample
from cpa.matching.matcher import Matcher
from cpa.matching.reference import Reference
from cpa.patterns.model import Entry
from cpa.senses.encoder import Encoder
from cpa.senses.reference_sample import reference_sample
from cpa.senses.space import encoders_with, has_sense_space
from cpa.support.background import in_background
from cpa.support.kept import NOTHING_KEPT, KeptSteps
from cpa.support.progress import log
from cpa.support.runtime import Runtime
from cpa.syntax.parser import Parser
from cpa.syntax.transformers.network import default_threads
from cpa.workspace.labels.example_marks import with_marks
from cpa.workspace.labels.findings import announced_lines
from cpa.workspace.labels.model_answers import model_answers
from cpa.workspace.labels.reconciling import reconcile
from cpa.workspace.snapshot import Snapshot

_NO_ENCODER = "none"
_ENOUGH_LINES = 100  # in a concordance, for it alone to be the reference sample
_FEWEST_KEPT_LINES = 500  # fewer are analysed again in a moment
_MOST_KEPT_LINES = 25_000  # the steps for more would not fit into their store


def encoder_named(name: str | None, runtime: Runtime | None = None) -> Encoder | None:
    """The encoder that `--encoder` names, or None for `none`."""
    if name is None or name.lower() == _NO_ENCODER:
        return None
    return Encoder(str(name)).running_on(runtime or Runtime())


def announce_matching(snapshot: Snapshot, encoder: Encoder | None) -> None:
    """Say what will be downloaded, and what the matcher will have to do without."""
    announce_downloads(snapshot.parser, *encoders_with(encoder))
    if not has_sense_space(encoder):
        why = f"the sense space does not fit {encoder.name}" if encoder else "there is no encoder"
        log.info(f"Lines are judged by their syntax and nouns, not by their meaning: {why}.")


def fetch_models(parser: Parser, encoder: Encoder | None) -> None:
    """Fetch the parser and the encoders now, so that worker processes do not each fetch them."""
    fetch_side_by_side([parser], encoders_with(encoder))


def matcher_for(snapshot: Snapshot, entry: Entry, encoder: Encoder | None) -> Matcher:
    """A matcher with the workspace's nouns and types, once its models are announced and fetched."""
    announce_matching(snapshot, encoder)
    fetch_models(snapshot.parser, encoder)
    return Matcher(entry, snapshot.lexicon, encoder)


def _kept_steps(matcher: Matcher, lines: list[Line], parser: Parser) -> KeptSteps:
    """What earlier runs have found of these lines, whatever their labels and the entry."""
    encoder = matcher.encoder
    may_keep = parser.cached and not parser.own_trees and (encoder is None or encoder.cached)
    if not (may_keep and _FEWEST_KEPT_LINES <= len(lines) <= _MOST_KEPT_LINES):
        return NOTHING_KEPT
    return KeptSteps.depending_on(
        [(line.text, line.start, line.end, bool(line.found_by)) for line in lines],
        parser.identity,
        parser.entities,
        encoder.pinned() if encoder else None,
        matcher.lexicon.user_tables,
        matcher.weights,
    )


def match_concordance(snapshot: Snapshot, entry: Entry, encoder_name: str | None) -> MatchedSample:
    """The verb's lines matched with an entry, with the marks that pin or reject examples."""
    lines = announced_lines(snapshot)
    matcher = matcher_for(snapshot, entry, encoder_named(encoder_name))
    parser = snapshot.parser
    kept = _kept_steps(matcher, lines, parser)
    has_spare_cores = (parser.threads or default_threads()) > 1
    with in_background([matcher.encode_entry] if has_spare_cores else []):
        prepared = kept.get("lines", lambda: matcher.prepare(parser.clauses(lines)))
    if kept.key:
        matcher.score_cache.start((each for line in prepared for each in line.readings), kept)
    sample = MatchedSample.of(matcher, lines, prepared, answers=model_answers(snapshot), kept=kept)
    matcher.score_cache.save()
    marked_lines = with_marks(snapshot, [matched.line for matched in sample.lines])
    pairs = zip(sample.lines, marked_lines, strict=True)
    return replace(sample, lines=[replace(matched, line=line) for matched, line in pairs])


def reference_lines(snapshot: Snapshot, other_lines: Iterable[Line] = ()) -> list[Line]:
    """A sample of the verb's concordance; and of `other_lines` too, if the concordance is small."""
    all_lines = reconcile(snapshot).lines
    concordance = [line for line in all_lines if not line.found_by] or all_lines
    lines = concordance if len(concordance) >= _ENOUGH_LINES else chain(concordance, other_lines)
    return reference_sample(lines, lambda line: (line.text, line.start))


def reference_for(matcher: Matcher, lines: list[Line], parser: Parser) -> Reference | None:
    """The matcher's reference for the lines that `reference_lines` has chosen."""
    return matcher.reference(matcher.prepare(parser.clauses(lines)))
