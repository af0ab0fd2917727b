"""Finding an encoder's files: in a folder, in the Hugging Face cache, or on the hub."""

from __future__ import annotations

import json
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NamedTuple

from cpa.io.downloads import downloading
from cpa.support.cache import digest
from cpa.support.defaults import DEFAULT_ENCODER, DEFINITION_ENCODER
from cpa.support.errors import CpaError
from cpa.support.progress import Advance

CONFIG, TOKENIZER, WEIGHTS = "config.json", "tokenizer.json", "model.safetensors"
SHARD_INDEX = f"{WEIGHTS}.index.json"
_DIGESTED_BYTES = 1 << 20
_SHOWN_OF_A_CAUSE = 160


class Pin(NamedTuple):
    revision: str
    layers: int
    size: int  # of the weights, in bytes


# The shipped weights were fitted on these models' vectors, so an update on the hub must not count.
PINS = {
    DEFAULT_ENCODER: Pin("e2da8e2f811d1448a5b465c236feacd80ffbac7b", 12, 498_818_054),
    DEFINITION_ENCODER: Pin("1110a243fdf4706b3f48f1d95db1a4f5529b4d41", 6, 90_868_376),
}


def revision_of(name: str) -> str:
    """The hub's commit for a model by name, or a digest of a folder's files."""
    if not Path(name).is_dir():
        return PINS[name].revision if name in PINS else encoder_file(name, CONFIG).parent.name
    ends = []
    for path in weight_files(name):
        with path.open("rb") as weights:
            weights.seek(-min(_DIGESTED_BYTES, weights.seek(0, 2)), 2)
            ends.append(weights.read().hex())
    return digest(*ends, encoder_file(name, CONFIG).read_bytes().hex())


def weight_files(name: str, revision: str | None = None) -> list[Path]:
    """The one file of weights, or the shards into which it was cut."""
    return [encoder_file(name, file, revision) for file in _weight_names(name, revision)]


def bytes_to_fetch(name: str, revision: str) -> int:
    """The size of the weights that are not on this machine yet."""
    if Path(name).is_dir() or _local(name, WEIGHTS, revision):
        return 0
    if name in PINS and PINS[name].revision == revision:
        return PINS[name].size
    lacking = [file for file in _weight_names(name, revision) if not _local(name, file, revision)]
    with _explained(name, WEIGHTS):
        return sum(_size(name, file, revision) for file in lacking)


def encoder_file(name: str, filename: str, revision: str | None = None) -> Path:
    """A local copy of one file; the network is used only if there is none."""
    if not revision and name in PINS:
        revision = PINS[name].revision
    if path := _local(name, filename, revision):
        return path
    if Path(name).is_dir():
        fix = f"An encoder folder needs {CONFIG}, {TOKENIZER} and {WEIGHTS}."
        raise CpaError(f"{filename} is missing", fix, name)
    from huggingface_hub import hf_hub_download

    with _explained(name, filename), downloading(name, _size(name, filename, revision)) as advance:
        return Path(hf_hub_download(name, filename, revision=revision, tqdm_class=relay(advance)))


def relay(advance: Advance) -> Any:
    """A progress bar class for the hub. Xet counts a file on two bars; the one ahead is passed on."""
    from tqdm import tqdm

    class Relay(tqdm):
        furthest = 0.0

        def __init__(self, *args: Any, **kwargs: Any) -> None:
            super().__init__(disable=True)
            self.done = 0.0
            self.update(kwargs.get("initial"))

        def update(self, n: float | None = 1) -> None:
            self.done += n or 0
            if self.done > Relay.furthest:
                advance(self.done - Relay.furthest)
                Relay.furthest = self.done

    return Relay


def _local(name: str, filename: str, revision: str | None) -> Path | None:
    if Path(name).is_dir():
        return path if (path := Path(name) / filename).is_file() else None
    from huggingface_hub import try_to_load_from_cache

    with _explained(name, filename):
        cached = try_to_load_from_cache(name, filename, revision=revision)
    return Path(cached) if isinstance(cached, str) else None


def _weight_names(name: str, revision: str | None) -> list[str]:
    if _local(name, WEIGHTS, revision) or name in PINS:
        return [WEIGHTS]
    if not _local(name, SHARD_INDEX, revision):
        from huggingface_hub import file_exists

        with _explained(name, WEIGHTS):
            if Path(name).is_dir() or file_exists(name, WEIGHTS, revision=revision):
                return [WEIGHTS]
            if not file_exists(name, SHARD_INDEX, revision=revision):
                raise LookupError("it has no weights in the safetensors format")
    index = encoder_file(name, SHARD_INDEX, revision)
    try:
        shards = json.loads(index.read_text(encoding="utf-8"))["weight_map"].values()
    except (ValueError, KeyError) as error:
        fix = "Download it again, or name another model with --encoder."
        raise CpaError(f"cannot read the list of shards ({error})", fix, index) from None
    return sorted({Path(shard).name for shard in shards})


def _size(name: str, filename: str, revision: str | None) -> int:
    from huggingface_hub import get_hf_file_metadata, hf_hub_url

    return get_hf_file_metadata(hf_hub_url(name, filename, revision=revision)).size or 0


@contextmanager
def _explained(name: str, filename: str) -> Iterator[None]:
    try:
        yield
    except Exception as error:  # the hub client passes on its HTTP library's errors as they are
        cause = str(error).strip().partition("\n")[0][:_SHOWN_OF_A_CAUSE] or type(error).__name__
        raise CpaError(
            f"cannot get {filename} of the encoder '{name}' ({cause})",
            "Check the name and run `cpa download` with a network connection, "
            "or train with `--model T1`, which needs no encoder.",
        ) from error
