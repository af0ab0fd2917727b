"""The worker process, which parses, matches and trains, so that no label waits for any of that."""

from __future__ import annotations

import gc
import json
import os
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from hashlib import sha256
from multiprocessing.connection import Connection
from typing import Any

from threadpoolctl import threadpool_limits

from cpa.drafting.suggestions import MOST_DRAFTS
from cpa.patterns.model import Entry, PatternText
from cpa.reports.json_data import json_data
from cpa.support.parallel import collect_seldom
from cpa.support.progress import Advance, reporting
from cpa.workbench.analysis import Analysis, described_reading
from cpa.workbench.messages import (
    ArticleQuery,
    EntryAndLabels,
    NearestQuery,
    NumberedQuery,
    PreviewQuery,
    Query,
    QueryAnswer,
    SketchQuery,
    SplitGroupsQuery,
    WorkerActivity,
    WorkerError,
    WorkerMessage,
    WorkerReport,
    WorkerSetup,
    error_message,
)
from cpa.workspace.inputs import lexicon_of, parser_of, workspace_of

_THREAD_SWITCH_SECONDS = 0.0005  # a query must not wait for the interpreter after each NumPy call
_NICENESS = 5  # so that the server and the browser come first
_ACTIVITY_SECONDS = 0.3  # between two messages about progress
_LONGEST_PAUSE_SECONDS = 2  # for which the reports wait for queries, at each step of their work
_REST_SECONDS = 0.2  # between two rounds of reports, so that a burst of labels is one retraining


def work(connection: Connection, threads: int) -> None:
    """Run a worker on up to `threads` cores. The process ends with the server, however that ends."""
    sys.setswitchinterval(_THREAD_SWITCH_SECONDS)
    if sys.platform != "win32":  # which favours the window in front by itself
        os.nice(_NICENESS)
    collect_seldom()
    with suppress(EOFError, OSError), threadpool_limits(threads):
        Worker(connection).listen()
    os._exit(0)


class Superseded(Exception):
    """Breaks off work that nobody waits for any more."""


class Worker:
    """Keeps the reports up to date with the entry and the labels, and answers queries.

    The main thread receives the server's messages. A second thread makes the reports, and each
    query is answered in a thread of its own. The user is waiting for a query, so the reports pause
    while there is one.
    """

    def __init__(self, connection: Connection) -> None:
        self._connection = connection
        self._sending = threading.Lock()
        self._setup: WorkerSetup = connection.recv()
        self._analysis: Analysis | None = None  # until the lines are parsed and encoded
        self._rows_of_readings: tuple[PatternText, ...] | None = None  # the entry of that report
        self._activity_sent_at = 0.0

        self._changed = threading.Condition()  # guards the next four, and announces their changes
        self._state: EntryAndLabels = connection.recv()
        self._are_reports_stale = True
        self._open_queries = 0
        self._latest_preview = 0  # the number of its query

    def listen(self) -> None:
        """Receive the server's messages until the connection closes, which raises an error."""
        make_reports = self._report_parses if self._setup.blind else self._keep_reports_current
        threading.Thread(target=make_reports, daemon=True).start()
        while True:
            message: EntryAndLabels | NumberedQuery = self._connection.recv()
            with self._changed:
                if isinstance(message, EntryAndLabels):
                    self._state = message
                    self._are_reports_stale = True
                else:
                    self._open_queries += 1
                    if isinstance(message.query, PreviewQuery):
                        self._latest_preview = message.number
                    threading.Thread(target=self._answer, args=(message,), daemon=True).start()
                self._changed.notify_all()

    def _send(self, message: WorkerMessage) -> None:
        with self._sending, suppress(OSError):  # the server has gone, which `listen` will find
            self._connection.send(message)

    # Queries

    def _answer(self, asked: NumberedQuery) -> None:
        @contextmanager
        def stop_if_superseded(description: str, total: float | None) -> Iterator[Advance]:
            if isinstance(asked.query, PreviewQuery) and asked.number != self._latest_preview:
                raise Superseded
            yield lambda amount: None

        try:
            with reporting(stop_if_superseded):
                content = self._answer_to(asked.query)
            self._send(QueryAnswer(asked.number, json_data(content)))
        except Superseded:
            self._send(QueryAnswer(asked.number, None))
        except Exception as error:
            self._send(QueryAnswer(asked.number, error=error_message(error)))
        finally:
            with self._changed:
                self._open_queries -= 1
                self._changed.notify_all()

    def _answer_to(self, query: Query) -> Any:
        if self._analysis is None:
            return None
        match query:
            case PreviewQuery(edited_entry, number, exact):
                return self._analysis.preview(self._state, edited_entry, number, exact)
            case SplitGroupsQuery(number, selected):
                return self._analysis.split_groups(self._state, number, selected)
            case SketchQuery():
                return self._analysis.sketch(self._state)
            case ArticleQuery():
                return self._analysis.article(self._state, query)
            case NearestQuery(position):
                return self._analysis.nearest(self._state.labels, position)

    # Reports

    def _keep_reports_current(self) -> None:
        while True:
            with self._changed:
                self._changed.wait_for(lambda: self._are_reports_stale)
                state = self._state
                self._are_reports_stale = False
            try:
                self._report_on(state)
                self._send(WorkerError(""))
            except Superseded:
                continue
            except Exception as error:
                self._send(WorkerError(error_message(error)))
            self._send(WorkerActivity("Training" if self._are_reports_stale else ""))
            time.sleep(_REST_SECONDS)

    def _report_on(self, state: EntryAndLabels) -> None:
        """Send each report as soon as it is made, the quickest first."""
        # Parsing, and encoding the patterns, hold locks that a query may need, so they never pause.
        with self._watched(state.entry, pause_for_queries=False):
            if self._analysis is None:
                self._analysis = self._new_analysis()
            analysis = self._analysis
            entry_matcher = analysis.matcher_for(state.entry)

        with self._watched(state.entry, pause_for_queries=True):
            sample = analysis.sample(entry_matcher, state.labels, state.answers)
            self._send_report("coverage", analysis.coverage(sample))
            if self._rows_of_readings != state.entry.rows:
                self._send_report("readings", analysis.readings(sample))
                self._rows_of_readings = state.entry.rows
            most_gaps = None if state.has_dismissals else MOST_DRAFTS
            self._send_report("suggestions", analysis.suggestions(sample, most_gaps))

        with self._watched(state.entry, pause_for_queries=False):
            analysis.load_encoders()

    def _report_parses(self) -> None:
        """The one report for a blind session: each line's parts, with no regard to the entry."""
        lines = self._setup.lines
        try:
            with self._watched(self._state.entry, pause_for_queries=False):
                clauses = parser_of(self._setup.inputs).clauses(lines)
            readings = [
                described_reading(line, clause, fit=None)
                for line, clause in zip(lines, clauses, strict=True)
            ]
            self._send_report("readings", {"fingerprints": {}, "lines": readings})
        except Exception as error:
            self._send(WorkerError(error_message(error)))
        self._send(WorkerActivity(""))

    def _new_analysis(self) -> Analysis:
        setup = self._setup
        analysis = Analysis(
            verb=setup.verb,
            lines=setup.lines,
            lexicon=lexicon_of(workspace_of(setup.inputs)),
            clauses=parser_of(setup.inputs).clauses(setup.lines),
            encoder=setup.encoder,
        )
        gc.freeze()  # or each garbage collection would go through all the lines
        return analysis

    def _send_report(self, name: str, content: object) -> None:
        encoded = json.dumps(content).encode()
        self._send(WorkerReport(name, encoded, revision=sha256(encoded).hexdigest()))

    @contextmanager
    def _watched(self, entry: Entry, pause_for_queries: bool) -> Iterator[None]:
        """Tell the page how far the block's work is, and break it off once `entry` is outdated."""

        def after_each_step(activity: str | None) -> None:
            if activity and time.monotonic() - self._activity_sent_at > _ACTIVITY_SECONDS:
                self._activity_sent_at = time.monotonic()
                self._send(WorkerActivity(activity))
            if pause_for_queries:
                with self._changed:
                    self._changed.wait_for(lambda: not self._open_queries, _LONGEST_PAUSE_SECONDS)
            # Parsing and encoding the lines serves any entry, and so is never broken off.
            if self._analysis and self._state.entry.rows != entry.rows:
                raise Superseded

        with reporting(_StepReporter(after_each_step).stage):
            yield


class _StepReporter:
    """Calls a function at the start of each stage of work, and whenever one advances.

    The function is given the activity, such as `Parsing 40%`, or None for a stage within another.
    """

    def __init__(self, after_each_step: Callable[[str | None], None]) -> None:
        self._after_each_step = after_each_step
        self._open_stages = 0

    @contextmanager
    def stage(self, description: str, total: float | None) -> Iterator[Advance]:
        """A `progress.Reporter`."""
        is_outermost = self._open_stages == 0
        done = 0.0

        def advance(amount: float) -> None:
            nonlocal done
            done += amount
            activity = f"{description} {done / total:.0%}" if total and done else description
            self._after_each_step(activity if is_outermost else None)

        advance(0)
        self._open_stages += 1
        try:
            yield advance
        finally:
            self._open_stages -= 1
