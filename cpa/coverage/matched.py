"""A line together with its clause and the matcher's verdict."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from cpa.corpus.lines import Line
from cpa.matching.matcher import Matcher
from cpa.matching.results import Match
from cpa.semantics.lexicon import content_of
from cpa.support.progress import track
from cpa.syntax.clause import Clause

FACETS = ("particle", "preposition", "object")


@dataclass(frozen=True, slots=True)
class MatchedLine:
    line: Line
    clause: Clause
    match: Match


def match_lines(
    matcher: Matcher, lines: Sequence[Line], clauses: Sequence[Clause]
) -> list[MatchedLine]:
    pairs = track(zip(lines, clauses, strict=True), "Matching", len(lines))
    return [MatchedLine(line, clause, matcher.match(clause)) for line, clause in pairs]


def facets(clause: Clause) -> dict[str, str]:
    """The words by which lines are grouped."""
    values = (
        [particle.text for particle in clause.particles],
        [phrase.preposition for phrase in clause.prepositionals if phrase.adjacent],
        [content_of(phrase).lemma for phrase in clause.objects],
    )
    return {name: "".join(words[:1]) for name, words in zip(FACETS, values, strict=True)}
