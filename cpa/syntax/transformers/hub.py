"""Finding an encoder's files: in a folder, in the Hugging Face cache, or on the hub.

An encoder's `name` is a folder, or a model's name on the hub. A `revision` is a commit there.

Hugging Face's cache is read, and never added to. The small files that are fetched go into our own
cache, and weights are kept only until they have been converted.
"""

from __future__ import annotations

import json
import os
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NamedTuple

from cpa.io.downloads import downloading
from cpa.io.writing import temporary_folder
from cpa.support.cache import cache_folder, digest
from cpa.support.defaults import DEFAULT_ENCODER, DEFINITION_ENCODER
from cpa.support.errors import CpaError
from cpa.support.progress import Advance

CONFIG = "config.json"
TOKENIZER = "tokenizer.json"
WEIGHTS = "model.safetensors"
SHARD_INDEX = f"{WEIGHTS}.index.json"  # lists the files, where the weights are cut into several
_DIGESTED_BYTES = 1 << 20  # of the end of each file of weights; all of it would be slow
_MAX_CAUSE_LENGTH = 160  # characters of the hub client's own message


class PinnedEncoder(NamedTuple):
    """What is known of a default encoder without asking the hub."""

    revision: str
    layers: int
    size: int  # of the weights, in bytes


# The shipped weights were fitted on these models' vectors, so an update on the hub must not count.
PINS = {
    DEFAULT_ENCODER: PinnedEncoder(
        revision="e2da8e2f811d1448a5b465c236feacd80ffbac7b", layers=12, size=498_818_054
    ),
    DEFINITION_ENCODER: PinnedEncoder(
        revision="1110a243fdf4706b3f48f1d95db1a4f5529b4d41", layers=6, size=90_868_376
    ),
}


def revision_of(name: str) -> str:
    """The hub's commit for a model by name, or a digest of a folder's files."""
    if Path(name).is_dir():
        ends = [_last_bytes(path).hex() for path in _weights_in_folder(name)]
        return digest(*ends, encoder_file(name, CONFIG).read_bytes().hex())
    if name in PINS:
        return PINS[name].revision
    return encoder_file(name, CONFIG).parent.name  # the cache names each folder by its commit


@contextmanager
def weight_files(name: str, revision: str | None = None) -> Iterator[list[Path]]:
    """The one file of weights, or its shards. Any that had to be fetched go when the block ends."""
    filenames = _weight_filenames(name, revision)
    with temporary_folder(cache_folder() / "encoders") as folder:
        yield [encoder_file(name, file, revision, folder) for file in filenames]


def _weights_in_folder(name: str) -> list[Path]:
    return [encoder_file(name, file) for file in _weight_filenames(name, None)]


def bytes_to_fetch(name: str, revision: str) -> int:
    """The size of the weights that are not on this machine yet."""
    if Path(name).is_dir() or _local_copy(name, WEIGHTS, revision):
        return 0
    if name in PINS and PINS[name].revision == revision:
        return PINS[name].size
    filenames = _weight_filenames(name, revision)
    lacking = [file for file in filenames if not _local_copy(name, file, revision)]
    with _hub_errors_explained(name, WEIGHTS):
        return sum(_size_on_hub(name, file, revision) for file in lacking)


def encoder_file(
    name: str, filename: str, revision: str | None = None, folder: Path | None = None
) -> Path:
    """A local copy of one of an encoder's files. The network is used only if there is none.

    What is fetched goes into `folder`, or by default into our cache.

    Raises:
        CpaError: If a folder lacks the file, or it cannot be downloaded.
    """
    if not revision and name in PINS:
        revision = PINS[name].revision
    if path := _local_copy(name, filename, revision):
        return path
    if Path(name).is_dir():
        fix = f"An encoder folder needs {CONFIG}, {TOKENIZER} and {WEIGHTS}."
        raise CpaError(f"{filename} is missing", fix, name)
    from huggingface_hub import hf_hub_download

    with _hub_errors_explained(name, filename):
        size = _size_on_hub(name, filename, revision)
        with downloading(name, size) as advance, warnings.catch_warnings():
            # On Windows the client copies where it would link, which costs nothing for small files.
            warnings.filterwarnings("ignore", ".*uses symlinks")
            fetched = hf_hub_download(
                name,
                filename,
                revision=revision,
                cache_dir=_our_cache(),
                local_dir=folder,
                tqdm_class=progress_bar_class(advance),
            )
    return Path(fetched)


def progress_bar_class(advance: Advance) -> Any:
    """A tqdm class for the hub client, which shows nothing and passes its progress to `advance`.

    The client may count one file on two bars, as received and as written. Only the bar that is
    ahead is passed on.
    """
    from tqdm import tqdm

    class ForwardingBar(tqdm):
        """One bar of a download."""

        reported = 0.0  # bytes, shared by all the bars

        def __init__(self, *args: Any, **kwargs: Any) -> None:
            super().__init__(disable=True)
            self.done = 0.0
            self.update(kwargs.get("initial"))

        def update(self, n: float | None = 1) -> None:
            """Count `n` more bytes."""
            self.done += n or 0
            if self.done > ForwardingBar.reported:
                advance(self.done - ForwardingBar.reported)
                ForwardingBar.reported = self.done

    return ForwardingBar


def _last_bytes(path: Path) -> bytes:
    with path.open("rb") as file:
        file.seek(-min(_DIGESTED_BYTES, path.stat().st_size), os.SEEK_END)
        return file.read()


def _our_cache() -> Path:
    return cache_folder() / "hub"


def _local_copy(name: str, filename: str, revision: str | None) -> Path | None:
    """The file in the encoder's folder, in our cache or in Hugging Face's, if it is there."""
    if Path(name).is_dir():
        path = Path(name) / filename
        return path if path.is_file() else None
    from huggingface_hub import try_to_load_from_cache

    for cache in (_our_cache(), None):
        with _hub_errors_explained(name, filename):
            cached = try_to_load_from_cache(name, filename, cache, revision)
        if isinstance(cached, str):
            return Path(cached)
    return None


def _weight_filenames(name: str, revision: str | None) -> list[str]:
    if not _is_sharded(name, revision):
        return [WEIGHTS]
    index = encoder_file(name, SHARD_INDEX, revision)
    try:
        shards = json.loads(index.read_text(encoding="utf-8"))["weight_map"].values()
    except (ValueError, KeyError) as error:
        fix = "Download it again, or name another model with --encoder."
        raise CpaError(f"cannot read the list of shards ({error})", fix, index) from None
    return sorted({Path(shard).name for shard in shards})


def _is_sharded(name: str, revision: str | None) -> bool:
    """Whether the weights are cut into several files. The hub is asked only as a last resort."""
    if _local_copy(name, WEIGHTS, revision) or name in PINS:
        return False
    if _local_copy(name, SHARD_INDEX, revision):
        return True
    from huggingface_hub import file_exists

    with _hub_errors_explained(name, WEIGHTS):
        if Path(name).is_dir() or file_exists(name, WEIGHTS, revision=revision):
            return False
        if not file_exists(name, SHARD_INDEX, revision=revision):
            raise LookupError("it has no weights in the safetensors format")
    return True


def _size_on_hub(name: str, filename: str, revision: str | None) -> int:
    from huggingface_hub import get_hf_file_metadata, hf_hub_url

    return get_hf_file_metadata(hf_hub_url(name, filename, revision=revision)).size or 0


@contextmanager
def _hub_errors_explained(name: str, filename: str) -> Iterator[None]:
    """Turn any failure to get a file into a `CpaError` that says what to do."""
    try:
        yield
    except Exception as error:  # the hub client passes on its HTTP library's errors as they are
        first_line = str(error).strip().partition("\n")[0]
        cause = first_line[:_MAX_CAUSE_LENGTH] or type(error).__name__
        raise CpaError(
            f"cannot get {filename} of the encoder '{name}' ({cause})",
            "Check the name and run `cpa download` with a network connection, "
            "or train with `--model T1`, which needs no encoder.",
        ) from error
