"""Which numbering a sheet to adjudicate in was written under, in case that changes while it is out."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from cpa.corpus.lines import Line
from cpa.support.errors import CpaError, choose, some
from cpa.workspace.changes.repairs import NEW, OLD
from cpa.workspace.keys import numbered_keys
from cpa.workspace.labels.reconciling import reconcile
from cpa.workspace.numbering import Numbering, number_of
from cpa.workspace.snapshot import Snapshot

NUMBERING = "numbering"  # the sheet's column; each cell of it lists the entry's numbers and keys


def numbering_cell(numbering: Numbering) -> str:
    """The entry's numbers and keys, for the sheet's column."""
    return " ".join(str(pattern.numbered_key) for pattern in numbering.patterns)


def in_todays_numbers(
    lines: Sequence[Line], snapshot: Snapshot, sheet: Path, numbers: str | None = None
) -> list[Line]:
    """A sheet's lines, with their labels in today's numbers.

    Args:
        numbers: Whether the adjudicator used the `OLD` numbers of the sheet, or the `NEW` ones.

    Raises:
        CpaError: If a label could use either numbering and `numbers` does not say which.
    """
    recorded = reconcile(snapshot).recorded
    cells = {line.extra.get(NUMBERING, "") for line in lines}
    then = [key for cell in sorted(cells) for key in numbered_keys(cell)]
    patterns = {key.number: recorded.pattern_of(key) for key in then}
    moved = {number: now for number, now in patterns.items() if not now or now.number != number}
    affected = [line for line in lines if number_of(line.label, patterns) in moved]
    if affected and numbers is None:
        raise CpaError(
            "the patterns have been renumbered since this sheet was written, so the label of id "
            f"{some(line.id for line in affected)} could use the old numbers or the new",
            "Give `cpa adopt` either `--numbers old`, for those of the sheet, or `--numbers new`. "
            f"For other commands, write today's numbers and delete the column `{NUMBERING}`.",
            sheet,
        )
    if numbers is None or choose("numbering", numbers, (OLD, NEW)) == NEW:
        return list(lines)
    relabelled = {}
    for line in affected:
        number = number_of(line.label, patterns)
        pattern = moved[number]
        if pattern is None:
            problem = f"the pattern that was {number}, which id {line.id} has, is gone"
            raise CpaError(problem, "Give that row another label.", sheet)
        relabelled[line.id] = replace(line, label=pattern.number + line.label.removeprefix(number))
    return [relabelled.get(line.id, line) for line in lines]
