"""Lines that a search found are in no share, but still serve for examples, drafts and training."""

from pathlib import Path

import pytest
from conftest import EXAMPLE_ENTRY, example_lines, run_cpa, write

import cpa
from cpa.reports.coverage import coverage_report, workspace_report
from cpa.reports.coverage_pages import coverage_page, workspace_page
from cpa.reports.suggest import suggestions_report

RANDOM = [line for line in example_lines() if line.label.partition(".")[0] != "2"][:60]
FOUND = [line for line in example_lines() if line.label == "2"][:12]


def write_lines(random, found, labelled=True):
    rows = ["id\tlabel\tleft\tnode\tright\tfound_by\n"]
    for lines, search in ((found, "object: hatchet"), (random, "")):
        for x in lines:
            rows.append(
                f"{x.id}\t{x.label if labelled else ''}\t{x.left}\t{x.node}\t{x.right}\t{search}\n"
            )
    write("entries/throw.tsv", EXAMPLE_ENTRY.read_bytes())
    write("concordances/throw.tsv", "".join(rows))


def shares(coverage):
    by_pattern = [share for p in coverage.patterns for share in (p.share, p.matched_share)]
    by_label = [subset.covered for subset in coverage.by]
    return [
        coverage.covered,
        *coverage.interval,
        coverage.norms,
        coverage.agreement or 0,
        *by_pattern,
        *by_label,
    ]


@pytest.mark.parametrize("name", ["found_by", "Found by"])
def test_a_line_knows_the_search_that_found_it(name):
    path = write("a.csv", f"sentence,{name}\nI <stir> soup., object: soup\nI <stir> tea., \n")
    assert [line.found_by for line in cpa.read_lines(path)] == ["object: soup", ""]


@pytest.mark.slow
@pytest.mark.parametrize("labelled", [True, False])
def test_found_lines_change_no_share(labelled):
    write_lines(RANDOM, [], labelled)
    before = cpa.cover("throw", by="label")
    write_lines(RANDOM, FOUND, labelled)
    after = cpa.cover("throw", by="label")
    assert shares(after) == pytest.approx(shares(before), abs=1e-4)
    assert (after.lines, after.found_by_search, len(after.matches)) == (60, 12, 72)
    assert "as found by a search: 12 lines" in coverage_report(after)[0]
    only_found = [pattern for pattern in after.patterns if pattern.found and not pattern.count]
    assert only_found and all(p.examples and p.number not in after.unmatched for p in only_found)


@pytest.mark.slow
def test_a_draft_has_found_lines_but_its_share_has_not():
    write_lines(RANDOM, FOUND)
    Path("entries/throw.tsv").unlink()
    suggestions = cpa.suggest("throw")
    random_ids = {line.id for line in RANDOM if line.label != "x"}
    assert any(set(draft.ids) - random_ids for draft in suggestions.patterns)
    for draft in suggestions.patterns:
        assert draft.share == pytest.approx(len(random_ids & set(draft.ids)) / len(random_ids))
    assert "leave out 12 lines" in suggestions_report(suggestions)[0]


@pytest.mark.slow
def test_the_dictionary_and_the_classifier_use_found_lines_without_counting_them():
    write_lines(RANDOM, FOUND)
    cpa.publish("book.json")
    text = Path("book.json").read_text("utf-8")
    uses = sum(line.label != "x" for line in RANDOM)
    assert f"labels of {uses} corpus lines" in text and "leave out 12 more" in text
    assert "Not in the sample" in text and any(line.text in text for line in FOUND)
    result = cpa.train("throw")
    assert (result.lines, result.scored_lines, result.found_by_search) == (72, 60, 12)
    assert len(result.trained.classifier.duals_) == 72
    assert cpa.cover_workspace().status["throw"].model == "current"


@pytest.mark.slow
def test_with_only_found_lines_there_is_no_share_and_the_reports_say_why():
    write_lines([], RANDOM, labelled=False)
    workspace = cpa.cover_workspace()
    (coverage,) = workspace.verbs
    assert (coverage.covered, coverage.interval, coverage.norms) == (None, None, None)
    assert {pattern.share for pattern in coverage.patterns} == {None}
    assert "A search found all 60 lines" in coverage_report(coverage)[0]
    assert "throw: no share, since a search found all 60 lines." in workspace_report(workspace)
    coverage_page(coverage, Path("verb.html"))
    workspace_page(workspace, Path("all.html"))
    assert all("no share" in Path(name).read_text("utf-8") for name in ("verb.html", "all.html"))
    assert cpa.publish("site").examples
    page = "".join(path.read_text("utf-8") for path in Path("site").rglob("*.html"))
    assert "There are no shares" in page and 'class="share"' not in page
    run = run_cpa("coverage", "throw", "--fail-under", "0.1")
    assert run.code == 1 and "Coverage is unknown" in run.err
