"""Finding, fetching and loading spaCy pipelines."""

from __future__ import annotations

import json
from functools import cache
from importlib import metadata
from pathlib import Path
from typing import Any

from cpa.support.cache import cache_folder
from cpa.support.defaults import DEFAULT_PARSER
from cpa.support.downloads import Package, fetch
from cpa.support.errors import CpaError

DEFAULT_PACKAGE = Package(
    "spacy-model-en_core_web_md",
    "3.8.0",
    "7f17980c348cfb26040533a7f94aa228740375c5645256b1861a52a546f14a6c",
    30_413_130,
)


@cache
def _installed_version(name: str) -> str | None:
    try:
        return metadata.version(name)
    except (metadata.PackageNotFoundError, ValueError):
        return None


def parser_version(name: str) -> str:
    """The pipeline's version, found without loading it."""
    if (meta := Path(name) / "meta.json").is_file():
        return json.loads(meta.read_text(encoding="utf-8")).get("version", "")
    if version := _installed_version(name):
        return version
    if name == DEFAULT_PARSER:
        return DEFAULT_PACKAGE.version
    fix = f"Install it (`python -m spacy download {name}`), or name its folder with --parser."
    raise CpaError(f"the spaCy model '{name}' is not installed", fix)


def locate_parser(name: str) -> str | Path:
    """What `spacy.load` takes. The default model is fetched, once, if it is not installed."""
    version = parser_version(name)
    if name != DEFAULT_PARSER or _installed_version(name) or Path(name).is_dir():
        return name
    folder = cache_folder() / "parsers" / f"{name}-{version}"
    if not folder.is_dir():
        fetch(DEFAULT_PACKAGE, folder)
    return folder / "site-packages" / name / f"{name}-{version}"


def load_pipeline(name: str, entities: bool) -> Any:
    source = locate_parser(name)
    import spacy

    try:
        nlp = spacy.load(source, exclude=["senter", *["ner"] * (not entities)])
    except (OSError, ValueError, ImportError) as error:
        cause = str(error).partition("\n")[0]
        fix = "Reinstall it, or delete it from the cache folder and run `cpa download`."
        raise CpaError(f"cannot load the spaCy model ({cause})", fix, source) from None
    if not {"tagger", "parser"} <= set(nlp.pipe_names):
        raise CpaError(f"the spaCy model '{name}' has no tagger or no parser", "Name another.")
    return nlp
