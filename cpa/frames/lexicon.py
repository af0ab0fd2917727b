"""A frame lexicon: for each verb, counts that add up across parts of a corpus."""

from __future__ import annotations

import gzip
import json
from collections import Counter, defaultdict
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from cpa.io.writing import replacing
from cpa.support.errors import CpaError

FORMAT, VERSION = "cpa-frames", 1
EXAMPLES = 3
# What is counted. Keys join their parts with `|`.
SURROUNDINGS = (  # a lexicon of 0.1.0 has none
    "modifiers",  # a word before the head of the subject or object
    "neighbours",  # place|function word
    "tags",  # side|two tags
    "links",  # relation|word
)
TABLES = (
    "frames",  # frame
    "prepositions",  # frame|preposition
    "particles",  # frame|particle
    "raw",  # frame|preposition, with a neighbouring adjunct counted as a complement
    "adjuncts",  # preposition|word or adverb|word
    "tenses",  # tag
    "arguments",  # slot|word
    "partners",  # a coordinated verb
    "marks",  # passive, quotation, and so on
    *SURROUNDINGS,
)
Example = list[str]  # its seeded hash, and the marked sentence


@dataclass(slots=True)
class VerbFrames:
    counts: dict[str, Counter[str]] = field(default_factory=lambda: defaultdict(Counter))
    examples: dict[str, list[Example]] = field(default_factory=dict)
    uses: int = 0

    def add_examples(self, frame: str, examples: list[Example]) -> None:
        """Keeps those with the smallest hashes, so the order of merging does not matter."""
        merged = {example[0]: example for example in (*self.examples.get(frame, ()), *examples)}
        self.examples[frame] = [merged[rank] for rank in sorted(merged)[:EXAMPLES]]


@dataclass(slots=True)
class FrameLexicon:
    verbs: dict[str, VerbFrames] = field(default_factory=lambda: defaultdict(VerbFrames))
    settings: dict[str, Any] = field(default_factory=dict)  # parser, seed and filter

    def has(self, table: str) -> bool:
        return any(verb.counts.get(table) for verb in self.verbs.values())

    @property
    def has_surroundings(self) -> bool:
        return any(map(self.has, SURROUNDINGS))

    def add(self, verbs: dict[str, Any]) -> None:
        """Add counts in the form that `plain` gives them."""
        for name, data in verbs.items():
            verb = self.verbs.setdefault(name, VerbFrames())
            verb.uses += data["uses"]
            for table in data.keys() & TABLES:
                verb.counts[table].update(data[table])
            for frame, examples in data["examples"].items():
                verb.add_examples(frame, examples)

    def plain(self) -> dict[str, Any]:
        return {
            name: {"uses": verb.uses, "examples": verb.examples}
            | {table: dict(counts) for table, counts in verb.counts.items() if counts}
            for name, verb in self.verbs.items()
        }

    def save(self, path: Path | str) -> None:
        """JSON, gzipped if the name ends in .gz. Equal lexicons give equal bytes."""
        document = {
            "format": FORMAT,
            "settings": self.settings,
            "verbs": self.plain(),
            "version": VERSION,
        }
        data = json.dumps(document, sort_keys=True, ensure_ascii=False).encode()
        with replacing(Path(path)) as temporary:
            temporary.write_bytes(
                gzip.compress(data, 6, mtime=0) if str(path).endswith(".gz") else data
            )

    @classmethod
    def from_json(cls, text: str) -> FrameLexicon:
        try:
            document = json.loads(text)
            if document["format"] != FORMAT:
                raise ValueError(document["format"])
            if document["version"] > VERSION:
                raise CpaError("the lexicon was written by a newer cpa", "Upgrade cpa.")
            lexicon = cls({}, document["settings"])
            lexicon.add(document["verbs"])
        except (ValueError, KeyError, TypeError, AttributeError):
            raise CpaError(
                "this is not a frame lexicon, or it is damaged", "Run `cpa frames build` again."
            ) from None
        return lexicon
