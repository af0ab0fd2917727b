"""Storing a language model's answers, as a step of the history."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import replace

from cpa.corpus.lines import Line
from cpa.support.cache import digest
from cpa.workspace.changes.commit import record_file
from cpa.workspace.files.answer_file import (
    AnswerFile,
    Check,
    StoredAnswer,
    answer_path,
    parse_answer_file,
)
from cpa.workspace.files.transaction import Rewrite, content, locked
from cpa.workspace.keys import wording_key
from cpa.workspace.numbering import number_of
from cpa.workspace.snapshot import Snapshot

_WORDING_BYTES = 4


def wording_of(snapshot: Snapshot) -> tuple[str, list[str]]:
    """A name for the entry's wording, whatever its numbers are, and each pattern's `wording_key`."""
    keys = sorted(wording_key(pattern.row) for pattern in snapshot.numbering.patterns)
    return digest(*keys, size=_WORDING_BYTES), keys


def answers_so_far(snapshot: Snapshot, model: str) -> AnswerFile:
    """What the model's file holds now; nothing if there is none."""
    path = answer_path(snapshot.workspace, snapshot.verb, model)
    data = content(path)
    return AnswerFile(model) if data is None else parse_answer_file(path, data)


def stored_answer(snapshot: Snapshot, line: Line, label: str, check: Check | None) -> StoredAnswer:
    """The record of a valid label, which was given for the snapshot's entry."""
    number = number_of(label, snapshot.numbering.numbers)
    pattern = snapshot.numbering.with_number(number)
    return StoredAnswer(
        id=line.id,
        number=number,
        suffix=label.removeprefix(number),
        pattern_key=pattern.key if pattern else "",
        wording=wording_of(snapshot)[0],
        check=check,
    )


def add_answers(snapshot: Snapshot, model: str, answers: Mapping[str, StoredAnswer]) -> AnswerFile:
    """Add answers, by `Line.key`, to the model's file, and return all that it then holds.

    The snapshot may be out of date by now, since each answer records what the model was shown.
    """
    path = answer_path(snapshot.workspace, snapshot.verb, model)
    name, keys = wording_of(snapshot)
    with locked(snapshot.workspace.root):
        before = content(path)
        file = answers_so_far(snapshot, model)
        file = replace(
            file, wordings=file.wordings | {name: keys}, answers=file.answers | dict(answers)
        )
        summary = f"stored {len(answers)} answer(s) of the model {model}"
        record_file(snapshot, summary, Rewrite(path, before, file.data()))
    return file
