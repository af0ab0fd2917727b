"""One module per layout of concordance file.

Each has `read(path, options)`, which gives the file's hits, or None if it is in another layout.
"""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field


@dataclass(frozen=True, slots=True)
class ReadOptions:
    """How to read a file that is not recognised by its content."""

    format: str | None = None
    sheet: str | None = None
    columns: Mapping[str, str] = field(default_factory=dict)  # label, left... -> header or number
    verb: str | None = None
    encoding: str | None = None  # of files that are not Unicode
