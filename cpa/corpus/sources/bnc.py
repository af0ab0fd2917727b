"""The XML edition of the British National Corpus."""

from __future__ import annotations

from collections.abc import Iterator
from pathlib import Path
from typing import IO

from cpa.corpus.sources import Passage
from cpa.support.xml import elements, has_entity


def passages(path: Path, stream: IO[bytes], name: str) -> Iterator[Passage]:
    for sentence in elements(path, stream, "s"):
        source = f"{name}:{sentence.get('n', sentence.sourceline)}"
        if has_entity(sentence):
            yield Passage("skipped", "uses an XML entity", source)
        else:
            words = (
                (word.text or "") if word.tag != "gap" else " "
                for word in sentence.iter("w", "c", "gap")
            )
            yield Passage("sentence", "".join(words), source)
