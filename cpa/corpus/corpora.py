"""Corpora of any size and layout, streamed as passages and cut into sentences."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import islice
from pathlib import Path
from typing import IO

from cpa.corpus.sources import Passage, Sentence, bnc, plain, treebank, vertical
from cpa.corpus.text import normalise, sentence_spans
from cpa.support import limits
from cpa.support.cache import digest, fingerprint
from cpa.support.errors import CpaError, choose
from cpa.support.files import DAMAGED_ARCHIVE, as_text, head, unpacked
from cpa.support.progress import log, stage

FORMATS = ("text", "wrapped", "sentences", "conllu", "vertical", "bnc")
_PIECE_CHARACTERS = 50_000


@dataclass(slots=True)
class Skipped:
    """Pieces that could not be used: how many for each reason, and the first of each."""

    counts: Counter[str] = field(default_factory=Counter)
    first: dict[str, str] = field(default_factory=dict)

    def add(self, pieces: Iterable[Sequence[str]]) -> None:
        for reason, source in pieces:
            self.counts[reason] += 1
            self.first.setdefault(reason, source)

    def report(self) -> None:
        for reason, count in self.counts.items():
            log.warning(f"Skipped {count:,} piece(s): {reason} (first at {self.first[reason]}).")


class Corpus:
    """Files and folders, read in a fixed order."""

    def __init__(self, paths: Iterable[Path | str], layout: str | None = None) -> None:
        self.layout = choose("corpus format", layout, FORMATS) if layout else None
        self.files = dict(named for path in paths for named in _files(Path(path)))

    @property
    def key(self) -> str:
        return digest(self.layout, *map(fingerprint, self.files), *self.files.values())

    @property
    def needs_parser(self) -> bool:
        return self.layout != "conllu" and not all(".conll" in path.name for path in self.files)

    def passages(self, description: str) -> Iterator[Passage]:
        sizes = {path: path.stat().st_size for path in self.files}
        with stage(description, sum(sizes.values())) as advance:
            for path, name in self.files.items():
                done = 0
                try:
                    with path.open("rb") as raw:
                        for count, passage in enumerate(self._read(path, raw, name)):
                            yield passage
                            if not count % 256 and not raw.closed:
                                advance(raw.tell() - done)
                                done = raw.tell()
                except (CpaError, UnicodeError, *DAMAGED_ARCHIVE) as error:
                    cause = getattr(error, "problem", error)
                    yield Passage("skipped", "the rest of a damaged file", f"{name}: {cause}")
                advance(sizes[path] - done)

    def _read(self, path: Path, raw: IO[bytes], name: str) -> Iterator[Passage]:
        layout = self.layout or _layout_of(path)
        if layout == "bnc":
            return bnc.passages(path, unpacked(path, raw), name)
        if layout not in FORMATS:
            return iter([Passage("skipped", layout, name)])
        text = as_text(path, raw, errors="replace")
        pieces = iter(lambda: text.readline(_PIECE_CHARACTERS), "")
        if layout in ("text", "wrapped", "sentences"):
            return plain.passages(pieces, name, layout)
        return (treebank if layout == "conllu" else vertical).passages(pieces, name)


def _files(path: Path) -> Iterator[tuple[Path, str]]:
    if path.is_file():
        yield path, path.name
        return
    if not path.is_dir():
        raise CpaError("no such file or folder", "Check the path.", path)
    names = (file.relative_to(path) for file in path.rglob("*") if file.is_file())
    visible = sorted(name for name in names if not any(p.startswith(".") for p in name.parts))
    if not visible:
        raise CpaError("the folder holds no files", "Check the path.", path)
    yield from ((path / name, name.as_posix()) for name in visible)


def _layout_of(path: Path) -> str:
    """The file's layout, or else the reason why it has none."""
    sample = head(path, 200_000)
    if sample.startswith((b"PK\x03\x04", b"%PDF", b"\xd0\xcf\x11\xe0")):
        return "not a text file"
    sample = sample.replace(b"\0", b"")
    if re.search(rb"<bncDoc|<w [^>]*c5=", sample):
        return "bnc"
    filled = filter(str.strip, sample.decode(errors="ignore").splitlines())
    lines = list(islice(filled, 500))
    if sum(bool(re.match(r"\d+\t([^\t]*\t){8}", line)) for line in lines) > len(lines) / 4:
        return "conllu"
    tokens = [line for line in lines if not vertical.STRUCTURE.fullmatch(line)]
    short = sum(" " not in line.partition("\t")[0] and line.count(" ") < 3 for line in tokens)
    if short > 0.9 * len(tokens):
        return "vertical"
    if re.match(rb"(?i)\W*<(\?xml|!doctype|html)", sample):
        return "XML or HTML that is not BNC XML"
    return "wrapped" if plain.is_wrapped(lines) else "text"


def chunks(passages: Iterable[Passage], characters: int = 150_000) -> Iterator[list[Passage]]:
    chunk, size = [], 0
    for passage in passages:
        chunk.append(passage)
        size += len(passage.text) + 20
        if size >= characters:
            yield chunk
            chunk, size = [], 0
    if chunk:
        yield chunk


def sentences_of(passage: Passage, skipped: list[tuple[str, str]]) -> list[Sentence]:
    """The usable sentences of a passage; the others are added to `skipped` with the reason."""
    found = []
    if passage.kind == "skipped":
        skipped.append((passage.text, passage.source))
    elif passage.kind == "conllu":
        try:
            found = [treebank.sentence(passage)]
        except ValueError:
            skipped.append(("malformed CoNLL-U", passage.source))
    else:
        text = normalise(passage.text.replace("\0", "\ufffd"))
        spans = sentence_spans(text) if passage.kind == "text" else [(0, len(text))]
        found = [Sentence(text[start:end], passage.source) for start, end in spans if end > start]
    usable = []
    for sentence in found:
        if len(sentence.text) > limits.SENTENCE_CHARACTERS:
            reason = f"a sentence of over {limits.SENTENCE_CHARACTERS:,} characters"
            skipped.append((reason, sentence.source))
        elif "\ufffd" in sentence.text:
            skipped.append(("bytes that are not text", sentence.source))
        else:
            usable.append(sentence)
    return usable
