"""Changing one row of a delimited file."""

import csv
import io

import pytest
from conftest import write

from cpa.io.tables.documents import Document
from cpa.io.tables.reading import find_table

HEADER = ["id", "one", "two"]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_changed_row_leaves_the_others_byte_for_byte(encoding):
    text = 'Première série;;\r\nid;one;two\r\n"1";-1;"two\nlines, café"\r\n;;\r\n2;b;déjà'
    path = write("t.csv", text, encoding)
    document = Document.read(find_table(path, lambda row: row == HEADER), path.read_bytes())
    assert document.data() == path.read_bytes()
    document.set(list(document.body())[-1], {1: "c;d"})
    assert document.data() == (text.replace("2;b", '2;"c;d"') + "\r\n").encode(encoding)
    assert len(list(csv.reader(io.StringIO(document.data().decode(encoding)), delimiter=";"))) == 5
