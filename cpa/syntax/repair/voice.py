"""A verb's auxiliaries, which it may share with another verb, and whether it is passive."""

from __future__ import annotations

from cpa.semantics.words.lists import word_list
from cpa.semantics.words.verbs import could_be_participle, is_mostly_transitive
from cpa.syntax.tree import FINITE_TAGS, SUBJECTS, Tree

_CONFUSED_TAGS = ({"VBN", "VBD"}, {"VB", "VBP"})  # each pair is mostly spelt alike


def earlier_conjunct(tree: Tree, verb: int) -> int | None:
    """The verb before `and` whose subject this one shares."""
    head = tree.heads[verb]
    if tree.labels[verb] == "conj" and head != verb and not tree.children(verb, *SUBJECTS):
        return head
    return None


def auxiliaries_of(tree: Tree, verb: int) -> tuple[list[int], bool]:
    """A verb's auxiliaries, and whether it is negated."""
    tokens = _auxiliaries_and_negation(tree, verb)
    auxiliaries = [token for token in tokens if tree.labels[token] != "neg"]
    return auxiliaries, len(auxiliaries) < len(tokens)


def _auxiliaries_and_negation(tree: Tree, verb: int) -> list[int]:
    """A verb without any shares those of an earlier conjunct: `could not wash and dry`."""
    tokens = tree.children(verb, "aux", "auxpass", "neg")
    while not tokens:
        earlier = earlier_conjunct(tree, verb)
        if earlier is None or not _have_same_form(tree, verb, earlier):
            break
        tokens = tree.children(earlier, "aux", "auxpass", "neg")
        if tree.children(verb, "dobj"):  # "was caught and paid a fine": "paid" is active
            return [token for token in tokens if tree.labels[token] != "auxpass"]
        verb = earlier
    return tokens


def _have_same_form(tree: Tree, verb: int, other: int) -> bool:
    tags = {tree.tags[verb], tree.tags[other]}
    return len(tags) == 1 or tags in _CONFUSED_TAGS


def is_passive(tree: Tree, verb: int, auxiliaries: list[int], lemma: str) -> bool:
    """Whether a verb is passive, with an auxiliary or without."""
    has_past_tag = tree.tags[verb] in ("VBN", "VBD", "JJ")
    if not has_past_tag and not tree.children(verb, "auxpass", "agent"):
        return False
    if not could_be_participle(tree.lower[verb]):
        return False
    if auxiliaries:
        return _is_passive_after(tree, verb, auxiliaries[-1], lemma)
    return _is_reduced_passive(tree, verb, lemma)


def _is_passive_after(tree: Tree, verb: int, auxiliary: int, lemma: str) -> bool:
    """Whether the last auxiliary makes a participle passive. `'s` may be `is` or `has`."""
    if tree.lower[auxiliary] == "'s" and not is_mostly_transitive(lemma):
        return False  # "it's happened"
    if tree.labels[auxiliary] == "auxpass":
        return True
    is_copula = tree.lemmas[auxiliary] in ("be", "get")
    is_ambiguous = tree.lower[auxiliary] in ("'s", "’s")
    return is_copula and not is_ambiguous and not tree.children(verb, "dobj")


def _is_reduced_passive(tree: Tree, verb: int, lemma: str) -> bool:
    """Whether a past form with no auxiliary is a passive participle rather than a past tense."""
    if tree.children(verb, "agent"):
        return True
    if any(child > verb for child in tree.children(verb, "dobj")):
        return False
    could_be_past_tense = not tree.lower[verb].endswith(("n", "ne"))  # unlike "thrown" or "done"
    if could_be_past_tense and _is_misparsed_main_verb(tree, verb):
        return False
    if tree.tags[verb] == "VBD":
        if tree.labels[verb] == "acomp" and tree.lemmas[tree.heads[verb]].lower() == "be":
            return True  # "was the door locked", with no question mark
        return tree.labels[verb] == "acl" and not tree.children(verb, *SUBJECTS)
    subjects = tree.children(verb, "nsubj")
    if could_be_past_tense:
        if tree.labels[verb] in ("ROOT", "relcl"):
            return not subjects or _is_headline(tree, verb, subjects[0], lemma)
        earlier = earlier_conjunct(tree, verb)
        if earlier is not None:  # after a past tense, it is another: "stood up and opened"
            return tree.tags[earlier] != "VBD" or tree.lemmas[earlier] == "be"
    return not any(tree.lower[subject] in word_list("subject_pronouns") for subject in subjects)


def is_only_predicate(tree: Tree, verb: int) -> bool:
    """Whether the sentence has no finite verb but this one, if this is one."""
    return all(tag not in FINITE_TAGS or token == verb for token, tag in enumerate(tree.tags))


def _is_misparsed_main_verb(tree: Tree, verb: int) -> bool:
    """Whether the parser took a whole sentence, such as `The crowd scattered`, for a noun phrase."""
    noun = tree.heads[verb]
    if tree.labels[verb] != "acl" or tree.labels[noun] != "ROOT" or noun != verb - 1:
        return False
    is_definite = tree.lower[tree.first(noun)] in word_list("possessives") | {"the"}
    return is_definite and is_only_predicate(tree, verb)


def _is_headline(tree: Tree, verb: int, subject: int, lemma: str) -> bool:
    """A headline drops the auxiliary, and with it the article: `Bridge closed after storm`."""
    is_noun = tree.tags[subject].startswith(("NN", "CD"))
    is_bare_noun = is_noun and not tree.children(subject, "det", "poss")
    return is_bare_noun and is_mostly_transitive(lemma) and not tree.children(verb, "ccomp")
