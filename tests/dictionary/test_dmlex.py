"""DMLex's rules that its JSON schema does not check, and its XML form."""

import json
import random
from pathlib import Path

from conftest import write
from lxml import etree

import cpa
from cpa.dictionary.articles import Article, Citation, CitedFiller, Sense
from cpa.dictionary.dmlex import dmlex_resource, write_dmlex
from cpa.dictionary.dmlex_xml import write_dmlex_xml

NAMES = {None: "http://docs.oasis-open.org/lexidma/ns/dmlex-1.0"}
WORDS = ["stir", "<b>", "&amp;", "]]>", "café", "🥣", "(pattern 1)", "(pattern 2)"]


def sense_of(number, wording, implicatures=(), flags=(), examples=()):
    return Sense(
        number=number,
        wording=wording,
        implicatures=tuple(implicatures),
        flags=tuple(flags),
        types={},
        share="",
        fraction=0,
        examples=tuple(examples),
        slots=(),
    )


def test_senses_of_one_wording_are_told_apart_by_their_numbers():
    write(
        "entries/stir.txt",
        "1. [[Human]] stir [[Food]]\n2. [idiom] [[Human]] stir [[Food]]\n3. [[Human]] stir {up}\n",
    )
    cpa.publish("d.json")
    cpa.publish("d.xml")
    senses = json.loads(Path("d.json").read_bytes())["entries"][0]["senses"]
    indicators = [
        "[[Human]] stir [[Food]] (pattern 1)",
        "[[Human]] stir [[Food]] (pattern 2)",
        "[[Human]] stir {up}",
    ]
    assert [sense["indicator"] for sense in senses] == indicators
    assert senses[1]["definitions"][0]["text"] == "[[Human]] stir [[Food]]"
    found = etree.parse("d.xml").iterfind("entry/sense/indicator", NAMES)
    assert [element.text for element in found] == indicators


def test_a_sentence_that_is_cited_twice_is_one_example_with_its_markers_inline():
    text = " We  stir tea & stir soup."
    examples = [
        Citation(text, 5, 9, (CitedFiller("object", "tea", 10, 13),)),
        Citation(text, 16, 20, ()),
    ]
    sense = sense_of("1", "stir", ["mixes"], ["idiom"], examples)
    write_dmlex_xml("Verbs", [Article("stir", "", (sense,))], Path("d.xml"))
    written = "".join(line.strip() for line in Path("d.xml").read_text("utf-8").splitlines())
    assert (
        '<entry id="stir"><headword>stir</headword><partOfSpeech tag="verb"/>'
        '<sense id="stir.1"><indicator>stir</indicator><label tag="idiom"/>'
        '<definition definitionType="implicature"><text>mixes</text></definition>'
        '<definition definitionType="pattern"><text>stir</text></definition>'
        "<example><text>We <headwordMarker>stir</headwordMarker> "
        '<collocateMarker lemma="tea">tea<label tag="object"/></collocateMarker> &amp; '
        "<headwordMarker>stir</headwordMarker> soup.</text></example></sense></entry>"
    ) in written


def random_text(draw):
    words = draw.choices(WORDS[: draw.choice([1, 8])], k=draw.randint(1, 3))
    return "".join(draw.choice([" ", "  ", "\u2028"]) + word for word in words)


def random_citation(draw):
    before, after = random_text(draw), random_text(draw)
    start = len(before) + 1
    text = f"{before} stirs{after}"
    filler_start = draw.randrange(len(text))  # it may overlap the verb
    filler = CitedFiller("object", "x", filler_start, min(len(text), filler_start + 3))
    return Citation(text, start, start + len("stirs"), (filler,))


def random_articles(seed):
    draw = random.Random(seed)
    senses = [
        sense_of(
            str(number),
            random_text(draw).strip(),
            implicatures=[random_text(draw) for _ in range(3)],
            flags=[random_text(draw) for _ in range(3)],
            examples=[random_citation(draw) for _ in range(4)],
        )
        for number in range(1, 7)
    ]
    return [Article("stir", "", tuple(senses))]


def assert_distinct_and_normalised(texts):
    assert len(set(texts)) == len(texts)
    assert all(text and text == " ".join(text.split()) for text in texts)


def test_whatever_must_be_unique_is_and_every_label_is_declared():
    for seed in range(30):
        resource = dmlex_resource("Verbs", random_articles(seed))
        declared = [tag["tag"] for tag in resource["labelTags"]]
        assert_distinct_and_normalised(declared)
        senses = resource["entries"][0]["senses"]
        assert_distinct_and_normalised([sense["indicator"] for sense in senses])
        for sense in senses:
            assert_distinct_and_normalised(sense["labels"])
            assert {"object", *sense["labels"]} <= set(declared)
            assert_distinct_and_normalised([each["text"] for each in sense["definitions"]])
            assert_distinct_and_normalised([each["text"] for each in sense["examples"]])
            for example in sense["examples"]:
                assert set(marked_words(example, "headwordMarkers")) == {"stirs"}


def marked_words(example, kind):
    markers = sorted(example[kind], key=lambda marker: marker["startIndex"])
    return [example["text"][marker["startIndex"] : marker["endIndex"]] for marker in markers]


def test_the_xml_has_the_examples_of_the_json():
    for seed in range(10):
        write_dmlex("Verbs", random_articles(seed), Path("d.json"))
        write_dmlex_xml("Verbs", random_articles(seed), Path("d.xml"))
        senses = json.loads(Path("d.json").read_bytes())["entries"][0]["senses"]
        examples = [example for sense in senses for example in sense["examples"]]
        texts = etree.parse("d.xml").findall("entry/sense/example/text", NAMES)
        for example, text in zip(examples, texts, strict=True):
            assert "".join(text.itertext()) == example["text"]
            for kind in ("headwordMarker", "collocateMarker"):
                inline = [marker.text for marker in text.iterfind(kind, NAMES)]
                assert inline == marked_words(example, f"{kind}s")
