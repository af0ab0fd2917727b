"""Relative clauses: the noun that one modifies, and whether that noun is missing from it."""

from __future__ import annotations

from cpa.semantics.words.lists import word_list
from cpa.syntax.phrases import is_relative_pronoun, is_time
from cpa.syntax.repair.voice import earlier_conjunct
from cpa.syntax.tree import SUBJECTS, Tree


def antecedent_of(tree: Tree, verb: int) -> int | None:
    """The noun whose relative clause holds this verb, also through `and` and infinitives."""
    while tree.labels[verb] == "xcomp" or earlier_conjunct(tree, verb) is not None:
        if tree.heads[verb] == verb:
            break
        verb = tree.heads[verb]
    return tree.heads[verb] if tree.labels[verb] == "relcl" else None


def resolve_relative(tree: Tree, verb: int, argument: int) -> int:
    """The antecedent, if a verb's argument is `who`, `which` or `that`; or else the argument."""
    if argument < verb and is_relative_pronoun(tree, argument):
        antecedent = antecedent_of(tree, verb)
        if antecedent is not None:
            return antecedent
    return argument


def relative_gap(tree: Tree, verb: int, antecedent: int | None) -> int | None:
    """The antecedent, if its clause may lack it as an object: `the ball (that) she threw`."""
    if antecedent is None:
        return _gap_of_final_infinitive(tree, verb)
    if is_time(tree, antecedent) or tree.lemmas[antecedent] in word_list("adverbial_nouns"):
        return None  # "the day she sang"
    clause_head = verb
    while tree.labels[clause_head] != "relcl":
        clause_head = tree.heads[clause_head]
    opener = tree.first(clause_head)
    if tree.tags[opener] in ("WRB", "WP$") or tree.labels[opener] == "prep":
        return None  # "where she lives", "whose son she met", "on which she put it"
    subjects = tree.children(clause_head, *SUBJECTS)
    if len(subjects) == 1 and tree.tags[tree.first(subjects[0])] in ("WDT", "WP", "WP$"):
        return None  # "the man who opened it"
    return antecedent if subjects or tree.lower[opener] == "to" else None


def _gap_of_final_infinitive(tree: Tree, verb: int) -> int | None:
    """The noun in `a book to read`, where the infinitive is the very last token."""
    modifies_noun = tree.labels[verb] == "acl" and tree.word(verb - 1) == "to"
    if modifies_noun and not tree.word(verb + 1):
        return tree.heads[verb]
    return None
