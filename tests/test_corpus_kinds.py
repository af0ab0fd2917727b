"""Corpora as they really come: messy, packed, very long, or no corpus at all."""

import gzip
import json
import os
from pathlib import Path

import pytest
from conftest import run_cpa, write
from layouts import docx, tabbed, xlsx, zipped

import cpa
from cpa import CpaError
from cpa.corpus.corpora import Corpus, sentences_of
from cpa.corpus.texts import markup
from cpa.support import limits


def read(content, encoding="utf-8", **options):
    skipped = []
    passages = Corpus([write("corpus", content, encoding)], **options).passages("")
    return [s.text for passage in passages for s in sentences_of(passage, skipped)], skipped


def draw(*paths):
    return cpa.concordance("stir", paths, "out.tsv", all_forms=True, workers=cpa.Workers(1))


@pytest.mark.parametrize(
    ("content", "sentences"),
    [
        ("We stir it.", ["We stir it."]),
        ("My corpus\n" + "We\tPP\nstir\tVV\n.\tSENT\n" * 4, ["We stir."] * 4),
        ("It took 1,000 of us to stir it.", ["It took 1,000 of us to stir it."]),
        ("1\tCooks stir soup.\n2\tDogs eat meat.\n", ["Cooks stir soup.", "Dogs eat meat."]),
        ("We stir it.\tIt is hot.\nI go.\tSo do you.\tWe do.\n", ["We stir it.", "It is hot.", "I go.", "So do you.", "We do."]),
        ("@@12\t\tfo\n#\t#\tx\nWe\twe\tp\nstir\tstir\tv\n#\t#\tx\nGo\tgo\tv\n", ["We stir", "Go"]),
        ('{"text": "We stir it \\ud83d"}', ["We stir it"]),
        ("We stir\nThey stir\nYou stir it\n", ["We stir", "They stir", "You stir it"]),
        ("1984 was cold, so we stirred.\n", ["1984 was cold, so we stirred."]),
        ("Yes, we stir it.\nNo, they do.\nWell, you may.\n", ["Yes, we stir it.", "No, they do.", "Well, you may."]),
        ("I stir &amp; <i>wait</i><br /><br />Then I go.\n", ["I stir & wait", "Then I go."]),
        ("we stir it . they do n't .\n", ["we stir it.", "they don't."]),
        ('1\t"We stir it.\n2\tThey said "no".\n', ['"We stir it.', 'They said "no".']),
        ("1\tWe stir the tea.\tWir rühren den Tee um.\n2\tIt is in a cup.\tEr ist heiß und süß.\n", ["We stir the tea.", "It is in a cup."]),
        ("We stir the tea.\tpositive\nIt is in a cup.\tneutral\n", ["We stir the tea.", "It is in a cup."]),
        ('Reviews;\n;\nID;TEXT\n1;"We stir.\nThey ""do""."\n;\n2;It is hot.\n', ["We stir.", 'They "do".', "It is hot."]),
        ('text\n"Yes, we stir it."\nIt is hot.\n', ["Yes, we stir it.", "It is hot."]),
        ("left\tnode\tright\nAnd then we\tstir\tit in a cup.\nSo do they\tstir\tthe tea?\n", ["And then we stir it in a cup.", "So do they stir the tea?"]),
        ("be\tWas\tVBD\nit\tit\tPRP\nstir\tstirred\tVBN\n?\t?\t.\n", ["Was it stirred?"]),
        ("A01:0010\t-\tPPIS2\tWE\twe\nA01:0020\t-\tVV0\tSTIR\tstir\nA01:0030\t-\tPPH1\tIT\tit\n", ["WE STIR IT"]),
        ('We\tPP\nstir\tVV\n#\t#\n1\tCD\n"\t``\nit\tPP\n"\t``\n', ['We stir # 1 "it"']),
        ("Word,POS,Tag\nWe,PRP,O\nstir,VB,O\n\",\",X,O\nyes,UH,O\n", ["We stir, yes"]),
        ("1 We we\n2-3 don't _\n2 do do\n3 n't not\n4 stir stir\n1 It it\n2 is be\n", ["We don't stir", "It is"]),
        ("<w N>We <w V>stir<pause> <w N>it<c PUN>.</s>".join(["<s n=1>", ""]), ["We stir it."]),
        ('<doc id="1" title="Tea">\nTea\n\nWe stir it if 1 < 2 & R&D; agrees.\n</doc>\n', ["Tea", "We stir it if 1 < 2 & R&D; agrees."]),
        ('<TEI><lg><l>We stir</l><l>the tea-<lb break="no"/>pot.</l></lg></TEI>', ["We stir the teapot."]),
        ("<a><b><![CDATA[<p>We stir &amp; go.</p>]]></b></a>", ["We stir & go."]),
        ('<!DOCTYPE t SYSTEM "t.dtd"><t><p>We stir &mdash; yes.</p></t>', ["We stir — yes."]),
        ("<root><sentence><tokens><token><word>We</word><lemma>we</lemma></token><token><word>stir</word><POS>V</POS></token></tokens><parse>(S)</parse></sentence></root>", ["We stir"]),
        ("<html><body>We <s>never</s> <my-tag>stir</my-tag><ul><li>One<li>Two</ul>", ["We never stir", "One", "Two"]),
        ("<html><body><p>Mie<b>\u0308</b> stirs.", ["Mië stirs."]),
        ('<bncDoc><s><w c5="X">Mie<hi>\u0308</hi> </w><w c5="X">stirs</w></s></bncDoc>', ["Mië stirs"]),
        ('{"q": "Do we stir it?", "a": {"b": ["We do it."]}, "by": "Ann Lee"}\n', ["Do we stir it?", "We do it."]),
        (gzip.compress(b"We stir it."), ["We stir it."]),
        (zipped({"mimetype": "application/epub+zip", "a.opf": "<a>No</a>", "1.xhtml": "<html><body>We stir.</body></html>"}), ["We stir."]),
    ],
    ids=lambda value: ascii(value)[:24] if isinstance(value, str) else "",
)  # fmt: skip
def test_what_a_file_holds(content, sentences):
    assert read(content) == (sentences, [])


@pytest.mark.parametrize("change", [str, str.upper, str.lower])
@pytest.mark.parametrize("shape", ["She stirred pot number {} for me . ", "She_PP stirred_VVD {}_CD pots_NNS ._SENT ", "We\nstirred\n{}\npots\n.\n"])  # fmt: skip
def test_text_with_no_break_loses_no_hit(shape, change):
    found = draw(write("a.txt", change("".join(map(shape.format, range(3_000))))))
    assert (found.lines, found.skipped) == (3_000, {})


def test_a_stretch_with_no_sentence_end_is_counted_once():
    text = "We stir it. " * 3_000 + "and on " * 30_000 + "it went. " + "We stir it. " * 3_000
    found = draw(write("a.txt", text))
    assert (found.lines, list(found.skipped.values())) == (6_000, [1])


def test_a_long_preface_does_not_decide_the_layout():
    preface = "This corpus is given as it is, with no warranty.\n" * 30
    sentences, _ = read(preface + "We/pp stir/vb the/at tea/nn ./.\n" * 3_000)
    assert sentences.count("We stir the tea.") == 3_000


def test_a_fault_deep_in_xml_loses_nothing():
    part = "<s><w>We</w><pause/><w>stir</w></s>\n" * 4_000
    assert read(f"<t>{part}<x a=1>{part}</t>") == (["We stir"] * 8_000, [])


def test_a_long_page_loses_nothing_where_its_parser_is_renewed(monkeypatch):
    monkeypatch.setattr(markup, "_MOST_FED", 50_000)
    assert read("<html>" + "<p>We <b>stir</b>\nit." * 20_000) == (["We stir it."] * 20_000, [])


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


def test_linked_folders_are_read_once_and_broken_links_are_counted():
    write("corpus/own/a.txt", "We stir.")
    write("elsewhere/b.txt", "They stir.")
    for name, target in {"far": "../elsewhere", "loop": ".", "alias": "own", "gone": "x"}.items():
        os.symlink(target, f"corpus/{name}")
    os.symlink("../corpus", "elsewhere/back")
    found = draw("corpus")
    assert (found.lines, list(found.skipped.values())) == (2, [1])


def test_a_folder_that_cannot_be_listed_is_counted(monkeypatch):
    write("corpus/a.txt", "We stir.")
    write("corpus/shut/b.txt", "They stir.")
    scandir = os.scandir

    def refusing(path):  # permissions do not stop root
        if Path(str(path)).name == "shut":  # it may be given a descriptor too
            raise PermissionError(13, "Permission denied", path)
        return scandir(path)

    monkeypatch.setattr(os, "scandir", refusing)
    found = draw("corpus")
    assert (found.lines, list(found.skipped.values())) == (1, [1])


@pytest.mark.parametrize("pack", [str, lambda xml: zipped({"word/document.xml": xml})])
def test_declared_entities_are_never_expanded(pack):
    secret = write("secret.txt", "private").resolve().as_uri()
    declared = f'<!DOCTYPE t [<!ENTITY a "stir stir"><!ENTITY b SYSTEM "{secret}">]>'
    sentences, skipped = read(pack(f"{declared}<t><p>I &a;.</p><p>&b;</p><p>We go.</p></t>"))
    assert (sentences, [reason for reason, _ in skipped]) == (
        ["We go."],
        ["uses an XML entity"] * 2,
    )


def test_limits_hold_inside_archives(monkeypatch):
    monkeypatch.setattr(limits, "UNPACKED_SHEET_BYTES", 10_000)
    monkeypatch.setattr(limits, "JSON_CHARACTERS", 100)
    nested = "We stir."
    for _ in range(limits.ARCHIVE_NESTING + 1):
        nested = zipped({"a": nested})
    records = "".join(json.dumps({"text": text}) + "\n" for text in ("I go. " * 50, "We go."))
    files = {"1": "a " * 100_000, "2": docx(["We stir it."] * 100), "3": nested, "4": records}
    sentences, skipped = read(zipped(files))
    assert sentences == ["We go."]
    assert [reason[:16] for reason, _ in skipped] == [
        *["it unpacks to mo"] * 2, "archives are nes", "a JSON record of",
    ]  # fmt: skip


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
