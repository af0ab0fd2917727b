"""The page that `--html` asks for."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from pathlib import Path
from typing import TypeVar

from cpa.support.errors import CpaError

T = TypeVar("T")


class PageOutput:
    """Where the page goes, if one is wanted. Make it before the work, since it refuses a bad path."""

    def __init__(
        self, path: Path | None, force: bool, inputs: Iterable[Path | str | None] = ()
    ) -> None:
        from cpa.workspace.outputs.files import Output  # `cpa --help` must not load the workspace

        if path and path.suffix.lower() not in (".html", ".htm"):
            raise CpaError("--html writes a web page", "End the name in .html.", path)
        self._output = Output.at(path, force, inputs)

    def write(self, write_page: Callable[[T, Path], None], result: T) -> None:
        """Write the result's page with `write_page`, or do nothing if no page is wanted."""
        if self._output.path:
            with self._output.writing() as temporary:
                write_page(result, temporary)
