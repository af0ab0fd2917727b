"""One verb being annotated. The files are the truth; this only keeps up with them."""

from __future__ import annotations

import secrets
import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import Any

from cpa.corpus.labels import clean_label, label_order
from cpa.coverage.matched import MatchedSample, facets
from cpa.coverage.suggestions import Suggestions, suggest_patterns
from cpa.encoder.vectors import Encoder
from cpa.patterns.model import Entry, PatternText
from cpa.reports.concordance import deviations, highlighted
from cpa.support.cache import digest, fingerprint
from cpa.support.errors import CpaError
from cpa.tasks.judging import prepare
from cpa.workbench.assistant import Assistant
from cpa.workbench.preview import Preview, preview
from cpa.workspace import editing
from cpa.workspace.entry_file import editable_path
from cpa.workspace.inputs import Inputs
from cpa.workspace.labelling import Change, LabelStore
from cpa.workspace.store import changing, require_own
from cpa.workspace.transaction import Conflict
from cpa.workspace.verb_files import VerbFiles


class Session:
    def __init__(
        self, verb: str, inputs: Inputs, blind: bool = False, encoder: Encoder | None = None
    ) -> None:
        self.verb, self.inputs, self.blind, self.encoder = (
            verb,
            inputs,
            blind,
            None if blind else encoder,
        )
        files = VerbFiles(verb, inputs)
        require_own(files)
        editable_path(files.workspace, files.verb, files.entry_path)
        self._lock = threading.RLock()
        self._run, self._label_revision = secrets.token_hex(4), 0
        self._load(files)

    def _load(self, files: VerbFiles) -> None:
        stamps = _stamp(files.lines_path), _stamp(files.entry_path)
        entry = files.entry or Entry(files.verb, ())
        store = LabelStore(files)
        lines = files.file_lines
        prepare(files, self.encoder)
        assistant = Assistant(
            lines, files.parser.clauses(lines), entry, files.lexicon, self.encoder
        )
        self.files, self.entry, self.store, self.assistant = files, entry, store, assistant
        self.lines, (self._lines_stamp, self._entry_stamp) = lines, stamps
        self._position = {line.id: at for at, line in enumerate(lines)}
        self._reread_labels()

    def _reread_labels(self) -> None:
        self.labels = [self.store.get(line.id) for line in self.lines]
        self._announce()

    def _announce(self) -> None:
        self._label_revision += 1
        self.assistant.update(self.entry, list(self.labels))

    @contextmanager
    def _current(self) -> Iterator[None]:
        """Holds the lock, having caught up with whatever other programs have written."""
        with self._lock:
            files = VerbFiles(self.verb, self.inputs)
            if _stamp(files.lines_path) != self._lines_stamp:
                earlier = self.assistant
                self._load(files)
                earlier.close()
            elif (stamp := _stamp(files.entry_path)) != self._entry_stamp:
                self.entry = files.entry or Entry(files.verb, ())
                self.files, self._entry_stamp = files, stamp
                self._announce()
            if self.store.refresh():
                self._reread_labels()
            yield

    def status(self) -> dict[str, Any]:
        """A revision for each thing that the page shows, so that it fetches only what changed."""
        with self._current():
            return {
                "lines": digest(self._run, self._lines_stamp, self.assistant.matchings),
                "entry": self._entry_stamp,
                "labels": self._label_revision,
                "advice": digest(self._lines_stamp, self.assistant.revision),
                "activity": self.assistant.activity,
            }

    def describe_lines(self) -> list[dict[str, Any]]:
        with self._current():
            rows = self.assistant.advice.sample.lines
        described = []
        for item in rows:
            line, clause = item.line, item.clause
            fit = item.match.best if item.match.covered and not self.blind else None
            left, right = highlighted(line, clause, fit)
            extra = dict(line.extra)
            context = (
                line.context[0] or extra.pop("previous", ""),
                line.context[1] or extra.pop("next", ""),
            )
            described.append(
                {"id": line.id, "left": left, "node": line.node, "right": right, "context": context}
                | {
                    "extra": {} if self.blind else extra,
                    "deviation": deviations(line, fit),
                }
                | facets(clause)
            )
        return described

    def describe_entry(self) -> dict[str, Any]:
        with self._current():
            return {
                "verb": self.files.verb,
                "annotator": self.inputs.annotator,
                "blind": self.blind,
                "revision": self._entry_stamp,
                "types": sorted(self.files.lexicon.ontology.parents),
                "patterns": [
                    {
                        "number": p.number,
                        "text": p.text,
                        "implicature": p.implicature,
                        "secondary": p.secondary,
                        "slips": len(p.problems),
                    }
                    for p in self.entry.patterns
                ],
            }

    def describe_labels(self) -> dict[str, Any]:
        with self._current():
            notes = {
                key: note for key in self.store.owners if (note := self.store.get(key, "note"))
            }
            return {"labels": dict(zip(self._position, self.labels, strict=True)), "notes": notes}

    def describe_advice(self) -> dict[str, Any]:
        advice = self.assistant.advice
        if self.blind:
            return {"source": "", "predictions": [], "queue": []}
        predictions = [(p.label, round(p.confidence, 2), p.runner_up) for p in advice.predictions]
        return {"source": advice.source, "predictions": predictions, "queue": advice.queue}

    def nearest(self, line_id: str) -> list[int]:
        at = self._position.get(line_id)
        return [] if self.blind or at is None else self.assistant.nearest(at, self.labels)

    def change(self, changes: Sequence[Change]) -> dict[str, Any]:
        """Returns once the changes are on disk."""
        cleaned = [
            replace(
                c, value=clean_label(c.value) if c.column == "label" else " ".join(c.value.split())
            )
            for c in changes
        ]
        with self._current():
            before = self._label_revision
            self.store.apply(cleaned)
            for change in cleaned:
                self.labels[self._position[change.id]] = self.store.get(change.id)
            self._announce()
            return {
                "values": [change.value for change in cleaned],
                "before": before,
                "after": self._label_revision,
            }

    def preview(self, number: str | None, text: str) -> Preview:
        self._require_sight()
        with self._current():
            taken = (label_order(known)[1] for known in self.entry.numbers)
            meant = "".join(p.implicature for p in self.entry.patterns if p.number == number)
            row = PatternText(
                number or str(max(taken, default=0) + 1), " ".join(text.split()), meant
            )
            changed = editing.with_pattern(self.entry, row, self.files.lexicon.own_type_names)
            assistant = self.assistant
        return preview(assistant, changed, [own.number for own in changed.rows].index(row.number))

    @contextmanager
    def _editing(self, revision: str) -> Iterator[VerbFiles]:
        self._require_sight()
        with self._current(), changing(self.verb, self.inputs) as files:
            self._require_revision(revision)
            files.file_lines = self.files.file_lines
            path = editable_path(files.workspace, files.verb, files.entry_path)
            yield files
            self._follow(path)

    def save_pattern(self, revision: str, number: str | None, text: str, implicature: str) -> str:
        with self._editing(revision) as files:
            return editing.save_pattern(files, number, text, implicature)[0]

    def renumber(self, revision: str, old: str, new: str) -> None:
        """The page has asked before a merge; an empty number deletes the pattern."""
        with self._editing(revision) as files:
            if new.strip():
                editing.renumber(files, old, new, merge=new.strip() in self.entry.numbers)
            else:
                editing.delete_pattern(files, old)

    def _follow(self, path: Path) -> None:
        """An entry that was named outright now lives at `path`."""
        if self.inputs.entry:
            self.inputs = replace(self.inputs, entry=path)

    def _require_sight(self) -> None:
        if self.blind:
            raise CpaError(
                "a blind session only labels", "Start without --blind to work on the entry."
            )

    def _require_revision(self, revision: str) -> None:
        if revision != _stamp(self.files.entry_path):
            raise Conflict(
                "the entry was changed elsewhere", "Nothing was saved; look at it, and save again."
            )

    def drafts(self) -> Suggestions:
        self._require_sight()
        sample = self.assistant.current_advice().sample
        lines = [
            replace(x.line, label=label)
            for x, label in zip(sample.lines, self.labels, strict=False)
        ]
        matches = [item.match for item in sample.lines]
        return suggest_patterns(
            MatchedSample.of(sample.matcher, lines, self.assistant.cases, matches)
        )


def _stamp(path: Path | None) -> str:
    return fingerprint(path) if path else ""
