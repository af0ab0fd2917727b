"""Entries and lines in memory give what their files give, and results give rows."""

from dataclasses import replace
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from conftest import EXAMPLE_ENTRY, EXAMPLE_LINES, example_lines, labels, rows_of, users_files

import cpa
from cpa.reports.rows import MAIN_PARTS
from cpa.support.defaults import FAST_PARSER
from cpa.workspace.reading import read

SENTENCES = ["I stir soup.", "We stirred up trouble.", "Nothing stirs."]
MARKED = ["I <stir> soup.", "We <stirred> up trouble.", "Nothing <stirs>."]
COLUMNS = {"ID": [7, 8, 9], "Sentence": SENTENCES, "Pattern": [1, 2, np.nan]}
PATTERNS = pd.DataFrame({"No": [1, 2], "Pattern": ["[Human] stir [Food]", "[Human] stir [{up}]"]})


@pytest.mark.parametrize(
    "table",
    [
        COLUMNS,
        pd.DataFrame(COLUMNS),
        pd.DataFrame(COLUMNS).convert_dtypes(),
        pd.DataFrame(COLUMNS).set_index("ID"),
        pd.DataFrame(COLUMNS, index=[5, 5, 1]).astype({"Pattern": "category"}),
        pd.DataFrame(COLUMNS).to_dict("records"),
        dict(pd.DataFrame(COLUMNS).convert_dtypes().items()),
        COLUMNS | {"Pattern": [1, 2, pd.NA]},
        COLUMNS | {"Pattern": np.array([1, 2, np.nan], "float32")},
    ],
)
def test_a_table_as_pandas_holds_it(table):
    lines = [(line.id, line.label, line.marked()) for line in cpa.read_lines(table, "stir")]
    assert lines == list(zip("789", ["1", "2", ""], MARKED, strict=True))


@pytest.mark.parametrize(
    "given",
    [
        SENTENCES,
        pd.Series([*SENTENCES, None]),
        [np.nan, *SENTENCES],
        pd.DataFrame(SENTENCES),
        pd.DataFrame(marked.replace(">", "<").split("<") for marked in MARKED),
    ],
)
def test_lines_with_no_header(given):
    assert [line.marked() for line in cpa.read_lines(given, "stir")] == MARKED


@pytest.mark.parametrize("dtype", ["float32", "Float32", "float64"])
def test_a_label_keeps_the_digits_that_pandas_shows(dtype):
    frame = pd.DataFrame({"sentence": SENTENCES, "label": pd.Series([1, 2.1, None], dtype=dtype)})
    assert [line.label for line in cpa.read_lines(frame, "stir")] == ["1", "2.1", ""]


def test_a_column_keeps_its_ids_and_its_row_numbers():
    column = pd.Series([None, *SENTENCES], index=pd.Index(list("abcd"), name="id"))
    lines = cpa.read_lines(column.dropna(), "stir")
    assert [line.id for line in lines] == ["b", "c", "d"]
    assert [line.row for line in cpa.read_lines(column, "stir")] == [2, 3, 4]


@pytest.mark.slow
def test_predictions_join_the_rows_that_they_are_for():
    sentences = [SENTENCES[0], None, "It rained.", *SENTENCES[1:], SENTENCES[0]]
    frame = pd.DataFrame({"sentence": sentences}, index=[50, 40, 30, 20, 10, 0])
    lines = pd.Series(cpa.read_lines(SENTENCES, "stir"), index=list("abc"))
    kwic = pd.DataFrame([marked.replace(">", "<").split("<") for marked in MARKED], index=[7, 8, 9])
    inputs = cpa.Inputs(entry=PATTERNS, parser=FAST_PARSER)
    for given, expected in [
        (frame, [50, 20, 10, 0]),
        (frame["sentence"], [50, 20, 10, 0]),
        (sentences, [0, 3, 4, 5]),
        (lines, ["a", "b", "c"]),
        (kwic, [7, 8, 9]),
    ]:
        rows = cpa.rows_of(cpa.predict("stir", given, inputs=inputs, encoder=None))
        assert [row["source_index"] for row in rows] == expected


def test_rows_are_read_back_as_what_they_came_from():
    lines, entry = example_lines(30), cpa.read_entry(EXAMPLE_ENTRY)
    assert list(cpa.read_lines(pd.DataFrame(cpa.rows_of(lines)))) == lines
    assert list(cpa.read_lines(pd.DataFrame(lines), "throw")) == lines
    assert list(cpa.read_lines(pd.read_table(EXAMPLE_LINES).head(30))) == lines
    assert cpa.read_entry(pd.DataFrame(cpa.rows_of(entry))).rows == entry.rows
    assert cpa.read_entry(entry).rows == entry.rows


def test_an_entry_that_code_has_changed_is_taken_as_it_now_is():
    entry = cpa.read_entry(PATTERNS)
    first, second = entry.patterns
    changed = (replace(first, slots=second.slots), cpa.parse_pattern("[Animal] stir"))
    taken = cpa.show("stir", cpa.Inputs(entry=replace(entry, patterns=changed)))
    assert (taken.patterns, taken.numbers) == (changed, ("1", "2"))


def test_inputs_keep_a_copy_that_can_be_read_twice():
    frame = pd.DataFrame(COLUMNS)
    inputs = cpa.Inputs(lines=cpa.read_lines(frame, "stir"), entry=PATTERNS)
    frame["Pattern"] = 9
    for _ in range(2):
        assert [line.label for line in read("stir", inputs).concordance.lines] == ["1", "2", ""]


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: cpa.Inputs(PATTERNS), "by name"),
        (lambda: cpa.Inputs(lines=3), "neither a file's name nor data"),
        (lambda: cpa.Inputs(lines={"sentence": "I stir."}), "no table"),
        (lambda: read("stir", cpa.Inputs(lines=[])), "no lines"),
        (lambda: read("stir", cpa.Inputs(lines=[1, 2])), "no concordance line"),
        (lambda: read("stir", cpa.Inputs(lines=[{"Satz": "I stir."}])), "columns Satz.*ReadOp"),
        (lambda: read("stir", cpa.Inputs(lines=example_lines(5))), "not forms of 'stir'"),
        (lambda: read("stir", cpa.Inputs(lines=[cpa.Line("I stir.", 2, 60)])), "<memory>, line 1"),
        (lambda: read("stir", cpa.Inputs(entry=pd.DataFrame({"a": [1]}))), "is no entry"),
        (lambda: read("pay", cpa.Inputs(entry=cpa.read_entry(PATTERNS))), "for 'stir', not 'pay'"),
        (lambda: cpa.swap_patterns("stir", "1", "2", cpa.Inputs(entry=PATTERNS)), "cpa.convert"),
        (lambda: cpa.sketch("stir", pd.DataFrame(COLUMNS)), r"Inputs\(lines="),
        (lambda: cpa.agree(pd.DataFrame(COLUMNS)), "a table for each annotator"),
        (lambda: cpa.Parser().clauses(pd.DataFrame(COLUMNS)), "read_lines"),
        (lambda: cpa.rows_of(cpa.read_entry(PATTERNS), "slots"), "Choose from: patterns"),
    ],
)
def test_a_mistake_is_named_and_nothing_is_written(call, message):
    with pytest.raises(cpa.CpaError, match=message):
        call()
    assert not users_files()


def test_data_are_saved_as_a_workspaces_files():
    assert cpa.convert(PATTERNS, "entries/stir.tsv") == 2
    assert cpa.convert(pd.DataFrame(COLUMNS), "concordances/stir.tsv", "stir") == 3
    assert (cpa.show("stir").numbers, labels()) == (("1", "2"), ["1", "2", ""])


def test_annotators_are_compared_and_adjudicated_in_memory(stir):
    ann = pd.DataFrame({"id": ["a", "b", "c"], "label": [1, 2, 1]})
    agreement = cpa.agree({"ann": ann, "bo": ann.assign(label=[1, 2, 2])}, verb="stir")
    assert agreement.annotators == ["ann", "bo"]
    assert [row["id"] for row in cpa.rows_of(agreement, "disagreements")] == ["c"]
    cpa.adopt("stir", ann.tail(1))
    assert labels() == ["1", "2.f", "1"]


def test_each_main_part_is_a_field():
    for name, part in MAIN_PARTS.items():
        assert part.partition(".")[0] in getattr(cpa, name).__dataclass_fields__


@pytest.mark.slow
def test_the_commands_give_in_memory_what_they_give_from_files(capsys):
    lines, entry = example_lines(40), cpa.read_entry(EXAMPLE_ENTRY)
    frame = pd.DataFrame(cpa.rows_of(lines))
    in_memory = cpa.Inputs(lines=frame, entry=entry, parser=FAST_PARSER)
    coverage = cpa.cover("throw", in_memory, encoder=None)
    predicted = cpa.predict("throw", lines, inputs=in_memory, encoder=None)
    sketch = pd.DataFrame(cpa.rows_of(cpa.sketch("throw", inputs=in_memory, encoder=None)))
    assert not list(Path().iterdir()) and not capsys.readouterr().out
    assert {"subject", "object"} <= set(sketch["relations.name"])

    cpa.convert(lines, "lines.tsv")
    in_files = cpa.Inputs(lines="lines.tsv", entry=EXAMPLE_ENTRY, parser=FAST_PARSER)
    from_files = cpa.cover("throw", in_files, encoder=None)
    for part in (None, "", "matches", "patterns.slots"):
        assert cpa.rows_of(coverage, part) == cpa.rows_of(from_files, part) != []
    cpa.predict("throw", "lines.tsv", "out.tsv", in_files, encoder=None)
    written = [row["predicted"] for row in rows_of("out.tsv")]
    assert list(pd.DataFrame(cpa.rows_of(predicted))["predicted"]) == written
