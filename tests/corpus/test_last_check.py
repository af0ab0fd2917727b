"""What a reader leaves in the lines is taken out or refused, and a refusal's advice works."""

import re
from pathlib import Path

import pytest
from conftest import write
from layouts import CORPORA, LABELLED, delimited

import cpa
from cpa import CpaError, ReadOptions, read_lines
from cpa.corpus.corpora import Corpus
from cpa.corpus.sentences import sentences_of

SENTENCES = ["She bent the wire in two.", "We all bend the rules.", "It bends in the wind."]


def drawn(path, layout=None):
    passages = Corpus([path], layout).passages("")
    return [sentence.text for passage in passages for sentence in sentences_of(passage, [])]


def converted(path, layout=None):
    cpa.convert(path, "out.tsv", "bend", ReadOptions(format=layout))
    return [line.text for line in read_lines("out.tsv")]


def table_of(sentences):
    return write("lines.csv", delimited([("sentence", "year"), *((s, 2001) for s in sentences)]))


@pytest.mark.parametrize("read", [drawn, converted])
@pytest.mark.parametrize(
    ("shape", "what", "layout"),
    [
        ('<seg n="1">so {}</seg>', "markup", "XML"),
        ("[00:01:02] so {}", "time codes", "subtitles"),
        ('{{"body": "{}"}}', "JSON", "JSON"),
        ("&-um so [/] so {}", "transcription codes", "CHAT"),
        ("__label__1 so {}", "fastText's labels", "doccano"),
        ("so|so|RB it|it|PP is|be|VBZ as {}", "word tags", "tagged text"),
    ],
)
def test_many_unclean_lines_are_refused_unless_the_user_insists(read, shape, what, layout):
    path = table_of(map(shape.format, SENTENCES))
    with pytest.raises(CpaError, match=f"still hold {what}, .* seems to be .*{layout}") as refusal:
        read(path)
    assert not Path("out.tsv").exists()
    assert len(read(path, re.search(r"--format (\S+)\.", refusal.value.fix)[1])) == 3


@pytest.mark.parametrize("read", [drawn, converted])
def test_prose_may_quote_markup_now_and_then(read):
    sentences = [*SENTENCES * 3, "We bend the </seg> tag.", "At [10:30] we bend and/or fold."]
    assert read(table_of(sentences)) == sentences


@pytest.mark.parametrize("read", [drawn, converted])
@pytest.mark.parametrize(
    ("written", "clean"),
    [
        ("We bend it a_lot in New_York .", "We bend it a lot in New York."),
        ("We bend_over the file_size limit ./.", "We bend over the file_size limit."),
        ("I said , ``Do not bend it.''", 'I said, "Do not bend it."'),
        ("I said `` we bend it . ''/''", 'I said "we bend it."'),
        ("We bend the 12'' pipe.", "We bend the 12'' pipe."),
    ],
)
def test_the_traces_of_a_tagger_are_taken_out(read, written, clean):
    assert read(table_of([written, *SENTENCES]))[0] == clean


def test_tags_do_not_take_the_sentence_marks_with_them():
    row = ("d", "late/JJ ./SENT </s><s> We/PP", "bend/VVP", "it/PP ./SENT</s><s> No/UH")
    path = write("a.csv", delimited([("Reference", "Left", "KWIC", "Right"), row]))
    assert converted(path) == ["We bend it."]


WEBANNO = "#FORMAT=WebAnno TSV 3.2\n\n" + "".join(
    "".join(f"{n}-{at}\t0-1\t{word}" + "\t_" * 6 + "\t\n" for at, word in enumerate(s.split(), 1)) + "\n"
    for n, s in enumerate(SENTENCES, 1)
)  # fmt: skip
CHAT = "@UTF8\n@Begin\n" + "".join(f"*SP1:\t{sentence}\n" for sentence in SENTENCES)
CORPUS_FILES = {"ten columns": WEBANNO, "chat": CHAT} | {
    name: CORPORA[name](SENTENCES)
    for name in ("ice", "tei", "html", "conllu", "conllu plus", "word")
}


@pytest.mark.parametrize("layout", CORPUS_FILES)
def test_a_corpus_is_sent_to_the_command_that_reads_it(layout):
    path = write("corpus", CORPUS_FILES[layout])
    with pytest.raises(CpaError, match="use `cpa concordance`"):
        converted(path)
    assert [text for text in drawn(path) if text != "See below."] == SENTENCES


def test_senseval_is_read_by_both_commands():
    path = write("a.xml", LABELLED["senseval"]([("1", "We ", "bend", " the rules.")]))
    assert converted(path) == drawn(path) == ["We bend the rules."]


@pytest.mark.parametrize("read", [drawn, converted])
def test_xmi_is_refused_with_exports_that_are_read(read):
    path = write(
        "a.xmi", '<?xml version="1.0"?>\n<xmi:XMI xmlns:xmi="x"><Sofa s="I bend."/></xmi:XMI>'
    )
    with pytest.raises(CpaError, match="as WebAnno TSV 3 or CoNLL-U, from which `cpa concordance`"):
        read(path)


def test_a_word_between_two_columns_of_prose_does_not_join_them():
    rows = [(sentence, "neutral", "It is all the same to us.") for sentence in SENTENCES]
    assert drawn(write("pairs.tsv", delimited(rows, delimiter="\t")))[::2] == SENTENCES
    rows = [(sentence[:-1], "neutral", "It is all the same to us") for sentence in SENTENCES]
    assert len(drawn(write("pairs.tsv", delimited(rows, delimiter="\t")))) == 6
