"""A token on each line, in any column: vertical files, CoNLL, TreeTagger, COCA, WebAnno..."""

from __future__ import annotations

import re
from collections.abc import Iterator

from cpa.corpus.texts import Passage, Text
from cpa.corpus.texts.column_roles import COMMENT, STRUCTURE, Columns, columns_of
from cpa.corpus.texts.gathering import Gatherer

_BOUNDARIES = {"s", "p", "doc", "text", "head", "u"}
_BREAK = re.compile(r"<[ph]>|(?:@@|##)\d+")
_COCA_TEXT, _OPENING = re.compile(r"(?<!\S)(?:@@|##)\d+\t"), 1_000
_IDENTIFIER = re.compile(r"\bid=[\"']?([^\"'\s]+)")
# A contraction's words follow it, an empty node has none, and WebAnno repeats parts of tokens.
_NO_WORD, _SUBTOKEN = re.compile(r"\d+[-.]\d+"), re.compile(r"\d+-\d+\.\d+")
_WEBANNO_ESCAPE = re.compile(r"\\(?=[\[\]|_;*\\]|->)")


def recognises(text: Text) -> bool:
    return columns_of(text) is not None


def passages(text: Text) -> Iterator[Passage]:
    layout, gathered = columns_of(text) or Columns("\t"), Gatherer()
    is_webanno, has_begun = text.start.startswith("#FORMAT=WebAnno"), not layout.header
    is_coca = _COCA_TEXT.search(text.start, 0, _OPENING) is not None
    document, glued, previous = text.name, False, ""
    for number, line in enumerate(text.pieces(), 1):
        if gathered.ready:
            yield from gathered.taken()
        if "<" in line and (tag := STRUCTURE.fullmatch(line)):
            is_closing, name = tag[1], tag[2].lower()
            glued |= name == "g"
            if name in _BOUNDARIES:
                gathered.end()
            if name == "s":
                gathered.kind = "text" if is_closing else "sentence"
            elif name in ("doc", "text") and not is_closing:
                document = ":".join([text.name, *_IDENTIFIER.findall(tag[3])[:1]])
            continue
        if line[0] in "#-" and COMMENT.match(line):
            continue
        cells = layout.cells(line)
        word = cells[layout.word].strip() if len(cells) > layout.word else ""
        if layout.header and (not has_begun or tuple(cells) == layout.header):
            has_begun = tuple(cells) == layout.header
        elif len(cells) == 1 and " " in word and layout.separator and not gathered.source:
            continue  # a title
        elif not word or (
            word[0] in "<@#" and (_BREAK.fullmatch(word) or (is_coca and word == "#"))
        ):
            if word or not "".join(cells).strip():
                gathered.end()
        else:
            if layout.sentence is not None and len(cells) > layout.sentence:
                if cells[layout.sentence] not in ("", previous):
                    gathered.end()
                    previous = cells[layout.sentence]
            elif layout.counter is not None:
                count = cells[layout.counter].strip()
                if _NO_WORD.fullmatch(count):
                    continue
                if count == "0" or (count == "1" and previous != "0"):
                    gathered.end()
                previous = count
            elif is_webanno:
                word = "" if _SUBTOKEN.fullmatch(cells[0]) else _WEBANNO_ESCAPE.sub("", word)
            gathered.add(word if glued else f" {word}", document, number)
            glued = "SpaceAfter=No" in line
    gathered.end()
    yield from gathered.taken()
