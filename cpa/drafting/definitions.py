"""Choosing a definition for each draft among WordNet's and PropBank's. None is better than a wrong one."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from cpa.drafting.implicatures import defining_phrase, implicature_of, is_made_from
from cpa.drafting.outlines import Outline
from cpa.drafting.wordings import Wording
from cpa.matched_sample import MatchedSample
from cpa.senses.encoder import Encoder
from cpa.senses.glosses import Gloss, GlossSource, glosses
from cpa.senses.space import sense_space, unit
from cpa.senses.usages import verb_vectors
from cpa.senses.wordnet_senses import wordnet_senses

_DETERMINERS_IN_PHRASES = ("a", "the", "one's")
_PHRASE_ODDS = 3.0  # for a sense of a phrase, all of whose words the draft requires

# A WordNet sense is near if the cosine with its definition, plus these times its probability among
# the senses that suit the draft and the cosine with its nearest example, is high enough.
_PROBABILITY_WEIGHT = 0.3
_EXAMPLE_WEIGHT = 0.4
_LEAST_NEARNESS = 0.78
_FEW_LINES_MARGIN = (
    0.4  # added to that, divided by the number of lines: a few may be near by chance
)
_LEAST_PROBABILITY = 0.25
_LEAST_PROPBANK_COSINE = 0.42
_MOST_BEHIND = 0.2  # in cosine: how far a second choice may be behind the first
_PHRASE_BONUS = 0.05  # added to the cosine of a phrase's sense, when the candidates are ranked


def choose_definitions(sample: MatchedSample, wordings: Sequence[Wording]) -> list[Gloss | None]:
    """A definition for each wording, or None. No two get the same, nor one that the entry has."""
    chosen: list[Gloss | None] = [None] * len(wordings)
    patterns = sample.matcher.patterns
    taken = set()
    # The commonest use has the first choice.
    for position in sorted(range(len(wordings)), key=lambda each: -len(wordings[each].rows)):
        for gloss in _near_definitions(sample, wordings[position]):
            phrase = defining_phrase(gloss)
            in_entry = any(is_made_from(pattern.implicature, gloss) for pattern in patterns)
            if not in_entry and phrase not in taken:
                taken.add(phrase)
                chosen[position] = gloss
                break
    return chosen


def _near_definitions(sample: MatchedSample, wording: Wording) -> list[Gloss]:
    """The definitions that suit the wording and are near its lines, the best first."""
    outline = wording.outline
    encoder = sample.matcher.encoder
    # Neither source defines a participle that stands before a noun.
    if encoder is None or not sample.matcher.has_sense_space or not outline.before:
        return []
    verb = sample.matcher.entry.verb
    vectors = verb_vectors([sample.lines[row].prepared.usage for row in wording.rows])
    scored = [
        (cosine + _PHRASE_BONUS if gloss.is_phrase else cosine, gloss)
        for source in (_near_in_wordnet, _near_in_propbank)
        for cosine, gloss in source(verb, outline, vectors, encoder)
        if implicature_of(outline, gloss)
    ]
    scored.sort(key=lambda pair: -pair[0])
    near = [gloss for score, gloss in scored if score >= scored[0][0] - _MOST_BEHIND]
    # One that starts with the verb itself, as `smell bad` does, narrows it, and so is no second choice.
    return near[:1] + [gloss for gloss in near[1:] if defining_phrase(gloss).split()[0] != verb]


def _near_in_wordnet(
    verb: str, outline: Outline, vectors: np.ndarray, encoder: Encoder
) -> Iterator[tuple[float, Gloss]]:
    senses = wordnet_senses(verb, encoder)
    if senses is None:
        return
    use = unit(sense_space().uses(vectors).mean(axis=0, keepdims=True))
    contrasted = unit(sense_space().contrasted(vectors).mean(axis=0, keepdims=True))
    odds = senses.probabilities(use, contrasted)[0]
    odds *= [_PHRASE_ODDS if gloss.is_phrase else 1.0 for gloss in senses.glosses]
    odds *= [_suits(gloss, outline) for gloss in senses.glosses]
    if not odds.any():
        return
    probabilities = odds / odds.sum()
    cosines = senses.definition_cosines(use)[0]
    nearness = cosines + _PROBABILITY_WEIGHT * probabilities
    nearness += _EXAMPLE_WEIGHT * senses.example_cosines(contrasted)[0]
    is_near = nearness >= _LEAST_NEARNESS + _FEW_LINES_MARGIN / len(vectors)
    for sense in np.flatnonzero(is_near & (probabilities >= _LEAST_PROBABILITY)):
        yield cosines[sense], senses.glosses[sense]


def _near_in_propbank(
    verb: str, outline: Outline, vectors: np.ndarray, encoder: Encoder
) -> Iterator[tuple[float, Gloss]]:
    """At most one: PropBank's senses are so coarse that the second nearest is another meaning."""
    senses = glosses(verb, GlossSource.PROPBANK)
    if not senses:
        return
    space = sense_space()
    use = unit(space.uses(vectors).mean(axis=0))
    texts = [gloss.definition for gloss in senses]
    cosines = space.definitions(texts, replace(encoder, cached=True)) @ use
    cosines *= [_suits(gloss, outline) for gloss in senses]
    if cosines.max() >= _LEAST_PROPBANK_COSINE:
        yield cosines.max(), senses[cosines.argmax()]


def _suits(gloss: Gloss, outline: Outline) -> bool:
    """Whether a sense is of the verb alone, or of a phrase whose other words the outline requires.

    It must also agree with the outline about having an object. An idiom is no sense of the verb alone.
    """
    required_words = set(_DETERMINERS_IN_PHRASES)
    for slot in outline.required_after:
        required_words.update(slot.heads, slot.contents.words)
    _verb, *other_words = gloss.lemma.split()
    if not required_words.issuperset(other_words):
        return False
    if outline.is_idiom:
        return any(word in slot.contents.words for slot in outline.after for word in other_words)
    if not gloss.valency or (other_words and not outline.is_phrasal_verb):
        return True  # nothing is known; or the object may be that of the phrase's preposition
    if outline.has_no_object:
        return "i" in gloss.valency
    return "t" in gloss.valency or not any(slot.is_object for slot in outline.after)
