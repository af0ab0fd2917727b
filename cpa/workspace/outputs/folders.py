"""An output that is a folder of files, with the guarantee that `Output` gives for one."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from contextlib import ExitStack
from dataclasses import dataclass
from pathlib import Path

from cpa.io.scratch import remove_abandoned
from cpa.io.writing import replacing
from cpa.support.errors import CpaError, some, write_failure
from cpa.workspace.files import ledger
from cpa.workspace.files.transaction import content
from cpa.workspace.folder import (
    CONCORDANCES,
    ENTRIES,
    LABELS,
    LEXICONS,
    LOCAL,
    MODEL_LABELS,
    MODELS,
    Workspace,
)

_KIND = "a part of a site"  # in the ledger; prompts go by this name too
_WORKSPACE_FOLDERS = (ENTRIES, CONCORDANCES, LABELS, MODEL_LABELS, MODELS, LEXICONS, LOCAL)


@dataclass(frozen=True, slots=True)
class FolderOutput:
    """A folder that a site or some prompts are written into. It may hold other files, which are left alone.

    Attributes:
        shapes: Glob patterns for every name that the site may have.
        signature: Bytes that each of the site's pages holds, by which an outdated page is known.
        contents: What the files are, as a word for messages.
    """

    path: Path
    force: bool
    shapes: Sequence[str]
    signature: bytes
    contents: str = "site"

    def require_free(self) -> None:
        """Refuse a folder whose files would be lost or published. Call it before the work, too."""
        if self.path.exists() and not self.path.is_dir():
            raise CpaError(
                "this is a file, and the output needs a folder", "Name another.", self.path
            )
        folder = self.path.resolve()
        is_inside = folder.name.lower() in _WORKSPACE_FOLDERS
        if Workspace(folder).exists or (is_inside and Workspace(folder.parent).exists):
            problem = f"this folder holds the workspace's own files, which would go out with the {self.contents}"
            raise CpaError(
                problem, f"Name a folder of its own, such as `{self.contents}`.", self.path
            )
        foreign = [] if self.force else [path.name for path in _not_ours(self._present())]
        if foreign:
            raise CpaError(
                f"cpa did not write {some(foreign)}, or it has been changed since, "
                "and it would be replaced",
                "Write to another folder, or give --force.",
                self.path,
            )

    def _present(self) -> list[Path]:
        """The files in the folder that belong to a site."""
        return [
            path
            for shape in self.shapes
            for path in sorted(self.path.glob(shape))
            if "*" not in shape or self.signature in (content(path) or b"")
        ]

    def write(self, files: Iterable[tuple[str, str]]) -> None:
        """Write pairs of a name and a text, and remove old pages. None is replaced until all are written."""
        texts = {self.path / name: text.encode() for name, text in files}
        self.require_free()
        stale = [path for path in self._present() if path not in texts]
        for path in texts:
            if path.is_symlink() or path.is_dir():
                raise CpaError("this is a link or a folder", "Move it away.", path)
        changed = [path for path, data in texts.items() if content(path) != data]
        if not self.force and (foreign := _not_ours([path for path in changed if path.exists()])):
            problem = "cpa did not write this file, and it would be replaced"
            raise CpaError(problem, "Write to another folder, or give --force.", foreign[0])

        with ExitStack() as staged:
            written = {path: path for path in texts}
            for path in changed:
                written[path] = staged.enter_context(replacing(path))
                written[path].write_bytes(texts[path])
            ledger.record_outputs({path.name: file for path, file in written.items()}, _KIND)
        for folder in {path.parent for path in texts}:
            remove_abandoned(folder)
        for path in stale:
            try:
                path.unlink()
            except OSError as error:
                raise write_failure(error, path) from None


def _not_ours(paths: Sequence[Path]) -> list[Path]:
    """Those of the paths that `cpa` did not write as they are now."""
    kinds = ledger.kinds_of(path for path in paths if path.is_file())
    return [path for path in paths if kinds.get(path) != _KIND]
