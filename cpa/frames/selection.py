"""Whether a verb selects a prepositional phrase, or merely stands beside it.

The evidence is how many of the verb's uses in a corpus have that preposition next. No list of verb
classes is consulted, so classes that are learned from frames owe nothing to one.
"""

from __future__ import annotations

from functools import cache, lru_cache

from cpa.semantics.words.lists import word_list
from cpa.support.resources import resource_rows
from cpa.syntax.clause import Clause, Prepositional

LEAST_USES = 3
# The share of a verb's uses that a preposition needs, if it is...
_USUALLY_SELECTED = 0.03  # of a kind with "about" and "on", and follows a bare verb
_USUALLY_FREE = 0.18  # of a kind with "in"
_HUNG_ON_THE_OBJECT = 0.3  # and the share with which the verb overrules the parser
_PRIOR_USES = 8  # added to each verb's, so that a rare verb goes by the kind of preposition
_PLACES = ("at", "in", "into", "on", "to")
_TAKES_A_PLACE = 0.25


def has_object(clause: Clause) -> bool:
    """A passive has one even if unsaid, unless its subject is a preposition's: `was paid for`."""
    if clause.objects or not clause.passive:
        return bool(clause.objects)
    return not any(_is_stranded(phrase) for phrase in clause.prepositionals)


def _is_stranded(phrase: Prepositional) -> bool:
    return bool(phrase.objects) and phrase.objects[0].span[0] < phrase.span[0]


def valency(clause: Clause) -> str:
    """The uses among which a preposition is counted. Those with a clause or a particle are not."""
    if clause.particles or clause.complements or any(not s.adjunct for s in clause.subclauses):
        return ""
    return "object" if has_object(clause) else "bare"


@cache
def _table() -> dict[tuple[str, str], dict[str, str]]:
    return {(r["verb"], r["valency"]): r for r in resource_rows("lexicons", "prepositions.tsv")}


@lru_cache(maxsize=50_000)
def counts(verb: str, valency: str, preposition: str) -> tuple[int, int]:
    """How many uses have the preposition next, and how many there are."""
    row = _table().get((verb, valency), {"uses": "0", "prepositions": ""})
    listed = dict(item.split(":") for item in row["prepositions"].split())
    return int(listed.get(preposition.replace(" ", "_"), 0)), int(row["uses"])


def is_selected(phrase: Prepositional, clause: Clause) -> bool:
    word = phrase.preposition
    if phrase.temporal or word in word_list("adjunct_prepositions"):
        return False
    if phrase.span[0] < clause.span[0] and not phrase.adjacent:
        return False
    if phrase.clause and phrase.adjacent and (phrase.on_verb or word != "for"):
        return word != "by"
    if phrase.on_verb and word in word_list("path_prepositions"):
        return True
    if phrase.adjacent and clause.passive and not has_object(clause):
        return _is_stranded(phrase)
    if not phrase.adjacent:
        return bool(phrase.on_verb and phrase.clause and phrase.clause.kind == "wh")
    if word == "as":  # a noun seldom takes it, and it nearly always predicates
        return True
    together, uses = counts(clause.lemma, valency(clause), word)
    if not phrase.on_verb:
        return together > _HUNG_ON_THE_OBJECT * (uses + _PRIOR_USES)
    if has_object(clause):
        if word in word_list("object_prepositions"):
            return True
    elif word in word_list("bare_prepositions"):
        return together + 1 > _USUALLY_SELECTED * (uses + _PRIOR_USES)
    is_predicate = word == "in" and clause.lemma in word_list("seeming")
    return is_predicate or together > _USUALLY_FREE * (uses + _PRIOR_USES)


def selects_a_place(clause: Clause) -> bool:
    """Whether `there` or `upstairs` completes this verb, going by the phrases that it takes."""
    found = [counts(clause.lemma, valency(clause), word) for word in _PLACES]
    return sum(together for together, _ in found) >= _TAKES_A_PLACE * found[0][1]
