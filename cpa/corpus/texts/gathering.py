"""Joining tokens or scraps of text into passages, however long a file goes on without a break."""

from __future__ import annotations

import re
from dataclasses import dataclass, field

from cpa.corpus.texts import Passage
from cpa.corpus.texts.plain import TOO_LONG, last_sentence_end
from cpa.support import limits

_LONGEST = 4 * limits.SENTENCE_CHARACTERS
_END = re.compile(r"[.!?](?:\s|$)")


@dataclass(slots=True)
class Gatherer:
    kind: str = "text"
    ready: list[Passage] = field(default_factory=list)
    held: str = ""
    source: str = ""
    is_overlong: bool = False  # the sentence has been counted as skipped, and is not over yet

    def add(self, text: str, document: str, place: object) -> None:
        if len(text) > _LONGEST:
            for at in range(0, len(text), _LONGEST):
                self.add(text[at : at + _LONGEST], document, place)
            return
        if self.is_overlong:
            if self.kind != "text" or not (end := _END.search(text)):
                return
            self.is_overlong, text = False, text[end.end() :]
        if not self.held:
            if text.isspace():
                return
            self.source = f"{document}:{place}"
        self.held += text
        if len(self.held) > _LONGEST:
            at = last_sentence_end(self.held) if self.kind == "text" else 0
            self.held, rest = self.held[:at], self.held[at:]
            self.end()
            if len(rest) > _LONGEST / 2:
                self.ready.append(Passage("skipped", TOO_LONG, self.source))
                self.is_overlong = True
            else:
                self.add(rest, document, place)

    def end(self) -> None:
        if self.held:
            self.ready.append(Passage(self.kind, self.held, self.source))
        self.held, self.is_overlong = "", False

    def taken(self) -> list[Passage]:
        found, self.ready = self.ready, []
        return found
