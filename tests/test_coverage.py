import os

import pytest
from conftest import EXAMPLE_ENTRY, rows_of, run_cpa, write, write_example_lines

import cpa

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


def test_coverage_counts(boil):
    found = cpa.cover("boil", by="Source")
    assert (found.lines, found.verb_uses, found.covered, found.norms) == (6, 5, 0.8, 0.6)
    assert found.interval == pytest.approx((0.3755, 0.9638), abs=1e-4)
    assert [(p.count, p.norms, p.share) for p in found.patterns] == [
        (3, 2, 0.6),
        (1, 1, 0.2),
        (0, 0, 0),
    ]
    assert found.patterns[0].slots[1].outside == {"shirt": 1}
    assert (found.unmatched, found.agreement) == (["3"], 1.0)
    assert [group.value for group in found.uncovered["particle"]] == ["down"]
    assert {part.value: part.covered for part in found.by} == {"books": 1.0, "web": 0.5}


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
    assert second.json["covered"] == 1
    assert "spacy" not in second.err


def test_patterns_that_compete_are_listed(boil):
    write("entries/boil.tsv", ENTRY + "4\t[[Human]] boil [[Liquid]]\n")
    assert cpa.cover("boil").competing[0].patterns == ("1", "4")


def test_suggest_recovers_removed_patterns_and_leaves_the_entry_alone(workspace):
    kept = [
        row
        for row in EXAMPLE_ENTRY.read_text().splitlines(keepends=True)
        if not row.startswith(("11\t", "15\t"))
    ]
    entry = write("entries/throw.tsv", "".join(kept))
    drafts = cpa.suggest("throw").patterns
    assert {"party", "towel", "tantrum"} <= {
        w for d in drafts[:6] for s in cpa.parse_pattern(d.text).slots for w in s.words
    }
    assert [d.gain for d in drafts] == sorted((d.gain for d in drafts), reverse=True)
    assert entry.read_text() == "".join(kept)


def test_drafts_from_no_entry_are_valid_and_cover_most_lines():
    inputs = cpa.Inputs(lines=write_example_lines("lines.tsv", 0, 310, lambda line: ""))
    texts = [draft.text for draft in cpa.suggest("throw", inputs).patterns]
    entry = write("drafts.txt", "".join(f"{at}. {text}\n" for at, text in enumerate(texts, 1)))
    assert not cpa.read_entry(entry).problems
    assert not any("Anything" in text for text in texts)
    assert cpa.cover("throw", cpa.Inputs(lines=inputs.lines, entry=entry)).norms > 0.6


def test_words_for_sets_and_recurring_exploitations(boil):
    write(
        "concordances/boil.tsv",
        LINES + "\tShe boiled the saucepan.\t\n\tThey boil their shirts.\t\n",
    )
    write("entries/boil.tsv", ENTRY.replace("kettle | pot", "kettle | pan"))
    found = cpa.suggest("boil")
    assert [(f.pattern, f.word) for f in found.words] == [("2", "saucepan")]
    assert [(f.pattern, f.word, f.lines) for f in found.exploitations] == [("1", "shirt", 2)]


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
