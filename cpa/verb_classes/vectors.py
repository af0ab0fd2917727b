"""Feature vectors for verbs: the three sets of Sun (2007), and `full`."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import repeat

import numpy as np

from cpa.frames.lexicon import SURROUNDINGS, FrameLexicon, VerbFrames
from cpa.semantics.words.verbs import verb_forms
from cpa.support.errors import CpaError, choose
from cpa.verb_classes.argument_features import argument_blocks, block_of

TABLE_3_1 = ("49", "87", "31", "56", "147", "14", "162", "122", "43", "75", "67", "85", "156", "69")
SPLIT_FRAMES = {"1": 0, "2": 2, "3a": 5, "3b": 10, "3": 15, "3t": 15}  # how many, from table 3.1
FEATURE_SETS = (*SPLIT_FRAMES, "full")
_BLOCK_WEIGHTS = {
    "frame": 0.3, "split": 1.0, "adjunct": 1.0, "partner": 1.0,
    "alternation": 0.4, "word": 4.0, "type": 1.0, "hypernym": 2.0,
    "modifiers": 2.0, "neighbours": 2.0, "tags": 2.0, "links": 2.0,
}  # fmt: skip
_LEAST_VERBS, _LEAST_VERBS_FOR_A_HYPERNYM, _VERBS_A_FEATURE = 2, 3, 100


@dataclass(frozen=True, slots=True)
class VerbVectors:
    verbs: list[str]
    names: list[str]
    values: np.ndarray
    feature_set: str

    @property
    def are_shares(self) -> bool:
        return self.feature_set != "full"


def missing_for(lexicon: FrameLexicon, feature_set: str) -> str | None:
    """What the lexicon lacks for a feature set, if anything."""
    needs = {
        "prepositions": feature_set != "1",
        "tenses": feature_set == "3t",
        "arguments": feature_set == "full",
    }
    return next(
        (table for table, needed in needs.items() if needed and not lexicon.has(table)), None
    )


def verb_vectors(
    lexicon: FrameLexicon, verbs: Sequence[str], feature_set: str = "full", basis: int | None = None
) -> VerbVectors:
    """No class plays any part here, and a verb's own name is never among its features.

    With `basis`, only that many of the first verbs decide the columns of `full` and their scale.
    """
    feature_set = choose("feature set", feature_set, FEATURE_SETS)
    if lacking := missing_for(lexicon, feature_set):
        problem = f"the lexicon has no {lacking}, which feature set {feature_set} needs"
        raise CpaError(problem, "Use `--features 1`, or build a lexicon with `cpa frames build`.")
    entries = [lexicon.verbs[verb] for verb in verbs]
    if feature_set == "full":
        names, values = _full(verbs, entries, basis or len(verbs))
    else:
        split = _frames_to_split(lexicon, SPLIT_FRAMES[feature_set])
        rows = [frame_shares(entry, split) for entry in entries]
        if feature_set == "3t":
            rows = [
                row | _shares(e.counts["tenses"], "tense ")
                for row, e in zip(rows, entries, strict=True)
            ]
        names, values = share_matrix(rows)
        values = values.astype(float)
    return VerbVectors(list(verbs), names, values, feature_set)


def _frames_to_split(lexicon: FrameLexicon, count: int) -> set[str]:
    """Table 3.1 lists only 14 of its 15 frames; the last is the commonest other with a preposition."""
    others: Counter[str] = Counter()
    for verb in lexicon.verbs.values() if count > len(TABLE_3_1) else ():
        for key, uses in verb.counts["prepositions"].items():
            others[key.partition("|")[0]] += uses
    last = max(sorted(others.keys() - set(TABLE_3_1)), key=others.__getitem__, default="")
    return set((*TABLE_3_1, last)[:count])


def frame_shares(verb: VerbFrames, split: set[str] | None) -> dict[str, float]:
    """A split frame replaces the whole one. With `split=None`, every frame is split."""
    counts: dict[str, float] = defaultdict(float)
    if raw := verb.counts["raw"]:
        for key, uses in raw.items():
            frame, _, preposition = key.partition("|")
            is_split = preposition and (split is None or frame in split)
            counts[f"{frame} {preposition.partition('+')[0]}" if is_split else frame] += uses
        return _shares(counts, "frame ")
    for frame, uses in verb.counts["frames"].items():
        seen = {
            k.partition("|")[2]: n
            for k, n in verb.counts["prepositions"].items()
            if k.startswith(f"{frame}|")
        }
        if seen and (split is None or frame in split):
            for preposition, share in _shares(seen, "").items():
                counts[f"{frame} {preposition.partition('+')[0]}"] += uses * share
        else:
            counts[frame] += uses
    return _shares(counts, "frame ")


def _shares(counts: Mapping[str, float], prefix: str) -> dict[str, float]:
    total = sum(counts.values())
    return {prefix + key: count / total for key, count in counts.items() if count}


def share_matrix(rows: Sequence[Mapping[str, float]]) -> tuple[list[str], np.ndarray]:
    names, values = block_of(rows)
    return sorted(names), values[:, np.argsort(names)].toarray()


def _full(
    verbs: Sequence[str], entries: Sequence[VerbFrames], basis: int
) -> tuple[list[str], np.ndarray]:
    def per_use(entry: VerbFrames, table: str) -> dict[str, float]:
        counts = entry.counts[table].items()
        return {
            f"{table} {key.replace('|', ' ')}": count / max(1, entry.uses) for key, count in counts
        }

    blocks = {
        "frame": block_of(frame_shares(entry, set()) for entry in entries),
        "split": block_of(
            {f"split {name}": share for name, share in frame_shares(entry, None).items()}
            | per_use(entry, "particles")
            for entry in entries
        ),
        "adjunct": block_of(per_use(entry, "adjuncts") for entry in entries),
        "partner": block_of(per_use(entry, "partners") for entry in entries),
        **argument_blocks(verbs, entries),
    }
    for table in SURROUNDINGS:
        if any(entry.counts[table] for entry in entries[:basis]):
            blocks[table] = block_of(map(_surroundings, repeat(table), verbs, entries))
    names: list[str] = []
    all_weights = sum(map(_BLOCK_WEIGHTS.__getitem__, blocks))
    parts = []
    for name, (columns, rows) in blocks.items():
        spread = np.bincount(rows[:basis].indices, minlength=len(columns))
        least = _LEAST_VERBS_FOR_A_HYPERNYM if name == "hypernym" else _LEAST_VERBS
        common = np.flatnonzero(spread >= max(least, basis // _VERBS_A_FEATURE))
        kept = sorted(common.tolist(), key=columns.__getitem__)
        # A feature that few verbs have says more; and each block has its weight whatever its size.
        rarity = np.log1p(basis / spread[kept].astype(np.float32))
        values = _unit(rows[:, kept].sqrt().toarray() * rarity)
        values = _unit(values - values[:basis].mean(axis=0)) * values.any(axis=1, keepdims=True)
        names += map(columns.__getitem__, kept)
        parts.append(values * (_BLOCK_WEIGHTS[name] / all_weights) ** 0.5)
    return names, np.hstack(parts)


def _surroundings(table: str, verb: str, entry: VerbFrames) -> dict[str, float]:
    own_forms = verb_forms(verb)
    return {
        f"{table} {key.replace('|', ' ')}".rstrip(): count
        for key, count in entry.counts[table].items()
        if key.rpartition("|")[2] not in own_forms
    }


def _unit(rows: np.ndarray) -> np.ndarray:
    return rows / np.maximum(np.linalg.norm(rows, axis=1, keepdims=True), 1e-9)
