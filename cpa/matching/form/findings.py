"""What the fits of a pattern's slots amount to, in the terms that the matcher's laws use."""

from __future__ import annotations

from functools import cache

from cpa.matching.evidence import Finding, OtherPart, Part, Sign
from cpa.matching.fits import Fit, FitStatus, signs_of
from cpa.patterns.model import Function

_SPELT_OUT = frozenset({Sign.IN_SET, Sign.STARRED_USE})
# With one of these signs, words that a pattern spells out can honestly be read in another way.
_OTHER_READINGS = frozenset(
    {
        Sign.ALTERED_PHRASE,  # "buried the rusty hatchet"
        Sign.NOT_MARKED,
        Sign.LEADS_ON,  # "threw it back into the box"
        Sign.ADJUNCT,  # "stopped to rest"
        Sign.DETACHED,
        Sign.ON_NOUN,
    }
)


def summary_of(fit: Fit) -> tuple[int, bool]:
    """The value of the fit's `Finding`s, and whether its pattern spells its words out.

    A pattern spells out its listed words, its particle, its clause and its starred form.
    """
    return _summary(fit.status, fit.part, tuple(dict(fit.signs)))


@cache
def _summary(status: FitStatus, part: Part, signs_in_order: tuple[Sign, ...]) -> tuple[int, bool]:
    """The summary, which does not depend on the strengths of the signs."""
    signs = frozenset(signs_in_order)
    is_support = Fit(status, part, signs_of(*signs_in_order)).is_support
    findings = Finding.SUPPORTED if is_support else Finding(0)
    if Sign.OTHER_DETERMINER in signs:
        return (Finding.OTHER_DETERMINER | Finding.UNSURE_SLOT).value, False
    if status is not FitStatus.FITS:
        return _shortcoming(status, part, signs).value, False
    for sign, finding in (
        (Sign.IN_SET, Finding.LISTED_WORD),
        (Sign.THERE, Finding.FUNCTION_WORD),
        (Sign.STARRED_USE, Finding.STARRED_USE),
        (Sign.STATE_AS_ASKED, Finding.DESCRIBES_STATE),
    ):
        if sign in signs:
            findings |= finding
    is_spelt_out = part in (Function.PARTICLE, Function.CLAUSE) or bool(signs & _SPELT_OUT)
    return findings.value, is_spelt_out and not signs & _OTHER_READINGS


def _shortcoming(status: FitStatus, part: Part, signs: frozenset[Sign]) -> Finding:
    """The finding of a slot that does not simply fit, or of a part that is left over."""
    if part is Function.PREPOSITIONAL and signs & {Sign.EXTRA, Sign.LOOSE_EXTRA}:
        return Finding.PHRASE_LEFT_OVER
    match status:
        case FitStatus.EXTRA:
            return Finding.ARGUMENT_LEFT_OVER
        case FitStatus.MISSING:
            return Finding.EMPTY_SLOT
        case FitStatus.FAILS:
            return Finding.FIXED_PART_BROKEN
        case FitStatus.COERCED | FitStatus.NEAR | FitStatus.OUTSIDE:
            if part is OtherPart.VERB or Sign.NOT_FIXED_WORD in signs:
                return Finding.FIXED_PART_BROKEN
            return Finding.WRONG_SUBJECT if part is Function.SUBJECT else Finding.WRONG_NOUN
        case FitStatus.WEAK if part is not Function.SUBJECT and Sign.LOOSE_EXTRA not in signs:
            return Finding.UNSURE_SLOT
    return Finding(0)
