"""The figures of `cpa.cover`.

This folder is not named `coverage`, since Numba would import it as the library of that name.
"""

from collections import Counter
from unittest.mock import create_autospec

import pytest
from conftest import write, write_example_lines
from small_entries import (
    BOIL_ENTRY,
    BOIL_LINES,
    THROW_LINE_COUNT,
    true_throw_patterns,
    write_boil,
    write_unlabelled_throw,
)

import cpa
from cpa.matched_sample import MatchedSample
from cpa.matching.scores import ScoredLines
from cpa.reports.coverage import next_steps

pytestmark = pytest.mark.slow


def test_labels_win_over_the_matcher():
    write_boil(lines=BOIL_LINES + "x\tShe boiled an egg.\tweb\n3.a\tWe boil soup.\tbooks\n")
    coverage = cpa.cover("boil", by="Source")
    assert (coverage.lines, coverage.verb_uses, coverage.verdicts["not a verb use"]) == (8, 6, 2)
    assert (coverage.covered, coverage.norms) == pytest.approx((5 / 6, 4 / 6))
    assert coverage.interval == pytest.approx((0.4365, 0.9699), abs=1e-4)  # sampling alone

    counts = [
        (pattern.count, pattern.norms, round(6 * pattern.share)) for pattern in coverage.patterns
    ]
    assert counts == [(3, 3, 3), (1, 1, 1), (1, 0, 1)]
    assert not any("egg" in example for example in coverage.patterns[0].examples)
    assert coverage.patterns[0].slots[1].outside == {"shirt": 1}

    added = [(match.predicted, match.by_entry, match.certainty) for match in coverage.matches[-2:]]
    assert added == [("x", "1", "labelled"), ("3", "1", "labelled")]
    misread = sum(line.label[0].isdigit() for line in coverage.disagreements)
    assert (coverage.labelled_with_pattern, coverage.agreement) == (5, 1 - misread / 5)

    assert [group.value for group in coverage.uncovered["particle"]] == ["down"]
    by_source = {subset.value: subset.covered for subset in coverage.by}
    assert by_source == pytest.approx({"books": 1, "web": 0.5})


def test_a_line_is_fitted_to_the_pattern_of_its_label_only_when_the_fit_is_read(monkeypatch):
    write_boil(lines=BOIL_LINES + "3\tWe boil soup.\tbooks\n")
    known = cpa.cover("boil").sample
    lines = [matched.line for matched in known.lines]
    cases = [matched.prepared for matched in known.lines]
    fits_to = create_autospec(ScoredLines.fits_to, side_effect=ScoredLines.fits_to)
    monkeypatch.setattr(ScoredLines, "fits_to", fits_to)

    soup = MatchedSample.of(known.matcher, lines, cases).lines[-1]
    assert (soup.label, soup.match.label, fits_to.call_count) == ("3", "1", 0)
    assert soup.fit.pattern.number == "3"
    assert soup.fit is soup.fit and fits_to.call_count == 1


def test_another_verbs_entry_covers_little():
    write_unlabelled_throw()
    entry_of_eat = (
        "1. [[Human]] throw [[Food]]\nchews and swallows [[Food]]\n"
        "2. [[Human]] throw [NO OBJ]\nhas a meal\n"
        "3. [[Process]] throw [[Stuff]] {away}\ncorrodes it\n"
    )
    proper = cpa.cover("throw")
    borrowed = cpa.cover("throw", cpa.Inputs(entry=write("eat.txt", entry_of_eat)))
    assert borrowed.covered < 0.3 < 0.85 < proper.covered
    assert proper.certainty["sure"] > 150 > 15 > borrowed.certainty["sure"]

    pairs = zip(proper.matches, true_throw_patterns().values(), strict=True)
    is_right = [match.predicted == pattern for match, pattern in pairs if match.certainty == "sure"]
    assert sum(is_right) > 0.93 * len(is_right)


def test_a_removed_pattern_is_a_gap_and_labels_narrow_the_interval():
    lines_path = write_unlabelled_throw(without=["11"])
    patterns = true_throw_patterns()

    def is_mostly_the_removed_pattern(gap):
        return sum(patterns[line_id] == "11" for line_id in gap.ids) > len(gap.ids) / 2

    unlabelled = cpa.cover("throw")
    gap = next(filter(is_mostly_the_removed_pattern, unlabelled.gaps[:3]))
    assert gap.action == "add" and "party" in gap.text
    suggestions = cpa.suggest("throw")
    assert suggestions.patterns == unlabelled.gaps
    assert suggestions.unexplained == unlabelled.verdicts["no pattern"]

    write_example_lines(
        lines_path, 0, THROW_LINE_COUNT, lambda line: line.label if int(line.id) % 2 else ""
    )
    low, high = cpa.cover("throw").interval
    counts = Counter(patterns.values())
    truth = 1 - (counts["11"] + counts["u"]) / (THROW_LINE_COUNT - counts["x"])
    assert low < truth < high
    assert high - low < 0.7 * (unlabelled.interval[1] - unlabelled.interval[0])


def test_patterns_that_compete_are_listed():
    write_boil(entry=BOIL_ENTRY + "4\t[[Human]] boil [[Food | Liquid]]\n")
    assert cpa.cover("boil").competing[0].patterns == ("1", "4")


def test_a_label_that_the_entry_lacks_counts_as_u_in_every_figure():
    write_boil(lines=BOIL_LINES.replace("u\tThe argument", "9.f\tThe argument"))
    coverage = cpa.cover("boil")
    assert (coverage.stray_labels, coverage.labelled_with_pattern) == ({"9": 1}, 4)
    assert coverage.detection["u"].recall == 1
    assert "9.f" not in [line.label for line in coverage.disagreements]
    assert "lacks pattern 9, the label of 1 line" in next_steps(coverage)[0]


def test_a_breakdown_by_source_goes_by_file():
    header, *rows = (
        BOIL_LINES.replace("books", "books.txt").replace("web", "web.txt.gz").splitlines()
    )
    with_line_numbers = [f"{row}:{number}" for number, row in enumerate(rows)]
    write_boil(lines="\n".join([header, *with_line_numbers]))
    subsets = [
        (subset.value, subset.lines, subset.verb_uses)
        for subset in cpa.cover("boil", by="source").by
    ]
    assert subsets == [("books.txt", 3, 3), ("web.txt.gz", 3, 2)]
