"""The editor's table: where each verb of a workspace stands."""

from __future__ import annotations

from contextlib import suppress
from dataclasses import dataclass
from enum import StrEnum

from cpa.agreement import AgreementSummary, summarise_agreement
from cpa.classifiers.model import load_model
from cpa.commands.covering import cover
from cpa.commands.entries import findings_for, workspace_verbs
from cpa.commands.predictors import changes_since_training
from cpa.coverage.results import Coverage
from cpa.support.defaults import DEFAULT_ENCODER
from cpa.support.errors import CpaError
from cpa.support.progress import log, track
from cpa.workspace.inputs import Inputs, VerbPaths
from cpa.workspace.labels import reconcile
from cpa.workspace.models import model_in_use
from cpa.workspace.snapshot import Snapshot, read
from cpa.workspace.team import lines_by_annotator


class ModelState(StrEnum):
    NONE = "none"
    CURRENT = "current"
    OUT_OF_DATE = "out of date"
    UNUSABLE = "unusable"


@dataclass(frozen=True, slots=True)
class Status:
    lines: int
    labelled: int
    errors: int
    warnings: int
    annotators: AgreementSummary | None
    model: ModelState


@dataclass(frozen=True, slots=True)
class WorkspaceCoverage:
    verbs: list[Coverage]
    skipped: dict[str, str]  # verb -> why it could not be measured
    status: dict[str, Status]


def cover_workspace(
    inputs: Inputs | None = None, by: str | None = None, *, encoder: str | None = DEFAULT_ENCODER
) -> WorkspaceCoverage:
    """Each verb's coverage, with its findings, its annotators' agreement and its model's state."""
    inputs, found = inputs or Inputs(), WorkspaceCoverage([], {}, {})
    for verb in track(workspace_verbs(inputs), "Verbs"):
        try:
            if lack := _what_is_lacking(VerbPaths.of(verb, inputs)):
                found.skipped[verb] = lack
            else:
                found.verbs.append(cover(verb, inputs, by, encoder=encoder))
        except CpaError as error:
            found.skipped[verb] = str(error)
        with suppress(CpaError):  # its lines cannot be read, which `skipped` has said
            found.status[verb] = _status(read(verb, inputs))
    return found


def _what_is_lacking(paths: VerbPaths) -> str:
    """An unfinished verb is no misspelt one, and --lines or --entry would not help."""
    if not paths.entry():
        return f"it has no entry yet. `cpa suggest {paths.verb}` drafts one from its lines."
    if not paths.lines():
        return "it has no lines yet. Draw some with `cpa concordance`."
    return ""


def _status(snapshot: Snapshot) -> Status:
    lines = reconcile(snapshot).lines
    problems = findings_for(snapshot.verb, snapshot.inputs).problems
    warnings, annotators = sum(problem.warning for problem in problems), None
    try:
        annotators = summarise_agreement(lines_by_annotator(snapshot)) if lines else None
    except CpaError as error:
        log.warning(f"An annotator's labels cannot be read: {error}")
    return Status(
        len(lines),
        sum(bool(line.label) for line in lines),
        len(problems) - warnings,
        warnings,
        annotators,
        _model_state(snapshot),
    )


def _model_state(snapshot: Snapshot) -> ModelState:
    if not (path := model_in_use(snapshot.workspace, snapshot.verb)):
        return ModelState.NONE
    try:
        changes = changes_since_training(snapshot, load_model(path))
    except CpaError:
        return ModelState.UNUSABLE
    return ModelState.OUT_OF_DATE if changes else ModelState.CURRENT
