import csv

import numpy as np
import pytest
from conftest import clause_of, entry_of, example_lines, write_example_lines
from scipy.io import arff
from sklearn.datasets import load_svmlight_file
from sklearn.pipeline import make_pipeline
from sklearn.svm import SVC

import cpa
from cpa.features.morphosyntactic import FIXED
from cpa.features.tailored import KINDS


def test_the_papers_features_of_one_sentence():
    assert len(set(FIXED)) == 79
    found = cpa.FeatureExtractor().features(
        clause_of("Nurses would not <pour> away the milk into a bucket.")
    )
    assert {
        "verb: modality 1", "verb: negated", "verb: tag VB", "word -3: nominal", "word -2: modal",
        "word +1: adverbial", "has nominal subject", "has plural subject", "has direct object",
        "particle: away", "preposition: into", "subject is human", "object is food",
        "prepositional object is container",
    } <= found  # fmt: skip
    assert not {"verb: passive", "has plural object", "object is human"} & found


def test_a_lexicalised_feature_needs_five_occurrences():
    clauses = [clause_of("She <gave> up.")] * 5 + [clause_of("She <gave> it away.")] * 4
    names = cpa.FeatureExtractor().fit(clauses).names_
    assert "particle: up" in names
    assert "particle: away" not in names


def test_all_six_tailored_kinds_are_traceable_to_their_patterns():
    entry = entry_of(
        "shout",
        "[no object] [Human] shout [{at} Human]",
        "[Human] shout [{abuse | insult}] ({at} Human)",
        "[Human] shout [THAT-CL] ({out})",
        "shouting *",
    )
    extractor = cpa.FeatureExtractor(entry)
    assert {feature.kind for feature in extractor.tailored} == set(KINDS)
    assert {f.name: f.patterns for f in extractor.tailored}["entry preposition: at"] == ("1", "2")
    found = {
        n
        for n in extractor.features(clause_of("He <shouted> insults at the driver."))
        if n.startswith("entry")
    }
    assert found == {"entry preposition: at", "entry lexical set: object {abuse|insult}"}


def read_back(path):
    if path.endswith(".npz"):
        return np.load(path)["X"]
    if path.endswith(".svmlight"):
        return load_svmlight_file(path, zero_based=False)[0].toarray()
    if path.endswith(".arff"):
        return np.array([row[1:-1] for row in arff.loadarff(path)[0].tolist()])
    with open(path, encoding="utf-8-sig", newline="") as file:
        rows = list(csv.reader(file, delimiter="," if path.endswith(".csv") else "\t"))
    return np.array([row[2:] for row in rows[1:]], dtype=float)


@pytest.mark.parametrize("suffix", ["csv", "tsv", "svmlight", "arff", "npz"])
def test_other_tools_read_the_matrix_with_its_unlabelled_lines(suffix):
    lines = write_example_lines("lines.tsv", 0, 30, lambda line: line.label * (line.id != "2"))
    for _ in range(2):  # a matrix may be written over
        matrix = cpa.extract("throw", f"f.{suffix}", cpa.Inputs(lines=lines))
    assert (len(matrix.ids), matrix.labels[1]) == (30, "")
    assert matrix.values.any()
    assert (read_back(f"f.{suffix}") == matrix.values).all()


def test_the_estimators_drop_into_a_pipeline():
    lines = example_lines()
    clauses, labels = cpa.Parser().clauses(lines), [line.label.partition(".")[0] for line in lines]
    pipeline = make_pipeline(
        cpa.FeatureExtractor(), cpa.GreedySelector(max_steps=20), SVC(kernel="linear")
    )
    assert pipeline.fit(clauses[:250], labels[:250]).score(clauses[250:], labels[250:]) > 0.5
    assert "particle: up" in pipeline[:-1].get_feature_names_out()
