"""From the pairwise decisions of a one-against-one SVM to a score for each class."""

from __future__ import annotations

import numpy as np

_SHARPNESS = 4.0  # turns a duel's decision value into a soft vote


def class_scores(duels: np.ndarray, classes: int) -> np.ndarray:
    """The votes pick the winner; how narrowly each class lost its duels grades the rest."""
    first, second = (np.eye(classes)[side] for side in np.triu_indices(classes, 1))
    votes = (duels > 0) @ first + (duels <= 0) @ second
    losses = (
        np.logaddexp(0, -_SHARPNESS * duels) @ first + np.logaddexp(0, _SHARPNESS * duels) @ second
    )
    winner = (votes - losses / (1 + losses.max(axis=1, keepdims=True))).argmax(axis=1)
    scores = -losses
    scores[np.arange(len(scores)), winner] = scores.max(axis=1) + 1e-6
    return scores
