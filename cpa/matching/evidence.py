"""Every piece of evidence that the matcher can find, by name.

Each enum says where its members are computed. The table of weights refers to a member by its name,
and says what it is worth. docs/matching.md has the steps for adding one.
"""

from __future__ import annotations

from enum import Enum, Flag, IntEnum, StrEnum, auto, unique

from cpa.patterns.model import Function
from cpa.syntax.clause import ReadingName


class OtherPart(StrEnum):
    """What a sign may be about, apart from the `Function` of a slot."""

    VERB = "verb"  # the verb's own form


Part = Function | OtherPart


class Polarity(IntEnum):
    """The side of zero on which a weight must lie, so that a better fit never scores less."""

    FOR = 1
    EITHER = 0
    AGAINST = -1


@unique
class Sign(StrEnum):
    """A finding about how a clause fills one slot, or about the verb's form.

    A member has the wording that `cpa explain` shows and, if that is known beforehand, whether it
    speaks for or against the pattern.
    """

    polarity: Polarity

    def __new__(cls, wording: str, polarity: Polarity = Polarity.EITHER) -> Sign:
        """A sign whose value is its wording."""
        sign = str.__new__(cls, wording)
        sign._value_ = wording
        sign.polarity = polarity
        return sign

    # A noun phrase and a lexical set (form/nouns.py)
    IN_SET = "is in the set", Polarity.FOR
    IN_FIXED_SET = "is a fixed word", Polarity.FOR
    WHOLE_ITEM = "has the item's other words", Polarity.FOR
    NEAR_SET = "is close to the words of the set", Polarity.FOR
    NOT_FIXED_WORD = "is not the fixed word", Polarity.AGAINST
    NOT_LISTED = "is not among the listed words", Polarity.AGAINST
    NOT_IN_CLOSED_SET = "is outside a list that has no dots", Polarity.AGAINST
    PRONOUN_FOR_WORD = "is a pronoun, where a word is listed", Polarity.AGAINST
    # A noun phrase and a type (form/wanted_types.py and form/nouns.py)
    OF_TYPE = "has the type", Polarity.FOR
    NARROW_TYPE = "has a narrow type", Polarity.FOR
    NAMES_TYPE = "is the type's own name", Polarity.FOR
    TYPE_BY_CONTEXT = "stands where that type is expected", Polarity.FOR
    OTHER_SENSE = "has the type in another sense", Polarity.FOR
    COERCED = "has a type that often stands for it", Polarity.FOR
    SISTER_TYPE = "has a sister type", Polarity.FOR
    NOT_OF_TYPE = "lacks the type", Polarity.AGAINST
    OTHER_REALM = "is concrete for abstract, or the reverse", Polarity.AGAINST
    PERSON_FOR_THING = "is a person, not a thing", Polarity.AGAINST
    THING_FOR_PERSON = "is a pronoun for things", Polarity.AGAINST
    UNTYPED = "could be anything", Polarity.FOR
    UNTYPED_FOR_NARROW = "is unknown, where a narrow type is wanted", Polarity.AGAINST
    ANY_TYPE = "may be anything", Polarity.FOR
    HAS_ROLE = "has the role", Polarity.FOR
    REFLEXIVE = "is reflexive, as asked", Polarity.FOR
    UNWANTED_REFLEXIVE = "is reflexive", Polarity.AGAINST
    NOT_REFLEXIVE = "is not reflexive", Polarity.AGAINST
    INFERRED = "comes from outside the clause, and fits badly"
    # What stands before the noun (form/markers.py)
    MARKED = "has the determiner, modifier or number that is asked for", Polarity.FOR
    NOT_MARKED = "lacks the determiner, modifier or number that is asked for", Polarity.AGAINST
    ALTERED_PHRASE = "has a modifier that the fixed phrase lacks", Polarity.AGAINST
    OTHER_DETERMINER = "has another determiner than the fixed phrase", Polarity.AGAINST
    # A slot, filled or not (form/slots.py and the modules that it calls)
    THERE = "is there", Polarity.FOR
    REQUIRED = "is required", Polarity.FOR
    OPTION_LEFT = "is optional, and absent"
    MISSING = "is missing", Polarity.AGAINST
    FIXED_MISSING = "is fixed, and missing", Polarity.AGAINST
    UNSAID = "is not expressed"
    UNSAID_WORD = "is a listed word, and not expressed", Polarity.AGAINST
    RECIPROCAL = "is implied by the plural subject", Polarity.FOR
    ELSEWHERE = "stands in another position", Polarity.AGAINST
    DETACHED = "is far from the verb", Polarity.AGAINST
    ON_NOUN = "hangs on the object", Polarity.AGAINST
    VARIANT = "has a preposition that is not listed", Polarity.AGAINST
    OTHER_HALF = "is the other half of the compound", Polarity.FOR
    LEADS_ON = "may start a direction", Polarity.AGAINST
    NO_PLACE = "names no place or thing", Polarity.AGAINST
    BARE_PARTICLE = "is a particle, which may be part of a phrasal verb", Polarity.AGAINST
    BEFORE_OBJECT = "stands before the object, as a phrasal verb's particle does", Polarity.AGAINST
    ADJUNCT = "may be an adjunct", Polarity.AGAINST
    LIKE_KIND = "is of a like kind", Polarity.AGAINST
    # What the pattern has no slot for (readings.py and form/verb_forms.py)
    EXTRA = "is not in the pattern", Polarity.AGAINST
    LOOSE_EXTRA = "is not in the pattern, but may be an adjunct", Polarity.AGAINST
    BANNED = "has an object or an adverbial that the pattern bans", Polarity.AGAINST
    # The verb's own form (form/verb_forms.py)
    FORM_KEPT = "has the fixed form", Polarity.FOR
    FORM_POSSIBLE = "may have the fixed form"
    FORM_BROKEN = "lacks the fixed form", Polarity.AGAINST
    USUAL_FORM = "has the form that is usual for the pattern", Polarity.FOR
    UNUSUALLY_ACTIVE = "is active, though usually passive", Polarity.AGAINST
    STARRED_USE = "is no plain verb, as the star asks", Polarity.FOR
    STARRED_BUT_VERB = "is a plain verb, despite the star", Polarity.AGAINST
    UNSTARRED_USE = "is no plain verb, and there is no star", Polarity.AGAINST
    PASSIVE_INTRANSITIVE = "is passive, and the pattern has no object", Polarity.AGAINST
    UNWANTED_AGENT = "has an agent, and the passive pattern has none", Polarity.AGAINST
    STATE_AS_ASKED = "describes a state, as a passive pattern may", Polarity.FOR
    STATE_FOR_ACTION = "describes a state, and the pattern is active", Polarity.AGAINST


class Finding(Flag):
    """What a line's fit to a pattern amounts to. Computed from its signs in `form/findings.py`."""

    SUPPORTED = auto()  # a slot is filled, or a fixed form kept, in a way that could have failed
    LISTED_WORD = auto()
    FUNCTION_WORD = auto()  # it has the pattern's particle, preposition or clause
    STARRED_USE = auto()  # it is the participial or nominal use that the pattern's star asks for
    DESCRIBES_STATE = auto()  # it is an adjective, and the pattern is passive: "she was troubled"
    UNSURE_SLOT = auto()  # a slot other than the subject has no evidence either way
    WRONG_SUBJECT = auto()  # the subject lacks its slot's type
    WRONG_NOUN = auto()  # another noun does
    OTHER_DETERMINER = auto()  # as "a bucket" has, for `{the bucket}`
    EMPTY_SLOT = auto()
    FIXED_PART_BROKEN = auto()  # a fixed word, particle or form is not there
    ARGUMENT_LEFT_OVER = auto()  # an object, a particle or a clause
    PHRASE_LEFT_OVER = auto()
    REREAD = auto()  # the pattern suits the line only if the parser has gone wrong


@unique
class Cosine(StrEnum):
    """A measure of how near a line's meaning is to a pattern's.

    Computed in `PatternMeanings._cosines`, and only if there is a sense space. The values are
    keys in `cpa explain --json`.
    """

    NEAR_IMPLICATURE = "is near the implicature"
    NEAR_WORDING = "is near the wording and implicature"
    NEAR_EXAMPLE = "is near a made-up example"
    CONTRASTS_LIKE_EXAMPLE = "contrasts like a made-up example"
    SUBJECT_LIKE_EXAMPLE = "has a subject like an example's"
    OBJECT_LIKE_EXAMPLES = "has an object like the examples'"
    PREPOSITIONAL_OBJECT_LIKE_EXAMPLE = "has a prepositional object like an example's"
    # This is 1 or 0, and no cosine. It makes up for the lower cosines that such a pattern gets.
    NO_IMPLICATURE = "is a pattern with no implicature"


class ChoiceFact(Enum):
    """What decides a line's pattern when it has neighbours. Computed in `choice.choice_facts`."""

    OWN_LOG_SHARE = auto()  # the log of the share that the line's own scores give the pattern
    NEIGHBOURS_LOG_SHARE = auto()  # the log of the mean share that its neighbours give it


# The next three enums say whether a pattern covers a line, and so do some of `Finding` and `Cosine`.
# Each depends on that one pattern, and never on the rest of the entry.


class PatternFact(Enum):
    """A fact about a pattern and a line. Computed in `no_pattern.pattern_facts`."""

    FORM_SCORE = auto()
    FULL_FIT = auto()
    # Of a pattern that says much, more is expected. This is the logarithm of a count, plus one.
    WORDS_IN_IMPLICATURE = auto()  # needs a sense space


class WordNetFact(Enum):
    """A comparison of a line and a pattern with the verb's WordNet senses.

    A line that is near a WordNet sense, when no pattern is, probably has no pattern. Computed in
    `PatternMeanings._wordnet_facts`, and only if there is a sense space.
    """

    NEAR_SOME_DEFINITION = auto()
    NEAR_SOME_WORDNET_EXAMPLE = auto()
    DEFINITIONS_NEAR_IMPLICATURE = auto()
    WORDNET_EXAMPLES_NEAR_MADE_UP = auto()
    SAME_SENSES_AS_MADE_UP = auto()
    NOT_IN_WORDNET = auto()  # then the others are 0


class NeighbourFact(StrEnum):
    """How a pattern fits a line's neighbours. Model files store these under their values."""

    NEIGHBOURS_FORM_SCORE = "form"
    NEIGHBOURS_NEAR_IMPLICATURE = "implicature"  # needs a sense space
    NEIGHBOURS_SAME_SENSES = "senses"  # likewise
    AMONG_BEST_LINES = "best"  # how many more of the pattern's best lines they are than by chance


class CoverFact(Enum):
    """How well the entry as a whole covers a line. Computed in `no_pattern.no_pattern_probability`."""

    OWN_COVER = auto()  # the log of the sum of every pattern's odds of covering it
    NEIGHBOURS_COVER = auto()  # the mean of that over its neighbours
    SAMPLE_COVER = auto()  # the share of the whole sample that those odds would cover


class UseFact(Enum):
    """A fact that bears on whether the word is used as a verb. Computed in `verb_use.use_facts`."""

    # The first four are the `Use` of a participle.
    MODIFIER = auto()
    GERUND = auto()
    ADJECTIVE = auto()
    COMPOUND = auto()
    NOUN_OR_OTHER_WORD = auto()
    PARTICIPLE_IN_ING = auto()
    ADJECTIVE_BEFORE_NOUN = auto()
    COMMON_ADJECTIVE = auto()  # the log of how often WordNet has the participle as one


_POLARITIES: dict[Enum, Polarity] = {
    **dict.fromkeys([*Cosine, *ChoiceFact, *NeighbourFact, *CoverFact], Polarity.FOR),
    **dict.fromkeys([*Finding, *ReadingName], Polarity.AGAINST),
    Cosine.NO_IMPLICATURE: Polarity.EITHER,
    Finding.LISTED_WORD: Polarity.FOR,
    Finding.FUNCTION_WORD: Polarity.FOR,
    PatternFact.FORM_SCORE: Polarity.FOR,
    PatternFact.FULL_FIT: Polarity.FOR,
    PatternFact.WORDS_IN_IMPLICATURE: Polarity.AGAINST,
    WordNetFact.DEFINITIONS_NEAR_IMPLICATURE: Polarity.FOR,
    WordNetFact.WORDNET_EXAMPLES_NEAR_MADE_UP: Polarity.FOR,
    WordNetFact.SAME_SENSES_AS_MADE_UP: Polarity.FOR,
}


def polarity_of(evidence: Enum) -> Polarity:
    """The side of zero on which a piece of evidence must have its weight."""
    if isinstance(evidence, Sign):
        return evidence.polarity
    return _POLARITIES.get(evidence, Polarity.EITHER)
