"""Fit the sense space, `fitted/senses.npz`, and list WordNet's definitions of verbs.

    python lexicons/fitting/fit_senses.py SEMCOR.jsonl.gz /usr/share/wordnet vectors.npz

The space is made of two linear maps, one from a use's vector and one from a definition's, which are
trained to put each use near its own definition. A third map gives the directions in which the
senses of one verb differ. Some verbs are held out of all three, so that a benchmark can use them.
"""

from __future__ import annotations

import gzip
import re
from collections import Counter, defaultdict
from collections.abc import Iterable
from pathlib import Path

import numpy as np
from descent import Adam, balanced_sample, even_batches
from nltk.corpus.reader.wordnet import Lemma, Synset, WordNetCorpusReader
from scipy.linalg import eigh
from script_output import table_path
from tagged_uses import WORDNET_EXAMPLES, TaggedUses, run_script
from wordnet_database import OBJECT_FRAMES, is_noun_sense, is_verb_sense, synset_of_sense

from cpa.semantics.words.verbs import verb_forms
from cpa.senses.space import sentence_vectors, unit

DIMENSIONS = 256  # of the sense space
CONTRASTS = 128  # the directions that are kept in which senses differ

EPOCHS = 2
BATCH_SIZE = 256
LEARNING_RATE = 2e-3
DROPOUT = 0.1
INITIAL_SPREAD = 0.01  # of the random numbers from which the map of uses starts
SHARPNESS = 20  # multiplies cosines before the softmax
MOST_USES_OF_A_SENSE = 10
USES_SIDE_BY_SIDE = 4  # of one verb in a batch, so that its senses are trained against each other
SYNONYMS = 4  # that are put before a definition
WITHIN_FLOOR = 0.3  # added to the variance within senses, so that rare directions are not trusted

EXAMPLES_KEPT = 3  # for each definition
HELD_OUT_USES = range(100, 500)  # how many uses a fairly common verb has in SemCor
HELD_OUT_EVERY = 6


def verb_of(key: str) -> str:
    """The verb of a sense key: `throw` for `throw_out%2:40:00::`."""
    return re.split("[_%]", key)[0]


def held_out(keys: Iterable[str]) -> list[str]:
    """The verbs that are held out: every sixth of the fairly common ones in SemCor's sense keys."""
    counts = Counter(verb_of(key) for key in keys if is_verb_sense(key))
    fairly_common = sorted(verb for verb, count in counts.items() if count in HELD_OUT_USES)
    return fairly_common[::HELD_OUT_EVERY]


def fit_maps(
    vectors: np.ndarray, keys: np.ndarray, synset_of: dict[str, int], wordings: list[np.ndarray]
) -> tuple[np.ndarray, np.ndarray]:
    """The maps into the sense space from a use's vector, and from a definition's.

    Args:
        vectors: The standardised vector of each use.
        keys: The sense key of each use.
        synset_of: The number of the synset of every verb sense.
        wordings: For each way of wording a definition, a vector for each synset. The batches take
            them in turn.
    """
    random = np.random.default_rng(0)
    verbs = np.array([verb_of(key) for key in keys])
    truth = np.array([synset_of[key] for key in keys])
    synsets_of_verb = defaultdict(list)
    for key, synset in synset_of.items():
        synsets_of_verb[verb_of(key)].append(synset)

    from_use = random.normal(0, INITIAL_SPREAD, (vectors.shape[1], DIMENSIONS)).astype(np.float32)
    _, principal_axes = np.linalg.eigh(wordings[0].T @ wordings[0])
    from_definition = principal_axes[:, -DIMENSIONS:] / 2
    adam = Adam([from_use, from_definition], LEARNING_RATE)
    for epoch in range(EPOCHS):
        batches = _draw_batches(keys, verbs, random)
        for number, batch in enumerate(batches):
            # The candidates for each use are the senses of all the verbs in its batch.
            verb_senses = [synsets_of_verb[verb] for verb in verbs[batch]]
            candidates = np.unique(np.concatenate(verb_senses))
            is_of_verb = np.array([np.isin(candidates, senses) for senses in verb_senses])
            is_true = candidates == truth[batch, None]

            is_kept = random.random((len(batch), vectors.shape[1])) > DROPOUT
            use_inputs = vectors[batch] * is_kept
            definition_inputs = wordings[number % len(wordings)][candidates]
            use_gradient, definition_gradient = _gradients(
                use_inputs @ from_use, definition_inputs @ from_definition, is_true, is_of_verb
            )
            adam.step(
                [use_inputs.T @ use_gradient, definition_inputs.T @ definition_gradient],
                progress=(epoch + number / len(batches)) / EPOCHS,
            )
    return from_use, from_definition


def _draw_batches(
    keys: np.ndarray, verbs: np.ndarray, random: np.random.Generator
) -> list[np.ndarray]:
    """The rows for one epoch, in batches that are made of short runs of one verb's uses."""
    rows = random.permutation(balanced_sample(keys, MOST_USES_OF_A_SENSE, random))
    by_verb = rows[np.argsort(verbs[rows], kind="stable")]
    runs = even_batches(by_verb, USES_SIDE_BY_SIDE)
    shuffled = np.concatenate([runs[run] for run in random.permutation(len(runs))])
    return even_batches(shuffled, BATCH_SIZE)


def _gradients(
    uses: np.ndarray, definitions: np.ndarray, is_true: np.ndarray, is_of_verb: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """The gradients of the loss at the points to which a batch's uses and definitions are mapped.

    The loss is the sum of two cross-entropies over cosines: that of a use's true definition among
    all the candidates, and among those of its own verb.
    """
    odds = np.exp(SHARPNESS * (unit(uses) @ unit(definitions).T - 1))
    odds_within_verb = odds * is_of_verb
    among_all = odds / odds.sum(axis=1, keepdims=True)
    within_verb = odds_within_verb / odds_within_verb.sum(axis=1, keepdims=True)
    error = among_all + within_verb
    error -= 2 * is_true  # once for each of the two losses
    return (
        _before_normalising(error @ unit(definitions), uses),
        _before_normalising(error.T @ unit(uses), definitions),
    )


def _before_normalising(gradient: np.ndarray, vectors: np.ndarray) -> np.ndarray:
    """The gradient at `vectors`, given the gradient at `unit(vectors)`."""
    directions = unit(vectors)
    along = (gradient * directions).sum(axis=1, keepdims=True)
    return (gradient - directions * along) / np.linalg.norm(vectors, axis=1, keepdims=True)


def fit_contrasts(vectors: np.ndarray, keys: np.ndarray) -> np.ndarray:
    """The directions in which a verb's senses differ, by a discriminant analysis over all verbs."""
    rows_by_verb: dict[str, dict[str, list[int]]] = defaultdict(lambda: defaultdict(list))
    for row, key in enumerate(keys):
        rows_by_verb[verb_of(key)][key].append(row)

    within_senses = []  # how each use differs from the mean of its sense
    between_senses = []  # how the mean of each sense differs from that of its verb
    for rows_by_sense in rows_by_verb.values():
        senses = [vectors[rows] for rows in rows_by_sense.values() if len(rows) > 1]
        for uses in senses:
            within_senses.append((uses - uses.mean(axis=0))[:MOST_USES_OF_A_SENSE])
        if len(senses) > 1:
            means = np.array([uses.mean(axis=0) for uses in senses])
            weights = np.array([min(len(uses), MOST_USES_OF_A_SENSE / 2) for uses in senses])
            deviations = means - np.average(means, axis=0, weights=weights)
            between_senses.append(deviations * np.sqrt(weights / weights.mean())[:, None])

    within = np.cov(np.vstack(within_senses).T)
    between = np.cov(np.vstack(between_senses).T)
    strengths, directions = eigh(between, within + WITHIN_FLOOR * np.eye(len(within)))
    # With fewer senses than CONTRASTS some strengths are 0, which rounding can make negative.
    return directions[:, -CONTRASTS:] * np.sqrt(np.maximum(strengths[-CONTRASTS:], 0))


def definition_vectors(synsets: list[Synset]) -> tuple[np.ndarray, np.ndarray]:
    """The vectors of the synsets' definitions: alone, and with some of their synonyms in front."""
    alone = [synset.definition() for synset in synsets]
    with_synonyms = []
    for synset in synsets:
        synonyms = ", ".join(synset.lemma_names()[:SYNONYMS]).replace("_", " ")
        with_synonyms.append(f"{synonyms}: {synset.definition()}")
    return sentence_vectors(alone), sentence_vectors(with_synonyms)


def fit_space(all_uses: TaggedUses, wordnet: WordNetCorpusReader) -> dict[str, np.ndarray]:
    """The arrays of `senses.npz`."""
    synsets = list(wordnet.all_synsets("v"))
    synset_of = synset_of_sense(synsets)
    held_out_verbs = held_out(all_uses.keys[all_uses.documents != WORDNET_EXAMPLES])
    print("held out:", *held_out_verbs)
    is_trained_on = [
        key in synset_of and verb_of(key) not in held_out_verbs for key in all_uses.keys
    ]
    uses = all_uses.where(np.array(is_trained_on))

    vectors = uses.vectors.astype(np.float32)
    centre = vectors.mean(axis=0)
    spread = vectors.std(axis=0)
    vectors = (vectors - centre) / spread

    alone, with_synonyms = definition_vectors(synsets)
    definition_centre = alone.mean(axis=0)
    definition_spread = alone.std(axis=0).mean()
    wordings = [(rows - definition_centre) / definition_spread for rows in (alone, with_synonyms)]

    from_use, from_definition = fit_maps(vectors, uses.keys, synset_of, wordings)
    contrasts = fit_contrasts(vectors, uses.keys)
    nouns = all_uses.vectors[[is_noun_sense(key) for key in all_uses.keys]].astype(np.float32)
    return {
        # The division by the spread is folded into the two maps that take a use's vector.
        "from_use": (from_use / spread[:, None]).astype(np.float16),
        "contrasts": (contrasts / spread[:, None]).astype(np.float16),
        "from_definition": from_definition.astype(np.float16),
        "verb_centre": centre,
        "definition_centre": definition_centre,
        "noun_centre": nouns.mean(axis=0),
        "noun_spread": nouns.std(axis=0),
    }


def gloss_table(wordnet: WordNetCorpusReader) -> str:
    """The text of `glosses.tsv`, with a row for each sense of each verb."""
    lines = ["lemma\tvalency\tdefinition\texamples\n"]
    for verb in sorted(wordnet.all_lemma_names("v")):
        for lemma in wordnet.lemmas(verb, "v"):
            lines.append("\t".join(_gloss_cells(lemma)) + "\n")
    return "".join(lines)


def _gloss_cells(lemma: Lemma) -> list[str]:
    name = lemma.name().lower().replace("_", " ")
    frames = set(lemma.frame_ids())
    valency = ""
    if frames & OBJECT_FRAMES:
        valency += "t"  # transitive
    if frames - OBJECT_FRAMES:
        valency += "i"  # intransitive
    # A synset's examples may be of its other verbs.
    forms = verb_forms(name.split()[0])
    examples = [
        example
        for example in lemma.synset().examples()
        if forms & set(re.findall(r"\w+", example.lower()))
    ]
    return [name, valency, lemma.synset().definition().strip(" ;"), *examples[:EXAMPLES_KEPT]]


def main(uses: TaggedUses, wordnet: WordNetCorpusReader, output: Path) -> None:
    """Write the sense space and the definitions."""
    np.savez_compressed(table_path(output, "fitted/senses.npz"), **fit_space(uses, wordnet))
    # With no time in it, the file is the same at every run.
    compressed = gzip.compress(gloss_table(wordnet).encode(), mtime=0)
    table_path(output, "fitted/glosses.tsv.gz").write_bytes(compressed)


if __name__ == "__main__":
    run_script(__doc__, main)
