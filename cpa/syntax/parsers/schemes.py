"""A pipeline's documents as trees, whichever of the two known label schemes it uses."""

from __future__ import annotations

from collections.abc import Callable
from functools import cache, lru_cache
from typing import Any

from cpa.corpus.texts import TreebankWord
from cpa.support.errors import CpaError, some
from cpa.syntax.parsers.universal import tree_from_universal
from cpa.syntax.tree import Tree

_SPACY_LABELS = frozenset(
    """ROOT acl acomp advcl advmod agent amod appos attr aux auxpass case cc ccomp compound conj
    csubj csubjpass dative dep det dobj expl intj mark meta neg nmod npadvmod nsubj nsubjpass nummod
    oprd parataxis pcomp pobj poss preconj predet prep prt punct quantmod relcl subtok xcomp""".split()  # noqa: SIM905
)
_UNIVERSAL_LABELS = frozenset(
    """ROOT acl advcl advmod amod appos aux case cc ccomp clf compound conj cop csubj dep det
    discourse dislocated expl fixed flat goeswith iobj list mark nmod nsubj nummod obj obl orphan
    parataxis punct reparandum root subtok vocative xcomp""".split()  # noqa: SIM905
)
_PENN_TAGS = frozenset({"VB", "VBD", "VBG", "VBN", "NN", "NNS"})  # enough to know the tag set by
_FIX = "Name an English pipeline with spaCy's own labels or Universal Dependencies."


def tree_reader(nlp: Any, name: str) -> Callable[[Any], Tree]:
    """What turns this pipeline's documents into trees. Any other scheme would be misread."""
    components = set(nlp.pipe_names)
    if "parser" not in components or not components & {"tagger", "morphologizer"}:
        raise CpaError(f"the spaCy model '{name}' has no tagger or no parser", _FIX)
    if nlp.lang not in ("en", "xx"):
        raise CpaError(f"the spaCy model '{name}' is for the language '{nlp.lang}'", _FIX)
    labels = set(nlp.get_pipe("parser").labels)
    tags = set(nlp.get_pipe("tagger").labels) if "tagger" in components else set()
    is_universal = {label.partition(":")[0] for label in labels} <= _UNIVERSAL_LABELS
    if not (is_universal or labels <= _SPACY_LABELS):
        odd = some(sorted(labels - _SPACY_LABELS))
        raise CpaError(f"the spaCy model '{name}' has another scheme of relations ({odd})", _FIX)
    if not (
        tags >= _PENN_TAGS or (is_universal and ("morphologizer" in components or "VERB" in tags))
    ):
        raise CpaError(f"the spaCy model '{name}' does not use the Penn Treebank's tags", _FIX)
    return _universal_tree if is_universal else spacy_tree


@lru_cache(maxsize=1)
def _strings_of(vocab: Any) -> Callable[[int], str]:
    """spaCy itself decodes a string anew at each look-up."""
    return cache(vocab.strings.__getitem__)


def spacy_tree(doc: Any) -> Tree:
    columns = ["ORTH", "LEMMA", "TAG", "DEP", "ENT_TYPE", "IDX", "HEAD"]
    *hashes, starts, offsets = doc.to_array(columns).T
    string = _strings_of(doc.vocab)
    words, lemmas, tags, labels, entities = (
        list(map(string, column.tolist())) for column in hashes
    )
    heads = [at + offset for at, offset in enumerate(offsets.astype("int64").tolist())]
    lemmas = (
        lemmas
        if all(lemmas)
        else [lemma or word for lemma, word in zip(lemmas, words, strict=True)]
    )
    return Tree(words, starts.tolist(), lemmas, tags, heads, labels, entities)


def _universal_tree(doc: Any) -> Tree:
    words = [
        TreebankWord(
            token.text,
            token.lemma_,
            token.pos_ or token.tag_,
            token.tag_,
            token.morph.to_dict(),
            -1 if token.head == token else token.head.i,
            token.dep_.lower(),
            token.idx,
        )
        for token in doc
    ]
    return tree_from_universal(words, [token.ent_type_ for token in doc])
