"""Training one verb's model: cross-validating it, fitting it to all the lines, and scoring it."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import partial
from importlib import metadata
from typing import Any

import numpy as np

from cpa.classifiers import metrics
from cpa.classifiers.classifier import Classifier
from cpa.classifiers.context.cross_validation import CrossValidatingClassifier, fold_classifier
from cpa.classifiers.evaluation import Examples, HeldOutScores, cross_validate, learning_curve
from cpa.classifiers.model import CONTEXT_MODEL, Model
from cpa.classifiers.options import TrainingOptions
from cpa.classifiers.paper.classifier import SelectingClassifier
from cpa.classifiers.paper.sets import SearchSettings
from cpa.classifiers.paper.steps import TraceStep
from cpa.classifiers.training_data import TrainingData
from cpa.corpus.lines import Line
from cpa.semantics.lexicon import SemanticLexicon
from cpa.senses.entry_vectors import entry_vectors
from cpa.support.deferred import Deferred
from cpa.syntax.parser import Parser


@dataclass(frozen=True, slots=True)
class TrainingResult:
    """A trained model, and how well it does on lines that it has not seen.

    `cpa.train` returns it. The scores are from the test file if there is one, and otherwise from
    nested cross-validation.

    Attributes:
        verb: The verb.
        model: The kind of model: `context`, `U1`, `U2`, `T1`, `T2` or `T3`.
        learner: The learner, as in `TrainingOptions`.
        lines: How many labelled lines it was trained on.
        found_by_search: How many of those a search found, and were left out of the scores.
        model_labelled: How many more lines it learnt from a language model's answers. No score is
            from those.
        scored_on: `test file` or `nested cross-validation`.
        scored_lines: How many lines the scores are from.
        scored_sentences: How many different sentences those lines have.
        baseline: The accuracy of always predicting the commonest training label.
        accuracy: The share of the scored lines that were predicted rightly.
        interval: The 95% interval of the accuracy. Copies of a sentence do not narrow it.
        macro_f1: The mean F1 of the classes.
        cv_accuracy: The accuracy in nested cross-validation, whether or not there is a test file.
        test_accuracy: The accuracy on the test file, or None if there is none.
        selection_accuracy: The accuracy as the paper measures it, on the folds that chose the
            features, which is optimistic. It is None for the context model.
        calibration_error: The mean gap between confidence and accuracy.
        acceptance: The confidence above which cross-validated predictions are 95% right.
        patterns: The scores of each class.
        confusions: The mistakes, with the commonest first.
        features: How many features the model has.
        parameters: The settings that tuning chose, by name.
        trace: The steps by which one of the paper's models selected its features.
        curve: Pairs of a number of training lines and their accuracy, if they were asked for.
        saved: The path of the model's file, or None if it was not saved.
        deferred_model: What `trained` comes from. It is left out of `--json`.
    """

    verb: str
    model: str
    learner: str
    lines: int
    found_by_search: int
    model_labelled: int
    scored_on: str
    scored_lines: int
    scored_sentences: int
    baseline: float
    accuracy: float
    interval: tuple[float, float]
    macro_f1: float
    cv_accuracy: float
    test_accuracy: float | None
    selection_accuracy: float | None
    calibration_error: float
    acceptance: metrics.Acceptance
    patterns: list[metrics.ClassScore]
    confusions: list[metrics.Confusion]
    features: int
    parameters: dict[str, float]
    trace: list[TraceStep]
    curve: list[tuple[int, float]]
    saved: str | None
    deferred_model: Deferred[Model] | None = field(repr=False, compare=False)

    @property
    def trained(self) -> Model:
        """The model itself. After `cpa.train_workspace`, it is read from its file on first use."""
        assert self.deferred_model, "only a stored result has none"
        return self.deferred_model.get()


@dataclass(frozen=True, slots=True)
class _UnseenPredictions:
    """The predictions for some lines, each from a classifier that was trained without its line."""

    truth: list[str]
    predicted: list[str]
    confidence: np.ndarray

    @property
    def right(self) -> np.ndarray:
        """Whether each prediction is the true class."""
        return np.array(self.truth) == np.array(self.predicted)


def train_model(
    data: TrainingData, search: SearchSettings, test: Examples | None, with_curve: bool
) -> TrainingResult:
    """Cross-validate a model, fit it to all the lines, and score it. Nothing is saved."""
    options = data.options
    examples = data.examples
    new_fold_classifier = partial(_new_fold_classifier, options, search)
    classifier: Classifier
    if options.model == CONTEXT_MODEL:
        classifier = CrossValidatingClassifier(random_state=options.seed)
        held_out = classifier.fit_and_cross_validate(examples)
    else:
        held_out = cross_validate(examples, new_fold_classifier, options.seed)
        classifier = examples.fit(new_fold_classifier())

    selection_accuracy = None
    trace = []
    if isinstance(classifier, SelectingClassifier):
        selection_accuracy = classifier.selection_accuracy_
        trace = classifier.trace_
        # The context model calibrates itself, but the paper's models need the held-out scores.
        classifier.temperature_ = held_out.temperature()
        classifier.doubt_ = held_out.doubt

    cross_validated = _cross_validated(held_out, calibrate=options.model != CONTEXT_MODEL)
    cv_accuracy = float(held_out.right.mean())
    scored = _tested(classifier, test) if test else cross_validated
    scored_sentences = test.sentences if test else examples.sentences
    scores = metrics.score(scored.truth, scored.predicted, scored_sentences)

    curve = []
    if with_curve:
        curve = learning_curve(examples, new_fold_classifier, options.seed)
        curve.append((_mean_training_size(held_out), cv_accuracy))

    return TrainingResult(
        verb=data.verb,
        model=options.model,
        learner=options.learner,
        lines=len(data.lines) + len(data.found),
        found_by_search=len(data.found),
        model_labelled=len(data.answered),
        scored_on="test file" if test else "nested cross-validation",
        scored_lines=len(scored.truth),
        scored_sentences=len(set(scored_sentences)),
        baseline=scored.truth.count(examples.commonest) / len(scored.truth),
        accuracy=scores.accuracy,
        interval=scores.interval,
        macro_f1=scores.macro_f1,
        cv_accuracy=cv_accuracy,
        test_accuracy=scores.accuracy if test else None,
        selection_accuracy=selection_accuracy,
        calibration_error=metrics.calibration_error(scored.confidence, scored.right),
        acceptance=metrics.acceptance(
            cross_validated.confidence, held_out.right, held_out.folds, examples.sentences
        ),
        patterns=scores.classes,
        confusions=scores.confusions,
        features=len(classifier.names_),
        parameters=classifier.parameters_,
        trace=trace,
        curve=curve,
        saved=None,
        deferred_model=Deferred(_as_model(classifier, data, cross_validated)),
    )


def tool_versions(parser: Parser, lexicon: SemanticLexicon) -> dict[str, str]:
    """What a model that was trained now would record as its `versions`."""
    return {
        "parser": parser.version,
        "noun table": lexicon.table_digest,
        "cpa": metadata.version("corpus-pattern-analysis"),
    }


def _new_fold_classifier(options: TrainingOptions, search: SearchSettings) -> Classifier:
    if options.model == CONTEXT_MODEL:
        return fold_classifier(options.seed)
    return SelectingClassifier(options.model, options.learner, search)


def _cross_validated(held_out: HeldOutScores, calibrate: bool) -> _UnseenPredictions:
    return _UnseenPredictions(
        truth=held_out.truth.tolist(),
        predicted=held_out.predicted,
        confidence=held_out.probabilities(calibrate).max(axis=1),
    )


def _tested(classifier: Classifier, test: Examples) -> _UnseenPredictions:
    probabilities = classifier.predict_proba(test.descriptions)
    return _UnseenPredictions(
        truth=list(test.labels),
        predicted=classifier.classes_[probabilities.argmax(axis=1)].tolist(),
        confidence=probabilities.max(axis=1),
    )


def _mean_training_size(held_out: HeldOutScores) -> int:
    """The mean number of lines on which the classifier of a fold was trained."""
    fold_count = len(set(held_out.folds))
    return round(len(held_out.truth) * (1 - 1 / fold_count))


def _as_model(
    classifier: Classifier, data: TrainingData, cross_validated: _UnseenPredictions
) -> Model:
    describer = data.describer
    lexicon = describer.lexicon or SemanticLexicon()
    patterns = describer.entry.patterns if describer.entry else ()
    return Model(
        verb=data.verb,
        name=data.options.model,
        classifier=classifier,
        entry=describer.entry,
        lexicon=lexicon,
        parser=data.parser,
        encoder=describer.encoder,
        versions=tool_versions(data.parser, lexicon),
        examples=[
            *_line_records(data.lines, cross_validated),
            *({"key": line.key, "label": line.label} for line in data.found),
        ],
        reference=describer.reference_,
        model_labelled={line.key: line.label for line in data.answered},
        entry_vectors=entry_vectors(patterns, lexicon, describer.encoder),
    )


def _line_records(
    lines: Sequence[Line], cross_validated: _UnseenPredictions
) -> list[dict[str, Any]]:
    """What a model keeps of each training line, by which `cpa check` finds doubtful labels."""
    predictions = zip(lines, cross_validated.predicted, cross_validated.confidence, strict=True)
    return [
        {"key": line.key, "label": line.label, "held_out": label, "confidence": float(confidence)}
        for line, label, confidence in predictions
    ]
