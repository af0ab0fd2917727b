"""A verb's files as they were last seen to agree, kept in the workspace's own folder."""

from __future__ import annotations

import json
import stat
from collections import Counter
from collections.abc import Collection, Mapping
from contextlib import suppress
from dataclasses import dataclass, field, fields, replace
from pathlib import Path

from cpa.corpus.labels import pattern_of
from cpa.io.writing import write_text
from cpa.support.errors import CpaError
from cpa.workspace.folder import Workspace
from cpa.workspace.meanings import Shift, Wording, number_of, relabelled
from cpa.workspace.transaction import content, locked

FORMAT, VERSION = "cpa-memory", 1
_NEARLY_ALL = 0.8
Labels = dict[str, dict[str, str]]  # by annotator (none is ""), then by line key


@dataclass(frozen=True, slots=True)
class Memory:
    wording: Wording = field(default_factory=dict)
    labels: Labels = field(default_factory=dict)
    keys: Labels = field(default_factory=dict)  # by id, for label rows that give no sentence
    # The labels that renumbering has moved: as they were, and as they became.
    moved: dict[str, dict[str, list[str]]] = field(default_factory=dict)
    originals: dict[str, str] = field(default_factory=dict)  # of the entry, where it has a copy
    source: bytes | None = field(default=None, compare=False)

    @classmethod
    def read(cls, workspace: Workspace, verb: str) -> Memory:
        path = memory_path(workspace, verb)
        if (data := content(path)) is None:
            return _from_model(workspace.newest_model(verb))
        try:
            record = json.loads(data)
            if record.pop("format") != FORMAT or record.pop("version") > VERSION:
                raise CpaError("the workspace was used by a newer cpa", "Upgrade cpa.", path)
            return cls(**record, source=data)
        except (ValueError, KeyError, TypeError, AttributeError):
            raise CpaError("this file is damaged", "Delete it; it is made again.", path) from None

    def text(self) -> str:
        record = {own.name: getattr(self, own.name) for own in fields(self) if own.compare}
        return json.dumps({"format": FORMAT, "version": VERSION} | record, indent=0)

    def save(self, workspace: Workspace, verb: str) -> None:
        """A command that only reads goes on without, if it may not write or was overtaken."""
        path = memory_path(workspace, verb)
        if workspace.root.stat().st_mode & stat.S_IWUSR:
            with suppress(CpaError), locked(workspace.root):
                if content(path) == self.source:
                    write_text(path, self.text())

    def having_seen(self, labels: Labels, numbers: Collection[str]) -> Memory:
        """A deleted pattern's wording is kept only while labels name it."""
        used = {number_of(label, self.wording) for own in labels.values() for label in own.values()}
        wording = {n: own for n, own in self.wording.items() if n in numbers or n in used}
        return replace(self, wording=wording, labels=labels)

    def having_moved(
        self, labels: Labels, moves: Mapping[str, str], numbers: Collection[str]
    ) -> Memory:
        moved = {}
        for annotator, own in labels.items():
            earlier = self.moved.get(annotator, {})
            pairs = {
                key: [earlier.get(key, [was])[0], relabelled(was, moves, numbers)]
                for key, was in own.items()
            }
            changed = {key: pair for key, pair in pairs.items() if pair[1] != own[key]}
            moved[annotator] = {
                key: pair for key, pair in (earlier | changed).items() if pair[0] != pair[1]
            }
        return replace(self, moved=moved)

    def returned(self, annotator: str, labels: Mapping[str, str]) -> dict[str, str]:
        """The moves that these labels lack, if they are a copy from before a renumbering."""
        pairs = [
            (labels[key], *pair)
            for key, pair in self.moved.get(annotator, {}).items()
            if key in labels
        ]
        back = [(was, became) for now, was, became in pairs if now == was]
        is_copy = len(back) > 1 and len(back) >= _NEARLY_ALL * len(pairs)
        return {pattern_of(was): pattern_of(became) for was, became in back} if is_copy else {}

    def left_behind(self, shifts: list[Shift], labels: Labels) -> dict[str, Counter[str]]:
        """For each annotator who has not followed the `shifts` by hand, their lines by number."""
        numbers = {shift.number for shift in shifts}
        moves = {shift.number: shift.now for shift in shifts if shift.now}
        found = {}
        for annotator, now in labels.items():
            counts = Counter(number_of(label, self.wording) for label in now.values())
            seen = self.labels.get(annotator, {})
            earlier = {k: was for k, was in seen.items() if number_of(was, self.wording) in numbers}
            if not self._followed(earlier, now, moves) and numbers & counts.keys():
                found[annotator] = Counter({n: counts[n] for n in numbers & counts.keys()})
        return found

    def _followed(
        self, earlier: Mapping[str, str], now: Mapping[str, str], moves: Mapping[str, str]
    ) -> bool:
        pairs = [(was, now[key]) for key, was in earlier.items() if key in now]
        return bool(pairs) and all(
            label != was and relabelled(was, moves, self.wording) in (label, was)
            for was, label in pairs
        )


def memory_path(workspace: Workspace, verb: str) -> Path:
    return workspace.own_folder(verb) / "memory.json"


def _from_model(path: Path | None) -> Memory:
    """Where nothing has been recorded yet, a model knows the wording that it was trained with."""
    from cpa.io.archives import read_document

    with suppress(CpaError, KeyError, TypeError):
        document = read_document(path) if path else {}
        return Memory(
            {row["number"]: [row["text"], row["implicature"]] for row in document["entry"]},
            {"": {example["key"]: example["label"] for example in document["examples"]}},
        )
    return Memory()
