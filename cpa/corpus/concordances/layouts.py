"""Finding the reader for a concordance file, or saying what the file seems to be."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator

from cpa.corpus.concordances import (
    headerless,
    label_studio,
    senseval,
    sketch_xml,
    table,
    text_lines,
    vps,
)
from cpa.corpus.concordances.given_lines import as_table
from cpa.corpus.concordances.options import ReadOptions
from cpa.corpus.declarations import DRAW_LINES, SENSEVAL, declaration_in
from cpa.corpus.hits import Hit
from cpa.io.files import TextFile, head, opening_text
from cpa.io.memory import InMemory
from cpa.io.tables.sources import TableFile
from cpa.io.tables.workbooks import is_workbook
from cpa.support.errors import CpaError, choose, some
from cpa.support.signatures import seems

Reader = Callable[[TextFile, ReadOptions], Iterator[Hit] | None]

# The readers by their names for --format, in the order in which they are tried.
_READERS: dict[str, Reader] = {
    "xml": sketch_xml.read,
    "senseval": senseval.read,
    "vps": vps.read,
    "label-studio": label_studio.read,
    "table": table.read,
    "text": text_lines.read,
    "kwic": headerless.read,
}
# These two come last, and could find hits in almost any text that has the verb.
_LENIENT_READERS = ("text", "kwic")
_WORKBOOK_READERS = ("table", "kwic")
# More names for --format, each with the readers that are tried for it.
_ALIASES: dict[str, tuple[str, ...]] = {
    **dict.fromkeys(("tsv", "csv", "xlsx", "jsonl", "sketchengine", "cqpweb"), ("xml", "table")),
    "antconc": ("kwic",),
}

_BLANK_BYTES = b"\xef\xbb\xbf\xff\xfe\0 \t\r\n"  # byte-order marks and spaces
_QUOTED_CHARACTERS = 80
# How other kinds of file begin, what they are, and what to do with them.
_OTHER_FILES = (
    (r"(?i)\s*<(!doctype html|html|table)", "a web page", f"Save its table as CSV. {DRAW_LINES}"),
    (r"\s*<[?!A-Za-z][^\n]*>", "XML or a marked-up corpus", DRAW_LINES),
    (r"(#.*\n)*\d+\t([^\t\n]*\t){8}", "a CoNLL corpus", DRAW_LINES),
    (
        r'\s*(\[\s*\{|\{\s*["\n])',
        "JSON with no `text` in its records",
        "Name the field, as in `--column sentence=body`.",
    ),
)


def read_hits(file: TableFile, options: ReadOptions) -> tuple[str, Iterator[Hit]]:
    """The name of the first reader that recognises a file, and the file's hits."""
    if isinstance(file, InMemory):
        return _read_from_memory(as_table(file), options)
    in_workbook = is_workbook(file.path)
    if not head(file.path).strip(_BLANK_BYTES):
        raise CpaError("the file is empty", "Add lines, or draw some with `cpa concordance`.")
    start = "" if in_workbook else opening_text(file)
    for name in _readers_to_try(options, in_workbook, start):
        if name in _LENIENT_READERS and not options.format:
            _refuse_other_files(start)
        hits = _READERS[name](file, options)
        if hits is not None:
            return name, hits
    if options.columns:
        raise CpaError(f"no header row has {some(options.columns.values())}", "Check --column.")
    raise _not_recognised(start, options.verb)


def _read_from_memory(given: InMemory, options: ReadOptions) -> tuple[str, Iterator[Hit]]:
    header, *rows = given.rows
    if not rows:
        raise CpaError("there are no lines", "Give at least one.")
    is_named = any(header) or options.columns
    hits = table.read(given, options) if is_named else headerless.read(given, options)
    if hits is None:
        raise CpaError(
            f"no concordance lines recognised in the columns {some(header, len(header))}",
            "Name the columns left, node and right, or sentence; or say which is which, as in "
            '`cpa.ReadOptions(columns={"sentence": "Example", "label": "Code"})`.',
        )
    return ("table" if is_named else "kwic"), hits


def _readers_to_try(options: ReadOptions, in_workbook: bool, start: str) -> tuple[str, ...]:
    name = choose("format", options.format, [*_READERS, *_ALIASES]) if options.format else None
    declaration = declaration_in(start)
    if declaration is SENSEVAL and name in (None, "xml"):
        return ("senseval",)
    if declaration and name is None:
        raise seems(declaration.what, declaration.fix)
    if in_workbook:
        return ("table",) if options.columns else _WORKBOOK_READERS
    if options.columns:
        return ("label-studio", "table")
    if name is None:
        return tuple(_READERS)
    return _ALIASES.get(name, (name,))


def _refuse_other_files(start: str) -> None:
    if _starts_with_a_mark(start):
        return
    for opening, what, fix in _OTHER_FILES:
        if re.match(opening, start):
            raise seems(what, fix)


def _starts_with_a_mark(start: str) -> bool:
    """Whether the first tag is a hit's mark or Sketch Engine's sentence mark, and so no XML."""
    tag = re.match(r"\s*<(s>|[^\W\d_]+> *[^\s<])", start)
    return bool(tag) and not re.match(r"\s*<(text|doc|p|body)>", start)


def _not_recognised(start: str, verb: str | None) -> CpaError:
    problem = "no concordance lines recognised"
    first_line = " ".join(start.strip().partition("\n")[0].split())
    if first_line:
        problem += f" in a file that begins '{first_line[:_QUOTED_CHARACTERS]}'"
    if verb:
        for_plain_lines = f"In a list of sentences, most must have a form of '{verb}'."
    else:
        for_plain_lines = "For one sentence on each line, give --verb."
    return CpaError(
        problem,
        "Start the table with a header row (left, node and right, or sentence), "
        "or name the columns, as in `--column sentence=Example --column label=Code`. "
        f"{for_plain_lines} {DRAW_LINES}",
    )
