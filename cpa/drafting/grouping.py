"""Sorting lines into groups, each of which could be one pattern.

A group is a list of rows of the sample. Where lines are counted as evidence, near-duplicates
count once.
"""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence

import numpy as np

from cpa.drafting.fillers import lemma_of
from cpa.drafting.line_syntax import SyntaxKey, commonest_syntax, syntax_key
from cpa.matched_sample import MatchedSample
from cpa.semantics.meaning import HeadKind
from cpa.senses.glosses import idiom_nouns
from cpa.senses.groups import LEAST_LINES

_LEAST_SHARE_OF_A_SYNTAX = 0.15  # of a group's lines, for a difference of syntax to split it
_SMALL_GROUP = 5  # lines, or fewer
_LEAST_LINES_WITH_ONE_NOUN = 2  # for a small group to stand alone

# Mean log odds that the lines of two groups have one pattern
_JOIN_ABOVE = -0.4  # a small group joins another
_SET_PHRASE_BELOW = 0.3  # the lines with one object part from the rest of their group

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
    groups = []
    for group in _join_small_groups(sample, by_syntax):
        groups += _split_off_set_phrases(sample, group)
    return _largest_first(groups)


def rows_of_pattern(sample: MatchedSample, number: str) -> list[int]:
    """The rows of a pattern that are likelier to have one than not, less near-duplicates."""
    rows = [row for row in sample.by_label[number] if sample.lines[row].no_pattern < 0.5]
    return sample.pair_scores.distinct(rows)


def _largest_first(groups: Iterable[list[int]]) -> list[list[int]]:
    return sorted(groups, key=len, reverse=True)


def _split_by_syntax(sample: MatchedSample, group: list[int]) -> list[list[int]]:
    """A part for each syntax. One that is rare, or shares a label with the commonest, joins that."""
    pair_scores = sample.pair_scores
    rows_by_syntax = defaultdict(list)
    for row in group:
        rows_by_syntax[syntax_key(sample.lines[row].reading)].append(row)
    main, *others = _largest_first(rows_by_syntax.values())
    least = max(LEAST_LINES, _LEAST_SHARE_OF_A_SYNTAX * len(pair_scores.distinct(group)))
    separate = []
    for rows in others:
        if len(pair_scores.distinct(rows)) >= least and not pair_scores.share_a_label(rows, main):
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


def _split_off_set_phrases(sample: MatchedSample, group: list[int]) -> list[list[int]]:
    """A part for each object that makes a set phrase with the verb, and one for the other lines.

    Idioms are alike in being idioms, so `blow a fuse` may have been put with `blow one's nose`.
    """
    pair_scores = sample.pair_scores
    parts = []
    rest = group
    rows_by_object = _rows_by_object(sample, group)
    for word in sorted(rows_by_object, key=lambda word: -len(rows_by_object[word])):
        rows = rows_by_object[word]
        distinct = pair_scores.distinct(rows)
        others = sorted(set(rest) - set(rows))
        if len(distinct) < LEAST_LINES or not others or pair_scores.share_a_label(rows, others):
            continue
        if word == "it":
            least = max(_LEAST_LINES_FOR_EMPTY_IT, _LEAST_SHARE_FOR_EMPTY_IT * len(group))
            is_set_phrase = len(distinct) >= least
        else:
            is_set_phrase = (
                word in idiom_nouns(sample.matcher.entry.verb)
                or pair_scores.between(distinct, others) < _SET_PHRASE_BELOW
            )
        if is_set_phrase:
            parts.append(rows)
            rest = others
    if not parts or len(pair_scores.distinct(rest)) >= LEAST_LINES:
        parts.append(rest)
    return parts


def _rows_by_object(sample: MatchedSample, group: list[int]) -> dict[str, list[int]]:
    """The rows for each object that could be part of a set phrase: a common noun, or a bare `it`."""
    rows_by_object = defaultdict(list)
    for row in group:
        reading = sample.lines[row].reading
        if not reading.objects:
            continue
        filler = reading.objects[0]
        word = lemma_of(filler)
        has_particle_or_preposition = bool(reading.cue_words)
        is_bare_it = word == "it" and not has_particle_or_preposition and not reading.clause.passive
        if is_bare_it or filler.meaning.kind is HeadKind.NOUN:
            rows_by_object[word].append(row)
    return rows_by_object
