"""Which lines are published as examples."""

from pathlib import Path

import pytest
from conftest import write
from small_dictionary import LINES, published_examples, text_of, unmarked, write_stir

import cpa

pytestmark = pytest.mark.slow


def test_examples_are_whole_plain_distinct_norms():
    write_stir()
    first, second, third = published_examples()
    assert {text[:-1] for text in first} == {
        text_of(name)[:-1] for name in ("good", "other", "third")
    }
    assert (second, third) == ([text_of("trouble")], [])
    every = published_examples(examples=20)[0]
    assert len(every) == 5 and {text_of("fragment"), text_of("figure")}.isdisjoint(every)
    reported = cpa.cover("stir").patterns[0].examples
    assert [unmarked(example) for example in reported] == first


def test_labelled_norms_come_before_matched_lines():
    unlabelled = {name: ("", text) for name, (_label, text) in LINES.items()}
    write_stir(unlabelled | {"rare": LINES["rare"]})
    assert published_examples()[0][0] == text_of("rare")


@pytest.mark.parametrize("label", ["u", "2", "1.f", "?"])
def test_a_sentence_labelled_otherwise_is_never_used(label):
    unlabelled = {"good": ("", LINES["good"][1]), "other": LINES["other"]}
    write_stir(unlabelled)
    assert text_of("good") in published_examples()[0]
    write_stir(unlabelled | {"copy": (label, LINES["good"][1])})
    assert published_examples()[0] == [text_of("other")]


def test_pins_and_rejections_hold_everywhere():
    write_stir(LINES | {"copy": LINES["other"]})
    marks = "pronoun\t\tPin \ngood\t\treject\ntwin\t\treject\nother\t\trejected\nnone\t\tpin\n"
    write("labels/stir.tsv", "id\tlabel\texample\n" + marks)
    assert published_examples()[0] == [text_of("pronoun"), text_of("third"), text_of("rare")]
    assert cpa.cover("stir").patterns[0].examples[0] == LINES["pronoun"][1]
    assert "SECRET" not in Path("out.json").read_text()

    write("labels/stir.tsv", "id\tlabel\texample\ngood\t\trejcet\n")
    assert [problem.code for problem in cpa.check("stir").problems] == ["unknown-example-mark"]
    with pytest.raises(cpa.CpaError, match="id good is 'rejcet'"):
        cpa.publish("out.json")
