"""The guard against notation that is not understood, and would pass for a word or a name."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from itertools import zip_longest

from cpa.patterns.meaning.clauses import named_clause
from cpa.patterns.meaning.keywords import MARKERS, adverbial_kind, is_and
from cpa.patterns.slips import Slips
from cpa.patterns.written.tree import Node
from cpa.semantics.words.lists import is_preposition, word_list
from cpa.semantics.words.nouns import noun_bases

_PART_OF_NOTATION = re.compile(r"[-+/](INF|CL|CLAUSE|ING|PRON)\b|\+|^(V|ADV|WH)-|-clause$")
_CAPITALS = re.compile(r"[A-Z]{2,}(-[A-Z]+)*")


def without_unread_notation(nodes: Sequence[Node], slips: Slips) -> list[Node]:
    """The nodes of a noun phrase, less any that are notation. The first of those is reported."""
    unread = [node for node in nodes if is_notation(node)]
    if unread:
        node = unread[0]
        message = f"'{node}' cannot be read here, and is ignored; {_advice(node)}"
        slips.add(node.start, "unread-notation", message)
    return [node for node in nodes if node not in unread]


def is_notation(node: Node) -> bool:
    """Whether a node names a clause, an adverbial, a marker or a grammatical category."""
    if node.is_group:
        return bool(named_clause([node])) or _holds_only_notation(node)
    word = node.text
    if word.islower() and word.isalpha():
        return False
    if word in MARKERS or word in word_list("grammatical_labels"):
        return word != "NUMBER"  # which is a type too
    return bool(_PART_OF_NOTATION.search(word) or named_clause([node]) or adverbial_kind([node]))


def _holds_only_notation(group: Node) -> bool:
    contents = [child for child in group.children if child.is_word or child.is_group]
    return bool(contents) and all(map(is_notation, contents))


def _advice(node: Node) -> str:
    word = str(node).strip("[](){}")
    if word == "A":
        return "write [Adv] for an adverbial, or [ADJ] for an adjective"
    if word in ("PP", "PREP"):
        return "name the preposition, as in {with [[Anything]]}, or write [Adv]"
    if word == "PLURAL":
        return "write it as a role, as in [[Human = Plural]]"
    if word in ("NEG", "NOT"):
        return "put it straight before the verb, a clause or a noun"
    if word in MARKERS and word != "ADJ":
        return f"put it at the start of a noun phrase, as in [{word} {{hand}}]"
    if named_clause([node]) or adverbial_kind([node]) or word == "ADJ":
        return "give it a slot of its own, or put '|' before it"
    return "write a type, a lexical set, or a clause such as THAT-CL, WH-CL, TO+INF or ING"


def report_doubtful_item(nodes: Sequence[Node], slips: Slips) -> None:
    """Report what no line is likely to have in an item of a lexical set: brackets, or capitals."""
    for node, following in zip_longest(nodes, nodes[1:]):
        if following and _parts_two_slots(node, following, nodes[0]):
            message = "this is read as one item of a lexical set; give each phrase its own brackets"
            slips.add(node.start, "unread-notation", message)
        elif node.is_group and not _is_type_in_item(node):
            message = f"'{node}' is taken letter for letter inside an item; list each wording"
            slips.add(node.start, "unread-notation", f"{message} in full, with '|' between them")
        elif _CAPITALS.fullmatch(node.text) and not noun_bases(node.text):
            message = f"'{node}' is no notation that is known, so it is read as a word"
            message += "; if it is one, write it in lower case"
            slips.add(node.start, "unread-notation", message, warning=True)


def _parts_two_slots(node: Node, following: Node, first: Node) -> bool:
    """Whether an item goes on like `[[Food]] into the pan`, or starts like `and [[Human 2]]`."""
    if node is first and is_and(node):
        return _is_type_in_item(following)
    return _is_type_in_item(node) and following.text != "of" and is_preposition(following.text)


def _is_type_in_item(group: Node) -> bool:
    """Whether a group is like the `[[Food]]` of `{slice of [[Food]]}`."""
    return group.kind == "square" and str(group).lstrip("[")[:1].isupper()


def report_notation_in_role(role: Sequence[Node], slips: Slips) -> None:
    """Report a clause or the like that a role has run on over, as in `[Human = Cook | THAT-CL]`."""
    for node in _words_in(role):
        if node.text == "NOT":
            message = "a role cannot rule anything out; list the types that are allowed"
            slips.add(node.start, "unread-notation", message)
        elif not node.text.islower() and (named_clause([node]) or adverbial_kind([node])):
            message = f"'{node}' is read as part of the role; end the role with '^' before it"
            slips.add(node.start, "unread-notation", message)


def _words_in(nodes: Sequence[Node]) -> Iterator[Node]:
    for node in nodes:
        if node.is_word:
            yield node
        yield from _words_in(node.children)
