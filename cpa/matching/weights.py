"""The table of weights, `lexicons/fitted/weights.tsv`, which says what each piece of evidence is worth."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Mapping
from enum import StrEnum
from functools import cache

import numpy as np

from cpa.senses.groups import CONSTANT
from cpa.support.resources import resource_rows

WITH_MEANING, FORM_ONLY = "with meaning", "form only"  # the table's columns
Name = tuple[str, str]  # a part, and what is true of it
Facts = dict[Name, np.ndarray]  # each with a value for every line


class Question(StrEnum):
    PATTERN = "which pattern"
    NEIGHBOURS = "which pattern, among like lines"
    NO_PATTERN_ALONE = "no pattern"
    NO_PATTERN = "no pattern, among like lines"
    NOT_A_VERB = "not a verb use"
    EXPLOITATION = "exploitation"
    SAME_PATTERN = "same pattern"
    THRESHOLD = "threshold"


Weights = Mapping[str, Mapping[Name, float]]  # by question


@cache
def shipped_weights(column: str) -> Weights:
    found: dict[str, dict[Name, float]] = defaultdict(dict)
    for row in resource_rows("lexicons", "fitted/weights.tsv"):
        if row[column]:
            found[row["question"]][row["part"], row["evidence"]] = float(row[column])
    return dict(found)


def log_odds(facts: Facts, weights: Mapping[Name, float]) -> np.ndarray:
    total = sum(weights.get(name, 0.0) * values for name, values in facts.items())
    return np.asarray(total) + weights.get(CONSTANT, 0.0)


def probability(odds: np.ndarray) -> np.ndarray:
    return (1 + np.tanh(odds / 2)) / 2


def log_shares(scores: np.ndarray) -> np.ndarray:
    shifted = scores - scores.max(axis=1, keepdims=True)
    return shifted - np.log(np.exp(shifted).sum(axis=1, keepdims=True))
