"""What a verb's arguments are, and the alternations that they show."""

from __future__ import annotations

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np
from scipy import sparse
from sklearn.feature_extraction import DictVectorizer

from cpa.frames.counting import NAME
from cpa.frames.lexicon import VerbFrames
from cpa.semantics import wordnet
from cpa.semantics.lexicon import SemanticLexicon
from cpa.semantics.words.verbs import verb_forms

_CORE = ("subject", "sole subject", "object", "indirect object", "complement")
_OBLIQUE = "oblique"
_LEAST_SHARE = 0.15
_LEAST_INFORMATION = 3.0  # commoner hypernyms say no more than the types do
_EVEN_SPLIT = 4  # scales up alternations, whose two sides are seldom common together


class Block(NamedTuple):
    """Named columns, and a sparse row for each verb or word."""

    names: list[str]
    rows: Any


def block_of(rows: Iterable[Mapping[str, float]]) -> Block:
    columns = DictVectorizer(dtype=np.float32, sort=False)
    values = columns.fit_transform(rows)
    return Block(columns.feature_names_, values)


def argument_blocks(verbs: Sequence[str], entries: Sequence[VerbFrames]) -> dict[str, Block]:
    words, fillers = zip(*map(_arguments, verbs, entries), strict=True)
    alternations = block_of(map(_alternations, entries, fillers))
    return {"word": block_of(words), **_kinds_of(fillers), "alternation": alternations}


def _arguments(verb: str, entry: VerbFrames) -> tuple[dict[str, float], dict[str, Counter[str]]]:
    """A feature for each argument word, and the words of each slot."""
    words, own_forms = {}, verb_forms(verb)
    slots: dict[str, Counter[str]] = {slot: Counter() for slot in (*_CORE, _OBLIQUE)}
    for key, count in entry.counts["arguments"].items():
        slot, _, word = key.partition("|")
        if word not in own_forms:  # "smile a smile" would give the verb away
            slots[slot if slot in _CORE else _OBLIQUE][word] += count
            words[f"{slot} word {word}"] = _damped(count)
    return words, slots


def _damped(count: float) -> float:
    """One set phrase should not speak for the whole verb."""
    return 1 + math.log(count)


def _kinds_of(fillers: Sequence[dict[str, Counter[str]]]) -> dict[str, Block]:
    """Each slot's types and hypernyms: verbs by words, times words by kinds."""
    slots, lexicon = (*_CORE, _OBLIQUE), SemanticLexicon()
    filled = block_of(
        {word: _damped(count) for word, count in own[slot].items()}
        for slot in slots
        for own in fillers
    )
    kinds = [_word_kinds(word, lexicon) for word in filled.names]
    blocks = {}
    for at, name in enumerate(("type", "hypernym")):
        of_words = block_of([*(own[at] for own in kinds), {}])  # a block needs a row
        product, verbs = filled.rows @ of_words.rows[:-1], len(fillers)
        by_slot = [product[start : start + verbs] for start in range(0, product.shape[0], verbs)]
        names = [f"{slot} {name} {kind}" for slot in slots for kind in of_words.names]
        blocks[name] = Block(names, sparse.hstack(by_slot, format="csr"))
    return blocks


def _word_kinds(word: str, lexicon: SemanticLexicon) -> tuple[dict[str, float], dict[str, float]]:
    if word == NAME:
        return {"name": 1.0}, {}
    meaning = lexicon.word_meaning(word)
    hypernyms: dict[str, float] = defaultdict(float)
    for synset, share in meaning.hypernyms.items():
        if share >= _LEAST_SHARE and wordnet.information(synset) >= _LEAST_INFORMATION:
            hypernyms[wordnet.name_of(synset)] += share
    return {
        name: share for name, share in meaning.types.items() if share >= _LEAST_SHARE
    }, hypernyms


def _alternations(entry: VerbFrames, slots: dict[str, Counter[str]]) -> dict[str, float]:
    def overlap(first: str, second: str) -> float:
        """How far two slots hold the same words, which is what an alternation leaves behind."""
        a, b = slots[first], slots[second]
        all_a, all_b = a.total(), b.total()
        return sum(min(count / all_a, b[word] / all_b) for word, count in a.items() if word in b)

    uses, frames = max(1, entry.uses), entry.counts["frames"]

    def both(first: Sequence[str], second: Sequence[str]) -> float:
        rarer = min(sum(frames[frame] for frame in side) for side in (first, second))
        return _EVEN_SPLIT * rarer / uses

    marks = {
        **entry.counts["marks"],
        **{f"tense {tag}": n for tag, n in entry.counts["tenses"].items()},
    }
    return {name: count / uses for name, count in marks.items()} | {
        "alternation causative": overlap("object", "sole subject") * both(["24"], ["22"]),
        "alternation object drop": overlap("subject", "sole subject") * both(["24"], ["22"]),
        "alternation conative or locative": overlap("object", _OBLIQUE)
        * both(["24", "49"], ["87"]),
        "alternation instrument subject": overlap("subject", _OBLIQUE) * both(["24"], ["49"]),
        "alternation dative": both(["37"], ["56", "31"]),
    }
