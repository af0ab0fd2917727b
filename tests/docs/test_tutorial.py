"""The tutorial's commands, run in order on a made-up corpus."""

import re
import subprocess
import sys
from itertools import product
from pathlib import Path

import httpx
import pytest
from conftest import give, rows_of, write
from manual import blocks, commands, run
from openpyxl import load_workbook

import cpa
from cpa.patterns.model import PatternText
from cpa.workspace.changes import pattern_changes
from cpa.workspace.changes.commit import changing, commit

pytestmark = pytest.mark.slow

TIMES = ["in May", "on Monday", "last year", "yesterday"]
# Subjects and predicates for each of the tutorial's patterns. Its entry lacks the fifth at first.
USES = {
    "1": (
        ["The police", "The mayor", "Our union", "The army"],
        ["an attack", "an inquiry", "a campaign", "a search", "an investigation"],
    ),
    "2": (
        ["The publisher", "Her firm", "Two students", "The bank"],
        ["a magazine", "a new product", "a company", "a website", "a newspaper"],
    ),
    "3": (
        ["The navy", "The agency", "Engineers", "The crew"],
        ["a missile", "a rocket", "a satellite", "a torpedo"],
    ),
    "4": (
        ["My uncle", "The teacher", "She", "The senator"],
        ["into a speech", "into a story", "into an explanation", "into a tirade"],
    ),
    "5": (
        ["The website", "The magazine", "The new service", "The channel"],
        ["quietly", "successfully"],
    ),
}
# A real corpus also has odd uses, and words that are no verb use.
OTHER_SENTENCES = {
    "One song launched her to fame.": "u",
    "The cat launched itself at the curtain.": "u",
    "He launched the ball over the fence.": "u",
    "They launched out on their own.": "u",
    "The submarine-launched missile was tested.": "x",
    "An air-launched weapon is cheaper.": "x",
    "Ground-launched rockets were banned.": "x",
}


def labels_by_sentence():
    """The sentences of the corpus, each with the label that it should get."""
    labels = dict(OTHER_SENTENCES)
    for label, (subjects, predicates) in USES.items():
        for subject, predicate, time in product(subjects, predicates, TIMES):
            labels[f"{subject} launched {predicate} {time}."] = label
    return labels


def sample():
    return list(cpa.read_lines("concordances/launch.tsv"))


def without_numbers(text):
    return re.sub(r"\d+", "N", text).replace("N lines", "N line")


def assert_worded_as(shown, printed):
    """The page's unindented lines are printed, but for their numbers. The rest depend on its corpus."""
    for line in shown.splitlines():
        if line != "..." and re.match(r"\S", line):
            assert without_numbers(line) in without_numbers(printed)


def workbench_page(command):
    """Start the workbench, and return the page at the address that it prints."""
    arguments = [sys.executable, "-m", "cpa", *command, "--no-browser"]
    with subprocess.Popen(arguments, stdout=subprocess.PIPE, text=True) as server:
        try:
            address = server.stdout.readline().strip()
            return httpx.get(address, follow_redirects=True, timeout=60, trust_env=False)
        finally:
            server.terminate()


def add_pattern(text):
    """Save a new pattern as the workbench does, and return its number."""
    with changing("launch", cpa.Inputs()) as snapshot:
        number, change = pattern_changes.save(snapshot, PatternText(number="", text=text))
        commit(snapshot, change)
    return number


def test_the_tutorial():
    sketch, init, draw, suggest, check, coverage, annotate, train, add, predict, search = commands(
        "tutorial.md"
    )
    shown_sketch, shown_drafts, entry, shown_check, shown_coverage = blocks("tutorial.md", "text")
    right_labels = labels_by_sentence()
    write("corpus/news.txt", "\n".join(right_labels))

    report = run(sketch)
    assert_worded_as(shown_sketch, report)
    assert re.search(r"\n  satellite +16 ", report)

    run(init)
    run(draw)
    assert [line.label for line in sample()] == [""] * 250

    drafts = run(suggest)
    assert_worded_as(shown_drafts, drafts)
    assert "launch [NO OBJ] {into" in drafts

    write("entries/launch.txt", entry)
    assert run(check) == shown_check
    report = run(coverage)
    assert_worded_as(shown_coverage, report)
    assert re.search(r"launch \[NO OBJ\].*\n(.+\n)+? +Add a pattern", report)
    assert "launch" in Path("launch.html").read_text(encoding="utf-8")

    page = workbench_page(annotate)
    assert page.status_code == 200 and "<html" in page.text
    # These two changes stand for the reader's work in the browser.
    assert add_pattern("[[Institution]] launch [NO OBJ]") == "5"
    give({line.id: right_labels[line.text] for line in sample()}, verb="launch")
    assert len(rows_of("labels/launch.tsv")) == 250
    assert len(rows_of("entries/launch.edited.tsv")) == 5
    assert Path("entries/launch.txt").read_text(encoding="utf-8") == entry

    report = run(train)
    assert "For 95% precision, --min-confidence" in report and "Learning curve" in report
    assert Path("models/launch.context.npz").is_file()

    run(add)
    run(predict)
    header, *rows = load_workbook("predicted.xlsx").active.values
    assert len(rows) == 300 and "confidence" in header
    for line, row in zip(sample()[250:], rows[250:], strict=True):
        if line.text not in OTHER_SENTENCES:
            assert str(row[header.index("predicted")]) == right_labels[line.text]

    run(search)
    found = sample()[300:]
    assert found and {(right_labels[line.text], line.found_by) for line in found} == {
        ("4", "preposition: into")
    }
