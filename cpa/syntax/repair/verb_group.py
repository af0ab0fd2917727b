"""The verb itself: which verb it is, whether it is used as one, its auxiliaries and its voice."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cache

from cpa.semantics.words.lists import word_pairs
from cpa.semantics.words.verbs import inflection, verb_forms
from cpa.syntax.clause import Use, is_other_verb
from cpa.syntax.repair.homographs import lemma_and_tag
from cpa.syntax.repair.uses import modified_noun, other_half, use_of
from cpa.syntax.repair.voice import auxiliaries_of, is_passive
from cpa.syntax.tree import Tree

_TAG_BY_INFLECTION = {"base": "VB", "s": "VBZ", "ing": "VBG", "past": "VBN"}


@dataclass(slots=True)
class VerbGroup:
    """The analysis of a target word with its auxiliaries, apart from its arguments.

    The fields are those of `Clause`, except that `modified` and `other_half` are tokens.
    """

    lemma: str
    tag: str
    use: Use
    passive: bool
    negated: bool
    auxiliaries: tuple[str, ...]
    modified: int | None
    other_half: int | None


def verb_group(tree: Tree, verb: int, word: str) -> VerbGroup:
    """The analysis of a target word.

    `word` is the target as the line marks it, which may be only a part of the token.
    """
    lemma, tag = lemma_and_tag(tree, verb, word)
    use = use_of(tree, verb, lemma)
    auxiliaries, negated = auxiliaries_of(tree, verb)
    modified = None
    compound_half = None
    if use is Use.VERB:
        if not tag.startswith("VB"):
            tag = _TAG_BY_INFLECTION[inflection(word, lemma)]
        passive = is_passive(tree, verb, auxiliaries, lemma)
    else:
        form = inflection(word, lemma)
        # "A warning" keeps its form, so that a pattern such as `warning *` can ask for it.
        is_common_ing_noun = form == "ing" and tag in ("NN", "VBG")
        is_past_tense = f"{word.lower()}n" in verb_forms(lemma)  # "broke" is not "broken"
        is_participle = use is not Use.NOUN and _has_participle_form(form, tag)
        if is_common_ing_noun or (is_participle and not is_past_tense):
            tag = "VBG" if form == "ing" else "VBN"
            modified = modified_noun(tree, verb)
        passive = tag == "VBN"
        compound_half = other_half(tree, verb)
    return VerbGroup(
        lemma=lemma,
        tag=tag,
        use=use,
        passive=passive,
        negated=negated,
        auxiliaries=tuple([_auxiliary_lemma(tree, token) for token in auxiliaries]),
        modified=modified,
        other_half=compound_half,
    )


def is_verb_use(tree: Tree, offset: int, lemma: str) -> bool:
    """Whether the word at a character offset is a use of that verb.

    Participles and gerunds count in any use, since patterns describe them.
    """
    token = tree.token_at(offset)
    word = tree.lower[token]
    lemma_here, tag = lemma_and_tag(tree, token, word)
    if is_other_verb(word, lemma_here, lemma):
        return False
    use = use_of(tree, token, lemma)
    is_participle = use is not Use.NOUN and _has_participle_form(inflection(word, lemma), tag)
    return use is Use.VERB or is_participle


def _has_participle_form(form: str, tag: str) -> bool:
    """By its spelling; or by its tag, since a participle such as `cut` looks like the base form."""
    return form in ("ing", "past") or tag == "VBN"


def _auxiliary_lemma(tree: Tree, token: int) -> str:
    if tree.tags[token] == "MD":
        modal = tree.lower[token]
        return _full_modals().get(modal, modal)
    return tree.lemmas[token].lower()


@cache
def _full_modals() -> dict[str, str]:
    return dict(word_pairs("contracted_modals"))
