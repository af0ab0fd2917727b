"""Putting a pattern, as people retype it, into the notation's own spelling.

Each step takes tokens and gives tokens. A new token keeps the place of the one that it stands for,
so that a slip is still reported at the right column. Nothing here counts as a slip.
"""

from __future__ import annotations

import re
from collections.abc import Collection, Sequence
from difflib import get_close_matches

from lark import Token

from cpa.patterns.written.tokens import (
    CLOSING_BRACKET,
    bracket_at,
    enclosing_brackets,
    is_closer,
    is_opener,
    text_at,
)
from cpa.semantics.words.lists import is_preposition, type_key, type_keys, word_list, word_pairs

_FLAG_NAME = re.compile(
    r"phrasal([ _-]verb)?|pv|idiom|reciprocity|see comment|no[ _-]?(obj(ect)?|adv(l|erbial)?)"
    r"|((usually|often|mostly|always|only|never|no|not) )?(passive|imperative)"
    r"|(usually|often|mostly|always) negative"
)
_FLAGS_THAT_ARE_WORDS = ("passive", "imperative", "idiom", "reciprocity")
_KEYWORDS = {"refldet", "poss", "ing", "inf"}  # which the notation writes in capitals
_KEYWORDS_OUTSIDE_SETS = {"adj", "mod", "neg", "quote", "clause", "cl"}  # `{quote}` is a noun
_ADVERBIAL = re.compile(r"adv(?:erbial|erb|l)?[-_/.]?(?P<kind>[a-z]*)", re.IGNORECASE)
_CLOSE_SPELLING = 0.8  # the least similarity, by `difflib`, of a misspelt kind of adverbial


def in_usual_spelling(tokens: Sequence[Token]) -> list[Token]:
    """The tokens with their shorthand, flags, letter case and adverbials as the notation has them."""
    tokens = _without_shorthand(tokens)
    tokens = _with_usual_flags(tokens)
    tokens = _in_usual_case(tokens)
    return _with_usual_adverbials(tokens)


def with_verb_in_lower_case(tokens: Sequence[Token], verb_forms: Collection[str]) -> list[Token]:
    """The tokens with `Wind` put in lower case, unless there is a `wind`: then it may be a type."""
    respelt = list(tokens)
    enclosing = enclosing_brackets(tokens)
    verbs = [
        position
        for position, token in enumerate(tokens)
        if not enclosing[position] and token.lower() in verb_forms
    ]
    if not verbs or any(tokens[position].islower() for position in verbs):
        return respelt
    # Of two, one that opens the pattern is the subject.
    verb = verbs[1] if len(verbs) > 1 and verbs[0] == 0 else verbs[0]
    respelt[verb] = tokens[verb].update(value=tokens[verb].lower())
    return respelt


def _is_lower_case_word(word: str) -> bool:
    """Whether this is a word that the notation always writes in lower case, such as `into`."""
    return is_preposition(word) or word in word_list("particles", "lower_case_in_patterns")


# Shorthand


def _without_shorthand(tokens: Sequence[Token]) -> list[Token]:
    """Spell out what comes from dictionaries and prose: `sb`, `on/over`, `or`, `+`, a full stop."""
    respelt = []
    for position, enclosing in enumerate(enclosing_brackets(tokens)):
        token = tokens[position]
        is_full_stop = token == "." and position == len(tokens) - 1
        if not enclosing and (token == "+" or is_full_stop):
            continue
        if token == "-" and text_at(tokens, position - 1).lower() == "wh":
            continue
        if token.type == "FLAG" and token.startswith("passive") and enclosing.endswith("["):
            # The grammar takes the end of `[TO+INF = passive]` for a flag that has lost a bracket.
            respelt += [token.update("WORD", "passive"), bracket_at(token, "]")]
        elif token == "or" and (enclosing.endswith("[[") or _is_between_groups(tokens, position)):
            respelt.append(token.update("BAR", "|"))
        elif token.type == "WORD":
            respelt += _word_in_full(token, enclosing)
        else:
            respelt.append(token)
    return respelt


def _is_between_groups(tokens: Sequence[Token], position: int) -> bool:
    if position in (0, len(tokens) - 1):
        return False
    return is_closer(tokens[position - 1]) and is_opener(tokens[position + 1])


def _word_in_full(word: Token, enclosing: str) -> list[Token]:
    """`[Human | Anything]` for `sb/sth`, `{on | over}` for `on/over`, and any other word itself."""
    if keyword := dict(word_pairs("keyword_names")).get(word):
        return [word.update(value=keyword)]
    if type_name := dict(word_pairs("category_names")).get(word.rstrip("123")):
        index = word[len(word.rstrip("123")) :]
        return _as_alternatives(word, [type_name + index], "[", enclosing)
    parts = word.lower().split("/")
    placeholders = dict(word_pairs("placeholders"))
    if all(part in placeholders for part in parts):
        return _as_alternatives(word, [placeholders[part] for part in parts], "[", enclosing)
    if len(parts) > 1 and all(map(_is_lower_case_word, parts)):
        return _as_alternatives(word, parts, "{", enclosing)
    if len(parts) > 1 and set(parts) <= word_list("modals", "auxiliaries"):
        return _as_alternatives(word, parts, "{", enclosing)
    return [word]


def _as_alternatives(
    written: Token, words: Sequence[str], opener: str, enclosing: str
) -> list[Token]:
    """The words with bars between them, in brackets unless they stand in such brackets already."""
    tokens = [written.update(value=words[0])]
    for word in words[1:]:
        tokens += [written.update("BAR", "|"), written.update(value=word)]
    if enclosing.endswith(opener):
        return tokens
    return [bracket_at(written, opener), *tokens, bracket_at(written, CLOSING_BRACKET[opener])]


# Flags


def _with_usual_flags(tokens: Sequence[Token]) -> list[Token]:
    """Make one token of each flag whose name stands free, or fills a pair of brackets."""
    enclosing = enclosing_brackets(tokens)
    respelt = []
    position = 0
    while position < len(tokens):
        token = tokens[position]
        if flag := _flag_at(tokens, position, enclosing[position]):
            name = " ".join(part for part in flag if part.type in ("WORD", "FLAG"))
            respelt.append(token.update("FLAG", f"[{name}]"))
            position += len(flag)
            if text_at(tokens, position) in (":", ",", ".", ";"):
                position += 1
            continue
        # The grammar takes a bare `idiom` for a flag, but in a lexical set it is a word.
        if token.type == "FLAG" and token.isalpha() and enclosing[position].endswith("{"):
            token = token.update("WORD", str(token))
        respelt.append(token)
        position += 1
    return respelt


def _flag_at(tokens: Sequence[Token], start: int, enclosing: str) -> Sequence[Token]:
    """The tokens of the flag that starts here, with its brackets; none if no flag does."""
    first = tokens[start]
    is_inner_of_double = enclosing == "[" and first == "["
    if enclosing and not is_inner_of_double:
        return []
    name_start = start + 1 if is_opener(first) else start
    for name_end in (name_start + 2, name_start + 1):  # a name has two words or one
        name = " ".join(tokens[name_start:name_end]).lower()
        if name_end > len(tokens) or not _FLAG_NAME.fullmatch(name):
            continue
        if not is_opener(first):
            return [] if text_at(tokens, name_end) == "]" else tokens[start:name_end]
        if name in _FLAGS_THAT_ARE_WORDS and (first == "{" or is_inner_of_double):
            continue  # `{passive}` is an adjective, and `[[Idiom]]` a type
        if name_end < len(tokens) and is_closer(tokens[name_end]):
            return tokens[start : name_end + 1]
    return []


# Letter case


def _in_usual_case(tokens: Sequence[Token]) -> list[Token]:
    """Put keywords in capitals, and function words in lower case; give types a capital letter."""
    enclosing = enclosing_brackets(tokens)
    in_role = _in_role(tokens, enclosing)
    all_capitals = all(token == token.upper() for token in tokens if token.type == "WORD")
    respelt = list(tokens)
    for position, token in enumerate(tokens):
        in_set = enclosing[position].endswith("{")
        if token.type == "WORD" and (in_set or not in_role[position]):
            word = _word_in_usual_case(respelt, enclosing, position, all_capitals)
            respelt[position] = token.update(value=word)
    return respelt


def _in_role(tokens: Sequence[Token], enclosing: Sequence[str]) -> list[bool]:
    """For each token, whether it is in a role, which runs from `=` to a `^` or its group's end."""
    in_role = []
    role_depth = None
    for token, brackets in zip(tokens, enclosing, strict=True):
        if role_depth is not None and (len(brackets) < role_depth or token == "^"):
            role_depth = None
        if role_depth is None and token == "=":
            role_depth = len(brackets)
        in_role.append(role_depth is not None)
    return in_role


def _word_in_usual_case(
    tokens: Sequence[Token], enclosing: Sequence[str], position: int, all_capitals: bool
) -> str:
    """The usual spelling of one word. `all_capitals` says that the whole pattern is in capitals."""
    word = str(tokens[position])
    lower = word.lower()
    in_set = enclosing[position].endswith("{")
    follows_word = position > 0 and tokens[position - 1].type == "WORD"

    if lower in _KEYWORDS or (word in _KEYWORDS_OUTSIDE_SETS and not in_set):
        return word.upper()

    if word == "A" and text_at(tokens, position - 1) + text_at(tokens, position + 1) == "[]":
        return word  # a label, and no article

    if _is_in_double_brackets(tokens, enclosing, position):
        # A known type is put right later, so only an unknown one needs its capital to be a type.
        is_name = word.islower() and not follows_word and not _is_lower_case_word(lower)
        return word.capitalize() if is_name and not _starts_known_type(lower) else word

    # `Of` in `[State Of Affairs]` and `The` in `{The Hague}` are parts of names.
    continues_name = follows_word and not tokens[position - 1].islower() and enclosing[position]
    if _is_lower_case_word(lower) and not continues_name and type_key(lower) not in type_keys():
        is_article = in_set and lower in word_list("articles")
        return word if is_article and text_at(tokens, position + 1).istitle() else lower

    if in_set and all_capitals and word.isalpha() and lower not in _KEYWORDS_OUTSIDE_SETS:
        return lower
    return word


def _is_in_double_brackets(
    tokens: Sequence[Token], enclosing: Sequence[str], position: int
) -> bool:
    """Whether a token stands in `[[ ]]`, and not in two single pairs as in `[[Human]^[Animal]]`."""
    if not enclosing[position].endswith("[["):
        return False
    depth = len(enclosing[position])
    opener = closer = position
    while len(enclosing[opener]) >= depth:
        opener -= 1
    while closer < len(tokens) and len(enclosing[closer]) >= depth:
        closer += 1
    return text_at(tokens, opener - 1) == "[" and text_at(tokens, closer + 1) == "]"


def _starts_known_type(word: str) -> bool:
    return any(key.startswith(word) for key in type_keys())


# Adverbials


def _with_usual_adverbials(tokens: Sequence[Token]) -> list[Token]:
    """Write `AdvDirection` for `ADV-DIR`, `Adverbial: direction` and `adv [direction]`."""
    respelt: list[Token] = []
    position = 0
    while position < len(tokens):
        token = tokens[position]
        match = _ADVERBIAL.fullmatch(token) if token.type == "WORD" else None
        if match and not match["kind"]:
            new_tokens, position = _adverbial_with_kind_apart(tokens, position)
            respelt += new_tokens
            continue
        if match and (kind := _adverbial_kind(match["kind"])):
            token = token.update(value=f"Adv{kind}")
        respelt.append(token)
        position += 1
    return respelt


def _adverbial_with_kind_apart(tokens: Sequence[Token], start: int) -> tuple[list[Token], int]:
    """The tokens that replace a bare `adv` and the kinds after it, and the position after those."""
    adverbial = tokens[start]
    after = start + 1
    if text_at(tokens, after) in (":", ".", "-", "="):
        after += 1

    if after < len(tokens) and tokens[after].type == "WORD":
        if kind := _adverbial_kind(tokens[after]):
            joined = adverbial.update(value=f"Adv{kind}")
            joined.end_pos = tokens[after].end_pos
            return [joined], after + 1

    is_attached = after < len(tokens) and tokens[after].start_pos == adverbial.end_pos
    kinds = _bracketed_kinds(tokens[after:], is_attached and tokens[after] == "[")
    if not kinds:
        return [adverbial.update(value="Adv")], start + 1
    inside = [
        token.update(value=f"Adv{_adverbial_kind(token) or token.capitalize()}")
        if token.type == "WORD"
        else token
        for token in kinds
    ]
    end = after + len(kinds) + 2  # past the kinds and their two brackets
    closer = bracket_at(tokens[end - 1], "]")
    if text_at(tokens, start - 1) == "[" and text_at(tokens, end) == "]":
        # `[Adv[Time]]` keeps only its outer brackets, since `[[ ]]` would make it a type.
        return [*inside, closer], end + 1
    return [bracket_at(adverbial, "["), *inside, closer], end


def _bracketed_kinds(tokens: Sequence[Token], any_word: bool) -> Sequence[Token]:
    """What stands between the brackets that come first, if that is only kinds of adverbial.

    With `any_word`, as for `Adv[Purpose]`, a single word counts even if it is no known kind.
    """
    closers = [position for position, token in enumerate(tokens) if is_closer(token)]
    if not closers or tokens[0] + tokens[closers[0]] not in ("[]", "()"):
        return []
    inside = tokens[1 : closers[0]]
    if all(token.type in ("BAR", "COMMA") or _adverbial_kind(token) for token in inside):
        return inside
    are_single_words = all(map(str.isalpha, inside[::2])) and set(inside[1::2]) <= {"|", ","}
    return inside if any_word and are_single_words else []


def _adverbial_kind(word: str) -> str:
    """The kind of adverbial that a word names, even if misspelt; or an empty string."""
    kinds = dict(word_pairs("adverbial_kinds"))
    close = get_close_matches(word.lower(), kinds, n=1, cutoff=_CLOSE_SPELLING)
    return kinds[close[0]] if close else ""
