"""Any table with a header: ours, Sketch Engine's, CQPweb's, AntConc's CSV, or a user's own."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping
from fnmatch import fnmatchcase
from itertools import chain, islice

from cpa.corpus.column_names import CONCORDANCE_ROLES
from cpa.corpus.concordances.annotations import expand_annotations
from cpa.corpus.concordances.options import ReadOptions
from cpa.corpus.hits import Hit
from cpa.corpus.line_ids import added_decimals
from cpa.corpus.lines import COLUMNS
from cpa.corpus.markup import without_entities_or_marks
from cpa.corpus.measures import share
from cpa.io.tables.columns import column_key, find_column
from cpa.io.tables.delimited import Row
from cpa.io.tables.reading import Table, find_table
from cpa.io.tables.sources import WORKBOOK, TableFile
from cpa.semantics.words.verbs import verb_bases

# For each role, such as `label` or `left`, its column. Only AntConc's contexts have several.
_Roles = dict[str, list[int]]

_THREE_PARTS = ("left", "node", "right")
# Columns that the user names for these roles are kept, under names that say what they hold.
_KEPT_ROLES = {"verb": "target verb", "position": "target position"}
_ANTCONC_NAMES = {"left": r"L\d+", "node": "R0", "right": r"R[1-9]\d*"}  # a token in each column
_SURE_NAME_OF_CONTEXT = re.compile("left|right|before|after|^[lr]c$")
_SAMPLE_ROWS = 200
_FEWEST_WORDS_IN_A_SENTENCE = 6  # a hit may be a phrase, with its punctuation
_MOST_WORDS_IN_A_NAME = 3
_ELEMENT = re.compile(r"</?[a-z]+>")  # a line of XML, such as `<context>`, is no header
_QUERY_LANGUAGE = re.compile(r"""\b(?:word|lemma|lempos|lc|tag|hw)\s*=\s*["']|^\{\w+(?:/\w+)?\}""")
_WILDCARD = re.compile(r"\w\*|\*\w|\.[*+]|\\[bw]|^\^|\w\$$|\w\|\w")
_WORD_CLASS = re.compile(r"V[BV][DGNPZI0B]?|VERB|NN[S12]?|NOUN")
_NUMBER_OR_NOTATION = re.compile(r"\d|\[\[|\[[A-Z]")
_TWO_LETTERS = re.compile(r"[^\W\d_]{2}")


def read(file: TableFile, options: ReadOptions) -> Iterator[Hit] | None:
    """The hits of a table whose columns are named, by its header or by the user; otherwise None."""
    chosen = options.columns
    table = find_table(file, lambda row: bool(_find_roles(row, chosen)), options.sheet)
    if not table:
        return None
    if chosen and _is_row_of_data(table.header, chosen):
        table = table.without_header()
    header = list(table.header)
    roles = _find_roles(header, chosen)
    rows = table.ragged_rows()
    first_rows = list(islice(rows, _SAMPLE_ROWS))
    sample = [cells for _, cells in first_rows]
    while "label" not in chosen and _label_column_holds_queries(header, sample, roles):
        header[roles["label"][0]] = ""  # so that the next best column is tried
        roles = _find_roles(header, chosen)
    if "node" not in chosen and _node_column_holds_sentences(sample, roles):
        roles = {"sentence": roles["node"]} | _without_three_parts(roles)
    id_ending = added_decimals(cells[column] for column in roles.get("id", ()) for cells in sample)
    hits = _hits(table, chain(first_rows, rows), roles, id_ending)
    return expand_annotations(hits, options.verb, file.path)


def _find_roles(header: list[str], chosen: Mapping[str, str]) -> _Roles:
    """The columns that play each role, where the user's choice comes first; empty for no header."""
    roles: _Roles = {}
    for role, name in chosen.items():
        column = int(name) - 1 if name.isdigit() else find_column(header, [name])
        if column is None or not 0 <= column < len(header):
            return {}
        roles[role] = [column]
    taken = set(chain.from_iterable(roles.values()))
    free_names = [
        "" if column in taken or _ELEMENT.fullmatch(name) else name
        for column, name in enumerate(header)
    ]
    for role, names in CONCORDANCE_ROLES.items():
        if role not in roles:
            column = find_column(free_names, names)
            if column is not None:
                roles[role] = [column]
    if "sentence" not in chosen:
        _add_text_role_by_neighbours(roles, free_names)
    if "R0" in header and "node" not in chosen:
        for role, pattern in _ANTCONC_NAMES.items():
            roles[role] = [
                column for column, name in enumerate(header) if re.fullmatch(pattern, name)
            ]
    return _with_one_form_of_text(roles, header, sentence_is_chosen="sentence" in chosen)


def _add_text_role_by_neighbours(roles: _Roles, names: list[str]) -> None:
    """Give a role to a column whose name shows it to be the text only beside certain others."""
    if "sentence" in roles:
        if "node" not in roles and "left" in roles and "right" in roles:
            if _SURE_NAME_OF_CONTEXT.search(column_key(names[roles["left"][0]])):
                roles["node"] = roles.pop("sentence")  # its cells show whether they are sentences
    elif "label" in roles and "data" in names:  # the older doccano
        roles["sentence"] = [names.index("data")]
    elif "node" in roles and "left" not in roles and find_column(names, ["previous"]) is not None:
        roles["sentence"] = roles.pop("node")


def _with_one_form_of_text(roles: _Roles, header: list[str], sentence_is_chosen: bool) -> _Roles:
    """The roles with either the three parts or the sentence; empty if neither will do."""
    if all(part in roles for part in _THREE_PARTS) and not sentence_is_chosen:
        return {role: columns for role, columns in roles.items() if role != "sentence"}
    # Short names such as `post` and `r` mean contexts only beside the other two parts.
    context_columns = roles.get("left", []) + roles.get("right", [])
    has_contexts = any(
        _SURE_NAME_OF_CONTEXT.search(column_key(header[column])) for column in context_columns
    )
    if "sentence" in roles and (sentence_is_chosen or not has_contexts):
        return _without_three_parts(roles)
    return {}


def _without_three_parts(roles: _Roles) -> _Roles:
    return {role: columns for role, columns in roles.items() if role not in _THREE_PARTS}


def _node_column_holds_sentences(rows: list[list[str]], roles: _Roles) -> bool:
    """Whether the three parts are whole sentences, as under `before`, `target` and `after`."""
    if "node" not in roles:
        return False
    nodes = [cells[roles["node"][0]].split() for cells in rows]
    rights = ["".join(cells[column] for column in roles["right"]).strip() for cells in rows]
    return share(map(_is_sentence, nodes, rights)) > 1 / 2


def _is_sentence(words: list[str], right: str) -> bool:
    if len(words) >= _FEWEST_WORDS_IN_A_SENTENCE:
        return True
    return len(words) > 1 and words[0][0].isupper() and right[:1].isupper()


def _is_row_of_data(row: list[str], chosen: Mapping[str, str]) -> bool:
    """Whether a supposed header is the first line, as it may be if columns are given by number."""
    if not all(name.isdigit() for name in chosen.values()):
        return False
    roles = _find_roles(row, chosen)
    texts = []
    for role in (*_THREE_PARTS, "sentence"):
        texts += [row[column] for column in roles.get(role, ())]
    if any(map(_is_prose, texts)):
        return True
    words = " ".join(texts).lower().split()
    has_inflected_verb = any(verb_bases(word) not in ((), (word,)) for word in words)
    return has_inflected_verb and not any(map(_is_known_name, texts))


def _is_prose(cell: str) -> bool:
    return len(cell.split()) > _MOST_WORDS_IN_A_NAME or cell.endswith((".", "!", "?"))


def _is_known_name(cell: str) -> bool:
    return any(find_column([cell], names) is not None for names in CONCORDANCE_ROLES.values())


def _label_column_holds_queries(header: list[str], rows: list[list[str]], roles: _Roles) -> bool:
    """Whether the supposed labels are the query, as quanteda's `pattern` is, or word classes."""
    if "label" not in roles:
        return False
    (label_column,) = roles["label"]
    if column_key(header[label_column]) == "label":
        return False
    text_column = (roles.get("node") or roles["sentence"])[0]
    verdicts = [
        _is_query(cells[label_column].strip(), cells[text_column])
        for cells in rows
        if cells[label_column].strip()
    ]
    return bool(verdicts) and all(verdicts)


def _is_query(cell: str, text: str) -> bool:
    """Whether a cell is a query that could have found `text`, or a word class."""
    if _QUERY_LANGUAGE.search(cell) or _WORD_CLASS.fullmatch(cell):
        return True
    if _NUMBER_OR_NOTATION.search(cell) or not _TWO_LETTERS.search(cell):
        return False
    if _WILDCARD.search(cell):
        return True
    query = cell.lower().split()[0]
    words = re.findall(r"\w+", text.lower())
    return any(fnmatchcase(word, query) or query in verb_bases(word) for word in words)


def _hits(table: Table, rows: Iterator[Row], roles: _Roles, id_ending: str) -> Iterator[Hit]:
    other_columns = table.other_columns(list(chain.from_iterable(roles.values())), COLUMNS)
    keys = {column_key(name) for name in table.header}
    is_our_table = keys.issuperset(_THREE_PARTS) and "node" in roles
    is_from_cqpweb = "queryitem" in keys or "concordanceline" in keys
    is_from_sketch_engine = "reference" in keys and ("kwic" in keys or bool(table.preamble))
    doubles_apostrophes = is_from_sketch_engine and table.kind != WORKBOOK
    kept_roles = {name: role for role, name in _KEPT_ROLES.items() if role in roles}
    for row, cells in rows:
        texts = {
            role: " ".join([cells[column] for column in columns]) for role, columns in roles.items()
        }
        if doubles_apostrophes:
            texts = {role: text.replace("''", "'") for role, text in texts.items()}
        extra = {name: cells[column] for column, name in other_columns.items()}
        for name, role in kept_roles.items():
            extra[name] = texts[role]
        if is_from_cqpweb:
            extra = {name: without_entities_or_marks(text).strip() for name, text in extra.items()}
        fault = table.fault(cells)
        if fault and "label" in roles:
            texts["label"] = _label_of_wide_row(cells, roles, len(table.header))
        yield Hit(
            left=texts.get("sentence", texts.get("left", "")),
            node=texts.get("node"),
            right=texts.get("right", ""),
            label=texts.get("label", ""),
            id=texts.get("id", "").strip().removesuffix(id_ending),
            extra=extra,
            row=row,
            is_from_our_table=is_our_table,
            fault=fault,
        )


def _label_of_wide_row(cells: list[str], roles: _Roles, width: int) -> str:
    """The label of a row with too many cells. Stray delimiters in the text move what follows it."""
    (label_column,) = roles["label"]
    first_text_column = min(roles.get("sentence") or roles["left"] or roles["node"])
    if label_column < first_text_column:
        return cells[label_column]
    return cells[label_column + len(cells) - width]
