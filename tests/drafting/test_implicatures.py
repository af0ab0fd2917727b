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
        ("set up or found", "sets [[Plant]] up"),
        ("come down on or keep down by force", "comes down on [[Plant]]"),
        ("sever or be severed by force", "severs [[Plant]] by force"),
        ("move or cause to move aside", "causes [[Plant]] to move aside"),
        ("cover with something soft", "covers [[Plant]] with something soft"),
        ("let drop", "lets [[Plant]] drop"),
        ("take (food), by mouth", "takes [[Plant]] by mouth"),
    ],
)
def test_a_definition_gets_the_subject_and_the_object(definition, wanted):
    gloss = Gloss("cut", "t", definition, ())
    implicature = implicature_of(TRANSITIVE, gloss)
    assert implicature == f"[[Human]] {wanted} (WordNet)"
    assert is_made_from(implicature, gloss)
    assert not is_made_from(implicature, gloss._replace(definition="divide"))


@pytest.mark.parametrize("definition", ["tremble", "go down", "be hip or trendy"])
def test_a_definition_that_cannot_take_the_object_gives_no_implicature(definition):
    assert not implicature_of(TRANSITIVE, Gloss("cut", "it", definition, ()))


@pytest.mark.parametrize(
    ("definition", "preposition", "wanted"),
    [
        ("cause to grow thin", "", "grows thin"),
        ("lower one's head", "", "lowers their head"),
        ("be stubborn, refuse to stop", "", "is stubborn"),
        ("cling to firmly", "to", "clings to [[Plan]] firmly"),
        ("defend", "for", "defends [[Plan]]"),
        ("keep possession of", "", ""),
        ("pierce with force", "", ""),
    ],
)
def test_a_pattern_with_no_object_gets_no_definition_that_needs_one(
    definition, preposition, wanted
):
    after = (
        [OutlineSlot(SlotContents(types=("Plan",)), heads=(preposition,))] if preposition else []
    )
    outline = Outline(before=[PERSON], verb="cut", after=after, has_no_object=True)
    gloss = Gloss("cut", "it", definition, ())
    implicature = implicature_of(outline, gloss)
    assert implicature == (wanted and f"[[Human]] {wanted} (WordNet)")
    assert is_made_from(implicature, gloss) == bool(wanted)


def test_propbank_is_credited_and_its_repeats_of_the_headword_are_passed_over():
    gloss = Gloss("settle", "i", "settle on: settle, deciding", (), GlossSource.PROPBANK)
    choice = OutlineSlot(SlotContents(types=("Plan",)), heads=("on",))
    outline = Outline(before=[PERSON], verb="settle", after=[choice], has_no_object=True)
    assert (
        implicature_of(outline, gloss) == "[[Human]] decides on [[Plan]] (PropBank, CC BY-SA 4.0)"
    )
    assert not defining_phrase(gloss._replace(definition="settle, settlement"))


@pytest.mark.parametrize("source", GlossSource)
def test_the_definitions_of_some_common_verbs_are_reworded_with_their_source(source):
    verbs = ("take", "go", "break", "set", "run")
    senses = [gloss for verb in verbs for gloss in glosses(verb, source) if defining_phrase(gloss)]
    intransitive = Outline(before=[PERSON], verb="cut", after=[], has_no_object=True)
    for valency, outline in (("t", TRANSITIVE), ("i", intransitive)):
        worded = [implicature_of(outline, gloss) for gloss in senses]
        assert all(text == f"{without_credit(text)} {senses[0].mark}" for text in worded if text)
        suited = [
            text for text, gloss in zip(worded, senses, strict=True) if valency in gloss.valency
        ]
        assert suited.count("") < len(suited) / 5


def test_a_models_mark_is_a_credit_whatever_its_name():
    assert without_credit(f"mends it {model_mark('large (2)')}") == "mends it"
