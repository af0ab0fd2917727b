"""Reading and checking the table of weights, `lexicons/fitted/weights.tsv`.

A row names a question and a piece of evidence by their enum members. It has a
weight for each `WeightColumn`, or an empty cell where that column's matcher has no use for one.
"""

from __future__ import annotations

import math
from enum import Enum, StrEnum
from functools import cache
from pathlib import Path
from typing import NamedTuple

from cpa.matching.evidence import Polarity, polarity_of
from cpa.matching.weights import Question, QuestionWeights, Weights, evidence_for
from cpa.support.errors import CpaError, nearest, some
from cpa.support.resources import resource


class WeightColumn(StrEnum):
    """The two sets of weights, by their headings."""

    WITH_MEANING = "with meaning"  # for a matcher that has a sense space
    FORM_ONLY = "form only"


HEADER = ("question", "evidence", *WeightColumn)
_REFIT = "write the table again with lexicons/fitting/fit_weights.py"


class _WeightRow(NamedTuple):
    question: Question
    evidence: Enum
    weights: dict[WeightColumn, float]  # without the columns whose cells are empty


@cache
def shipped_weights(column: WeightColumn) -> Weights:
    """The weights of the shipped table, or of the user's copy of it under `$CPA_DATA`."""
    return read_weights(resource("lexicons", "fitted/weights.tsv"), column)


def read_weights(path: Path, column: WeightColumn) -> Weights:
    """One column of a table of weights.

    Raises:
        CpaError: The table is malformed, or has a name that is unknown, repeated or missing.
    """
    rows: dict[tuple[Question, Enum], _WeightRow] = {}
    for line_number, cells in _lines_after_header(path):
        try:
            row = _parse_row(cells)
        except CpaError as error:
            raise error.at(path, line_number) from None
        if (row.question, row.evidence) in rows:
            problem = f"{row.question.name} has a second row for {row.evidence.name}"
            raise CpaError(problem, "Delete one of the two.", path, line_number)
        rows[row.question, row.evidence] = row

    for question in Question:
        missing = [each.name for each in evidence_for(question) if (question, each) not in rows]
        if missing:
            problem = f"{question.name} has no row for {some(missing)}"
            raise CpaError(problem, f"Add what is missing, or {_REFIT}.", path)

    weights = {question: QuestionWeights() for question in Question}
    for row in rows.values():
        if column in row.weights:
            weights[row.question][row.evidence] = row.weights[column]
    return weights


def _lines_after_header(path: Path) -> list[tuple[int, list[str]]]:
    """The number and the cells of each line that is no comment, once the header is found right."""
    # Bytes that are no UTF-8 spoil a name or a number, and are reported as that.
    text = path.read_text(encoding="utf-8-sig", errors="replace")
    lines = []
    for line_number, line in enumerate(text.splitlines(), 1):
        if line.strip() and not line.startswith("#"):
            lines.append((line_number, [cell.strip() for cell in line.rstrip().split("\t")]))
    if not lines or tuple(lines[0][1]) != HEADER:
        fix = f"Begin it with these headings, with tabs between them: {', '.join(HEADER)}."
        raise CpaError("the table of weights lacks its header", fix, path)
    return lines[1:]


def _parse_row(cells: list[str]) -> _WeightRow:
    if not len(HEADER) - len(WeightColumn) < len(cells) <= len(HEADER):
        raise CpaError(
            "this is no row of weights",
            "Give a question, the evidence and one or two weights, with tabs between them.",
        )
    question_name, evidence_name, *weight_cells = cells
    if question_name not in Question.__members__:
        fix = f"Choose from {', '.join(Question.__members__)}; or {_REFIT}."
        raise CpaError(f"unknown question '{question_name}'", fix)
    question = Question[question_name]
    evidence = _parse_evidence(question, evidence_name)

    weights = {}
    for column, cell in zip(WeightColumn, weight_cells, strict=False):
        if cell:
            weights[column] = _parse_weight(cell, evidence)
    return _WeightRow(question, evidence, weights)


def _parse_evidence(question: Question, name: str) -> Enum:
    by_name = _evidence_by_name(question)
    if name in by_name:
        return by_name[name]
    likely = nearest(name, by_name)
    fix = f"Did you mean {likely}?" if likely else f"Delete the row, or {_REFIT}."
    raise CpaError(f"{question.name} has no evidence called '{name}'", fix)


@cache
def _evidence_by_name(question: Question) -> dict[str, Enum]:
    return {evidence.name: evidence for evidence in evidence_for(question)}


def _parse_weight(cell: str, evidence: Enum) -> float:
    try:
        weight = float(cell)
    except ValueError:
        weight = math.nan
    if not math.isfinite(weight):
        raise CpaError(f"the weight '{cell}' is not a number", "Write it like -1.25.")
    polarity = polarity_of(evidence)
    if weight * polarity < 0:
        side = "negative" if polarity is Polarity.FOR else "positive"
        fix = "A pattern that fits better would then score less. Change its sign."
        raise CpaError(f"the weight of {evidence.name} may not be {side}", fix)
    return weight
