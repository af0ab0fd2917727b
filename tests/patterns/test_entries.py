"""Reading and writing entry files in each layout."""

import json

import pytest
from conftest import write

import cpa
from cpa import CpaError, parse_pattern, read_entry

ROWS = [
    ("1", "[[Human]] stir [[Liquid | Food]] (with [[Device]])", "[[Human]] mixes it, as in a café"),
    ("3", "[phrasal verb] [[Human]] stir {trouble | anger} {up}", "[[Human]] provokes it"),
]
CLEAN = "number\tpattern\timplicature\n" + "".join("\t".join(row) + "\n" for row in ROWS)
QUOTED = "".join(
    ",".join(f'"{cell}"' for cell in line.split("\t")) + "\n" for line in CLEAN.splitlines()
)


def content(entry):
    """What must be the same in every layout."""
    patterns = [(pattern.number, pattern, pattern.implicature) for pattern in entry.patterns]
    return entry.verb, patterns


EXPECTED = "stir", [(number, parse_pattern(text), meaning) for number, text, meaning in ROWS]


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        (CLEAN, "utf-8"),
        (CLEAN, "utf-8-sig"),
        (CLEAN, "utf-16"),
        (CLEAN, "cp1252"),
        (CLEAN.replace("\n", "\r\n"), "utf-8"),
        (CLEAN.replace("\n", "\r"), "utf-8"),
        (CLEAN.replace("\t", ";"), "utf-8"),
        (QUOTED, "utf-8"),
        ("My entry\n\n" + CLEAN.replace("\n", "\n\t\t\n"), "utf-8"),
        (CLEAN.replace("number\tpattern\timplicature", " No. \tPATTERN\tMeaning"), "utf-8"),
        (CLEAN.replace("3\t", "3.0\t").replace("1\t", "01\t"), "utf-8"),
        ("".join(f"{n}. {text}\n   {meaning}\n\n" for n, text, meaning in ROWS), "utf-8"),
        (
            "".join(f"{n}\nPATTERN: {text}\nIMPLICATURE: {meaning}\n" for n, text, meaning in ROWS),
            "utf-8",
        ),
    ],
)
def test_an_entry_as_people_save_it(text, encoding):
    assert content(read_entry(write("entry.txt", text, encoding))) == EXPECTED


def test_a_vps_page():
    page = """<html><body><table>
    <tr><td class="cell-patnum"><h5 class="colhdr">No.</h5></td><td class="cell-patstring">Pattern</td></tr>
    <tr><td class="cell-patnum">4</td><td class="cell-patperc">2%</td><td class="cell-patstring">
    <span class="idiom"> idiom pv</span>&nbsp;<b>[idiom] [Human] stir
    [{pot}] [{up}]</b></td></tr>
    <tr><td></td><td class="cell-implic"><i>Informal.</i> [[Human]] meddles<br>on purpose</td></tr>
    </table></body></html>"""
    (pattern,) = read_entry(write("page.html", page)).patterns
    assert pattern == parse_pattern("[idiom] [phrasal verb] [[Human]] stir {pot} {up}")
    assert (pattern.number, pattern.implicature) == ("4", "Informal. [[Human]] meddles")
    assert pattern.secondary == ("on purpose",)


def test_skema_json():
    slots = [
        {"type": "Subject ", "semtype": ["Human", ""], "role": ["Cook"], "lexset": [""]},
        {"slot": "head", "head": "stir in"},
        {"type": "object", "semtype": ["Food"], "lexset": ["salt, flour"]},
        {"type": "adverbial", "advl_head": "with", "semtype": ["Device"], "optional": True},
    ]
    labels = [
        {"label": "2", "data": {"phrasal": True, "slots": slots}},
        {"label": "2.f", "data": {}},
        {"label": "u"},
    ]
    export = {"data": [{"query": "stir", "labels": labels}]}
    (pattern,) = read_entry(write("s.json", json.dumps(export))).patterns
    meant = "[phrasal verb] [[Human = Cook]] stir {in} [[Food {salt | flour}]] (with [[Device]])"
    assert pattern == parse_pattern(meant)


@pytest.mark.parametrize("suffix", [".tsv", ".csv", ".xlsx", ".json"])
def test_conversion_keeps_the_patterns_and_the_users_columns(suffix):
    text = "".join(
        f"{line}\t{note}\n"
        for line, note in zip(CLEAN.splitlines(), ["status", "done", "=draft"], strict=True)
    )
    cpa.convert(write("stir.txt", text), f"out{suffix}")
    entry = read_entry(f"out{suffix}")
    assert content(entry) == EXPECTED
    assert [row.extra for row in entry.rows] == [(("status", "done"),), (("status", "=draft"),)]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "no patterns found"),
        ("<?xml version='1.0'?><pattern_set/>", "XML entry format"),
        (CLEAN.replace("3\t", "\t"), "line 3: a pattern has no number"),
        (CLEAN.replace("3\t", "three\t"), "line 3: 'three' is not a pattern number"),
        ('{"data": [', "broken JSON"),
        (CLEAN.replace("\tpattern\t", "\tframe\t"), "line 1: the table has no pattern column"),
        (
            '{"data": [{"query": "stir", "labels": [{"label": "1", "data": {"slots": [{"type": "topic"}]}}]}]}',
            "slot type",
        ),
    ],
)
def test_bad_entries_name_the_place(text, message):
    with pytest.raises(CpaError, match=f"entry.txt.*{message}"):
        read_entry(write("entry.txt", text))


def test_an_entry_for_another_verb_is_refused():
    with pytest.raises(CpaError, match="for 'stir', not 'shake'"):
        read_entry(write("shake.tsv", CLEAN), "shake")
