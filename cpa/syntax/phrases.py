"""Noun phrases in a tree."""

from __future__ import annotations

from cpa.semantics.words.lists import word_list
from cpa.semantics.words.nouns import noun_bases
from cpa.syntax.clause import Phrase, Span
from cpa.syntax.tree import Tree

_PREMODIFIERS = ("compound", "amod", "nummod", "nmod", "quantmod")
_STARTS_PHRASE = ("DT", "PDT", "PRP", "JJ", "NN", "CD", "$")


def phrase(tree: Tree, token: int, inferred: bool = False, with_of: bool = True) -> Phrase:
    modifiers, determiner, possessed, of, first, joined = [], "", False, None, token, False
    for child in tree.children(token):
        label = tree.labels[child]
        if child < token:
            if label in _PREMODIFIERS:
                modifiers.append(tree.lower[child])
            elif label in ("det", "poss"):
                determiner, possessed = tree.lower[child], label == "poss"
            else:
                continue
            first = min(first, tree.first(child))
        elif label == "conj":
            joined = True
        elif with_of and tree.lower[child] == "of" and (inner := tree.children(child, "pobj")):
            of = phrase(tree, inner[0], with_of=False)
    tag, word = tree.tags[token], tree.lower[token]
    tag = "JJ" if tag == "RP" else tag  # a particle heads a phrase only as an adjective
    return Phrase(
        tree.words[token],
        _singular(word, tree.lemmas[token].lower()) if tag in ("NNS", "NNPS") else word,
        tag,
        (tree.starts[first], tree.end(token)),
        tuple(modifiers),
        determiner,
        possessed,
        joined or tag in ("NNS", "NNPS") or word in word_list("plural_pronouns"),
        tree.entities[token],
        of,
        inferred,
    )


def _singular(word: str, lemma: str) -> str:
    """The parser's lemma, unless that is no noun and the word is one: `clothes`, not `clothe`."""
    bases = noun_bases(word)
    if word.endswith("ves") and (irregular := word.removesuffix("ves") + "f") in bases:
        return irregular  # `leaves` are seldom of absence
    return bases[0] if bases and lemma not in bases else lemma


def phrases(tree: Tree, tokens: list[int], inferred: bool = False) -> tuple[Phrase, ...]:
    """A phrase for every conjunct of each token."""
    if len(tokens) == 1 and not tree.children(tokens[0], "conj"):
        return (phrase(tree, tokens[0], inferred),)
    members = (
        member
        for token in tokens
        for member in tree.conjuncts(token)
        if member == token or not tree.tags[member].startswith("VB")
    )
    return tuple(phrase(tree, member, inferred) for member in dict.fromkeys(members))


def whole_span(tree: Tree, token: int) -> Span:
    return tree.starts[tree.first(token)], tree.end(tree.last(token))


def is_time(tree: Tree, token: int) -> bool:
    return tree.entities[token] in ("DATE", "TIME") or (
        tree.lemmas[token].lower() in word_list("time_nouns")
        or (len(tree.words[token]) == 4 and tree.words[token].isdigit())
    )


def is_temporal_modifier(tree: Tree, token: int) -> bool:
    """A bare time phrase: one that the parser calls adverbial, or one like `last week`."""
    if not is_time(tree, token):
        return False
    if tree.labels[token] == "npadvmod" or tree.lower[token] in word_list("time_adverbs"):
        return True
    return tree.word(token - 1) in ("last", "next", "every") and tree.word(token - 2) != "the"


def noun_after(tree: Tree, start: int) -> int | None:
    """The head of a noun phrase that begins at `start`, going by the tags alone."""
    if not tree.tag(start).startswith(_STARTS_PHRASE):
        return None
    if tree.tags[start] == "PRP":
        return None if tree.lower[start] in ("i", "he", "she", "we", "they") else start
    head, token = None, start
    while tree.tag(token).startswith(("DT", "PDT", "PRP$", "JJ", "NN", "CD", "$", "POS", "HYPH")):
        if head is not None and tree.tags[token] in ("DT", "PRP$"):
            break
        if tree.tags[token].startswith(("NN", "CD")):
            head = token
        token += 1
    return head


def is_relative_pronoun(tree: Tree, token: int) -> bool:
    return tree.lower[token] in word_list("relative_pronouns")
