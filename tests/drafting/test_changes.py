"""The changes that `cpa.suggest` proposes to the patterns that an entry has."""

import pytest
from conftest import write
from made_up_lines import COOKING, MENDING, sentences, template_of, write_concordance

import cpa
from cpa.patterns.notation import parse_pattern

pytestmark = pytest.mark.slow


def test_a_pattern_with_two_meanings_is_to_be_split():
    write_concordance("fix", sentences(MENDING, COOKING), ["1"] * 16)
    write("entries/fix.txt", "1. [[Human]] fix [[Physical Object]]\n")
    (split,) = cpa.suggest("fix").splits
    assert sorted(map(template_of, split.parts)) == [0, 1]


def test_patterns_that_nothing_tells_apart_are_to_be_merged():
    lines = sentences(MENDING, COOKING)
    write_concordance("fix", lines, ["1", "2"] * 4 + ["3"] * 8)
    write(
        "entries/fix.txt",
        "1. [[Human]] fix [[Artifact]]\nrepairs it\n2. [[Human]] fix [[Artifact]]\nmends it\n"
        "3. [[Human]] fix [[Food]]\nprepares a meal\n",
    )
    assert [merge.patterns for merge in cpa.suggest("fix").merges] == [("1", "2")]


@pytest.mark.parametrize(
    ("written", "direction"), [("Physical Object", "narrower"), ("Beverage", "wider")]
)
def test_a_slot_is_offered_the_type_that_its_nouns_have(written, direction):
    lines = sentences(("<baked>", "a cake|some bread|a pie|biscuits|a loaf|potatoes"))
    lines += [line.replace("<baked>", "never <baked>") for line in lines]
    write_concordance("bake", lines, ["1"] * 16)
    write("entries/bake.txt", f"1. [[Human]] bake [[{written}]]\n")
    (change,) = cpa.suggest("bake").types
    assert (change.slot, change.direction, change.types) == ("object", direction, ["Food"])
    assert "Food" in parse_pattern(change.text, "bake").slots[1].types


def test_recurring_words_are_offered_to_sets_and_named_among_exploitations():
    lines = sentences(("<stirred>", "the soup|the paint"), ("<stirred> up", "trouble|envy"))
    write_concordance("stir", lines, ["1"] * 8 + ["2"] * 8)
    write("entries/stir.txt", "1. [[Human]] stir [[Food]]\n2. [[Human]] stir {up} {trouble}\n")
    suggestions = cpa.suggest("stir")
    assert [(noun.pattern, noun.word, noun.lines) for noun in suggestions.words] == [
        ("2", "envy", 4)
    ]
    assert [(noun.pattern, noun.word) for noun in suggestions.exploitations] == [("1", "paint")]
