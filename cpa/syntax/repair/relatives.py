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
        # In "the cake that I think she baked", the pronoun stands before the governing verb.
        while tree.labels[verb] == "ccomp" and argument < tree.heads[verb] < verb:
            verb = tree.heads[verb]
        antecedent = antecedent_of(tree, verb)
        if antecedent is not None:
            return antecedent
        # The parser often takes a relative clause with "that" for a clause of another kind.
        if tree.lower[argument] == "that" and tree.tag(argument - 1).startswith("NN"):
            if tree.labels[verb] == "acl" and tree.heads[verb] < argument:
                return tree.heads[verb]
            if tree.tags[argument] == "WDT":
                return argument - 1
    return argument


def relative_gap(tree: Tree, verb: int, antecedent: int | None) -> int | None:
    """The antecedent, if its clause may lack it as an object: `the ball (that) she threw`."""
    if antecedent is None:
        return _gap_of_infinitive(tree, verb)
    if _is_adverbial_noun(tree, antecedent):
        return None
    clause_head = verb
    while tree.labels[clause_head] != "relcl":
        clause_head = tree.heads[clause_head]
    opener = tree.first(clause_head)
    if tree.tags[opener] in ("WRB", "WP$") or tree.labels[opener] == "prep":
        return None  # "where she lives", "whose son she met", "on which she put it"
    subjects = tree.children(clause_head, *SUBJECTS)
    if len(subjects) == 1 and tree.tags[tree.first(subjects[0])] in ("WDT", "WP", "WP$"):
        return None  # "the man who opened it"
    if subjects:
        return antecedent
    is_infinitive = tree.lower[opener] == "to"
    return antecedent if is_infinitive and _may_be_object_of_infinitive(tree, antecedent) else None


def question_gap(tree: Tree, verb: int) -> int | None:
    """The wh-phrase that a stranded preposition governs in `Who did she give it to?`"""
    noun = tree.first(verb)
    if tree.lower[noun] not in word_list("wh_pronouns"):
        return None
    if tree.labels[noun] == "det":  # "which girl"
        noun = tree.heads[noun]
    if tree.heads[noun] != verb or tree.labels[noun] not in ("pobj", "dative"):
        return None
    prepositions = tree.children(verb, "dative", "prep")
    is_stranded = any(token > verb and not tree.children(token) for token in prepositions)
    return noun if is_stranded else None


def is_ranked(tree: Tree, noun: int) -> bool:
    """Whether a noun is like that of `the first man to climb it`, which is the verb's subject."""
    adjectives = tree.children(noun, "amod")
    return any(tree.lower[token] in word_list("ranking_adjectives") for token in adjectives)


def _gap_of_infinitive(tree: Tree, verb: int) -> int | None:
    """The noun in `a book to read`, where the parser sees no relative clause."""
    noun = tree.heads[verb]
    follows_noun = tree.labels[verb] == "acl" and tree.word(verb - 1) == "to"
    if follows_noun and _may_be_object_of_infinitive(tree, noun):
        return None if _is_adverbial_noun(tree, noun) else noun
    return None


def _is_adverbial_noun(tree: Tree, noun: int) -> bool:
    """Whether a relative clause on this noun lacks only an adverbial: `the day she sang`."""
    return is_time(tree, noun) or tree.lemmas[noun] in word_list("adverbial_nouns")


def _may_be_object_of_infinitive(tree: Tree, noun: int) -> bool:
    """Whether a noun is like that of `a book to read`, and not that of `a decision to leave`."""
    return tree.lemmas[noun].lower() not in word_list("infinitive_nouns")
