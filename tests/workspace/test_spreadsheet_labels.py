"""Label files that go through pandas or Excel."""

import codecs
from pathlib import Path

import pytest
from conftest import STIR_ENTRY, give, rows_of, write

import cpa


def test_an_id_saved_with_decimals_finds_its_line():
    write("concordances/stir.tsv", "id\tsentence\n12\tI stir it.\n13\tWe stir it.\n")
    write("labels/stir.csv", "id,label\n12.0,1\n")
    cpa.convert("concordances/stir.tsv", "out.tsv")
    assert [row["label"] for row in rows_of("out.tsv")] == ["1", ""]


@pytest.mark.parametrize(("drink", "has_mark"), [("tea", False), ("café", True)])
def test_a_new_label_file_is_ready_for_the_accents_of_any_line(drink, has_mark):
    write("entries/stir.txt", STIR_ENTRY)
    write("concordances/stir.tsv", f"id\tsentence\na\tI stir it.\nb\tWe stir {drink}.\n")
    give({"a": "1"})
    assert Path("labels/stir.tsv").read_bytes().startswith(codecs.BOM_UTF8) == has_mark
