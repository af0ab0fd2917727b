"""An entry pasted as text: numbered patterns, each followed by its implicature."""

from __future__ import annotations

import re
from dataclasses import dataclass, field

from cpa.patterns.model import PatternText
from cpa.semantics.words.lists import is_preposition
from cpa.support import limits

_NUMBER = re.compile(
    r"(?:pattern\s*)?#?(\d+(?:\.\d+)?[a-z]?)(?:[.):]\s*|\s+|$)(?:<?\s*[\d.]+\s*%\s*)?", re.I
)
_PREFIX = re.compile(r"(pattern|(?:primary )?implicature|secondary implicatures?)\s*:\s*", re.I)
_GROUP = re.compile(r"[\[({][^\[\](){}]*[\])}]")


@dataclass(slots=True)
class _Block:
    number: str
    line: int
    text: str = ""
    meanings: list[str] = field(default_factory=list)


def read(text: str) -> list[PatternText]:
    blocks: list[_Block] = []
    has_prefixes = re.search(r"(?im)^\s*implicature\s*:", text) is not None
    for line_number, raw in enumerate(text.splitlines(), 1):
        line = " ".join(raw.split())
        if number := _NUMBER.match(line):
            blocks.append(_Block(number[1], line_number))
            line = line[number.end() :]
        prefix = _PREFIX.match(line)
        kind = prefix[1].lower() if prefix else ""
        line = line[prefix.end() :] if prefix else line
        if kind == "pattern" and (not blocks or blocks[-1].text):
            blocks.append(_Block(str(len(blocks) + 1), line_number))
        if line and blocks and not re.fullmatch(r"<?\s*[\d.]+\s*%", line):
            _add(blocks[-1], line, kind, has_prefixes)
    return [
        PatternText(b.number, b.text, "".join(b.meanings[:1]), tuple(b.meanings[1:]), line=b.line)
        for b in blocks
    ]


def _add(block: _Block, line: str, kind: str, has_prefixes: bool) -> None:
    if "implicature" in kind:
        block.meanings += [""] * (kind.startswith("secondary") and not block.meanings) + [line]
    elif not block.meanings and (has_prefixes or _unfinished(block.text) or _is_only_slots(line)):
        block.text = f"{block.text} {line}".strip()
    elif has_prefixes:
        block.meanings[-1] += f" {line}"
    else:
        block.meanings.append(line)


def _is_only_slots(line: str) -> bool:
    """An implicature has words outside brackets, so this is the rest of a wrapped pattern."""
    rest = line[: limits.PATTERN_CHARACTERS]
    while (shorter := _GROUP.sub("", rest)) != rest:
        rest = shorter
    has_notation = "[[" in line or line.startswith("{")
    return has_notation and all(map(is_preposition, rest.replace("|", " ").split()))


def _unfinished(pattern: str) -> bool:
    """Whether the pattern goes on in the next line: only badges so far, or cut at a separator."""
    return set(pattern.split()) <= {"idiom", "pv"} or pattern.endswith(("|", "^", "=", ","))
