"""The file of a trained model: a JSON document and numeric arrays in one .npz, with no pickles."""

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

_DENSE_SHARE = 0.8  # of an array's numbers that are not zero
_DAMAGE = (
    ValueError, KeyError, TypeError, IndexError, OSError, EOFError, NotImplementedError,
    zipfile.BadZipFile, zlib.error,
)  # fmt: skip


def write_model_file(path: Path, document: Mapping[str, Any], arrays: Mapping[str, Any]) -> None:
    """Write a document and its arrays to `path`, whole or not at all."""
    import numpy as np

    document_bytes = np.frombuffer(json.dumps(document).encode(), dtype=np.uint8)
    with replacing(path) as temporary, zipfile.ZipFile(temporary, "w") as archive:
        for name, values in {"document": document_bytes, **arrays}.items():
            array = np.asarray(values)
            member = zipfile.ZipInfo(f"{name}.npy")
            # Vectors would shrink by under a tenth, and be far slower to write and to read.
            is_dense = np.count_nonzero(array) > _DENSE_SHARE * array.size
            if not (array.dtype == np.float16 and is_dense):
                member.compress_type = zipfile.ZIP_DEFLATED
            with archive.open(member, "w", force_zip64=True) as file:
                np.save(file, array, allow_pickle=False)


@contextmanager
def open_model_file(path: Path) -> Iterator[tuple[dict[str, Any], Mapping[str, Any]]]:
    """The document and the arrays of a model file. Each array is read when it is asked for.

    A missing key or a bad value that is met inside the block is reported as damage too.
    """
    import numpy as np

    require_file(path)
    try:
        with np.load(path, allow_pickle=False) as arrays:
            yield json.loads(arrays["document"].tobytes()), arrays
    except _DAMAGE:
        problem = "this is not a model, or it is damaged"
        raise CpaError(problem, "Run `cpa train` again.", path) from None


def read_model_document(path: Path) -> dict[str, Any]:
    """The JSON document of a model file, without its arrays."""
    with open_model_file(path) as (document, _):
        return document
