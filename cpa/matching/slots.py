"""How well a clause fills one slot of a pattern."""

from __future__ import annotations

import re
from collections.abc import Callable
from functools import cache, partial
from itertools import groupby

from cpa.matching.nominals import Filler, NominalTest, best_fit, is_concrete, nominal_test
from cpa.matching.readings import COMPLEMENT, INDIRECT, OBJECT, SUBCLAUSE, Attached, Reading
from cpa.matching.results import DEVIATIONS, Fit, Status
from cpa.patterns.model import Function, Option, Slot
from cpa.semantics.lexicon import SemanticLexicon
from cpa.syntax.clause import Clause, Subclause, Use
from cpa.words.lists import word_list
from cpa.words.verbs import verb_forms

PARTICLE = 3.0
PREPOSITION = 1.8
CLAUSE = 2.5
_SUBJECT_WEIGHT = 0.5
_GOVERNED_WEIGHT = 0.7
_SAME_PREPOSITION = (
    {"on", "upon", "onto"}, {"toward", "towards"}, {"round", "around"}, {"among", "amongst"},
    {"under", "beneath", "underneath"}, {"off", "off of"}, {"out", "out of"}, {"till", "until"},
)  # fmt: skip
_SAME_PARTICLE = {"round", "around"}
_CLAUSE_KINDS = {
    "that": {"that": 1.0, "finite": 0.8, "quote": 0.3},
    "quote": {"quote": 1.0, "finite": 0.3},
    "wh": {"wh": 1.0, "as-if": 0.3},
    "infinitive": {"infinitive": 1.0, "for": 0.8},
    "ing": {"ing": 1.0},
    "bare": {"bare": 1.0},
}
Test = Callable[[Reading], Fit | None]


class SlotTest:
    """A slot prepared for testing many clauses."""

    def __init__(
        self,
        slot: Slot,
        lexicon: SemanticLexicon,
        modifies: bool = False,
        particles: frozenset[str] = frozenset(),
    ) -> None:
        self.slot, self.name = slot, str(slot.function)
        self.is_prepositional = all(option.prepositions for option in slot.options)
        self._particles = particles  # those that the entry lists anywhere
        self.mentions: set[str] = set()
        self._tests: list[Test] = []
        for _, run in groupby(slot.options, _kind):
            self._tests.append(self._test(list(run), lexicon, modifies))
        if slot.adverbial:  # the listed words are examples of the kind
            self._tests.append(partial(_adverbial, slot.adverbial, particles))
        self.unfilled = _unfilled(slot)
        is_led = all(o.prepositions or o.function is Function.PARTICLE for o in slot.options)
        # The words without one of which the slot cannot be filled, where that is known.
        self.cues = (
            self.mentions if is_led and not slot.adverbial and "by" not in self.mentions else None
        )
        self.is_decisive = self.unfilled.status is Status.FAILS

    def fit(self, reading: Reading) -> Fit:
        best = None
        for test in self._tests:
            found = test(reading)
            if found and (best is None or found.score > best.score):
                best = found
        if best is None:
            return self._without_filler(reading)
        is_spare = self.slot.optional and not best.used & (OBJECT | INDIRECT)
        # An ill-fitting phrase may simply be an adjunct.
        return self.unfilled if is_spare and best.status in DEVIATIONS and best.score <= 0 else best

    def _without_filler(self, reading: Reading) -> Fit:
        clause = reading.clause
        if self.slot.function is Function.OBJECT and not self.slot.optional:
            if (clause.passive and not reading.subjects) or clause.use is not Use.VERB:
                if not self.is_decisive:
                    return Fit(Status.WEAK, -0.3, "is not expressed")
        return self.unfilled

    def _test(self, options: list[Option], lexicon: SemanticLexicon, modifies: bool) -> Test:
        first = options[0]
        nominals = [nominal_test(option, lexicon) for option in options if option.is_nominal]
        if first.prepositions:
            words = set(first.prepositions)
            words = words.union(*(group for group in _SAME_PREPOSITION if group & words))
            self.mentions |= words
            return partial(_prepositional, first, words, nominals)
        if first.adverbial:
            return partial(_adverbial, first.adverbial, self._particles)
        if first.clause:
            return partial(_clause, first)
        words = {word for option in options for word in option.words}
        if first.function is Function.PARTICLE:
            words |= _SAME_PARTICLE if words & _SAME_PARTICLE else set()
            self.mentions |= words
            return partial(_particle, words)
        if first.function is Function.ADVERBIAL:
            return partial(_fixed_words, [_phrase_finder(word) for word in sorted(words)])
        if first.function is Function.COMPLEMENT:
            return partial(_complement, first, words, nominals)
        if first.function is Function.SUBJECT:
            return partial(_subject, nominals)
        if first.function is Function.INDIRECT_OBJECT:
            return partial(_indirect_object, nominals)
        return partial(_modified_noun if modifies else _object, nominals)


def _kind(option: Option) -> tuple[object, ...]:
    is_adjective = option.type == "ADJ"
    return option.function, option.prepositions, option.clause, option.adverbial, is_adjective


def _unfilled(slot: Slot) -> Fit:
    if slot.optional:
        return Fit(Status.ABSENT, 0.0, "is optional, and absent")
    if slot.function is Function.SUBJECT:
        return Fit(Status.WEAK, 0.0 if slot.types else -0.7, "is not expressed")
    if all(o.type == "Self" or (o.words and not o.type and not o.open) for o in slot.options):
        return Fit(Status.FAILS, -5.0, "is missing")
    is_adverbial = any(option.adverbial for option in slot.options) or slot.adverbial
    return Fit(Status.MISSING, -1.5 if is_adverbial else -2.5, "is missing")


def _subject(tests: list[NominalTest], reading: Reading) -> Fit | None:
    if not reading.subjects or not tests:
        return None
    fit = best_fit(tests, reading.subjects, reading.clause)
    # Subjects are so often metonymic that patterns seldom bother to list the alternatives.
    status = {Status.FAILS: Status.OUTSIDE, Status.COERCED: Status.WEAK}.get(fit.status, fit.status)
    is_lexical = any(test.option.words and not test.option.type for test in tests)
    return fit._replace(status=status, score=fit.score * (0.8 if is_lexical else _SUBJECT_WEIGHT))


def _object(tests: list[NominalTest], reading: Reading) -> Fit | None:
    clause = reading.clause
    if reading.objects:
        return best_fit(tests, reading.objects, clause, OBJECT)
    nouns = [filler for filler in reading.complements if not filler.phrase.tag.startswith("JJ")]
    if nouns:
        return best_fit(tests, nouns, clause, COMPLEMENT)
    return None


def _modified_noun(tests: list[NominalTest], reading: Reading) -> Fit | None:
    if reading.clause.modified and reading.subjects:
        fit = best_fit(tests, reading.subjects, reading.clause, OBJECT)
        return fit._replace(status=Status.NEAR, score=-1.5) if fit.status is Status.FAILS else fit
    return _object(tests, reading)


def _indirect_object(tests: list[NominalTest], reading: Reading) -> Fit | None:
    fillers, used = reading.indirect, INDIRECT
    if not fillers:
        datives = [
            a for a in reading.prepositionals if a.phrase.preposition in ("to", "for") and a.fillers
        ]
        if not datives:
            return None
        fillers, used = datives[0].fillers, datives[0].bit
    fit = best_fit(tests, fillers, reading.clause, used)
    return fit._replace(score=_GOVERNED_WEIGHT * fit.score + (1.5 if used == INDIRECT else 0.7))


def _particle(words: set[str], reading: Reading) -> Fit | None:
    for word, (span, bit) in reading.particles.items():
        if word in words:
            # In "back into the bag" the particle is just as likely the start of a direction.
            leads_on = any(
                a.phrase.span[0] == span[1] + 1
                and a.phrase.preposition in word_list("path_prepositions")
                for a in reading.prepositionals
            )
            return Fit(Status.FITS, PARTICLE - leads_on, f"'{word}' is there", span, used=bit)
    return None


def _prepositional(
    option: Option, words: set[str], tests: list[NominalTest], reading: Reading
) -> Fit | None:
    clause, best = reading.clause, None
    candidates = [a for a in reading.prepositionals if a.phrase.preposition in words]
    for attached in candidates:
        found = _governed(option, tests, attached, clause)
        if found and (best is None or found.score > best.score):
            best = found
    if best is None and "by" in words and clause.passive and reading.subjects:
        fit = best_fit(tests, reading.subjects, clause) if tests else Fit(Status.FITS, 0, "")
        return fit._replace(score=fit.score * _SUBJECT_WEIGHT + 1.0, reason="is the agent")
    if best is None and not tests and not option.clause:
        return _particle(words, reading)
    return best


def _governed(
    option: Option, tests: list[NominalTest], attached: Attached, clause: Clause
) -> Fit | None:
    phrase, verb = attached.phrase, clause.span[0]
    score = PREPOSITION - 0.3 * (not phrase.on_verb) - 0.5 * (not phrase.adjacent)
    score -= 1.0 * (
        phrase.span[0] < verb and not phrase.adjacent
    )  # a fronted phrase sets the scene
    score -= 0.3 * (phrase.preposition not in option.prepositions)
    found = Fit(
        Status.WEAK, score, f"'{phrase.preposition}' is there", phrase.span, None, attached.bit
    )
    if option.clause:
        strength = _clause_strength(option, phrase.clause) if phrase.clause else 0
        return found._replace(status=Status.FITS, score=score + 2 * strength) if strength else None
    if not tests or not attached.fillers:
        is_fixed = tests and not any(test.option.type for test in tests)
        return None if is_fixed else found._replace(status=Status.WEAK if tests else Status.FITS)
    fit = best_fit(tests, attached.fillers, clause, attached.bit)
    if fit.status is Status.FAILS or (fit.score < 0 and not any(t.option.type for t in tests)):
        return None if not tests[0].option.open else fit._replace(span=phrase.span)
    weight = _GOVERNED_WEIGHT if fit.score > 0 else 1.2
    return fit._replace(score=score + weight * fit.score, span=phrase.span)


@cache
def _adverbial_words(kind: str) -> tuple[list[str], frozenset[str], frozenset[str]]:
    known = ["direction", "location", "time", "manner"]
    kinds = [kind.lower()] if kind.lower() in known else known
    prepositions = word_list(*(f"{name}_prepositions" for name in kinds))
    return (
        kinds,
        prepositions,
        word_list(*(f"{name}_adverbs" for name in kinds if name != "manner")),
    )


def _adverbial(kind: str, listed_particles: frozenset[str], reading: Reading) -> Fit | None:
    kinds, prepositions, adverbs = _adverbial_words(kind)
    is_spatial = kind in ("Direction", "Location")
    used, spans, literal = 0, [], False
    phrasal, may_be_place = "", kind == "Direction" and not reading.particles
    for word, (span, bit) in reading.particles.items():
        if word in adverbs:
            used, phrasal = used | bit, word
            literal |= word not in listed_particles
            spans.append(span)
    for adverb in reading.clause.adverbs:
        if adverb.text in adverbs or (
            "manner" in kinds and adverb.text not in word_list("time_adverbs")
        ):
            literal = True
            spans.append(adverb.span)
    for attached in reading.prepositionals:
        phrase = attached.phrase
        if kind == "Direction" and phrase.span[0] < reading.clause.span[0] and not phrase.adjacent:
            continue
        if phrase.preposition in prepositions and (not kinds[1:] and phrase.temporal) == (
            kind == "Time"
        ):
            used |= attached.bit
            spans.append(phrase.span)
            literal |= not is_spatial or _is_place(attached.fillers)
            may_be_place &= phrase.preposition not in word_list("path_prepositions")
    if not spans:
        return None
    if literal:  # "in the garden" may say where it happened, not where something went
        return Fit(
            Status.WEAK if may_be_place and used else Status.FITS,
            0.7,
            "is there",
            min(spans),
            None,
            used,
        )
    if phrasal:
        reason = f"is only '{phrasal}', which the entry gives to a phrasal verb"
        return Fit(Status.NEAR, 0.7, reason, min(spans), None, used)
    return Fit(Status.NEAR, -0.3, "names no place or thing", min(spans), None, used)


def _is_place(fillers: list[Filler]) -> bool:
    return any(not filler.meaning.types or is_concrete(filler.meaning) for filler in fillers)


def _clause_strength(option: Option, subclause: Subclause) -> float:
    strength = _CLAUSE_KINDS.get(option.clause, {}).get(subclause.kind, option.clause == "any")
    role = option.role.upper()
    if role in ("PASSIVE", "ACTIVE") and subclause.passive != (role == "PASSIVE"):
        return 0
    is_adjunct = subclause.adjunct and role != "PURPOSE"
    return strength * (0.5 if is_adjunct else 1) + 0.3 * (strength > 0 and role == "PASSIVE")


def _clause(option: Option, reading: Reading) -> Fit | None:
    subject = reading.clause.clausal_subject
    is_subject = option.function is Function.SUBJECT
    for subclause in ([subject] if subject else []) if is_subject else reading.subclauses:
        if strength := _clause_strength(option, subclause):
            reason = f"is a clause ({subclause.kind})"
            return Fit(Status.FITS, CLAUSE * strength, reason, subclause.span, None, SUBCLAUSE)
    return None


def _complement(
    option: Option, words: set[str], tests: list[NominalTest], reading: Reading
) -> Fit | None:
    clause = reading.clause
    if option.type == "ADJ":
        adjectives = [
            f.phrase for f in reading.complements if f.phrase.tag.startswith(("JJ", "VBN"))
        ]
        if not adjectives:
            return None
        return Fit(
            Status.FITS, 2.0, "is an adjective", adjectives[0].span, adjectives[0], COMPLEMENT
        )
    if words:  # parsers attach such words almost anywhere
        for word in clause.words_near(clause.span, 0, 8)[1:]:
            if word.text in words:
                return Fit(Status.FITS, 3.5, f"'{word.text}' is there", word.span, None, COMPLEMENT)
    fillers, used = (
        (reading.complements, COMPLEMENT) if reading.complements else (reading.objects, OBJECT)
    )
    is_second = used == COMPLEMENT or (option.type and not clause.passive)
    return best_fit(tests, fillers, clause, used) if fillers and is_second else None


def _phrase_finder(item: str) -> list[frozenset[str]]:
    """The forms of each of some fixed words, such as `have a lot to`."""
    words = [word for word in re.findall(r"\w+", item) if word not in word_list("determiners")]
    return [verb_forms(word) for word in words]


def _fixed_words(finders: list[list[frozenset[str]]], reading: Reading) -> Fit | None:
    """The words in their order, each at most three after the last."""
    near = reading.clause.words_near(reading.clause.span, 7, 9)
    for first, *rest in filter(None, finders):
        paths = [(at, at) for at, word in enumerate(near) if word.text in first]
        for forms in rest:
            paths = [
                (start, at)
                for start, end in paths
                for at in range(end + 1, min(end + 4, len(near)))
                if near[at].text in forms
            ]
        for start, end in paths:
            text = " ".join(word.text for word in near[start : end + 1])
            return Fit(
                Status.FITS, 3.5, f"'{text}' is there", (near[start].span[0], near[end].span[1])
            )
    return None
