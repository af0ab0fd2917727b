"""Calibration: turning scores into probabilities that are right as often as they say.

`scores` and `target` have a row for each held-out item and a column for each class. A row of
`target` holds the true probabilities, which are usually a single 1 among zeros.
"""

from __future__ import annotations

import numpy as np
from scipy.special import log_softmax, softmax

Array = np.ndarray

# Added to each probability, so that one wrong label cannot flatten all the other predictions.
_PROBABILITY_FLOOR = 1e-3
_LOG_TEMPERATURES = np.arange(-7.0, 17.0)  # wide, since log densities run to millions
_LEAST_FIRST_WEIGHT = 0.05  # of its usual value, so that the first scores always have some say
_MIXING_PENALTY = 2.0  # on the squared distance from the usual weights
_MIXING_TOLERANCE = 1e-6
_INTERPOLATION_ROUNDS = 100


def probabilities(scores: Array, doubt: float) -> Array:
    """The softmax of each row, with the share `doubt` taken from it and spread over all classes."""
    return (1 - doubt) * softmax(scores, axis=1) + doubt / scores.shape[1]


def temperature(scores: Array, target: Array, penalty: float = 0.0) -> float:
    """The divisor of `scores` that makes the target likeliest. A `penalty` holds it near 1."""
    from scipy.optimize import minimize_scalar  # slow to load, and prediction does without

    is_true = target > 0

    def loss(log_temperature: float) -> float:
        log_probabilities = log_softmax(scores / np.exp(log_temperature), axis=1)
        floored = np.logaddexp(log_probabilities[is_true], np.log(_PROBABILITY_FLOOR))
        cross_entropy = -target[is_true] @ floored
        return penalty * log_temperature**2 + cross_entropy

    # The floor gives the loss plateaus, on which a search would stall, so a grid comes first.
    rough = min(_LOG_TEMPERATURES, key=loss)
    best = minimize_scalar(loss, bounds=(rough - 1, rough + 1), method="bounded")
    return float(np.exp(best.x))


def mixing_weights(scores: Array, target: Array, usual: Array) -> tuple[Array, float]:
    """The weights for adding up several models' scores that make the target likeliest.

    Args:
        scores: One table of scores for each model, stacked along the first axis.
        target: The true probabilities.
        usual: A weight for each model, near which a penalty holds the result.

    Returns:
        The weights, and the loss at those weights.
    """
    from scipy.optimize import minimize  # slow to load, and prediction does without

    def loss_and_gradient(relative: Array) -> tuple[float, Array]:
        log_probabilities = log_softmax(np.tensordot(relative * usual, scores, 1), axis=1)
        gradient = np.tensordot(scores, np.exp(log_probabilities) - target, 2) * usual
        deviation = relative - 1
        loss = _MIXING_PENALTY * deviation @ deviation - (log_probabilities * target).sum()
        return loss, gradient + 2 * _MIXING_PENALTY * deviation

    bounds = [(_LEAST_FIRST_WEIGHT, None)] + [(0, None)] * (len(usual) - 1)
    best = minimize(
        loss_and_gradient, np.ones(len(usual)), jac=True, bounds=bounds, tol=_MIXING_TOLERANCE
    )
    return best.x * usual, float(best.fun)


def interpolation(likelihoods: Array) -> Array:
    """The weights for averaging several models' probabilities that make the truth likeliest.

    They are found by expectation maximisation. `likelihoods` has a row for each model, which holds
    that model's probability for each item's true class.
    """
    weights = np.full(len(likelihoods), 1 / len(likelihoods))
    for _ in range(_INTERPOLATION_ROUNDS):
        joint = weights[:, None] * (likelihoods + _PROBABILITY_FLOOR)
        weights = (joint / joint.sum(axis=0)).mean(axis=1)
    return weights
