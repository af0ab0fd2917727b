"""A workspace's files that no command reads, so that none is ignored in silence."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterator
from enum import Enum, auto
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from cpa.patterns.model import Problem
from cpa.support.errors import nearest
from cpa.workspace.folder import CONCORDANCES, ENTRIES, LABELS, Workspace, annotator_of, is_name
from cpa.workspace.listings import Listing, listing_of, originals_of_copies, verb_of

UNUSED_FILE = "unused-file"
_ANY_VERB = ""


class _Cause(Enum):
    """Why a file is not read."""

    COPY = auto()
    ANNOTATORS_NAME = auto()
    UNKNOWN_VERB = auto()
    NOT_A_TABLE = auto()  # it is a backup or a folder, or its name starts with a sign


class _UnusedFile(NamedTuple):
    path: Path
    cause: _Cause
    original: Path | None = None  # of a copy


def unused_files(workspace: Workspace, verb: str) -> list[Problem]:
    """A warning for each such file that seems to be for `verb`, or for no verb at all."""
    listings = [listing_of(workspace.root / folder) for folder in (ENTRIES, CONCORDANCES, LABELS)]
    by_verb = _unused_by_verb(*listings)
    problems = []
    for file in sorted({*by_verb.get(verb, ()), *by_verb.get(_ANY_VERB, ())}):
        if file.cause is _Cause.UNKNOWN_VERB and verb_of(file.path) == verb:
            continue  # the verb's other files are named outright, or are still to come
        message = f"no command reads this. {_advice(file, verb)}"
        problems.append(Problem(UNUSED_FILE, message, path=str(file.path), warning=True))
    return problems


@lru_cache(maxsize=1)  # so that the verbs of a workspace share one pass over its files
def _unused_by_verb(
    entries: Listing, concordances: Listing, labels: Listing
) -> dict[str, list[_UnusedFile]]:
    """The unused files that seem to be for each verb, and under `_ANY_VERB` those for none."""
    found = [
        *_unused_in(ENTRIES, entries, concordances.verbs),
        *_unused_in(LABELS, labels, concordances.verbs | entries.verbs),
    ]
    by_verb = defaultdict(list)
    for path, original in originals_of_copies(concordances.paths()).items():
        by_verb[verb_of(original)].append(_UnusedFile(path, _Cause.COPY, original))
    for file, verbs in found:
        for verb in verbs:
            by_verb[verb].append(file)
    return by_verb


def _unused_in(
    folder: str, listing: Listing, known_verbs: frozenset[str]
) -> Iterator[tuple[_UnusedFile, set[str]]]:
    """Each unused file of one folder, with the verbs that it seems to be for."""
    paths = listing.paths()
    used = set(listing.files())
    originals = originals_of_copies(paths)
    for path in paths:
        owner = verb_of(path)
        if path in originals:
            yield _UnusedFile(path, _Cause.COPY, originals[path]), {verb_of(originals[path])}
        elif path not in used:
            yield _UnusedFile(path, _Cause.NOT_A_TABLE), _verbs_meant(path, known_verbs)
        elif owner in known_verbs:
            if folder == LABELS and not is_name(annotator_of(path) or owner):
                yield _UnusedFile(path, _Cause.ANNOTATORS_NAME), {owner}
        elif folder == ENTRIES and owner.replace("-", "").isalpha():
            continue  # the entry of a verb that has no lines yet
        else:
            yield _UnusedFile(path, _Cause.UNKNOWN_VERB), _verbs_meant(path, known_verbs)


def _verbs_meant(path: Path, known_verbs: frozenset[str]) -> set[str]:
    """The words of a file's name and the verb spelt most like it; `_ANY_VERB` if none is known."""
    owner = verb_of(path)
    words = set(re.findall(r"[^\W\d_]+", path.stem.lower()))
    if owner in known_verbs:
        words.add(owner)
    elif close := nearest(owner, known_verbs):
        words.add(close)
    return {_ANY_VERB} if words.isdisjoint(known_verbs) else words


def _advice(file: _UnusedFile, verb: str) -> str:
    folder, suffix = file.path.parent.name, file.path.suffix
    if file.original:
        advice = f"It seems to be a copy of {file.original.name}: move what you want there, and delete it"
        if folder == LABELS:
            advice += f". If it is another annotator's, name it {verb}.NAME{suffix}"
        return advice
    if file.cause is _Cause.ANNOTATORS_NAME:
        return f"Name it {verb}.NAME{suffix} for --annotator NAME"
    if not file.path.exists():
        return "It is a link to a file that is not there"
    if file.cause is _Cause.NOT_A_TABLE:
        suffix = ".tsv"
    return f"If it is for '{verb}', it must be {folder}/{verb}{suffix}"
