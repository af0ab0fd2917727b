"""The verb itself: whether it is used as one, its auxiliaries, and its voice."""

from __future__ import annotations

from cpa.syntax.clause import Use
from cpa.syntax.tree import Tree
from cpa.words.lists import word_list
from cpa.words.nouns import noun_bases
from cpa.words.verbs import could_be_participle, inflection

SUBJECTS = ("nsubj", "nsubjpass", "csubj", "csubjpass")
QUOTES = {'"', "'", "“", "”", "‘", "’", "``", "''"}
_NOMINAL_LABELS = ("dobj", "pobj", "attr", "compound", "nsubj", "nsubjpass", "appos")
_ARTICLES = {"a", "an", "the", "my", "your", "his", "its", "our", "their", "every"}
_SUBJECT_PRONOUNS = {"i", "you", "he", "she", "we", "they", "who"}


def modified_noun(tree: Tree, verb: int) -> int | None:
    head = tree.heads[verb]
    if tree.labels[verb] == "conj" and tree.labels[head] == "amod":
        return modified_noun(tree, head) if tree.heads[head] > verb else None
    if tree.labels[verb] in ("amod", "compound", "nmod") and head > verb:
        if tree.tag(verb + 1) in ("DT", "PRP$", "PRP", "IN", "RP"):
            return None  # what follows is its own complement
        return head
    if tree.word(verb - 1) in _ARTICLES and tree.tag(verb + 1).startswith("NN"):
        return verb + 1
    return None


def use_of(tree: Tree, verb: int, lemma: str) -> Use:
    """The tagger's verdict, overruled where the word's form or its neighbours speak against it."""
    form, tag = inflection(tree.lower[verb], lemma), tree.tags[verb]
    before = tree.word(verb - 1)
    if form in ("ing", "past") or (tag == "VBN" and could_be_participle(tree.lower[verb])):
        if modified_noun(tree, verb) is not None:
            return Use.MODIFIER
        is_nominal = tag.startswith("NN") or before in _ARTICLES or tree.word(verb + 1) == "of"
        has_object = tree.tag(verb + 1) in ("DT", "PRP$", "PRP")
        return Use.GERUND if form == "ing" and is_nominal and not has_object else Use.VERB
    if before in _ARTICLES or (tree.tag(verb - 1) == "POS" and tree.lower[verb] != "'s"):
        return Use.NOUN
    if tag.startswith(("VB", "MD")):
        may_be_noun = noun_bases(tree.lower[verb]) or tree.children(verb, "det")
        is_noun = may_be_noun and _behaves_as_noun(tree, verb, form)
        return Use.NOUN if is_noun or _is_cited(tree, verb) else Use.VERB
    if tag.startswith("JJ"):
        return Use.NOUN if tree.labels[verb] in ("amod", "acomp") else Use.VERB
    has_determiner = any(tree.children(verb, "det", "poss", "amod", "nummod"))
    if (
        not (has_determiner or noun_bases(tree.lower[verb]))
        or before in _SUBJECT_PRONOUNS
        or (form == "base" and _is_in_question(tree, verb))
        or before in word_list("modals", "negations")
        or (before == "to" and form == "base" and tree.word(verb + 1) != "of")
    ):
        return Use.VERB
    if tree.tag(verb + 1) in ("DT", "PRP$") or tree.word(verb + 1) in _OBJECT_PRONOUNS:
        return Use.NOUN if has_determiner else Use.VERB
    is_headline = tag.startswith("NNP") and form == "s" and tree.tag(verb + 1).startswith("NNP")
    return Use.VERB if is_headline and tree.tag(verb - 1).startswith("NNP") else Use.NOUN


def _behaves_as_noun(tree: Tree, word: int, form: str) -> bool:
    if tree.children(word, "aux", "auxpass", "dobj", "ccomp", "xcomp", "neg"):
        return False
    if tree.children(word, "det", "poss", "amod", "nummod") or tree.labels[word] in _NOMINAL_LABELS:
        return True
    if "-" in (tree.word(word - 1), tree.word(word + 1)) and not tree.children(word, "nsubj"):
        return True
    if tree.labels[word] == "conj" and tree.tags[tree.heads[word]].startswith("NN"):
        return True
    # "the hammer throw": a singular noun cannot be the subject of a base form.
    follows_singular = tree.tag(word - 1) == "NN" and tree.labels[word - 1] != "conj"
    is_governed = any(tag.startswith(("VB", "MD")) for tag in tree.tags[max(0, word - 6) : word])
    return (
        form == "base"
        and follows_singular
        and not is_governed
        and not tree.children(word - 1, "conj")
    )


def _is_cited(tree: Tree, word: int) -> bool:
    """Whether the word is quoted as a word, as in a gloss: `meaning "to throw"`."""
    after = word + 1 + (tree.word(word + 1) in (".", ","))
    return tree.word(word - 1) == "to" and {tree.word(word - 2), tree.word(after)} <= QUOTES


def _is_in_question(tree: Tree, word: int) -> bool:
    """Whether an inverted auxiliary is left without a verb, as in `What does the case throw up?`"""
    for token in range(word - 1, max(-1, word - 7), -1):
        if tree.lower[token] in ("do", "does", "did") or tree.tags[token] == "MD":
            return tree.tag(word - 1).startswith("NN") and any(
                t[0] == "W" for t in tree.tags[:token]
            )
        if tree.tags[token].startswith("VB"):
            return False
    return False


_OBJECT_PRONOUNS = {"him", "them", "me", "us", "it", "himself", "herself", "themselves"}


def is_verb_use(tree: Tree, offset: int, lemma: str) -> bool:
    """Participles and gerunds count, since patterns describe them too."""
    return use_of(tree, tree.token_at(offset), lemma) is not Use.NOUN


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


def is_passive(tree: Tree, verb: int, auxiliaries: list[int]) -> bool:
    tag = tree.tags[verb]
    if tag not in ("VBN", "VBD", "JJ") and not tree.children(verb, "auxpass", "agent"):
        return False
    if not could_be_participle(tree.lower[verb]):
        return False
    helpers = [token for token in auxiliaries if tree.labels[token] != "neg"]
    if helpers:
        last = helpers[-1]
        is_copula = tree.lemmas[last] in ("be", "get") and tree.lower[last] not in ("'s", "’s")
        return tree.labels[last] == "auxpass" or (is_copula and not tree.children(verb, "dobj"))
    if tree.children(verb, "agent"):
        return True
    if any(child > verb for child in tree.children(verb, "dobj")):
        return False
    governor = tree.lemmas[tree.heads[verb]]
    if tree.labels[verb] == "ccomp" and governor in word_list("causative", "need"):
        return not tree.children(verb, "mark")  # "wanted the gate opened"
    if tag == "VBD":
        return tree.labels[verb] == "acl" and not tree.children(verb, *SUBJECTS)
    could_be_past_tense = not tree.lower[verb].endswith(("n", "ne"))
    if could_be_past_tense and tree.labels[verb] in ("ROOT", "relcl"):
        return not tree.children(verb, "nsubj")
    if could_be_past_tense and (earlier := first_conjunct(tree, verb)) is not None:
        return tree.tags[earlier] != "VBD" or tree.lemmas[earlier] == "be"
    return not any(tree.lower[s] in _SUBJECT_PRONOUNS for s in tree.children(verb, "nsubj"))
