"""The messages between the server and a worker process.

They are apart from the worker so that the server imports none of the worker's models. A line is
named by its position in `WorkerSetup.lines`.
"""

from __future__ import annotations

import traceback
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from cpa.corpus.lines import Line
from cpa.corpus.model_answer import ModelAnswer
from cpa.patterns.model import Entry
from cpa.senses.encoder import Encoder
from cpa.support.errors import CpaError
from cpa.workspace.inputs import Inputs

# From the server


@dataclass(frozen=True, slots=True)
class WorkerSetup:
    """The first message: all that stays the same for the life of a worker."""

    verb: str
    inputs: Inputs
    lines: Sequence[Line]
    encoder: Encoder | None
    blind: bool


@dataclass(frozen=True, slots=True)
class EntryAndLabels:
    """The entry, and each line's label. It is sent at the start, and whenever either changes.

    Attributes:
        answers: What language models have answered, by `Line.key`.
        has_dismissals: Whether the page may hide some gaps, and so needs all the others.
    """

    entry: Entry
    labels: Sequence[str]
    answers: Mapping[str, ModelAnswer] = field(default_factory=dict)
    has_dismissals: bool = False


@dataclass(frozen=True, slots=True)
class PreviewQuery:
    """What would pattern `number` match, if the entry were `edited_entry`?"""

    edited_entry: Entry
    number: str
    exact: bool


@dataclass(frozen=True, slots=True)
class SplitGroupsQuery:
    """Into which groups do the lines of pattern `number` fall, if the `selected` ones are one?"""

    number: str
    selected: Sequence[int]


@dataclass(frozen=True, slots=True)
class NearestQuery:
    """Which labelled lines are most like this one?"""

    position: int


@dataclass(frozen=True, slots=True)
class SketchQuery:
    """What does the verb combine with in these lines?"""


@dataclass(frozen=True, slots=True)
class ArticleQuery:
    """What would be published, and which other lines could serve pattern `alternatives_for`?

    Attributes:
        marked: By position, the `extra` of each line that has an example mark or a barred word.
    """

    marked: Mapping[int, Mapping[str, str]]
    alternatives_for: str


Query = PreviewQuery | SplitGroupsQuery | NearestQuery | SketchQuery | ArticleQuery


@dataclass(frozen=True, slots=True)
class NumberedQuery:
    """A query, with the number that its answer will have."""

    number: int
    query: Query


# From the worker


@dataclass(frozen=True, slots=True)
class WorkerActivity:
    """What the worker is doing, for the page to show; empty if it is idle."""

    text: str


@dataclass(frozen=True, slots=True)
class WorkerError:
    """Why the worker could not bring its reports up to date; empty once it could."""

    message: str


@dataclass(frozen=True, slots=True)
class WorkerReport:
    """A report on all the lines, as JSON that the server passes on without reading it."""

    name: str
    json: bytes
    revision: str


@dataclass(frozen=True, slots=True)
class QueryAnswer:
    """The answer to a `NumberedQuery`, or else the message of an error."""

    number: int
    content: Any = None
    error: str = ""


WorkerMessage = WorkerActivity | WorkerError | WorkerReport | QueryAnswer


def error_message(error: BaseException) -> str:
    """An error as the page shows it. The traceback of an unforeseen one goes to the terminal."""
    if isinstance(error, CpaError):
        return str(error)
    traceback.print_exception(error)
    return f"Unexpected error ({type(error).__name__}: {error}). The terminal has the details."
