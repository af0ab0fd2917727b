"""From log odds to probabilities."""

from __future__ import annotations

import numpy as np


def probability(log_odds: np.ndarray) -> np.ndarray:
    """The logistic function, written in a way that cannot overflow."""
    return (1 + np.tanh(log_odds / 2)) / 2


def log_sum(log_odds: np.ndarray) -> np.ndarray:
    """For each row, the log of the sum of its odds."""
    highest = log_odds.max(axis=1)
    return highest + np.log(np.exp(log_odds - highest[:, None]).sum(axis=1))


def log_shares(scores: np.ndarray) -> np.ndarray:
    """The log of each row's softmax."""
    return scores - log_sum(scores)[:, None]


def shares(scores: np.ndarray) -> np.ndarray:
    """Each row's softmax: its scores as probabilities that add up to 1."""
    return np.exp(log_shares(scores))
