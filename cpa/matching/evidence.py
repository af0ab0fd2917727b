"""The facts that the matcher can find, by name. It is the table of weights that values them."""

from __future__ import annotations

from enum import StrEnum
from typing import NamedTuple

from cpa.syntax.clause import Phrase, Span


class Sign(StrEnum):
    # A noun phrase and a lexical set
    IN_SET = "is in the set"
    IN_FIXED_SET = "is a fixed word"
    WHOLE_ITEM = "has the item's other words"
    NEAR_SET = "is close to the words of the set"
    NOT_FIXED_WORD = "is not the fixed word"
    NOT_IN_OPEN_SET = "is not among the examples"
    NOT_IN_TYPED_SET = "is not in the type's list"
    NOT_IN_TYPED_EXAMPLES = "is not among the type's examples"
    PRONOUN_FOR_WORD = "is a pronoun, where a word is listed"
    # A noun phrase and a type
    OF_TYPE = "has the type"
    NARROW_TYPE = "has a narrow type"
    NAMES_TYPE = "is the type's own name"
    TYPE_BY_CONTEXT = "stands where that type is expected"
    OTHER_SENSE = "has the type in another sense"
    COERCED = "has a type that often stands for it"
    SISTER_TYPE = "has a sister type"
    NOT_OF_TYPE = "lacks the type"
    OTHER_REALM = "is concrete for abstract, or the reverse"
    PERSON_FOR_THING = "is a person, not a thing"
    THING_FOR_PERSON = "is a pronoun for things"
    DOUBTFUL_NAME = "is a name, whose type is unsure"
    UNTYPED = "could be anything"
    UNTYPED_FOR_NARROW = "is unknown, where a narrow type is wanted"
    ANY_TYPE = "may be anything"
    HAS_ROLE = "has the role"
    REFLEXIVE = "is reflexive, as asked"
    UNWANTED_REFLEXIVE = "is reflexive"
    NOT_REFLEXIVE = "is not reflexive"
    POSSESSED = "has its possessive"
    NOT_POSSESSED = "lacks its possessive"
    INFERRED = "comes from outside the clause, and fits badly"
    # A slot, filled or not
    THERE = "is there"
    OPTION_TAKEN = "is optional, and there"
    OPTION_LEFT = "is optional, and absent"
    MISSING = "is missing"
    FIXED_MISSING = "is fixed, and missing"
    UNSAID = "is not expressed"
    UNSAID_WORD = "is a listed word, and not expressed"
    ELSEWHERE = "stands in another position"
    DETACHED = "is far from the verb"
    ON_NOUN = "hangs on the object"
    FRONTED = "comes before the verb"
    VARIANT = "is a variant of the preposition"
    OTHER_HALF = "is the other half of the compound"
    AGENT = "is the agent"
    LEADS_ON = "may start a direction"
    NO_PLACE = "names no place or thing"
    PHRASAL = "is a particle that another pattern lists"
    ADJUNCT = "may be an adjunct"
    LIKE_KIND = "is of a like kind"
    FIXED_WORDS = "has the fixed words"
    # What the pattern has no slot for
    EXTRA = "is not in the pattern"
    LOOSE_EXTRA = "is not in the pattern, but may be an adjunct"
    BANNED = "is there, though the pattern bans it"
    # The verb's own form
    FORM_KEPT = "has the fixed form"
    FORM_POSSIBLE = "may have the fixed form"
    FORM_BROKEN = "lacks the fixed form"
    USUALLY_PASSIVE = "is passive, as usual"
    UNUSUALLY_ACTIVE = "is active, though usually passive"
    STARRED_USE = "is no plain verb, as the star asks"
    STARRED_BUT_VERB = "is a plain verb, despite the star"
    UNSTARRED_USE = "is no plain verb, and there is no star"
    PASSIVE_INTRANSITIVE = "is passive, and the pattern has no object"
    UNWANTED_AGENT = "has an agent, and the passive pattern has none"
    STATE_AS_ASKED = "describes a state, as a passive pattern may"
    STATE_FOR_ACTION = "describes a state, and the pattern is active"
    IDIOM = "belongs to an idiom"


# The fitting keeps these on their sides of zero, so that a rare sign cannot be learnt backwards.
FOR = frozenset({
    Sign.IN_SET, Sign.IN_FIXED_SET, Sign.WHOLE_ITEM, Sign.NEAR_SET, Sign.OF_TYPE, Sign.NARROW_TYPE,
    Sign.NAMES_TYPE, Sign.TYPE_BY_CONTEXT, Sign.OTHER_SENSE, Sign.COERCED, Sign.SISTER_TYPE, Sign.HAS_ROLE,
    Sign.REFLEXIVE, Sign.POSSESSED, Sign.THERE, Sign.OTHER_HALF, Sign.FIXED_WORDS, Sign.FORM_KEPT,
    Sign.USUALLY_PASSIVE, Sign.STARRED_USE, Sign.STATE_AS_ASKED,
})  # fmt: skip
AGAINST = frozenset({
    Sign.NOT_FIXED_WORD, Sign.NOT_IN_OPEN_SET, Sign.NOT_IN_TYPED_SET, Sign.NOT_IN_TYPED_EXAMPLES,
    Sign.PRONOUN_FOR_WORD, Sign.NOT_OF_TYPE, Sign.OTHER_REALM, Sign.PERSON_FOR_THING, Sign.THING_FOR_PERSON,
    Sign.UNWANTED_REFLEXIVE, Sign.NOT_REFLEXIVE, Sign.NOT_POSSESSED, Sign.MISSING, Sign.FIXED_MISSING,
    Sign.UNSAID_WORD, Sign.ELSEWHERE, Sign.DETACHED, Sign.ON_NOUN, Sign.FRONTED, Sign.VARIANT, Sign.LEADS_ON,
    Sign.EXTRA, Sign.LOOSE_EXTRA, Sign.BANNED, Sign.FORM_BROKEN, Sign.UNUSUALLY_ACTIVE, Sign.STARRED_BUT_VERB,
    Sign.UNSTARRED_USE, Sign.PASSIVE_INTRANSITIVE, Sign.UNWANTED_AGENT, Sign.STATE_FOR_ACTION,
})  # fmt: skip


class Status(StrEnum):
    """How a slot's signs are summed up for a reader."""

    FITS = "fits"
    WEAK = "weak"  # a pronoun, an unknown word or an unsaid subject: no evidence either way
    COERCED = "coerced"  # of a type that regularly stands for the one asked for
    ABSENT = "absent"  # an optional slot left empty
    NEAR = "near"  # outside the type or set, but close to it
    OUTSIDE = "outside"
    MISSING = "missing"
    EXTRA = "extra"  # in the clause, but not in the pattern
    FAILS = "fails"  # a fixed word or form is not there


DEVIATIONS = frozenset(set(Status) - {Status.FITS, Status.WEAK, Status.ABSENT})
OUTSIDE = DEVIATIONS - {Status.MISSING, Status.EXTRA}  # of a noun that is there
Signs = tuple[tuple[Sign, float], ...]  # each with its strength, which is mostly 1


class Fit(NamedTuple):
    """How one slot is filled. The first sign is the one that sums it up."""

    status: Status
    part: str
    signs: Signs
    span: Span | None = None
    phrase: Phrase | None = None
    used: int = 0  # a bit for each part of the clause that the slot accounts for

    def plus(self, *signs: tuple[Sign, float]) -> Fit:
        return Fit(self.status, self.part, self.signs + signs, self.span, self.phrase, self.used)


def signs(*found: Sign) -> Signs:
    return tuple((sign, 1.0) for sign in found)
