"""Frame lexicons in any layout, recognised by their content."""

from __future__ import annotations

import re
from pathlib import Path

from cpa.frames import valex
from cpa.frames.lexicon import FrameLexicon
from cpa.io.files import DAMAGED_ARCHIVE, head, read_text, unpacked
from cpa.support.errors import CpaError


def read_lexicon(path: Path | str) -> FrameLexicon:
    """Our own format, a VALEX entry or a folder of them, or VALEX's CSV form."""
    path = Path(path)
    try:
        lexicon = _read(path)
    except CpaError as error:
        raise error.at(path) from None
    except (*DAMAGED_ARCHIVE, UnicodeError) as error:
        raise CpaError(
            f"the lexicon is damaged ({error})", "Copy or build it again.", path
        ) from None
    if not lexicon.verbs:
        raise CpaError("the lexicon holds no verbs", "Build one with `cpa frames build`.", path)
    lexicon.verbs = dict(lexicon.verbs)
    return lexicon


def _read(path: Path) -> FrameLexicon:
    if not path.is_dir() and re.match(rb'\s*\{\s*"(?!verb"|frame")', head(path)):
        with path.open("rb") as raw:
            return FrameLexicon.from_json(unpacked(path, raw).read().decode())
    files = sorted(file for file in path.glob("*") if file.is_file()) if path.is_dir() else [path]
    entries = [file for file in files if b"#S(EPATTERN" in head(file)]
    if not entries and not path.is_dir():
        return valex.read_csv(path)
    lexicon = FrameLexicon(settings={"source": "VALEX"})
    for file in entries:
        valex.add_entries(read_text(file), lexicon)
    return lexicon
