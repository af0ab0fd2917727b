"""What a verb's arguments are, and the alternations that they show."""

from __future__ import annotations

import math
from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import cache

from cpa.frames.counting import NAME
from cpa.frames.lexicon import VerbFrames
from cpa.semantics import wordnet
from cpa.semantics.lexicon import SemanticLexicon
from cpa.words.verbs import verb_forms

_CORE = ("subject", "sole subject", "object", "indirect object", "complement")
_LEAST_SHARE = 0.15
_LEAST_INFORMATION = 3.0  # commoner hypernyms say no more than the types do


def argument_blocks(
    verbs: Sequence[str], entries: Sequence[VerbFrames]
) -> dict[str, list[dict[str, float]]]:
    lexicon = SemanticLexicon()

    @cache
    def kinds(word: str) -> list[tuple[str, str, float]]:
        meaning = lexicon.word_meaning(word)
        found = [("type", name, share) for name, share in meaning.types.items()]
        found += [
            ("hypernym", wordnet.name_of(synset), share)
            for synset, share in meaning.hypernyms.items()
            if wordnet.information(synset) >= _LEAST_INFORMATION
        ]
        return (
            [("type", "name", 1.0)] if word == NAME else [k for k in found if k[2] >= _LEAST_SHARE]
        )

    blocks: dict[str, list[dict[str, float]]] = defaultdict(list)
    for verb, entry in zip(verbs, entries, strict=True):
        slots: dict[str, Counter[str]] = defaultdict(Counter)
        rows: dict[str, dict[str, float]] = {
            b: defaultdict(float) for b in ("word", "type", "hypernym")
        }
        for key, count in entry.counts["arguments"].items():
            slot, _, word = key.partition("|")
            if word not in verb_forms(verb):  # "smile a smile" would give the verb away
                slots[slot if slot in _CORE else "oblique"][word] += count
                rows["word"][f"{slot} word {word}"] = 1 + math.log(count)
        for slot, counts in slots.items():
            for word, count in counts.items():
                weight = 1 + math.log(count)  # one set phrase should not speak for the whole verb
                for block, kind, share in kinds(word):
                    rows[block][f"{slot} {block} {kind}"] += weight * share
        for block, row in rows.items():
            blocks[block].append(row)
        blocks["alternation"].append(_alternations(entry, slots))
    return blocks


def _alternations(entry: VerbFrames, slots: dict[str, Counter[str]]) -> dict[str, float]:
    def overlap(first: str, second: str) -> float:
        """How far two slots hold the same words, which is what an alternation leaves behind."""
        a, b = slots[first], slots[second]
        return sum(
            min(count / a.total(), b[word] / b.total()) for word, count in a.items() if word in b
        )

    uses, frames = max(1, entry.uses), entry.counts["frames"]

    def both(first: Sequence[str], second: Sequence[str]) -> float:
        return min(sum(frames[frame] for frame in side) for side in (first, second)) / uses

    marks = {
        **entry.counts["marks"],
        **{f"tense {tag}": n for tag, n in entry.counts["tenses"].items()},
    }
    return {name: count / uses for name, count in marks.items()} | {
        "alternation causative": overlap("object", "sole subject") * both(["24"], ["22"]) * 4,
        "alternation object drop": overlap("subject", "sole subject") * both(["24"], ["22"]) * 4,
        "alternation conative or locative": overlap("object", "oblique")
        * both(["24", "49"], ["87"])
        * 4,
        "alternation instrument subject": overlap("subject", "oblique") * both(["24"], ["49"]) * 4,
        "alternation dative": both(["37"], ["56", "31"]) * 4,
    }
