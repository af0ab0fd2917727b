"""What a tag says of a use beyond its pattern, and strings and documents as people have them."""

import json
import logging
from dataclasses import asdict
from pathlib import Path

import conllu
import pytest
import spacy
from conftest import rows_of, run_cpa, write
from spacy.tokens import Doc

import cpa

pytestmark = pytest.mark.slow

PATTERNS = {
    "stir": "[[Human]] stir [[Food]]",
    "put": "[[Human]] put [[Physical Object]] {on [[Physical Object]]}",
    "see": "[[Human]] see [[Anything]]",
    "hear": "[[Human 1]] hear [[Human 2]] {-ING}",
}
EXPLOITATION = "The cook stirred the theory."


@pytest.fixture
def tagger():
    for verb, pattern in PATTERNS.items():
        write(f"entries/{verb}.tsv", f"number\tpattern\n1\t{pattern}\n")
    return cpa.Tagger(".")


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("The cook stirred lots of soup.", ["The cook", "lots of soup"]),
        ("Tom and Ann stirred the soup and the sauce.", ["Tom and Ann", "the soup and the sauce"]),
        ("She put the lid of the pan on a pile of books.", ["She", "the lid of the pan", "on a pile of books"]),
        ("She left without stirring the soup.", ["the soup"]),
        ("We saw him leave.", ["We", "him leave"]),
        ("We heard the girl singing.", ["We", "the girl", "singing"]),
        ("The cook stirred\nthe soup.", ["The cook", "the soup"]),
        ("The cook stirred the\r\nIrish stew.", ["The cook", "the\r\nIrish stew"]),
        ("Kitchen news\nCooks stirred the soup.", ["Cooks", "the soup"]),
        ("\ud83c The cook stirred the soup \ud83c for us.", ["The cook", "the soup"]),
    ],
)  # fmt: skip
def test_a_slot_is_its_whole_phrase(tagger, text, words):
    (tag,) = tagger.tag(text)
    assert [text[slot.start : slot.end] for slot in tag.slots] == words


def test_an_exploitation_names_its_broken_slot_in_every_output(tagger):
    text = f"The cook stirred the soup.  {EXPLOITATION}"
    norm, exploitation = tagger.tag(text)
    assert (norm.verdict, norm.broken_slots) == ("norm", ())
    (broken,) = exploitation.broken_slots
    assert (exploitation.verdict, broken.name) == ("exploitation", "object")
    assert text[broken.start : broken.end] == broken.words == "the theory"

    write("text.txt", text)
    summary = run_cpa("tag", "text.txt", "-o", "tags.tsv", "--json").json
    assert summary["verdicts"] == {"stir": {"norm": 1, "exploitation": 1}}
    assert summary["broken_slots"] == {"stir": {"object": 1}}
    cells = [(row["verdict"], row["broken_slot"], row["deviation"]) for row in rows_of("tags.tsv")]
    deviation = f"object: 'the theory' {broken.problem}"
    assert cells == [("norm", "", ""), ("exploitation", "object", deviation)]

    cpa.tag(["text.txt"], "tags.conllu")
    misc = conllu.parse(Path("tags.conllu").read_text(encoding="utf-8"))[1][2]["misc"]
    assert misc["CpaVerdict"] == "exploitation"
    assert misc["CpaBroken"] == f"object:{broken.problem}:4-5"


def test_a_tag_that_was_stored_without_a_verdict_is_read(tagger):
    data = asdict(tagger.tag(EXPLOITATION)[0])
    del data["verdict"], data["broken_slots"]
    assert cpa.Tag.from_data(data).broken_slots == ()


def test_a_document_survives_json_and_a_pipeline_another_folder(
    tagger, monkeypatch, tmp_path_factory
):
    nlp = spacy.blank("en")
    nlp.add_pipe("cpa", name="patterns")
    stored = json.dumps(nlp(EXPLOITATION).to_json(underscore=["cpa"]))
    (expected,) = tagger.tag(EXPLOITATION)
    assert Doc(nlp.vocab).from_json(json.loads(stored))[2]._.cpa == expected

    monkeypatch.chdir(tmp_path_factory.mktemp("elsewhere"))
    nlp.to_disk("pipeline")
    assert spacy.load("pipeline")(EXPLOITATION)[2]._.cpa == expected


def test_a_notice_is_given_once_for_all_verbs(tagger, caplog):
    with caplog.at_level(logging.INFO, logger="cpa"):
        cpa.Tagger(".", encoder=None).tag("She stirred the soup. We saw it.")
    assert caplog.text.count("not by their meaning") == 1
