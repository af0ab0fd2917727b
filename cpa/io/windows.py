"""What Windows does otherwise: files that are held open, reserved names, long paths and pipes."""

from __future__ import annotations

import errno
import os
import re
import sys
import time
from collections.abc import Callable
from pathlib import Path

from cpa.support.errors import CpaError

IS_WINDOWS = sys.platform == "win32"
# Seconds between tries, about three in all. A virus scanner or a sync client lets go by then.
_PAUSES = (0.01, 0.02, 0.05, 0.1, 0.2, 0.4, 0.8, 1.6)
_DEVICE = re.compile(r"(?i)con|prn|aux|nul|(com|lpt)[1-9]")
_DEVICE_MARK = "_"
_LONGEST_PATH = 259  # characters, unless long paths have been enabled
_LONGEST_FOLDER = 247
_UNLIMITED = "\\\\?\\"  # a path that starts so may be of any length


def when_free(change: Callable[[], object]) -> None:
    """Rename, remove or open a file, which Windows refuses while another program has it open."""
    for pause in _PAUSES if IS_WINDOWS else ():
        try:
            change()
        except PermissionError:
            time.sleep(pause)
        else:
            return
    change()


def file_stem(verb: str) -> str:
    """What a verb's files are called, on every system: the verb, but `con_` for `con`.

    Windows keeps a few names for devices, whatever extension follows them.
    """
    return verb + _DEVICE_MARK if _DEVICE.fullmatch(verb) else verb


def verb_in(stem: str) -> str:
    """The verb whose `file_stem` this is."""
    verb = stem.removesuffix(_DEVICE_MARK)
    return verb if _DEVICE.fullmatch(verb) else stem


def require_no_device(path: Path) -> None:
    """Refuse a name that Windows could take for a device, as it does `con.tsv` for the console."""
    stem, dot, extensions = path.name.partition(".")
    if IS_WINDOWS and _DEVICE.fullmatch(stem):
        problem = f"Windows keeps the name '{stem}' for a device"
        raise CpaError(problem, f"Call the file {file_stem(stem)}{dot}{extensions}.", path)


def require_short_enough(path: Path) -> None:
    """Raise if a path is too long by default. Call it after a failure, as the limit may be off."""
    whole = os.path.abspath(path)
    is_long = len(whole) > _LONGEST_PATH or len(os.path.dirname(whole)) > _LONGEST_FOLDER
    if IS_WINDOWS and is_long and not whole.startswith(_UNLIMITED):
        problem = f"Windows cannot use this path, which has {len(whole)} characters in all"
        fix = "Move the folder nearer the top of the drive, or enable long paths in Windows."
        raise CpaError(problem, fix, path) from None


def of_any_length(path: Path) -> Path:
    """A resolved path in a form that has no limit, for temporary names that are longer than the user's."""
    text = str(path)
    if not IS_WINDOWS or text.startswith(_UNLIMITED):
        return path
    if text.startswith("\\\\"):  # a network drive
        return Path(f"{_UNLIMITED}UNC{text[1:]}")
    return Path(_UNLIMITED + text)


def write_to_stdout(text: str, flush: bool = False) -> None:
    """Write to standard output. If its reader has left, the error is the same on every system."""
    try:
        print(text, end="", flush=flush)
    except OSError as error:
        if IS_WINDOWS and error.errno == errno.EINVAL:
            raise BrokenPipeError(errno.EPIPE, "Broken pipe") from error
        raise
