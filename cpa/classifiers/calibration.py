"""From held-out scores to probabilities that mean what they say.

`target` has a row for each item and a column for each class, and holds the true shares.
"""

from __future__ import annotations

import numpy as np
from scipy.special import log_softmax, softmax

Array = np.ndarray
SURPRISE_FLOOR = 1e-3  # added to a probability, so that one wrong label cannot flatten all the rest
_LOG_TEMPERATURES = np.arange(-7.0, 17.0)  # log densities run to millions
_LEAST_RELATIVE_WEIGHT, _FIRMNESS, _TOLERANCE = 0.05, 2.0, 1e-6
_INTERPOLATION_ROUNDS = 100


def probabilities(scores: Array, doubt: float) -> Array:
    """The share `doubt` is spread evenly over the classes."""
    return (1 - doubt) * softmax(scores, axis=1) + doubt / scores.shape[1]


def temperature(scores: Array, target: Array, firmness: float = 0.0) -> float:
    """The divisor of `scores` that makes the target likeliest. `firmness` holds it near 1."""
    from scipy.optimize import minimize_scalar  # slow to load, and prediction does without

    def loss(log_temperature: float) -> float:
        logs = log_softmax(scores / np.exp(log_temperature), axis=1)[target > 0]
        surprise = -target[target > 0] @ np.logaddexp(logs, np.log(SURPRISE_FLOOR))
        return firmness * log_temperature**2 + surprise

    rough = min(_LOG_TEMPERATURES, key=loss)  # the floor makes plateaus, on which a search stalls
    return float(np.exp(minimize_scalar(loss, bounds=(rough - 1, rough + 1), method="bounded").x))


def mix(scores: Array, target: Array, usual: Array) -> tuple[Array, float]:
    """Weights near the `usual` ones for adding up several tables of scores, and their loss."""
    from scipy.optimize import minimize

    def loss(relative: Array) -> tuple[float, Array]:
        logs = log_softmax(np.tensordot(relative * usual, scores, 1), axis=1)
        slope, stray = np.tensordot(scores, np.exp(logs) - target, 2) * usual, relative - 1
        return _FIRMNESS * stray @ stray - (logs * target).sum(), slope + 2 * _FIRMNESS * stray

    bounds = [(_LEAST_RELATIVE_WEIGHT, None), *[(0, None)] * (len(usual) - 1)]
    found = minimize(loss, np.ones(len(usual)), jac=True, bounds=bounds, tol=_TOLERANCE)
    return found.x * usual, float(found.fun)


def interpolation(likelihoods: Array) -> Array:
    """By expectation maximisation, the mean of several models that makes the truth likeliest.

    `likelihoods` has a row for each model: its probability for each item's true class.
    """
    weights = np.full(len(likelihoods), 1 / len(likelihoods))
    for _ in range(_INTERPOLATION_ROUNDS):
        credit = weights[:, None] * (likelihoods + SURPRISE_FLOOR)
        weights = (credit / credit.sum(axis=0)).mean(axis=1)
    return weights
