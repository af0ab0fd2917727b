"""Reading frame lexicons: VALEX's two forms, and files that cannot be read."""

import bz2
from collections import Counter
from pathlib import Path

import pytest
from conftest import write

import cpa
from cpa import CpaError
from cpa.verb_classes.vectors import verb_vectors

VALEX_ENTRIES = """(#S(EPATTERN :TARGET |stow| :SUBCAT (VSUBCAT NP) :CLASSES (24 5281) :RELFREQ 0.6 :FREQCNT 3
  :TLTL (VVD VVD VVN) :SLTL (((|we| PPIS2))) :OLT1L (((|bag| NN1))) :OLT2L NIL :OLT3L NIL :LRL 0)
 #S(EPATTERN :TARGET |stow| :SUBCAT (VSUBCAT NP_PP) :CLASSES (49 2010) :RELFREQ 0.4 :FREQCNT 2 :TLTL (VVG VVG)
  :SLTL NIL :OLT1L NIL :OLT2L ((PSUBCAT NP) (((|in| . |under|) II)) ((|hold| NN1) (|past| NN1))) :OLT3L NIL :LRL 0))"""


def valex_csv(*rows):
    return write("valex.csv", "verb,frame,relfreq,freqcnt\n" + "".join(f"{row}\n" for row in rows))


def test_valex_entries_and_split_frames():
    lexicon = cpa.read_lexicon(write("stow.lex.bz2", bz2.compress(VALEX_ENTRIES.encode())))

    def features_of_stow(feature_set):
        vectors = verb_vectors(lexicon, ["stow"], feature_set)
        return dict(zip(vectors.names, vectors.values[0].round(3), strict=True))

    assert features_of_stow("1") == {"frame 24": 0.6, "frame 49": 0.4}
    assert features_of_stow("2") == {"frame 24": 0.6, "frame 49 in": 0.2, "frame 49 under": 0.2}
    assert features_of_stow("3t")["tense VVG"] == 0.4


def test_the_csv_form_is_refused_for_sets_that_need_prepositions():
    path = valex_csv("stow,NP,0.75,3", "stow,NP_PP,0.25,1")
    assert cpa.export_verbs(path).values.tolist() == [[0.75, 0.25]]
    with pytest.raises(CpaError, match="no prepositions"):
        cpa.export_verbs(path, options=cpa.VerbOptions(features="2"))


@pytest.mark.parametrize("count", ["1500", '"1,500"', "1.500", "1 500"])
def test_valex_counts_as_a_spreadsheet_saves_them(count):
    lexicon = cpa.read_lexicon(valex_csv(f"stir,NP,0.75,{count}", "ｓｔｉｒ,NONE,0.25,500"))
    assert lexicon.verbs["stir"].counts["frames"] == {"NP": 1500, "NONE": 500}


@pytest.mark.parametrize("share", ["", "nan", "inf"])
def test_a_valex_row_without_its_share_is_refused(share):
    with pytest.raises(CpaError, match=r"line 3.*relfreq"):
        cpa.read_lexicon(valex_csv("stir,NP,0.75,3", f"stir,NONE,{share},1"))


@pytest.mark.parametrize(
    ("text", "message"),
    [('{"format": "cpa-frames", "version": 99}', "newer cpa"), ('{"format": "cpa-fr', "damaged")],
)
def test_unreadable_lexicons(text, message):
    with pytest.raises(CpaError, match=message):
        cpa.read_lexicon(write("lexicon.json", text))


def lexicon_with_adjuncts():
    lexicon = cpa.read_lexicon(Path(__file__).parents[1] / "released" / "0.1.0" / "frames.json.gz")
    lexicon.verbs["throw"].counts["adjuncts"] = Counter({"pp|before": 7, "adverb|before": 1})
    lexicon.save(Path("frames.json"))
    return "frames.json"


def test_a_word_that_is_an_adjunct_of_two_kinds_has_both_counts():
    assert cpa.show_frames("throw", lexicon_with_adjuncts()).adjuncts == {"before": 8}


def test_an_export_of_no_verbs_is_refused():
    with pytest.raises(CpaError, match="no verb has 9999 uses"):
        cpa.export_verbs(lexicon_with_adjuncts(), options=cpa.VerbOptions(min_uses=9999))
