"""A verb's auxiliaries, which it may share with another, and whether it is passive."""

from __future__ import annotations

from cpa.semantics.words.lists import word_list
from cpa.semantics.words.verbs import could_be_participle, is_mostly_transitive
from cpa.syntax.tree import SUBJECTS, Tree


def first_conjunct(tree: Tree, verb: int) -> int | None:
    """The verb before `and` that this one shares its subject with."""
    head = tree.heads[verb]
    is_bare = not tree.children(verb, *SUBJECTS)
    return head if tree.labels[verb] == "conj" and is_bare and head != verb else None


def auxiliaries_of(tree: Tree, verb: int) -> list[int]:
    own = tree.children(verb, "aux", "auxpass", "neg")
    while not own and (earlier := first_conjunct(tree, verb)) is not None:
        tags = {tree.tags[earlier], tree.tags[verb]}
        if len(tags) > 1 and tags != {"VBN", "VBD"} and tags != {"VB", "VBP"}:
            break
        has_object = tree.children(verb, "dobj")
        verb = earlier
        own = tree.children(verb, "aux", "auxpass", "neg")
        if has_object:  # "was caught and paid a fine"
            own = [token for token in own if tree.labels[token] != "auxpass"]
            break
    return own


def is_passive(tree: Tree, verb: int, auxiliaries: list[int], lemma: str) -> bool:
    tag = tree.tags[verb]
    if tag not in ("VBN", "VBD", "JJ") and not tree.children(verb, "auxpass", "agent"):
        return False
    if not could_be_participle(tree.lower[verb]):
        return False
    helpers = [token for token in auxiliaries if tree.labels[token] != "neg"]
    if helpers:
        last = helpers[-1]
        if tree.lower[last] == "'s" and not is_mostly_transitive(lemma):
            return False  # "it's happened"
        is_copula = tree.lemmas[last] in ("be", "get") and tree.lower[last] not in ("'s", "’s")
        return tree.labels[last] == "auxpass" or (is_copula and not tree.children(verb, "dobj"))
    if tree.children(verb, "agent"):
        return True
    if any(child > verb for child in tree.children(verb, "dobj")):
        return False
    if tag == "VBD":
        return tree.labels[verb] == "acl" and not tree.children(verb, *SUBJECTS)
    could_be_past_tense = not tree.lower[verb].endswith(("n", "ne"))
    if could_be_past_tense and tree.labels[verb] in ("ROOT", "relcl"):
        return not tree.children(verb, "nsubj") or _is_headline(tree, verb, lemma)
    if could_be_past_tense and (earlier := first_conjunct(tree, verb)) is not None:
        return tree.tags[earlier] != "VBD" or tree.lemmas[earlier] == "be"
    return not any(
        tree.lower[s] in word_list("subject_pronouns") for s in tree.children(verb, "nsubj")
    )


def _is_headline(tree: Tree, verb: int, lemma: str) -> bool:
    """A headline drops the auxiliary, and with it the article: `Bridge closed after storm`."""
    subject = tree.children(verb, "nsubj")[0]
    is_bare = tree.tags[subject][:2] in ("NN", "CD") and not tree.children(subject, "det", "poss")
    return is_bare and is_mostly_transitive(lemma) and not tree.children(verb, "ccomp")
