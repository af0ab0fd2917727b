"""The verb itself: which verb it is, whether it is used as one, its auxiliaries and its voice."""

from __future__ import annotations

from typing import NamedTuple

from cpa.semantics.words.verbs import inflection
from cpa.syntax.clause import Use, is_other_verb
from cpa.syntax.repair.homographs import lemma_and_tag
from cpa.syntax.repair.uses import modified_noun, other_half, use_of
from cpa.syntax.repair.voice import auxiliaries_of, is_passive
from cpa.syntax.tree import Tree

_VERB_TAGS = {"base": "VB", "s": "VBZ", "ing": "VBG", "past": "VBN"}
_CONTRACTED = {"'d": "would", "'ll": "will", "wo": "will", "ca": "can", "sha": "shall"}


class VerbGroup(NamedTuple):
    lemma: str
    tag: str
    use: Use
    passive: bool
    negated: bool
    auxiliaries: tuple[str, ...]
    modified: int | None
    other_half: int | None


def verb_group(tree: Tree, verb: int, word: str) -> VerbGroup:
    """`word` is the target as the line marks it, which may be only a part of the token."""
    lemma, tag = lemma_and_tag(tree, verb, word)
    use, helpers = use_of(tree, verb, lemma), auxiliaries_of(tree, verb)
    modified = half = None
    if use is Use.VERB:
        tag = tag if tag.startswith("VB") else _VERB_TAGS[inflection(word, lemma)]
        passive = is_passive(tree, verb, helpers, lemma)
    else:
        form = inflection(word, lemma)
        if use is not Use.NOUN and (form in ("ing", "past") or tag == "VBN"):
            tag = "VBG" if form == "ing" else "VBN"
            modified = modified_noun(tree, verb)
        passive, half = tag == "VBN", other_half(tree, verb)
    kept = tuple(_auxiliary(tree, helper) for helper in helpers if tree.labels[helper] != "neg")
    return VerbGroup(lemma, tag, use, passive, len(kept) < len(helpers), kept, modified, half)


def _auxiliary(tree: Tree, token: int) -> str:
    word = tree.lower[token]
    return _CONTRACTED.get(word, word) if tree.tags[token] == "MD" else tree.lemmas[token].lower()


def is_verb_use(tree: Tree, offset: int, lemma: str) -> bool:
    """Whether this is a use of that verb. True participles count, since patterns describe them."""
    token = tree.token_at(offset)
    word = tree.lower[token]
    found, tag = lemma_and_tag(tree, token, word)
    if is_other_verb(word, found, lemma):
        return False
    is_participle = tag == "VBN" or inflection(word, lemma) in ("ing", "past")
    use = use_of(tree, token, lemma)
    return use is Use.VERB or (is_participle and use is not Use.NOUN)
