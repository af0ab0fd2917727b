"""Reading the examples of the manual, and running its commands."""

import re
import shlex
from pathlib import Path
from textwrap import dedent

from typer.testing import CliRunner

from cpa.cli import app

ROOT = Path(__file__).parent.parent
DOCS = ROOT / "docs"


def text_of(page):
    return (DOCS / page).read_text(encoding="utf-8")


def blocks(page, language):
    """A page's blocks of code in one language."""
    return [dedent(block) for block in re.findall(rf"(?s)```{language}\n(.*?)```", text_of(page))]


def commands(page):
    """The arguments of each `cpa` command in a page's shell blocks."""
    arguments = []
    for block in blocks(page, "sh"):
        for line in block.splitlines():
            program, *rest = shlex.split(line, comments=True)
            if program == "cpa":
                arguments.append(rest)
    return arguments


def run(command):
    """What a command prints. It must succeed."""
    result = CliRunner().invoke(app, command, catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return result.stdout
