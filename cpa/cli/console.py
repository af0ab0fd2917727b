"""Printing results, which go to standard output: as a report, or as JSON."""

from __future__ import annotations

import json
import os
import sys
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

from cpa.cli.notices import print_notice
from cpa.io.windows import IS_WINDOWS, write_to_stdout
from cpa.reports.json_data import json_data
from cpa.support.display import without_terminal_controls

if TYPE_CHECKING:  # `cpa --help` needs none of these, so they are imported where they are used
    from rich.table import Table
    from rich.text import Text

    from cpa.reports.layout import Grid, Paragraph, Report

T = TypeVar("T")
_PIPED_WIDTH = 160  # characters, for output that has no terminal to fit
_TARGET_STYLE = "bold underline"


def print_result(result: T, make_report: Callable[[T], Report], as_json: bool) -> None:
    """Print a command's result as JSON, or else as its report."""
    if as_json:
        print_json(result)
    else:
        print_report(make_report(result))


def print_written(summary: object, contents: str, output: Path | None, as_json: bool) -> None:
    """End a command that wrote a file: print its summary as JSON, or say what the file has.

    With no `output` the table itself was printed, and nothing is added to it.
    """
    if as_json:
        print_json(summary)
    elif output:
        print_notice(f"Wrote {contents} to {output}.")


def print_json(result: object) -> None:
    """Print a result as one JSON object."""
    # PowerShell reads a pipe in the console's code page, in which only escapes are safe.
    is_escaped = IS_WINDOWS and not sys.stdout.isatty()
    _print(json.dumps(json_data(result), ensure_ascii=is_escaped, indent=1))


def print_report(report: Report) -> None:
    """Print a report's paragraphs and tables, with an empty line between them."""
    for position, part in enumerate(report):
        if position > 0:
            _print("")
        _print(without_terminal_controls(part) if isinstance(part, str) else _rendered(part))


def drop_output() -> None:
    """Send the rest of standard output nowhere, once its reader has left, as `| head` does."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def _print(text: str) -> None:
    try:
        write_to_stdout(f"{text}\n", flush=True)
    except BrokenPipeError:  # the command still finishes, with its own exit status
        drop_output()


def _rendered(part: Grid | Paragraph) -> str:
    """The part as Rich lays it out, without the spaces with which it pads each line."""
    from rich.console import Console

    from cpa.reports.layout import Grid

    width = None if sys.stdout.isatty() else _PIPED_WIDTH
    console = Console(markup=False, highlight=False, emoji=False, width=width)
    with console.capture() as captured:
        if isinstance(part, Grid):
            console.print(_styled(part.title), style="bold")
            console.print(_table(part))
        else:
            console.print(_styled(*part.pieces), soft_wrap=True)
    lines = captured.get().removesuffix("\n").split("\n")
    return "\n".join(line.rstrip() for line in lines)


def _styled(*pieces: object) -> Text:
    """The pieces as one text, in which the target of each sentence stands out."""
    from rich.text import Text

    from cpa.reports.layout import MarkedSentence

    text = Text()
    for piece in pieces:
        if isinstance(piece, MarkedSentence):
            text.append(without_terminal_controls(piece.left))
            text.append(without_terminal_controls(piece.node), _TARGET_STYLE)
            text.append(without_terminal_controls(piece.right))
        else:
            text.append(without_terminal_controls(str(piece)))
    return text


def _table(grid: Grid) -> Table:
    from rich import box
    from rich.table import Table

    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, collapse_padding=True)
    for name, is_numeric in zip(grid.header, grid.numeric_columns(), strict=True):
        table.add_column(_styled(name), justify="right" if is_numeric else "left", overflow="fold")
    for row in grid.rows:
        table.add_row(*map(_styled, row))
    return table
