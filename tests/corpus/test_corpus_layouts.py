"""The sentences that each layout of corpus gives, however long or messy the file is."""

import gzip

import pytest
from conftest import rows_of, write
from layouts import zipped

import cpa
from cpa.corpus.corpora import Corpus
from cpa.corpus.sentences import sentences_of
from cpa.corpus.texts import xml_and_html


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


WORDS = [
    ["Dr.", "Lee", "ploughed", "the", "field", "."],
    ["It", "does", "n't", "plow", "well", "."],
    ["The", "plough", "broke", "."],
]
EXPECTED = ["Dr. Lee <ploughed> the field.", "It doesn't <plow> well."]
CORPORA = {
    "running.txt": "Dr. Lee ploughed the field. It doesn't plow well.\n\nThe plough broke.\n",
    "lines.txt.gz": gzip.compress(
        b"Dr. Lee ploughed the field.\r\nIt doesn't plow well.\r\nThe plough broke."
    ),
    "notepad.txt": "Dr. Lee ploughed the field. It doesn't plow well. The plough broke.".encode(
        "utf-16"
    ),
    "wrapped.txt": "This book was set in narrow columns. Dr. Lee\nploughed the field. It doesn't plow well. The\nplough broke.\n",
    "corpus.vert": '<doc id="d1">\n'
    + "".join(
        "<s>\n" + "".join(f"{w}\tX\n" for w in s).replace("n't", "<g/>\nn't") + "</s>\n"
        for s in WORDS
    ),
    "corpus.conllu": "".join(
        "".join(f"{n}\t{w}" + "\t_" * 8 + "\n" for n, w in enumerate(s, 1)) + "\n" for s in WORDS
    ),
    "bnc.xml": "<bncDoc><p>"
    + "".join(
        f'<s n="1"><mw><w c5="X">{s[0]} </w></mw><pause/>'
        + "".join(f'<w c5="X">{w} </w>' for w in s[1:-1])
        + "<c>.</c></s>"
        for s in WORDS
    )
    + "</p></bncDoc>",
}


def drawn(path="out.tsv"):
    return [line.marked() for line in cpa.read_lines(path)]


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


def test_a_long_preface_does_not_decide_the_layout():
    preface = "This corpus is given as it is, with no warranty.\n" * 30
    sentences, _ = read(preface + "We/pp stir/vb the/at tea/nn ./.\n" * 3_000)
    assert sentences.count("We stir the tea.") == 3_000


def test_a_fault_deep_in_xml_loses_nothing():
    part = "<s><w>We</w><pause/><w>stir</w></s>\n" * 4_000
    assert read(f"<t>{part}<x a=1>{part}</t>") == (["We stir"] * 8_000, [])


@pytest.mark.slow
def test_a_long_page_loses_nothing_where_its_parser_is_renewed(monkeypatch):
    monkeypatch.setattr(xml_and_html, "_MOST_FOR_ONE_PARSER", 50_000)
    assert read("<html>" + "<p>We <b>stir</b>\nit." * 20_000) == (["We stir it."] * 20_000, [])


@pytest.mark.slow
@pytest.mark.parametrize("name", CORPORA)
def test_every_corpus_layout_gives_the_verb_uses_with_their_source(name):
    cpa.concordance("plough", [write(f"corpus/{name}", CORPORA[name]).parent], "out.tsv")
    assert drawn() == EXPECTED
    assert rows_of("out.tsv")[0]["source"].startswith(f"{name}:")


@pytest.mark.parametrize(
    ("content", "sentences"),
    [
        ("She stirred the\nsoup. It boiled.\n", ["She stirred the soup.", "It boiled."]),
        ("We ate.\nThen we thanked\nMary.\nShe left.\n", ["We ate.", "Then we thanked Mary.", "She left."]),
        ("Soup\nAt noon,\nI stirred it.\n", ["Soup", "At noon, I stirred it."]),
        (f"It was {'very ' * 30}hot. She \nstirred it.\n", [f"It was {'very ' * 30}hot.", "She stirred it."]),
        ("we stir it\nyou eat it\nis it hot?\n", ["we stir it", "you eat it", "is it hot?"]),
        ("Soup\nWe stir it.\nBread\nWe bake it.\n", ["Soup", "We stir it.", "Bread", "We bake it."]),
    ],
)  # fmt: skip
def test_a_line_break_inside_a_sentence_is_a_space_without_any_margin(content, sentences):
    texts, _ = read(content)
    assert [" ".join(text.split()) for text in texts] == sentences
