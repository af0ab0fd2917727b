"""Finding noun phrases in a tree."""

from __future__ import annotations

from cpa.semantics.phrase import Phrase
from cpa.semantics.words.lists import word_list
from cpa.semantics.words.nouns import noun_bases
from cpa.syntax.clause import Span
from cpa.syntax.tree import Tree

_PREMODIFIER_LABELS = ("compound", "amod", "nummod", "nmod", "quantmod")
_PLURAL_TAGS = ("NNS", "NNPS")
# Beginnings of tags: those that can open a noun phrase, and those that can stand up to its head.
_OPENING_TAGS = ("DT", "PDT", "PRP", "JJ", "NN", "CD", "$")
_INNER_TAGS = ("DT", "PDT", "PRP$", "JJ", "NN", "CD", "$", "POS", "HYPH")
_DIGITS_OF_A_YEAR = 4


def phrase_at(tree: Tree, head: int, inferred: bool = False, with_of: bool = True) -> Phrase:
    """The noun phrase that a token heads. `with_of` takes in a following `of` phrase, one deep."""
    first = head
    modifiers = []
    determiner = ""
    possessed = False
    has_conjunct = False
    of_phrase = None
    for child in tree.children(head):
        label = tree.labels[child]
        if child < head:
            if label in _PREMODIFIER_LABELS:
                modifiers.append(tree.lower[child])
                first = min(first, tree.first(child))
            elif label in ("det", "poss"):
                determiner = tree.lower[child]
                possessed = label == "poss"
                first = min(first, tree.first(child))
        elif label == "conj":
            has_conjunct = True
        elif with_of and tree.lower[child] == "of":
            if governed := tree.children(child, "pobj"):
                of_phrase = phrase_at(tree, governed[0], with_of=False)
    word = tree.lower[head]
    tag = tree.tags[head]
    if tag == "RP":  # a particle heads a phrase only as an adjective
        tag = "JJ"
    is_plural_noun = tag in _PLURAL_TAGS
    return Phrase(
        word=tree.words[head],
        lemma=_singular(word, tree.lemmas[head].lower()) if is_plural_noun else word,
        tag=tag,
        span=(tree.starts[first], tree.end(head)),
        modifiers=tuple(modifiers),
        determiner=determiner,
        possessed=possessed,
        plural=has_conjunct or is_plural_noun or word in word_list("plural_pronouns"),
        entity=tree.entities[head],
        of=of_phrase,
        inferred=inferred,
    )


def _singular(word: str, lemma: str) -> str:
    """The parser's lemma, unless that is no noun and the word is one: `clothes`, not `clothe`."""
    bases = noun_bases(word)
    if word.endswith("ves"):
        with_f = word.removesuffix("ves") + "f"
        if with_f in bases:
            return with_f  # "leaves" is far more often the plural of "leaf" than of "leave"
    if bases and lemma not in bases:
        return bases[0]
    return lemma


def conjoined_phrases(tree: Tree, heads: list[int], inferred: bool = False) -> tuple[Phrase, ...]:
    """A phrase for each of these heads, and for every noun that is conjoined to one."""
    if len(heads) == 1 and not tree.children(heads[0], "conj"):  # the usual case, done quickly
        return (phrase_at(tree, heads[0], inferred),)
    nouns = []
    for head in heads:
        for conjunct in tree.conjuncts(head):
            is_noun = conjunct == head or not tree.tags[conjunct].startswith("VB")
            if is_noun and conjunct not in nouns:
                nouns.append(conjunct)
    return tuple(phrase_at(tree, noun, inferred) for noun in nouns)


def whole_span(tree: Tree, head: int) -> Span:
    """The span of a token with all that depends on it."""
    return tree.starts[tree.first(head)], tree.end(tree.last(head))


def is_time(tree: Tree, token: int) -> bool:
    """Whether a token names a time: it is a date or time entity, a time noun or a year."""
    word = tree.words[token]
    return (
        tree.entities[token] in ("DATE", "TIME")
        or tree.lemmas[token].lower() in word_list("time_nouns")
        or (len(word) == _DIGITS_OF_A_YEAR and word.isdigit())
    )


def is_temporal_modifier(tree: Tree, token: int) -> bool:
    """Whether this is a bare time phrase that the parser calls adverbial, or one like `last week`."""
    if not is_time(tree, token):
        return False
    if tree.labels[token] == "npadvmod" or tree.lower[token] in word_list("time_adverbs"):
        return True
    return tree.word(token - 1) in word_list("time_determiners") and tree.word(token - 2) != "the"


def noun_starting_at(tree: Tree, start: int) -> int | None:
    """The head of a noun phrase that begins at `start` and could be an object, by the tags alone."""
    if not tree.tag(start).startswith(_OPENING_TAGS):
        return None
    if tree.tags[start] == "PRP":
        return None if tree.lower[start] in word_list("nominative_pronouns") else start
    head = None
    token = start
    while tree.tag(token).startswith(_INNER_TAGS):
        opens_next_phrase = head is not None and tree.tags[token] in ("DT", "PRP$")
        if opens_next_phrase:
            break
        if tree.tags[token].startswith(("NN", "CD")):
            head = token
        token += 1
    return head


def is_relative_pronoun(tree: Tree, token: int) -> bool:
    """Whether a token has the form of a relative pronoun."""
    return tree.lower[token] in word_list("relative_pronouns")
