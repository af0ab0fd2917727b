"""The file that holds one language model's answers for one verb, apart from people's labels."""

from __future__ import annotations

import json
import re
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Literal

from cpa.io.windows import file_stem
from cpa.support.errors import CpaError
from cpa.workspace.files.merge_conflicts import require_merged
from cpa.workspace.folder import MODEL_LABELS, Workspace

FORMAT, VERSION = "cpa-answers", 1
_SUFFIX = ".json"


@dataclass(frozen=True, slots=True)
class Check:
    """How the model did on a line whose pattern was known.

    Attributes:
        known_by: A person's `label`, or else the `matcher`, which was sure.
    """

    known_by: Literal["label", "matcher"]
    model_agrees: bool
    matcher_agrees: bool


@dataclass(frozen=True, slots=True)
class StoredAnswer:
    """One answer. It is never rewritten, since its keys lead to the line and the pattern of today.

    Attributes:
        id: The line's id at the time, for a person who reads the file.
        number: The pattern's number at the time, or `u` or `x`.
        suffix: Such as `.f`.
        pattern_key: Empty for `u` and `x`.
        wording: Which of the file's `wordings` the model was shown.
        check: None unless the line only served to check the model.
    """

    id: str
    number: str
    suffix: str
    pattern_key: str
    wording: str
    check: Check | None = None


@dataclass(frozen=True, slots=True)
class AnswerFile:
    """All that one model has answered for a verb. It holds no sentence.

    Attributes:
        wordings: For each state of the entry that was shown, the `wording_key` of every pattern.
        answers: By the `Line.key` of their sentences.
    """

    model: str
    wordings: dict[str, list[str]] = field(default_factory=dict)
    answers: dict[str, StoredAnswer] = field(default_factory=dict)

    def __post_init__(self) -> None:
        if any(answer.wording not in self.wordings for answer in self.answers.values()):
            raise ValueError("an answer's wording is not listed")

    def data(self) -> bytes:
        """The file's content, with a row for each answer, so that git and the history show few changes."""
        head = {
            "format": FORMAT,
            "version": VERSION,
            "model": self.model,
            "wordings": self.wordings,
        }
        rows = [
            f"{json.dumps(key)}: {json.dumps(asdict(row))}" for key, row in self.answers.items()
        ]
        opening = json.dumps(head).removesuffix("}") + ', "answers": {\n'
        return (opening + ",\n".join(rows) + "\n}}\n").encode()


def answer_path(workspace: Workspace, verb: str, model: str) -> Path:
    """Where a model's answers go. A name such as `qwen3:8b` has signs that a file's cannot."""
    name = re.sub(r"\W+", "-", model.lower()).strip("-")
    if not name:
        raise CpaError(f"'{model}' cannot be the name of a model", "Use letters or digits.")
    return workspace.root / MODEL_LABELS / f"{file_stem(verb)}.{name}{_SUFFIX}"


def answer_paths(workspace: Workspace, verb: str) -> list[Path]:
    """The files of all the models that have answered for a verb."""
    paths = workspace.listing(MODEL_LABELS, verb)
    return [path for path in paths if path.suffix == _SUFFIX and path.is_file()]


def parse_answer_file(path: Path, data: bytes) -> AnswerFile:
    """The answers in the content of the file at `path`."""
    from pydantic import TypeAdapter  # slow to load, and most workspaces have no such file

    require_merged(path, data, is_table=False)
    try:
        document = json.loads(data)
        if document["format"] != FORMAT:
            raise ValueError(document["format"])
        if document["version"] > VERSION:
            raise CpaError("these answers were written by a newer cpa", "Upgrade cpa.", path)
        return TypeAdapter(AnswerFile).validate_python(document)
    except (ValueError, KeyError, TypeError):
        fix = "Restore it, or move it away and run `cpa ask` again."
        raise CpaError("this is not a file of answers, or it is damaged", fix, path) from None
