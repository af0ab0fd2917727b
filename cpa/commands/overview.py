"""The editor's table: where each verb of a workspace stands."""

from __future__ import annotations

from contextlib import suppress
from dataclasses import dataclass
from enum import StrEnum

from cpa.classifiers.model import load_model
from cpa.commands.covering import cover
from cpa.commands.entries import findings_for, workspace_verbs
from cpa.commands.predictors import changes_since_training
from cpa.coverage.agreement import Concord, concord
from cpa.coverage.statistics import Coverage
from cpa.support.defaults import DEFAULT_ENCODER
from cpa.support.errors import CpaError
from cpa.support.progress import log, track
from cpa.workspace.inputs import Inputs
from cpa.workspace.label_sheets import by_annotator
from cpa.workspace.verb_files import VerbFiles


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
    annotators: Concord | None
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
            if lack := _what_is_lacking(VerbFiles(verb, inputs)):
                found.skipped[verb] = lack
            else:
                found.verbs.append(cover(verb, inputs, by, encoder=encoder))
        except CpaError as error:
            found.skipped[verb] = str(error)
        with suppress(CpaError):  # its lines cannot be read, which `skipped` has said
            found.status[verb] = _status(VerbFiles(verb, inputs))
    return found


def _what_is_lacking(files: VerbFiles) -> str:
    """An unfinished verb is no misspelt one, and --lines or --entry would not help."""
    if not files.entry_path:
        return f"it has no entry yet. `cpa suggest {files.verb}` drafts one from its lines."
    if not files.lines_path:
        return "it has no lines yet. Draw some with `cpa concordance`."
    return ""


def _status(files: VerbFiles) -> Status:
    lines = files.joined[0] if files.lines_path else []
    problems = findings_for(files.verb, files.inputs).problems
    warnings, annotators = sum(problem.warning for problem in problems), None
    try:
        annotators = concord(by_annotator(files)) if lines else None
    except CpaError as error:
        log.warning(f"An annotator's labels cannot be read: {error}")
    return Status(
        len(lines),
        sum(bool(line.label) for line in lines),
        len(problems) - warnings,
        warnings,
        annotators,
        _model_state(files),
    )


def _model_state(files: VerbFiles) -> ModelState:
    if not (path := files.workspace.newest_model(files.verb)):
        return ModelState.NONE
    try:
        changes = changes_since_training(files, load_model(path))
    except CpaError:
        return ModelState.UNUSABLE
    return ModelState.OUT_OF_DATE if changes else ModelState.CURRENT
