"""Odd rows, and files that are damaged or are no concordance."""

import zipfile

import pytest
from conftest import write
from layouts import docx, tabbed, zipped

from cpa import CpaError, ReadOptions, read_lines
from cpa.support import limits

GOOD = [("a.txt", f"Cook {n} will", "stir", "the pot") for n in range(6)]


def read(content, verb="stir", encoding="utf-8", **options):
    return list(read_lines(write("lines", content, encoding), verb, ReadOptions(**options)))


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


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "a.tsv: the file is empty"),
        ("label\tsentence\n", "holds no lines"),
        ("label\tsentence\n1\tI stir.\n2\tNothing here.\n", "line 3: the line has no target"),
        ("left\tnode\tright\nI\t\tit\n", "line 2: the line has no target"),
        ("label\tsentence\n01.10.2026\tI stir.\n", "line 2: .*turned into a date"),
        ("label,sentence\n1,I stir, you stir.\n", "line 2: the row has 3 cells"),
        ('label,sentence\n1,"I stir.\n2,We stir.\n', "line 2: unbalanced quotation"),
        ("code\tbeleg\n1\tI stir.\n", "no concordance lines recognised.*--column"),
        ("sentence\nI stir " + "a " * limits.LINE_CHARACTERS, "line 2: the line is longer"),
        (b"\x00\x01\x02\x03" * 50, "not text"),
        (b"PK\x03\x04 torn", "not a readable .xlsx"),
    ],
    ids=range(11),
)
def test_bad_files_name_the_place_and_the_cause(content, message):
    with pytest.raises(CpaError, match=message):
        list(read_lines(write("a.tsv", content), "stir"))


def test_xml_entities_are_never_expanded():
    secret = write("secret.txt", "private").resolve()
    xml = f'<!DOCTYPE export [<!ENTITY e SYSTEM "{secret.as_uri()}">]><export><line><left>&e;</left><kwic>stir</kwic></line></export>'
    with pytest.raises(CpaError, match="never expanded") as caught:
        list(read_lines(write("a.xml", xml)))
    assert "private" not in str(caught.value)


def test_a_workbook_that_unpacks_too_far_is_refused(monkeypatch):
    monkeypatch.setattr(limits, "UNPACKED_SHEET_BYTES", 1_000_000)
    with zipfile.ZipFile("a.xlsx", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/sharedStrings.xml", " " * 2_000_000)
    with pytest.raises(CpaError, match="unpacks to more than"):
        list(read_lines("a.xlsx"))
