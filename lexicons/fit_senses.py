"""Fit the sense space, `fitted/senses.npz`, and list WordNet's definitions of verbs.

    python lexicons/fit_senses.py SEMCOR.jsonl.gz /usr/share/wordnet vectors.npz

The last argument keeps the encoded corpus between runs. The verbs of `held_out` play no part.
"""

from __future__ import annotations

import gzip
import re
from collections import Counter, defaultdict
from collections.abc import Iterable
from typing import Any

import numpy as np
from descent import Adam, capped
from generate import OBJECT_FRAMES
from scipy.linalg import eigh
from tagged_uses import EXAMPLES, FITTED, Uses, from_arguments

from cpa.semantics.words.verbs import verb_forms
from cpa.senses.space import sentence_vectors, unit

DIMENSIONS, CONTRASTS = 256, 128
EPOCHS, BATCH, RATE, DROPOUT, SHARPNESS = 2, 256, 2e-3, 0.1, 20
MOST_OF_A_SENSE, SIDE_BY_SIDE, SYNONYMS = 10, 4, 4
EXAMPLES_KEPT = 3
WITHIN_FLOOR = 0.3  # added to the variance within senses, so that rare directions are not trusted
HELD_OUT_USES, HELD_OUT_EVERY = range(100, 500), 6


def verb_of(key: str) -> str:
    return re.split("[_%]", key)[0]


def held_out(keys: Iterable[str]) -> list[str]:
    """Every sixth of the fairly common verbs among SemCor's sense keys."""
    counts = Counter(verb_of(key) for key in keys if "%2" in key)
    return sorted(verb for verb, count in counts.items() if count in HELD_OUT_USES)[
        ::HELD_OUT_EVERY
    ]


def _through_unit(slope: np.ndarray, raw: np.ndarray) -> np.ndarray:
    direction = unit(raw)
    along = (slope * direction).sum(axis=1, keepdims=True)
    return (slope - direction * along) / np.linalg.norm(raw, axis=1, keepdims=True)


def fit_maps(
    vectors: np.ndarray,
    keys: np.ndarray,
    truth: np.ndarray,
    texts: list[np.ndarray],
    senses: dict[str, set[int]],
) -> tuple[np.ndarray, np.ndarray]:
    """Tell a use's definition from its verb's others, and from all those in the batch."""
    random, verbs = np.random.default_rng(0), np.array(list(map(verb_of, keys)))
    from_use = random.normal(0, 0.01, (vectors.shape[1], DIMENSIONS)).astype(np.float32)
    from_text = np.linalg.eigh(texts[0].T @ texts[0])[1][:, -DIMENSIONS:] / 2
    adam = Adam([from_use, from_text], RATE)
    for epoch in range(EPOCHS):
        rows = capped(keys, MOST_OF_A_SENSE, random)
        rows = random.permutation(rows)
        runs = np.array_split(
            rows[np.argsort(verbs[rows], kind="stable")], len(rows) // SIDE_BY_SIDE
        )
        rows = np.concatenate([runs[at] for at in random.permutation(len(runs))])
        batches = np.array_split(rows, len(rows) // BATCH)
        for at, batch in enumerate(batches):
            rivals = np.array(sorted(set().union(*(senses[verb] for verb in verbs[batch]))))
            inputs = vectors[batch] * (random.random((len(batch), vectors.shape[1])) > DROPOUT)
            wording = texts[at % len(texts)][rivals]
            uses, definitions = inputs @ from_use, wording @ from_text
            odds = np.exp(SHARPNESS * (unit(uses) @ unit(definitions).T - 1))
            own = odds * np.array([np.isin(rivals, list(senses[verb])) for verb in verbs[batch]])
            slope = sum(part / part.sum(axis=1, keepdims=True) for part in (odds, own))
            slope -= 2 * (rivals == truth[batch, None])
            slopes = (
                inputs.T @ _through_unit(slope @ unit(definitions), uses),
                wording.T @ _through_unit(slope.T @ unit(uses), definitions),
            )
            adam.step(slopes, (epoch + at / len(batches)) / EPOCHS)
    return from_use, from_text


def fit_contrasts(vectors: np.ndarray, keys: np.ndarray) -> np.ndarray:
    """A discriminant analysis of senses within verbs, pooled over all verbs."""
    within, between = [], []
    rows = defaultdict(lambda: defaultdict(list))
    for at, key in enumerate(keys):
        rows[verb_of(key)][key].append(at)
    for by_sense in rows.values():
        groups = [vectors[own] for own in by_sense.values() if len(own) > 1]
        means = np.array([group.mean(axis=0) for group in groups])
        weights = np.array([min(len(group), MOST_OF_A_SENSE / 2) for group in groups])
        within += [(group - group.mean(axis=0))[:MOST_OF_A_SENSE] for group in groups]
        if len(groups) > 1:
            between.append(
                (means - np.average(means, 0, weights)) * np.sqrt(weights / weights.mean())[:, None]
            )
    noise, signal = (np.cov(np.vstack(own).T) for own in (within, between))
    strengths, directions = eigh(signal, noise + WITHIN_FLOOR * np.eye(len(noise)))
    return directions[:, -CONTRASTS:] * np.sqrt(strengths[-CONTRASTS:])


def write_glosses(wordnet: Any) -> None:
    def row(lemma: Any) -> str:
        synset, frames = lemma.synset(), set(lemma.frame_ids())
        valency = "t" * bool(frames & OBJECT_FRAMES) + "i" * bool(frames - OBJECT_FRAMES)
        forms = verb_forms(lemma.name().split("_")[0].lower())
        examples = [
            own for own in synset.examples() if forms & set(re.findall(r"\w+", own.lower()))
        ]
        cells = (
            lemma.name().lower().replace("_", " "),
            valency,
            synset.definition().strip(" ;"),
            *examples[:EXAMPLES_KEPT],
        )
        return "\t".join(cells) + "\n"

    lemmas = (
        own for name in sorted(wordnet.all_lemma_names("v")) for own in wordnet.lemmas(name, "v")
    )
    text = "lemma\tvalency\tdefinition\texamples\n" + "".join(map(row, lemmas))
    (FITTED / "glosses.tsv.gz").write_bytes(gzip.compress(text.encode(), mtime=0))


def main(everything: Uses, wordnet: Any) -> None:
    synsets, senses = list(wordnet.all_synsets("v")), defaultdict(set)
    numbers = {lemma.key(): at for at, synset in enumerate(synsets) for lemma in synset.lemmas()}
    for key, at in numbers.items():
        senses[verb_of(key)].add(at)
    unseen = held_out(everything.keys[everything.documents != EXAMPLES])
    print("held out:", *unseen)
    uses = everything.where(
        np.array([key in numbers and verb_of(key) not in unseen for key in everything.keys])
    )
    nouns = everything.vectors[np.char.find(everything.keys, "%1") >= 0].astype(np.float32)
    vectors = uses.vectors.astype(np.float32)
    centre, spread = vectors.mean(axis=0), vectors.std(axis=0)
    vectors = (vectors - centre) / spread
    synonyms = (", ".join(synset.lemma_names()[:SYNONYMS]).replace("_", " ") for synset in synsets)
    definitions = [synset.definition() for synset in synsets]
    texts = [
        sentence_vectors(definitions),
        sentence_vectors(list(map("{}: {}".format, synonyms, definitions))),
    ]
    text_centre, truth = texts[0].mean(axis=0), np.array([numbers[key] for key in uses.keys])
    scaled = [(own - text_centre) / texts[0].std(axis=0).mean() for own in texts]
    from_use, from_text = fit_maps(vectors, uses.keys, truth, scaled, senses)
    matrices = {
        "from_use": from_use / spread[:, None],
        "contrasts": fit_contrasts(vectors, uses.keys) / spread[:, None],
        "from_definition": from_text,
    }
    np.savez_compressed(
        FITTED / "senses.npz",
        **{name: matrix.astype(np.float16) for name, matrix in matrices.items()},
        verb_centre=centre,
        definition_centre=text_centre,
        noun_centre=nouns.mean(axis=0),
        noun_spread=nouns.std(axis=0),
    )
    write_glosses(wordnet)


if __name__ == "__main__":
    from_arguments(__doc__, main)
