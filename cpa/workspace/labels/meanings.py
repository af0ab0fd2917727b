"""Which pattern a label means today.

A label that still has the number that it was given as follows that pattern's key. Any other label
was typed by a person, and means the pattern that has its number today. Such a label is in doubt if
its number once belonged to another pattern, and the files do not show whether it was typed before
or after that.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from enum import Enum, auto
from functools import cached_property

from cpa.corpus.labels import names_pattern
from cpa.patterns.model import PatternText
from cpa.workspace.files.label_file import CLEARED, LabelFile
from cpa.workspace.folder import MAIN
from cpa.workspace.keys import NumberedKey, parse_given_as, share_half, wording_key
from cpa.workspace.numbering import KeyedPattern, Numbering, number_of
from cpa.workspace.snapshot import Snapshot


class Cause(Enum):
    """Why a label is in doubt."""

    PATTERN_CHANGED = auto()  # its pattern is gone or wholly reworded, and another has its number
    ROUNDED = auto()  # it was 1.10 and is 1.1, and both are patterns
    SHARED_NUMBER = auto()  # its pattern now has the same number as another
    NOT_RECORDED = auto()  # its file records no pattern, and its number was once another's
    TYPED_SINCE = auto()  # the same, but it was typed after `cpa` recorded the rest of the file


@dataclass(frozen=True, slots=True)
class Doubt:
    """A label that could mean either of two patterns.

    Attributes:
        number: The label's number as it is written.
        moved_to: The pattern that the label means if that is an old number; None if it is gone.
        key: The key that the label was given with, if it has one.
    """

    cause: Cause
    number: str
    moved_to: KeyedPattern | None
    key: str = ""


@dataclass(frozen=True, slots=True)
class LabelMeaning:
    """What a label means today.

    Attributes:
        label: In today's numbers. It is empty if the label is in doubt.
        pattern: None for `u`, `x` and a number that the entry lacks.
        merged_key: The key that it was given with, if that pattern has been merged into this one.
    """

    label: str
    pattern: KeyedPattern | None = None
    doubt: Doubt | None = None
    merged_key: str = ""

    @property
    def numbered_key(self) -> NumberedKey | None:
        """What the label's `given_as` cell should hold."""
        if self.pattern is None:
            return None
        return NumberedKey(self.pattern.number, self.merged_key or self.pattern.key)

    @property
    def suffix(self) -> str:
        """What follows the pattern's number, such as `.f`."""
        return self.label.removeprefix(self.pattern.number) if self.pattern else ""


class RecordedLabels:
    """Finds the pattern of a label that has a `given_as` cell."""

    def __init__(self, numbering: Numbering, files: Iterable[LabelFile]) -> None:
        self.numbering = numbering
        self._all_keys = {present for file in files for present in recorded_keys(file)}

    def pattern_of(self, given: NumberedKey) -> KeyedPattern | None:
        """The pattern with that key; or the one with that number, if it is just reworded."""
        if pattern := self.numbering.with_key(given.key):
            return pattern
        present = self.numbering.with_number(given.number)
        if present and _is_like(present, given.key) and not self._has_had_another_number(present):
            return present
        return None

    def reworded_and_moved(self, given: NumberedKey) -> KeyedPattern | None:
        """The one pattern that could be this one, reworded and under another number."""
        alike = [pattern for pattern in self.numbering.patterns if _is_like(pattern, given.key)]
        return alike[0] if len(alike) == 1 and alike[0].number != given.number else None

    def _has_had_another_number(self, pattern: KeyedPattern) -> bool:
        numbers = {
            old.number for old in (*pattern.earlier, *self._all_keys) if old.key == pattern.key
        }
        return pattern.is_renumbered_by_hand or bool(numbers - {pattern.number})

    @cached_property
    def moved_by_hand(self) -> dict[str, KeyedPattern]:
        """The patterns that were renumbered in an editor, by the number that they had.

        The entry shows that where it has keys. Where it has none, only the labels do.
        """
        moved = {}
        for given in sorted(self._all_keys):
            pattern = self.pattern_of(given) or self.reworded_and_moved(given)
            if pattern and pattern.recorded_number is None and pattern.number != given.number:
                moved[given.number] = pattern
        for pattern in self.numbering.patterns:
            if pattern.recorded_number and pattern.is_renumbered_by_hand:
                moved[pattern.recorded_number] = pattern
        return moved


def _is_like(pattern: KeyedPattern, key: str) -> bool:
    return share_half(pattern.key, key) or share_half(wording_key(pattern.row), key)


def recorded_keys(file: LabelFile) -> set[NumberedKey]:
    """The patterns that a file's labels were given as."""
    cells = {given_as for _, given_as in file.given}
    recorded = (parse_given_as(cell).given for cell in cells)
    return {given for given in recorded if given and given.key}


class FileMeanings:
    """The meanings of the labels in one annotator's file, and of the concordance's where it gives none."""

    def __init__(
        self, snapshot: Snapshot, recorded: RecordedLabels, annotator: str, file: LabelFile
    ) -> None:
        self._numbering = snapshot.numbering
        self._recorded = recorded
        self._file = file
        # An entry named with --entry may be any draft. What does not fit it goes by its number.
        self._may_doubt = not snapshot.has_outside_entry
        self._earlier_numbers, self._earlier_labels = _earlier_state(snapshot, annotator, recorded)
        self._known: dict[tuple[str, str, bool, str | None], LabelMeaning] = {}

    def meaning(
        self, label: str, given_as: str = "", line_key: str = "", in_concordance: bool = False
    ) -> LabelMeaning:
        """What a label means. `given_as` is its cell, and `line_key` its sentence's `Line.key`."""
        earlier_label = self._earlier_labels.get(line_key)
        arguments = (label, given_as, in_concordance, earlier_label)
        if arguments not in self._known:
            self._known[arguments] = self._meaning(*arguments)
        return self._known[arguments]

    def _meaning(
        self, label: str, given_as: str, in_concordance: bool, earlier_label: str | None
    ) -> LabelMeaning:
        if label == CLEARED:
            return LabelMeaning("")
        if not names_pattern(label):
            return LabelMeaning(label)
        recorded = parse_given_as(given_as)
        given = recorded.unless_retyped(label)
        if given and label != given.number and label in self._numbering.numbers:
            given = None  # 1.2 is a pattern, and so no exploitation of 1
        if given and given.key:
            meaning = self._recorded_meaning(label, given)
        elif recorded.given and recorded.given.key and _rounded(recorded.given.number) == label:
            meaning = self._rounded_meaning(label, recorded.given)
        else:
            number = number_of(label, self._numbering.numbers)
            doubt = self._doubt_about_number(number, in_concordance, had_no_pattern=bool(given))
            doubt = doubt or self._doubt_from_earlier_state(label, number, earlier_label)
            meaning = LabelMeaning("", doubt=doubt) if doubt else self.as_typed(label)
        return self.as_typed(label) if meaning.doubt and not self._may_doubt else meaning

    def as_typed(self, label: str) -> LabelMeaning:
        """The label read in today's numbers."""
        return LabelMeaning(
            label, self._numbering.with_number(number_of(label, self._numbering.numbers))
        )

    def _recorded_meaning(self, label: str, given: NumberedKey) -> LabelMeaning:
        pattern = self._recorded.pattern_of(given)
        if pattern is None:
            moved_to = self._recorded.reworded_and_moved(given)
            if (
                number_of(label, self._numbering.numbers) not in self._numbering.numbers
                and not moved_to
            ):
                return LabelMeaning(label)
            return LabelMeaning(
                "", doubt=Doubt(Cause.PATTERN_CHANGED, given.number, moved_to, given.key)
            )
        if pattern.number != given.number and self._numbering.numbers[pattern.number] > 1:
            return LabelMeaning(
                "", doubt=Doubt(Cause.SHARED_NUMBER, given.number, pattern, given.key)
            )
        is_merged = any(old.key == given.key for old in pattern.earlier)
        label = pattern.number + label.removeprefix(given.number)
        return LabelMeaning(label, pattern, merged_key=given.key if is_merged else "")

    def _rounded_meaning(self, label: str, given: NumberedKey) -> LabelMeaning:
        """A spreadsheet saves 1.10 as 1.1; but a person may have typed that, if it is a pattern."""
        meaning = self._recorded_meaning(given.number, given)
        if label in self._numbering.numbers and meaning.label != label and not meaning.doubt:
            return LabelMeaning("", doubt=Doubt(Cause.ROUNDED, label, meaning.pattern, given.key))
        return meaning

    @cached_property
    def _patterns_in_file(self) -> dict[str, list[KeyedPattern | None]]:
        """For each number that the file records, its patterns today; None for one that is gone."""
        patterns = defaultdict(list)
        for given in sorted(recorded_keys(self._file)):
            pattern = self._recorded.pattern_of(given) or self._recorded.reworded_and_moved(given)
            patterns[given.number].append(pattern)
        return dict(patterns)

    def _doubt_about_number(
        self, number: str, in_concordance: bool, had_no_pattern: bool
    ) -> Doubt | None:
        """Whether a typed number may stand for another pattern than the one that has it today.

        Three things can show that: the other labels of this file, a renumbering by hand, and the
        earlier numbers that the entry records.
        """
        present = self._numbering.with_number(number)
        if had_no_pattern and not present:
            return None
        is_typed_since = bool(self._patterns_in_file) and not in_concordance
        cause = Cause.TYPED_SINCE if is_typed_since else Cause.NOT_RECORDED
        in_file = self._patterns_in_file.get(number, [])
        for pattern in in_file:
            if pattern is not present and (pattern or present):
                return Doubt(cause, number, pattern)

        moved_by_hand = self._recorded.moved_by_hand
        if number in moved_by_hand:
            return Doubt(cause, number, moved_by_hand[number])
        if present and (present in moved_by_hand.values() or (had_no_pattern and present.earlier)):
            return Doubt(cause, number, None)

        former = self._numbering.formerly(number)
        if not former:
            return None
        # A concordance is never rewritten, so nothing shows which numbering its labels use.
        if present and not in_concordance and self._is_in_todays_numbers([present, *former]):
            return None
        return Doubt(cause, number, former[0] if len(former) == 1 else None)

    def _is_in_todays_numbers(self, patterns: list[KeyedPattern]) -> bool:
        """Whether the file records some of these patterns, and all under today's numbers."""
        numbers_agree = [
            number == pattern.number
            for number, recorded in self._patterns_in_file.items()
            for pattern in recorded
            if pattern and pattern in patterns
        ]
        return bool(numbers_agree) and all(numbers_agree)

    def _doubt_from_earlier_state(
        self, label: str, number: str, earlier_label: str | None
    ) -> Doubt | None:
        """Whether the number was another pattern's when a model or release 0.2.0 last saw it."""
        if number not in self._earlier_numbers:
            return None
        if earlier_label and earlier_label != label:
            earlier_pattern = self._earlier_numbers.get(
                number_of(earlier_label, self._earlier_numbers)
            )
            if earlier_pattern and earlier_pattern.number == number:
                return None  # the label has moved with its pattern already
        cause = Cause.NOT_RECORDED if earlier_label == label else Cause.TYPED_SINCE
        return Doubt(cause, number, self._earlier_numbers[number])


def _rounded(number: str) -> str:
    """A number as a spreadsheet saves it."""
    return number.rstrip("0") if "." in number else number


def _earlier_state(
    snapshot: Snapshot, annotator: str, recorded: RecordedLabels
) -> tuple[dict[str, KeyedPattern | None], Mapping[str, str]]:
    """The numbers that have gone to other patterns in an entry with no keys, and the labels before that.

    Labels that `cpa` has never written leave no record of their patterns. But the memory of release
    0.2.0 holds one, and so does a trained model. Each number comes with the pattern that had it.
    """
    memory, trained_on = snapshot.memory, snapshot.trained_on
    if memory.wording:
        rows = [
            PatternText(number, text, meaning) for number, (text, meaning) in memory.wording.items()
        ]
        labels = memory.labels.get(annotator, {})
    elif trained_on and annotator == MAIN:
        rows = list(trained_on.rows)
        labels = trained_on.labels
    else:
        return {}, {}
    numbering = snapshot.numbering
    changed: dict[str, KeyedPattern | None] = {}
    for earlier in Numbering.of(rows).patterns:
        present = numbering.with_number(earlier.number)
        pattern = recorded.pattern_of(earlier.numbered_key)
        involved = [today for today in (pattern, present) if today]
        if pattern is not present and not all(today.recorded_number for today in involved):
            changed[earlier.number] = pattern or recorded.reworded_and_moved(earlier.numbered_key)
    if not memory.wording and not any(changed.values()):
        return {}, {}  # a model is often older than a thorough rewording
    return changed, labels if changed else {}
