"""Fit `fitted/nouns.npz`, which types a noun in context, and list each type's commonest nouns.

    python lexicons/fit_nouns.py SEMCOR.jsonl.gz /usr/share/wordnet vectors.npz

The last argument keeps the encoded corpus between runs. A tenth of SemCor's documents is held out.
"""

from __future__ import annotations

from collections import Counter, defaultdict
from typing import Any

import numpy as np
from descent import Adam, capped
from scipy.special import softmax
from tagged_uses import EXAMPLES, FITTED, Uses, from_arguments

from cpa.semantics import wordnet
from cpa.semantics.context import CONTEXT_WEIGHT, NounKinds
from cpa.semantics.lexicon import SemanticLexicon
from cpa.semantics.words.lists import word_list

COMMON_KIND = 0.002  # of all noun uses
EPOCHS, BATCH, RATE, DROPOUT, MOST_OF_A_SENSE = 4, 256, 2e-3, 0.15, 25
HELD_OUT_EVERY = 10
TYPICAL, COMMON_NOUN, NEARLY_ALWAYS = 5, 10, 0.7
NAMES = ("person%1:03", "group%1:03", "location%1:03")  # SemCor's senses for names
ONTOLOGY = SemanticLexicon().ontology


def own_senses(uses: Uses, truth: np.ndarray) -> list[wordnet.Senses]:
    """The senses that the product would choose among; none if the right one is not there."""
    found = (wordnet.noun_senses(word.lower()) for word in uses.words)
    return [own if synset in dict(own) else () for own, synset in zip(found, truth, strict=True)]


def fit(uses: Uses, truth: np.ndarray, kinds: np.ndarray) -> NounKinds:
    """Two losses: the kind among all kinds, and the kind among those of the word's senses."""
    random, vectors = np.random.default_rng(0), uses.vectors.astype(np.float32)
    centre, spread = vectors.mean(axis=0), vectors.std(axis=0)
    zeros = np.zeros((vectors.shape[1] + 2, len(kinds)), np.float32)
    model = NounKinds(kinds, zeros[:-2], zeros[-2].copy(), zeros[-1].copy())
    columns, senses = np.array([model.column(s) for s in truth.tolist()]), own_senses(uses, truth)
    model.bias += np.log(np.bincount(columns, minlength=len(kinds)) + 1)
    model.shift -= CONTEXT_WEIGHT * model.bias
    adam = Adam([model.matrix, model.bias, model.shift], RATE)
    groups = np.char.add(uses.keys, uses.words)
    for epoch in range(EPOCHS):
        rows = random.permutation(capped(groups, MOST_OF_A_SENSE, random))
        batches = np.array_split(rows, len(rows) // BATCH)
        for at, batch in enumerate(batches):
            inputs = (vectors[batch] - centre) / spread
            inputs *= (random.random(inputs.shape, np.float32) > DROPOUT) / np.float32(1 - DROPOUT)
            scores, right = (
                model.scores(inputs),
                np.eye(len(kinds), dtype=np.float32)[columns[batch]],
            )
            usual = np.zeros_like(scores)
            for row, use in enumerate(batch):
                for synset, share in senses[use] or [(truth[use], 1.0)]:
                    usual[row, model.column(synset)] += share
            among_own = (
                softmax(np.log(usual + 1e-12) + CONTEXT_WEIGHT * scores + model.shift, axis=1)
                - right
            )
            slope = softmax(scores, axis=1) - right + CONTEXT_WEIGHT * among_own
            adam.step(
                [inputs.T @ slope, slope.sum(0), among_own.sum(0)],
                (epoch + at / len(batches)) / EPOCHS,
            )
    matrix = (model.matrix / spread[:, None]).astype(np.float16)
    return NounKinds(kinds, matrix, model.bias - centre @ matrix.astype(np.float32), model.shift)


def report(model: NounKinds, uses: Uses, truth: np.ndarray) -> None:
    """How often the likeliest sense has the right types, where the word's senses differ in type."""
    counts: Counter[str] = Counter()
    for scores, senses, synset in zip(
        model.scores(uses.vectors), own_senses(uses, truth), truth, strict=True
    ):
        if len({ONTOLOGY.classes(s) for s, _ in senses}) > 1:
            counts["nouns"] += 1
            for name, own in (
                ("by frequency", senses),
                ("in context", model.choose(senses, scores)),
            ):
                best = max(own, key=lambda sense: sense[1])[0]
                counts[name] += ONTOLOGY.classes(best) == ONTOLOGY.classes(synset)
    total = counts.pop("nouns")
    print(f"{total} held-out nouns:", *(f"{name} {n / total:.1%}" for name, n in counts.items()))


def write_typical(uses: Uses, truth: np.ndarray) -> None:
    """For each type, the commonest nouns that nearly always have it. People stand for no thing."""
    found: dict[str, Counter[str]] = defaultdict(Counter)
    common = {noun for noun, count in Counter(uses.words.tolist()).items() if count >= COMMON_NOUN}
    for key, word, synset in zip(uses.keys, uses.words, truth.tolist(), strict=True):
        noun, types = key.partition("%")[0], ONTOLOGY.classes(synset)
        if (
            noun == word
            and noun in common
            and noun not in word_list("neutral_pronouns", "time_adverbs")
        ):
            usual = ONTOLOGY.weigh(wordnet.noun_senses(noun))
            for name in types - ({"Physical Object", "Entity"} if "Human" in types else set()):
                found[name].update([noun] * (usual.get(name, 0) >= NEARLY_ALWAYS))
    rows = (
        f"{name}\t{' '.join(n for n, _ in own.most_common(TYPICAL))}\n"
        for name, own in sorted(found.items())
        if own
    )
    note = "# Written by fit_nouns.py, from SemCor. They stand for their types in made-up examples of a pattern.\n"
    (FITTED / "typical-nouns.tsv").write_text(
        note + "type\tnouns\n" + "".join(rows), encoding="utf-8"
    )


def main(uses: Uses, database: Any) -> None:
    synsets = list(database.all_synsets("n"))
    numbers = {lemma.key(): at for at, synset in enumerate(synsets) for lemma in synset.lemmas()}
    uses = uses.where(np.isin(uses.keys, list(numbers)))
    truth = np.array([numbers[key] for key in uses.keys])
    truth[np.char.startswith(uses.keys, NAMES[1])] = wordnet.synset_named("organization")
    anchors = {synset for own in ONTOLOGY.anchors.values() for synset in own}
    kinds = sorted(anchors | {at for at in range(len(synsets)) if wordnet.share(at) >= COMMON_KIND})
    held_out = np.isin(uses.documents, sorted(set(uses.documents) - {EXAMPLES})[::HELD_OUT_EVERY])
    model = fit(uses.where(~held_out), truth[~held_out], np.array(kinds))
    report(model, uses.where(held_out), truth[held_out])
    arrays = {"matrix": model.matrix.astype(np.float16), "bias": model.bias, "shift": model.shift}
    np.savez_compressed(FITTED / "nouns.npz", kinds=kinds, **arrays)
    write_typical(uses, truth)


if __name__ == "__main__":
    from_arguments(__doc__, main)
