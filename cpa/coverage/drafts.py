"""Drafts of patterns: lines are grouped by meaning first, and each group is then described."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from cpa.coverage.dialects import Outline, is_vps, written
from cpa.coverage.examples import best_examples
from cpa.coverage.fillers import word_of
from cpa.coverage.matched import MatchedSample
from cpa.coverage.outlines import departures, outline_of, syntax_of
from cpa.semantics.lexicon import Kind
from cpa.senses.definitions import wordnet_senses
from cpa.senses.glosses import MARK, idiom_nouns
from cpa.senses.groups import LEAST_LINES
from cpa.senses.usages import targets

_OWN_SYNTAX = 0.15  # of a group's lines, for a difference of syntax to split it
_FEW_LINES, _NEAR_ENOUGH = (
    5,
    -0.4,
)  # so small a group joins one with which it has these mean log odds
_OWN_WORD = 0.3  # mean log odds with the rest of their group, below which lines with one object part from it
_OFTEN_IT = 0.3  # of a group's objects; then `it` stands for nothing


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
    found = [part for group in _joined(sample, found) for part in _by_set_phrase(sample, group)]
    return sorted(found, key=lambda group: -len(group))


def _joined(sample: MatchedSample, groups: list[list[int]]) -> list[list[int]]:
    """A few lines on one topic are more often part of a pattern than a pattern of their own."""
    kinship, kept = sample.kinship, defaultdict[tuple[str, ...], list[list[int]]](list)
    for group in sorted(groups, key=lambda group: -len(group)):
        kinds = Counter(syntax_of(sample.lines[row].case.readings[0]) for row in group)
        alike, odds = kept[kinds.most_common(1)[0][0]], []
        if len(group) <= _FEW_LINES and not any(kinship.labels[group]):
            odds = [kinship.between(group, other) for other in alike]
        if odds and max(odds) > _NEAR_ENOUGH:
            alike[int(np.argmax(odds))] += group
        elif not odds or len(group) == _FEW_LINES or _has_own_word(sample, group):
            alike.append(group)
    return [sorted(group) for alike in kept.values() for group in alike]


def _has_own_word(sample: MatchedSample, group: list[int]) -> bool:
    """Whether two of the lines share a noun. Without that, so few are left over."""
    words = Counter(
        word_of(filler)
        for row in sample.kinship.distinct(group)
        for own in sample.lines[row].case.readings[:1]
        for filler in (own.objects or own.modified or own.subjects)[:1]
        if filler.meaning.kind in (Kind.NOUN, Kind.UNKNOWN)
    )
    return max(words.values(), default=0) >= LEAST_LINES - 1


def _by_set_phrase(sample: MatchedSample, group: list[int]) -> list[list[int]]:
    """Idioms are alike in being idioms, so `blow a fuse` may have been put with `blow one's nose`."""
    kinship, by_word = sample.kinship, defaultdict(list)
    for row in group:
        reading = sample.lines[row].case.readings[0]
        for filler in reading.objects[:1]:
            is_it = word_of(filler) == "it" and not (reading.words or reading.clause.passive)
            if is_it or filler.meaning.kind is Kind.NOUN:
                by_word[word_of(filler)].append(row)
    parts: list[list[int]] = []
    rest, listed = group, idiom_nouns(sample.matcher.entry.verb)
    for word, rows in sorted(by_word.items(), key=lambda item: -len(item[1])):
        others, own = sorted(set(rest) - set(rows)), kinship.distinct(rows)
        if len(own) < LEAST_LINES or not others or kinship.share_a_label(rows, others):
            continue
        is_empty = word == "it" and len(own) >= max(2 * LEAST_LINES - 1, _OFTEN_IT * len(group))
        is_apart = word in listed or kinship.between(own, others) < _OWN_WORD
        if is_empty or (word != "it" and is_apart):
            parts, rest = [*parts, rows], others
    return parts + [rest] * (not parts or len(kinship.distinct(rest)) >= LEAST_LINES)


def _by_syntax(sample: MatchedSample, group: list[int]) -> list[list[int]]:
    """A rare syntax stays with the commonest, and so does one that labels tie to it."""
    kinship, kinds = sample.kinship, defaultdict(list)
    for row in group:
        kinds[syntax_of(sample.lines[row].case.readings[0])].append(row)
    main, *others = sorted(kinds.values(), key=lambda own: -len(own))
    least, parts = max(LEAST_LINES, _OWN_SYNTAX * len(kinship.distinct(group))), [main]
    for own in others:
        if len(kinship.distinct(own)) >= least and not kinship.share_a_label(own, main):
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
    faults = {row: departures(sample.lines[row].case.readings[0], outline) for row in rows}
    fewest = min(faults.values())
    showing = [row for row in rows if faults[row] == fewest]
    return Draft(
        written(outline, is_vps(matcher.entry)),
        _definition(sample, rows, outline),
        len(rows) / uses,
        len(rows),
        gained,
        gained / uses,
        [item.line.id for item in items],
        [item.line.marked() for item in best_examples(sample, showing)],
    )


def _definition(sample: MatchedSample, rows: Sequence[int], outline: Outline) -> str:
    """Of the verb alone, or of a phrase whose other words the pattern has."""
    matcher, fixed = sample.matcher, [part for part in outline.after if not part.optional]
    words = {word for part in fixed for word in (*part.heads, *part.choice.words)} | {
        "a",
        "the",
        "one's",
    }
    senses = wordnet_senses(matcher.entry.verb, matcher.encoder) if matcher.has_space else None
    if senses is None:
        return ""
    needs_particle = "phrasal verb" in outline.flags
    valency = (
        "i"
        if "no object" in outline.flags
        else "t"
        if outline.after and not outline.after[0].clauses
        else ""
    )
    allowed = [
        words.issuperset(rest := gloss.lemma.split()[1:])
        and (valency in gloss.valency or bool(rest and not needs_particle))
        for gloss in senses.glosses
    ]
    gloss = senses.nearest(
        targets([sample.lines[row].case.usage for row in rows]), np.array(allowed, bool)
    )
    return f"{gloss.definition} {MARK}" if gloss else ""
