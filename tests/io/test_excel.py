"""What Excel needs in order to open our tables by a double click."""

import codecs
import logging
from pathlib import Path

import openpyxl
import pandas
import pytest

from cpa.io.tables.documents import Document
from cpa.io.tables.reading import find_table
from cpa.io.tables.writing import send_table, write_table

HEADER = ["id", "label", "text"]


def rows_in(path):
    return [cells for _, cells in find_table(path, lambda row: row == HEADER).rows()]


@pytest.mark.parametrize(("text", "has_mark"), [("tea", False), ("café", True)])
def test_tsv_has_a_byte_order_mark_only_where_excel_needs_one(text, has_mark, capsys):
    rows = [["a", "1", "plain"]] * 3000 + [["b", "2", text]]
    write_table(path := Path("a.tsv"), HEADER, rows)
    assert path.read_bytes().startswith(codecs.BOM_UTF8) == has_mark
    assert Document.new(HEADER, rows).data() == path.read_bytes()
    assert rows_in(path) == rows
    assert list(pandas.read_csv(path, sep="\t")) == HEADER
    assert [file.name for file in Path().iterdir()] == ["a.tsv"]
    send_table(None, HEADER, rows)
    assert capsys.readouterr().out.startswith("id\t")


def test_only_a_file_with_no_rows_gains_a_mark_so_that_git_can_merge():
    assert Document.new(HEADER).standard(text="é").data().startswith(codecs.BOM_UTF8)
    assert Document.new(HEADER, [["a", "1", "tea"]]).standard(text="é").data().startswith(b"id\t")


def test_a_workbook_keeps_all_text_as_it_is(caplog):
    caplog.set_level(logging.INFO)
    rows = [["007", "1.10", "=1+1"], ["3-4", "12e4", "café _x0041_"]]
    write_table(path := Path("a.xlsx"), HEADER, rows)
    assert rows_in(path) == rows
    cells = [cell for row in openpyxl.load_workbook(path).active for cell in row]
    assert {(cell.data_type, cell.number_format) for cell in cells} == {("s", "@")}
    assert not caplog.text


@pytest.mark.parametrize("name", ["a.csv", "a.tsv"])
def test_a_text_file_that_excel_would_change_is_pointed_out_once(name, caplog):
    caplog.set_level(logging.INFO)
    write_table(Path(name), HEADER, [["12", "1.1", "1.10"], ["13", "1.10", ""], ["007", "", ""]])
    assert caplog.messages == [
        "Excel would change the label 1.10 as it opens this file. For Excel, write .xlsx."
    ]
