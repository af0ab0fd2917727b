"""Drafts of patterns: lines are grouped by meaning first, and each group is then described."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from cpa.coverage.dialects import Outline, is_vps, written
from cpa.coverage.examples import best_examples
from cpa.coverage.matched import MatchedSample
from cpa.coverage.outlines import outline_of, syntax_of
from cpa.senses.glosses import MARK, glosses
from cpa.senses.groups import LEAST_LINES
from cpa.senses.space import sense_space, unit
from cpa.senses.usages import targets

_OWN_SYNTAX = 0.15  # of a group's lines, for a difference of syntax to split it
_NEAR_DEFINITION = 0.2  # the least cosine
_COMMONER_SENSE, _OWN_PHRASE = 0.02, 0.05  # added to a definition's cosine


@dataclass(frozen=True, slots=True)
class Draft:
    text: str
    implicature: str  # WordNet's nearest definition, marked as that; or nothing
    share: float  # of the verb uses
    support: int  # its lines
    lines_gained: int  # how many of those the entry is expected not to cover
    gain: float  # the same, as a share of the verb uses
    ids: list[str]
    examples: list[str]


def groups_of(sample: MatchedSample, rows: Sequence[int]) -> list[list[int]]:
    """Groups by meaning, each split where its syntax really differs; the largest first."""
    found = [part for group in sample.kinship.groups(rows) for part in _by_syntax(sample, group)]
    return sorted(found, key=lambda group: -len(group))


def _by_syntax(sample: MatchedSample, group: list[int]) -> list[list[int]]:
    """A rare syntax stays with the commonest, and so does one that labels tie to it."""
    kinship, kinds = sample.kinship, defaultdict(list)
    for row in group:
        kinds[syntax_of(sample.lines[row].case.readings[0])].append(row)
    main, *others = sorted(kinds.values(), key=lambda own: -len(own))
    least, parts = max(LEAST_LINES, _OWN_SYNTAX * len(kinship.distinct(group))), [main]
    for own in others:
        is_tied = set(kinship.labels[own]) & set(kinship.labels[main]) - {""}
        if len(kinship.distinct(own)) >= least and not is_tied:
            parts.append(own)
        else:
            main += own
    return [sorted(part) for part in parts]


def draft_of(sample: MatchedSample, rows: Sequence[int]) -> Draft:
    matcher, items = sample.matcher, [sample.lines[row] for row in rows]
    lines = [sample.lines[row].case.readings[0] for row in sample.kinship.distinct(rows)]
    kinds, own = set(map(syntax_of, lines)), set(rows)
    others = (sample.lines[row].case.readings[0] for row in sample.contrast_rows if row not in own)
    rivals = [reading for reading in others if syntax_of(reading) in kinds]
    outline = outline_of(matcher.entry.verb, lines, rivals, matcher.lexicon.ontology)
    gained, uses = round(sum(item.no_pattern for item in items)), len(sample.uses)
    return Draft(
        written(outline, is_vps(matcher.entry)),
        _definition(sample, rows, outline),
        len(rows) / uses,
        len(rows),
        gained,
        gained / uses,
        [item.line.id for item in items],
        [item.line.marked() for item in best_examples(sample, rows)],
    )


def _definition(sample: MatchedSample, rows: Sequence[int], outline: Outline) -> str:
    """Of the verb alone, or of a phrase whose other words the pattern has."""
    matcher, fixed = sample.matcher, [part for part in outline.after if not part.optional]
    words = {word for part in fixed for word in (*part.heads, *part.choice.words)} | {
        "a",
        "the",
        "one's",
    }
    known = [
        gloss for gloss in glosses(matcher.entry.verb) if words.issuperset(gloss.lemma.split()[1:])
    ]
    if not (matcher.has_space and known):
        return ""
    centre = unit(
        sense_space().uses(targets([sample.lines[row].case.usage for row in rows])).mean(axis=0)
    )
    cosines = (
        sense_space().definitions([gloss.definition for gloss in known], matcher.encoder) @ centre
    )
    ranks = [
        [other.lemma for other in known[:at]].count(gloss.lemma) for at, gloss in enumerate(known)
    ]
    phrases = np.array([len(gloss.lemma.split()) - 1 for gloss in known])
    best = int(np.argmax(cosines - _COMMONER_SENSE * np.log1p(ranks) + _OWN_PHRASE * phrases))
    return f"{known[best].definition} {MARK}" if cosines[best] >= _NEAR_DEFINITION else ""
