"""What is said of one use of a verb, and the same as a row of a table."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, replace
from typing import Any

from cpa.patterns.model import Entry, Function
from cpa.syntax.clause import Span

# The attribute of `Tag` that each column holds.
_TAG_COLUMNS = {
    "verb": "verb",
    "predicted": "pattern",
    "confidence": "confidence",
    "implicature": "implicature",
    "start": "start",
    "end": "end",
}
# The attribute of `FilledSlot` that each column holds, by what follows the slot's name.
_SLOT_COLUMNS = {"": "words", "_start": "start", "_end": "end", "_type": "type"}
_VERDICT_COLUMNS = ("verdict", "broken_slot", "deviation")


@dataclass(frozen=True, slots=True)
class FilledSlot:
    """A slot of a pattern, with the words that fill it in one use of the verb.

    Attributes:
        name: The name of its column in a table: `object`, or `adverbial_2` for a pattern's second
            adverbial.
        function: Its grammatical function, such as `subject` or `prepositional phrase`.
        words: The whole phrase that fills it.
        start: Where they start, counted as `Tag.start` is.
        end: Where they end.
        type: The semantic type that the noun has here. It is empty for a particle, a clause or a
            vague pronoun.
    """

    name: str
    function: str
    words: str
    start: int
    end: int
    type: str


@dataclass(frozen=True, slots=True)
class BrokenSlot:
    """A slot in which one use of the verb departs from its pattern.

    Attributes:
        name: As in `FilledSlot`; or `verb`, if the verb's own form is not the pattern's.
        problem: How it departs: `outside` or `near` the slot's type or set, `coerced` into it,
            `missing`, `extra` (the pattern has no such slot), or `fails` (a fixed word or form).
        words: The words at fault. They are empty if the slot is missing.
        start: Where they start, counted as `Tag.start` is; or None if there are none.
        end: Where they end, or None.
    """

    name: str
    problem: str
    words: str
    start: int | None
    end: int | None

    def __str__(self) -> str:
        words = f"'{self.words}' " if self.words else ""
        return f"{self.name}: {words}{self.problem}"


@dataclass(frozen=True, slots=True)
class Tag:
    """One use of a verb in running text, with its pattern and the words that fill its slots.

    Attributes:
        verb: The verb's base form.
        pattern: The pattern's number, or `u` if none fits. With `all_forms`, `x` marks a word that
            is no verb.
        confidence: The probability of that label, from 0 to 1.
        implicature: What the pattern means; empty if there is no pattern.
        start: Where the verb starts, in characters from 0 of the text that was tagged.
        end: Where it ends, so that `text[start:end]` is the verb.
        slots: The slots of the pattern that this use fills.
        left: The sentence before the verb, tidied.
        node: The verb as it stands in the tidied sentence.
        right: The sentence after the verb, tidied.
        verdict: `norm`, `exploitation`, `possible`, `no pattern` or `not a verb use`, as in
            `Match`. It is empty if a model names a pattern that no entry describes.
        broken_slots: Where an exploitation departs from its pattern.

    Example:
        >>> import cpa
        >>> (tag,) = cpa.Tagger(".").tag("The judge threw out the appeal.")  # doctest: +SKIP
        >>> tag.verb, tag.pattern, tag.start, tag.end  # doctest: +SKIP
        ('throw', '9', 10, 15)
    """

    verb: str
    pattern: str
    confidence: float
    implicature: str
    start: int
    end: int
    slots: tuple[FilledSlot, ...]
    left: str
    node: str
    right: str
    verdict: str = ""
    broken_slots: tuple[BrokenSlot, ...] = ()

    @classmethod
    def from_data(cls, data: Mapping[str, Any]) -> Tag:
        """The tag that some plain data stands for.

        Args:
            data: What `dataclasses.asdict` makes of a tag.

        Returns:
            A tag equal to that one.
        """
        slots = tuple(FilledSlot(**slot) for slot in data["slots"])
        # A tag that an earlier release stored has no broken slots.
        broken_slots = tuple(BrokenSlot(**slot) for slot in data.get("broken_slots", ()))
        return cls(**{**data, "slots": slots, "broken_slots": broken_slots})

    def moved(self, place: Callable[[int, int], Span]) -> Tag:
        """The same tag, with offsets into another text.

        Args:
            place: Gives the new start and end for an old start and end.

        Returns:
            A copy in which the verb and every slot have their new places.
        """
        slots = []
        for slot in self.slots:
            start, end = place(slot.start, slot.end)
            slots.append(replace(slot, start=start, end=end))
        broken_slots = []
        for broken in self.broken_slots:
            if broken.start is not None and broken.end is not None:
                start, end = place(broken.start, broken.end)
                broken = replace(broken, start=start, end=end)
            broken_slots.append(broken)
        start, end = place(self.start, self.end)
        return replace(
            self, start=start, end=end, slots=tuple(slots), broken_slots=tuple(broken_slots)
        )

    def cells(self) -> dict[str, object]:
        """The tag as part of a table's row.

        Returns:
            The cells by column name, without the sentence or the slots that are not filled.
        """
        cells = {column: getattr(self, attribute) for column, attribute in _TAG_COLUMNS.items()}
        for slot in self.slots:
            for suffix, attribute in _SLOT_COLUMNS.items():
                cells[slot.name + suffix] = getattr(slot, attribute)
        names = ", ".join(slot.name for slot in self.broken_slots)
        deviation = "; ".join(map(str, self.broken_slots))
        return cells | dict(zip(_VERDICT_COLUMNS, (self.verdict, names, deviation), strict=True))


def slot_names(functions: Iterable[Function]) -> list[str]:
    """A name for each slot of a pattern, given their functions: `adverbial`, `adverbial_2`..."""
    names = []
    seen: Counter[Function] = Counter()
    for function in functions:
        seen[function] += 1
        name = function.replace(" ", "_")
        names.append(name if seen[function] == 1 else f"{name}_{seen[function]}")
    return names


def most_slots(entry: Entry) -> Counter[Function]:
    """For each function, the most slots that any one pattern of the entry has."""
    most: Counter[Function] = Counter()
    for pattern in entry.patterns:
        most |= Counter(slot.function for slot in pattern.slots)
    return most


def table_columns(slot_counts: Iterable[Counter[Function]]) -> list[str]:
    """The columns that tags can fill, given `most_slots` of each entry.

    They are known before any text is read, so that a table can be written as a stream.
    """
    most: Counter[Function] = Counter()
    for counts in slot_counts:
        most |= counts
    columns = list(_TAG_COLUMNS)
    for name in slot_names(function for function in Function for _ in range(most[function])):
        columns += [name + suffix for suffix in _SLOT_COLUMNS]
    return [*columns, *_VERDICT_COLUMNS]
