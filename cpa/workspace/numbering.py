"""An entry's patterns with their keys: which pattern has which number today."""

from __future__ import annotations

from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from cpa.corpus.labels import pattern_of
from cpa.patterns.model import PatternText
from cpa.workspace.keys import KeyCell, NumberedKey, distinct_key, wording_key


def number_of(label: str, numbers: Collection[str]) -> str:
    """The number that a label names: `1.2` may be a number itself, or an exploitation of 1."""
    if label in numbers:
        return label
    without_suffix = label.rpartition(".")[0]
    return without_suffix if without_suffix in numbers else pattern_of(label)


@dataclass(frozen=True, slots=True)
class KeyedPattern:
    """A pattern and its key.

    Attributes:
        recorded_number: Its number when `cpa` last wrote its key; None if the entry has no key for
            it, and it is known by its wording.
        earlier: Its earlier numbers, and the patterns that were merged into it.
    """

    row: PatternText
    key: str
    recorded_number: str | None = None
    earlier: tuple[NumberedKey, ...] = ()

    @property
    def number(self) -> str:
        """Its number today."""
        return self.row.number

    @property
    def numbered_key(self) -> NumberedKey:
        """Its key with its number of today."""
        return NumberedKey(self.number, self.key)

    @property
    def is_renumbered_by_hand(self) -> bool:
        """Whether its number has changed since `cpa` wrote its key."""
        return self.recorded_number not in (None, self.number)

    def for_old_number(self, number: str) -> NumberedKey:
        """What a label records that was typed under an old number: a merged pattern's, with its key."""
        keys = {old.key for old in self.earlier if old.number == number}
        return NumberedKey(self.number, keys.pop() if len(keys) == 1 else self.key)

    def with_key_written(self) -> KeyedPattern:
        """The same pattern, whose row has the key cell for its present number and wording."""
        cell = KeyCell(self.numbered_key, wording_key(self.row), self.earlier)
        return replace(self, row=replace(self.row, key=str(cell)), recorded_number=self.number)


@dataclass(frozen=True)
class Numbering:
    """The patterns of an entry, in its order."""

    patterns: tuple[KeyedPattern, ...]

    @classmethod
    def of(cls, rows: Sequence[PatternText]) -> Numbering:
        """Each row with the key that the entry holds for it, or else with that of its wording."""
        cells = _cells_by_owner(rows)
        taken = {key for cell in cells.values() for _, key in (cell.current, *cell.earlier)}
        unkeyed = [row for position, row in enumerate(rows) if position not in cells]
        new_keys = iter(keys_for(unkeyed, taken))
        patterns = []
        for position, row in enumerate(rows):
            if cell := cells.get(position):
                number, key = cell.current
                patterns.append(KeyedPattern(row, key, number, cell.earlier))
            else:
                patterns.append(KeyedPattern(row, next(new_keys)))
        return cls(tuple(patterns))

    @cached_property
    def numbers(self) -> Counter[str]:
        """How many patterns have each number, which is one in a sound entry."""
        return Counter(pattern.number for pattern in self.patterns)

    @cached_property
    def _by_number(self) -> dict[str, KeyedPattern]:
        return {p.number: p for p in self.patterns if self.numbers[p.number] == 1}

    @cached_property
    def _by_key(self) -> dict[str, KeyedPattern]:
        wordings = Counter(wording_key(pattern.row) for pattern in self.patterns)
        by_wording = {wording_key(pattern.row): pattern for pattern in self.patterns}
        # Two colleagues may have written keys for different wordings of one pattern.
        by_key = {key: pattern for key, pattern in by_wording.items() if wordings[key] == 1}
        by_key |= {merged.key: pattern for pattern in self.patterns for merged in pattern.earlier}
        return by_key | {pattern.key: pattern for pattern in self.patterns}

    @property
    def keys(self) -> Collection[str]:
        """Every key that names one of the patterns."""
        return self._by_key.keys()

    def with_number(self, number: str) -> KeyedPattern | None:
        """The pattern that has a number; None if there is none, or more than one."""
        return self._by_number.get(number)

    def with_key(self, key: str) -> KeyedPattern | None:
        """The pattern that has a key, or into which that pattern was merged."""
        return self._by_key.get(key)

    def numbered_key(self, key: str) -> NumberedKey | None:
        """What a label that was given with `key` records today; None if the pattern is gone.

        After a merge it keeps its own key, so that it goes back if the merge is ever taken back.
        """
        pattern = self.with_key(key)
        if pattern is None:
            return None
        is_merged = any(old.key == key for old in pattern.earlier)
        return NumberedKey(pattern.number, key if is_merged else pattern.key)

    def formerly(self, number: str) -> list[KeyedPattern]:
        """The patterns that had a number before `cpa` renumbered or merged them."""
        return [
            pattern
            for pattern in self.patterns
            if pattern.number != number and any(old.number == number for old in pattern.earlier)
        ]


def keys_for(rows: Sequence[PatternText], taken: Iterable[str]) -> list[str]:
    """A key for each row, from as little of its wording as sets it apart."""
    used = set(taken)
    keys = [wording_key(row) for row in rows]
    for with_number in (False, True):
        counts = Counter(keys)
        for position, row in enumerate(rows):
            if counts[keys[position]] > 1 or keys[position] in used:
                keys[position] = distinct_key(row, row.number) if with_number else distinct_key(row)
    for position, row in enumerate(rows):
        while keys[position] in used:  # a row that is there twice, number and all
            keys[position] = distinct_key(row, keys[position])
        used.add(keys[position])
    return keys


def _cells_by_owner(rows: Sequence[PatternText]) -> dict[int, KeyCell]:
    """The key cells, each by the position of the row that it belongs to.

    That is usually the row where it stands. But in a spreadsheet a row is copied with its key, and
    wordings are cut and pasted without theirs. So a cell goes first to the wording that it was
    written for, and only then to its own row, which must have been reworded.
    """
    cells = [KeyCell.parse(row.key) for row in rows]
    wordings = [wording_key(row) for row in rows]
    waiting = {cell.current.key: cell for cell in cells if cell}
    owned: dict[int, KeyCell] = {}
    for needs_wording, needs_row in ((True, True), (True, False), (False, True)):
        for key, cell in list(waiting.items()):
            candidates = [
                position
                for position in range(len(rows))
                if position not in owned
                and (wordings[position] == cell.wording or not needs_wording)
                and (cells[position] == cell or not needs_row)
            ]
            if len(candidates) > 1:
                candidates = [at for at in candidates if rows[at].number == cell.current.number]
            if len(candidates) == 1:
                owned[candidates[0]] = waiting.pop(key)
    return owned
