"""Where the scripts write their tables: over the shipped ones, or in the folder given as `--output`."""

from __future__ import annotations

import argparse
from pathlib import Path

LEXICONS = Path(__file__).resolve().parents[1]


def parser_with_output(description: str | None) -> argparse.ArgumentParser:
    """A parser for a script's arguments, which has the option `--output` already."""
    parser = argparse.ArgumentParser(
        description=description, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument(
        "--output",
        type=Path,
        default=LEXICONS,
        metavar="FOLDER",
        help="write here, under the same names as in lexicons/, and leave the shipped tables alone",
    )
    return parser


def table_path(output: Path, name: str) -> Path:
    """The path for a table such as `fitted/nouns.npz`, whose folder is made if need be."""
    path = output / name
    path.parent.mkdir(parents=True, exist_ok=True)
    return path
