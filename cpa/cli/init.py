"""The command `cpa init`."""

from __future__ import annotations

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from cpa.cli.notices import print_notice


def init(
    folder: Annotated[Path, Argument(help="Where to make it.")] = Path(),
    example: Annotated[bool, Option("--example", help="Copy in the example verb, throw.")] = False,
) -> None:
    """Make a workspace. Nothing is overwritten."""
    from cpa.commands.init import init

    created = init(folder, example)
    for path in created:
        print_notice(f"Created {path}")
    if not created:
        print_notice(f"{folder} is a workspace already.")
