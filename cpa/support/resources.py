"""The data files that ship with the package."""

from __future__ import annotations

import gzip
import os
from importlib.resources import files
from pathlib import Path


def resource(folder: str, name: str) -> Path:
    """A shipped file, or the user's copy of it under `$CPA_DATA`."""
    if override := os.environ.get("CPA_DATA"):
        users_copy = Path(override) / folder / name
        if users_copy.is_file():
            return users_copy
    return Path(str(files(f"cpa.{folder}"))) / name


def resource_rows(folder: str, name: str) -> list[dict[str, str]]:
    """The rows of a shipped table, by column name. A cell that a row lacks is empty.

    The file is tab-separated, with a header and `#` comments.
    """
    lines = resource(folder, name).read_text(encoding="utf-8-sig").splitlines()
    header, *rows = (line.split("\t") for line in lines if line and not line.startswith("#"))
    return [dict.fromkeys(header, "") | dict(zip(header, row, strict=False)) for row in rows]


def wordnet_lines(name: str) -> list[str]:
    """The lines of one of the tables that are generated from WordNet."""
    return resource_text("lexicons", f"wordnet/{name}.tsv.gz").splitlines()


def wordnet_table(name: str) -> dict[str, str]:
    """The rest of each row of a WordNet table by its first cell. Callers split it on demand."""
    return dict(line.split("\t", 1) for line in wordnet_lines(name))


def resource_text(folder: str, name: str) -> str:
    """The text of a shipped file that is gzipped."""
    return gzip.decompress(resource(folder, name).read_bytes()).decode()
