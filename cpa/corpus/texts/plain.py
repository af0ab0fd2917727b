"""Prose: running or wrapped paragraphs, or a sentence on each line, perhaps numbered."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator

from cpa.corpus.markup import paragraphs
from cpa.corpus.texts import Passage, Text, common_words, line_breaks, share
from cpa.support import limits

TOO_LONG = f"a sentence of over {limits.SENTENCE_CHARACTERS:,} characters"
_NARROWEST_MARGIN, _WIDEST_MARGIN = 30, 120
_WITHIN_MARGIN, _OPEN_ENDED, _NUMBERED = 0.98, 0.4, 0.6  # shares of the lines
LONGEST_PARAGRAPH = 20_000
_LEAST_WORDS, _MOST_CODE = 0.05, 0.2  # shares of the tokens
COMMON = 0.2  # in English, more of the words than this are prepositions, articles and the like
_GLIMPSE, _LINE_WORDS = 600, 4
_SEPARATOR = re.compile(r"""[\t|]|[,;](?![\"'”’]?\s|\d{3}\b|$)""")
_CLOSERS = r"[\"'”’)\]]*"
# From the surest sentence end to the least sure.
_ENDS = (
    re.compile(rf"(?s).*[a-z]{{3}}[.!?]{_CLOSERS}\s(?=[A-Z])"),
    re.compile(r"(?s).*\s[.!?]\s(?=\w)"),
    re.compile(rf"(?s).*\w{{4}}[.!?]{_CLOSERS}\s"),
    re.compile(rf"(?s).*[.!?]{_CLOSERS}\s"),
)
_FIRST_END = re.compile(rf"[.!?]{_CLOSERS}\s|\n")
_NUMBER = re.compile(r"\s*(?:[\[(]\d+[\])]|[A-Za-z_#]{0,12}\d+(?:[-_.:]\d+)*[.):]?)(?:\s+\|)?\s+")
_LINE_CODE = re.compile(r"[A-R]\d\d +\d{1,4}(?: +\d+(?= {2}))? +")  # of Brown, LOB and their kin
_WORD = re.compile(r"[^\W\d_]{2}")
_CODE = re.compile(r"\w[_=|\\<>{}(\[;]+[\w\"']|\w,[A-Za-z]|^[={}]$|[{};]$(?<!\w;)(?<!^;)|\w{40}")
_HASH_PARAGRAPH = re.compile(r"(?<!\S)#(?!\S)")
_LIGATURES = "ﬀﬁﬂﬃﬄﬅﬆ"
_SPELT_OUT = {ord(ligature): ligature.casefold() for ligature in _LIGATURES}
_COCA_TEXT = re.compile(r"(?:@@|##)\d+ ")


def is_evident(text: Text) -> bool:
    """A quick test for a folder of many small files, which spares asking every other reader."""
    first, start = text.sample[0], text.start[:_GLIMPSE]
    if "<" in start or first.lstrip()[0] in "{[(" or _SEPARATOR.search(first) or " " not in first:
        return False
    for glimpse in (start, "\n".join(text.sample)[-_GLIMPSE:]):
        if _SEPARATOR.search(glimpse) or common_words(glimpse) < COMMON * len(glimpse.split()):
            return False
    return len(start.split()) > _LINE_WORDS * start.count("\n")


def recognises(text: Text) -> bool:
    tokens = " ".join(paragraphs("\n".join(text.sample))).split()
    words = sum(bool(_WORD.search(token)) for token in tokens)
    code = sum(bool(_CODE.search(token)) for token in tokens)
    return words > _LEAST_WORDS * len(tokens) and code <= _MOST_CODE * words


def passages(text: Text, layout: str | None = None) -> Iterator[Passage]:
    pieces, sample = text.pieces(), text.sample
    if any(map(_COCA_TEXT.match, sample)):
        pieces = (_HASH_PARAGRAPH.sub("<p>", piece) for piece in pieces)
    elif share(map(_LINE_CODE.match, sample)) >= _NUMBERED:
        pieces = _without_numbers(pieces, _LINE_CODE)
    elif _is_numbered(sample):
        pieces, layout = _without_numbers(pieces, _NUMBER), layout or "text"
    layout = layout or ("wrapped" if is_wrapped(sample) else "text")
    if "\n>" in text.start or text.start.startswith(">"):
        pieces = line_breaks.unquoted(pieces)
    if layout == "wrapped" and line_breaks.is_double_spaced(text.start):
        pieces = line_breaks.single_spaced(pieces)
    if any(ligature in text.start for ligature in _LIGATURES):  # as text from a PDF has them
        pieces = (piece.translate(_SPELT_OUT) for piece in pieces)
    return cut(pieces, text.name, layout)


def _is_numbered(sample: list[str]) -> bool:
    numbers = [found[0] for line in sample if (found := _NUMBER.match(line))]
    if len(sample) == 1:
        return bool(numbers) and not numbers[0].strip(" ").isalnum()
    return len(numbers) >= _NUMBERED * len(sample) and len(set(numbers)) > 1


def _without_numbers(pieces: Iterable[str], shape: re.Pattern[str]) -> Iterator[str]:
    starts_line = True
    for piece in pieces:
        number = shape.match(piece) if starts_line else None
        starts_line = piece.endswith("\n")
        yield (piece[number.end() :] or "\n") if number else piece


def cut(pieces: Iterable[str], name: str, layout: str) -> Iterator[Passage]:
    """`pieces` are as `Text.pieces` gives them. In `flowing` text even a short line runs on."""
    margin = {"wrapped": _NARROWEST_MARGIN, "flowing": 2}.get(layout)
    held, start, number = "", 1, 1
    last, kind = "", "sentence" if layout == "sentences" else "text"
    is_overlong = False
    for piece in pieces:
        if not (margin or held or is_overlong) and piece[-1:] == "\n":  # the usual case
            if not piece.isspace():
                yield Passage(kind, piece, f"{name}:{number}")
            number += 1
            continue
        if not piece:  # an empty line that parts nothing
            number += 1
            continue
        is_open = last.endswith("-\n") or (last[-2:-1].islower() and piece[0].islower())
        runs_on = margin and (len(last) >= margin or is_open) and not piece.isspace()
        if last.endswith("\n") and not runs_on:
            is_overlong = False
            if held:
                yield Passage(kind, line_breaks.with_whole_words(held), f"{name}:{start}")
                held = ""
        if not held:
            start = number
        number += piece.endswith("\n")
        last = piece
        if is_overlong:  # the rest of a sentence that has been counted already
            end = _FIRST_END.search(piece.replace("\n", " "))
            piece, is_overlong = piece[end.end() :] if end else "", not end
        if held or not piece.isspace():
            held += piece
        if len(held) > LONGEST_PARAGRAPH and (margin or not last.endswith("\n")):
            if at := last_sentence_end(held):
                yield Passage(kind, line_breaks.with_whole_words(held[:at]), f"{name}:{start}")
            held, start = held[at:], number
            if is_overlong := len(held) > 2 * limits.SENTENCE_CHARACTERS:
                yield Passage("skipped", TOO_LONG, f"{name}:{start}")
                held = ""
    if held:
        yield Passage(kind, line_breaks.with_whole_words(held), f"{name}:{start}")


def last_sentence_end(text: str) -> int:
    """Where a long text can best be cut; 0 if it has no sentence end."""
    tail = max(0, len(text) - limits.SENTENCE_CHARACTERS)
    ends = [end.match(text, tail) for end in _ENDS]
    found = next(filter(None, ends), None) or _ENDS[-1].match(text)
    return found.end() if found else 0


def is_wrapped(sample: list[str]) -> bool:
    """Whether lines were broken at a margin, so that sentences run on across them."""
    lengths = sorted(map(len, sample))
    if not lengths or lengths[int(_WITHIN_MARGIN * len(lengths))] > _WIDEST_MARGIN:
        return False
    long = [line.rstrip("\"'”’)] ") for line in sample if len(line) >= _NARROWEST_MARGIN]
    long += (line for line in sample if len(line) < _NARROWEST_MARGIN and line.endswith("-"))
    open_ended = share(not line.endswith((".", "!", "?", ">")) for line in long)
    return open_ended > _OPEN_ENDED and any(re.search(r"[.!?]( |$)", line) for line in sample)


def in_document(text: str, source: str) -> Iterator[Passage]:
    """The paragraphs of a text that was one cell or field of a file."""
    lines = list(line_breaks.unquoted(text.splitlines(keepends=True)))
    filled = [line.rstrip() for line in lines if line.strip()]
    layout = "wrapped" if len(filled) > 1 and is_wrapped(filled) else "text"
    return (Passage(found.kind, found.text, source) for found in cut(lines, source, layout))
