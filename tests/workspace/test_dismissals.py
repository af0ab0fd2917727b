"""Dismissing gaps and `subsumed` warnings."""

import json
from pathlib import Path

import pytest
from conftest import run_cpa, write
from made_up_lines import COOKING, DATING, MENDING, sentences, write_concordance

import cpa
from cpa.reports.coverage import coverage_report
from cpa.reports.suggest import suggestions_report

NARROW, WIDE = "[[Human]] stir [[Food]]", "[[Human]] stir [[Physical Object]]"


def write_entry(verb, *patterns):
    rows = "".join(f"{number}\t{text}\n" for number, text in enumerate(patterns, 1))
    write(f"entries/{verb}.tsv", "number\tpattern\n" + rows)


def warned_and_dismissed():
    findings = cpa.check("stir")
    return [problem.pattern for problem in findings.problems], findings.dismissed


def test_a_warning_stays_dismissed_until_one_of_its_patterns_is_reworded():
    write_entry("stir", NARROW, WIDE)
    assert warned_and_dismissed() == (["1"], 0)
    cpa.dismiss("stir", subsumed=[1])
    assert warned_and_dismissed() == ([], 1)
    write_entry("stir", WIDE, "[[Human]] stir {up} [[Emotion]]", NARROW)
    assert warned_and_dismissed() == ([], 1)
    assert cpa.check_workspace().verbs[0].dismissed == 1
    write_entry("stir", NARROW, "[[Human]] stir [[Anything]]")
    assert warned_and_dismissed() == (["1"], 0)


def test_the_order_of_two_equivalent_patterns_makes_no_difference():
    write_entry("stir", NARROW, "[Human] stir [Food]")
    cpa.dismiss("stir", subsumed=["2"])
    cpa.swap_patterns("stir", 1, 2)
    assert warned_and_dismissed() == ([], 1)


def test_dismissals_are_undone_and_cleared_and_outlast_a_spreadsheet():
    write_entry("stir", NARROW, WIDE)
    for mistake in ({}, {"subsumed": [2]}, {"subsumed": [1, 9]}):
        with pytest.raises(cpa.CpaError):
            cpa.dismiss("stir", **mistake)
    assert not Path("dismissed").exists()
    cpa.dismiss("stir", subsumed=[1])
    cpa.undo("stir")
    assert warned_and_dismissed() == (["1"], 0)
    cpa.redo("stir")
    path = Path("dismissed/stir.tsv")
    write(
        "dismissed/stir.csv", path.read_text().replace("\t", ";").replace("\n", "\r\n"), "utf-8-sig"
    )
    path.unlink()
    assert warned_and_dismissed() == ([], 1)
    cpa.clear_dismissals("stir")
    assert warned_and_dismissed() == (["1"], 0)


@pytest.mark.slow
def test_the_commands_say_how_many_are_dismissed():
    write_entry("stir", NARROW, WIDE)
    assert "pattern 1 is subsumed" in run_cpa("dismiss", "stir", "--subsumed", "1").out
    assert "1 warning dismissed" in run_cpa("check").out


@pytest.mark.slow
def test_a_gap_stays_dismissed_until_it_gains_a_line_or_its_pattern_changes():
    def gaps():
        coverage = cpa.cover("fix")
        return [set(gap.ids) for gap in coverage.gaps], coverage.dismissed_gaps

    lines = sentences(MENDING, COOKING, DATING)
    labels = ["1"] * 8 + ["u"] * 16
    write_concordance("fix", lines, labels)
    write_entry("fix", "[[Human]] fix [[Artifact]]")
    (first, second), _ = gaps()
    with pytest.raises(cpa.CpaError, match="no gap 3"):
        cpa.dismiss("fix", gaps=[1, 3])
    cpa.dismiss("fix", gaps=[1])
    cpa.renumber("fix", 1, 5)
    assert gaps() == ([second], 1)
    assert "1 gap dismissed" in str(coverage_report(cpa.cover("fix")))
    suggestions = cpa.suggest("fix", limit=1, output="drafts.json")
    assert [set(gap.ids) for gap in suggestions.patterns] == [second]
    assert (suggestions.more_patterns, suggestions.dismissed_gaps) == (0, 1)
    assert "1 gap dismissed" in str(suggestions_report(suggestions))
    assert len(json.loads(Path("drafts.json").read_bytes())["patterns"]) == 2

    cpa.undo("fix")
    another = lines[int(min(first))].replace(".", " for us.")
    write_concordance("fix", [*lines, another], [*labels, "u"])
    assert first | {"24"} in gaps()[0]
    write_concordance("fix", lines, labels)
    assert gaps()[1] == 1
    write_entry("fix", "[[Human]] fix [[Device]]")
    assert first in gaps()[0]
