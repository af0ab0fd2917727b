"""Whether a word is used as a verb: the tagger's verdict, overruled where the tree speaks against it."""

from __future__ import annotations

from cpa.semantics.words.lists import is_preposition, word_list
from cpa.semantics.words.nouns import noun_bases
from cpa.semantics.words.verbs import could_be_participle, inflection
from cpa.syntax.clause import Use
from cpa.syntax.tree import QUOTES, SUBJECTS, Tree

_ATTRIBUTES = ("amod", "compound", "nmod")
_NOMINAL_LABELS = ("dobj", "pobj", "attr", "compound", "nmod", "nsubj", "nsubjpass", "appos")
_OF_A_NOUN = ("det", "poss", "amod", "nummod")
_OF_A_VERB = ("aux", "auxpass", "dobj", "ccomp", "xcomp", "neg")
_OPENS_OBJECT = ("DT", "PRP$", "PRP")


def use_of(tree: Tree, word: int, lemma: str) -> Use:
    if other_half(tree, word) is not None:
        return Use.COMPOUND
    form, tag = inflection(tree.lower[word], lemma), tree.tags[word]
    if _is_preposition(tree, word):
        return Use.NOUN
    if form == "ing":
        return _ing_use(tree, word)
    if form == "past" or (tag == "VBN" and could_be_participle(tree.lower[word])):
        if _is_lookalike(tree, word, form):
            return Use.NOUN
        if tag == "JJ" and not tree.children(word, "agent", "auxpass", "dobj"):
            return Use.ADJECTIVE
        return Use.VERB if modified_noun(tree, word) is None else Use.MODIFIER
    if tag.startswith(("VB", "MD")):
        return Use.NOUN if _behaves_as_noun(tree, word) or _is_cited(tree, word) else Use.VERB
    if _behaves_as_verb(tree, word, form):
        return Use.VERB
    return Use.ADJECTIVE if tag.startswith("JJ") else Use.NOUN


def _is_preposition(tree: Tree, word: int) -> bool:
    """`concerning` and `according to`, where the tree takes them for prepositions."""
    text = tree.lower[word]
    is_listed = is_preposition(text) or is_preposition(f"{text} {tree.word(word + 1)}")
    return is_listed and tree.labels[word] == "prep"


def _is_lookalike(tree: Tree, word: int, form: str) -> bool:
    """A word of its own that is spelt like a past form: `a rose`, `the ground`, `turn left`."""
    tag, is_regular = tree.tags[word], tree.lower[word].endswith("ed")
    if is_regular or tree.children(word, *_OF_A_VERB, *SUBJECTS, "agent"):
        return False
    return tag == "RB" or (tag.startswith("NN") and not _behaves_as_verb(tree, word, form))


def other_half(tree: Tree, word: int) -> int | None:
    """The rest of a compound such as `water-cooled` or `plug-in`."""
    if _is_hyphen(tree, word - 1) and tree.lower[word - 2] not in word_list("verb_prefixes"):
        return word - 2
    is_hyphenated = _is_hyphen(tree, word + 1)
    is_attribute = tree.labels[word] in _ATTRIBUTES and tree.tags[word] == "VB"
    if is_hyphenated or (is_attribute and tree.tag(word + 1) == "RP"):
        if is_attribute or not tree.children(word, *_OF_A_VERB, *SUBJECTS):
            return word + 1 + is_hyphenated
    return None


def _is_hyphen(tree: Tree, token: int) -> bool:
    """A hyphen that touches a word on either side, and so is no dash."""
    return (
        tree.word(token) in ("-", "\N{HYPHEN}", "\N{NON-BREAKING HYPHEN}")
        and 0 < token < len(tree) - 1
        and tree.end(token - 1) + 1 == tree.starts[token + 1]
        and tree.words[token - 1][-1:].isalnum()
        and tree.words[token + 1][:1].isalnum()
    )


def modified_noun(tree: Tree, word: int) -> int | None:
    """The noun that this word stands before, as an adjective would."""
    head, label = tree.heads[word], tree.labels[word]
    if label == "conj" and tree.labels[head] in _ATTRIBUTES:
        return tree.heads[head] if tree.heads[head] > word else None
    if label in _ATTRIBUTES and head > word:
        has_complement = tree.tag(word + 1) in (*_OPENS_OBJECT, "IN", "RP")
        return None if has_complement else head
    if tree.word(word - 1) in word_list("articles") and tree.tag(word + 1).startswith("NN"):
        return word + 1
    return None


def _ing_use(tree: Tree, word: int) -> Use:
    tag = tree.tags[word]
    if tree.children(word, "aux"):
        return Use.VERB
    if modified_noun(tree, word) is not None:
        return {"JJ": Use.ADJECTIVE, "NN": Use.GERUND}.get(tag[:2], Use.MODIFIER)
    if tree.tag(word + 1) in _OPENS_OBJECT or tree.children(word, "dobj"):
        return Use.VERB
    if tag == "JJ":
        return Use.ADJECTIVE
    if tag.startswith("NN"):
        return Use.VERB if tree.labels[word] in ("pcomp", "xcomp") else Use.GERUND
    is_nominal = tree.children(word, "det", "amod", "compound") or tree.labels[word] == "pobj"
    return Use.GERUND if is_nominal or tree.word(word - 1) in word_list("articles") else Use.VERB


def _behaves_as_noun(tree: Tree, word: int) -> bool:
    if tree.children(word, *_OF_A_VERB, *SUBJECTS):
        return False
    if tree.word(word - 1) in word_list("articles") or tree.children(word, "det"):
        return True
    is_joined_to_noun = tree.labels[word] == "conj" and tree.tags[tree.heads[word]][:2] == "NN"
    is_nominal = tree.labels[word] in _NOMINAL_LABELS or tree.children(word, *_OF_A_NOUN)
    return bool((is_nominal or is_joined_to_noun) and noun_bases(tree.lower[word]))


def _behaves_as_verb(tree: Tree, word: int, form: str) -> bool:
    """For a word that the tagger gave another class."""
    before, tag = tree.word(word - 1), tree.tags[word]
    if before in word_list("articles") or tree.children(word, "det", "poss"):
        return False
    if tree.children(word, "aux", "dobj") or before in word_list("subject_pronouns", "modals"):
        return True
    if not tag.startswith("NN") or tree.children(word, *_OF_A_NOUN):
        return False
    if not noun_bases(tree.lower[word]) or (form == "base" and tree.tag(word - 1) == "TO"):
        return True
    return tree.tag(word + 1) in ("DT", "PRP$") or tree.word(word + 1) in word_list(
        "object_pronouns"
    )


def _is_cited(tree: Tree, word: int) -> bool:
    """Whether the word is quoted as a word, as in a gloss: `meaning "to throw"`."""
    after = word + 1 + (tree.word(word + 1) in (".", ","))
    return tree.word(word - 1) == "to" and {tree.word(word - 2), tree.word(after)} <= QUOTES
