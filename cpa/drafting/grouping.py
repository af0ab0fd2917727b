"""Sorting lines into groups, each of which could be one pattern.

A group is a list of rows of the sample. Where lines are counted as evidence, near-duplicates
count once.
"""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence

import numpy as np

from cpa.drafting.collocations import Collocations
from cpa.drafting.fillers import lemma_of
from cpa.drafting.line_syntax import (
    SyntaxKey,
    adjective_of,
    commonest_syntax,
    is_transitive,
    phrases_by_preposition,
    syntax_key,
)
from cpa.matched_sample import MatchedSample
from cpa.matching.readings import PreparedReading
from cpa.semantics.meaning import HeadKind
from cpa.semantics.words.lists import word_list
from cpa.senses.glosses import idiom_nouns
from cpa.senses.groups import LEAST_LINES

_LEAST_SHARE_OF_A_SYNTAX = 0.15  # of a group's lines, for a difference of syntax to split it
_LEAST_LINES_OF_A_COMPLEMENT = 4  # likewise
_SMALL_GROUP = 5  # lines, or fewer
_LEAST_LINES_WITH_ONE_NOUN = 2  # for a small group to stand alone

# Mean log odds that the lines of two groups have one pattern
_JOIN_ABOVE = -0.4  # a small group joins another
_SET_PHRASE_BELOW = 0.3  # the lines with one object part from the rest of their group
_COMPLEMENT_BELOW = 1.0  # and so do those with one kind of complement

# Two kinds of complement. The others go by their prepositions.
_ADJECTIVE = "adjective"
_REFLEXIVE = "reflexive"

# An object `it` that is as common as this stands for nothing, as in `blow it`.
_LEAST_LINES_FOR_EMPTY_IT = 5
_LEAST_SHARE_FOR_EMPTY_IT = 0.3


def group_lines(sample: MatchedSample, rows: Sequence[int]) -> list[list[int]]:
    """The rows in groups by meaning, split by syntax and by set phrases; the largest first.

    Lines that belong nowhere are in no group.
    """
    by_syntax = []
    for group in sample.pair_scores.groups(rows):
        by_syntax += _split_by_syntax(sample, group)
    collocations = Collocations(sample)
    groups = []
    for group in _join_small_groups(sample, by_syntax):
        for part in _split_by_complement(sample, group):
            groups += _split_off_set_phrases(sample, part, collocations)
    return _largest_first(group for group in groups if len(group) >= LEAST_LINES)


def rows_of_pattern(sample: MatchedSample, number: str) -> list[int]:
    """The rows of a pattern that are likelier to have one than not, less near-duplicates."""
    rows = [row for row in sample.by_label[number] if sample.lines[row].no_pattern < 0.5]
    return sample.pair_scores.distinct(rows)


def _largest_first(groups: Iterable[list[int]]) -> list[list[int]]:
    return sorted(groups, key=len, reverse=True)


def _split_by_syntax(sample: MatchedSample, group: list[int]) -> list[list[int]]:
    """A part for each syntax. One that is rare, or shares a label with the commonest, joins that.

    But however rare a particle is, it is no slip for another: `tear out` never joins `tear apart`.
    """
    pair_scores = sample.pair_scores
    rows_by_syntax = defaultdict(list)
    for row in group:
        rows_by_syntax[syntax_key(sample.lines[row].reading)].append(row)
    main, *others = _largest_first(rows_by_syntax.values())
    least = max(LEAST_LINES, _LEAST_SHARE_OF_A_SYNTAX * len(pair_scores.distinct(group)))
    separate = []
    for rows in others:
        particles = {commonest_syntax(sample, part).particle for part in (main, rows)} - {""}
        stands_apart = len(particles) > 1 or len(pair_scores.distinct(rows)) >= least
        if stands_apart and not pair_scores.share_a_label(rows, main):
            separate.append(rows)
        else:
            main += rows
    return [sorted(part) for part in (main, *separate)]


def _join_small_groups(sample: MatchedSample, groups: list[list[int]]) -> list[list[int]]:
    """The groups, after each small unlabelled one has joined the nearest with its syntax.

    A few lines on one topic are more often part of a pattern than a pattern of their own. If no
    group is near enough, and nothing else speaks for them, they are left over.
    """
    pair_scores = sample.pair_scores
    kept: dict[SyntaxKey, list[list[int]]] = defaultdict(list)
    for group in _largest_first(groups):
        same_syntax = kept[commonest_syntax(sample, group)]
        is_labelled = any(pair_scores.labels[group])
        if len(group) > _SMALL_GROUP or is_labelled or not same_syntax:
            same_syntax.append(group)
            continue
        log_odds = [pair_scores.between(group, other) for other in same_syntax]
        if max(log_odds) > _JOIN_ABOVE:
            same_syntax[int(np.argmax(log_odds))].extend(group)
        elif len(group) == _SMALL_GROUP or _has_recurring_noun(sample, group):
            same_syntax.append(group)
    return [sorted(group) for same_syntax in kept.values() for group in same_syntax]


def _has_recurring_noun(sample: MatchedSample, group: list[int]) -> bool:
    """Whether lines share their main noun: the object, the modified noun, or else the subject."""
    counts: Counter[str] = Counter()
    for row in sample.pair_scores.distinct(group):
        reading = sample.lines[row].reading
        fillers = reading.objects or reading.modified or reading.subjects
        if fillers and fillers[0].meaning.kind in (HeadKind.NOUN, HeadKind.UNKNOWN):
            counts[lemma_of(fillers[0])] += 1
    return any(count >= _LEAST_LINES_WITH_ONE_NOUN for count in counts.values())


def _split_by_complement(sample: MatchedSample, group: list[int]) -> list[list[int]]:
    """The group, parted wherever lines with one kind of complement are somewhat unlike the rest.

    Lines that a wording can tell apart need not be as far apart as others to be two patterns.
    """
    pair_scores = sample.pair_scores
    rows_by_complement = defaultdict(list)
    for row in group:
        for complement in _complements(sample.lines[row].reading):
            rows_by_complement[complement].append(row)
    least = max(_LEAST_LINES_OF_A_COMPLEMENT, _LEAST_SHARE_OF_A_SYNTAX * len(group))
    splits = []
    for complement, rows in rows_by_complement.items():
        rest = sorted(set(group) - set(rows))
        smaller = min(len(pair_scores.distinct(rows)), len(pair_scores.distinct(rest)))
        is_large = smaller >= (LEAST_LINES if complement == _REFLEXIVE else least)
        if is_large and not pair_scores.share_a_label(rows, rest):
            splits.append((pair_scores.between(rows, rest), rows, rest))
    if not splits or min(splits)[0] >= _COMPLEMENT_BELOW:
        return [group]
    _, rows, rest = min(splits)
    return _split_by_complement(sample, rows) + _split_by_complement(sample, rest)


def _complements(reading: PreparedReading) -> list[str]:
    """The prepositions next to the verb, and whether it has an adjective or a reflexive object."""
    complements = [
        preposition
        for preposition, attached in phrases_by_preposition(reading).items()
        if attached.phrase.adjacent
        and attached.phrase.on_verb
        # After an object, any other phrase is too often an adjunct.
        and (preposition in ("at", *word_list("path_prepositions")) or not is_transitive(reading))
    ]
    if adjective_of(reading):
        complements.append(_ADJECTIVE)
    if reading.objects and reading.objects[0].meaning.kind is HeadKind.REFLEXIVE:
        complements.append(_REFLEXIVE)
    return complements


def _split_off_set_phrases(
    sample: MatchedSample, group: list[int], collocations: Collocations
) -> list[list[int]]:
    """A part for each noun that makes a set phrase with the verb, and one for the other lines.

    Idioms are alike in being idioms, so `blow a fuse` may have been put with `blow one's nose`.
    """
    pair_scores = sample.pair_scores
    parts = []
    rest = group
    rows_by_object = _rows_by_object(sample, group)
    for word in sorted(rows_by_object, key=lambda word: -len(rows_by_object[word])):
        rows = sorted(set(rows_by_object[word]) & set(rest))
        distinct = pair_scores.distinct(rows)
        others = sorted(set(rest) - set(rows))
        if len(distinct) < LEAST_LINES or not others or pair_scores.share_a_label(rows, others):
            continue
        if word == "it":
            least = max(_LEAST_LINES_FOR_EMPTY_IT, _LEAST_SHARE_FOR_EMPTY_IT * len(group))
            is_set_phrase = len(distinct) >= least
        else:
            is_set_phrase = word in idiom_nouns(sample.matcher.entry.verb) or (
                collocations.is_strong(word, len(distinct))
                and pair_scores.between(distinct, others) < _SET_PHRASE_BELOW
            )
        if is_set_phrase:
            parts.append(rows)
            rest = others
    if not parts or len(pair_scores.distinct(rest)) >= LEAST_LINES:
        parts.append(rest)
    return parts


def _rows_by_object(sample: MatchedSample, group: list[int]) -> dict[str, list[int]]:
    """The rows for each word that could be part of a set phrase.

    That is a common noun as the object of the verb or of the next preposition, or a bare `it`.
    """
    rows_by_object = defaultdict(list)
    for row in group:
        reading = sample.lines[row].reading
        fillers = reading.objects[:1]
        for attached in phrases_by_preposition(reading).values():
            if attached.phrase.adjacent:
                fillers += attached.fillers[:1]
        is_bare = not reading.cue_words and not reading.clause.passive
        for filler in fillers:
            word = lemma_of(filler)
            if filler.meaning.kind is HeadKind.NOUN or (word == "it" and is_bare):
                rows_by_object[word].append(row)
    return rows_by_object
