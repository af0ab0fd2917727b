"""Concordances written as our own table."""

from pathlib import Path

import openpyxl
import pytest
from conftest import rows_of, write
from layouts import delimited

import cpa
from cpa.io.tables.reading import find_table

LINES = [
    ("1", "She didn't ", "stir", " the café's soup, sadly."),
    ("1.10", '"Nothing ', "stirred", '," he said (twice).'),
    ("u", "", "Stirring", " is optional."),
]
OURS = [
    ("id", "label", "left", "node", "right"),
    *((str(at), *line) for at, line in enumerate(LINES, 1)),
]


@pytest.mark.parametrize("suffix", [".tsv", ".csv", ".xlsx", ".jsonl"])
def test_conversion_there_and_back_changes_nothing(suffix):
    rows = [
        (*OURS[0], "note"),
        *((*row, note) for row, note in zip(OURS[1:], ["=1+1", "-5", "'@me"], strict=True)),
    ]
    source = write("a.csv", delimited(rows).replace("'@", "''@"))
    cpa.convert(source, f"b{suffix}")
    cpa.convert(f"b{suffix}", "c.jsonl")
    table = find_table(Path("c.jsonl"), bool)
    assert [tuple(table.header), *(tuple(cells) for _, cells in table.rows())] == rows


def test_formulas_stay_text_in_spreadsheets():
    source = write("a.tsv", "label\tsentence\tnote\n1.10\tI <stir>.\t=SUM(A1)\n")
    for name in ("b.xlsx", "b.csv", "b.tsv"):
        cpa.convert(source, name)
    cells = list(openpyxl.load_workbook("b.xlsx").active.iter_rows())[1]
    assert [(cell.value, cell.data_type) for cell in (cells[1], cells[-1])] == [
        ("1.10", "s"),
        ("=SUM(A1)", "s"),
    ]
    assert Path("b.csv").read_text("utf-8-sig").strip().endswith(",'=SUM(A1)")
    assert rows_of("b.tsv")[0]["note"] == "'=SUM(A1)"


def test_a_converted_line_that_opens_a_quotation_stays_one_row():
    cpa.convert(
        write("a.csv", 'left,node,right\n"""Now",stir,it.\n-We,stir,"it ""well""."\n'), "a.tsv"
    )
    assert [row["left"] for row in rows_of("a.tsv")] == ['"Now', "'-We"]


def test_conversion_keeps_the_context_beyond_the_sentence():
    export = "Reference,Left,KWIC,Right\nd,It was cold.</s><s>She,stirred,it.</s><s>Then we ate.\n"
    cpa.convert(write("a.csv", export), "a.tsv")
    cpa.convert("a.tsv", "b.tsv")
    (row,) = rows_of("b.tsv")
    assert (row["previous"], row["left"], row["next"]) == ("It was cold.", "She ", "Then we ate.")
