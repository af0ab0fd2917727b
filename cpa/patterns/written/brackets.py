"""Mending a pattern's brackets, so that one slip does not cost the whole pattern."""

from __future__ import annotations

from collections.abc import Sequence

from lark import Token

from cpa.patterns.slips import Slips
from cpa.patterns.written.tokens import (
    CLOSING_BRACKET,
    SEPARATORS,
    bracket_at,
    is_closer,
    is_opener,
    offset_of,
)
from cpa.semantics.words.lists import is_preposition, word_list
from cpa.support import limits
from cpa.support.errors import CpaError


def balance_brackets(tokens: Sequence[Token], slips: Slips) -> list[Token]:
    """The tokens with surplus closing brackets dropped and missing ones supplied.

    Raises:
        CpaError: The brackets are nested too deeply.
    """
    kept: list[Token] = []
    unclosed: list[int] = []  # positions in `kept`, the innermost last
    for position, token in enumerate(tokens):
        if is_opener(token):
            unclosed.append(len(kept))
            if len(unclosed) > limits.PATTERN_NESTING:
                problem = f"brackets are nested more than {limits.PATTERN_NESTING} deep"
                raise CpaError(problem, "Close each slot before the next one.")
        elif is_closer(token):
            openers = [kept[index] for index in unclosed]
            if _is_surplus(token, openers, tokens[position + 1 :]):
                # The two brackets of a surplus `]]` are one slip.
                if position == 0 or not slips.has_one_at(offset_of(tokens[position - 1])):
                    slips.add(offset_of(token), "surplus-bracket", f"'{token}' closes nothing")
                continue
            while CLOSING_BRACKET[kept[unclosed[-1]]] != token:
                _close_innermost(kept, unclosed, slips)
            unclosed.pop()
        kept.append(token)
    while unclosed:
        _close_innermost(kept, unclosed, slips)
    return kept


def _is_surplus(closer: Token, openers: Sequence[Token], rest: Sequence[Token]) -> bool:
    """Whether a closing bracket has no partner, or would cut short a group that is closed later."""
    wanted = [CLOSING_BRACKET[opener] for opener in openers]
    if closer not in wanted:
        return True
    return closer != wanted[-1] and _is_closed_in(rest, openers[-1])


def _is_closed_in(tokens: Sequence[Token], opener: Token) -> bool:
    """Whether these later tokens hold the partner of an opening bracket."""
    depth = 1
    for token in tokens:
        if token == opener:
            depth += 1
        elif token == CLOSING_BRACKET[opener]:
            depth -= 1
        if depth == 0:
            return True
    return False


def _close_innermost(kept: list[Token], unclosed: list[int], slips: Slips) -> None:
    """Take the last bracket off `unclosed`, and insert its partner where it most likely belongs."""
    position = unclosed.pop()
    opener = kept[position]
    # The two brackets of an unclosed `[[` are one slip, which is reported at the first.
    is_second_of_pair = position - 1 in unclosed and kept[position - 1] == opener
    if not is_second_of_pair:
        slips.add(offset_of(opener), "missing-bracket", f"'{opener}' is never closed")
    end = position + 1 + _likely_length(opener, kept[position + 1 :])
    kept.insert(end, bracket_at(kept[end - 1], CLOSING_BRACKET[opener]))


def _likely_length(opener: Token, following: Sequence[Token]) -> int:
    """How many of the tokens after an unclosed bracket belong inside it.

    It ends where it holds a whole phrase and something follows that starts a slot. The brackets
    of `following` are balanced.
    """
    depth = 0
    is_whole = False
    for position, token in enumerate(following):
        if depth == 0 and is_whole and _starts_slot(token, following[position - 1], opener):
            return position
        if is_opener(token):
            depth += 1
        elif is_closer(token):
            depth -= 1
        elif token.type == "WORD":
            is_whole = not _needs_noun(token)
        elif depth == 0 and token.type in (*SEPARATORS, "EQUALS", "GENITIVE"):
            is_whole = False
    return len(following)


def _starts_slot(token: Token, previous: Token, opener: Token) -> bool:
    """Whether a token seems to start a new slot, rather than go on with the one of `opener`."""
    if token == "{" and previous.type == "WORD" and opener == "[":
        return False  # a type's lexical set, as in `[Food {soup}`
    if token.type == "WORD":
        return is_closer(previous) or token.startswith("Adv")
    return is_opener(token) or token.type == "FLAG"


def _needs_noun(word: str) -> bool:
    """Whether a phrase cannot end with this word."""
    return is_preposition(word) or word in ("POSS", "REFLDET") or word in word_list("slot_articles")
