"""The server's end of a worker process."""

from __future__ import annotations

import signal
import threading
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from hashlib import sha256
from itertools import count
from multiprocessing.connection import Connection
from typing import Any

from loky.backend import get_context

from cpa.support.errors import CpaError
from cpa.support.parallel import Workers
from cpa.workbench.messages import Assignment, Situation

_STOPPED = "The process that makes the suggestions has stopped, perhaps for lack of memory."


def spare_cores() -> int:
    return max(1, Workers().count - 1)


def _work(connection: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is for the server, which then ends this
    from cpa.workbench.worker import work

    work(connection, spare_cores())


class Analyst:
    """Holds the worker's latest reports, as JSON that the server need never read."""

    def __init__(self, assignment: Assignment, situation: Situation) -> None:
        self.reports: dict[str, tuple[str, bytes]] = {}  # each with its revision
        self.activity, self.trouble = "Reading the lines", ""
        self._waiting: dict[int, Future[Any]] = {}
        self._tickets, self._is_stopped = count(1), False
        self._unsent: Situation | None = None
        self._lock = threading.Lock()
        context = get_context("loky")
        self._connection, theirs = context.Pipe()
        self._process = context.Process(target=_work, args=(theirs,), daemon=True)
        self._process.start()
        theirs.close()
        self._sender = ThreadPoolExecutor(1)  # a full pipe must not hold up a label
        self._sender.submit(self._connection.send, assignment)
        self.update(situation)
        threading.Thread(target=self._listen, daemon=True).start()

    def update(self, situation: Situation) -> None:
        with self._lock:
            self._unsent = situation
        self._sender.submit(self._send_situation)

    def _send_situation(self) -> None:
        with self._lock:
            situation, self._unsent = self._unsent, None
        if situation:
            self._connection.send(situation)

    def ask(self, question: str, *arguments: object) -> Any:
        """None if the lines are still being read, or a newer preview has been asked for."""
        answer: Future[Any] = Future()
        with self._lock:
            if self._is_stopped or (self.trouble and not self.reports):
                raise CpaError(self.trouble.removesuffix("."))
            if not self.reports:
                return None
            self._waiting[ticket := next(self._tickets)] = answer
            self._sender.submit(self._connection.send, (ticket, question, arguments))
        return answer.result()

    def close(self) -> None:
        self._process.terminate()

    def _listen(self) -> None:
        with suppress(EOFError, OSError):
            while True:
                self._take(*self._connection.recv())
        with self._lock:
            self._is_stopped, self.activity, self.trouble = True, "", _STOPPED
        for ticket in list(self._waiting):
            self._take("failure", ticket, _STOPPED)
        self._process.join()

    def _take(self, kind: str, about: Any, content: Any = None) -> None:
        match kind:
            case "activity":
                self.activity = about
            case "trouble":
                self.trouble = about
            case "report":
                self.reports = self.reports | {about: (sha256(content).hexdigest(), content)}
            case "answer":
                self._waiting.pop(about).set_result(content)
            case "failure":
                self._waiting.pop(about).set_exception(CpaError(content.removesuffix(".")))
