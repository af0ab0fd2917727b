import os
from collections import Counter

import pytest
from browsing import browser, open_page  # noqa: F401
from conftest import (
    EXAMPLE_ENTRY,
    SMALL_ENCODER,
    example_lines,
    rows_of,
    run_cpa,
    write,
    write_example_lines,
)

import cpa
from cpa.coverage.estimate import estimate
from cpa.reports.coverage import coverage_summary, next_steps
from cpa.reports.suggestions import gap_advice

ENTRY = """number\tpattern
1\t[[Human]] boil [[Liquid | Food]]
2\t[[Human]] boil {kettle | pot}
3\t[[Human]] boil [NO OBJ] {with [[Emotion]]}
"""
LINES = """label\tsentence\tsource
1\tShe boiled the milk.\tbooks
1\tWe boiled some water.\tbooks
2\tHe boiled the kettle.\tbooks
1\tHe boiled the shirts.\tweb
u\tThe argument boils down to money.\tweb
x\tBring it to the boil.\tweb
"""


@pytest.fixture
def boil():
    write("entries/boil.tsv", ENTRY)
    write("concordances/boil.tsv", LINES)


def test_labels_win_over_the_matcher(boil):
    write(
        "concordances/boil.tsv", LINES + "x\tShe boiled an egg.\tweb\n3.a\tWe boil soup.\tbooks\n"
    )
    found = cpa.cover("boil", by="Source")
    assert (found.lines, found.verb_uses, found.verdicts["not a verb use"]) == (8, 6, 2)
    assert (found.covered, found.norms) == pytest.approx((5 / 6, 4 / 6))
    assert found.interval == pytest.approx((0.4365, 0.9699), abs=1e-4)  # sampling alone
    assert [(p.count, p.norms, round(6 * p.share)) for p in found.patterns] == [
        (3, 3, 3),
        (1, 1, 1),
        (1, 0, 1),
    ]
    assert not any("egg" in example for example in found.patterns[0].examples)
    assert found.patterns[0].slots[1].outside == {"shirt": 1}
    assert [(m.predicted, m.by_entry, m.certainty) for m in found.matches[-2:]] == [
        ("x", "1", "labelled"),
        ("3", "1", "labelled"),
    ]
    assert (found.labelled_with_pattern, found.agreement) == (
        5,
        1 - sum(d.label[0].isdigit() for d in found.disagreements) / 5,
    )
    assert [group.value for group in found.uncovered["particle"]] == ["down"]
    assert {part.value: part.covered for part in found.by} == pytest.approx(
        {"books": 1, "web": 0.5}
    )


@pytest.fixture
def unlabelled(workspace):
    return write_example_lines("concordances/throw.tsv", 0, 310, lambda line: "")


def without(*numbers):
    rows = EXAMPLE_ENTRY.read_text().splitlines(keepends=True)
    return write(
        "entries/throw.tsv", "".join(row for row in rows if row.split("\t")[0] not in numbers)
    )


def labels_of(ids):
    labels = {line.id: line.label.partition(".")[0] for line in example_lines()}
    return Counter(labels[own] for own in ids)


def test_another_verbs_entry_covers_little(unlabelled):
    own = cpa.cover("throw")
    other = "1. [[Human]] throw [[Food]]\nchews and swallows [[Food]]\n2. [[Human]] throw [NO OBJ]\nhas a meal\n3. [[Process]] throw [[Stuff]] {away}\ncorrodes it\n"
    borrowed = cpa.cover("throw", cpa.Inputs(entry=write("eat.txt", other)))
    assert borrowed.covered < 0.3 < 0.85 < own.covered
    assert own.certainty["sure"] > 150 > 15 > borrowed.certainty["sure"]
    truth = [line.label.partition(".")[0] for line in example_lines()]
    sure = [
        m.predicted == label
        for m, label in zip(own.matches, truth, strict=True)
        if m.certainty == "sure"
    ]
    assert sum(sure) > 0.93 * len(sure)


def test_a_removed_pattern_is_a_gap_and_labels_narrow_the_interval(unlabelled):
    without("11")
    blind = cpa.cover("throw")
    gap = next(gap for gap in blind.gaps[:3] if labels_of(gap.ids)["11"] > len(gap.ids) / 2)
    assert (gap.action, "party" in gap.text) == ("add", True)
    suggested = cpa.suggest("throw")
    assert (suggested.patterns, suggested.unexplained) == (blind.gaps, blind.verdicts["no pattern"])
    write_example_lines(unlabelled, 0, 310, lambda line: line.label * (int(line.id) % 2))
    helped = cpa.cover("throw")
    counts = labels_of(line.id for line in example_lines())
    truth = 1 - (counts["11"] + counts["u"]) / (310 - counts["x"])
    assert helped.interval[0] < truth < helped.interval[1]
    assert helped.interval[1] - helped.interval[0] < 0.7 * (blind.interval[1] - blind.interval[0])


def test_every_command_asks_the_same_judge(unlabelled):
    matches = cpa.cover("throw").matches
    cpa.predict("throw", unlabelled, "all.tsv")
    cpa.predict("throw", write_example_lines("few.tsv", 40, 43), "some.tsv")
    rows = [(row["predicted"], float(row["confidence"])) for row in rows_of("all.tsv")]
    assert [label for label, _ in rows] == [match.predicted for match in matches]
    assert [sure for _, sure in rows] == pytest.approx(
        [match.confidence for match in matches], abs=0.002
    )
    assert [row["predicted"] for row in rows_of("some.tsv")] == [label for label, _ in rows[40:43]]
    explained = cpa.explain("throw", example_lines()[40].marked())
    assert (explained.label, explained.confidence) == pytest.approx(rows[40], abs=0.002)


@pytest.mark.parametrize("encoder", ["none", SMALL_ENCODER])
def test_without_the_sense_space_it_uses_what_it_can_and_says_so(workspace, encoder):
    run = run_cpa("coverage", "throw", "--encoder", encoder, "--json")
    assert "not by their meaning" in run.err
    assert (run.json["by_meaning"], run.json["agreement"] > 0.7) == (False, True)


def test_the_report_leads_with_the_answer_and_shows_wording(unlabelled):
    without("11", "13")
    report = run_cpa("coverage", "throw").out
    assert report.startswith("throw: the entry covers about ")
    assert report.index("Gaps") < report.index("jumps or falls on purpose")
    assert "<threw>" not in report


def test_fail_under_and_the_workspace_table(boil):
    assert run_cpa("coverage", "boil", "--fail-under", "0.9").code == 1
    write("entries/fry.tsv", ENTRY.replace("boil", "fry"))
    table = run_cpa("coverage", "--json").json
    assert ([own["verb"] for own in table["verbs"]], list(table["skipped"])) == (["boil"], ["fry"])


def test_a_second_run_after_an_edit_loads_no_parser(boil):
    cpa.cover("boil")
    write("entries/boil.tsv", ENTRY + "4\t[[Anything]] boil {down} {to [[Anything]]}\n")
    second = run_cpa(
        "coverage", "boil", "--json", env=os.environ | {"PYTHONPROFILEIMPORTTIME": "1"}
    )
    assert second.json["matches"][4]["by_entry"] == "4"
    assert "spacy" not in second.err


def test_patterns_that_compete_are_listed(boil):
    write("entries/boil.tsv", ENTRY + "4\t[[Human]] boil [[Food | Liquid]]\n")
    assert cpa.cover("boil").competing[0].patterns == ("1", "4")


def test_check_gives_coded_findings_with_places(boil):
    assert run_cpa("check", "boil").code == 0
    write(
        "entries/boil.tsv",
        ENTRY + "3\t[[Humam]] boil [[Stuff] {away}\n5\t[[Human]] boil [[Water]]\n",
    )
    write("concordances/boil.tsv", LINES + "9.a\tShe boiled the milk.\tweb\n")
    run = run_cpa("check", "boil", "--json")
    found = {p["code"]: (p["line"], p["column"]) for p in run.json["problems"]}
    assert run.code == 1
    assert found == {
        "missing-bracket": (5, 16),
        "unknown-type": (5, 3),
        "duplicate-number": (5, None),
        "subsumed": (6, None),
        "label-without-pattern": (8, None),
        "conflicting-labels": (8, None),
    }
    assert "did you mean 'Human'" in run.out


def annotator(name, labels, reverse=False):
    rows = [f"{label}\tLine {at} <boils>.\n" for at, label in enumerate(labels)]
    return write(f"{name}.tsv", "label\tsentence\n" + "".join(rows[::-1] if reverse else rows))


def test_fleiss_kappa_matches_the_textbook_example():
    counts = [
        (0, 0, 0, 0, 14), (0, 2, 6, 4, 2), (0, 0, 3, 5, 6), (0, 3, 9, 2, 0), (2, 2, 8, 1, 1),
        (7, 7, 0, 0, 0), (3, 2, 6, 3, 0), (2, 5, 3, 2, 2), (6, 5, 2, 1, 0), (0, 2, 2, 3, 7),
    ]  # fmt: skip
    items = [[label for label, n in enumerate(row, 1) for _ in range(n)] for row in counts]
    files = [annotator(f"r{at}", labels) for at, labels in enumerate(zip(*items, strict=True))]
    assert cpa.agree(files).kappa == pytest.approx(0.210, abs=5e-4)


def test_cohens_kappa_with_lines_in_another_order():
    first = annotator("first", ["1"] * 25 + ["2"] * 25)
    second = annotator("second", ["1.a"] * 20 + ["2"] * 5 + ["1"] * 10 + ["2"] * 15, reverse=True)
    (pair,) = cpa.agree([first, second]).pairs
    assert pair.kappa == pytest.approx(0.4)
    assert pair.kappa_with_suffixes < pair.kappa
    assert pair.confusion == {"1": {"1": 20, "2": 5}, "2": {"1": 10, "2": 15}}


def test_adjudication():
    files = [annotator("first", "123"), annotator("second", "14u")]
    gold = write(
        "gold.tsv", "label\talso\tsentence\n2\t4, 5\tLine 1 <boils>.\n3\t\tLine 2 <boils>.\n"
    )
    found = cpa.agree(files, "open.tsv", adjudicated=gold)
    assert [(a.best, a.acceptable) for a in found.accuracy] == [(1, 1), (0, 0.5)]
    assert [(row["by first"], row["by second"], row["label"]) for row in rows_of("open.tsv")] == [
        ("2", "4", ""),
        ("3", "u", ""),
    ]


def test_explain_and_predict_without_a_model(boil):
    found = run_cpa("explain", "boil", "The milk was boiled.", "--json").json
    assert (found["label"], found["passive"], found["clause"]) == (
        "1",
        True,
        [["object", "The milk"]],
    )
    assert [slot["status"] for slot in found["patterns"][0]["slots"]] == ["weak", "fits"]
    run = run_cpa("predict", "boil", "concordances/boil.tsv", "-o", "out.tsv")
    assert "No trained model" in run.err
    assert [(row["predicted"], row["source"]) for row in rows_of("out.tsv")][2::2] == [
        ("2", "books"),
        ("u", "web"),
    ]


def test_doubt_about_the_matcher_widens_the_interval_and_leaves_the_estimate():
    chances = [0.03] * 150 + [0.2] * 30 + [0.9] * 20
    narrow, wide = (estimate(chances, [0] * 200, [""] * 200, error) for error in (0.1, 1.2))
    assert narrow.covered == pytest.approx(1 - sum(chances) / 200, abs=0.001)
    assert wide.covered == pytest.approx(narrow.covered, abs=0.01)
    assert wide.interval[0] < narrow.interval[0] < narrow.interval[1] < wide.interval[1]


def test_a_label_that_the_entry_lacks_counts_as_u_in_every_figure(boil):
    write("concordances/boil.tsv", LINES.replace("u\tThe argument", "9.f\tThe argument"))
    found = cpa.cover("boil")
    assert (found.stray_labels, found.labelled_with_pattern) == ({"9": 1}, 4)
    assert found.detection["u"].recall == 1
    assert "9.f" not in [own.label for own in found.disagreements]
    assert "lacks pattern 9, the label of 1 line" in next_steps(found)[0]


def test_an_unknown_type_is_the_first_thing_to_mend(boil):
    write("entries/boil.tsv", ENTRY.replace("Liquid", "Liqiud"))
    assert next_steps(cpa.cover("boil"))[0] == (
        "Mend pattern 1, which has the unknown type 'Liqiud'; did you mean 'Liquid'?"
    )


def test_no_share_is_claimed_of_no_verb_uses(boil):
    breakdown = run_cpa("coverage", "boil", "--by", "label").out.partition("Breakdown")[2]
    assert ["x", "1", "0", "x:", "1"] in [row.split() for row in breakdown.splitlines()]
    write("concordances/boil.tsv", "label\tsentence\nx\tBring it to the boil.\n")
    assert "%" not in "".join(coverage_summary(cpa.cover("boil")))


def test_a_breakdown_by_source_goes_by_file(boil):
    rows = LINES.replace("books", "books.txt").replace("web", "web.txt.gz").splitlines()
    placed = (f"{row}:{at}" for at, row in enumerate(rows[1:]))
    write("concordances/boil.tsv", "\n".join([rows[0], *placed]))
    parts = [(p.value, p.lines, p.verb_uses) for p in cpa.cover("boil", by="source").by]
    assert parts == [("books.txt", 3, 3), ("web.txt.gz", 3, 2)]


def test_too_few_lines_are_no_ground_for_a_new_pattern(unlabelled, monkeypatch):
    without("11")

    def advice():
        gaps = cpa.cover("throw").gaps
        return gap_advice(next(gap for gap in gaps if "party" in gap.text))

    assert advice().startswith("Add a pattern")
    monkeypatch.setattr("cpa.coverage.gaps._LEAST_GAINED", 100)
    assert advice().startswith("A possible gap")


def test_a_type_with_usual_words_is_wider_than_the_words(boil):
    write("entries/boil.txt", "1. [[Human]] boil {egg}\n2. [[Human]] boil [[Food {egg | ...}]]\n")
    problems = run_cpa("check", "entries/boil.txt", "--json").json["problems"]
    assert [(p["pattern"], p["message"]) for p in problems] == [
        ("1", "pattern 2 also fits every line of this one")
    ]


def test_explain_claims_no_nearness_and_gives_one_chance_of_no_pattern(boil):
    report = run_cpa("explain", "boil", "The argument boils down to money.").out
    assert "is near" not in report and "nearness to the implicature" in report
    (verdict,) = (row for row in report.splitlines() if row.startswith("By the entry: u"))
    assert verdict.count("%") == 1


def test_a_link_in_the_page_shows_all_of_its_lines(boil, tmp_path, open_page):  # noqa: F811
    run_cpa("coverage", "boil", "--html", tmp_path / "boil.html")
    page = open_page((tmp_path / "boil.html").as_uri())
    page.fill("#search", "kettle")
    page.select_option("#verdict", "exploitation")
    page.click('[data-show="1"]')
    assert page.inner_text("#shown") == "3 lines"


def test_copies_of_a_line_do_not_narrow_the_interval(boil):
    def interval(copies):
        rows = "".join(f"{at}\t1\tShe boiled the milk.\n" for at in range(copies))
        write("concordances/boil.tsv", "id\tlabel\tsentence\n" + rows)
        return cpa.cover("boil").interval

    assert interval(30) == pytest.approx(interval(1))
