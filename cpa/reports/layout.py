"""A report as a list of paragraphs and tables, which a terminal or a page can show."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field

from cpa.support.shares import percent as percent

_LONGEST_NUMBER = 17  # characters; a longer cell is text that happens to start with a digit
_TARGET = r"<([\w'’-]+)>"


@dataclass(frozen=True, slots=True)
class Grid:
    """A table with a title. A cell may be anything that prints, or a `MarkedSentence`.

    Attributes:
        terms: What some of the headings mean. A page shows this with the table.
    """

    title: str
    header: Sequence[str]
    rows: Sequence[Sequence[object]]
    terms: Mapping[str, str] = field(default_factory=dict)

    def numeric_columns(self) -> list[bool]:
        """For each column, whether it holds only numbers and so is aligned to the right."""
        return [
            all(_is_number_or_empty(row[column]) for row in self.rows)
            for column in range(len(self.header))
        ]


@dataclass(frozen=True, slots=True)
class MarkedSentence:
    """A sentence whose target, the `node`, is to stand out."""

    left: str
    node: str
    right: str

    def __str__(self) -> str:
        return self.left + self.node + self.right


@dataclass(frozen=True, slots=True)
class Paragraph:
    """A paragraph with sentences in it whose targets stand out. Any other is just a string."""

    pieces: Sequence[str | MarkedSentence]


Report = list[str | Paragraph | Grid]


def grid(
    title: str,
    header: Sequence[str],
    rows: Iterable[Sequence[object]],
    most: int | None = None,
    *,
    terms: Mapping[str, str] | None = None,
) -> list[Grid]:
    """A list of one table, or of none if it has no rows. If it is cut to `most`, its title says so."""
    all_rows = list(rows)
    if not all_rows:
        return []
    shown = all_rows[:most]
    title = titled_with_cut(title, len(shown), len(all_rows))
    return [Grid(title=title, header=header, rows=shown, terms=terms or {})]


def titled_with_cut(title: str, shown: int, total: int) -> str:
    """The title of a list, which says so if only some of the items are shown."""
    return f"{title} (the first {shown} of {total})" if shown < total else title


def counted(count: int, noun: str) -> str:
    """A count with its noun: `1 line`, or `1,200 lines`."""
    return f"1 {noun}" if count == 1 else f"{count:,} {noun}s"


def between(interval: Sequence[float], decimals: int = 1) -> str:
    """An interval of shares in percent: `80.1 to 92.3`."""
    low, high = interval
    return f"{100 * low:.{decimals}f} to {100 * high:.{decimals}f}"


def tally(counts: Mapping[str, float], shown: int = 6) -> str:
    """The first few names with their counts: `ball 12, stone 3, ...`."""
    items = [f"{name} {count:g}" for name, count in counts.items()]
    if len(items) > shown:
        items[shown:] = ["..."]
    return ", ".join(items)


def shortened(marked: str, side: int = 45) -> MarkedSentence:
    """A sentence with its `<target>`, cut between words to `side` characters on each side."""
    parts = re.split(_TARGET, marked, maxsplit=1)
    left, node, right = parts if len(parts) > 1 else ("", "", marked)
    if len(left) > side:
        left = "..." + left[-side:].split(" ", 1)[-1]
    if len(right) > side:
        right = right[:side].rsplit(" ", 1)[0] + "..."
    return MarkedSentence(left, node, right)


def with_implicature(pattern: str, implicature: str) -> str:
    """A cell with a pattern, and under it the implicature if there is one."""
    return f"{pattern}\n  {implicature}".rstrip()


def _is_number_or_empty(cell: object) -> bool:
    text = str(cell).lstrip("+-<>")
    return not text or (text[0].isdigit() and len(text) <= _LONGEST_NUMBER)


def grouped_by_reason(heading: str, reasons: Mapping[str, str]) -> list[str]:
    """A sentence for each different reason, with the verbs that have it: `Skipped mix: ...`."""
    verbs_by_reason = defaultdict(list)
    for verb, reason in reasons.items():
        verbs_by_reason[reason].append(verb)
    sentences = []
    for reason, verbs in verbs_by_reason.items():
        named = verbs[0] if len(verbs) == 1 else f"each of {', '.join(verbs)}"
        sentences.append(f"{heading} {named}: {reason.removesuffix('.')}.")
    return sentences
