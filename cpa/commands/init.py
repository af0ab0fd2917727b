"""`cpa init`: making a workspace."""

from __future__ import annotations

import shutil
from pathlib import Path

from cpa.support.errors import CpaError
from cpa.support.progress import log
from cpa.workspace.files.transaction import keep_out_of_git
from cpa.workspace.folder import CONCORDANCES, ENTRIES
from cpa.workspace.inputs import example_workspace


def init(folder: Path | str = ".", example: bool = False) -> list[Path]:
    """Make a workspace. Nothing is overwritten.

    Args:
        folder: Where to make it. The folder need not exist yet.
        example: Copy in the entry and the lines of the example verb, `throw`.

    Returns:
        The folders and the example's files that were created.

    Raises:
        CpaError: If a folder cannot be made.

    Example:
        >>> import cpa, tempfile
        >>> [path.name for path in cpa.init(tempfile.mkdtemp())]
        ['entries', 'concordances']
    """
    root = Path(folder)
    created = []
    for name in (ENTRIES, CONCORDANCES):
        subfolder = root / name
        if not subfolder.is_dir():
            _make_folder(subfolder)
            created.append(subfolder)
        if example:
            created += _copy_missing(example_workspace().files(name), subfolder)
    keep_out_of_git(root)
    return created


def _make_folder(folder: Path) -> None:
    try:
        folder.mkdir(parents=True)
    except OSError as error:
        problem = f"cannot make the folder ({error.strerror})"
        raise CpaError(problem, "Name another.", folder) from None


def _copy_missing(files: list[Path], folder: Path) -> list[Path]:
    """Copy each file for whose verb the folder has none in any format, and return the copies."""
    copies = []
    for file in files:
        if existing := list(folder.glob(f"{file.stem}.*")):
            log.info(f"Kept {existing[0]}, which was there already.")
        else:
            copies.append(Path(shutil.copyfile(file, folder / file.name)))
    return copies
