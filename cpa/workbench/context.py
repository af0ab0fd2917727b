"""The settings of one server, and the verbs that are open in it."""

from __future__ import annotations

import threading
import time

from cpa.senses.encoder import Encoder
from cpa.support.errors import CpaError
from cpa.workbench.session import Session
from cpa.workspace.folder import CONCORDANCES, ENTRIES
from cpa.workspace.inputs import Inputs, workspace_of
from cpa.workspace.labels.team import Progress, workspace_progress

# Each open verb has a process with the models in it, so only so many idle ones are kept.
_IDLE_VERBS_KEPT = 2
_IDLE_SECONDS = 5  # a page that is in sight asks for its status more often than this


class ServerContext:
    """What all requests share: the command's options, and a session for each open verb.

    Attributes:
        first_verb: The verb that the page opens on; empty if it opens on the list of verbs.
    """

    def __init__(
        self, *, inputs: Inputs, blind: bool, encoder: Encoder | None, first_verb: str
    ) -> None:
        self.inputs = inputs
        self.first_verb = first_verb
        self._blind = blind
        self._encoder = encoder
        self._has_named_files = bool(inputs.lines or inputs.entry)
        self._sessions: dict[str, Session] = {}
        self._last_used: dict[str, float] = {}
        self._lock = threading.Lock()

        if blind and not inputs.annotator:
            problem = "--blind without --annotator would show the labels that are there already"
            raise CpaError(problem, "Add --annotator NAME, for labels of your own.")
        if first_verb:
            self.session(first_verb)
        elif self._has_named_files:
            raise CpaError("--lines and --entry are for one verb", "Name the verb.")
        elif not workspace_of(inputs).verbs(ENTRIES, CONCORDANCES):
            fix = "Put lines in `concordances/`, or run `cpa init --example`."
            raise CpaError("this folder has no entries or concordances", fix)

    def session(self, verb: str) -> Session:
        """The verb's session, which is opened if need be."""
        if verb != self.first_verb:
            self._require_whole_workspace()
        with self._lock:
            if verb not in self._sessions:
                session = Session(verb, self.inputs, self._blind, self._encoder)
                self._close_idle_sessions()
                self._sessions[verb] = session
            self._last_used[verb] = time.monotonic()
            return self._sessions[verb]

    def progress(self) -> list[Progress]:
        """How far the labelling of each verb has come."""
        self._require_whole_workspace()
        return workspace_progress(self.inputs, with_others=not self._blind)

    def close(self) -> None:
        """End every worker process."""
        for session in self._sessions.values():
            session.background.close()

    def _require_whole_workspace(self) -> None:
        if self._has_named_files:
            raise CpaError(f"this server was started on files of '{self.first_verb}' alone")

    def _close_idle_sessions(self) -> None:
        oldest_first = sorted(self._sessions, key=lambda verb: self._last_used[verb])
        for verb in oldest_first[:-_IDLE_VERBS_KEPT]:
            if time.monotonic() - self._last_used[verb] > _IDLE_SECONDS:
                self._sessions.pop(verb).background.close()
