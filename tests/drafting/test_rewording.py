"""The new text of a pattern whose slot is widened."""

import pytest

from cpa.drafting.rewording import widen_slot
from cpa.drafting.slot_contents import SlotContents
from cpa.patterns.notation import parse_pattern
from cpa.semantics.lexicon import SemanticLexicon


@pytest.mark.parametrize(
    ("text", "added", "wanted"),
    [
        ("[[Human]] sink [[Boat | Ship]]", "Artifact", "[[Human]] sink [[Artifact]]"),
        ("[Human] sink [boat|Animal|Ship]", "Artifact", "[Human] sink [Artifact | Animal]"),
        ("[Human] sink [Animal|Ship]", "Artifact", "[Human] sink [Artifact | Animal]"),
        ("[Human] sink [Ship = Prize]", "Artifact", "[Human] sink [Artifact | Ship = Prize]"),
        ("[Human] sink [Human]", "Physical Object", "[Human] sink [Physical Object | Human]"),
        ("[[Human]] sink [[Artifact]]", "Boat", ""),
    ],
)
def test_a_widened_slot_lists_no_type_that_another_holds(text, added, wanted):
    pattern = parse_pattern(text, "sink")
    ontology = SemanticLexicon().ontology
    assert widen_slot(pattern, pattern.slots[1], SlotContents(types=(added,)), ontology) == wanted


FOOD = SlotContents(types=("Food",))
WORDS = SlotContents(words=("gap", "hole"), is_open=True)


@pytest.mark.parametrize(
    ("text", "added", "wanted"),
    [
        ("[Human] plug [Aperture]", WORDS, "[Human] plug [Aperture | {gap | hole | ...}]"),
        ("[Human] plug [{leak}]", FOOD, "[Human] plug [{leak} | Food]"),
        ("[Human] plug [{in} Room]", WORDS, "[Human] plug [{in} Room | {gap | hole | ...}]"),
        ("[[Human]] plug [[Aperture]]", WORDS, "[[Human]] plug [[Aperture | {gap | hole | ...}]]"),
        ("[[Human]] plug {leak}", FOOD, "[[Human]] plug {leak | [[Food]]}"),
    ],
)
def test_a_widened_slot_keeps_the_dialect(text, added, wanted):
    pattern = parse_pattern(text, "plug")
    assert widen_slot(pattern, pattern.slots[1], added, SemanticLexicon().ontology) == wanted
