"""The tailored features of Holub et al. (2012), section 4.5: those that an entry's patterns suggest.

The pattern `[Human] shout [{abuse | insult}] ({at} Human)` gives rise to the two features
`entry lexical set: object {abuse|insult}` and `entry preposition: at`.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import partial

from cpa.matching.evidence import Sign
from cpa.matching.fits import FitStatus
from cpa.matching.form.slots import ParticipleSide, SlotTest
from cpa.matching.form.verb_forms import FixedForm, FormTest
from cpa.matching.readings import PreparedReading, prepare_readings
from cpa.patterns.model import Entry, Function, Option, Pattern, Slot
from cpa.semantics.lexicon import SemanticLexicon
from cpa.senses.usages import Usage
from cpa.syntax.clause import Clause, ReadingName

# The matcher can give a doubtful reading a low score. A binary feature cannot, so it ignores these.
_UNLIKELY = (
    ReadingName.PHRASE_AS_PARTICLE,
    ReadingName.LONE_RECIPIENT,
    ReadingName.NO_SHARED_OBJECT,
    ReadingName.REDUCED_PASSIVE,
    ReadingName.ACTIVE_PARTICIPLE,
)

# Takes the readings of a clause, of which the first is the parser's.
FeatureTest = Callable[[list[PreparedReading]], bool]


@dataclass(frozen=True, slots=True)
class TailoredFeature:
    """A binary feature that comes from one or more of an entry's patterns.

    Attributes:
        name: The feature's name, such as `entry preposition: at`.
        kind: One of `lexical set`, `verb form`, `preposition`, `particle`, `clause` and
            `no object`.
        patterns: The numbers of the patterns that gave rise to it.
        holds: Tells from the readings of a clause whether the clause has the feature.
    """

    name: str
    kind: str
    patterns: tuple[str, ...]
    holds: FeatureTest


def tailored_features(entry: Entry, lexicon: SemanticLexicon) -> list[TailoredFeature]:
    """The features that an entry's patterns give rise to, each listed once."""
    features: dict[str, TailoredFeature] = {}
    for pattern in entry.patterns:
        for kind, wording, test in _cues_of_pattern(pattern, lexicon):
            name = f"entry {kind}: {wording}"
            if name not in features:
                features[name] = TailoredFeature(name=name, kind=kind, patterns=(), holds=test)
            feature = features[name]
            if pattern.number not in feature.patterns:
                features[name] = replace(feature, patterns=(*feature.patterns, pattern.number))
    return list(features.values())


def tailored_features_in(
    clause: Clause, features: list[TailoredFeature], lexicon: SemanticLexicon
) -> set[str]:
    """The names of those `features` that a clause has."""
    if not features:
        return set()
    likely = [
        reading
        for reading in prepare_readings(Usage(clause), lexicon)
        if reading.rereading not in _UNLIKELY
    ]
    return {feature.name for feature in features if feature.holds(likely)}


def _cues_of_pattern(
    pattern: Pattern, lexicon: SemanticLexicon
) -> Iterator[tuple[str, str, FeatureTest]]:
    """Each thing that a pattern asks of a clause, as a feature's kind, wording and test."""
    form_test = FormTest.of(pattern)
    if form_test.form or pattern.exact_phrase:
        yield "verb form", _form_wording(pattern), partial(_has_form, form_test)
    if "passive" in pattern.flags:
        yield "verb form", "passive", _is_passive
    if "no object" in pattern.flags:
        yield "no object", "none", _has_no_object

    # In a starred pattern such as `shouting *`, the slots are looked for after the verb.
    side_of_verb = ParticipleSide.AFTER if form_test.form is FixedForm.ING else None
    for slot in pattern.slots:
        for option in slot.options:
            for kind, wording, cue in _cues_of_option(option):
                slot_test = SlotTest(Slot((cue,)), lexicon, side_of_verb)
                yield kind, wording, partial(_fills_slot, slot_test)


def _form_wording(pattern: Pattern) -> str:
    verb = pattern.verb
    wording = pattern.exact_phrase or " ".join([*verb.auxiliaries, verb.written])
    return f"{wording} *" if verb.starred else wording


def _cues_of_option(option: Option) -> Iterator[tuple[str, str, Option]]:
    """Each cue in an option, as a feature's kind and wording, and an option with that cue alone."""
    for preposition in option.prepositions:
        cue = Option(Function.PREPOSITIONAL, prepositions=(preposition,))
        yield "preposition", preposition, cue

    position = "|".join(option.prepositions) or str(option.function)
    bare = replace(option, index="", role="", markers=())
    if option.function is Function.PARTICLE:
        for word in option.words:
            yield "particle", word, Option(Function.PARTICLE, words=(word,))
    elif option.clause:
        cue = replace(bare, type="", words=(), open=False)  # the wording names only the kind
        yield "clause", f"{position} {option.clause}".removeprefix("clause "), cue
    elif option.words:
        members = "|".join(option.words)
        if option.open:
            members += "|..."
        yield "lexical set", f"{position} {{{members}}}", replace(bare, type="")
    elif option.type == "Self":  # a closed set of pronouns, in effect
        yield "lexical set", f"{position} reflexive", bare


def _fills_slot(test: SlotTest, clause_readings: list[PreparedReading]) -> bool:
    for reading in clause_readings:
        if test.cue_words is not None and test.cue_words.isdisjoint(reading.cue_words):
            continue  # as most are, and the test is slow
        for fit in test.fits(reading):
            if fit.status is FitStatus.FITS:
                return True
    return False


def _has_form(test: FormTest, clause_readings: list[PreparedReading]) -> bool:
    return test.form_sign(clause_readings[0].clause) is Sign.FORM_KEPT


def _is_passive(clause_readings: list[PreparedReading]) -> bool:
    return clause_readings[0].clause.passive


def _has_no_object(clause_readings: list[PreparedReading]) -> bool:
    as_parsed = clause_readings[0]
    return not as_parsed.objects and not as_parsed.clause.passive
