"""The weights that say whether a line is covered, and how far an estimate of coverage may be out.

First the lines teach what each fact is worth. Those probabilities are then made sharper, and are
shifted, so that their mean comes as near as it can to the true share in each trial.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from itertools import product

import numpy as np

from cpa.coverage.estimate import estimate_coverage
from cpa.matching.evidence import CoverFact, Finding, Polarity, polarity_of
from cpa.matching.no_pattern import uncovered_probability
from cpa.matching.odds import probability
from cpa.matching.weights import Constant, Facts, Question, QuestionWeights, Weights
from matcher_weights.regression import Observations, Prior, likeliest_weights, logistic_regression
from matcher_weights.trials import TrialKind, Trials

# How much each kind of trial counts. Gaps teach most, but most entries are whole.
_FOR_LEARNING = {
    TrialKind.WHOLE: 1.0,
    TrialKind.LARGE_GAP: 2.0,
    TrialKind.SMALL_GAP: 0.3,
    TrialKind.SWAPPED: 0.05,
}
_FOR_CALIBRATING = _FOR_LEARNING | {TrialKind.WHOLE: 3.0, TrialKind.LARGE_GAP: 1.0}

_WEIGHT_SPREAD = 0.07  # for a fact in standard deviations; narrow, since the facts overlap
_LEAST_WEIGHT = 0.01  # likewise
_LEAST_FINDING = 0.25  # in log odds, so that to break a slot always costs a pattern some cover
_SHARPNESSES = (1.0, 1.5, 2.0, 2.5)  # those that are tried
_SHIFTS = np.arange(-3.0, 3.0, 0.1)
_ERROR_SPREADS = np.arange(0.5, 4.0, 0.25)
_INTERVALS_THAT_HOLD = 0.9  # of the trials, most of which have a gap


def pattern_cover_weights(all_trials: Sequence[Trials]) -> QuestionWeights:
    """The weights of `Question.COVERS`, by which the sum of the kept patterns' odds fits best."""
    evidence = list(all_trials[0].facts_among_neighbours)
    arrays = [_counted_facts(trials) for trials in all_trials]  # by line, pattern and fact
    pairs = np.vstack([array.reshape(-1, len(evidence)) for array in arrays])
    centre = pairs.mean(axis=0)
    spread = pairs.std(axis=0) + 1e-3
    arrays = [(array - centre) / spread for array in arrays]
    importances = [trials.importances(_FOR_LEARNING) for trials in all_trials]

    def loss_and_gradient(weights: np.ndarray) -> tuple[float, np.ndarray]:
        loss = 0.0
        gradient = np.zeros_like(weights)
        for trials, facts, importance in zip(all_trials, arrays, importances, strict=True):
            odds = np.exp(facts @ weights[1:].astype(np.float32) + weights[0], dtype=float)
            sums = odds @ trials.kept  # by line and trial
            loss += (np.log1p(sums) - trials.is_covered * np.log(sums)).sum(axis=0) @ importance
            errors = (sums / (1 + sums) - trials.is_covered) * importance
            errors_by_pattern = odds * ((errors / sums) @ trials.kept.T)
            gradient[0] += errors.sum()
            gradient[1:] += np.tensordot(errors_by_pattern.astype(np.float32), facts, 2)
        return loss, gradient

    priors = {Constant.INTERCEPT: Prior(Polarity.EITHER, 0.0, 10.0)}
    for each, deviation in zip(evidence, spread.tolist(), strict=True):
        least = _LEAST_FINDING * deviation if isinstance(each, Finding) else _LEAST_WEIGHT
        priors[each] = Prior(polarity_of(each), 0.0, _WEIGHT_SPREAD, least=least)
    curvature = np.full(len(priors), len(pairs) * 0.01)
    weights = likeliest_weights(loss_and_gradient, priors, curvature)

    # Back to the facts as the matcher computes them.
    for each, mean, deviation in zip(evidence, centre.tolist(), spread.tolist(), strict=True):
        weights[each] /= deviation
        weights[Constant.INTERCEPT] -= weights[each] * mean
    return weights


def _counted_facts(trials: Trials) -> np.ndarray:
    facts = [values[trials.is_counted] for values in trials.facts_among_neighbours.values()]
    return np.stack(facts, axis=-1, dtype=np.float32)


def facts_alone(trials: Trials, weights: Weights) -> Facts:
    """The facts for `Question.COVERED_ALONE`, by counted line and trial."""
    return {CoverFact.OWN_COVER: trials.own_cover(trials.facts_alone, weights)[trials.is_counted]}


def facts_among_neighbours(trials: Trials, weights: Weights) -> Facts:
    """The facts for `Question.COVERED_AMONG_NEIGHBOURS`, by counted line and trial."""
    cover = trials.own_cover(trials.facts_among_neighbours, weights)
    return {
        CoverFact.OWN_COVER: cover[trials.is_counted],
        CoverFact.NEIGHBOURS_COVER: trials.neighbours.mean(cover)[trials.is_counted],
        CoverFact.SAMPLE_COVER: np.broadcast_to(
            probability(cover).mean(axis=0), trials.is_covered.shape
        ),
    }


def entry_cover_weights(
    all_trials: Sequence[Trials], weights: Weights, facts_of: Callable[[Trials, Weights], Facts]
) -> QuestionWeights:
    """The weights of each `CoverFact` that `facts_of` gives, calibrated for the share covered."""
    all_facts = [facts_of(trials, weights) for trials in all_trials]
    observations = [
        Observations(
            facts={fact: values.ravel() for fact, values in facts.items()},
            truth=trials.is_covered.ravel(),
            importance=np.tile(trials.importances(_FOR_LEARNING), len(trials.is_covered)),
        )
        for trials, facts in zip(all_trials, all_facts, strict=True)
    ]
    fitted = logistic_regression(observations, subject="covered lines", inverse_penalty=1.0)
    for fact in all_facts[0]:
        fitted[fact] = max(0.0, fitted[fact])

    errors = np.zeros((len(_SHARPNESSES), len(_SHIFTS)))
    for trials, facts in zip(all_trials, all_facts, strict=True):
        for position, sharpness in enumerate(_SHARPNESSES):
            shifted = sharpness * fitted.log_odds(facts) + _SHIFTS[:, None, None]
            covered = 1 - uncovered_probability(shifted, trials.has_own_words).mean(axis=1)
            by_trial = np.abs(covered - trials.is_covered.mean(axis=0))
            errors[position] += by_trial @ trials.importances(_FOR_CALIBRATING)
    sharpness, shift = list(product(_SHARPNESSES, _SHIFTS))[errors.argmin()]
    calibrated = QuestionWeights({each: sharpness * weight for each, weight in fitted.items()})
    calibrated[Constant.INTERCEPT] += shift
    return calibrated


def sample_error(all_trials: Sequence[Trials], weights: Weights) -> float:
    """The least spread of the error in log odds with which enough intervals hold the true share."""
    cases = []  # for each trial: its lines' probabilities of no pattern, and the true share
    for trials in all_trials:
        facts = facts_among_neighbours(trials, weights)
        log_odds = weights[Question.COVERED_AMONG_NEIGHBOURS].log_odds(facts)
        no_pattern = uncovered_probability(log_odds, trials.has_own_words)
        for column, kind in enumerate(trials.kinds):
            if kind in (TrialKind.WHOLE, TrialKind.LARGE_GAP):
                cases.append((no_pattern[:, column], trials.is_covered[:, column].mean()))

    def share_that_holds(spread: float) -> float:
        holds = []
        for no_pattern, true_share in cases:
            no_labels = [""] * len(no_pattern)
            _, (low, high) = estimate_coverage(no_pattern, 0 * no_pattern, no_labels, spread)
            holds.append(low <= true_share <= high)
        return float(np.mean(holds))

    for spread in _ERROR_SPREADS:
        if share_that_holds(spread) >= _INTERVALS_THAT_HOLD:
            break
    return float(spread)
