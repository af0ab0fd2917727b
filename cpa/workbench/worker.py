"""The process that parses, judges and trains, so that no label waits for any of that."""

from __future__ import annotations

import gc
import json
import os
import sys
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from multiprocessing.connection import Connection
from typing import Any

from threadpoolctl import threadpool_limits

from cpa.reports.json_data import json_data
from cpa.support.parallel import collect_seldom
from cpa.support.progress import Advance, reporting
from cpa.workbench.analysis import Analysis, reading
from cpa.workbench.messages import Assignment, Situation, in_words
from cpa.workspace.inputs import lexicon_of, parser_of, workspace_of

_SWITCH_SECONDS = 0.0005  # a question must not wait for the interpreter after each NumPy call
_NEWS_SECONDS = 0.3
_NICENESS = 5  # so that the server and the browser come first
# Other stages, such as encoding, hold locks that a question may need.
_PAUSABLE, _PAUSE_SECONDS = ("Matching", "Describing the lines", "Training"), 2
_LULL_SECONDS = 0.2  # between looks at the labels, so that a burst of them is one retraining


class Superseded(Exception):
    """Nobody waits for this work any more."""


class Worker:
    """Gets an assignment, then situations and questions. Sends news, reports and answers."""

    def __init__(self, connection: Connection) -> None:
        self._connection, self._sending = connection, threading.Lock()
        self._changed = threading.Condition()
        self._assignment: Assignment = connection.recv()
        self._situation: Situation = connection.recv()
        self._analysis: Analysis | None = None
        self._is_stale, self._questions, self._latest_preview = True, 0, 0
        self._told = 0.0

    def listen(self) -> None:
        threading.Thread(target=self._keep_up, daemon=True).start()
        while True:
            message = self._connection.recv()
            with self._changed:
                if isinstance(message, Situation):
                    self._situation, self._is_stale = message, True
                else:
                    self._questions += 1
                    if message[1] == "preview":
                        self._latest_preview = message[0]
                    threading.Thread(target=self._answer, args=message, daemon=True).start()
                self._changed.notify_all()

    def _send(self, *message: object) -> None:
        with self._sending, suppress(OSError):  # the server has gone, which `listen` will find
            self._connection.send(message)

    def _report(self, name: str, content: object) -> None:
        self._send("report", name, json.dumps(content).encode())

    def _answer(self, ticket: int, question: str, arguments: Sequence[Any]) -> None:
        @contextmanager
        def watching(description: str, total: float | None) -> Iterator[Advance]:
            if question == "preview" and ticket != self._latest_preview:
                raise Superseded
            yield lambda amount: None

        try:
            with reporting(watching):
                answer = self._analysis and getattr(self._analysis, question)(
                    self._situation, *arguments
                )
            self._send("answer", ticket, json_data(answer))
        except Superseded:
            self._send("answer", ticket, None)
        except Exception as error:
            self._send("failure", ticket, in_words(error))
        finally:
            with self._changed:
                self._questions -= 1
                self._changed.notify_all()

    def _keep_up(self) -> None:
        read_for = None
        while True:
            with self._changed:
                self._changed.wait_for(lambda: self._is_stale)
                situation, self._is_stale = self._situation, False
            try:
                with reporting(self._reporter(situation)):
                    if self._assignment.blind:
                        return self._parse_only()
                    analysis = self._analysis = self._analysis or self._prepared()
                    sample = analysis.sample(situation)
                    self._report("coverage", analysis.coverage(sample))
                    if read_for != situation.entry.rows:
                        self._report("readings", analysis.readings(sample))
                        read_for = situation.entry.rows
                    self._report("advice", analysis.advice(sample))
                    analysis.warm_up()
                self._send("trouble", "")
            except Superseded:
                continue
            except Exception as error:
                self._send("trouble", in_words(error))
            self._send("activity", "Training" * self._is_stale)
            time.sleep(_LULL_SECONDS)

    def _parse_only(self) -> None:
        work = self._assignment
        clauses = parser_of(work.inputs).clauses(work.lines)
        lines = [reading(*pair, None) for pair in zip(work.lines, clauses, strict=True)]
        self._report("readings", {"meanings": {}, "lines": lines})
        self._send("activity", "")

    def _prepared(self) -> Analysis:
        work = self._assignment
        lexicon = lexicon_of(workspace_of(work.inputs))
        clauses = parser_of(work.inputs).clauses(work.lines)
        analysis = Analysis(work.verb, work.lines, clauses, lexicon, work.encoder)
        gc.freeze()  # or each collection would sweep all the lines
        return analysis

    def _reporter(self, situation: Situation) -> Callable[[str, float | None], Any]:
        """Tells the page how far the work is; gives way to questions, and to a newer entry."""
        depth = 0

        @contextmanager
        def stage(description: str, total: float | None) -> Iterator[Advance]:
            nonlocal depth
            done, is_outer = 0.0, not depth

            def advance(amount: float) -> None:
                nonlocal done
                done += amount
                if is_outer and time.monotonic() - self._told > _NEWS_SECONDS:
                    self._told = time.monotonic()
                    share = f" {done / total:.0%}" if total and done else ""
                    self._send("activity", description + share)
                if description in _PAUSABLE:
                    with self._changed:
                        self._changed.wait_for(lambda: not self._questions, _PAUSE_SECONDS)
                if self._analysis and self._situation.entry.rows != situation.entry.rows:
                    raise Superseded

            advance(0)
            depth += 1
            try:
                yield advance
            finally:
                depth -= 1

        return stage


def work(connection: Connection, threads: int) -> None:
    """Ends with the server, however that ends."""
    sys.setswitchinterval(_SWITCH_SECONDS)
    if sys.platform != "win32":  # which favours the window in front by itself
        os.nice(_NICENESS)
    collect_seldom()
    with suppress(EOFError, OSError), threadpool_limits(threads):
        Worker(connection).listen()
    os._exit(0)
