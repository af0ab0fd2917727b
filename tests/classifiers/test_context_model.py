from dataclasses import replace

import numpy as np
import pytest
from conftest import EXAMPLE_ENTRY, SMALL_ENCODER, example_lines
from scipy import sparse

import cpa
from cpa.classifiers.context.cross_validation import CrossValidatingClassifier, fold_classifier
from cpa.classifiers.context.solving import SolvedKernel, training_likeness
from cpa.classifiers.evaluation import Examples, cross_validate
from cpa.features.description import Description


def test_the_context_solver_gives_what_refitting_would(monkeypatch):
    monkeypatch.setattr("cpa.classifiers.context.solving._LINES_AT_ONCE", 32)
    random = np.random.default_rng(0)
    named = (random.random((80, 40)) < np.linspace(0, 0.2, 40)).astype(np.float32)
    vectors = random.normal(size=(80, 100)).astype(np.float32) / 10
    few = vectors[:, ::-1] * (random.random((80, 1)) < 0.5)  # as when half have no object
    blocks = [sparse.csr_array(named), vectors, few, np.zeros_like(few)]
    upper = training_likeness(blocks, np.float32([0.3, 0.7, 0.2, 0.1]), 80)
    whole = 0.3 * named @ named.T + 0.7 * vectors @ vectors.T + 0.2 * few @ few.T
    assert np.triu(upper) == pytest.approx(np.triu(whole), abs=1e-5)

    targets = random.normal(size=(80, 3))
    sentences = np.arange(80)
    sentences[3] = 1  # so sentence 0 has one line, and sentence 1 has two
    errors = SolvedKernel(upper.copy(), targets, sentences).errors
    last_errors = SolvedKernel(upper, targets, sentences[-20:]).errors
    assert last_errors == pytest.approx(errors[-20:], abs=1e-4)

    with_ridge = whole + 0.05 * np.eye(80)
    for sentence in (0, 1):
        left_out = sentences == sentence
        rest = ~left_out
        duals = np.linalg.solve(with_ridge[rest][:, rest], targets[rest])
        predicted = whole[left_out][:, rest] @ duals
        assert errors[left_out] == pytest.approx(targets[left_out] - predicted, abs=0.01)


@pytest.mark.parametrize("first_other", [0, 50])
def test_one_inversion_gives_what_solving_without_a_fold_would(first_other):
    random = np.random.default_rng(0)
    vectors = random.normal(size=(80, 100)).astype(np.float32) / 10
    kernel = vectors @ vectors.T
    targets = random.normal(size=(80, 3))
    sentences = np.append(random.integers(40, size=50), random.integers(40, 60, size=30))
    fold = np.flatnonzero(sentences % 4 == 0)
    rest = np.flatnonzero(sentences % 4 != 0)
    without = SolvedKernel(kernel[np.ix_(rest, rest)], targets[rest], sentences[rest])
    predicted = kernel[np.ix_(fold, rest)] @ without.duals

    is_asked_for = rest >= first_other
    svm = SolvedKernel(kernel, targets, sentences)
    fold_errors, other_errors = svm.errors_without(fold, rest[is_asked_for])
    assert other_errors == pytest.approx(without.errors[is_asked_for], abs=1e-3)
    assert fold_errors == pytest.approx(targets[fold] - predicted, abs=1e-3)


def made_up_examples(count):
    """Lines of three classes, which their words and vectors hint at. Some share a sentence."""
    random = np.random.default_rng(count)
    classes = random.integers(3, size=count)
    descriptions = [
        Description(
            paper={f"feature {random.integers(5)}": 1.0},
            words={f"word {number + random.integers(2)}": 1.0},
            pattern_probabilities=dict(zip("012", random.dirichlet([1, 1, 1]), strict=True)),
            vectors=random.normal(size=(4, 16)) + np.eye(4, 16)[number],
        )
        for number in classes
    ]
    sentences = random.integers(2 * count, size=count)
    return Examples(descriptions, list(map(str, classes)), list(map(str, sentences)))


@pytest.fixture
def few_tuning_lines(monkeypatch):
    """So that, of 270 lines, the last six folds share one kernel, and the first three another."""
    monkeypatch.setattr("cpa.classifiers.context.cross_validation.MOST_TUNING_LINES", 75)


@pytest.mark.slow
@pytest.mark.parametrize("tuning_lines", [75, 135])  # groups of 3 and 6 folds, or of 1, 4 and 4
@pytest.mark.parametrize("fold", [0, 2, 3, 8])
def test_no_label_of_a_fold_bears_on_its_scores(monkeypatch, tuning_lines, fold):
    monkeypatch.setattr("cpa.classifiers.context.cross_validation.MOST_TUNING_LINES", tuning_lines)
    monkeypatch.setattr("cpa.classifiers.context.cross_validation._FOLD_CALIBRATION_LINES", 200)
    examples = made_up_examples(270)
    folds = examples.folds(seed=0)
    monkeypatch.setattr(Examples, "folds", lambda self, seed: folds)
    in_fold = folds == fold

    def held_out(labels):
        # The fold's sentences are among the unscored lines too, with their labels.
        relabelled = replace(examples, labels=labels)
        unscored = relabelled.take(np.flatnonzero(in_fold))
        return CrossValidatingClassifier().fit_and_cross_validate(
            replace(relabelled, unscored=unscored)
        )

    before = held_out(examples.labels)
    after = held_out(np.where(in_fold, "x", examples.labels).tolist())
    assert after.classes.tolist() == ["0", "1", "2", "x"]
    assert after.scores[in_fold, :3] == pytest.approx(before.scores[in_fold], abs=1e-3)
    assert "x" not in np.array(after.predicted)[in_fold]
    assert after.scores[~in_fold, :3] != pytest.approx(before.scores[~in_fold], abs=0.1)


@pytest.mark.slow
def test_folds_that_share_a_kernel_score_much_as_their_own_classifiers_would(few_tuning_lines):
    examples = made_up_examples(270)
    classifier = CrossValidatingClassifier(tune=False)
    shared = classifier.fit_and_cross_validate(examples)
    apart = cross_validate(examples, lambda: cpa.ContextClassifier(tune=False))
    gaps = np.abs(shared.probabilities() - apart.probabilities())
    assert gaps[shared.folds < 3].mean() < 0.01
    assert gaps[shared.folds >= 4].mean() < 0.01

    fitted = examples.fit(cpa.ContextClassifier(tune=False))
    assert classifier.duals_ == pytest.approx(fitted.duals_, abs=1e-3)
    assert classifier.mix_ == pytest.approx(fitted.mix_, abs=1e-2)


@pytest.mark.slow
def test_a_fold_is_calibrated_with_copies_of_a_sentence_left_out_together(monkeypatch):
    monkeypatch.setattr("cpa.classifiers.context.cross_validation.MOST_TUNING_LINES", 40)
    single = made_up_examples(200)
    random_labels = np.random.default_rng(0).permutation(single.labels).tolist()
    single = replace(single, labels=random_labels, sentences=list(map(str, range(200))))
    # This is half of a fold, and so has one copy of each of its sentences.
    monkeypatch.setattr("cpa.classifiers.context.cross_validation._FOLD_CALIBRATION_LINES", 22)
    held_out = CrossValidatingClassifier(tune=False).fit_and_cross_validate(single.joined(single))
    confidence = held_out.probabilities().max(axis=1)
    assert confidence[held_out.folds > 0].mean() < 0.5  # with a copy left in, it is 0.8


def test_with_few_lines_every_fold_has_a_classifier_of_its_own():
    examples = made_up_examples(80)
    held_out = CrossValidatingClassifier().fit_and_cross_validate(examples)
    assert (held_out.scores == cross_validate(examples, lambda: fold_classifier(0)).scores).all()


@pytest.mark.slow
def test_fitting_and_describing_at_once_gives_the_same_descriptions():
    clauses = cpa.Parser().clauses(example_lines(60))
    describer = cpa.Describer(cpa.read_entry(EXAMPLE_ENTRY), encoder=cpa.Encoder())
    together = describer.fit_and_describe(clauses[:40], clauses[20:])
    apart = describer.fit(clauses[:40]).transform(clauses[20:])
    for one, other in zip(together, apart, strict=True):
        assert (one.paper, one.words, one.types) == (other.paper, other.words, other.types)
        assert one.pattern_probabilities == pytest.approx(other.pattern_probabilities, abs=1e-5)


@pytest.mark.slow
def test_calibrating_on_a_sample_changes_little():
    lines = example_lines()
    X = cpa.Describer(encoder=cpa.Encoder(SMALL_ENCODER)).transform(cpa.Parser().clauses(lines))
    y = [line.label for line in lines]
    whole = cpa.ContextClassifier(tune=False).fit(X[30:], y[30:])
    sampled = cpa.ContextClassifier(tune=False, calibration_lines=150).fit(X[30:], y[30:])
    assert whole.predict(X).tolist() == sampled.predict(X).tolist()
    assert sampled.mix_ == pytest.approx(whole.mix_, rel=0.15)
    assert sampled.mix_[0] != whole.mix_[0]
