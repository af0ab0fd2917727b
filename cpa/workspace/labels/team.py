"""The annotators of a verb, their labels side by side, and how far each verb has come."""

from __future__ import annotations

from dataclasses import dataclass, field
from functools import partial

from cpa.corpus.labels import UNCLASSIFIED
from cpa.corpus.lines import Line
from cpa.support.errors import CpaError
from cpa.workspace.each_verb import VerbJob, for_each_verb
from cpa.workspace.editorial.status import status_of
from cpa.workspace.files.label_file import LABEL, NOTE
from cpa.workspace.folder import CONCORDANCES, ENTRIES, MAIN
from cpa.workspace.history.storage import History
from cpa.workspace.inputs import Inputs, workspace_of
from cpa.workspace.labels.reconciling import AnnotatorLabels, reconcile
from cpa.workspace.reading import read
from cpa.workspace.snapshot import Snapshot


def _everyone(snapshot: Snapshot) -> dict[str, AnnotatorLabels]:
    snapshot.require_all_labels()
    return dict(sorted(reconcile(snapshot).by_annotator.items()))


def lines_by_annotator(snapshot: Snapshot) -> dict[str, list[Line]]:
    """The lines with each annotator's labels, and with the main ones under `MAIN`."""
    return {annotator: labels.lines for annotator, labels in _everyone(snapshot).items()}


@dataclass(frozen=True, slots=True)
class Opinions:
    """One annotator's labels and notes, by line id."""

    annotator: str
    labels: dict[str, str]
    notes: dict[str, str]


def opinions(snapshot: Snapshot) -> list[Opinions]:
    """Those of each named annotator, but for the one whom the snapshot is for."""
    return [
        Opinions(annotator, labels.values(LABEL), labels.values(NOTE))
        for annotator, labels in _everyone(snapshot).items()
        if annotator not in (MAIN, snapshot.annotator)
    ]


@dataclass(frozen=True, slots=True)
class Progress:
    """How far the labelling of one verb has come.

    Attributes:
        status: That of the entry; empty if there is none.
        without_pattern: The lines labelled `u`.
        others: How many lines each other annotator has labelled.
        to_adjudicate: The lines on which annotators differ, and that have no main label.
        changed: The time of the latest step.
        problem: Why the verb cannot be opened.
    """

    verb: str
    lines: int = 0
    labelled: int = 0
    without_pattern: int = 0
    patterns: int = 0
    status: str = ""
    others: dict[str, int] = field(default_factory=dict)
    to_adjudicate: int = 0
    changed: str = ""
    problem: str = ""


def workspace_progress(inputs: Inputs, with_others: bool = True) -> list[Progress]:
    """The progress of every verb."""
    verbs = workspace_of(inputs).verbs(ENTRIES, CONCORDANCES)
    work = partial(_progress, with_others=with_others)
    job = VerbJob(description="Reading", work=work, returns=Progress)
    done, failed = for_each_verb(job, verbs, inputs)
    for verb, error in failed.items():
        done[verb] = Progress(verb, problem=str(error))
    return [done[verb] for verb in verbs]


def _progress(verb: str, inputs: Inputs, with_others: bool) -> Progress:
    snapshot = read(verb, inputs)
    concordance = snapshot.concordance
    if concordance is None:
        return Progress(verb, problem="It has no lines yet. Draw some with `cpa concordance`.")
    concordance.require_unique_ids()
    labels = reconcile(snapshot).current.values(LABEL)
    others = opinions(snapshot) if with_others else []
    undecided = concordance.by_id.keys() - labels.keys() if snapshot.annotator == MAIN else set()
    disputed = [
        line_id
        for line_id in undecided
        if len({other.labels[line_id] for other in others if line_id in other.labels}) > 1
    ]
    latest = next(History.of(snapshot.workspace, snapshot.verb).newest_first(), None)
    return Progress(
        verb=snapshot.verb,
        lines=len(concordance.lines),
        labelled=len(labels),
        without_pattern=list(labels.values()).count(UNCLASSIFIED),
        patterns=len(snapshot.numbering.patterns),
        status=_status(snapshot),
        others={other.annotator: len(other.labels) for other in others},
        to_adjudicate=len(disputed),
        changed=latest.time if latest else "",
    )


def _status(snapshot: Snapshot) -> str:
    """A status that cannot be read must not keep the verb closed, whose own page names the fault."""
    try:
        return status_of(snapshot.workspace, snapshot.verb) if snapshot.entry else ""
    except CpaError:
        return "unreadable"
