"""Cutting a pattern into tokens. A token's `type` is the name of its terminal in the grammar."""

from __future__ import annotations

import re
from collections.abc import Sequence
from functools import cache
from unicodedata import normalize

from lark import Lark, Token

from cpa.patterns.remarks import with_remarks_blanked
from cpa.support import limits
from cpa.support.errors import CpaError
from cpa.support.resources import resource

SEPARATORS = ("BAR", "CARET", "COMMA")  # the types of token that stand between alternatives
CLOSING_BRACKET = {"[": "]", "(": ")", "{": "}"}
_BRACKET_TYPES = {
    "[": "OPEN_SQUARE",
    "]": "CLOSE_SQUARE",
    "(": "OPEN_ROUND",
    ")": "CLOSE_ROUND",
    "{": "OPEN_CURLY",
    "}": "CLOSE_CURLY",
}
_FULL_WIDTH = re.compile("[\uff01-\uff5e]")  # as East Asian keyboards type brackets


@cache
def grammar() -> Lark:
    """The parser for `grammars/notation.lark`."""
    source = resource("grammars", "notation.lark").read_text(encoding="utf-8")
    return Lark(source, parser="lalr", lexer="basic")


def tokenise(text: str) -> list[Token]:
    """The tokens of a pattern, without its remarks.

    Raises:
        CpaError: The text is too long to be a pattern.
    """
    if len(text) > limits.PATTERN_CHARACTERS:
        problem = f"the pattern is longer than {limits.PATTERN_CHARACTERS:,} characters"
        raise CpaError(problem, "Split it, or replace a long lexical set by a type.")
    text = _FULL_WIDTH.sub(lambda sign: normalize("NFKC", sign[0]), text)
    text = with_remarks_blanked(text)
    # Lark.lex would build a new lexer at every call.
    return list(grammar().parse_interactive(text).lexer_thread.lex(None))


def is_opener(token: Token) -> bool:
    """Whether the token is an opening bracket of any kind."""
    return token.type.startswith("OPEN")


def is_closer(token: Token) -> bool:
    """Whether the token is a closing bracket of any kind."""
    return token.type.startswith("CLOSE")


def bracket_at(token: Token, bracket: str) -> Token:
    """A bracket that was not written, with the place in the text of a token that was."""
    return token.update(_BRACKET_TYPES[bracket], bracket)


def offset_of(token: Token) -> int:
    """Where the token starts in the text."""
    return token.start_pos or 0


def text_at(tokens: Sequence[Token], position: int) -> str:
    """The text of the token at a position, or an empty string if there is none."""
    return str(tokens[position]) if 0 <= position < len(tokens) else ""


def enclosing_brackets(tokens: Sequence[Token]) -> list[str]:
    """For each token, the brackets that are open round it, the outermost first.

    A bracket is not inside itself. In `([[Food]])`, `Food` has `([[` and the last token has none.
    """
    enclosing = []
    still_open = ""
    for token in tokens:
        if is_closer(token):
            still_open = still_open[:-1]
        enclosing.append(still_open)
        if is_opener(token):
            still_open += token
    return enclosing
