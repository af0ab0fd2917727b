"""`cpa coverage`: how much of a verb's use its entry explains, for one verb or a whole workspace."""

from __future__ import annotations

from dataclasses import dataclass, replace
from enum import StrEnum
from functools import partial
from typing import TypeVar

from cpa.agreement import AgreementSummary, summarise_agreement
from cpa.commands.analysing import analysing
from cpa.commands.check import problems_of
from cpa.commands.matchers import match_concordance
from cpa.commands.verb_lists import workspace_verbs
from cpa.coverage.measuring import measure_coverage
from cpa.coverage.results import Coverage, PatternCoverage, UncoveredGroup
from cpa.drafting.gaps import Gap
from cpa.good_examples.selection import barred_examples
from cpa.matched_sample import MatchedSample
from cpa.support.defaults import DEFAULT_ENCODER
from cpa.support.deferred import Deferred
from cpa.support.errors import CpaError
from cpa.support.progress import log
from cpa.workspace.each_verb import VerbJob, for_each_verb
from cpa.workspace.editorial.dismissals import Dismissals
from cpa.workspace.files.models import model_in_use
from cpa.workspace.inputs import Inputs, VerbPaths, with_absolute_workspace
from cpa.workspace.labels.reconciling import reconcile
from cpa.workspace.labels.team import lines_by_annotator
from cpa.workspace.listings import listing_once
from cpa.workspace.reading import read
from cpa.workspace.snapshot import Snapshot

_WithExamples = TypeVar("_WithExamples", PatternCoverage, Gap, UncoveredGroup)


class ModelState(StrEnum):
    """Whether a verb has a trained model, and how that stands to the verb's files."""

    NONE = "none"
    CURRENT = "current"
    OUT_OF_DATE = "out of date"  # the labels, the entry or a tool has changed since training
    UNUSABLE = "unusable"  # the file is damaged, or patterns have been renumbered


@dataclass(frozen=True, slots=True)
class VerbStatus:
    """How far the work on one verb has come.

    Attributes:
        lines: How many lines it has.
        labelled: How many of them have a label.
        errors: How many errors `check` finds.
        warnings: How many warnings it finds.
        annotators: How far the annotators agree, or None if no two share a labelled line.
        model: `none`, `current`, `out of date` or `unusable`.
    """

    lines: int
    labelled: int
    errors: int
    warnings: int
    annotators: AgreementSummary | None
    model: ModelState


@dataclass(frozen=True, slots=True)
class WorkspaceCoverage:
    """Where each verb of a workspace stands. `cpa.cover_workspace` returns it.

    Attributes:
        verbs: The coverage of each verb that has an entry and lines.
        skipped: For each other verb, why it could not be measured.
        status: The status of each verb whose files can be read.
    """

    verbs: list[Coverage]
    skipped: dict[str, str]
    status: dict[str, VerbStatus]


def cover(
    verb: str,
    inputs: Inputs | None = None,
    by: str | None = None,
    *,
    encoder: str | None = DEFAULT_ENCODER,
) -> Coverage:
    """Measure how much of a verb's use its entry explains. The lines need no labels.

    Args:
        verb: The verb's base form.
        inputs: Where the verb's files are. By default, in the current folder.
        by: A column of the concordance, such as `source`, by which to break the coverage down.
        encoder: The encoder's name or folder. With None or `none`, meaning is not compared.

    Returns:
        The share that is covered, the lines of each pattern, and the gaps in the entry.

    Raises:
        CpaError: If the entry or the lines are missing or cannot be read, the lines have no column
            `by`, or a model cannot be fetched.
    """
    snapshot = read(verb, inputs)
    entry = snapshot.required_entry()
    if slips := len(entry.problems):
        log.warning(f"The entry has {slips} notation slip(s); see `cpa check {snapshot.verb}`.")
    dismissals = Dismissals(snapshot)
    coverage = measure_coverage(match_concordance(snapshot, entry, encoder), by)
    coverage = replace(coverage, input_paths=(*snapshot.input_paths, *snapshot.answer_files))
    gaps = dismissals.open_gaps(coverage.gaps)
    coverage = replace(coverage, gaps=gaps, dismissed_gaps=len(coverage.gaps) - len(gaps))
    return _without_barred_examples(coverage)


def _without_barred_examples(coverage: Coverage) -> Coverage:
    """The coverage with no example that has a barred word, even where that leaves none."""
    barred = barred_examples(coverage.sample)

    def allowed(parts: list[_WithExamples]) -> list[_WithExamples]:
        return [
            replace(part, examples=[text for text in part.examples if text not in barred])
            for part in parts
        ]

    return replace(
        coverage,
        patterns=allowed(coverage.patterns),
        gaps=allowed(coverage.gaps),
        uncovered={facet: allowed(groups) for facet, groups in coverage.uncovered.items()},
        competing=[
            replace(pair, example="") if pair.example in barred else pair
            for pair in coverage.competing
        ],
    )


def cover_workspace(
    inputs: Inputs | None = None, by: str | None = None, *, encoder: str | None = DEFAULT_ENCODER
) -> WorkspaceCoverage:
    """Measure the coverage of every verb, and say how far the work on each has come.

    A verb that cannot be measured is skipped, and does not stop the others.

    Args:
        inputs: The workspace. By default, the current folder.
        by: A column of the concordances by which to break each coverage down.
        encoder: The encoder's name or folder. With None or `none`, meaning is not compared.

    Returns:
        Each verb's coverage, with its findings, its annotators' agreement and its model's state.

    Raises:
        CpaError: If the workspace has no verbs, or `inputs` name the files of a single verb.
    """
    inputs = inputs or Inputs()
    verbs = workspace_verbs(inputs)
    with listing_once():
        reasons = {verb: _why_unfinished(verb, inputs) for verb in verbs}
    job = VerbJob(
        description="Measuring",
        work=partial(_coverage_without_sample, by=by, encoder=encoder),
        returns=Coverage,
    )
    finished = [verb for verb in verbs if not reasons[verb]]
    done, failed = for_each_verb(analysing(job, inputs, encoder), finished, inputs)
    reasons |= {verb: str(error) for verb, error in failed.items()}

    later_inputs = with_absolute_workspace(inputs)
    coverages = [
        replace(
            coverage, deferred_sample=Deferred(partial(_sample_of, verb, later_inputs, encoder))
        )
        for verb, coverage in done.items()
    ]
    status_job = VerbJob(description="Checking", work=partial(_status), returns=VerbStatus)
    return WorkspaceCoverage(
        verbs=coverages,
        skipped={verb: reason for verb, reason in reasons.items() if reason},
        status=for_each_verb(status_job, verbs, inputs).done,  # `skipped` explains the rest
    )


def _coverage_without_sample(
    verb: str, inputs: Inputs, by: str | None, encoder: str | None
) -> Coverage:
    return replace(cover(verb, inputs, by, encoder=encoder), deferred_sample=None)


def _sample_of(verb: str, inputs: Inputs, encoder: str | None) -> MatchedSample:
    snapshot = read(verb, inputs)
    return match_concordance(snapshot, snapshot.required_entry(), encoder)


def _why_unfinished(verb: str, inputs: Inputs) -> str:
    """What a verb still lacks, if anything. `cover` would take such a verb for a misspelt one."""
    try:
        paths = VerbPaths.of(verb, inputs)
        if not paths.entry():
            return "it has no entry yet. `cpa suggest` drafts one from its lines."
        if not paths.lines():
            return "it has no lines yet. Draw some with `cpa concordance`."
    except CpaError as error:
        return str(error)
    return ""


def _status(verb: str, inputs: Inputs) -> VerbStatus:
    snapshot = read(verb, inputs)
    lines = reconcile(snapshot).lines
    problems = problems_of(snapshot)
    return VerbStatus(
        lines=len(lines),
        labelled=sum(1 for line in lines if line.label),
        errors=sum(1 for problem in problems if not problem.warning),
        warnings=sum(1 for problem in problems if problem.warning),
        annotators=_annotators_agreement(snapshot) if lines else None,
        model=_model_state(snapshot),
    )


def _annotators_agreement(snapshot: Snapshot) -> AgreementSummary | None:
    try:
        return summarise_agreement(lines_by_annotator(snapshot))
    except CpaError as error:
        log.warning(f"An annotator's labels cannot be read: {error}")
        return None


def _model_state(snapshot: Snapshot) -> ModelState:
    # The classifiers are slow to load, and the coverage of one verb does not need them.
    from cpa.classifiers.model import load_model
    from cpa.commands.saved_models import model_changes

    path = model_in_use(snapshot.workspace, snapshot.verb)
    if not path:
        return ModelState.NONE
    try:
        changes = model_changes(snapshot, load_model(path), path)
    except CpaError:
        return ModelState.UNUSABLE
    return ModelState.OUT_OF_DATE if changes else ModelState.CURRENT
