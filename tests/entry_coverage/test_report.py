"""What `cpa coverage` prints and advises, and its page."""

import os

import pytest
from browsing import browser, open_page  # noqa: F401
from conftest import SMALL_ENCODER, run_cpa, write
from small_entries import BOIL_ENTRY, write_boil, write_unlabelled_throw

import cpa
from cpa.reports.coverage import coverage_summary, next_steps
from cpa.reports.suggest import gap_advice

pytestmark = pytest.mark.slow


@pytest.mark.parametrize("encoder", ["none", SMALL_ENCODER])
def test_without_the_sense_space_it_uses_what_it_can_and_says_so(workspace, encoder):
    run = run_cpa("coverage", "throw", "--encoder", encoder, "--json")
    assert "not by their meaning" in run.err
    assert run.json["by_meaning"] is False
    assert run.json["agreement"] > 0.7


def test_the_report_leads_with_the_answer_and_shows_wording():
    write_unlabelled_throw(without=["11", "13"])
    report = run_cpa("coverage", "throw").out
    assert report.startswith("throw: the entry covers about ")
    assert report.index("Gaps") < report.index("jumps or falls on purpose")
    assert "<threw>" not in report


def test_fail_under_and_the_workspace_table():
    write_boil()
    assert run_cpa("coverage", "boil", "--fail-under", "0.9").code == 1
    write("entries/fry.tsv", BOIL_ENTRY.replace("boil", "fry"))
    table = run_cpa("coverage", "--json").json
    assert [row["verb"] for row in table["verbs"]] == ["boil"]
    assert list(table["skipped"]) == ["fry"]


def test_a_second_run_after_an_edit_loads_no_parser():
    write_boil()
    cpa.cover("boil")
    write("entries/boil.tsv", BOIL_ENTRY + "4\t[[Anything]] boil {down} {to [[Anything]]}\n")
    second = run_cpa(
        "coverage", "boil", "--json", env=os.environ | {"PYTHONPROFILEIMPORTTIME": "1"}
    )
    assert second.json["matches"][4]["by_entry"] == "4"
    assert "spacy" not in second.err


def test_an_unknown_type_is_the_first_thing_to_mend():
    write_boil(entry=BOIL_ENTRY.replace("Liquid", "Liqiud"))
    assert next_steps(cpa.cover("boil"))[0] == (
        "Mend pattern 1, which has the unknown type 'Liqiud'; did you mean 'Liquid'?"
    )


def test_no_share_is_claimed_of_no_verb_uses():
    write_boil()
    breakdown = run_cpa("coverage", "boil", "--by", "label").out.partition("Breakdown")[2]
    assert ["x", "1", "0", "x:", "1"] in [row.split() for row in breakdown.splitlines()]
    write("concordances/boil.tsv", "label\tsentence\nx\tBring it to the boil.\n")
    assert "%" not in "".join(coverage_summary(cpa.cover("boil")))


def test_too_few_lines_are_no_ground_for_a_new_pattern(monkeypatch):
    write_unlabelled_throw(without=["11"])

    def advice():
        gaps = cpa.cover("throw").gaps
        return gap_advice(next(gap for gap in gaps if "party" in gap.text))

    assert advice().startswith("Add a pattern")
    monkeypatch.setattr("cpa.drafting.gaps._LEAST_LINES_GAINED", 100)
    assert advice().startswith("A possible gap")


def test_a_link_in_the_page_shows_all_of_its_lines(tmp_path, open_page):  # noqa: F811
    write_boil()
    run_cpa("coverage", "boil", "--html", tmp_path / "boil.html")
    page = open_page((tmp_path / "boil.html").as_uri())
    page.fill("#search", "kettle")
    page.select_option("#verdict", "exploitation")
    page.click('[data-show="1"]')
    assert page.inner_text("#shown") == "3 lines"
