"""The one normaliser that all text passes through before it is parsed."""

from __future__ import annotations

import re
import unicodedata

from cpa.semantics.words.lists import word_list

TARGET = "\ue000"  # stands in for the target word, so that its offset survives every repair
_INVISIBLE = re.compile("[\u00ad\u200b\u200e\u200f\u2060\ufeff\x00-\x08\x0e-\x1b\x7f]")
# Zero-width joiners and non-joiners are part of emoji and of Persian or Indic spelling. Beside
# Latin letters, spaces and punctuation they only hide a word or a sentence's end, and are removed.
_LATIN = rf"\s\x00-\u036f\u1e00-\u1eff\u2000-\u206f€{TARGET}"
_STRAY_JOINER = re.compile(rf"(?<![^{_LATIN}])[\u200c\u200d]|(?<=\w)[\u200c\u200d](?![^{_LATIN}])")
_BRACKETS = {"-LRB-": "(", "-RRB-": ")", "-LSB-": "[", "-RSB-": "]", "-LCB-": "{", "-RCB-": "}"}
_PENN = re.compile(r"-[LR][RSC]B-|``|(?<!\S)''(?!\S)|(?<=\w)''(?=\w)")
_LOOSE_SPACE = re.compile(
    r" (?:(?=[,;:!?%)\]}”]|\.(?![.\w])|n['’]t\b|['’](?:s|re|ve|ll|d|m)\b)|(?<=[(\[{“‘`] )|(?<=[$£€] )(?=\d))",
    re.I,
)
_PAUSES = (",", ".", "!", "?")
_FREE_QUOTE = re.compile(r"(?<!\S)[\"'’](?![^\s,.;:!?])")
_BOUNDARY = re.compile(
    rf"(?:(?<!\.)\.|[!?]+)[\"'”’)\]]*( )(?=[\"'“‘`(\[]*[A-Z{TARGET}])|(?<=\w\.\.\.)( )(?=[A-Z][a-z])"
)
_ANY_BOUNDARY = re.compile(r"(?:(?<!\.)\.|[!?]+)[\"'”’)\]]* (?=\S)")


def normalise(text: str) -> str:
    """Plain single spaces and composed letters, with tokenised punctuation put back in place."""
    if text.isascii() and (text.isalnum() or not text.strip()):  # most targets and contexts
        return text.strip()
    if not text.replace(TARGET, "").isascii():
        from ftfy import fix_encoding  # "cafÃ©", as Excel and web crawls leave it

        text = unicodedata.normalize("NFC", fix_encoding(text))
    text = _INVISIBLE.sub("", text)
    if "\u200c" in text or "\u200d" in text:
        text = _STRAY_JOINER.sub("", text)
    text = " ".join(text.split())
    text = _LOOSE_SPACE.sub("", _PENN.sub(_from_penn, text))
    if _FREE_QUOTE.search(text):
        text = _attach_quotes(text)
    return text.replace("`", "'")


def _from_penn(match: re.Match[str]) -> str:
    inside_word = match[0] == "''" and match.string[match.start() - 1 : match.start()].strip()
    return _BRACKETS.get(match[0], "'" if inside_word else '"')


def _attach_quotes(text: str) -> str:
    """Attach each free-standing quotation mark to the side that it quotes."""
    words = text.split(" ")
    inside = {'"': False, "'": False}
    unpaired = {'"': text.count('"') % 2 == 1}
    pieces: list[str] = []
    for at, word in enumerate(words):
        mark = word[0].replace("’", "'")
        if mark in inside and not word[1:].strip(",.;:!?"):
            before = "".join(pieces[-2:]).rstrip()
            possessive = mark == "'" and before.endswith("s")
            # With an odd number of marks, the quotation began before this line.
            opened_earlier = unpaired.pop(mark, False) and before.rstrip("'\"").endswith(_PAUSES)
            closes = bool(at) and (
                inside[mark] or possessive or opened_earlier
                or len(word) > 1 or word == "’" or at + 1 == len(words)
            )  # fmt: skip
            inside[mark] = not closes
            if closes:
                pieces[-1] = pieces[-1].rstrip()
            pieces.append(word + " " * closes)
            continue
        for quote in inside:
            if word.lstrip("([").startswith((quote, "`") if quote == "'" else quote):
                inside[quote] = True
            if len(word) > 1 and word.rstrip(",.;:!?)]").endswith(quote):
                inside[quote] = False
        pieces.append(word + " ")
    return "".join(pieces).strip()


def sentence_spans(text: str, needs_capital: bool = True) -> list[tuple[int, int]]:
    """Where each sentence of normalised text starts and ends."""
    spans, start = [], 0
    for boundary in (_BOUNDARY if needs_capital else _ANY_BOUNDARY).finditer(text):
        if boundary[0][0] == ".":
            before = text[max(0, boundary.start() - 20) : boundary.start()]
            word = before.rpartition(" ")[2].lstrip("\"'“‘([").lower()
            initials = re.fullmatch(r"([a-z]\.)*[a-z]", word) is not None
            if boundary[0] == ". " and (initials or word in word_list("abbreviations")):
                continue
        if sum(mark in "\"'" for mark in text[boundary.start() : boundary.end() + 1]) > 1:
            continue  # two straight quotation marks do not show which sentence each belongs to
        spans.append((start, boundary.end() - 1))
        start = boundary.end()
    return [*spans, (start, len(text))]


def around(left: str, right: str) -> str:
    """The contexts joined round the target's stand-in, whether or not they carry their spaces."""
    left, right = left.replace(TARGET, ""), right.replace(TARGET, "")
    if not re.search(r"([\s(\[/“‘—–-]|(^|[\s(\[-])[\"'`])$", left[-2:]):
        left += " "
    if not re.match(r"[\s/—–.,;:!?)\]”’-]|[\"'](\W|$)|'s\b|n't", right):
        right = " " + right
    return left + TARGET + right
