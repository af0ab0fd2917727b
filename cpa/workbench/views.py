"""What the page reads of a verb. Each function gives the JSON for one of its GET requests."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence
from itertools import islice
from typing import Any

from cpa.corpus.line_names import line_name, line_names
from cpa.corpus.lines import Line
from cpa.reports.coverage_terms import SLOTS
from cpa.reports.json_data import json_data
from cpa.support.cache import digest
from cpa.workbench.loss_watcher import revision_of
from cpa.workbench.session import Session
from cpa.workspace.changes.losses import Loss
from cpa.workspace.files.label_file import DECIDED_IN, EXAMPLE, LABEL, NOTE
from cpa.workspace.folder import MAIN
from cpa.workspace.history.steps import Step
from cpa.workspace.labels.reconciling import reconcile
from cpa.workspace.labels.team import opinions
from cpa.workspace.snapshot import Snapshot

COLUMN_NAMES = {LABEL: "label", NOTE: "note", EXAMPLE: "example mark", DECIDED_IN: "decision"}
_LISTED_STEPS = 100


def status(session: Session) -> dict[str, Any]:
    """The revision of each large thing that the page shows, and the small things themselves.

    The page asks for this about once a second, and then fetches whatever has a new revision.
    """
    with session.current() as snapshot:
        background = session.background
        undoable, redoable = session.reversible_steps()
        may_adjudicate = not session.inputs.annotator
        return {
            "lines": session.lines_revision,
            "entry": session.entry_revision,
            "labels": session.labels_revision,
            "editorial": session.editorial_revision(),
            "reports": {name: report.revision for name, report in background.reports.items()},
            "team": _team_revision(snapshot) if may_adjudicate else "",
            "activity": background.activity,
            "worker_error": background.error,
            "undo": described_step(undoable),
            "redo": described_step(redoable),
            "losses": _described_losses(session.loss_watcher.losses(snapshot), snapshot),
        }


def _team_revision(snapshot: Snapshot) -> str:
    """It changes with any annotator's labels and with the numbers; empty if there is no team."""
    paths = [file.path for annotator, file in snapshot.label_files.items() if annotator != MAIN]
    if not paths:
        return ""
    numbers = [pattern.numbered_key for pattern in snapshot.numbering.patterns]
    return digest(numbers, *(snapshot.versions.get(path) for path in paths))


def _described_losses(losses: Sequence[Loss], snapshot: Snapshot) -> dict[str, str] | None:
    """A sentence for each file's lost labels, lost notes and lost marks; None if there are none."""
    if not losses:
        return None
    line_ids = defaultdict(list)
    for loss in losses:
        line_ids[loss.confirmed.annotator, loss.confirmed.column].append(str(loss.now.line_id))
    sentences = []
    for (annotator, column), ids in line_ids.items():
        path = snapshot.workspace.labels_file(snapshot.verb, annotator)
        names = line_names(ids, snapshot.required_concordance().by_id)
        sentences.append(
            f"The {COLUMN_NAMES[column]} that was last saved for line {names} "
            f"is missing from {path.name}."
        )
    sentences.append("An older copy may have been saved over the file.")
    return {"revision": revision_of(losses), "message": " ".join(sentences)}


def lines(session: Session) -> dict[str, Any]:
    """The lines' text, and the facts about the session that never change."""
    with session.current():
        return {
            "revision": session.lines_revision,
            "storage_key": digest(session.labels_path.resolve(), session.blind),
            "verb": session.verb,
            "annotator": session.inputs.annotator or "",
            "blind": session.blind,
            "is_only_verb": bool(session.inputs.lines or session.inputs.entry),
            "slots": SLOTS,
            "lines": [_described_line(session, line) for line in session.lines],
        }


def _described_line(session: Session, line: Line) -> dict[str, Any]:
    other_columns = {name: cell for name, cell in line.extra.items() if cell}
    previous = other_columns.pop("previous", "")
    following = other_columns.pop("next", "")
    return {
        "id": line.id,
        "name": line_name(line),
        "key": session.line_keys[line.id],
        "left": line.left,
        "node": line.node,
        "right": line.right,
        "context": (line.context[0] or previous, line.context[1] or following),
        "is_found": bool(line.found_by),
        # Another column may hold a colleague's judgement.
        "extra": {} if session.blind else other_columns,
    }


def entry(session: Session) -> dict[str, Any]:
    """The patterns, the names of the semantic types, and the doubts about labels."""
    with session.current() as snapshot:
        return {
            "revision": session.entry_revision,
            **session.described_entry,
            "doubts": session.doubts,
            "mayMove": bool(reconcile(snapshot).in_doubt),
        }


def labels(session: Session) -> dict[str, Any]:
    """The labels, the notes, the example marks and the records of decisions, each by line id."""
    with session.current() as snapshot:
        current = reconcile(snapshot).current
        return {
            "revision": session.labels_revision,
            LABEL: dict(session.labels),
            NOTE: current.values(NOTE),
            EXAMPLE: current.values(EXAMPLE),
            DECIDED_IN: current.values(DECIDED_IN),
        }


def team(session: Session) -> dict[str, Any]:
    """The annotators' labels and notes, for adjudication. An annotator is shown none."""
    with session.current() as snapshot:
        return {"opinions": [] if session.inputs.annotator else json_data(opinions(snapshot))}


def history(session: Session) -> list[dict[str, Any]]:
    """The latest steps, the newest first. A blind session is shown only its own.

    Each has its `author`, since its `annotator` is whoever last made, undid or redid it.
    """
    steps = (
        (session.history.step(step.origin).annotator if step.reverses else step.annotator, step)
        for step in session.history.latest_states()
    )
    if session.blind:
        steps = ((author, step) for author, step in steps if author == session.inputs.annotator)
    listed = sorted(islice(steps, _LISTED_STEPS), key=lambda pair: -pair[1].origin)
    return [{**(described_step(step) or {}), "author": author or ""} for author, step in listed]


def described_step(step: Step | None) -> dict[str, Any] | None:
    """A step of the history. An undo or a redo has the number of the step that it reverses."""
    if step is None:
        return None
    return {
        "number": step.origin,
        "summary": step.summary,
        "undone": step.undoes,
        "annotator": step.annotator or "",
        "time": step.time,
    }
