"""Fit the sense space, `fitted/senses.npz`.

    python lexicons/fitting/fit_senses.py SEMCOR.jsonl.gz /usr/share/wordnet vectors.npz \\
        PROPBANK FRAMENET sample.npz

PROPBANK and FRAMENET are folders in the form that `role_corpora.py` describes.

The space is made of two linear maps, one from a use's vector and one from a definition's, which are
trained on a sample of all three corpora to put each use near its own definition. The maps for
comparing uses with each other are fitted on SemCor alone. Model files hold points that were made
with those, so a change to them spoils the models that users have stored.

Some verbs are held out of all the maps, so that a benchmark can use them.
"""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable
from itertools import chain
from pathlib import Path
from typing import NamedTuple

import numpy as np
from nltk.corpus.reader.wordnet import WordNetCorpusReader
from role_corpora import RoleCorpus, read_framenet, read_propbank
from scipy.linalg import eigh
from script_output import table_path
from sense_maps import MOST_USES_OF_A_SENSE, Source, Training, fit_maps, verb_of
from tagged_uses import (
    WORDNET_EXAMPLES,
    TaggedUses,
    kept_uses,
    sample_of_verbs,
    semcor_parser,
    wordnet_sentences,
)
from wordings import framenet_wordings, propbank_wordings, wordnet_wordings
from wordnet_database import is_noun_sense, is_verb_sense, open_wordnet, synset_of_sense

from cpa.cli.notices import progress_and_notices
from cpa.senses.space import sentence_vectors

# Dropout in the definitions makes the map depend less on how one is worded.
FOR_DEFINITIONS = Training(epochs=3, use_dropout=0.2, definition_dropout=0.3)
FOR_LIKENESS = Training(epochs=2, use_dropout=0.1, definition_dropout=0)
WORDINGS_FOR_LIKENESS = 2  # the first of WordNet's

CONTRASTS = 128  # the directions that are kept in which senses differ
WITHIN_FLOOR = 0.3  # added to the variance within senses, so that rare directions are not trusted

HELD_OUT_USES = range(100, 500)  # how many uses a fairly common verb has in SemCor
HELD_OUT_EVERY = 6


class Inventory(NamedTuple):
    """The senses of WordNet, PropBank or FrameNet. The attributes are those of a `Source`."""

    definition_of: dict[str, int]
    wordings: list[np.ndarray]

    def uses_among(self, uses: TaggedUses, held_out_verbs: Collection[str]) -> TaggedUses:
        """The uses that have one of these senses, and may be trained on."""
        is_trained_on = [
            key in self.definition_of and verb_of(key) not in held_out_verbs for key in uses.keys
        ]
        return uses.where(np.array(is_trained_on))


def held_out(keys: Iterable[str]) -> list[str]:
    """The verbs that are held out: every sixth of the fairly common ones in SemCor's sense keys."""
    counts = Counter(verb_of(key) for key in keys if is_verb_sense(key))
    fairly_common = sorted(verb for verb, count in counts.items() if count in HELD_OUT_USES)
    return fairly_common[::HELD_OUT_EVERY]


def encode_inventories(
    wordnet: WordNetCorpusReader, propbank: RoleCorpus, framenet: RoleCorpus
) -> tuple[list[Inventory], np.ndarray]:
    """The three inventories, and the mean vector of WordNet's definitions, their common centre."""
    synsets = list(wordnet.all_synsets("v"))
    wordings = [
        wordnet_wordings(synsets),
        propbank_wordings(propbank.senses.values()),
        framenet_wordings(framenet.senses.values()),
    ]
    vectors = [list(map(sentence_vectors, texts)) for texts in wordings]
    plain_definitions = vectors[0][0]
    centre = plain_definitions.mean(axis=0)
    spread = plain_definitions.std(axis=0).mean()

    numberings = [synset_of_sense(synsets)]
    for corpus in (propbank, framenet):
        numberings.append({key: number for number, key in enumerate(corpus.senses)})
    inventories = [
        Inventory(numbering, [(rows - centre) / spread for rows in its_vectors])
        for numbering, its_vectors in zip(numberings, vectors, strict=True)
    ]
    return inventories, centre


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


def fit_for_likeness(
    semcor: TaggedUses, wordnet: Inventory, held_out_verbs: Collection[str]
) -> dict[str, np.ndarray]:
    """The arrays by which uses, and nouns, are compared with each other."""
    uses = wordnet.uses_among(semcor, held_out_verbs)
    vectors = uses.vectors.astype(np.float32)
    centre = vectors.mean(axis=0)
    spread = vectors.std(axis=0)
    vectors = (vectors - centre) / spread

    source = Source(
        vectors=vectors,
        keys=uses.keys,
        definition_of=wordnet.definition_of,
        wordings=wordnet.wordings[:WORDINGS_FOR_LIKENESS],
    )
    likeness, _ = fit_maps([source], FOR_LIKENESS)
    nouns = semcor.vectors[[is_noun_sense(key) for key in semcor.keys]].astype(np.float32)
    return {
        "likeness": _dividing_by(spread, likeness),
        "contrasts": _dividing_by(spread, fit_contrasts(vectors, uses.keys)),
        "verb_centre": centre,
        "noun_centre": nouns.mean(axis=0),
        "noun_spread": nouns.std(axis=0),
    }


def fit_for_definitions(
    sample: TaggedUses,
    inventories: list[Inventory],
    held_out_verbs: Collection[str],
    verb_centre: np.ndarray,
) -> dict[str, np.ndarray]:
    """The two maps by which uses are compared with definitions."""
    uses_by_inventory = [inventory.uses_among(sample, held_out_verbs) for inventory in inventories]
    spread = uses_by_inventory[0].vectors.astype(np.float32).std(axis=0)
    sources = [
        Source(
            vectors=(uses.vectors - verb_centre) / spread,
            keys=uses.keys,
            definition_of=inventory.definition_of,
            wordings=inventory.wordings,
        )
        for uses, inventory in zip(uses_by_inventory, inventories, strict=True)
    ]
    from_use, from_definition = fit_maps(sources, FOR_DEFINITIONS)
    return {
        "from_use": _dividing_by(spread, from_use),
        "from_definition": from_definition.astype(np.float16),
    }


def _dividing_by(spread: np.ndarray, matrix: np.ndarray) -> np.ndarray:
    """A map of standardised vectors, as it is shipped: for vectors that are only centred."""
    return (matrix / spread[:, None]).astype(np.float16)


def main() -> None:
    """Fit the space on the files that the command line names, and write it."""
    command_line = semcor_parser(__doc__)
    command_line.add_argument("propbank", type=Path, help="PropBank's folder")
    command_line.add_argument("framenet", type=Path, help="FrameNet's folder")
    command_line.add_argument(
        "sample", type=Path, help="an .npz file that keeps the encoded sample of the three corpora"
    )
    arguments = command_line.parse_args()

    propbank = read_propbank(arguments.propbank)
    framenet = read_framenet(arguments.framenet)
    with progress_and_notices(), open_wordnet(arguments.wordnet) as wordnet:
        sentences = list(wordnet_sentences(arguments.semcor, wordnet))
        semcor = kept_uses(arguments.vectors, sentences)
        corpora = sentences, propbank.sentences(), framenet.sentences()
        sample = kept_uses(arguments.sample, chain.from_iterable(map(sample_of_verbs, corpora)))
        inventories, definition_centre = encode_inventories(wordnet, propbank, framenet)

    held_out_verbs = held_out(semcor.keys[semcor.documents != WORDNET_EXAMPLES])
    print("held out:", *held_out_verbs)
    arrays = fit_for_likeness(semcor, inventories[0], held_out_verbs)
    arrays |= fit_for_definitions(sample, inventories, held_out_verbs, arrays["verb_centre"])
    arrays["definition_centre"] = definition_centre
    np.savez_compressed(table_path(arguments.output, "fitted/senses.npz"), **arrays)


if __name__ == "__main__":
    main()
