"""The weights, which say what each piece of evidence is worth to each question, in log odds."""

from __future__ import annotations

from collections.abc import Mapping
from enum import Enum, auto
from typing import Any

import numpy as np

from cpa.matching.evidence import (
    ChoiceFact,
    Cosine,
    CoverFact,
    Finding,
    NeighbourFact,
    PatternFact,
    Sign,
    UseFact,
    WordNetFact,
)
from cpa.senses.pairs import PairConstant, PairEvidence
from cpa.support.errors import CpaError
from cpa.syntax.clause import ReadingName

Facts = Mapping[Any, np.ndarray]  # by piece of evidence: its value for every line

# Those that bear on whether a pattern covers a line.
COVER_FINDINGS = (
    Finding.LISTED_WORD,
    Finding.FUNCTION_WORD,
    Finding.WRONG_SUBJECT,
    Finding.WRONG_NOUN,
    Finding.EMPTY_SLOT,
    Finding.FIXED_PART_BROKEN,
    Finding.ARGUMENT_LEFT_OVER,
    Finding.PHRASE_LEFT_OVER,
)
COVER_COSINES = (
    Cosine.NEAR_IMPLICATURE,
    Cosine.NEAR_WORDING,
    Cosine.NEAR_EXAMPLE,
    Cosine.CONTRASTS_LIKE_EXAMPLE,
    Cosine.NO_IMPLICATURE,
)


class Question(Enum):
    """What the matcher asks. Each question has weights of its own."""

    PATTERN = auto()  # which pattern does the line have, if it has one?
    PATTERN_AMONG_NEIGHBOURS = auto()  # and which, when its neighbours are heeded?
    COVERS = auto()  # does this one pattern cover the line?
    COVERED_ALONE = auto()  # does any, if it is a verb use?
    COVERED_AMONG_NEIGHBOURS = auto()
    NOT_A_VERB = auto()  # is it no verb use at all?
    SAME_PATTERN = auto()  # do two lines have the same pattern?
    THRESHOLD = auto()  # no question: the limits that are fitted along with the weights


class Constant(Enum):
    """The weight that belongs to no evidence."""

    INTERCEPT = auto()  # the log odds before any evidence


class Threshold(Enum):
    """The limits that are fitted along with the weights."""

    SURE = auto()  # the least probability of a label that is called sure
    STAR_WITH_WRONG_NOUN = auto()  # how often a starred pattern describes such a line all the same
    SAMPLE_ERROR = auto()  # the spread, from entry to entry, of the error in the odds of `u`


class QuestionWeights(dict[Enum, float]):
    """The weights of one question. To ask for one that is not there is an error."""

    def __missing__(self, key: Enum) -> float:
        raise CpaError(
            f"the matcher has no weight for {key.name}",
            "Fill the empty cell in its row of lexicons/fitted/weights.tsv, or fit the weights "
            "again.",
        )

    def dot(self, facts: Facts) -> np.ndarray:
        """The sum of the facts, each times its weight."""
        return np.asarray(sum(self[key] * values for key, values in facts.items()))

    def log_odds(self, facts: Facts) -> np.ndarray:
        """For each line, the log odds that the answer to the question is yes."""
        return self.dot(facts) + self[Constant.INTERCEPT]


Weights = Mapping[Question, QuestionWeights]


def evidence_for(question: Question) -> list[Enum]:
    """All that a question has weights for."""
    match question:
        case Question.PATTERN:
            return [*Sign, *ReadingName, *Cosine]
        case Question.PATTERN_AMONG_NEIGHBOURS:
            return [*ChoiceFact]
        case Question.COVERS:
            facts = [*PatternFact, *COVER_FINDINGS, *COVER_COSINES, *WordNetFact, *NeighbourFact]
            return [Constant.INTERCEPT, *facts]
        case Question.COVERED_ALONE:
            return [Constant.INTERCEPT, CoverFact.OWN_COVER]
        case Question.COVERED_AMONG_NEIGHBOURS:
            return [Constant.INTERCEPT, *CoverFact]
        case Question.NOT_A_VERB:
            return [Constant.INTERCEPT, *UseFact]
        case Question.SAME_PATTERN:
            return [*PairConstant, *PairEvidence]
        case Question.THRESHOLD:
            return [*Threshold]
