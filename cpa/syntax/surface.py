"""The surface view of a verb, from which the paper's morpho-syntactic features are read."""

from __future__ import annotations

from cpa.semantics.words.lists import is_preposition, word_list
from cpa.syntax.clause import Surface
from cpa.syntax.phrases import is_temporal_modifier, phrase_at
from cpa.syntax.repair.subclauses import is_purpose_clause
from cpa.syntax.tree import Tree

WINDOW = (-3, -2, -1, 1, 2, 3)  # the positions of `Surface.window`, counted from the verb
# The paper's name for each of the parser's labels. These become part of the features' names.
_RELATIONS = {
    "nsubj": "nominal subject",
    "csubj": "clausal subject",
    "dobj": "direct object",
    "dative": "indirect object",
    "nsubjpass": "passive nominal subject",
    "csubjpass": "passive clausal subject",
    "ccomp": "clausal complement",
    "xcomp": "clausal complement",
    "advmod": "adverbial modifier",
    "advcl": "adverbial clause",
}
_OBJECT_LABELS = ("dobj", "dative", "nsubjpass")


def surface_of(tree: Tree, verb: int) -> Surface:
    """What the tree shows round a verb, before any repair."""
    relations: set[str] = set()
    for child in tree.children(verb):
        relations.update(_relations_of(tree, child))
    if _has_complementizer(tree, verb):
        relations.add("complementizer")
    is_infinitive = any(tree.lower[child] == "to" for child in tree.children(verb, "aux"))
    if is_infinitive and tree.labels[verb] not in ("csubj", "csubjpass"):
        relations.add("infinitive outside the subject")
    conjunctions = [tree.lower[child] for child in tree.children(verb, "mark")]
    return Surface(
        window=tuple(_tag_and_lemma(tree, verb + offset) for offset in WINDOW),
        relations=frozenset(relations),
        markers=tuple(word for word in conjunctions if word not in word_list("complementizers")),
    )


def _relations_of(tree: Tree, dependent: int) -> list[str]:
    """The relations that one dependent gives to its verb."""
    label = tree.labels[dependent]
    if is_purpose_clause(tree, dependent):
        return ["purpose clause"]
    if label in ("npadvmod", "dobj") and is_temporal_modifier(tree, dependent):
        return ["temporal modifier"]
    if label not in _RELATIONS or (label == "dative" and is_preposition(tree.lower[dependent])):
        return []
    relations = [_RELATIONS[label]]
    if label in _OBJECT_LABELS:
        relations.append("any object")
        if phrase_at(tree, dependent).plural:
            relations.append("plural object")
    return relations


def _has_complementizer(tree: Tree, verb: int) -> bool:
    """Whether `that` or `whether` opens the verb's clause, or a clause that it governs."""
    for head in (verb, *tree.children(verb, "ccomp")):
        for marker in tree.children(head, "mark"):
            if tree.lower[marker] in word_list("complementizers"):
                return True
    return False


def _tag_and_lemma(tree: Tree, token: int) -> tuple[str, str]:
    if 0 <= token < len(tree):
        return tree.tags[token], tree.lemmas[token].lower()
    return "", ""
