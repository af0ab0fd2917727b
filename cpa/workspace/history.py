"""The steps that have changed a verb's entry and labels, each with the way back."""

from __future__ import annotations

import json
import os
from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import datetime
from pathlib import Path

from cpa.support.errors import CpaError
from cpa.workspace.patches import Hunk, hunks, reverted
from cpa.workspace.transaction import Rewrite, checksum

FORMAT, VERSION = "cpa-step", 1


class Overtaken(Exception):
    """What a step wrote is no longer there as it left it."""


@dataclass(frozen=True, slots=True)
class Reversal:
    """How to take one file back.

    A step may first create a file or bring it into standard form, which gives its `base`. That
    is taken back only if nothing else has been put into the file since.
    """

    name: str
    after: str
    changes: list[Hunk]
    base: str
    preparations: list[Hunk] | None  # None if the file was created

    @classmethod
    def of(cls, name: str, before: bytes | None, base: bytes, after: bytes | None) -> Reversal:
        preparations = None if before is None else hunks(before, base)
        return cls(name, checksum(after), hunks(base, after or b""), checksum(base), preparations)

    def applied_to(self, data: bytes | None) -> bytes | None:
        """The content without the step, where None is no file."""
        exact = checksum(data) == self.after
        base = (
            reverted(data or b"", self.changes, exact) if exact or (data and self.after) else None
        )
        if base is None:
            raise Overtaken
        if checksum(base) != self.base:
            return base
        return None if self.preparations is None else reverted(base, self.preparations, True)


@dataclass(frozen=True, slots=True)
class Step:
    summary: str
    annotator: str | None = None
    number: int = 0
    time: str = ""
    reverses: int | None = None  # for an undo or a redo: the step that it began with
    undoes: bool = False
    lines: list[str] = field(default_factory=list)  # the ids of the lines that were labelled
    touches: list[str] = field(default_factory=list)  # the pattern numbers that it involves
    moves_numbers: bool = False  # labels from before this step may have meant other patterns
    numbers: tuple[list[str], list[str]] | None = None  # the entry's, before and after
    wording: dict[str, list[str]] | None = None  # what it changed, as that was before
    files: list[Reversal] = field(default_factory=list)

    @property
    def origin(self) -> int:
        return self.reverses or self.number


@dataclass(frozen=True, slots=True)
class History:
    """A file for each step, so that recording one never rewrites another."""

    folder: Path

    def _numbers(self) -> list[int]:
        names = os.listdir(self.folder) if self.folder.is_dir() else ()
        return sorted(
            int(name[:-5]) for name in names if name[:-5].isdecimal() and name.endswith(".json")
        )

    def _path(self, number: int) -> Path:
        return self.folder / f"{number:06}.json"

    def newest_first(self) -> Iterator[Step]:
        return map(self.step, reversed(self._numbers()))

    def step(self, number: int) -> Step:
        path = self._path(number)
        try:
            record = json.loads(path.read_bytes())
            if record.pop("format") != FORMAT or record.pop("version") > VERSION:
                raise CpaError("the history was written by a newer cpa", "Upgrade cpa.", path)
            return Step(**record | {"files": [_reversal(*own) for own in record["files"]]})
        except FileNotFoundError:
            raise CpaError(f"there is no step {number}", "See `cpa history`.") from None
        except (ValueError, KeyError, TypeError, AttributeError):
            raise CpaError(
                "this step is damaged", "Delete it; no label is in it alone.", path
            ) from None

    def next_number(self) -> int:
        return max(self._numbers(), default=0) + 1

    def recording(self, step: Step) -> Rewrite:
        record = {name: getattr(step, name) for name in Step.__slots__}
        record["files"] = [
            [getattr(own, name) for name in Reversal.__slots__] for own in step.files
        ]
        text = json.dumps({"format": FORMAT, "version": VERSION} | record)
        return Rewrite(self._path(step.number), None, text.encode())


def now() -> str:
    return datetime.now().astimezone().isoformat(" ", "seconds")


def _reversal(
    name: str, after: str, changes: list[Hunk], base: str, first: list[Hunk] | None
) -> Reversal:
    preparations = None if first is None else [Hunk(*hunk) for hunk in first]
    return Reversal(name, after, [Hunk(*hunk) for hunk in changes], base, preparations)
