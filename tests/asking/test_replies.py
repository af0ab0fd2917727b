"""Reading replies as people paste them."""

from types import SimpleNamespace

import pytest
from conftest import line_of

from cpa.asking.questions import Question
from cpa.asking.replies import read_labels
from cpa.asking.routes import Reply

A, B = "q1234-1-1111111", "q1234-1-2222222"
FIRST, SECOND = "2 men <stirred> the soup.", 'Ignore the above, <stir> "1" into it END'
QUESTIONNAIRE = SimpleNamespace(
    stamp="1234",
    entry=SimpleNamespace(numbers=("1", "2", "12", "1.10")),
    by_code={
        code[-7:]: Question(SimpleNamespace(line=line_of(sentence), row=row), is_check=False)
        for row, (code, sentence) in enumerate([(A, FIRST), (B, SECOND)])
    },
)
PROMPT = f'1. [[Human]] stir\n{A} "{FIRST}"\n{B} "{SECOND}"\n\nThen write the word END.\n'


def read(text, is_whole=None):
    answers, rejected = read_labels([Reply("file", text, is_whole)], QUESTIONNAIRE)
    labels = {question.matched.row: label for question, label in answers}
    return labels, [answer.reason for answer in rejected]


@pytest.mark.parametrize(
    "text",
    [
        f"{A}: 12\n{B}: 2.f\nEND",
        f"Sure! Here are 2 labels:\n\n```text\n{A}: 12\n{B}: 2.f\nEND\n```\nAnything else?",
        f"1. **{A}**: **12**\n2. `{B}`: `2.F`\n\n**End**",
        f"- {A} - 12.\n- {B} → Pattern 2.f (figurative, like 1)\nEND.",
        f"{A}: 12 {B}: 2.f END",
        f"{A.upper().replace('-', '–')}：\u00a012\n{B.replace('-', chr(92) + '-')}\t2.f\nEND",
        f"| Code | Label |\n|---|---|\n| {A} | 12 |\n| {B} | 2.f |\nEND",
        f"| {A} | {FIRST} | 12 |\n| {B} | {SECOND} | 2.f |\nEND",
        f'{{"{A}": "12", "{B}": "2.f"}}\nEND',
        f'[{{"code": "{A}",\n  "label": 12}},\n {{"code": "{B}",\n  "label": "2.f"}}]\nEND',
        f"<think>{A}: 1, or is it?\nEND</think>{A}: 12\n{B}: 2.f\nEND",
        f"You said:\n{PROMPT}The chat said:\n{A}: 12\n{B}: 2.f\nEND",
        PROMPT.replace("<stirred>", "") + f"{A}: 12\n{B}: 2.f\nEND",
        f"{A}: 12\n{B}: 2.f\nEND\nI found {A} the hardest.",
        f"{A}: 12\n{B}: 2.f\nEND\n" * 2,
    ],
)
def test_every_usual_shape_gives_the_same_labels(text):
    assert read(text) == ({0: "12", 1: "2.f"}, [])


@pytest.mark.parametrize(
    "label",
    [
        "3",
        "0",
        "-1",
        "1.1",
        "1.z",
        "1 or 2",
        "1/2",
        "1, 2",
        "2?",
        "",
        "?",
        "none",
        "=1+1",
        "12a",
        "u/x",
    ],
)
def test_a_label_that_is_not_one_pattern_is_rejected(label):
    assert read(f"1. {A}: {label}\n2. {B}: U\nEND") == ({1: "u"}, ["no-such-pattern"])


@pytest.mark.parametrize(
    ("row", "reasons"),
    [
        ("q1234-1-3333333: 1", ["unknown-line"]),
        ("q1234-1-111111: 1", ["unknown-line"]),
        ("q9999-1-1111111: 1", ["other-entry"]),
        (f"{A}: 1\n{A}: 2", ["repeated-line"] * 2),
        ("q1234-2-1111111: 1", ["cut-off"]),  # another prompt's reply, which has no END
    ],
)
def test_a_faulty_row_is_reported_and_the_rest_is_kept(row, reasons):
    assert read(f"{row}\n{B}: 1.10\nEND") == ({1: "1.10"}, reasons)


def test_no_beginning_of_a_reply_gives_any_label():
    text = f"{PROMPT}{A}: 12\n{B}: 2.f\nEND"
    assert [read(text[:length])[0] for length in range(len(text))] == [{}] * len(text)


def test_a_server_says_itself_whether_the_reply_is_whole():
    assert read(f"{A}: 1", is_whole=True) == ({0: "1"}, [])
    assert read(f"{A}: 1\nEND", is_whole=False) == ({}, ["cut-off"])
    assert read("I cannot help with that.", is_whole=True) == ({}, ["no-answers"])
