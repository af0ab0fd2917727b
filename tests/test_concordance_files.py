import csv
import io
import re
import zipfile
from pathlib import Path

import openpyxl
import pytest
from conftest import rows_of, write
from hypothesis import given
from hypothesis import strategies as st

import cpa
from cpa import CpaError, ReadOptions, read_lines
from cpa.corpus.text import normalise
from cpa.io.tables.reading import find_table
from cpa.support import limits

LINES = [
    ("1", "She didn't ", "stir", " the café's soup, sadly."),
    ("1.10", '"Nothing ', "stirred", '," he said (twice).'),
    ("u", "", "Stirring", " is optional."),
]
EXPECTED = [f"{left}<{node}>{right}" for _, left, node, right in LINES]
LABELS = [label for label, *_ in LINES]
OURS = [
    ("id", "label", "left", "node", "right"),
    *((str(at), *line) for at, line in enumerate(LINES, 1)),
]


def tabbed(rows):
    return "".join("\t".join(row) + "\n" for row in rows)


def as_csv(rows, **dialect):
    csv.writer(text := io.StringIO(), **dialect).writerows(rows)
    return text.getvalue()


def tokenised(text):
    return " ".join(re.findall(r"\w+(?=n't)|n't|'s|\w+|\S", text))


def workbook(**sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(data := io.BytesIO())
    return data.getvalue()


def wide(left, right):
    return f"It ended. </s><s> {left.strip()}", f"{right.strip()} </s><s> Then"


LABELLED = {
    "ours": tabbed(OURS),
    "no boundary spaces": tabbed([cell.strip() for cell in row] for row in OURS),
    "csv": as_csv(OURS),
    "semicolons under a title": "Stir;;\n;;\n" + as_csv(OURS, delimiter=";"),
    "quoted tabs": as_csv(OURS, delimiter="\t"),
    "utf-16": tabbed(OURS).encode("utf-16"),
    "cp1252": as_csv(OURS).encode("cp1252"),
    "old Mac line ends": tabbed(OURS).replace("\n", "\r"),
    "other headers": tabbed([("ID", "Tag", "Left context", "Keyword", "RIGHT"), (), *OURS[1:]]),
    "marked sentences": tabbed([("label", "sentence"), *zip(LABELS, EXPECTED, strict=True)]),
    "unmarked sentences": as_csv(
        [("Pattern", "text"), *((label, "".join(rest)) for label, *rest in LINES)]
    ),
    "pasted": workbook(
        data=[
            ("Context", "Pattern"),
            *((f"\xa0Stir it. # {a}\xa0{b}\xa0{c}", n) for n, a, b, c in LINES),
        ],
        n=[("Lines", 3)],
    ),
    "sketch engine csv": '\ufeff"corpus","demo"\n'
    + as_csv(
        [("Label", "Reference", "Left", "KWIC", "Right")]
        + [
            (n, "doc", wide(a, c)[0].replace("'", "''"), b, wide(a, c)[1].replace("'", "''"))
            for n, a, b, c in LINES
        ],
        quoting=csv.QUOTE_ALL,
    ),
    "sketch engine xml": "<export><concordance>"
    + "".join(
        f'<line label="{n}" refs="d"><left>{a}</left><kwic>{b}</kwic><right>{c} &lt;/s&gt;&lt;s&gt; Then</right></line>'
        for n, a, b, c in LINES
    )
    + "</concordance></export>",
    "vps": "".join(
        f"ID: {n}\nPATT: {n}\nSENT: {tokenised(a)} <{b}> {tokenised(c)}\n\n".replace('"', "&quot;")
        for n, a, b, c in LINES
    ),
}
UNLABELLED = {
    "cqpweb": tabbed(
        [("Tagged context before", "Context before", "Query item", "Context after")]
        + [("x_NN", tokenised(a), b, tokenised(c)) for _, a, b, c in LINES]
    ),
    "cqpweb in one column": tabbed(
        [("Text ID", "Concordance line"), *(("t", f"{a}<<< {b} >>>{c}") for _, a, b, c in LINES)]
    ),
    "antconc 4": tabbed(("a.txt", f"It ended. {a}", b + c[0], c[1:]) for _, a, b, c in LINES),
    "antconc 4 after Excel": "Stir;;;\n"
    + as_csv((("a.txt", *rest) for _, *rest in LINES), delimiter=";"),
    "antconc 3": tabbed(
        ("1", a.replace(" ", "\t", 1), b + c, "a.txt", "0", "1") for _, a, b, c in LINES
    ),
    "antconc csv": as_csv(
        [
            ("L2", "L1", "R0", "R1", "R2"),
            *((*a.rpartition(" ")[::2], b, c, "") for _, a, b, c in LINES),
        ]
    ),
    "old xml": "<concordance><lines>"
    + "".join(
        f"<line><ref>d</ref><left_context>{a}</left_context><kwic> {b} /VB/stir </kwic><right_context>{c}</right_context></line>"
        for _, a, b, c in LINES
    )
    + "</lines></concordance>",
    "sentences": "".join("".join(rest) + "\n" for _, *rest in LINES),
}


@pytest.mark.parametrize("layout", [*LABELLED, *UNLABELLED])
def test_every_layout_gives_the_same_lines(layout):
    lines = list(read_lines(write("stir.dat", (LABELLED | UNLABELLED)[layout])))
    assert [line.marked() for line in lines] == EXPECTED
    assert [line.label for line in lines] == (LABELS if layout in LABELLED else [""] * 3)


def test_quotation_marks_in_an_unquoted_table_are_text():
    text = 'label\tleft\tnode\tright\n1\t"We \tstir\t it."\n'
    assert [line.text for line in read_lines(write("a.tsv", text))] == ['"We stir it."']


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


def test_the_target_is_the_verb_inside_a_longer_hit():
    (line,) = read_lines(
        write("a.tsv", "left\tnode\tright\nShe\thad stirred up\ttrouble.\n"), "stir"
    )
    assert line.marked() == "She had <stirred> up trouble."


def test_two_unmarked_forms_are_reported_and_repeats_take_them_in_turn(caplog):
    lines = read_lines(write("a.tsv", "sentence\n" + "I stir what she stirred.\n" * 2), "stir")
    assert [line.node for line in lines] == ["stir", "stirred"]
    assert "two or more forms" in caplog.text


def test_a_marked_word_that_is_no_form_of_the_verb_is_kept_and_reported(caplog):
    rows = [*OURS, ("4", "1", "He ", "sturred", " it.")]
    assert list(read_lines(write("stir.tsv", tabbed(rows)), "stir"))[-1].node == "sturred"
    assert "no known form of 'stir' (line 5)" in caplog.text


def test_repeated_lines_get_different_stable_ids():
    path = write("a.tsv", "sentence\n" + "I <stir> it.\n" * 2)
    first, second = read_lines(path)
    assert first.id != second.id
    assert [line.id for line in read_lines(path)] == [first.id, second.id]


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


@pytest.mark.parametrize("suffix", [".tsv", ".csv", ".xlsx", ".jsonl"])
def test_conversion_there_and_back_changes_nothing(suffix):
    rows = [
        (*OURS[0], "note"),
        *((*row, note) for row, note in zip(OURS[1:], ["=1+1", "-5", "'@me"], strict=True)),
    ]
    source = write("a.csv", as_csv(rows).replace("'@", "''@"))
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


@given(
    st.lists(st.sampled_from([*"\"',.()$?", "dogs", "n't", "'s", "5", "\xa0", "He"]), max_size=12)
)
def test_normalising_moves_only_spaces(tokens):
    assert normalise(" ".join(tokens)).replace(" ", "") == "".join(tokens).replace("\xa0", "")
