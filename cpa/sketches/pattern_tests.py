"""The tests of a search for a pattern: one that is written out, or one of the verb's entry."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from cpa.corpus.candidates import NeededWords
from cpa.corpus.labels import NOT_A_VERB, UNCLASSIFIED
from cpa.matching.fits import FitStatus, SlotFit
from cpa.matching.matcher import Matcher
from cpa.matching.reference import Reference
from cpa.matching.verdict import Match
from cpa.patterns.model import Entry, Function, Pattern, Slot
from cpa.semantics.lexicon import SemanticLexicon
from cpa.semantics.words.lists import word_list
from cpa.senses.encoder import Encoder
from cpa.syntax.clause import Clause, ReadingName

_WITH_LISTED_WORDS = (Function.OBJECT, Function.PARTICLE, Function.PREPOSITIONAL)
_ADJUNCTS = (Function.PREPOSITIONAL, Function.ADVERBIAL)
# The matcher says `u` only when it is fairly sure, and so misses most gaps. A search is read by a
# person, and can take any line that has this probability of lacking a pattern.
_LEAST_NO_PATTERN = 1 / 3


@dataclass(frozen=True, slots=True)
class WrittenPatternTest:
    """Whether clauses fit a pattern in every slot. `entry` holds that pattern alone.

    The matcher's label would not do. It names the best of an entry's patterns, and allows
    exploitations; so with one pattern, it names that for most lines.
    """

    entry: Entry
    lexicon: SemanticLexicon

    @property
    def needed(self) -> NeededWords:
        """The closed sets and the prepositions of the slots that must be filled."""
        (pattern,) = self.entry.patterns
        groups = [slot.words for slot in _closed_slots(pattern)]
        groups += [slot.prepositions for slot in pattern.slots if _needs_preposition(slot)]
        return tuple(groups)

    def __call__(self, clauses: Sequence[Clause]) -> list[bool]:
        """For each clause, whether it fits."""
        matcher = Matcher(self.entry, self.lexicon, encoder=None)
        matches = matcher.match_prepared(matcher.prepare(clauses))
        (pattern,) = self.entry.patterns
        return [
            (pattern.verb.starred or clause.is_predicate) and _fits_in_full(match)
            for clause, match in zip(clauses, matches, strict=True)
        ]


def _fits_in_full(match: Match) -> bool:
    if match.label == NOT_A_VERB or match.best is None:
        return False
    if match.best.reading is ReadingName.DATIVE:  # `gave her a key` has no `to`
        return False
    return all(map(_is_acceptable, match.best.slots))


def _is_acceptable(slot_fit: SlotFit) -> bool:
    status = slot_fit.fit.status
    slot = slot_fit.slot
    if status is FitStatus.EXTRA:
        return slot_fit.fit.part in _ADJUNCTS
    if status is FitStatus.WEAK:
        # `it` may be anything, and so shows no type or word. Only a subject is often left so vague.
        return slot is None or (slot.function is Function.SUBJECT and not _is_closed(slot))
    return status in (FitStatus.FITS, FitStatus.ABSENT)


@dataclass(frozen=True, slots=True)
class EntryLabelTest:
    """Whether clauses have a certain pattern of the entry, or may well have none.

    Attributes:
        label: The pattern's number, or `u`.
        entry: The verb's entry.
        lexicon: The semantic types of nouns.
        encoder: The matcher's encoder.
        reference: The sample of the verb's concordance among which a line finds its neighbours.
    """

    label: str
    entry: Entry
    lexicon: SemanticLexicon
    encoder: Encoder | None
    reference: Reference | None

    @property
    def needed(self) -> NeededWords:
        """The pattern's fixed words. Its other lexical sets may only list the usual members."""
        patterns = [pattern for pattern in self.entry.patterns if pattern.number == self.label]
        if len(patterns) != 1:
            return ()
        (pattern,) = patterns
        return tuple(
            slot.words
            for slot in _closed_slots(pattern)
            if "idiom" in pattern.flags
            or len(slot.words) == 1
            or slot.function is Function.PARTICLE
        )

    def __call__(self, clauses: Sequence[Clause]) -> list[bool]:
        """For each clause, whether it passes."""
        matcher = Matcher(self.entry, self.lexicon, self.encoder)
        matches = matcher.match_prepared(matcher.prepare(clauses), self.reference)
        if self.label == UNCLASSIFIED:
            return list(map(_may_be_uncovered, matches))
        return [match.label == self.label for match in matches]


def _may_be_uncovered(match: Match) -> bool:
    if match.label == NOT_A_VERB:
        return False
    if match.best is None or match.no_pattern >= _LEAST_NO_PATTERN:
        return True
    return any(map(_is_another_phrase, match.best.deviations))


def _is_another_phrase(deviation: SlotFit) -> bool:
    """Whether a line lacks a fixed word of its best pattern, or has a particle that this lacks."""
    fit = deviation.fit
    is_extra_particle = fit.status is FitStatus.EXTRA and fit.part is Function.PARTICLE
    return is_extra_particle or fit.status is FitStatus.FAILS


def _closed_slots(pattern: Pattern) -> Iterable[Slot]:
    """The slots that must be filled, and by one of the words that they list."""
    for slot in pattern.slots:
        if slot.function in _WITH_LISTED_WORDS and not slot.optional and _is_closed(slot):
            if word_list("reflexives").isdisjoint(slot.words):  # any reflexive stands for another
                yield slot


def _needs_preposition(slot: Slot) -> bool:
    if slot.optional or slot.function is not Function.PREPOSITIONAL:
        return False
    return all(option.prepositions and not option.open_prepositions for option in slot.options)


def _is_closed(slot: Slot) -> bool:
    return all(option.words and not (option.type or option.open) for option in slot.options)
