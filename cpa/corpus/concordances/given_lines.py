"""Lines and sentences that a program gives as a list, in place of a file."""

from __future__ import annotations

import reprlib
from collections.abc import Iterable, Iterator
from dataclasses import fields, replace
from os import PathLike

from cpa.corpus.labels import clean_label
from cpa.corpus.lines import Line, line_table
from cpa.io.memory import InMemory, TableData
from cpa.support import limits
from cpa.support.arguments import WrongCall
from cpa.support.errors import CpaError

# Concordance lines, as any public function takes them.
LineSource = PathLike[str] | str | Iterable[Line] | Iterable[str] | TableData


def holds_lines(given: InMemory) -> bool:
    """Whether the data are `Line` objects, whose targets need no finding."""
    return bool(given.objects) and all(isinstance(item, Line) for item in given.objects)


def checked_lines(given: InMemory) -> Iterator[Line]:
    """The `Line` objects, each with its label tidied and with its place in the list as its row."""
    for row, line in enumerate(given.objects, 1):
        assert isinstance(line, Line)
        try:
            _require_target(line)
            label = clean_label(str(line.label or ""))
        except CpaError as error:
            raise error.at(given.path, row) from None
        yield replace(line, label=label, id=str(line.id), row=row)


def as_table(given: InMemory) -> InMemory:
    """The data as a table: our own for lines, and one column for sentences."""
    if given.rows:
        header = list(given.rows[0])
        if header == [""]:  # as in `pandas.DataFrame(sentences)`
            header = ["sentence"]
        # `pandas.DataFrame(lines)` has a column for each field. Its `context` is not the sentence.
        if {field.name for field in fields(Line)} <= set(header):
            header[header.index("context")] = "beyond the sentence"
        return InMemory(rows=[header, *given.rows[1:]])
    if holds_lines(given):
        return InMemory.of_table(*line_table((line, ()) for line in checked_lines(given)))
    for item in given.objects:
        if not isinstance(item, str | Line):
            problem = f"{reprlib.repr(item)} is no concordance line"
            fix = "Give a DataFrame of pandas, or a list of cpa.Line, of sentences or of dictionaries."
            raise WrongCall(problem, fix)
    if any(isinstance(item, Line) for item in given.objects):
        raise WrongCall("the list has both lines and strings", "Give only one kind.")
    return InMemory.of_table(["sentence"], ([sentence] for sentence in given.objects))


def _require_target(line: Line) -> None:
    if len(line.text) > limits.LINE_CHARACTERS:
        problem = f"the line is longer than {limits.LINE_CHARACTERS:,} characters"
        raise CpaError(problem, "Shorten its contexts.")
    if not 0 <= line.start < line.end <= len(line.text):
        problem = f"the target, from {line.start} to {line.end}, is not in the text"
        raise CpaError(problem, "Make the line with cpa.make_line(left, node, right).")
