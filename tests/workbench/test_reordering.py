"""Swapping and moving patterns, their order by frequency, and labels taken over after a merge."""

import random

import pytest
from conftest import give, run_cpa, values, write

import cpa

OBJECTS = {"1": "soup", "2": "tea", "2a": "coffee", "3": "paint", "5": "trouble"}


def make_workspace(labels, found=()):
    """An entry for `stir`, and a line for each label. Those at the places `found` are from a search."""
    patterns = [f"{number}\t[[Human]] stir {{{noun}}}\n" for number, noun in OBJECTS.items()]
    write("entries/stir.tsv", "number\tpattern\n" + "".join(patterns))
    rows = [
        f"{place}\t{label}\tCook {place} \tstirred\t it.\t{'search' if place in found else ''}\n"
        for place, label in enumerate(labels)
    ]
    write("concordances/stir.tsv", "id\tlabel\tleft\tnode\tright\tfound_by\n" + "".join(rows))


def objects():
    """Each pattern's object by its number, in the entry's order."""
    return {row.number: row.text.split("{")[1].rstrip("}") for row in cpa.show("stir").rows}


@pytest.mark.slow
def test_a_move_shifts_the_patterns_between_and_a_swap_does_not():
    make_workspace(["1", "5.f"])
    assert run_cpa("renumber", "stir", "5", "2", "--move").code == 0
    assert list(objects().values()) == ["soup", "trouble", "tea", "coffee", "paint"]
    cpa.swap_patterns("stir", 1, 5)
    assert list(objects().values()) == ["paint", "trouble", "tea", "coffee", "soup"]
    assert values() == {"0": "5", "1": "2.f"}


def test_frequency_counts_no_found_line_keeps_variants_together_and_skips_a_stray_number():
    make_workspace(["5", "5", "5.f", "2", "2a", "3", "4", "1", "1", "1", "1"], found=[7, 8, 9, 10])
    cpa.renumber_by_frequency("stir")
    assert objects() == {"1": "trouble", "2": "tea", "2a": "coffee", "3": "paint", "5": "soup"}
    assert list(values().values()) == ["1", "1", "1.f", "2", "2a", "3", "4", "5", "5", "5", "5"]
    with pytest.raises(cpa.CpaError, match="already"):
        cpa.renumber_by_frequency("stir")


def test_a_reordering_that_cannot_be_made_is_refused():
    make_workspace(["u", "1"], found=[1])
    with pytest.raises(cpa.CpaError, match="no line of the sample"):
        cpa.renumber_by_frequency("stir")
    with pytest.raises(cpa.CpaError, match="no pattern 4"):
        cpa.move_pattern("stir", 1, 4)
    with pytest.raises(cpa.CpaError, match="both numbers"):
        cpa.swap_patterns("stir", 1, "01")


def test_labels_keep_their_patterns_through_any_reorderings_and_their_undoing():
    make_workspace(list(OBJECTS))
    give(dict(zip("01234", OBJECTS, strict=True)), "ann")
    chance = random.Random(0)
    for _ in range(8):
        reorder = chance.choice([cpa.swap_patterns, cpa.move_pattern])
        reorder("stir", *chance.sample(list(OBJECTS), 2))
        today = objects()
        for annotator in (None, "ann"):
            labels = values(annotator=annotator).values()
            assert [today[label] for label in labels] == list(OBJECTS.values())
    give({"0": "odd"}, "ann", column="note")  # so that no undo can just give back the bytes
    for _ in range(8):
        cpa.undo("stir")
    assert objects() == OBJECTS


def test_labels_adopted_after_a_merge_go_back_when_it_is_undone():
    make_workspace(["", "", ""])
    give({"0": "3", "1": "3", "2": "1"}, "ann")
    give({"0": "3", "1": "1", "2": "1"}, "bob")
    keys = " ".join(row.key for row in cpa.show("stir").rows)
    write(
        "disputes.tsv",
        f"id\tlabel\tleft\tnode\tright\tnumbering\n1\t3\tCook 1 \tstirred\t it.\t{keys}\n",
    )
    merge = cpa.renumber("stir", 3, 1, merge=True)
    cpa.adopt("stir", "disputes.tsv", numbers="old")
    assert values() == {"0": "1", "1": "1", "2": "1"}
    cpa.undo("stir", step=merge.step)
    assert values() == {"0": "3", "1": "3", "2": "1"}
