"""The exports of doccano and Label Studio, and Senseval's lexical samples."""

import json

import pytest
from conftest import write
from layouts import delimited, json_lines

import cpa
from cpa import CpaError, ReadOptions, read_lines

TEXT = "The bending tree bent a rail."
LINE = "The bending tree <bent> a rail."


def read(content, verb="bend", **options):
    lines = read_lines(write("export", content), verb, ReadOptions(**options))
    return [(line.id, line.label, line.marked()) for line in lines]


@pytest.mark.parametrize("verb", ["bend", None])
@pytest.mark.parametrize("field", ["text", "data"])
def test_doccanos_spans_on_arguments_make_no_lines(field, verb):
    records = [
        {"id": 1, field: TEXT, "label": [[0, 16, "Plant"], [17, 21, "4"], [22, 28, "Artifact"]]},
        {"id": 2, field: "We bend rules.", "label": [[8, 13, "Rule"]]},
    ]
    assert read(json_lines(records), verb) == [("1", "4", LINE), ("2", "", "We <bend> rules.")]


def test_doccanos_relations_and_named_senses():
    spans = [
        {"id": 8, "label": "Plant", "start_offset": 0, "end_offset": 16},
        {"id": 9, "label": "curve", "start_offset": 17, "end_offset": 22},
    ]
    record = {"id": 1, "text": TEXT, "entities": spans, "relations": [{"from_id": 9, "to_id": 8}]}
    assert read(json_lines([record])) == [("1", "curve", LINE)]


@pytest.mark.parametrize("start", [6, 8])
def test_offsets_may_count_an_emoji_as_two(start):
    record = {"id": 1, "text": "😀😀 We bend it.", "label": [[start, start + 4, "1"]]}
    assert read(json_lines([record])) == [("1", "1", "😀😀 We <bend> it.")]


def test_a_span_in_a_long_document():
    text = "It rained all day. " * 1000
    record = {"id": 1, "text": text + TEXT, "label": [[len(text) + 17, len(text) + 21, "1"]]}
    assert read(json_lines([record])) == [("1", "1", LINE)]


@pytest.mark.parametrize(
    ("label", "problem"),
    [
        ("[[18, 23, 1]]", "does not fit"),
        ("1#2", "several labels"),
        ('[{"a": 1}]', "neither a label"),
    ],
)
def test_what_is_no_label_never_becomes_one(label, problem):
    with pytest.raises(CpaError, match=f"line 2: .*{problem}"):
        read(delimited([("text", "label"), (TEXT, label)]))


def span(label):
    return {"start": 17, "end": 21, "text": "bent", "labels": [label]}


def annotation(user, *values, **flags):
    results = [{"from_name": f"control{n}", "value": value} for n, value in enumerate(values)]
    return {"completed_by": user, "result": [*results, {"type": "relation"}], **flags}


def tasks(*annotations, text=TEXT):
    guess = [annotation(0, span("9"))]
    task = {"id": 5, "annotations": annotations, "predictions": guess, "drafts": guess}
    return json.dumps([task | {"data": {"source": "A1", "passage": text}}])


@pytest.mark.parametrize(
    ("annotations", "label"),
    [
        ([annotation(1, span("2"))], "2"),
        ([annotation(1, span("2")), annotation(2, span("2"))], "2"),
        ([annotation(1, span("2")), annotation(2, span("3"), was_cancelled=True)], "2"),
        ([annotation(1, span("2")), annotation(2, span("3"), ground_truth=True)], "3"),
        ([annotation(1, span("Verb"), {"start": 17, "end": 21, "choices": ["2"]})], "2"),
        ([annotation(1, span("Verb"), {"choices": ["2"]})], "2"),
    ],
)
def test_label_studios_tasks(annotations, label):
    assert read(tasks(*annotations)) == [("5", label, LINE)]
    assert cpa.convert("export", "out.tsv", "bend") == 1
    assert [(line.label, line.marked()) for line in read_lines("out.tsv")] == [(label, LINE)]


@pytest.mark.parametrize("value", [{"choices": ["2"]}, {"taxonomy": [["a", "2"]]}, {"text": ["2"]}])
def test_label_studios_controls_for_a_whole_text(value):
    assert read(tasks(annotation(1, value), text="I bend it.")) == [("5", "2", "I <bend> it.")]


def test_tasks_that_were_made_from_our_table():
    data = {"label": "", "left": "At a bend we ", "node": "bend", "right": " it."}
    task = {"id": 5, "annotations": [annotation(1, {"choices": ["2"]})], "data": data}
    assert read(json.dumps([task])) == [("5", "2", "At a bend we <bend> it.")]


def test_a_prediction_is_no_label():
    assert read(tasks(text="I bend it.")) == [("5", "", "I <bend> it.")]


def test_annotators_who_disagree_give_no_label(caplog):
    path = write("a.json", tasks(annotation(1, span("2")), annotation({"email": "b@c"}, span("3"))))
    (line,) = read_lines(path, "bend")
    assert (line.label, line.extra) == ("", {"source": "A1", "annotator": "1: 2; b@c: 3"})
    assert "annotators disagree on 1 line(s)" in caplog.text


def test_label_studios_flat_exports():
    record = {"body": TEXT, "id": 5, "verbs": [span("2")], "annotator": 1, "annotation_id": 7}
    assert read(json.dumps([record])) == [("5", "2", LINE)]
    row = record | {"verbs": json.dumps([span("2")])}
    assert read(delimited([row, row.values()])) == [("5", "2", LINE)]
    choice = {"text": "I bend.", "id": 5, "kind": "3", "annotator": 1, "annotation_id": 7}
    assert read(json.dumps([choice]), columns={"label": "kind"}) == [("5", "3", "I <bend>.")]


SENSEVAL = """<?xml version="1.0" encoding="iso-8859-1" ?>
<!DOCTYPE corpus SYSTEM "lexical-sample.dtd">
<corpus lang='english'>
<lexelt item="bend.n">
<instance id="bend.n.1"><context>A <head>bend</head> came.</context></instance>
</lexelt>
<lexelt item='bend.v'>
<instance id="bend.v.1" docsrc="BNC">
<answer instance="bend.v.1" senseid="P"/>
<answer instance="bend.v.1" senseid="bend%2:35:00::"/>
<context>
It was late [/p] [p] Smith & Co [hi] never [/hi] <head sats="s1">bend</head> <sat id="s1">over</sat> &mdash; ever .
</context>
</instance>
<instance id="bend.v.2">
<answer instance="bend.v.2" senseid="U"/>
<context>
<s snum=4> We <p="PRP"/> <head> bent <p="VBD"/></head> <wf pos="PRP">it</wf> . <p="."/> <@>
</context>
</instance>
</lexelt>
<lexelt item="fold.v">
<instance id="fold.v.1"><context>We bend and <head>fold</head> it.</context></instance>
</lexelt>
</corpus>
"""


def test_senseval_as_it_was_published():
    assert read(SENSEVAL) == [
        ("bend.v.1", "bend%2:35:00::", "Smith & Co never <bend> over — ever."),
        ("bend.v.2", "u", "We <bent> it."),
    ]
    assert read(SENSEVAL, "fold") == [("fold.v.1", "", "We bend and <fold> it.")]


def test_senseval_that_breaks_off():
    with pytest.raises(CpaError, match="line 15: the file breaks off"):
        read(SENSEVAL[: SENSEVAL.index("snum")])
