"""What passes between the server and a worker. The server imports none of the worker's models."""

from __future__ import annotations

import traceback
from collections.abc import Sequence
from dataclasses import dataclass

from cpa.corpus.lines import Line
from cpa.patterns.model import Entry
from cpa.senses.encoder import Encoder
from cpa.support.errors import CpaError
from cpa.workspace.inputs import Inputs


@dataclass(frozen=True, slots=True)
class Assignment:
    verb: str
    inputs: Inputs
    lines: Sequence[Line]
    encoder: Encoder | None
    blind: bool


@dataclass(frozen=True, slots=True)
class Situation:
    entry: Entry
    labels: Sequence[str]


def in_words(error: BaseException) -> str:
    if isinstance(error, CpaError):
        return str(error)
    traceback.print_exception(error)
    return f"Unexpected error ({type(error).__name__}: {error}). The terminal has the details."
