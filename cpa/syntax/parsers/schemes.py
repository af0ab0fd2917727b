"""A pipeline's documents as trees, whichever of the two known label schemes it uses."""

from __future__ import annotations

from collections.abc import Callable
from functools import cache, lru_cache
from typing import Any

from cpa.corpus.passages import TreebankWord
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
    """The function that turns this pipeline's documents into trees.

    Raises:
        CpaError: If the pipeline's language, relations or tags are unknown, and would be misread.
    """
    components = set(nlp.pipe_names)
    if "parser" not in components or not components & {"tagger", "morphologizer"}:
        raise CpaError(f"the spaCy model '{name}' has no tagger or no parser", _FIX)
    if nlp.lang not in ("en", "xx"):  # "xx" is spaCy's code for several languages
        raise CpaError(f"the spaCy model '{name}' is for the language '{nlp.lang}'", _FIX)

    labels = set(nlp.get_pipe("parser").labels)
    is_universal = {label.partition(":")[0] for label in labels} <= _UNIVERSAL_LABELS
    if not is_universal and not labels <= _SPACY_LABELS:
        unknown = some(sorted(labels - _SPACY_LABELS))
        problem = f"the spaCy model '{name}' has another scheme of relations ({unknown})"
        raise CpaError(problem, _FIX)

    tags = set(nlp.get_pipe("tagger").labels) if "tagger" in components else set()
    has_penn_tags = tags >= _PENN_TAGS
    has_universal_tags = "morphologizer" in components or "VERB" in tags
    if not has_penn_tags and not (is_universal and has_universal_tags):
        raise CpaError(f"the spaCy model '{name}' does not use the Penn Treebank's tags", _FIX)
    return _universal_tree if is_universal else spacy_tree


def spacy_tree(doc: Any) -> Tree:
    """The tree of a document with spaCy's English labels. It is read in columns, for speed."""
    columns = doc.to_array(["ORTH", "IDX", "LEMMA", "TAG", "HEAD", "DEP", "ENT_TYPE"]).T
    word_hashes, starts, lemma_hashes, tag_hashes, head_offsets, label_hashes, entity_hashes = (
        columns
    )
    string_of = _string_look_up(doc.vocab)

    def strings(hashes: Any) -> list[str]:
        return list(map(string_of, hashes.tolist()))

    words = strings(word_hashes)
    lemmas = strings(lemma_hashes)
    if not all(lemmas):  # the pipeline may have no lemmatiser
        lemmas = [lemma or word for lemma, word in zip(lemmas, words, strict=True)]
    signed_offsets = head_offsets.astype("int64").tolist()
    return Tree(
        words=words,
        starts=starts.tolist(),
        lemmas=lemmas,
        tags=strings(tag_hashes),
        heads=[token + offset for token, offset in enumerate(signed_offsets)],
        labels=strings(label_hashes),
        entities=strings(entity_hashes),
    )


@lru_cache(maxsize=1)
def _string_look_up(vocab: Any) -> Callable[[int], str]:
    """A cached function from a hash to its string, which spaCy itself decodes anew each time."""
    return cache(vocab.strings.__getitem__)


def _universal_tree(doc: Any) -> Tree:
    """The tree of a document with Universal Dependencies labels."""
    words = [
        TreebankWord(
            form=token.text,
            lemma=token.lemma_,
            upos=token.pos_ or token.tag_,
            xpos=token.tag_,
            features=token.morph.to_dict(),
            head=-1 if token.head == token else token.head.i,
            relation=token.dep_.lower(),
            start=token.idx,
        )
        for token in doc
    ]
    return tree_from_universal(words, [token.ent_type_ for token in doc])
