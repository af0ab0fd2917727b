"""The layout of a workspace folder."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from cpa.support.errors import CpaError, nearest

ENTRIES, CONCORDANCES, LABELS = "entries", "concordances", "labels"
MODELS, LEXICONS = "models", "lexicons"
OWN = ".cpa"  # the history, the lock, and what the labels meant
EDITED = ".edited.tsv"  # our copy of an entry that came in another tool's layout
_NAME = re.compile(r"\w[\w' -]*")
_BACKUPS = (".bak", ".orig", ".old")
_LEFTOVERS = ("~", ".tmp", ".swp", ".lock", "#", "thumbs.db", "desktop.ini")


def checked_name(what: str, name: str) -> str:
    """A verb or annotator's name, which becomes part of a file name."""
    if not _NAME.fullmatch(name):
        raise CpaError(f"'{name}' cannot be the name of {what}", "Use letters, digits and hyphens.")
    return name


@dataclass(frozen=True, slots=True)
class Workspace:
    root: Path

    @classmethod
    def holding(cls, path: Path, *folders: str) -> Workspace | None:
        """The workspace that has `path` in one of its `folders`."""
        for own in (path, path.absolute(), path.resolve()):
            if own.parent.name.lower() in folders:
                return cls(own.parent.parent)
        return None

    @property
    def exists(self) -> bool:
        return (self.root / ENTRIES).is_dir() or (self.root / CONCORDANCES).is_dir()

    def _listed(self, folder: str) -> list[Path]:
        """All but what editors and file managers leave behind."""
        return [
            path
            for path in sorted((self.root / folder).glob("*"))
            if not path.name.startswith((".", "~$")) and not path.name.lower().endswith(_LEFTOVERS)
        ]

    def files(self, folder: str, verb: str | None = None) -> list[Path]:
        return [
            path
            for path in self._listed(folder)
            if verb in (None, verb_of(path))
            and path.name[0].isalnum()
            and not path.name.endswith(_BACKUPS)
            and path.is_file()
        ]

    def verbs(self, *folders: str) -> list[str]:
        return sorted({verb_of(path) for folder in folders for path in self.files(folder)})

    def entry_file(self, verb: str) -> Path | None:
        found = self.files(ENTRIES, verb)
        return _only(
            [path for path in found if path.name.endswith(EDITED)] or found, verb, "--entry"
        )

    def lines_file(self, verb: str) -> Path | None:
        return _only(self.files(CONCORDANCES, verb), verb, "--lines")

    def labels_file(self, verb: str, annotator: str | None = None) -> Path:
        """The label file that there is, or else the one to make."""
        name = f"{verb}.{checked_name('an annotator', annotator)}" if annotator else verb
        found = [path for path in self.files(LABELS, verb) if path.stem.lower() == name.lower()]
        if len(found) > 1:
            problem = f"both {' and '.join(map(str, found))} hold the labels of '{name}'"
            raise CpaError(problem, f"Keep one, or rename one as {verb}.NAME to compare them.")
        return found[0] if found else self.root / LABELS / f"{name}.tsv"

    def model_file(self, verb: str, name: str) -> Path:
        return self.root / MODELS / f"{verb}.{name}.npz"

    def newest_model(self, verb: str) -> Path | None:
        found = (path for path in self.files(MODELS, verb) if path.suffix == ".npz")
        return max(found, key=lambda path: path.stat().st_mtime_ns, default=None)

    def own_folder(self, verb: str) -> Path:
        return self.root / OWN / "verbs" / verb

    def strays(self, verb: str) -> Iterator[tuple[Path, str]]:
        """The files of `entries/` and `labels/` that seem to be for `verb`, or for none, and
        that no command would read; each with what to do about it."""
        sampled = set(self.verbs(CONCORDANCES))
        known = {ENTRIES: sampled | {verb}, LABELS: sampled | set(self.verbs(ENTRIES)) | {verb}}
        for folder, verbs in known.items():
            used = self.files(folder)
            for path in self._listed(folder):
                owner = verb_of(path)
                if path in used and owner in verbs:
                    if (
                        folder == LABELS
                        and owner == verb
                        and not _NAME.fullmatch(annotator_of(path) or verb)
                    ):
                        yield path, f"Name it {verb}.NAME{path.suffix} for --annotator NAME"
                    continue
                named = {*re.split(r"[\W\d_]+", path.name.lower()), nearest(owner, verbs)} & verbs
                is_other_entry = (
                    folder == ENTRIES and path in used and owner.replace("-", "").isalpha()
                )
                if not is_other_entry and (verb in named or not named):
                    suffix = path.suffix if path in used else ".tsv"
                    yield path, f"If it is for '{verb}', it must be {folder}/{verb}{suffix}"


def verb_of(path: Path) -> str:
    return path.name.partition(".")[0].lower()


def annotator_of(label_file: Path) -> str | None:
    return label_file.stem.partition(".")[2] or None


def _only(found: list[Path], verb: str, option: str) -> Path | None:
    if len(found) > 1:
        problem = f"'{verb}' could mean {' or '.join(map(str, found))}"
        raise CpaError(problem, f"Move one away, or name the right one with {option}.")
    return found[0] if found else None
