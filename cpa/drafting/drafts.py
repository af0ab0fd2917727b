"""The draft of a pattern for one group of lines, with an implicature and examples."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from cpa.drafting.dialects import dialect_of, format_outline
from cpa.drafting.line_syntax import syntax_key
from cpa.drafting.outlines import Outline, count_departures, outline_of
from cpa.good_examples.selection import best_examples
from cpa.matched_sample import MatchedSample
from cpa.senses.glosses import WORDNET_MARK, Gloss
from cpa.senses.usages import verb_vectors
from cpa.senses.wordnet_senses import wordnet_senses

_DETERMINERS_IN_WORDNET_PHRASES = ("a", "the", "one's")


@dataclass(frozen=True, slots=True)
class DraftPattern:
    """A pattern that was drafted from a group of like lines.

    Attributes:
        text: The pattern, in the dialect of the verb's entry.
        implicature: WordNet's nearest definition, marked `(WordNet)`; empty if none is near.
        share: The group's share of the verb uses in the random sample; None if there is no sample.
        support: How many lines the group has.
        lines_gained: How many of those the entry is expected not to cover.
        gain: `lines_gained` as a share, likewise.
        ids: The ids of the group's lines.
        examples: The lines that show the draft best, each with its target in angle brackets.
    """

    text: str
    implicature: str
    share: float | None
    support: int
    lines_gained: int
    gain: float | None
    ids: list[str]
    examples: list[str]


def draft_pattern(sample: MatchedSample, rows: Sequence[int]) -> DraftPattern:
    """The draft for one group of the sample's rows."""
    outline = _outline(sample, rows)
    lines_gained = round(sum(sample.lines[row].no_pattern for row in rows))
    gained_at_random = round(sum(sample.lines[row].no_pattern for row in sample.random_rows(rows)))
    share = sample.share(rows)
    return DraftPattern(
        text=format_outline(outline, dialect_of(sample.matcher.entry)),
        implicature=_implicature(sample, rows, outline),
        share=share,
        support=len(rows),
        lines_gained=lines_gained,
        gain=None if share is None else gained_at_random / max(1, len(sample.random_uses)),
        ids=[sample.lines[row].line.id for row in rows],
        examples=_examples(sample, rows, outline),
    )


def _outline(sample: MatchedSample, rows: Sequence[int]) -> Outline:
    """The group's outline, which sets it apart from the other lines that have its syntax."""
    lines = [sample.lines[row].reading for row in sample.pair_scores.distinct(rows)]
    syntaxes = {syntax_key(line) for line in lines}
    in_group = set(rows)
    others = [sample.lines[row].reading for row in sample.contrast_rows if row not in in_group]
    contrast = [line for line in others if syntax_key(line) in syntaxes]
    return outline_of(sample.matcher.entry.verb, lines, contrast, sample.matcher.lexicon.ontology)


def _examples(sample: MatchedSample, rows: Sequence[int], outline: Outline) -> list[str]:
    """The best examples among the lines that depart least from the outline."""
    departures = {row: count_departures(sample.lines[row].reading, outline) for row in rows}
    fewest = min(departures.values())
    closest = [row for row in rows if departures[row] == fewest]
    return [matched.line.marked() for matched in best_examples(sample, closest)]


def _implicature(sample: MatchedSample, rows: Sequence[int], outline: Outline) -> str:
    """The definition of the nearest WordNet sense that suits the outline; or nothing."""
    matcher = sample.matcher
    senses = (
        wordnet_senses(matcher.entry.verb, matcher.encoder) if matcher.has_sense_space else None
    )
    if senses is None:
        return ""
    suitable = np.array([_suits(gloss, outline) for gloss in senses.glosses], bool)
    vectors = verb_vectors([sample.lines[row].prepared.usage for row in rows])
    nearest = senses.nearest(vectors, suitable)
    return f"{nearest.definition} {WORDNET_MARK}" if nearest else ""


def _suits(gloss: Gloss, outline: Outline) -> bool:
    """Whether a sense is of the verb alone, or of a phrase whose other words the outline requires.

    It must also agree with the outline about having an object.
    """
    required_words = set(_DETERMINERS_IN_WORDNET_PHRASES)
    for slot in outline.required_after:
        required_words.update(slot.heads, slot.contents.words)
    _verb, *other_words = gloss.lemma.split()
    if not required_words.issuperset(other_words):
        return False
    if other_words and not outline.is_phrasal_verb:
        return True  # the object may be part of the phrase, so its valency says nothing
    if outline.has_no_object:
        return "i" in gloss.valency
    if outline.after and not outline.after[0].clauses:
        return "t" in gloss.valency
    return True
