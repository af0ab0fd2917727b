"""The gaps and `subsumed` warnings that a lexicographer has read, and wants reported no more.

A dismissal knows its patterns by their wording and its lines by their sentences. So it outlasts new
numbers and ids, and lapses when a pattern is reworded or a gap gains a line. A gap's draft plays no
part, since the same lines may be drafted in other words.
"""

from __future__ import annotations

from collections.abc import Collection, Iterable, Sequence
from typing import TYPE_CHECKING, NamedTuple

from cpa.checks.entries import Subsumption, subsumptions
from cpa.patterns.model import Entry, Problem
from cpa.workspace.editorial.tables import SmallTable
from cpa.workspace.files.transaction import Rewrite
from cpa.workspace.folder import DISMISSED
from cpa.workspace.keys import wording_key
from cpa.workspace.snapshot import Snapshot

if TYPE_CHECKING:
    from cpa.drafting.gaps import Gap

_COLUMNS = ("finding", "text", "patterns", "line")
_GAP, _SUBSUMED = "gap", "subsumed"
_KEY = "key:"


class Dismissal(NamedTuple):
    """A row of the table: one warning, or one line of a gap.

    Attributes:
        text: The sentence or the two patterns. It is there only for people to read.
        patterns: The `wording_key` of a gap's nearest pattern, or those of a warning's two.
        line: The line's key, after a word that keeps a spreadsheet from taking it for a number.
    """

    finding: str
    text: str
    patterns: str
    line: str

    @property
    def subject(self) -> tuple[str, str, str]:
        """What it dismisses."""
        return self.finding.lower(), self.patterns, self.line


def of_gap(snapshot: Snapshot, line_ids: Iterable[str], nearest: str) -> list[Dismissal]:
    """The rows for the gap that has these lines, and whose nearest pattern has that number."""
    pattern = snapshot.numbering.with_number(nearest)
    patterns = wording_key(pattern.row) if pattern else ""  # a verb may have no entry yet
    by_id = snapshot.required_concordance().by_id
    return [
        Dismissal(finding=_GAP, text=line.marked(), patterns=patterns, line=_KEY + line.key)
        for line in (by_id[line_id] for line_id in line_ids)
    ]


def of_warning(subsumption: Subsumption) -> Dismissal:
    """The row for a `subsumed` warning."""
    narrow, wide = subsumption.narrow, subsumption.wide
    # Which of two equivalent patterns is named depends on their order, which must not matter.
    keys = sorted([wording_key(narrow), wording_key(wide)])
    text = f"{narrow.text} within {wide.text}"
    return Dismissal(finding=_SUBSUMED, text=text, patterns=" ".join(keys), line="")


class Dismissals:
    """A verb's table in `dismissed/`, as it is now.

    Raises:
        CpaError: If the file cannot be read.
    """

    def __init__(self, snapshot: Snapshot) -> None:
        self._snapshot = snapshot
        path = snapshot.workspace.table_file(DISMISSED, snapshot.verb)
        self._table = SmallTable.read(path, _COLUMNS, required=["finding", "patterns", "line"])
        self.rows = [Dismissal(**record) for record in self._table.records]
        self._subjects = {row.subject for row in self.rows}

    def has_warning(self, subsumption: Subsumption) -> bool:
        """Whether a warning is dismissed."""
        return of_warning(subsumption).subject in self._subjects

    def warnings_in(self, entry: Entry) -> list[Problem]:
        """The dismissed warnings of the verb's entry, or of an edited form of it."""
        found = subsumptions(entry, self._snapshot.lexicon.ontology) if self.rows else ()
        return [each.warning for each in found if self.has_warning(each)]

    def open_gaps(self, gaps: Sequence[Gap]) -> list[Gap]:
        """The gaps that have some line which has not been dismissed."""
        if not self.rows:  # as is usual, and comparing a large gap's lines is slow
            return list(gaps)
        return [gap for gap in gaps if not self._has_gap(gap)]

    def _has_gap(self, gap: Gap) -> bool:
        rows = of_gap(self._snapshot, gap.ids, gap.pattern)
        return all(row.subject in self._subjects for row in rows)

    def gap_lines(self) -> dict[str, list[str]]:
        """The ids of the dismissed lines, by the number of their nearest pattern, or `""` for none."""
        keys = self._snapshot.required_concordance().keys
        numbers = {wording_key(each.row): each.number for each in self._snapshot.numbering.patterns}
        by_number: dict[str, set[str]] = {}
        for finding, patterns, line in self._subjects:
            if finding == _GAP and (patterns in numbers or not patterns):
                by_number.setdefault(numbers.get(patterns, ""), set()).add(line.removeprefix(_KEY))
        return {
            number: [line_id for line_id, key in keys.items() if key in dismissed]
            for number, dismissed in by_number.items()
        }

    def adding(self, rows: Iterable[Dismissal]) -> Rewrite:
        """The file with those of these rows that it lacks."""
        added = {row.subject: row._asdict() for row in rows if row.subject not in self._subjects}
        return self._table.rewrite({}, list(added.values()))

    def removing(self, rows: Collection[Dismissal]) -> Rewrite:
        """The file without these rows."""
        subjects = {row.subject for row in rows}
        indexes = [index for index, row in enumerate(self.rows) if row.subject in subjects]
        return self._table.rewrite(dict.fromkeys(indexes), [])
