"""Finding an encoder's files: in a folder, in the Hugging Face cache, or on the hub."""

from __future__ import annotations

from pathlib import Path
from typing import Any

from cpa.support.cache import digest
from cpa.support.errors import CpaError
from cpa.support.progress import stage

CONFIG, TOKENIZER, WEIGHTS = "config.json", "tokenizer.json", "model.safetensors"


def revision_of(name: str) -> str:
    """The hub's commit for a model by name, or a digest of a folder's files."""
    if not Path(name).is_dir():
        return encoder_file(name, CONFIG).parent.name
    with encoder_file(name, WEIGHTS).open("rb") as weights:
        weights.seek(-min(1 << 20, weights.seek(0, 2)), 2)
        return digest(weights.read().hex(), encoder_file(name, CONFIG).read_bytes().hex())


def encoder_file(name: str, filename: str, revision: str | None = None) -> Path:
    """A local copy of one file; the network is used only if there is none."""
    if Path(name).is_dir():
        if not (Path(name) / filename).is_file():
            fix = f"An encoder folder needs {CONFIG}, {TOKENIZER} and {WEIGHTS}."
            raise CpaError(f"{filename} is missing", fix, name)
        return Path(name) / filename
    from huggingface_hub import try_to_load_from_cache

    try:
        cached = try_to_load_from_cache(name, filename, revision=revision)
        return Path(cached if isinstance(cached, str) else _download(name, filename, revision))
    except Exception as error:  # the hub client passes on its HTTP library's errors as they are
        cause = str(error).strip().partition("\n")[0][:160] or type(error).__name__
        raise CpaError(
            f"cannot get {filename} of the encoder '{name}' ({cause})",
            "Check the name and run `cpa download` with a network connection, "
            "or train with `--model T1`, which needs no encoder.",
        ) from error


def _download(name: str, filename: str, revision: str | None) -> Any:
    from huggingface_hub import get_hf_file_metadata, hf_hub_download, hf_hub_url
    from tqdm import tqdm

    size = get_hf_file_metadata(hf_hub_url(name, filename, revision=revision)).size or 0
    with stage(f"Downloading {name} ({size / 1e6:.0f} MB)", size) as advance:

        class Relay(tqdm):
            def __init__(self, *args: Any, **kwargs: Any) -> None:
                super().__init__(disable=True)

            def update(self, n: float | None = 1) -> None:
                advance(n or 0)

        return hf_hub_download(name, filename, revision=revision, tqdm_class=Relay)
