"""The layout of a workspace folder: which file is whose."""

from __future__ import annotations

import re
from dataclasses import dataclass
from pathlib import Path
from unicodedata import normalize

from cpa.io.windows import file_stem
from cpa.support.errors import CpaError
from cpa.workspace.listings import BACKUPS, listing_of

ENTRIES = "entries"
CONCORDANCES = "concordances"
LABELS = "labels"
MODEL_LABELS = "model-labels"  # what language models have answered
MODELS = "models"
STATUS = "status"  # whether each entry is a draft, ready or published
DISMISSED = "dismissed"  # the gaps and warnings that are no longer to be reported
BARRED_WORDS = "barred-words.txt"  # a line with one of these is no example
LEXICONS = "lexicons"
LOCAL = ".cpa"  # the history and the lock, which belong to one copy of the workspace
EDITED = ".edited.tsv"  # our copy of an entry that came in another tool's layout
MAIN = ""  # stands for the annotator of the main labels, who has no name
# The folders whose files are each named for a verb.
VERB_FOLDERS = (ENTRIES, CONCORDANCES, LABELS, MODEL_LABELS, MODELS, STATUS, DISMISSED)
_NAME = re.compile(r"\w[\w' -]*")


def is_name(name: str) -> bool:
    """Whether a verb or an annotator can be called this, as part of a file name."""
    return bool(_NAME.fullmatch(name))


def checked_name(what: str, name: str) -> str:
    """A verb or annotator's name, with its accents in one form, since macOS uses the other."""
    name = normalize("NFC", name)
    if not is_name(name):
        raise CpaError(f"'{name}' cannot be the name of {what}", "Use letters, digits and hyphens.")
    return name


def annotator_of(label_file: Path) -> str:
    """The annotator that a label file is named for, or `MAIN`."""
    return normalize("NFC", label_file.stem.partition(".")[2])


@dataclass(frozen=True, slots=True)
class Workspace:
    """A folder with `entries/`, `concordances/` and `labels/`."""

    root: Path

    @classmethod
    def holding(cls, path: Path, *folders: str) -> Workspace | None:
        """The workspace that has `path` in one of its `folders`."""
        for spelling in (path, path.absolute(), path.resolve()):
            if spelling.parent.name.lower() in folders:
                return cls(spelling.parent.parent)
        return None

    @property
    def exists(self) -> bool:
        """Whether the folder is a workspace."""
        return (self.root / ENTRIES).is_dir() or (self.root / CONCORDANCES).is_dir()

    def listing(self, folder: str, verb: str | None = None) -> list[Path]:
        """What a folder holds, less what editors and file managers leave behind."""
        return listing_of(self.root / folder).paths(verb)

    def files(self, folder: str, verb: str | None = None) -> list[Path]:
        """The files in a folder that commands read: one verb's, or all. Copies are left out."""
        return listing_of(self.root / folder).files(verb)

    def verbs(self, *folders: str) -> list[str]:
        """The verbs that have a file in any of the `folders`."""
        return sorted({verb for folder in folders for verb in listing_of(self.root / folder).verbs})

    def entry_file(self, verb: str) -> Path | None:
        """A verb's entry: its edited copy, if it has one."""
        paths = self.files(ENTRIES, verb)
        edited = [path for path in paths if path.name.endswith(EDITED)]
        return _only(edited or paths, verb, "--entry")

    def lines_file(self, verb: str) -> Path | None:
        """A verb's concordance."""
        return _only(self.files(CONCORDANCES, verb), verb, "--lines")

    def table_file(self, folder: str, verb: str) -> Path:
        """A verb's table in `STATUS` or `DISMISSED`: the one that there is, or the one to make."""
        paths = self.files(folder, verb)
        if len(paths) > 1:
            raise CpaError(f"both {' and '.join(map(str, paths))} are for '{verb}'", "Keep one.")
        return paths[0] if paths else self.root / folder / f"{verb}.tsv"

    def labels_file(self, verb: str, annotator: str = MAIN) -> Path:
        """The label file that there is, or else the one to make."""
        name = checked_name("an annotator", annotator) if annotator else MAIN
        stem = f"{file_stem(verb)}.{name}" if name else file_stem(verb)
        paths = [
            path
            for path in self.listing(LABELS, verb)
            if annotator_of(path).lower() == name.lower()
            and not path.name.endswith(BACKUPS)
            and path.is_file()
        ]
        if len(paths) > 1:
            problem = f"both {' and '.join(map(str, paths))} hold the labels of '{stem}'"
            raise CpaError(problem, f"Keep one, or rename one as {verb}.NAME to compare them.")
        return paths[0] if paths else self.root / LABELS / f"{stem}.tsv"

    def annotators(self, verb: str) -> list[str]:
        """The names of those who have labels of their own, beside the main ones."""
        names = {annotator_of(path) for path in self.files(LABELS, verb)}
        return sorted(name for name in names if is_name(name))

    def local_folder(self, verb: str) -> Path:
        """Where this copy of the workspace keeps a verb's history."""
        folder = self.root / LOCAL / "verbs"
        return folder / (verb if (folder / verb).is_dir() else file_stem(verb))


def _only(paths: list[Path], verb: str, option: str) -> Path | None:
    if len(paths) > 1:
        problem = f"'{verb}' could mean {' or '.join(map(str, paths))}"
        raise CpaError(problem, f"Move one away, or name the right one with {option}.")
    return paths[0] if paths else None
