"""The verbs that are open in one server."""

from __future__ import annotations

import threading
import time
from dataclasses import dataclass, field

from cpa.senses.encoder import Encoder
from cpa.support.errors import CpaError
from cpa.workbench.session import Session
from cpa.workspace.folder import CONCORDANCES, ENTRIES
from cpa.workspace.inputs import Inputs, workspace_of
from cpa.workspace.labels.team import Progress, workspace_progress

_KEPT_OPEN = 2  # verbs that nobody is looking at; each holds a process with the models in it
_WATCHED_SECONDS = 5


@dataclass(slots=True)
class Desk:
    inputs: Inputs
    blind: bool
    encoder: Encoder | None
    first: str = ""  # the verb that the page opens on, if not on the list
    _sessions: dict[str, tuple[Session, float]] = field(default_factory=dict)  # the latest last
    _lock: threading.Lock = field(default_factory=threading.Lock)

    def __post_init__(self) -> None:
        if self.blind and not self.inputs.annotator:
            problem = "--blind without --annotator would show the labels that are there already"
            raise CpaError(problem, "Add --annotator NAME, for labels of your own.")
        if self.first:
            self.session(self.first)
        elif self.inputs.lines or self.inputs.entry:
            raise CpaError("--lines and --entry are for one verb", "Name the verb.")
        elif not workspace_of(self.inputs).verbs(ENTRIES, CONCORDANCES):
            fix = "Put lines in `concordances/`, or run `cpa init --example`."
            raise CpaError("this folder has no entries or concordances", fix)

    def session(self, verb: str) -> Session:
        if verb != self.first and (self.inputs.lines or self.inputs.entry):
            raise CpaError(f"this server was started on files of '{self.first}' alone")
        with self._lock:
            if verb in self._sessions:
                session, _ = self._sessions.pop(verb)
            else:
                session = Session(verb, self.inputs, self.blind, self.encoder)
                self._close_idle()
            self._sessions[verb] = session, time.monotonic()
            return session

    def _close_idle(self) -> None:
        for verb, (session, seen) in list(self._sessions.items())[:-_KEPT_OPEN]:
            if time.monotonic() - seen > _WATCHED_SECONDS:
                session.analyst.close()
                del self._sessions[verb]

    def progress(self) -> list[Progress]:
        if self.inputs.lines or self.inputs.entry:
            raise CpaError(f"this server was started on files of '{self.first}' alone")
        return workspace_progress(self.inputs, with_others=not self.blind)

    def close(self) -> None:
        for session, _ in self._sessions.values():
            session.analyst.close()
