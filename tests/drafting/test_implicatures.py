"""From a definition to an implicature in the pattern's form."""

import pytest

from cpa.drafting.implicatures import defining_phrase, implicature_of, is_made_from
from cpa.drafting.outlines import Outline, OutlineSlot
from cpa.drafting.slot_contents import SlotContents
from cpa.senses.glosses import Gloss, GlossSource, glosses, model_mark, without_credit

PERSON = OutlineSlot(SlotContents(types=("Human",)))
PLANT = OutlineSlot(SlotContents(types=("Plant",)), is_object=True)
TRANSITIVE = Outline(before=[PERSON], verb="cut", after=[PLANT])


@pytest.mark.parametrize(
    ("definition", "wanted"),
    [
        ("shorten", "shortens [[Plant]]"),
        ("make shorter or thinner; as of a hedge", "makes [[Plant]] shorter or thinner"),
        (
            "to quickly trim, shape or clip with shears",
            "quickly trims, shapes or clips [[Plant]] with shears",
        ),
        ("get rid of", "gets rid of [[Plant]]"),
        ("lower the height or amount of", "lowers the height or amount of [[Plant]]"),
        ("cause to fall (with an axe)", "causes [[Plant]] to fall"),
        ("bring something to the ground", "brings [[Plant]] to the ground"),
        ("gather crops", "gathers crops"),
    ],
)
def test_a_definition_gets_the_subject_and_the_object(definition, wanted):
    gloss = Gloss("cut", "t", definition, ())
    implicature = implicature_of(TRANSITIVE, gloss)
    assert implicature == f"[[Human]] {wanted} (WordNet)"
    assert is_made_from(implicature, gloss)
    assert not is_made_from(implicature, gloss._replace(definition="divide"))


def test_propbank_is_credited_and_its_repeats_of_the_headword_are_passed_over():
    gloss = Gloss("settle", "i", "settle on: settle, deciding", (), GlossSource.PROPBANK)
    choice = OutlineSlot(SlotContents(types=("Plan",)), heads=("on",))
    outline = Outline(before=[PERSON], verb="settle", after=[choice], has_no_object=True)
    assert (
        implicature_of(outline, gloss) == "[[Human]] decides on [[Plan]] (PropBank, CC BY-SA 4.0)"
    )
    assert not defining_phrase(gloss._replace(definition="settle, settlement"))


@pytest.mark.parametrize("source", GlossSource)
def test_every_definition_of_some_common_verbs_can_be_reworded(source):
    for verb in ("take", "go", "break", "set", "run"):
        for gloss in filter(defining_phrase, glosses(verb, source)):
            implicature = implicature_of(TRANSITIVE, gloss)
            assert implicature == f"{without_credit(implicature)} {gloss.mark}"


def test_a_models_mark_is_a_credit_whatever_its_name():
    assert without_credit(f"mends it {model_mark('large (2)')}") == "mends it"
