"""Transcripts give whole utterances, with no codes, times or notes."""

import pytest
from conftest import write

from cpa.corpus.corpora import Corpus
from cpa.corpus.sentences import sentences_of


def sentences(content):
    passages = Corpus([write("transcript", content)]).passages("")
    return [sentence.text for passage in passages for sentence in sentences_of(passage, [])]


@pytest.mark.parametrize(
    ("tier", "speech"),
    [
        ("&-uh , <we bend> [//] we bent it (.) over\n\tthere . \x1510_2900\x15", "we bent it over there."),
        ("it [/] it bended [: bent] [* m] (be)cause of xxx you +...", "it bent because of you..."),
        ("+< I'm gonna [: going to] bend 0the ice+cream [= a toy] +/? [+ bch]", "I'm going to bend ice cream?"),
        ("<<no no> [/] not that> [/-] Mummy ‡ be::nd↑ the b@l &=laughs !", "Mummy, bend the b!"),
        ("⌈ bend it ⌉ (1.5) <all right> [>1] [x 2] you_know . 10_900", "bend it all right you know."),
    ],
)  # fmt: skip
@pytest.mark.parametrize("top", ["@UTF8\n@Begin\n@Comment:\tshe\n\tbends\n", "@Begin\n", ""])
def test_chat(top, tier, speech):
    notes = "%com:\tshe\n\tbends it\n*MOT:\t0 [=! bends] .\n*MOT:\twww .\n@End\n"
    assert sentences(f"{top}*SP1:\t{tier}\n{notes}") == [speech]


def test_talkbanks_xml():
    content = """<?xml version="1.0" encoding="UTF-8"?>
<CHAT xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance" xmlns="http://www.talkbank.org/ns/talkbank">
<comment type="Situation">they bend wire</comment>
<u who="CHI" uID="u0">
  <w type="filler">um</w><g><w>we</w><w>bend</w><k type="retracing with correction"/></g>
  <w>Mum<mor type="mor"><mw><pos><c>n</c></pos><stem>mum</stem></mw></mor></w>
  <tagMarker type="vocative"/><w>we</w><pause symbolic-length="simple"/>
  <g><w>bended<replacement><w>bent</w></replacement></w><error>m</error></g>
  <w type="omission">the</w><w>ice<wk type="cmp"/>cream</w><w untranscribed="unintelligible">xxx</w>
  <e><happening>bends</happening></e><w><shortening>be</shortening>cau<p type="drawl"/>se</w>
  <t type="trail off question"/><media start="1.0" end="2.0" unit="s"/><a type="actions">bends</a>
</u>
<u who="MOT" uID="u1"><e><action/></e><t type="p"/></u>
</CHAT>"""
    assert sentences(content) == ["Mum, we bent ice cream because?"]


def test_ice():
    content = """<I>
<&> They bend wire </&>
<S1A-002$A> <#> We <}> <-> bend </-> <=> bent </=> </}> it <,,> for <@> Ann </@> <#> It
<w> wo n't </w> <?> bend </?> <O> bends </O> <unclear> one word </unclear>
<X> <$Z> <#> I bend </X>
<$B> <ICE-XX:W1A-002#3:1> <p> The <del> bent </del> caf&eacute; <it> ben<l>ds </it> rules<fnr>1</fnr> . </p>
</I>"""
    assert sentences(content) == ["We bent it for Ann", "It won't bend", "The café bends rules."]


def test_ice_keeps_the_words_of_headings_quotations_and_other_languages():
    content = """<I><ICE-XX:W2C-001#1:1> <h> <bold> <smallcaps> Rules </smallcaps> bend </bold> </h>
<ICE-XX:W2C-001#2:1> <p> They <ul> bent </ul> the <indig> lathi </indig> <foreign> en masse </foreign>
and said <quote> sorry </quote> . <o> a photograph </o> </p></I>"""
    assert sentences(content) == ["Rules bend", "They bent the lathi en masse and said sorry."]


def test_ice_with_word_tags():
    content = "<$A>\n<ICE-XX:S1A-001#1:1:A>\nWe_PPIS2 all_DB bent_VVD <,> it_PPH1 back_RP again_RT <O> laughs </O>\n"
    assert sentences(content) == ["We all bent it back again"]
