"""PropBank and FrameNet: senses of verbs with their roles, and uses that are tagged with them.

Each is a folder of gzipped JSON lines. `senses.jsonl.gz` has a line for each sense of each verb,
with a `particle` if there is one. A FrameNet sense is a frame, and has the frame's definition.

    {"verb": "mow", "sense": "mow.01", "definition": "cut", "roles": {"ARG0": "mower"}}

`uses.jsonl.gz` has a line for each use, with the spans of the verb and of its arguments:

    {"verb": "mow", "sense": "mow.01", "text": "Jo mows.", "start": 3, "end": 7,
     "args": [["ARG0", 0, 2]]}

PropBank's uses have a `part`, and only `train` is read. The examples from its frame files are in
`examples.jsonl.gz`, in the form of uses.
"""

from __future__ import annotations

import gzip
import json
from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

from tagged_uses import TaggedSentence


class RoleSense(NamedTuple):
    """A sense of a verb."""

    lemma: str  # `throw` or `throw away`
    name: str  # `throw_away.07` in PropBank, and `Removing` in FrameNet
    definition: str
    roles: dict[str, str]  # the description of each role, by its name


class RoleUse(NamedTuple):
    """A use of a verb, with the role, the start and the end of each of its arguments."""

    text: str
    start: int
    end: int
    arguments: list[tuple[str, int, int]]


@dataclass(frozen=True)
class RoleCorpus:
    """PropBank or FrameNet. A sense's key begins like WordNet's: `mow%2:PropBank:mow.01`."""

    name: str
    senses: dict[str, RoleSense]
    uses: dict[str, list[RoleUse]]

    def sentences(self) -> list[TaggedSentence]:
        """The sentences, each with all of its tagged verbs."""
        tagged_words = defaultdict(list)
        for key, uses in self.uses.items():
            for use in uses:
                tagged_words[use.text].append((use.start, use.end, key))
        return [TaggedSentence(self.name, text, words) for text, words in tagged_words.items()]


def read_propbank(folder: Path) -> RoleCorpus:
    """PropBank's senses, with the frame files' examples and the training part of its uses."""
    training = [use for use in _records(folder / "uses.jsonl.gz") if use["part"] == "train"]
    return _corpus("PropBank", folder, [*_records(folder / "examples.jsonl.gz"), *training])


def read_framenet(folder: Path) -> RoleCorpus:
    """FrameNet's senses and uses."""
    return _corpus("FrameNet", folder, _records(folder / "uses.jsonl.gz"))


def _corpus(name: str, folder: Path, use_records: list[dict[str, Any]]) -> RoleCorpus:
    def key_of(record: dict[str, Any]) -> str:
        return f"{record['verb']}%2:{name}:{record['sense']}"

    senses: dict[str, RoleSense] = {}
    for record in _records(folder / "senses.jsonl.gz"):
        sense = RoleSense(
            lemma=f"{record['verb']} {record.get('particle', '')}".strip(),
            name=record["sense"],
            definition=record["definition"],
            roles=record.get("roles", {}),
        )
        senses.setdefault(key_of(record), sense)

    uses: dict[str, list[RoleUse]] = {key: [] for key in senses}
    for record in use_records:
        if key_of(record) in senses:
            use = RoleUse(record["text"], record["start"], record["end"], record.get("args", []))
            uses[key_of(record)].append(use)
    return RoleCorpus(name, senses, uses)


def _records(path: Path) -> list[dict[str, Any]]:
    with gzip.open(path, "rt", encoding="utf-8") as file:
        return [json.loads(line) for line in file]
