"""Why a line gets its label, in a sentence or two."""

from __future__ import annotations

from collections import defaultdict

import numpy as np

from cpa.corpus.labels import NOT_A_VERB, UNCLASSIFIED
from cpa.matching.evidence import Finding, OtherPart
from cpa.matching.fits import Fit, PatternFit, SlotFit
from cpa.matching.form.findings import summary_of
from cpa.matching.matcher import Matcher
from cpa.matching.precedence import takes_precedence
from cpa.matching.readings import PreparedLine
from cpa.matching.verdict import Match, Verdict, seems_to_have_no_pattern
from cpa.patterns.formatting import format_slot
from cpa.patterns.model import Function
from cpa.syntax.clause import Use

_AGAINST_A_CANDIDATE = Finding.FIXED_PART_BROKEN | Finding.EMPTY_SLOT | Finding.OTHER_DETERMINER
_USES = {
    Use.VERB: "a verb",
    Use.MODIFIER: "a modifier",
    Use.GERUND: "a gerund",
    Use.ADJECTIVE: "an adjective",
    Use.COMPOUND: "part of a compound",
    Use.NOUN: "a noun",
    Use.HOMOGRAPH: "a form of another verb",
}


def reason_for(matcher: Matcher, line: PreparedLine, match: Match) -> str:
    """Why the line's pattern beats the runner-up, or why it has none; and any doubt of its fit."""
    text = line.clause.text
    if match.label == NOT_A_VERB:
        use = _USES[line.clause.use_as(matcher.entry.verb)]
        return f"It is x because the word is {use} here, and no pattern with a star describes it."
    winner = match.best
    if winner is None:
        return "It is u because the entry has no patterns."
    number = winner.pattern.number
    if match.label == UNCLASSIFIED:
        if not winner.deviations:
            return f"It is u because even the nearest pattern, {number}, is too far from it in meaning."
        return f"It is u because even in the nearest pattern, {number}, {_worst_deviation(winner, text)}."

    reason = _against_runner_up(matcher, line, match, winner)
    if match.verdict is Verdict.EXPLOITATION:
        return f"{reason} It is an exploitation, since {_worst_deviation(winner, text)}."
    if seems_to_have_no_pattern(match.probabilities):
        return (
            f"{reason} It fits in every slot, but it probably means something that the entry lacks."
        )
    return reason


def _worst_deviation(fit: PatternFit, text: str) -> str:
    """A broken slot comes before a part that is left over."""
    worst = min(fit.deviations, key=lambda slot_fit: (slot_fit.slot is None, slot_fit.score))
    return _finding(worst, text)


def _against_runner_up(
    matcher: Matcher, line: PreparedLine, match: Match, winner: PatternFit
) -> str:
    scored = matcher.score([line])
    fits = [scored.fit(0, column) for column in range(len(matcher.patterns))]
    (first,) = (column for column, fit in enumerate(fits) if fit.pattern is winner.pattern)
    others = [column for column in range(len(fits)) if column != first]
    if not others:
        return f"Pattern {winner.pattern.number} is the entry's only one."
    second = max(others, key=lambda column: rank_of(fits[column], match))
    runner_up = fits[second]

    text = line.clause.text
    (ahead,) = takes_precedence(scored.scores.form, np.array([0]), np.array([second]))
    if ahead[first]:
        reason = _by_form(winner, runner_up, text)
    elif winner.score >= runner_up.score:
        reason = _by_scores(winner, runner_up, text)
    elif ahead.any():
        reason = f"because another pattern rules {runner_up.pattern.number} out by its form"
    elif seems_to_have_no_pattern(match.probabilities):
        reason = f"because the line does not fit {runner_up.pattern.number} in every slot"
    else:
        reason = "because the concordance lines that are most like this one have it"
    return f"Pattern {winner.pattern.number} beats pattern {runner_up.pattern.number} {reason}."


def rank_of(fit: PatternFit, match: Match) -> tuple[bool, float, float]:
    """A key that is highest for the line's best pattern, and next highest for the runner-up."""
    is_best = match.best is not None and fit.pattern is match.best.pattern
    return is_best, match.probabilities[fit.pattern.number], fit.score


def _by_form(winner: PatternFit, runner_up: PatternFit, text: str) -> str:
    """The reason when the winner takes precedence."""
    loser = runner_up.pattern.number
    shared = [slot_fit.fit.span for slot_fit in _spelt_out(runner_up)]
    for slot_fit in _spelt_out(winner):
        if slot_fit.fit.part is OtherPart.VERB and winner.pattern.verb.starred:
            return f"because its star describes this use of the word, and {loser} has no such star"
        if slot_fit.fit.span not in shared:
            has = "has a slot for" if slot_fit.fit.part is Function.CLAUSE else "spells out"
            return f"because it {has} {_words(slot_fit.fit, text)}, and {loser} does not"
    for slot_fit in runner_up.slots:
        findings, _ = summary_of(slot_fit.fit)
        if Finding(findings) & _AGAINST_A_CANDIDATE:
            return f"because in {loser} {_finding(slot_fit, text)}"
    return _by_scores(winner, runner_up, text)


def _spelt_out(fit: PatternFit) -> list[SlotFit]:
    return [slot_fit for slot_fit in fit.slots if summary_of(slot_fit.fit)[1]]


def _by_scores(winner: PatternFit, runner_up: PatternFit, text: str) -> str:
    """The part of the clause, or the meaning, by which the winner gains most."""
    gains: dict[str, float] = defaultdict(float)
    for slot_fit in winner.slots:
        gains[slot_fit.name] += slot_fit.score
    for slot_fit in runner_up.slots:
        gains[slot_fit.name] -= slot_fit.score
    part = max(gains, key=gains.__getitem__, default="")
    gain_in_meaning = sum(winner.meaning.values()) - sum(runner_up.meaning.values())
    if gains.get(part, 0.0) <= max(0.0, gain_in_meaning):
        if gain_in_meaning > 0:
            return "mainly because the line is nearer to it in meaning"
        return "only just, since nothing in the line tells them apart"

    findings = []
    for fit in (winner, runner_up):
        for slot_fit in fit.slots:
            if slot_fit.name == part:
                findings.append(f"in {fit.pattern.number} {_finding(slot_fit, text)}")
                break
    return "mainly because " + ", while ".join(findings)


def _finding(slot_fit: SlotFit, text: str) -> str:
    """Such as `the object “a bone” has the type ([[Physical Object]])`."""
    fit = slot_fit.fit
    slot = format_slot(slot_fit.slot) if slot_fit.slot else ""
    if not fit.span:
        return f"the {slot_fit.name} {slot} {fit.main_sign}"
    finding = f"the {slot_fit.name} {_words(fit, text)} {fit.main_sign}"
    return f"{finding} ({slot})" if slot else finding


def _words(fit: Fit, text: str) -> str:
    start, end = fit.span or (0, 0)
    return f"“{text[start:end]}”"
