"""Any table with a header: ours, Sketch Engine's, CQPweb's, AntConc's CSV, or a user's own."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping
from dataclasses import replace
from fnmatch import fnmatchcase
from itertools import islice
from pathlib import Path

from cpa.corpus.concordances import ReadOptions
from cpa.corpus.concordances.annotations import with_list_read
from cpa.corpus.lines import COLUMNS
from cpa.corpus.targets import Hit, cleaned
from cpa.io.tables.reading import Table, column_key, find_column, find_table
from cpa.semantics.words.verbs import verb_bases

NAMES = {
    "id": ("id", "line id"),
    "label": (
        "label", "pattern", "tag", "patt", "pattern number", "pattern no", "sense", "labels",
        "cats", "accept", "entities", "spans",
    ),
    "left": (
        "left", "left context", "context before", "context left", "before", "lc", "pre",
        "preceding", "preceding context", "pre context", "l",
    ),
    "node": (
        "node", "kwic", "query item", "keyword", "hit", "node word", "target", "match", "word",
        "key", "search term", "query term", "centre", "center", "token", "verb",
    ),
    "right": (
        "right", "right context", "context after", "context right", "after", "rc", "post",
        "following", "following context", "subsequent", "post context", "r",
    ),
    "sentence": (
        "sentence", "concordance line", "context", "text", "concordance", "example", "sentences",
        "sent", "citation", "kwic", "line",
    ),
}  # fmt: skip
_PARTS = ("left", "node", "right")
_SAMPLE = 200
_NAME_WORDS = 3
_QUERY = re.compile(r"""\b(?:word|lemma|lempos|lc|tag|hw)\s*=\s*["']|^\{\w+(?:/\w+)?\}""")
_WORD_CLASS = re.compile(r"V[BV][DGNPZI0B]?|VERB|NN[S12]?|NOUN")


def read(path: Path, options: ReadOptions) -> Iterator[Hit] | None:
    table = find_table(path, lambda row: bool(_roles(row, options.columns)), options.sheet)
    if not table:
        return None
    roles = _roles(table.header, options.columns)
    if options.columns and _is_data(table.header, roles, options.columns):
        table = table.without_header()
        roles = _roles(table.header, options.columns)
    header = list(table.header)
    while "label" not in options.columns and _is_no_label(table, roles):
        header[roles["label"][0]] = ""
        roles = _roles(header, options.columns)
    return _hits(table, roles)


def _is_data(row: list[str], roles: dict[str, list[int]], chosen: Mapping[str, str]) -> bool:
    """Columns given by number need no header, and the first row must not be lost as one."""
    texts = [row[at] for role in (*_PARTS, "sentence") for at in roles.get(role, ())]
    is_prose = any(
        len(text.split()) > _NAME_WORDS or text.endswith((".", "!", "?")) for text in texts
    )
    inflects = any(
        verb_bases(word) not in ((), (word,)) for text in texts for word in text.lower().split()
    )
    is_named = any(
        find_column([text], names) is not None for text in texts for names in NAMES.values()
    )
    return all(map(str.isdigit, chosen.values())) and (is_prose or (inflects and not is_named))


def _is_no_label(table: Table, roles: dict[str, list[int]]) -> bool:
    """Whether the column holds the query, as quanteda's `pattern` does, or the hit's word class."""
    if "label" not in roles or column_key(table.header[roles["label"][0]]) == "label":
        return False
    (at,), text = roles["label"], roles.get("node") or roles["sentence"]
    rows = islice(table.ragged_rows(), _SAMPLE)
    pairs = [(cells[at].strip(), cells[text[0]]) for _, cells in rows if cells[at].strip()]
    return bool(pairs) and all(_is_query(cell, hit) for cell, hit in pairs)


def _is_query(cell: str, hit: str) -> bool:
    if _QUERY.search(cell) or _WORD_CLASS.fullmatch(cell):
        return True
    if "[[" in cell or re.search(r"\d|\[[A-Z]", cell) or not re.search(r"[^\W\d_]{2}", cell):
        return False
    if re.search(r"\w\*|\*\w|\.[*+]|\\[bw]|^\^|\w\$$|\w\|\w", cell):
        return True
    words, query = re.findall(r"\w+", hit.lower()), cell.lower().split()[0]
    return any(fnmatchcase(word, query) or query in verb_bases(word) for word in words)


def _roles(header: list[str], chosen: Mapping[str, str]) -> dict[str, list[int]]:
    """The columns that play each role; empty if this row is no header."""
    roles: dict[str, list[int]] = {}
    for role, name in chosen.items():
        at = int(name) - 1 if name.isdigit() else find_column(header, [name])
        if at is None or not 0 <= at < len(header):
            return {}
        roles[role] = [at]
    taken = {at for columns in roles.values() for at in columns}
    free = ["" if at in taken else name for at, name in enumerate(header)]
    for role, names in NAMES.items():
        if role not in roles and (at := find_column(free, names)) is not None:
            roles[role] = [at]
    if "R0" in header and "node" not in chosen:  # AntConc: a token per column
        for role, shape in (("left", r"L\d+"), ("node", "R0"), ("right", r"R[1-9]\d*")):
            roles[role] = [at for at, name in enumerate(header) if re.fullmatch(shape, name)]
    three_parts = set(_PARTS)
    if three_parts <= roles.keys() and "sentence" not in chosen:
        return {role: columns for role, columns in roles.items() if role != "sentence"}
    # Short names such as `post` and `r` mean contexts only beside the other two parts.
    sides = [column_key(header[at]) for role in ("left", "right") for at in roles.get(role, ())]
    has_contexts = any(re.search("left|right|before|after|^[lr]c$", name) for name in sides)
    if "sentence" in roles and ("sentence" in chosen or not has_contexts):
        return {role: columns for role, columns in roles.items() if role not in three_parts}
    return {}


def _hits(table: Table, roles: dict[str, list[int]]) -> Iterator[Hit]:
    extra = table.other_columns([at for columns in roles.values() for at in columns], COLUMNS)
    keys = {column_key(name) for name in table.header}
    from_sketch_engine = "reference" in keys and ("kwic" in keys or bool(table.preamble))
    doubles_apostrophes = from_sketch_engine and table.kind != "xlsx"
    ours = set(_PARTS) <= keys
    from_cqpweb = bool(keys & {"queryitem", "concordanceline"})
    for row, cells in table.ragged_rows():
        cell = {role: " ".join(cells[at] for at in columns) for role, columns in roles.items()}
        if doubles_apostrophes:
            cell = {role: text.replace("''", "'") for role, text in cell.items()}
        own = {name: cells[at] for at, name in extra.items()}
        hit = Hit(
            cell.get("sentence", cell.get("left", "")),
            cell.get("node"),
            cell.get("right", ""),
            cell.get("label", ""),
            cell.get("id", "").strip(),
            {name: cleaned(text).strip() for name, text in own.items()} if from_cqpweb else own,
            row,
            verbatim=ours and "node" in cell,
            fault=table.fault(cells),
        )
        if hit.fault and "label" in roles:  # a stray separator may have moved the label along
            (at,) = roles["label"]
            is_first = at < min(roles.get("sentence") or roles["left"] or roles["node"])
            moved = cells[at : at + 1 + (len(cells) - len(table.header)) * (not is_first)]
            hit = replace(hit, label=moved[-1])
        yield from with_list_read(hit)
