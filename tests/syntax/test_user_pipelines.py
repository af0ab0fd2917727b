"""Parsing with a spaCy pipeline of the user's own."""

import pytest
import spacy
from conftest import example_lines
from spacy.tokens import Doc
from spacy.training import Example

import cpa

WORDS = ["She", "put", "it", "into", "boxes"]
PENN = ["PRP", "VBD", "PRP", "IN", "NNS"]


def trained(folder, heads, labels, tags=PENN, language="en"):
    """A pipeline that has learned one sentence by heart."""
    spacy.util.fix_random_seed(0)
    nlp = spacy.blank(language)
    tagger = nlp.add_pipe("tagger")
    nlp.add_pipe("parser", config={"min_action_freq": 1})
    if tags == PENN:  # the tag set is recognised by these
        for tag in ("VB", "VBG", "VBN", "NN"):
            tagger.add_label(tag)
    gold = Doc(nlp.vocab, WORDS, tags=tags, heads=heads, deps=labels.split())
    examples = [Example(Doc(nlp.vocab, WORDS), gold)]
    optimizer = nlp.initialize(lambda: examples)
    for _ in range(25):
        nlp.update(examples, sgd=optimizer)
    nlp.to_disk(folder)
    return cpa.Parser(str(folder))


def clause_by(parser):
    return parser.clauses([cpa.make_line("She ", "put", " it into boxes")])[0]


@pytest.mark.slow
@pytest.mark.parametrize("tags", [PENN, ["PRON", "VERB", "PRON", "ADP", "NOUN"]])
def test_a_pipeline_with_universal_dependencies_is_converted(folder, tags):
    parser = trained(folder / "own", [1, 1, 1, 4, 1], "nsubj ROOT obj case obl", tags)
    assert cpa.frame_of(clause_by(parser)) == ("49", "into", "")


@pytest.mark.slow
@pytest.mark.parametrize(
    ("labels", "tags", "language", "message"),
    [
        ("sb ROOT oa mo nk", PENN, "en", r"another scheme of relations \(mo, nk, oa, sb\)"),
        ("nsubj ROOT dobj prep pobj", ["PNP", "VVD", "PNP", "PRP", "NN2"], "en", "Penn"),
        ("nsubj ROOT dobj prep pobj", PENN, "nl", "language 'nl'"),
    ],
)
def test_a_pipeline_with_another_scheme_is_refused(folder, labels, tags, language, message):
    with pytest.raises(cpa.CpaError, match=message):
        clause_by(trained(folder / "own", [1, 1, 1, 1, 3], labels, tags, language))


@pytest.mark.slow
def test_a_retrained_folder_gives_fresh_trees(folder):
    for head, on_verb in ((1, True), (2, False)):
        parser = trained(folder / "own", [1, 1, 1, head, 3], "nsubj ROOT dobj prep pobj")
        assert clause_by(parser).prepositionals[0].on_verb is on_verb


def test_what_cannot_be_parsed_is_named():
    with pytest.raises(cpa.CpaError, match="not installed"):
        cpa.Parser("en_no_such_model").clauses(example_lines(1))
    for name, cause in (("trf", "neither.*en_core_web_trf"), (".", "holds no spaCy model")):
        with pytest.raises(cpa.CpaError, match=cause):
            cpa.Parser(name).clauses(example_lines(1))
    with pytest.raises(cpa.CpaError, match="make_line"):
        cpa.Parser().clauses("She sold pears.")
