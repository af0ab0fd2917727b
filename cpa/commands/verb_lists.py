"""A list of verbs as a command line gives it: `stir,mix`, or the name of a file."""

from __future__ import annotations

from pathlib import Path

from cpa.support.errors import CpaError

_PATH_CHARACTERS = "./\\"  # no verb has any of these


def is_verb_list(argument: str) -> bool:
    """Whether an argument stands for a list of verbs, and not for a single verb."""
    return "," in argument or _is_path(argument)


def listed_verbs(argument: str) -> list[str]:
    """The verbs that an argument lists with commas between them, or those of the file that it names."""
    if not _is_path(argument):
        return [verb.strip() for verb in argument.split(",") if verb.strip()]
    from cpa.frames.verb_lists import read_verb_list  # slow to load, and only a file needs it

    if not Path(argument).exists():
        fix = "Give a verb, verbs with commas between them, or a file that lists them."
        raise CpaError("no such list of verbs", fix, argument)
    return read_verb_list(Path(argument))


def _is_path(argument: str) -> bool:
    return any(character in argument for character in _PATH_CHARACTERS)
