"""A concordance line: one sentence and the place of its target. Also our own table of lines."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache, lru_cache
from itertools import chain, islice

from cpa.corpus.normalising import TARGET, join_contexts, normalise
from cpa.corpus.sentence_ends import sentence_spans
from cpa.io.tables.columns import column_key
from cpa.support import limits
from cpa.support.cache import digest
from cpa.support.errors import CpaError

COLUMNS = ("id", "label", "left", "node", "right")  # of our table
FOUND_BY = "found_by"  # the column that marks a line as found by a search
_CONTEXT_COLUMNS = ("previous", "next")
_PREDICTION_COLUMNS = ("predicted", "runner_up")
_SAMPLE_LINES = 1_000  # that are looked at to tell what a file's columns hold
_REMEMBERED_KEYS = 25_000
_LABEL = re.compile(r"\d\d?[a-z]?([.,]\w)?|[ux]", re.I)
_SENTENCE_MARK = re.compile(r"</?[sp](?: [^<>]*)?>")
_INLINE_MARK = re.compile(r"</?(?:coll|hi|b|strong|doc)(?: [^<>]*)?>|<g/>")


@dataclass(frozen=True, slots=True)
class RecordParse:
    """The analysis that a VPS record carries with it.

    Attributes:
        tokens: The form, lemma and tag of each token.
        target: The position of the target among the tokens.
        dependencies: The record's `DEP:` line.
        entities: The record's `NER:` line.
    """

    tokens: tuple[tuple[str, str, str], ...]
    target: int
    dependencies: str
    entities: str


@dataclass(frozen=True, slots=True)
class Line:
    """A concordance line: a sentence, the place of the target verb in it, and perhaps a label.

    Lines come from `read_lines` or `make_line`. Two lines are equal if they have the same
    text, target, label and id.

    Attributes:
        text: The target's sentence, normalised.
        start: The offset in `text` of the target's first character.
        end: The offset just after the target's last character.
        label: Such as `7`, `7.a`, `u` or `x`; empty if the line is unlabelled.
        id: The file's id for the line, or one that `read_lines` has made from its `key`.
        extra: The cells of the file's other columns, by the names of those.
        context: The text before and after the sentence, if the file gave more than the sentence.
        written: The cells `left`, `node` and `right` as our own table had them, if they can be
            written back unchanged.
        record: The analysis that came with a VPS record.
        row: The number of the line or row of the file where this line was read.

    Example:
        >>> line = Line("She threw it away.", start=4, end=9, label="2")
        >>> line.left, line.node, line.right
        ('She ', 'threw', ' it away.')
    """

    text: str
    start: int
    end: int
    label: str = ""
    id: str = ""
    extra: Mapping[str, str] = field(default_factory=dict, compare=False)
    context: tuple[str, str] = field(default=("", ""), compare=False)
    written: tuple[str, str, str] | None = field(default=None, compare=False)
    record: RecordParse | None = field(default=None, compare=False)
    row: int | None = field(default=None, compare=False)

    @property
    def left(self) -> str:
        """The sentence before the target."""
        return self.text[: self.start]

    @property
    def node(self) -> str:
        """The target word."""
        return self.text[self.start : self.end]

    @property
    def right(self) -> str:
        """The sentence after the target."""
        return self.text[self.end :]

    @property
    def key(self) -> str:
        """A short hash of the sentence and its target, however a file spaced or quoted them."""
        return _key(self.text, self.start, self.end)

    @property
    def sentence_key(self) -> str:
        """The sentence's letters and digits in lower case, whichever word is the target."""
        return re.sub(r"\W+", "", self.text.lower())

    @property
    def found_by(self) -> str:
        """The search that found the line, such as `object: hatchet`; empty in a random sample."""
        for name, cell in self.extra.items():
            if _is_found_by_column(name):
                return cell.strip()
        return ""

    def marked(self) -> str:
        """The sentence with its target marked.

        Returns:
            The text with the target in angle brackets, as in `She <threw> it away.`
        """
        return f"{self.left}<{self.node}>{self.right}"


@cache
def _is_found_by_column(name: str) -> bool:
    return column_key(name) == column_key(FOUND_BY)


@lru_cache(maxsize=_REMEMBERED_KEYS)  # a command asks for each line's key several times
def _key(text: str, start: int, end: int) -> str:
    """Labels are stored under these keys, so the recipe must never change."""
    parts = text[:start], text[start:end], text[end:]
    return digest(*(re.sub(r"\W+", "", part) for part in parts), size=6)


def make_line(left: str, node: str, right: str) -> Line:
    """A line from its three parts, normalised and cut to the target's sentence.

    Args:
        left: The text before the target, with or without the space at its end. It may be
            tokenised, and may start in an earlier sentence.
        node: The target word.
        right: The text after the target. It may run on into later sentences.

    Returns:
        A line with no label and no id. What was cut off is in its `context`.

    Raises:
        CpaError: If the three parts have more than 10,000 characters in all.

    Example:
        >>> line = make_line("It broke . She", "threw", "it away , sadly .")
        >>> line.marked()
        'She <threw> it away, sadly.'
        >>> line.context
        ('It broke.', '')
    """
    if len(left) + len(node) + len(right) > limits.LINE_CHARACTERS:
        problem = f"the line is longer than {limits.LINE_CHARACTERS:,} characters"
        raise CpaError(problem, "Shorten its contexts.")
    node = normalise(node)
    *earlier, left = _SENTENCE_MARK.split(_INLINE_MARK.sub("", left))
    right, *later = _SENTENCE_MARK.split(_INLINE_MARK.sub("", right))
    text = normalise(join_contexts(left, right))
    start, end = _sentence_of_target(text, is_capitalised=node[:1].isupper())
    before = normalise(" ".join([*earlier, text[:start]]))
    after = normalise(" ".join([text[end:], *later]))
    sentence = text[start:end]
    offset = sentence.index(TARGET)
    return Line(sentence.replace(TARGET, node), offset, offset + len(node), context=(before, after))


def _sentence_of_target(text: str, is_capitalised: bool) -> tuple[int, int]:
    """The start and end of the sentence that holds the target's placeholder."""
    position = text.index(TARGET)
    if not is_capitalised:  # the placeholder itself counts as a capital
        text = text.replace(TARGET, "x")
    return next((start, end) for start, end in sentence_spans(text) if end > position)


def label_like_column(lines: Sequence[Line]) -> str | None:
    """The name of one of the user's columns whose cells are a few labels, each used repeatedly."""
    if not lines:
        return None
    for name in lines[0].extra:
        if name in _PREDICTION_COLUMNS:
            continue
        cells = [line.extra.get(name, "").strip() for line in lines[:_SAMPLE_LINES]]
        filled = [cell for cell in cells if cell]
        if 1 < len(set(filled)) <= len(filled) / 2 and all(map(_LABEL.fullmatch, filled)):
            return name
    return None


def line_table(
    rows: Iterable[tuple[Line, Sequence[object]]], added: Sequence[str] = ()
) -> tuple[list[str], Iterator[list[object]]]:
    """The header and rows of our table, for lines of one file.

    After our columns come the user's, then any context beyond the sentences, and then the `added`
    columns. Each line is given together with its values for those.
    """
    remaining = iter(rows)
    sample = list(islice(remaining, _SAMPLE_LINES))
    lines = [line for line, _ in sample]
    user_columns = [name for name in lines[0].extra if name not in added] if lines else []
    has_context = any(any(line.context) and not line.written for line in lines)
    context_names_are_free = set(_CONTEXT_COLUMNS).isdisjoint([*user_columns, *added])
    context_columns = _CONTEXT_COLUMNS if has_context and context_names_are_free else ()

    def cells(line: Line, values: Sequence[object]) -> list[object]:
        row: list[object] = [line.id, line.label]
        row += line.written or (line.left, line.node, line.right)
        row += [line.extra.get(name, "") for name in user_columns]
        if context_columns:
            row += ("", "") if line.written else line.context  # written cells hold their context
        row += values
        return row

    header = [*COLUMNS, *user_columns, *context_columns, *added]
    return header, (cells(line, values) for line, values in chain(sample, remaining))
