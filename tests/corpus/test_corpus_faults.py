"""Pieces of a corpus that are skipped, and files that are no corpus."""

import gzip

import pytest
from conftest import write
from layouts import tabbed, xlsx, zipped

import cpa
from cpa import CpaError
from cpa.corpus.corpora import Corpus
from cpa.corpus.sentences import sentences_of


def read(content, encoding="utf-8", **options):
    """The sentences of a corpus with this content, and the pieces that were skipped."""
    skipped = []
    passages = Corpus([write("corpus", content, encoding)], **options).passages("")
    texts = []
    for passage in passages:
        texts += [sentence.text for sentence in sentences_of(passage, skipped)]
    return texts, skipped


def draw(*paths):
    return cpa.concordance("stir", paths, "out.tsv", all_forms=True, workers=cpa.Workers(1))


def drawn(path="out.tsv"):
    return [line.marked() for line in cpa.read_lines(path)]


def test_a_stretch_with_no_sentence_end_is_counted_once():
    text = "We stir it. " * 3_000 + "and on " * 30_000 + "it went. " + "We stir it. " * 3_000
    found = draw(write("a.txt", text))
    assert (found.lines, list(found.skipped.values())) == (6_000, [1])


def test_xml_that_breaks_off_is_read_so_far_and_counted():
    sentences, ((reason, _),) = read("<t><p>We stir.</p><p>They stir.</p><p")
    assert (sentences, reason[:18]) == (["We stir.", "They stir."], "the XML breaks off")


def test_odd_records_are_counted():
    sentences, skipped = read('{"text": "We stir."}\n{"text": "cut\n{"id": 3}\n{"text": "I do."}\n')
    assert sentences == ["We stir.", "I do."]
    assert [source for _, source in skipped] == ["corpus:2", "corpus:3"]


@pytest.mark.parametrize(
    ("content", "said"),
    [
        (b"%PDF-1.7\n", "a PDF file. Save its text"),
        (b"{\\rtf1 We stir.}", "an RTF file"),
        (b"\xd0\xcf\x11\xe0" + bytes(600), "an old Word or Excel file"),
        (bytes(range(256)) * 20, "a binary file"),
        (xlsx([("We stir.",)]), "a workbook"),
        ("WARC/1.0\nWARC-Target-URI: http://example.org/stir\n\nWe stir.\n", "web archive"),
        ("<mediawiki><page><text>We [[stir]] it.</text></page></mediawiki>", "wiki's dump"),
        ("2020-01-01 10:00:00 INFO started the stir job\n" * 5, "program's log"),
        ("".join(f"{90 - n}\tstir it into the\n" for n in range(30)), "frequency list"),
        (" ".join(f"Die Katze{a}{b} schläft." for a in "abcdefghijk" for b in "abcdefghijk"), "another language"),
        (tabbed((n, n * 0.5, n * 7) for n in range(50)), "table with no sentences"),
        (tabbed((f"stir{n}", n) for n in range(300)) + "the\t9\n", "table with no sentences"),
        ("def stir(x_1):\n    return pot.stir(x_1)[i]\nmy_pot = stir(a_b)\n", "not prose.*--format text"),
        ('{"id": 1, "word": "stir"}\n', "no field of sentences"),
        ("<export><line><kwic>stir</kwic></line></export>", "a concordance.*cpa convert"),
        (b"PK\x03\x04 torn", "damaged"),
        ("<a><b/></a>", "holds no text"),
        ("", "holds no text"),
    ],
    ids=range(18),
)  # fmt: skip
def test_an_unreadable_corpus_is_named_and_the_verb_is_not_blamed(content, said):
    with pytest.raises(CpaError, match=f"nothing in the corpus could be read.*{said}"):
        draw(write("a", content))


def test_with_no_hit_in_a_partly_read_corpus_the_rest_is_mentioned():
    with pytest.raises(CpaError, match=r"in what could be read.*PDF"):
        draw(write("a.txt", "We wait."), write("b.pdf", "%PDF-1.7"))


@pytest.mark.parametrize("pack", [str, lambda xml: zipped({"word/document.xml": xml})])
def test_declared_entities_are_never_expanded(pack):
    secret = write("secret.txt", "private").resolve().as_uri()
    declared = f'<!DOCTYPE t [<!ENTITY a "stir stir"><!ENTITY b SYSTEM "{secret}">]>'
    sentences, skipped = read(pack(f"{declared}<t><p>I &a;.</p><p>&b;</p><p>We go.</p></t>"))
    assert (sentences, [reason for reason, _ in skipped]) == (
        ["We go."],
        ["uses an XML entity"] * 2,
    )


@pytest.mark.slow
def test_bad_pieces_are_counted_and_the_run_goes_on(caplog):
    write(
        "corpus/a.txt",
        "Zoë ploughed the café’s field.\n".encode() * 3
        + b"We ploughed \x81\x8d it.\n"
        + b"word " * 200_000
        + b"\nThey ploughed on.\n",
    )
    write("corpus/b.txt.gz", gzip.compress(b"Nothing here.\n" * 1000)[:-20])
    write("corpus/c.conllu", "1\tploughed\tplough\tVERB\tVBD\t_\t9\troot\t_\t_\n")
    write(
        "corpus/d.xml",
        '<!DOCTYPE b [<!ENTITY e "ploughed">]><bncDoc><s><w c5="X">&e;</w></s></bncDoc>',
    )
    found = cpa.concordance("plough", ["corpus"], "out.tsv", encoding="cp1252")
    assert drawn() == ["Zoë <ploughed> the café’s field."] * 3 + ["They <ploughed> on."]
    assert list(found.skipped.values()) == [1] * 5
    assert "first at a.txt:4" in caplog.text
