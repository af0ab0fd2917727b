"""A verb's labels, reconciled with its entry and its lines: what every command sees."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from weakref import WeakKeyDictionary

from cpa.corpus.lines import Line
from cpa.workspace.files.label_file import LABEL, LabelFile, LabelRow
from cpa.workspace.folder import MAIN
from cpa.workspace.keys import NumberedKey, parse_given_as
from cpa.workspace.labels.joining import Join, join, join_stream
from cpa.workspace.labels.meanings import FileMeanings, LabelMeaning, RecordedLabels
from cpa.workspace.snapshot import Concordance, Snapshot


@dataclass(frozen=True, slots=True)
class GivenLabel:
    """A label where it is written: in a row of a label file, or else in a line of a concordance."""

    annotator: str
    written: str
    meaning: LabelMeaning
    row: LabelRow | None = None
    line: Line | None = None
    concordance: Concordance | None = None

    @property
    def id(self) -> str:
        """The id of its row or line."""
        source = self.row or self.line
        return source.id if source else ""

    @property
    def recorded(self) -> NumberedKey | None:
        """The number and key that it was given as; None if it was typed by hand."""
        if self.row is None:
            return None
        return parse_given_as(self.row.given_as).unless_retyped(self.written)


class AnnotatorLabels:
    """One annotator's labels, notes and example marks, on the verb's lines.

    The main labels lie over those in the concordance file. A named annotator starts with none.
    """

    def __init__(
        self, snapshot: Snapshot, recorded: RecordedLabels, annotator: str, file: LabelFile
    ) -> None:
        self.annotator = annotator
        self.file = file
        self.meanings = FileMeanings(snapshot, recorded, annotator, file)
        self._verb = snapshot.verb
        self._concordance = snapshot.concordance
        self._concordances = snapshot.concordances
        self._remembered_keys = snapshot.memory.keys.get(annotator, {})
        self._remembered_labels = snapshot.memory.labels.get(annotator, {})
        self._joins: dict[str, Join] = {}

    def joined_to(self, lines: Iterable[Line]) -> Join:
        """The file's rows on any lines."""
        return join_stream(self.file.rows, lines, self._verb, self._sentence_keys)

    def join_of(self, concordance: Concordance) -> Join:
        """The file's rows on one of the snapshot's concordances."""
        if concordance.checksum not in self._joins:
            if self.file.rows:
                concordance.require_unique_ids()
            joined = join(self.file.rows, concordance, self._verb, self._sentence_keys)
            home = self._concordances[0]
            if concordance is not home:  # a row that has its line there has not changed
                at_home = self.join_of(home).line_ids
                changed = joined.changed.items()
                still_changed = {
                    key: rows for key, rows in changed if rows[0].position not in at_home
                }
                joined = replace(joined, changed=still_changed)
            self._joins[concordance.checksum] = joined
        return self._joins[concordance.checksum]

    @property
    def join(self) -> Join:
        """The file's rows on the lines that are being worked on."""
        return self.join_of(self._concordance) if self._concordance else Join({}, {}, [])

    @cached_property
    def _sentence_keys(self) -> dict[str, str]:
        """For the rows that have only an id, the key of the sentence that the id stands for."""
        keys = {}
        for row in self.file.rows:
            if row.sentence:
                continue
            is_as_remembered = self._remembered_labels.get(row.id, row.label) == row.label
            if row.id in self._remembered_keys and is_as_remembered:
                keys[row.id] = self._remembered_keys[row.id]
            elif self._concordances and (line := self._concordances[0].by_id.get(row.id)):
                keys[row.id] = line.key
        return keys

    def meaning_of_row(self, row: LabelRow) -> LabelMeaning:
        """What a row's label means today."""
        return self.meanings.meaning(row.label, row.given_as, row.sentence_key or row.id)

    def label_row(self, line: Line, joined: Join) -> LabelRow | None:
        """The row that gives a line its label, or takes it away."""
        for row in joined.rows.get(line.id, ()):
            if row.label:
                return row
        return None

    def has_label_from_concordance(self, line: Line, joined: Join) -> bool:
        """Whether the label that counts is the concordance file's.

        Not where a labelled sentence has changed: the file's label may be from before a renumbering.
        """
        if self.annotator != MAIN or not line.label or self.label_row(line, joined):
            return False
        return not any(row.label for row in joined.changed.get(line.id, ()))

    def meaning_of(self, line: Line, joined: Join) -> LabelMeaning:
        """What a line is labelled."""
        if row := self.label_row(line, joined):
            return self.meaning_of_row(row)
        if self.has_label_from_concordance(line, joined):
            return self.meanings.meaning(line.label, line_key=line.key, in_concordance=True)
        return _UNLABELLED

    def labelled(self, line: Line, joined: Join) -> Line:
        """The line with its label of today. `Line.row` is dropped if the label is not in that row."""
        label = self.meaning_of(line, joined).label
        return line if label == line.label else replace(line, label=label, row=None)

    @cached_property
    def lines(self) -> list[Line]:
        """The verb's lines, with their labels in today's numbers. A label in doubt is left out."""
        joined = self.join
        return [self.labelled(line, joined) for line in self._lines]

    @property
    def _lines(self) -> Sequence[Line]:
        return self._concordance.lines if self._concordance else ()

    def value(self, line: Line, column: str) -> str:
        """A line's label, note or example mark."""
        if column == LABEL:
            return self.meaning_of(line, self.join).label
        for row in self.join.rows.get(line.id, ()):
            if row.cell(column):
                return row.cell(column)
        return ""

    def values(self, column: str) -> dict[str, str]:
        """The labels, notes or example marks that there are, by line id."""
        values = {line.id: self.value(line, column) for line in self._lines}
        return {line_id: value for line_id, value in values.items() if value}

    def given_in_file(self) -> Iterator[GivenLabel]:
        """Every label in the file, whether or not it has a line."""
        for row in self.file.rows:
            if row.label:
                yield GivenLabel(self.annotator, row.label, self.meaning_of_row(row), row=row)

    def given_in_concordances(self) -> Iterator[GivenLabel]:
        """Every label of a concordance file that no row overrides."""
        if self.annotator != MAIN:
            return
        for concordance in self._concordances:
            for line in concordance.labelled:
                joined = self.join_of(concordance)
                if self.has_label_from_concordance(line, joined):
                    meaning = self.meaning_of(line, joined)
                    yield GivenLabel(MAIN, line.label, meaning, line=line, concordance=concordance)

    @cached_property
    def in_doubt(self) -> list[GivenLabel]:
        """The labels whose pattern cannot be known."""
        # Thousands of labels share a few meanings, so each is looked at only if one is doubtful.
        candidates: list[GivenLabel] = []
        if any(self.meanings.meaning(*cells).doubt for cells in self.file.given):
            candidates += self.given_in_file()
        written = {label for lines in self._concordances for label in lines.distinct_labels}
        if any(self.meanings.meaning(label, in_concordance=True).doubt for label in written):
            candidates += self.given_in_concordances()
        return [label for label in candidates if label.meaning.doubt]


_UNLABELLED = LabelMeaning("")


@dataclass(frozen=True, eq=False)
class Labels:
    """Every annotator's labels for one verb.

    Attributes:
        current: Those of the annotator whom the command is for.
    """

    by_annotator: dict[str, AnnotatorLabels]
    current: AnnotatorLabels
    recorded: RecordedLabels

    @property
    def lines(self) -> list[Line]:
        """The lines with the current annotator's labels."""
        return self.current.lines

    @cached_property
    def in_doubt(self) -> list[GivenLabel]:
        """The labels, of any annotator, whose pattern cannot be known."""
        return [label for labels in self.by_annotator.values() for label in labels.in_doubt]

    def given(self) -> Iterator[GivenLabel]:
        """Every label of every annotator."""
        for labels in self.by_annotator.values():
            yield from labels.given_in_file()
            yield from labels.given_in_concordances()


_reconciled: WeakKeyDictionary[Snapshot, Labels] = WeakKeyDictionary()


def reconcile(snapshot: Snapshot) -> Labels:
    """The labels of a snapshot in today's numbers. It reads no file, and depends on nothing else."""
    if snapshot not in _reconciled:
        recorded = RecordedLabels(snapshot.numbering, snapshot.label_files.values())
        by_annotator = {
            annotator: AnnotatorLabels(snapshot, recorded, annotator, file)
            for annotator, file in snapshot.label_files.items()
        }
        _reconciled[snapshot] = Labels(by_annotator, by_annotator[snapshot.annotator], recorded)
    return _reconciled[snapshot]
