"""Exports with no header (AntConc, KonText, pasted results): the hit's column shows itself."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from itertools import dropwhile, islice
from pathlib import Path

from cpa.corpus.concordances import ReadOptions
from cpa.corpus.markup import HIT_MARKS
from cpa.corpus.targets import Hit, form_finder, is_marked, shared_verb
from cpa.corpus.texts import share
from cpa.io.tables.delimited import QuotingError
from cpa.io.tables.reading import Row, Rows, one_sheet, row_sources
from cpa.semantics.words.verbs import verb_bases
from cpa.support.errors import CpaError
from cpa.support.progress import log

_FILE_NAME = re.compile(r".*\S\.[A-Za-z]\w{1,5}")
_NUMBER = re.compile(r"\d[\d.,]*")
_WORD = re.compile(r"[^\W\d_]+")
_LABEL = re.compile(r"\d{1,2}([.,]\w{1,2})?|[uxUX]")
_SAMPLE, _TITLE_ROWS = 300, 20
_MOST, _COMMON = 0.6, 0.25
_HIT_WORDS = 4
_MOST_CLAUSES = 3  # more commas than this in every row are no punctuation
_NEVER_PUNCTUATION = ("\t", "xlsx")


@dataclass(frozen=True, slots=True)
class _Shape:
    width: int
    first: int  # the column of the left context, or of the whole sentence
    count: int  # of columns of text: 3; 2 if the hit begins the right context; 1 if it is marked
    verbs: frozenset[str] = frozenset()  # those that the hits are forms of

    def with_text(self, cells: list[str]) -> range:
        """Stray tabs cut a row's contexts into more cells than the others have."""
        return range(self.first, self.first + self.count + max(0, len(cells) - self.width))


def read(path: Path, options: ReadOptions) -> Iterator[Hit] | None:
    found = {}
    for kind, sheet, rows in sorted(row_sources(path, options.sheet), key=_evenness, reverse=True):
        with suppress(QuotingError):
            if sheet not in found and (hits := _read(path, rows, options, kind)):
                found[sheet] = hits
    return one_sheet(found, path)


def _evenness(source: tuple[str, str, Rows]) -> tuple[float, int]:
    """The true delimiter cuts most rows alike, and commas in the text do not."""
    kind, _, rows = source
    with suppress(QuotingError):
        widths = Counter(
            len(cells) for _, cells in islice(_filled(rows), _SAMPLE) if len(cells) > 1
        )
        for width, count in widths.most_common(1):
            return count * (1 + (kind == "\t")), width
    return 0, 0


def _read(path: Path, rows: Rows, options: ReadOptions, kind: str) -> Iterator[Hit] | None:
    sample = list(islice(_filled(rows), _SAMPLE))
    if not sample:
        return None
    width = Counter(len(cells) for _, cells in sample[-_SAMPLE // 2 :]).most_common(1)[0][0]
    body = list(dropwhile(lambda row: _is_title(row[1], width), sample))
    if not body or len(sample) - len(body) > _TITLE_ROWS:
        return None
    # Stray tabs only add cells, so the narrowest of the common widths is the file's own.
    widths = Counter(len(cells) for _, cells in body)
    for width in sorted(width for width, rows in widths.items() if rows >= _COMMON * len(body)):
        regular = [cells for _, cells in body if len(cells) == width]
        columns = [[cell.strip() for cell in column] for column in zip(*regular, strict=True)]
        if width > 1 and (shape := _shape(columns, options.verb, kind)):
            break
    else:
        return None
    if _is_header(body[0][1], shape, len(body)):
        return None
    others = [at for at in range(width) if at not in shape.with_text([]) and any(columns[at])]
    is_antconc_3 = shape.count == 2
    files = [at for at in others if share(map(_FILE_NAME.fullmatch, columns[at])) > _MOST][:1]
    names = {at: "file" if at in files else f"column {at + 1}" for at in others}
    if is_antconc_3:  # its running number and its counts
        names = {
            at: name
            for at, name in names.items()
            if at in files or not "".join(columns[at]).isdigit()
        }
    elif not files and (named := [at for at in others if not "".join(columns[at]).isdigit()]):
        if named[0] < shape.first and not _holds_labels(columns[named[0]]):
            names[named[0]] = "Reference"
    for at in names:
        if _holds_labels(columns[at]):
            log.warning(
                f"{path}: no header row. If column {at + 1} holds labels, head the columns."
            )
    joint = kind if kind in (",", ";") else " "  # for text that a stray delimiter has cut
    remaining = dropwhile(lambda row: row[0] < body[0][0], _filled(rows))
    return (_hit(cells, row, shape, names, joint) for row, cells in remaining)


def _filled(rows: Rows) -> Iterator[Row]:
    return (row for row in rows() if "".join(row[1]).strip())


def _is_title(cells: list[str], width: int) -> bool:
    filled = [cell for cell in cells if cell.strip()]
    if 1 < len(filled) == len(cells) == width or any(map(is_marked, filled[1:])):
        return False
    return len(filled) < 3 or len(cells) < width - 1


def _is_header(cells: list[str], shape: _Shape, rows: int) -> bool:
    """One whose names are unknown: reading on would lose the labels that it may name."""
    if shape.count == 1:
        text = "".join(cells[shape.first : shape.first + 1])
        has_hit = any(form_finder(verb).search(text) for verb in shape.verbs)
        if has_hit and text.rstrip().endswith((".", "!", "?")):
            return False
        return not any(map(is_marked, cells)) and all(len(c.split()) < _HIT_WORDS for c in cells)
    hit = "".join(cells[shape.first + 1 : shape.first + 2])
    is_terse = all(len(cell.split()) < 3 and not re.search(r"\.|^\d+$", cell) for cell in cells)
    return is_terse and (rows == 1 or not _verbs_in(hit) & shape.verbs)


def _holds_labels(column: list[str]) -> bool:
    filled = list(filter(None, column))
    counts_rows = all(map(str.isdigit, column)) and len(set(column)) == len(column)
    return all(map(_LABEL.fullmatch, filled)) and not counts_rows


def _verbs_in(cell: str, words: int = _HIT_WORDS) -> set[str]:
    return {base for word in _WORD.findall(cell)[:words] for base in verb_bases(word)}


def _shape(columns: list[list[str]], verb: str | None, kind: str) -> _Shape | None:
    width = len(columns)

    def verbs(at: int, words: int) -> frozenset[str]:
        return frozenset(
            base for cell in columns[at][1:] or columns[at] for base in _verbs_in(cell, words)
        )

    def is_hit(cell: str) -> bool:
        is_verbal = _verbs_in(cell) or (verb and form_finder(verb).search(cell))
        return bool(is_verbal) and len(HIT_MARKS.sub("", cell).split()) <= _HIT_WORDS

    def words(at: int) -> int:
        return sum(len(cell.split()) for cell in columns[at])

    is_file = [share(map(_FILE_NAME.fullmatch, column)) > _MOST for column in columns]
    if width >= 4 and is_file[3] and share(map(_NUMBER.fullmatch, columns[0])) > _MOST:
        return _Shape(width, 1, 2, verbs(2, 1))
    if width >= 4 and is_file[0] and words(2) <= _HIT_WORDS * len(columns[2]):
        return _Shape(width, 1, 3, verbs(2, 1))
    marked = [at for at, column in enumerate(columns) if share(map(is_marked, column)) > _MOST]
    if marked and words(longest := max(marked, key=words)) >= max(map(words, range(width))):
        return _Shape(width, longest, 1)
    hits = [
        at
        for at in range(1, width - 1)
        if share(map(is_hit, columns[at])) > _MOST
        and not is_file[at]
        and words(at - 1) + words(at + 1) > 2 * words(at)
        and min(words(at - 1), words(at + 1)) > 0
        and max(words(at - 1), words(at + 1)) > words(at)
    ]
    # A short reference beside whole sentences may hold some other verb, as "Bk:Soup" does.
    is_doubtful = not hits or (verb and not any(verb in verbs(at, _HIT_WORDS) for at in hits))
    is_table = kind in _NEVER_PUNCTUATION or width > _MOST_CLAUSES
    if is_doubtful and is_table and (whole := _unmarked(columns, verb)):
        return whole
    if not hits:
        return None
    # A parallel corpus adds the translation's columns, so the first good place is the one.
    best = max(words(at - 1) + words(at + 1) for at in hits)
    at = next(at for at in hits if words(at - 1) + words(at + 1) > best / 2)
    return _Shape(width, at - 1, 3, verbs(at, 1))


def _unmarked(columns: list[list[str]], verb: str | None) -> _Shape | None:
    """Whole sentences in one column, beside numbers or references."""
    words = [sum(len(cell.split()) for cell in column) for column in columns]
    at = words.index(max(words))
    others = words[:at] + words[at + 1 :]
    if max(others) > min(words[at] / 2, _HIT_WORDS * len(columns[at])):
        return None
    verb = verb or shared_verb(map(Hit, columns[at]), ())
    if verb and share(map(form_finder(verb).search, columns[at])) > _MOST:
        return _Shape(len(columns), at, 1, frozenset([verb]))
    return None


def _hit(cells: list[str], row: int, shape: _Shape, names: dict[int, str], joint: str) -> Hit:
    text = shape.with_text(cells)
    if len(cells) <= shape.first + (shape.count > 1):
        return Hit("", row=row, fault=CpaError("the row has too few cells", "Export it again."))
    cells = cells + [""] * (shape.width - len(cells))
    if shape.count == 2 and not _FILE_NAME.fullmatch(cells[text.stop].strip()):
        # A spreadsheet has padded every row to the width of those with stray tabs.
        files = [
            at for at in range(text.stop, len(cells)) if _FILE_NAME.fullmatch(cells[at].strip())
        ]
        text = range(text.start, files[0]) if files else text
    shift = len(text) - shape.count
    moved = {name: at + shift * (at > shape.first) for at, name in names.items()}
    extra = {name: "".join(cells[at : at + 1]).strip() for name, at in moved.items()}
    parts = cells[text.start : text.stop]
    if shape.count == 1:
        return Hit(joint.join(parts), extra=extra, row=row)

    def likelihood(at: int) -> tuple[bool, bool, bool]:
        own = _verbs_in(parts[at], 1) if _WORD.match(parts[at].strip()) else set()
        is_short = shape.count == 2 or len(parts[at].split()) <= _HIT_WORDS
        return (
            is_short and bool(own & shape.verbs),
            is_short and bool(own),
            bool(_WORD.search(parts[at])),
        )

    at = max(range(1, shift + 2), key=likelihood) if shift else 1
    left, node, right = joint.join(parts[:at]), parts[at], joint.join(parts[at + 1 :])
    if shape.count == 2:
        rest = f"{node} {right}".strip()
        word = _WORD.search(rest)
        node, right = (rest[: word.end()], rest[word.end() :]) if word else ("", rest)
    return Hit(left, node, right, extra=extra, row=row)
