"""The matcher's reasons for one line, as words and rounded scores."""

from __future__ import annotations

from dataclasses import dataclass

from cpa.matching.fits import PatternFit, SlotFit
from cpa.matching.matcher import Matcher
from cpa.matching.readings import PreparedLine
from cpa.matching.reasons import rank_of
from cpa.matching.verdict import Match
from cpa.patterns.formatting import format_slot

_PATTERNS_EXPLAINED = 3
_DECIMALS = 2
_LEAST_STRENGTH = 0.1  # of a sign that is worth naming


@dataclass(frozen=True, slots=True)
class SlotExplanation:
    """How a sentence fills one slot of a pattern.

    Attributes:
        function: The slot's function, such as `object`; or `verb` for the verb's own form.
        slot: The slot in the pattern notation. It is empty for the verb's form, and for a part of
            the clause that the pattern has no slot for.
        status: `fits`, `weak`, `coerced`, `absent`, `near`, `outside`, `missing`, `extra` or
            `fails`.
        score: What the slot adds to the pattern's score, in log odds.
        words: The words that fill the slot, if any do.
        reason: The most telling thing that was found of them.
        other_reasons: Whatever else was found, and counts in the score.
    """

    function: str
    slot: str
    status: str
    score: float
    words: str
    reason: str
    other_reasons: list[str]


@dataclass(frozen=True, slots=True)
class PatternExplanation:
    """How a sentence fits one pattern.

    Attributes:
        number: The pattern's number.
        text: The pattern as the entry words it.
        implicature: Its implicature.
        probability: The probability that the sentence has this pattern.
        score: Its score for form and meaning, which counts only against other patterns' scores.
        slots: Its slots, and then the parts of the clause that it leaves over.
        meaning: What each measure of meaning adds to the score. It is empty if there is no sense
            space.
        reading: How the clause is read for this pattern. It is empty for the parser's own reading.
        reading_score: What that reading adds to the score, which is a penalty.
    """

    number: str
    text: str
    implicature: str
    probability: float
    score: float
    slots: list[SlotExplanation]
    meaning: dict[str, float]
    reading: str
    reading_score: float


def explain_match(matcher: Matcher, line: PreparedLine, match: Match) -> list[PatternExplanation]:
    """The line's fit to its few likeliest patterns, the likeliest first."""
    ranked = sorted(matcher.fits(line), key=lambda fit: rank_of(fit, match), reverse=True)
    likeliest = ranked[:_PATTERNS_EXPLAINED]
    return [
        _explain_fit(fit, match.probabilities[fit.pattern.number], line.clause.text)
        for fit in likeliest
    ]


def _explain_fit(fit: PatternFit, probability: float, sentence: str) -> PatternExplanation:
    explained = sum(slot_fit.score for slot_fit in fit.slots) + sum(fit.meaning.values())
    return PatternExplanation(
        number=fit.pattern.number,
        text=fit.pattern.text,
        implicature=fit.pattern.implicature,
        probability=probability,
        score=round(fit.score, _DECIMALS),
        slots=[_explain_slot(slot_fit, sentence) for slot_fit in fit.slots],
        meaning={measure: round(score, _DECIMALS) for measure, score in fit.meaning.items()},
        reading=fit.reading or "",
        reading_score=round(fit.score - explained, _DECIMALS) if fit.reading else 0.0,
    )


def _explain_slot(slot_fit: SlotFit, sentence: str) -> SlotExplanation:
    fit = slot_fit.fit
    return SlotExplanation(
        function=slot_fit.name,
        slot=format_slot(slot_fit.slot) if slot_fit.slot else "",
        status=fit.status,
        score=round(slot_fit.score, _DECIMALS),
        words=sentence[slice(*fit.span)] if fit.span else "",
        reason=fit.main_sign,
        other_reasons=[sign for sign, strength in fit.signs[1:] if strength >= _LEAST_STRENGTH],
    )
