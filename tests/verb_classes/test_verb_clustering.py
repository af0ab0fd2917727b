"""`cpa verbs cluster`."""

from pathlib import Path

import pytest
from conftest import run_cpa, write
from invented_verbs import write_lexicon_and_classes

import cpa
from cpa.verb_classes.clustering import unique_purity


@pytest.mark.slow
@pytest.mark.parametrize("method", ["spectral", "pairwise"])
def test_clear_classes_are_found_and_mapped(method):
    write_lexicon_and_classes()
    options = ["--classes", "classes.csv", "--method", method, "--runs", 3, "--html", "map.html"]
    clustering = run_cpa("verbs", "cluster", "lexicon.json", *options, "--json").json
    assert clustering["unique_purity"] == 1
    assert ">removea</text>" in Path("map.html").read_text()


@pytest.mark.slow
def test_a_class_of_rare_verbs_gets_no_cluster():
    write_lexicon_and_classes()
    write("three.csv", "verb,class\nputb putc putd,put\nsaya sayb sayc,say\nrare puta,rare\n")
    options = cpa.VerbOptions("three.csv", min_uses=100)
    clustering = cpa.cluster_verbs("lexicon.json", options, runs=1)
    assert (len(clustering.clusters), clustering.unique_purity) == (2, 1)


def test_unique_purity_counts_a_class_in_one_cluster_only():
    assert unique_purity([0, 0, 0, 1, 1, 2], list("aaaaab")) == pytest.approx(4 / 6)
