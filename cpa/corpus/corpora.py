"""A corpus of any size and layout, streamed as passages."""

from __future__ import annotations

import io
import os
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import islice
from pathlib import Path
from typing import IO

from cpa.corpus.passages import BrokenFile, Passage, PassageKind, skipped_passage
from cpa.corpus.texts.layouts import FORMATS, read_passages
from cpa.io.archives import READING_ERRORS, Member, members, share_read
from cpa.io.encodings import codec_for, codec_named, guess_notice, is_unicode
from cpa.io.folders import files_in
from cpa.io.streams import TextStream
from cpa.support.cache import digest, fingerprint
from cpa.support.errors import CpaError, choose, some
from cpa.support.progress import log, stage
from cpa.support.signatures import refuse_other_kinds

_BATCH_PASSAGES = 100  # progress is reported once for so many
_CHUNK_CHARACTERS = 150_000
_PASSAGE_OVERHEAD = 20  # in characters, so that a chunk of very short passages is bounded too
_FILES_NAMED = 3  # in a message
_KINDS_WITH_NO_TEXT = (PassageKind.SKIPPED, PassageKind.VERBATIM)


@dataclass(slots=True)
class Skipped:
    """The pieces of a corpus that could not be used: for each reason, how many and the first."""

    counts: Counter[str] = field(default_factory=Counter)
    first_sources: dict[str, str] = field(default_factory=dict)

    def add(self, pieces: Iterable[Sequence[str]]) -> None:
        """Count some pieces, each of which is a reason and a source."""
        for reason, source in pieces:
            self.counts[reason] += 1
            self.first_sources.setdefault(reason, source)

    def include(self, other: Skipped) -> None:
        """Count the pieces that another pass skipped."""
        self.counts.update(other.counts)
        self.first_sources = other.first_sources | self.first_sources

    def report(self) -> None:
        """Log a warning for each reason."""
        for reason, count in self.counts.items():
            first = self.first_sources[reason]
            log.warning(f"Skipped {count:,} piece(s): {reason} (first at {first}).")


@dataclass(frozen=True, slots=True)
class _Batch:
    """Some passages of a file, or the one passage that stands for a failure to read it."""

    passages: list[Passage]
    position: int = 0  # roughly how many bytes of the file on the disk have been read
    failure: CpaError | None = None


class Corpus:
    """Files, folders and archives, which are read in a fixed order.

    Attributes:
        layout: The name of the files' layout, or None to recognise each by its content.
        encoding: The codec for files that are not Unicode, or None to guess it for each.
        files: The path of each file on the disk, with the name that it has in sources.
    """

    def __init__(
        self, paths: Iterable[Path | str], layout: str | None = None, encoding: str | None = None
    ) -> None:
        self.layout = choose("corpus format", layout, FORMATS) if layout else None
        self.encoding = codec_named(encoding) if encoding else None
        self.files: dict[Path, str] = {}
        for path in paths:
            self.files.update(files_in(Path(path)))
        self._names_by_guessed_codec: dict[str, list[str]] = defaultdict(list)
        self._was_read = False

    @property
    def key(self) -> str:
        """A hash that changes when a file does, or the way in which the files are read."""
        versions = (fingerprint(path) for path in self.files if os.path.isfile(path))
        return digest(self.layout, self.encoding, *versions, *self.files.values())

    @property
    def needs_parser(self) -> bool:
        """Whether some files may have no trees of their own."""
        if self.layout == "conllu":
            return False
        return not all(".conllu" in path.suffixes for path in self.files)

    def passages(self, description: str) -> Iterator[Passage]:
        """Every passage, under a progress bar with this description.

        A file that cannot be read gives a skipped passage. If nothing at all could be read,
        an error is raised at the end.
        """
        has_text = False
        first_failure = None
        for batch in self._batches(description):
            if not has_text:
                kinds = [passage.kind for passage in batch.passages]
                has_text = any(kind not in _KINDS_WITH_NO_TEXT for kind in kinds)
                first_failure = first_failure or _failure_in(batch)
            yield from batch.passages
        if not has_text:
            raise self._nothing_read(first_failure)
        if not self._was_read:
            for codec, names in self._names_by_guessed_codec.items():
                log.warning(guess_notice(some(names, _FILES_NAMED), codec))
        self._was_read = True

    def _batches(self, description: str) -> Iterator[_Batch]:
        sizes = {path: path.stat().st_size if os.path.isfile(path) else 0 for path in self.files}
        with stage(description, sum(sizes.values())) as advance:
            for path, name in self.files.items():
                done = 0
                for batch in self._batches_of_file(path, name):
                    yield batch
                    advance(max(0, batch.position - done))
                    done = max(done, batch.position)
                advance(sizes[path] - done)

    def _batches_of_file(self, path: Path, name: str) -> Iterator[_Batch]:
        if not (os.path.isfile(path) and os.access(path, os.R_OK)):
            fix = "Check its permissions and, if it is a link, where it leads."
            yield _failed_batch(CpaError("the file or folder cannot be opened", fix), name)
            return
        with path.open("rb") as raw:
            for member in members(name, raw):
                yield from self._batches_of_member(member, raw)

    def _batches_of_member(self, member: Member, raw: IO[bytes]) -> Iterator[_Batch]:
        """`raw` is the file on the disk, whose position shows the progress."""
        name, content = member
        if isinstance(content, Exception):
            yield _failed_batch(content, name)
            return
        start = raw.tell()
        held: list[Passage] = []
        try:
            passages = read_passages(self._decode(name, content), self.layout)
            for first in passages:
                held = [first]
                held += islice(passages, _BATCH_PASSAGES)  # keeps what came before a failure
                yield _Batch(held, start + int((raw.tell() - start) * share_read(content)))
                held = []
        except READING_ERRORS as error:
            yield _Batch(held, start)
            yield _failed_batch(error, name)

    def _decode(self, name: str, content: io.BufferedReader) -> TextStream:
        start = content.peek()
        refuse_other_kinds(start)
        codec = codec_for(start, self.encoding)
        if not (self.encoding or is_unicode(codec)):
            self._names_by_guessed_codec[codec].append(name)
        return TextStream.decode(name, content, codec)

    def _nothing_read(self, failure: CpaError | None) -> CpaError:
        nothing = "nothing in the corpus could be read"
        if not failure:
            files = some(self.files, _FILES_NAMED)
            return CpaError(f"{nothing}: it holds no text", "Check the path.", files)
        return CpaError(f"{nothing}. {failure.path}: {failure.problem}", failure.fix)


def _failed_batch(error: Exception, name: str) -> _Batch:
    """The batch that reports why the file `name` could not be read, or not to its end."""
    if not isinstance(error, CpaError):
        error = BrokenFile("the file is damaged", error, "Copy it again.")
    failure = error.at(name)
    reason = error.problem
    source = str(failure.path)
    if isinstance(error, BrokenFile):
        reason = error.reason
        if error.details:
            source += f": {error.details}"
    advice = error.fix[:1].lower() + error.fix[1:].removesuffix(".")
    return _Batch([skipped_passage(f"{reason}; {advice}", source)], failure=failure)


def _failure_in(batch: _Batch) -> CpaError | None:
    """The first thing in a batch that could not be read."""
    if batch.failure:
        return batch.failure
    for passage in batch.passages:
        if passage.kind == PassageKind.SKIPPED:
            return CpaError(passage.text, "Check it.", passage.source)
    return None


def chunks(passages: Iterable[Passage]) -> Iterator[list[Passage]]:
    """Passages in lists of about equal length, each of which is one task for a worker."""
    chunk = []
    size = 0
    for passage in passages:
        chunk.append(passage)
        size += len(passage.text) + _PASSAGE_OVERHEAD
        if size >= _CHUNK_CHARACTERS:
            yield chunk
            chunk = []
            size = 0
    if chunk:
        yield chunk
