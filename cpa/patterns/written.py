"""A pattern as it was written: a tree of brackets, with bracket slips mended and reported."""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import cache
from unicodedata import normalize

from lark import Lark, Token, Tree

from cpa.patterns.retyping import enclosing, retyped
from cpa.semantics.words.lists import is_preposition
from cpa.support import limits
from cpa.support.errors import CpaError
from cpa.support.resources import resource

# For the editor alone, as in `[comment: is [[Food]] too narrow?]`.
REMARK = re.compile(
    r"\s?\[\s*(?:comment|note|remark|to ?do)\s*:(?:[^\[\]]|\[\[[^\[\]]*\]\]|\[[^\[\]]*\])*\]", re.I
)
_FULL_WIDTH = re.compile("[\uff01-\uff5e]")  # as East Asian keyboards type brackets
_CLOSERS = {"[": "]", "(": ")", "{": "}"}
_CLOSER_TYPES = {"]": "CLOSE_SQUARE", ")": "CLOSE_ROUND", "}": "CLOSE_CURLY"}
SEPARATORS = ("BAR", "CARET", "COMMA")


def without_remarks(text: str) -> str:
    """A pattern or an implicature as others may read it."""
    return REMARK.sub("", text).strip()


@dataclass(frozen=True, slots=True)
class Node:
    """A token, or a group (`square`, `round`, `curly`) and its children."""

    kind: str
    text: str
    start: int
    end: int
    children: tuple[Node, ...] = ()

    @property
    def is_group(self) -> bool:
        return self.kind in ("square", "round", "curly")

    @property
    def is_double(self) -> bool:
        return self.kind == "square" and [child.kind for child in self.children] == ["square"]

    def __str__(self) -> str:
        if not self.is_group:
            return self.text
        return self.text + spelled(self.children) + _CLOSERS[self.text]


def spelled(nodes: Sequence[Node]) -> str:
    return " ".join(map(str, nodes)).replace(" ,", ",").replace(" ;", ";").replace(" 's", "'s")


@dataclass(slots=True)
class Slips:
    found: dict[int, tuple[str, str, bool]] = field(default_factory=dict)
    respelt: dict[tuple[int, int], str] = field(default_factory=dict)  # what a span is read as

    def add(self, offset: int, code: str, message: str, warning: bool = False) -> None:
        self.found.setdefault(offset, (code, message, warning))


@cache
def _grammar() -> Lark:
    source = resource("grammars", "notation.lark").read_text(encoding="utf-8")
    return Lark(source, parser="lalr", lexer="basic")


def tokens_of(text: str) -> list[Token]:
    if len(text) > limits.PATTERN_CHARACTERS:
        problem = f"the pattern is longer than {limits.PATTERN_CHARACTERS:,} characters"
        raise CpaError(problem, "Split it, or replace a long lexical set by a type.")
    narrow = _FULL_WIDTH.sub(lambda sign: normalize("NFKC", sign[0]), text)
    narrow = REMARK.sub(lambda remark: " " * len(remark[0]), narrow)
    # Lark.lex would build a new lexer at every call.
    return retyped(list(_grammar().parse_interactive(narrow).lexer_thread.lex(None)))


def read_written(text: str, is_verb: Callable[[str], bool], slips: Slips) -> list[Node]:
    """The top-level nodes of `text`. `is_verb` finds the verb, where any open bracket must end."""
    tokens = _with_verb_in_lower_case(tokens_of(text), is_verb)
    trial = Slips()
    nodes = _tree(_balanced(tokens, trial))
    if any(node.kind == "WORD" and is_verb(node.text) for node in nodes) and not trial.found:
        return nodes
    verb = _verb_position(tokens, is_verb)
    return _tree(_balanced(tokens[:verb], slips) + _balanced(tokens[verb:], slips))


def _with_verb_in_lower_case(tokens: list[Token], is_verb: Callable[[str], bool]) -> list[Token]:
    """`Wind` is the verb only if no `wind` is: it may be a type."""
    free = [
        at
        for at, around in enumerate(enclosing(tokens))
        if not around and is_verb(tokens[at].lower())
    ]
    if free and not any(tokens[at].islower() for at in free):
        at = next((at for at in free if at), free[0])
        tokens[at] = tokens[at].update(value=tokens[at].lower())
    return tokens


def _verb_position(tokens: list[Token], is_verb: Callable[[str], bool]) -> int:
    """Where the verb and its auxiliaries begin, judged without trusting the brackets."""
    for at, token in enumerate(tokens):
        if token.type == "WORD" and is_verb(token):
            while at and (tokens[at - 1].islower() or tokens[at - 1] == "|"):
                if tokens[at - 1].type == "FLAG":
                    break
                at -= 1
            if not at or tokens[at - 1] not in _CLOSERS:
                return at
    return 0


def _balanced(tokens: list[Token], slips: Slips) -> list[Token]:
    """`tokens` with surplus closing brackets dropped and missing ones supplied."""
    kept: list[Token] = []
    opened: list[int] = []

    def supply_closer() -> None:
        at = opened.pop()
        opener = kept[at]
        closer = _CLOSERS[opener]
        if not (opened and opened[-1] == at - 1 and kept[at - 1] == opener):
            slips.add(opener.start_pos or 0, "missing-bracket", f"'{opener}' is never closed")
        end = at + 1 + _likely_end(kept[at + 1 :], opener)
        kept.insert(end, Token.new_borrow_pos(_CLOSER_TYPES[closer], closer, kept[end - 1]))

    for position, token in enumerate(tokens):
        if token.type.startswith("OPEN"):
            opened.append(len(kept))
            if len(opened) > limits.PATTERN_NESTING:
                problem = f"brackets are nested more than {limits.PATTERN_NESTING} deep"
                raise CpaError(problem, "Close each slot before the next one.")
        elif token.type.startswith("CLOSE"):
            if not any(_CLOSERS[kept[at]] == token for at in opened) or (
                _CLOSERS[kept[opened[-1]]] != token
                and _closed_later(kept[opened[-1]], tokens[position + 1 :])
            ):
                if not (position and tokens[position - 1].start_pos in slips.found):
                    slips.add(token.start_pos or 0, "surplus-bracket", f"'{token}' closes nothing")
                continue
            while _CLOSERS[kept[opened[-1]]] != token:
                supply_closer()
            opened.pop()
        kept.append(token)
    while opened:
        supply_closer()
    return kept


def _closed_later(opener: Token, rest: list[Token]) -> bool:
    depth = 1
    for token in rest:
        depth += (token == opener) - (token == _CLOSERS[opener])
        if not depth:
            return True
    return False


def _likely_end(content: list[Token], opener: Token) -> int:
    """How much of the balanced `content` after an unclosed bracket belongs inside it."""
    depth, complete = 0, False
    for at, token in enumerate(content):
        if depth == 0 and at and complete:
            before = content[at - 1]
            starts_slot = token.type.startswith("OPEN") or token.type == "FLAG" or (
                token.type == "WORD" and (before.type.startswith("CLOSE") or token.startswith("Adv"))
            )  # fmt: skip
            lexical_set = token == "{" and before.type == "WORD" and opener == "["
            if starts_slot and not lexical_set:
                return at
        depth += token.type.startswith("OPEN") - token.type.startswith("CLOSE")
        if token.type == "WORD":
            complete = not is_preposition(token) and token not in ("POSS", "REFLDET", "the", "a")
        elif depth == 0 and token.type in (*SEPARATORS, "EQUALS", "GENITIVE"):
            complete = False
    return len(content)


def _tree(tokens: list[Token]) -> list[Node]:
    parser = _grammar().parse_interactive()
    for token in tokens:
        parser.feed_token(token)
    return [_node(child) for child in parser.feed_eof().children]


def _node(item: Tree[Token] | Token) -> Node:
    if isinstance(item, Token):
        return Node(item.type, str(item).replace("’", "'"), item.start_pos or 0, item.end_pos or 0)
    opener, *children, closer = map(_node, item.children)
    return Node(str(item.data), opener.text, opener.start, closer.end, tuple(children))
