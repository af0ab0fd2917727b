"""A concordance line: one sentence, and the place of its target."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import chain, islice

from cpa.corpus.text import TARGET, around, normalise, sentence_spans
from cpa.support import limits
from cpa.support.cache import digest
from cpa.support.errors import CpaError

COLUMNS = ("id", "label", "left", "node", "right")
CONTEXTS = ("previous", "next")
_SAMPLE = 1_000  # lines that show whether a file has context beyond their sentences
_REMEMBERED_KEYS = 25_000
_LABEL = re.compile(r"\d\d?[a-z]?([.,]\w)?|[ux]", re.I)
_SENTENCE_MARK = re.compile(r"</?[sp](?: [^<>]*)?>")
_INLINE_MARK = re.compile(r"</?(?:coll|hi|b|strong|doc)(?: [^<>]*)?>|<g/>")


@dataclass(frozen=True, slots=True)
class RecordParse:
    """The analysis that a VPS record carries with it."""

    tokens: tuple[tuple[str, str, str], ...]  # form, lemma, tag
    target: int
    dependencies: str
    entities: str


@dataclass(frozen=True, slots=True)
class Line:
    text: str
    start: int
    end: int
    label: str = ""
    id: str = ""
    extra: Mapping[str, str] = field(default_factory=dict, compare=False)
    context: tuple[str, str] = field(default=("", ""), compare=False)  # beyond the sentence
    written: tuple[str, str, str] | None = field(default=None, compare=False)  # our table's cells
    record: RecordParse | None = field(default=None, compare=False)
    row: int | None = field(default=None, compare=False)

    @property
    def left(self) -> str:
        return self.text[: self.start]

    @property
    def node(self) -> str:
        return self.text[self.start : self.end]

    @property
    def right(self) -> str:
        return self.text[self.end :]

    @property
    def key(self) -> str:
        """The same for the same sentence and target, however a file spaced or quoted them."""
        return _key(self.text, self.start, self.end)

    @property
    def sentence_key(self) -> str:
        return re.sub(r"\W+", "", self.text.lower())

    def marked(self) -> str:
        return f"{self.left}<{self.node}>{self.right}"


@lru_cache(maxsize=_REMEMBERED_KEYS)  # a command asks for each line's key several times
def _key(text: str, start: int, end: int) -> str:
    parts = text[:start], text[start:end], text[end:]
    return digest(*(re.sub(r"\W+", "", part) for part in parts), size=6)


def make_line(left: str, node: str, right: str) -> Line:
    """A line from its three parts, normalised and cut to the target's sentence."""
    if len(left) + len(node) + len(right) > limits.LINE_CHARACTERS:
        problem = f"the line is longer than {limits.LINE_CHARACTERS:,} characters"
        raise CpaError(problem, "Shorten its contexts.")
    node = normalise(node)
    *earlier, left = _SENTENCE_MARK.split(_INLINE_MARK.sub("", left))
    right, *later = _SENTENCE_MARK.split(_INLINE_MARK.sub("", right))
    text = normalise(around(left, right))
    spans = sentence_spans(text if node[:1].isupper() else text.replace(TARGET, "x"))
    at = text.index(TARGET)
    start, end = next(span for span in spans if span[1] > at)
    context = (
        normalise(" ".join([*earlier, text[:start]])),
        normalise(" ".join([text[end:], *later])),
    )
    sentence = text[start:end].replace(TARGET, node)
    return Line(sentence, at - start, at - start + len(node), context=context)


def label_like_column(lines: Sequence[Line]) -> str | None:
    """One of the user's own columns whose cells are a few labels, each used again and again."""
    for name in lines[0].extra if lines else ():
        cells = [cell for line in lines[:_SAMPLE] if (cell := line.extra.get(name, "").strip())]
        is_ours = name in ("predicted", "runner_up")
        if not is_ours and 1 < len(set(cells)) <= len(cells) / 2:
            if all(map(_LABEL.fullmatch, cells)):
                return name
    return None


def line_table(
    rows: Iterable[tuple[Line, Sequence[object]]], added: Sequence[str] = ()
) -> tuple[list[str], Iterator[list[object]]]:
    """Our table for lines of one file: the user's own columns, then the `added` ones."""
    remaining = iter(rows)
    sample = list(islice(remaining, _SAMPLE))
    own = [name for name in sample[0][0].extra if name not in added] if sample else []
    with_context = any(any(line.context) and not line.written for line, _ in sample)
    wider = CONTEXTS if with_context and not set(CONTEXTS) & {*own, *added} else ()
    return [*COLUMNS, *own, *wider, *added], (
        [
            line.id,
            line.label,
            *(line.written or (line.left, line.node, line.right)),
            *(line.extra.get(name, "") for name in own),
            *(("", "") if line.written else line.context)[: len(wider)],
            *values,
        ]
        for line, values in chain(sample, remaining)
    )
