"""Reading and writing entry files, whose layout is recognised by their content."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import islice
from pathlib import Path
from unicodedata import normalize

from cpa.io.files import TextFile, head, opening_text, read_text
from cpa.io.memory import InMemory, source_of
from cpa.io.tables.columns import column_key
from cpa.io.tables.workbooks import is_workbook
from cpa.io.tables.writing import write_table
from cpa.io.writing import write_text
from cpa.patterns.layouts import given_entry, json_entry, pasted, table, unnumbered, vps_page
from cpa.patterns.layouts.given_entry import EntrySource
from cpa.patterns.meaning.verb import guess_verb
from cpa.patterns.model import Entry, Pattern, PatternText, Problem
from cpa.patterns.notation import parse_pattern
from cpa.patterns.remarks import has_open_remark, remarks_in, without_remarks
from cpa.semantics.words.verbs import verb_forms
from cpa.support.errors import CpaError

_SAMPLE_ROWS = 20  # of a table, that are searched for notation
_LEAST_PATTERN_SHARE = 0.2  # of the lines of a pasted entry; the others are implicatures
_NOTATION = re.compile(r"[\[{]| \*")
_CORPUS_QUERY = re.compile(r"""\w\s*=\s*["']""")  # as in `[lemma="stir"]`
_PATTERN_LINE = re.compile(
    r"""
    \s* (?: \d+\W | PATTERN\b | \[ (?! [^\]]*\d\] ) )  # a number, a prefix, or a slot but no [1]
    (?! .* (?: <\s*\w+\s*> | \t.*\t.*\.\w+\s*$ ) )  # no <target> or file name, as concordances have
    .* [\[{] (?! \] | ["'] )  # a slot, but no list of JSON or Python, as doccano writes in CSV
    """,
    re.IGNORECASE | re.VERBOSE,
)
_BULLET = re.compile(rf"^\s*(?:{unnumbered.BULLET})(?:`|\*\*)?")
_ROW_WITH_TYPES = re.compile(r"^\d+[\t;,][^\t\n]*\[[^\t\n]*[\t;,][^\t\n]*\[\[", re.MULTILINE)
# A brace, and then a key that an entry starts with or else a new line, which JSON Lines never has.
_JSON_START = re.compile(rb'[^\w\[]*\{\s*("(data"\s*:\s*\[|format")|\r?\n)')
_JSON_ARRAY = re.compile(r'\s*\[\s*\{\s*"')
_TARGET_COLUMNS = {"node", "kwic", "keyword", "queryitem"}
_NUMBER = re.compile(r"\d+(\.\d+)?[a-z]?")
_NUMBER_ENDING = re.compile(r"(?<=\d)(?:[.,]0|[.)])$")  # of a spreadsheet's `7.0`, or a list's `7)`
_MERGE_NOTE = re.compile(r"merged from \S+:")
_LAYOUT_ADVICE = (
    "Use a table with the columns number, pattern and implicature, or a pattern on each line."
)


def read_entry(
    path: EntrySource,
    verb: str | None = None,
    types: Iterable[str] = (),
    sheet: str | None = None,
    encoding: str | None = None,
) -> Entry:
    """Read a verb's entry from a table, a VPS page, pasted text, or the JSON of Skema or of `cpa`.

    The layout is recognised by the file's content. A slip in a pattern raises nothing, and is
    listed in the entry's `problems`.

    Args:
        path: The file; or in its place a DataFrame, a list of dictionaries, or an `Entry`.
        verb: The headword that is expected. By default it comes from the patterns or the file's
            name. In a Skema file with several entries, it chooses one.
        types: The names of semantic types that the shipped ontology lacks.
        sheet: The sheet of a workbook.
        encoding: The encoding of a file that is not Unicode. By default it is guessed.

    Returns:
        The entry, with its patterns in the order of the file.

    Raises:
        CpaError: The file cannot be read, has no patterns, has a pattern with no proper number, or
            is the entry of another verb.

    Example:
        >>> import cpa, pathlib, tempfile
        >>> path = pathlib.Path(tempfile.mkdtemp(), "stir.txt")
        >>> _ = path.write_text("1. [[Human]] stir [[Food]]")
        >>> entry = cpa.read_entry(path)
        >>> entry.verb, entry.numbers
        ('stir', ('1',))
    """
    source = source_of(path)
    path = Path(source)
    types = tuple(types)
    try:
        if isinstance(source, InMemory):
            stated_verb, rows = given_entry.read(source, verb, types)
        else:
            stated_verb, rows = _read_rows(TextFile(source, encoding), verb, sheet)
        if not rows:
            raise CpaError("no patterns found", _LAYOUT_ADVICE)
        return build_entry(stated_verb or _headword(rows, path, verb), rows, types, path)
    except CpaError as error:
        raise error.at(path) from None


def write_entry(entry: Entry, path: Path) -> None:
    """Write an entry as JSON or as a table, according to the file's extension."""
    if path.suffix.lower() == ".json":
        write_text(path, json_entry.as_json(entry))
    else:
        write_table(path, *table.as_table(entry.rows))


def build_entry(
    verb: str, rows: Sequence[PatternText], types: Iterable[str] = (), path: Path | None = None
) -> Entry:
    """The entry that these rows make, once their numbers are tidied and their patterns parsed."""
    types = tuple(types)
    rows = tuple(with_merge_notes_apart(replace(row, number=_tidy_number(row))) for row in rows)
    patterns = tuple(_parse_row(row, verb, types, path) for row in rows)
    return Entry(verb=verb, patterns=patterns, rows=rows, path=path)


def with_merge_notes_apart(row: PatternText) -> PatternText:
    """The row with any record of a merge among its notes, wherever release 0.2.0 put it."""
    merge_notes = [text for text in (*row.secondary, *row.unmarked) if _MERGE_NOTE.match(text)]
    return replace(
        row,
        secondary=tuple(text for text in row.secondary if text not in merge_notes),
        unmarked=tuple(text for text in row.unmarked if text not in merge_notes),
        notes=(*row.notes, *merge_notes),
    )


def is_entry_file(file: TextFile | InMemory, sheet: str | None = None) -> bool:
    """Whether a file holds patterns rather than concordance lines."""
    if isinstance(file, TextFile) and _is_json(file.path):
        return True
    if entry_table := table.find(file, sheet):
        column = table.columns(entry_table.header)["pattern"]
        # A concordance may give each line's pattern in full, and not by number.
        if column is None or _has_target_column(entry_table.header):
            return False
        sample = [cells[column] for _, cells in islice(entry_table.ragged_rows(), _SAMPLE_ROWS)]
        return any(_NOTATION.search(text) and not _CORPUS_QUERY.search(text) for text in sample)
    if isinstance(file, InMemory):
        return any(isinstance(item, Entry) for item in file.objects)
    if is_workbook(file.path):
        return False
    start = opening_text(file)
    return vps_page.is_page(start) or _is_pasted_entry(start)


def _has_target_column(header: Sequence[str]) -> bool:
    return any(column_key(name) in _TARGET_COLUMNS for name in header)


def _is_pasted_entry(text: str) -> bool:
    if "SENT:" in text or _JSON_ARRAY.match(text):  # VPS records, or annotations
        return False
    lines = [line for line in text.splitlines() if line.strip()]
    pattern_lines = [line for line in lines if _PATTERN_LINE.match(_BULLET.sub("", line))]
    return len(pattern_lines) > _LEAST_PATTERN_SHARE * len(lines)


def _is_json(path: Path) -> bool:
    """Whether a file is one JSON document, as opposed to JSON Lines, in UTF-8 or UTF-16."""
    return bool(_JSON_START.match(head(path).replace(b"\0", b"")))


def _read_rows(
    file: TextFile, verb: str | None, sheet: str | None
) -> tuple[str | None, list[PatternText]]:
    """The verb that the file states, if its layout has a place for that, and the file's patterns."""
    if _is_json(file.path):
        return json_entry.read(read_text(file), verb)
    if entry_table := table.find(file, sheet):
        return None, list(table.rows(entry_table))
    table.require_no_other_table(file, sheet)
    if is_workbook(file.path):
        return None, []
    text = read_text(file).strip()
    if vps_page.is_page(text):
        return None, vps_page.read(text)
    if text.startswith("<"):
        problem = "the XML entry format of VPS and PDEV, and other markup, is not supported"
        raise CpaError(problem, "Save the VPS page as HTML, or paste the patterns as text.")
    if "\t" in text and _ROW_WITH_TYPES.search(text):
        raise CpaError("the table has no header row", _LAYOUT_ADVICE)
    text = read_text(file)  # not stripped, so that line numbers hold
    rows = pasted.read(text)
    if not any(_NOTATION.search(row.text) for row in rows):  # a title may start with a number
        rows = unnumbered.read(text, verb) or rows
    return None, rows


def _tidy_number(row: PatternText) -> str:
    """The row's number as labels write it: `7` for `07`, `7.` or `7.0`."""
    number = _NUMBER_ENDING.sub("", normalize("NFKC", row.number).strip())
    if not _NUMBER.fullmatch(number):
        problem = f"'{row.number}' is not a pattern number" if number else "a pattern has no number"
        raise CpaError(problem, "Give each pattern a number, such as 7.", line=row.line)
    if number.isdigit() and int(number) > 0:
        return number.lstrip("0")
    return number


def _headword(rows: Sequence[PatternText], path: Path, expected: str | None) -> str:
    """The verb that the patterns are for.

    Raises:
        CpaError: They are for a verb other than the expected one.
    """
    commonest = _commonest_verb(rows, path)
    if expected:
        words = set(re.findall(r"\b[a-z][\w-]*", " ".join(row.text for row in rows)))
        if commonest and not verb_forms(expected) & words:
            problem = f"the patterns are for '{commonest}', not '{expected}'"
            raise CpaError(problem, "Check the name.")
        return expected
    # The file's name decides between verbs that share a form, such as `find` and `found`.
    from_name = re.split(r"[\W_]", path.name.lower())[0]
    if not commonest or commonest in verb_forms(from_name):
        return from_name
    return commonest


def _commonest_verb(rows: Sequence[PatternText], path: Path) -> str:
    """The verb that most of the patterns seem to have; empty if none has any."""
    guesses: Counter[str] = Counter()
    for row in rows:
        try:
            verb = guess_verb(row.text)
        except CpaError as error:
            raise error.at(path, row.line) from None
        if verb:
            guesses[verb] += 1
    return max(guesses, key=lambda verb: guesses[verb], default="")


def _parse_row(row: PatternText, verb: str, types: Sequence[str], path: Path | None) -> Pattern:
    """The pattern of a row. Its remarks go among its private notes, so that no output leaks them."""
    try:
        pattern = parse_pattern(without_remarks(row.text), verb, types)
    except CpaError as error:
        raise error.at(path, row.line) from None
    remarks = []
    slips = list(pattern.problems)
    for text in (row.text, row.implicature, *row.secondary):
        remarks += remarks_in(text)
        if has_open_remark(text):
            message = "a remark lacks its `]`, so all that follows it is taken as private"
            slips.append(Problem("missing-bracket", message, text=text))
    secondary = [without_remarks(text) for text in row.secondary]
    problems = [
        replace(problem, pattern=row.number, path=str(path or ""), line=row.line)
        for problem in slips
    ]
    return replace(
        pattern,
        number=row.number,
        implicature=without_remarks(row.implicature),
        secondary=tuple(text for text in secondary if text),
        private_notes=(*row.unmarked, *row.notes, *remarks),
        problems=tuple(problems),
        line=row.line,
    )
