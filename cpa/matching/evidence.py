"""Every piece of evidence that the matcher can find, by name.

Each enum says where its members are computed. The table of weights refers to a member by its name,
and says what it is worth. docs/matching.md has the steps for adding one.
"""

from __future__ import annotations

from collections.abc import Collection
from enum import Enum, IntEnum, StrEnum, auto, unique

from cpa.patterns.model import Function


class OtherPart(StrEnum):
    """What a piece of evidence may be about, apart from the `Function` of a slot."""

    VERB = "verb"  # the verb's own form
    ANY = "any other part"  # holds a sign's weight for the parts that have none of their own
    NEIGHBOURS = "neighbours"  # the mean of a fact over the line's neighbours


Part = Function | OtherPart


class Polarity(IntEnum):
    """The side of zero on which the fitting keeps a weight, so that none is learnt backwards."""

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
    NOT_IN_OPEN_SET = "is not among the examples", Polarity.AGAINST
    NOT_IN_TYPED_SET = "is not in the type's list", Polarity.AGAINST
    NOT_IN_TYPED_EXAMPLES = "is not among the type's examples", Polarity.AGAINST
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
    DOUBTFUL_NAME = "is a name, whose type is unsure"
    UNTYPED = "could be anything"
    UNTYPED_FOR_NARROW = "is unknown, where a narrow type is wanted"
    ANY_TYPE = "may be anything"
    HAS_ROLE = "has the role", Polarity.FOR
    REFLEXIVE = "is reflexive, as asked", Polarity.FOR
    UNWANTED_REFLEXIVE = "is reflexive", Polarity.AGAINST
    NOT_REFLEXIVE = "is not reflexive", Polarity.AGAINST
    POSSESSED = "has its possessive", Polarity.FOR
    NOT_POSSESSED = "lacks its possessive", Polarity.AGAINST
    INFERRED = "comes from outside the clause, and fits badly"
    # A slot, filled or not (form/slots.py and the modules that it calls)
    THERE = "is there", Polarity.FOR
    OPTION_TAKEN = "is optional, and there"
    OPTION_LEFT = "is optional, and absent"
    MISSING = "is missing", Polarity.AGAINST
    FIXED_MISSING = "is fixed, and missing", Polarity.AGAINST
    UNSAID = "is not expressed"
    UNSAID_WORD = "is a listed word, and not expressed", Polarity.AGAINST
    ELSEWHERE = "stands in another position", Polarity.AGAINST
    DETACHED = "is far from the verb", Polarity.AGAINST
    ON_NOUN = "hangs on the object", Polarity.AGAINST
    FRONTED = "comes before the verb", Polarity.AGAINST
    VARIANT = "is a variant of the preposition", Polarity.AGAINST
    OTHER_HALF = "is the other half of the compound", Polarity.FOR
    AGENT = "is the agent"
    LEADS_ON = "may start a direction", Polarity.AGAINST
    NO_PLACE = "names no place or thing"
    PHRASAL = "is a particle that another pattern lists"
    ADJUNCT = "may be an adjunct"
    LIKE_KIND = "is of a like kind"
    FIXED_WORDS = "has the fixed words", Polarity.FOR
    # What the pattern has no slot for (readings.py and form/verb_forms.py)
    EXTRA = "is not in the pattern", Polarity.AGAINST
    LOOSE_EXTRA = "is not in the pattern, but may be an adjunct", Polarity.AGAINST
    BANNED = "is there, though the pattern bans it", Polarity.AGAINST
    # The verb's own form (form/verb_forms.py)
    FORM_KEPT = "has the fixed form", Polarity.FOR
    FORM_POSSIBLE = "may have the fixed form"
    FORM_BROKEN = "lacks the fixed form", Polarity.AGAINST
    USUALLY_PASSIVE = "is passive, as usual", Polarity.FOR
    UNUSUALLY_ACTIVE = "is active, though usually passive", Polarity.AGAINST
    STARRED_USE = "is no plain verb, as the star asks", Polarity.FOR
    STARRED_BUT_VERB = "is a plain verb, despite the star", Polarity.AGAINST
    UNSTARRED_USE = "is no plain verb, and there is no star", Polarity.AGAINST
    PASSIVE_INTRANSITIVE = "is passive, and the pattern has no object", Polarity.AGAINST
    UNWANTED_AGENT = "has an agent, and the passive pattern has none", Polarity.AGAINST
    STATE_AS_ASKED = "describes a state, as a passive pattern may", Polarity.FOR
    STATE_FOR_ACTION = "describes a state, and the pattern is active", Polarity.AGAINST
    IDIOM = "belongs to an idiom"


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


# The next four enums are facts about a line and its best pattern, and so is each `Cosine`. Model
# files store these facts under their values, so a value must not change.


@unique
class LineFact(StrEnum):
    """A fact about the scores of a line's best pattern. Computed in `facts.line_facts`."""

    FORM_SCORE = "score for its form"
    OWN_SHARE = "share that the line gives it"  # what the line's own scores give the pattern
    MEANING_BELOW_NEAREST = "is nearer another pattern in meaning"  # needs a sense space


_NOUN_PARTS = (Function.OBJECT, Function.PREPOSITIONAL)


@unique
class Tally(StrEnum):
    """A count, up to 1, of some signs in a line's fit to its best pattern.

    A member lists its signs, and then the parts on which they count, unless they count on all.
    It needs no other code.
    """

    signs: Collection[Sign]
    parts: Collection[Part]

    def __new__(cls, name: str, signs: Collection[Sign], parts: Collection[Part] = ()) -> Tally:
        """A tally whose value is its name."""
        tally = str.__new__(cls, name)
        tally._value_ = name
        tally.signs = signs
        tally.parts = parts
        return tally

    EXTRA_ARGUMENT = (
        "leaves an object, particle or clause over",
        (Sign.EXTRA,),
        (Function.OBJECT, Function.PARTICLE, Function.CLAUSE),
    )
    EXTRA_PHRASE = "leaves a phrase over", (Sign.EXTRA, Sign.LOOSE_EXTRA), (Function.PREPOSITIONAL,)
    EMPTY_SLOT = "has an empty slot", (Sign.MISSING,)
    NOUN_OF_TYPE = "has a noun of the type", (Sign.OF_TYPE,), _NOUN_PARTS
    NOUN_OF_OTHER_TYPE = "has a noun of another type", (Sign.NOT_OF_TYPE,), _NOUN_PARTS
    NOUN_OF_OTHER_REALM = "has a noun from another realm", (Sign.OTHER_REALM,)
    SUBJECT_OF_OTHER_TYPE = (
        "has a subject of another type",
        (Sign.NOT_OF_TYPE,),
        (Function.SUBJECT,),
    )
    SLOT_FOR_OTHER_HALF = "has a slot for the other half", (Sign.OTHER_HALF,)
    LISTED_WORD = "has a listed word", (Sign.IN_SET,)
    PARTICLE_PHRASE_OR_CLAUSE = "has its particle, phrase or clause", (Sign.THERE,)
    LACKS_FIXED_WORD_OR_FORM = (
        "lacks a fixed word or form",
        (Sign.NOT_FIXED_WORD, Sign.FORM_BROKEN, Sign.FIXED_MISSING),
    )

    def counts(self, part: Part, sign: Sign) -> bool:
        """Whether this sign on this part adds to the tally."""
        return sign in self.signs and (not self.parts or part in self.parts)


@unique
class WordNetFact(StrEnum):
    """A comparison of a line and a pattern with the verb's WordNet senses.

    A line that is near a WordNet sense, when its best pattern is not, probably has no pattern.
    Computed in `PatternMeanings._wordnet_facts`, and only if there is a sense space.
    """

    NEAR_SOME_DEFINITION = "is near some WordNet definition"
    NEAR_SOME_WORDNET_EXAMPLE = "is near some WordNet example"
    DEFINITIONS_NEAR_IMPLICATURE = "has WordNet definitions near the implicature"
    WORDNET_EXAMPLES_NEAR_MADE_UP = "has WordNet examples near the made-up ones"
    SAME_SENSES_AS_MADE_UP = "has the WordNet senses of the made-up examples"


@unique
class SampleFact(StrEnum):
    """How a line stands among the lines of a reference sample. Computed in `facts.sample_facts`."""

    NEIGHBOURS_SHARE = "share that the neighbours give its pattern"
    LIKE_BEST_LINES = "is like the lines that fit best"
    LIKE_PATTERNS_LINES = "is like the pattern's other lines"
    LIKE_NEIGHBOURS = "is like its neighbours"
    SCORE_OVER_BEST_LINES = "score, less the best lines'"
    MEANING_OVER_BEST_LINES = "meaning, less the best lines'"  # needs a sense space


class UseFact(Enum):
    """A fact that bears on whether the word is used as a verb. Computed in `facts.use_facts`."""

    # The first word is the `Use` of a participle. WITH_STAR is that use, times the probability
    # that the line has a pattern with a star and keeps that pattern's fixed words and form.
    MODIFIER = auto()
    MODIFIER_WITH_STAR = auto()
    GERUND = auto()
    GERUND_WITH_STAR = auto()
    ADJECTIVE = auto()
    ADJECTIVE_WITH_STAR = auto()
    COMPOUND = auto()
    COMPOUND_WITH_STAR = auto()
    NOUN_OR_OTHER_WORD = auto()
    PARTICIPLE_IN_ING = auto()
    PARTICIPLE_FORM_SCORE = auto()
    COMPOUND_HALF_IN_SLOT = auto()  # a pattern with a star has a slot for the other half
    PARTICIPLE_MEANING_SCORE = auto()  # needs a sense space
