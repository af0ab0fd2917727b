"""The names of semantic types, as people shorten them or change their letter case."""

from __future__ import annotations

import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache

from cpa.semantics.words.lists import type_key, type_keys
from cpa.semantics.words.nouns import noun_table
from cpa.support.resources import resource_rows

_SHORTEST = 3  # letters of an abbreviated word
_BRACKETED = re.compile(r"\[\[[^\[\]{}]*\]\]")
_NAME = re.compile(r"([\[|] *)([A-Za-z](?:[A-Za-z. _-]*[A-Za-z.])?)")


@cache
def _shipped() -> tuple[str, ...]:
    return tuple(row["type"] for row in resource_rows("lexicons", "ontology.tsv"))


@dataclass(frozen=True, slots=True)
class TypeNames:
    names: dict[str, str]  # by their keys
    keys: frozenset[str]  # of other spellings too

    @classmethod
    def with_own(cls, own: Iterable[str]) -> TypeNames:
        names = {type_key(name): name for name in (*_shipped(), *own)}
        return cls(names, type_keys() | names.keys())

    def __contains__(self, name: str) -> bool:
        return type_key(name) in self.keys

    def in_full(self, name: str) -> str:
        """`Physical Object` for `PHYSICAL OBJECT` or `phys obj`; any other name stays as it is."""
        if type_key(name) in self.names:
            return self.names[type_key(name)] if name.islower() or name.isupper() else name
        parts = re.sub(r"(?<=[a-z])(?=[A-Z])|[._-]", " ", name).lower().split()
        if not parts or (len(parts) == 1 and name in self):
            return name
        fitting = [full for full in self.names.values() if _shortens(parts, full.lower().split())]
        if len(fitting) != 1 or (len(parts) == 1 and parts[0] in noun_table()):
            return name  # `[mat]` is a word, and no Material
        return fitting[0]

    def spelt_out(self, prose: str) -> str:
        """An implicature, with the types in its double brackets in full."""
        return _BRACKETED.sub(
            lambda own: _NAME.sub(lambda name: name[1] + self.in_full(name[2]), own[0]), prose
        )


def _shortens(parts: list[str], words: list[str]) -> bool:
    return len(parts) == len(words) and all(
        word.startswith(part) and len(part) >= min(_SHORTEST, len(word))
        for part, word in zip(parts, words, strict=True)
    )
