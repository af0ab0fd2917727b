"""Which verb a form such as `lay`, `fell`, `bore` or `found` belongs to.

Each is one verb's base form and another's past. Taggers lean heavily towards the commoner verb,
so the auxiliary, agreement and the object are checked as well.
"""

from __future__ import annotations

from cpa.semantics.words.lists import word_list
from cpa.semantics.words.verbs import (
    is_mostly_transitive,
    percent_transitive,
    verb_bases,
    verb_lemma,
)
from cpa.syntax.phrases import is_time
from cpa.syntax.repair.voice import is_only_predicate
from cpa.syntax.tree import Tree


def lemma_and_tag(tree: Tree, verb: int, word: str) -> tuple[str, str]:
    """The verb that a word is a form of, and its tag, which is corrected for a homograph."""
    tag = tree.tags[verb]
    if not tag.startswith("VB"):
        return verb_lemma(word, "", tree.lemmas[verb]), tag
    if len(verb_bases(word)) > 1 and _is_base_or_past(tree, verb):
        lemma_if_base = verb_lemma(word, "VB")
        lemma_if_past = verb_lemma(word, "VBD")
        if lemma_if_base != lemma_if_past:
            tag = _corrected_tag(tree, verb, lemma_if_base, lemma_if_past)
    return verb_lemma(word, tag, tree.lemmas[verb]), tag


def _is_base_or_past(tree: Tree, verb: int) -> bool:
    """By its tag; or because it follows a modal or is the only verb, and so is no participle."""
    if tree.tags[verb] != "VBN":
        return tree.tags[verb] in ("VB", "VBP", "VBD")
    if tree.tag(verb - 1) == "MD":
        return True
    return tree.tag(verb - 1) == "NNS" and is_only_predicate(tree, verb)


def _corrected_tag(tree: Tree, verb: int, lemma_if_base: str, lemma_if_past: str) -> str:
    """The tag that the auxiliary, agreement or the object calls for; or else the tagger's."""
    tag = tree.tags[verb]
    if auxiliaries := tree.children(verb, "aux", "auxpass"):
        last = auxiliaries[-1]
        takes_base_form = tree.tags[last] in ("MD", "TO") or tree.lemmas[last] == "do"
        return "VB" if takes_base_form else "VBN"
    subjects = tree.children(verb, "nsubj")
    if tag != "VB" and subjects and _is_third_singular(tree, subjects[0]):
        return "VBD"  # "the dog lay": a present tense would end in -s
    if tag == "VBD" and is_mostly_transitive(lemma_if_base):
        has_object = any(_is_true_object(tree, noun) for noun in tree.children(verb, "dobj"))
        if has_object and not is_mostly_transitive(lemma_if_past):
            return "VBP"  # "beavers fell trees": "fall" takes no object
    if percent_transitive(lemma_if_base) < percent_transitive(lemma_if_past):
        if _has_path_and_no_object(tree, verb):
            return "VBP"  # "puppies bound across the lawn": "bind" needs an object
    return tag


def _has_path_and_no_object(tree: Tree, verb: int) -> bool:
    word = tree.word(verb + 1)
    has_path = word in word_list("direction_prepositions") and word not in ("to", "up")
    return has_path and not tree.children(verb, "dobj", "agent") and tree.labels[verb] != "relcl"


def _is_third_singular(tree: Tree, subject: int) -> bool:
    is_singular_noun = tree.tags[subject] in ("NN", "NNP")
    is_singular_pronoun = tree.lower[subject] in word_list("third_singular_pronouns")
    return (is_singular_noun or is_singular_pronoun) and not tree.children(subject, "conj")


def _is_true_object(tree: Tree, noun: int) -> bool:
    """Whether a noun is affected by its verb, unlike those of `fell victim` and `fell ten points`."""
    is_predicate = tree.lower[noun] in word_list("predicative_nouns") and tree.first(noun) == noun
    is_measure = tree.tags[noun] == "CD" or tree.lemmas[noun].lower() in word_list("measure_nouns")
    return not (is_predicate or is_measure or is_time(tree, noun))
