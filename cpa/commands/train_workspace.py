"""`cpa train` with no verb named: a model for every verb that is labelled far enough."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from cpa.classifiers.model import CONTEXT_MODEL, Model, load_model
from cpa.classifiers.options import TrainingOptions
from cpa.classifiers.training import TrainingResult
from cpa.commands.analysing import analysing
from cpa.commands.download import announce_downloads, fetch_side_by_side
from cpa.commands.matchers import encoder_named
from cpa.commands.train import needs_test_folder, train, train_verbs
from cpa.commands.training_inputs import (
    encoders_for_training,
    read_test_examples,
    read_training_data,
)
from cpa.commands.verb_lists import workspace_verbs
from cpa.corpus.labels import pattern_of
from cpa.support.deferred import Deferred
from cpa.support.errors import CpaError
from cpa.support.parallel import Workers
from cpa.support.progress import track
from cpa.workspace.each_verb import VerbJob, VerbResults, for_each_verb
from cpa.workspace.folder import ENTRIES, MODELS
from cpa.workspace.inputs import Inputs, parser_of, with_absolute_workspace, workspace_of
from cpa.workspace.labels.reconciling import reconcile
from cpa.workspace.reading import read
from cpa.workspace.snapshot import Snapshot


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
        raise needs_test_folder().at(test)
    verbs = workspace_verbs(inputs)
    # A verb with a model was ready when that was trained, so it is read again only if it now fails.
    trained_before = workspace_of(inputs).verbs(MODELS)
    skipped = _unready(set(verbs).difference(trained_before), inputs)
    ready = [verb for verb in verbs if verb not in skipped]
    train_ready = _train_together if options.reselect else _train_each
    results, failed = train_ready(ready, inputs, options, test, curve)
    skipped |= _unready(failed.keys() & trained_before, inputs)
    return WorkspaceTraining(
        verbs=list(results.values()),
        skipped=dict(sorted(skipped.items())),
        failed={verb: str(error) for verb, error in failed.items() if verb not in skipped},
    )


def _unready(verbs: Iterable[str], inputs: Inputs) -> dict[str, str]:
    """What each of the verbs lacks, for those that can be read but not yet trained."""
    job = VerbJob(description="Reading", work=partial(_why_not_yet), returns=str)
    reasons = for_each_verb(job, sorted(verbs), inputs).done
    return {verb: reason for verb, reason in reasons.items() if reason}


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
    job = analysing(job, inputs, encoder)
    job = replace(job, fetch_models=partial(_fetch_models, verbs, inputs, encoder))
    done, failed = for_each_verb(job, verbs, inputs)

    later_inputs = with_absolute_workspace(inputs)
    for verb, result in done.items():
        if result.saved:
            get_model = partial(load_model, Path(result.saved).absolute())
        else:
            get_model = partial(_unsaved_model, verb, later_inputs, options)
        done[verb] = replace(result, deferred_model=Deferred(get_model))
    return VerbResults(done, failed)


def _fetch_models(verbs: Sequence[str], inputs: Inputs, encoder_name: str | None) -> None:
    """Announce and fetch the models that these verbs need, which are fewer if none has an entry."""
    has_entry = not set(verbs).isdisjoint(workspace_of(inputs).verbs(ENTRIES))
    parser = parser_of(inputs)
    encoders = encoders_for_training(encoder_named(encoder_name), has_entry)
    announce_downloads(parser, *encoders)
    fetch_side_by_side([parser], encoders)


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
