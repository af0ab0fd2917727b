"""Which verb a form such as `lay`, `fell`, `bore` or `found` belongs to.

Each is one verb's base form and another's past. Taggers lean heavily towards the commoner verb,
so the auxiliary, agreement and the object have their say.
"""

from __future__ import annotations

from cpa.semantics.words.lists import word_list
from cpa.semantics.words.verbs import is_mostly_transitive, verb_bases, verb_lemma
from cpa.syntax.phrases import is_time
from cpa.syntax.tree import Tree


def lemma_and_tag(tree: Tree, verb: int, word: str) -> tuple[str, str]:
    tag = tree.tags[verb]
    if not tag.startswith("VB"):
        return verb_lemma(word, "", tree.lemmas[verb]), tag
    has_tense = tag in ("VB", "VBP", "VBD") or (tag == "VBN" and tree.tag(verb - 1) == "MD")
    if has_tense and len(verb_bases(word)) > 1:
        own, other = verb_lemma(word, "VB"), verb_lemma(word, "VBD")
        if own != other:
            tag = _tense(tree, verb, own, other)
    return verb_lemma(word, tag, tree.lemmas[verb]), tag


def _tense(tree: Tree, verb: int, own: str, other: str) -> str:
    """`own` is the verb whose base form this is, and `other` the one whose past it is."""
    tag = tree.tags[verb]
    if helpers := tree.children(verb, "aux", "auxpass"):
        takes_base = tree.tags[helpers[-1]] in ("MD", "TO") or tree.lemmas[helpers[-1]] == "do"
        return "VB" if takes_base else "VBN"
    subjects = tree.children(verb, "nsubj")
    if tag != "VB" and subjects and _is_third_singular(tree, subjects[0]):
        return "VBD"
    if tag == "VBD" and is_mostly_transitive(own) and not is_mostly_transitive(other):
        if any(_is_affected(tree, noun) for noun in tree.children(verb, "dobj")):
            return "VBP"
    return tag


def _is_third_singular(tree: Tree, subject: int) -> bool:
    is_singular = tree.tags[subject] in ("NN", "NNP") or tree.lower[subject] in ("he", "she", "it")
    return is_singular and not tree.children(subject, "conj")


def _is_affected(tree: Tree, noun: int) -> bool:
    """A true object, unlike those of `fell victim` and `fell three points`."""
    is_bare = tree.tags[noun] == "NN" and tree.first(noun) == noun
    is_measure = tree.tags[noun] == "CD" or tree.lemmas[noun].lower() in word_list("measure_nouns")
    return not (is_bare or is_measure or is_time(tree, noun))
