"""The order in which the questions are fitted. Each may use the weights of those before it."""

from __future__ import annotations

from collections.abc import Sequence

from cpa.matching.evidence import Cosine
from cpa.matching.weights import Question, QuestionWeights, Weights, required_keys
from matcher_weights.doubts import (
    exploitation_weights,
    no_pattern_weights,
    not_a_verb_weights,
    thresholds,
)
from matcher_weights.evidence_tables import EvidenceTable, VerbTables, tables_for
from matcher_weights.labelled_verbs import LabelledVerb
from matcher_weights.same_pattern import pair_weights
from matcher_weights.trials import EntryTrial, all_trials
from matcher_weights.which_pattern import neighbour_weights, no_implicature_weight, pattern_weights

ROUNDS = 2  # of choosing each slot's filler by the weights so far, and fitting them again


def fit_verbs(verbs: Sequence[LabelledVerb]) -> Weights:
    """All the weights. The shipped ones play no part, so the table may be out of date."""
    return fit_tables(tables_for(verbs, slot_filling_weights(verbs)))


def slot_filling_weights(verbs: Sequence[LabelledVerb]) -> Weights:
    """Weights for `Question.PATTERN` that are good enough to choose each slot's filler by."""
    zeros = dict.fromkeys(required_keys(Question.PATTERN), 0.0)
    weights = {Question.PATTERN: QuestionWeights(zeros)}
    for _ in range(ROUNDS):
        tables = [EvidenceTable(verb, verb.entry, weights) for verb in verbs]
        weights = {Question.PATTERN: pattern_weights(tables)}
    return weights


def fit_tables(all_tables: Sequence[VerbTables]) -> Weights:
    """All the weights, from tables in which the slots are filled already."""
    whole_tables = [tables.whole for tables in all_tables]
    weights = {Question.PATTERN: pattern_weights(whole_tables)}
    if whole_tables[0].measures:
        bare_tables = [tables.bare for tables in all_tables]
        no_implicature = no_implicature_weight(bare_tables, weights)
        weights[Question.PATTERN][Cosine.NO_IMPLICATURE] = no_implicature
    weights[Question.PATTERN_AMONG_NEIGHBOURS] = neighbour_weights(whole_tables, weights)

    trials = all_trials(all_tables, weights)
    weights[Question.NO_PATTERN] = no_pattern_weights(
        trials, (trial.facts_alone for trial in trials)
    )
    weights[Question.NO_PATTERN_AMONG_NEIGHBOURS] = no_pattern_weights(
        trials, (trial.facts_among_neighbours() for trial in trials)
    )

    whole_trials = [EntryTrial(table, weights) for table in whole_tables]
    weights[Question.NOT_A_VERB] = not_a_verb_weights(whole_trials)
    weights[Question.EXPLOITATION] = exploitation_weights(whole_trials)
    weights[Question.SAME_PATTERN] = pair_weights([table.verb for table in whole_tables])
    weights[Question.THRESHOLD] = thresholds(whole_trials, trials, weights)
    return weights
