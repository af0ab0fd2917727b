"""The ways in which a clause may fill a slot for a subordinate clause."""

from __future__ import annotations

from cpa.matching.evidence import Sign
from cpa.matching.fits import Fit, FitStatus, signs_of
from cpa.matching.readings import SUBCLAUSE_BIT, PreparedReading
from cpa.patterns.model import Function, Option
from cpa.syntax.clause import Subclause

# By the kind that a pattern asks for: the other kinds that are as good, and those nearly so.
_SAME_KINDS = {"that": ("finite",), "infinitive": ("for",)}
_LIKE_KINDS = {"that": ("quote",), "quote": ("finite", "that"), "wh": ("as-if",)}


def subclause_fits(option: Option, reading: PreparedReading) -> list[Fit]:
    """The fit of each subordinate clause that is of the option's kind, or of a like one."""
    clause = reading.clause
    subclauses = clause.subclauses
    if option.function is Function.SUBJECT:
        subclauses = (clause.clausal_subject,) if clause.clausal_subject else ()

    fits = []
    for subclause in subclauses:
        signs = subclause_signs(option, subclause)
        if signs:
            fits.append(
                Fit(
                    status=FitStatus.FITS if Sign.THERE in signs else FitStatus.WEAK,
                    part=Function.CLAUSE,
                    signs=signs_of(*signs),
                    span=subclause.span,
                    used=SUBCLAUSE_BIT,
                )
            )
    return fits


def subclause_signs(option: Option, subclause: Subclause) -> list[Sign]:
    """The signs that a subordinate clause fills the option, or none if it cannot."""
    role = option.role.upper()
    if role == ("ACTIVE" if subclause.passive else "PASSIVE"):  # the other voice is asked for
        return []

    wanted = option.clause
    if wanted in ("any", subclause.kind) or subclause.kind in _SAME_KINDS.get(wanted, ()):
        signs = [Sign.THERE]
    elif subclause.kind in _LIKE_KINDS.get(wanted, ()):
        signs = [Sign.LIKE_KIND]
    else:
        return []
    if subclause.adjunct and role != "PURPOSE":
        signs.append(Sign.ADJUNCT)
    return signs
