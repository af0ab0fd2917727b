"""A frame lexicon: for each verb, counts that add up across parts of a corpus."""

from __future__ import annotations

import gzip
import json
from collections import Counter, defaultdict
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from cpa.frames.use_groups import UseGroup, plain_groups, read_groups, two_groups
from cpa.io.writing import replacing
from cpa.support.errors import CpaError

_FORMAT = "cpa-frames"
_VERSION = 2
_VERSION_WITHOUT_VECTORS = 1  # which earlier releases can read too
_GZIP_LEVEL = 6  # the default, 9, is much slower and saves little
EXAMPLES_PER_FRAME = 3

# The tables of counts, each with the form of its keys.
SURROUNDINGS = (  # a lexicon of 0.1.0 has none of these
    "modifiers",  # a word before the head of the subject or object
    "neighbours",  # offset|function word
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
# What stands in the `arguments` table for any proper name, and for any number.
ANY_NAME = "<name>"
ANY_NUMBER = "<number>"

HashedExample = list[str]  # a seeded hash, and the sentence with its verb in angle brackets


@dataclass(slots=True)
class VerbFrames:
    """One verb's entry in a frame lexicon.

    Attributes:
        counts: The tables of counts, by name. `counts["frames"]` counts frame numbers, and
            `counts["prepositions"]` counts keys such as `49|into`. The other tables are
            `particles`, `raw`, `adjuncts`, `tenses`, `arguments`, `partners`, `marks`,
            `modifiers`, `neighbours`, `tags` and `links`. After filtering, or from VALEX, a count
            may be a fraction.
        examples: For each frame number, up to three pairs of a hash and a sentence.
        uses: How many uses of the verb were counted.
        use_groups: Its contextual vectors, if it has any. Its uses are divided into at most two
            groups, each with its number of `uses` and their mean `vector`.
    """

    counts: dict[str, Counter[str]] = field(default_factory=lambda: defaultdict(Counter))
    examples: dict[str, list[HashedExample]] = field(default_factory=dict)
    uses: int = 0
    use_groups: list[UseGroup] = field(default_factory=list, compare=False)

    def add_examples(self, frame: str, examples: list[HashedExample]) -> None:
        """Add examples of a frame, and keep the three with the smallest hashes.

        So the choice is random, yet does not depend on the order in which lexicons are merged.

        Args:
            frame: The frame's number.
            examples: Pairs of a hash and a sentence.
        """
        candidates = [*self.examples.get(frame, ()), *examples]
        by_hash = {example[0]: example for example in candidates}
        smallest_hashes = sorted(by_hash)[:EXAMPLES_PER_FRAME]
        self.examples[frame] = [by_hash[example_hash] for example_hash in smallest_hashes]

    def counts_under(self, table: str, heading: str) -> dict[str, float]:
        """The counts of one frame or slot, in a table whose keys have two parts.

        Args:
            table: The table's name, such as `prepositions`.
            heading: The first part of the keys, such as `49`.

        Returns:
            The counts, by the second part of their keys.

        Example:
            >>> entry = VerbFrames()
            >>> entry.counts["prepositions"].update({"49|into": 6, "87|to": 2})
            >>> entry.counts_under("prepositions", "49")
            {'into': 6}
        """
        prefix = f"{heading}|"
        return {
            key.removeprefix(prefix): count
            for key, count in self.counts[table].items()
            if key.startswith(prefix)
        }


@dataclass(slots=True)
class FrameLexicon:
    """The frames of many verbs, with counts of their arguments and surroundings.

    Attributes:
        verbs: The entry of each verb, by its base form.
        settings: How the lexicon was made: its `parser` and `seed`, or its `source` if it is
            VALEX's, its `encoder` if it has vectors, and its `filter` if it has been filtered.
    """

    verbs: dict[str, VerbFrames] = field(default_factory=lambda: defaultdict(VerbFrames))
    settings: dict[str, Any] = field(default_factory=dict)

    def has(self, table: str) -> bool:
        """Whether any verb has counts in a table.

        Args:
            table: The table's name, such as `prepositions`.
        """
        return any(entry.counts.get(table) for entry in self.verbs.values())

    @property
    def has_surroundings(self) -> bool:
        """Whether the words and tags round the verbs were counted. cpa 0.1.0 did not count them."""
        return any(self.has(table) for table in SURROUNDINGS)

    @property
    def has_vectors(self) -> bool:
        """Whether any verb has contextual vectors."""
        return any(entry.use_groups for entry in self.verbs.values())

    def add(self, verbs: dict[str, Any]) -> None:
        """Add the counts, examples and vectors of another lexicon.

        Args:
            verbs: The other lexicon's entries, as its `plain` method gives them.
        """
        for verb, data in verbs.items():
            entry = self.verbs.setdefault(verb, VerbFrames())
            entry.uses += data["uses"]
            for table in data.keys() & TABLES:
                entry.counts[table].update(data[table])
            for frame, examples in data["examples"].items():
                entry.add_examples(frame, examples)
            if groups := read_groups(data.get("vectors", ())):
                is_first = not entry.use_groups
                entry.use_groups = groups if is_first else two_groups(entry.use_groups + groups)

    def plain(self) -> dict[str, Any]:
        """The entries as JSON data.

        Returns:
            For each verb, its `uses`, its `examples`, each table that is not empty, and its
            `vectors` if it has any.
        """
        verbs = {}
        for verb, entry in self.verbs.items():
            tables = {table: dict(counts) for table, counts in entry.counts.items() if counts}
            verbs[verb] = {"uses": entry.uses, "examples": entry.examples, **tables}
            if entry.use_groups:
                verbs[verb]["vectors"] = plain_groups(entry.use_groups)
        return verbs

    def save(self, path: Path | str) -> None:
        """Write the lexicon as JSON. Equal lexicons give equal bytes.

        Args:
            path: The file to write. It is gzipped if its name ends in `.gz`.

        Raises:
            CpaError: If the file cannot be written.
        """
        document = {
            "format": _FORMAT,
            "settings": self.settings,
            "verbs": self.plain(),
            "version": _VERSION if self.has_vectors else _VERSION_WITHOUT_VECTORS,
        }
        data = json.dumps(document, sort_keys=True, ensure_ascii=False).encode()
        if str(path).endswith(".gz"):
            data = gzip.compress(data, _GZIP_LEVEL, mtime=0)
        with replacing(Path(path)) as temporary:
            temporary.write_bytes(data)

    @classmethod
    def from_json(cls, text: str) -> FrameLexicon:
        """The lexicon that `save` wrote as this text. To open a file, use `cpa.read_lexicon`.

        Args:
            text: The JSON document.

        Raises:
            CpaError: If it is no frame lexicon, is damaged, or comes from a newer cpa.
        """
        try:
            document = json.loads(text)
            if document["format"] != _FORMAT:
                raise ValueError(document["format"])
            if document["version"] > _VERSION:
                raise CpaError("the lexicon was written by a newer cpa", "Upgrade cpa.")
            lexicon = cls(verbs={}, settings=document["settings"])
            lexicon.add(document["verbs"])
        except (ValueError, KeyError, TypeError, AttributeError):
            raise CpaError(
                "this is not a frame lexicon, or it is damaged", "Run `cpa frames build` again."
            ) from None
        return lexicon
