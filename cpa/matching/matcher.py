"""Scoring every pattern of an entry against a clause, and passing a verdict."""

from __future__ import annotations

import math
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from cpa.corpus.labels import NOT_A_VERB, UNCLASSIFIED
from cpa.matching.readings import COMPLEMENT, INDIRECT, OBJECT, SUBCLAUSE, Reading, readings
from cpa.matching.results import MILD, Fit, Match, PatternFit, SlotFit, Status, Verdict
from cpa.matching.slots import SlotTest
from cpa.matching.verb_forms import fixed_form, form_fit
from cpa.patterns.model import Entry, Function, Pattern, Slot
from cpa.semantics.lexicon import SemanticLexicon
from cpa.syntax.clause import Clause, Use
from cpa.words.lists import word_list

RULED_OUT = -6.0
_EARLIER_PATTERN = 0.25  # entries tend to list the commoner patterns first
_IDIOM = 0.5  # where an idiom and a free pattern both fit, the idiom is meant
_CLOSE = 0.5
_LEAST_EXPLOITATION = -1.5
_SPARE = Fit(Status.ABSENT, 0.0, "is not needed, since a neighbouring phrase is there")


@dataclass(frozen=True, slots=True)
class _Prepared:
    pattern: Pattern
    prior: float
    form: str
    checks_form: bool
    tests: tuple[SlotTest, ...]
    decisive: tuple[SlotTest, ...]
    either_or: tuple[tuple[int, ...], ...]  # runs of prepositional slots, of which one suffices
    mentions: frozenset[str]


class _Fits(dict[SlotTest, Fit]):
    """Slots recur from pattern to pattern, so each is tested once for a reading."""

    def __init__(self, reading: Reading) -> None:
        self.reading = reading
        self.words = {*reading.particles, *(a.phrase.preposition for a in reading.prepositionals)}

    @cached_property
    def parts(self) -> list[SlotFit]:
        return list(_parts(self.reading))

    def __missing__(self, test: SlotTest) -> Fit:
        is_hopeless = test.cues and test.cues.isdisjoint(self.words)
        fit = self[test] = test.unfilled if is_hopeless else test.fit(self.reading)
        return fit


class Matcher:
    def __init__(self, entry: Entry, lexicon: SemanticLexicon | None = None) -> None:
        self.entry, self.lexicon = entry, lexicon or SemanticLexicon()
        options = (o for pattern in entry.patterns for slot in pattern.slots for o in slot.options)
        self._particles = frozenset(
            w for o in options if o.function is Function.PARTICLE for w in o.words
        )
        self._tests: dict[tuple[Slot, bool], SlotTest] = {}
        self._prepared = [self._prepare(p, rank) for rank, p in enumerate(entry.patterns, 1)]

    def match(self, clause: Clause) -> Match:
        views = [_Fits(reading) for reading in readings(clause, self.lexicon)]
        scored = [self._best_view(prepared, views) for prepared in self._prepared]
        scores = tuple(score for score, _ in scored)
        closest = None
        # A close runner-up that fits is better than a winner that does not.
        for at in sorted(range(len(scores)), key=scores.__getitem__, reverse=True)[:3]:
            view = scored[at][1]
            if view is None or (closest and scores[at] < closest.score - _CLOSE):
                break
            found = self._detailed(self._prepared[at], view)
            closest = closest or found
            if (verdict := _verdict(clause, found)) in (Verdict.NORM, Verdict.EXPLOITATION):
                return Match(verdict, found, scores)
        return Match(_verdict(clause, closest), closest, scores)

    def claim(self, position: int, of_clause: list[Reading], to_beat: float) -> Verdict | None:
        """One pattern's verdict on a clause, if it outscores `to_beat` and covers the clause."""
        prepared = self._prepared[position]
        score, view = self._best_view(prepared, [_Fits(reading) for reading in of_clause])
        if view is None or score <= to_beat:
            return None
        verdict = _verdict(view.reading.clause, self._detailed(prepared, view))
        return verdict if verdict in (Verdict.NORM, Verdict.EXPLOITATION) else None

    def explain(self, clause: Clause) -> list[PatternFit]:
        """Every pattern's fit, slot by slot, the best first and the ruled-out ones last."""
        views = [_Fits(reading) for reading in readings(clause, self.lexicon)]
        fits = []
        for prepared in self._prepared:
            score, view = self._best_view(prepared, views)
            fits.append((score, self._detailed(prepared, views[0] if view is None else view)))
        return [fit for _, fit in sorted(fits, key=lambda pair: (-pair[0], -pair[1].score))]

    def probabilities(self, match: Match) -> dict[str, float]:
        """A rough share of belief for each pattern, `u` and `x`. The verdict gets the most."""
        scores = {UNCLASSIFIED: _LEAST_EXPLOITATION, NOT_A_VERB: RULED_OUT}
        for pattern, score in zip(self.entry.patterns, match.scores, strict=True):
            scores[pattern.number] = max(score, scores.get(pattern.number, RULED_OUT))
        lead = 3.0 if match.label == NOT_A_VERB else 0.01
        top = max(scores.values()) + lead
        scores[match.label] = top
        weights = {label: math.exp(score - top) for label, score in scores.items()}
        total = sum(weights.values())
        return {label: weight / total for label, weight in weights.items()}

    def _prepare(self, pattern: Pattern, rank: int) -> _Prepared:
        form = fixed_form(pattern)
        tests = []
        for at, slot in enumerate(pattern.slots):
            key = slot, form == "ing" and at >= pattern.verb_position
            if key not in self._tests:
                self._tests[key] = SlotTest(slot, self.lexicon, key[1], self._particles)
            tests.append(self._tests[key])
        runs: list[list[int]] = [[]]
        for at, test in enumerate(tests):
            if test.is_prepositional:
                runs[-1].append(at)
            else:
                runs.append([])
        either_or = tuple(tuple(run) for run in runs if len(run) > 1)
        excused = {at for run in either_or for at in run}
        decisive = (test for at, test in enumerate(tests) if test.is_decisive and at not in excused)
        return _Prepared(
            pattern,
            _IDIOM * ("idiom" in pattern.flags) - _EARLIER_PATTERN * math.log(rank),
            form,
            bool(
                form
                or pattern.exact_phrase
                or pattern.verb.auxiliaries
                or "passive" in pattern.flags
            ),
            tuple(tests),
            tuple(sorted(decisive, key=lambda test: test.slot.function is Function.OBJECT)),
            either_or,
            frozenset(word for test in tests for word in test.mentions),
        )

    def _best_view(self, prepared: _Prepared, views: list[_Fits]) -> tuple[float, _Fits | None]:
        best, best_view = RULED_OUT, None
        clause = views[0].reading.clause
        start = prepared.prior
        if prepared.checks_form or clause.use is not Use.VERB:
            form = form_fit(prepared.pattern, prepared.form, clause)
            if form.status is Status.FAILS:
                return best, None
            start += form.score
        for view in views:
            needs = view.reading.needs
            if needs and needs.isdisjoint(prepared.mentions):
                continue
            for test in prepared.decisive:
                if view[test].status is Status.FAILS:
                    break
            else:
                score, used = start - view.reading.cost, 0
                for fit in _slot_fits(prepared, view):
                    score += fit.score
                    used |= fit.used
                for part in view.parts:
                    if not part.fit.used & used:
                        score += _penalty(part, prepared.pattern)
                if score > best:
                    best, best_view = score, view
        return best, best_view

    def _detailed(self, prepared: _Prepared, view: _Fits) -> PatternFit:
        pattern, fits = prepared.pattern, _slot_fits(prepared, view)
        slots = [SlotFit(t.name, t.slot, fit) for t, fit in zip(prepared.tests, fits, strict=True)]
        form = form_fit(pattern, prepared.form, view.reading.clause)
        if form.score:
            slots.append(SlotFit("verb", None, form))
        used = 0
        for fit in fits:
            used |= fit.used
        slots += [
            part._replace(fit=part.fit._replace(score=_penalty(part, pattern)))
            for part in view.parts
            if not part.fit.used & used
        ]
        score = sum(slot.fit.score for slot in slots) - view.reading.cost + prepared.prior
        return PatternFit(pattern, score, tuple(slots))


def _slot_fits(prepared: _Prepared, view: _Fits) -> list[Fit]:
    fits = list(map(view.__getitem__, prepared.tests))
    for run in prepared.either_or:
        missing = [at for at in run if not fits[at].used and fits[at].score < 0]
        for at in missing if any(fits[at].used for at in run) else missing[1:]:
            fits[at] = _SPARE
    return fits


def _parts(reading: Reading) -> Iterator[SlotFit]:
    """The parts of a clause that count against a pattern which has no slot for them."""

    def part(
        name: str, status: Status, score: float, text: str, span: tuple[int, int], bit: int
    ) -> SlotFit:
        return SlotFit(
            name, None, Fit(status, score, f"'{text}' is not in the pattern", span, None, bit)
        )

    for name, fillers, status, score, bit in (
        ("object", reading.objects, Status.EXTRA, -2.5, OBJECT),
        ("indirect object", reading.indirect, Status.WEAK, -1.0, INDIRECT),
        ("complement", reading.complements, Status.WEAK, -0.5, COMPLEMENT),
    ):
        if fillers:
            yield part(name, status, score, fillers[0].phrase.word, fillers[0].phrase.span, bit)
    for word, (span, bit) in reading.particles.items():
        yield part("particle", Status.EXTRA, -2.5, word, span, bit)
    for attached in reading.prepositionals:
        phrase = attached.phrase
        if phrase.adjacent and phrase.preposition in word_list("path_prepositions"):
            score = -0.8 if phrase.on_verb else -0.4
            is_goal = phrase.on_verb and not (reading.particles or phrase.temporal)
            yield part(
                "prepositional phrase",
                Status.NEAR if is_goal else Status.WEAK,
                score,
                phrase.preposition,
                phrase.span,
                attached.bit,
            )
    for subclause in reading.subclauses:
        if not subclause.adjunct:
            is_loose = reading.objects or subclause.kind in ("ing", "finite", "bare", "participle")
            status, score = (Status.WEAK, -0.5) if is_loose else (Status.EXTRA, -1.5)
            yield part("clause", status, score, subclause.verb, subclause.span, SUBCLAUSE)
            break


def _penalty(part: SlotFit, pattern: Pattern) -> float:
    if pattern.flags:
        if part.name == "object" and "no object" in pattern.flags:
            return part.fit.score - 1.0
        if part.name == "prepositional phrase" and "no adverbial" in pattern.flags:
            return part.fit.score - 1.0
    # The noun that a participle modifies is its object, which `swept *` need not mention.
    return 0.0 if part.name == "object" and pattern.verb.passive else part.fit.score


def _verdict(clause: Clause, best: PatternFit | None) -> Verdict:
    if clause.use is not Use.VERB and not clause.is_participle:
        return Verdict.NOT_A_VERB
    if clause.use in (Use.COMPOUND, Use.GERUND) and not (best and best.pattern.verb.starred):
        return Verdict.NOT_A_VERB
    uncovered = (
        Verdict.UNCLASSIFIED if clause.use is Use.VERB or clause.passive else Verdict.NOT_A_VERB
    )
    if best is None:
        return uncovered
    deviations = [slot for slot in best.deviations if slot.fit.score]
    if not deviations:
        return Verdict.NORM
    serious = [s for s in deviations if s.name != "subject" and s.fit.status not in MILD]
    ruled_out = any(slot.fit.status is Status.FAILS for slot in deviations)
    # An exploitation departs from a pattern in one place; something else must tie it to the pattern.
    tied = any(
        s.name != "subject" and s.fit.status is Status.FITS and s.fit.score > 0 for s in best.slots
    )
    evidence = sum(s.fit.score for s in best.slots if s.name != "subject" or s in deviations)
    if ruled_out or len(serious) > tied or evidence < _LEAST_EXPLOITATION:
        return uncovered
    return Verdict.EXPLOITATION
