"""The weights that say which pattern a line has."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np
from scipy import sparse

from cpa.matching.choice import choice_facts
from cpa.matching.evidence import ChoiceFact, Cosine, OtherPart, Polarity
from cpa.matching.neighbours import SampleContext, score_statistics
from cpa.matching.weights import Key, Question, QuestionWeights, Weights, required_keys
from cpa.syntax.clause import ReadingName
from matcher_weights.evidence_tables import COLUMN_OF, FORM_KEYS, NO_PATTERN, EvidenceTable
from matcher_weights.regression import Choices, conditional_logit

# The standard deviations of the priors.
SIGN_SPREAD = 1.0  # of a sign's weight on any part, and of a rereading's
PART_SPREAD = 0.25  # of the difference between that and its weight on one part
COSINE_SPREAD = 6.0  # wide, since cosines differ little


def pattern_weights(tables: Sequence[EvidenceTable]) -> QuestionWeights:
    """The weights of the signs, the rereadings and the cosines."""
    keys = list(FORM_KEYS)
    if tables[0].measures:
        keys += Cosine
    choices = [Choices(_form_and_meaning(table), table.truth) for table in tables]
    fitted = conditional_logit(choices, _prior(keys), [_polarity(key) for key in keys])

    # A sign that was never met on some part gets no weight there, and falls back on the shared one.
    kept = set(required_keys(Question.PATTERN))
    for evidence, _ in choices:
        kept.update(keys[column] for column in np.unique(evidence.indices))
    return QuestionWeights(
        (key, weight) for key, weight in zip(keys, fitted, strict=True) if key in kept
    )


def _form_and_meaning(table: EvidenceTable) -> sparse.csr_array:
    if table.measures is None:
        return table.form_evidence
    cosines = table.measures.cosines.reshape(-1, len(Cosine))
    return sparse.hstack([table.form_evidence, cosines]).tocsr()


def _prior(keys: Sequence[Key]) -> sparse.csr_array:
    """A prior by which a sign is worth much the same on every part, so that rare pairings borrow."""
    prior = sparse.lil_array((len(keys), len(keys)))
    for row, key in enumerate(keys):
        match key:
            case Cosine():
                prior[row, row] = 1 / COSINE_SPREAD
            case ReadingName() | (OtherPart.ANY, _):
                prior[row, row] = 1 / SIGN_SPREAD
            case (_, sign):
                prior[row, row] = 1 / PART_SPREAD
                prior[row, COLUMN_OF[OtherPart.ANY, sign]] = -1 / PART_SPREAD
    return prior.tocsr()


def _polarity(key: Key) -> Polarity:
    match key:
        case (_, sign):
            return sign.polarity
        case ReadingName():
            return Polarity.AGAINST
        case _:
            return Polarity.EITHER


def no_implicature_weight(bare_tables: Sequence[EvidenceTable], weights: Weights) -> float:
    """What a pattern with no implicature needs, to compete fairly with those that have one."""
    position = list(Cosine).index(Cosine.NO_IMPLICATURE)
    choices = []
    for table in bare_tables:
        totals = table.scores(weights).total
        lacks_implicature = table.measures.cosines[..., position]
        evidence = np.column_stack([totals.ravel(), lacks_implicature.ravel()])
        choices.append(Choices(sparse.csr_array(evidence), table.truth))
    scale, offset = conditional_logit(choices, sparse.eye_array(2), [Polarity.EITHER] * 2)
    return offset / scale


def neighbour_weights(tables: Sequence[EvidenceTable], weights: Weights) -> QuestionWeights:
    """The weight of each `ChoiceFact`: how far a line's neighbours draw it towards their pattern."""
    choices = []
    for table in tables:
        scores = table.scores(weights)
        context = SampleContext(table.verb.neighbours, score_statistics(scores))
        facts = choice_facts(scores, context)
        evidence = np.column_stack([facts[fact].ravel() for fact in ChoiceFact])
        truth = np.where(table.verb.is_unseen, table.truth, NO_PATTERN)
        choices.append(Choices(sparse.csr_array(evidence), truth))
    count = len(ChoiceFact)
    fitted = conditional_logit(choices, sparse.eye_array(count), [Polarity.FOR] * count)
    return QuestionWeights(zip(ChoiceFact, fitted.tolist(), strict=True))
