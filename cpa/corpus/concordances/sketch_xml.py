"""Sketch Engine's XML export, and the older one of NoSketch Engine."""

from __future__ import annotations

import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from cpa.corpus.concordances.options import ReadOptions
from cpa.corpus.hits import Hit
from cpa.io.files import TextFile, open_unpacked, opening_text
from cpa.io.xml import elements, has_entity
from cpa.support.errors import CpaError

# The tag and the lemma after a token, as in `threw /VBD/throw`.
_ATTRIBUTES = re.compile(r"(?<=\S)\s+/[^\s/]*(?:/\S*)+|(?<=\S)\s+/[A-Z][A-Z$\d]*(?!\S)")


def read(file: TextFile, options: ReadOptions) -> Iterator[Hit] | None:
    """The hits of an XML export; None for any other file."""
    start = opening_text(file)
    is_xml = re.match(r"\s*<(\?xml|!DOCTYPE|export|concordance)", start)
    is_export = re.search(r"<(export|concordance|kwic)\b", start)
    if is_xml and (is_export or options.format):
        return _hits(file.path)
    return None


def _hits(path: Path) -> Iterator[Hit]:
    with open_unpacked(path) as content:
        for line in elements(path, content, "line"):
            if has_entity(line):
                problem = "an XML entity is used, and entities are never expanded"
                raise CpaError(problem, "Write out the text instead.", path, line.sourceline)
            yield Hit(
                left=_words(line, "left", "left_context"),
                node=_words(line, "kwic"),
                right=_words(line, "right", "right_context"),
                label=line.get("label", ""),
                extra={"Reference": line.get("refs") or _text(line, "ref").strip()},
                row=line.sourceline,
            )


def _text(line: Any, *tags: str) -> str:
    """The text of a line's children that have these tags."""
    return " ".join("".join(child.itertext()) for child in line.iterchildren(*tags))


def _words(line: Any, *tags: str) -> str:
    return _ATTRIBUTES.sub("", _text(line, *tags)).strip()
