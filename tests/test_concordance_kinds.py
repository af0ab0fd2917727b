"""Exports as they really come: what is decided for the whole file, and what an odd row costs."""

import datetime
import io

import openpyxl
import pytest
from conftest import labels, rows_of, run_cpa, write
from layouts import docx, tabbed, xlsx, zipped

import cpa
from cpa import CpaError, ReadOptions, read_lines

CZECH = "left;node;right\nDvořák ;stirs; Plzeň.\nIn Kroměříž they ;stir; for Janáček.\nTřeboň ;stirs;.\n"
GOOD = [("a.txt", f"Cook {n} will", "stir", "the pot") for n in range(6)]


def read(content, verb="stir", encoding="utf-8", **options):
    return list(read_lines(write("lines", content, encoding), verb, ReadOptions(**options)))


def marked(*arguments, **options):
    return [line.marked() for line in read(*arguments, **options)]


def test_the_hit_keeps_its_column_among_mixed_verbs():
    rows = [("a.txt", "It was", "used", "twice"), ("a.txt", "We all", "used", "it up"), ("b.txt", "It was", "bought", "used")]  # fmt: skip
    assert [line.node for line in read(tabbed(rows), None)] == ["used", "used", "bought"]


def test_a_stray_tab_moves_no_hit_of_a_rarer_verb():
    rows = [(n, "We all", "saw it go", "a.txt", 0, n) for n in range(4)]
    rows.insert(1, (9, "It was late", ";", "stirred tea was left", "a.txt", 0, 9))
    assert marked(tabbed(rows), None)[1] == "It was late; <stirred> tea was left"


@pytest.mark.parametrize("top", [[], [("File", "Left context", "Hit", "Right context")]])
def test_an_odd_row_of_an_export_is_reported_and_the_rest_is_read(top, caplog):
    rows = [*top, *GOOD[:3], ("a.txt", "cut short"), ("a.txt", "A", "--", "b"), *GOOD[3:]]
    assert len(read(tabbed(rows))) == 6
    assert all(str(len(top) + row) in caplog.text for row in (4, 5))
    assert "left out" in caplog.text


@pytest.mark.parametrize("odd", ["7,Nothing here.", "7,We stir, they do."])
def test_a_labelled_row_is_never_left_out(odd, caplog):
    top = "label,sentence\n" + "1,I stir.\n" * 4
    with pytest.raises(CpaError, match="line 6"):
        read(top + odd)
    assert len(read(top + odd[1:])) == 4
    assert "left out 1 row(s) (line 6)" in caplog.text


def test_a_label_that_a_stray_comma_moved_still_counts():
    with pytest.raises(CpaError, match="line 6: the row has 3 cells"):
        read("sentence,label\n" + "I stir.,1\n" * 4 + "We stir, they do.,7\n")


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
    assert [x.label for x in read("text,label\nI stir.,['7.a']\nWe stir.,[]\n")] == ["7.a", ""]
    spans = '{"id": 1, "text": "I stir as you stir.", "entities": [{"label": "2", "start_offset": 14, "end_offset": 18}, {"label": "1", "start_offset": 2, "end_offset": 6}]}'
    assert [(x.id, x.start, x.label) for x in read(spans)] == [("1-2", 2, "1"), ("1-14", 14, "2")]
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
        assert [x.label for x in read(f"{top}4\tI stir.\n5\tWe stir.\n", columns=columns)] == [
            "4",
            "5",
        ]


def test_marks_and_entities_leave_every_column():
    text = "Context before\tQuery item\tContext after\tTitle\n&bquo; Tea &amp;amp; milk &equo; , I <<<\tstir\t>>> &frac12; .\tQ &amp; A\n"
    (line,) = read(text)
    assert (line.marked(), line.extra) == ("“Tea & milk”, I <stir> ½.", {"Title": "Q & A"})


def test_a_hash_goes_only_where_it_marks_a_paragraph():
    assert marked("Context\n\xa0 #we\xa0stir\xa0it\n#MeToo stirs us\n") == ["we <stir> it", "#MeToo <stirs> us"]  # fmt: skip


def test_the_one_verb_in_all_the_sentences_need_not_be_named():
    assert [x.node for x in read("text\nWe will stir it.\nThey will have stirred.\n", None)] == ["stir", "stirred"]  # fmt: skip


@pytest.mark.parametrize(
    ("content", "said"),
    [
        ("%PDF-1.7", "a PDF file"),
        (docx(["We stir."]), "a Word file"),
        (zipped({"a.txt": "We stir."}), "a zip archive"),
        ("<html><table><tr><td>We stir</td></tr></table></html>", "a web page"),
        ("<TEI><p>We stir.</p></TEI>", "marked-up corpus.*cpa concordance"),
        ("1\tstir" + "\t_" * 8, "a CoNLL corpus"),
        (tabbed([("Code", "Links", "Treffer", "Rechts"), *((1, *row[1:]) for row in GOOD)]), "begins 'Code Links.*--column"),
        ("We stir it.\nThen it rained.\nIt was wet.\n", "no concordance lines recognised"),
    ],
    ids=range(8),
)  # fmt: skip
def test_other_files_are_named(content, said):
    with pytest.raises(CpaError, match=said):
        read(content)


def test_cells_of_a_workbook_read_as_they_were_shown():
    book = openpyxl.Workbook()
    for row in [(), (None, "label", "sentence"), *((None, label, "I stir.") for label in (1.1, 1.1, 7, "#N/A"))]:  # fmt: skip
        book.active.append(row)
    book.active["B3"].number_format = "0.00"
    book.save(data := io.BytesIO())
    assert [(x.row, x.label) for x in read(data.getvalue())] == [(3, "1.10"), (4, "1.1"), (5, "7"), (6, "#N/A")]  # fmt: skip
    with pytest.raises(CpaError, match=r"line 2: .*turned into a date"):
        read(xlsx([("label", "sentence"), (datetime.date(2026, 10, 1), "I stir.")]))


@pytest.mark.parametrize(
    ("text", "encoding"),
    [(CZECH, "cp1250"), ("left;node;right\nZoë ;stirs; the café’s tea.\nThe naïve fiancé ;stirs; “crêpes”.\n", "mac-roman"), ("left;node;right\nZoë ;stirs; £5 tea.\n", "cp1252")],
)  # fmt: skip
def test_a_guessed_encoding_is_named_once(text, encoding, caplog):
    expected = marked(text)
    assert not caplog.text
    assert marked(text, "stir", encoding) == expected
    assert caplog.text.count(f"read as {encoding}") == 1


def test_valid_utf_8_is_never_taken_for_anything_else():
    for text in ("Ã© is odd, ", "~{ab~} +AGE- ", "\x1b$B "):
        assert read(f"sentence\tnote\nI stir.\t{text}\n")[0].extra["note"] == text
    assert marked(CZECH, encoding="utf-8")[0] == "Dvořák <stirs> Plzeň."
    path = write("a.csv", CZECH)
    assert next(read_lines(path, options=ReadOptions(encoding="cp1251"))).left == "Dvořák "


def test_an_encoding_can_be_stated_for_lines_and_entries():
    write("a.csv", CZECH, "cp852")
    write("b.txt", "1. [Human] stir [Food]\nas Dvořák did\n", "cp852")
    for name in ("a.csv", "b.txt"):
        run = run_cpa("convert", name, "--encoding", "CP852")
        assert ("Dvořák" in run.out, run.err) == (True, "")
    with pytest.raises(CpaError, match="unknown encoding 'czech'"):
        list(read_lines("a.csv", options=ReadOptions(encoding="czech")))


# Each export, with the row that release 0.1.0 stored when its line was labelled.
STORED = [
    ('stir.csv', 'Hit,Context_before,Query_item,Context_after\n1,"It ended . &bquo; Go , &equo; said Zo&euml; , and",<<< stirred >>>,the tea &mdash; twice . &bquo; No\n', 'Lf6fefbde1050\t7\tIt ended. &bquo; Go, &equo; said Zo&euml;, and <<< \tstirred\t >>> the tea &mdash; twice. &bquo; No\t'),
    ('stir.tsv', 'Text ID\tConcordance line\nA\t&bquo; We <<< stir >>> it &amp; go . &equo;\n', 'Lf48723197042\t7\t&bquo; We \tstir\t it &amp; go. &equo;\t'),
    ('stir.csv', 'Year,Context\n2011,"\xa0 \xa0 #cook at home\xa0stirs\xa0the pot ."\n', 'Lf079819ad7c3\t7\t#cook at home \tstirs\t the pot.\t'),
    ('stir.txt', 'doc1,2009 | The cook <stirs> the pot .\n', 'La73df0283640\t7\tdoc1,2009 | The cook \tstirs\t the pot.\t'),
    ('stir.csv', '"doc1";"The cook";"stirs";"the pot ."\n', 'L3d41742a4287\t7\t"doc1";"The cook";" \tstirs\t";"the pot."\t'),
    ('stir.txt', 'a.txt\tThe_AT cook_NN1\tstirs_VVZ\tthe_AT pot_NN1\n', 'L10d1beba84df\t7\tThe_AT cook_NN1 \tstirs\t _VVZ the_AT pot_NN1\t'),
    ('stir.txt', '  10311: The cook <stirs> the pot .\n  10399: We <stir> it .\n', 'Lb66dc8a15683\t7\t10311: The cook \tstirs\t the pot.\t'),
    ('stir.tsv', 'id\tlabel\tleft\tnode\tright\na\t\tTom &amp; Ann <<< \tstir\t >>> it.\n', 'a\t7\tTom &amp; Ann <<< \tstir\t >>> it.\t'),
    ('stir.jsonl', '{"id": 1, "text": "We stir &quot;it&quot;.", "label": []}\n', '1\t7\tWe \tstir\t &quot;it&quot;.\t'),
]  # fmt: skip


@pytest.mark.parametrize(("name", "export", "row"), STORED)
def test_labels_stored_against_text_with_debris_still_join(name, export, row):
    write(f"concordances/{name}", export)
    write("labels/stir.tsv", f"id\tlabel\tleft\tnode\tright\tnote\n{row}\n")
    assert labels()[0] == "7"


@pytest.mark.parametrize(
    "row",
    [
        "{n}\tCook {n} will stir the pot.\tessay{n}.txt\t0\t{n}",
        "{n}\t2012\tFIC\tBk:Soup\tA\tB\tC\tCook {n} will stir the pot .",
        "({n})\tCook {n} will stir the pot.",
        "{n};2012;FIC;Bk:Soup;Cook {n} will stir the pot .",
        "({n}) Cook {n} will stir the pot.",
        "•\tCook {n} will stir the pot.",
        "- Cook {n} will stir the pot.",
        "   10{n}: <text_id A0{n}><u_who Ann>: Cook {n} will <stir> the pot .",
        " [text{n}, 4]   Cook {n} will | stir | the pot .",
        "Cook {n} will [[stir]] the pot.",
        "Cook {n} will **stir** the pot.",
        "Cook {n} will *stir* the pot.",
    ],
)
def test_references_and_marks_stay_out_of_the_sentence(row):
    content = "".join(row.format(n=n) + "\n" for n in range(1, 5))
    assert marked(content) == [f"Cook {n} will <stir> the pot." for n in range(1, 5)]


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
