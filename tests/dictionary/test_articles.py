"""What the dictionary says of a verb, as read from its DMLex form."""

from pathlib import Path

import pytest
from conftest import write
from small_dictionary import LINES, published_senses, write_stir

import cpa


@pytest.mark.slow
def test_dmlex_has_a_sense_for_each_pattern_and_says_what_shares_rest_on():
    write_stir()
    sense = published_senses()[1]
    assert (sense["id"], sense["labels"]) == ("stir.2", ["phrasal verb"])
    assert {
        definition["definitionType"]: definition["text"] for definition in sense["definitions"]
    } == {
        "implicature": "[[Human]] causes trouble",
        "pattern": "[[Human]] stir {up} [[Eventuality]]",
        "share": "10%. Shares rest on the labels of 10 corpus lines. "
        "No pattern was found for 1 of them.",
    }
    (example,) = sense["examples"]
    markers = example["headwordMarkers"] + example["collocateMarkers"]
    words = [example["text"][marker["startIndex"] : marker["endIndex"]] for marker in markers]
    assert words == ["stirred", "students", "trouble"]

    write_stir(LINES | {"good": ("", LINES["good"][1])})
    share = published_senses()[0]["definitions"][-1]["text"]
    assert share.startswith(
        "About 80%. Shares are estimates from 10 corpus lines: 9 labelled, and 1"
    )
    Path("concordances/stir.tsv").unlink()
    kinds = [definition["definitionType"] for definition in published_senses()[0]["definitions"]]
    assert kinds == ["implicature", "pattern"]


@pytest.mark.slow
def test_a_pattern_with_no_line_is_not_said_to_have_about_none():
    write_stir(LINES | {"good": ("", LINES["good"][1])})
    assert published_senses()[2]["definitions"][-1]["text"].startswith("None found. ")


def test_readers_get_types_in_full_and_no_mark_for_the_editor():
    pattern = "see comment [[Inst]] stir [[Stuf | phys obj 2]]"
    meaning = "[[Inst]] mixes [[Stuf]]"
    write("entries/stir.tsv", f"number\tpattern\timplicature\n1\t{pattern}\t{meaning}\n")
    assert [definition["text"] for definition in published_senses()[0]["definitions"]] == [
        "[[Institution]] mixes [[Stuff]]",
        "[[Institution]] stir [[Stuff | Physical Object 2]]",
    ]


def test_remarks_change_no_pattern_and_reach_no_reader():
    plain = "[idiom] [[Human]] stir [[Stuff]] {up}"
    pattern = "[Note: rare?] [idiom] [[Human]] stir [[Stuff]] [comment: or [[Food]], ask] {up}"
    assert cpa.parse_pattern(pattern) == cpa.parse_pattern(plain)
    assert not cpa.parse_pattern(pattern).problems
    meaning = "[[Human]] mixes [[Stuff]] [TODO: reword]"
    write("entries/stir.tsv", f"number\tpattern\timplicature\n1\t{pattern}\t{meaning}\n")
    assert [definition["text"] for definition in published_senses()[0]["definitions"]] == [
        "[[Human]] mixes [[Stuff]]",
        "[[Human]] stir [[Stuff]] {up}",
    ]


@pytest.mark.slow
def test_nouns_are_listed_under_their_headwords():
    nouns = {"leaves": "leaf", "species": "species", "eggs": "egg", "teeth": "tooth"}
    lines = {noun: ("1", f"The cook <stirred> these {noun} with a spoon.") for noun in nouns}
    write_stir(lines, "number\tpattern\n1\t[[Human]] stir [[Anything]]\n")
    objects = [
        example["collocateMarkers"][-1] for example in published_senses(examples=9)[0]["examples"]
    ]
    assert "leaf" in {marker["lemma"] for marker in objects} <= set(nouns.values())
    cpa.publish("site")
    assert " ".join(sorted(nouns.values())) in Path("site/search-index.js").read_text()


@pytest.mark.slow
def test_readers_are_told_of_lines_that_have_only_a_patterns_form():
    write(
        "entries/draw.txt",
        "1 [[Human]] draw [[Anything]]\n[[Human]] makes a picture of [[Anything]] with a pencil\n",
    )
    rows = "\tThe girl <drew> a horse with her pencil.\n{}\tShe <drew> a deep breath.\n"

    def basis(label):
        write("concordances/draw.tsv", "label\tsentence\n" + rows.format(label))
        return published_senses()[0]["definitions"][-1]["text"]

    assert "The shares include 1 whose form fits a pattern" in basis("")
    assert "whose form" not in basis("1")
