"""Showing and checking an entry."""

from __future__ import annotations

from dataclasses import dataclass, replace
from pathlib import Path

from cpa.corpus.labels import pattern_of
from cpa.patterns.entries import read_entry
from cpa.patterns.model import Entry, Problem
from cpa.support.errors import CpaError
from cpa.support.progress import log, track
from cpa.workspace.findings import findings, lacks_keys
from cpa.workspace.folder import CONCORDANCES, ENTRIES
from cpa.workspace.inputs import Inputs, lexicon_of, workspace_of
from cpa.workspace.labels import reconcile
from cpa.workspace.losses import loss_findings
from cpa.workspace.models import model_in_use
from cpa.workspace.snapshot import Snapshot, read, read_entry_alone
from cpa.workspace.unused_files import UNUSED_FILE, unused_files


@dataclass(frozen=True, slots=True)
class Findings:
    verb: str
    problems: list[Problem]

    @property
    def passed(self) -> bool:
        return all(problem.warning for problem in self.problems)


@dataclass(frozen=True, slots=True)
class WorkspaceFindings:
    verbs: list[Findings]

    @property
    def passed(self) -> bool:
        return all(own.passed for own in self.verbs)


def is_file_name(name: str) -> bool:
    return Path(name).is_file() or any(mark in name for mark in "./\\")


def show(source: Path | str, inputs: Inputs | None = None, verb: str | None = None) -> Entry:
    """The entry of a verb, or the entry in a file."""
    inputs = inputs or Inputs()
    if isinstance(source, Path) or is_file_name(source):
        types = lexicon_of(workspace_of(inputs)).user_type_names
        return read_entry(source, verb, types, inputs.reading.sheet, inputs.reading.encoding)
    return read_entry_alone(source, inputs).required_entry()


def check(verb: str, inputs: Inputs | None = None, cross_validate: bool = False) -> Findings:
    """Lint an entry and its labels.

    Doubtful labels are found from the verb's model's held-out predictions, or from fresh ones with
    `cross_validate`.
    """
    if is_file_name(verb):
        verb, inputs = show(verb, inputs).verb, replace(inputs or Inputs(), entry=verb)
    snapshot = read(verb, inputs)
    found = _findings(snapshot, cross_validate)
    if lacks_keys(snapshot):
        log.info(
            "The entry has no keys yet, so labels could not follow numbers that you change in an "
            f"editor. `cpa renumber {snapshot.verb} --follow` writes them."
        )
    if not (cross_validate or model_in_use(snapshot.workspace, snapshot.verb)):
        if any(line.label for line in reconcile(snapshot).lines):
            log.info("To find doubtful labels too, run `cpa train` first or add --cross-validate.")
    return found


def check_workspace(
    inputs: Inputs | None = None, cross_validate: bool = False
) -> WorkspaceFindings:
    """As `check`, for every verb. A file that cannot be read is a finding, and stops nothing."""
    inputs, found = inputs or Inputs(), []
    strays: set[str] = set()  # every verb would report these
    for verb in track(workspace_verbs(inputs), "Verbs"):
        own = findings_for(verb, inputs, cross_validate).problems
        found.append(
            Findings(verb, [p for p in own if p.code != UNUSED_FILE or p.path not in strays])
        )
        strays.update(problem.path for problem in own if problem.code == UNUSED_FILE)
    return WorkspaceFindings(found)


def workspace_verbs(inputs: Inputs) -> list[str]:
    if inputs.lines or inputs.entry:
        raise CpaError("--lines and --entry are for one verb", "Name the verb.")
    if not (verbs := workspace_of(inputs).verbs(ENTRIES, CONCORDANCES)):
        fix = "Name a verb, or run `cpa init --example`."
        raise CpaError("this folder has no entries or concordances", fix)
    return verbs


def findings_for(verb: str, inputs: Inputs, cross_validate: bool = False) -> Findings:
    try:
        snapshot = read(verb, inputs)
        labels = {pattern_of(line.label) for line in reconcile(snapshot).lines if line.label}
        return _findings(snapshot, cross_validate and len(labels) > 1)
    except CpaError as error:
        return Findings(verb, [_unreadable(error, verb)])


def _findings(snapshot: Snapshot, cross_validate: bool) -> Findings:
    from cpa.checks.entries import check_entry
    from cpa.checks.labels import check_labels, doubtful_labels
    from cpa.workspace.example_marks import unknown_marks

    entry = snapshot.entry if snapshot.concordance else snapshot.required_entry()
    problems = check_entry(entry, snapshot.lexicon.ontology) if entry else []
    problems += [*findings(snapshot), *loss_findings(snapshot)]
    problems += [_unreadable(error, snapshot.verb) for error in snapshot.unreadable.values()]
    if snapshot.concordance:
        lines, path = reconcile(snapshot).lines, str(snapshot.concordance.path)
        problems += [*check_labels(lines, entry, path), *unknown_marks(snapshot)]
        problems += doubtful_labels(lines, _held_out(snapshot, cross_validate), path)
    return Findings(snapshot.verb, [*problems, *unused_files(snapshot.workspace, snapshot.verb)])


def _unreadable(error: CpaError, verb: str) -> Problem:
    message = f"{error.problem}. {error.fix}".strip()
    return Problem("unreadable", message, path=str(error.path or verb), line=error.line)


def _held_out(snapshot: Snapshot, fresh: bool) -> dict[str, tuple[str, float]]:
    saved = model_in_use(snapshot.workspace, snapshot.verb)
    if fresh:
        from cpa.commands.training import train

        examples = train(snapshot.verb, snapshot.inputs, save=False).trained.examples
    elif saved:
        from cpa.classifiers.model import load_model

        examples = load_model(saved).examples
    else:
        return {}
    return {e["key"]: (e["held_out"], e["confidence"]) for e in examples if "held_out" in e}
