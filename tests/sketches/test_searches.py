"""Searching a corpus by word, type and pattern; and keeping the random sample random."""

from pathlib import Path

import pytest
from conftest import rows_of, run_cpa, users_files, write
from distributed import LocalCluster

import cpa
from cpa import CpaError, Query
from cpa.corpus import sampling
from cpa.reports.json_data import json_data
from cpa.syntax.parser import Parser

pytestmark = pytest.mark.slow

SENTENCES = {
    "active": "The two families buried the hatchet.",
    "passive": "All hatchets were buried by the king.",
    "instrument": "She buried the box with a hatchet.",
    "dog": "The dog buried a bone in the garden.",
    "pronoun": "He buried it.",
    "particle": "The clerk buried away the letter.",
    "reflexive": "She buried herself in her work.",
    "spelling": "They buried their neighbour.",
}
ENTRY = "1. [[Human]] bury {hatchet}\n2. [[Human | Animal]] bury [[Physical Object]] ({in [[Location]]})\n"
FAST = {"parser": "en_core_web_md", "encoder": None}


@pytest.fixture
def corpus():
    return [write("corpus.txt", "\n\n".join([*SENTENCES.values(), SENTENCES["active"]]))]


def found(corpus, **conditions):
    cpa.concordance("bury", corpus, "found.tsv", query=Query(**conditions), **FAST)
    names = {text: name for name, text in SENTENCES.items()}
    return " ".join(names[line.text] for line in cpa.read_lines("found.tsv"))


@pytest.mark.parametrize(
    ("conditions", "expected"),
    [
        ({"object": "hatchet"}, "active passive"),
        ({"object": "Hatchets"}, "active passive"),
        ({"object": "bone | neighbor"}, "dog spelling"),
        ({"object": "oneself"}, "reflexive"),
        ({"object": "hatchet", "subject": "king"}, "passive"),
        ({"subject": "[[Animal]]"}, "dog"),
        ({"object": "[[Container]]|it"}, "instrument pronoun"),
        ({"particle": "away"}, "particle"),
        ({"preposition": "in"}, "dog reflexive"),
        ({"preposition": "with|in [[Location]]"}, "dog"),
        ({"preposition": "with hatchet"}, "instrument"),
        ({"pattern": "[[Anything]] bury {hatchet}"}, "active passive"),
        ({"pattern": "[[Animal]] bury [[Anything]] {in [[Location]]}"}, "dog"),
        ({"pattern": "[[Human]] bury [[Self]] {in [[Activity]]}"}, "reflexive"),
        ({"pattern": "[[Human]] bury [[Container]]"}, "instrument"),
    ],
)
def test_a_search_finds_just_the_lines_that_fit(corpus, conditions, expected):
    assert found(corpus, **conditions) == expected
    assert {row["found_by"] for row in rows_of("found.tsv")} == {str(Query(**conditions))}


def test_a_search_of_the_entry(corpus):
    write("entries/bury.txt", ENTRY)
    assert found(corpus, pattern=1) == "active passive"
    write("entries/bury.txt", "1. [[Human]] bury {hatchet}")
    uncovered = set(found(corpus, uncovered=True).split())
    assert {"dog", "particle", "reflexive"} <= uncovered and not {"active", "passive"} & uncovered


def test_only_sentences_with_the_word_are_parsed(corpus, monkeypatch):
    parsed = set()
    trees = Parser.trees

    def recorded(parser, texts):
        parsed.update(texts)
        return trees(parser, texts)

    monkeypatch.setattr(Parser, "trees", recorded)
    found(corpus, object="hatchet")
    found(corpus, pattern="[[Anything]] bury {hatchet}")
    assert parsed == {SENTENCES[name] for name in ("active", "passive", "instrument")}


@pytest.mark.parametrize(
    ("conditions", "message"),
    [
        ({"object": "[[Animl]]"}, "Did you mean 'Animal'"),
        ({"object": " "}, "--object is empty"),
        ({"preposition": "garden"}, "does not start with a preposition"),
        ({"pattern": "[[Human]] bury {hatchet"}, "cannot be read"),
        ({"pattern": "[[Human]] dig {hole}"}, "cannot be read"),
        ({"pattern": 7}, "has no pattern 7"),
        ({"pattern": 1, "uncovered": True}, "exclude each other"),
        ({"object": "treasure"}, "for the search `object: treasure`"),
    ],
)
def test_a_bad_search_writes_nothing(corpus, conditions, message):
    write("entries/bury.txt", ENTRY)
    with pytest.raises(CpaError, match=message):
        found(corpus, **conditions)
    assert not Path("found.tsv").exists()


@pytest.fixture
def mixed():
    """A corpus in which every second line has the object that is searched for."""
    sentences = [
        f"They buried the {noun} on day {n}." for n in range(12) for noun in ("hatchet", "box")
    ]
    return [write("mixed.txt", "\n\n".join(sentences))]


def sampled(path):
    return {line.key for line in cpa.read_lines(path) if not line.found_by}


@pytest.mark.parametrize("name", ["s.tsv", "s.csv", "s.xlsx", "s.jsonl"])
@pytest.mark.parametrize("seed", [0, 1])
def test_a_search_does_not_change_what_a_random_draw_picks(mixed, name, seed):
    cpa.concordance("bury", mixed, "plain.tsv", sample=14, seed=seed)
    cpa.concordance("bury", mixed, "first.tsv", sample=4, seed=seed)
    # As an earlier release wrote it, with no column for the mark.
    rows = Path("first.tsv").read_text().replace("\tfound_by", "").replace("\t\n", "\n")
    cpa.convert(write("first.tsv", rows.replace("\t\t", "\t1.10\t", 1)), name)
    before = list(cpa.read_lines(name))

    search = cpa.concordance("bury", mixed, name, add=50, query=Query(object="hatchet"), seed=seed)
    after_search = list(cpa.read_lines(name))
    assert after_search[:4] == before and sampled(name) == {line.key for line in before}
    assert {line.found_by for line in after_search[4:]} == {search.found_by} == {"object: hatchet"}
    assert len([line for line in after_search if "hatchet" in line.text]) == 12

    draw = cpa.concordance("bury", mixed, name, add=10, seed=seed)
    after = list(cpa.read_lines(name))
    assert sampled(name) == sampled("plain.tsv")
    assert after[: len(after_search)] == after_search and after[0].label == "1.10"
    assert draw.unmarked > 0 and len(after) == len(after_search) + 10 - draw.unmarked


def test_unmarking_changes_no_other_byte(mixed):
    cpa.concordance("bury", mixed, "s.csv", query=Query(object="hatchet"))
    before = Path("s.csv").read_bytes().replace(b"found_by", b"Found by")
    write("s.csv", before)
    cpa.concordance("bury", mixed, "s.csv", add=24)
    assert Path("s.csv").read_bytes().startswith(before.replace(b"object: hatchet", b""))
    assert len(sampled("s.csv")) == 24


@pytest.mark.parametrize(("delimiter", "encoding"), [("\t", "utf-16"), (";", "utf-8-sig")])
def test_a_sample_as_a_spreadsheet_saves_it_gains_and_loses_marks(mixed, delimiter, encoding):
    rows = ["My lines", "ID|Label|Left|Node|Right", "a|2|We |buried| him.", ""]
    write("s.csv", "\r\n".join(rows).replace("|", delimiter), encoding)
    cpa.concordance("bury", mixed, "s.csv", add=3, query=Query(object="box"))
    assert [bool(line.found_by) for line in cpa.read_lines("s.csv")] == [False, True, True, True]
    assert cpa.concordance("bury", mixed, "s.csv", add=24).unmarked == 3
    assert len(sampled("s.csv")) == 25 and next(cpa.read_lines("s.csv")).label == "2"
    assert Path("s.csv").read_text(encoding).startswith("My lines\nID")


def test_several_verbs_are_searched_and_grown_alike(mixed):
    cpa.concordance_verbs(["bury", "dig"], mixed, sample=20, query=Query(object="box"))
    assert [line.found_by for line in cpa.read_lines("concordances/bury.tsv")] == [
        "object: box"
    ] * 12
    with pytest.raises(CpaError, match="searches found all these lines"):
        cpa.sketch("bury", **FAST)
    cpa.concordance_verbs(["bury"], mixed, add=24)
    assert len(sampled("concordances/bury.tsv")) == len(rows_of("concordances/bury.tsv")) == 24
    with pytest.raises(CpaError, match="for one verb"):
        cpa.concordance_verbs(["bury", "dig"], mixed, "b", sample=2, query=Query(uncovered=True))


def test_the_cache_and_short_shortlists_change_no_search(mixed, monkeypatch):
    def search(folder):
        for name, sample in (("all", None), ("some", 9)):
            query = Query(object="[[Container]]")
            cpa.concordance("bury", mixed, f"{folder}/{name}.tsv", sample=sample, query=query)
        return users_files(folder)

    first = search("first")
    cpa.sketch("bury", mixed)
    assert search("cached") == first
    monkeypatch.setattr(sampling, "_CANDIDATES_A_LINE", 0)
    monkeypatch.setattr(sampling, "_SPARE_FOR_A_VERB", 2)
    monkeypatch.setattr(sampling, "_LONGEST_GROWN_SHORTLIST", 3)
    assert search("short") == first


def test_a_cluster_gives_the_same_sketch_and_lines(corpus):
    write("entries/bury.txt", ENTRY)
    write("concordances/bury.txt", "\n".join(SENTENCES.values()))
    results = []
    with LocalCluster(
        n_workers=1, threads_per_worker=1, host="127.0.0.1", dashboard_address=None
    ) as cluster:
        for workers in (cpa.Workers(scheduler=cluster.scheduler_address), cpa.Workers(1)):
            query = Query(subject="king|dog", pattern=1)
            cpa.concordance("bury", corpus, "a.tsv", query=query, workers=workers, **FAST)
            sketch = cpa.sketch("bury", corpus, workers=workers, **FAST)
            results.append((json_data(sketch), rows_of("a.tsv")))
    assert results[0] == results[1] and len(results[0][1]) == 1


def test_the_command_passes_its_conditions_on(corpus):
    options = ["--subject", "king", "--object", "hatchet", "-o", "a.tsv", "--json"]
    result = run_cpa("concordance", "bury", *corpus, *options).json
    assert (result["lines"], result["found_by"]) == (1, "subject: king; object: hatchet")
