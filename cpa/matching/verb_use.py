"""Whether a word is used as a verb, and whether a starred pattern describes it if it is not.

For an adjective that describes a state, a passive pattern such as `be troubled` counts as starred.
"""

from __future__ import annotations

import numpy as np

from cpa.matching.evidence import Finding, UseFact
from cpa.matching.odds import probability
from cpa.matching.scores import PatternScores
from cpa.matching.weights import Facts, Question, Threshold, Weights
from cpa.semantics.words.lists import class_counts
from cpa.syntax.clause import Clause, Use

_STAR_THAT_FITS = 0.97  # the probability that a starred pattern describes a use that it fits


def no_verb_use(scores: PatternScores, weights: Weights) -> np.ndarray:
    """For each line, the probability that it is no verb use, unless a starred pattern describes it."""
    return probability(weights[Question.NOT_A_VERB].log_odds(use_facts(scores)))


def described_by_a_star(scores: PatternScores, weights: Weights) -> np.ndarray:
    """For each line, the probability that a starred pattern describes it, be it a verb use or not."""
    has_form, fits = starred_fits(scores)
    with_wrong_noun = weights[Question.THRESHOLD][Threshold.STAR_WITH_WRONG_NOUN]
    return np.select([fits, has_form], [_STAR_THAT_FITS, min(with_wrong_noun, _STAR_THAT_FITS)], 0)


def starred_fits(scores: PatternScores) -> tuple[np.ndarray, np.ndarray]:
    """For each line, whether it has the whole form of a starred pattern, and whether its nouns too."""
    form = scores.form
    is_incomplete = form.have(Finding.EMPTY_SLOT | Finding.FIXED_PART_BROKEN)
    is_no_plain_verb = np.array([use not in (Use.VERB, Use.HOMOGRAPH) for use in scores.uses])
    has_form = (
        form.have(Finding.STARRED_USE | Finding.DESCRIBES_STATE)
        & ~is_incomplete
        & is_no_plain_verb[:, None]
    )
    fits = has_form & ~form.have(Finding.WRONG_SUBJECT | Finding.WRONG_NOUN)
    return has_form.any(axis=1), fits.any(axis=1)


def use_facts(scores: PatternScores) -> Facts:
    """Each `UseFact`, by line. The entry plays no part in them."""
    uses = np.array(list(map(_counted_use, scores.clauses, scores.uses)))
    is_participle = (uses != Use.VERB) & (uses != Use.NOUN)
    ends_in_ing = np.array([clause.tag == "VBG" for clause in scores.clauses])
    is_before_noun = np.array([clause.modified is not None for clause in scores.clauses])
    adjective_counts = [class_counts(clause.word.lower()).adjective for clause in scores.clauses]
    return {
        UseFact.MODIFIER: uses == Use.MODIFIER,
        UseFact.GERUND: uses == Use.GERUND,
        UseFact.ADJECTIVE: uses == Use.ADJECTIVE,
        UseFact.COMPOUND: uses == Use.COMPOUND,
        UseFact.NOUN_OR_OTHER_WORD: uses == Use.NOUN,
        UseFact.PARTICIPLE_IN_ING: is_participle & ends_in_ing,
        UseFact.ADJECTIVE_BEFORE_NOUN: (uses == Use.ADJECTIVE) & is_before_noun,
        UseFact.COMMON_ADJECTIVE: is_participle * np.log1p(adjective_counts),
    }


def _counted_use(clause: Clause, use: Use) -> Use:
    """The use of a verb or of a participle. Any other word counts as a noun."""
    if use is Use.VERB or (clause.is_participle and use is not Use.HOMOGRAPH):
        return use
    return Use.NOUN
