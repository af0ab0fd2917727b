"""The names of semantic types, as people shorten them or change their letter case."""

from __future__ import annotations

import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache

from cpa.semantics.words.lists import type_key, type_keys
from cpa.semantics.words.nouns import noun_table
from cpa.support.resources import resource_rows

_SHORTEST_ABBREVIATION = 3  # letters of one word
_WORD_BOUNDARY = re.compile(r"(?<=[a-z])(?=[A-Z])|[._-]")  # as in `PhysObj` and `phys.obj`
_DOUBLE_BRACKETS = re.compile(r"\[\[[^\[\]{}]*\]\]")
_NAME_IN_BRACKETS = re.compile(r"(?P<lead>[\[|] *)(?P<name>[A-Za-z](?:[A-Za-z. _-]*[A-Za-z.])?)")


@cache
def _shipped_names() -> dict[str, str]:
    rows = resource_rows("lexicons", "ontology.tsv")
    return {type_key(row["type"]): row["type"] for row in rows}


@dataclass(frozen=True, slots=True)
class TypeNames:
    """The known semantic types. `name in types` holds whatever the name's case and spacing.

    Attributes:
        names: Each type's name, by its `type_key`.
        keys: The keys of those names, and of their variants in the ontology.
    """

    names: dict[str, str]
    keys: frozenset[str]

    @classmethod
    def including(cls, users_types: Iterable[str]) -> TypeNames:
        """The shipped types and the user's."""
        names = _shipped_names() | {type_key(name): name for name in users_types}
        return cls(names, keys=type_keys() | names.keys())

    def __contains__(self, name: str) -> bool:
        return type_key(name) in self.keys

    def in_full(self, name: str) -> str:
        """`Physical Object` for `PHYSICAL OBJECT` or `phys obj`; any other name stays as it is."""
        if type_key(name) in self.names:
            return self.names[type_key(name)] if name.islower() or name.isupper() else name
        parts = _WORD_BOUNDARY.sub(" ", name).lower().split()
        is_one_word = len(parts) == 1
        if not parts or (is_one_word and name in self):
            return name
        fitting = [full for full in self.names.values() if _abbreviates(parts, full)]
        if len(fitting) != 1:
            return name
        if is_one_word and parts[0] in noun_table():
            return name  # `[mat]` is a word, and no Material
        return fitting[0]

    def spelt_out(self, implicature: str) -> str:
        """An implicature, with the types in its double brackets in full."""

        def name_in_full(match: re.Match[str]) -> str:
            return match["lead"] + self.in_full(match["name"])

        def brackets_in_full(match: re.Match[str]) -> str:
            return _NAME_IN_BRACKETS.sub(name_in_full, match[0])

        return _DOUBLE_BRACKETS.sub(brackets_in_full, implicature)


def _abbreviates(parts: list[str], name: str) -> bool:
    """Whether the parts are the beginnings of a name's words, one for each."""
    words = name.lower().split()
    return len(parts) == len(words) and all(
        word.startswith(part) and len(part) >= min(_SHORTEST_ABBREVIATION, len(word))
        for part, word in zip(parts, words, strict=True)
    )
