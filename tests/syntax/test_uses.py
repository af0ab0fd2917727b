"""Whether a word is used as a verb, and as which verb."""

import pytest
from conftest import clause_of

import cpa
from cpa.syntax.repair.verb_group import is_verb_use

pytestmark = pytest.mark.slow


@pytest.mark.parametrize(
    ("sentence", "use", "modified"),
    [
        ("We picked up the <stolen> car.", "modifier", "car"),
        ("We left the <sinking> ship.", "modifier", "ship"),
        ("The <heating> bills went up.", "gerund", "bills"),
        ("It was a very <amusing> story.", "adjective", "story"),
        ("She seemed very <tired>.", "adjective", None),
        ("The room is <clean>.", "adjective", None),
        ("He came home <smelling> of smoke.", "verb", None),
        ("She re-<entered> the room.", "verb", None),
        ("She paused - <smiled> - and left.", "verb", None),
        ("The <cooling> of the engine took hours.", "gerund", None),
        ("Her second <throw> was longer.", "noun", None),
    ],
)
def test_uses_that_are_not_plain_verbs(sentence, use, modified):
    clause = clause_of(sentence)
    assert clause.use == use
    assert (clause.modified.word if clause.modified else None) == modified


@pytest.mark.parametrize(
    ("sentence", "half"),
    [
        ("She is entirely self-<taught>.", "self"),
        ("They sell oil-<fired> boilers.", "oil"),
        ("The hotel has a late <check>-out.", "out"),
    ],
)
def test_a_compound_names_its_other_half(sentence, half):
    clause = clause_of(sentence)
    assert (clause.use, clause.compound.text) == ("compound", half)


@pytest.mark.parametrize(
    ("sentence", "verb", "other"),
    [
        ("Hens <lay> eggs in spring.", "lay", "lie"),
        ("The dog <lay> by the fire.", "lie", "lay"),
        ("Beavers <fell> small trees.", "fell", "fall"),
        ("The index <fell> ten points.", "fall", "fell"),
        ("They <fell> prey to the flu.", "fall", "fell"),
        ("They hope to <found> a college.", "found", "find"),
        ("She <found> her keys.", "find", "found"),
        ("I will not <bore> you with it.", "bore", "bear"),
        ("The tree <bore> no fruit.", "bear", "bore"),
    ],
)
def test_a_homograph_goes_to_the_right_verb(sentence, verb, other):
    clause = clause_of(sentence)
    assert clause.lemma == verb
    assert clause.use_as(verb) == "verb"
    assert clause.use_as(other) == "another verb"
    (tree,) = cpa.Parser().trees([clause.text])
    assert is_verb_use(tree, clause.span[0], verb) is True
    assert is_verb_use(tree, clause.span[0], other) is False


@pytest.mark.parametrize(
    ("sentence", "verb", "use"),
    [
        ("She picked a <rose>.", "rise", "noun"),
        ("The <wound> healed slowly.", "wind", "noun"),
        ("I had a sudden <thought>.", "think", "noun"),
        ("Turn <left> at the church.", "leave", "noun"),
        ("<According> to Ann, it rained.", "accord", "noun"),
        ("He wrote <concerning> the rent.", "concern", "noun"),
        ("This is <concerning> a lot of parents.", "concern", "verb"),
        ("The river <rose> in the night.", "rise", "verb"),
        ("Add the <ground> almonds.", "grind", "adjective"),
    ],
)
def test_a_word_that_is_only_spelt_like_a_verb_form(sentence, verb, use):
    clause = clause_of(sentence)
    assert clause.use_as(verb) == use
    assert (cpa.frame_of(clause) is not None) == (use == "verb")
