"""Joining tokens or scraps of text into passages, however long a file goes on without a break."""

from __future__ import annotations

import re
from dataclasses import dataclass, field

from cpa.corpus.passages import TOO_LONG, Passage, PassageKind, skipped_passage
from cpa.corpus.texts.paragraphs import last_sentence_end
from cpa.support import limits

_LONGEST_PASSAGE = 4 * limits.SENTENCE_CHARACTERS
_SENTENCE_END = re.compile(r"[.!?](?:\s|$)")


@dataclass(slots=True)
class PassageBuilder:
    """Collects text into passages. A reader calls `add` and `end`, and now and then `take`.

    Attributes:
        kind: Whether the open passage is running text or one sentence.
        finished: The passages that have ended, and have not been taken yet.
        text: The open passage so far.
        source: Where the open passage starts.
        is_skipping: Whether a sentence has been reported as too long, and is not over yet.
    """

    kind: PassageKind = PassageKind.TEXT
    finished: list[Passage] = field(default_factory=list)
    text: str = ""
    source: str = ""
    is_skipping: bool = False

    def add(self, text: str, document: str, place: object) -> None:
        """Add text. If it starts a passage, `document` and `place` become that one's source."""
        if len(text) > _LONGEST_PASSAGE:
            for start in range(0, len(text), _LONGEST_PASSAGE):
                self.add(text[start : start + _LONGEST_PASSAGE], document, place)
            return
        if self.is_skipping:
            end = _SENTENCE_END.search(text)
            if self.kind != PassageKind.TEXT or not end:
                return
            self.is_skipping = False
            text = text[end.end() :]
        if not self.text:
            if text.isspace():
                return
            self.source = f"{document}:{place}"
        self.text += text
        if len(self.text) > _LONGEST_PASSAGE:
            self._cut(document, place)

    def end(self) -> None:
        """End the open passage, if there is one."""
        if self.text:
            self.finished.append(Passage(self.kind, self.text, self.source))
        self.text = ""
        self.is_skipping = False

    def take(self) -> list[Passage]:
        """The passages that have ended since the last call."""
        passages = self.finished
        self.finished = []
        return passages

    def _cut(self, document: str, place: object) -> None:
        """End a long passage at its last sentence end, and start the next with the rest."""
        cut = last_sentence_end(self.text) if self.kind == PassageKind.TEXT else 0
        rest = self.text[cut:]
        self.text = self.text[:cut]
        self.end()
        if len(rest) > _LONGEST_PASSAGE / 2:
            self.finished.append(skipped_passage(TOO_LONG, self.source))
            self.is_skipping = True
        else:
            self.add(rest, document, place)
