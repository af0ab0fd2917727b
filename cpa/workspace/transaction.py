"""Changing several files as one step, even if the process is killed halfway."""

from __future__ import annotations

import json
import uuid
from collections.abc import Mapping
from pathlib import Path

from cpa.support.cache import fingerprint
from cpa.support.files import write_text
from cpa.support.progress import log

_JOURNAL = ".pending.json"


def write_together(root: Path, texts: Mapping[Path, str]) -> None:
    """Stage every file, then record the step: from then on it is finished, now or on next use."""
    staged = {path: path.with_name(f".{path.name}.{uuid.uuid4().hex[:8]}.new") for path in texts}
    try:
        for path, text in texts.items():
            write_text(staged[path], text)
        moves = [
            [str(new.resolve()), str(path.resolve()), fingerprint(path)]
            for path, new in staged.items()
        ]
        write_text(root / _JOURNAL, json.dumps(moves))
    except BaseException:
        for new in staged.values():
            new.unlink(missing_ok=True)
        raise
    finish_pending(root)


def finish_pending(root: Path) -> None:
    journal = root / _JOURNAL
    if not journal.exists():
        return
    for staged, target, state in json.loads(journal.read_text(encoding="utf-8")):
        new, path = Path(staged), Path(target)
        # A journal can arrive with a copied folder, so it may only finish our own staged files.
        is_ours = new.parent == path.parent and path.is_relative_to(root.resolve())
        if is_ours and new.exists():
            if fingerprint(path) == state:
                new.replace(path)
            else:
                log.warning(
                    f"{path} was edited during an unfinished change; that change is in {new}."
                )
    journal.unlink(missing_ok=True)
