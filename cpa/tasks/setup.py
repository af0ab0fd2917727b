"""Making a workspace, and fetching the models."""

from __future__ import annotations

import shutil
from pathlib import Path

from cpa.support.defaults import DEFAULT_PARSER
from cpa.support.errors import CpaError
from cpa.support.progress import log
from cpa.syntax.pipelines import locate_parser
from cpa.workspace.folder import CONCORDANCES, ENTRIES
from cpa.workspace.inputs import example_workspace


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
    return created


def download(
    parser: str = DEFAULT_PARSER, encoder: str | None = None, with_encoder: bool = True
) -> list[str]:
    """Fetch the parser and the encoder for offline use, and return where they are."""
    from cpa.encoder.vectors import Encoder

    places = [locate_parser(parser)]
    if with_encoder:
        places.append((Encoder(encoder) if encoder else Encoder()).converted())
    return [str(place) for place in places]
