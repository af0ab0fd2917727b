import pytest
from conftest import clause_of, write

from cpa import CpaError, SemanticLexicon
from cpa.semantics.lexicon import umbrellas
from cpa.semantics.words.verbs import verb_forms, verb_lemma


@pytest.mark.parametrize(
    ("verb", "has", "lacks"),
    [
        ("throw", "throws throwing threw thrown", "throwen"),
        ("hop", "hopped hopping", "hoped hoping"),
        ("see", "saw seen seeing", "seed"),
        ("cry", "cries cried crying", "crys"),
        ("organise", "organized organising", "organisation"),
        ("plough", "plowed ploughs", "plowman"),
        ("travel", "traveled travelling", "traveller"),
        ("vlog", "vlogged vlogs", "vlogger"),
    ],
)
def test_verb_forms(verb, has, lacks):
    assert set(has.split()) <= verb_forms(verb)
    assert verb_forms(verb).isdisjoint(lacks.split())


@pytest.mark.parametrize(
    ("form", "tag", "lemma"),
    [
        ("installed", "VBN", "install"),
        ("found", "VBD", "find"),
        ("found", "VB", "found"),
        ("hoping", "VBG", "hope"),
        ("put", "VBD", "put"),
    ],
)
def test_verb_lemmas(form, tag, lemma):
    assert verb_lemma(form, tag, guess="wrong") == lemma


@pytest.mark.parametrize(
    ("noun_phrase", "type_name", "umbrella"),
    [
        ("a spaniel", "Dog", "animal"),
        ("him", "Human", "human"),
        ("Mrs Quillfeather", "Human", "human"),
        ("Portugal", "Location", "location"),
        ("$40", "Money", "money"),
        ("a fire engine", "Road Vehicle", "vehicle"),
        ("a pile of shirts", "Garment", "clothes"),
        ("the colours", "Colour", "feature"),
    ],
)
def test_what_a_noun_phrase_names(noun_phrase, type_name, umbrella):
    meaning = SemanticLexicon().meaning(clause_of(f"She <saw> {noun_phrase}.").objects[0])
    assert meaning.types[type_name] > 0.3
    assert meaning.umbrellas[umbrella] > 0.3


def test_senses_are_weighed_by_frequency():
    types = SemanticLexicon().word_meaning("dog").types
    assert types["Animal"] > 0.5 > types["Human"] > 0


def test_the_hierarchies():
    ontology = SemanticLexicon().ontology
    assert all("Anything" in above for above in ontology.lineage.values())
    assert {"Event", "Eventuality"} <= ontology.lineage["Speech Act"]
    assert (ontology.resolve("artefacts"), ontology.resolve("Abstract")) == (
        "Artifact",
        "Abstract Entity",
    )
    tops = [name for name, parents in umbrellas().parents.items() if not parents]
    assert (len(tops), len(umbrellas().parents)) == (22, 62)


def test_own_nouns_and_types(folder):
    write("types.csv", "type,parent,anchors\nUtensil,Device,kitchen_utensil.n.01\n")
    write("nouns.tsv", "noun\ttype\nspurtle\tUtensil\n")
    lexicon = SemanticLexicon.from_folder(folder)
    for word in ("spurtles", "saucepan"):
        assert {"Utensil", "Artifact"} <= lexicon.word_meaning(word).types.keys()
    write("nouns.tsv", "noun\ttype\nspurtle\tUtensl\n")
    with pytest.raises(CpaError, match=r"nouns.tsv, line 2.*Did you mean 'Utensil'"):
        SemanticLexicon.from_folder(folder)


def test_a_form_that_wordnet_lacks_is_known():
    assert "stricken" in verb_forms("strike")
    assert verb_lemma("stricken", "VBN") == "strike"
