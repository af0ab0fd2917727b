"""The surface view of a verb, from which the paper's morpho-syntactic features are read."""

from __future__ import annotations

from cpa.semantics.words.lists import is_preposition
from cpa.syntax.clause import Surface
from cpa.syntax.phrases import is_temporal_modifier, phrase
from cpa.syntax.repair.subclauses import is_purpose_clause
from cpa.syntax.tree import Tree

WINDOW = (-3, -2, -1, 1, 2, 3)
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
_COMPLEMENTIZERS = ("that", "whether")


def surface_of(tree: Tree, verb: int) -> Surface:
    relations, markers = set(), []
    for child in tree.children(verb):
        label, word = tree.labels[child], tree.lower[child]
        if is_purpose_clause(tree, child):
            relations.add("purpose clause")
        elif label in ("npadvmod", "dobj") and is_temporal_modifier(tree, child):
            relations.add("temporal modifier")
        elif label in _RELATIONS and not (label == "dative" and is_preposition(word)):
            relations.add(_RELATIONS[label])
            if label in ("dobj", "dative", "nsubjpass"):
                relations.add("any object")
                if phrase(tree, child).plural:
                    relations.add("plural object")
        if label == "mark" and word not in _COMPLEMENTIZERS:
            markers.append(word)
        marks = [child] if label == "mark" else tree.children(child, "mark") * (label == "ccomp")
        if any(tree.lower[mark] in _COMPLEMENTIZERS for mark in marks):
            relations.add("complementizer")
    has_to = any(tree.lower[child] == "to" for child in tree.children(verb, "aux"))
    if has_to and tree.labels[verb] not in ("csubj", "csubjpass"):
        relations.add("infinitive outside the subject")
    window = tuple(
        (tree.tags[at], tree.lemmas[at].lower()) if 0 <= at < len(tree) else ("", "")
        for at in (verb + offset for offset in WINDOW)
    )
    return Surface(window, frozenset(relations), tuple(markers))
