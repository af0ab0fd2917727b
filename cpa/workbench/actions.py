"""What the page may ask for. Each action names what it changes, and the state that the user saw."""

from __future__ import annotations

from typing import Annotated, Any, Literal

from pydantic import AfterValidator, BaseModel

from cpa.patterns.model import PatternText
from cpa.support import limits
from cpa.support.errors import CpaError


def _tidied(text: str) -> str:
    if len(text) > limits.LINE_CHARACTERS:
        problem = f"the text is longer than {limits.LINE_CHARACTERS:,} characters"
        raise CpaError(problem, "Shorten it.")
    return " ".join(text.split())


Text = Annotated[str, AfterValidator(_tidied)]


class Refusal(Exception):
    """Nothing was changed. `retry` is the action that would overrule what stood in the way."""

    def __init__(self, message: str, retry: BaseModel | None = None, **facts: Any) -> None:
        super().__init__(message)
        self.answer = {"message": message, "retry": retry and retry.model_dump(), **facts}


class SeenLine(BaseModel):
    id: str
    key: str  # of its sentence
    previous: str


class Marking(BaseModel):
    """One label, note or example mark, for some lines."""

    lines: list[SeenLine]
    value: Text
    column: Literal["label", "note", "example"] = "label"
    meaning: str = ""  # of the pattern that the label named
    anyway: bool = False  # though the label is unusual


class Wording(BaseModel):
    number: str = ""
    text: Text
    implicature: Text = ""
    secondary: list[Text] = []
    notes: list[Text] = []

    @property
    def row(self) -> PatternText:
        secondary = tuple(filter(None, self.secondary))
        notes = tuple(filter(None, self.notes))
        return PatternText(self.number, self.text, self.implicature, secondary, notes=notes)


class Saving(BaseModel):
    pattern: Wording
    seen: Wording | None = None  # nothing, for a new pattern
    part: Wording | None = None  # the new pattern of a split
    moves: list[SeenLine] = []


class Renumbering(BaseModel):
    seen: Wording
    to: str
    joins: str = ""  # what the user has agreed to join it with, as a refusal named that


class Deleting(BaseModel):
    seen: Wording


class Reversing(BaseModel):
    step: int
    redo: bool = False


class Repairing(BaseModel):
    revision: str  # of the entry
    follow: bool


class Previewing(BaseModel):
    pattern: Wording
    exact: bool = False


class Splitting(BaseModel):
    number: str
    chosen: list[int] = []
