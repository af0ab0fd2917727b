"""Make `verbs/whitening.npz`, which scales contextual vectors so that verbs are best told apart.

    python lexicons/fitting/fit_verb_whitening.py SEMCOR.jsonl.gz

The matrix shrinks the directions in which the uses of one verb differ, such as tense and place in
the sentence. Only the text and each verb's lemma are read: no sense or verb class plays a part.
"""

from __future__ import annotations

import random
from collections import defaultdict
from pathlib import Path

import numpy as np
from annotated_complements import records
from script_output import parser_with_output, table_path

from cpa.senses.encoder import Encoder, EncodingRequest

USES_OF_A_VERB = 12  # a verb with fewer is left out
ADDED_VARIANCE = 0.1  # of the mean variance, so that no direction is stretched without limit


def sampled_uses(semcor: Path) -> list[list[EncodingRequest]]:
    """For each verb that has enough uses, a seeded sample of them."""
    uses_by_verb = defaultdict(list)
    for sentence in records(semcor):
        for start, end, key in sentence["senses"]:
            lemma, _, place = key.partition("%")
            if place.startswith("2") and "_" not in lemma:
                uses_by_verb[lemma].append(EncodingRequest(sentence["text"], ((start, end),)))
    chance = random.Random(0)
    return [
        chance.sample(uses, USES_OF_A_VERB)
        for _, uses in sorted(uses_by_verb.items())
        if len(uses) >= USES_OF_A_VERB
    ]


def whitening(vectors: np.ndarray) -> np.ndarray:
    """The symmetric matrix for vectors that are arranged by verb, use and dimension."""
    deviations = (vectors - vectors.mean(axis=1, keepdims=True)).reshape(-1, vectors.shape[-1])
    variances, directions = np.linalg.eigh(deviations.T @ deviations)
    scales = (variances / variances.mean() + ADDED_VARIANCE) ** -0.5
    return (directions * scales) @ directions.T


def main(semcor: Path, output: Path) -> None:
    """Encode the sample, and write the matrix."""
    samples = sampled_uses(semcor)
    encoded = Encoder().encode([use for sample in samples for use in sample])
    vectors = np.array(encoded, float).reshape(len(samples), USES_OF_A_VERB, -1)
    matrix = whitening(vectors).astype(np.float16)
    np.savez_compressed(table_path(output, "verbs/whitening.npz"), whitening=matrix)
    print(f"{len(samples):,} verbs, {len(encoded):,} uses")


if __name__ == "__main__":
    command_line = parser_with_output(__doc__)
    command_line.add_argument("semcor", type=Path, help="SemCor, as gzipped JSON lines")
    main(**vars(command_line.parse_args()))
