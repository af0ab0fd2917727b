"""scikit-learn's conventions, by its own checks where they apply. Most of those feed a matrix."""

import numpy as np
import pytest
from sklearn.base import clone
from sklearn.exceptions import NotFittedError
from sklearn.model_selection import cross_val_score
from sklearn.utils import estimator_checks
from sklearn.utils.validation import check_is_fitted

import cpa
from cpa.classifiers.paper import selection
from cpa.features.description import Description

pytestmark = pytest.mark.slow

WITHOUT_DATA = (
    "check_estimator_cloneable",
    "check_estimator_repr",
    "check_valid_tag_types",
    "check_mixin_order",
    "check_no_attributes_set_in_init",
    "check_do_not_raise_errors_in_init_or_set_params",
    "check_parameters_default_constructible",
    "check_get_params_invariance",
    "check_set_params",
)


@pytest.mark.parametrize(
    "name", ["FeatureExtractor", "Describer", "ContextClassifier", "PaperClassifier"]
)
def test_the_checks_that_need_no_matrix(name):
    estimator = getattr(cpa, name)()
    for check in WITHOUT_DATA:
        getattr(estimator_checks, check)(name, estimator)
    assert not estimator.__sklearn_tags__().input_tags.two_d_array


def test_the_selector_passes_every_check_on_binary_data(monkeypatch):
    validate = selection.validate_data

    def binarised(*arguments, **options):
        X, y = validate(*arguments, **options)
        return X > 0.5, y

    monkeypatch.setattr(selection, "validate_data", binarised)
    selector = cpa.GreedySelector(max_steps=2, cv=2, n_jobs=1)
    results = estimator_checks.check_estimator(selector, on_fail=None, on_skip=None)
    assert len(results) > 40
    assert {r["check_name"]: r["exception"] for r in results if r["status"] == "failed"} == {}


def test_it_is_known_what_has_been_fitted():
    check_is_fitted(cpa.Describer())
    check_is_fitted(cpa.FeatureExtractor().fit([]))
    with pytest.raises(NotFittedError):
        cpa.FeatureExtractor().transform([])
    for estimator in (cpa.ContextClassifier(), cpa.PaperClassifier(), cpa.GreedySelector()):
        with pytest.raises(NotFittedError):
            check_is_fitted(estimator)


def test_two_classes_have_one_score_for_each_line():
    X = [Description({"particle: up": 1.0}), Description({"has direct object": 1.0})] * 10
    y = [1, 0] * 10
    classifier = cpa.PaperClassifier("U1").fit(X, y)
    check_is_fitted(classifier)
    assert np.sign(classifier.decision_function(X[:2])).tolist() == [1, -1]
    assert classifier.predict_proba(X).shape == (20, 2)
    assert cross_val_score(clone(classifier), X, y, cv=2, scoring="roc_auc").tolist() == [1, 1]
