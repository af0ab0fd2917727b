"""Setting the matcher to work on a verb's files, in the same way for every command."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import replace
from functools import partial
from itertools import chain

from cpa.commands.download import announce_downloads, fetch_side_by_side
from cpa.corpus.lines import Line
from cpa.matched_sample import MatchedSample
from cpa.matching.matcher import Matcher
from cpa.matching.readings import PreparedLine
from cpa.matching.reference import Reference
from cpa.patterns.model import Entry
from cpa.senses.encoder import Encoder
from cpa.senses.entry_vectors import entry_vectors
from cpa.senses.reference_sample import reference_sample
from cpa.senses.space import encoders_with, has_sense_space
from cpa.support.background import in_background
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


def _prepared_lines(matcher: Matcher, lines: list[Line], parser: Parser) -> list[PreparedLine]:
    """The lines, parsed and prepared. Other cores encode the entry while the parser loads."""
    encode_entry = partial(entry_vectors, matcher.patterns, matcher.lexicon, matcher.encoder)
    has_spare_cores = (parser.threads or default_threads()) > 1
    with in_background([encode_entry] if has_spare_cores else []):
        clauses = parser.clauses(lines)
    return matcher.prepare(clauses)


def match_concordance(snapshot: Snapshot, entry: Entry, encoder_name: str | None) -> MatchedSample:
    """The verb's lines matched with an entry, with the marks that pin or reject examples."""
    lines = announced_lines(snapshot)
    matcher = matcher_for(snapshot, entry, encoder_named(encoder_name))
    prepared = _prepared_lines(matcher, lines, snapshot.parser)
    sample = MatchedSample.of(matcher, lines, prepared, answers=model_answers(snapshot))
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
