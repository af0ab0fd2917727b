"""The notation's own words: markers, function words, and the names of adverbials."""

from __future__ import annotations

import re
from collections.abc import Sequence

from cpa.patterns.written.tree import Node, text_of
from cpa.semantics.words.lists import is_preposition, word_list

MARKERS = frozenset({"POSS", "REFLDET", "MOD", "ADJ", "NEG", "NUMBER", "DET"})
_ADVERBIAL = re.compile(r"Adv(?:erbial|l)?\s*(?P<kind>[A-Z]\w*)?|ADV")
_BRACKET_OR_SPACE = re.compile(r"[\[\](){}\s]")


def is_marker(word: str) -> bool:
    """Whether a word says what stands before the noun after it, as `POSS` and `the` do."""
    return word in MARKERS or word in word_list("determiners", "possessives")


def is_determiner(marker: str) -> bool:
    """Whether a marker is a determiner or a possessive, so that a noun must follow it."""
    words = marker.strip("()").split("|")
    if words[0] in ("POSS", "REFLDET", "DET") or words[-1].endswith("'s"):
        return True
    return words[0] in word_list("determiners", "possessives")


def marker_in(node: Node) -> str:
    """The marker that a word or a group spells, such as `a|the` or `(ADJ)`; or an empty string."""
    if node.children and node.children[-1].kind == "GENITIVE":
        marker = possessor(node.children[:-1])
    else:
        marker = _BRACKET_OR_SPACE.sub("", str(node))
        if not all(map(is_marker, marker.split("|"))):
            return ""
    return f"({marker})" if node.is_optional else marker


def possessor(nodes: Sequence[Node]) -> str:
    """The marker for what stands before `'s`: `[[Human]]'s`, or `{devil}'s`."""
    owner = re.sub(r"[\[\]]", "", text_of(nodes))
    return f"{owner}'s" if owner.startswith("{") else f"[[{owner}]]'s"


def is_particle(word: str) -> bool:
    """Whether a word can be a particle. Most such words can be prepositions too."""
    return word in word_list("particles")


def is_function_word(word: str) -> bool:
    """Whether a word is a preposition or a particle."""
    return is_preposition(word) or is_particle(word)


def is_and(node: Node) -> bool:
    """Whether a node is the `and` that joins two types."""
    return (node.children[0] if len(node.children) == 1 else node).text in ("and", "AND", "&")


def adverbial_kind(nodes: Sequence[Node]) -> str:
    """The kind of adverbial that the nodes name, such as `Time` or `Any`; or an empty string."""
    match = _ADVERBIAL.fullmatch(text_of(nodes).replace("[", "").replace("]", "").strip())
    if not match:
        return ""
    return match["kind"] or "Any"
