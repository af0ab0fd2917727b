"""Sketch Engine's XML export, and the older one of NoSketch Engine."""

from __future__ import annotations

import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from cpa.corpus.concordances import ReadOptions
from cpa.corpus.targets import Hit
from cpa.io.files import opening_text, unpacked
from cpa.io.xml import elements, has_entity
from cpa.support.errors import CpaError

_ATTRIBUTES = re.compile(r"(?<=\S)\s+/[^\s/]*(?:/\S*)+|(?<=\S)\s+/[A-Z][A-Z$\d]*(?!\S)")


def read(path: Path, options: ReadOptions) -> Iterator[Hit] | None:
    start = opening_text(path)
    is_xml = re.match(r"\s*<(\?xml|!DOCTYPE|export|concordance)", start)
    is_export = re.search(r"<(export|concordance|kwic)\b", start)
    return _hits(path) if is_xml and (is_export or options.format) else None


def _hits(path: Path) -> Iterator[Hit]:
    with path.open("rb") as raw:
        for line in elements(path, unpacked(path, raw), "line"):
            if has_entity(line):
                problem = "an XML entity is used, and entities are never expanded"
                raise CpaError(problem, "Write out the text instead.", path, line.sourceline)
            yield Hit(
                _part(line, "left", "left_context"),
                _part(line, "kwic"),
                _part(line, "right", "right_context"),
                line.get("label", ""),
                extra={"Reference": line.get("refs") or _part(line, "ref")},
                row=line.sourceline,
            )


def _part(line: Any, *names: str) -> str:
    text = " ".join("".join(child.itertext()) for child in line.iterchildren(*names))
    return (text if "ref" in names else _ATTRIBUTES.sub("", text)).strip()
