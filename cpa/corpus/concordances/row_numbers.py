"""The rows that a warning is about."""

from __future__ import annotations

from dataclasses import dataclass, field

from cpa.support.errors import some

_ROWS_NAMED = 20


@dataclass(slots=True)
class RowNumbers:
    """Some rows of a file: how many, and the numbers of the first few."""

    count: int = 0
    first: list[int | None] = field(default_factory=list)

    def add(self, row: int | None) -> None:
        """Count one more row."""
        self.count += 1
        if self.count <= _ROWS_NAMED:
            self.first.append(row)

    def __str__(self) -> str:
        listed = some(self.first, _ROWS_NAMED)
        return f"{listed} and more" if self.count > _ROWS_NAMED else listed
