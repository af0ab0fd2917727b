"""The frame that a clause gets."""

import pytest
from conftest import clause_of, rows_of, write

import cpa
from cpa.support.resources import resource_rows
from cpa.verb_classes.frame_features import TABLE_3_1

RULES_WITH_EXAMPLES = [rule for rule in resource_rows("grammars", "frames.tsv") if rule["example"]]
FOLDED_FRAMES = resource_rows("grammars", "folded-frames.tsv")


@pytest.mark.slow
@pytest.mark.parametrize("rule", RULES_WITH_EXAMPLES, ids=lambda rule: rule["frame"])
def test_each_rule_gives_its_example_its_frame(rule):
    assert cpa.frame_of(clause_of(rule["example"])).number == rule["frame"]


def test_every_frame_is_produced_or_folded_with_a_reason():
    produced = {rule["frame"] for rule in RULES_WITH_EXAMPLES}
    folded = [row["frame"] for row in FOLDED_FRAMES]
    assert sorted(int(number) for number in [*produced, *folded]) == list(range(1, 169))
    assert all(row["into"] in produced and row["reason"] for row in FOLDED_FRAMES)
    assert produced >= set(TABLE_3_1)


@pytest.mark.slow
def test_tagging_undoes_passives_and_drops_adjuncts():
    sentences = [
        "The milk was <poured> into a jug.",
        "She <sang> during the night.",
        "The cake that we <ate> was dry.",
        "A <broken> cup lay there.",
    ]
    cpa.tag_frames(write("a.tsv", "sentence\n" + "\n".join(sentences)), "out.tsv")
    frames = [(row["predicted"], row["preposition"]) for row in rows_of("out.tsv")]
    assert frames == [("49", "into"), ("22", ""), ("24", ""), ("", "")]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("sentence", "number", "preposition"),
    [
        ("Few of us <believe> in luck.", "87", "in"),
        ("The fund <invests> in shipping.", "87", "in"),
        ("Ten schools <participated> in the study.", "87", "in"),
        ("She <invested> her savings in gold.", "49", "in"),
        ("The meal was <paid> for.", "87", "for"),
        ("The cat <slept> in the shed.", "22", ""),
        ("It <happened> on the motorway.", "22", ""),
        ("She <read> the letter in the garden.", "24", ""),
        ("They <blorped> about the price.", "87", "about"),
        ("They <blorped> in the kitchen.", "22", ""),
        ("That <surprised> us.", "24", ""),
        ("There <followed> a long silence.", "22", ""),
    ],
)
def test_only_what_the_verb_selects_is_in_its_frame(sentence, number, preposition):
    frame = cpa.frame_of(clause_of(sentence))
    assert (frame.number, frame.prepositions) == (number, preposition)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("sentence", "number"),
    [
        ("He <is> a doctor.", "51"),
        ("The soup <is> cold.", "2"),
        ("The task <proved> difficult.", "2"),
        ("She <grows> tomatoes.", "24"),
        ("She <sounded> the alarm.", "24"),
        ("He <failed> to notice the sign.", "111"),
        ("The firm <ceased> to exist.", "111"),
        ("We <waited> to hear the news.", "112"),
        ("I <meant> to call you.", "112"),
        ("She <hesitated> to speak.", "112"),
        ("He <stopped> to rest.", "22"),
        ("It <means> that we are late.", "109"),
        ("It <encourages> people to save.", "53"),
        ("They <examined> the body to find the cause.", "24"),
        ("We <assumed> him to be dead.", "57"),
        ("She <warned> him to be careful.", "53"),
        ("They <took> training seriously.", "24"),
    ],
)
def test_the_derived_lists_tell_frames_of_one_shape_apart(sentence, number):
    assert cpa.frame_of(clause_of(sentence)).number == number
