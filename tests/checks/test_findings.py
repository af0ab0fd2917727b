"""What `cpa check` finds in an entry and its labels."""

import pytest
from conftest import run_cpa, write
from small_entries import BOIL_ENTRY, BOIL_LINES, write_boil

pytestmark = pytest.mark.slow


def test_check_gives_coded_findings_with_places():
    write_boil()
    assert run_cpa("check", "boil").code == 0

    write_boil(
        entry=BOIL_ENTRY + "3\t[[Humam]] boil [[Stuff] {away}\n5\t[[Human]] boil [[Water]]\n",
        lines=BOIL_LINES + "9.a\tShe boiled the milk.\tweb\n",
    )
    run = run_cpa("check", "boil", "--json")
    places = {
        problem["code"]: (problem["line"], problem["column"]) for problem in run.json["problems"]
    }
    assert run.code == 1
    assert places == {
        "missing-bracket": (5, 16),
        "unknown-type": (5, 3),
        "duplicate-number": (5, None),
        "subsumed": (6, None),
        "label-without-pattern": (8, None),
        "conflicting-labels": (8, None),
    }
    assert "did you mean 'Human'" in run.out


def test_a_type_with_usual_words_is_wider_than_the_words():
    write_boil()
    write("entries/boil.txt", "1. [[Human]] boil {egg}\n2. [[Human]] boil [[Food {egg | ...}]]\n")
    problems = run_cpa("check", "entries/boil.txt", "--json").json["problems"]
    assert [(problem["pattern"], problem["message"]) for problem in problems] == [
        ("1", "pattern 2 also fits every line of this one")
    ]


def test_a_negated_clause_is_narrower_than_one_that_may_be_negated():
    write_boil()
    write("entries/boil.txt", "1. [[Human]] boil NEG TO+INF\n2. [[Human]] boil (NEG) TO+INF\n")
    problems = run_cpa("check", "entries/boil.txt", "--json").json["problems"]
    assert [(problem["pattern"], problem["message"]) for problem in problems] == [
        ("1", "pattern 2 also fits every line of this one")
    ]
