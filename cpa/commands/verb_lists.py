"""The verbs that a command works on: those that an argument lists, or all of a workspace's."""

from __future__ import annotations

from pathlib import Path

from cpa.support.errors import CpaError
from cpa.workspace.folder import CONCORDANCES, ENTRIES
from cpa.workspace.inputs import Inputs, workspace_of

_PATH_CHARACTERS = "./\\"  # no verb has any of these


def looks_like_path(argument: str) -> bool:
    """Whether an argument can only be a path, and not a verb."""
    return any(character in argument for character in _PATH_CHARACTERS)


def is_verb_list(argument: str) -> bool:
    """Whether an argument stands for a list of verbs, and not for a single verb."""
    return "," in argument or looks_like_path(argument)


def listed_verbs(argument: str) -> list[str]:
    """The verbs that an argument lists with commas between them, or those of the file that it names."""
    if not looks_like_path(argument):
        return [verb.strip() for verb in argument.split(",") if verb.strip()]
    from cpa.frames.verb_lists import read_verb_list  # slow to load, and only a file needs it

    if not Path(argument).exists():
        fix = "Give a verb, verbs with commas between them, or a file that lists them."
        raise CpaError("no such list of verbs", fix, argument)
    return read_verb_list(Path(argument))


def workspace_verbs(inputs: Inputs) -> list[str]:
    """Every verb that has an entry or a concordance in the workspace. There must be some."""
    if inputs.lines or inputs.entry:
        raise CpaError("--lines and --entry are for one verb", "Name the verb.")
    verbs = workspace_of(inputs).verbs(ENTRIES, CONCORDANCES)
    if not verbs:
        fix = "Name a verb, or run `cpa init --example`."
        raise CpaError("this folder has no entries or concordances", fix)
    return verbs
