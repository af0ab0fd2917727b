"""A list of verbs as a command line gives it."""

from __future__ import annotations

from pathlib import Path

from cpa.tasks.entries import is_file_name
from cpa.tasks.framing import read_verb_list


def listed_verbs(given: str) -> list[str]:
    """Verbs with commas between them, or a file that lists them."""
    if is_file_name(given):
        return read_verb_list(Path(given))
    return [verb.strip() for verb in given.split(",") if verb.strip()]
