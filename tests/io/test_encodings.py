"""Encodings that are recognised, guessed or stated."""

import pytest
from conftest import run_cpa, write

import cpa
from cpa import CpaError, ReadOptions, read_lines
from cpa.io.files import TextFile, read_text
from cpa.io.tables.documents import Document
from cpa.io.tables.reading import find_table

CZECH = "left;node;right\nDvořák ;stirs; Plzeň.\nIn Kroměříž they ;stir; for Janáček.\nTřeboň ;stirs;.\n"


def read(content, verb="stir", encoding="utf-8", **options):
    return list(read_lines(write("lines", content, encoding), verb, ReadOptions(**options)))


def marked(*arguments, **options):
    return [line.marked() for line in read(*arguments, **options)]


def draw(*paths):
    return cpa.concordance("stir", paths, "out.tsv", all_forms=True, workers=cpa.Workers(1))


def drawn(path="out.tsv"):
    return [line.marked() for line in cpa.read_lines(path)]


@pytest.mark.parametrize(
    ("text", "encoding"),
    [(CZECH, "cp1250"), ("left;node;right\nZoë ;stirs; the café’s tea.\nThe naïve fiancé ;stirs; “crêpes”.\n", "mac-roman"), ("left;node;right\nZoë ;stirs; the café’s £5 tea.\nThe naïve fiancé ;stirs; “crêpes”.\n", "cp1252")],
)  # fmt: skip
def test_a_guessed_encoding_is_named_once(text, encoding, caplog):
    expected = marked(text)
    assert not caplog.text
    assert marked(text, "stir", encoding) == expected
    assert caplog.text.count(f"read as {encoding}") == 1


def test_a_stated_encoding_belongs_to_one_reading_of_a_file():
    path = write("a.csv", CZECH, "cp852")
    right, wrong = TextFile(path, "cp852"), TextFile(path, "latin-1")
    table = find_table(right, lambda row: "node" in row)
    assert read_text(wrong) != CZECH
    assert read_text(right) == CZECH
    assert next(table.rows()) == (2, ["Dvořák ", "stirs", " Plzeň."])
    assert Document.read(table, path.read_bytes()).codec == "cp852"


def test_valid_utf_8_is_never_taken_for_anything_else():
    for text in ("Ã© is odd, ", "~{ab~} +AGE- ", "\x1b$B "):
        assert read(f"sentence\tnote\nI stir.\t{text}\n")[0].extra["note"] == text
    assert marked(CZECH, encoding="utf-8")[0] == "Dvořák <stirs> Plzeň."
    path = write("a.csv", CZECH)
    assert next(read_lines(path, options=ReadOptions(encoding="cp1251"))).left == "Dvořák "


@pytest.mark.slow
def test_an_encoding_can_be_stated_for_lines_and_entries():
    write("a.csv", CZECH, "cp852")
    write("b.txt", "1. [Human] stir [Food]\nas Dvořák did\n", "cp852")
    for name in ("a.csv", "b.txt"):
        run = run_cpa("convert", name, "--encoding", "CP852")
        assert ("Dvořák" in run.out, run.err) == (True, "")
    with pytest.raises(CpaError, match="unknown encoding 'czech'"):
        list(read_lines("a.csv", options=ReadOptions(encoding="czech")))


@pytest.mark.slow
def test_a_guessed_encoding_is_named_once_and_can_be_overruled(caplog):
    text = "Dvořák stirred Plzeň, Třeboň and Kroměříž.\nJanáček stirred žluťoučký kůň.\n"
    for name in "ab":
        write(f"c/{name}.txt", text, "cp1250")
    draw("c")
    assert next(cpa.read_lines("out.tsv")).left == "Dvořák "
    assert caplog.text.count("read as cp1250") == 1
    write("d/a.txt", "Σοφία stirred it.\n", "cp737")
    write("d/b.txt", "Zoë stirred it.\n")
    run = run_cpa("concordance", "stir", "d", "--all-forms", "--encoding", "cp737")
    assert ("Σοφία" in run.out, "Zoë" in run.out, run.err) == (True, True, "")


@pytest.mark.slow
def test_one_stray_byte_does_not_garble_the_rest():
    corpus = write("a.txt", "Zoë ploughed the café’s field.\n".encode() + b"Ren\xe9 ploughed it.\n")
    cpa.concordance("plough", [corpus], "out.tsv")
    assert drawn() == ["Zoë <ploughed> the café’s field.", "René <ploughed> it."]


COLOURED_STIR = "\x1b[01;31m\x1b[Kstirs\x1b[m\x1b[K"


def test_the_colour_codes_of_grep_are_no_part_of_a_table():
    write("hits.csv", f"id,sentence\n1,She {COLOURED_STIR} soup.\n2,He {COLOURED_STIR} tea.\n")
    cpa.convert("hits.csv", "out.tsv", "stir")
    assert drawn() == ["She <stirs> soup.", "He <stirs> tea."]


@pytest.mark.slow
def test_the_colour_codes_of_grep_are_no_part_of_a_corpus():
    draw(write("hits.txt", f"She {COLOURED_STIR} soup.\nHe {COLOURED_STIR} tea.\n"))
    assert sorted(drawn()) == ["He <stirs> tea.", "She <stirs> soup."]
