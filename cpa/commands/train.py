"""`cpa train`: training classifiers, scoring them and saving them; and comparing the paper's."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from cpa.classifiers.model import Model
from cpa.classifiers.options import SVM, TrainingOptions
from cpa.classifiers.paper.comparison import Comparison, compare_models, summarise
from cpa.classifiers.searches import search_settings
from cpa.classifiers.training import TrainingResult, train_model
from cpa.commands.training_inputs import read_test_examples, read_training_data, read_weights
from cpa.corpus.concordances.given_lines import LineSource
from cpa.io.memory import Source, TableData, optional_source
from cpa.support.errors import CpaError
from cpa.support.progress import log
from cpa.workspace.files.models import model_file, put_in_use
from cpa.workspace.inputs import Inputs
from cpa.workspace.outputs.files import Output
from cpa.workspace.reading import read
from cpa.workspace.snapshot import Snapshot


def train(
    verb: str,
    inputs: Inputs | None = None,
    options: TrainingOptions | None = None,
    *,
    test: LineSource | None = None,
    output: Path | str | None = None,
    curve: bool = False,
    save: bool = True,
    force: bool = False,
) -> TrainingResult:
    """Score a classifier on held-out lines, train it on all of a verb's labelled lines, and save it.

    Args:
        verb: The verb's base form.
        inputs: Where the verb's files are. By default, in the current folder.
        options: Which classifier to train. By default, the context model.
        test: Labelled lines to score it on: in a file, in the verb's file in a folder, or in memory
            as for `Inputs`. By default it is scored by nested cross-validation.
        output: Where to save the model. By default, in the workspace's `models/`.
        curve: Also measure the accuracy with fewer training lines.
        save: Whether to save the model when there is no `output`.
        force: Replace an output file that cpa did not write, or that has changed.

    Returns:
        The scores, the model, and where it was saved.

    Raises:
        CpaError: If the options do not go together, a file cannot be read or written, the labels
            are in doubt, or they have fewer than two classes.
    """
    (result,) = train_verbs(
        [verb], inputs, options, test=test, output=output, curve=curve, save=save, force=force
    )
    return result


def train_verbs(
    verbs: Sequence[str],
    inputs: Inputs | None = None,
    options: TrainingOptions | None = None,
    *,
    test: LineSource | None = None,
    output: Path | str | None = None,
    curve: bool = False,
    save: bool = True,
    force: bool = False,
) -> list[TrainingResult]:
    """Train a classifier for each of several verbs, as `train` does.

    Args:
        verbs: The verbs' base forms.
        inputs: The workspace. By default, the current folder.
        options: Which classifier to train. With `reselect`, the universal features are selected
            over these verbs.
        test: A folder with a file of labelled lines for each verb; for one verb, a file or lines
            in memory will do.
        output: Where to save the model, if there is only one verb.
        curve: Also measure the accuracy with fewer training lines.
        save: Whether to save the models when there is no `output`.
        force: Replace an output file that cpa did not write, or that has changed.

    Returns:
        The result for each verb, in the order given.

    Raises:
        CpaError: As for `train`; or if several verbs are given with an argument that is for one.
    """
    options = (options or TrainingOptions()).checked()
    test_lines = optional_source(test)
    snapshots = _read_verbs(verbs, inputs, test_lines)
    if output and (len(snapshots) > 1 or options.learner != SVM):
        fix = "Leave it out, or name one verb and no --learner."
        raise CpaError("-o saves one verb's SVM", fix)
    test_file = Path(test_lines) if test_lines else None
    target = Output.at(output, force, [*snapshots[0].input_paths, test_file])
    training_data = [read_training_data(snapshot, options) for snapshot in snapshots]
    searches = search_settings(training_data)

    results = []
    for snapshot, data, search in zip(snapshots, training_data, searches, strict=True):
        test_examples = read_test_examples(snapshot, data, test_lines) if test_lines else None
        result = train_model(data, search, test_examples, with_curve=curve)
        saved = None
        if output:
            with target.writing() as temporary:
                result.trained.save(temporary)
            saved = str(output)
        elif save:
            saved = _save_in_workspace(result.trained, snapshot, options.learner)
        if saved:
            put_in_use(snapshot.workspace, snapshot.verb, Path(saved))
        results.append(replace(result, saved=saved))
    return results


def compare(
    verbs: Sequence[str],
    inputs: Inputs | None = None,
    options: TrainingOptions | None = None,
    *,
    test: LineSource | None = None,
    weights: Path | str | TableData | None = None,
) -> Comparison:
    """Compare the five models of Holub et al. (2012) on some verbs. No model is saved.

    Args:
        verbs: The verbs' base forms.
        inputs: The workspace. By default, the current folder.
        options: How to train. Its `model` is ignored.
        test: A folder with a file of labelled lines for each verb; for one verb, a file or lines
            in memory will do.
        weights: A table of `verb`, `weight` and perhaps `group`. By default, each verb weighs as
            much as it has lines.

    Returns:
        The figures of the paper's tables.

    Raises:
        CpaError: As for `train_verbs`; or if `weights` lacks one of the verbs.
    """
    options = replace(options or TrainingOptions(), model="T3").checked()  # it needs all the rest
    test_lines = optional_source(test)
    snapshots = _read_verbs(verbs, inputs, test_lines)
    frequencies = {}
    if weights_table := optional_source(weights):
        frequencies = read_weights(weights_table, [snapshot.verb for snapshot in snapshots])
    training_data = [read_training_data(snapshot, options) for snapshot in snapshots]
    searches = search_settings(training_data)

    comparisons = []
    for snapshot, data, search in zip(snapshots, training_data, searches, strict=True):
        comparison = compare_models(
            data.verb,
            data.examples,
            labels_before_pooling=len(data.classes.counts_before_pooling),
            search=search,
            learner=options.learner,
            test=read_test_examples(snapshot, data, test_lines) if test_lines else None,
        )
        comparisons.append(comparison)
    return summarise(comparisons, frequencies)


def _read_verbs(verbs: Sequence[str], inputs: Inputs | None, test: Source | None) -> list[Snapshot]:
    """A snapshot of each distinct verb. Several verbs cannot share a file."""
    snapshots = [read(verb, inputs) for verb in dict.fromkeys(verbs)]
    if len(snapshots) > 1:
        if inputs and (inputs.lines or inputs.entry):
            fix = "Put several verbs in a workspace."
            raise CpaError("--lines and --entry are for one verb", fix)
        if test and not Path(test).is_dir():
            raise needs_test_folder()
    return snapshots


def needs_test_folder() -> CpaError:
    """The error for one test file that is given for several verbs."""
    return CpaError("several verbs need a test file each", "Give --test a folder of VERB.* files.")


def _save_in_workspace(model: Model, snapshot: Snapshot, learner: str) -> str | None:
    """Save the model in `models/` and return its path; or say why it does not belong there."""
    if learner != SVM:
        log.info(f"The {learner} learner is for evaluation only, so no model is saved.")
        return None
    if snapshot.inputs.lines:
        log.info("With --lines, a model is saved only with -o.")
        return None
    path = model_file(snapshot.workspace, snapshot.verb, model.name)
    model.save(path)
    return str(path)
