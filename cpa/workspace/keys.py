"""The keys by which labels know their patterns, and the cells in which keys are written.

A key starts as a digest of the pattern's wording. So an entry that holds no keys, such as pasted
text, gives the same keys to everyone, and two colleagues who add them write the same thing. Keys
are stored in users' files: the way in which they are made must never change.
"""

from __future__ import annotations

import hashlib
import re
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple
from unicodedata import normalize

from cpa.patterns.model import PatternText
from cpa.patterns.remarks import without_remarks

# No spreadsheet takes a run of consonants for a number or a date, and none spells a word.
_CONSONANTS = "bcdfghjklmnpqrstvwxz"
_HALF = 4  # letters that stand for the notation; as many more stand for the implicature
_NUMBERED_KEY = re.compile(r"([\w.]+):([a-z]*)")
_WORDING = re.compile(r"~([a-z]+)")
_REPLACED = re.compile(r"\((\S+)\)")
_IN_BRACKETS = re.compile(r"\[+[^\[\]]*\]+")


class NumberedKey(NamedTuple):
    """A pattern's key, with the number that it had at some time. It is written `2:kbrtxmzd`.

    The key is empty if the label named no pattern, as `u` does.
    """

    number: str
    key: str

    def __str__(self) -> str:
        return f"{self.number}:{self.key}"


def _letters(text: str) -> str:
    compact = "".join(normalize("NFKC", text).split())
    digest = hashlib.blake2b(compact.encode(), digest_size=_HALF).digest()
    return "".join(_CONSONANTS[byte % len(_CONSONANTS)] for byte in digest)


def wording_key(row: PatternText) -> str:
    """The key that a pattern's wording gives it: half for the notation, half for the implicature.

    The implicature's types are left out, since they change whenever the pattern's do. So are remarks.
    """
    words = re.findall(r"\w+", _IN_BRACKETS.sub(" ", without_remarks(row.implicature).lower()))
    notation = _letters(without_remarks(row.text))
    return notation + _letters("".join(words)) if words else notation


def distinct_key(row: PatternText, *distinction: str) -> str:
    """A key for a pattern whose `wording_key` is another pattern's too."""
    return wording_key(row)[:_HALF] + _letters("/".join([row.implicature, *distinction]))


def share_half(first: str, second: str) -> bool:
    """Whether two keys stand for the same notation, or else for the same implicature."""
    has_same_implicature = bool(first[_HALF:]) and first[_HALF:] == second[_HALF:]
    return first[:_HALF] == second[:_HALF] or has_same_implicature


def numbered_keys(cell: str) -> tuple[NumberedKey, ...]:
    """All the keys that a cell lists."""
    return tuple(NumberedKey(*found) for found in _NUMBERED_KEY.findall(cell))


@dataclass(frozen=True, slots=True)
class KeyCell:
    """A pattern's cell in the entry's `pattern_key` column, such as `2:kbrtxmzd ~pqrsxmzd 1:kbrtxmzd`.

    Attributes:
        current: The key, and the number that the pattern had when `cpa` wrote the cell.
        wording: The `wording_key` at that time. It is written only if it differs from the key.
        earlier: The pattern's earlier numbers, and the patterns that were merged into it.
    """

    current: NumberedKey
    wording: str
    earlier: tuple[NumberedKey, ...] = ()

    @classmethod
    def parse(cls, cell: str) -> KeyCell | None:
        """None if the cell holds no key."""
        keys = [numbered for numbered in numbered_keys(cell) if numbered.key]
        if not keys:
            return None
        reworded = _WORDING.search(cell)
        return cls(keys[0], reworded[1] if reworded else keys[0].key, tuple(keys[1:]))

    def __str__(self) -> str:
        parts = [str(self.current)]
        if self.wording != self.current.key:
            parts.append(f"~{self.wording}")
        return " ".join([*parts, *map(str, self.earlier)])


@dataclass(frozen=True, slots=True)
class GivenAs:
    """A label's cell in the `given_as` column, such as `7:kbrtxmzd (2)`.

    Attributes:
        given: The number and key that the label was given as.
        replaces: The label in the concordance file, if this one is that label renumbered.
    """

    given: NumberedKey | None = None
    replaces: str = ""

    def unless_retyped(self, label: str) -> NumberedKey | None:
        """The recorded number and key; None if the label has been retyped with another number."""
        if self.given and (label == self.given.number or label.startswith(f"{self.given.number}.")):
            return self.given
        return None

    def __str__(self) -> str:
        return f"{self.given} ({self.replaces})" if self.replaces else str(self.given or "")


@lru_cache(maxsize=4096)  # thousands of rows share a few cells
def parse_given_as(cell: str) -> GivenAs:
    """What a `given_as` cell says."""
    replaced = _REPLACED.search(cell)
    keys = numbered_keys(cell)
    return GivenAs(keys[0] if keys else None, replaced[1] if replaced else "")
