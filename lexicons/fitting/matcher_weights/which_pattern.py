"""The weights that say which pattern a line has."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np
from scipy import sparse

from cpa.matching.choice import choice_facts, own_log_shares
from cpa.matching.evidence import ChoiceFact, Cosine, Polarity, polarity_of
from cpa.matching.neighbours import SampleContext, SampleStatistics
from cpa.matching.weights import QuestionWeights, Weights
from matcher_weights.evidence_tables import FORM_EVIDENCE, NO_PATTERN, EvidenceTable
from matcher_weights.regression import Choices, Prior, conditional_logit

# A sign is taken to be worth about 1, on its own side of zero, until the lines show otherwise. It
# always keeps some of that, so that whatever a pattern says has an effect.
_SIGN_SPREAD = 0.5
_LEAST_SIGN = 0.2
_COSINE_SPREAD = 6.0  # wide, since cosines differ little

# A line whose labelled pattern has a smaller share is an outlier, such as a wrong parse. A few
# of those would teach that every line's own scores count for little beside its neighbours'.
LEAST_TRUE_SHARE = 0.001


def pattern_weights(tables: Sequence[tuple[EvidenceTable, float]]) -> QuestionWeights:
    """The weights of the signs, the rereadings and the cosines. Each table has its importance."""
    priors = {}
    for evidence in FORM_EVIDENCE:
        polarity = polarity_of(evidence)
        priors[evidence] = Prior(polarity, float(polarity), _SIGN_SPREAD, least=_LEAST_SIGN)
    first_table, _ = tables[0]
    if first_table.measures:
        priors |= {cosine: Prior(polarity_of(cosine), 0.0, _COSINE_SPREAD) for cosine in Cosine}
    choices = [
        Choices(_form_and_meaning(table), table.truth, importance) for table, importance in tables
    ]
    return conditional_logit(choices, priors)


def _form_and_meaning(table: EvidenceTable) -> sparse.csr_array:
    if not table.measures:
        return table.form_evidence
    cosines = np.column_stack([table.measures[cosine].ravel() for cosine in Cosine])
    return sparse.hstack([table.form_evidence, cosines]).tocsr()


def neighbour_weights(tables: Sequence[EvidenceTable], weights: Weights) -> QuestionWeights:
    """The weight of each `ChoiceFact`: how far a line's neighbours draw it towards their pattern."""
    choices = []
    for table in tables:
        own_logs = own_log_shares(table.scores(weights))
        context = SampleContext(table.verb.neighbours, SampleStatistics(np.exp(own_logs)))
        facts = choice_facts(own_logs, context)
        evidence = np.column_stack([facts[fact].ravel() for fact in ChoiceFact])
        true_logs = own_logs[np.arange(len(own_logs)), table.truth]
        is_counted = table.verb.is_unseen & (true_logs > np.log(LEAST_TRUE_SHARE))
        truth = np.where(is_counted, table.truth, NO_PATTERN)
        choices.append(Choices(sparse.csr_array(evidence), truth, importance=1.0))
    return conditional_logit(choices, dict.fromkeys(ChoiceFact, Prior(Polarity.FOR, 0.5, 1.0)))
