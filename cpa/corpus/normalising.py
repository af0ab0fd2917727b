"""The one normaliser that all text passes through before it is parsed."""

from __future__ import annotations

import re
import unicodedata

TARGET = "\ue000"  # stands in for the target word, so that its offset survives every repair
_INVISIBLE = re.compile("[\u00ad\u200b\u200e\u200f\u2060\ufeff\x00-\x08\x0e-\x1b\x7f]")
# Zero-width joiners and non-joiners are part of emoji and of Persian or Indic spelling. Beside
# Latin letters, spaces and punctuation they only hide a word or a sentence's end, and are removed.
_LATIN = rf"\s\x00-\u036f\u1e00-\u1eff\u2000-\u206f€{TARGET}"
_STRAY_JOINER = re.compile(rf"(?<![^{_LATIN}])[\u200c\u200d]|(?<=\w)[\u200c\u200d](?![^{_LATIN}])")
_PENN_BRACKETS = {
    "-LRB-": "(",
    "-RRB-": ")",
    "-LSB-": "[",
    "-RSB-": "]",
    "-LCB-": "{",
    "-RCB-": "}",
}
_PENN_SPELLING = re.compile(
    r"-[LR][RSC]B-|``|(?<!\S)''(?!\S)|(?<=\w)''(?=\w)|(?<=[\w.,!?])''(?!\w)"
)
# A space that a tokeniser has put before closing punctuation or a clitic, or after an opening mark.
_LOOSE_SPACE = re.compile(
    r" (?:(?=[,;:!?%)\]}”]|\.(?![.\w])|n['’]t\b|['’](?:s|re|ve|ll|d|m)\b)"
    r"|(?<=[(\[{“‘`] )|(?<=[$£€] )(?=\d))",
    re.I,
)
_QUOTE_ENDING_MARKS = (",", ".", "!", "?")
_FREE_QUOTE = re.compile(r"(?<!\S)[\"'’](?![^\s,.;:!?])")
_NEEDS_NO_SPACE_AFTER = re.compile(r"([\s(\[/“‘—–-]|(^|[\s(\[-])[\"'`])$")
_NEEDS_NO_SPACE_BEFORE = re.compile(r"[\s/—–.,;:!?)\]”’-]|[\"'](\W|$)|'s\b|n't")


def normalise(text: str) -> str:
    """Text with single spaces and composed letters, and its tokenised punctuation back in place."""
    if text.isascii() and (text.isalnum() or not text.strip()):  # most targets and contexts
        return text.strip()
    if not text.replace(TARGET, "").isascii():
        from ftfy import fix_encoding  # "cafÃ©", as Excel and web crawls leave it

        text = unicodedata.normalize("NFC", fix_encoding(text))
    text = _INVISIBLE.sub("", text)
    if "\u200c" in text or "\u200d" in text:
        text = _STRAY_JOINER.sub("", text)
    text = " ".join(text.split())
    # Each test for characters spares most texts a slower regular expression.
    if "B-" in text or "``" in text or "''" in text:
        text = _PENN_SPELLING.sub(_usual_spelling, text)
    text = _LOOSE_SPACE.sub("", text)
    if ('"' in text or "'" in text or "’" in text) and _FREE_QUOTE.search(text):
        text = _attach_quotes(text)
    return text.replace("`", "'")


def join_contexts(left: str, right: str) -> str:
    """The contexts joined round the target's placeholder, whether or not they carry their spaces."""
    left = left.replace(TARGET, "")
    right = right.replace(TARGET, "")
    if not _NEEDS_NO_SPACE_AFTER.search(left[-2:]):
        left += " "
    if not _NEEDS_NO_SPACE_BEFORE.match(right):
        right = " " + right
    return left + TARGET + right


def _usual_spelling(penn: re.Match[str]) -> str:
    """The bracket or quotation mark for the Penn Treebank's spelling of it."""
    if penn[0] in _PENN_BRACKETS:
        return _PENN_BRACKETS[penn[0]]
    if penn[0] == "``" or not penn.string[penn.start() - 1 : penn.start()].isalnum():
        return '"'
    if penn.string[penn.end() : penn.end() + 1].isalnum():  # as in didn''t
        return "'"
    return '"' if "``" in penn.string else penn[0]  # or else it may be inches, or seconds


def _attach_quotes(text: str) -> str:
    """Text in which each free-standing quotation mark is attached to the side that it quotes."""
    words = text.split(" ")
    is_open = {'"': False, "'": False}
    # With an odd number of double marks, a quotation may have begun before this text.
    may_have_opened_earlier = text.count('"') % 2 == 1
    pieces: list[str] = []
    for position, word in enumerate(words):
        mark = word[0].replace("’", "'")
        is_free_mark = mark in is_open and not word[1:].strip(",.;:!?")
        if not is_free_mark:
            _note_attached_quotes(word, is_open)
            pieces.append(word + " ")
            continue
        before = "".join(pieces[-2:]).rstrip()
        if mark == "'":
            follows_an_end = before.endswith("s")  # a possessive, as in `the dogs ' bowls`
        else:
            follows_an_end = may_have_opened_earlier and before.rstrip("'\"").endswith(
                _QUOTE_ENDING_MARKS
            )
            may_have_opened_earlier = False
        cannot_open = len(word) > 1 or word == "’" or position == len(words) - 1
        closes = position > 0 and (is_open[mark] or follows_an_end or cannot_open)
        is_open[mark] = not closes
        if closes:
            pieces[-1] = pieces[-1].rstrip()
            pieces.append(word + " ")
        else:
            pieces.append(word)
    return "".join(pieces).strip()


def _note_attached_quotes(word: str, is_open: dict[str, bool]) -> None:
    """Record the quotations that a word opens or closes with marks of its own."""
    start = word.lstrip("([")
    end = word.rstrip(",.;:!?)]")
    for mark in is_open:
        if start.startswith(mark) or (mark == "'" and start.startswith("`")):
            is_open[mark] = True
        if len(word) > 1 and end.endswith(mark):
            is_open[mark] = False
