"""Setting the matcher to work on a verb's files, in the same way for every command."""

from __future__ import annotations

from collections.abc import Iterable
from importlib import metadata
from itertools import chain
from typing import TYPE_CHECKING

from cpa.commands.setup import announce_downloads
from cpa.corpus.lines import Line
from cpa.matched_sample import MatchedSample
from cpa.matching.matcher import Matcher
from cpa.matching.reference import Reference
from cpa.patterns.model import Entry
from cpa.senses.encoder import Encoder
from cpa.senses.reference_sample import reference_sample, sentence_hash
from cpa.senses.space import encoders_with, has_sense_space
from cpa.support.progress import log
from cpa.syntax.parser import Parser
from cpa.workspace.findings import announced_lines
from cpa.workspace.labels import reconcile
from cpa.workspace.snapshot import Snapshot

if TYPE_CHECKING:
    from cpa.classifiers.model import Model

NO_ENCODER = "none"
_ENOUGH_LINES = 100  # in a concordance, for it alone to be the reference sample


def encoder_named(name: str | None, device: str = "cpu", threads: int = 0) -> Encoder | None:
    is_none = name is None or name.lower() == NO_ENCODER
    return None if is_none else Encoder(str(name), device=device, threads=threads)


def prepare(snapshot: Snapshot, encoder: Encoder | None) -> None:
    """Say what will be downloaded, and what the matcher will have to do without."""
    announce_downloads(snapshot.parser, *encoders_with(encoder))
    if not has_sense_space(encoder):
        why = f"the sense space does not fit {encoder.name}" if encoder else "there is no encoder"
        log.info(f"Lines are judged by their syntax and nouns, not by their meaning: {why}.")


def matcher_for(snapshot: Snapshot, entry: Entry, encoder: Encoder | None) -> Matcher:
    prepare(snapshot, encoder)
    return Matcher(entry, snapshot.lexicon, encoder)


def matched_sample(snapshot: Snapshot, entry: Entry, encoder: Encoder | None) -> MatchedSample:
    lines = announced_lines(snapshot)
    matcher = matcher_for(snapshot, entry, encoder)
    return MatchedSample.of(matcher, lines, matcher.prepare(snapshot.parser.clauses(lines)))


def reference_lines(snapshot: Snapshot, more: Iterable[Line] = ()) -> list[Line]:
    """A sample of the verb's concordance; and of `more` lines too, if that has few."""
    own = reconcile(snapshot).lines
    lines = own if len(own) >= _ENOUGH_LINES else chain(own, more)
    return reference_sample(lines, lambda line: (line.text, line.start))


def reference_for(
    snapshot: Snapshot, matcher: Matcher, more: Iterable[Line] = (), parser: Parser | None = None
) -> Reference | None:
    parser = parser or snapshot.parser
    return matcher.reference(matcher.prepare(parser.clauses(reference_lines(snapshot, more))))


def kept_reference(snapshot: Snapshot, matcher: Matcher, model: Model) -> Reference | None:
    """The model's own reference, if `reference_for` would only make it again."""
    if not (model.reference and model.entry and matcher.encoder):
        return None
    is_same = (
        model.versions == versions_for(snapshot)
        and (model.parser, model.encoder) == (snapshot.parser, matcher.encoder.pinned())
        and (model.entry.content, model.lexicon.user_tables)
        == (matcher.entry.content, snapshot.lexicon.user_tables)
        and model.reference.sentence_hashes.tolist()
        == [sentence_hash(line.text) for line in reference_lines(snapshot)]
    )
    return model.reference if is_same else None


def versions_for(snapshot: Snapshot) -> dict[str, str]:
    """What a model notes about the tools that trained it."""
    parser, nouns = snapshot.parser.version, snapshot.lexicon.table_digest
    return {
        "parser": parser,
        "noun table": nouns,
        "cpa": metadata.version("corpus-pattern-analysis"),
    }
