"""The same lines in each layout of concordance file."""

import csv
import io
import re

import openpyxl
import pytest
from conftest import write
from layouts import delimited, tabbed

from cpa import read_lines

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
    """Contexts that run on into other sentences, as Sketch Engine's do."""
    return f"It ended. </s><s> {left.strip()}", f"{right.strip()} </s><s> Then"


LABELLED = {
    "ours": tabbed(OURS),
    "no boundary spaces": tabbed([cell.strip() for cell in row] for row in OURS),
    "csv": delimited(OURS),
    "semicolons under a title": "Stir;;\n;;\n" + delimited(OURS, delimiter=";"),
    "quoted tabs": delimited(OURS, delimiter="\t"),
    "utf-16": tabbed(OURS).encode("utf-16"),
    "cp1252": delimited(OURS).encode("cp1252"),
    "old Mac line ends": tabbed(OURS).replace("\n", "\r"),
    "other headers": tabbed([("ID", "Tag", "Left context", "Keyword", "RIGHT"), (), *OURS[1:]]),
    "marked sentences": tabbed([("label", "sentence"), *zip(LABELS, EXPECTED, strict=True)]),
    "unmarked sentences": delimited(
        [("Pattern", "text"), *((label, "".join(rest)) for label, *rest in LINES)]
    ),
    "pasted": workbook(
        data=[
            ("Context", "Pattern"),
            *(
                (f"\xa0Stir it. # {left}\xa0{node}\xa0{right}", label)
                for label, left, node, right in LINES
            ),
        ],
        notes=[("Lines", 3)],
    ),
    "sketch engine csv": '\ufeff"corpus","demo"\n'
    + delimited(
        [("Label", "Reference", "Left", "KWIC", "Right")]
        + [
            (
                label,
                "doc",
                wide(left, right)[0].replace("'", "''"),
                node,
                wide(left, right)[1].replace("'", "''"),
            )
            for label, left, node, right in LINES
        ],
        quoting=csv.QUOTE_ALL,
    ),
    "sketch engine xml": "<export><concordance>"
    + "".join(
        f'<line label="{label}" refs="d"><left>{left}</left><kwic>{node}</kwic><right>{right} &lt;/s&gt;&lt;s&gt; Then</right></line>'
        for label, left, node, right in LINES
    )
    + "</concordance></export>",
    "vps": "".join(
        f"ID: {label}\nPATT: {label}\nSENT: {tokenised(left)} <{node}> {tokenised(right)}\n\n".replace(
            '"', "&quot;"
        )
        for label, left, node, right in LINES
    ),
}
UNLABELLED = {
    "cqpweb": tabbed(
        [("Tagged context before", "Context before", "Query item", "Context after")]
        + [("x_NN", tokenised(left), node, tokenised(right)) for _, left, node, right in LINES]
    ),
    "cqpweb in one column": tabbed(
        [
            ("Text ID", "Concordance line"),
            *(("t", f"{left}<<< {node} >>>{right}") for _, left, node, right in LINES),
        ]
    ),
    "antconc 4": tabbed(
        ("a.txt", f"It ended. {left}", node + right[0], right[1:]) for _, left, node, right in LINES
    ),
    "antconc 4 after Excel": "Stir;;;\n"
    + delimited((("a.txt", *rest) for _, *rest in LINES), delimiter=";"),
    "antconc 3": tabbed(
        ("1", left.replace(" ", "\t", 1), node + right, "a.txt", "0", "1")
        for _, left, node, right in LINES
    ),
    "antconc csv": delimited(
        [
            ("L2", "L1", "R0", "R1", "R2"),
            *((*left.rpartition(" ")[::2], node, right, "") for _, left, node, right in LINES),
        ]
    ),
    "old xml": "<concordance><lines>"
    + "".join(
        f"<line><ref>d</ref><left_context>{left}</left_context><kwic> {node} /VB/stir </kwic><right_context>{right}</right_context></line>"
        for _, left, node, right in LINES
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
