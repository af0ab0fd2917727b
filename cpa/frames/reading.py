"""Reading a frame lexicon in any layout, which is recognised by its content."""

from __future__ import annotations

import re
from pathlib import Path

from cpa.frames import valex
from cpa.frames.lexicon import FrameLexicon
from cpa.io.files import head, open_unpacked
from cpa.io.streams import DAMAGED_ARCHIVE
from cpa.support.errors import CpaError

# A JSON object, unless it begins like a row of VALEX's table that was saved as JSON Lines.
_CPA_LEXICON_START = re.compile(rb'\s*\{\s*"(?!verb"|frame")')


def read_lexicon(path: Path | str) -> FrameLexicon:
    r"""Read a frame lexicon.

    Args:
        path: A lexicon from `build_frames`, a file of VALEX entries or a folder of them, or
            VALEX's CSV form (`verb`, `frame`, `relfreq`, `freqcnt`). Files may be compressed.

    Returns:
        The lexicon, as it is stored.

    Raises:
        CpaError: If the file is missing or damaged, or holds no verbs.

    Example:
        >>> import cpa, pathlib, tempfile
        >>> path = pathlib.Path(tempfile.mkdtemp(), "valex.csv")
        >>> _ = path.write_text("verb,frame,freqcnt\nstir,24,3\nstir,22,1\n")
        >>> cpa.read_lexicon(path).verbs["stir"].counts["frames"]
        Counter({'24': 3.0, '22': 1.0})
    """
    path = Path(path)
    try:
        lexicon = _read_any_layout(path)
    except CpaError as error:
        raise error.at(path) from None
    except (*DAMAGED_ARCHIVE, UnicodeError) as error:
        fix = "Copy or build it again."
        raise CpaError(f"the lexicon is damaged ({error})", fix, path) from None
    if not lexicon.verbs:
        raise CpaError("the lexicon holds no verbs", "Build one with `cpa frames build`.", path)
    lexicon.verbs = dict(lexicon.verbs)  # from now on, looking a verb up must not add it
    return lexicon


def _read_any_layout(path: Path) -> FrameLexicon:
    if path.is_dir():
        files = sorted(file for file in path.glob("*") if file.is_file())
        return valex.read_entries([file for file in files if valex.holds_entries(file)])
    if _CPA_LEXICON_START.match(head(path)):
        with open_unpacked(path) as content:
            return FrameLexicon.from_json(content.read().decode())
    if valex.holds_entries(path):
        return valex.read_entries([path])
    return valex.read_csv(path)
