"""What stands round a verb, beyond its frame. A rare verb's class shows here before its frames do."""

from __future__ import annotations

from cpa.syntax.tree import Tree

_NEAR = (-2, -1, 1, 2)
_OPEN_CLASSES = ("NN", "VB", "JJ", "CD")
_CLAUSES = ("advcl", "xcomp", "ccomp")


def function_words(tree: Tree, verb: int) -> list[str]:
    """The function words, adverbs and punctuation nearby, each with its place."""
    return [
        f"{offset}|{tree.word(at)}"
        for offset in _NEAR
        if tree.tag(at := verb + offset)[:2] not in _OPEN_CLASSES or tree.labels[at][:3] == "aux"
    ]


def tag_pairs(tree: Tree, verb: int) -> list[str]:
    tag = tree.tag
    return [f"before|{tag(verb - 2)} {tag(verb - 1)}", f"after|{tag(verb + 1)} {tag(verb + 2)}"]


def links(tree: Tree, verb: int) -> list[str]:
    """The verb's own relation, the word that it depends on, and the verbs of its clauses."""
    relation, head = tree.labels[verb], tree.heads[verb]
    found = [f"as {relation}|"]
    if head != verb and relation != "conj":
        found.append(f"{relation} of|{tree.lemmas[head].lower()}")
    for child in tree.children(verb, *_CLAUSES):
        if tree.tags[child][:2] == "VB":
            found.append(f"with {tree.labels[child]}|{tree.lemmas[child].lower()}")
    return found
