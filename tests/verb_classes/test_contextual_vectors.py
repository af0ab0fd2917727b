"""Classifying, clustering and exporting verbs that have contextual vectors."""

import logging
from pathlib import Path

import numpy as np
import pytest
from conftest import run_cpa, write
from invented_verbs import CLASS_OF, write_classes, write_lexicon_with_vectors
from sklearn.datasets import load_svmlight_file

import cpa
from cpa import CpaError, VerbOptions
from cpa.reports.plots import _spread
from cpa.verb_classes.no_class import OutsiderTest, fit_discounts

pytestmark = pytest.mark.slow

OPTIONS = VerbOptions("classes.csv")


@pytest.fixture(autouse=True)
def lexicons(folder):
    write_lexicon_with_vectors()


def proposed(ranking):
    return {ranked.label: ranked.share_of_uses for ranked in ranking.classes if ranked.proposed}


def test_vectors_are_the_default_only_where_the_lexicon_has_them():
    evaluation = cpa.evaluate_verbs("vectors.json", OPTIONS)
    assert (evaluation.features, evaluation.accuracy) == ("vectors", 1)
    assert {CLASS_OF[verb] for verb in evaluation.nearest["sayb"]} == {"say"}
    assert cpa.cluster_verbs("lexicon.json", OPTIONS, runs=1).features == "full"
    with pytest.raises(CpaError, match="--vectors"):
        cpa.evaluate_verbs("lexicon.json", VerbOptions("classes.csv", features="vectors"))


def test_a_verb_gets_one_class_or_two_or_none(caplog):
    verbs = ["stow", "divided", "alien", "blank"]
    stow, divided, alien, _ = cpa.classify_verbs("vectors.json", verbs, OPTIONS).verbs
    assert proposed(stow) == {"put": None}
    assert stow.classes[0].frames[0] == "49 NP-PP into"
    assert proposed(divided) == pytest.approx({"put": 2 / 3, "say": 1 / 3})
    assert not alien.has_class
    assert alien.none_probability > 0.5 > stow.none_probability
    assert sum(
        each.probability for each in alien.classes
    ) + alien.none_probability == pytest.approx(1)
    assert "No vector, so described by frames and arguments alone: blank" in caplog.text
    printed = run_cpa("verbs", "classify", "vectors.json", "alien", "--classes", "classes.csv").out
    assert "none of" in printed


def test_the_likeliest_class_is_proposed_even_where_the_answer_is_none():
    for lexicon in ("vectors.json", "lexicon.json"):
        for ranking in cpa.classify_verbs(lexicon, options=OPTIONS).verbs:
            assert ranking.classes[0].proposed


def test_a_verb_with_no_vector_is_classified_as_if_the_lexicon_had_none():
    blank, stow = cpa.classify_verbs("vectors.json", ["blank", "stow"], OPTIONS).verbs
    by_frames = VerbOptions("classes.csv", features="full")
    assert [blank] == cpa.classify_verbs("vectors.json", ["blank"], by_frames).verbs
    assert (blank.has_class, blank.classes[0].label, stow.verb) == (True, "put", "stow")


def test_semi_learns_from_vectors():
    options = VerbOptions("classes.csv", learner="semi")
    stow, divided = cpa.classify_verbs("vectors.json", ["stow", "divided"], options).verbs
    assert proposed(stow) == {"put": None}
    assert proposed(divided) == pytest.approx({"put": 2 / 3, "say": 1 / 3})
    assert cpa.evaluate_verbs("vectors.json", options).accuracy == 1


def test_a_verb_among_unlisted_verbs_needs_a_better_fit():
    random = np.random.default_rng(0)
    means = random.normal(size=(25, 200))
    # Five classes are listed, and twenty are not. The last two verbs have one kind each.
    classes = [*np.repeat(np.arange(25), 8), 0, 24]
    values = means[classes] + random.normal(size=(len(classes), 200))
    verbs = [f"verb {number}" for number in range(len(classes))]
    *_, member, outsider = fit_discounts(values, verbs, 40, 200)
    assert outsider > 2 * member > 0
    # It makes little difference whether a verb is in the pool, since it is not its own neighbour.
    assert fit_discounts(values, verbs, 40, 202)[-2:] == pytest.approx([member, outsider], abs=0.01)
    assert not fit_discounts(values, verbs, 40, 60).any()


def test_none_does_not_depend_on_the_other_verbs_asked_or_on_a_verbs_own_listing():
    together = cpa.classify_verbs("vectors.json", ["alien", "divided"], OPTIONS).verbs[0]
    alone = cpa.classify_verbs("vectors.json", ["alien"], OPTIONS).verbs[0]
    # The vectors have single precision, which rounds differently in a batch of another size.
    assert alone.none_probability == pytest.approx(together.none_probability, abs=1e-4)
    listed = VerbOptions(write_classes("more.csv", CLASS_OF | {"alien": "put"}))
    assert not cpa.classify_verbs("vectors.json", ["alien"], listed).verbs[0].has_class


@pytest.mark.parametrize("noise", [1.5, 2.5])
def test_few_new_members_are_refused_even_where_classes_overlap(noise):
    random = np.random.default_rng(0)
    means = random.normal(size=(12, 50))
    labels = np.repeat(np.arange(12), 40)
    train, members = means[labels] + noise * random.normal(size=(2, len(labels), 50))
    outsiders = np.hypot(1, noise) * random.normal(size=(200, 50))
    test = OutsiderTest(train, labels, np.zeros(len(train)))
    members_refused = np.mean(test.probabilities(members, np.zeros(len(members))) > test.threshold)
    assert members_refused < 0.12
    outsiders_refused = test.probabilities(outsiders, np.zeros(len(outsiders))) > test.threshold
    assert np.mean(outsiders_refused) > 2 * members_refused


def test_svmlight_is_sparse_and_other_formats_are_centred():
    cpa.export_verbs("lexicon.json", "verbs.svmlight")
    sparse, _ = load_svmlight_file("verbs.svmlight")
    dense = cpa.export_verbs("lexicon.json", "verbs.npz")
    assert sparse.shape == dense.values.shape
    assert sparse.min() == 0 > dense.values.min()
    column = list(dense.names).index("object word box")
    assert sparse[list(dense.ids).index("sayb"), column] == 0
    assert sparse[list(dense.ids).index("putb"), column] > 0


def test_an_export_finds_classes_under_either_spelling_and_counts_the_rest(caplog):
    lexicon = write("valex.csv", "verb,frame,freqcnt\nrealize,24,3\nstir,22,1\n")
    classes = write_classes("british.csv", {"realise": "know"})
    with caplog.at_level(logging.INFO, "cpa"):
        matrix = cpa.export_verbs(lexicon, options=VerbOptions(classes))
    assert matrix.labels == ["know", ""]
    assert "1 of the 2 verbs have no class" in caplog.text


def test_clustering_needs_a_run():
    with pytest.raises(CpaError, match="1 or more runs"):
        cpa.cluster_verbs("vectors.json", OPTIONS, runs=0)


def test_the_page_has_maps_and_nearest_verbs_and_labels_stay_text():
    classes = write_classes("tags.csv", {verb: f"<b>{label}" for verb, label in CLASS_OF.items()})
    run_cpa("verbs", "evaluate", "vectors.json", "--classes", classes, "--html", "page.html")
    page = Path("page.html").read_text(encoding="utf-8")
    assert page.count(">&lt;b&gt;say</text>") >= 2
    assert ">removea</text>" in page
    assert "Nearest verbs" in page
    assert "<b>" not in page


def test_no_two_words_of_a_map_share_a_place():
    places = _spread(np.full((30, 2), 0.5), np.array([0.1, 0.1]))
    assert len(np.unique(places, axis=0)) == 30
