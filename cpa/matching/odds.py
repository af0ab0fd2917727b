"""From log odds to probabilities."""

from __future__ import annotations

import numpy as np


def probability(log_odds: np.ndarray) -> np.ndarray:
    """The logistic function, written in a way that cannot overflow."""
    return (1 + np.tanh(log_odds / 2)) / 2


def log_shares(scores: np.ndarray) -> np.ndarray:
    """The log of each row's softmax."""
    shifted = scores - scores.max(axis=1, keepdims=True)
    return shifted - np.log(np.exp(shifted).sum(axis=1, keepdims=True))


def shares(scores: np.ndarray) -> np.ndarray:
    """Each row's softmax: its scores as probabilities that add up to 1."""
    return np.exp(log_shares(scores))
