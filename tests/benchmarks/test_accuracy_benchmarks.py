"""The benchmarks of the classifiers, the matcher and the dictionary still run, on tiny inputs."""

import gzip
import json
import re

import pytest
from conftest import write

pytestmark = pytest.mark.slow

ONLY_THROW = {"throw": "throw"}


def figure(pattern, printed):
    """The number that stands at `#` in a pattern."""
    match = re.search(pattern.replace("#", r"([\d.]+)"), printed)
    assert match, printed
    return float(match[1])


def write_two_senses(path):
    rows = ["label\tsentence\n"]
    for name in ("Ann", "Bob", "Cal", "Dee", "Eve", "Fay"):
        rows.append(f"1\t{name} <passed> the salt to me.\n")
        rows.append(f"2\tThe summer <passed> slowly for {name}.\n")
    write(path, "".join(rows))


def test_the_default_classifier(load_script, data, capsys):
    write_two_senses(data / "senses/pass.tsv")
    accuracy = load_script(
        "accuracy", ENTRY_VERBS=ONLY_THROW, DEVELOPMENT_LINES=20, FEW_LINES=(10,), DRAWS=2
    )
    accuracy.context(data)
    accuracy.few_labels(data)
    accuracy.ablation(data)

    printed = capsys.readouterr().out
    assert figure("throw, context: #%, after line 20", printed) > figure("baseline #%", printed)
    assert "senses: 100.0%; not used in development 100.0%" in printed
    assert figure("the matcher alone: #%", printed) > 50
    assert figure("10 lines: the first .*, random #%", printed) > 50
    assert figure("without words #%", printed) > figure("without matcher #%", printed)


def test_the_papers_tables(load_script, data, capsys):
    for kind in ("entries", "concordances"):
        (data / "verbs" / kind / "throw.tsv").unlink()
    for verb, form in (("pour", "poured"), ("smash", "smashed")):
        entry = f"number\tpattern\n1\t[Human] {verb} [Stuff]\n2\t[Stuff] {verb} [NO OBJ]\n"
        write(data / f"verbs/entries/{verb}.tsv", entry)
        rows = ["label\tsentence\n"]
        for noun in ("ice", "sand", "glass", "clay", "coal", "salt", "rock", "wax", "sugar"):
            rows += [f"1\tShe <{form}> the {noun}.\n", f"2\tThe {noun} <{form}>.\n"]
        write(data / f"verbs/concordances/{verb}.tsv", "".join(rows))

    load_script("accuracy").tables(data)

    printed = capsys.readouterr().out
    assert figure(r"\nall MFC #%", printed) == 50
    assert figure(r"\nnot used to choose rules .* T1 #%", printed) > 90
    assert re.search(r"T3 shrinks for [01] of 1\n", printed)


def test_the_matcher_with_the_shipped_weights(load_script, data, capsys):
    load_script("matching", ENTRY_VERBS=ONLY_THROW, DEVELOPMENT_LINES=5).entries(data)

    printed = capsys.readouterr().out
    assert figure("agreement: throw #", printed) > 70
    assert "(n=25)" in printed


def test_groups_against_senses(load_script, data, capsys):
    """A verb needs a hundred uses to be held out."""
    uses = []
    for number in range(50):
        giving = f"She passed the salt to guest {number}."
        uses.append({"text": giving, "senses": [[4, 10, "pass%2:40:00::"]]})
        elapsing = f"Time passed slowly on day {number}."
        uses.append({"text": elapsing, "senses": [[5, 11, "pass%2:38:03::"]]})
    rows = "".join(f"{json.dumps(use)}\n" for use in uses)
    write(data / "semcor/semcor.jsonl.gz", gzip.compress(rows.encode()))

    load_script("drafts").semcor(data)

    printed = capsys.readouterr().out
    assert figure("groups: B-cubed #", printed) == 100
    assert figure("one heap: B-cubed #", printed) == 66.7


def test_the_dictionarys_examples_and_tags(load_script, data, capsys):
    dictionary = load_script("dictionary", ENTRY_LINES=20, TAGGED_LINES=8)
    dictionary.examples(data)
    dictionary.tagging(data)

    printed = capsys.readouterr().out
    assert 0 < figure("ranked # examples", printed) <= figure("random # examples", printed)
    assert figure("of 15 patterns; #% have the pattern", printed) > 50
    assert figure("entries 8 lines: .* same #%", printed) == 100
    assert figure("models 8 lines: predict #%", printed) > 50
    assert "5 of 35 sentences parsed, 5 uses" in printed


def test_reading_every_layout(load_script, data, capsys):
    reading = load_script("reading", DEVELOPMENT_SENTENCES=0)
    reading.corpora(data)
    assert capsys.readouterr().out.count(": 10 hits of 10,") == len(reading.CORPORA)
    reading.concordances(data)
    layouts = reading.LABELLED | reading.UNLABELLED
    assert capsys.readouterr().out.count(": 30 lines of 30,") == len(layouts)


def test_guessing_encodings(load_script, data, capsys):
    sentences = []
    for number in range(12):
        sentences.append(
            f"The owner’s son said “not yet” {number} times, and went back to the café.\n"
        )
        sentences.append(f"Wałęsa met Dvořák {number} times.\n")
    write(data / "levin/sentences.txt.gz", gzip.compress("".join(sentences).encode()))

    load_script("reading", DEVELOPMENT_SENTENCES=0, FILES=2).encodings(data)

    assert "cp1252, 12 such sentence(s): 2 files of 2 read right" in capsys.readouterr().out
