"""Training, evaluating and comparing classifiers."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

import numpy as np

from cpa.classifiers import metrics
from cpa.classifiers.classifier import Classifier
from cpa.classifiers.context.classifier import LeastSquaresClassifier
from cpa.classifiers.evaluation import cross_validate, learning_curve
from cpa.classifiers.model import CONTEXT_MODEL, Model
from cpa.classifiers.paper.classifier import SelectingClassifier
from cpa.classifiers.paper.comparison import Comparison, compare_models, summarise
from cpa.classifiers.paper.sets import SearchSettings
from cpa.classifiers.paper.steps import TraceStep
from cpa.commands.examples import Material, TrainingOptions, searches
from cpa.commands.judging import versions_for
from cpa.io.tables.reading import positive_number, read_records
from cpa.support.errors import CpaError, some
from cpa.support.progress import log
from cpa.workspace.inputs import Inputs
from cpa.workspace.models import model_file, put_in_use
from cpa.workspace.outputs import Output
from cpa.workspace.snapshot import Snapshot, read

_FOLD_CALIBRATION_LINES = 2500  # enough to fit two numbers; the saved model uses every line
_WEIGHT_COLUMNS = {
    "verb": ("verb",),
    "weight": ("weight", "frequency", "weight %", "count"),
    "group": ("group", "frequency group"),
}


@dataclass(frozen=True, slots=True)
class Training:
    """The scores are from the test file where there is one, and else from nested cross-validation."""

    verb: str
    model: str
    learner: str
    lines: int
    scored_on: str
    scored_lines: int
    baseline: float
    accuracy: float
    interval: tuple[float, float]
    macro_f1: float
    cv_accuracy: float
    test_accuracy: float | None
    selection_accuracy: float | None  # as the paper scores: on the folds that chose the features
    calibration_error: float
    acceptance: metrics.Acceptance
    patterns: list[metrics.ClassScore]
    confusions: list[metrics.Confusion]
    features: int
    parameters: dict[str, float]
    trace: list[TraceStep]
    curve: list[tuple[int, float]]
    saved: str | None
    trained: Model = field(repr=False)


def train(
    verb: str,
    inputs: Inputs | None = None,
    options: TrainingOptions | None = None,
    *,
    test: Path | str | None = None,
    output: Path | str | None = None,
    curve: bool = False,
    save: bool = True,
    force: bool = False,
) -> Training:
    """Evaluate a model on held-out lines, train it on all of them, and save it."""
    return train_verbs(
        [verb], inputs, options, test=test, output=output, curve=curve, save=save, force=force
    )[0]


def train_verbs(
    verbs: Sequence[str],
    inputs: Inputs | None = None,
    options: TrainingOptions | None = None,
    *,
    test: Path | str | None = None,
    output: Path | str | None = None,
    curve: bool = False,
    save: bool = True,
    force: bool = False,
) -> list[Training]:
    """As `train`. With `options.reselect`, the universal features are selected over these verbs."""
    options = (options or TrainingOptions()).checked()
    snapshots = _snapshots(verbs, inputs, test)
    if output and (len(snapshots) > 1 or options.learner != "svm"):
        raise CpaError(
            "-o saves one verb's SVM", "Leave it out, or name one verb and no --learner."
        )
    target = Output.at(output, force, [*snapshots[0].input_paths, test])
    materials = [Material(own, options) for own in snapshots]
    results = []
    for material, search in zip(materials, searches(materials), strict=True):
        result = _train(material, search, test, curve)
        path = output or (save and _default_path(material.snapshot, options))
        if output:
            with target.writing() as temporary:
                result.trained.save(temporary)
        elif path:
            result.trained.save(path)
        if path:
            put_in_use(material.snapshot.workspace, material.snapshot.verb, Path(path))
        results.append(replace(result, saved=str(path) if path else None))
    return results


def _snapshots(
    verbs: Sequence[str], inputs: Inputs | None, test: Path | str | None
) -> list[Snapshot]:
    snapshots = [read(verb, inputs) for verb in dict.fromkeys(verbs)]
    if len(snapshots) > 1 and (snapshots[0].inputs.lines or snapshots[0].inputs.entry):
        raise CpaError("--lines and --entry are for one verb", "Put several verbs in a workspace.")
    if len(snapshots) > 1 and test and not Path(test).is_dir():
        raise CpaError(
            "several verbs need a test file each", "Give --test a folder of VERB.* files."
        )
    return snapshots


def _default_path(snapshot: Snapshot, options: TrainingOptions) -> Path | None:
    if options.learner != "svm":
        log.info(f"The {options.learner} learner is for evaluation only, so no model is saved.")
    elif snapshot.inputs.lines:
        log.info("With --lines, a model is saved only with -o.")
    else:
        return model_file(snapshot.workspace, snapshot.verb, options.model)
    return None


def _train(
    material: Material, search: SearchSettings, test: Path | str | None, with_curve: bool
) -> Training:
    snapshot, options, examples = material.snapshot, material.options, material.examples

    def make(calibration_lines: int | None = _FOLD_CALIBRATION_LINES) -> Classifier:
        if options.model == CONTEXT_MODEL:
            return LeastSquaresClassifier(
                random_state=options.seed, calibration_lines=calibration_lines
            )
        return SelectingClassifier(options.model, options.learner, search)

    asked = material.test_examples(test) if test else None
    held_out = cross_validate(examples, make, options.seed)
    classifier = examples.fit(make(calibration_lines=None))
    paper = classifier if isinstance(classifier, SelectingClassifier) else None
    if paper:
        paper.temperature_, paper.doubt_ = held_out.temperature(), held_out.doubt
    confidence = held_out.probabilities(calibrate=bool(paper)).max(axis=1)
    accepted = metrics.acceptance(confidence, held_out.right, held_out.folds)
    remembered = [
        {
            "key": line.key,
            "label": line.label,
            "held_out": guess,
            "confidence": float(sure),
        }
        for line, guess, sure in zip(material.lines, held_out.predicted, confidence, strict=True)
    ]
    truth, predicted, baseline = list(examples.labels), held_out.predicted, held_out.baseline
    if asked:
        probabilities = classifier.predict_proba(asked.descriptions)
        truth, predicted = (
            list(asked.labels),
            classifier.classes_[probabilities.argmax(axis=1)].tolist(),
        )
        confidence, baseline = (
            probabilities.max(axis=1),
            truth.count(examples.commonest) / len(truth),
        )
    scores, cv_accuracy = metrics.score(truth, predicted), float(held_out.right.mean())
    curve = learning_curve(examples, make, options.seed) if with_curve else []
    return Training(
        snapshot.verb,
        options.model,
        options.learner,
        len(examples),
        "test file" if asked else "nested cross-validation",
        len(truth),
        baseline,
        scores.accuracy,
        scores.interval,
        scores.macro_f1,
        cv_accuracy,
        scores.accuracy if asked else None,
        paper.selection_accuracy_ if paper else None,
        metrics.calibration_error(confidence, np.array(truth) == np.array(predicted)),
        accepted,
        scores.classes,
        scores.confusions,
        len(classifier.names_),
        classifier.parameters_,
        paper.trace_ if paper else [],
        [*curve, (round(len(examples) * (1 - 1 / len(set(held_out.folds)))), cv_accuracy)]
        * with_curve,
        None,
        Model(
            snapshot.verb,
            options.model,
            classifier,
            snapshot.entry,
            snapshot.lexicon,
            snapshot.parser,
            material.encoder,
            versions_for(snapshot),
            remembered,
            material.describer.reference_,
        ),
    )


def compare(
    verbs: Sequence[str],
    inputs: Inputs | None = None,
    options: TrainingOptions | None = None,
    *,
    test: Path | str | None = None,
    weights: Path | str | None = None,
) -> Comparison:
    """The paper's tables for these verbs. `weights` is a table of verb, weight and group."""
    options = replace(options or TrainingOptions(), model="T3").checked()
    snapshots = _snapshots(verbs, inputs, test)
    frequencies = _read_weights(Path(weights), [own.verb for own in snapshots]) if weights else {}
    materials = [Material(own, options) for own in snapshots]
    compared = [
        compare_models(
            m.snapshot.verb,
            m.examples,
            len(m.tags),
            search,
            options.learner,
            m.test_examples(test) if test else None,
        )
        for m, search in zip(materials, searches(materials), strict=True)
    ]
    return summarise(compared, frequencies)


def _read_weights(path: Path, verbs: list[str]) -> dict[str, tuple[float, str]]:
    found = {}
    for line, row in read_records(path, _WEIGHT_COLUMNS, ["verb", "weight"]):
        try:
            found[row["verb"].lower()] = positive_number(row["weight"]), row["group"]
        except CpaError as error:
            raise error.at(path, line) from None
    if missing := [verb for verb in verbs if verb not in found]:
        raise CpaError(f"no weight for {some(missing)}", "Add a row for each verb.", path)
    return found
