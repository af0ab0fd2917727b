"""A list of verbs as a command line gives it."""

from __future__ import annotations

from pathlib import Path

from cpa.support.errors import CpaError

_IN_PATHS = "./\\"


def is_list(given: str) -> bool:
    return any(mark in given for mark in f",{_IN_PATHS}")


def listed_verbs(given: str) -> list[str]:
    """Verbs with commas between them, or a file that lists them."""
    if not any(mark in given for mark in _IN_PATHS):
        return [verb.strip() for verb in given.split(",") if verb.strip()]
    from cpa.commands.framing import read_verb_list

    if not Path(given).exists():
        fix = "Give a verb, verbs with commas between them, or a file that lists them."
        raise CpaError("no such list of verbs", fix, given)
    return read_verb_list(Path(given))
