"""After any edit, coverage from the steps that were kept is what it would be without them."""

import pytest
from conftest import EXAMPLE_ENTRY, example_lines, write, write_example_lines

import cpa
from cpa.commands import matchers
from cpa.matching.form.scorer import FormScorer
from cpa.support import kept
from cpa.workspace import reading, snapshot

pytestmark = pytest.mark.slow
LINES = 60
ENTRY = EXAMPLE_ENTRY.read_text(encoding="utf-8")


@pytest.fixture(autouse=True)
def store(folder, monkeypatch):
    """A store of the test's own, in which even a few lines are kept."""
    monkeypatch.setattr(kept, "_STORE", str(folder / "steps"))
    monkeypatch.setattr(matchers, "_FEWEST_KEPT_LINES", 1)
    write_lines()
    write(f"entries/{EXAMPLE_ENTRY.name}", ENTRY)
    return folder / "steps.sqlite"


def write_lines(first=0, relabel=lambda line: ""):
    write_example_lines("concordances/throw.tsv", first, first + LINES, relabel)


def mark_some_as_found():
    rows = [
        f"{line.marked()}\t{'object: ball' if row % 2 else ''}\n"
        for row, line in enumerate(example_lines(LINES))
    ]
    write("concordances/throw.tsv", "sentence\tfound_by\n" + "".join(rows))


def results(**options):
    coverage = cpa.cover("throw", **options)
    return coverage, [line.match for line in coverage.sample.lines]


EDITS = {
    "a slot": lambda: write(f"entries/{EXAMPLE_ENTRY.name}", ENTRY.replace("Human", "Animal")),
    "the lines": lambda: write_lines(first=1),
    "the labels": lambda: write_lines(relabel=lambda line: line.label),
    "what a search found": mark_some_as_found,
    "the nouns": lambda: write("lexicons/nouns.tsv", "noun\ttype\nhe\tFood\nit\tHuman\n"),
    "the types": lambda: write("lexicons/types.tsv", "type\tparents\nHuman\tFood\n"),
}


@pytest.mark.parametrize("edit", EDITS)
def test_no_step_outlives_an_edit_that_changes_it(edit, monkeypatch):
    before = results()
    EDITS[edit]()
    after = results()
    monkeypatch.setattr(matchers, "_MOST_KEPT_LINES", 0)
    assert after == results()
    assert after != before


def test_each_encoder_has_its_own_steps(monkeypatch):
    results()
    without_encoder = results(encoder=None)
    monkeypatch.setattr(matchers, "_MOST_KEPT_LINES", 0)
    assert without_encoder == results(encoder=None)


def test_only_the_changed_slot_is_tested_again(monkeypatch):
    write("entries/throw.txt", "1. [[Human]] throw [[Artifact]]\n2. [[Human]] throw {party}")
    given = cpa.Inputs(entry="entries/throw.txt")
    cpa.cover("throw", given)
    write("entries/throw.txt", "1. [[Human]] throw [[Artifact]]\n2. [[Human]] throw {fit}")

    tested = set()
    run_test = FormScorer._run_test

    def recorded(scorer, index, *rest):
        tested.add(scorer._tests[index])
        return run_test(scorer, index, *rest)

    monkeypatch.setattr(FormScorer, "_run_test", recorded)
    monkeypatch.delattr(cpa.Parser, "clauses")
    files = reading.read("throw", given)
    matchers.match_concordance(files, files.entry, cpa.Encoder().name)
    assert [test.slot.words for test in tested] == [("fit",)]


def test_a_parser_that_is_not_cached_keeps_nothing(store, monkeypatch):
    uncached = cpa.Parser("en_core_web_md", cached=False)
    monkeypatch.setattr(snapshot, "parser_of", lambda given: uncached)
    write_example_lines("concordances/throw.tsv", 0, 5)
    assert cpa.cover("throw", encoder=None).lines == 5
    assert not store.exists()
