"""A vector for each verb, in one of the thesis's feature sets, in `full` or in `vectors`."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from cpa.frames.lexicon import FrameLexicon
from cpa.frames.use_groups import UseGroup
from cpa.support.errors import CpaError, choose, some
from cpa.support.progress import log
from cpa.verb_classes.blocks import dense_matrix
from cpa.verb_classes.context_features import context_features
from cpa.verb_classes.frame_features import frame_shares, frames_to_split, tense_shares
from cpa.verb_classes.full_features import full_features

# How many frames of table 3.1 each of the thesis's sets splits by preposition. `3t` adds tenses.
_SPLIT_FRAME_COUNTS = {"1": 0, "2": 2, "3a": 5, "3b": 10, "3": 15, "3t": 15}
THESIS_FEATURE_SETS = tuple(_SPLIT_FRAME_COUNTS)
_FEATURE_SETS = (*THESIS_FEATURE_SETS, "full", "vectors")
_CONTEXT_WEIGHT = 0.6  # the encoder's part in the squared length of a vector; `full` has the rest


@dataclass(frozen=True, slots=True)
class VerbVectors:
    """A matrix with a row for each verb and a column for each feature."""

    verbs: list[str]
    names: list[str]  # of the features
    values: np.ndarray
    feature_set: str

    @property
    def are_shares(self) -> bool:
        """Whether the values are shares of a verb's uses. Those of other sets may be negative."""
        return self.feature_set in THESIS_FEATURE_SETS


def verb_vectors(
    lexicon: FrameLexicon,
    verbs: Sequence[str],
    feature_set: str = "full",
    reference_count: int | None = None,
    *,
    centred: bool = True,
) -> VerbVectors:
    """The vectors of some verbs. No class plays any part, and only the encoder sees a verb's name.

    With `reference_count`, only that many of the first verbs decide the columns of `full` and their
    scale, so that their vectors do not depend on which verbs follow. Unless `full` is `centred`, most
    of its values are zero.
    """
    feature_set = choose("feature set", feature_set, _FEATURE_SETS)
    if table := missing_table(lexicon, feature_set):
        problem = f"the lexicon has no {table}, which feature set {feature_set} needs"
        fix = "Use `--features 1`, or build a lexicon with `cpa frames build`."
        if table == "vectors":
            fix = "Leave out --features, or build a lexicon with `cpa frames build --vectors`."
        raise CpaError(problem, fix)
    entries = [lexicon.verbs[verb] for verb in verbs]
    reference_count = reference_count or len(verbs)
    if feature_set == "full":
        names, values = full_features(verbs, entries, reference_count, centred)
    elif feature_set == "vectors":
        names, values = full_features(verbs, entries, reference_count, centred)
        uses = [entry.use_groups for entry in entries]
        if lacking := [verb for verb, groups in zip(verbs, uses, strict=True) if not groups]:
            _warn_of_no_vector(lacking)
        context_names, context = context_features(uses, entries[:reference_count])
        names += context_names
        values *= (1 - _CONTEXT_WEIGHT) ** 0.5
        values = np.hstack([values, context * _CONTEXT_WEIGHT**0.5])
    else:
        split = frames_to_split(lexicon, _SPLIT_FRAME_COUNTS[feature_set])
        rows = [frame_shares(entry, split=split) for entry in entries]
        if feature_set == "3t":
            for row, entry in zip(rows, entries, strict=True):
                row.update(tense_shares(entry))
        names, values = dense_matrix(rows)
        values = values.astype(float)
    return VerbVectors(verbs=list(verbs), names=names, values=values, feature_set=feature_set)


def verbs_by_feature_set(
    lexicon: FrameLexicon, verbs: Sequence[str], feature_set: str
) -> dict[str, list[str]]:
    """Some verbs, under the set by which to classify them: `full` for a verb with no vector.

    In the set `vectors`, such a verb would be far from every class.
    """
    by_set: dict[str, list[str]] = {}
    needs_vector = feature_set == "vectors" and lexicon.has_vectors
    for verb in verbs:
        lacks_vector = needs_vector and not lexicon.verbs[verb].use_groups
        by_set.setdefault("full" if lacks_vector else feature_set, []).append(verb)
    if needs_vector and "full" in by_set:
        _warn_of_no_vector(by_set["full"])
    return by_set


def _warn_of_no_vector(verbs: Sequence[str]) -> None:
    log.warning(f"No vector, so described by frames and arguments alone: {some(verbs)}.")


def with_use_groups(
    vectors: VerbVectors,
    lexicon: FrameLexicon,
    groups: Sequence[tuple[int, UseGroup]],
    reference_count: int,
) -> VerbVectors:
    """The set `vectors` with further rows, each for one group of the uses of the verb in some row.

    Such a row has the group's contextual vector, but the counts of the whole verb.
    """
    rows = [row for row, _ in groups]
    reference = [lexicon.verbs[verb] for verb in vectors.verbs[:reference_count]]
    names, context = context_features([[group] for _, group in groups], reference)
    values = vectors.values[rows]
    values[:, -len(names) :] = context * _CONTEXT_WEIGHT**0.5
    verbs = vectors.verbs + [vectors.verbs[row] for row in rows]
    return replace(vectors, verbs=verbs, values=np.vstack([vectors.values, values]))


def missing_table(lexicon: FrameLexicon, feature_set: str) -> str | None:
    """A table that the feature set needs and the lexicon lacks, if there is one."""
    if feature_set == "vectors" and not lexicon.has_vectors:
        return "vectors"
    if feature_set != "1" and not lexicon.has("prepositions"):
        return "prepositions"
    if feature_set == "3t" and not lexicon.has("tenses"):
        return "tenses"
    if feature_set in ("full", "vectors") and not lexicon.has("arguments"):
        return "arguments"
    return None


def choose_feature_set(lexicon: FrameLexicon, wanted: str | None) -> str:
    """The set that is wanted, or else the richest that the lexicon can supply."""
    if wanted:
        return choose("feature set", wanted, _FEATURE_SETS)
    for feature_set in ("vectors", "full"):
        if not missing_table(lexicon, feature_set):
            return feature_set
    richest = "1" if missing_table(lexicon, "3") else "3"
    log.info(f"The lexicon cannot supply the `full` features, so set {richest} is used.")
    return richest
