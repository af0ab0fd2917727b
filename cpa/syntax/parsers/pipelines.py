"""Finding, fetching and loading spaCy pipelines."""

from __future__ import annotations

import hashlib
import json
from collections.abc import Sequence
from functools import cache
from importlib import metadata, util
from pathlib import Path
from typing import Any

from cpa.io.downloads import Package, fetch
from cpa.support.cache import cache_folder, digest, fingerprint
from cpa.support.defaults import ACCURATE_PARSER, FAST_PARSER
from cpa.support.errors import CpaError
from cpa.syntax.parsers.schemes import tree_reader
from cpa.syntax.tree import Tree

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
NETWORK = "network"  # the subfolder in which a converted pipeline keeps its transformer
_NEW_STRINGS_BEFORE_RELOAD = 500_000  # spaCy's vocabulary only grows
_STRAIGHT = str.maketrans("’‘", "''")


@cache
def _installed_version(name: str) -> str | None:
    try:
        return metadata.version(name)
    except (metadata.PackageNotFoundError, ValueError):
        return None


def _package(name: str) -> Package | None:
    """The pinned package that stands for a name. An installed accurate parser needs PyTorch."""
    is_own = (Path(name) / "meta.json").is_file() or (
        name != ACCURATE_PARSER and _installed_version(name)
    )
    return None if is_own else PACKAGES.get(name)


def _folder(name: str, package: Package) -> Path:
    return cache_folder() / "parsers" / f"{name}-{package.version}"


def unpacked_pipeline(folder: Path, name: str) -> Path:
    """Where the pipeline lies in its unpacked conda package."""
    return folder / "site-packages" / name / f"{name}-{PACKAGES[name].version}"


def version_of(name: str) -> str:
    """The pipeline's version, found without loading it."""
    if package := _package(name):
        return package.version
    if (meta := Path(name) / "meta.json").is_file():
        return json.loads(meta.read_text(encoding="utf-8")).get("version", "")
    if version := _installed_version(name):
        return version
    ours = f"choose {ACCURATE_PARSER} or {FAST_PARSER}"
    if Path(name).is_dir() and name:
        problem = f"the folder '{name}' holds no spaCy model"
        raise CpaError(problem, f"Name the folder that has its meta.json, or {ours}.")
    if not name.startswith("en_") or not name.isidentifier():
        problem = f"'{name}' is neither a folder nor an installed English spaCy model"
        raise CpaError(problem, f"Check the name, or {ours}.")
    fix = f"Install it (`python -m spacy download {name}`), name its folder, or {ours}."
    raise CpaError(f"the spaCy model '{name}' is not installed", fix)


def identity(name: str) -> str:
    """A digest of the pipeline's content: a retrained one may keep its name and version."""
    if package := _package(name):
        return package.sha256
    version, folder = version_of(name), Path(name)
    if not (folder / "meta.json").is_file():
        module = util.find_spec(name.replace("-", "_"))
        if not (module and module.origin):
            return digest(name, version)
        folder = Path(module.origin).parent
    files = sorted(path for path in folder.rglob("*") if path.is_file() and path.suffix != ".pyc")
    return digest(*(_content(path, fingerprint(path)) for path in files))


@cache
def _content(path: Path, state: str) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def bytes_to_fetch(name: str) -> int:
    package = _package(name)
    return package.size if package and not _folder(name, package).is_dir() else 0


def locate(name: str) -> str | Path:
    """What `spacy.load` takes. A pinned package is fetched, once."""
    if not (package := _package(name)):
        version_of(name)
        return name
    folder, is_converted = _folder(name, package), name == ACCURATE_PARSER
    if not folder.is_dir():
        fetch(package, folder, _convert if is_converted else None)
    return folder if is_converted else unpacked_pipeline(folder, name)


def _convert(unpacked: Path, folder: Path) -> None:
    from cpa.syntax.parsers.conversion import convert

    convert(unpacked_pipeline(unpacked, ACCURATE_PARSER), folder, folder / NETWORK)


def load(name: str, entities: bool) -> Any:
    source = locate(name)
    import spacy

    try:
        return spacy.load(source, exclude=["senter", *["ner"] * (not entities)])
    except (OSError, ValueError, ImportError) as error:
        cause = str(error).partition("\n")[0]
        fix = "Reinstall it, or delete it from the cache folder and run `cpa download`."
        raise CpaError(f"cannot load the spaCy model ({cause})", fix, source) from None


class Running:
    """A loaded pipeline, as a function from texts to trees."""

    def __init__(self, name: str, entities: bool, device: str, threads: int) -> None:
        from cpa.syntax.parsers.speedups.pipeline import FastPipeline
        from cpa.syntax.parsers.transformer import TokenVectors

        nlp, network = load(name, entities), Path(locate(name)) / NETWORK
        self._tree = tree_reader(nlp, name)
        first = [TokenVectors(network, device, threads)] if network.is_dir() else []
        self._docs = FastPipeline(nlp, *first)
        self._strings = nlp.vocab.strings
        self._most_strings = len(self._strings) + _NEW_STRINGS_BEFORE_RELOAD

    def __call__(self, texts: Sequence[str]) -> list[Tree]:
        return list(map(self._tree, self._docs([text.translate(_STRAIGHT) for text in texts])))

    @property
    def is_overgrown(self) -> bool:
        return len(self._strings) > self._most_strings
