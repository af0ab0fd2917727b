"""Whether a verb selects a prepositional phrase, or merely stands beside it.

The evidence is how many of the verb's uses in a corpus have that preposition next, as counted in
`lexicons/prepositions.tsv`. No list of verb classes is consulted, so classes that are learned from
frames owe nothing to one.
"""

from __future__ import annotations

from functools import cache, lru_cache

from cpa.semantics.words.lists import word_list
from cpa.support.resources import resource_rows
from cpa.syntax.clause import Clause, Prepositional

LEAST_USES = 3  # a verb and valency with fewer has no row in the table

# The share of a verb's uses that a preposition must follow to count as selected.
_SHARE_IF_USUALLY_SELECTED = 0.03  # for "about", "on" and the like, after a verb with no object
_SHARE_IF_USUALLY_FREE = 0.18  # for "in" and the like
_SHARE_TO_OVERRULE_PARSER = 0.3  # for a phrase that the parser hung on the object
_PRIOR_USES = 8  # added to each verb's, so that a rare verb goes by the kind of preposition

_PLACE_PREPOSITIONS = ("at", "in", "into", "on", "to")
_SHARE_TO_SELECT_A_PLACE = 0.25  # of a verb's uses, for those prepositions together


def has_object(clause: Clause) -> bool:
    """Whether the verb is used with a direct object.

    A passive has one even if it is unsaid, unless its subject belongs to a preposition, as in
    `the meal was paid for`.
    """
    if clause.objects:
        return True
    return clause.passive and not any(_is_stranded(phrase) for phrase in clause.prepositionals)


def valency(clause: Clause) -> str:
    """The group of uses among which a preposition is counted: `object` or `bare`.

    It is empty for a use with a particle, a predicate or a complement clause. Those are not counted.
    """
    has_complement_clause = any(not subclause.adjunct for subclause in clause.subclauses)
    if clause.particles or clause.complements or has_complement_clause:
        return ""
    return "object" if has_object(clause) else "bare"


def is_selected(phrase: Prepositional, clause: Clause) -> bool:
    """Whether a prepositional phrase is a complement of the clause's verb, and not an adjunct."""
    preposition = phrase.preposition
    if phrase.temporal or preposition in word_list("adjunct_prepositions"):
        return False
    precedes_verb = phrase.span[0] < clause.span[0]
    if precedes_verb and not phrase.adjacent:
        return False
    if phrase.clause and phrase.adjacent and (phrase.on_verb or preposition != "for"):
        return preposition != "by"  # "by doing it" gives the means, which any verb allows
    if phrase.on_verb and preposition in word_list("path_prepositions"):
        return True
    if not phrase.adjacent:
        return phrase.on_verb and phrase.clause is not None and phrase.clause.kind == "wh"
    if clause.passive and not has_object(clause):
        return _is_stranded(phrase)
    if preposition == "as":  # a noun seldom takes it, and it nearly always predicates
        return True
    return _is_usual_after_verb(phrase, clause)


def selects_a_place(clause: Clause) -> bool:
    """Whether `there` or `upstairs` completes this verb, going by the phrases that it takes."""
    counts = [
        _preposition_counts(clause.lemma, valency(clause), preposition)
        for preposition in _PLACE_PREPOSITIONS
    ]
    uses_with_a_place = sum(with_preposition for with_preposition, _ in counts)
    _, uses = counts[0]
    return uses_with_a_place >= _SHARE_TO_SELECT_A_PLACE * uses


def _is_stranded(phrase: Prepositional) -> bool:
    """Whether the preposition's object stands before it."""
    return bool(phrase.objects) and phrase.objects[0].span[0] < phrase.span[0]


def _is_usual_after_verb(phrase: Prepositional, clause: Clause) -> bool:
    """Whether the preposition follows this verb often enough, for a preposition of its kind."""
    preposition = phrase.preposition
    with_preposition, uses = _preposition_counts(clause.lemma, valency(clause), preposition)
    uses += _PRIOR_USES
    if not phrase.on_verb:
        return with_preposition > _SHARE_TO_OVERRULE_PARSER * uses
    if has_object(clause):
        if preposition in word_list("object_prepositions"):
            return True
    elif preposition in word_list("bare_prepositions"):
        # One use is added, so that an unknown verb selects these.
        return with_preposition + 1 > _SHARE_IF_USUALLY_SELECTED * uses
    if preposition == "in" and clause.lemma in word_list("seeming"):  # "seems in trouble"
        return True
    return with_preposition > _SHARE_IF_USUALLY_FREE * uses


@lru_cache(maxsize=50_000)
def _preposition_counts(verb: str, valency: str, preposition: str) -> tuple[int, int]:
    """How many of a verb's uses have the preposition next, and how many uses there are."""
    row = _rows_by_verb_and_valency().get((verb, valency))
    if row is None:
        return 0, 0
    counts = dict(item.split(":") for item in row["prepositions"].split())
    return int(counts.get(preposition.replace(" ", "_"), 0)), int(row["uses"])


@cache
def _rows_by_verb_and_valency() -> dict[tuple[str, str], dict[str, str]]:
    rows = resource_rows("lexicons", "prepositions.tsv")
    return {(row["verb"], row["valency"]): row for row in rows}
