"""Putting a word or a type from the sketch into a pattern's text."""

import pytest

import cpa
from cpa.patterns.model import Function
from cpa.workbench.sketch import option_for, with_option

BARE = "[[Human]] stir "
FULL = "[[Human]] stir [[Food]] (with [[Device]])"


def inserted(text, relation, filler):
    function = Function(relation) if relation in list(Function) else Function.PREPOSITIONAL
    word, type_name = ("", filler) if filler.istitle() else (filler, "")
    return with_option(text, option_for(function, relation, word, type_name), "stir", ()).strip()


@pytest.mark.parametrize(
    ("text", "relation", "filler", "expected"),
    [
        (BARE, "object", "soup", "[[Human]] stir {soup}"),
        (BARE, "subject", "Animal", "[[Human | Animal]] stir"),
        (BARE, "into", "Liquid", "[[Human]] stir {into [[Liquid]]}"),
        (BARE, "clause", "that", "[[Human]] stir [THAT-CL]"),
        (FULL, "object", "Liquid", "[[Human]] stir [[Food | Liquid]] (with [[Device]])"),
        (FULL, "object", "pot", "[[Human]] stir [[Food]] ^ {pot} (with [[Device]])"),
        (FULL, "with", "Tool", "[[Human]] stir [[Food]] (with [[Device | Tool]])"),
        (FULL, "into", "Liquid", FULL + " {into [[Liquid]]}"),
        (FULL, "particle", "up", "[[Human]] stir {up} [[Food]] (with [[Device]])"),
        ("[[Human]] stir {tea | ...}", "object", "soup", "[[Human]] stir {tea | soup | ...}"),
        ("[Human] stir [note: hm]", "object", "Food", "[Human] stir [Food] [note: hm]"),
    ],
)
def test_it_goes_into_its_own_slot_and_the_rest_stays_as_typed(text, relation, filler, expected):
    assert inserted(text, relation, filler) == expected


def test_what_is_there_already_or_has_no_place_is_refused():
    with pytest.raises(cpa.CpaError, match="already"):
        inserted(FULL, "object", "Food")
    with pytest.raises(cpa.CpaError, match="no place for the object"):
        inserted("[[Human]] stir [NO OBJ]", "object", "soup")
