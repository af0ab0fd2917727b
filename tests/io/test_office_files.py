from pathlib import Path

import openpyxl
import pytest
from conftest import write
from layouts import zipped

from cpa.corpus.corpora import Corpus
from cpa.corpus.sentences import sentences_of
from cpa.io.tables.workbook_rows import with_rows_added
from cpa.io.tables.workbooks import sheet_names, sheet_rows
from cpa.io.tables.writing import write_table
from cpa.support.errors import CpaError

SCHEMAS = "http://schemas.openxmlformats.org"
LINKS = f"{SCHEMAS}/officeDocument/2006/relationships"
SHEET = f'xmlns="{SCHEMAS}/spreadsheetml/2006/main"'
WORD = f'xmlns:w="{SCHEMAS}/wordprocessingml/2006/main"'


def links(**targets):
    items = (
        f'<Relationship Id="{k}" Type="{LINKS}/{k}" Target="{v}"/>' for k, v in targets.items()
    )
    return f'<Relationships xmlns="{SCHEMAS}/package/2006/relationships">{"".join(items)}</Relationships>'


def word_part(root, text):
    return f"<w:{root} {WORD}><w:p><w:r><w:t>{text}</w:t></w:r></w:p></w:{root}>"


def word_file(folder, body, target):
    parts = {
        "_rels/.rels": links(officeDocument=target),
        f"{folder}/{body}": word_part("document", "We moored the boat."),
        f"{folder}/_rels/{body}.rels": links(endnotes="../end.xml", footnotes="notes7.xml"),
        f"{folder}/notes7.xml": word_part("footnotes", "It was moored badly."),
        "end.xml": word_part("endnotes", "Nobody moors there now."),
        "word/footnotes.xml": word_part("footnotes", "This part is no longer used."),
    }
    return write("a.docx", zipped(parts))


def workbook(folder="xl", main="workbook.xml", strings="sharedStrings.xml", styles="styles.xml"):
    parts = {
        "_rels/.rels": links(officeDocument=f"{folder}/{main}"),
        f"{folder}/{main}": f'<workbook {SHEET} xmlns:r="{LINKS}"><sheets><sheet name="s" sheetId="1" r:id="worksheet"/></sheets></workbook>',
        f"{folder}/_rels/{main}.rels": links(
            worksheet="worksheets/data.xml", sharedStrings=strings, styles=styles
        ),
        f"{folder}/{strings}": f"<sst {SHEET}><si><t>We moored it.</t></si></sst>",
        f"{folder}/{styles}": f'<styleSheet {SHEET}><cellXfs><xf numFmtId="0"/><xf numFmtId="2"/></cellXfs></styleSheet>',
        f"{folder}/worksheets/data.xml": f'<worksheet {SHEET}><sheetData><row><c t="s"><v>0</v></c><c s="1"><v>1.1</v></c><c><v>1.1</v></c></row></sheetData></worksheet>',
    }
    return write("a.xlsx", zipped(parts))


def cells(path, sheet):
    return [row for _, row in sheet_rows(path, sheet)]


def sentences(path):
    passages = Corpus([path]).passages("Reading")
    return [sentence.text for passage in passages for sentence in sentences_of(passage, [])]


@pytest.mark.parametrize(
    "names",
    [
        ("word", "document.xml", "word/document.xml"),
        ("word", "document3.xml", "/word/document3.xml"),
        ("text", "Main Body.xml", "./text/main%20body.xml"),
    ],
)
def test_a_word_files_parts_are_found_by_their_relationships(names):
    path = word_file(*names)
    assert sentences(path) == [
        "We moored the boat.",
        "It was moored badly.",
        "Nobody moors there now.",
    ]
    with pytest.raises(CpaError, match="a Word file"):
        sheet_names(path)


@pytest.mark.parametrize(
    "names",
    [
        {},
        {"main": "workbook2.xml"},
        {"strings": "strings2.xml"},
        {"styles": "styles2.xml"},
        {"folder": "book", "main": "main.xml"},
    ],
    ids=str,
)
def test_a_workbooks_parts_are_found_by_their_relationships(names):
    path, first = workbook(**names), ["We moored it.", "1.10", "1.1"]
    assert cells(path, "s") == [first]
    longer = write("b.xlsx", with_rows_added(path, "s", [{0: "They moor here."}]))
    assert cells(longer, "s") == [first, ["They moor here.", "", ""]]
    with pytest.raises(CpaError, match="a workbook"):
        sentences(path)


@pytest.mark.parametrize(
    "text",
    ["_x0042_", "a_x000D_b", "_x005F_x0042_", "_x0042_x0043_", "_x20ac_", "_x42_", " <&>\r\n\t"],
)
def test_text_comes_back_from_a_workbook_as_it_went_in(text):
    write_table(Path("a.xlsx"), ["note"], [[text]])
    longer = write("b.xlsx", with_rows_added(Path("a.xlsx"), "cpa", [{0: text}]))
    assert cells(longer, "cpa") == [["note"], [text], [text]]


def test_another_program_reads_our_workbook():
    write_table(Path("a.xlsx"), list("abcdef"), [["=1+1", "", 3, 0.25, True, None]])
    sheet = openpyxl.load_workbook("a.xlsx")["cpa"]
    assert [cell.value for cell in sheet[2]] == ["=1+1", None, 3, 0.25, True, None]
    assert [cell.number_format for cell in sheet[2][:3]] == ["@", "@", "General"]
    assert (sheet["A2"].data_type, sheet.freeze_panes) == ("s", "A2")


def test_a_sheet_with_a_stray_far_cell_is_refused_with_the_documented_limit():
    book = openpyxl.Workbook()
    book.active["A1"], book.active["XFD900000"] = "sentence", "stray"
    book.save("a.xlsx")
    with pytest.raises(CpaError, match=r"spans over 50,000,000 cells\. Delete stray cells"):
        cells(Path("a.xlsx"), "Sheet")
