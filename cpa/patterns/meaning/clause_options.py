"""Reading a clause with what a pattern says about it: its negation, its subject or its verbs."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from cpa.patterns.meaning.clauses import (
    holds_clause,
    is_to_be,
    named_clause,
    negation_in,
    starts_with_infinitive,
)
from cpa.patterns.meaning.prepositions import is_lone_word, with_markers
from cpa.patterns.meaning.unread import is_notation
from cpa.patterns.model import Function, Option
from cpa.patterns.written.tokens import SEPARATORS
from cpa.patterns.written.tree import Node, split_nodes, text_of
from cpa.semantics.words.verbs import verb_lemma

if TYPE_CHECKING:
    from cpa.patterns.meaning.options import OptionReader

_BE = Node(kind="WORD", text="be", start=0, end=0)
_INFINITIVE = Option(Function.CLAUSE, clause="infinitive")
_CLAUSES_WITH_VERBS = ("infinitive", "ing", "bare")  # the kinds that may list their verbs
_LONGEST_CLAUSE_NAME = 3  # nodes, as in `to do sth`


def read_clause(nodes: Sequence[Node], reader: OptionReader) -> list[Option]:
    """The options of a clause with any negation, subject or verbs; none if it is no clause."""
    if clause := named_clause(nodes):
        return [clause]
    if len(nodes) < 2:
        return []
    if negations := [marker for marker in map(negation_in, nodes) if marker]:
        rest = [node for node in nodes if not negation_in(node)]
        clauses = read_clause(rest, reader)
        if not clauses and len(rest) == 1 and holds_clause(rest):
            clauses = reader.read_group(rest[0])
        return with_markers(negations[:1], clauses)
    if starts_with_infinitive(nodes):
        return _read_verbs(_INFINITIVE, nodes[1:], reader)
    if is_to_be(nodes[0]):
        to_be = _read_verbs(_INFINITIVE, [_BE, *nodes[1:]], reader)
        return to_be + reader.read_phrase(nodes[1:]) if nodes[0].is_optional else to_be
    for length in range(min(_LONGEST_CLAUSE_NAME, len(nodes) - 1), 0, -1):
        first = named_clause(nodes[:length])
        if first and first.clause in _CLAUSES_WITH_VERBS and _lists_words(nodes[length]):
            return _read_verbs(first, nodes[length:], reader)
        if _first_word(nodes[0]) == "for" and named_clause(nodes[-length:]) == _INFINITIVE:
            return _read_for_clause(nodes[:-length], reader)
    return []


def _read_verbs(clause: Option, nodes: Sequence[Node], reader: OptionReader) -> list[Option]:
    """A clause with the verbs that the first node lists. Their own slots cannot be kept."""
    first, *rest = nodes
    items = [[first]]
    if first.is_group:
        items = [item for item in split_nodes(first.children, *SEPARATORS, "DOTS") if item]
    rest = [node for item in items for node in item[1:]] + rest
    verbs = [item[0].text for item in items]
    if clause.clause == "ing":
        verbs = [verb_lemma(verb) if verb.endswith("ing") else verb for verb in verbs]
    is_any_complement = verbs == ["be"] and text_of(rest).strip("[{}]") in ("ADJ", "Anything")
    if rest and not is_any_complement:
        message = f"only the verb of this clause is matched; leave out '{text_of(rest)}'"
        reader.slips.add(rest[0].start, "partly-read", message, warning=True)
    is_open = any(child.kind == "DOTS" for child in first.children)
    return [replace(clause, words=tuple(verbs), open=is_open)]


def _read_for_clause(phrase: Sequence[Node], reader: OptionReader) -> list[Option]:
    """The options of an infinitive after `for [[Human]]`: one for each type of its subject."""
    subjects = [option for option in reader.read_phrase(phrase) if not is_lone_word(option)]
    if any(option.words or option.role or option.clause for option in subjects):
        message = "only the type of this clause's subject is matched; give it a type alone"
        reader.slips.add(phrase[-1].start, "partly-read", message, warning=True)
    clause = replace(_INFINITIVE, clause="for")
    clauses = [replace(clause, type=option.type, index=option.index) for option in subjects]
    clauses = clauses or [clause]
    return [*clauses, _INFINITIVE] if phrase[0].is_optional else clauses


def _first_word(node: Node) -> str:
    return _first_word(node.children[0]) if node.children else node.text


def _lists_words(node: Node) -> bool:
    """Whether a node is a word in lower case, or a set of such words."""
    words = [child for child in node.children or [node] if child.is_word or child.is_group]
    return bool(words) and all(word.text.islower() and not is_notation(word) for word in words)
