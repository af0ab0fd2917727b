"""`cpa train`: training classifiers, scoring them and saving them; and comparing the paper's."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from cpa.classifiers.model import CONTEXT_MODEL, Model, load_model
from cpa.classifiers.options import SVM, TrainingOptions
from cpa.classifiers.paper.comparison import Comparison, compare_models, summarise
from cpa.classifiers.searches import search_settings
from cpa.classifiers.training import TrainingResult, train_model
from cpa.commands.analysing import analysing
from cpa.commands.training_inputs import read_test_examples, read_training_data, read_weights
from cpa.commands.verb_lists import workspace_verbs
from cpa.corpus.concordances.given_lines import LineSource
from cpa.corpus.labels import pattern_of
from cpa.io.memory import Source, TableData, optional_source
from cpa.support.deferred import Deferred
from cpa.support.errors import CpaError
from cpa.support.parallel import Workers
from cpa.support.progress import log, track
from cpa.workspace.each_verb import VerbJob, VerbResults, for_each_verb
from cpa.workspace.files.models import model_file, put_in_use
from cpa.workspace.inputs import Inputs, workspace_of
from cpa.workspace.labels.reconciling import reconcile
from cpa.workspace.outputs.files import Output
from cpa.workspace.snapshot import Snapshot, read


@dataclass(frozen=True, slots=True)
class WorkspaceTraining:
    """The models of a whole workspace. `cpa.train_workspace` returns it.

    Attributes:
        verbs: The result for each verb that was trained.
        skipped: For each verb that is not labelled far enough yet, what it lacks.
        failed: For each verb that could not be trained for another reason, the error.
    """

    verbs: list[TrainingResult]
    skipped: dict[str, str]
    failed: dict[str, str]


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


def train_workspace(
    inputs: Inputs | None = None,
    options: TrainingOptions | None = None,
    *,
    test: Path | str | None = None,
    curve: bool = False,
) -> WorkspaceTraining:
    """Train, score and save a model for each verb that has labels.

    A verb that cannot be trained does not stop the others.

    Args:
        inputs: The workspace. By default, the current folder.
        options: Which classifier to train. With `reselect`, the universal features are selected
            over all the verbs that can be trained.
        test: A folder with a file of labelled lines for each verb.
        curve: Also measure the accuracy with fewer training lines.

    Returns:
        The result for each verb that was trained, and why the others were not.

    Raises:
        CpaError: If the options do not go together, the workspace has no verbs, or `test` is no
            folder.
    """
    inputs = inputs or Inputs()
    options = (options or TrainingOptions()).checked()
    if test and not Path(test).is_dir():
        raise _needs_test_folder().at(test)
    verbs = workspace_verbs(inputs)
    job = VerbJob(description="Reading", work=partial(_why_not_yet), returns=str)
    reasons, failed = for_each_verb(job, verbs, inputs)
    ready = [verb for verb, reason in reasons.items() if not reason]
    train_ready = _train_together if options.reselect else _train_each
    results, training_failed = train_ready(ready, inputs, options, test, curve)
    failed |= training_failed
    return WorkspaceTraining(
        verbs=list(results.values()),
        skipped={verb: reason for verb, reason in reasons.items() if reason},
        failed={verb: str(failed[verb]) for verb in sorted(failed)},
    )


def _train_each(
    verbs: Sequence[str],
    inputs: Inputs,
    options: TrainingOptions,
    test: Path | str | None,
    curve: bool,
) -> VerbResults[TrainingResult]:
    """Train each verb by itself, unless that was done with the same files and options."""
    job = VerbJob(
        description="Training",
        work=partial(_result_without_model, options=options, test=test, curve=curve),
        returns=TrainingResult,
        saves_model=True,
        is_kept=not test,
        most_processes=options.jobs if options.device == "cpu" else 1,
    )
    encoder = options.encoder if options.model == CONTEXT_MODEL else None
    done, failed = for_each_verb(analysing(job, inputs, encoder), verbs, inputs)

    wherever = replace(inputs, workspace=workspace_of(inputs).root.absolute())
    for verb, result in done.items():
        if result.saved:
            get_model = partial(load_model, Path(result.saved).absolute())
        else:
            get_model = partial(_unsaved_model, verb, wherever, options)
        done[verb] = replace(result, deferred_model=Deferred(get_model))
    return VerbResults(done, failed)


def _result_without_model(
    verb: str, inputs: Inputs, options: TrainingOptions, test: Path | str | None, curve: bool
) -> TrainingResult:
    if options.jobs:  # in a worker process, only one core counts as free
        options = replace(options, jobs=min(options.jobs, Workers().count))
    return replace(train(verb, inputs, options, test=test, curve=curve), deferred_model=None)


def _unsaved_model(verb: str, inputs: Inputs, options: TrainingOptions) -> Model:
    return train(verb, inputs, options, save=False).trained


def _train_together(
    verbs: Sequence[str],
    inputs: Inputs,
    options: TrainingOptions,
    test: Path | str | None,
    curve: bool,
) -> VerbResults[TrainingResult]:
    """Train those of the verbs that can be read, with universal features from them all."""
    failed = {}
    for verb in track(verbs, "Verbs"):
        try:
            _require_readable(read(verb, inputs), options, test)
        except CpaError as error:
            failed[verb] = error
    readable = [verb for verb in verbs if verb not in failed]
    results = train_verbs(readable, inputs, options, test=test, curve=curve) if readable else []
    return VerbResults(dict(zip(readable, results, strict=True)), failed)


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
            raise _needs_test_folder()
    return snapshots


def _needs_test_folder() -> CpaError:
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


def _why_not_yet(verb: str, inputs: Inputs) -> str:
    """What a verb lacks before it can be trained, if anything."""
    snapshot = read(verb, inputs)
    if not snapshot.concordance:
        return "it has no lines"
    patterns = {pattern_of(line.label) for line in reconcile(snapshot).lines if line.label}
    if not patterns:
        return "no line has a label"
    if len(patterns) == 1:
        return "all its labels are the same"
    return ""


def _require_readable(
    snapshot: Snapshot, options: TrainingOptions, test: Path | str | None
) -> None:
    """Raise now any error that would stop all the verbs once they are trained together."""
    data = read_training_data(snapshot, options)
    if test:
        read_test_examples(snapshot, data, Path(test))
