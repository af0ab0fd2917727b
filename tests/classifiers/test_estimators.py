import numpy as np
import pytest
from conftest import SMALL_ENCODER, example_lines
from sklearn.base import clone, is_classifier
from sklearn.exceptions import NotFittedError
from sklearn.model_selection import cross_val_predict, cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.svm import SVC

import cpa
from cpa.features.description import Description

pytestmark = pytest.mark.slow

CLASSIFIERS = [cpa.ContextClassifier(), cpa.PaperClassifier("U2")]


def label_by_syntax(clause):
    """One of three labels whose order as text is not their order as numbers."""
    if clause.particles:
        return "10"
    return "2" if clause.prepositionals else "1"


@pytest.fixture(scope="module")
def labelled():
    """The descriptions and labels of 90 lines."""
    clauses = cpa.Parser().clauses(example_lines(90))
    descriptions = cpa.Describer(encoder=cpa.Encoder(SMALL_ENCODER)).transform(clauses)
    return descriptions, [label_by_syntax(clause) for clause in clauses]


def test_the_estimators_drop_into_a_pipeline():
    lines = example_lines()
    clauses = cpa.Parser().clauses(lines)
    labels = [line.label.partition(".")[0] for line in lines]
    pipeline = make_pipeline(
        cpa.FeatureExtractor(), cpa.GreedySelector(max_steps=20), SVC(kernel="linear")
    )
    pipeline.fit(clauses[:250], labels[:250])
    assert pipeline.score(clauses[250:], labels[250:]) > 0.5
    assert "particle: up" in pipeline[:-1].get_feature_names_out()


@pytest.mark.parametrize("classifier", CLASSIFIERS)
def test_probabilities_are_in_the_order_that_scikit_learn_expects(labelled, classifier):
    X, y = labelled
    assert is_classifier(classifier)
    assert cross_val_score(classifier, X, y, cv=3, scoring="roc_auc_ovr").mean() > 0.8
    probabilities = cross_val_predict(classifier, X, y, cv=3, method="predict_proba")
    predicted = cross_val_predict(classifier, X, y, cv=3)
    assert np.unique(y)[probabilities.argmax(axis=1)].tolist() == predicted.tolist()


@pytest.mark.parametrize("classifier", CLASSIFIERS)
def test_mistakes_in_calls_are_named(labelled, classifier):
    X, y = labelled
    classifier = clone(classifier)
    with pytest.raises(NotFittedError):
        classifier.predict(X)
    with pytest.raises(cpa.CpaError, match="90 descriptions and 10 labels"):
        classifier.fit(X, y[:10])
    with pytest.raises(cpa.CpaError, match="Describer"):
        classifier.fit(cpa.Parser().clauses(example_lines(2)), y[:2])
    assert classifier.fit(X, y).predict([]).size == 0


@pytest.mark.parametrize("classifier", CLASSIFIERS)
@pytest.mark.parametrize("missing", ["", None, np.nan])
def test_an_unlabelled_line_is_no_class(classifier, missing):
    X = [Description({"particle: up": 1.0})] * 3
    with pytest.raises(cpa.CpaError, match="1 of the 3 labels are missing"):
        classifier.fit(X, ["1", missing, "2"])


def test_mistakes_in_setting_up_are_named():
    clauses = cpa.Parser().clauses(example_lines(4))
    entry = cpa.show("throw")
    labels = ["1", "2", "1", "2"]
    with pytest.raises(cpa.CpaError, match="encoder="):
        cpa.Describer(entry, cpa.Encoder()).fit(clauses)

    without_vectors = cpa.Describer().transform(clauses)
    with pytest.raises(cpa.CpaError, match="no vectors"):
        cpa.ContextClassifier().fit(without_vectors, labels)
    with pytest.raises(cpa.CpaError, match="no model 'Z9'"):
        cpa.PaperClassifier("Z9").fit(without_vectors, labels)

    with_entry = cpa.Describer(entry, encoder=cpa.Encoder(SMALL_ENCODER)).transform(clauses)
    with pytest.raises(cpa.CpaError, match="pattern numbers, as text"):
        cpa.ContextClassifier().fit(with_entry, [0, 1, 0, 1])
