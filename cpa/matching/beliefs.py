"""From scores to probabilities: which pattern a line has, and whether it has any.

Everything here is arrays, so that the script that fits the weights runs the very same code.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cache

import numpy as np

from cpa.matching.evidence import Sign
from cpa.matching.meaning import COSINES, MEANING, RIVALS
from cpa.matching.weights import Facts, Name, Question, Weights, log_odds, log_shares, probability
from cpa.patterns.model import Function
from cpa.senses.neighbours import neighbour_weights
from cpa.syntax.clause import Clause, Use

OWN, AGREEMENT = ("line", "own log belief"), ("neighbours", "log of their mean belief")
_HALF, _UNFIXED = "has a slot for the other half", "lacks a fixed word or form"
_NOUNS = (Function.OBJECT, Function.PREPOSITIONAL)
# What is counted in the best pattern's fit: these signs, on these parts or else on any.
TALLIES: dict[str, tuple[Sequence[Sign], Sequence[str]]] = {
    "leaves an object, particle or clause over": ([Sign.EXTRA], (Function.OBJECT, Function.PARTICLE, Function.CLAUSE)),
    "leaves a phrase over": ([Sign.EXTRA, Sign.LOOSE_EXTRA], [Function.PREPOSITIONAL]),
    "has an empty slot": ([Sign.MISSING], ()),
    "has a noun of the type": ([Sign.OF_TYPE], _NOUNS),
    "has a noun of another type": ([Sign.NOT_OF_TYPE], _NOUNS),
    "has a noun from another realm": ([Sign.OTHER_REALM], ()),
    "has a subject of another type": ([Sign.NOT_OF_TYPE], [Function.SUBJECT]),
    _HALF: ([Sign.OTHER_HALF], ()),
    "has a listed word": ([Sign.IN_SET], ()),
    "has its particle, phrase or clause": ([Sign.THERE], ()),
    _UNFIXED: ([Sign.NOT_FIXED_WORD, Sign.FORM_BROKEN, Sign.FIXED_MISSING], ()),
}  # fmt: skip
_BELIEF_FLOOR = 0.05  # so that no neighbourhood can rule a pattern out
_CORE_LINES, _CORE_SHARE = (
    2,
    0.02,
)  # the lines that fit a pattern best: at least so many, or this share
_FEW_LINES, _ENOUGH_LINES = 5, 80  # between these, a sample counts for more and more


@cache
def tallies_of(part: str, sign: str) -> list[int]:
    rules = enumerate(TALLIES.values())
    return [at for at, (signs, parts) in rules if sign in signs and (not parts or part in parts)]


@dataclass(frozen=True, slots=True)
class Measures:
    """What is known of some lines, each taken alone: by line, or by line and pattern."""

    clauses: Sequence[Clause]
    uses: Sequence[Use]
    form: np.ndarray
    cosines: np.ndarray  # by line, pattern and name; with no sense space, there are no names
    tallies: Callable[[np.ndarray], np.ndarray]  # given a pattern for each line
    starred: np.ndarray
    rivals: np.ndarray  # as the cosines

    def meaning(self, weights: Weights) -> np.ndarray:
        own = weights[Question.PATTERN]
        return self.cosines @ np.array(
            [own[MEANING, name] for name in COSINES[: self.cosines.shape[2]]]
        )


@dataclass(frozen=True, slots=True)
class Crowd:
    """What the lines of a reference sample have to tell another line."""

    beliefs: np.ndarray
    cores: np.ndarray  # by line and pattern: weights over the lines that fit the pattern best
    members: np.ndarray  # likewise, over all that may have it
    marks: np.ndarray  # for each pattern: its core's score and meaning
    facts: Facts


@dataclass(frozen=True, slots=True)
class Company:
    """How some lines stand to those of a crowd."""

    likeness: np.ndarray
    neighbours: np.ndarray
    trust: float

    @classmethod
    def of(cls, likeness: np.ndarray, is_copy: np.ndarray) -> Company:
        trust = np.log(likeness.shape[1] / _FEW_LINES) / np.log(_ENOUGH_LINES / _FEW_LINES)
        return cls(
            likeness * ~is_copy, neighbour_weights(likeness, is_copy), float(np.clip(trust, 0, 1))
        )


@dataclass(frozen=True, slots=True)
class Beliefs:
    scores: np.ndarray
    patterns: np.ndarray  # if the line has one
    no_pattern: np.ndarray  # if it is a verb use
    not_a_verb: np.ndarray
    exploitation: np.ndarray  # if it has the best pattern


class Weighing:
    """One set of lines against one entry, step by step."""

    def __init__(
        self,
        measures: Measures,
        weights: Weights,
        company: Company | None,
        crowd: Crowd | None = None,
    ) -> None:
        """With company and no `crowd`, the lines are their own."""
        self.measures, self.weights, self.company = measures, weights, company
        self.meaning = measures.meaning(weights)
        self.scores = measures.form + self.meaning
        self.crowd = crowd or self._as_crowd()
        logs = log_shares(self.scores)
        if company:
            together = log_odds(self.pattern_facts(), weights.get(Question.NEIGHBOURS, {OWN: 1.0}))
            logs = log_shares(logs + company.trust * (together - logs))
        self.patterns, self.best = np.exp(logs), logs.argmax(axis=1)
        self.own_facts = self._own_facts()
        self.placed_facts = self.own_facts | self._placed_facts(company) if company else {}
        if not crowd:
            self.crowd = replace(self.crowd, facts=self.placed_facts)

    def _as_crowd(self) -> Crowd:
        scores, beliefs = self.scores, np.exp(log_shares(self.scores))
        count = min(len(scores), max(_CORE_LINES, round(_CORE_SHARE * len(scores))))
        cores = scores >= np.sort(scores, axis=0)[-count]
        cores = cores / cores.sum(axis=0)
        members = beliefs * np.exp((scores - scores.max(axis=0)) / 2) + 1e-12
        marks = (
            (cores * scores).sum(axis=0),
            np.sort(self.meaning, axis=0)[-count:].mean(axis=0),
        )
        return Crowd(beliefs, cores, members / members.sum(axis=0), np.array(marks), {})

    def _of_best(self, by_pattern: np.ndarray) -> np.ndarray:
        return by_pattern[np.arange(len(self.best)), self.best]

    def pattern_facts(self) -> Facts:
        """By line and pattern."""
        assert self.company
        agreement = self.company.neighbours @ self.crowd.beliefs
        return {OWN: log_shares(self.scores), AGREEMENT: np.log(agreement + _BELIEF_FLOOR)}

    def _own_facts(self) -> Facts:
        measures, tallies = self.measures, np.minimum(self.measures.tallies(self.best), 1)
        facts = {
            "score for its form": self._of_best(measures.form),
            "share of its own belief": self._of_best(np.exp(log_shares(self.scores))),
            **dict(zip(TALLIES, tallies.T, strict=True)),
            **dict(zip(COSINES, self._of_best(measures.cosines).T, strict=False)),
        }
        if measures.cosines.size:
            facts |= dict(zip(RIVALS, self._of_best(measures.rivals).T, strict=True))
            facts["is nearer another pattern in meaning"] = self.meaning.max(
                axis=1
            ) - self._of_best(self.meaning)
        return {("line", name): values for name, values in facts.items()}

    def _placed_facts(self, company: Company) -> Facts:
        crowd, (core_score, core_meaning) = self.crowd, self.crowd.marks
        facts = {
            "neighbours' belief in its pattern": self._of_best(company.neighbours @ crowd.beliefs),
            "is like the lines that fit best": self._of_best(company.likeness @ crowd.cores),
            "is like the pattern's other lines": self._of_best(company.likeness @ crowd.members),
            "is like its neighbours": (company.likeness * company.neighbours).sum(axis=1),
            "score, less the best lines'": self._of_best(self.scores - core_score),
        }
        if self.measures.cosines.size:
            facts["meaning, less the best lines'"] = self._of_best(self.meaning - core_meaning)
        return {("line", name): values for name, values in facts.items()}

    def company_facts(self) -> Facts:
        """Single lines with no pattern are hard to tell; recurring ones are not."""
        assert self.company
        theirs = self.company.neighbours @ np.array(list(self.crowd.facts.values())).T
        names = (("neighbours", name) for _, name in self.crowd.facts)
        return self.placed_facts | dict(zip(names, theirs.T, strict=True))

    def use_facts(self) -> Facts:
        measures, facts = self.measures, dict[Name, np.ndarray]()
        pairs = zip(measures.clauses, measures.uses, strict=True)
        kinds = np.array(
            [
                use
                if use is Use.VERB or (c.is_participle and use is not Use.HOMOGRAPH)
                else Use.NOUN
                for c, use in pairs
            ]
        )
        star = (self.patterns @ measures.starred) * (1 - self.own_facts["line", _UNFIXED])
        for use in (Use.MODIFIER, Use.GERUND, Use.ADJECTIVE, Use.COMPOUND):
            facts[str(use), "is the use"] = kinds == use
            facts[str(use), "has a pattern with a star"] = (kinds == use) * star
        facts["noun or other word", "is the use"] = kinds == Use.NOUN
        is_participle = ~np.isin(kinds, [Use.VERB, Use.NOUN])
        facts["participle", "ends in -ing"] = is_participle * [
            c.tag == "VBG" for c in measures.clauses
        ]
        facts["participle", "score for its form"] = is_participle * self._of_best(measures.form)
        facts[str(Use.COMPOUND), _HALF] = self.own_facts["line", _HALF] * star
        if measures.cosines.size:
            facts["participle", "score for its meaning"] = is_participle * self._of_best(
                self.meaning
            )
        return facts

    def beliefs(self) -> Beliefs:
        weights = self.weights
        odds = log_odds(self.own_facts, weights[Question.NO_PATTERN_ALONE])
        if self.company:
            odds += self.company.trust * (
                log_odds(self.company_facts(), weights[Question.NO_PATTERN]) - odds
            )
        return Beliefs(
            self.scores,
            self.patterns,
            probability(odds),
            probability(log_odds(self.use_facts(), weights[Question.NOT_A_VERB])),
            probability(log_odds(self.own_facts, weights[Question.EXPLOITATION])),
        )
