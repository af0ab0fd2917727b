"""The weights for `u`, `x` and exploitations, and the thresholds."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

import numpy as np
from scipy.special import logsumexp

from cpa.coverage.estimate import shift_log_probabilities, shifted_probabilities
from cpa.matching.facts import use_facts
from cpa.matching.weights import Facts, QuestionWeights, Threshold, Weights
from matcher_weights.evidence_tables import NO_PATTERN
from matcher_weights.regression import Observations, logistic_regression
from matcher_weights.trials import EntryTrial

# scikit-learn's C, the inverse of the penalty on large weights.
LINE_FACTS_C = 0.01  # these facts are many, and overlap
USE_FACTS_C = 10.0
SURE_PRECISION = 0.96  # a little over the 95% that is promised, since these lines were fitted on
ERROR_SPREADS = np.arange(0.4, 2.5, 0.1)  # those that are tried for `Threshold.SAMPLE_ERROR`


def no_pattern_weights(trials: Sequence[EntryTrial], facts: Iterable[Facts]) -> QuestionWeights:
    """The weights for `u`, given the facts of each trial."""
    observations = [
        Observations(
            facts=trial_facts,
            truth=trial.has_no_pattern,
            importance=np.where(trial.is_counted, trial.importance, 0.0),
        )
        for trial, trial_facts in zip(trials, facts, strict=True)
    ]
    return logistic_regression(
        observations, subject="uncovered lines", inverse_penalty=LINE_FACTS_C, standardise=True
    )


def not_a_verb_weights(whole_trials: Sequence[EntryTrial]) -> QuestionWeights:
    """The weights for `x`."""
    observations = [
        Observations(
            facts=use_facts(trial.choice, trial.facts_alone),
            truth=~trial.verb.is_verb_use,
            importance=np.ones(len(trial.verb.lines)),
        )
        for trial in whole_trials
    ]
    return logistic_regression(
        observations, subject="`x` lines", inverse_penalty=USE_FACTS_C, standardise=False
    )


def exploitation_weights(whole_trials: Sequence[EntryTrial]) -> QuestionWeights:
    """The weights for a label's suffix, from the lines whose pattern the matcher gets right."""
    observations = [
        Observations(
            facts=trial.facts_alone,
            truth=trial.verb.is_exploitation,
            importance=trial.choice.best == trial.table.truth,
        )
        for trial in whole_trials
    ]
    return logistic_regression(
        observations, subject="exploitations", inverse_penalty=LINE_FACTS_C, standardise=True
    )


def thresholds(
    whole_trials: Sequence[EntryTrial], trials: Sequence[EntryTrial], weights: Weights
) -> QuestionWeights:
    """Each `Threshold`, given the weights of all the questions."""
    return QuestionWeights(
        {
            Threshold.SURE: _sure_threshold(whole_trials, weights),
            Threshold.EXPLOITATION: _exploitation_threshold(whole_trials, weights),
            Threshold.SAMPLE_ERROR: _sample_error(trials, weights),
        }
    )


def _sure_threshold(whole_trials: Sequence[EntryTrial], weights: Weights) -> float:
    """The lowest confidence from which the unseen lines reach SURE_PRECISION."""
    confidences = []
    is_right = []
    for trial in whole_trials:
        answers = trial.probabilities(weights)
        best_share = answers.choice.probabilities.max(axis=1)
        confidence = best_share * (1 - answers.no_pattern) * (1 - answers.not_a_verb)
        confidences += confidence[trial.verb.is_unseen].tolist()
        is_right += (answers.choice.best == trial.table.truth)[trial.verb.is_unseen].tolist()

    surest_first = np.argsort(confidences)[::-1]
    precisions = np.cumsum(np.array(is_right)[surest_first]) / np.arange(1, len(is_right) + 1)
    last_precise = max(np.flatnonzero(precisions >= SURE_PRECISION), default=0)
    return confidences[surest_first[last_precise]]


def _exploitation_threshold(whole_trials: Sequence[EntryTrial], weights: Weights) -> float:
    """The probability that as many unseen lines reach as are labelled as exploitations."""
    probabilities = []
    labelled_count = 0
    for trial in whole_trials:
        verb = trial.verb
        has_pattern = trial.table.truth != NO_PATTERN
        exploitation = trial.probabilities(weights).exploitation
        probabilities += exploitation[verb.is_unseen & has_pattern].tolist()
        labelled_count += int(verb.is_exploitation[verb.is_unseen].sum())
    return sorted(probabilities)[-labelled_count]


def _sample_error(trials: Sequence[EntryTrial], weights: Weights) -> float:
    """The spread of the error in the log odds of `u` that makes the trials' outcomes likeliest."""
    no_pattern = [trial.probabilities(weights).no_pattern[trial.is_counted] for trial in trials]

    def log_likelihood(spread: float) -> float:
        total = 0.0
        for trial, probabilities in zip(trials, no_pattern, strict=True):
            truth = trial.has_no_pattern[trial.is_counted]
            by_error = shift_log_probabilities(shifted_probabilities(probabilities, spread), truth)
            total += trial.importance * logsumexp(by_error)
        return total

    return max(ERROR_SPREADS, key=log_likelihood)
