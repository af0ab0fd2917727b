"""The tree of a pattern's words and brackets."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from dataclasses import dataclass

from lark import Token, Tree

from cpa.patterns.slips import Slips
from cpa.patterns.written.brackets import balance_brackets
from cpa.patterns.written.retyping import in_usual_spelling, with_verb_in_lower_case
from cpa.patterns.written.tokens import (
    CLOSING_BRACKET,
    grammar,
    is_opener,
    offset_of,
    text_at,
    tokenise,
)
from cpa.semantics.words.lists import word_list


@dataclass(frozen=True, slots=True)
class Node:
    """A token, or a group: a pair of brackets with what stands between them.

    Attributes:
        kind: Its name in the grammar: a terminal such as `WORD`, or `square`, `round` or `curly`.
        text: The token, or the group's opening bracket. `str` gives a whole group.
        start: Where it starts in the pattern's text.
        end: Where it ends.
        children: What a group holds.
    """

    kind: str
    text: str
    start: int
    end: int
    children: tuple[Node, ...] = ()

    @property
    def is_word(self) -> bool:
        """Whether it is a word or a number, as opposed to a sign, a flag or a group."""
        return self.kind == "WORD"

    @property
    def is_group(self) -> bool:
        """Whether it is a pair of brackets."""
        return self.kind in ("square", "round", "curly")

    @property
    def is_double(self) -> bool:
        """Whether it is a pair of double square brackets, as in `[[Human]]`."""
        return self.kind == "square" and [child.kind for child in self.children] == ["square"]

    @property
    def is_optional(self) -> bool:
        """Whether it is in round brackets, whatever other brackets surround those."""
        return self.kind == "round" or (len(self.children) == 1 and self.children[0].is_optional)

    def __str__(self) -> str:
        if not self.is_group:
            return self.text
        return self.text + text_of(self.children) + CLOSING_BRACKET[self.text]


def text_of(nodes: Sequence[Node]) -> str:
    """The nodes as text, with regular spacing."""
    text = " ".join(map(str, nodes))
    return text.replace(" ,", ",").replace(" ;", ";").replace(" 's", "'s")


def split_nodes(nodes: Sequence[Node], *kinds: str) -> list[list[Node]]:
    """The runs of nodes between those of the given kinds, as `str.split` would give them."""
    parts: list[list[Node]] = [[]]
    for node in nodes:
        if node.kind in kinds:
            parts.append([])
        else:
            parts[-1].append(node)
    return parts


def read_nodes(text: str, verb_forms: Collection[str], slips: Slips) -> list[Node]:
    """The top-level nodes of a pattern.

    No bracket reaches across the verb. So if the brackets need mending, or if they hide the verb,
    what stands before the verb is mended apart from the rest.
    """
    tokens = in_usual_spelling(tokenise(text))
    tokens = with_verb_in_lower_case(tokens, verb_forms)

    trial = Slips()
    nodes = _parse(balance_brackets(tokens, trial))
    shows_verb = any(node.is_word and node.text in verb_forms for node in nodes)
    if shows_verb and not trial.problems:
        return nodes

    verb_start = _verb_start(tokens, verb_forms)
    if not verb_start and trial.problems:
        verb_start = _verb_start_in_open_set(tokens, verb_forms)
    before = balance_brackets(tokens[:verb_start], slips)
    rest = balance_brackets(tokens[verb_start:], slips)
    return _parse(before + rest)


def _verb_start(tokens: Sequence[Token], verb_forms: Collection[str]) -> int:
    """Where the verb and its auxiliaries begin, judged without trusting the brackets; or 0."""
    for position, token in enumerate(tokens):
        if token.type != "WORD" or token not in verb_forms:
            continue
        start = position
        while start > 0 and _may_be_auxiliary(tokens[start - 1]):
            start -= 1
        # Straight after an opening bracket, as in `{a cut}`, the word is in a lexical set.
        if start == 0 or not is_opener(tokens[start - 1]):
            return start
    return 0


def _verb_start_in_open_set(tokens: Sequence[Token], verb_forms: Collection[str]) -> int:
    """Where the verb group begins after an unclosed subject, as in `{the past can cut`; or 0."""
    with_verb = word_list("auxiliaries", "modals", "negations") | {"|"}
    for position, token in enumerate(tokens):
        if token in verb_forms and text_at(tokens, position + 1) not in ("}", "|"):
            start = position
            while start > 0 and tokens[start - 1] in with_verb:
                start -= 1
            return start
    return 0


def _may_be_auxiliary(token: Token) -> bool:
    """Whether a token may be part of something like `can|might be`."""
    return token.type != "FLAG" and (token.islower() or token == "|")


def _parse(tokens: Sequence[Token]) -> list[Node]:
    """The nodes of tokens whose brackets are balanced."""
    parser = grammar().parse_interactive()
    for token in tokens:
        parser.feed_token(token)
    return [_as_node(child) for child in parser.feed_eof().children]


def _as_node(item: Tree[Token] | Token) -> Node:
    if isinstance(item, Token):
        text = str(item).replace("’", "'")
        return Node(kind=item.type, text=text, start=offset_of(item), end=item.end_pos or 0)
    opener, *children, closer = map(_as_node, item.children)
    return Node(
        kind=str(item.data),
        text=opener.text,
        start=opener.start,
        end=closer.end,
        children=tuple(children),
    )
