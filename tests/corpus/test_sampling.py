"""Seeded samples of the uses of one verb, or of many."""

from pathlib import Path

import openpyxl
import pytest
from conftest import (
    example_lines,
    rows_of,
    run_cpa,
    users_files,
    write,
)

import cpa
from cpa import CpaError
from cpa.corpus import sampling
from cpa.corpus.corpora import Corpus
from cpa.semantics.words.forms import FormIndex
from cpa.syntax.candidate_uses import is_use_by_form
from cpa.syntax.repair.verb_group import is_verb_use

pytestmark = pytest.mark.slow
VERBS = ["throw", "have", "be"]


@pytest.fixture
def corpus():
    return [write("corpus.txt", "\n".join(line.text for line in example_lines()))]


def drawn(path="out.tsv"):
    return [line.marked() for line in cpa.read_lines(path)]


def test_one_pass_gives_each_verb_the_sample_that_it_would_get_alone(corpus, monkeypatch):
    for verb in VERBS:
        cpa.concordance(verb, corpus, f"alone/{verb}.tsv", sample=8, seed=3)
    passes = []
    passages = Corpus.passages

    def counted_passages(corpus, description):
        passes.append(description)
        return passages(corpus, description)

    monkeypatch.setattr(Corpus, "passages", counted_passages)
    found = cpa.concordance_verbs([*VERBS, "defenestrate"], corpus, "together", sample=8, seed=3)
    assert found.lines == {"throw": 8, "have": 8, "be": 8, "defenestrate": 0}
    assert users_files("together") == users_files("alone") and len(passes) == 1


def test_a_verb_that_is_mostly_a_noun_is_sought_further(monkeypatch):
    nouns = (f"It was a fine throw of {n} metres." for n in range(300))
    corpus = [write("corpus.txt", "\n".join([*nouns, "They throw darts.", "We stir soup."]))]
    monkeypatch.setattr(sampling, "_SPARE_FOR_A_VERB", 1)
    assert cpa.concordance_verbs(["throw", "stir"], corpus, sample=2).lines == {
        "throw": 1,
        "stir": 1,
    }


def test_labelled_samples_are_kept_or_grown(corpus):
    write("verbs.txt", "throw\r\nHave\r\n", "utf-8-sig")
    mine = write("concordances/throw.csv", "id,label,left,node,right\na,1,I ,threw, it.\n")
    before = mine.read_bytes()
    found = run_cpa("concordance", "verbs.txt", *corpus, "--sample", 3, "--json").json
    assert (found["lines"], list(found["kept"]), mine.read_bytes()) == (
        {"have": 3},
        ["throw"],
        before,
    )

    first = rows_of("concordances/have.tsv")
    run_cpa("concordance", "throw,have,be", *corpus, "--add", 2)
    assert mine.read_bytes().startswith(before) and len(list(cpa.read_lines(mine))) == 3
    grown = rows_of("concordances/have.tsv")
    assert grown[:3] == first and len({row["id"] for row in grown}) == 5
    assert len(rows_of("concordances/be.tsv")) == 2


@pytest.mark.parametrize(
    ("verbs", "options", "advice"),
    [
        (VERBS, {}, "--sample"),
        (VERBS, {"sample": 2, "folder": "all.tsv"}, "Name a folder"),
        (["../x"], {"sample": 2}, "cannot be the name"),
        (["defenestrate"], {"sample": 2}, "no use of"),
    ],
)
def test_bad_requests_write_nothing(corpus, verbs, options, advice):
    with pytest.raises(cpa.CpaError, match=advice):
        cpa.concordance_verbs(verbs, corpus, **options)
    assert list(users_files()) == ["corpus.txt"]


def test_forms_that_are_not_parsed_would_have_passed():
    texts = [line.text for line in example_lines()]
    texts += ["They found a city.", "She picked a rose.", "According to him, the seed is a thing."]
    verbs = [*VERBS, "find", "found", "rise", "accord", "seed", "see", "stop", "walk"]
    index, spared = FormIndex(verbs), 0
    for text, tree in zip(texts, cpa.Parser("en_core_web_md").parse(texts), strict=True):
        for verb, start, end in index.find(text):
            if is_use_by_form(text[start:end], verb):
                spared += 1
                assert is_verb_use(tree, start, verb), text
    assert spared > 20 and not is_use_by_form("found", "find")


def test_a_sample_leaves_out_nouns_that_are_spelt_like_the_past():
    corpus = write("corpus.txt", "She picked a rose for me.\nThe river rose in the night.\n")
    cpa.concordance("rise", [corpus], "out.tsv")
    assert [line.text for line in cpa.read_lines("out.tsv")] == ["The river rose in the night."]


def test_a_sample_is_seeded_and_of_the_size_asked(corpus):
    samples = []
    for seed in (1, 1, 2):
        cpa.concordance("throw", corpus, "out.tsv", sample=30, seed=seed)
        samples.append(drawn())
    assert samples[0] == samples[1] != samples[2]
    assert len(set(samples[0])) == 30


def test_a_sample_looks_past_thousands_of_nouns():
    corpus = write(
        "c.txt",
        "".join(f"It was the throw of {n}.\n" for n in range(2_500))
        + "We threw it.\nI throw them.\n",
    )
    assert cpa.concordance("throw", [corpus], "out.tsv", sample=2).lines == 2
    assert sorted(drawn()) == ["I <throw> them.", "We <threw> it."]


@pytest.mark.parametrize("name", ["out.tsv", "out.csv", "out.xlsx"])
def test_add_grows_a_sample_and_touches_no_label(corpus, name):
    cpa.concordance("throw", corpus, "first.tsv", sample=5)
    rows = Path("first.tsv").read_text().replace("\t\t", "\t1.10\t", 1)
    cpa.convert(write("first.tsv", rows), name)
    before = list(cpa.read_lines(name))
    with pytest.raises(CpaError, match="would be replaced"):
        cpa.concordance("throw", corpus, name, sample=5)
    cpa.concordance("throw", corpus, name, add=7)
    after = list(cpa.read_lines(name))
    assert (after[:5], after[0].label) == (before, "1.10")
    assert len({line.key for line in after}) == len({line.id for line in after}) == 12
    assert name != "out.xlsx" or openpyxl.load_workbook(name).active.max_row == 13
