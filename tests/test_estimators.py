import numpy as np
import pytest
from conftest import SMALL_ENCODER, example_lines
from sklearn.base import clone, is_classifier
from sklearn.exceptions import NotFittedError
from sklearn.model_selection import cross_val_predict, cross_val_score

import cpa

CLASSIFIERS = [cpa.ContextClassifier(), cpa.PaperClassifier("U2")]


@pytest.fixture(scope="module")
def described():
    """Lines with three labels whose order as text is not their order as numbers."""
    clauses = cpa.Parser().clauses(example_lines()[:90])
    labels = ["10" if c.particles else "2" if c.prepositionals else "1" for c in clauses]
    return cpa.Describer(encoder=cpa.Encoder(SMALL_ENCODER)).transform(clauses), labels


@pytest.mark.parametrize("classifier", CLASSIFIERS)
def test_probabilities_are_in_the_order_that_scikit_learn_expects(described, classifier):
    X, y = described
    assert is_classifier(classifier)
    assert cross_val_score(classifier, X, y, cv=3, scoring="roc_auc_ovr").mean() > 0.8
    chances = cross_val_predict(classifier, X, y, cv=3, method="predict_proba")
    guesses = cross_val_predict(classifier, X, y, cv=3)
    assert np.unique(y)[chances.argmax(axis=1)].tolist() == guesses.tolist()


@pytest.mark.parametrize("classifier", CLASSIFIERS)
def test_slips_are_named(described, classifier):
    (X, y), classifier = described, clone(classifier)
    with pytest.raises(NotFittedError):
        classifier.predict(X)
    with pytest.raises(cpa.CpaError, match="90 descriptions and 10 labels"):
        classifier.fit(X, y[:10])
    with pytest.raises(cpa.CpaError, match="Describer"):
        classifier.fit(cpa.Parser().clauses(example_lines()[:2]), y[:2])
    assert classifier.fit(X, y).predict([]).size == 0


def test_slips_in_setting_up_are_named():
    clauses, entry = cpa.Parser().clauses(example_lines()[:4]), cpa.show("throw")
    plain = cpa.Describer().transform(clauses)
    with pytest.raises(cpa.CpaError, match="encoder="):
        cpa.Describer(entry, cpa.Encoder())
    with pytest.raises(cpa.CpaError, match="no vectors"):
        cpa.ContextClassifier().fit(plain, [*"1212"])
    with pytest.raises(cpa.CpaError, match="no model 'Z9'"):
        cpa.PaperClassifier("Z9").fit(plain, [*"1212"])
    full = cpa.Describer(entry, encoder=cpa.Encoder(SMALL_ENCODER)).transform(clauses)
    with pytest.raises(cpa.CpaError, match="pattern numbers, as text"):
        cpa.ContextClassifier().fit(full, [0, 1, 0, 1])
