"""What stands round a verb, beyond its frame. A rare verb's class shows here before its frames do.

Each function gives the keys of one table of a frame lexicon. `verb` is the verb's token number.
"""

from __future__ import annotations

from cpa.syntax.tree import Tree

_NEARBY_OFFSETS = (-2, -1, 1, 2)
_OPEN_CLASS_TAGS = ("NN", "VB", "JJ", "CD")
_CLAUSE_RELATIONS = ("advcl", "xcomp", "ccomp")


def function_words(tree: Tree, verb: int) -> list[str]:
    """The function words, adverbs and punctuation nearby, each with its offset: `-1|to`."""
    keys = []
    for offset in _NEARBY_OFFSETS:
        token = verb + offset
        is_open_class = tree.tag(token).startswith(_OPEN_CLASS_TAGS)
        if not is_open_class or tree.labels[token].startswith("aux"):
            keys.append(f"{offset}|{tree.word(token)}")
    return keys


def tag_pairs(tree: Tree, verb: int) -> list[str]:
    """The two tags before the verb and the two after it: `before|VBD TO`."""
    return [
        f"before|{tree.tag(verb - 2)} {tree.tag(verb - 1)}",
        f"after|{tree.tag(verb + 1)} {tree.tag(verb + 2)}",
    ]


def links(tree: Tree, verb: int) -> list[str]:
    """The verb's relation, the word that it depends on, and the verbs of its clauses.

    For `stir` in `began to stir`, these are `as xcomp|` and `xcomp of|begin`.
    """
    relation = tree.labels[verb]
    head = tree.heads[verb]
    keys = [f"as {relation}|"]
    if head != verb and relation != "conj":
        keys.append(f"{relation} of|{tree.lemmas[head].lower()}")
    for child in tree.children(verb, *_CLAUSE_RELATIONS):
        if tree.tags[child].startswith("VB"):
            keys.append(f"with {tree.labels[child]}|{tree.lemmas[child].lower()}")
    return keys
