"""The ways in which a clause may fill one slot of a pattern."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import groupby

from cpa.matching.adverbials import adverbial, fixed_words
from cpa.matching.evidence import Fit, Sign, Status, signs
from cpa.matching.nominals import NominalTest, nominal_test
from cpa.matching.readings import COMPLEMENT, INDIRECT, OBJECT, SUBCLAUSE, Filler, Reading
from cpa.patterns.model import Function, Option, Slot
from cpa.semantics.lexicon import SemanticLexicon
from cpa.semantics.words.lists import word_list
from cpa.syntax.clause import Subclause

_SAME_PREPOSITION = (
    {"on", "upon", "onto"}, {"toward", "towards"}, {"round", "around"}, {"among", "amongst"},
    {"under", "beneath", "underneath"}, {"off", "off of"}, {"out", "out of"}, {"till", "until"},
)  # fmt: skip
_SAME_PARTICLE = {"round", "around"}
_SAME_CLAUSE = {"that": ("that", "finite"), "infinitive": ("infinitive", "for")}
_LIKE_CLAUSE = {"that": ("quote",), "quote": ("finite", "that"), "wh": ("as-if",)}
_COMPLEMENT_WITHIN = 8  # words after the verb
Test = Callable[[Reading], Iterator[Fit]]


class SlotTest:
    """A slot prepared for testing many clauses.

    In a pattern with a star, `starred` says whether the slot stands `before` or `after` the verb.
    """

    def __init__(
        self,
        slot: Slot,
        lexicon: SemanticLexicon,
        starred: str = "",
        particles: frozenset[str] = frozenset(),
    ) -> None:
        self.slot, self.starred = slot, starred
        self._particles = particles  # those that the entry lists anywhere
        self.mentions: set[str] = set()
        self._tests = [self._test(list(run), lexicon) for _, run in groupby(slot.options, _kind)]
        if slot.adverbial:  # the listed words are examples of the kind
            self._tests.append(partial(adverbial, slot.adverbial, particles))
        self.unfilled = _unfilled(slot)
        self.is_prepositional = all(option.prepositions for option in slot.options)
        is_led = all(o.prepositions or o.function is Function.PARTICLE for o in slot.options)
        # The words without one of which the slot cannot be filled, where that is known.
        self.cues = (
            self.mentions if is_led and not slot.adverbial and "by" not in self.mentions else None
        )

    def fits(self, reading: Reading) -> list[Fit]:
        """Every way to fill it; leaving it empty is one, unless an argument is there for it."""
        found = [fit for test in self._tests for fit in test(reading)]
        if self.slot.optional:
            found = [fit.plus((Sign.OPTION_TAKEN, 1.0)) for fit in found]
        if found and (
            self.slot.function is Function.SUBJECT or any(fit.used & OBJECT for fit in found)
        ):
            return found
        is_unsaid = (
            reading.clause.passive and not reading.subjects
        ) or not reading.clause.is_predicate
        if (
            is_unsaid
            and self.slot.function is Function.OBJECT
            and self.unfilled.status is Status.MISSING
        ):
            return [*found, Fit(Status.WEAK, Function.OBJECT, signs(Sign.UNSAID))]
        return [*found, self.unfilled]

    def _test(self, options: list[Option], lexicon: SemanticLexicon) -> Test:
        first, nominals = options[0], [option for option in options if option.is_nominal]
        test = nominal_test(nominals, lexicon) if nominals else None
        words = {word for option in options for word in option.words}
        if first.prepositions:
            heads = set(first.prepositions)
            heads = heads.union(*(group for group in _SAME_PREPOSITION if group & heads))
            self.mentions |= heads
            return partial(_prepositional, first, heads, test)
        if first.adverbial:
            return partial(adverbial, first.adverbial, self._particles)
        if first.clause:
            return partial(_clause, first)
        if first.function is Function.PARTICLE:
            words |= _SAME_PARTICLE if words & _SAME_PARTICLE else set()
            self.mentions |= words
            return partial(_particle, words)
        if first.function is Function.ADVERBIAL or test is None:
            return fixed_words(sorted(words))
        by_function: dict[Function, Test] = {
            Function.COMPLEMENT: partial(_complement, first, words, test),
            Function.SUBJECT: partial(_subject, test),
            Function.INDIRECT_OBJECT: partial(_indirect_object, test),
        }
        plain = by_function.get(first.function, partial(_object, test))
        return partial(_beside_participle, test, self.starred, plain) if self.starred else plain


def _kind(option: Option) -> tuple[object, ...]:
    return (
        option.function,
        option.prepositions,
        option.clause,
        option.adverbial,
        option.type == "ADJ",
    )


def _unfilled(slot: Slot) -> Fit:
    part = slot.function
    if slot.optional:
        return Fit(Status.ABSENT, part, signs(Sign.OPTION_LEFT))
    if part is Function.SUBJECT:
        return Fit(Status.WEAK, part, signs(Sign.UNSAID if slot.types else Sign.UNSAID_WORD))
    if all(o.type == "Self" or (o.words and not o.type and not o.open) for o in slot.options):
        return Fit(Status.FAILS, part, signs(Sign.MISSING, Sign.FIXED_MISSING))
    return Fit(Status.MISSING, part, signs(Sign.MISSING))


def _nouns(
    test: NominalTest,
    fillers: Sequence[Filler],
    reading: Reading,
    part: str,
    used: int,
    *more: Sign,
) -> Iterator[Fit]:
    for filler in fillers:
        fit = test.fit(filler, reading.clause)
        yield Fit(
            fit.status,
            part,
            fit.signs + signs(*more) if more else fit.signs,
            fit.span,
            fit.phrase,
            used,
        )


def _subject(test: NominalTest, reading: Reading) -> Iterator[Fit]:
    # Subjects are so often metonymic that patterns seldom bother to list the alternatives.
    for fit in _nouns(test, reading.subjects, reading, Function.SUBJECT, 0):
        yield fit._replace(status=Status.WEAK) if fit.status is Status.COERCED else fit


def _object(test: NominalTest, reading: Reading) -> Iterator[Fit]:
    yield from _nouns(test, reading.objects, reading, Function.OBJECT, OBJECT)
    nouns = [filler for filler in reading.complements if not filler.phrase.tag.startswith("JJ")]
    yield from _nouns(test, nouns, reading, Function.OBJECT, COMPLEMENT, Sign.ELSEWHERE)


def _beside_participle(
    test: NominalTest, side: str, plain: Test, reading: Reading
) -> Iterator[Fit]:
    """Before it stands the other half of a compound, and after it the noun that it modifies."""
    if side == "before" and reading.compound:
        return _nouns(test, reading.compound, reading, Function.OBJECT, 0, Sign.OTHER_HALF)
    if side == "after" and reading.modified:
        return _nouns(test, reading.modified, reading, Function.OBJECT, OBJECT)
    if side == "after" and not reading.clause.is_predicate:
        said_of = reading.objects or reading.subjects
        return _nouns(test, said_of, reading, Function.OBJECT, OBJECT, Sign.ELSEWHERE)
    return plain(reading)


def _indirect_object(test: NominalTest, reading: Reading) -> Iterator[Fit]:
    part = Function.INDIRECT_OBJECT
    yield from _nouns(test, reading.indirect, reading, part, INDIRECT, Sign.THERE)
    if reading.complements and not reading.indirect:  # "hailed him a hero"
        yield from _nouns(test, reading.objects, reading, part, OBJECT, Sign.THERE)
    for attached in reading.prepositionals:
        if attached.phrase.preposition in ("to", "for"):
            yield from _nouns(test, attached.fillers, reading, part, attached.bit, Sign.ELSEWHERE)


def _particle(words: set[str], reading: Reading) -> Iterator[Fit]:
    for word, (span, bit) in reading.particles.items():
        if word in words:
            # In "back into the bag" the particle is just as likely the start of a direction.
            leads_on = any(
                a.phrase.span[0] == span[1] + 1
                and a.phrase.preposition in word_list("path_prepositions")
                for a in reading.prepositionals
            )
            found = signs(Sign.THERE, *[Sign.LEADS_ON] * leads_on)
            yield Fit(Status.FITS, Function.PARTICLE, found, span, used=bit)


def _prepositional(
    option: Option, words: set[str], test: NominalTest | None, reading: Reading
) -> Iterator[Fit]:
    part, clause = Function.PREPOSITIONAL, reading.clause
    for attached in reading.prepositionals:
        phrase = attached.phrase
        if phrase.preposition not in words:
            continue
        place = [
            Sign.THERE,
            *[Sign.ON_NOUN] * (not phrase.on_verb),
            *[Sign.DETACHED] * (not phrase.adjacent),
            *[Sign.FRONTED] * (phrase.span[0] < clause.span[0] and not phrase.adjacent),
            *[Sign.VARIANT] * (phrase.preposition not in option.prepositions),
        ]
        there = Fit(Status.FITS, part, signs(*place), phrase.span, None, attached.bit)
        if option.clause:
            if phrase.clause and _clause_signs(option, phrase.clause):
                yield there.plus((Sign.OF_TYPE, 1.0))
        elif test and attached.fillers:
            for fit in _nouns(test, attached.fillers, reading, part, attached.bit, *place):
                if fit.status is not Status.FAILS:
                    yield fit._replace(span=phrase.span)
        elif not (test and test.is_lexical):
            yield there._replace(status=Status.WEAK) if test else there
    if test and "by" in words and clause.passive:
        yield from _nouns(test, reading.subjects, reading, part, 0, Sign.THERE, Sign.AGENT)
    if not test and not option.clause:
        yield from _particle(words, reading)


def _clause_signs(option: Option, subclause: Subclause) -> list[Sign]:
    role = option.role.upper()
    if role in ("PASSIVE", "ACTIVE") and subclause.passive != (role == "PASSIVE"):
        return []
    is_same = option.clause == "any" or subclause.kind in _SAME_CLAUSE.get(
        option.clause, [option.clause]
    )
    if not is_same and subclause.kind not in _LIKE_CLAUSE.get(option.clause, ()):
        return []
    is_adjunct = subclause.adjunct and role != "PURPOSE"
    return [Sign.THERE if is_same else Sign.LIKE_KIND, *[Sign.ADJUNCT] * is_adjunct]


def _clause(option: Option, reading: Reading) -> Iterator[Fit]:
    clause, is_subject = reading.clause, option.function is Function.SUBJECT
    for subclause in filter(None, [clause.clausal_subject]) if is_subject else clause.subclauses:
        if found := _clause_signs(option, subclause):
            status = Status.FITS if found[0] is Sign.THERE else Status.WEAK
            yield Fit(status, Function.CLAUSE, signs(*found), subclause.span, None, SUBCLAUSE)


def _complement(
    option: Option, words: set[str], test: NominalTest, reading: Reading
) -> Iterator[Fit]:
    part, clause = Function.COMPLEMENT, reading.clause
    adjectives = [f.phrase for f in reading.complements if f.phrase.tag.startswith(("JJ", "VBN"))]
    if adjectives and (option.type == "ADJ" or test.is_open):
        yield Fit(
            Status.FITS, part, signs(Sign.THERE), adjectives[0].span, adjectives[0], COMPLEMENT
        )
    # Parsers attach such words almost anywhere.
    for word in clause.words_near(clause.span, 0, _COMPLEMENT_WITHIN)[1:] if words else ():
        if word.text in words:
            yield Fit(
                Status.FITS, part, signs(Sign.IN_SET, Sign.THERE), word.span, None, COMPLEMENT
            )
    if option.type != "ADJ":
        nouns = [filler for filler in reading.complements if filler.phrase not in adjectives]
        yield from _nouns(test, nouns, reading, part, COMPLEMENT, Sign.THERE)
        if option.type and not (clause.passive or reading.complements):
            yield from _nouns(test, reading.objects, reading, part, OBJECT, Sign.ELSEWHERE)
