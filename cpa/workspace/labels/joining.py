"""Which line of a concordance each row of a label file belongs to.

A row belongs to its sentence, not to its id: it follows the sentence to a new id, and stays behind
if the id is given to another sentence. Only a row that has no sentence goes by its id.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from cpa.corpus.hits import Hit
from cpa.corpus.lines import Line
from cpa.workspace.files.label_file import LabelRow, tidied_sentence

_SAME_WORDS = 0.6  # the share of its words that a corrected sentence keeps
_MOST_SOUGHT = 200  # rows for which a corrected sentence is looked for under other ids

Rows = list[LabelRow]


@dataclass(frozen=True)
class Join:
    """The rows of a label file, by the id of their line.

    Attributes:
        rows: For the lines whose sentence is as it was. A line has several rows if they were pasted twice.
        changed: For the lines whose words have changed since. Their labels are set aside.
        without_line: The rows that hold something, and belong to no line.
    """

    rows: dict[str, Rows]
    changed: dict[str, Rows]
    without_line: Rows

    @cached_property
    def line_ids(self) -> dict[int, str]:
        """For the position of each of `rows`, the id of its line."""
        return {row.position: line_id for line_id, rows in self.rows.items() for row in rows}


def join(
    rows: Iterable[LabelRow], lines: Iterable[Line], verb: str, sentence_keys: Mapping[str, str]
) -> Join:
    """Give each row to its line. `sentence_keys` has the sentence of some ids, for rows with none.

    `lines` may be a stream that is too long to hold; changed sentences are then not looked for.
    """
    groups: dict[tuple[str, str], Rows] = defaultdict(list)
    for row in rows:
        groups[row.id, row.sentence_key or sentence_keys.get(row.id, "")].append(row)
    is_stream = not isinstance(lines, Sequence)
    wanted_keys = {key for _, key in groups} if is_stream else set()
    joined: dict[str, Rows] = {}
    free_ids: dict[str, list[str]] = defaultdict(list)
    for line in lines:
        key = line.key
        line_rows = groups.pop((line.id, key), []) + groups.pop((line.id, ""), [])
        if line_rows:
            joined[line.id] = line_rows
        elif not is_stream or key in wanted_keys:
            free_ids[key].append(line.id)

    left_over = []
    for (_, key), group in groups.items():
        ids = free_ids.get(key) or free_ids.get(_tidied_key(group[0], verb))
        if ids:
            joined[ids.pop(0)] = group
        elif any(row.label or row.note or row.example for row in group):
            left_over.append(group)
    if is_stream or not left_over:
        return Join(joined, {}, [row for group in left_over for row in group])
    labelled = {line_id for line_id, rows in joined.items() if any(row.label for row in rows)}
    free_lines = {line.id: line for line in lines if line.id not in labelled}
    return Join(joined, *_changed_sentences(left_over, free_lines))


def _tidied_key(row: LabelRow, verb: str) -> str:
    """The key of a row whose contexts run on past its sentence, once they are cut."""
    if row.sentence is None:
        return ""
    tidied = tidied_sentence(Hit(row.sentence.left, row.sentence.node, row.sentence.right), verb)
    return tidied.key if tidied else ""


def _changed_sentences(
    groups: list[Rows], free_lines: dict[str, Line]
) -> tuple[dict[str, Rows], Rows]:
    """The rows for which a free line has their id or nearly their words; and the other rows."""
    changed = {}
    without_line = []
    words = _words_by_id(free_lines.values()) if len(groups) <= _MOST_SOUGHT else {}
    for group in groups:
        line_id: str | None = group[0].id
        if line_id not in free_lines and group[0].sentence:
            line_id = _most_alike(group[0].sentence, words)
        if line_id and free_lines.pop(line_id, None):
            changed[line_id] = group
            words.pop(line_id, None)
        else:
            without_line += group
    return changed, without_line


def is_corrected(sentence: Line, line: Line) -> bool:
    """Whether a line has nearly a sentence's words."""
    return _most_alike(sentence, _words_by_id([line])) is not None


def _words_by_id(lines: Iterable[Line]) -> dict[str, set[str]]:
    return {line.id: set(line.text.lower().split()) for line in lines}


def _most_alike(sentence: Line, words: Mapping[str, set[str]]) -> str | None:
    """The id of the line that could be this sentence corrected. `words` is from `_words_by_id`."""
    wanted = set(sentence.text.lower().split())
    shares = {
        line_id: len(wanted & other) / len(wanted | other) for line_id, other in words.items()
    }
    best = max(shares, key=shares.__getitem__, default=None)
    return best if best is not None and shares[best] >= _SAME_WORDS else None
