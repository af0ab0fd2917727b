"""Features from a verb's arguments: their words, what those mean, and the alternations that they show."""

from __future__ import annotations

import math
from collections import Counter, defaultdict
from collections.abc import Sequence

from scipy import sparse

from cpa.frames.lexicon import ANY_NAME, VerbFrames
from cpa.semantics import wordnet
from cpa.semantics.lexicon import SemanticLexicon
from cpa.semantics.words.verbs import verb_forms
from cpa.verb_classes.blocks import SparseBlock, block_of

_CORE_SLOTS = ("subject", "sole subject", "object", "indirect object", "complement")
_OBLIQUE = "oblique"  # the objects of all prepositions together
_SLOTS = (*_CORE_SLOTS, _OBLIQUE)
_LEAST_SENSE_SHARE = 0.15  # of a word's uses, for a type or hypernym to count
_LEAST_INFORMATION = 3.0  # commoner hypernyms say no more than the types do
_ALTERNATION_SCALE = 4  # the two sides of an alternation are seldom both common

# The frames that make up the sides of alternations.
_INTRANSITIVE = ("22",)
_TRANSITIVE = ("24",)
_PREPOSITIONAL = ("87",)
_OBJECT_AND_PREPOSITION = ("49",)
_DOUBLE_OBJECT = ("37",)
_DATIVE_WITH_TO_OR_FOR = ("56", "31")

_Fillers = dict[str, Counter[str]]  # the words in each of one verb's slots


def argument_blocks(verbs: Sequence[str], entries: Sequence[VerbFrames]) -> dict[str, SparseBlock]:
    """The blocks `word`, `type`, `hypernym` and `alternation`, with a row for each verb."""
    word_rows = []
    alternation_rows = []
    fillers_by_verb = []
    for verb, entry in zip(verbs, entries, strict=True):
        words, fillers = _arguments(verb, entry)
        word_rows.append(words)
        alternation_rows.append(_grammatical_shares(entry) | _alternations(entry, fillers))
        fillers_by_verb.append(fillers)
    types, hypernyms = _meaning_blocks(fillers_by_verb)
    return {
        "word": block_of(word_rows),
        "type": types,
        "hypernym": hypernyms,
        "alternation": block_of(alternation_rows),
    }


def _arguments(verb: str, entry: VerbFrames) -> tuple[dict[str, float], _Fillers]:
    """A feature for each argument word of a verb, and the words of each slot."""
    forms_of_verb = verb_forms(verb)
    features = {}
    fillers: _Fillers = {slot: Counter() for slot in _SLOTS}
    for key, count in entry.counts["arguments"].items():
        slot, _, word = key.partition("|")
        if word in forms_of_verb:
            continue  # "smile a smile" would give the verb away
        features[f"{slot} word {word}"] = _damped(count)
        fillers[slot if slot in _CORE_SLOTS else _OBLIQUE][word] += count
    return features, fillers


def _damped(count: float) -> float:
    """A count on a log scale, so that one set phrase does not speak for the whole verb."""
    return 1 + math.log(count)


def _meaning_blocks(fillers_by_verb: Sequence[_Fillers]) -> tuple[SparseBlock, SparseBlock]:
    """The semantic types of each verb's slots, and their hypernyms.

    Each word is looked up just once. A product of matrices then adds up the words of each slot.
    """
    slot_words = block_of(  # all the verbs' rows for the first slot, then for the second, and so on
        {word: _damped(count) for word, count in fillers[slot].items()}
        for slot in _SLOTS
        for fillers in fillers_by_verb
    )
    lexicon = SemanticLexicon()
    word_types = []
    word_hypernyms = []
    for word in slot_words.names:
        types, hypernyms = _types_and_hypernyms(word, lexicon)
        word_types.append(types)
        word_hypernyms.append(hypernyms)
    return (
        _sum_by_slot(slot_words, word_types, "type"),
        _sum_by_slot(slot_words, word_hypernyms, "hypernym"),
    )


def _sum_by_slot(
    slot_words: SparseBlock, word_meanings: list[dict[str, float]], kind: str
) -> SparseBlock:
    """A row for each verb, with a column for each slot and meaning, such as `object type Food`."""
    # `block_of` needs a row even if there are no words, so an empty one is added and then dropped.
    meanings = block_of([*word_meanings, {}])
    slot_meanings = slot_words.rows @ meanings.rows[:-1]
    verb_count = slot_meanings.shape[0] // len(_SLOTS)
    names = []
    matrices = []
    for position, slot in enumerate(_SLOTS):
        names += [f"{slot} {kind} {meaning}" for meaning in meanings.names]
        matrices.append(slot_meanings[position * verb_count : (position + 1) * verb_count])
    return SparseBlock(names, sparse.hstack(matrices, format="csr"))


def _types_and_hypernyms(
    word: str, lexicon: SemanticLexicon
) -> tuple[dict[str, float], dict[str, float]]:
    """A word's semantic types and its WordNet hypernyms, each with its share of the word's uses."""
    if word == ANY_NAME:
        return {"name": 1.0}, {}
    meaning = lexicon.word_meaning(word)
    types = {name: share for name, share in meaning.types.items() if share >= _LEAST_SENSE_SHARE}
    hypernyms: dict[str, float] = defaultdict(float)
    for synset, share in meaning.hypernyms.items():
        if share >= _LEAST_SENSE_SHARE and wordnet.information(synset) >= _LEAST_INFORMATION:
            hypernyms[wordnet.name_of(synset)] += share
    return types, hypernyms


def _grammatical_shares(entry: VerbFrames) -> dict[str, float]:
    """The shares of a verb's uses that are passive, negated and so on, and that have each tense."""
    uses = max(1, entry.uses)
    marks = {mark: count / uses for mark, count in entry.counts["marks"].items()}
    tenses = {f"tense {tag}": count / uses for tag, count in entry.counts["tenses"].items()}
    return marks | tenses


def _alternations(entry: VerbFrames, fillers: _Fillers) -> dict[str, float]:
    """The evidence for each alternation: the verb has both its frames, and words move between slots."""
    optional_object = _has_both(entry, _TRANSITIVE, _INTRANSITIVE)
    object_or_oblique = _has_both(entry, _TRANSITIVE + _OBJECT_AND_PREPOSITION, _PREPOSITIONAL)
    optional_oblique = _has_both(entry, _TRANSITIVE, _OBJECT_AND_PREPOSITION)
    return {
        # She broke the cup; the cup broke.
        "alternation causative": (
            _overlap(fillers["object"], fillers["sole subject"]) * optional_object
        ),
        # She ate the soup; she ate.
        "alternation object drop": (
            _overlap(fillers["subject"], fillers["sole subject"]) * optional_object
        ),
        # She cut the bread; she cut at the bread.
        "alternation conative or locative": (
            _overlap(fillers["object"], fillers[_OBLIQUE]) * object_or_oblique
        ),
        # She broke it with a hammer; the hammer broke it.
        "alternation instrument subject": (
            _overlap(fillers["subject"], fillers[_OBLIQUE]) * optional_oblique
        ),
        # She gave him a key; she gave a key to him.
        "alternation dative": _has_both(entry, _DOUBLE_OBJECT, _DATIVE_WITH_TO_OR_FOR),
    }


def _has_both(entry: VerbFrames, one_side: Sequence[str], other_side: Sequence[str]) -> float:
    """How far a verb has both of two groups of frames: the share of the rarer group, scaled up."""
    frame_counts = entry.counts["frames"]
    rarer_count = min(
        sum(frame_counts[frame] for frame in one_side),
        sum(frame_counts[frame] for frame in other_side),
    )
    return _ALTERNATION_SCALE * rarer_count / max(1, entry.uses)


def _overlap(first: Counter[str], second: Counter[str]) -> float:
    """How far two slots hold the same words, from 0 to 1."""
    first_total = first.total()
    second_total = second.total()
    return sum(
        min(count / first_total, second[word] / second_total)
        for word, count in first.items()
        if word in second
    )
