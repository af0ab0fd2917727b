"""One verb being annotated. The files are the truth; this only keeps up with them."""

from __future__ import annotations

import secrets
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from itertools import islice
from pathlib import Path
from typing import Any

from cpa.commands.matchers import announce_matching
from cpa.corpus.lines import Line
from cpa.patterns.model import Entry
from cpa.reports.json_data import json_data
from cpa.senses.encoder import Encoder
from cpa.support.cache import digest
from cpa.support.progress import log
from cpa.workbench.analyst import Analyst
from cpa.workbench.messages import Assignment, Situation
from cpa.workbench.wording import described_patterns
from cpa.workspace.changes import undoing
from cpa.workspace.changes.change import Change
from cpa.workspace.changes.commit import Committed, commit, require_changeable
from cpa.workspace.changes.losses import loss_findings
from cpa.workspace.files.entry_file import editable_path
from cpa.workspace.files.label_file import EXAMPLE, LABEL, NOTE
from cpa.workspace.files.transaction import locked
from cpa.workspace.folder import MAIN
from cpa.workspace.history.steps import Step
from cpa.workspace.history.storage import History
from cpa.workspace.inputs import Inputs
from cpa.workspace.labels import team
from cpa.workspace.labels.findings import doubts
from cpa.workspace.labels.reconciling import reconcile
from cpa.workspace.snapshot import Snapshot, read

_LISTED_STEPS = 100


class Session:
    """The latest snapshot of one verb, what the page is told of it, and the process that analyses it."""

    def __init__(self, verb: str, inputs: Inputs, blind: bool, encoder: Encoder | None) -> None:
        self.inputs = inputs
        self.blind = blind
        self.encoder = None if blind else encoder
        self._lock = threading.RLock()
        self._history_length = 0
        self._steps: dict[str, Any] = {}
        snapshot = read(verb, inputs)
        require_changeable(snapshot.paths)
        editable_path(snapshot.workspace, snapshot.verb, snapshot.entry_file)
        for problem in [] if blind else loss_findings(snapshot):
            log.warning(f"{problem.path}: {problem.message}.")
        self.verb = snapshot.verb
        self.labels: dict[str, str] = {}
        self._snapshot = snapshot
        self._take_lines(snapshot)
        self._take_entry(snapshot)
        self._take_labels(snapshot)
        self.analyst = self._new_analyst()

    @property
    def labels_path(self) -> Path:
        return self._snapshot.label_files[self._snapshot.annotator].path

    def _take_lines(self, snapshot: Snapshot) -> None:
        concordance = snapshot.required_concordance()
        concordance.require_unique_ids()
        announce_matching(snapshot, self.encoder)
        self.lines = concordance.lines
        if snapshot.annotator != MAIN:  # an annotator starts with no labels
            self.lines = [replace(line, label="") for line in self.lines]
        self.keys = {line.id: line.key for line in self.lines}
        self._edition = digest(*self.keys.items())

    def _take_entry(self, snapshot: Snapshot) -> None:
        self.entry = snapshot.entry or Entry(snapshot.verb, ())
        self._described_entry = {
            "patterns": described_patterns(self.entry, snapshot.lexicon),
            "types": sorted(snapshot.lexicon.ontology.parents),
        }
        self._entry_digest = digest(self._described_entry)

    def _take_labels(self, snapshot: Snapshot) -> None:
        self.labels = dict.fromkeys(self.keys, "") | reconcile(snapshot).current.values(LABEL)
        self.labels_revision = secrets.token_hex()
        self._doubts = [problem.message for problem in doubts(snapshot)]

    @property
    def entry_revision(self) -> str:
        return digest(self._entry_digest, self._doubts)

    def _situation(self) -> Situation:
        return Situation(self.entry, list(self.labels.values()))

    def _new_analyst(self) -> Analyst:
        work = Assignment(self.verb, self.inputs, self.lines, self.encoder, self.blind)
        return Analyst(work, self._situation())

    def restart_analyst(self) -> None:
        with self._lock:
            self.analyst.close()
            self.analyst = self._new_analyst()

    @contextmanager
    def current(self) -> Iterator[Snapshot]:
        """The files as they are now. Other requests wait until the block ends."""
        with self._lock:
            self._catch_up(read(self.verb, self.inputs, self._snapshot))
            yield self._snapshot

    @contextmanager
    def changing(self) -> Iterator[Snapshot]:
        """As `current`, and no other `cpa` can change the files until the block ends."""
        with self._lock, locked(self._snapshot.workspace.root), self.current() as snapshot:
            yield snapshot

    def commit(self, change: Change) -> Step:
        """Make a change within `changing`."""
        path = editable_path(self._snapshot.workspace, self.verb, self._snapshot.entry_file)
        done = commit(self._snapshot, change)
        if (
            self.inputs.entry and change.patterns
        ):  # an entry that was named outright may have a copy
            self.inputs = replace(self.inputs, entry=path)
        return self.catch_up_with(done)

    def catch_up_with(self, done: Committed) -> Step:
        """Take in a step that has just been made."""
        self._catch_up(read(self.verb, self.inputs, done.written))
        return done.step

    def _catch_up(self, snapshot: Snapshot) -> None:
        earlier = self._snapshot
        if snapshot is earlier:
            return
        has_new_lines = snapshot.concordance is not earlier.concordance
        if has_new_lines:
            self._take_lines(snapshot)
        if has_new_lines or snapshot.entry_file is not earlier.entry_file:
            self._take_entry(snapshot)
        labels, revision = self.labels, self.labels_revision
        self._take_labels(snapshot)
        self._snapshot = snapshot
        own_file = snapshot.label_files[snapshot.annotator]
        if labels == self.labels and own_file is earlier.label_files.get(snapshot.annotator):
            self.labels_revision = revision
        if has_new_lines:
            self.restart_analyst()
        elif labels != self.labels or snapshot.entry_file is not earlier.entry_file:
            self.analyst.update(self._situation())

    def value(self, line_id: str, column: str) -> str:
        """A line's label, note or example mark."""
        line = self._snapshot.required_concordance().by_id[line_id]
        return reconcile(self._snapshot).current.value(line, column)

    def status(self) -> dict[str, Any]:
        """A revision for each thing that the page shows, so that it fetches only what changed."""
        with self.current() as snapshot:
            analyst, may_adjudicate = self.analyst, not self.inputs.annotator
            return {
                "lines": self._edition,
                "entry": self.entry_revision,
                "labels": self.labels_revision,
                "reports": {name: own for name, (own, _) in analyst.reports.items()},
                "team": _team_revision(snapshot) if may_adjudicate else "",
                "activity": analyst.activity,
                "trouble": analyst.trouble,
            } | self._reversible(snapshot)

    def _reversible(self, snapshot: Snapshot) -> dict[str, Any]:
        """Finding them can mean reading the whole history, as for an annotator who is new."""
        history = History.of(snapshot.workspace, self.verb)
        length = history.next_number()
        if length != self._history_length:
            self._steps = {
                "undo": described_step(undoing.undoable(history, self.inputs.annotator)),
                "redo": described_step(undoing.redoable(history, self.inputs.annotator)),
            }
            self._history_length = length
        return self._steps

    def describe_lines(self) -> dict[str, Any]:
        with self.current():
            lines, keys = self.lines, self.keys
            found = {
                "revision": self._edition,
                "place": digest(self.labels_path.resolve(), self.blind),
                "verb": self.verb,
                "annotator": self.inputs.annotator or "",
                "blind": self.blind,
                "alone": bool(self.inputs.lines or self.inputs.entry),
            }
        return found | {"lines": [self._described(line, keys[line.id]) for line in lines]}

    def _described(self, line: Line, key: str) -> dict[str, Any]:
        extra = {name: value for name, value in line.extra.items() if value}
        before, after = extra.pop("previous", ""), extra.pop("next", "")
        return {
            "id": line.id,
            "key": key,
            "left": line.left,
            "node": line.node,
            "right": line.right,
            "context": (line.context[0] or before, line.context[1] or after),
            "extra": {} if self.blind else extra,  # which may hold a colleague's judgement
        }

    def describe_entry(self) -> dict[str, Any]:
        with self.current():
            return self._described_entry | {"doubts": self._doubts, "revision": self.entry_revision}

    def describe_labels(self) -> dict[str, Any]:
        with self.current() as snapshot:
            others = {
                column: reconcile(snapshot).current.values(column) for column in (NOTE, EXAMPLE)
            }
            return {"revision": self.labels_revision, "label": dict(self.labels)} | others

    def describe_team(self) -> dict[str, Any]:
        with self.current() as snapshot:
            opinions = [] if self.inputs.annotator else team.opinions(snapshot)
        return {"opinions": json_data(opinions)}

    def describe_history(self) -> list[dict[str, Any] | None]:
        steps = History.of(self._snapshot.workspace, self.verb).latest_states()
        visible = (s for s in steps if not self.blind or s.annotator == self.inputs.annotator)
        listed = sorted(islice(visible, _LISTED_STEPS), key=lambda step: -step.origin)
        return list(map(described_step, listed))


def described_step(step: Step | None) -> dict[str, Any] | None:
    if step is None:
        return None
    return {
        "step": step.origin,
        "summary": step.summary,
        "undone": step.undoes,
        "line": step.line_ids[0] if step.line_ids else None,
        "annotator": step.annotator or "",
        "time": step.time,
    }


def _team_revision(snapshot: Snapshot) -> str:
    """Changes with any annotator's labels, and with the numbers; empty if there are only the main ones."""
    paths = [file.path for annotator, file in snapshot.label_files.items() if annotator != MAIN]
    if not paths:
        return ""
    numbers = [pattern.numbered_key for pattern in snapshot.numbering.patterns]
    return digest(numbers, *(snapshot.versions.get(path) for path in paths))
