"""The server's side of a worker process: starting it, writing to it, and keeping its reports."""

from __future__ import annotations

import signal
import threading
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from itertools import count
from multiprocessing.connection import Connection, wait
from typing import Any

from loky.backend import get_context

from cpa.support.errors import CpaError
from cpa.support.parallel import Workers
from cpa.workbench.messages import (
    EntryAndLabels,
    NumberedQuery,
    Query,
    QueryAnswer,
    WorkerActivity,
    WorkerError,
    WorkerMessage,
    WorkerReport,
    WorkerSetup,
)

_STOPPED = "The process that makes the suggestions has stopped, perhaps for lack of memory."


def worker_threads() -> int:
    """How many threads a worker may use. One core is left for the server and the browser."""
    return max(1, Workers().count - 1)


def _run_worker(connection: Connection) -> None:
    """The first function to run in a worker process."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is for the server, which then ends this
    from cpa.workbench.worker import work  # here, so that the server never imports the models

    work(connection, worker_threads())


class BackgroundReports:
    """One verb's worker process, and the latest that it has reported.

    Attributes:
        reports: By name: `coverage`, `readings` and `suggestions`.
        activity: What the worker is doing; empty if it is idle.
        error: Why there are no new reports; empty if all is well.
    """

    def __init__(self, setup: WorkerSetup, state: EntryAndLabels) -> None:
        self.reports: dict[str, WorkerReport] = {}
        self.activity = "Reading the lines"
        self.error = ""
        self._has_stopped = False
        self._unsent_state: EntryAndLabels | None = None
        self._query_numbers = count(1)
        self._awaited_answers: dict[int, Future[Any]] = {}
        self._lock = threading.Lock()

        processes = get_context("loky")
        self._connection, workers_end = processes.Pipe()
        self._process = processes.Process(target=_run_worker, args=(workers_end,), daemon=True)
        self._process.start()
        workers_end.close()
        # Messages go out from a thread of their own, since a full pipe must not hold up a label.
        self._sender = ThreadPoolExecutor(1)
        self._sender.submit(self._connection.send, setup)
        self.update(state)
        threading.Thread(target=self._listen, daemon=True).start()

    def update(self, state: EntryAndLabels) -> None:
        """Have the reports made again. Of several states that wait, only the last is sent."""
        with self._lock:
            self._unsent_state = state
        self._sender.submit(self._send_state)

    def ask(self, query: Query) -> Any:
        """The worker's answer; None while it reads the lines, or if a newer preview is wanted.

        Raises:
            CpaError: The worker has stopped, or has failed.
        """
        answer: Future[Any] = Future()
        with self._lock:
            if self._has_stopped or (self.error and not self.reports):
                raise _as_error(self.error)
            if not self.reports:
                return None
            number = next(self._query_numbers)
            self._awaited_answers[number] = answer
            self._sender.submit(self._connection.send, NumberedQuery(number, query))
        return answer.result()

    def close(self) -> None:
        """End the worker process."""
        self._process.terminate()

    def _send_state(self) -> None:
        with self._lock:
            state = self._unsent_state
            self._unsent_state = None
        if state:
            self._connection.send(state)

    def _listen(self) -> None:
        """Take the worker's messages until it ends, and then fail the queries that still wait."""
        with suppress(EOFError, OSError):
            while self._connection in wait([self._connection, self._process.sentinel]):
                self._take(self._connection.recv())
            # On Windows the pipe stays open if the worker ends before it has taken its end. A message
            # would then wait in it for ever, and keep the server from exiting.
            self._connection.close()
        with self._lock:
            self._has_stopped = True
            self.activity = ""
            self.error = _STOPPED
        for number in list(self._awaited_answers):
            self._take(QueryAnswer(number, error=_STOPPED))
        self._process.join()

    def _take(self, message: WorkerMessage) -> None:
        match message:
            case WorkerActivity():
                self.activity = message.text
            case WorkerError():
                self.error = message.message
            case WorkerReport():
                # A new dictionary, since a request may be going through the old one.
                self.reports = self.reports | {message.name: message}
            case QueryAnswer():
                answer = self._awaited_answers.pop(message.number)
                if message.error:
                    answer.set_exception(_as_error(message.error))
                else:
                    answer.set_result(message.content)


def _as_error(sentence: str) -> CpaError:
    return CpaError(sentence.removesuffix("."))  # a CpaError adds its own full stop
