"""The actions that the page may ask for, as the JSON bodies of its requests.

An action names what it changes, and also what the user saw there. If the files no longer agree with
what the user saw, the action is refused.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, BaseModel

from cpa.patterns.model import Function, PatternText
from cpa.support import limits
from cpa.support.errors import CpaError
from cpa.workspace.editorial.status import EntryStatus


class Refusal(Exception):
    """An action was not carried out, and the user can decide what to do about it.

    Args:
        message: What stood in the way.
        retry: The action that would overrule it, if there is one.
        details: Further fields of the answer to the page.
    """

    def __init__(self, message: str, retry: BaseModel | None = None, **details: Any) -> None:
        super().__init__(message)
        self.answer = {
            "message": message,
            "retry": retry.model_dump() if retry else None,
            **details,
        }


class Question(Refusal):
    """A change to the entry waits for the user to choose.

    Args:
        choices: By the text of its button, the action that each choice sends.
        table: Rows of text that show what would happen. The first is the header.
    """

    def __init__(
        self, message: str, choices: Mapping[str, BaseModel], table: Sequence[Sequence[str]] = ()
    ) -> None:
        actions = {text: action.model_dump() for text, action in choices.items()}
        super().__init__(message, choices=actions, table=table)


def _on_one_line(text: str) -> str:
    """The text with single spaces for all its white space, if it is not too long for a cell."""
    if len(text) > limits.LINE_CHARACTERS:
        problem = f"the text is longer than {limits.LINE_CHARACTERS:,} characters"
        raise CpaError(problem, "Shorten it.")
    return " ".join(text.split())


CellText = Annotated[str, AfterValidator(_on_one_line)]


class SeenLine(BaseModel):
    """A line as the user saw it.

    Attributes:
        key: The `Line.key` of its sentence.
        previous: The label, note or example mark that it had.
    """

    id: str
    key: str
    previous: str


class Wording(BaseModel):
    """A pattern as the page's editor holds it. A new pattern need have no number."""

    number: str = ""
    text: CellText
    implicature: CellText = ""
    secondary: list[CellText] = []
    notes: list[CellText] = []

    @classmethod
    def of(cls, row: PatternText) -> Wording:
        """A row of the entry. The text of an old `secondary` column is shown among the notes."""
        return cls(
            number=row.number,
            text=row.text,
            implicature=row.implicature,
            secondary=list(row.secondary),
            notes=[*row.unmarked, *row.notes],
        )

    def as_row(self) -> PatternText:
        """The pattern as a row of an entry, without its empty implicatures and notes."""
        return PatternText(
            number=self.number,
            text=self.text,
            implicature=self.implicature,
            secondary=tuple(text for text in self.secondary if text),
            notes=tuple(text for text in self.notes if text),
        )


class MarkAction(BaseModel):
    """Give some lines one label, note or example mark.

    Attributes:
        fingerprint: The `wording.fingerprint` of the pattern that the user saw under this label.
        allow_unusual: Whether to store a label that looks like a slip.
        decided_in: Where a label was decided, if that is to be recorded with it.
    """

    lines: list[SeenLine]
    value: CellText
    column: Literal["label", "note", "example"] = "label"
    fingerprint: str = ""
    allow_unusual: bool = False
    decided_in: Literal["", "review", "adjudication"] = ""


class SaveAction(BaseModel):
    """Add, reword, renumber or split a pattern.

    Attributes:
        seen: The pattern as the entry had it; None for a new pattern.
        split_off: The new pattern of a split.
        moves: The lines whose labels go to the pattern, or to `split_off`.
        if_taken: What to do if the pattern's new number is in use.
        agreed_to: What the user was asked about. A `Question` fills this in, so that their answer
            holds for that alone.
    """

    pattern: Wording
    seen: Wording | None = None
    split_off: Wording | None = None
    moves: list[SeenLine] = []
    if_taken: Literal["move", "swap", "merge"] = "merge"
    agreed_to: str = ""


class OrderAction(BaseModel):
    """Renumber the patterns in order of frequency. `agreed_to` is as in `SaveAction`."""

    agreed_to: str = ""


class DeleteAction(BaseModel):
    """Delete a pattern."""

    seen: Wording


class PreviewAction(BaseModel):
    """Show what a pattern would match: among all the lines if `exact`, and else in a sample."""

    pattern: Wording
    exact: bool = False


class SplitGroupsAction(BaseModel):
    """Group a pattern's lines for a split. `selected` has the positions of the selected lines."""

    number: str
    selected: list[int] = []


class InsertAction(BaseModel):
    """Put a `word` or a `type` from one relation of the sketch into a pattern's text, unsaved."""

    text: str
    function: Function
    relation: str
    word: str = ""
    type: str = ""


class ArticleAction(BaseModel):
    """Show the entry as it will be published, with other examples for one pattern if it is named."""

    alternatives_for: str = ""


class ReplaceExampleAction(BaseModel):
    """Publish one line in place of another."""

    old: SeenLine
    new: SeenLine


class StatusAction(BaseModel):
    """Set the entry's status."""

    status: EntryStatus


class BarredWordsAction(BaseModel):
    """Replace the list of barred words, which the user has `seen`, with `text`."""

    text: str
    seen: str


class DismissAction(BaseModel):
    """Dismiss a gap or a `subsumed` warning, or `bring_back` one that is dismissed.

    Attributes:
        patterns: By number, the fingerprints of the gap's nearest pattern, if it has one, or of the
            warning's two patterns.
        lines: The gap's lines; none for a warning.
    """

    patterns: dict[str, str]
    lines: list[SeenLine] = []
    bring_back: bool = False


class ReverseAction(BaseModel):
    """Undo or redo a step of the history."""

    step: int
    redo: bool = False


class RepairAction(BaseModel):
    """Settle the labels that are in doubt: they `follow` their patterns, or keep their numbers.

    Attributes:
        revision: Of the entry and its doubts, as the user saw them.
    """

    revision: str
    follow: bool


class RestoreAction(BaseModel):
    """Bring back what the label files have lost, or `dismiss` the loss.

    Attributes:
        revision: Of the losses that the user was told of.
    """

    revision: str
    dismiss: bool = False
