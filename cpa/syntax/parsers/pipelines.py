"""Finding, fetching and loading spaCy pipelines.

A pipeline's `name` is a folder, an installed package, or one of the two that `cpa` downloads.
"""

from __future__ import annotations

import hashlib
import json
from functools import cache
from importlib import metadata, util
from pathlib import Path
from typing import Any

from cpa.io.downloads import Package, fetch
from cpa.support.cache import cache_folder, digest, fingerprint
from cpa.support.defaults import ACCURATE_PARSER, FAST_PARSER
from cpa.support.errors import CpaError

# The pipelines that `cpa` downloads from conda-forge, each pinned by its checksum and size.
PACKAGES = {
    FAST_PARSER: Package(
        "spacy-model-en_core_web_md",
        "3.8.0",
        "7f17980c348cfb26040533a7f94aa228740375c5645256b1861a52a546f14a6c",
        30_413_130,
    ),
    ACCURATE_PARSER: Package(
        "spacy-model-en_core_web_trf",
        "3.8.0",
        "7e22de22a48a29d45fb04a372dd5d2dc25b969a4ffaade924d7c0a3c805f2eaf",
        450_929_867,
    ),
}
NETWORK_FOLDER = "network"  # the subfolder in which a converted pipeline keeps its transformer


def version_of(name: str) -> str:
    """The pipeline's version, found without loading it.

    Raises:
        CpaError: If there is no such pipeline.
    """
    if package := _pinned_package(name):
        return package.version
    if _is_pipeline_folder(name):
        meta = json.loads((Path(name) / "meta.json").read_text(encoding="utf-8"))
        return meta.get("version", "")
    if version := _installed_version(name):
        return version
    raise _unknown_pipeline(name)


def identity(name: str) -> str:
    """A digest of the pipeline's content, since a retrained one may keep its name and version."""
    if package := _pinned_package(name):
        return package.sha256
    version = version_of(name)
    folder = Path(name) if _is_pipeline_folder(name) else _installed_folder(name)
    if folder is None:
        return digest(name, version)
    files = sorted(path for path in folder.rglob("*") if path.is_file() and path.suffix != ".pyc")
    return digest(*(_checksum(path, fingerprint(path)) for path in files))


def bytes_to_fetch(name: str) -> int:
    """The size of the download that the pipeline's first use will need; 0 if there is none."""
    package = _pinned_package(name)
    if package and not _download_folder(name, package).is_dir():
        return package.size
    return 0


def locate(name: str) -> str | Path:
    """The name or folder that `spacy.load` takes. A pinned package is fetched if need be."""
    package = _pinned_package(name)
    if not package:
        version_of(name)  # raises if there is no such pipeline
        return name
    folder = _download_folder(name, package)
    is_converted = name == ACCURATE_PARSER
    if not folder.is_dir():
        fetch(package, folder, _convert_accurate_parser if is_converted else None)
    return folder if is_converted else unpacked_pipeline(folder, name)


def load(name: str, entities: bool) -> Any:
    """The pipeline as a spaCy `Language`, with or without its entity finder."""
    source = locate(name)
    import spacy

    excluded = ["senter"] if entities else ["senter", "ner"]
    if name == FAST_PARSER:  # these are the words of its vectors, which are found by hash alone
        excluded.append("strings")
    try:
        return spacy.load(source, exclude=excluded)
    except (OSError, ValueError, ImportError) as error:
        cause = str(error).partition("\n")[0]
        fix = "Reinstall it, or delete it from the cache folder and run `cpa download`."
        raise CpaError(f"cannot load the spaCy model ({cause})", fix, source) from None


def unpacked_pipeline(folder: Path, name: str) -> Path:
    """Where the pipeline lies in its unpacked conda package."""
    return folder / "site-packages" / name / f"{name}-{PACKAGES[name].version}"


def _pinned_package(name: str) -> Package | None:
    """The package to download for a name, unless the user has that pipeline already."""
    if _is_pipeline_folder(name):
        return None
    # An installed copy of the accurate parser is passed over, as it would need PyTorch.
    if name != ACCURATE_PARSER and _installed_version(name):
        return None
    return PACKAGES.get(name)


def _is_pipeline_folder(name: str) -> bool:
    return (Path(name) / "meta.json").is_file()


@cache
def _installed_version(name: str) -> str | None:
    try:
        return metadata.version(name)
    except (metadata.PackageNotFoundError, ValueError):
        return None


def _installed_folder(name: str) -> Path | None:
    module = util.find_spec(name.replace("-", "_"))
    if module and module.origin:
        return Path(module.origin).parent
    return None


def _download_folder(name: str, package: Package) -> Path:
    return cache_folder() / "parsers" / f"{name}-{package.version}"


@cache
def _checksum(path: Path, file_fingerprint: str) -> str:
    """A file's SHA-256. The fingerprint is only a cache key, so that a changed file is reread."""
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def _convert_accurate_parser(unpacked: Path, folder: Path) -> None:
    from cpa.syntax.parsers.trf_conversion import convert_pipeline

    convert_pipeline(unpacked_pipeline(unpacked, ACCURATE_PARSER), folder, folder / NETWORK_FOLDER)


def _unknown_pipeline(name: str) -> CpaError:
    """The error for a name that is no pipeline, according to what it was probably meant to be."""
    alternative = f"choose {ACCURATE_PARSER} or {FAST_PARSER}"
    if name and Path(name).is_dir():
        problem = f"the folder '{name}' holds no spaCy model"
        return CpaError(problem, f"Name the folder that has its meta.json, or {alternative}.")
    if not name.startswith("en_") or not name.isidentifier():
        problem = f"'{name}' is neither a folder nor an installed English spaCy model"
        return CpaError(problem, f"Check the name, or {alternative}.")
    fix = f"Install it (`python -m spacy download {name}`), name its folder, or {alternative}."
    return CpaError(f"the spaCy model '{name}' is not installed", fix)
