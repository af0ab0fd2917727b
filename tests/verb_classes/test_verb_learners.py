"""Learners and their tuning, on random vectors."""

import numpy as np
import pytest

from cpa.verb_classes.distances import jensen_shannon, kullback_leibler
from cpa.verb_classes.learners import LEARNERS, VerbLearner
from cpa.verb_classes.methods import VerbClassifier, choose_method
from cpa.verb_classes.vectors import VerbVectors


def classifier_for(values, labels, learner):
    vectors = VerbVectors(verbs=[], names=[], values=values, feature_set="full")
    return VerbClassifier(choose_method(learner), vectors, labels, pool_size=len(values))


def tune_and_apply(classifier, train, test):
    return classifier.probabilities(classifier.tune(train), train, test)


def test_unlisted_verbs_help_where_few_are_known():
    labels = np.arange(400) % 4
    values = np.random.default_rng(0).normal(size=(400, 300)) + 3.5 * np.eye(300)[labels]
    train, test = np.arange(8), np.arange(8, 100)
    accuracy = {}
    for learner in ("ridge", "semi"):
        probabilities = tune_and_apply(classifier_for(values, labels[:100], learner), train, test)
        accuracy[learner] = (probabilities.argmax(axis=1) == labels[test]).mean()
    assert accuracy["semi"] > accuracy["ridge"] + 0.1


@pytest.mark.slow
def test_the_training_verbs_weigh_the_learners():
    corners = np.array([[1, 1], [1, -1], [-1, -1], [-1, 1]])  # no straight line parts the classes
    values = corners[np.arange(40) % 4] + np.random.default_rng(0).normal(size=(40, 2)) / 10
    learners = classifier_for(values, np.arange(40) % 2, "auto").tune(np.arange(40))
    weights = {learner.name: learner.weight for learner in learners}
    assert weights["svm"] > 0.9


@pytest.mark.slow
@pytest.mark.parametrize("learner", ["maxent", "ridge", "semi"])
def test_a_class_gains_nothing_by_being_small(learner):
    """Or leave-one-out would give the answer away: the left-out verb's class is the smallest."""
    labels = np.arange(600) % 10
    noise = np.random.default_rng(0).normal(size=(600, 2000))
    values = (noise + 7 * np.eye(2000)[labels]) / 2000**0.5
    train, test = np.arange(1, 60), np.arange(60, 600)  # class 0 is one verb short
    guesses = tune_and_apply(classifier_for(values, labels, learner), train, test).argmax(axis=1)
    assert (guesses == labels[test]).mean() > 0.5
    assert (guesses == 0).mean() < 0.14


@pytest.mark.slow
def test_a_test_verbs_class_plays_no_part():
    values = np.random.default_rng(0).normal(size=(30, 40))
    train, test = np.arange(21), np.arange(21, 30)

    def probabilities_if_test_verbs_have(label):
        labels = np.arange(30) % 3
        labels[test] = label
        return tune_and_apply(classifier_for(values, labels, "auto"), train, test)

    assert probabilities_if_test_verbs_have(0) == pytest.approx(probabilities_if_test_verbs_have(2))


@pytest.mark.slow
def test_the_compiled_grid_agrees_with_refitting():
    labels = np.arange(160) % 4
    values = np.random.default_rng(0).normal(size=(160, 6)) * 0.3 + np.eye(6)[labels] * 0.5
    halves = (values[:80], labels[:80], values[80:], labels[80:])
    compiled = LEARNERS["svm"].count_correct(*halves)
    refitted = VerbLearner.count_correct(LEARNERS["svm"], *halves)
    assert np.abs(compiled - refitted).mean() < 2


def test_divergences():
    p, q = np.array([[0.5, 0.5]]), np.array([[0.25, 0.75]])
    assert kullback_leibler(p, q)[0, 0] == pytest.approx(0.1438, abs=1e-3)
    assert jensen_shannon(p, q)[0, 0] == pytest.approx(0.0338, abs=1e-3)
