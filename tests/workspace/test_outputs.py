"""What -o, --html and --add may do to a file that is there already."""

import gzip
import os
import subprocess
import sys
import zipfile
from pathlib import Path

import openpyxl
import pytest
from conftest import STIR_LINES, give, run_cpa, users_files, write, write_example_lines
from openpyxl.cell.rich_text import CellRichText, TextBlock
from openpyxl.cell.text import InlineFont
from openpyxl.styles import Font

import cpa
from cpa import CpaError

CORPUS = "".join(f"The cook number {n} stirred the café’s soup.\n" for n in range(40))


def draw(output, **options):
    return cpa.concordance("stir", [write("corpus.txt", CORPUS)], output, all_forms=True, **options)


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("launch.txt", "1. [[Human]] launch {boat}\n"),
        ("sheet.csv", "Code,Example\n4,I stir.\n"),
        ("labels/stir.tsv", "id\tlabel\tnote\na\t\thm\n"),
        ("lexicons/nouns.tsv", "noun\ttype\nspurtle\tDevice\n"),
        ("unlabelled.tsv", "left\tnode\tright\nI\tstir\tit\n"),
    ],
)
def test_a_file_that_we_did_not_write_needs_force(name, content):
    source, target = write("lines.tsv", STIR_LINES), write(name, content)
    with pytest.raises(CpaError, match=r"would be replaced.*--force"):
        cpa.convert(source, target)
    assert target.read_text() == content
    cpa.convert(source, target, force=True)
    assert len(list(cpa.read_lines(target))) == 3


def test_our_own_output_is_replaced_until_it_is_changed(folder):
    source = write("lines.tsv", STIR_LINES)
    cpa.convert(source, "first/out.csv")
    Path("first").rename("moved")
    cpa.convert(source, "moved/out.csv")
    write("moved/out.csv", Path("moved/out.csv").read_bytes().replace(b"2.f", b"2"))
    with pytest.raises(CpaError, match="changed"):
        cpa.convert(source, "moved/out.csv")
    assert os.listdir("moved") == ["out.csv"]


@pytest.mark.parametrize(
    "arguments",
    [
        ["train", "stir", "--model", "U1", "-o", "corpus.gz"],
        ["frames", "build", "corpus.gz", "-o", "entry.json"],
        ["coverage", "stir", "--html", "mine.html"],
        ["extract", "stir", "-o", "entries/stir.txt", "--force"],
        ["predict", "stir", "concordances/stir.tsv", "-o", "concordances/stir.tsv", "--force"],
    ],
)
@pytest.mark.slow
def test_every_command_refuses(stir, arguments):
    write("corpus.gz", gzip.compress(CORPUS.encode()))
    write("mine.html", "<p>mine")
    cpa.convert("entries/stir.txt", "entry.json")
    before, run = users_files(), run_cpa(*arguments)
    assert (run.code, users_files()) == (2, before)
    assert "would be replaced" in run.err


@pytest.mark.parametrize("sample", ["concordances/stir.tsv", "elsewhere.tsv"])
def test_a_sample_that_labels_rest_on_is_not_drawn_again(sample):
    draw(sample, sample=3)
    draw(sample, sample=3, seed=1)

    give({next(cpa.read_lines(sample)).id: "1"}, lines=sample)
    with pytest.raises(CpaError, match="would be replaced"):
        draw(sample, sample=3, seed=2)


def test_a_converted_entry_or_sample_in_use_is_replaced_only_by_itself():
    entry, lines = write("e.txt", "1. [Human] stir [Food]\n"), write("l.tsv", STIR_LINES)
    for _ in range(2):
        cpa.convert(entry, "entries/stir.tsv")
        cpa.convert(lines, "concordances/stir.tsv")
        cpa.check("stir")
    for other, target in (
        ("1. [Human] launch [Boat]\n", "entries"),
        (STIR_LINES.replace("soup", "tea"), "concordances"),
    ):
        with pytest.raises(CpaError, match="would be replaced"):
            cpa.convert(write("other.txt", other), f"{target}/stir.tsv")


def test_a_forced_replacement_in_the_workspace_can_be_undone(stir):
    before = users_files()
    cpa.convert(write("other.txt", "1. [Human] stir [Liquid]\n"), "entries/stir.txt", force=True)
    assert len(cpa.show("stir").patterns) == 1
    cpa.undo("stir")
    assert Path("entries/stir.txt").read_bytes() == before["entries/stir.txt"]


@pytest.mark.slow
def test_a_page_is_written_though_nobody_reads_the_report():
    lines = write_example_lines("l.tsv", 0, 12)
    command = [sys.executable, "-m", "cpa", "train", "throw", "--lines", lines, "--model", "U1"]
    with subprocess.Popen([*command, "--html", "page.html"], stdout=subprocess.PIPE) as process:
        process.stdout.close()
    assert process.returncode == 0
    assert "Accuracy" in Path("page.html").read_text().title()


@pytest.mark.parametrize(
    ("name", "text", "encoding"),
    [
        ("a.csv", 'Runde 1;;;;;\r\nid;label;left;node;right;Notiz\r\n1;1,a;Zoë ;stirs; tea.;"two\nlines"\r\n2;2;I ;stir; it.;-1', "cp1252"),
        ("a.txt", "left\tnode\tright\r\nZoë \tstirs\t tea.\r\nI \tstir\t it.\r\n", "utf-16"),
        ("a.jsonl", '{"left": "We", "node": "stir", "right": "tea", "n": 1.50}\n{"left":"I","node":"stir","right":"it"}', "utf-8"),
    ],
)  # fmt: skip
def test_adding_changes_no_byte(name, text, encoding):
    before = write(name, text, encoding).read_bytes()
    draw(name, add=2)
    lines = list(cpa.read_lines(name))
    assert Path(name).read_bytes().startswith(before)
    assert [line.right for line in lines[2:]] == [" the café’s soup."] * 2


def labelled_workbook(label):
    book = openpyxl.Workbook()
    book.active.append(["id", "label", "left", "node", "right", "note"])
    book.active.append(["a", label, "I ", "stir", " it."])
    book.active["F2"] = CellRichText(TextBlock(InlineFont(b=True), "bold"), " plain")
    book.active["B3"].font = book.active["B500"].font = Font(italic=True)
    book.create_sheet("notes").append(["mine"])
    book.save("a.xlsx")
    return Path("a.xlsx")


def test_adding_to_a_workbook_keeps_its_formatting_and_its_other_parts():
    def parts(path):
        with zipfile.ZipFile(path) as archive:
            return {n: archive.read(n) for n in archive.namelist() if "sheet1" not in n}

    before = parts(labelled_workbook(1))
    draw("a.xlsx", add=2)
    sheet = openpyxl.load_workbook("a.xlsx", rich_text=True).active
    assert parts("a.xlsx") == before
    assert (sheet["B2"].value, sheet["F2"].value[0].font.b, sheet["B3"].font.i) == (1, True, True)
    assert [sheet.cell(row, 4).value for row in (3, 4, 5)] == ["stirred", "stirred", None]


def test_adding_is_refused_where_something_would_change():
    workbook = labelled_workbook("=1+1")
    legacy = write("b.csv", "left;node;right\nZoë and René ;stir; crème.\n", "cp1252")
    before = users_files()
    with pytest.raises(CpaError, match=r"formulas.*cpa convert"):
        draw(workbook, add=1)
    with pytest.raises(CpaError, match=r"encoding.*cpa convert"):
        cpa.concordance(
            "stir", [write("c.txt", "Dvořák stirred it.\n")], legacy, add=1, all_forms=True
        )
    assert before.items() <= users_files().items()


@pytest.mark.slow
def test_two_runs_at_once_add_different_lines():
    draw("concordances/stir.tsv", sample=2)
    command = [sys.executable, "-m", "cpa", "concordance", "stir", "corpus.txt", "--all-forms"]
    runs = [
        subprocess.Popen([*command, "--add", "5", "-o", "concordances/stir.tsv"]) for _ in range(3)
    ]
    assert [run.wait() for run in runs] == [0, 0, 0]
    assert len({line.key for line in cpa.read_lines("concordances/stir.tsv")}) == 17
