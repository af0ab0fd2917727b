"""One verb that is open in the workbench, kept up to date with its files."""

from __future__ import annotations

import secrets
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

from cpa.commands.matchers import announce_matching
from cpa.corpus.model_answer import ModelAnswer
from cpa.patterns.model import Entry
from cpa.senses.encoder import Encoder
from cpa.support.cache import digest
from cpa.workbench.background import BackgroundReports
from cpa.workbench.loss_watcher import LossWatcher
from cpa.workbench.messages import EntryAndLabels, WorkerSetup
from cpa.workbench.wording import described_patterns
from cpa.workspace.changes import undoing
from cpa.workspace.changes.change import Change
from cpa.workspace.changes.commit import Committed, commit, require_changeable
from cpa.workspace.files.entry_file import editable_path
from cpa.workspace.files.label_file import LABEL
from cpa.workspace.files.transaction import checksum, content, locked
from cpa.workspace.folder import BARRED_WORDS, DISMISSED, MAIN, STATUS
from cpa.workspace.history.steps import Step
from cpa.workspace.history.storage import History
from cpa.workspace.inputs import Inputs
from cpa.workspace.labels.findings import questions_for_page
from cpa.workspace.labels.model_answers import answers_whatever_the_labels
from cpa.workspace.labels.reconciling import reconcile
from cpa.workspace.reading import read
from cpa.workspace.snapshot import Snapshot


class Session:
    """The latest snapshot of one verb's files, and what is worked out from it for the page.

    Other programs may change the files at any time. So a request works within `current` or
    `changing`, which first bring the attributes up to date. A revision is a string that changes
    whenever its subject does, so that the page need fetch only what is new.

    Attributes:
        blind: Whether suggestions and other people's work are hidden.
        lines: The concordance's lines, with `lines_by_id` and `lines_revision`.
        line_keys: The `Line.key` of each line, by id.
        entry: It has no patterns if the verb has no entry yet.
        described_entry: The patterns and the names of the types, as the page gets them.
        labels: Every line's label in today's numbers, by id and in the order of `lines`.
        labels_revision: It changes with the notes and example marks too.
        doubts: A message for each group of labels whose pattern is not known, or whose sentence has changed.
        loss_watcher: Knows which confirmed labels are missing from the files.
        background: The worker process, and its latest reports.
    """

    def __init__(self, verb: str, inputs: Inputs, blind: bool, encoder: Encoder | None) -> None:
        snapshot = read(verb, inputs)
        require_changeable(snapshot.paths)
        # An entry that could not be saved is refused now, and not after the user's first edit.
        editable_path(snapshot.workspace, snapshot.verb, snapshot.entry_file)

        self.verb = snapshot.verb
        self.inputs = inputs
        self.blind = blind
        self.history = History.of(snapshot.workspace, snapshot.verb)
        self._encoder = None if blind else encoder
        self._lock = threading.RLock()
        self._snapshot = snapshot
        self._next_step_number = 0  # when `_reversible_steps` were found
        self._reversible_steps: tuple[Step | None, Step | None] = (None, None)

        self._take_lines(snapshot)
        self._take_entry(snapshot)
        self.labels = self._labels_in(snapshot)
        self._answers = self._answers_in(snapshot)
        self.labels_revision = secrets.token_hex()
        self.doubts = questions_for_page(snapshot)
        self.loss_watcher = LossWatcher(self.history, only_own=blind)
        self.background = self._start_worker()

    @property
    def labels_path(self) -> Path:
        """The file that this session's labels go to."""
        return self._snapshot.label_files[self._snapshot.annotator].path

    @property
    def entry_revision(self) -> str:
        """The revision of the entry and of `doubts`."""
        return digest(self._entry_digest, self.doubts)

    def editorial_revision(self) -> str:
        """The revision of the status, the barred words and the dismissals."""
        workspace = self._snapshot.workspace
        paths = [
            workspace.root / BARRED_WORDS,
            *workspace.files(STATUS, self.verb),
            *workspace.files(DISMISSED, self.verb),
        ]
        files = [(path, checksum(content(path))) for path in paths]
        return digest(files, self._entry_digest, self.lines_revision)

    # Reading

    @contextmanager
    def current(self) -> Iterator[Snapshot]:
        """The files as they are now. Other requests wait until the block ends."""
        with self._lock:
            snapshot = read(self.verb, self.inputs, self._snapshot)
            self.loss_watcher.note_outside_changes(self._snapshot, snapshot)
            self._catch_up(snapshot)
            yield snapshot

    def reversible_steps(self) -> tuple[Step | None, Step | None]:
        """The steps that Undo and Redo would reverse. Call it within `current`."""
        # They are kept, since finding them can mean reading the whole history.
        next_step_number = self.history.next_number()
        if next_step_number != self._next_step_number:
            self._reversible_steps = (
                undoing.undoable(self.history, self.inputs.annotator),
                undoing.redoable(self.history, self.inputs.annotator),
            )
            self._next_step_number = next_step_number
        return self._reversible_steps

    # Changing

    @contextmanager
    def changing(self) -> Iterator[Snapshot]:
        """As `current`, and no other `cpa` can change the files until the block ends."""
        with self._lock, locked(self._snapshot.workspace.root), self.current() as snapshot:
            yield snapshot

    def commit_values(self, change: Change) -> Step:
        """Make a change to this session's labels, notes or marks alone. Call it within `changing`.

        The user is waiting, so unlike `commit` this neither reads the files again nor goes through
        the other lines.
        """
        done = commit(self._snapshot, change)
        self._snapshot = done.written
        self.labels_revision = secrets.token_hex()
        labels = {edit.target.id: edit.value for edit in change.edits if edit.column == LABEL}
        if labels:
            self.labels.update(labels)
            self.background.update(self._entry_and_labels())
        return done.step

    def commit(self, change: Change) -> Step:
        """Make any change to the entry and the labels. Call it within `changing`."""
        entry_path = editable_path(self._snapshot.workspace, self.verb, self._snapshot.entry_file)
        done = commit(self._snapshot, change)
        if self.inputs.entry and change.patterns:
            # The change may have gone to a copy of the file that --entry names.
            self.inputs = replace(self.inputs, entry=entry_path)
        self.take_step(done)
        return done.step

    def take_step(self, done: Committed) -> None:
        """Catch up with a step that this server has just made. Call it within `changing`."""
        self._catch_up(read(self.verb, self.inputs, done.written))

    # Keeping up with the files

    def _catch_up(self, snapshot: Snapshot) -> None:
        """Work out again whatever rests on a file that differs from the last snapshot's."""
        earlier = self._snapshot
        if snapshot is earlier:
            return
        # `read` gives back the very objects for the files that have not changed.
        has_new_lines = snapshot.concordance is not earlier.concordance
        has_new_entry = snapshot.entry_file is not earlier.entry_file
        has_new_label_files = snapshot.label_files != earlier.label_files
        own_file = snapshot.label_files[snapshot.annotator]
        has_new_own_file = own_file is not earlier.label_files.get(snapshot.annotator)

        if has_new_lines:
            self._take_lines(snapshot)
        if has_new_lines or has_new_entry:
            self._take_entry(snapshot)
        doubt_messages = questions_for_page(snapshot)
        labels = self.labels
        if has_new_lines or has_new_entry or has_new_label_files or doubt_messages != self.doubts:
            labels = self._labels_in(snapshot)
        has_new_labels = labels is not self.labels and labels != self.labels
        has_new_answers = snapshot.answer_files != earlier.answer_files
        if has_new_answers or has_new_entry:
            self._answers = self._answers_in(snapshot)

        self._snapshot = snapshot
        self.doubts = doubt_messages
        self.labels = labels
        if has_new_labels or has_new_own_file:
            self.labels_revision = secrets.token_hex()
        if has_new_lines:
            self.restart_worker()
        elif has_new_entry or has_new_labels or has_new_answers:
            self.background.update(self._entry_and_labels())

    def _take_lines(self, snapshot: Snapshot) -> None:
        concordance = snapshot.required_concordance()
        concordance.require_unique_ids()
        announce_matching(snapshot, self._encoder)
        self.lines = concordance.lines
        if snapshot.annotator != MAIN:  # an annotator starts with no labels
            self.lines = [replace(line, label="") for line in self.lines]
        self.lines_by_id = {line.id: line for line in self.lines}
        self.line_keys = {line.id: line.key for line in self.lines}
        self.lines_revision = digest(*self.line_keys.items())

    def _take_entry(self, snapshot: Snapshot) -> None:
        self.entry = snapshot.entry or Entry(snapshot.verb, ())
        patterns = described_patterns(self.entry, snapshot.lexicon)
        for described, keyed in zip(patterns, snapshot.numbering.patterns, strict=True):
            described["key"] = keyed.key
            described["merged_keys"] = [old.key for old in keyed.earlier if old.key != keyed.key]
        self.described_entry = {
            "patterns": patterns,
            "types": sorted(snapshot.lexicon.ontology.parents),
        }
        self._entry_digest = digest(self.described_entry)

    def _labels_in(self, snapshot: Snapshot) -> dict[str, str]:
        return dict.fromkeys(self.line_keys, "") | reconcile(snapshot).current.values(LABEL)

    def _answers_in(self, snapshot: Snapshot) -> dict[str, ModelAnswer]:
        return {} if self.blind else answers_whatever_the_labels(snapshot)

    # The worker

    def restart_worker(self) -> None:
        """End the worker process, and start another."""
        with self._lock:
            self.background.close()
            self.background = self._start_worker()

    def _start_worker(self) -> BackgroundReports:
        setup = WorkerSetup(
            verb=self.verb,
            inputs=self.inputs,
            lines=self.lines,
            encoder=self._encoder,
            blind=self.blind,
        )
        return BackgroundReports(setup, self._entry_and_labels())

    def _entry_and_labels(self) -> EntryAndLabels:
        return EntryAndLabels(
            entry=self.entry,
            labels=list(self.labels.values()),
            answers=self._answers,
            has_dismissals=bool(self._snapshot.workspace.files(DISMISSED, self.verb)),
        )
