"""The ways in which a pattern names a clause, and the words that may open one."""

from __future__ import annotations

import re
from collections.abc import Sequence
from functools import lru_cache

from cpa.patterns.model import Function, Option
from cpa.patterns.written.tree import Node, text_of
from cpa.semantics.words.lists import word_list
from cpa.semantics.words.nouns import noun_table
from cpa.semantics.words.verbs import is_verb

_CLAUSE = r"(cl|clause)"
_INFINITIVE = r"to[-+/]?(inf|infinitive|v)v?"
_PARTICIPLE = r"(v?-?e[dn]|past[-_]?part(iciple)?|participle)"
# How each kind of clause may be written, in lower case and without spaces, `[ ]` or `{ }`.
_SPELLINGS = {
    "that": rf"(that|\(that\))[-+]?{_CLAUSE}|that-s",
    "wh": rf"wh[-+]?{_CLAUSE}?",
    "wh-infinitive": rf"wh[-+]?(inf|{_INFINITIVE})",
    "as-if": rf"(as-?(if|though)\|?)+(that)?[-+]?{_CLAUSE}",
    "quote": r"quote|directspeech",
    "infinitive": rf"{_INFINITIVE}|infinitive|inf-cl|todo(any|some)thing",
    "for": rf"for[-+]?{_INFINITIVE}",
    "ing": r"v?-?ing|ing-?(cl|clause|v|form)|gerund|doing(any|some)thing",
    "bare": r"(bare-?)?infv?|v",
    "participle": _PARTICIPLE,
    "any": _CLAUSE,
}
_PASSIVE_SPELLINGS = {"infinitive": rf"to(/inf)?be{_PARTICIPLE}", "ing": rf"being{_PARTICIPLE}"}
# A clause's name has capitals or a joining sign: `{quote}` is a noun, and `[Clause]` a type.
_SIGN_OF_CLAUSE = re.compile(r"[A-Z]{2}|(^|to)V$|[-+/]|^todo|^doing")
_WH_WORDS_FIRST = re.compile(rf"(?P<words>[a-z|.]+?)[-+]?((wh-?)?{_CLAUSE}|(?P<to>{_INFINITIVE}))")
_SPACE_OR_BRACKET = re.compile(r"[\s\[\]{}]")


def named_clause(nodes: Sequence[Node]) -> Option | None:
    """The clause that the nodes name, such as `THAT-CL` or `{what | how} TO+INF`, if they do."""
    written = _SPACE_OR_BRACKET.sub("", text_of(nodes))
    return _clause_spelt(written.lower()) if _SIGN_OF_CLAUSE.search(written) else None


@lru_cache(maxsize=4096)
def _clause_spelt(written: str) -> Option | None:
    for kind, spellings in _SPELLINGS.items():
        if re.fullmatch(spellings, written):
            return Option(Function.CLAUSE, clause=kind)
    for kind, spellings in _PASSIVE_SPELLINGS.items():
        if re.fullmatch(spellings, written):
            return Option(Function.CLAUSE, clause=kind, role="PASSIVE")

    match = _WH_WORDS_FIRST.fullmatch(written)
    if not match:
        return None
    words = tuple(re.findall("[a-z]+", match["words"]))
    if not words or not all(map(_is_wh_word, words)):
        return None
    kind = "wh-infinitive" if match["to"] else "wh"
    # Dots allow any wh-word, as no list at all does.
    return Option(Function.CLAUSE, clause=kind, words=() if "." in written else words)


def _is_wh_word(word: str) -> bool:
    return word in word_list("wh_pronouns", "wh_adverbs", "question_conjunctions")


def with_clause_shared(alternatives: Sequence[list[Node]]) -> list[list[Node]]:
    """The alternatives with a clause after each opening word, for `whether | if [CLAUSE]`."""
    shared = list(alternatives)
    clause: list[Node] = []
    for position in reversed(range(len(shared))):
        nodes = shared[position]
        openers = [place for place, node in enumerate(nodes) if _opens_clause(node)]
        if not openers:
            clause = []
        elif rest := nodes[openers[-1] + 1 :]:
            clause = rest if named_clause(rest) else []
        else:
            shared[position] = nodes + clause
    return shared


def ends_in_opener(nodes: Sequence[Node]) -> bool:
    """Whether a clause must follow these nodes, as it must `about whether`."""
    return _opens_clause(nodes[-1])


def _opens_clause(node: Node) -> bool:
    return _is_wh_word(node.text) or node.text in ("that", "though", "wh", "WH")


def negation_in(node: Node) -> str:
    """`NEG` for a word such as `not`, `(NEG)` if it is optional, and else an empty string."""
    word = node
    while len(word.children) == 1:
        word = word.children[0]
    if word.text not in ("NEG", "NOT") and word.text not in word_list("negations"):
        return ""
    return "(NEG)" if node.is_optional else "NEG"


def holds_clause(nodes: Sequence[Node]) -> bool:
    """Whether there is a clause among the nodes, whatever brackets it is in."""
    if starts_with_infinitive(nodes):
        return True
    return any(named_clause([node]) or holds_clause(node.children) for node in nodes)


def starts_with_infinitive(nodes: Sequence[Node]) -> bool:
    """Whether the nodes begin like `to find` or `to face the music`, and not like `to bed`."""
    if len(nodes) < 2 or nodes[0].text != "to":
        return False
    if nodes[1].kind == "curly":  # this is how a noun is written, so it must be able to be none
        words = [child.text for child in nodes[1].children if child.is_word or child.is_group]
        return bool(words) and all(is_verb(word) and word not in noun_table() for word in words)
    has_object = len(nodes) > 2 and nodes[2].text in word_list("articles")
    return is_plainly_verb(nodes[1].text) or (has_object and is_verb(nodes[1].text))


def is_to_be(node: Node) -> bool:
    """Whether a group holds only `to be`, so that the next node is its complement."""
    return str(node).strip("[](){}") == "to be"


def is_plainly_verb(word: str) -> bool:
    """Whether a word after `to` is a verb rather than a noun."""
    return word in word_list("verbs_after_to") or (is_verb(word) and word not in noun_table())
