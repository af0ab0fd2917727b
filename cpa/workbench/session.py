"""One verb being annotated. The files are the truth; this only keeps up with them."""

from __future__ import annotations

import secrets
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import islice
from pathlib import Path
from typing import Any

from cpa.commands.judging import prepare
from cpa.corpus.lines import Line
from cpa.patterns.model import Entry
from cpa.reports.data import plain
from cpa.senses.encoder import Encoder
from cpa.support.cache import digest, fingerprint
from cpa.workbench.analyst import Analyst
from cpa.workbench.messages import Assignment, Situation
from cpa.workbench.wording import described_patterns
from cpa.workspace import team, undoing
from cpa.workspace.entry_file import editable_path
from cpa.workspace.folder import LEXICONS
from cpa.workspace.history import Step
from cpa.workspace.inputs import Inputs
from cpa.workspace.labelling import LabelStore
from cpa.workspace.labels import EXAMPLE
from cpa.workspace.store import history_of, require_own
from cpa.workspace.verb_files import VerbFiles

_LISTED_STEPS = 100


class Session:
    def __init__(self, verb: str, inputs: Inputs, blind: bool, encoder: Encoder | None) -> None:
        self.inputs, self.blind, self.encoder = inputs, blind, None if blind else encoder
        files = VerbFiles(verb, inputs)
        require_own(files)
        editable_path(files.workspace, files.verb, files.entry_path)
        self.verb, self._lock = files.verb, threading.RLock()
        self._history_length, self._steps = 0, dict[str, Any]()
        self._load(files)

    def _load(self, files: VerbFiles) -> None:
        stamp, store = _lines_stamp(files), LabelStore(files)
        self._read_entry(files, store)
        self.store, self.lines, self._lines_stamp = store, files.file_lines, stamp
        self.keys = {line.id: line.key for line in self.lines}
        self._edition = digest(*self.keys.items())
        self.labels = {line.id: store.get(line.id) for line in self.lines}
        self.labels_revision = secrets.token_hex()
        prepare(files, self.encoder)
        self.analyst = self._new_analyst()

    def _read_entry(self, files: VerbFiles, store: LabelStore) -> None:
        stamp, files.file_lines = files.meanings_stamp, store.files.file_lines
        entry, shifts = files.entry or Entry(files.verb, ()), files.shift_problems
        if not shifts:
            files.require_same_meanings()  # which remembers the wording
        sound = files.sound_lines if shifts else []
        self._set_aside = {line.id for line in sound if not line.label}
        self.entry, self._entry_stamp = entry, stamp
        self.described_entry = {
            "patterns": described_patterns(entry, files.lexicon),
            "types": sorted(files.lexicon.ontology.parents),
            "shifts": [problem.message for problem in shifts],
        }
        self.entry_revision = digest(self.described_entry)

    def _situation(self) -> Situation:
        aside, labels = self._set_aside, self.labels.items()
        return Situation(self.entry, ["" if own in aside else label for own, label in labels])

    def _new_analyst(self) -> Analyst:
        work = Assignment(self.verb, self.inputs, self.lines, self.encoder, self.blind)
        return Analyst(work, self._situation())

    def restart_analyst(self) -> None:
        with self._lock:
            self.analyst.close()
            self.analyst = self._new_analyst()

    def announce(self) -> None:
        """The labels have changed."""
        self.labels_revision = secrets.token_hex()
        self.analyst.update(self._situation())

    @contextmanager
    def current(self) -> Iterator[VerbFiles]:
        """Holds the lock, having caught up with whatever other programs have written."""
        with self._lock:
            files = VerbFiles(self.verb, self.inputs)
            if _lines_stamp(files) != self._lines_stamp:
                earlier = self.analyst
                self._load(files)
                earlier.close()
            is_relabelled, revision = self.store.refresh(), self.entry_revision
            if is_relabelled:
                self.labels = {line.id: self.store.get(line.id) for line in self.lines}
                self.announce()
            # Labels that were put back from an old copy may have other numbers than the entry.
            if is_relabelled or files.meanings_stamp != self._entry_stamp:
                self._read_entry(files, self.store)
            if self.entry_revision != revision:
                self.analyst.update(self._situation())
            yield files

    def status(self) -> dict[str, Any]:
        """A revision for each thing that the page shows, so that it fetches only what changed."""
        with self.current() as files:
            analyst, may_adjudicate = self.analyst, not self.inputs.annotator
            return {
                "lines": self._edition,
                "entry": self.entry_revision,
                "labels": self.labels_revision,
                "reports": {name: own for name, (own, _) in analyst.reports.items()},
                "team": team.team_stamp(files) if may_adjudicate else "",
                "activity": analyst.activity,
                "trouble": analyst.trouble,
            } | self._reversible(files)

    def _reversible(self, files: VerbFiles) -> dict[str, Any]:
        """Finding them can mean reading the whole history, as for an annotator who is new."""
        length = history_of(files.workspace, self.verb).next_number()
        if length != self._history_length:
            steps = {"undo": undoing.undoable(files), "redo": undoing.redoable(files)}
            self._steps = {name: described_step(step) for name, step in steps.items()}
            self._history_length = length
        return self._steps

    def describe_lines(self) -> dict[str, Any]:
        with self.current() as files:
            lines, keys = self.lines, self.keys
            found = {
                "revision": self._edition,
                "place": digest(files.labels_path.resolve(), self.blind),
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
            return self.described_entry | {"revision": self.entry_revision}

    def describe_labels(self) -> dict[str, Any]:
        with self.current():
            others = {column: team.filled(self.store, column) for column in ("note", EXAMPLE)}
            return {"revision": self.labels_revision, "label": dict(self.labels)} | others

    def describe_team(self) -> dict[str, Any]:
        files = VerbFiles(self.verb, self.inputs)
        opinions = [] if self.inputs.annotator else team.opinions(files)
        return {"opinions": plain(opinions)}

    def describe_history(self) -> list[dict[str, Any] | None]:
        steps = undoing.latest_states(VerbFiles(self.verb, self.inputs))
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
        "line": step.lines[0] if step.lines else None,
        "annotator": step.annotator or "",
        "time": step.time,
    }


def _lines_stamp(files: VerbFiles) -> str:
    """The user's nouns and types bear on how every line is read."""
    own: list[Path] = sorted((files.workspace.root / LEXICONS).glob("*"))
    return digest(*map(fingerprint, [files.required_lines_path(), *own]))
