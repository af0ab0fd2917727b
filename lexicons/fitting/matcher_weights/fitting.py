"""The order in which the questions are fitted. Each may use the weights of those before it."""

from __future__ import annotations

from collections.abc import Sequence

from cpa.matching.evidence import polarity_of
from cpa.matching.weights import Question, QuestionWeights, Threshold, Weights, evidence_for
from matcher_weights import cover, doubts
from matcher_weights.evidence_tables import EvidenceTable, VerbTables, tables_for
from matcher_weights.labelled_verbs import LabelledVerb
from matcher_weights.same_pattern import pair_weights
from matcher_weights.trials import Trials, all_trials
from matcher_weights.which_pattern import neighbour_weights, pattern_weights

# How much a line counts towards the choice of pattern, if it is not one of a whole table's.
DEGRADED_IMPORTANCE = 0.15
CONTRAST_IMPORTANCE = 1.0


def fit_verbs(verbs: Sequence[LabelledVerb], contrasts: Sequence[LabelledVerb]) -> Weights:
    """All the weights. The shipped ones play no part, so the table may be out of date."""
    weights = slot_filling_weights([*verbs, *contrasts])
    return fit_tables(tables_for(verbs, weights), whole_tables(contrasts, weights))


def whole_tables(verbs: Sequence[LabelledVerb], weights: Weights) -> list[EvidenceTable]:
    """Each verb's lines against its own entry."""
    return [EvidenceTable(verb, verb.entry, weights) for verb in verbs]


def slot_filling_weights(verbs: Sequence[LabelledVerb]) -> Weights:
    """Weights for `Question.PATTERN` that are good enough to choose each slot's filler by."""
    by_polarity = {each: float(polarity_of(each)) for each in evidence_for(Question.PATTERN)}
    tables = whole_tables(verbs, {Question.PATTERN: QuestionWeights(by_polarity)})
    return {Question.PATTERN: pattern_weights([(table, 1.0) for table in tables])}


def fit_tables(all_tables: Sequence[VerbTables], contrasts: Sequence[EvidenceTable]) -> Weights:
    """All the weights, from tables in which the slots are filled already."""
    whole = [tables.whole for tables in all_tables]
    weighted = [(table, 1.0) for table in whole]
    weighted += [(table, CONTRAST_IMPORTANCE) for table in contrasts]
    for tables in all_tables:
        weighted += [(table, DEGRADED_IMPORTANCE) for table in tables.degraded]
    weights = {Question.PATTERN: pattern_weights(weighted)}
    weights[Question.PATTERN_AMONG_NEIGHBOURS] = neighbour_weights(whole, weights)

    trials = all_trials(all_tables, weights)
    weights[Question.COVERS] = cover.pattern_cover_weights(trials)
    weights[Question.COVERED_AMONG_NEIGHBOURS] = cover.entry_cover_weights(
        trials, weights, cover.facts_among_neighbours
    )
    # A line that is taken alone is often a short one that has been typed in, as the contrasts are.
    contrast_trials = [Trials(table, weights, CONTRAST_IMPORTANCE) for table in contrasts]
    weights[Question.COVERED_ALONE] = cover.entry_cover_weights(
        [*trials, *contrast_trials], weights, cover.facts_alone
    )

    weights[Question.NOT_A_VERB] = doubts.not_a_verb_weights([*whole, *contrasts], weights)
    weights[Question.SAME_PATTERN] = pair_weights([table.verb for table in whole])

    thresholds = weights[Question.THRESHOLD] = QuestionWeights()
    thresholds[Threshold.STAR_WITH_WRONG_NOUN] = doubts.star_with_wrong_noun(whole, weights)
    thresholds[Threshold.SURE] = doubts.sure_threshold(whole, weights)
    thresholds[Threshold.SAMPLE_ERROR] = cover.sample_error(trials, weights)
    return weights
