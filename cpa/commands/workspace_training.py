"""Training every verb of a workspace. No bad verb stops the rest."""

from __future__ import annotations

from dataclasses import dataclass
from pathlib import Path

from cpa.commands.entries import workspace_verbs
from cpa.commands.examples import Material, TrainingOptions
from cpa.commands.training import Training, train_verbs
from cpa.corpus.labels import pattern_of
from cpa.support.errors import CpaError
from cpa.support.progress import track
from cpa.workspace.inputs import Inputs
from cpa.workspace.labels import reconcile
from cpa.workspace.snapshot import Snapshot, read


@dataclass(frozen=True, slots=True)
class WorkspaceTraining:
    verbs: list[Training]
    skipped: dict[str, str]  # not labelled far enough yet, which is no fault
    failed: dict[str, str]


def train_workspace(
    inputs: Inputs | None = None,
    options: TrainingOptions | None = None,
    *,
    test: Path | str | None = None,
    curve: bool = False,
) -> WorkspaceTraining:
    """Train, score and save a model for each verb that has labels."""
    inputs, options = inputs or Inputs(), (options or TrainingOptions()).checked()
    if test and not Path(test).is_dir():
        fix = "Give --test a folder of VERB.* files."
        raise CpaError("several verbs need a test file each", fix, test)
    found, together = WorkspaceTraining([], {}, {}), []
    for verb in track(workspace_verbs(inputs), "Verbs"):
        try:
            snapshot = read(verb, inputs)
            if reason := _why_not_yet(snapshot):
                found.skipped[verb] = reason
            elif not options.reselect:
                found.verbs.extend(train_verbs([verb], inputs, options, test=test, curve=curve))
            else:  # features are then selected over all the verbs that can be trained
                material = Material(snapshot, options)
                if test:
                    material.test_examples(test)
                together.append(verb)
        except CpaError as error:
            found.failed[verb] = str(error)
    if together:
        found.verbs.extend(train_verbs(together, inputs, options, test=test, curve=curve))
    return found


def _why_not_yet(snapshot: Snapshot) -> str:
    if not snapshot.concordance:
        return "it has no lines"
    labels = {pattern_of(line.label) for line in reconcile(snapshot).lines if line.label}
    if len(labels) > 1:
        return ""
    return "all its labels are the same" if labels else "no line has a label"
