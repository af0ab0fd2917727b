"""The weights, which say what each piece of evidence is worth to each question, in log odds."""

from __future__ import annotations

from collections.abc import Mapping
from enum import Enum, StrEnum, auto
from typing import Any

import numpy as np

from cpa.matching.evidence import (
    ChoiceFact,
    Cosine,
    LineFact,
    OtherPart,
    Part,
    SampleFact,
    Sign,
    Tally,
    UseFact,
    WordNetFact,
)
from cpa.patterns.model import Function
from cpa.senses.pairs import PairConstant, PairEvidence
from cpa.support.errors import CpaError
from cpa.syntax.clause import ReadingName

Key = Enum | tuple[Part, Enum]  # a piece of evidence, alone or with the part that it is about
Facts = Mapping[Any, np.ndarray]  # by `Key`: its value for every line
LineFacts = dict[StrEnum, np.ndarray]  # likewise, for some of FACTS_IN_SAMPLE

SIGN_PARTS: tuple[Part, ...] = (*Function, OtherPart.VERB)  # where a sign may be found
FACTS_ALONE = (*LineFact, *Tally, *Cosine, *WordNetFact)  # what `facts.line_facts` may give
FACTS_IN_SAMPLE = (*FACTS_ALONE, *SampleFact)


class Question(Enum):
    """What the matcher asks. Each question has weights of its own."""

    PATTERN = auto()  # which pattern does the line have, if it has one?
    PATTERN_AMONG_NEIGHBOURS = auto()  # and which, when its neighbours are heeded?
    NO_PATTERN = auto()  # does it have none, if it is a verb use?
    NO_PATTERN_AMONG_NEIGHBOURS = auto()
    NOT_A_VERB = auto()  # is it no verb use at all?
    EXPLOITATION = auto()  # would a lexicographer give its label a suffix?
    SAME_PATTERN = auto()  # do two lines have the same pattern?
    THRESHOLD = auto()  # no question: the limits that are fitted along with the weights


class Constant(Enum):
    """The weight that belongs to no evidence."""

    INTERCEPT = auto()  # the log odds before any evidence


class Threshold(Enum):
    """The limits that are fitted along with the weights."""

    SURE = auto()  # the least probability of a label that is called sure
    EXPLOITATION = auto()  # the least probability at which a deviation is an exploitation
    SAMPLE_ERROR = auto()  # the spread, from entry to entry, of the error in the odds of `u`


class QuestionWeights(dict[Key, float]):
    """The weights of one question. To ask for one that is not there is an error."""

    def __missing__(self, key: Key) -> float:
        raise CpaError(
            f"the matcher has no weight for {key_name(key)}",
            "Fill the empty cell in its row of lexicons/fitted/weights.tsv, or fit the weights "
            "again.",
        )

    def of_sign(self, part: Part, sign: Sign) -> float:
        """A sign's weight on this part, or else its weight on any part."""
        return self.get((part, sign), self[OtherPart.ANY, sign])

    def dot(self, facts: Facts) -> np.ndarray:
        """The sum of the facts, each times its weight."""
        return np.asarray(sum(self[key] * values for key, values in facts.items()))

    def log_odds(self, facts: Facts) -> np.ndarray:
        """For each line, the log odds that the answer to the question is yes."""
        return self.dot(facts) + self[Constant.INTERCEPT]


Weights = Mapping[Question, QuestionWeights]


def required_keys(question: Question) -> list[Key]:
    """All that a question must have weights for."""
    match question:
        case Question.PATTERN:
            return [*((OtherPart.ANY, sign) for sign in Sign), *ReadingName, *Cosine]
        case Question.PATTERN_AMONG_NEIGHBOURS:
            return [*ChoiceFact]
        case Question.NO_PATTERN | Question.EXPLOITATION:
            return [Constant.INTERCEPT, *FACTS_ALONE]
        case Question.NO_PATTERN_AMONG_NEIGHBOURS:
            of_neighbours = [(OtherPart.NEIGHBOURS, fact) for fact in FACTS_IN_SAMPLE]
            return [Constant.INTERCEPT, *FACTS_IN_SAMPLE, *of_neighbours]
        case Question.NOT_A_VERB:
            return [Constant.INTERCEPT, *UseFact]
        case Question.SAME_PATTERN:
            return [*PairConstant, *PairEvidence]
        case Question.THRESHOLD:
            return [*Threshold]


def allowed_keys(question: Question) -> list[Key]:
    """The required keys, and those that may be left out: a sign's weight on one part."""
    keys = required_keys(question)
    if question is Question.PATTERN:
        for part in SIGN_PARTS:
            keys += [(part, sign) for sign in Sign]
    return keys


def key_cells(key: Key) -> tuple[str, str]:
    """The names of the part, if any, and of the evidence, as the table of weights has them."""
    if isinstance(key, tuple):
        part, evidence = key
        return part.name, evidence.name
    return "", key.name


def key_name(key: Key) -> str:
    """A key as a message shows it, such as `OBJECT IN_SET`."""
    return " ".join(key_cells(key)).strip()
