"""Corpora of any size and layout, streamed as passages and cut into sentences."""

from __future__ import annotations

import io
import os
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import islice
from pathlib import Path

from cpa.corpus.markup import paragraphs
from cpa.corpus.packing import DAMAGE, files_in, members, share_used
from cpa.corpus.recognition import FORMATS, passages_of
from cpa.corpus.text import normalise, sentence_spans
from cpa.corpus.texts import Passage, Sentence, Text, brackets, treebank
from cpa.corpus.texts.plain import TOO_LONG
from cpa.io.encodings import codec_for, codec_named, guess_notice, is_unicode
from cpa.support import limits
from cpa.support.cache import digest, fingerprint
from cpa.support.errors import CpaError, choose, some
from cpa.support.progress import log, stage
from cpa.support.signatures import refuse_other_kinds

_BATCH = 100
_LINE_END = re.compile(r"\r\n?")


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

    def __init__(
        self, paths: Iterable[Path | str], layout: str | None = None, encoding: str | None = None
    ) -> None:
        self.layout = choose("corpus format", layout, FORMATS) if layout else None
        self.encoding = codec_named(encoding) if encoding else None
        self.files = dict(named for path in paths for named in files_in(Path(path)))
        self._guessed: dict[str, list[str]] = defaultdict(list)  # the files in each encoding
        self._was_read = False

    @property
    def key(self) -> str:
        versions = (fingerprint(path) for path in self.files if os.path.isfile(path))
        return digest(self.layout, self.encoding, *versions, *self.files.values())

    @property
    def needs_parser(self) -> bool:
        return self.layout != "conllu" and not all(".conllu" in p.suffixes for p in self.files)

    def passages(self, description: str) -> Iterator[Passage]:
        """Raises, at the end, if nothing at all could be read."""
        sizes = {path: path.stat().st_size if os.path.isfile(path) else 0 for path in self.files}
        has_text, failure = False, None
        with stage(description, sum(sizes.values())) as advance:
            for path, name in self.files.items():
                done = 0
                for found, position in self._in_file(path, name):
                    if isinstance(found, CpaError):
                        failure = failure or found
                        yield _skipped(found)
                        continue
                    if not has_text:
                        has_text = any(p.kind not in ("skipped", "verbatim") for p in found)
                        if skipped := next((p for p in found if p.kind == "skipped"), None):
                            failure = failure or CpaError(skipped.text, "Check it.", skipped.source)
                    yield from found
                    advance(max(0, position - done))
                    done = max(done, position)
                advance(sizes[path] - done)
        if not has_text:
            raise self._nothing_read(failure)
        if not self._was_read:
            for codec, names in self._guessed.items():
                log.warning(guess_notice(some(names, 3), codec))
        self._was_read = True

    def _nothing_read(self, failure: CpaError | None) -> CpaError:
        nothing = "nothing in the corpus could be read"
        if not failure:
            return CpaError(f"{nothing}: it holds no text", "Check the path.", some(self.files, 3))
        return CpaError(f"{nothing}. {failure.path}: {failure.problem}", failure.fix)

    def _in_file(self, path: Path, name: str) -> Iterator[tuple[list[Passage] | CpaError, int]]:
        """Batches of passages, and failures, each with how far the file has been read."""
        if not (os.path.isfile(path) and os.access(path, os.R_OK)):
            fix = "Check its permissions and, if it is a link, where it leads."
            yield CpaError("the file or folder cannot be opened", fix, name), 0
            return
        with path.open("rb") as raw:
            for member, content in members(name, raw):
                batch: list[Passage] = []
                start = raw.tell()
                try:
                    if isinstance(content, Exception):
                        raise content
                    passages = passages_of(self._text(member, content), self.layout)
                    for first in passages:
                        batch = [first]
                        batch += islice(passages, _BATCH)  # keeps what came before a failure
                        yield batch, start + int((raw.tell() - start) * share_used(content))
                        batch = []
                except (CpaError, *DAMAGE) as error:
                    yield batch, start
                    damage = CpaError(f"the file is damaged ({error})", "Copy it again.")
                    yield (error if isinstance(error, CpaError) else damage).at(member), 0

    def _text(self, name: str, content: io.BufferedReader) -> Text:
        start = content.peek()
        refuse_other_kinds(start)
        codec = codec_for(start, self.encoding)
        if not (self.encoding or is_unicode(codec)):
            self._guessed[codec].append(name)
        opening = start.decode(codec, "replace")
        opening = _LINE_END.sub("\n", opening) if "\r" in opening else opening
        return Text(name, io.TextIOWrapper(content, codec, "replace"), opening)


def _skipped(error: CpaError) -> Passage:
    """The details go with the place, so that like failures are counted together."""
    reason, _, details = error.problem.partition(" (")
    place = f"{error.path}: {details.removesuffix(')')}" if details else error.path
    advice = error.fix[:1].lower() + error.fix[1:].removesuffix(".")
    return Passage("skipped", f"{reason}; {advice}", str(place))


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
    try:
        if passage.kind == "skipped":
            skipped.append((passage.text, passage.source))
        elif passage.kind == "conllu":
            found = [treebank.sentence(passage)]
        elif passage.kind != "verbatim":
            found = [Sentence(text, passage.source) for text in _texts(passage) if text]
    except ValueError:
        fault = "malformed CoNLL-U" if passage.kind == "conllu" else "unbalanced brackets"
        skipped.append((fault, passage.source))
    usable = []
    for sentence in found:
        if len(sentence.text) > limits.SENTENCE_CHARACTERS:
            skipped.append((TOO_LONG, sentence.source))
        elif "\ufffd" in sentence.text:
            skipped.append(("bytes that are not text", sentence.source))
        else:
            usable.append(sentence)
    return usable


def _texts(passage: Passage) -> Iterator[str]:
    whole = passage.text.replace("\0", "\ufffd")
    for part in brackets.sentences(passage) if passage.kind == "brackets" else paragraphs(whole):
        text = normalise(part)
        if passage.kind != "text":
            yield text
            continue
        # Where capitals are missing, or show no end for too long, any full stop ends a sentence.
        for start, end in sentence_spans(text, needs_capital=not text.islower()):
            if end - start <= limits.SENTENCE_CHARACTERS:
                yield text[start:end]
            else:
                spans = sentence_spans(text[start:end], needs_capital=False)
                yield from (text[start + a : start + b] for a, b in spans)
