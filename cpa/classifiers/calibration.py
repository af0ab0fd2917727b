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
_MIXING_TOLERANCE = 1e-4  # of the loss
_MOST_MIXING_STEPS = 50  # about four are usual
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
        target: The true probabilities, which add up to 1 in each row.
        usual: A weight for each model, near which a penalty holds the result.

    Returns:
        The weights, and the loss at those weights.
    """
    # Newton's method needs a third as many passes as SciPy's, which is also slow to load. It works
    # on the weights relative to the usual ones.
    scaled = scores * usual[:, None, None]
    true_totals = np.tensordot(scaled, target, 2)
    lowest = np.zeros(len(usual))
    lowest[0] = _LEAST_FIRST_WEIGHT

    def loss_and_probabilities(relative: Array) -> tuple[float, Array]:
        mixed = np.tensordot(relative, scaled, 1)
        highest = mixed.max(axis=1, keepdims=True)
        odds = np.exp(mixed - highest)
        totals = odds.sum(axis=1, keepdims=True)
        cross_entropy = (highest + np.log(totals)).sum() - relative @ true_totals
        return cross_entropy + _MIXING_PENALTY * ((relative - 1) ** 2).sum(), odds / totals

    relative = np.ones(len(usual))
    loss, chances = loss_and_probabilities(relative)
    for _ in range(_MOST_MIXING_STEPS):
        weighted = scaled * chances
        expected = weighted.sum(axis=2)  # each model's expected score for each item
        gradient = expected.sum(axis=1) - true_totals + 2 * _MIXING_PENALTY * (relative - 1)
        curvature = np.tensordot(weighted, scaled, ([1, 2], [1, 2])) - expected @ expected.T
        curvature += 2 * _MIXING_PENALTY * np.eye(len(usual))

        is_free = (relative > lowest) | (gradient < 0)  # or else it stays at its bound
        step = np.zeros(len(usual))
        step[is_free] = np.linalg.solve(curvature[np.ix_(is_free, is_free)], -gradient[is_free])
        while -gradient @ step > _MIXING_TOLERANCE:
            trial = np.maximum(relative + step, lowest)
            trial_loss, trial_chances = loss_and_probabilities(trial)
            if trial_loss < loss:
                relative, loss, chances = trial, trial_loss, trial_chances
                break
            step /= 2
        else:
            break  # no step is left that would gain anything
    return relative * usual, float(loss)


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
