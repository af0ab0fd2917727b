"""Which columns of a concordance hold the hit, the label and the reference."""

import datetime
import io

import openpyxl
import pytest
from conftest import rows_of, write
from layouts import tabbed, xlsx

import cpa
from cpa import CpaError, ReadOptions, read_lines

GOOD = [("a.txt", f"Cook {n} will", "stir", "the pot") for n in range(6)]


def read(content, verb="stir", encoding="utf-8", **options):
    return list(read_lines(write("lines", content, encoding), verb, ReadOptions(**options)))


def marked(*arguments, **options):
    return [line.marked() for line in read(*arguments, **options)]


def workbook(**sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(data := io.BytesIO())
    return data.getvalue()


def test_the_hit_keeps_its_column_among_mixed_verbs():
    rows = [("a.txt", "It was", "used", "twice"), ("a.txt", "We all", "used", "it up"), ("b.txt", "It was", "bought", "used")]  # fmt: skip
    assert [line.node for line in read(tabbed(rows), None)] == ["used", "used", "bought"]


def test_a_stray_tab_moves_no_hit_of_a_rarer_verb():
    rows = [(n, "We all", "saw it go", "a.txt", 0, n) for n in range(4)]
    rows.insert(1, (9, "It was late", ";", "stirred tea was left", "a.txt", 0, 9))
    assert marked(tabbed(rows), None)[1] == "It was late; <stirred> tea was left"


@pytest.mark.parametrize("query", ["stir*", "stir", "stirred", "^stir(s|red)$", '[lemma="stir"]', "VBD"])  # fmt: skip
def test_a_query_is_no_label(query):
    rows = [("pre", "keyword", "post", "pattern", "sense"), ("We", "stirred", "it", query, 4)]
    cpa.convert(write("a.tsv", tabbed(rows)), "b.tsv")
    assert [(row["label"], row["pattern"]) for row in rows_of("b.tsv")] == [("4", query)]
    (line,) = read_lines("b.tsv")
    assert line.label == "4"


@pytest.mark.parametrize("label", ["77", "?", "Jan-01", "mix", "stir 2", "[[Human]] stir [[Food]]"])
def test_any_other_cell_is_a_label(label):
    rows = [("left", "node", "right", "pattern"), ("We", "stir", "it", label)]
    assert [line.label for line in read(tabbed(rows))] == [label]


def test_lists_of_labels():
    assert [line.label for line in read("text,label\nI stir.,['7.a']\nWe stir.,[]\n")] == [
        "7.a",
        "",
    ]
    spans = '{"id": 1, "text": "I stir as you stir.", "entities": [{"label": "2", "start_offset": 14, "end_offset": 18}, {"label": "1", "start_offset": 2, "end_offset": 6}]}'
    assert [(line.id, line.start, line.label) for line in read(spans)] == [
        ("1-2", 2, "1"),
        ("1-14", 14, "2"),
    ]
    with pytest.raises(CpaError, match="line 1: the line has several labels"):
        read('{"text": "I stir.", "label": ["1", "2"]}')


def test_references_go_in_a_column_and_labels_with_no_header_are_mentioned(caplog):
    (first, _) = read("doc1,2009 | We all <stir> it .\ndoc2,2010 | I <stir> .\n")
    assert (first.text, first.extra) == ("We all stir it.", {"Reference": "doc1,2009"})
    lines = read(tabbed((*row, label) for row, label in zip(GOOD, ["1", "", "u"] * 2, strict=True)))
    assert [line.extra["column 5"] for line in lines[:3]] == ["1", "", "u"]
    assert "If column 5 holds labels" in caplog.text


def test_columns_by_number_need_no_header():
    columns = {"sentence": "2", "label": "1"}
    for top in ("", "Code\tBeleg\n"):
        assert [
            line.label for line in read(f"{top}4\tI stir.\n5\tWe stir.\n", columns=columns)
        ] == [
            "4",
            "5",
        ]


@pytest.mark.parametrize(
    "content",
    [
        '"sentence"\t"label"\n"1"\t"We stir it."\t"7"\n"2"\t"They stirred."\t"3"\n',
        "| Sentence | Pattern |\n|---|:---|\n| We **stir** it. | 7 |\n| They **stirred**. | 3 |\n",
    ],
)
def test_tables_from_r_and_markdown_keep_their_labels(content):
    found = [(line.marked(), line.label) for line in read(content)]
    assert found == [("We <stir> it.", "7"), ("They <stirred>.", "3")]


def test_cells_of_a_workbook_read_as_they_were_shown():
    book = openpyxl.Workbook()
    for row in [(), (None, "label", "sentence"), *((None, label, "I stir.") for label in (1.1, 1.1, 7, "#N/A"))]:  # fmt: skip
        book.active.append(row)
    book.active["B3"].number_format = "0.00"
    book.save(data := io.BytesIO())
    assert [(line.row, line.label) for line in read(data.getvalue())] == [(3, "1.10"), (4, "1.1"), (5, "7"), (6, "#N/A")]  # fmt: skip
    with pytest.raises(CpaError, match=r"line 2: .*turned into a date"):
        read(xlsx([("label", "sentence"), (datetime.date(2026, 10, 1), "I stir.")]))


@pytest.mark.parametrize(
    ("cell", "label"),
    [
        ("7.A", "7.a"),
        (" U ", "u"),
        ("7.0", "7"),
        ("1,10", "1.10"),
        ("_", ""),
        ("07", "7"),
        ("７", "7"),
    ],
)
def test_labels_as_typed(cell, label):
    assert next(read_lines(write("a.tsv", f"label\tsentence\n{cell}\tI <stir>.\n"))).label == label


def test_columns_and_sheets_can_be_named():
    path = write(
        "a.xlsx",
        workbook(
            one=[("Beleg", "Code"), ("I stir it.", 4)], two=[("Beleg", "Code"), ("We stir.", 5)]
        ),
    )
    columns = {"sentence": "Beleg", "label": "Code"}
    with pytest.raises(CpaError, match=r"one, two.*--sheet"):
        list(read_lines(path, "stir", ReadOptions(columns=columns)))
    (line,) = read_lines(path, "stir", ReadOptions(sheet="two", columns=columns))
    assert (line.label, line.text) == ("5", "We stir.")
