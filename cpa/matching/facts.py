"""The facts about each line and its best pattern, from which the matcher's doubts are computed.

Each function returns `Facts`: for each piece of evidence, an array with a value for every line.
"""

from __future__ import annotations

import numpy as np

from cpa.matching.choice import PatternChoice
from cpa.matching.evidence import (
    Cosine,
    LineFact,
    OtherPart,
    SampleFact,
    Tally,
    UseFact,
    WordNetFact,
)
from cpa.matching.neighbours import SampleContext
from cpa.matching.odds import shares
from cpa.matching.weights import Facts, Key, LineFacts
from cpa.syntax.clause import Clause, Use


def line_facts(choice: PatternChoice) -> LineFacts:
    """How well each line fits its best pattern: each `LineFact`, `Tally`, `Cosine` and `WordNetFact`."""
    scores = choice.scores
    facts: LineFacts = {
        LineFact.FORM_SCORE: choice.of_best(scores.form),
        LineFact.OWN_SHARE: choice.of_best(shares(scores.total)),
    }
    tallies = np.minimum(scores.tally_signs(choice.best), 1)
    facts.update(zip(Tally, tallies.T, strict=True))

    if scores.measures:
        cosines = choice.of_best(scores.measures.cosines)
        facts.update(zip(Cosine, cosines.T, strict=True))
        wordnet_facts = choice.of_best(scores.measures.wordnet_facts)
        facts.update(zip(WordNetFact, wordnet_facts.T, strict=True))
        nearest_meaning = scores.meaning.max(axis=1)
        facts[LineFact.MEANING_BELOW_NEAREST] = nearest_meaning - choice.of_best(scores.meaning)
    return facts


def sample_facts(choice: PatternChoice, context: SampleContext) -> LineFacts:
    """How each line stands among the lines of a sample: each `SampleFact`."""
    scores = choice.scores
    neighbours = context.neighbours
    sample = context.statistics
    facts: LineFacts = {
        SampleFact.NEIGHBOURS_SHARE: choice.of_best(neighbours.mean(sample.shares)),
        SampleFact.LIKE_BEST_LINES: choice.of_best(neighbours.likeness @ sample.best_lines),
        SampleFact.LIKE_PATTERNS_LINES: choice.of_best(neighbours.likeness @ sample.likely_lines),
        SampleFact.LIKE_NEIGHBOURS: (neighbours.likeness * neighbours.weights).sum(axis=1),
        SampleFact.SCORE_OVER_BEST_LINES: choice.of_best(scores.total - sample.best_scores),
    }
    if scores.measures:
        meaning_over_best = scores.meaning - sample.best_meaning_scores
        facts[SampleFact.MEANING_OVER_BEST_LINES] = choice.of_best(meaning_over_best)
    return facts


def with_neighbours_facts(facts: LineFacts, context: SampleContext) -> Facts:
    """The lines' facts, and then the mean of each over the line's neighbours.

    One line with no pattern is hard to tell from an odd use of a pattern. If its neighbours fit
    badly too, a pattern is missing.
    """
    of_sample = context.statistics.facts
    means = context.neighbours.mean(np.array(list(of_sample.values())).T)
    all_facts: dict[Key, np.ndarray] = dict(facts.items())
    for fact, values in zip(of_sample, means.T, strict=True):
        # A stored sample may have had a sense space that these lines lack.
        if fact in facts:
            all_facts[OtherPart.NEIGHBOURS, fact] = values
    return all_facts


def use_facts(choice: PatternChoice, facts: LineFacts) -> Facts:
    """What bears on whether each line is a verb use: each `UseFact`. `facts` are its `line_facts`."""
    scores = choice.scores
    uses = np.array(list(map(_counted_use, scores.clauses, scores.uses)))
    is_participle = (uses != Use.VERB) & (uses != Use.NOUN)
    ends_in_ing = np.array([clause.tag == "VBG" for clause in scores.clauses])
    # The probability that a pattern with a star describes the line.
    star = (choice.probabilities @ scores.is_starred) * (1 - facts[Tally.LACKS_FIXED_WORD_OR_FORM])

    of_use: dict[UseFact, np.ndarray] = {}
    for use, plain_fact, starred_fact in (
        (Use.MODIFIER, UseFact.MODIFIER, UseFact.MODIFIER_WITH_STAR),
        (Use.GERUND, UseFact.GERUND, UseFact.GERUND_WITH_STAR),
        (Use.ADJECTIVE, UseFact.ADJECTIVE, UseFact.ADJECTIVE_WITH_STAR),
        (Use.COMPOUND, UseFact.COMPOUND, UseFact.COMPOUND_WITH_STAR),
    ):
        of_use[plain_fact] = uses == use
        of_use[starred_fact] = np.where(uses == use, star, 0.0)
    of_use[UseFact.NOUN_OR_OTHER_WORD] = uses == Use.NOUN
    of_use[UseFact.PARTICIPLE_IN_ING] = is_participle & ends_in_ing
    of_use[UseFact.PARTICIPLE_FORM_SCORE] = np.where(is_participle, facts[LineFact.FORM_SCORE], 0.0)
    of_use[UseFact.COMPOUND_HALF_IN_SLOT] = facts[Tally.SLOT_FOR_OTHER_HALF] * star
    if scores.measures:
        meaning = choice.of_best(scores.meaning)
        of_use[UseFact.PARTICIPLE_MEANING_SCORE] = np.where(is_participle, meaning, 0.0)
    return of_use


def _counted_use(clause: Clause, use: Use) -> Use:
    """The use of a verb or of a participle. Any other word counts as a noun."""
    if use is Use.VERB or (clause.is_participle and use is not Use.HOMOGRAPH):
        return use
    return Use.NOUN
