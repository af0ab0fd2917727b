"""Section 4.5 of Holub et al. (2012): features that an entry's own patterns suggest."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import partial

from cpa.matching.evidence import Sign, Status
from cpa.matching.readings import Reading, readings
from cpa.matching.slots import SlotTest
from cpa.matching.verb_forms import FormTest
from cpa.patterns.model import Entry, Function, Option, Pattern, Slot
from cpa.semantics.lexicon import SemanticLexicon
from cpa.senses.usages import Usage
from cpa.syntax.clause import Clause, Rereading

KINDS = ("lexical set", "verb form", "preposition", "particle", "clause", "no object")
_UNLIKELY = (Rereading.PHRASE_AS_PARTICLE, Rereading.REDUCED_PASSIVE, Rereading.ACTIVE_PARTICIPLE)
Test = Callable[[list[Reading]], bool]


@dataclass(frozen=True, slots=True)
class TailoredFeature:
    name: str
    kind: str
    patterns: tuple[str, ...]  # the numbers of the patterns that gave rise to it
    holds: Test


def tailored_features(entry: Entry, lexicon: SemanticLexicon) -> list[TailoredFeature]:
    found: dict[str, TailoredFeature] = {}
    for pattern in entry.patterns:
        for kind, description, test in _from_pattern(pattern, lexicon):
            name = f"entry {kind}: {description}"
            known = found.get(name, TailoredFeature(name, kind, (), test))
            found[name] = replace(
                known, patterns=tuple(dict.fromkeys((*known.patterns, pattern.number)))
            )
    return list(found.values())


def present(features: list[TailoredFeature], clause: Clause, lexicon: SemanticLexicon) -> set[str]:
    views = (
        [v for v in readings(Usage(clause), lexicon) if v.name not in _UNLIKELY] if features else []
    )
    return {feature.name for feature in features if feature.holds(views)}


def _from_pattern(pattern: Pattern, lexicon: SemanticLexicon) -> Iterator[tuple[str, str, Test]]:
    form = FormTest.of(pattern)
    if form.form or pattern.exact_phrase:
        written = pattern.exact_phrase or " ".join(
            [*pattern.verb.auxiliaries, pattern.verb.written]
        )
        yield "verb form", written + " *" * pattern.verb.starred, partial(_has_form, form)
    if "passive" in pattern.flags:
        yield "verb form", "passive", lambda views: views[0].clause.passive
    if "no object" in pattern.flags:
        yield "no object", "none", lambda views: not (views[0].objects or views[0].clause.passive)
    for slot in pattern.slots:
        for option in slot.options:
            for kind, description, bare in _from_option(option):
                test = SlotTest(Slot((bare,)), lexicon, "after" * (form.form == "ing"))
                yield kind, description, partial(_fills, test)


def _from_option(option: Option) -> Iterator[tuple[str, str, Option]]:
    """Each cue in an option, as an option that asks for that cue alone."""
    for preposition in option.prepositions:
        yield (
            "preposition",
            preposition,
            Option(Function.PREPOSITIONAL, prepositions=(preposition,)),
        )
    place = "|".join(option.prepositions) or str(option.function)
    bare = replace(option, index="", role="", markers=())
    if option.function is Function.PARTICLE:
        for word in option.words:
            yield "particle", word, Option(Function.PARTICLE, words=(word,))
    elif option.clause:
        yield "clause", f"{place} {option.clause}".removeprefix("clause "), bare
    elif option.words:
        members = "|".join(option.words) + "|..." * option.open
        yield "lexical set", f"{place} {{{members}}}", replace(bare, type="")
    elif option.type == "Self":  # a closed set of pronouns, in effect
        yield "lexical set", f"{place} reflexive", bare


def _fills(test: SlotTest, views: list[Reading]) -> bool:
    return any(fit.status is Status.FITS for view in views for fit in test.fits(view))


def _has_form(form: FormTest, views: list[Reading]) -> bool:
    return form.fixed(views[0].clause) is Sign.FORM_KEPT
