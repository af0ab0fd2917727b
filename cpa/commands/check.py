"""`cpa check`: finding the faults in entries and labels."""

from __future__ import annotations

from dataclasses import dataclass, replace
from functools import partial

from cpa.checks.entries import check_entry
from cpa.checks.labels import check_labels, doubtful_labels
from cpa.commands.show import is_file_name, show
from cpa.commands.verb_lists import workspace_verbs
from cpa.corpus.labels import pattern_of
from cpa.patterns.model import Entry, Problem
from cpa.support.defaults import DEFAULT_ENCODER
from cpa.support.errors import CpaError
from cpa.support.progress import log
from cpa.workspace.changes.losses import loss_findings
from cpa.workspace.each_verb import VerbJob, for_each_verb
from cpa.workspace.editorial.barred_words import barred_words
from cpa.workspace.editorial.dismissals import Dismissals
from cpa.workspace.editorial.status import status_of
from cpa.workspace.files.models import model_in_use
from cpa.workspace.files.unused_files import UNUSED_FILE, unused_files
from cpa.workspace.inputs import Inputs
from cpa.workspace.labels.example_marks import unknown_marks
from cpa.workspace.labels.findings import announce_unrecorded, findings
from cpa.workspace.labels.reconciling import reconcile
from cpa.workspace.reading import read
from cpa.workspace.snapshot import Snapshot


@dataclass(frozen=True, slots=True)
class Findings:
    """What is wrong with one verb's entry and labels. `cpa.check` returns it.

    Attributes:
        verb: The verb.
        problems: The errors and the warnings.
        dismissed: How many more warnings there are, which have been dismissed.
    """

    verb: str
    problems: list[Problem]
    dismissed: int = 0

    @property
    def passed(self) -> bool:
        """Whether there is no error. Warnings pass."""
        return all(problem.warning for problem in self.problems)


@dataclass(frozen=True, slots=True)
class WorkspaceFindings:
    """What is wrong in a whole workspace. `cpa.check_workspace` returns it.

    Attributes:
        verbs: The findings of each verb, in alphabetical order.
    """

    verbs: list[Findings]

    @property
    def passed(self) -> bool:
        """Whether no verb has an error. Warnings pass."""
        return all(verb_findings.passed for verb_findings in self.verbs)


def check(verb: str, inputs: Inputs | None = None, cross_validate: bool = False) -> Findings:
    """Find the faults in a verb's entry and labels.

    A label is doubtful if a model that has not seen its line confidently predicts another. Such
    predictions come from the verb's trained model, if it has one.

    Args:
        verb: The verb's base form, or the path of an entry file.
        inputs: Where the verb's files are. By default, in the current folder.
        cross_validate: Look for doubtful labels with a fresh model, which is not saved.

    Returns:
        The errors and the warnings.

    Raises:
        CpaError: If the verb has neither an entry nor lines, if they cannot be read, or if a fresh
            model cannot be trained on them.
    """
    if is_file_name(verb):
        entry_path = verb
        verb = show(entry_path, inputs).verb
        inputs = replace(inputs or Inputs(), entry=entry_path)
    snapshot = read(verb, inputs)
    verb_findings = _check_snapshot(snapshot, cross_validate)

    announce_unrecorded(snapshot)
    has_predictions = cross_validate or model_in_use(snapshot.workspace, snapshot.verb)
    if not has_predictions and any(line.label for line in reconcile(snapshot).lines):
        log.info("To find doubtful labels too, run `cpa train` first or add --cross-validate.")
    return verb_findings


def check_workspace(
    inputs: Inputs | None = None, cross_validate: bool = False
) -> WorkspaceFindings:
    """Find the faults of every verb, as `check` does.

    A file that cannot be read is a finding, and does not stop the other verbs.

    Args:
        inputs: The workspace. By default, the current folder.
        cross_validate: Look for doubtful labels with fresh models, which are not saved.

    Returns:
        The findings of each verb.

    Raises:
        CpaError: If the workspace has no verbs, or `inputs` name the files of a single verb.
    """
    inputs = inputs or Inputs()
    verbs = []
    reported_files: set[str] = set()  # every verb would report a file that belongs to none
    for verb_findings in _findings_by_verb(inputs, cross_validate):
        problems = [
            problem
            for problem in verb_findings.problems
            if problem.code != UNUSED_FILE or problem.path not in reported_files
        ]
        reported_files.update(problem.path for problem in problems if problem.code == UNUSED_FILE)
        verbs.append(replace(verb_findings, problems=problems))
    return WorkspaceFindings(verbs)


def _findings_by_verb(inputs: Inputs, cross_validate: bool) -> list[Findings]:
    """The findings of each verb. An error that would stop `check` is one of them."""
    job = VerbJob(
        description="Checking",
        work=partial(_findings_of, cross_validate=cross_validate),
        returns=Findings,
    )
    if cross_validate:
        from cpa.commands.analysing import analysing  # slow to load

        job = analysing(job, inputs, DEFAULT_ENCODER)
    verbs = workspace_verbs(inputs)
    done, failed = for_each_verb(job, verbs, inputs)
    for verb, error in failed.items():
        done[verb] = Findings(verb, [_unreadable(error, verb)])
    return [done[verb] for verb in verbs]


def _findings_of(verb: str, inputs: Inputs, cross_validate: bool) -> Findings:
    snapshot = read(verb, inputs)
    patterns = {pattern_of(line.label) for line in reconcile(snapshot).lines if line.label}
    can_be_trained = len(patterns) > 1
    return _check_snapshot(snapshot, cross_validate and can_be_trained)


def problems_of(snapshot: Snapshot) -> list[Problem]:
    """What `check_workspace` finds for one verb."""
    try:
        return _check_snapshot(snapshot, cross_validate=False).problems
    except CpaError as error:
        return [_unreadable(error, snapshot.verb)]


def _check_snapshot(snapshot: Snapshot, cross_validate: bool) -> Findings:
    entry = snapshot.entry if snapshot.concordance else snapshot.required_entry()
    problems = []
    if entry:
        problems += check_entry(entry, snapshot.lexicon.ontology)
    problems += findings(snapshot)
    problems += loss_findings(snapshot)
    problems += [_unreadable(error, snapshot.verb) for error in snapshot.unreadable.values()]
    if snapshot.concordance:
        lines = reconcile(snapshot).lines
        path = str(snapshot.concordance.path)
        problems += check_labels(
            lines, entry, path, str(snapshot.label_files[snapshot.annotator].path)
        )
        problems += unknown_marks(snapshot)
        problems += doubtful_labels(lines, _held_out_predictions(snapshot, cross_validate), path)
    problems += unused_files(snapshot.workspace, snapshot.verb)
    dismissed = []
    try:
        dismissed = Dismissals(snapshot).warnings_in(entry or Entry(snapshot.verb, ()))
        # These are read only since `publish` would stop at a fault in them.
        status_of(snapshot.workspace, snapshot.verb)
        barred_words(snapshot.workspace)
    except CpaError as error:
        problems.append(_unreadable(error, snapshot.verb))
    reported = [problem for problem in problems if problem not in dismissed]
    return Findings(snapshot.verb, reported, len(dismissed))


def _unreadable(error: CpaError, verb: str) -> Problem:
    return Problem(
        code="unreadable",
        message=f"{error.problem}. {error.fix}".strip(),
        path=str(error.path or verb),
        line=error.line,
    )


def _held_out_predictions(snapshot: Snapshot, cross_validate: bool) -> dict[str, tuple[str, float]]:
    """By line key, the label and the confidence from a model that had not seen the line."""
    # The classifiers are slow to load, and a verb with no model does not need them.
    if cross_validate:
        from cpa.commands.train import train

        model = train(snapshot.verb, snapshot.inputs, save=False).trained
    elif path := model_in_use(snapshot.workspace, snapshot.verb):
        from cpa.classifiers.model import load_model
        from cpa.commands.saved_models import require_same_numbers

        model = load_model(path)
        try:
            require_same_numbers(snapshot, model, path)
        except CpaError as error:
            log.info(f"Doubtful labels are not looked for. {error}")
            return {}
    else:
        return {}
    return {
        example["key"]: (example["held_out"], example["confidence"])
        for example in model.examples
        if "held_out" in example
    }
