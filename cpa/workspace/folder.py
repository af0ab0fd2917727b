"""The layout of a workspace folder."""

from __future__ import annotations

import re
from dataclasses import dataclass
from pathlib import Path

from cpa.support.errors import CpaError
from cpa.support.progress import log

ENTRIES, CONCORDANCES, LABELS, MODELS, LEXICONS = (
    "entries",
    "concordances",
    "labels",
    "models",
    "lexicons",
)
EDITED = ".edited.tsv"  # the workbench's copy of an entry that came in another tool's layout
_LEFTOVERS = ("~", ".bak", ".tmp", ".swp", ".orig", ".lock", "#")


def checked_name(what: str, name: str) -> str:
    """A verb or annotator's name, which becomes part of a file name."""
    if not re.fullmatch(r"\w[\w' -]*", name):
        raise CpaError(f"'{name}' cannot be the name of {what}", "Use letters, digits and hyphens.")
    return name


@dataclass(frozen=True, slots=True)
class Workspace:
    root: Path

    @property
    def exists(self) -> bool:
        return (self.root / ENTRIES).is_dir() or (self.root / CONCORDANCES).is_dir()

    def files(self, folder: str, verb: str | None = None) -> list[Path]:
        found = (
            path
            for path in sorted((self.root / folder).glob("*"))
            if path.is_file() and path.name[0].isalnum() and not path.name.endswith(_LEFTOVERS)
        )
        return [path for path in found if verb in (None, _verb_of(path))]

    def verbs(self, *folders: str) -> list[str]:
        return sorted({_verb_of(path) for folder in folders for path in self.files(folder)})

    def entry_file(self, verb: str) -> Path | None:
        found = self.files(ENTRIES, verb)
        edited = [path for path in found if path.name.endswith(EDITED)]
        for path in found if edited else ():
            if path.stat().st_mtime > edited[0].stat().st_mtime + 60:
                log.warning(f"{path} is newer than {edited[0]}, which is used in its place.")
        return _only(edited or found, verb, "--entry")

    def lines_file(self, verb: str) -> Path | None:
        return _only(self.files(CONCORDANCES, verb), verb, "--lines")

    def labels_file(self, verb: str, annotator: str | None = None) -> Path:
        name = f"{verb}.{checked_name('an annotator', annotator)}" if annotator else verb
        return self.root / LABELS / f"{name}.tsv"

    def model_file(self, verb: str, name: str) -> Path:
        return self.root / MODELS / f"{verb}.{name}.npz"

    def newest_model(self, verb: str) -> Path | None:
        found = (path for path in self.files(MODELS, verb) if path.suffix == ".npz")
        return max(found, key=lambda path: path.stat().st_mtime_ns, default=None)


def _verb_of(path: Path) -> str:
    return path.name.partition(".")[0].lower()


def _only(found: list[Path], verb: str, option: str) -> Path | None:
    if len(found) > 1:
        problem = f"'{verb}' could mean {' or '.join(map(str, found))}"
        raise CpaError(problem, f"Move one away, or name the right one with {option}.")
    return found[0] if found else None
