"""Files in `entries/` and `labels/` that no command reads, so that none is ignored in silence."""

from __future__ import annotations

import re
from collections.abc import Iterator
from pathlib import Path

from cpa.patterns.model import Problem
from cpa.support.errors import nearest
from cpa.workspace.folder import (
    CONCORDANCES,
    ENTRIES,
    LABELS,
    Workspace,
    annotator_of,
    is_name,
    originals_of_copies,
    verb_of,
)

UNUSED_FILE = "unused-file"


def unused_files(workspace: Workspace, verb: str) -> list[Problem]:
    """A warning for each such file that seems to be for `verb`, or for no verb at all."""
    with_lines = {verb, *workspace.verbs(CONCORDANCES)}
    with_entry = set(workspace.verbs(ENTRIES))
    advice = [
        *_advice(workspace, ENTRIES, verb, with_lines),
        *_advice(workspace, LABELS, verb, with_lines | with_entry),
    ]
    return [
        Problem(UNUSED_FILE, f"no command reads this. {fix}", path=str(path), warning=True)
        for path, fix in advice
    ]


def _advice(
    workspace: Workspace, folder: str, verb: str, known_verbs: set[str]
) -> Iterator[tuple[Path, str]]:
    """Each unused file of one folder, and what to do about it."""
    paths = workspace.listing(folder)
    used = set(workspace.files(folder))
    originals = originals_of_copies(paths)
    for path in paths:
        owner = verb_of(path)
        if path in originals:
            if verb_of(originals[path]) == verb:
                yield path, _about_copy(originals[path], folder, verb)
        elif path in used and owner in known_verbs:
            if folder == LABELS and owner == verb and not is_name(annotator_of(path) or verb):
                yield path, f"Name it {verb}.NAME{path.suffix} for --annotator NAME"
        elif folder == ENTRIES and path in used and owner.replace("-", "").isalpha():
            continue  # the entry of a verb that has no lines yet
        else:
            words = re.split(r"[\W\d_]+", path.name.lower())
            named_verbs = {*words, nearest(owner, known_verbs)} & known_verbs
            if verb in named_verbs or not named_verbs:
                suffix = path.suffix if path in used else ".tsv"
                yield path, f"If it is for '{verb}', it must be {folder}/{verb}{suffix}"


def _about_copy(original: Path, folder: str, verb: str) -> str:
    advice = f"It seems to be a copy of {original.name}: move what you want there, and delete it"
    if folder == LABELS:
        advice += f". If it is another annotator's, name it {verb}.NAME{original.suffix}"
    return advice
