"""Selecting a few lines that are readable, typical of their pattern, and unlike each other."""

from __future__ import annotations

from bisect import insort
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from cpa.good_examples.ranks import ExampleRank, example_rank
from cpa.good_examples.readability import is_fragment, least_penalty, readability_penalty
from cpa.matched_sample import MatchedLine, MatchedSample

EXAMPLES_PER_PATTERN = 3
_CANDIDATES_PER_EXAMPLE = 10

# Penalties and a bonus, on the scale of `readability_penalty`
_DOUBT_PENALTY = 2.0  # for a line to which the entry alone gives no chance of this pattern
_SHARED_WORD_PENALTY = 0.5  # for each content word that an example already chosen has too
_SHARED_FILLER_PENALTY = 1.5  # the same, for each filler of a slot
_TYPICALITY_BONUS = 0.7  # for each standard deviation above the mean, within these limits:
_LEAST_TYPICALITY = -2.5
_MOST_TYPICALITY = 1.0

_MOST_PENALTY_TO_PUBLISH = 12.0  # a worse line is published only if its pattern has no other
_NEAR_COPY_OVERLAP = 0.6  # two lines that share more of their content words are near copies


@dataclass(frozen=True, slots=True)
class _ExampleCandidate:
    """A line on the shortlist, with what is needed to compare it with the others."""

    matched: MatchedLine
    rank: ExampleRank
    penalty: float
    content_words: set[str]
    fillers: set[str]
    original_row: int  # the first of the lines that have the same words round the verb


class _Order(NamedTuple):
    """What lines are sorted by for the shortlist."""

    rank: ExampleRank
    penalty: float
    position: int  # among the lines that are allowed


def best_examples(
    sample: MatchedSample, rows: Sequence[int], count: int = EXAMPLES_PER_PATTERN
) -> list[MatchedLine]:
    """The best examples for a report among the `rows` of one pattern or draft, the best first.

    Labelled exploitations, then rejected lines and then those with a barred word serve only if there
    is no other line. A report that may be passed on takes the last kind out with `barred_examples`.
    """
    ranks = {row: example_rank(sample.lines[row]) for row in rows}
    best_rank = min(ranks.values(), default=ExampleRank.UNSURE)
    worst_allowed = max(best_rank, ExampleRank.UNSURE)
    allowed = [row for row in rows if ranks[row] <= worst_allowed]
    return _select(sample, rows, allowed, count)


def published_examples(
    sample: MatchedSample, rows: Sequence[int], count: int = EXAMPLES_PER_PATTERN
) -> list[MatchedLine]:
    """The best examples for a dictionary among the `rows` of one pattern, the best first.

    Only pinned lines, labelled norms and sure norms qualify. Every pinned line is returned, even
    beyond `count`. A poor sentence is returned only if there is no other, and then alone.
    """
    if count == 0:
        return []
    ranks = {row: example_rank(sample.lines[row]) for row in rows}
    barred = _sentences_labelled_otherwise(sample, rows)
    qualified = [
        row
        for row, rank in ranks.items()
        if rank in (ExampleRank.PINNED, ExampleRank.LABELLED_NORM)
        or (
            rank is ExampleRank.SURE_NORM and sample.lines[row].prepared.sentence_hash not in barred
        )
    ]
    pinned = {row for row in qualified if ranks[row] is ExampleRank.PINNED}
    good = [row for row in qualified if row in pinned or not _is_poor(sample.lines[row])]
    if not good:
        return _select(sample, rows, qualified, 1)
    return _select(sample, rows, good, max(count, len(pinned)))


def barred_examples(sample: MatchedSample) -> set[str]:
    """The lines that a barred word keeps from being examples, each as a report would quote it."""
    lines = sample.lines
    return {each.line.marked() for each in lines if example_rank(each) is ExampleRank.BARRED}


def _sentences_labelled_otherwise(sample: MatchedSample, rows: Sequence[int]) -> set[int]:
    """The hashes of the sentences whose label is anything but a norm of the rows' pattern.

    Such a sentence must not be published by way of an unlabelled copy.
    """
    patterns = {sample.lines[row].label for row in rows}
    return {
        matched.prepared.sentence_hash
        for matched in sample.lines
        if matched.line.label and matched.line.label not in patterns
    }


def _is_poor(matched: MatchedLine) -> bool:
    return is_fragment(matched.clause) or readability_penalty(matched) > _MOST_PENALTY_TO_PUBLISH


def _select(
    sample: MatchedSample, rows: Sequence[int], allowed: Sequence[int], count: int
) -> list[MatchedLine]:
    """Up to `count` of the `allowed` rows, each the best beside those chosen before it.

    All the pattern's `rows` show what is typical of it.
    """
    if not allowed or count == 0:
        return []
    candidates = _shortlist(sample, rows, allowed, _CANDIDATES_PER_EXAMPLE * count)
    chosen: list[_ExampleCandidate] = []

    def order(candidate: _ExampleCandidate) -> tuple[ExampleRank, float]:
        return candidate.rank, candidate.penalty + _repetition_penalty(candidate, chosen)

    while candidates and len(chosen) < count:
        best = min(candidates, key=order)
        chosen.append(best)
        candidates = [
            other
            for other in candidates
            if other is not best
            and (other.rank is ExampleRank.PINNED or not _are_near_copies(other, best))
        ]
    return [candidate.matched for candidate in chosen]


def _shortlist(
    sample: MatchedSample, rows: Sequence[int], allowed: Sequence[int], size: int
) -> list[_ExampleCandidate]:
    """The best of the `allowed` rows, each judged alone: by rank, and then by penalty."""
    typicality = _typicality(sample, rows)

    def order(position: int, penalty_of: Callable[[MatchedLine], float]) -> _Order:
        matched = sample.lines[allowed[position]]
        penalty = _penalty(matched, penalty_of(matched), typicality[allowed[position]])
        return _Order(example_rank(matched), penalty, position)

    # Lines are judged in full only as long as their `least_penalty` leaves them a chance.
    best: list[_Order] = []
    for at_best in sorted(order(position, least_penalty) for position in range(len(allowed))):
        if len(best) == size and at_best > best[-1]:
            break
        insort(best, order(at_best.position, readability_penalty))
        del best[size:]

    candidates = []
    for rank, penalty, position in best:
        matched = sample.lines[allowed[position]]
        candidates.append(
            _ExampleCandidate(
                matched=matched,
                rank=rank,
                penalty=penalty,
                content_words=_content_words(matched),
                fillers=_filler_lemmas(matched),
                original_row=sample.pair_scores.originals[allowed[position]],
            )
        )
    return candidates


def _typicality(sample: MatchedSample, rows: Sequence[int]) -> dict[int, float]:
    """How like the other rows each row is, in standard deviations from the mean."""
    scores = sample.pair_scores.typicality(rows)
    standardised = (scores - scores.mean()) / (scores.std() or 1)
    limited = standardised.clip(_LEAST_TYPICALITY, _MOST_TYPICALITY)
    return dict(zip(rows, limited.tolist(), strict=True))


def _penalty(matched: MatchedLine, for_readability: float, typicality: float) -> float:
    """How poor an example the line is by itself."""
    doubt = 1 - matched.match.probabilities.get(matched.label, 0.0)
    return for_readability + _DOUBT_PENALTY * doubt - _TYPICALITY_BONUS * typicality


def _repetition_penalty(candidate: _ExampleCandidate, chosen: Sequence[_ExampleCandidate]) -> float:
    """The penalty for the words and fillers that a candidate shares with the chosen examples."""
    return sum(
        _SHARED_WORD_PENALTY * len(candidate.content_words & example.content_words)
        + _SHARED_FILLER_PENALTY * len(candidate.fillers & example.fillers)
        for example in chosen
    )


def _are_near_copies(first: _ExampleCandidate, second: _ExampleCandidate) -> bool:
    """Whether two lines have one sentence, or the same words round the verb, or most in common."""
    if first.original_row == second.original_row:
        return True
    if first.matched.prepared.sentence_hash == second.matched.prepared.sentence_hash:
        return True
    shared_words = first.content_words & second.content_words
    all_words = first.content_words | second.content_words
    return len(shared_words) > _NEAR_COPY_OVERLAP * len(all_words)


def _content_words(matched: MatchedLine) -> set[str]:
    """The lemmas of the sentence's nouns, adjectives and verbs, other than the target."""
    clause = matched.clause
    return {
        token.lemma
        for token in clause.tokens
        if token.span != clause.span and token.tag.startswith(("NN", "JJ", "VB"))
    }


def _filler_lemmas(matched: MatchedLine) -> set[str]:
    """The lemmas that fill the slots of the line's pattern."""
    if matched.fit is None:
        return set()
    return {
        slot_fit.fit.phrase.lemma
        for slot_fit in matched.fit.slots
        if slot_fit.slot and slot_fit.fit.phrase
    }
