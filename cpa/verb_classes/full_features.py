"""The feature set `full`: everything that a frame lexicon counts, in weighted blocks."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from cpa.frames.lexicon import SURROUNDINGS, VerbFrames
from cpa.semantics.words.verbs import verb_forms
from cpa.verb_classes.argument_features import argument_blocks
from cpa.verb_classes.blocks import SparseBlock, block_of
from cpa.verb_classes.frame_features import frame_shares, split_frame_shares

# Each block's part in the squared length of a verb's vector, whatever its number of features.
_BLOCK_WEIGHTS = {
    "frame": 0.3,
    "split": 1.0,
    "adjunct": 1.0,
    "partner": 1.0,
    "alternation": 0.4,
    "word": 4.0,
    "type": 1.0,
    "hypernym": 2.0,
    "modifiers": 2.0,
    "neighbours": 2.0,
    "tags": 2.0,
    "links": 2.0,
}
# A feature is kept only if several verbs have it, and at least one verb in a hundred.
_LEAST_VERBS = 2
_LEAST_VERBS_FOR_A_HYPERNYM = 3
_ONE_VERB_IN = 100


def full_features(
    verbs: Sequence[str], entries: Sequence[VerbFrames], reference_count: int, centred: bool = True
) -> tuple[list[str], np.ndarray]:
    """The names of the features, and a row of values for each verb.

    Only the first `reference_count` verbs decide which features are kept and how they are scaled.
    Unless the values are `centred` on the mean verb, a feature that a verb lacks stays zero.
    """
    blocks = _blocks(verbs, entries, reference_count)
    total_weight = sum(_BLOCK_WEIGHTS[block_name] for block_name in blocks)
    names = []
    matrices = []
    for block_name, block in blocks.items():
        least_verbs = _LEAST_VERBS_FOR_A_HYPERNYM if block_name == "hypernym" else _LEAST_VERBS
        least_verbs = max(least_verbs, reference_count // _ONE_VERB_IN)
        kept_names, values = _weighted(block, reference_count, least_verbs)
        if centred:
            values = _centred(values, reference_count)
        names += kept_names
        matrices.append(values * (_BLOCK_WEIGHTS[block_name] / total_weight) ** 0.5)
    return names, np.hstack(matrices)


def _blocks(
    verbs: Sequence[str], entries: Sequence[VerbFrames], reference_count: int
) -> dict[str, SparseBlock]:
    """Every block that the lexicon can supply, before any scaling."""
    blocks = {
        "frame": block_of(frame_shares(entry, split=()) for entry in entries),
        "split": block_of(_split_frames_and_particles(entry) for entry in entries),
        "adjunct": block_of(_counts_per_use(entry, "adjuncts") for entry in entries),
        "partner": block_of(_counts_per_use(entry, "partners") for entry in entries),
        **argument_blocks(verbs, entries),
    }
    for table in SURROUNDINGS:
        if any(entry.counts[table] for entry in entries[:reference_count]):
            blocks[table] = block_of(
                _surroundings(verb, entry, table)
                for verb, entry in zip(verbs, entries, strict=True)
            )
    return blocks


def _split_frames_and_particles(entry: VerbFrames) -> dict[str, float]:
    frames = {f"split {name}": share for name, share in split_frame_shares(entry).items()}
    return frames | _counts_per_use(entry, "particles")


def _counts_per_use(entry: VerbFrames, table: str) -> dict[str, float]:
    uses = max(1, entry.uses)
    return {
        f"{table} {key.replace('|', ' ')}": count / uses
        for key, count in entry.counts[table].items()
    }


def _surroundings(verb: str, entry: VerbFrames, table: str) -> dict[str, float]:
    """The counts of one table of surroundings, but for those that name the verb itself."""
    forms_of_verb = verb_forms(verb)
    features: dict[str, float] = {}
    for key, count in entry.counts[table].items():
        _, _, word = key.rpartition("|")
        if word not in forms_of_verb:
            features[f"{table} {key.replace('|', ' ')}".rstrip()] = count
    return features


def _weighted(
    block: SparseBlock, reference_count: int, least_verbs: int
) -> tuple[list[str], np.ndarray]:
    """The names of a block's features that enough verbs have, and their values in rows of length 1.

    The values are square roots, weighted by rarity.
    """
    verbs_with_feature = np.bincount(
        block.rows[:reference_count].indices, minlength=len(block.names)
    )
    kept = np.flatnonzero(verbs_with_feature >= least_verbs).tolist()
    kept.sort(key=lambda column: block.names[column])
    rarity = np.log1p(reference_count / verbs_with_feature[kept].astype(np.float32))
    values = _unit_rows(block.rows[:, kept].sqrt().toarray() * rarity)
    return [block.names[column] for column in kept], values


def _centred(values: np.ndarray, reference_count: int) -> np.ndarray:
    """The rows as measured from the mean verb, and scaled to length 1 again."""
    # A verb with none of these features stays at zero, and does not become the mean's opposite.
    has_any_feature = values.any(axis=1, keepdims=True)
    return _unit_rows(values - values[:reference_count].mean(axis=0)) * has_any_feature


def _unit_rows(rows: np.ndarray) -> np.ndarray:
    """The rows scaled to length 1. A row of zeros stays as it is."""
    return rows / np.maximum(np.linalg.norm(rows, axis=1, keepdims=True), 1e-9)
