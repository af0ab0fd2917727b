"""A JSON document and numeric arrays in one .npz file, with nothing pickled."""

from __future__ import annotations

import json
import zipfile
import zlib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from cpa.io.files import require_file
from cpa.io.writing import replacing
from cpa.support.errors import CpaError

_DAMAGE = (
    ValueError, KeyError, TypeError, IndexError, OSError, EOFError, NotImplementedError,
    zipfile.BadZipFile, zlib.error,
)  # fmt: skip


def write_archive(path: Path, document: Mapping[str, Any], arrays: Mapping[str, Any]) -> None:
    import numpy as np

    text = np.frombuffer(json.dumps(document).encode(), dtype=np.uint8)
    with replacing(path) as temporary, temporary.open("wb") as file:
        np.savez_compressed(file, allow_pickle=False, document=text, **arrays)


@contextmanager
def opened_archive(path: Path) -> Iterator[tuple[dict[str, Any], Mapping[str, Any]]]:
    """The document, and the arrays, each read when asked for. Damage met in the block is reported."""
    import numpy as np

    require_file(path)
    try:
        with np.load(path, allow_pickle=False) as archive:
            yield json.loads(archive["document"].tobytes()), archive
    except _DAMAGE:
        raise CpaError(
            "this is not a model, or it is damaged", "Run `cpa train` again.", path
        ) from None


def read_document(path: Path) -> dict[str, Any]:
    with opened_archive(path) as (document, _):
        return document
