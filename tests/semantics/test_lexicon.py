"""The semantic types of nouns."""

import pytest
from conftest import clause_of, write

from cpa import CpaError, SemanticLexicon
from cpa.semantics.meaning import umbrellas


@pytest.mark.slow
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


def test_the_ontology():
    ontology = SemanticLexicon().ontology
    assert all("Anything" in lineage for lineage in ontology.lineage.values())
    assert {"Event", "Eventuality"} <= ontology.lineage["Speech Act"]
    assert ontology.resolve("artefacts") == "Artifact"
    assert ontology.resolve("Abstract") == "Abstract Entity"


def test_the_umbrellas():
    tops = [name for name, parents in umbrellas().parents.items() if not parents]
    assert len(tops) == 22
    assert len(umbrellas().parents) == 62


def test_a_users_nouns_and_types(folder):
    write("types.csv", "type,parent,anchors\nUtensil,Device,kitchen_utensil.n.01\n")
    write("nouns.tsv", "noun\ttype\nspurtle\tUtensil\n")
    lexicon = SemanticLexicon.from_folder(folder)
    for word in ("spurtles", "saucepan"):
        assert {"Utensil", "Artifact"} <= lexicon.word_meaning(word).types.keys()
    write("nouns.tsv", "noun\ttype\nspurtle\tUtensl\n")
    with pytest.raises(CpaError, match=r"nouns.tsv, line 2.*Did you mean 'Utensil'"):
        SemanticLexicon.from_folder(folder)
