"""The label and the verdict that a line gets for its form."""

import pytest
from conftest import clause_of, entry_of

from cpa import Matcher

pytestmark = pytest.mark.slow

POUR = entry_of(
    "pour",
    "[Human] pour [Liquid | Stuff] (AdvDirection)",
    "[[Human 1]] pour [[Beverage]] {for [[Human 2]]}",
    "[no object] [Human Group] pour [{into} Location] [{from} Location]",
    "[idiom] [[Human]] pour {scorn | contempt} {on [[Anything]]}",
    "[phrasal verb] [[Human]] pour {out} POSS {heart | troubles | ...}",
    "pouring *",
    "[Material] be poured",
    "exact phrase=it never rains but it pours, pour",
    "[[Human]] pour [[Self]] {into [[Garment]]}",
)
CLAIM = entry_of(
    "claim",
    "[Human] claim [THAT-CL | QUOTE]",
    "[Human] claim [TO+INF = ACTIVE]",
    "[Human] claim [Money | Privilege]",
    "[Event | Illness] claim [{life | victim}]",
    "[Human] can|might claim [{kinship}] [{with} Human]",
)


@pytest.mark.parametrize(
    ("entry", "sentence", "label", "verdict"),
    [
        (POUR, "She <poured> the water into the sink.", "1", "norm"),
        (POUR, "<Pour> it down the drain.", "1", "norm"),
        (POUR, "She <poured> some wine for her guest.", "2", "norm"),
        (POUR, "She <poured> her guest some wine.", "2", "norm"),
        (POUR, "Crowds <poured> into the city.", "3", "norm"),
        (POUR, "Critics <poured> scorn on the plan.", "4", "norm"),
        (POUR, "Scorn was <poured> upon the plan.", "4", "norm"),
        (POUR, "He <poured> out his heart.", "5", "norm"),
        (POUR, "He <poured> his trouble out.", "5", "norm"),
        (POUR, "We walked home in the <pouring> rain.", "6", "norm"),
        (POUR, "The concrete was <poured> on Monday.", "7", "norm"),
        (POUR, "It never rains but it <pours>.", "8", "norm"),
        (POUR, "She <poured> herself into the dress.", "9", "norm"),
        (POUR, "The theory <poured> water into the sink.", "1", "exploitation"),
        (POUR, "The second <pour> was smoother.", "x", "not a verb use"),
        (CLAIM, "He <claimed> that the road was closed.", "1", "norm"),
        (CLAIM, "He <claims> to know the mayor.", "2", "norm"),
        (CLAIM, "She <claimed> a refund.", "3", "norm"),
        (CLAIM, "The flood <claimed> nine lives.", "4", "norm"),
        (CLAIM, "You can <claim> kinship with the duke.", "5", "norm"),
    ],
)
def test_verdicts(entry, sentence, label, verdict):
    match = match_of(entry, sentence)
    assert (match.label, match.verdict) == (label, verdict)
    probabilities = match.probabilities
    assert max(probabilities, key=probabilities.get) == label
    assert sum(probabilities.values()) == pytest.approx(1)


def match_of(entry, sentence):
    return Matcher(entry).match(clause_of(sentence))


def test_an_exploitation_names_its_slot():
    match = match_of(POUR, "She <poured> her theories into the bucket.")
    assert (match.label, match.verdict) == ("1", "exploitation")
    assert [slot.name for slot in match.best.deviations] == ["object"]


@pytest.mark.parametrize(
    ("pattern", "label"),
    [("[[Human]] cool [[Stuff]]", "x"), ("{air | water} cooled * [[Machine]]", "2")],
)
def test_a_compound_is_no_verb_use_unless_a_pattern_has_it(pattern, label):
    entry = entry_of("cool", "[[Stuff]] cool [NO OBJ]", pattern)
    assert match_of(entry, "It has a water-<cooled> engine.").label == label


@pytest.mark.parametrize(
    ("words", "verdict"), [("{violin | ...}", "norm"), ("{violin}", "exploitation")]
)
def test_only_an_open_set_admits_neighbours(words, verdict):
    entry = entry_of("tune", f"[[Human]] tune {words}")
    assert match_of(entry, "She <tuned> the cello.").verdict == verdict


def test_a_specific_pattern_beats_a_general_one_that_comes_first():
    entry = entry_of(
        "tune",
        "[[Human]] tune [[Anything]]",
        "[[Human]] tune [[Artifact]]",
        "[[Human]] tune [[Musical Instrument]]",
    )
    assert match_of(entry, "She <tuned> the cello.").label == "3"


def test_a_particle_and_a_preposition_are_both_needed():
    entry = entry_of("put", "[Human] put [{up}] [{with} Anything]")
    assert match_of(entry, "We <put> up with the noise.").verdict == "norm"
    assert match_of(entry, "We <put> up.").verdict != "norm"


@pytest.mark.parametrize(("noun", "status"), [("palm", "fits"), ("rumour", "outside")])
def test_an_open_set_stands_for_the_types_of_its_words(noun, status):
    entry = entry_of("fell", "[[Human]] fell {oak | elm | ...}")
    object_slot = match_of(entry, f"They <felled> the {noun}.").best.slots[1]
    assert object_slot.fit.status == status


def test_an_object_where_none_is_allowed_is_a_deviation():
    match = match_of(entry_of("sweep", "[[Human]] sweep [NO OBJ]"), "She <swept> the floor.")
    assert "fails" in [slot.fit.status for slot in match.best.deviations]
