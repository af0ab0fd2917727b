"""Patterns as people retype them: the tokens are put into the notation's own spelling."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from difflib import get_close_matches

from lark import Token

from cpa.semantics.words.lists import is_preposition, type_key, type_keys, word_list

ADVERBIAL_KINDS = ("Direction", "Location", "Time", "Manner")
_KINDS = {kind.lower(): kind for kind in ADVERBIAL_KINDS} | {
    "dir": "Direction", "directional": "Direction", "loc": "Location", "locative": "Location",
    "place": "Location", "temporal": "Time",
}  # fmt: skip
_ADVERBIAL = re.compile(r"adv(?:erbial|erb|l)?[-_/.]?([a-z]*)", re.I)
_FLAG = re.compile(
    r"phrasal([ _-]verb)?|pv|idiom|passive|reciprocity|see comment|no[ _-]?(obj(ect)?|adv(l|erbial)?)"
)
_CAPITALS = {"refldet", "poss", "ing", "inf"}
_CAPITALS_OUTSIDE_SETS = {"adj", "mod", "neg", "quote", "clause", "cl"}
_CLOSE_SPELLING = 0.8
_PLACEHOLDERS = {"sb": "Human", "smb": "Human", "sth": "Anything", "smth": "Anything"}


def retyped(tokens: Sequence[Token]) -> list[Token]:
    return _with_adverbials(_with_usual_case(list(_with_flags(list(_without_shorthand(tokens))))))


def enclosing(tokens: Sequence[Token]) -> list[str]:
    """For each token, the brackets that are open round it."""
    found, opened = [], ""
    for token in tokens:
        opened = opened[:-1] if token.type.startswith("CLOSE") else opened
        found.append(opened)
        opened += token * token.type.startswith("OPEN")
    return found


def _without_shorthand(tokens: Sequence[Token]) -> Iterator[Token]:
    """What is carried over from dictionaries and prose: `sb`, `on/over`, `+`, `or`, a full stop."""
    around = enclosing(tokens)
    for at, token in enumerate(tokens):
        between = tokens[at - 1].type + tokens[at + 1].type if 0 < at < len(tokens) - 1 else ""
        parts = token.lower().split("/") if token.type == "WORD" else []
        if not around[at] and (token == "+" or (token == "." and at == len(tokens) - 1)):
            continue
        if token == "or" and (re.match(r"CLOSE\w+OPEN", between) or around[at].endswith("[[")):
            yield token.update("BAR", "|")
        elif parts and all(part in _PLACEHOLDERS for part in parts):
            names = _alternatives(token, [_PLACEHOLDERS[part] for part in parts])
            is_bracketed = around[at].endswith("[")
            yield from names if is_bracketed else _inside(token, "SQUARE", "[]", names)
        elif len(parts) > 1 and all(map(_is_small_word, parts)):
            words = _alternatives(token, parts)
            yield from words if around[at].endswith("{") else _inside(token, "CURLY", "{}", words)
        else:
            yield token


def _alternatives(token: Token, words: Sequence[str]) -> list[Token]:
    bar = token.update("BAR", "|")
    return [each for word in words for each in (bar, token.update(value=word))][1:]


def _inside(token: Token, kind: str, pair: str, tokens: Sequence[Token]) -> list[Token]:
    return [token.update(f"OPEN_{kind}", pair[0]), *tokens, token.update(f"CLOSE_{kind}", pair[1])]


def _with_flags(tokens: Sequence[Token]) -> Iterator[Token]:
    """A flag's name is a flag where it stands free, or fills a pair of brackets."""
    around, at = enclosing(tokens), 0
    while at < len(tokens):
        token, end = tokens[at], _flag_end(tokens, around, at)
        if end:
            name = " ".join(t for t in tokens[at:end] if t.type in ("WORD", "FLAG"))
            yield token.update("FLAG", f"[{name}]")
            at = end + (tokens[end : end + 1] in ([":"], [","], ["."], [";"]))
            continue
        is_member = token.type == "FLAG" and token.isalpha() and around[at].endswith("{")
        yield token.update("WORD", str(token)) if is_member else token
        at += 1


def _flag_end(tokens: Sequence[Token], around: Sequence[str], at: int) -> int:
    is_group = tokens[at].type.startswith("OPEN")
    if around[at] and not (around[at] == "[" == tokens[at]):
        return 0
    for length in (2, 1):
        end = at + is_group + length
        words = tokens[at + is_group : end]
        name = " ".join(words).lower()
        if len(words) < length or not _FLAG.fullmatch(name):
            continue
        if not is_group:
            return 0 if tokens[end : end + 1] == ["]"] else end
        # After the verb, `{passive}` is an adjective and `[[Idiom]]` a type.
        could_be_word = name in ("passive", "idiom", "reciprocity") and (
            tokens[at] == "{" or around[at]
        )
        if not could_be_word and end < len(tokens) and tokens[end].type.startswith("CLOSE"):
            return end + 1
    return 0


def _with_usual_case(tokens: list[Token]) -> list[Token]:
    around, found = enclosing(tokens), list(tokens)
    has_lower_case = any(token.type == "WORD" and token != token.upper() for token in tokens)
    role_depth = None
    for at, token in enumerate(tokens):
        if role_depth is not None and (len(around[at]) < role_depth or token == "^"):
            role_depth = None
        if token == "=" and role_depth is None:
            role_depth = len(around[at])
        in_set = around[at].endswith("{")
        if token.type != "WORD" or (role_depth is not None and not in_set):
            continue
        lower, before = token.lower(), found[at - 1] if at else None
        is_type = around[at].endswith("[[") and _is_double(tokens, around, at)
        follows_name = (
            before is not None
            and before.type == "WORD"
            and not before.islower()
            and bool(around[at])
        )
        if lower in _CAPITALS or (
            lower in _CAPITALS_OUTSIDE_SETS and not in_set and token.islower()
        ):
            word = token.upper()
        elif is_type:
            is_first = before is None or before.type != "WORD"
            is_unknown = is_first and token.islower() and not _is_small_word(lower)
            word = token.capitalize() if is_unknown and not _starts_type(lower) else str(token)
        elif _is_small_word(lower) and not follows_name and type_key(lower) not in type_keys():
            names = (
                in_set
                and lower in word_list("articles")
                and tokens[at + 1 :][:1]
                and tokens[at + 1].istitle()
            )
            word = str(token) if names else lower
        elif (
            in_set
            and not has_lower_case
            and token.isalpha()
            and lower not in _CAPITALS_OUTSIDE_SETS
        ):
            word = lower
        else:
            continue
        found[at] = token.update(value=word)
    return found


def _is_double(tokens: Sequence[Token], around: Sequence[str], at: int) -> bool:
    """Whether the brackets round a token are `[[ ]]`, and not two single pairs."""
    depth = len(around[at])
    start = next(n for n in range(at, -1, -1) if len(around[n]) < depth)
    end = next((n for n in range(at, len(tokens)) if len(around[n]) < depth), len(tokens))
    return tokens[start - 1] == "[" and list(tokens[end + 1 : end + 2]) == ["]"]


def _starts_type(word: str) -> bool:
    return any(key.startswith(word) for key in type_keys())


def _is_small_word(word: str) -> bool:
    return (
        is_preposition(word) or word in word_list("particles") or word in ("a", "an", "the", "be")
    )


def _with_adverbials(tokens: list[Token]) -> list[Token]:
    """`adv [direction]`, `ADV-DIR` and `Adverbial: direction` are all `AdvDirection`."""
    found: list[Token] = []
    while tokens:
        token, *tokens = tokens
        written = _ADVERBIAL.fullmatch(token) if token.type == "WORD" else None
        if written and written[1] and (kind := _kind(written[1])):
            token = token.update(value=f"Adv{kind}")
        elif written and not written[1]:
            token = token.update(value="Adv")
            rest = tokens[1:] if tokens[:1] in ([":"], ["."], ["-"], ["="]) else tokens
            if rest and rest[0].type == "WORD" and (kind := _kind(rest[0])):
                token, tokens = token.update(value=f"Adv{kind}"), rest[1:]
                token.end_pos = rest[0].end_pos
            elif kinds := _bracketed_kinds(rest):
                inside = (
                    t.update(value=f"Adv{_kind(t)}") if t.type == "WORD" else t for t in kinds
                )
                opener, closer = token.update("OPEN_SQUARE", "["), rest[len(kinds) + 1]
                found += [opener, *inside]
                token, tokens = closer.update("CLOSE_SQUARE", "]"), rest[len(kinds) + 2 :]
                if found[-len(kinds) - 2 : -len(kinds) - 1] == ["["] and tokens[:1] == ["]"]:
                    del found[-len(kinds) - 1], tokens[0]  # `[[ ]]` would make it a type
        found.append(token)
    return found


def _bracketed_kinds(tokens: list[Token]) -> list[Token]:
    """What stands between the brackets that come first, if that is only kinds of adverbial."""
    end = next((at for at, token in enumerate(tokens) if token.type.startswith("CLOSE")), 0)
    inside = tokens[1:end] if end and tokens[0] + tokens[end] in ("[]", "()") else []
    return inside if all(t.type in ("BAR", "COMMA") or _kind(t) for t in inside) else []


def _kind(word: str) -> str:
    close = get_close_matches(word.lower(), _KINDS, n=1, cutoff=_CLOSE_SPELLING)
    return _KINDS[close[0]] if close else ""
