"""The version of a verb's files: digests that change with anything that a command could read."""

from __future__ import annotations

import os
from pathlib import Path
from typing import NamedTuple

from cpa.support.cache import digest
from cpa.support.errors import CpaError
from cpa.workspace.files.transaction import checksum, content
from cpa.workspace.files.unused_files import unused_files
from cpa.workspace.folder import BARRED_WORDS, LEXICONS, MODELS, VERB_FOLDERS, Workspace


class VerbVersion(NamedTuple):
    """A digest of a verb's models, and one of all its other files."""

    models: str
    other_files: str


def version_of(workspace: Workspace, verb: str) -> VerbVersion | None:
    """The version of a verb's files as they are now; None if one of them cannot be read.

    What people edit is known by its content, since an edit may keep a file's size and time. Models
    and the history are large, and only cpa writes them, so they are not read.
    """
    edited = [*workspace.listing(LEXICONS), workspace.root / BARRED_WORDS]
    for folder in VERB_FOLDERS:
        if folder != MODELS:
            edited += workspace.listing(folder, verb)
    try:
        checksums = [(path, checksum(content(path))) for path in edited]
        history = _states_under(workspace.local_folder(verb))
        models = [_state(path) for path in workspace.listing(MODELS, verb)]
    except (CpaError, OSError):
        return None
    other_files = digest(*checksums, *history, *unused_files(workspace, verb))
    return VerbVersion(models=digest(*models), other_files=other_files)


def _states_under(folder: Path) -> list[str]:
    states = []
    for parent, _, names in os.walk(folder):
        states += [_state(os.path.join(parent, name)) for name in names]
    return sorted(states)


def _state(path: Path | str) -> str:
    status = os.stat(path)
    return f"{path} {status.st_ino} {status.st_size} {status.st_mtime_ns} {status.st_ctime_ns}"
