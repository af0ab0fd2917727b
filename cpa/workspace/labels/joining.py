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
from cpa.corpus.line_ids import added_decimals
from cpa.corpus.lines import Line
from cpa.workspace.files.label_file import LabelRow, tidied_sentence
from cpa.workspace.snapshot import Concordance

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
    rows: Sequence[LabelRow], concordance: Concordance, verb: str, sentence_keys: Mapping[str, str]
) -> Join:
    """Give each row to its line. `sentence_keys` has the sentence of some ids, for rows with none."""
    joined, left_over = _by_sentence(rows, concordance.keys, verb, sentence_keys)
    if not left_over:
        return Join(joined, {}, [])
    labelled = {
        line_id for line_id, line_rows in joined.items() if any(row.label for row in line_rows)
    }
    free_lines = {line.id: line for line in concordance.lines if line.id not in labelled}
    return Join(joined, *_changed_sentences(left_over, free_lines))


def join_stream(
    rows: Sequence[LabelRow], lines: Iterable[Line], verb: str, sentence_keys: Mapping[str, str]
) -> Join:
    """As `join`, for lines that may be too many to hold. Changed sentences are not looked for."""
    wanted_keys = {row.sentence_key for row in rows} | set(sentence_keys.values())
    wanted_ids = {row.id for row in rows if not row.sentence_key}
    wanted_ids |= {line_id.removesuffix(added_decimals([line_id])) for line_id in wanted_ids}
    keys = {line.id: line.key for line in lines if line.key in wanted_keys or line.id in wanted_ids}
    joined, left_over = _by_sentence(rows, keys, verb, sentence_keys)
    return Join(joined, {}, [row for group in left_over for row in group])


def _by_sentence(
    rows: Sequence[LabelRow], keys: Mapping[str, str], verb: str, sentence_keys: Mapping[str, str]
) -> tuple[dict[str, Rows], list[Rows]]:
    """The rows by line id, and those that hold something and are left over, in groups for one line.

    `keys` has each line's `Line.key` by its id.
    """
    joined: dict[str, Rows] = defaultdict(list)
    moved: dict[tuple[str, str], Rows] = defaultdict(list)
    for row in rows:
        line_id = row.id if row.id in keys else row.id.removesuffix(added_decimals([row.id]))
        key = row.sentence_key or sentence_keys.get(line_id, "")
        if keys.get(line_id) == key or (not key and line_id in keys):
            joined[line_id].append(row)
        else:
            moved[row.id, key].append(row)

    free_ids: dict[str, list[str]] = defaultdict(list)
    if moved:
        for line_id, key in keys.items():
            if line_id not in joined:
                free_ids[key].append(line_id)
    left_over = []
    for (_, key), group in moved.items():
        ids = free_ids.get(key) or free_ids.get(_tidied_key(group[0], verb))
        if ids:
            joined[ids.pop(0)] = group
        elif any(row.label or row.note or row.example for row in group):
            left_over.append(group)
    return dict(joined), left_over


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
