"""Text as mail programs, subtitlers, typesetters and editors leave it."""

from email.message import EmailMessage
from textwrap import fill

import pytest
from conftest import write
from layouts import zipped

import cpa

SENTENCES = [
    "Zoë stirred the well-known sauce for a long time before she let anyone of us in to taste it.",
    "The others in the kitchen were told to stir the first pot and to leave the second one alone.",
]
TEXT = " ".join(SENTENCES)
HALVES = [half for sentence in SENTENCES for half in fill(sentence, 50).split("\n")]
WORD = '<w:document xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main">'
HYPHEN = "</w:t><w:noBreakHyphen/><w:t>"


def drawn(content, verb="stir"):
    corpus = write("corpus", content)
    cpa.concordance(verb, [corpus], "out.tsv", all_forms=True, workers=cpa.Workers(1))
    return [line.text for line in cpa.read_lines("out.tsv")]


def mail(text, packing, subtype="plain", with_page=False):
    message = EmailMessage()
    message["From"], message["Subject"] = "ann@example.org", "We stir things"
    message.set_content(text, subtype=subtype, cte=packing)
    if with_page:
        message.add_alternative(f"<p>{text} They stir too.</p>", subtype="html")
    return message.as_bytes()


def each(shape, parts):
    return "".join(shape.format(part, n=n) for n, part in enumerate(parts, 1))


KINDS = {
    "quoted-printable": mail(TEXT, "quoted-printable", with_page=True),
    "padded and part raw": mail(TEXT, "quoted-printable").replace(b"=\n", b"= \n").replace(b"=C3=AB", "ë".encode()),
    "base64": mail(TEXT, "base64"),
    "html mail": mail(f"<style>stir</style><p>{TEXT}</p>", "base64", "html"),
    "mailbox": b"".join(
        b"From ann@example.org Mon Jan  1 10:00:00 2001\n" + mail(each("> {}\n", part), "8bit")
        for part in (HALVES[:2], HALVES[2:])
    ),
    "reply": each("> > {}\n", HALVES),
    "SubRip": each("{n}\r\n00:00:0{n},000 --> 00:00:09,000\r\n<i>{}</i>\r\n\r\n", HALVES),
    "WebVTT": "WEBVTT\n\nNOTE stir\n\n" + each("00:0{n}.000 --> 00:09.000 a:b\n<v Al>{}\n\n", HALVES),
    "SubStation": "[Events]\n"
    + each("Dialogue: 0,0:00:01.00,0:00:03.00,Default,,0,0,0,,{{\\i1}}{}\\N\n", HALVES),
    "line ends converted twice": each("{}\r\r\n", HALVES),
    "line codes": each("A01 {n:4} {}\n", HALVES),
    "hyphenation": each("{}\n", HALVES).replace("stirred", "stir-\nred").replace("l-k", "l-\nk"),
    "ligatures": TEXT.replace("fi", "ﬁ").replace("stir ", "ﬆir "),
    "Gutenberg": TEXT.replace("stirred", "_stirred_"),
    "Markdown": each("- {}\n", SENTENCES).replace("stir the", "**stir** [the](https://a.org/b)"),
    "note marks": TEXT.replace(". ", ".[1][22] "),
    "WikiText": TEXT.replace("-", " @-@ "),
    "ICE": TEXT.replace(" sauce", " <,> sauce"),
    "Word": zipped(
        {"word/document.xml": f"{WORD}<w:p><w:r><w:t>{TEXT.replace('-', HYPHEN)}</w:t></w:r></w:p></w:document>"}
    ),
    "TMX": "<tmx>"
    + each('<tu><tuv xml:lang="EN-GB"><seg>{}</seg></tuv><tuv xml:lang="da"><seg>stir ikke</seg></tuv></tu>', SENTENCES)
    + "</tmx>",
    "TIGER": "<corpus>" + each("<s>{}</s>", [each('<t word="{}"/>', s.split()) for s in SENTENCES]) + "</corpus>",
    "tweets": each('{{"full_text": "{}", "user": {{"description": "I stir it up in the bar and at the club"}}}}\n', SENTENCES),
}  # fmt: skip


@pytest.mark.parametrize("kind", KINDS)
def test_only_the_sentences_are_drawn(kind):
    assert drawn(KINDS[kind]) == SENTENCES


def test_automatic_captions_give_each_line_once():
    cues = ["so now we stir", "so now we stir\nand then we stir again"]
    content = "WEBVTT\n\n" + each("00:0{n}.000 --> 00:09.000\n{}\n\n", cues)
    assert drawn(content) == ["so now we stir", "and then we stir again"]


def test_underscores_and_stars_that_are_no_emphasis_stay():
    sentence = "We stir my_own_file in at 2*3*4 times the rate of the a[1] in it."
    assert drawn(sentence) == [sentence]
