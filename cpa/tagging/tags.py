"""What is said of one use of a verb, and the same as a row of a table."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, replace
from typing import Any

from cpa.patterns.model import Entry, Function
from cpa.syntax.clause import Span

COLUMNS = ("verb", "predicted", "confidence", "implicature", "start", "end")
_SLOT_FIELDS = {"": "words", "_start": "start", "_end": "end", "_type": "type"}


@dataclass(frozen=True, slots=True)
class FilledSlot:
    name: str  # of its column: `object`, or `adverbial_2` for a pattern's second adverbial
    function: str
    words: str
    start: int
    end: int
    type: str  # what the noun is here; empty for a particle, a clause or a vague pronoun


@dataclass(frozen=True, slots=True)
class Tag:
    """`start` and `end`, here and in the slots, count characters in the text that was tagged."""

    verb: str
    pattern: str  # its number, or `u` if no pattern fits
    confidence: float
    implicature: str
    start: int
    end: int
    slots: tuple[FilledSlot, ...]
    left: str
    node: str
    right: str

    @classmethod
    def from_data(cls, data: Mapping[str, Any]) -> Tag:
        """The inverse of `dataclasses.asdict`."""
        return cls(**{**data, "slots": tuple(FilledSlot(**slot) for slot in data["slots"])})

    def moved(self, place: Callable[[int, int], Span]) -> Tag:
        def move(part: Any) -> Any:
            start, end = place(part.start, part.end)
            return replace(part, start=start, end=end)

        return replace(move(self), slots=tuple(map(move, self.slots)))

    def cells(self) -> dict[str, object]:
        own = self.verb, self.pattern, self.confidence, self.implicature, self.start, self.end
        return dict(zip(COLUMNS, own, strict=True)) | {
            slot.name + suffix: getattr(slot, field)
            for slot in self.slots
            for suffix, field in _SLOT_FIELDS.items()
        }


def slot_names(functions: Iterable[Function]) -> list[str]:
    """A name for each slot of a pattern."""
    own = [function.replace(" ", "_") for function in functions]
    times = (own[: at + 1].count(name) for at, name in enumerate(own))
    return [name + f"_{n}" * (n > 1) for name, n in zip(own, times, strict=True)]


def table_columns(entries: Iterable[Entry]) -> list[str]:
    """Known before any text is read, so that a table can be written as a stream."""
    most = dict.fromkeys(Function, 0)
    for pattern in (pattern for entry in entries for pattern in entry.patterns):
        functions = [slot.function for slot in pattern.slots]
        most |= {own: max(most[own], functions.count(own)) for own in functions}
    names = slot_names(function for function, times in most.items() for _ in range(times))
    return [*COLUMNS, *(name + suffix for name in names for suffix in _SLOT_FIELDS)]
