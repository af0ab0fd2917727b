"""Where a page's lines come from, and its date. A page is sent on, so it names no folder."""

from __future__ import annotations

import os
import re
from collections import Counter
from collections.abc import Iterable, Mapping
from datetime import UTC, datetime
from pathlib import Path, PureWindowsPath

from cpa.corpus.line_sources import WEB_ADDRESS
from cpa.reports.layout import counted
from cpa.support.errors import CpaError

_SOURCES_NAMED = 4
_START_OF_A_PATH = re.compile(r"[/\\~]|\.\.?[/\\]|[a-z]:[/\\]|\w+://", re.I)
_END_OF_A_PATH = re.compile(r"\.[a-z]\w*(:\d+)?$", re.I)


def without_folders(name: str) -> str:
    """A path as its last part, and a web address as its site. Any other name stays as it is.

    Example:
        >>> [without_folders(name) for name in ("/home/me/news.txt", "fiction/crime")]
        ['news.txt', 'fiction/crime']
    """
    if address := WEB_ADDRESS.match(name):
        return address[1]
    if _START_OF_A_PATH.match(name) or _END_OF_A_PATH.search(name):
        return PureWindowsPath(name).name  # it takes both kinds of slash, on any system
    return name


def corpus_of(lines_by_source: Mapping[str, int]) -> str:
    """The sources that some lines name, the commonest first; empty if they name none."""
    counts = Counter(lines_by_source)
    without_source = counts.pop("", 0)
    if not counts:
        return ""
    commonest = counts.most_common(_SOURCES_NAMED)
    parts = [f"{without_folders(name)} ({counted(count, 'line')})" for name, count in commonest]
    if others := len(counts) - len(commonest):
        parts.append(counted(others, "other source"))
    if without_source:
        parts.append(f"{counted(without_source, 'line')} of no recorded source")
    return ", ".join(parts)


def date_of(files: Iterable[Path]) -> str:
    """The day on which the files last changed, in UTC; empty if there are none.

    It is not today's date, so that the same files give the same page. `SOURCE_DATE_EPOCH` overrules
    it, since copying a file or checking it out changes its time.

    Raises:
        CpaError: If `SOURCE_DATE_EPOCH` is not a time.
    """
    if fixed := os.environ.get("SOURCE_DATE_EPOCH"):
        try:
            return _day(int(fixed))
        except (ValueError, OverflowError, OSError):
            fix = "Set it to the whole seconds since 1970, or unset it."
            raise CpaError(f"SOURCE_DATE_EPOCH is {fixed!r}, which is not a time", fix) from None
    times = [file.stat().st_mtime for file in files if file.exists()]
    return _day(max(times)) if times else ""


def _day(seconds: float) -> str:
    time = datetime.fromtimestamp(seconds, UTC)
    return f"{time.day} {time:%B %Y}"
