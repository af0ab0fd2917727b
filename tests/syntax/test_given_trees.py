"""Trees that come with the text: those of VPS records, and those of treebanks."""

import pytest
from clause_tools import summary
from conftest import write

import cpa
from cpa.corpus.corpora import Corpus
from cpa.corpus.sentences import sentences_of
from cpa.syntax.building import clause_at

RECORDS = """ID: 1
PATT: 1
SENT: The na&iuml;ve neighbour <tipped> sand out of the bag .
MORPH: The the DT\tna&iuml;ve na&iuml;ve JJ\tneighbour neighbour NN\ttipped tip VBD\tsand sand NN\tout out IN\tof of IN\tthe the DT\tbag bag NN\t. . .
DEP: det(neighbor-4, The-1);amod(neighbor-4, na-2);nn(neighbor-4, ve-3);nsubj(tipped-5, neighbor-4);dobj(tipped-5, sand-6);det(bag-10, the-9);prep_out_of(tipped-5, bag-10)

ID: 2
PATT: 1
SENT: Sand was <tipped> by Ann into pits and onto roads
MORPH: Sand sand NN\twas be VBD\ttipped tip VBN\tby by IN\tAnn Ann NNP\tinto into IN\tpits pit NNS\tand and CC\tonto onto IN\troads road NNS
DEP: nsubjpass(tipped-3, Sand-1);nsubjpass(tipped-3', Sand-1);auxpass(tipped-3, was-2);conj_and(tipped-3, tipped-3');agent(tipped-3, Ann-5);prep_into(tipped-3, pits-7);prep_onto(tipped-3', roads-10)
NER: Ann:P

ID: 3
PATT: 1
SENT: Men who <tip> sand want to rest
MORPH: Men man NNS\twho who WP\ttip tip VBP\tsand sand NN\twant want VBP\tto to TO\trest rest VB
DEP: nsubj(tip-3, Men-1);nsubj(want-5, Men-1);xsubj(rest-7, Men-1);rcmod(Men-1, tip-3);dobj(tip-3, sand-4);aux(rest-7, to-6);xcomp(want-5, rest-7)

ID: 4
PATT: 1
SENT: We <tipped> it .
MORPH: We we PRP\ttipped tip VBD\tit it PRP\t. . .
DEP:
"""


@pytest.mark.slow
def test_stanford_trees_are_aligned_by_their_words(caplog):
    lines = list(cpa.read_lines(write("tip.txt", RECORDS)))
    clauses = cpa.Parser(own_trees=True).clauses(lines)
    assert list(map(summary, clauses)) == [
        "S=neighbour O=sand pp=out of bag",
        "passive S=Ann O=Sand pp=into pits+onto roads",
        "S=Men O=sand",
        "S=We O=it",
    ]
    assert clauses[1].subjects[0].entity == "PERSON"
    assert "No dependencies for the target in 4" in caplog.text


def conllu(*tokens):
    """A CoNLL-U sentence, from tokens that are written as `form/upos/xpos/head/relation`."""
    rows = []
    for number, token in enumerate(tokens, 1):
        form, upos, xpos, head, relation = token.split("/")
        rows.append(f"{number}\t{form}\t_\t{upos}\t{xpos}\t_\t{head}\t{relation}\t_\t_\n")
    return "".join(rows)


@pytest.mark.parametrize(
    ("tokens", "expected"),
    [
        (
            "Sand/NOUN/NN/3/nsubj:pass was/AUX/VBD/3/aux:pass tipped/VERB/VBN/0/root out/ADP/IN/6/case "
            "of/ADP/IN/6/case bags/NOUN/NNS/3/obl by/ADP/IN/8/case Ann/PROPN/NNP/3/obl:agent",
            "passive S=Ann O=Sand pp=out of bags",
        ),
        (
            "Now/ADV/_/3/advmod we/PRON/_/3/nsubj noticed/VERB/_/0/root that/SCONJ/_/7/mark "
            "it/PRON/_/7/nsubj was/AUX/_/7/cop wet/ADJ/_/3/ccomp",
            "S=we cl=that",
        ),
    ],
)
def test_universal_dependencies(tokens, expected):
    (passage,) = Corpus([write("a.conllu", conllu(*tokens.split()))]).passages("")
    (sentence,) = sentences_of(passage, [])
    (tree,) = cpa.Parser().sentence_trees([sentence])
    assert summary(clause_at(tree, 2, sentence.text)) == expected
