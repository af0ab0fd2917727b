"""From the pairwise decisions of a one-against-one SVM to a score for each class."""

from __future__ import annotations

import numpy as np

_SHARPNESS = 4.0  # of the logistic loss that a decision value is turned into
_WINNERS_LEAD = 1e-6  # enough to put the winner first without changing its probability


def class_scores(decisions: np.ndarray, class_count: int) -> np.ndarray:
    """A score for each line and class, which is highest for the class with the most votes.

    Votes alone are too coarse to give a confidence. So a class's score is minus its logistic loss
    over all its pairs, and the winner of the vote is then raised to just above the best score.

    Args:
        decisions: A row for each line, and a column for each pair of classes in the order (0, 1),
            (0, 2) ... (1, 2) and so on. A positive value favours the first class of the pair.
        class_count: The number of classes.
    """
    first_classes, second_classes = np.triu_indices(class_count, 1)
    # Multiplying by these adds each pair's value to its first class, or to its second.
    to_first = np.eye(class_count)[first_classes]
    to_second = np.eye(class_count)[second_classes]

    votes = (decisions > 0) @ to_first + (decisions <= 0) @ to_second
    losses_as_first = np.logaddexp(0, -_SHARPNESS * decisions) @ to_first
    losses_as_second = np.logaddexp(0, _SHARPNESS * decisions) @ to_second
    losses = losses_as_first + losses_as_second

    tie_breaker = losses / (1 + losses.max(axis=1, keepdims=True))  # always less than one vote
    winners = (votes - tie_breaker).argmax(axis=1)
    scores = -losses
    scores[np.arange(len(scores)), winners] = scores.max(axis=1) + _WINNERS_LEAD
    return scores
