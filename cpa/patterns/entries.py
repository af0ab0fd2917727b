"""Entry files, recognised by their content."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import islice
from pathlib import Path
from unicodedata import normalize

from cpa.io.files import head, opening_text, read_text, state_encoding
from cpa.io.tables.reading import column_key
from cpa.io.tables.workbooks import is_workbook
from cpa.io.tables.writing import write_table
from cpa.io.writing import write_text
from cpa.patterns.layouts import json_entry, pasted, table, vps_page
from cpa.patterns.model import Entry, Pattern, PatternText
from cpa.patterns.notation import guess_verb, parse_pattern
from cpa.patterns.written import REMARK, without_remarks
from cpa.semantics.words.verbs import verb_forms
from cpa.support.errors import CpaError

_SAMPLE_ROWS, _PATTERN_LINES = 20, 0.2
_QUERY = re.compile(r"""\w\s*=\s*["']""")
_NOTATION = re.compile(
    r"(?i)\s*(?:\d+\W|PATTERN\b|\[(?![^\]]*\d\]))(?!.*(?:<\s*\w+\s*>|\t.*\t.*\.\w+\s*$)).*[\[{]"
)
_MERGE_NOTE = re.compile(r"merged from \S+:")
_HOW = "Use a table with the columns number, pattern and implicature, or numbered lines of text."


def read_entry(
    path: Path | str,
    verb: str | None = None,
    types: Iterable[str] = (),
    sheet: str | None = None,
    encoding: str | None = None,
) -> Entry:
    """Read our table, a VPS page, pasted text, or Skema's or our JSON."""
    path = Path(path)
    state_encoding(path, encoding)
    try:
        named, rows = _rows(path, verb, sheet)
        if not rows:
            raise CpaError("no patterns found", _HOW)
        return build_entry(named or _headword(rows, path, verb), rows, types, path)
    except CpaError as error:
        raise error.at(path) from None


def is_entry_file(path: Path, sheet: str | None = None) -> bool:
    """Whether a file holds patterns rather than concordance lines."""
    if _is_json(path):
        return True
    if found := table.find(path, sheet):
        if _has_lines(found.header):
            return False
        at = table.columns(found.header)["pattern"]
        sample = [
            cells[at] for _, cells in islice(found.ragged_rows(), _SAMPLE_ROWS) if at is not None
        ]
        return any(re.search(r"[\[{]| \*", text) and not _QUERY.search(text) for text in sample)
    if is_workbook(path):
        return False
    start = opening_text(path)
    lines = [line for line in start.splitlines() if line.strip()]
    has_notation = sum(bool(_NOTATION.match(line)) for line in lines) > _PATTERN_LINES * len(lines)
    return "cell-patnum" in start or (has_notation and "SENT:" not in start)


def _has_lines(header: Sequence[str]) -> bool:
    """A concordance may give each line's pattern in full, and not by number."""
    keys = set(map(column_key, header))
    return bool(keys & {"node", "kwic", "keyword", "queryitem"})


def _is_json(path: Path) -> bool:
    """One JSON document, as opposed to JSON Lines."""
    return bool(
        re.match(rb'[^\w\[]*\{\s*("(data"\s*:\s*\[|format")|\r?\n)', head(path).replace(b"\0", b""))
    )


def build_entry(
    verb: str, rows: Sequence[PatternText], types: Iterable[str] = (), path: Path | None = None
) -> Entry:
    names = tuple(types)
    rows = tuple(with_merge_notes_apart(replace(row, number=_number(row))) for row in rows)
    return Entry(verb, tuple(_pattern(row, verb, names, path) for row in rows), rows, path)


def with_merge_notes_apart(row: PatternText) -> PatternText:
    """The row with any record of a merge among its notes, wherever release 0.2.0 put it."""
    merge_notes = [text for text in (*row.secondary, *row.unmarked) if _MERGE_NOTE.match(text)]
    return replace(
        row,
        secondary=tuple(text for text in row.secondary if text not in merge_notes),
        unmarked=tuple(text for text in row.unmarked if text not in merge_notes),
        notes=(*row.notes, *merge_notes),
    )


def write_entry(entry: Entry, path: Path) -> None:
    if path.suffix.lower() == ".json":
        write_text(path, json_entry.as_json(entry))
    else:
        write_table(path, *table.as_table(entry.rows))


def _rows(path: Path, verb: str | None, sheet: str | None) -> tuple[str | None, list[PatternText]]:
    if _is_json(path):
        return json_entry.read(read_text(path), verb)
    if found := table.find(path, sheet):
        return None, list(table.rows(found))
    table.require_no_other_table(path, sheet)
    if is_workbook(path):
        return None, []
    text = read_text(path).strip()
    if "cell-patnum" in text:
        return None, vps_page.read(text)
    if text.startswith("<"):
        problem = "the XML entry format of VPS and PDEV, and other markup, is not supported"
        raise CpaError(problem, "Save the VPS page as HTML, or paste the patterns as text.")
    if re.search(r"(?m)^\d+[\t;,][^\t\n]*\[[^\t\n]*[\t;,][^\t\n]*\[\[", text) and "\t" in text:
        raise CpaError("the table has no header row", _HOW)
    return None, pasted.read(read_text(path))


def _number(row: PatternText) -> str:
    number = re.sub(r"(?<=\d)(?:[.,]0|[.)])$", "", normalize("NFKC", row.number).strip())
    if not re.fullmatch(r"\d+(\.\d+)?[a-z]?", number):
        problem = f"'{row.number}' is not a pattern number" if number else "a pattern has no number"
        raise CpaError(problem, "Give each pattern a number, such as 7.", line=row.line)
    return number.lstrip("0") if number.isdigit() and int(number) else number


def _headword(rows: Sequence[PatternText], path: Path, expected: str | None) -> str:
    guesses: Counter[str] = Counter()
    for row in rows:
        try:
            guesses[guess_verb(row.text)] += 1
        except CpaError as error:
            raise error.at(path, row.line) from None
    words = set(re.findall(r"\b[a-z][\w-]*", " ".join(row.text for row in rows)))
    named = re.split(r"[\W_]", path.name.lower())[0]
    if expected and verb_forms(expected) & words:
        return expected
    commonest = next((word for word, _ in guesses.most_common() if word), named)
    if expected and guesses[commonest]:
        raise CpaError(f"the patterns are for '{commonest}', not '{expected}'", "Check the name.")
    return expected or (named if commonest in verb_forms(named) else commonest)


def _pattern(row: PatternText, verb: str, types: Sequence[str], path: Path | None) -> Pattern:
    """The pattern of a row. Its remarks go among its private notes, so that no output can leak them."""
    written = (row.text, row.implicature, *row.secondary)
    remarks = [remark[0].strip() for text in written for remark in REMARK.finditer(text)]
    try:
        pattern = parse_pattern(without_remarks(row.text), verb, types)
    except CpaError as error:
        raise error.at(path, row.line) from None
    problems = (
        replace(problem, pattern=row.number, path=str(path or ""), line=row.line)
        for problem in pattern.problems
    )
    return replace(
        pattern,
        number=row.number,
        implicature=without_remarks(row.implicature),
        secondary=tuple(filter(None, map(without_remarks, row.secondary))),
        private_notes=(*row.unmarked, *row.notes, *remarks),
        problems=tuple(problems),
        line=row.line,
    )
