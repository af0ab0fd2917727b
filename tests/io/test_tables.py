"""Tables written and read back, by us and by other programs."""

from pathlib import Path

import pandas
import pytest
from conftest import rows_of, write
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from cpa.io.tables.reading import find_table
from cpa.io.tables.writing import write_table

HEADER = ["id", "one", "two"]
AWKWARD = st.text("ab =+-@'\",;|é(\t\n\\", max_size=6)
CELLS = st.one_of(
    AWKWARD, st.text(st.characters(exclude_categories=["Cs", "Cc", "Cn"]), max_size=6)
)
in_folder = settings(suppress_health_check=[HealthCheck.function_scoped_fixture])


def numbered(pairs):
    return [[str(at), *pair] for at, pair in enumerate(pairs)]


def read(path):
    return [cells for _, cells in find_table(Path(path), lambda row: row == HEADER).rows()]


@pytest.mark.parametrize("suffix", [".tsv", ".txt", ".csv", ".jsonl", ".xlsx"])
@settings(in_folder, max_examples=60)
@given(pairs=st.lists(st.tuples(CELLS, CELLS), min_size=1, max_size=4))
def test_any_cell_survives_a_table(suffix, pairs):
    rows = numbered(pairs)
    write_table(Path(f"t{suffix}"), HEADER, rows)
    if suffix in (".tsv", ".txt"):  # the one loss: a tab in a row that has a line break too
        rows = [
            [c.replace("\t", " ") for c in row] if "\n" in "".join(row) else row for row in rows
        ]
    assert read(f"t{suffix}") == rows


@pytest.mark.slow
@in_folder
@given(st.lists(st.tuples(AWKWARD, AWKWARD), min_size=1, max_size=4))
def test_other_programs_read_our_rows_and_find_no_formula(pairs):
    write_table(Path("t.tsv"), HEADER, numbered(pairs))
    by_csv = [list(row.values()) for row in rows_of("t.tsv")]
    frame = pandas.read_csv("t.tsv", sep="\t", dtype=str, keep_default_na=False)
    assert frame.to_numpy().tolist() == by_csv
    assert not any(cell.startswith(tuple("=+-@")) for row in by_csv for cell in row)
    bare = [
        [[cell.lstrip("'") for cell in row] for row in rows] for rows in (by_csv, read("t.tsv"))
    ]
    assert bare[0] == bare[1]


@in_folder
@given(
    st.lists(
        st.tuples(*[st.sampled_from(["", "a", '"a', 'a"', '"a"', '"a, b"', 'a "b" c', '"'])] * 2),
        min_size=1,
    )
)
def test_unquoted_tables_keep_their_quotation_marks(pairs):
    rows = numbered(pairs)
    assert read(write("t.tsv", "".join("\t".join(row) + "\n" for row in [HEADER, *rows]))) == rows


@pytest.mark.parametrize(
    ("text", "cells"),
    [
        ('"id"\t"one"\t"two"\n1\t"a"\t"b c"\n', ["a", "b c"]),  # R
        ('id\tone\ttwo\r\n1\t"a, b"\tc\r\n', ["a, b", "c"]),  # Excel
        ('id\tone\ttwo\n1\t"a ""b"""\ttyped "c"\n', ['a "b"', 'typed "c"']),  # ours, then an editor
        ('id\tone\ttwo\n1\t"a\nb"\ttyped "c"\n', ["a\nb", 'typed "c"']),
    ],
)
def test_wrapping_by_other_programs(text, cells):
    assert read(write("t.tsv", text)) == [["1", *cells]]


def test_quotation_marks_far_down_a_file_are_read_rightly():
    plain = [["1", "a", "b"]] * 2_500
    rows = [*plain, ["2", '"a', "b"], ["3", "a", 'b"'], ["4", '"a"', 'say "b"']]
    write_table(Path("new.tsv"), HEADER, rows)
    write("old.tsv", "".join("\t".join(row) + "\n" for row in [HEADER, *rows]))
    assert read("new.tsv") == read("old.tsv") == rows
