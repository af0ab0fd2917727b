"""Making a workspace, and fetching the models."""

from __future__ import annotations

import shutil
from pathlib import Path
from typing import TYPE_CHECKING

from cpa.io.downloads import announce
from cpa.support.defaults import DEFAULT_PARSER, DEFINITION_ENCODER, FAST_PARSER
from cpa.support.errors import CpaError
from cpa.support.progress import log
from cpa.syntax.parsers.pipelines import locate
from cpa.workspace.folder import CONCORDANCES, ENTRIES
from cpa.workspace.inputs import example_workspace
from cpa.workspace.transaction import keep_out_of_git

if TYPE_CHECKING:
    from cpa.senses.encoder import Encoder
    from cpa.syntax.parser import Parser


def init(folder: Path | str = ".", example: bool = False) -> list[Path]:
    """Make a workspace, and return what was created. Nothing is overwritten."""
    root, source, created = Path(folder), example_workspace(), []
    for name in (ENTRIES, CONCORDANCES):
        if not (root / name).is_dir():
            try:
                (root / name).mkdir(parents=True)
            except OSError as error:
                raise CpaError(
                    f"cannot make the folder ({error.strerror})", "Name another.", root / name
                ) from None
            created.append(root / name)
        for file in source.files(name) if example else ():
            if existing := next((root / name).glob(f"{file.stem}.*"), None):
                log.info(f"Kept {existing}, which was there already.")
            else:
                created.append(Path(shutil.copyfile(file, root / name / file.name)))
    keep_out_of_git(root)
    return created


def announce_downloads(parser: Parser | None, *encoders: Encoder | None) -> None:
    """Say which of these models will be downloaded on first use, and how large they are in all."""
    announce({model.name: model.bytes_to_fetch() for model in (parser, *encoders) if model})


def download(
    parser: str = DEFAULT_PARSER, encoder: str | None = None, with_encoder: bool = True
) -> list[str]:
    """Fetch the models for offline use, and return where they are.

    By default these are both parsers and both encoders; a name takes the place of its defaults.
    """
    from cpa.senses.encoder import Encoder
    from cpa.syntax.parser import Parser
    from cpa.syntax.transformers import hub

    parsers = [Parser(parser), *[Parser(FAST_PARSER)] * (parser == DEFAULT_PARSER)]
    whole = Encoder(DEFINITION_ENCODER, layer=hub.PINS[DEFINITION_ENCODER].layers)
    encoders = ([Encoder(encoder)] if encoder else [Encoder(), whole]) if with_encoder else []
    models: list[Parser | Encoder] = [*parsers, *encoders]
    announce({model.name: model.bytes_to_fetch() for model in models})
    places = [*(locate(p.name) for p in parsers), *(e.converted() for e in encoders)]
    return [str(place) for place in places]
