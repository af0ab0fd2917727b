"""Vertical files: a token on each line, with structure lines between."""

from __future__ import annotations

import html
import re
from collections.abc import Iterable, Iterator

from cpa.corpus.sources import Passage
from cpa.support import limits

STRUCTURE = re.compile(r"<(/?)([A-Za-z][\w.:-]*)([^\t]*)>\s*")
_BOUNDARIES = {"s", "p", "doc", "text", "head", "u"}


def passages(lines: Iterable[str], name: str) -> Iterator[Passage]:
    text, document, start, glued, kind = "", "", 1, False, "text"
    for number, line in enumerate(lines, 1):
        tag = STRUCTURE.fullmatch(line)
        ends = line.isspace() or (tag and tag[2] in _BOUNDARIES)
        if text and (ends or (kind == "text" and len(text) > 1_000 and text.endswith(" ."))):
            yield Passage(kind, html.unescape(text), f"{name}:{document}{start}")
            text = ""
        if tag:
            glued |= tag[2] == "g"
            if tag[2] == "s":
                kind = "text" if tag[1] else "sentence"
            elif tag[2] in ("doc", "text") and not tag[1]:
                identifier = re.search(r"\bid=[\"']?([^\"'\s]+)", tag[3])
                document = f"{identifier[1]}:" if identifier else ""
        elif not ends and len(text) <= 2 * limits.SENTENCE_CHARACTERS:
            start = start if text else number
            text += ("" if glued else " ") + line.partition("\t")[0].strip()
            glued = False
    if text:
        yield Passage(kind, html.unescape(text), f"{name}:{document}{start}")
